namespace Foewise.Testing
{
    /// <summary>What would have reached the screen in this Play session.</summary>
    public static class Drawn
    {
        static Drawn() => Engine.PlayEnded += () => (Gizmos, Meshes, Label) = (0, 0, "");

        /// <summary>The shapes drawn through <c>Gizmos</c> and <c>Handles</c>.</summary>
        public static long Gizmos { get; set; }

        /// <summary>The meshes drawn through <c>Graphics</c>.</summary>
        public static long Meshes { get; set; }

        /// <summary>The text of the latest <c>GUI.Label</c>.</summary>
        public static string Label { get; internal set; } = "";

        internal static System.Collections.Generic.List<string> Lines { get; } = new();

        internal static string PressedButton { get; set; }
    }
}
