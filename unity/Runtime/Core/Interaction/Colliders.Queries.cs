#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Colliders
    {
        /// <summary>Finds every collider that touches a region, nearest to its middle first.</summary>
        /// <returns><paramref name="results"/>.</returns>
        public HitList Overlap(Region region, QueryFilter filter, HitList results) =>
            Overlap(&region, 1, &filter, results);

        /// <summary>Finds the colliders that touch each region. Large batches use the world's threads.</summary>
        /// <returns><paramref name="results"/>.</returns>
        public HitList Overlap(ReadOnlySpan<Region> regions, QueryFilter filter, HitList results)
        {
            fixed (Region* inputs = regions)
            {
                return Overlap(inputs, regions.Length, &filter, results);
            }
        }

        /// <summary>Finds the <paramref name="most"/> colliders that are nearest to a point.</summary>
        /// <returns><paramref name="results"/>.</returns>
        public HitList Nearest(
            Vec3 point, int most, QueryFilter filter, HitList results, float maxDistance = float.PositiveInfinity) =>
            Nearest(new ReadOnlySpan<Vec3>(&point, 1), most, filter, results, maxDistance);

        /// <summary>Finds the <paramref name="most"/> colliders that are nearest to each point.</summary>
        /// <returns><paramref name="results"/>.</returns>
        public HitList Nearest(
            ReadOnlySpan<Vec3> points,
            int most,
            QueryFilter filter,
            HitList results,
            float maxDistance = float.PositiveInfinity)
        {
            fixed (Vec3* inputs = points)
            fixed (int* counts = results.Start(points.Length))
            {
                ReadOnlySpan<Hit> hits = NativeMethods.foewise_colliders_nearest(
                    world.Id, inputs, points.Length, counts, most, maxDistance, &filter, results.Buffer);
                return results.Finish(points.Length, hits.Length);
            }
        }

        /// <summary>The first thing that a ray or a moving sphere touches.</summary>
        public CastHit Cast(Cast cast, QueryFilter filter) => world.Queries.Cast(cast, filter);

        /// <summary>Writes the first thing that each cast touches. Large batches use the world's threads.</summary>
        public void Cast(ReadOnlySpan<Cast> casts, QueryFilter filter, Span<CastHit> hits) =>
            world.Queries.Cast(casts, filter, hits);

        /// <summary>Finds everything that a ray or a moving sphere touches, in the order in which it does.</summary>
        /// <returns><paramref name="results"/>.</returns>
        public HitList CastAll(Cast cast, QueryFilter filter, HitList results)
        {
            int[] counts = results.Start(1);
            counts[0] = NativeMethods.foewise_colliders_cast_all(world.Id, &cast, &filter, results.Buffer).Length;
            return results.Finish(1, counts[0]);
        }

        /// <summary>The point of a collider that is nearest to a point, which is that point itself inside.</summary>
        public Vec3 ClosestPoint(ColliderId collider, Vec3 point) => world.Queries.ClosestPoint(collider, point);

        private HitList Overlap(Region* regions, int regionCount, QueryFilter* filter, HitList results)
        {
            fixed (int* counts = results.Start(regionCount))
            {
                ReadOnlySpan<Hit> hits = NativeMethods.foewise_colliders_overlap(
                    world.Id, regions, regionCount, counts, filter, results.Buffer);
                return results.Finish(regionCount, hits.Length);
            }
        }
    }
}
