namespace UnityEngine
{
    public class Time
    {
        public static float time { get; internal set; }

        public static float timeSinceLevelLoad => time - LevelLoadTime;

        internal static float LevelLoadTime { get; set; }

        public static float deltaTime { get; internal set; }

        public static float unscaledTime { get; internal set; }

        public static float unscaledDeltaTime { get; internal set; }

        public static float fixedDeltaTime { get; set; } = 0.02f;

        public static float timeScale { get; set; } = 1;

        public static int frameCount { get; internal set; }
    }
}
