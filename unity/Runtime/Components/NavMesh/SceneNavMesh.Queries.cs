#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    public static partial class SceneNavMesh
    {
        /// <summary>Finds the nearest point of the mesh, on the nearest floor, within the filter's reach.</summary>
        /// <remarks>
        /// On slopes it looks further up and down, since Unity's export may be metres from the terrain.
        /// </remarks>
        public static bool Nearest(Vector3 point, out NavMeshHit hit, NavFilter filter = default)
        {
            MeshPoint nearest = TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
                ? system.World.NavMeshes.Nearest(query, point.ToVec3(), overHills: true)
                : default;
            hit = Describe(nearest, point);
            return hit.hit;
        }

        /// <summary>Follows the mesh towards the X and Z of <paramref name="end"/>.</summary>
        /// <param name="start">Where the line starts.</param>
        /// <param name="end">Where it is going.</param>
        /// <param name="hit">Where it ended, and the normal of the wall. Off the mesh, that is the start.</param>
        /// <param name="filter">Masked areas stop the line as walls do.</param>
        /// <returns>True if a wall stopped the line, or its start is not near the mesh.</returns>
        public static bool Raycast(Vector3 start, Vector3 end, out NavMeshHit hit, NavFilter filter = default)
        {
            MeshRay ray = TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
                ? system.World.NavMeshes.Raycast(query, start.ToVec3(), end.ToVec3())
                : new MeshRay { Blocked = true };
            hit = Describe(ray.End, start);
            hit.normal = ray.Normal.ToVector3();
            hit.hit = ray.Blocked;
            return hit.hit;
        }

        /// <summary>Finds a path. A partial one ends at the reachable point nearest to the goal.</summary>
        /// <param name="start">Where it starts.</param>
        /// <param name="goal">Where it should end.</param>
        /// <param name="corners">Is cleared, and gets the start, each turn and the end.</param>
        /// <param name="filter">The mesh, and the areas that may be entered.</param>
        public static PathStatus FindPath(
            Vector3 start, Vector3 goal, List<Vector3> corners, NavFilter filter = default)
        {
            (corners ?? throw new ArgumentNullException(nameof(corners))).Clear();
            if (!TryQuery(filter, out NavMeshSystem? system, out MeshQuery query))
            {
                return PathStatus.None;
            }
            PathStatus status = system.World.NavMeshes.FindPath(query, start.ToVec3(), goal.ToVec3(), system.Path);
            foreach (PathCorner corner in system.Path.Corners)
            {
                corners.Add(corner.Position.ToVector3());
            }
            return status;
        }

        /// <summary>Whether a complete path exists. It searches for none, so it is far cheaper than a path.</summary>
        public static bool IsReachable(Vector3 start, Vector3 goal, NavFilter filter = default) =>
            TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
            && system.World.NavMeshes.IsReachable(query, start.ToVec3(), goal.ToVec3());

        /// <summary>Draws a point that can be walked to from the centre without leaving the radius.</summary>
        /// <returns>False, with the centre as the point, if the centre is not near the mesh.</returns>
        /// <remarks>The draws repeat in a replay, and after a saved game is loaded.</remarks>
        public static bool RandomPoint(Vector3 center, float radius, out Vector3 point, NavFilter filter = default)
        {
            MeshPoint drawn = TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
                ? system.World.NavMeshes.RandomPoint(query, center.ToVec3(), radius, system.NextSeed())
                : default;
            point = Describe(drawn, center).position;
            return drawn.Found;
        }

        private static bool TryQuery(
            NavFilter filter, [NotNullWhen(true)] out NavMeshSystem? system, out MeshQuery query)
        {
            system = Require();
            MeshId mesh = system?.MeshFor(filter.AgentType) ?? default;
            // Games pass infinity to mean any distance.
            query = new MeshQuery(mesh, (uint)filter.AreaMask, Math.Min(filter.Reach, Faults.MaxCoordinate));
            return system != null && !mesh.IsNull;
        }

        private static NavMeshHit Describe(MeshPoint point, Vector3 origin)
        {
            Vector3 position = point.Found ? point.Position.ToVector3() : origin;
            return new NavMeshHit
            {
                hit = point.Found,
                position = position,
                distance = Vector3.Distance(origin, position),
                mask = point.Found ? 1 << (int)point.Area : 0,
            };
        }
    }
}
