using System;
using System.Linq;
using Foewise.Testing;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    [Flags]
    public enum GizmoType
    {
        Pickable = 1,
        NotInSelectionHierarchy = 2,
        Selected = 4,
        Active = 8,
        InSelectionHierarchy = 16,
        NonSelected = 32,
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) => InspectedType = inspectedType;

        public CustomEditor(Type inspectedType, bool editorForChildClasses) : this(inspectedType) =>
            CoversChildClasses = editorForChildClasses;

        internal Type InspectedType { get; }

        internal bool CoversChildClasses { get; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class DrawGizmo : Attribute
    {
        public DrawGizmo(GizmoType gizmo) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }

        public Object[] targets => new[] { target };

        public SerializedObject serializedObject => new SerializedObject(target);

        public virtual void OnInspectorGUI() => DrawDefaultInspector();

        public virtual bool RequiresConstantRepaint() => false;

        public bool DrawDefaultInspector() => false;

        public void Repaint() { }

        protected internal static void DrawPropertiesExcluding(
            SerializedObject obj, params string[] propertyToExclude) { }
    }

    public class SerializedObject
    {
        public SerializedObject(Object obj) => targetObject = obj;

        public Object targetObject { get; }

        /// <summary>Null if there is no such field, as in Unity.</summary>
        public SerializedProperty FindProperty(string propertyPath) =>
            propertyPath.Split('.').Aggregate(new SerializedProperty("", targetObject), Descend);

        public void Update() { }

        public bool ApplyModifiedProperties() => false;

        private static SerializedProperty Descend(SerializedProperty parent, string field) =>
            parent?.FindPropertyRelative(field);
    }

    public class SerializedProperty
    {
        private object value;

        internal SerializedProperty(string name, object value) => (this.name, this.value) = (name, value);

        public string name { get; }
        public bool boolValue => (bool)value;
        public int intValue { get => Convert.ToInt32(value, null); set => this.value = value; }
        public float floatValue => (float)value;
        public string stringValue => (string)value;
        public Object objectReferenceValue => (Object)value;

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) => Serialization
            .FieldsOf(value.GetType())
            .Where(field => field.Name == relativePropertyPath)
            .Select(field => new SerializedProperty(field.Name, field.GetValue(value)))
            .SingleOrDefault();
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void RaiseBeforeReload() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public static bool isPlaying => Application.isPlaying;
    }

    public sealed class GameObjectUtility
    {
        public static string[] GetNavMeshAreaNames() => UnityEngine.AI.NavMesh.AreaNames.ToArray();
    }

    public class EditorUtility
    {
        public static bool IsPersistent(Object target) =>
            target is not Component part || !part.gameObject.scene.IsValid();

        public static void SetDirty(Object target) { }
    }
}

namespace UnityEditorInternal
{
    public class InternalEditorUtility
    {
        public static string[] tags => Project.Tags.ToArray();
    }
}
