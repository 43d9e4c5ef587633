namespace UnityEngine
{
    public struct Color
    {
        public float r;
        public float g;
        public float b;
        public float a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
        public Color(float r, float g, float b) : this(r, g, b, 1) { }

        public static Color white => new Color(1, 1, 1);
        public static Color black => new Color(0, 0, 0);
        public static Color gray => new Color(0.5f, 0.5f, 0.5f);
        public static Color red => new Color(1, 0, 0);
        public static Color green => new Color(0, 1, 0);
        public static Color yellow => new Color(1, 0.92f, 0.016f);
        public static Color cyan => new Color(0, 1, 1);

        public static Color operator *(Color a, float b) => new Color(a.r * b, a.g * b, a.b * b, a.a * b);
        public static Color operator +(Color a, Color b) => new Color(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);

        public static Color Lerp(Color a, Color b, float t) => a * (1 - Mathf.Clamp01(t)) + b * Mathf.Clamp01(t);

        public static Color HSVToRGB(float H, float S, float V)
        {
            float Channel(float offset)
            {
                float sector = (offset + H * 6) % 6;
                return V * (1 - S * Mathf.Clamp01(Mathf.Min(sector, 4 - sector)));
            }
            return new Color(Channel(5), Channel(3), Channel(1));
        }
    }
}
