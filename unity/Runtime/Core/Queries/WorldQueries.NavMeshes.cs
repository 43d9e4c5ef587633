#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public readonly unsafe partial struct WorldQueries
    {
        /// <inheritdoc cref="NavMeshes.Nearest(MeshQuery, Vec3, bool)"/>
        public MeshPoint Nearest(MeshQuery query, Vec3 point, bool overHills = false)
        {
            MeshPoint nearest;
            NativeMethods.foewise_mesh_nearest(world, &query, Flag.Bits(overHills), &point, 1, &nearest).Check();
            return nearest;
        }

        /// <summary>Writes the nearest point of the mesh for each of <paramref name="points"/>.</summary>
        public void Nearest(
            MeshQuery query, ReadOnlySpan<Vec3> points, Span<MeshPoint> nearest, bool overHills = false)
        {
            Spans.CheckLength(nearest.Length, points.Length, nameof(nearest));
            fixed (Vec3* inputs = points)
            fixed (MeshPoint* outputs = nearest)
            {
                uint hills = Flag.Bits(overHills);
                NativeMethods.foewise_mesh_nearest(world, &query, hills, inputs, points.Length, outputs).Check();
            }
        }

        /// <inheritdoc cref="NavMeshes.Raycast"/>
        public MeshRay Raycast(MeshQuery query, Vec3 start, Vec3 end)
        {
            MeshRay ray;
            NativeMethods.foewise_mesh_raycast(world, &query, &start, &end, &ray).Check();
            return ray;
        }

        /// <summary>Finds a path on a navmesh, and lists its corners from the start on.</summary>
        public bool TryFindPath(
            MeshQuery query, Vec3 start, Vec3 goal, Span<PathCorner> corners, out int count, out PathSummary summary)
        {
            fixed (PathCorner* first = corners)
            fixed (int* total = &count)
            fixed (PathSummary* found = &summary)
            {
                return Fits(NativeMethods.foewise_mesh_find_path(
                    world, &query, &start, &goal, first, corners.Length, total, found));
            }
        }

        /// <inheritdoc cref="NavMeshes.IsReachable"/>
        public bool IsReachable(MeshQuery query, Vec3 start, Vec3 goal)
        {
            Flag reachable;
            NativeMethods.foewise_mesh_is_reachable(world, &query, &start, &goal, &reachable).Check();
            return reachable;
        }

        /// <inheritdoc cref="NavMeshes.RandomPoint"/>
        public MeshPoint RandomPoint(MeshQuery query, Vec3 center, float radius, ulong seed)
        {
            MeshPoint point;
            NativeMethods.foewise_mesh_random_point(world, &query, &center, radius, seed, &point).Check();
            return point;
        }
    }
}
