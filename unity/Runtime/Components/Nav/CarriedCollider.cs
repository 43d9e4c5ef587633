#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Lets queries find a body's colliders. The world moves the one on the body's own object, as long as the
    /// transform has exactly the agent's pose; the rest are polled like any others.
    /// </summary>
    /// <remarks>It is a struct, so that the check in each frame reads no other object.</remarks>
    internal struct CarriedCollider
    {
        private Collider? collider;
        private bool isLent;

        /// <summary>Looks for the colliders of a body that has just been given its id.</summary>
        internal void Find(NavBody body)
        {
            collider = body.TryGetComponent(out Collider own) ? own : null;
            if (!body.TryGetComponent(out ColliderSource _)
                && body.GetComponentInChildren<Collider>(includeInactive: true) != null)
            {
                body.gameObject.AddComponent<ColliderSource>();
            }
        }

        internal void Sync(NavSystem scene, AgentId agent, bool sharesPose)
        {
            if (collider is null || sharesPose == isLent)
            {
                return;
            }
            ColliderId carried = sharesPose && collider != null ? scene.Colliders.Lend(collider) : default;
            if (carried.IsNull && !isLent)
            {
                return;
            }
            scene.World.Agents.AttachCollider(agent, carried);
            if (carried.IsNull)
            {
                GiveBack(scene);
            }
            isLent = !carried.IsNull;
        }

        internal void GiveBack(NavSystem scene)
        {
            if (isLent && scene.IsRunning)
            {
                scene.Colliders.TakeBack(collider!);
            }
            isLent = false;
        }
    }
}
