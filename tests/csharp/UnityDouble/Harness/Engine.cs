using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Foewise.Testing
{
    /// <summary>What Unity itself does, for tests to drive: Play, frames and the inspector.</summary>
    public static class Engine
    {
        public const float FrameSeconds = 1f / 60;

        private static List<(MethodInfo Method, RuntimeInitializeLoadType When)> initializers;

        /// <summary>Lets parts of the double clear their statics when Play ends.</summary>
        internal static event Action PlayEnded;

        /// <summary>Starts Play in an empty scene, without a domain reload.</summary>
        public static void EnterPlayMode()
        {
            Application.isPlaying = true;
            UnityEngine.Random.InitState(0);
            Initialize(RuntimeInitializeLoadType.SubsystemRegistration);
            Initialize(RuntimeInitializeLoadType.AfterAssembliesLoaded);
            Initialize(RuntimeInitializeLoadType.BeforeSceneLoad);
            LoadScene("Untitled", () => { });
            Initialize(RuntimeInitializeLoadType.AfterSceneLoad);
        }

        public static void ExitPlayMode()
        {
            Broadcast("OnApplicationQuit");
            Application.RaiseQuitting();
            SceneManager.UnloadEverything();
            Application.isPlaying = false;
            PlayerLoop.Reset();
            Project.Reset();
            PlayEnded?.Invoke();
        }

        /// <summary>Runs one frame.</summary>
        public static void Step(float seconds = FrameSeconds)
        {
            PlayerLoop.RunFrame(seconds);
            Keys.EndFrame();
        }

        public static void Run(float seconds, float frameSeconds = FrameSeconds)
        {
            for (int frames = Mathf.RoundToInt(seconds / frameSeconds); frames > 0; frames--)
            {
                Step(frameSeconds);
            }
        }

        /// <summary>Runs frames until the condition holds, and returns false if time runs out first.</summary>
        public static bool RunUntil(Func<bool> condition, float maxSeconds)
        {
            for (float passed = 0; passed < maxSeconds && !condition(); passed += FrameSeconds)
            {
                Step();
            }
            return condition();
        }

        /// <summary>Loads a scene now. Its objects get no message until <paramref name="build"/> has ended.</summary>
        public static void LoadScene(string name, Action build, LoadSceneMode mode = LoadSceneMode.Single)
        {
            Project.Scenes[name] = build;
            SceneManager.LoadNow(name, mode);
        }

        /// <summary>Makes an asset for <c>Instantiate</c>. It is in no scene, and gets no message.</summary>
        public static GameObject Prefab(Func<GameObject> build)
        {
            GameObject prefab = null;
            new SceneContents("") { HoldsPrefabs = true }.Build(() => prefab = build());
            return prefab;
        }

        /// <summary>Sets a serialized field as the inspector does, <c>OnValidate</c> included.</summary>
        public static void SetField(Object target, string field, object value)
        {
            Serialization.FieldsOf(target.GetType()).Single(found => found.Name == field).SetValue(target, value);
            Messages.Send(target, "OnValidate");
        }

        /// <summary>Sends a message, such as <c>OnDrawGizmosSelected</c>, to each script on an active object.</summary>
        public static void Broadcast(string message)
        {
            foreach (MonoBehaviour script in Object.FindAll<MonoBehaviour>(false).Where(script => script != null))
            {
                Messages.Send(script, message);
            }
        }

        /// <summary>The active objects of a type, in the order of the hierarchy.</summary>
        public static T[] Find<T>() where T : Object => Object.FindAll<T>(false).Reverse().ToArray();

        /// <summary>The types of the program, and of the assemblies beside it that use the double.</summary>
        internal static IEnumerable<Type> ScriptTypes()
        {
            string self = typeof(Engine).Assembly.GetName().Name;
            var package = System.IO.Directory.GetFiles(AppContext.BaseDirectory, "Foewise.*.dll")
                .Select(path => Assembly.Load(System.IO.Path.GetFileNameWithoutExtension(path)));
            return package.ToList()
                .Union(AppDomain.CurrentDomain.GetAssemblies())
                .Where(assembly => assembly.GetReferencedAssemblies().Any(reference => reference.Name == self))
                .SelectMany(assembly => assembly.GetTypes());
        }

        internal static List<MethodInfo> StaticMethodsWith<T>() where T : Attribute => ScriptTypes()
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
            .Where(method => method.IsDefined(typeof(T)))
            .ToList();

        private static void Initialize(RuntimeInitializeLoadType stage)
        {
            initializers ??= StaticMethodsWith<RuntimeInitializeOnLoadMethodAttribute>().ConvertAll(
                method => (method, method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>().loadType));
            foreach (var initializer in initializers.Where(initializer => initializer.When == stage))
            {
                initializer.Method.Invoke(null, null);
            }
        }
    }
}
