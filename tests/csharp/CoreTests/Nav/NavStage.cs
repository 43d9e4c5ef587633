using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    /// <summary>A world with one navmesh, which notes its enemies' changes of state and their hits.</summary>
    internal sealed class NavStage : IDisposable
    {
        public NavStage(Soup soup, bool keepsStory = true)
        {
            Soup = soup;
            Mesh = soup.AddTo(World);
            if (keepsStory)
            {
                World.NavEnemies.StateChanged += change => Story.Add(change.ToString());
                World.NavEnemies.AttackHit += (_, _, _) => Hits.Add(Now);
            }
        }

        /// <summary>An enemy that stands still until something happens.</summary>
        public static NavEnemyDef Sentry
        {
            get
            {
                NavEnemyDef def = NavEnemyDef.Default;
                def.MinWanderDistance = def.MaxWanderDistance = 0;
                return def;
            }
        }

        /// <summary>A sentry that notices a target anywhere.</summary>
        public static NavEnemyDef Hunter
        {
            get
            {
                NavEnemyDef def = Sentry;
                def.DetectDistance = 1000;
                return def;
            }
        }

        /// <summary>Two rooms, and between them a door 2 m wide less an agent's radius on each side.</summary>
        public static Soup TwoRooms => Soup.RoomsWithDoor(size: 20, doorWidth: 1);

        public World World { get; } = new World();

        public Soup Soup { get; }

        public MeshId Mesh { get; }

        public float SecondsATick { get; set; } = 1f / 60;

        public float Now { get; private set; }

        public List<string> Story { get; } = new List<string>();

        public List<float> Hits { get; } = new List<float>();

        public static NavStage Hall() => new NavStage(Soup.Room(60, 60));

        public static NavStage Door() => new NavStage(TwoRooms);

        public static NavStage Islands() => new NavStage(new Soup().Floor(-11, -5, -1, 5).Floor(1, -5, 11, 5));

        public static Vec3 At(float x, float z) => new Vec3(x, 0, z);

        public static float Distance(Vec3 from, Vec3 to) => (to - from).Length;

        /// <summary>Points in rows, from a corner.</summary>
        public static IEnumerable<Vec3> Block(Vec3 corner, int count, int columns, float spacing = 1.2f) =>
            Enumerable.Range(0, count).Select(index => corner + At(index % columns, index / columns) * spacing);

        public AgentId Agent(Vec3 position) => World.Agents.Add(AgentDef.Default, AgentPlacement.On(Mesh, position));

        public AgentId Walker(Vec3 from, Vec3 to)
        {
            AgentId agent = Agent(from);
            World.Agents.SetDestination(agent, to);
            return agent;
        }

        public AgentId Enemy(NavEnemyDef def, Vec3 position) =>
            World.NavEnemies.Add(AgentDef.Default, def, AgentPlacement.On(Mesh, position));

        public NavTargetId Player(Vec3 position) => World.NavTargets.Add(NavTargetDef.At(position));

        public ObstacleId Wall(Vec3 center, Vec3 size) => World.NavMeshes.AddObstacle(ObstacleDef.Box(center, size));

        public Vec3 Position(AgentId agent) => World.Agents.Info(agent).Position;

        public bool HasArrived(AgentId agent) => World.Agents.Info(agent).Status == AgentStatus.Arrived;

        public void AssertAllAreOnTheMesh()
        {
            foreach (AgentPose pose in World.Agents.Poses())
            {
                MeshPoint nearest = World.NavMeshes.Nearest(Mesh, pose.Position);
                bool isOnMesh = nearest.Found && Distance(nearest.Position, pose.Position) < 0.005;
                Assert.IsTrue(isOnMesh || World.Agents.Info(pose.Agent).Status == AgentStatus.OnLink, "on the mesh");
            }
        }

        public void Tick()
        {
            Now += SecondsATick;
            World.Tick(SecondsATick);
        }

        public void Run(float seconds)
        {
            for (int tick = 0; tick < MathF.Round(seconds / SecondsATick); tick++)
            {
                Tick();
            }
        }

        /// <summary>Ticks until done, checking that nobody leaves the mesh, and gives the time that took.</summary>
        public float RunUntil(float limit, Func<bool> isDone)
        {
            float start = Now;
            while (!isDone())
            {
                Assert.Less(Now - start, limit, "the time taken");
                Tick();
                AssertAllAreOnTheMesh();
            }
            return Now - start;
        }

        public void Dispose() => World.Dispose();
    }
}
