#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>One collider, or one <c>NavMeshObstacle</c>, of a <see cref="NavObstacle"/>.</summary>
    internal sealed class ObstaclePart : Part
    {
        /// <summary>The shape when it last moved further than its threshold.</summary>
        internal ObstacleDef Def { get; set; }

        /// <summary>The game time from which it counts as standing still.</summary>
        internal float RestsAt { get; set; }

        /// <summary>Whether it is on a character, which is too slow to find out in every frame.</summary>
        internal bool IsWorn { get; set; }

        internal float LooksForWearerAt { get; set; }
    }

    /// <summary>
    /// Keeps the world's obstacles where their components are, and cuts only when one has really moved.
    /// </summary>
    internal sealed class ObstacleTracker : PartTracker<NavObstacle, ObstaclePart>
    {
        // Below this, the rounding of a shift would count as movement.
        private const float LeastThreshold = 0.001f;

        private ObstacleDef[] defs = Array.Empty<ObstacleDef>();
        private ObstacleUpdate[] updates = Array.Empty<ObstacleUpdate>();
        private ObstacleId[] ids = Array.Empty<ObstacleId>();

        internal ObstacleTracker(World world) : base(world, "nav-obstacle")
        {
        }

        /// <summary>The component that an obstacle of the world belongs to, or null.</summary>
        internal NavObstacle? OwnerOf(ObstacleId obstacle)
        {
            foreach (NavObstacle owner in Owners)
            {
                foreach (ObstaclePart part in ((IPartOwner<ObstaclePart>)owner).Parts)
                {
                    if (part.Id == obstacle.Bits && !obstacle.IsNull)
                    {
                        return owner;
                    }
                }
            }
            return null;
        }

        protected override void Follow(NavObstacle owner, ObstaclePart part)
        {
            if (!TryRead(part.Source, part.Piece, out ObstacleDef now) || IsWornByCharacter(part))
            {
                part.IsFollowed = false;
                Drop(part);
                return;
            }
            now.BreakCost = owner.BreakCost;
            bool moved = NoteMovement(owner, part, now);
            if (Time.time < part.RestsAt)
            {
                Drop(part);
                return;
            }
            if (moved || part.Id == 0 || now.BreakCost != part.Def.BreakCost)
            {
                part.Def = now;
                Send(part);
            }
        }

        protected override void AddToWorld(List<ObstaclePart> parts)
        {
            Span<ObstacleDef> batch = Room(ref defs, parts.Count);
            for (int i = 0; i < parts.Count; i++)
            {
                batch[i] = parts[i].Def;
            }
            World.NavMeshes.AddObstacles(batch, Room(ref ids, parts.Count));
            for (int i = 0; i < parts.Count; i++)
            {
                parts[i].Id = ids[i].Bits;
            }
        }

        protected override void UpdateInWorld(List<ObstaclePart> parts)
        {
            Span<ObstacleUpdate> batch = Room(ref updates, parts.Count);
            for (int i = 0; i < parts.Count; i++)
            {
                batch[i] = new ObstacleUpdate { Obstacle = new ObstacleId(parts[i].Id), Def = parts[i].Def };
            }
            World.NavMeshes.SetDefs(batch);
        }

        protected override void RemoveFromWorld(List<ulong> gone)
        {
            Span<ObstacleId> batch = Room(ref ids, gone.Count);
            int count = 0;
            foreach (ulong bits in gone)
            {
                batch[count] = new ObstacleId(bits);
                count += World.NavMeshes.Exists(batch[count]) ? 1 : 0;
            }
            World.NavMeshes.RemoveObstacles(batch.Slice(0, count));
        }

        protected override bool ReadBack(NavObstacle owner, ObstaclePart part)
        {
            var obstacle = new ObstacleId(part.Id);
            bool exists = World.NavMeshes.Exists(obstacle);
            part.Def = exists ? World.NavMeshes.GetDef(obstacle) : default;
            return exists;
        }

        protected override void Shift(ObstaclePart part, Vec3 offset)
        {
            ObstacleDef def = part.Def;
            def.Center += offset;
            part.Def = def;
        }

        /// <summary>A part that has just appeared has not moved there, so it cuts without waiting.</summary>
        private static bool NoteMovement(NavObstacle owner, ObstaclePart part, in ObstacleDef now)
        {
            float movement = ObstacleShapes.Movement(part.Def, now);
            bool moved = false;
            if (movement > LeastThreshold)
            {
                (float threshold, float wait) = RulesOf(owner, part.Source!);
                moved = movement > threshold;
                (part.Def, part.RestsAt) = moved ? (now, Time.time + wait) : (part.Def, part.RestsAt);
            }
            part.RestsAt = part.IsFollowed ? part.RestsAt : 0;
            part.IsFollowed = true;
            return moved;
        }

        // Unity's agents cannot pass an obstacle that does not carve either, so ours take it for one at rest.
        private static (float Threshold, float Wait) RulesOf(NavObstacle owner, Component source)
        {
            if (source is not NavMeshObstacle unity)
            {
                return (owner.MoveThreshold, owner.TimeToStationary);
            }
            bool cutsWhileMoving = unity.carving && !unity.carveOnlyStationary;
            return (unity.carvingMoveThreshold, cutsWhileMoving ? 0 : unity.carvingTimeToStationary);
        }

        /// <summary>
        /// Games give the player an obstacle so that Unity's agents walk round it. Ours avoid their own kind and their
        /// targets anyway, and a hole would put those out of reach.
        /// </summary>
        private static bool IsWornByCharacter(ObstaclePart part)
        {
            if (part.Source is NavMeshObstacle unity && Time.unscaledTime >= part.LooksForWearerAt)
            {
                part.IsWorn = unity.carving ? Characters.AreOurs(unity) : Characters.Include(unity);
                part.LooksForWearerAt = Time.unscaledTime + SceneSweep.RoundSeconds;
            }
            return part.IsWorn && part.Source is NavMeshObstacle;
        }

        private static bool TryRead(Component? source, int piece, out ObstacleDef def)
        {
            def = default;
            if (source == null || !IsSolid(source))
            {
                return false;
            }
            def = ObstacleShapes.Of(source, piece);
            return Faults.Check(source, def.Center.ToVector3(), def.Rotation.ToQuaternion(), def.Size.ToVector3());
        }

        private static bool IsSolid(Component source) => source switch
        {
            NavMeshObstacle unity => unity.enabled,
            Collider collider => collider.enabled && !collider.isTrigger && collider.gameObject.activeInHierarchy,
            _ => false,
        };
    }
}
