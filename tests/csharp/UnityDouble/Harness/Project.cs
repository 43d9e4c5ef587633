using System;
using System.Collections.Generic;

namespace Foewise.Testing
{
    /// <summary>A project's tags, layers and scenes. Each Play session starts with those of a new project.</summary>
    public static class Project
    {
        private static HashSet<string> tags;

        static Project() => Reset();

        internal static string[] Layers { get; private set; }

        internal static Dictionary<string, Action> Scenes { get; } = new Dictionary<string, Action>();

        public static void DefineTags(params string[] names) => tags.UnionWith(names);

        public static void DefineLayer(int layer, string name) => Layers[layer] = name;

        /// <summary>Adds a scene that <c>SceneManager.LoadScene</c> can load.</summary>
        public static void DefineScene(string name, Action build) => Scenes[name] = build;

        internal static bool HasTag(string name) => tags.Contains(name);

        internal static void Reset()
        {
            tags = new HashSet<string>
            {
                "Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player", "GameController",
            };
            Layers = new string[32];
            new[] { "Default", "TransparentFX", "Ignore Raycast", null, "Water", "UI" }.CopyTo(Layers, 0);
            Scenes.Clear();
        }
    }
}
