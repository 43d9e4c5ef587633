#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>Convex outlines, in either winding.</summary>
    internal static class Outlines
    {
        /// <summary>Enough corners for one outline that has been clipped by another.</summary>
        internal const int MaxCorners = 32;

        /// <summary>Square metres seen from above, negative if the outline runs clockwise.</summary>
        internal static float SignedSize(ReadOnlySpan<Vector3> outline)
        {
            float doubled = 0;
            for (int i = 2; i < outline.Length; i++)
            {
                (Vector3 from, Vector3 to) = (outline[i - 1] - outline[0], outline[i] - outline[0]);
                doubled += from.x * to.z - from.z * to.x;
            }
            return doubled / 2;
        }

        /// <summary>The square metres that two outlines share, seen from above.</summary>
        internal static float Overlap(ReadOnlySpan<Vector3> one, ReadOnlySpan<Vector3> other)
        {
            Span<Vector3> shared = stackalloc Vector3[MaxCorners];
            return Math.Abs(SignedSize(shared.Slice(0, Intersect(one, other, shared))));
        }

        /// <summary>The part of one outline that is over or under another, which may have no corners.</summary>
        internal static Vector3[] Intersection(ReadOnlySpan<Vector3> one, ReadOnlySpan<Vector3> other)
        {
            Span<Vector3> shared = stackalloc Vector3[MaxCorners];
            return shared.Slice(0, Intersect(one, other, shared)).ToArray();
        }

        /// <summary>Adds what one outline has and another lacks, seen from above, in convex parts.</summary>
        internal static void AddDifference(
            ReadOnlySpan<Vector3> one, ReadOnlySpan<Vector3> other, List<Vector3[]> parts)
        {
            Span<Vector3> inside = stackalloc Vector3[MaxCorners];
            Span<Vector3> outside = stackalloc Vector3[MaxCorners];
            one.CopyTo(inside);
            (int count, float winding) = (one.Length, Mathf.Sign(SignedSize(other)));
            for (int i = 0; i < other.Length && count > 0; i++)
            {
                Vector3 outwards = Across(other, i) * winding;
                inside.CopyTo(outside);
                parts.Add(outside.Slice(0, Clip(outside, count, other[i], -outwards)).ToArray());
                count = Clip(inside, count, other[i], outwards);
            }
        }

        /// <summary>Cuts off what lies beyond a plane, and returns how many corners are left.</summary>
        internal static int Clip(Span<Vector3> outline, int count, Vector3 onPlane, Vector3 outwards)
        {
            Span<Vector3> kept = stackalloc Vector3[2 * MaxCorners];
            int keptCount = 0;
            for (int i = 0; i < count; i++)
            {
                (Vector3 start, Vector3 end) = (outline[i], outline[(i + 1) % count]);
                (float from, float to) = (Vector3.Dot(start - onPlane, outwards), Vector3.Dot(end - onPlane, outwards));
                if (from <= 0)
                {
                    kept[keptCount++] = start;
                }
                if ((from < 0 && to > 0) || (from > 0 && to < 0))
                {
                    kept[keptCount++] = Vector3.Lerp(start, end, from / (from - to));
                }
            }
            keptCount = Math.Min(keptCount, outline.Length);
            kept.Slice(0, keptCount).CopyTo(outline);
            return keptCount;
        }

        private static int Intersect(ReadOnlySpan<Vector3> one, ReadOnlySpan<Vector3> other, Span<Vector3> shared)
        {
            one.CopyTo(shared);
            (int count, float winding) = (one.Length, Mathf.Sign(SignedSize(other)));
            for (int i = 0; i < other.Length && count > 0; i++)
            {
                count = Clip(shared, count, other[i], Across(other, i) * winding);
            }
            return count;
        }

        /// <summary>A level vector across an edge, which points out of an outline that runs anticlockwise.</summary>
        private static Vector3 Across(ReadOnlySpan<Vector3> outline, int edge)
        {
            Vector3 along = outline[(edge + 1) % outline.Length] - outline[edge];
            return new Vector3(along.z, 0, -along.x);
        }
    }
}
