using System;
using System.Linq;

namespace UnityEngine
{
    public enum LightType { Spot, Directional, Point }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new Shader { name = name };
    }

    public class Material : Object
    {
        public Material(Shader shader) => this.shader = shader;

        public Material(Material source) => (shader, color) = (source.shader, source.color);

        public Shader shader { get; set; }

        public Color color { get; set; } = Color.white;

        public bool enableInstancing { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;

        public Material sharedMaterial { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public sealed class Light : Behaviour
    {
        public LightType type { get; set; } = LightType.Point;
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main => FindAll<Camera>(false).FirstOrDefault(camera => camera.CompareTag("MainCamera"));
    }

    public sealed class SystemInfo
    {
        public static bool supportsInstancing => true;
    }

    public class Graphics
    {
        private const int MaxInstances = 1023;

        public static void DrawMesh(Mesh mesh, Matrix4x4 matrix, Material material, int layer) =>
            Foewise.Testing.Drawn.Meshes++;

        public static void DrawMeshInstanced(
            Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count)
        {
            if (!material.enableInstancing)
            {
                throw new InvalidOperationException("Material needs to enable instancing.");
            }
            if (count < 0 || count > Math.Min(MaxInstances, matrices.Length))
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            Foewise.Testing.Drawn.Meshes += count;
        }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}
