#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Recovers the corners of a convex collider, as the expanding polytope algorithm does. Each face of the hull so
    /// far asks for the collider's farthest point beyond it, until no face has one.
    /// </summary>
    internal sealed class HullScanner
    {
        // From this many times its size away, the closest point of a hull is nearly always one of its corners.
        private const float Far = 20;

        // As a share of the size: a point that is no further than this beyond a face is rounding.
        private const float Flat = 5e-5f;

        // Physics keeps at most 256 corners, and a few points of edges and faces are found on the way to them.
        private const int MaxPoints = 2048;

        private readonly List<Vector3> points = new List<Vector3>();
        private readonly List<(int A, int B, int C)> faces = new List<(int, int, int)>();
        private readonly HashSet<(int, int, int)> settled = new HashSet<(int, int, int)>();
        private readonly MeshCollider probe;
        private readonly float size;

        private HullScanner(MeshCollider probe, float size) => (this.probe, this.size) = (probe, size);

        /// <summary>Gives no points if the collider has no shape.</summary>
        internal static Vector3[] Scan(MeshCollider probe, Bounds bounds)
        {
            var scanner = new HullScanner(probe, bounds.size.magnitude);
            // A collider with no shape gives the point back.
            Vector3 outside = bounds.max + bounds.size;
            if (probe.ClosestPoint(outside) != outside)
            {
                scanner.StartWithTriangle(bounds.center);
                scanner.Expand();
                scanner.ExpandIfFlat();
            }
            return scanner.points.ToArray();
        }

        private Vector3 Farthest(Vector3 from, Vector3 direction) => probe.ClosestPoint(from + Far * size * direction);

        /// <summary>Starts with both sides of the largest triangle among the collider's extremes.</summary>
        private void StartWithTriangle(Vector3 middle)
        {
            var extremes = new List<Vector3>();
            for (int way = 1; way < 27; way++)
            {
                var direction = new Vector3((way + 1) % 3 - 1, (way / 3 + 1) % 3 - 1, (way / 9 + 1) % 3 - 1);
                extremes.Add(Farthest(middle, direction.normalized));
            }
            Vector3 a = extremes[0];
            extremes.Sort((one, other) => (other - a).sqrMagnitude.CompareTo((one - a).sqrMagnitude));
            Vector3 b = extremes[0];
            float Spread(Vector3 point) => Vector3.Cross(b - a, point - a).sqrMagnitude;
            extremes.Sort((one, other) => Spread(other).CompareTo(Spread(one)));
            points.AddRange(new[] { a, b, extremes[0] });
            faces.AddRange(new[] { (0, 1, 2), (0, 2, 1) });
        }

        private void Expand()
        {
            while (points.Count < MaxPoints && faces.FindIndex(face => !settled.Contains(face)) is int next and >= 0)
            {
                (int A, int B, int C) face = faces[next];
                settled.Add(face);
                Vector3 normal = NormalOf(face);
                Vector3 centre = (points[face.A] + points[face.B] + points[face.C]) / 3;
                if (float.IsFinite(normal.x) && Farthest(centre, normal) is var point
                    && HeightAbove(face, point) > Flat * size)
                {
                    Add(point);
                }
            }
        }

        /// <summary>A sheet has no face that looks sideways, so it gets a peak for as long as the scan takes.</summary>
        private void ExpandIfFlat()
        {
            if (points.Count == 3 && NormalOf(faces[0]) is var normal && float.IsFinite(normal.x))
            {
                Add((points[0] + points[1] + points[2]) / 3 + size * normal);
                Expand();
                points.RemoveAt(3);
            }
        }

        /// <summary>Replaces the faces that a point sees with a cone from it to their outline.</summary>
        private void Add(Vector3 point)
        {
            var outline = new List<(int From, int To)>();
            bool IsSeen((int, int, int) face) => HeightAbove(face, point) > 0;
            foreach ((int a, int b, int c) in faces.FindAll(IsSeen))
            {
                foreach ((int from, int to) in new[] { (a, b), (b, c), (c, a) })
                {
                    if (!outline.Remove((to, from)))
                    {
                        outline.Add((from, to));
                    }
                }
            }
            faces.RemoveAll(IsSeen);
            faces.AddRange(outline.ConvertAll(edge => (edge.From, edge.To, points.Count)));
            points.Add(point);
        }

        private Vector3 NormalOf((int A, int B, int C) face) =>
            MeshScanner.Unit(Vector3.Cross(points[face.B] - points[face.A], points[face.C] - points[face.A]));

        private float HeightAbove((int A, int B, int C) face, Vector3 point) =>
            Vector3.Dot(NormalOf(face), point - points[face.A]);
    }
}
