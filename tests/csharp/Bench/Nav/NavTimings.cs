using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Foewise.Testing;

namespace Foewise.Bench
{
    public sealed class NavTimings : ITimings
    {
        private const int Horde = 5000;
        private const float TickSeconds = 1f / 30;

        public void Run()
        {
            Soup floor = Soup.Room(200, 200);
            TimeFrames(floor);
            foreach (int count in new[] { 10, Horde })
            {
                Console.WriteLine($"  among {count} enemies:");
                using var scene = new Scene(floor, count);
                scene.World.Tick(1);
                TimeBatches(scene);
                TimeBodies(scene);
                TimeTargets(scene);
                TimeMinds(scene);
                TimeHost(scene);
            }
        }

        /// <summary>Two identical worlds take turns: one does a whole frame, the other only the native tick.</summary>
        private static void TimeFrames(Soup floor)
        {
            using var whole = new Scene(floor, Horde);
            using var bare = new Scene(floor, Horde);
            ulong bareId = NativeIdOf(bare.World);
            int events = 0;
            whole.World.NavEnemies.StateChanged += _ => events++;
            whole.World.NavEnemies.AttackHit += (_, _, _) => events++;
            var frames = new (double Whole, double Bare)[300];
            for (int i = 0; i < frames.Length; i++)
            {
                Vec3 player = new Vec3(0.1f * i, 0, 0);
                bare.World.NavTargets.Move(bare.Player, player);
                long start = Stopwatch.GetTimestamp();
                _ = NativeTick(bareId, TickSeconds);
                long middle = Stopwatch.GetTimestamp();
                whole.World.NavTargets.Move(whole.Player, player);
                whole.World.Tick(TickSeconds);
                _ = whole.World.Agents.ChangedPoses();
                frames[i] = (Nanoseconds(Stopwatch.GetTimestamp() - middle), Nanoseconds(middle - start));
            }
            (double ours, double native) = frames.OrderBy(frame => frame.Whole / frame.Bare)
                .ElementAt(frames.Length / 2);
            Console.WriteLine(FormattableString.Invariant(
                $"  a frame of {Horde}, with poses: {Timing.Duration(ours)}, {ours / native - 1:P0} over Rust"));
        }

        [DllImport("foewise", EntryPoint = "foewise_world_tick")]
        private static extern int NativeTick(ulong world, float seconds);

        private static ulong NativeIdOf(World world)
        {
            const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            object id = typeof(World).GetProperty("Id", Any)!.GetValue(world)!;
            return (ulong)id.GetType().GetField("Bits", Any)!.GetValue(id)!;
        }

        private static double Nanoseconds(long ticks) => ticks * 1e9 / Stopwatch.Frequency;

        private static void TimeBatches(Scene scene)
        {
            (World world, int count) = (scene.World, scene.Enemies.Length);
            var ids = new AgentId[count];
            Timing.Report("all poses, for each", () => world.Agents.Poses(), count);
            Timing.Report("changed poses, for each", () => world.Agents.ChangedPoses(), count);
            Timing.Report("make a noise", () => world.NavEnemies.MakeNoise(Vec3.Zero, 10));
            Timing.Report("shout", () => world.NavEnemies.Shout(Vec3.Zero, 10, scene.Mind.Team));
            Timing.Report("shift the origin", () => world.ShiftOrigin(Vec3.Zero));
            byte[] saved = world.Save().ToArray();
            Timing.Report("save", () => world.Save());
            Timing.Report("restore", () => world.Restore(saved));
            Timing.Report("add and remove enemies in a batch, for each", () =>
            {
                world.NavEnemies.Add(scene.Body, scene.Mind, scene.Placements, ids);
                world.Agents.Remove(ids);
            }, count);
            world.Agents.Add(scene.Body, scene.Placements, ids);
            AgentDestination[] orders = ids.Select(id => new AgentDestination(id, Vec3.One)).ToArray();
            Timing.Report("set destinations in a batch, for each", () => world.Agents.SetDestinations(orders), count);
            world.Agents.Remove(ids);
        }

        private static void TimeBodies(Scene scene)
        {
            Agents agents = scene.World.Agents;
            AgentId agent = agents.Add(scene.Body, scene.Placements[0]);
            Timing.Report("add and remove an agent", () => agents.Remove(agents.Add(scene.Body, scene.Placements[1])));
            Timing.Report("whether an agent exists", () => agents.Exists(agent));
            Timing.Report("agent info", () => agents.Info(agent));
            Timing.Report("corners", () => agents.Corners(scene.Enemies[0]));
            Timing.Report("set agent settings", () => agents.SetDef(agent, scene.Body));
            Timing.Report("set a destination", () => agents.SetDestination(agent, Vec3.One));
            Timing.Report("follow a target", () => agents.Follow(agent, scene.Player));
            Timing.Report("clear a destination", () => agents.ClearDestination(agent));
            Timing.Report("attach no collider", () => agents.AttachCollider(agent, default));
            Timing.Report("stop", () => agents.SetStopped(agent, true));
            Timing.Report("warp", () => agents.Warp(agent, scene.Placements[2]));
            Timing.Report("nudge", () => agents.Nudge(agent, new Vec3(1e-4f, 0, 0), 90));
            Timing.Report("knock back", () => agents.KnockBack(agent, Vec3.One, 1));
        }

