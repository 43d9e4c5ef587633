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
        public static bool Nearest(Vector3 point, out NavMeshHit hit, NavFilter filter = default)
        {
            MeshPoint nearest = TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
                ? system.World.NavMeshes.Nearest(query, point, overHills: true)
                : default;
            if (!nearest.Found && ImportNear(point, filter))
            {
                return Nearest(point, out hit, filter);
            }
            hit = Describe(nearest, point);
            return hit.hit;
        }

        /// <summary>Casts a line along the navmesh, towards the X and Z of <paramref name="end"/>.</summary>
        /// <param name="start">Where the line starts.</param>
        /// <param name="end">The point that the line heads for.</param>
        /// <param name="hit">Where the line ended, and the wall's normal. Off the mesh, it ends at its start.</param>
        /// <param name="filter">Masked areas stop the line as walls do.</param>
        /// <returns>True if a wall stopped the line, or its start is not near the mesh.</returns>
        public static bool Raycast(Vector3 start, Vector3 end, out NavMeshHit hit, NavFilter filter = default)
        {
            MeshRay ray = TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
                ? system.World.NavMeshes.Raycast(query, start, end)
                : new MeshRay { Blocked = true };
            if (!ray.End.Found && ImportNear(start, filter))
            {
                return Raycast(start, end, out hit, filter);
            }
            hit = Describe(ray.End, start);
            hit.normal = ray.Normal();
            hit.hit = ray.Blocked;
            return hit.hit;
        }

        /// <summary>Finds a path. A partial one ends at the reachable point nearest to the goal.</summary>
        /// <param name="start">Where the path starts.</param>
        /// <param name="goal">Where the path should end.</param>
        /// <param name="corners">A list that is cleared, then filled with the start, each turn and the end.</param>
        /// <param name="filter">The mesh, and the areas that may be entered.</param>
        public static PathStatus FindPath(
            Vector3 start, Vector3 goal, List<Vector3> corners, NavFilter filter = default)
        {
            (corners ?? throw new ArgumentNullException(nameof(corners))).Clear();
            if (!TryQuery(filter, out NavMeshSystem? system, out MeshQuery query))
            {
                return PathStatus.None;
            }
            PathStatus status = system.World.NavMeshes.FindPath(query, start, goal, system.Path);
            if (status != PathStatus.Complete && (ImportNear(start, filter) || ImportNear(goal, filter)))
            {
                return FindPath(start, goal, corners, filter);
            }
            foreach (PathCorner corner in system.Path.Corners)
            {
                corners.Add(corner.Position());
            }
            return status;
        }

        /// <summary>Whether a complete path exists. This needs no search, so it is far cheaper than a path.</summary>
        public static bool IsReachable(Vector3 start, Vector3 goal, NavFilter filter = default)
        {
            if (!TryQuery(filter, out NavMeshSystem? system, out MeshQuery query))
            {
                return false;
            }
            return system.World.NavMeshes.IsReachable(query, start, goal)
                || ((ImportNear(start, filter) || ImportNear(goal, filter)) && IsReachable(start, goal, filter));
        }

        /// <summary>Picks a random point that can be walked to from the centre within a radius in metres.</summary>
        /// <returns>False, with the centre as the point, if the centre is not near the mesh.</returns>
        /// <remarks>The same points are picked in a replay, and after a saved game is loaded.</remarks>
        public static bool RandomPoint(Vector3 center, float radius, out Vector3 point, NavFilter filter = default)
        {
            MeshPoint drawn = TryQuery(filter, out NavMeshSystem? system, out MeshQuery query)
                ? system.World.NavMeshes.RandomPoint(query, center, radius, system.NextSeed())
                : default;
            if (!drawn.Found && ImportNear(center, filter))
            {
                return RandomPoint(center, radius, out point, filter);
            }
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

        private static bool ImportNear(Vector3 point, NavFilter filter) =>
            Require()?.ImportNear(filter.AgentType, point, Math.Min(filter.Reach, Faults.MaxCoordinate)) ?? false;

        private static NavMeshHit Describe(MeshPoint point, Vector3 origin)
        {
            Vector3 position = point.Found ? point.Position() : origin;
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
