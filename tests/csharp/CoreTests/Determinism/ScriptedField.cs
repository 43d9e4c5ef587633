using System.Collections.Generic;
using static Foewise.Tests.Determinism.Script;

namespace Foewise.Tests.Determinism
{
    /// <summary>Makes the calls of tests/determinism/field.rs.</summary>
    internal sealed class ScriptedField : INavStrategy
    {
        private const int GroundLayer = 3;
        private const uint EnemiesPerTree = 4;
        private const int WallCount = 6;
        private const uint ShiftFrame = 500;

        private readonly World world;
        private readonly MeshId mesh;
        private readonly NavTargetId player;
        private readonly InteractorId hand;
        private readonly List<AgentId> enemies = new List<AgentId>();
        private readonly Queue<ObstacleId> walls = new Queue<ObstacleId>();
        private Vec3 origin;

        public ScriptedField(World world, uint horde)
        {
            this.world = world;
            AddScenery(horde / EnemiesPerTree);
            mesh = AddIslands();
            player = world.NavTargets.Add(NavTargetDef.At(PlayerPoint(0)));
            InteractorDef def = InteractorDef.Default;
            def.Hold(new Tool(2, Tag.Named("Fell")));
            hand = world.Interactors.Add(def);
            for (uint number = 0; number < horde; number++)
            {
                Spawn(number);
            }
        }

        public void Play(uint frame)
        {
            if (frame == ShiftFrame)
            {
                origin = new Vec3(-1000, 0, 250);
                world.ShiftOrigin(origin);
            }
            Vec3 position = origin + PlayerPoint(frame);
            world.NavTargets.Move(player, position);
            world.Interactors.Move(hand, position, new Vec3(1, 0, 0));
            world.Interactors.Press(hand);
            Disturb(frame);
            world.Tick(frame % 100 == 99 ? 0.25f : 1f / 32);
        }

        public NavDecision Decide(in NavEnemyInfo enemy)
        {
            bool stalks = !enemy.Target.IsNull && enemy.TargetDistance > 6 && enemy.ProposedState == enemy.State;
            return stalks ? NavDecision.Chase(2) : NavDecision.BuiltIn;
        }

        private static Vec3 AnyPoint(uint number, uint salt) =>
            new Vec3(Roll(number, salt, 312) * 0.25f + 1, 0, Roll(number, salt + 1, 312) * 0.25f + 1);

        private static Vec3 PlayerPoint(uint frame) => new Vec3(35 + frame * 0.0625f, 0, 40);

        private static NavEnemyDef EnemyDef(uint number)
        {
            NavEnemyDef def = NavEnemyDef.Default;
            def.DetectDistance = 14;
            switch (number % 8)
            {
                case 0:
                    def.Temperament = Temperament.Timid;
                    break;
                case 1:
                    (def.SightAngle, def.SightBlockers) = (100, 1);
                    break;
                case 2:
                    (def.WindUp, def.LeashDistance) = (0.25f, 12);
                    break;
            }
            return def;
        }

        private MeshId AddIslands()
        {
            Vec3[] vertices =
            {
                new Vec3(0, 0, 0), new Vec3(0, 0, 80), new Vec3(80, 0, 80), new Vec3(80, 0, 0),
                new Vec3(82, 0, 0), new Vec3(82, 0, 80), new Vec3(100, 0, 80), new Vec3(100, 0, 0),
            };
            int[] indices = { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 };
            MeshId islands = world.NavMeshes.AddMesh(MeshDef.Default, vertices, indices);
            world.NavMeshes.AddLink(new LinkDef(islands, new Vec3(79.5f, 0, 42), new Vec3(82.5f, 0, 42)));
            return islands;
        }

        private void AddScenery(uint treeCount)
        {
            var heights = new float[9, 9];
            for (uint index = 0; index < heights.Length; index++)
            {
                heights[index / 9, index % 9] = Roll(index, 1, 8) * 0.125f;
            }
            GeometryId ground = world.Colliders.AddHeightfield(heights, new Vec3(100, 0.25f, 80));
            world.Colliders.Add(ColliderDef.OfGeometry(Vec3.Zero, ground, layer: GroundLayer));

            for (uint number = 0; number < treeCount; number++)
            {
                OwnerId tree = world.Colliders.AddOwner(new OwnerDef(Tag.Named("Fell"), Capability.Interactable));
                world.Colliders.Add(ColliderDef.Sphere(AnyPoint(number, 2), 0.5f, tree));
            }
        }

        private void Disturb(uint frame)
        {
            Vec3 point = origin + AnyPoint(frame, 6);
            AgentId victim = enemies[Roll(frame, 8, enemies.Count)];
            switch (frame % 20)
            {
                case 0:
                    BuildWall(point);
                    break;
                case 3:
                    world.NavEnemies.Hurt(victim, point);
                    break;
                case 6:
                    world.Agents.KnockBack(victim, new Vec3(2, 0, 1), 0.25f);
                    break;
                case 9:
                    world.NavEnemies.Stun(victim, 1);
                    break;
                case 12:
                    world.NavEnemies.MakeNoise(point, 10);
                    break;
                case 15:
                    enemies.Remove(victim);
                    world.Agents.Remove(victim);
                    break;
                case 18:
                    Spawn(10_000 + frame);
                    break;
            }
        }

        private void BuildWall(Vec3 point)
        {
            if (walls.Count == WallCount)
            {
                world.NavMeshes.RemoveObstacle(walls.Dequeue());
            }
            walls.Enqueue(world.NavMeshes.AddObstacle(ObstacleDef.Box(point, new Vec3(0.5f, 3, 12))));
        }

        private void Spawn(uint number)
        {
            AgentDef body = AgentDef.Default;
            body.GroundLayers = 1 << GroundLayer;
            AgentPlacement placement = AgentPlacement.On(mesh, origin + AnyPoint(number, 4));
            AgentId enemy = world.NavEnemies.Add(body, EnemyDef(number), placement);
            enemies.Add(enemy);
            if (number % 16 == 3)
            {
                world.NavEnemies.SetStrategy(enemy, NavState.Attacking, this);
            }
        }
    }
}