        private static void TimeTargets(Scene scene)
        {
            NavTargets targets = scene.World.NavTargets;
            NavTargetDef target = NavTargetDef.At(Vec3.Zero);
            Timing.Report("whether a target exists", () => targets.Exists(scene.Player));
            Timing.Report("get and set target settings", () => targets.SetDef(scene.Player, targets.GetDef(scene.Player)));
            Timing.Report("add and remove a target", () => targets.Remove(targets.Add(target)));
            Timing.Report("move a target", () => targets.Move(scene.Player, Vec3.Zero));
        }

        private static void TimeMinds(Scene scene)
        {
            NavEnemies enemies = scene.World.NavEnemies;
            AgentId enemy = scene.Enemies[0];
            Vec3[] route = { Vec3.Zero, Vec3.One, Vec3.Forward };
            var strategy = new BuiltIn();
            enemies.StateChanged += _ => { };
            Timing.Report("enemy info", () => enemies.Info(enemy));
            Timing.Report("get and set enemy settings", () => enemies.SetDef(enemy, enemies.GetDef(enemy)));
            Timing.Report("set a home", () => enemies.SetHome(enemy, Vec3.Zero));
            Timing.Report("land an attack", () => enemies.LandAttack(enemy));
            Timing.Report("decide", () => enemies.Decide(enemy, NavDecision.BuiltIn));
            Timing.Report("set a patrol", () => enemies.SetPatrol(enemy, route));
            Timing.Report("hurt", () => enemies.Hurt(enemy, scene.Player));
            Timing.Report("stun and change state, with their two events", () =>
            {
                enemies.Stun(enemy, 1);
                enemies.ChangeState(enemy, NavState.Attacking);
            });
            Timing.Report("set a strategy", () => enemies.SetStrategy(enemy, NavState.Attacking, strategy));
            Timing.Report("a tick, for each", () => scene.World.Tick(1e-4f), scene.Enemies.Length);
            Array.ForEach(scene.Enemies, each => enemies.SetStrategy(each, NavState.Attacking, strategy));
            Timing.Report("a tick with strategies, for each", () => scene.World.Tick(1e-4f), scene.Enemies.Length);
        }

        private static void TimeHost(Scene scene)
        {
            HostAgents host = scene.World.HostAgents;
            Array.ForEach(scene.Enemies, enemy => scene.World.Agents.Warp(enemy, AgentPlacement.ByHost(Vec3.One)));
            HostReport[] reports = scene.Enemies.Select(enemy => new HostReport { Agent = enemy }).ToArray();
            var probes = new HostProbe[16];
            var answers = new HostAnswer[probes.Length];
            Timing.Report("a frame of the host's exchange, for each", () =>
            {
                host.Report(reports);
                int taken = host.TakeProbes(probes);
                for (int i = 0; i < taken; i++)
                {
                    answers[i] = new HostAnswer { Agent = probes[i].Agent, Ticket = probes[i].Ticket };
                }
                host.AnswerProbes(answers.AsSpan(0, taken));
                scene.World.Tick(TickSeconds);
                _ = host.Orders();
            }, reports.Length);
        }

        private sealed class BuiltIn : INavStrategy
        {
            public NavDecision Decide(in NavEnemyInfo enemy) => NavDecision.BuiltIn;
        }

        /// <summary>Enemies who all chase one player, on one thread.</summary>
        private sealed class Scene : IDisposable
        {
            public Scene(Soup floor, int count)
            {
                MeshId mesh = floor.AddTo(World);
                NavEnemyDef mind = NavEnemyDef.Default;
                mind.DetectDistance = 1000;
                Mind = mind;
                Placements = floor.RandomPoints(count).Select(point => AgentPlacement.On(mesh, point)).ToArray();
                Enemies = new AgentId[count];
                World.NavEnemies.Add(Body, Mind, Placements, Enemies);
                Player = World.NavTargets.Add(NavTargetDef.At(Vec3.Zero));
            }

            public World World { get; } = new World(new WorldDef { ThreadCount = 1 });

            public AgentDef Body { get; } = AgentDef.Default;

            public NavEnemyDef Mind { get; }

            public AgentPlacement[] Placements { get; }

            public AgentId[] Enemies { get; }

            public NavTargetId Player { get; }

            public void Dispose() => World.Dispose();
        }
    }
}
