#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>A rectangle round a hole, at any height.</summary>
    internal readonly struct Hole
    {
        internal Hole(Vector3 centre, Vector3 along, Vector3 across, bool isWorn)
        {
            IsWorn = isWorn;
            Corners = new[]
            {
                centre - along - across, centre + along - across, centre + along + across, centre - along + across,
            };
            var reach = new Vector3(
                Math.Abs(along.x) + Math.Abs(across.x), float.PositiveInfinity, Math.Abs(along.z) + Math.Abs(across.z));
            (Min, Max) = (centre - reach, centre + reach);
        }

        /// <summary>Whether its obstacle is on a target or an agent, for whom Foewise cuts no hole.</summary>
        internal bool IsWorn { get; }

        internal Vector3[] Corners { get; }

        internal Vector3 Min { get; }

        internal Vector3 Max { get; }
    }

    /// <summary>Where Unity's obstacles may have carved its NavMesh.</summary>
    internal static class UnityHoles
    {
        // A hole's bevels stand out from the agent's radius, and the hole lags behind an obstacle that moves.
        private const float RadiusFactor = 1.5f, Lag = 0.25f;

        /// <summary>An outline round each hole, in the coordinates of some polygons.</summary>
        /// <param name="agentType">The agent type, by whose radius Unity widens holes.</param>
        /// <param name="offset">What to add to those coordinates to get Unity's.</param>
        internal static List<Hole> Find(int agentType, Vector3 offset)
        {
            float widening = RadiusFactor * NavMesh.GetSettingsByID(agentType).agentRadius + Lag;
            var holes = new List<Hole>();
            foreach (NavMeshObstacle obstacle in SceneSearch.All<NavMeshObstacle>())
            {
                if (obstacle.enabled && obstacle.carving)
                {
                    holes.Add(Around(obstacle, widening + obstacle.carvingMoveThreshold, offset));
                }
            }
            return holes;
        }

        private static Hole Around(NavMeshObstacle obstacle, float widening, Vector3 offset)
        {
            ObstacleDef shape = ObstacleShapes.Of(obstacle);
            (Quaternion rotation, Vector3 half) = (shape.Rotation.ToQuaternion(), shape.Size.ToVector3() / 2);
            if (shape.Shape == ObstacleShape.Cylinder)
            {
                half.x = half.z = Math.Max(half.x, half.z);
            }
            Vector3 Reach(Vector3 direction)
            {
                Vector3 local = Vector3.Scale(Quaternion.Inverse(rotation) * direction, half);
                return direction * (Math.Abs(local.x) + Math.Abs(local.y) + Math.Abs(local.z) + widening);
            }
            Vector3 level = Vector3.Cross(rotation * Vector3.forward, Vector3.up).normalized;
            level = level == Vector3.zero ? Vector3.right : level;
            (Vector3 along, Vector3 across) = (Reach(level), Reach(Vector3.Cross(level, Vector3.up)));
            return new Hole(shape.Center.ToVector3() - offset, along, across, Characters.AreOurs(obstacle));
        }
    }
}
