#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise
{
    /// <summary>
    /// Recovers a mesh that cannot be read by asking a collider of it. A ray's hit names a triangle and gives
    /// barycentric coordinates, so three hits fix the triangle's corners. Grids of rays find the first triangle of each
    /// piece, and the scan spreads from there across the edges.
    /// </summary>
    internal sealed partial class MeshScanner
    {
        private const int FirstGridSide = 4, LastGridSide = 128;

        /// <summary>As a share of the mesh's size: well above rounding, and below any detail that matters.</summary>
        private const float Clearance = 2e-5f;

        private readonly MeshCollider probe;
        private readonly Bounds bounds;
        private readonly float size;
        private readonly long triangleCount;
        private readonly HashSet<int> found = new HashSet<int>();

        /// <summary>Three corners for each triangle, in the order in which they were found.</summary>
        private readonly List<Vector3> corners = new List<Vector3>();
        private int spreadCount;

        private MeshScanner(MeshCollider probe, Mesh mesh)
        {
            (this.probe, bounds, size) = (probe, mesh.bounds, mesh.bounds.size.magnitude);
            triangleCount = Enumerable.Range(0, mesh.subMeshCount).Sum(part => mesh.GetIndexCount(part) / 3);
        }

        private float Gap => Clearance * size;

        /// <summary>Physics drops triangles with no area, so this may never come true.</summary>
        private bool IsComplete => found.Count >= triangleCount;

        internal static (Vector3[] Vertices, int[] Triangles) Scan(Mesh mesh, bool convex)
        {
            // At the origin and unscaled, so that hits are in the mesh's own space, with no rounding added.
            var host = new GameObject("Foewise Mesh Scanner") { hideFlags = HideFlags.HideAndDontSave };
            try
            {
                MeshCollider probe = host.AddComponent<MeshCollider>();
                probe.convex = convex;
                probe.sharedMesh = mesh;
                if (convex)
                {
                    return (HullScanner.Scan(probe, mesh.bounds), Array.Empty<int>());
                }
                var scanner = new MeshScanner(probe, mesh);
                scanner.ScanSurface();
                return (scanner.corners.ToArray(), Enumerable.Range(0, scanner.corners.Count).ToArray());
            }
            finally
            {
                // DestroyImmediate is not allowed in a physics callback, where a query may be made.
                host.SetActive(false);
                Object.Destroy(host);
            }
        }

        /// <summary>Unity's <c>normalized</c> gives zero for a vector as short as a small triangle's normal.</summary>
        internal static Vector3 Unit(Vector3 vector) => vector / vector.magnitude;

        /// <summary>The corners at which three hits on one triangle have their barycentric coordinates.</summary>
        private static (Vector3 A, Vector3 B, Vector3 C) Solve(in RaycastHit from, in RaycastHit p, in RaycastHit q)
        {
            Vector3 weights = from.barycentricCoordinate;
            (Vector3 toP, Vector3 toQ) = (p.barycentricCoordinate - weights, q.barycentricCoordinate - weights);
            float determinant = toP.y * toQ.z - toP.z * toQ.y;
            Vector3 ab = ((p.point - from.point) * toQ.z - (q.point - from.point) * toP.z) / determinant;
            Vector3 ac = ((q.point - from.point) * toP.y - (p.point - from.point) * toQ.y) / determinant;
            Vector3 a = from.point - weights.y * ab - weights.z * ac;
            return (a, a + ab, a + ac);
        }

        private void ScanSurface()
        {
            for (int side = FirstGridSide; side <= LastGridSide; side *= 2)
            {
                ScanGrid(bounds, side);
            }
            if (!IsComplete)
            {
                ScanSpecks();
            }
        }

        private void ScanGrid(Bounds box, int side)
        {
            for (int cell = 0; cell < side * side && !IsComplete; cell++)
            {
                for (int axis = 0; axis < 3; axis++)
                {
                    // Off the middle of the cell, where a regular mesh has its edges.
                    ScanLine(box, axis, (cell % side + 0.37f) / side, (cell / side + 0.59f) / side);
                }
            }
        }

        /// <summary>Goes through a box both ways, since rays miss back faces.</summary>
        private void ScanLine(Bounds box, int axis, float across, float up)
        {
            (Vector3 shares, Vector3 direction) = (Vector3.zero, Vector3.zero);
            (shares[axis], shares[(axis + 1) % 3], shares[(axis + 2) % 3], direction[axis]) = (0.5f, across, up, 1);
            (Vector3 middle, float reach) = (box.min + Vector3.Scale(shares, box.size), box.size.magnitude);
            ScanRay(new Ray(middle - reach * direction, direction), 2 * reach);
            ScanRay(new Ray(middle + reach * direction, -direction), 2 * reach);
        }

        private void ScanRay(Ray ray, float length)
        {
            for (float passed = 0; passed < length;)
            {
                if (!probe.Raycast(new Ray(ray.GetPoint(passed), ray.direction), out RaycastHit hit, length - passed))
                {
                    return;
                }
                Recover(hit, size);
                Spread();
                passed += hit.distance + Gap;
            }
        }

        private void Spread()
        {
            for (; spreadCount < corners.Count; spreadCount += 3)
            {
                (Vector3 a, Vector3 b, Vector3 c) =
                    (corners[spreadCount], corners[spreadCount + 1], corners[spreadCount + 2]);
                CrossEdge(a, b, c);
                CrossEdge(b, c, a);
                CrossEdge(c, a, b);
            }
        }

        /// <summary>Rays circle the edge from its triangle's front, and so meet the next triangle's front.</summary>
        private void CrossEdge(Vector3 start, Vector3 end, Vector3 opposite)
        {
            const float ShareOfEdge = 0.02f;
            (Vector3 edge, Vector3 middle) = (end - start, (start + end) / 2);
            Vector3 up = Unit(Vector3.Cross(edge, opposite - start));
            Vector3 outwards = Unit(Vector3.Cross(edge, up));
            float radius = ShareOfEdge * edge.magnitude;
            for (int side = 0; side < 4; side++)
            {
                if (probe.Raycast(new Ray(middle + radius * (up - outwards), outwards), out RaycastHit hit, 2 * radius))
                {
                    Recover(hit, edge.magnitude);
                    return;
                }
                (up, outwards) = (outwards, -up);
            }
        }

        /// <param name="hit">A hit on a triangle, which may be known already.</param>
        /// <param name="reach">Roughly how large the triangle may be.</param>
        private void Recover(in RaycastHit hit, float reach)
        {
            if (hit.triangleIndex < 0 || found.Contains(hit.triangleIndex))
            {
                return;
            }
            Vector3 aside = Math.Abs(hit.normal.y) < 0.5f ? Vector3.up : Vector3.right;
            Vector3 tangent = Unit(Vector3.Cross(hit.normal, aside));
            if (!TryHitBeside(hit, tangent, reach, out RaycastHit p)
                || !TryHitBeside(hit, Vector3.Cross(hit.normal, tangent), reach, out RaycastHit q))
            {
                return;
            }
            (Vector3 a, Vector3 b, Vector3 c) = Solve(hit, p, q);
            // Hits that lie far apart give the corners more exactly.
            Vector3 middle = (a + b + c) / 3;
            if (TryHitAt((a + middle) / 2, hit, out RaycastHit nearA)
                && TryHitAt((b + middle) / 2, hit, out p)
                && TryHitAt((c + middle) / 2, hit, out q))
            {
                (a, b, c) = Solve(nearA, p, q);
            }
            float facing = Vector3.Dot(Vector3.Cross(b - a, c - a), hit.normal);
            if (float.IsFinite(facing) && facing != 0)
            {
                found.Add(hit.triangleIndex);
                corners.Add(a);
                corners.Add(facing > 0 ? b : c);
                corners.Add(facing > 0 ? c : b);
            }
        }

        private bool TryHitBeside(in RaycastHit known, Vector3 direction, float reach, out RaycastHit hit)
        {
            for (float step = reach / 4; step > Gap; step /= 2)
            {
                if (TryHitAt(known.point + step * direction, known, out hit)
                    || TryHitAt(known.point - step * direction, known, out hit))
                {
                    return true;
                }
            }
            hit = default;
            return false;
        }

        private bool TryHitAt(Vector3 point, in RaycastHit known, out RaycastHit hit) =>
            probe.Raycast(new Ray(point + Gap * known.normal, -known.normal), out hit, 2 * Gap)
            && hit.triangleIndex == known.triangleIndex;
    }
}
