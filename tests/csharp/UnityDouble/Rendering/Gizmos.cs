using Foewise.Testing;

namespace UnityEngine
{
    public sealed class Gizmos
    {
        public static Color color { get; set; }

        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static void DrawLine(Vector3 from, Vector3 to) => Drawn.Gizmos++;
        public static void DrawSphere(Vector3 center, float radius) => Drawn.Gizmos++;
        public static void DrawWireSphere(Vector3 center, float radius) => Drawn.Gizmos++;
        public static void DrawWireCube(Vector3 center, Vector3 size) => Drawn.Gizmos++;
        public static void DrawMesh(Mesh mesh) => Drawn.Gizmos++;
        public static void DrawWireMesh(Mesh mesh) => Drawn.Gizmos++;
    }
}
