using System;
using System.Linq;
using Foewise.Testing;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags
    {
        None = 0,
        HideInHierarchy = 1,
        HideInInspector = 2,
        DontSaveInEditor = 4,
        NotEditable = 8,
        DontSaveInBuild = 16,
        DontUnloadUnusedAsset = 32,
        DontSave = 52,
        HideAndDontSave = 61,
    }

    public enum FindObjectsInactive { Exclude, Include }

#if !UNITY_6000_5_OR_NEWER
    public enum FindObjectsSortMode { None, InstanceID }
#endif

    public class MissingReferenceException : SystemException
    {
        public MissingReferenceException(string message) : base(message) { }
    }

    public class UnityException : SystemException
    {
        public UnityException(string message) : base(message) { }
    }

    public class Object
    {
        private static int created;

        private readonly int serial = ++created;
        private string ownName = "";

        /// <summary>Reading it allocates, as in Unity.</summary>
        public string name
        {
            get => new string(NameHolder.ownName.AsSpan());
            set => NameHolder.ownName = value;
        }

        public HideFlags hideFlags { get; set; }

        internal bool IsDestroyed { get; set; }

        private Object NameHolder => Alive(this) is Component component ? component.gameObject : this;

        public static implicit operator bool(Object exists) => exists != null;

        public static bool operator ==(Object x, Object y)
        {
            if (x is null || y is null)
            {
                return (x ?? y)?.IsDestroyed ?? true;
            }
            return ReferenceEquals(x, y);
        }

        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void Destroy(Object obj) => Destroy(obj, 0);

        public static void Destroy(Object obj, float t)
        {
            if (obj != null)
            {
                PlayerLoop.DestroyLater(obj, t);
            }
        }

        public static void DestroyImmediate(Object obj)
        {
            if (obj != null)
            {
                obj.DestroyNow();
            }
        }

        public static void DontDestroyOnLoad(Object target)
        {
            GameObject root = (target as Component)?.gameObject ?? (GameObject)target;
            if (root.transform.parent != null)
            {
                Debug.LogWarning("DontDestroyOnLoad only works for root GameObjects.");
                return;
            }
            root.MoveTo(SceneManagement.SceneManager.Persistent);
        }

        public static T Instantiate<T>(T original) where T : Object => Cloner.Clone(original, null);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object =>
            Cloner.Clone(original, (position, rotation));

#if !UNITY_2023_1_OR_NEWER
        public static T[] FindObjectsOfType<T>(bool includeInactive) where T : Object => FindAll<T>(includeInactive);
#endif
#if UNITY_6000_4_OR_NEWER
        public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive) where T : Object =>
            FindAll<T>(findObjectsInactive == FindObjectsInactive.Include);
#elif UNITY_2023_1_OR_NEWER
        public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive, FindObjectsSortMode sortMode)
            where T : Object => FindAll<T>(findObjectsInactive == FindObjectsInactive.Include);
#endif

        public override bool Equals(object other) => (other is null || other is Object) && this == other as Object;

        public override int GetHashCode() => serial;

        public override string ToString() => IsDestroyed ? "null" : $"{name} ({GetType().FullName})";

        /// <summary>Guards a member that Unity implements natively, and that throws on a destroyed object.</summary>
        internal static T Alive<T>(T target) where T : Object => target.IsDestroyed
            ? throw new MissingReferenceException($"The object of type '{target.GetType().Name}' has been destroyed.")
            : target;

        /// <summary>Unity promises no order, so this gives the one that code is least likely to expect.</summary>
        internal static T[] FindAll<T>(bool includeInactive) where T : Object => SceneManagement.SceneManager
            .AllObjects()
            .Where(found => includeInactive || found.activeInHierarchy)
            .SelectMany(found => found.Components.Append<Object>(found))
            .OfType<T>()
            .Reverse()
            .ToArray();

        internal virtual void DestroyNow() => IsDestroyed = true;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => (T)CreateInstance(typeof(T));

        public static ScriptableObject CreateInstance(Type type)
        {
            var made = (ScriptableObject)Activator.CreateInstance(type, nonPublic: true);
            Messages.Send(made, "Awake");
            Messages.Send(made, "OnEnable");
            return made;
        }

        internal override void DestroyNow()
        {
            Messages.Send(this, "OnDisable");
            Messages.Send(this, "OnDestroy");
            base.DestroyNow();
        }
    }
}
