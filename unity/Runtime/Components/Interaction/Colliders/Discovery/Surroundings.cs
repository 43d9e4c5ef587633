#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>Finds the ground and the sight blockers that the coming tick may ask about.</summary>
    internal sealed class Surroundings
    {
        private readonly NavSystem scene;
        private readonly GroundCells ground = new GroundCells();
        private readonly SightLines sightLines;

        internal Surroundings(NavSystem scene) => (this.scene, sightLines) = (scene, new SightLines(scene));

        /// <summary>The moving bodies whose last look at the ground is too old, or was of another cell.</summary>
        internal List<NavBody> NeedGround { get; } = new List<NavBody>();

        internal void Look(float now)
        {
            if (scene.Bodies.Count > 0)
            {
                scene.Colliders.StartLooking(Freshness.Recent);
            }
            foreach (NavBody body in NeedGround)
            {
                body.LookAtGround(scene.Colliders, ground, now);
            }
            NeedGround.Clear();
            scene.Shelters.Look(now);
            if (scene.HasBlockers)
            {
                LookAlongSightLines(now);
            }
        }

        private void LookAlongSightLines(float now)
        {
            sightLines.ListTargets();
            foreach (NavBody body in scene.Bodies)
            {
                if (!body.JoinedId.IsNull)
                {
                    (body as NavEnemy)?.LookAlongSightLines(sightLines, now);
                }
            }
        }
    }

    public abstract partial class NavBody
    {
        private GroundLook lastGroundLook;
        private Vector3 lastPosition = Vector3.positiveInfinity;

        internal Vector3 ShownFeet =>
            (mesh.IsNull ? CachedTransform.position : shownPosition) - shownOffset * Vector3.up;

        /// <summary>A handler may have taken the body out of the world since it asked.</summary>
        internal void LookAtGround(ColliderSystem colliders, GroundCells ground, float now)
        {
            if (!mesh.IsNull)
            {
                lastGroundLook = ground.LookUnder(colliders, ShownFeet, sentBody.GroundLayers, now);
            }
        }

        /// <summary>A body that is off the mesh, or cannot reach its goal, may need data that has been added.</summary>
        internal void LookForMissingGround()
        {
            if (mesh.IsNull || !IsJoined)
            {
                return;
            }
            AgentInfo info = World.Agents.Info(id);
            (Vector3 feet, Vector3 goal) = (info.Position.ToVector3(), info.Destination.ToVector3());
            if (info.Status == AgentStatus.OffMesh)
            {
                Scene.Meshes.Watch(feet);
            }
            else if (info.Status == AgentStatus.Blocked)
            {
                // It waits at the edge that is nearest to its goal, where a bridge would start.
                const float Stride = 0.75f;
                Scene.Meshes.Watch(Vector3.MoveTowards(feet, goal, Stride));
                Scene.Meshes.Watch(goal);
            }
        }

        /// <summary>A body that stands still keeps its height, and so needs no look.</summary>
        private void AskForGround(float now)
        {
            if (mesh.IsNull || sentBody.GroundLayers == 0 || IsShownAt(lastPosition))
            {
                return;
            }
            lastPosition = shownPosition;
            var feet = new Vector3(shownPosition.x, shownPosition.y - shownOffset, shownPosition.z);
            if (!lastGroundLook.Serves(feet, sentBody.GroundLayers, now))
            {
                Scene.Surroundings.NeedGround.Add(this);
            }
        }
    }

    public sealed partial class NavEnemy
    {
        private SightLook lastSightLook;

        internal void LookAlongSightLines(SightLines sightLines, float now)
        {
            if (sentMind.SightBlockers != 0 || MayShoot)
            {
                // The lines of its shots are looked along as if they were lines of sight.
                NavEnemyDef mind = sentMind;
                mind.SightBlockers |= MayShoot ? mind.ShotBlockers : 0;
                mind.DetectDistance = Mathf.Max(mind.DetectDistance, ShotRange);
                sightLines.LookFrom(this, mind, now, ref lastSightLook);
            }
        }
    }

    public sealed partial class NavTarget
    {
        internal ref readonly NavTargetDef SentDef => ref sent;

        internal (Vec3 Feet, float Due) LastShelterLook { get; set; }

        /// <summary>A player may have walked onto data that has been added.</summary>
        internal void LookForMissingGround(NavMeshSystem meshes)
        {
            if (Body is null && !JoinedId.IsNull)
            {
                meshes.Watch(sent.Position.ToVector3());
            }
        }
    }
}
