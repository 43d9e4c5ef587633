using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Testing
{
    /// <summary>
    /// The polygons of one square of some loaded data. As in Unity, a hole or a rebuild invalidates them all, and
    /// they are valid again once the last hole has gone.
    /// </summary>
    internal sealed class NavMeshTile
    {
        public const float Size = 256 / 6f;

        private readonly List<Polygon> whole;
        private readonly bool canBeCarved;
        private BoxIndex<Polygon> index;
        private List<Bounds> holes = new List<Bounds>();

        public NavMeshTile(List<Polygon> polygons, bool canBeCarved)
        {
            (whole, Polygons, this.canBeCarved) = (polygons, polygons, canBeCarved);
            Box = Patch.BoxAround(polygons.SelectMany(polygon => polygon.Corners));
        }

        public List<Polygon> Polygons { get; private set; }

        public Bounds Box { get; }

        public static bool Touch(Bounds one, Bounds other, float margin) =>
            Math.Abs(one.center.x - other.center.x) <= one.extents.x + other.extents.x + margin
            && Math.Abs(one.center.z - other.center.z) <= one.extents.z + other.extents.z + margin;

        /// <returns>A list that the next search reuses.</returns>
        public List<Polygon> Near(Bounds box, float margin) =>
            (index ??= new BoxIndex<Polygon>(Polygons, polygon => polygon.Box)).Near(box, margin);

        public bool IsSameAs(NavMeshTile other) => whole.Count == other.whole.Count && whole
            .Zip(other.whole, (own, theirs) => own.Area == theirs.Area && own.Corners.SequenceEqual(theirs.Corners))
            .All(isSame => isSame);

        /// <summary>Returns whether the holes have changed.</summary>
        public bool Carve(List<Bounds> boxes, NavMeshBuildSettings agent)
        {
            List<Bounds> near = boxes.FindAll(box => canBeCarved && Touch(box, Box, agent.agentRadius));
            if (near.SequenceEqual(holes))
            {
                return false;
            }
            Invalidate();
            (holes, index) = (near, null);
            Polygons = near.Count == 0 ? whole : whole.SelectMany(polygon => Pieces(polygon, agent)).ToList();
            Polygons.ForEach(polygon => polygon.IsValid = true);
            return true;
        }

        public void Invalidate()
        {
            Polygons.ForEach(polygon => polygon.IsValid = false);
            LoadedNavMesh.Changed();
        }

        private IEnumerable<Polygon> Pieces(Polygon polygon, NavMeshBuildSettings agent)
        {
            Patch[] patch = { new Patch(polygon.Corners[0], polygon.Corners[2], polygon.Area) };
            return Patch.Cut(patch, holes, agent.agentRadius, agent.agentHeight)
                .Select(piece => new Polygon(polygon.Owner, piece.Corners, piece.Area, polygon));
        }
    }
}
