#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Keeps physics from undoing what Foewise writes to an object's transform. A dynamic Rigidbody falls and tips
    /// over, an interpolated one overwrites the transform in every frame, and a CharacterController moves on from
    /// where physics last saw it.
    /// </summary>
    internal struct PhysicsParts
    {
        private Rigidbody? interpolated;
        private RigidbodyInterpolation interpolation;
        private Rigidbody? simulated;
        private CollisionDetectionMode collisionDetection;

        /// <summary>Whether physics must be told of each move of the transform, by <c>SyncTransforms</c>.</summary>
        internal bool HasController { readonly get; private set; }

        /// <summary>
        /// Makes a Rigidbody kinematic, as Unity asks for beside a NavMeshAgent, and suspends its interpolation, which
        /// a transform that is written in every frame does not need.
        /// </summary>
        internal void TakeOver(Component owner)
        {
            HasController = owner.TryGetComponent(out CharacterController _);
            if (!owner.TryGetComponent(out Rigidbody body))
            {
                return;
            }
            if (body.interpolation != RigidbodyInterpolation.None)
            {
                (interpolated, interpolation) = (body, body.interpolation);
                body.interpolation = RigidbodyInterpolation.None;
            }
            if (!body.isKinematic)
            {
                (simulated, collisionDetection) = (body, body.collisionDetectionMode);
                // Unity complains of a kinematic body with either of the sweeping modes.
                if (collisionDetection != CollisionDetectionMode.Discrete)
                {
                    body.collisionDetectionMode = CollisionDetectionMode.ContinuousSpeculative;
                }
                body.isKinematic = true;
            }
        }

        internal void HandBack()
        {
            if (interpolated != null)
            {
                interpolated.interpolation = interpolation;
            }
            if (simulated != null)
            {
                simulated.isKinematic = false;
                simulated.collisionDetectionMode = collisionDetection;
            }
            this = default;
        }

        /// <summary>Tells physics of a move at once, if it must know.</summary>
        internal readonly void SyncMove()
        {
            if (HasController)
            {
                Physics.SyncTransforms();
            }
        }
    }
}
