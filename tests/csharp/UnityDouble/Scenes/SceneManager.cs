using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using UnityEngine.Events;

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }

    public struct Scene
    {
        internal Scene(SceneContents contents) => Contents = contents;

        public string name => Contents?.Name;

        public bool isLoaded => Contents is { IsLoaded: true };

        internal SceneContents Contents { get; }

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Contents == rhs.Contents;

        public static bool operator !=(Scene lhs, Scene rhs) => lhs.Contents != rhs.Contents;

        public GameObject[] GetRootGameObjects() => Contents.Roots.ToArray();

        public void GetRootGameObjects(List<GameObject> rootGameObjects)
        {
            rootGameObjects.Clear();
            rootGameObjects.AddRange(Contents.Roots);
        }

        public override bool Equals(object other) => other is Scene scene && this == scene;

        public override int GetHashCode() => Contents?.GetHashCode() ?? 0;
    }

    public class SceneManager
    {
        private static readonly List<SceneContents> Loaded = new List<SceneContents>();
        private static SceneContents active;

        public static event UnityAction<Scene, LoadSceneMode> sceneLoaded;

        public static event UnityAction<Scene> sceneUnloaded;

        /// <summary>As in Unity, the scene of <c>DontDestroyOnLoad</c> is not counted.</summary>
        public static int sceneCount => Loaded.Count;

        internal static SceneContents Persistent { get; } = new SceneContents("DontDestroyOnLoad") { IsLoaded = true };

        /// <summary>The scene or prefab that is being built, if any.</summary>
        internal static SceneContents UnderConstruction { get; set; }

        /// <summary>Where a new object goes.</summary>
        internal static SceneContents Destination => UnderConstruction ?? active ?? Persistent;

        public static Scene GetActiveScene() => new Scene(active);

        public static Scene GetSceneAt(int index) => new Scene(Loaded[index]);

        public static Scene GetSceneByName(string name) => new Scene(Loaded.Find(scene => scene.Name == name));

        public static void LoadScene(string sceneName) => LoadScene(sceneName, LoadSceneMode.Single);

        public static void LoadScene(string sceneName, LoadSceneMode mode) =>
            PlayerLoop.AtStartOfNextFrame(() => LoadNow(sceneName, mode));

        public static AsyncOperation UnloadSceneAsync(string sceneName)
        {
            PlayerLoop.AtStartOfNextFrame(() => Unload(GetSceneByName(sceneName).Contents));
            return new AsyncOperation();
        }

        public static void MoveGameObjectToScene(GameObject go, Scene scene) => go.MoveTo(scene.Contents);

        internal static IEnumerable<GameObject> AllObjects() =>
            Loaded.Append(Persistent).SelectMany(scene => scene.Roots).SelectMany(root => root.SelfAndDescendants());

        internal static void LoadNow(string sceneName, LoadSceneMode mode)
        {
            var scene = new SceneContents(sceneName);
            if (mode == LoadSceneMode.Single)
            {
                Loaded.ToList().ForEach(Unload);
                active = scene;
                Time.LevelLoadTime = Time.time;
            }
            Loaded.Add(scene);
            scene.Build(Project.Scenes[sceneName]);
            scene.Wake();
            scene.IsLoaded = true;
            sceneLoaded?.Invoke(new Scene(scene), mode);
        }

        internal static void UnloadEverything()
        {
            Loaded.ToList().ForEach(Unload);
            Persistent.DestroyObjects();
            active = null;
        }

        private static void Unload(SceneContents scene)
        {
            scene.IsLoaded = false;
            scene.DestroyObjects();
            Loaded.Remove(scene);
            sceneUnloaded?.Invoke(new Scene(scene));
        }
    }

    internal sealed class SceneContents
    {
        public SceneContents(string name) => Name = name;

        public string Name { get; }

        public List<GameObject> Roots { get; } = new List<GameObject>();

        public bool HoldsPrefabs { get; set; }

        public bool IsLoading { get; private set; }

        public bool IsLoaded { get; set; }

        /// <summary>Makes objects as deserialization does: whole, before any of them gets a message.</summary>
        public void Build(Action build)
        {
            SceneContents outer = SceneManager.UnderConstruction;
            (SceneManager.UnderConstruction, IsLoading) = (this, true);
            try
            {
                build();
            }
            finally
            {
                (SceneManager.UnderConstruction, IsLoading) = (outer, false);
            }
        }

        /// <summary>Sends Awake and OnEnable, script by script, in execution order.</summary>
        public void Wake() => Roots
            .SelectMany(root => root.SelfAndDescendants())
            .SelectMany(member => member.Components)
            .OrderBy(component => component is MonoBehaviour ? Messages.ExecutionOrder(component) : int.MinValue)
            .ToList()
            .ForEach(component => component.RefreshActivity());

        public void DestroyObjects()
        {
            Roots.ToList().ForEach(Object.DestroyImmediate);
            if (Roots.Count > 0)
            {
                Debug.LogError($"Some objects were not cleaned up when closing the scene: {Roots[0].name}");
                Roots.Clear();
            }
        }
    }
}

namespace UnityEngine
{
    public class AsyncOperation : YieldInstruction { }
}
