using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Testing
{
    /// <summary>A polygon or a link, which a <c>PolygonId</c> names.</summary>
    internal abstract class Node
    {
        private static int count;

        public int Number { get; } = ++count;

        public bool IsValid { get; set; } = true;

        public Vector3[] Corners { get; protected set; }

        public int AgentType { get; protected set; }

        public abstract List<(Node Node, int Edge)> Neighbours { get; }
    }

    internal sealed class Polygon : Node
    {
        private const float SameEdge = 0.011f;

        private List<(Node Node, int Edge)> onFoot;
        private List<(Node Node, int Edge)> neighbours;
        private int neighboursVersion = -1;
        private HeightDetail detail;
        private bool hasLookedForDetail;

        public Polygon(LoadedNavMesh owner, Vector3[] corners, int area, Polygon whole = null)
        {
            (Owner, Corners, Area, AgentType) = (owner, corners, area, owner.Data.AgentType);
            Whole = whole ?? this;
            Box = Patch.BoxAround(corners);
        }

        public LoadedNavMesh Owner { get; }

        /// <summary>The polygon that this was carved from, or else itself.</summary>
        public Polygon Whole { get; }

        public int Area { get; }

        public Bounds Box { get; }

        /// <summary>As in Unity, polygons of different data are never neighbours. Links come last.</summary>
        public override List<(Node Node, int Edge)> Neighbours
        {
            get
            {
                onFoot ??= FindNeighboursOnFoot();
                if (Link.All.Count == 0)
                {
                    return onFoot;
                }
                if (neighboursVersion != LoadedNavMesh.Version)
                {
                    neighbours = onFoot.Concat(Departures()).ToList();
                    neighboursVersion = LoadedNavMesh.Version;
                }
                return neighbours;
            }
        }

        /// <summary>The point that is nearest from above, at the height of the detail.</summary>
        public Vector3 Nearest(Vector3 point)
        {
            Vector3 nearest = Outline.Nearest(Corners, point);
            float height = Whole.Detail()?.Height(nearest - Owner.Position) ?? float.NaN;
            return float.IsNaN(height) ? nearest : new Vector3(nearest.x, height + Owner.Position.y, nearest.z);
        }

        /// <summary>Does now what Unity's builder does, so that it is no part of a query's time.</summary>
        public void Prepare() => _ = (Neighbours, Whole.Detail());

        public void ForgetNeighbours() => onFoot = null;

        private List<(Node Node, int Edge)> FindNeighboursOnFoot() => Owner.PolygonsNear(Box)
            .Where(other => other != this)
            .Select(other => ((Node)other, Edge: EdgeTowards(other)))
            .Where(found => found.Edge >= 0)
            .ToList();

        private IEnumerable<(Node Node, int Edge)> Departures() =>
            Link.All.SelectMany(link => link.DeparturesFrom(this));

        private HeightDetail Detail()
        {
            if (!hasLookedForDetail)
            {
                (detail, hasLookedForDetail) = (Owner.Data.DetailUnder(Corners, Owner.Position), true);
            }
            return detail;
        }

        private int EdgeTowards(Polygon other)
        {
            float climb = NavMesh.GetSettingsByID(AgentType).agentClimb + SameEdge;
            for (int edge = 0; edge < Corners.Length; edge++)
            {
                (Vector3 start, Vector3 end) = (Corners[edge], Corners[(edge + 1) % Corners.Length]);
                for (int theirs = 0; theirs < other.Corners.Length; theirs++)
                {
                    (Vector3 from, Vector3 to) =
                        (other.Corners[theirs], other.Corners[(theirs + 1) % other.Corners.Length]);
                    bool Meets(Vector3 point) => Outline.OnEdge(from, to, point) is var facing
                        && Outline.LevelDistance(facing, point) <= SameEdge && Math.Abs(facing.y - point.y) <= climb;
                    (Vector3 first, Vector3 last) = (Outline.OnEdge(start, end, from), Outline.OnEdge(start, end, to));
                    if (Outline.LevelDistance(first, last) > 2 * SameEdge && Meets(first) && Meets(last))
                    {
                        return edge;
                    }
                }
            }
            return -1;
        }
    }

    /// <summary>An off-mesh link. Its first two corners are its start, and the other two its end.</summary>
    internal sealed class Link : Node
    {
        private const int StartEdge = 0, EndEdge = 2;

        private readonly Polygon[] ends = new Polygon[2];
        private int endsVersion = -1;

        static Link() => Engine.PlayEnded += () => All.ToList().ForEach(link => link.Remove());

        public Link(NavMeshLinkData data, Vector3 offset = default)
        {
            (Start, End, AgentType) = (data.startPosition + offset, data.endPosition + offset, data.agentTypeID);
            (IsTwoWay, Area) = (data.bidirectional, data.area);
            Vector3 side = Vector3.Cross(End - Start, Vector3.up).normalized * data.width / 2;
            Corners = new[] { Start - side, Start + side, End - side, End + side };
            All.Add(this);
            LoadedNavMesh.Changed();
        }

        public static List<Link> All { get; } = new List<Link>();

        public Vector3 Start { get; }

        public Vector3 End { get; }

        public bool IsTwoWay { get; }

        public int Area { get; }

        /// <summary>The polygons at both ends, whichever way the link leads.</summary>
        public override List<(Node Node, int Edge)> Neighbours => IsJoined()
            ? new List<(Node, int)> { (ends[0], StartEdge), (ends[1], EndEdge) }
            : new List<(Node, int)>();

        public IEnumerable<(Node Node, int Edge)> DeparturesFrom(Polygon polygon)
        {
            if (IsJoined() && ends[0] == polygon)
            {
                yield return (this, StartEdge);
            }
            if (IsJoined() && IsTwoWay && ends[1] == polygon)
            {
                yield return (this, EndEdge);
            }
        }

        public void Remove()
        {
            IsValid = false;
            All.Remove(this);
            LoadedNavMesh.Changed();
        }

        private bool IsJoined()
        {
            if (endsVersion != LoadedNavMesh.Version)
            {
                NavMeshBuildSettings agent = NavMesh.GetSettingsByID(AgentType);
                var extents = new Vector3(agent.agentRadius, agent.agentClimb, agent.agentRadius);
                ends[0] = LoadedNavMesh.Map(Start, extents, AgentType, NavMesh.AllAreas, out _);
                ends[1] = LoadedNavMesh.Map(End, extents, AgentType, NavMesh.AllAreas, out _);
                endsVersion = LoadedNavMesh.Version;
            }
            return ends[0] != null && ends[1] != null;
        }
    }
}
