#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class NavMeshes
    {
        /// <summary>The nearest point of the mesh, if it is within the query's reach.</summary>
        /// <param name="query">A <see cref="MeshId"/>, or a query with other areas or another reach.</param>
        /// <param name="point">Any point.</param>
        /// <param name="overHills">
        /// Whether the reach counts sideways and up or down separately, as it does in the other queries.
        /// </param>
        public MeshPoint Nearest(MeshQuery query, Vec3 point, bool overHills = false) =>
            world.Queries.Nearest(query, point, overHills);

        /// <summary>Writes the nearest point of the mesh for each of <paramref name="points"/>.</summary>
        public void Nearest(MeshQuery query, ReadOnlySpan<Vec3> points, Span<MeshPoint> nearest, bool overHills = false)
            => world.Queries.Nearest(query, points, nearest, overHills);

        /// <summary>Follows the mesh towards the X and Z of <paramref name="end"/>, until a wall.</summary>
        public MeshRay Raycast(MeshQuery query, Vec3 start, Vec3 end) => world.Queries.Raycast(query, start, end);

        /// <summary>Finds a path, and puts it in <paramref name="path"/>, which can be used again and again.</summary>
        public PathStatus FindPath(MeshQuery query, Vec3 start, Vec3 goal, MeshPath path)
        {
            ResultBuffer<PathCorner> corners = (path ?? throw new ArgumentNullException(nameof(path))).Buffer;
            path.Set(default, 0);
            PathSummary summary;
            int count = NativeMethods.foewise_mesh_find_path(world.Id, &query, &start, &goal, corners, &summary).Length;
            path.Set(summary, count);
            return summary.Status;
        }

        /// <summary>Whether a complete path exists. It searches for none, so it is far cheaper than a path.</summary>
        public bool IsReachable(MeshQuery query, Vec3 start, Vec3 goal) =>
            world.Queries.IsReachable(query, start, goal);

        /// <summary>A point that can be walked to from the centre without leaving the radius.</summary>
        /// <remarks>The same seed gives the same point. There is none if the centre is not near the mesh.</remarks>
        public MeshPoint RandomPoint(MeshQuery query, Vec3 center, float radius, ulong seed) =>
            world.Queries.RandomPoint(query, center, radius, seed);
    }
}
