#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>The polygons that Unity has for one agent type, holes and all, and what has come and gone.</summary>
    /// <remarks>Unity reports no change, but a polygon's id turns invalid when its tile does.</remarks>
    internal sealed class PolygonMirror
    {
        /// <summary>Up to this many polygons, a look at all of them is cheap.</summary>
        internal const int FewPolygons = 2048;

        private const float PollSeconds = 0.08f;

        // Asking whether a polygon is valid costs a small part of counting its neighbours.
        private const int MaxValidityPolls = 1024, MaxNeighbourPolls = 512;

        // A prime step between polled polygons spreads each frame's share over the whole level.
        private const int PollStride = 1_000_003;

        // A tile that has changed is taken to reach this many squares from each polygon that it had.
        private const float SquareSide = 32;
        private const int SquareReach = 2;

        private static readonly Vector3 NearCorner = new Vector3(0.01f, 1, 0.01f);

        private readonly Dictionary<UnityNode, UnityPolygon> byNode = new Dictionary<UnityNode, UnityPolygon>();
        private readonly PolygonSquares squares = new PolygonSquares(SquareSide);
        private readonly Stack<UnityNode> unread = new Stack<UnityNode>();
        private readonly List<UnityNode> neighbours = new List<UnityNode>();
        private readonly List<UnityNode> linkEnds = new List<UnityNode>();
        private readonly List<Departure> departures = new List<Departure>();
        private readonly UnityQuery query;
        private readonly LevelOrigin origin;
        private readonly int agentType;

        // The nodes of the live polygons, side by side for polling.
        private readonly List<UnityNode> liveNodes = new List<UnityNode>();

        // One polygon of each part that was found by itself. A small piece of data has few others to be met by chance.
        private readonly List<UnityNode> firstNodes = new List<UnityNode>();
        private int firstCursor;
        private int validityCursor;
        private int neighbourCursor;
        private int triangleCount;
        private int lastArea;

        internal PolygonMirror(UnityQuery query, LevelOrigin origin, int agentType) =>
            (this.query, this.origin, this.agentType) = (query, origin, agentType);

        internal List<UnityPolygon> Live { get; } = new List<UnityPolygon>();

        /// <summary>The polygons that have appeared since the lists were last cleared.</summary>
        internal List<UnityPolygon> Born { get; } = new List<UnityPolygon>();

        internal List<UnityPolygon> Dead { get; } = new List<UnityPolygon>();

        /// <summary>The live polygons that links leave from.</summary>
        internal HashSet<UnityPolygon> Linked { get; } = new HashSet<UnityPolygon>();

        internal bool HaveLinksChanged { get; set; }

        /// <summary>Checks a frame's share of the polygons.</summary>
        internal void Poll(float seconds)
        {
            PollFirstNodes();
            int share = (int)Math.Ceiling(Live.Count * Math.Min(1, seconds / PollSeconds));
            for (int left = Math.Min(share, MaxValidityPolls); left > 0 && Dead.Count == 0; left--)
            {
                validityCursor = (validityCursor + PollStride) % Live.Count;
                if (!query.IsValid(liveNodes[validityCursor]))
                {
                    BuryIfInvalid(Live[validityCursor]);
                }
            }
            for (int left = Math.Min(share, MaxNeighbourPolls); left > 0 && Dead.Count == 0; left--)
            {
                neighbourCursor = (neighbourCursor + 1) % Live.Count;
                UnityPolygon polygon = Live[neighbourCursor];
                BuryIfInvalid(polygon);
                if (polygon.IsLive)
                {
                    CheckNeighbours(polygon);
                }
            }
        }

        /// <summary>Checks every polygon, and reads whatever an export has that the mirror lacks.</summary>
        internal void CatchUp(NavMeshTriangulation export)
        {
            BuryAll();
            var known = new HashSet<Vector3>();
            for (int count = Live.Count, i = 0; i < count; i++)
            {
                CheckNeighbours(Live[i]);
            }
            (Vector3[] vertices, int[] indices, int listed) = (export.vertices, export.indices, 0);
            // With one agent type, it shows when nothing is left to find.
            for (int i = 0; i < indices.Length && 3 * triangleCount != indices.Length; i += 3)
            {
                for (; listed < Live.Count; listed++)
                {
                    Vector3[] corners = Live[listed].Corners;
                    known.Add((corners[0] + corners[1] + corners[2]) / 3 + Live[listed].Offset);
                }
                // The triangles of a polygon all start with the same vertex.
                Vector3 centre = (vertices[indices[i]] + vertices[indices[i + 1]] + vertices[indices[i + 2]]) / 3;
                if ((i == 0 || indices[i] != indices[i - 3]) && !known.Contains(centre))
                {
                    Explore(UnityPolygon.Inside(vertices[indices[i]], centre), NearCorner);
                }
            }
        }

        /// <summary>
        /// Given the first sign of a change, finds the polygons that have gone and those in their place.
        /// </summary>
        internal void FindRestOfChange()
        {
            if (Live.Count <= FewPolygons)
            {
                BuryAll();
            }
            else
            {
                BuryAroundChange();
            }
            foreach (UnityPolygon polygon in Dead)
            {
                Explore(UnityPolygon.Inside(polygon.Corners[0], polygon.Centre) + polygon.Offset, NearCorner);
            }
        }

        /// <summary>Looks all over where a polygon was, since what is left of it may be in several parts.</summary>
        internal void FindRemains(UnityPolygon polygon)
        {
            Vector3[] corners = polygon.Corners;
            for (int i = 0; i < corners.Length; i++)
            {
                Vector3 middle = (corners[i] + corners[(i + 1) % corners.Length]) / 2;
                Explore(UnityPolygon.Inside(corners[i], polygon.Centre) + polygon.Offset, NearCorner);
                Explore(UnityPolygon.Inside(middle, polygon.Centre) + polygon.Offset, NearCorner);
            }
        }

        /// <summary>Reads the nearest polygon in a box of Unity's if it is new, and all that it leads to.</summary>
        internal void Explore(Vector3 centre, Vector3 extents)
        {
            if (query.TryFind(centre, extents, agentType, out UnityNode node, out _) && !byNode.ContainsKey(node))
            {
                firstNodes.Add(node);
                unread.Push(node);
                ReadUnread();
            }
        }

        /// <summary>Has a polygon that is known already stand for a live one of the same shape.</summary>
        internal void Rebind(UnityPolygon known, UnityPolygon live)
        {
            Remove(live);
            (known.Node, known.Offset, known.NeighbourCount) = (live.Node, live.Offset, live.NeighbourCount);
            Add(known);
            SetDepartures(known, live.Departures);
        }

        private void PollFirstNodes()
        {
            for (int left = Math.Min(firstNodes.Count, MaxNeighbourPolls); left > 0; left--)
            {
                firstCursor = (firstCursor + 1) % firstNodes.Count;
                UnityNode node = firstNodes[firstCursor];
                if (query.IsValid(node))
                {
                    continue;
                }
                firstNodes[firstCursor] = firstNodes[^1];
                firstNodes.RemoveAt(firstNodes.Count - 1);
                if (byNode.TryGetValue(node, out UnityPolygon polygon))
                {
                    BuryIfInvalid(polygon);
                }
            }
        }

        private void BuryAll()
        {
            for (int i = Live.Count - 1; i >= 0; i--)
            {
                BuryIfInvalid(Live[i]);
            }
        }

        private void BuryAroundChange()
        {
            var seen = new HashSet<long>();
            var pending = new Queue<long>();
            void QueueAround(long key)
            {
                const int Across = 2 * SquareReach + 1;
                for (int i = 0; i < Across * Across; i++)
                {
                    long next = PolygonSquares.Step(key, i % Across - SquareReach, i / Across - SquareReach);
                    if (seen.Add(next))
                    {
                        pending.Enqueue(next);
                    }
                }
            }
            Dead.ForEach(polygon => QueueAround(squares.KeyOf(polygon.Centre)));
            Born.ForEach(polygon => QueueAround(squares.KeyOf(polygon.Centre)));
            while (pending.TryDequeue(out long key))
            {
                (List<UnityPolygon> polygons, int before) = (squares[key], Dead.Count);
                for (int i = polygons.Count - 1; i >= 0; i--)
                {
                    BuryIfInvalid(polygons[i]);
                }
                if (Dead.Count > before)
                {
                    QueueAround(key);
                }
            }
        }

        private void BuryIfInvalid(UnityPolygon polygon)
        {
            if (!query.IsValid(polygon.Node))
            {
                Remove(polygon);
                Dead.Add(polygon);
            }
        }

        private void CheckNeighbours(UnityPolygon polygon)
        {
            bool isSame = query.CountNeighbours(polygon.Node) == polygon.NeighbourCount;
            foreach (Departure departure in polygon.Departures)
            {
                isSame &= query.IsValid(departure.Node);
            }
            if (!isSame)
            {
                query.Read(polygon.Node, neighbours);
                TakeNeighbours(polygon);
                ReadUnread();
            }
        }

        private void ReadUnread()
        {
            while (unread.TryPop(out UnityNode node))
            {
                if (byNode.ContainsKey(node))
                {
                    continue;
                }
                (Vector3[] corners, Vector3 offset) = (query.Read(node, neighbours), origin.OffsetOf(query, node));
                for (int i = 0; i < corners.Length; i++)
                {
                    corners[i] -= offset;
                }
                var polygon = new UnityPolygon(node, corners, offset);
                polygon.Area = lastArea = query.AreaOf(node, polygon.Centre + offset, agentType, lastArea);
                Add(polygon);
                Born.Add(polygon);
                TakeNeighbours(polygon);
            }
        }

        private void TakeNeighbours(UnityPolygon polygon)
        {
            departures.Clear();
            foreach (UnityNode neighbour in neighbours)
            {
                if (byNode.ContainsKey(neighbour))
                {
                    continue;
                }
                if (query.IsLink(neighbour))
                {
                    departures.Add(ReadLink(neighbour, polygon));
                    linkEnds.ForEach(unread.Push);
                }
                else
                {
                    unread.Push(neighbour);
                }
            }
            polygon.NeighbourCount = neighbours.Count;
            SetDepartures(polygon, departures.ToArray());
        }

        /// <summary>
        /// A link lists both ends whichever way it leads, but a polygon lists only those that leave it.
        /// </summary>
        private Departure ReadLink(UnityNode link, UnityPolygon from)
        {
            Vector3[] corners = query.Read(link, linkEnds);
            (Vector3 start, Vector3 end) = ((corners[0] + corners[1]) / 2, (corners[2] + corners[3]) / 2);
            if (Gap(from, end) < Gap(from, start))
            {
                (start, end) = (end, start);
            }
            return new Departure(link, start - from.Offset, end - from.Offset, (corners[1] - corners[0]).magnitude);
        }

        private float Gap(UnityPolygon polygon, Vector3 point) =>
            (query.Nearest(polygon.Node, point) - point).magnitude;

        private void SetDepartures(UnityPolygon polygon, Departure[] found)
        {
            polygon.Departures = found;
            HaveLinksChanged |= Linked.Remove(polygon) | (found.Length > 0 && Linked.Add(polygon));
        }

        private void Add(UnityPolygon polygon)
        {
            polygon.Place = Live.Count;
            Live.Add(polygon);
            triangleCount += polygon.Corners.Length - 2;
            liveNodes.Add(polygon.Node);
            byNode.Add(polygon.Node, polygon);
            squares.Add(polygon);
        }

        private void Remove(UnityPolygon polygon)
        {
            UnityPolygon last = Live[^1];
            (Live[polygon.Place], last.Place) = (last, polygon.Place);
            liveNodes[last.Place] = last.Node;
            liveNodes.RemoveAt(Live.Count - 1);
            Live.RemoveAt(Live.Count - 1);
            polygon.Place = -1;
            triangleCount -= polygon.Corners.Length - 2;
            byNode.Remove(polygon.Node);
            squares.Remove(polygon);
            HaveLinksChanged |= Linked.Remove(polygon);
        }
    }
}
