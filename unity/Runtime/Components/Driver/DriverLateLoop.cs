#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>Ends a frame whose tick ran in the background, before the game's own <c>LateUpdate</c>.</summary>
    /// <remarks>It stands beside <see cref="DriverLoop"/>, because a class has only one execution order.</remarks>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(ExecutionOrder)]
    internal sealed class DriverLateLoop : MonoBehaviour
    {
        private const int ExecutionOrder = -10000;

        private void LateUpdate() => FoewiseDriver.FinishFrame();
    }
}
