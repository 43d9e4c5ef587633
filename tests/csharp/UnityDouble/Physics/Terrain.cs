using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class TerrainCollider : Collider
    {
        private TerrainData data;
        private bool m_EnableTreeColliders = true;

        public TerrainData terrainData { get => data; set => Set(ref data, value); }

        /// <summary>As in Unity, only the inspector can change this.</summary>
        internal bool HasTreeColliders => m_EnableTreeColliders;
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
    }

    public struct RectInt { }

    public static class TerrainCallbacks
    {
        public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);

        public delegate void TextureChangedCallback(
            Terrain terrain, string textureName, RectInt texelRegion, bool synched);

        public static event HeightmapChangedCallback heightmapChanged;

        public static event TextureChangedCallback textureChanged;

        /// <summary>Only Terrain components are told, and a collider alone is not.</summary>
        internal static void Raise(TerrainData edited, bool holes)
        {
            foreach (Terrain user in Object.FindAll<Terrain>(false).Where(user => user.terrainData == edited))
            {
                if (holes)
                {
                    textureChanged?.Invoke(user, TerrainData.HolesTextureName, default, true);
                }
                else
                {
                    heightmapChanged?.Invoke(user, default, true);
                }
            }
        }
    }

    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale;
        public float heightScale;
        public int prototypeIndex;
    }

    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    public sealed class TerrainData : Object
    {
        private float[,] heights = new float[33, 33];
        private TreeInstance[] trees = Array.Empty<TreeInstance>();

        public static string HolesTextureName => "holes";

        public Vector3 size { get; set; } = Vector3.one;

        public int heightmapResolution { get => heights.GetLength(0); set => heights = new float[value, value]; }

        public TreePrototype[] treePrototypes { get => Prototypes.ToArray(); set => Prototypes = value.ToArray(); }

        public TreeInstance[] treeInstances
        {
            get => trees.ToArray();
            set
            {
                trees = value.ToArray();
                Array.ForEach(FindAll<TerrainCollider>(false), collider => collider.Reshape());
            }
        }

        public int treeInstanceCount => trees.Length;

        internal HashSet<(int X, int Z)> Holes { get; } = new HashSet<(int, int)>();

        internal TreePrototype[] Prototypes { get; private set; } = Array.Empty<TreePrototype>();

        public TreeInstance GetTreeInstance(int index) => trees[index];

        public float GetHeight(int x, int y) => PointAt(x, y).y;

        public bool IsHole(int x, int y) => Holes.Contains((x, y));

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Fill(width, height, (x, y) => heights[yBase + y, xBase + x]);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) =>
            Fill(width, height, (x, y) => !Holes.Contains((xBase + x, yBase + y)));

        public void SetHoles(int xBase, int yBase, bool[,] holes)
        {
            bool Mark((int, int) cell, bool isSolid) => isSolid ? Holes.Remove(cell) : Holes.Add(cell);
            Fill(holes.GetLength(1), holes.GetLength(0), (x, y) => Mark((xBase + x, yBase + y), holes[y, x]));
            TerrainCallbacks.Raise(this, holes: true);
        }

        public void SetHeights(int xBase, int yBase, float[,] heights)
        {
            (int width, int height) = (heights.GetLength(1), heights.GetLength(0));
            Fill(width, height, (x, y) => this.heights[yBase + y, xBase + x] = heights[y, x]);
            TerrainCallbacks.Raise(this, holes: false);
        }

        /// <summary>A sample of the heightmap, from the terrain's corner.</summary>
        internal Vector3 PointAt(int x, int z) => Vector3.Scale(
            size, new Vector3(x / (heightmapResolution - 1f), heights[z, x], z / (heightmapResolution - 1f)));

        /// <summary>The cell that is nearest to a point, which is given from the terrain's corner.</summary>
        internal (int X, int Z) CellAt(Vector3 point)
        {
            int cells = heightmapResolution - 1;
            int Along(float share) => (int)Mathf.Clamp(share * cells, 0, cells - 1);
            return (Along(point.x / size.x), Along(point.z / size.z));
        }

        private static T[,] Fill<T>(int width, int height, Func<int, int, T> at)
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
