#nullable enable
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Editors
{
    /// <summary>What the inspectors of agents and enemies share.</summary>
    internal abstract class NavBodyInspector<T> : LiveInspector<T> where T : NavBody
    {
        protected override void Validate(T inspected)
        {
            ValidateMover(inspected);
            if (inspected.areaMask == 0)
            {
                Error("Area Mask is empty, so it can walk nowhere.");
            }
            if (inspected.acceleration <= 0 && inspected.movement == NavMovement.Native)
            {
                Error("Acceleration is zero, so it never gets moving.");
            }
            if (inspected.gameObject.isStatic)
            {
                Warning("The object is static, so it will be drawn where it began.");
            }
            if (inspected.TryGetComponent(out Rigidbody body) && !body.isKinematic)
            {
                Warning("Its Rigidbody is not kinematic, so physics will push it about too.");
            }
            Animator? animator = inspected.animatorSettings.animator != null
                ? inspected.animatorSettings.animator
                : inspected.GetComponentInChildren<Animator>();
            if (animator != null && animator.applyRootMotion && inspected.updatePosition
                && !animator.TryGetComponent(out NavRootMotion _))
            {
                Warning("Its Animator applies root motion, which adds to its walking. Give it a Nav Root Motion.");
            }
        }

        protected override void DrawLive(T inspected)
        {
            if (inspected.movement == NavMovement.Passive)
            {
                Row("Body", "Passive");
                return;
            }
            Row("Body", inspected.isStopped ? $"{inspected.Status}, stopped" : inspected.Status.ToString());
            Row("Speed", $"{inspected.velocity.magnitude:0.0} m/s");
            if (!inspected.isOnNavMesh)
            {
                Warning("It is not on a navmesh. Bake one for its agent type, or move it onto one.");
            }
            string missing = string.Join(", ", inspected.animatorSettings.MissingParameters());
            if (missing.Length > 0)
            {
                Row("Not in the Animator", missing);
            }
        }

        private static void ValidateMover(NavBody body)
        {
            bool hasAgent = body.TryGetComponent(out NavMeshAgent agent);
            if (body.movement == NavMovement.NavMeshAgent && !hasAgent)
            {
                Error("Movement is Nav Mesh Agent, but the object has no NavMeshAgent. Add one, or choose Native.");
            }
            else if (body.movement == NavMovement.NavMeshAgent && !agent.enabled)
            {
                Warning("Its NavMeshAgent is disabled, so nothing moves it.");
            }
            else if (body.movement == NavMovement.Native && hasAgent && agent.enabled)
            {
                Warning("Movement is Native, so the object's NavMeshAgent will be switched off in Play.");
            }
        }
    }
}
