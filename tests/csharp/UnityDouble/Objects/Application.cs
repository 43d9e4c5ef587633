using System;

namespace UnityEngine
{
    public static class Application
    {
        public static event Action quitting;

        public static bool isPlaying { get; internal set; }

        public static string persistentDataPath => System.IO.Path.GetTempPath();

        internal static void RaiseQuitting() => quitting?.Invoke();
    }
}
