#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    // Finds the loose pieces that are small enough to slip between the rays. An overlap cannot miss them, so boxes
    // that touch the collider are halved until they hold nothing that is known, and rays are then cast in those.
    internal sealed partial class MeshScanner
    {
        // A box that still holds a known triangle is given up at this share of the mesh's size.
        private const float LeastSharedBox = 1f / 128;

        private readonly PhysicsSearch physics = new PhysicsSearch();

        private void ScanSpecks()
        {
            physics.Sync(Freshness.Now);
            float side = Mathf.Max(bounds.size.x, Mathf.Max(bounds.size.y, bounds.size.z)) + Gap;
            ScanBox(new Bounds(bounds.center, side * Vector3.one), new List<int>(), listed: 0);
        }

        /// <param name="box">A cube.</param>
        /// <param name="known">The first corners of the triangles that may touch the cube.</param>
        /// <param name="listed">How many corners had been found when that list was made.</param>
        private void ScanBox(Bounds box, List<int> known, int listed)
        {
            Region region = Region.Box(box.center.ToVec3(), box.extents.ToVec3(), Quat.Identity);
            uint layers = 1u << probe.gameObject.layer;
            if (IsComplete || !physics.Overlap(region, layers, triggersToo: false).Contains(probe))
            {
                return;
            }
            List<int> inside = known.FindAll(first => MayTouch(first, box));
            AddThoseTouching(box, inside, ref listed);
            if (inside.Count == 0)
            {
                ScanGrid(box, FirstGridSide);
                AddThoseTouching(box, inside, ref listed);
            }
            if (box.size.x > (inside.Count > 0 ? LeastSharedBox * size : Gap))
            {
                for (int octant = 0; octant < 8; octant++)
                {
                    Vector3 corner = new Vector3(octant & 1, octant >> 1 & 1, octant >> 2) - Vector3.one / 2;
                    ScanBox(new Bounds(box.center + corner * box.extents.x, box.extents), inside, listed);
                }
            }
        }

        private void AddThoseTouching(Bounds box, List<int> inside, ref int listed)
        {
            for (; listed < corners.Count; listed += 3)
            {
                if (MayTouch(listed, box))
                {
                    inside.Add(listed);
                }
            }
        }

        /// <summary>Tests a triangle's box and plane.</summary>
        private bool MayTouch(int first, Bounds box)
        {
            (Vector3 a, Vector3 b, Vector3 c) = (corners[first], corners[first + 1], corners[first + 2]);
            (Vector3 min, Vector3 max) = (Vector3.Min(a, Vector3.Min(b, c)), Vector3.Max(a, Vector3.Max(b, c)));
            Vector3 apart = Vector3.Max(min - box.max, box.min - max);
            Vector3 normal = Unit(Vector3.Cross(b - a, c - a));
            float reach = Vector3.Dot(Vector3.Max(normal, -normal), box.extents) + Gap;
            return apart.x <= Gap && apart.y <= Gap && apart.z <= Gap
                && Mathf.Abs(Vector3.Dot(normal, box.center - a)) <= reach;
        }
    }
}
