#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>Works out a polygon's height detail, which Unity gives only a point at a time.</summary>
    /// <remarks>
    /// Each triangle is halved across its longest side for as long as the ground strays from it, and halves that
    /// turn out to be flat are put together again. A triangle is also held to the points that its finer neighbours have
    /// sampled on its sides, so a thin ridge is followed to its tip.
    /// </remarks>
    internal sealed class HeightSampler
    {
        // How far the ground may be from a triangle at the points that are sampled, in metres.
        private const float Tolerance = 0.04f;

        // Ground that strays by less is taken to have no detail. Unity's detail bends its surroundings by more.
        private const float Flat = 0.002f;

        // Unity's detail is as fine as its voxels, whose size follows the agent's radius. This is the longest side, in
        // radii, of a triangle that is trusted to be flat. One that is only near the ground may be half as long.
        private const float FlatRadii = 6;

        // No side is halved that is shorter than the first of these, or must be that is shorter than the second.
        private const float LeastSide = 0.0125f, LeastFlatSide = 1;

        // A polygon is sampled more coarsely rather than in many more parts than this along its length.
        private const float MaxFlatParts = 64;

        // Only a sharp crease needs sides this short, and only such a crease can lead on to a thin ridge.
        private const float CreaseSide = 0.125f;

        // The box in which the ground is sought once Unity has carved the polygon.
        private static readonly Vector3 Plumb = new Vector3(0.01f, 8, 0.01f);

        private readonly List<DetailTriangle> found = new List<DetailTriangle>();
        private readonly List<Vector3> spotChecks = new List<Vector3>();
        private readonly HeightTable heights = new HeightTable();
        private readonly UnityQuery query;
        private readonly int agentType;
        private readonly float usualFlatSide;
        private UnityPolygon polygon = null!;
        private bool isWhole;
        private bool hasCrease;
        private float flatSide;
        private uint owner;

        internal HeightSampler(UnityQuery query, int agentType)
        {
            (this.query, this.agentType) = (query, agentType);
            usualFlatSide = Math.Max(FlatRadii * NavMesh.GetSettingsByID(agentType).agentRadius, LeastFlatSide);
        }

        /// <summary>Gives a polygon its detail, unless what it has is still right. Tells whether it did.</summary>
        internal bool Update(UnityPolygon sampled)
        {
            (polygon, isWhole) = (sampled, query.IsValid(sampled.Node));
            if (polygon.Detail != null && (!isWhole || PassesSpotChecks()))
            {
                return false;
            }
            flatSide = Math.Max(usualFlatSide, (polygon.Max - polygon.Min).magnitude / MaxFlatParts);
            heights.Clear();
            hasCrease = false;
            int known;
            do
            {
                known = heights.Count;
                FindDetail();
            }
            while (hasCrease && heights.Count > known);
            (polygon.Detail, polygon.SpotChecks) = (found.ToArray(), spotChecks.ToArray());
            return true;
        }

        private static float LevelSquare(Vector3 way) => way.x * way.x + way.z * way.z;

        private bool PassesSpotChecks()
        {
            foreach (Vector3 point in polygon.SpotChecks)
            {
                if (Math.Abs(Sample(point).y - point.y) > Flat)
                {
                    return false;
                }
            }
            return true;
        }

        private void FindDetail()
        {
            found.Clear();
            spotChecks.Clear();
            spotChecks.Add(Ground(polygon.Centre));
            Vector3[] corners = polygon.Corners;
            for (owner = 0; owner + 2 < corners.Length; owner++)
            {
                AddDetailOf(corners[0], corners[owner + 1], corners[owner + 2]);
            }
        }

        private void AddDetailOf(Vector3 a, Vector3 b, Vector3 c)
        {
            int first = found.Count;
            (Vector3 groundA, Vector3 groundB, Vector3 groundC) = (Ground(a), Ground(b), Ground(c));
            float atCorners = Math.Abs(groundA.y - a.y) + Math.Abs(groundB.y - b.y) + Math.Abs(groundC.y - c.y);
            if (Refine(groundA, groundB, groundC) + atCorners <= Tolerance)
            {
                found.RemoveRange(first, found.Count - first);
            }
        }

        /// <summary>Adds the detail of a triangle, and returns a bound on how far that strays from it.</summary>
        private float Refine(Vector3 a, Vector3 b, Vector3 c)
        {
            (float ab, float bc, float ca) = (LevelSquare(b - a), LevelSquare(c - b), LevelSquare(a - c));
            if (bc > ab || ca > ab)
            {
                (a, b, c) = bc >= ca ? (b, c, a) : (c, a, b);
            }
            float side = Mathf.Sqrt(Math.Max(ab, Math.Max(bc, ca)));
            Vector3 middle = Ground((a + b) / 2);
            float error = Math.Abs(middle.y - (a.y + b.y) / 2);
            if (side <= LeastSide || (side <= flatSide && Fits(a, b, c, side, ref error)))
            {
                Add(a, b, c);
                return error;
            }
            if (side > flatSide && spotChecks[^1] != middle)
            {
                spotChecks.Add(middle);
            }
            hasCrease |= side <= CreaseSide;
            int first = found.Count;
            error += Math.Max(Refine(a, middle, c), Refine(middle, b, c));
            if (error <= Tolerance)
            {
                found.RemoveRange(first, found.Count - first);
                Add(a, b, c);
            }
            return error;
        }

        /// <summary>
        /// Whether a triangle can stand for the ground, given the error in the middle of its first side.
        /// </summary>
        private bool Fits(Vector3 a, Vector3 b, Vector3 c, float side, ref float error)
        {
            float allowed = side <= flatSide / 2 ? Tolerance : Flat;
            if (error > allowed)
            {
                return false;
            }
            float worst = Math.Max(error, Math.Max(Error((b + c) / 2), Error((c + a) / 2)));
            if (hasCrease && worst <= allowed)
            {
                worst = Math.Max(worst, Math.Max(KnownError(a, b), Math.Max(KnownError(b, c), KnownError(c, a))));
            }
            error = worst <= allowed ? worst : error;
            return worst <= allowed;
        }

        /// <summary>A bound on how far the points that have been sampled along a side stray from it.</summary>
        private float KnownError(Vector3 start, Vector3 end)
        {
            Vector3 middle = (start + end) / 2;
            float straight = middle.y;
            return LevelSquare(end - start) > LeastSide * LeastSide && heights.TryLift(ref middle)
                ? Math.Abs(middle.y - straight) + Math.Max(KnownError(start, middle), KnownError(middle, end))
                : 0;
        }

        private float Error(Vector3 point) => Math.Abs(Ground(point).y - point.y);

        private void Add(Vector3 a, Vector3 b, Vector3 c) =>
            found.Add(new DetailTriangle { A = a.ToVec3(), B = b.ToVec3(), C = c.ToVec3(), Owner = owner });

        private Vector3 Ground(Vector3 point)
        {
            if (!heights.TryLift(ref point))
            {
                heights.Add(point = Sample(point));
            }
            return point;
        }

        private Vector3 Sample(Vector3 point)
        {
            Vector3 inUnity = point + polygon.Offset;
            if (isWhole)
            {
                point.y = query.Nearest(polygon.Node, inUnity).y - polygon.Offset.y;
            }
            else if (query.TryFind(inUnity, Plumb, agentType, out _, out Vector3 nearest))
            {
                point.y = nearest.y - polygon.Offset.y;
            }
            return point;
        }
    }
}
