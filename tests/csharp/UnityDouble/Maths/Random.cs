namespace UnityEngine
{
    public static class Random
    {
        private static System.Random source = new System.Random(0);

        public static float value => (float)source.NextDouble();

        public static void InitState(int seed) => source = new System.Random(seed);

        public static float Range(float minInclusive, float maxInclusive) =>
            Mathf.Lerp(minInclusive, maxInclusive, value);

        public static int Range(int minInclusive, int maxExclusive) => source.Next(minInclusive, maxExclusive);
    }
}
