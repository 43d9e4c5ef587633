using System;
using Foewise.Testing;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    public sealed class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new GUIStyle();
        public static GUIStyle wordWrappedLabel { get; } = new GUIStyle();
    }

    public sealed partial class EditorGUI
    {
        public struct DisabledScope : IDisposable
        {
            public DisabledScope(bool disabled) { }

            public void Dispose() { }
        }
    }

    /// <summary>Each control adds a line to what <see cref="Inspector.Draw"/> returns.</summary>
    public sealed class EditorGUILayout
    {
        public static void Space() { }

        public static void HelpBox(string message, MessageType type) => Drawn.Lines.Add($"{type}: {message}");

        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) =>
            Drawn.Lines.Add(label);

        public static void LabelField(string label, string label2, params GUILayoutOption[] options) =>
            Drawn.Lines.Add($"{label}: {label2}");

        public static void LabelField(string label, string label2, GUIStyle style, params GUILayoutOption[] options) =>
            LabelField(label, label2);

        public static Object ObjectField(
            string label, Object obj, Type objType, bool allowSceneObjects, params GUILayoutOption[] options)
        {
            LabelField(label, obj != null ? obj.name : "None");
            return obj;
        }
    }

    public sealed class Handles
    {
        public static Color color { get; set; }

        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static void Label(Vector3 position, string text) => Drawn.Gizmos++;
        public static void DrawLine(Vector3 p1, Vector3 p2) => Drawn.Gizmos++;
        public static void DrawDottedLine(Vector3 p1, Vector3 p2, float screenSpaceSize) => Drawn.Gizmos++;
        public static void DrawWireCube(Vector3 center, Vector3 size) => Drawn.Gizmos++;
        public static void DrawWireDisc(Vector3 center, Vector3 normal, float radius) => Drawn.Gizmos++;

        public static void DrawSolidArc(Vector3 center, Vector3 normal, Vector3 from, float angle, float radius) =>
            Drawn.Gizmos++;
    }
}
