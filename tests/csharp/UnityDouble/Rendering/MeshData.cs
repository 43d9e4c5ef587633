using System;
using System.Collections.Generic;
using Unity.Collections;

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3, LineStrip = 4, Points = 5 }

    public sealed partial class Mesh
    {
        public int subMeshCount => 1;

        public uint GetIndexCount(int submesh) => (uint)Corners.Length;

        public void GetVertices(List<Vector3> vertices)
        {
            vertices.Clear();
            vertices.AddRange(isReadable ? Points : Read(Points));
        }

        public void GetTriangles(List<int> triangles, int submesh)
        {
            triangles.Clear();
            triangles.AddRange(isReadable ? Corners : Read(Corners));
        }

        public struct MeshData
        {
            internal Mesh Source;

            public int vertexCount => Source.vertexCount;

            public int subMeshCount => Source.subMeshCount;

            public Rendering.SubMeshDescriptor GetSubMesh(int index) => new() { indexCount = Source.Corners.Length };

            public void GetVertices(NativeArray<Vector3> outVertices) => Source.Points.CopyTo(outVertices.Items, 0);

            public void GetIndices(NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true) =>
                Source.Corners.CopyTo(outIndices.Items, 0);
        }

        public struct MeshDataArray : IDisposable
        {
            internal Mesh Source;

            public MeshData this[int index] => new MeshData { Source = Source };

            public void Dispose() => Source = null;
        }
    }
}

namespace UnityEngine.Rendering
{
    public struct SubMeshDescriptor
    {
        public MeshTopology topology { get; set; }

        public int indexCount { get; set; }
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    public sealed class MeshUtility
    {
        /// <summary>The editor's form skips the Read/Write check.</summary>
        public static UnityEngine.Mesh.MeshDataArray AcquireReadOnlyMeshData(UnityEngine.Mesh mesh) =>
            new() { Source = mesh };
    }
}
#endif
