using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise.Testing
{
    /// <summary>Answers queries on some patches by brute force, with no help from the plugin and no garbage.</summary>
    internal sealed class Walkable
    {
        private const float ProbeStep = 0.01f;

        private readonly Patch[] patches;

        // The corners that a shortest path can turn at, after a first slot for its start.
        private Vector3[] nodes;
        private float[] distances;
        private int[] parents;
        private bool[] settled;

        public Walkable(IEnumerable<Patch> patches) => this.patches = patches.ToArray();

        public bool Sample(Vector3 point, float reach, out Vector3 nearest, out int area)
        {
            (nearest, area) = (Vector3.positiveInfinity, -1);
            foreach (Patch patch in patches)
            {
                float distance = Vector3.Distance(point, patch.Nearest(point));
                if (distance <= reach)
                {
                    (reach, nearest, area) = (distance, patch.Nearest(point), patch.Area);
                }
            }
            return area >= 0;
        }

        /// <summary>Where a straight walk towards the X and Z of a point ends.</summary>
        public Vector3 Walk(Vector3 from, Vector3 towards)
        {
            var step = new Vector3(towards.x - from.x, 0, towards.z - from.z);
            float walked = 0;
            for (float before = -1; walked > before && walked < 1;)
            {
                before = walked;
                Vector3 here = from + step * walked;
                foreach (Patch patch in patches)
                {
                    walked = patch.Holds(here) ? Mathf.Max(walked, patch.Exit(from, step)) : walked;
                }
            }
            return from + step * Mathf.Min(walked, 1);
        }

        /// <summary>
        /// Lists the shortest path to the reachable point nearest the goal. True if that is the goal.
        /// </summary>
        public bool FindPath(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            if (nodes is null)
            {
                FindNodes();
            }
            if (Sees(start, goal))
            {
                corners.Add(start);
                corners.Add(goal);
                return true;
            }
            Spread(start);
            (Vector3 end, int last) = (start, 0);
            foreach (Patch patch in patches)
            {
                Vector3 candidate = patch.Nearest(goal);
                if ((candidate - goal).sqrMagnitude < (end - goal).sqrMagnitude
                    && LastNodeTo(candidate) is >= 0 and int node)
                {
                    (end, last) = (candidate, node);
                }
            }
            corners.Add(end);
            for (; last >= 0; last = parents[last])
            {
                corners.Insert(0, nodes[last]);
            }
            return Vector3.Distance(end, goal) <= Patch.Tolerance;
        }

        private bool Sees(Vector3 from, Vector3 to) => Vector3.Distance(Walk(from, to), to) <= Patch.Tolerance;

        private bool IsReflex(Vector3 corner) => Enumerable.Range(0, 4)
            .Select(bits => corner + new Vector3((bits & 1) * 2 - 1, 0, (bits & 2) - 1) * ProbeStep)
            .Count(probe => patches.Any(patch => patch.Holds(probe))) == 3;

        private void FindNodes()
        {
            nodes = patches.SelectMany(patch => patch.Corners).Distinct().Where(IsReflex).Prepend(default).ToArray();
            (distances, parents, settled) = (new float[nodes.Length], new int[nodes.Length], new bool[nodes.Length]);
        }

        // Dijkstra's search over the corners that see each other.
        private void Spread(Vector3 start)
        {
            nodes[0] = start;
            for (int i = 0; i < nodes.Length; i++)
            {
                (distances[i], parents[i], settled[i]) = (i == 0 ? 0 : float.PositiveInfinity, -1, false);
            }
            for (int from = 0; from >= 0; from = NearestOpenNode())
            {
                settled[from] = true;
                for (int to = 0; to < nodes.Length; to++)
                {
                    float distance = distances[from] + Vector3.Distance(nodes[from], nodes[to]);
                    if (distance < distances[to] && Sees(nodes[from], nodes[to]))
                    {
                        (distances[to], parents[to]) = (distance, from);
                    }
                }
            }
        }

        private int NearestOpenNode()
        {
            (int nearest, float least) = (-1, float.PositiveInfinity);
            for (int i = 0; i < nodes.Length; i++)
            {
                (nearest, least) = !settled[i] && distances[i] < least ? (i, distances[i]) : (nearest, least);
            }
            return nearest;
        }

        private int LastNodeTo(Vector3 end)
        {
            (int last, float least) = (-1, float.PositiveInfinity);
            for (int i = 0; i < nodes.Length; i++)
            {
                float distance = distances[i] + Vector3.Distance(nodes[i], end);
                (last, least) = distance < least && Sees(nodes[i], end) ? (i, distance) : (last, least);
            }
            return last;
        }
    }
}
