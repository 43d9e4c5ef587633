#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise
{
    /// <summary>One direction of a link that leaves a polygon, in the level's coordinates.</summary>
    internal readonly struct Departure
    {
        internal Departure(UnityNode node, Vector3 start, Vector3 end, float width) =>
            (Node, Start, End, Width) = (node, start, end, width);

        internal UnityNode Node { get; }

        internal Vector3 Start { get; }

        internal Vector3 End { get; }

        internal float Width { get; }
    }

    /// <summary>A polygon that Unity's NavMesh has or had.</summary>
    /// <remarks>It is kept in the <i>level's</i> coordinates, which shifts of the origin do not change.</remarks>
    internal sealed class UnityPolygon
    {
        /// <summary>How far a shift of the origin may round a corner, in metres.</summary>
        internal const float Rounding = 0.005f;

        // A point this far inside a corner is clear of the neighbours, and still at about the corner's height.
        private const float Inset = 0.05f;

        internal UnityPolygon(UnityNode node, Vector3[] corners, Vector3 offset)
        {
            (Node, Corners, Offset) = (node, corners, offset);
            (Vector3 sum, Vector3 min, Vector3 max) = (Vector3.zero, corners[0], corners[0]);
            foreach (Vector3 corner in corners)
            {
                (sum, min, max) = (sum + corner, Vector3.Min(min, corner), Vector3.Max(max, corner));
            }
            (Centre, Min, Max) = (sum / corners.Length, min, max);
            Size = Math.Abs(Outlines.SignedSize(corners));
        }

        internal UnityNode Node { get; set; }

        /// <summary>What to add to a point to get Unity's coordinates.</summary>
        internal Vector3 Offset { get; set; }

        internal Vector3[] Corners { get; }

        internal Vector3 Centre { get; }

        internal Vector3 Min { get; }

        internal Vector3 Max { get; }

        /// <summary>Square metres, seen from above.</summary>
        internal float Size { get; }

        internal int Area { get; set; }

        internal int NeighbourCount { get; set; }

        internal Departure[] Departures { get; set; } = Array.Empty<Departure>();

        /// <summary>
        /// The height detail, or null until that has been sampled. Each owner is a triangle of its fan.
        /// </summary>
        internal DetailTriangle[]? Detail { get; set; }

        /// <summary>Points of its ground a few metres apart, which tell whether a rebuild has changed it.</summary>
        internal Vector3[] SpotChecks { get; set; } = Array.Empty<Vector3>();

        /// <summary>Whether its detail has sharp creases that are still to be sampled finely.</summary>
        internal bool IsRough { get; set; }

        /// <summary>Whether it is part of Foewise's mesh. The pieces that Unity's carving leaves are not.</summary>
        internal bool IsGround { get; set; }

        /// <summary>What Unity has carved it into, or null while it is whole.</summary>
        internal List<UnityPolygon>? Pieces { get; set; }

        /// <summary>The polygon's place in the mirror's list, or -1 once Unity no longer has it.</summary>
        internal int Place { get; set; } = -1;

        internal bool IsLive => Place >= 0;

        internal static Vector3 Inside(Vector3 corner, Vector3 centre) => Vector3.MoveTowards(corner, centre, Inset);

        internal bool Touches(Vector3 min, Vector3 max) => Min.x <= max.x + Rounding && min.x <= Max.x + Rounding
            && Min.z <= max.z + Rounding && min.z <= Max.z + Rounding
            && Min.y <= max.y + Rounding && min.y <= Max.y + Rounding;

        internal bool IsSameAs(UnityPolygon other)
        {
            bool isSame = Area == other.Area && Corners.Length == other.Corners.Length;
            for (int i = 0; isSame && i < Corners.Length; i++)
            {
                isSame = (Corners[i] - other.Corners[i]).sqrMagnitude <= Rounding * Rounding;
            }
            return isSame;
        }
    }

    /// <summary>Polygons by the squares that hold their centres.</summary>
    internal sealed class PolygonSquares
    {
        private static readonly List<UnityPolygon> None = new List<UnityPolygon>();

        private readonly Dictionary<long, List<UnityPolygon>> squares = new Dictionary<long, List<UnityPolygon>>();
        private readonly float side;

        internal PolygonSquares(float side) => this.side = side;

        internal bool IsEmpty => squares.Count == 0;

        internal List<UnityPolygon> this[long key] => squares.TryGetValue(key, out var polygons) ? polygons : None;

        /// <summary>The key of the square that is some squares away from another.</summary>
        /// <remarks>The factor keeps the two halves from cancelling out in a hash code.</remarks>
        internal static long Step(long key, int x, int z) => key + x * 0x9E3779B1L + z;

        internal long KeyOf(Vector3 point) =>
            Step(0, Mathf.FloorToInt(point.x / side), Mathf.FloorToInt(point.z / side));

        internal void Add(UnityPolygon polygon) => Add(KeyOf(polygon.Centre), polygon);

        internal void Remove(UnityPolygon polygon)
        {
            long key = KeyOf(polygon.Centre);
            if (this[key].Remove(polygon) && this[key].Count == 0)
            {
                squares.Remove(key);
            }
        }

        /// <summary>Lists a polygon in every square that its box touches, for <see cref="Around"/>.</summary>
        internal void Spread(UnityPolygon polygon) => KeysUnder(polygon).ForEach(key => Add(key, polygon));

        /// <summary>The polygons that have been spread over any square that another's box touches.</summary>
        internal List<UnityPolygon> Around(UnityPolygon polygon) =>
            KeysUnder(polygon).SelectMany(key => this[key]).Distinct().ToList();

        /// <summary>Removes and returns a polygon with the same corners and area, if there is one.</summary>
        internal UnityPolygon? TakeSameAs(UnityPolygon polygon)
        {
            // Rounding may have put the other's centre just over a border.
            for (int corner = 0; corner < 4; corner++)
            {
                Vector3 nudge = new Vector3((corner & 1) * 2 - 1, 0, (corner & 2) - 1) * UnityPolygon.Rounding;
                foreach (UnityPolygon other in this[KeyOf(polygon.Centre + nudge)])
                {
                    if (other.IsSameAs(polygon))
                    {
                        Remove(other);
                        return other;
                    }
                }
            }
            return null;
        }

        private void Add(long key, UnityPolygon polygon)
        {
            if (!squares.TryGetValue(key, out List<UnityPolygon> polygons))
            {
                squares.Add(key, polygons = new List<UnityPolygon>());
            }
            polygons.Add(polygon);
        }

        private List<long> KeysUnder(UnityPolygon polygon)
        {
            var keys = new List<long>();
            for (int x = Mathf.FloorToInt(polygon.Min.x / side); x <= Mathf.FloorToInt(polygon.Max.x / side); x++)
            {
                for (int z = Mathf.FloorToInt(polygon.Min.z / side); z <= Mathf.FloorToInt(polygon.Max.z / side); z++)
                {
                    keys.Add(Step(0, x, z));
                }
            }
            return keys;
        }
    }
}
