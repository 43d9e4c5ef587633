#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>The hidden object whose <c>Update</c> runs the driver, after the game's own scripts.</summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(ExecutionOrder)]
    internal sealed class DriverLoop : MonoBehaviour
    {
        private const int ExecutionOrder = 1000;

        internal static DriverLoop Create()
        {
            var host = new GameObject("Foewise") { hideFlags = HideFlags.HideInHierarchy };
            DontDestroyOnLoad(host);
            host.AddComponent<DriverLateLoop>();
            return host.AddComponent<DriverLoop>();
        }

        private void Update()
        {
            if (!FoewiseDriver.RunFrame(this))
            {
                Destroy(gameObject);
            }
        }
    }
}
