#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Notices edits of a terrain that has a collider alone, as on a server. Unity reports edits only to Terrain
    /// components, so the samples under each look are compared with a copy.
    /// </summary>
    internal sealed class TerrainEdits
    {
        // A look compares at most this many samples along each side, and spreads them out if it covers more.
        private const int MaxSamplesASide = 32;

        // Unity stores a height in 15 bits.
        private const float Rounding = 1f / (1 << 15);

        private float[,] heights = new float[0, 0];
        private bool[,] solidCells = new bool[0, 0];
        private TerrainData? data;

        /// <summary>Whether the terrain has changed near a region. The first call always says so.</summary>
        internal bool WasEdited(TerrainCollider terrain, in Region region)
        {
            TerrainData present = terrain.terrainData;
            if (present == null)
            {
                return false;
            }
            int side = present.heightmapResolution;
            if (present == data && side == heights.GetLength(0) && IsAsCopied(region, terrain.transform.position))
            {
                return false;
            }
            data = present;
            (heights, solidCells) = (data.GetHeights(0, 0, side, side), data.GetHoles(0, 0, side - 1, side - 1));
            return true;
        }

        private bool IsAsCopied(in Region region, Vector3 corner)
        {
            (Vector3 start, Vector3 vector) = (region.Center.ToVector3() - corner, region.Vector.ToVector3());
            Vector3 end = region.Kind == RegionKind.Capsule ? vector - corner : start;
            float reach = region.Kind == RegionKind.Box ? vector.magnitude : region.Radius;
            (Vector3 min, Vector3 max, Vector3 size) = (Vector3.Min(start, end), Vector3.Max(start, end), data!.size);
            (int left, int right, int xStep) = Samples((min.x - reach) / size.x, (max.x + reach) / size.x);
            (int near, int far, int zStep) = Samples((min.z - reach) / size.z, (max.z + reach) / size.z);
            int cells = solidCells.GetLength(0);
            for (int z = near; z <= far; z += zStep)
            {
                for (int x = left; x <= right; x += xStep)
                {
                    if (Math.Abs(data.GetHeight(x, z) - heights[z, x] * size.y) > Rounding * size.y
                        || (x < cells && z < cells && data.IsHole(x, z) == solidCells[z, x]))
                    {
                        return false;
                    }
                }
            }
            return true;
        }

        /// <summary>The samples round two shares of the terrain's side.</summary>
        private (int First, int Last, int Step) Samples(float from, float to)
        {
            int cells = solidCells.GetLength(0);
            (int first, int last) = ((int)(Mathf.Clamp01(from) * cells), (int)Math.Ceiling(Mathf.Clamp01(to) * cells));
            return (first, last, (last - first) / MaxSamplesASide + 1);
        }
    }
}
