using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Testing
{
    /// <summary>
    /// One instance of some NavMesh data. As in Unity, it is whole when added, and holes come and go at the start
    /// of a later frame. Nothing is carved in a pause.
    /// </summary>
    internal sealed class LoadedNavMesh
    {
        public const int AnyType = -1;

        private const float NearMiss = 0.02f;

        // How far height detail may be from its polygon, in metres.
        private const float MaxDetail = 8;

        private static readonly Dictionary<long, Walkable> Views = new Dictionary<long, Walkable>();
        private static readonly List<Matrix4x4> Holes = new List<Matrix4x4>();
        private static bool hasNewData;

        private readonly List<Link> links = new List<Link>();
        private List<NavMeshTile> tiles = new List<NavMeshTile>();
        private BoxIndex<NavMeshTile> tileIndex;

        static LoadedNavMesh()
        {
            PlayerLoop.EngineUpdate += PlanCarving;
            Engine.PlayEnded += () => All.ToList().ForEach(Remove);
        }

        private LoadedNavMesh(NavMeshData data, Vector3 position)
        {
            (Data, Position) = (data, position);
            Reload();
        }

        public static List<LoadedNavMesh> All { get; } = new List<LoadedNavMesh>();

        public static List<NavMeshObstacle> Obstacles { get; } = new List<NavMeshObstacle>();

        /// <summary>Changes whenever a polygon or a link does.</summary>
        public static int Version { get; private set; }

        public NavMeshData Data { get; }

        public Vector3 Position { get; }

        public IEnumerable<Polygon> Polygons => tiles.SelectMany(tile => tile.Polygons);

        private IEnumerable<Patch> Patches => Data.Polygons != null
            ? Data.Patches.Select(patch => patch.Moved(Position))
            : Polygons.Select(polygon => new Patch(polygon.Corners[0], polygon.Corners[2], polygon.Area));

        public static void Changed()
        {
            Version++;
            Views.Clear();
        }

        public static LoadedNavMesh Add(NavMeshData data, Vector3 position)
        {
            var loaded = new LoadedNavMesh(data, position);
            // Unity promises no order, so the newest comes first.
            All.Insert(0, loaded);
            return loaded;
        }

        public static void Remove(LoadedNavMesh loaded)
        {
            if (All.Remove(loaded))
            {
                loaded.tiles.ForEach(tile => tile.Invalidate());
                loaded.links.ForEach(link => link.Remove());
            }
        }

        /// <summary>
        /// The nearest polygon in a box. As in Unity, one that is straight above or below comes first.
        /// </summary>
        public static Polygon Map(Vector3 point, Vector3 extents, int agentType, int areaMask, out Vector3 nearest)
        {
            var search = new Search { Box = new Bounds(point, 2 * extents), Least = (true, float.PositiveInfinity) };
            foreach (LoadedNavMesh loaded in All)
            {
                if (loaded.Data.AgentType != agentType)
                {
                    continue;
                }
                foreach (NavMeshTile tile in loaded.tileIndex.Near(search.Box, Patch.Tolerance))
                {
                    if (Math.Abs(tile.Box.center.y - point.y) <= tile.Box.extents.y + extents.y + MaxDetail)
                    {
                        search.Measure(tile.Near(search.Box, Patch.Tolerance), areaMask);
                    }
                }
            }
            nearest = search.Nearest;
            return search.Found;
        }

        public IEnumerable<Polygon> PolygonsNear(Bounds box) =>
            tileIndex.Near(box, NearMiss).SelectMany(tile => tile.Near(box, NearMiss));

        /// <summary>Takes the data as it now is. A tile whose polygons and detail are as they were stays.</summary>
        public void Reload(bool hasNewDetail = false)
        {
            List<NavMeshTile> fresh = (Data.Polygons?.Select(corners => (Corners: corners, Area: 0))
                    ?? Data.Patches.Select(patch => (patch.Corners, patch.Area)))
                .GroupBy(polygon => TileOf(Patch.BoxAround(polygon.Corners).center))
                .Select(group => group
                    .Select(
                        shape => new Polygon(this, Array.ConvertAll(shape.Corners, at => at + Position), shape.Area))
                    .ToList())
                .Select(polygons => new NavMeshTile(polygons, canBeCarved: Data.Polygons is null))
                .Select(tile => tileIndex?.Near(tile.Box, 0).Find(old => !hasNewDetail && old.IsSameAs(tile)) ?? tile)
                .ToList();
            List<NavMeshTile> gone = tiles.Except(fresh).ToList(), added = fresh.Except(tiles).ToList();
            gone.ForEach(tile => tile.Invalidate());
            (tiles, tileIndex) = (fresh, new BoxIndex<NavMeshTile>(fresh, tile => tile.Box));
            gone.Concat(added).ToList().ForEach(ForgetNeighboursRound);
            links.ForEach(link => link.Remove());
            links.Clear();
            links.AddRange(Data.Links.Select(link => new Link(link, Position)));
            hasNewData = true;
            Changed();
        }

        private static (int, int) TileOf(Vector3 point) =>
            (Mathf.FloorToInt(point.x / NavMeshTile.Size), Mathf.FloorToInt(point.z / NavMeshTile.Size));

        public static Walkable For(NavMeshQueryFilter filter)
        {
            long key = (long)filter.agentTypeID << 32 | (uint)filter.areaMask;
            return Views.TryGetValue(key, out Walkable view) ? view : Views[key] = NewView(filter);
        }

        private static Walkable NewView(NavMeshQueryFilter filter) => new Walkable(All
            .Where(loaded => filter.agentTypeID == AnyType || filter.agentTypeID == loaded.Data.AgentType)
            .SelectMany(loaded => loaded.Patches)
            .Where(patch => patch.IsIn(filter.areaMask)));

        public static void CarveNow()
        {
            ReadHoles();
            CarveAll();
        }

        private static void PlanCarving()
        {
            if (Time.deltaTime > 0 && (ReadHoles() || hasNewData))
            {
                hasNewData = false;
                PlayerLoop.AtStartOfNextFrame(CarveAll);
            }
        }

        /// <summary>Returns whether they have changed.</summary>
        private static bool ReadHoles()
        {
            int before = Holes.Count;
            foreach (NavMeshObstacle obstacle in Obstacles)
            {
                if (obstacle.carving)
                {
                    Transform pose = obstacle.transform;
                    Vector3 size = Vector3.Scale(obstacle.size, pose.lossyScale);
                    Holes.Add(Matrix4x4.TRS(pose.TransformPoint(obstacle.center), pose.rotation, size));
                }
            }
            bool changed = Holes.Count != 2 * before;
            for (int i = 0; i < before && !changed; i++)
            {
                changed = !Holes[i].Equals(Holes[before + i]);
            }
            Holes.RemoveRange(0, before);
            return changed;
        }

        private static void CarveAll()
        {
            List<Bounds> boxes = Holes.ConvertAll(hole => Patch.BoxAround(hole, Vector3.one));
            All.ForEach(loaded => loaded.Carve(boxes));
        }

        private void Carve(List<Bounds> boxes)
        {
            NavMeshBuildSettings agent = NavMesh.GetSettingsByID(Data.AgentType);
            tiles.FindAll(tile => tile.Carve(boxes, agent)).ForEach(ForgetNeighboursRound);
        }

        private void ForgetNeighboursRound(NavMeshTile changed) => tileIndex
            .Near(changed.Box, NearMiss)
            .ForEach(tile => tile.Polygons.ForEach(polygon => polygon.ForgetNeighbours()));

        private struct Search
        {
            public Bounds Box;
            public (bool IsAside, float Distance) Least;
            public Polygon Found;
            public Vector3 Nearest;

            public void Measure(List<Polygon> polygons, int areaMask)
            {
                foreach (Polygon polygon in polygons)
                {
                    if ((areaMask >> polygon.Area & 1) == 0)
                    {
                        continue;
                    }
                    Vector3 nearest = polygon.Nearest(Box.center);
                    (Vector3 gap, Vector3 reach) = (nearest - Box.center, Box.extents + Patch.Tolerance * Vector3.one);
                    (bool, float) rank = (Outline.LevelDistance(nearest, Box.center) > Patch.Tolerance, gap.magnitude);
                    bool isInBox = Math.Abs(gap.x) <= reach.x && Math.Abs(gap.y) <= reach.y
                        && Math.Abs(gap.z) <= reach.z;
                    if (isInBox && rank.CompareTo(Least) < 0)
                    {
                        (Least, Found, Nearest) = (rank, polygon, nearest);
                    }
                }
            }
        }
    }
}
