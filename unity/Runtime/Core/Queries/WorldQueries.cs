#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed partial class World
    {
        /// <summary>The queries that any number of threads may run at once, such as those of your own jobs.</summary>
        public WorldQueries Queries => new WorldQueries(Id);
    }

    /// <summary>
    /// A world's read-only queries, which run side by side on any number of threads. It holds no reference, so it can
    /// be a field of a job.
    /// </summary>
    /// <remarks>
    /// A query waits for a tick or an edit that is under way, and those wait for it. A <c>Try</c> method gives the
    /// number of its results; if they do not fit the span, it writes none and returns false. Once the world has been
    /// disposed, each method throws a <see cref="FoewiseException"/>.
    /// </remarks>
    public readonly unsafe partial struct WorldQueries
    {
        private readonly WorldId world;

        internal WorldQueries(WorldId world) => this.world = world;

        /// <summary>Finds every collider that touches a region, nearest to its middle first.</summary>
        public bool TryOverlap(Region region, QueryFilter filter, Span<Hit> hits, out int count)
        {
            int ofRegion;
            fixed (Hit* first = hits)
            fixed (int* total = &count)
            {
                return Fits(NativeMethods.foewise_colliders_overlap(
                    world, &region, 1, &ofRegion, &filter, first, hits.Length, total));
            }
        }

        /// <summary>Finds as many of the colliders nearest to a point as <paramref name="hits"/> holds.</summary>
        /// <returns>The number that were found.</returns>
        public int Nearest(Vec3 point, QueryFilter filter, Span<Hit> hits, float maxDistance = float.PositiveInfinity)
        {
            int ofPoint, total;
            fixed (Hit* first = hits)
            {
                NativeMethods.foewise_colliders_nearest(
                    world, &point, 1, &ofPoint, hits.Length, maxDistance, &filter, first, hits.Length, &total).Check();
            }
            return total;
        }

        /// <summary>The first thing that a ray or a moving sphere touches.</summary>
        public CastHit Cast(Cast cast, QueryFilter filter)
        {
            CastHit hit;
            NativeMethods.foewise_colliders_cast(world, &cast, 1, &hit, &filter).Check();
            return hit;
        }

        /// <summary>Writes the first thing that each cast touches.</summary>
        public void Cast(ReadOnlySpan<Cast> casts, QueryFilter filter, Span<CastHit> hits)
        {
            Spans.CheckLength(hits.Length, casts.Length, nameof(hits));
            fixed (Cast* inputs = casts)
            fixed (CastHit* outputs = hits)
            {
                NativeMethods.foewise_colliders_cast(world, inputs, casts.Length, outputs, &filter).Check();
            }
        }

        /// <summary>Finds everything that a ray or a moving sphere touches, in the order in which it does.</summary>
        public bool TryCastAll(Cast cast, QueryFilter filter, Span<Hit> hits, out int count)
        {
            fixed (Hit* first = hits)
            fixed (int* total = &count)
            {
                return Fits(NativeMethods.foewise_colliders_cast_all(
                    world, &cast, &filter, first, hits.Length, total));
            }
        }

        /// <summary>The point of a collider that is nearest to a point, which is that point itself inside.</summary>
        public Vec3 ClosestPoint(ColliderId collider, Vec3 point)
        {
            Vec3 closest;
            NativeMethods.foewise_collider_closest_point(world, collider, &point, &closest).Check();
            return closest;
        }

        /// <summary>Whether a list of results had room. Any other refusal is thrown.</summary>
        private static bool Fits(Status status)
        {
            if (status == Status.BufferTooSmall)
            {
                return false;
            }
            status.Check();
            return true;
        }
    }
}
