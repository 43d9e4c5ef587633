using System;
using Foewise.Testing;

namespace UnityEngine
{
    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;

        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };

        public static int NameToLayer(string layerName) =>
            layerName.Length == 0 ? -1 : Array.IndexOf(Project.Layers, layerName);

        public static int GetMask(params string[] layerNames)
        {
            int mask = 0;
            foreach (string layerName in layerNames)
            {
                int layer = NameToLayer(layerName);
                mask |= layer < 0 ? 0 : 1 << layer;
            }
            return mask;
        }
    }
}
