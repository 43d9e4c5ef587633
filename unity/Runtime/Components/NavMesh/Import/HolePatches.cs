#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Fills the holes that characters have carved in ground that Unity rebuilt in the same frame, and so never showed
    /// whole. In a rectangle round each hole, the old ground stands in for the new.
    /// </summary>
    internal sealed class HolePatches
    {
        // Rectangles lie on a grid, so that those of one frame leave no slivers in those of another. Its lines avoid
        // round coordinates, where a level has its edges.
        private const float GridSide = 0.5f, GridOffset = 0.08f;

        // Fewer square metres than this are rounding.
        private const float LeastHole = 0.01f;

        private readonly List<Vector3[]> rectangles = new List<Vector3[]>();
        private readonly List<UnityPolygon> removed;
        private readonly List<UnityPolygon> added;

        internal HolePatches(List<UnityPolygon> removed, List<UnityPolygon> added) =>
            (this.removed, this.added) = (removed, added);

        /// <summary>Polygons of Foewise's own making, each with the pieces of Unity's that lie on it.</summary>
        internal List<UnityPolygon> Patches { get; } = new List<UnityPolygon>();

        /// <summary>Moves the added polygons that reach into a rectangle from their list to the patches.</summary>
        internal void Fill(IEnumerable<Hole> holes)
        {
            foreach (Hole hole in holes)
            {
                KeepOldGround(hole);
            }
            added.RemoveAll(TryCutRectanglesOut);
        }

        private static Vector3[] RectangleRound(Hole hole)
        {
            static float Before(float at) => Mathf.Floor((at - GridOffset) / GridSide) * GridSide + GridOffset;
            (float left, float right) = (Before(hole.Min.x), Before(hole.Max.x + GridSide));
            (float near, float far) = (Before(hole.Min.z), Before(hole.Max.z + GridSide));
            return new Vector3[] { new(left, 0, near), new(right, 0, near), new(right, 0, far), new(left, 0, far) };
        }

        private static bool Overlaps(Vector3[] one, Vector3[] other) =>
            GroundChange.IsWide(Outlines.Intersection(one, other));

        /// <summary>Unity has no ground in a hole to sample, so a patch there keeps the heights that it had.</summary>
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

        private void KeepOldGround(Hole hole)
        {
            Vector3[] rectangle = RectangleRound(hole);
            List<UnityPolygon> old = removed.FindAll(polygon => Overlaps(polygon.Corners, rectangle));
            List<UnityPolygon> pieces = added.FindAll(polygon => Overlaps(polygon.Corners, rectangle));
            if (old.Sum(whole => GroundChange.Missing(whole, hole, pieces)) < LeastHole)
            {
                return;
            }
            foreach (UnityPolygon whole in old)
            {
                foreach (Vector3[] part in OutsideRectangles(Outlines.Intersection(whole.Corners, rectangle)))
                {
                    List<UnityPolygon> onPart = pieces.FindAll(piece => Overlaps(part, piece.Corners));
                    AddPatch(part, default, whole, onPart).Detail = DetailIn(part, whole);
                }
            }
            rectangles.Add(rectangle);
        }

        private bool TryCutRectanglesOut(UnityPolygon piece)
        {
            if (!rectangles.Exists(rectangle => Overlaps(piece.Corners, rectangle)))
            {
                return false;
            }
            foreach (Vector3[] part in OutsideRectangles(piece.Corners))
            {
                AddPatch(part, piece.Node, piece, new List<UnityPolygon> { piece });
            }
            return true;
        }

        private UnityPolygon AddPatch(Vector3[] corners, UnityNode node, UnityPolygon source, List<UnityPolygon> pieces)
        {
            var patch = new UnityPolygon(node, corners, source.Offset) { Area = source.Area, Pieces = pieces };
            Patches.Add(patch);
            return patch;
        }

        private List<Vector3[]> OutsideRectangles(Vector3[] outline)
        {
            var parts = new List<Vector3[]> { outline };
            foreach (Vector3[] rectangle in rectangles)
            {
                List<Vector3[]> cut = parts.FindAll(part => Overlaps(part, rectangle));
                parts.RemoveAll(cut.Contains);
                cut.ForEach(part => Outlines.AddDifference(part, rectangle, parts));
            }
            return parts.FindAll(GroundChange.IsWide);
        }
    }
}
