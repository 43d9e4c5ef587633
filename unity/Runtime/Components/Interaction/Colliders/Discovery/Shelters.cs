#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Keeps the colliders current round targets that stand off the navmesh. The navmesh cannot tell a player on a
    /// crate, whom an enemy can strike, from one in a hut that is too small for that enemy.
    /// </summary>
    internal sealed class Shelters
    {
        private const float SecondsBetweenLooks = 0.1f;

        /// <summary>A target this near to the navmesh is struck along the navmesh, in metres.</summary>
        private const float OnGround = 0.5f;

        /// <summary>No look reaches further than this many metres, whatever an enemy's range.</summary>
        private const float MaxRange = 10;

        private readonly NavSystem scene;
        private float range;
        private uint layers;

        internal Shelters(NavSystem scene) => this.scene = scene;

        /// <summary>Allows for an enemy that strikes from this far, and whose blows these layers stop.</summary>
        internal void Watch(float meleeRange, uint blockers)
        {
            range = meleeRange > range ? Mathf.Min(meleeRange, MaxRange) : range;
            layers |= blockers;
        }

        internal void Look(float now)
        {
            if (layers == 0 || scene.Bodies.Count == 0)
            {
                return;
            }
            foreach (NavTarget target in scene.Targets)
            {
                // A target with a body of its own walks on the navmesh, and a wall is struck where it is nearest.
                if (target.Body is null && !target.JoinedId.IsNull && !target.SentDef.ColliderIsBody)
                {
                    LookRound(target, now);
                }
            }
        }

        private void LookRound(NavTarget target, float now)
        {
            Vec3 feet = target.SentDef.Position;
            (Vec3 lastFeet, float due) = target.LastShelterLook;
            if (now < due && (feet - lastFeet).Length < ColliderSystem.LookMargin / 2)
            {
                return;
            }
            target.LastShelterLook = (feet, now + SecondsBetweenLooks);
            if (!IsOnEveryMesh(feet))
            {
                scene.Colliders.Look(Region.Sphere(feet, range), Interest.OfSight(layers));
            }
        }

        /// <summary>With no mesh, NavMeshAgents move the enemies, and the ground is not known.</summary>
        private bool IsOnEveryMesh(Vec3 feet)
        {
            bool hasMesh = false;
            foreach (AgentMesh mesh in scene.Meshes.Meshes.All)
            {
                if (mesh.Id.IsNull)
                {
                    continue;
                }
                hasMesh = true;
                if (!scene.World.NavMeshes.Nearest(new MeshQuery(mesh.Id, reach: OnGround), feet).Found)
                {
                    return false;
                }
            }
            return hasMesh;
        }
    }
}
