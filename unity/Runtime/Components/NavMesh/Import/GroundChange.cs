#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise
{
    /// <summary>Tells how the ground has changed, given the polygons that Unity has dropped and made.</summary>
    /// <remarks>
    /// Foewise cuts obstacles itself, and needs the ground whole. So a polygon that Unity has only carved is kept,
    /// and its pieces are left out. Where that cannot be told, the pieces count: the hole is then one that Unity
    /// has too, and it closes when Unity's does. A character's hole is patched meanwhile.
    /// </remarks>
    internal sealed class GroundChange
    {
        // A strip of ground this wide along a polygon is rounding, in metres. The import joins across it.
        private const float SliverWidth = 0.002f;
        private const float SameHeight = 0.02f;
        private const int SquaresAcross = 8;

        /// <param name="old">The ground that Unity no longer has in one piece.</param>
        /// <param name="fresh">The polygons of Unity's that may take its place.</param>
        /// <param name="findHoles">Gives an outline round each hole that Unity may have carved.</param>
        internal GroundChange(List<UnityPolygon> old, List<UnityPolygon> fresh, Func<List<Hole>> findHoles)
        {
            var unmatched = new PolygonSquares(side: 1);
            old.ForEach(unmatched.Add);
            var matched = new HashSet<UnityPolygon>();
            foreach (UnityPolygon polygon in fresh)
            {
                if (unmatched.TakeSameAs(polygon) is { } same)
                {
                    Same.Add((same, polygon));
                    matched.Add(same);
                }
                else
                {
                    Added.Add(polygon);
                }
            }
            Removed = old.FindAll(polygon => !matched.Contains(polygon));
            // A hole with no new polygon round it has gone with its data, or has nothing to do with the change.
            bool IsInFresh(Hole hole) => fresh.Exists(polygon => polygon.Touches(hole.Min, hole.Max));
            if (Removed.Count > 0 && fresh.Count > 0 && findHoles().FindAll(IsInFresh) is { Count: > 0 } holes)
            {
                FindCarved(holes);
                var patches = new HolePatches(Removed, Added);
                patches.Fill(holes.Where(static hole => hole.IsWorn));
                Patches = patches.Patches;
            }
        }

        /// <summary>Each polygon that Unity has made again as it was, and its new self.</summary>
        internal List<(UnityPolygon Known, UnityPolygon Live)> Same { get; } = new List<(UnityPolygon, UnityPolygon)>();

        /// <summary>The polygons that Unity has carved, with their pieces.</summary>
        internal Dictionary<UnityPolygon, List<UnityPolygon>> Carved { get; } =
            new Dictionary<UnityPolygon, List<UnityPolygon>>();

        internal List<UnityPolygon> Removed { get; }

        internal List<UnityPolygon> Added { get; } = new List<UnityPolygon>();

        /// <summary>The ground in and round the holes of characters, in place of Unity's pieces there.</summary>
        internal List<UnityPolygon> Patches { get; } = new List<UnityPolygon>();

        internal int Count => Added.Count + Removed.Count;

        /// <summary>Whether an outline is more than rounding.</summary>
        internal static bool IsWide(Vector3[] outline)
        {
            float length = 0;
            foreach (Vector3 corner in outline)
            {
                length = Math.Max(length, Vector3.Distance(corner, outline[0]));
            }
            return Math.Abs(Outlines.SignedSize(outline)) > SliverWidth * length;
        }

        /// <summary>The square metres of a polygon, within a hole's outline, that its pieces lack.</summary>
        internal static float Missing(UnityPolygon whole, Hole hole, List<UnityPolygon> pieces)
        {
            Vector3[] inHole = Outlines.Intersection(whole.Corners, hole.Corners);
            float left = pieces.Sum(piece => Outlines.Overlap(inHole, piece.Corners));
            return Math.Max(0, Math.Abs(Outlines.SignedSize(inHole)) - left);
        }

        private static float Sliver(UnityPolygon polygon) => SliverWidth * (polygon.Max - polygon.Min).magnitude;

        private static float Shared(UnityPolygon whole, UnityPolygon piece)
        {
            if (whole.Area != piece.Area || !whole.Touches(piece.Min, piece.Max))
            {
                return 0;
            }
            foreach (Vector3 corner in whole.Corners)
            {
                foreach (Vector3 other in piece.Corners)
                {
                    Vector3 gap = other - corner;
                    if (Math.Abs(gap.x) + Math.Abs(gap.z) <= UnityPolygon.Rounding && Math.Abs(gap.y) > SameHeight)
                    {
                        return 0;
                    }
                }
            }
            Vector3[] shared = Outlines.Intersection(whole.Corners, piece.Corners);
            float size = Math.Abs(Outlines.SignedSize(shared));
            return IsWide(shared) || size > piece.Size / 2 ? size : 0;
        }

        private void FindCarved(List<Hole> holes)
        {
            var covered = new Dictionary<UnityPolygon, float>();
            var onLostGround = new HashSet<UnityPolygon>();
            float widest = Removed.Concat(Added).Max(static polygon => (polygon.Max - polygon.Min).magnitude);
            var added = new PolygonSquares(side: Math.Max(widest / SquaresAcross, 1));
            Added.ForEach(added.Spread);
            bool IsNearHole(UnityPolygon polygon) => holes.Exists(hole => polygon.Touches(hole.Min, hole.Max));
            foreach (UnityPolygon whole in Removed)
            {
                List<UnityPolygon> pieces = added.Around(whole).FindAll(piece => Shared(whole, piece) > 0);
                float unexplained = whole.Size - Sliver(whole) - pieces.Sum(piece => Shared(whole, piece));
                for (int i = 0; i < holes.Count && unexplained > 0; i++)
                {
                    unexplained -= whole.Touches(holes[i].Min, holes[i].Max) ? Missing(whole, holes[i], pieces) : 0;
                }
                if (unexplained <= 0 && (IsNearHole(whole) || pieces.Exists(IsNearHole)))
                {
                    Carved.Add(whole, pieces);
                }
                else
                {
                    onLostGround.UnionWith(pieces);
                }
            }
            do
            {
                MeasureCover(covered);
            }
            while (GiveUpOnOverhangs(covered, onLostGround));
            Removed.RemoveAll(Carved.ContainsKey);
            Added.RemoveAll(covered.ContainsKey);
        }

        /// <summary>Finds how much of each piece lies on carved polygons.</summary>
        private void MeasureCover(Dictionary<UnityPolygon, float> covered)
        {
            covered.Clear();
            foreach ((UnityPolygon whole, List<UnityPolygon> pieces) in Carved)
            {
                pieces.ForEach(piece => covered[piece] = covered.GetValueOrDefault(piece) + Shared(whole, piece));
            }
        }

        /// <summary>A piece that reaches further is new ground, so what it lies on was not just carved.</summary>
        private bool GiveUpOnOverhangs(Dictionary<UnityPolygon, float> covered, HashSet<UnityPolygon> onLostGround)
        {
            bool Overhangs(UnityPolygon piece) =>
                onLostGround.Contains(piece) || covered[piece] < piece.Size - Sliver(piece);
            List<UnityPolygon> mistaken =
                Removed.FindAll(whole => Carved.TryGetValue(whole, out var pieces) && pieces.Exists(Overhangs));
            foreach (UnityPolygon whole in mistaken)
            {
                onLostGround.UnionWith(Carved[whole]);
                Carved.Remove(whole);
            }
            return mistaken.Count > 0;
        }
    }
}
