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

        private static readonly Dictionary<long, Walkable> Views = new Dictionary<long, Walkable>();
        private static readonly List<Matrix4x4> Holes = new List<Matrix4x4>();
        private static bool hasNewData;

        private readonly NavMeshData data;
        private List<Patch> patches;

        static LoadedNavMesh()
        {
            PlayerLoop.EngineUpdate += PlanCarving;
            Engine.PlayEnded += () => All.ToList().ForEach(Remove);
        }

        private LoadedNavMesh(NavMeshData data, Vector3 position)
        {
            (this.data, Position) = (data, position);
            Carve(new List<Bounds>());
        }

        public static List<LoadedNavMesh> All { get; } = new List<LoadedNavMesh>();

        public static List<NavMeshObstacle> Obstacles { get; } = new List<NavMeshObstacle>();

        public Vector3 Position { get; }

        public IEnumerable<(Vector3[] Corners, int Area)> Polygons =>
            data.Triangles?.Select(corners => (corners.Select(corner => corner + Position).ToArray(), 0))
            ?? patches.Select(patch => (patch.Corners, patch.Area));

        public static LoadedNavMesh Add(NavMeshData data, Vector3 position)
        {
            var loaded = new LoadedNavMesh(data, position);
            // Unity promises no order, so the newest comes first.
            All.Insert(0, loaded);
            hasNewData = true;
            return loaded;
        }

        public static void Remove(LoadedNavMesh loaded)
        {
            All.Remove(loaded);
            Views.Clear();
        }

        public static Walkable For(NavMeshQueryFilter filter)
        {
            long key = (long)filter.agentTypeID << 32 | (uint)filter.areaMask;
            return Views.TryGetValue(key, out Walkable view) ? view : Views[key] = NewView(filter);
        }

        private static Walkable NewView(NavMeshQueryFilter filter) => new Walkable(All
            .Where(loaded => filter.agentTypeID == AnyType || filter.agentTypeID == loaded.data.AgentType)
            .SelectMany(loaded => loaded.patches)
            .Where(patch => patch.IsIn(filter.areaMask)));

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
            NavMeshBuildSettings agent = NavMesh.GetSettingsByID(data.AgentType);
            patches = Patch.Cut(
                data.Patches.Select(patch => patch.Moved(Position)), boxes, agent.agentRadius, agent.agentHeight);
            Views.Clear();
        }
    }
}
