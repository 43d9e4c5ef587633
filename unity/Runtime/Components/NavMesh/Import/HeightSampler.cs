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
    /// turn out to be flat are put together again. A fine sampler also holds a triangle to the points that its
    /// neighbours have sampled on its sides, so a thin ridge is followed to its tip. One polygon can take thousands of
    /// samples, so the work is kept on a stack, and can stop and go on in a later frame.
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

        // No side must be halved that is shorter than this.
        private const float LeastFlatSide = 1;

        // A polygon is sampled more coarsely rather than in many more parts than this along its length.
        private const float MaxFlatParts = 64;

        // Only a sharp crease needs sides as short as the first of these, which is where a rough sampler stops. A fine
        // one goes on to the second.
        private const float CreaseSide = 0.25f, FinestSide = 0.0125f;

        // What one pass over a polygon finds can show that triangles before it were too coarse.
        private const int MaxPasses = 4;

        // A step that looks for known points along its sides takes as long as this many samples.
        private const int WorkOfFineStep = 3;

        // The box in which the ground is sought once Unity has carved the polygon.
        private static readonly Vector3 Plumb = new Vector3(0.01f, 8, 0.01f);

        private readonly Stack<Step> steps = new Stack<Step>();

        // For each triangle that is done and whose twin is not, a bound on how far the ground strays from it.
        private readonly Stack<float> errors = new Stack<float>();
        private readonly List<DetailTriangle> found = new List<DetailTriangle>();
        private readonly List<Vector3> spotChecks = new List<Vector3>();
        private readonly HeightTable heights = new HeightTable();
        private readonly UnityQuery query;
        private readonly int agentType;
        private readonly bool isFine;
        private readonly float usualFlatSide;
        private UnityPolygon polygon = null!;
        private bool isWhole;
        private bool hasCrease;
        private float flatSide;
        private int knownBeforePass;
        private int passes;

        internal HeightSampler(UnityQuery query, int agentType, bool isFine)
        {
            (this.query, this.agentType, this.isFine) = (query, agentType, isFine);
            usualFlatSide = Math.Max(FlatRadii * NavMesh.GetSettingsByID(agentType).agentRadius, LeastFlatSide);
        }

        private enum Job
        {
            /// <summary>Take the triangle as it is, or halve it.</summary>
            Refine,

            /// <summary>Put the halves of the triangle together again if they are flat enough.</summary>
            Rejoin,

            /// <summary>Drop the detail of one of the polygon's own triangles if it adds nothing.</summary>
            Drop,
        }

        /// <summary>The work that has been done so far, in samples.</summary>
        internal long Work { get; private set; }

        /// <summary>Starts on a polygon, unless the detail that it has is still right. Tells whether it did.</summary>
        internal bool Start(UnityPolygon sampled)
        {
            (polygon, isWhole) = (sampled, query.IsValid(sampled.Node));
            // Heights under a hole cannot be had, so a polygon that Unity has carved keeps what it has.
            bool isDone = isFine
                ? !polygon.IsRough || polygon.Pieces != null
                : polygon.Detail != null && (!isWhole || PassesSpotChecks());
            if (isDone)
            {
                return false;
            }
            flatSide = Math.Max(usualFlatSide, (polygon.Max - polygon.Min).magnitude / MaxFlatParts);
            heights.Clear();
            (hasCrease, passes) = (false, 0);
            StartPass();
            return true;
        }

        /// <summary>Goes on up to a limit of <see cref="Work"/>. Tells whether the polygon is done.</summary>
        internal bool Continue(double limit)
        {
            isWhole = query.IsValid(polygon.Node);
            while (Work < limit)
            {
                if (steps.TryPop(out Step step))
                {
                    Take(step);
                }
                else if (isFine && passes < MaxPasses && heights.Count > knownBeforePass)
                {
                    StartPass();
                }
                else
                {
                    (polygon.Detail, polygon.SpotChecks) = (found.ToArray(), spotChecks.ToArray());
                    polygon.IsRough = hasCrease && !isFine;
                    return true;
                }
            }
            return false;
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

        private void StartPass()
        {
            (knownBeforePass, passes) = (heights.Count, passes + 1);
            steps.Clear();
            errors.Clear();
            found.Clear();
            spotChecks.Clear();
            spotChecks.Add(Ground(polygon.Centre));
            Vector3[] corners = polygon.Corners;
            for (uint owner = 0; owner + 2 < corners.Length; owner++)
            {
                (Vector3 a, Vector3 b, Vector3 c) = (corners[0], corners[owner + 1], corners[owner + 2]);
                var whole = new Step { A = Ground(a), B = Ground(b), C = Ground(c), Owner = owner };
                float atCorners = Math.Abs(whole.A.y - a.y) + Math.Abs(whole.B.y - b.y) + Math.Abs(whole.C.y - c.y);
                steps.Push(new Step { Job = Job.Drop, Owner = owner, Error = atCorners });
                steps.Push(whole);
            }
        }

        private void Take(in Step step)
        {
            if (step.Job == Job.Refine)
            {
                long before = Work;
                Refine(step.A, step.B, step.C, step.Owner);
                Work = Math.Max(Work, before + (isFine ? WorkOfFineStep : 1));
            }
            else if (step.Job == Job.Rejoin)
            {
                float error = step.Error + Math.Max(errors.Pop(), errors.Pop());
                if (error <= Tolerance)
                {
                    found.RemoveRange(step.FirstFound, found.Count - step.FirstFound);
                    Add(step.A, step.B, step.C, step.Owner);
                }
                errors.Push(error);
            }
            else if (step.Error + errors.Pop() <= Tolerance)
            {
                // Detail that strays this little has been put together into one triangle.
                found.RemoveAt(found.Count - 1);
            }
        }

        private void Refine(Vector3 a, Vector3 b, Vector3 c, uint owner)
        {
            (float ab, float bc, float ca) = (LevelSquare(b - a), LevelSquare(c - b), LevelSquare(a - c));
            if (bc > ab || ca > ab)
            {
                (a, b, c) = bc >= ca ? (b, c, a) : (c, a, b);
            }
            float side = Mathf.Sqrt(Math.Max(ab, Math.Max(bc, ca)));
            Vector3 middle = Ground((a + b) / 2);
            float error = Math.Abs(middle.y - (a.y + b.y) / 2);
            bool fits = side <= flatSide && Fits(a, b, c, side, ref error);
            if (fits || side <= (isFine ? FinestSide : CreaseSide))
            {
                hasCrease |= !fits;
                Add(a, b, c, owner);
                errors.Push(error);
                return;
            }
            if (side > flatSide && spotChecks[^1] != middle)
            {
                spotChecks.Add(middle);
            }
            int first = found.Count;
            steps.Push(
                new Step { Job = Job.Rejoin, A = a, B = b, C = c, Owner = owner, Error = error, FirstFound = first });
            // Passes go to and fro, so that one of them follows a ridge in its own direction.
            (Vector3 sooner, Vector3 later) = passes % 2 == 1 ? (a, b) : (b, a);
            steps.Push(new Step { A = middle, B = later, C = c, Owner = owner });
            steps.Push(new Step { A = sooner, B = middle, C = c, Owner = owner });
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
            if (isFine && worst <= allowed)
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
            return LevelSquare(end - start) > FinestSide * FinestSide && heights.TryLift(ref middle)
                ? Math.Abs(middle.y - straight) + Math.Max(KnownError(start, middle), KnownError(middle, end))
                : 0;
        }

        private float Error(Vector3 point) => Math.Abs(Ground(point).y - point.y);

        private void Add(Vector3 a, Vector3 b, Vector3 c, uint owner) =>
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
            Work++;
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

        private struct Step
        {
            internal Job Job;
            internal Vector3 A, B, C;
            internal uint Owner;

            /// <summary>How far the ground strays in the middle of the halved side, or at the corners.</summary>
            internal float Error;

            /// <summary>Where the detail of the halves starts in the list.</summary>
            internal int FirstFound;
        }
    }
}
