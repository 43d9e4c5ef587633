using System;
using System.Linq;

namespace UnityEngine
{
    public enum LightType { Spot, Directional, Point }

    public enum CameraClearFlags { Skybox = 1, SolidColor = 2 }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new Shader { name = name };

        public static int PropertyToID(string name) => name.GetHashCode();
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

        public Rendering.ShadowCastingMode shadowCastingMode { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public sealed class SpriteRenderer : Renderer
    {
        public Color color { get; set; } = Color.white;

        public bool flipX { get; set; }
    }

    public sealed class Light : Behaviour
    {
        public LightType type { get; set; } = LightType.Point;

        public float intensity { get; set; } = 1;
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main => FindAll<Camera>(false).FirstOrDefault(camera => camera.CompareTag("MainCamera"));

        public bool orthographic { get; set; }

        public float orthographicSize { get; set; } = 5;

        public float fieldOfView { get; set; } = 60;

        public float farClipPlane { get; set; } = 1000;

        public CameraClearFlags clearFlags { get; set; } = CameraClearFlags.Skybox;

        public Color backgroundColor { get; set; }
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

    public enum ShadowCastingMode { Off, On }

    public abstract class RenderPipelineAsset : ScriptableObject
    {
        public virtual Material defaultMaterial => null;
    }

    public sealed class GraphicsSettings : Object
    {
        public static RenderPipelineAsset defaultRenderPipeline { get; set; }

        public static RenderPipelineAsset currentRenderPipeline => defaultRenderPipeline;
    }
}
