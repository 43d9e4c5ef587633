#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Fills the hole that a character has carved in ground that Unity rebuilt in the same frame, and so never showed
    /// whole. The hole is filled wherever there was ground before.
    /// </summary>
    internal static class HolePatches
    {
        // Polygons that are further apart in height are on different floors.
        private static readonly Vector3 Storey = Vector3.up;

        /// <summary>The parts of an old polygon that are in a hole's outline, and that nothing covers now.</summary>
        internal static List<UnityPolygon> Cut(UnityPolygon old, Hole hole, List<UnityPolygon> cover)
        {
            var parts = new List<Vector3[]> { Outlines.Intersection(old.Corners, hole.Corners) };
            foreach (UnityPolygon polygon in cover)
            {
                if (old.Touches(polygon.Min - Storey, polygon.Max + Storey))
                {
                    parts = Without(parts, polygon.Corners);
                }
            }
            return parts.FindAll(GroundChange.IsWide).ConvertAll(corners =>
                new UnityPolygon(default, corners, old.Offset) { Area = old.Area, Detail = DetailIn(corners, old) });
        }

        /// <summary>Unity has no ground in a hole to sample, so a patch keeps the heights that were there.</summary>
        private static DetailTriangle[] DetailIn(Vector3[] outline, UnityPolygon old)
        {
            var detail = new List<DetailTriangle>();
            foreach (DetailTriangle triangle in old.Detail ?? Array.Empty<DetailTriangle>())
            {
                Vector3[] whole = { triangle.A.ToVector3(), triangle.B.ToVector3(), triangle.C.ToVector3() };
                Vec3[] part = Array.ConvertAll(Outlines.Intersection(whole, outline), static at => at.ToVec3());
                for (int corner = 2; corner < part.Length; corner++)
                {
                    detail.Add(new DetailTriangle { A = part[0], B = part[corner - 1], C = part[corner] });
                }
            }
            return detail.ToArray();
        }

        private static List<Vector3[]> Without(List<Vector3[]> parts, Vector3[] taken)
        {
            var left = new List<Vector3[]>();
            foreach (Vector3[] part in parts)
            {
                if (GroundChange.IsWide(Outlines.Intersection(part, taken)))
                {
                    Outlines.AddDifference(part, taken, left);
                }
                else
                {
                    left.Add(part);
                }
            }
            return left;
        }
    }
}
