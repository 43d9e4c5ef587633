namespace UnityEngine
{
    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    public sealed class TerrainData : Object
    {
        private float[,] heights = new float[33, 33];

        public Vector3 size { get; set; } = Vector3.one;

        public int heightmapResolution { get => heights.GetLength(0); set => heights = new float[value, value]; }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Fill(width, height, (x, y) => heights[yBase + y, xBase + x]);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Fill(width, height, (_, _) => true);

        public void SetHeights(int xBase, int yBase, float[,] heights) => Fill(
            heights.GetLength(1), heights.GetLength(0), (x, y) => this.heights[yBase + y, xBase + x] = heights[y, x]);

        private static T[,] Fill<T>(int width, int height, System.Func<int, int, T> at)
        {
            var values = new T[height, width];
            for (int index = 0; index < values.Length; index++)
            {
                values[index / width, index % width] = at(index % width, index / width);
            }
            return values;
        }
    }
}
