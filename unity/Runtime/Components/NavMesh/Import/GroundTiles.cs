#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foewise
{
    /// <summary>The ground of one agent type, in square tiles, of which a builder is sent those that change.</summary>
    internal sealed class GroundTiles
    {
        private const float TileSide = 32;

        private readonly PolygonSquares tiles = new PolygonSquares(TileSide);
        private readonly HashSet<long> changed = new HashSet<long>();
        private Vector3[] vertices = Array.Empty<Vector3>();
        private int[] indices = Array.Empty<int>();
        private int[] areas = Array.Empty<int>();
        private DetailTriangle[] detail = Array.Empty<DetailTriangle>();

        internal bool IsEmpty => tiles.IsEmpty;

        internal bool HasChanged => changed.Count > 0;

        /// <summary>How many triangles, with those of detail, the builder was last sent.</summary>
        internal int SentCount { get; private set; }

        internal void Add(UnityPolygon polygon)
        {
            tiles.Add(polygon);
            polygon.IsGround = true;
            Touch(polygon);
        }

        internal void Remove(UnityPolygon polygon)
        {
            tiles.Remove(polygon);
            polygon.IsGround = false;
            Touch(polygon);
        }

        internal void Touch(UnityPolygon polygon) => changed.Add(tiles.KeyOf(polygon.Centre));

        internal void Send(NavMeshes meshes, MeshBuilderId builder)
        {
            SentCount = 0;
            foreach (long key in changed)
            {
                Send(meshes, builder, key);
            }
            changed.Clear();
        }

        internal void ForgetChanges() => changed.Clear();

        private static void MakeRoom<T>(ref T[] items, int length)
        {
            if (items.Length < length)
            {
                Array.Resize(ref items, 2 * length);
            }
        }

        private void Send(NavMeshes meshes, MeshBuilderId builder, long key)
        {
            (int count, int detailCount) = (0, 0);
            foreach (UnityPolygon polygon in tiles[key])
            {
                MakeRoom(ref detail, detailCount + polygon.Detail!.Length);
                foreach (DetailTriangle triangle in polygon.Detail)
                {
                    detail[detailCount] = triangle;
                    detail[detailCount++].Owner += (uint)count;
                }
                for (int corner = 2; corner < polygon.Corners.Length; corner++)
                {
                    SetTriangle(count++, polygon, corner);
                }
            }
            SentCount += count + detailCount;
            meshes.SetTile(
                builder,
                (ulong)key,
                MemoryMarshal.Cast<Vector3, Vec3>(vertices.AsSpan(0, 3 * count)),
                indices.AsSpan(0, 3 * count),
                areas.AsSpan(0, count),
                detail.AsSpan(0, detailCount));
        }

        private void SetTriangle(int triangle, UnityPolygon polygon, int lastCorner)
        {
            int first = 3 * triangle;
            MakeRoom(ref vertices, first + 3);
            MakeRoom(ref indices, first + 3);
            MakeRoom(ref areas, triangle + 1);
            areas[triangle] = polygon.Area;
            for (int i = 0; i < 3; i++)
            {
                (vertices[first + i], indices[first + i]) =
                    (polygon.Corners[i == 0 ? 0 : lastCorner - 2 + i], first + i);
            }
        }
    }
}
