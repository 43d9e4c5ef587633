namespace UnityEngine
{
    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size / 2);

        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 size { get => extents * 2; set => extents = value / 2; }
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public void SetMinMax(Vector3 min, Vector3 max) => this = new Bounds((min + max) / 2, max - min);
        public void Encapsulate(Vector3 point) => SetMinMax(Vector3.Min(min, point), Vector3.Max(max, point));
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
    }
}
