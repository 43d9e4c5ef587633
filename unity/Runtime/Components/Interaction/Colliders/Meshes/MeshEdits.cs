#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>Notices a mesh that a script has edited, which Unity does not report, by comparing hashes.</summary>
    internal sealed class MeshEdits
    {
        private const float SecondsBetweenComparisons = 0.2f;

        /// <summary>Once a frame has compared this many vertices, other meshes wait.</summary>
        private const int VerticesPerFrame = 10_000;

        private readonly List<Vector3> vertices = new List<Vector3>();
        private readonly List<int> indices = new List<int>();
        private int frame;
        private int comparedCount;

        internal static int HashOf(Vector3[] points, int[] triangles) => Fold(Fold(0, points), triangles);

        /// <summary>Compares a mesh with its copy, if that is due. A mesh without Read/Write cannot change.</summary>
        internal bool WasEdited(Mesh mesh, SharedGeometry copy)
        {
            if (frame != Time.frameCount)
            {
                (frame, comparedCount) = (Time.frameCount, 0);
            }
            if (Time.unscaledTime < copy.NextComparison || comparedCount >= VerticesPerFrame || !mesh.isReadable)
            {
                return false;
            }
            mesh.GetVertices(vertices);
            comparedCount += vertices.Count;
            copy.NextComparison = Time.unscaledTime + SecondsBetweenComparisons;
            int hash = Fold(0, vertices);
            for (int part = 0; part < mesh.subMeshCount; part++)
            {
                mesh.GetTriangles(indices, part);
                hash = Fold(hash, indices);
            }
            return hash != copy.Hash;
        }

        private static int Fold<T>(int hash, IReadOnlyList<T> items) where T : struct
        {
            for (int index = 0; index < items.Count; index++)
            {
                hash = unchecked(31 * hash + items[index].GetHashCode());
            }
            return hash;
        }
    }
}
