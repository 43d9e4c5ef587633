#nullable enable
using System;
using UnityEngine;

namespace Foewise.Samples.Horde
{
    /// <summary>
    /// Thousands of chasers with no GameObject each: they live in the world alone, and are drawn from its poses.
    /// Add this to an empty object and press Play.
    /// </summary>
    public sealed class HordeSample : MonoBehaviour
    {
        private const float ArenaSize = 120;
        private const float PillarSpacing = 15;
        private const float PillarSize = 4;
        private const float ClearingRadius = 20;
        private const float BlastRadius = 10;
        private const float BlastSeconds = 0.3f;
        private const float StunSeconds = 2;
        private const float FlashSeconds = 0.1f;

        private static readonly Vector3 ChaserSize = new Vector3(0.6f, 1.4f, 0.4f);
        private static readonly Vector3 CameraOffset = new Vector3(0, 40, -22);

        [SerializeField, Range(1, 20000), Tooltip("The number of chasers to spawn when Play starts.")]
        private int count = 3000;

        [SerializeField, Tooltip("Draws with GPU instancing, where the device has it. If not, one at a time.")]
        private bool drawInstanced = true;

        private World? world;
        private AgentId[] chasers = Array.Empty<AgentId>();
        private SampleStage stage = null!;
        private NavAgent player = null!;
        private Renderer playerLook = null!;
        private InstanceBatch running = null!;
        private InstanceBatch stunned = null!;
        private float flashUntil;

        /// <summary>How many blows the player has taken.</summary>
        public int HitsTaken { get; private set; }

        private static bool IsInPillar(Vector3 point) => IsInPillarRow(point.x) && IsInPillarRow(point.z);

        private static bool IsInPillarRow(float coordinate) =>
            Mathf.Abs(Mathf.Repeat(coordinate, PillarSpacing) - PillarSpacing / 2) < PillarSize / 2 + 1;

        private static Vector3 DrawSpawnPoint(System.Random random)
        {
            const float Span = ArenaSize - 4;
            Vector3 point;
            do
            {
                point = Span * new Vector3((float)random.NextDouble() - 0.5f, 0, (float)random.NextDouble() - 0.5f);
            }
            while (point.magnitude < ClearingRadius || IsInPillar(point));
            return point;
        }

        private void Start()
        {
            if (!FoewiseDriver.TryStart())
            {
                enabled = false;
                return;
            }
            world = FoewiseDriver.World;
            stage = SampleStage.On(gameObject);
            stage.Caption = $"{count} chasers. WASD: run. Space: blast them away.";
            BuildArena();
            AddPlayer();
            AddChasers(world);
            world.NavEnemies.AttackHit += OnAttackHit;

            Mesh cube = SampleStage.MeshOf(PrimitiveType.Cube);
            running = new InstanceBatch(cube, stage.MaterialOf(new Color(0.8f, 0.2f, 0.15f)), drawInstanced);
            stunned = new InstanceBatch(cube, stage.MaterialOf(new Color(0.3f, 0.5f, 0.9f)), drawInstanced);
        }

        private void BuildArena()
        {
            var floorSize = new Vector3(ArenaSize, 1, ArenaSize);
            stage.Shape(PrimitiveType.Cube, "Floor", 0.5f * Vector3.down, floorSize, new Color(0.25f, 0.3f, 0.25f));
            for (float x = (PillarSpacing - ArenaSize) / 2; x < ArenaSize / 2; x += PillarSpacing)
            {
                for (float z = (PillarSpacing - ArenaSize) / 2; z < ArenaSize / 2; z += PillarSpacing)
                {
                    var center = new Vector3(x, PillarSize / 2, z);
                    stage.Shape(PrimitiveType.Cube, "Pillar", center, PillarSize * Vector3.one, Color.gray);
                }
            }
            SceneNavMesh.Bake(new Bounds(Vector3.zero, new Vector3(ArenaSize, PillarSize, ArenaSize)), ~0);
        }

        private void AddPlayer()
        {
            GameObject hero = stage.Shape(PrimitiveType.Capsule, "Player", Vector3.up, Vector3.one, Color.white);
            playerLook = hero.GetComponent<Renderer>();
            hero.AddComponent<NavTarget>();
            player = hero.AddComponent<NavAgent>();
            (player.baseOffset, player.speed, player.acceleration) = (1, 7, 40);
            // The lowest number pushes through everyone else.
            player.avoidancePriority = 0;
            stage.Follow(hero.transform, CameraOffset);
        }

        private void AddChasers(World arena)
        {
            AgentDef body = AgentDef.Default;
            (body.Radius, body.TurnSpeed) = (0.35f, 360);
            NavEnemyDef mind = NavEnemyDef.Default;
            (mind.DetectDistance, mind.AttackDistance) = (2 * ArenaSize, 1.3f);

            MeshId mesh = SceneNavMesh.MeshFor();
            var random = new System.Random(1);
            var placements = new AgentPlacement[count];
            for (int i = 0; i < count; i++)
            {
                placements[i] = UnityAgentPlacement.On(mesh, DrawSpawnPoint(random));
            }
            chasers = new AgentId[count];
            arena.NavEnemies.Add(body, mind, placements, chasers);
        }

        private void Update()
        {
            Vector3 feet = player.transform.position + Vector3.down;
            if (SampleInput.Walk == Vector3.zero)
            {
                player.ResetPath();
            }
            else
            {
                player.SetDestination(feet + 2 * SampleInput.Walk);
            }
            if (SampleInput.WasPressed(KeyCode.Space) && world is { IsDisposed: false })
            {
                Blast(world, feet);
            }
            playerLook.sharedMaterial = stage.MaterialOf(Time.time < flashUntil ? Color.yellow : Color.white);
        }

        private void Blast(World arena, Vector3 center)
        {
            AgentId hero = player.Id;
            foreach (AgentPose pose in arena.Agents.Poses())
            {
                Vector3 away = pose.Position() - center;
                if (away.magnitude < BlastRadius && pose.Agent != hero)
                {
                    Vector3 push = away.normalized * (BlastRadius - away.magnitude);
                    arena.Agents.KnockBack(pose.Agent, push, BlastSeconds);
                    arena.NavEnemies.Stun(pose.Agent, StunSeconds);
                }
            }
        }

        // The driver has ticked the world by now.
        private void LateUpdate()
        {
            if (world is not { IsDisposed: false })
            {
                return;
            }
            AgentId hero = player.Id;
            Vector3 lift = ChaserSize.y / 2 * Vector3.up;
            foreach (ref readonly AgentPose pose in world.Agents.Poses())
            {
                if (pose.Agent != hero)
                {
                    InstanceBatch batch = pose.State == NavState.Stunned ? stunned : running;
                    Vector3 center = pose.Position() + lift;
                    batch.Add(Matrix4x4.TRS(center, pose.Rotation(), ChaserSize));
                }
            }
            running.Flush();
            stunned.Flush();
        }

        private void OnAttackHit(AgentId chaser, NavTargetId target, float damage)
        {
            HitsTaken++;
            flashUntil = Time.time + FlashSeconds;
        }

        // The world outlives the scene, and the chasers have no component to take them out of it.
        private void OnDestroy()
        {
            if (world is { IsDisposed: false })
            {
                world.NavEnemies.AttackHit -= OnAttackHit;
                world.Agents.Remove(Array.FindAll(chasers, world.Agents.Exists));
            }
        }
    }
}
