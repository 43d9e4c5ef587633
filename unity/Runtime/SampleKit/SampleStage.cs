#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise.Samples
{
    /// <summary>Gives a sample shapes, colours, a camera and a caption, under any render pipeline.</summary>
    [AddComponentMenu("")]
    public sealed class SampleStage : MonoBehaviour
    {
        private const string ShaderName = "Hidden/Foewise/Sample";

        private static readonly Rect CaptionArea = new Rect(12, 8, 900, 200);

        [SerializeField]
        [Tooltip("The material that colours are copied from. A build has its shader only if a scene refers to it.")]
        private Material? material;

        private readonly Dictionary<(float, float, float), Material> materials = new();
        private Transform? view;
        private Transform? followed;
        private Vector3 viewOffset;

        /// <summary>The text in the corner of the screen.</summary>
        public string Caption { get; set; } = "";

        /// <summary>What <c>CreatePrimitive</c> adds. A build strips the components that no script names.</summary>
        public IReadOnlyList<Type> PartsOfPrimitives { get; } = new[]
        {
            typeof(MeshFilter), typeof(MeshRenderer),
            typeof(BoxCollider), typeof(SphereCollider), typeof(CapsuleCollider), typeof(MeshCollider),
        };

        /// <summary>The stage that a sample's scene has put on an object, or else a new one.</summary>
        public static SampleStage On(GameObject holder) =>
            holder.TryGetComponent(out SampleStage stage) ? stage : holder.AddComponent<SampleStage>();

        /// <summary>One of Unity's built-in meshes, for drawing without a GameObject.</summary>
        public static Mesh MeshOf(PrimitiveType shape)
        {
            GameObject model = GameObject.CreatePrimitive(shape);
            Mesh mesh = model.GetComponent<MeshFilter>().sharedMesh;
            DestroyImmediate(model);
            return mesh;
        }

        /// <summary>Makes a coloured primitive, with the collider that Unity gives it.</summary>
        public GameObject Shape(PrimitiveType shape, string label, Vector3 position, Vector3 scale, Color color)
        {
            GameObject made = GameObject.CreatePrimitive(shape);
            made.name = label;
            made.transform.position = position;
            made.transform.localScale = scale;
            made.GetComponent<Renderer>().sharedMaterial = MaterialOf(color);
            return made;
        }

        /// <summary>The material of one colour, ready for instancing. It is destroyed with the stage.</summary>
        public Material MaterialOf(Color color)
        {
            if (!materials.TryGetValue((color.r, color.g, color.b), out Material colored))
            {
                colored = NewMaterial();
                colored.color = color;
                colored.enableInstancing = true;
                materials.Add((color.r, color.g, color.b), colored);
            }
            return colored;
        }

        /// <summary>Keeps the main camera looking at a target. A scene without one gets a camera and a light.</summary>
        public Camera Follow(Transform target, Vector3 offset)
        {
            Camera main = Camera.main != null ? Camera.main : NewCameraAndLight();
            (view, followed, viewOffset) = (main.transform, target, offset);
            view.rotation = Quaternion.LookRotation(-offset);
            return main;
        }

        private static Camera NewCameraAndLight()
        {
            Light sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.transform.rotation = Quaternion.Euler(50, -30, 0);
            return new GameObject("Main Camera") { tag = "MainCamera" }.AddComponent<Camera>();
        }

        private Material NewMaterial()
        {
            if (material != null)
            {
                return new Material(material);
            }
            // The editor has every shader. A build of some other scene has at least the one for sprites.
            Shader shader = Shader.Find(ShaderName);
            return new Material(shader != null ? shader : Shader.Find("Sprites/Default"));
        }

        // The layout pass makes garbage in every frame, and a plain label does not need it.
        private void Awake() => useGUILayout = false;

        private void LateUpdate()
        {
            if (view != null && followed != null)
            {
                view.position = followed.position + viewOffset;
            }
        }

        private void OnGUI() => GUI.Label(CaptionArea, Caption);

        private void OnDestroy()
        {
            foreach (Material colored in materials.Values)
            {
                Destroy(colored);
            }
        }
    }
}
