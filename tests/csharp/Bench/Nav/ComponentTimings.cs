using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Foewise.Testing;
using UnityEngine;

namespace Foewise.Bench
{
    /// <summary>A frame of NavEnemy components on the double, beside the tick of the same enemies alone.</summary>
    public sealed class ComponentTimings : ITimings
    {
        private const int WarmUpFrames = 30, Frames = 120, Runs = 3;
        private const float Spacing = 4;

        private enum Activity { Chasing, Wandering, Standing }

        public void Run()
        {
            PrintRow("mean frame", new[] { "core tick", "main thread", "at worst", "in jobs", "main/tick" });
            foreach (Activity activity in new[] { Activity.Chasing, Activity.Wandering, Activity.Standing })
            {
                Time(1000, activity, "", _ => { });
            }
            Time(1000, Activity.Chasing, ", in the background", _ => FoewiseDriver.TickInBackground = true);
            Time(1000, Activity.Chasing, ", colliders at the feet", enemy => AddCapsule(enemy, Vector3.up));
            Time(1000, Activity.Chasing, ", colliders at the middle", enemy => AddCapsule(enemy, Vector3.zero));
            Time(1000, Activity.Chasing, ", animators", AddAnimator);
            Time(100, Activity.Chasing, "", _ => { });
            Time(10_000, Activity.Chasing, "", _ => { });
        }

        private static void AddCapsule(GameObject enemy, Vector3 center)
        {
            CapsuleCollider capsule = enemy.AddComponent<CapsuleCollider>();
            (capsule.center, capsule.height) = (center, 2);
            enemy.transform.position += Vector3.up - center;
        }

        private static void AddAnimator(GameObject enemy) => enemy.AddComponent<Animator>()
            .Define(AnimatorControllerParameterType.Bool, "Moving")
            .Define(AnimatorControllerParameterType.Float, "Speed");

        /// <summary>Runs are identical, so a frame's least time leaves out the machine's other work.</summary>
        private static void Time(int count, Activity activity, string extra, Action<GameObject> equip)
        {
            Frame[][] runs = Enumerable.Range(0, Runs).Select(_ => Play(count, activity, equip)).ToArray();
            double[] Least(Func<Frame, double> part) =>
                Enumerable.Range(WarmUpFrames, Frames).Select(frame => runs.Min(run => part(run[frame]))).ToArray();

            double tick = Least(frame => frame.Tick).Average();
            double[] main = Least(frame => frame.MainThread);
            double[] times = { tick, main.Average(), main.Max(), Least(frame => frame.Jobs).Average() };
            string ratio = FormattableString.Invariant($"{main.Average() / tick:F2}x");
            string name = $"{count} {activity.ToString().ToLowerInvariant()}{extra}";
            PrintRow(name, times.Select(Timing.Duration).Append(ratio));
        }

        private static Frame[] Play(int count, Activity activity, Action<GameObject> equip)
        {
            Engine.EnterPlayMode();
            FoewiseDriver.Configure(worldSeed: 1, threads: 1);
            NavEnemyDef mind = MindFor(activity);
            using var core = new World(new WorldDef { Seed = 1, ThreadCount = 1 });
            Populate(core, count, mind, equip);
            RestOfTheFrame rest = new GameObject("Game").AddComponent<RestOfTheFrame>();

            var frames = new Frame[WarmUpFrames + Frames];
            for (int frame = 0; frame < frames.Length; frame++)
            {
                JobQueue.TimeInJobs.Reset();
                double tick = Once(() => core.Tick(Engine.FrameSeconds));
                double whole = Once(() => Engine.Step());
                double jobs = JobQueue.TimeInJobs.Elapsed.TotalMilliseconds * 1e6;
                frames[frame] = new Frame { Tick = tick, MainThread = whole - jobs - rest.Nanoseconds, Jobs = jobs };
            }
            Engine.ExitPlayMode();
            GameLog.ThrowIfErrors();
            return frames;
        }

        private static NavEnemyDef MindFor(Activity activity)
        {
            NavEnemyDef mind = NavEnemyDef.Default;
            mind.DetectDistance = activity == Activity.Chasing ? 1000 : 0;
            mind.MaxWanderDistance = activity == Activity.Standing ? 0 : mind.MaxWanderDistance;
            mind.MinWanderWaitTime = mind.MaxWanderWaitTime = 0;
            return mind;
        }

        /// <summary>Puts the same floor, player and enemies in the scene and in a world without components.</summary>
        private static void Populate(World core, int count, NavEnemyDef mind, Action<GameObject> equip)
        {
            int columns = (int)Math.Ceiling(Math.Sqrt(count));
            float side = Spacing * (columns + 4);
            Baked.Floors(new Rect(-side / 2, -side / 2, side, side));
            MeshId mesh = Soup.Room(side, side).AddTo(core);
            var player = new Vector3(1, 0, 1);
            new GameObject("Player") { transform = { position = player } }.AddComponent<NavTarget>();
            core.NavTargets.Add(UnityNavTargetDef.At(player));
            for (int index = 0; index < count; index++)
            {
                Vector3 feet = new Vector3(index % columns - columns / 2, 0, index / columns - columns / 2) * Spacing;
                core.NavEnemies.Add(AgentDef.Default, mind, UnityAgentPlacement.On(mesh, feet));
                var holder = new GameObject("Enemy") { transform = { position = feet } };
                equip(holder);
                NavEnemy enemy = holder.AddComponent<NavEnemy>();
                (enemy.detectDistance, enemy.maxWanderDistance) = (mind.DetectDistance, mind.MaxWanderDistance);
                (enemy.minWanderWaitTime, enemy.maxWanderWaitTime) = (mind.MinWanderWaitTime, mind.MaxWanderWaitTime);
            }
        }

        private static void PrintRow(string name, IEnumerable<string> cells) =>
            Console.WriteLine($"  {name,-44}{string.Concat(cells.Select(cell => cell.PadLeft(13)))}");

        private static double Once(Action work)
        {
            long start = Stopwatch.GetTimestamp();
            work();
            return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
        }

        /// <summary>Nanoseconds. The double runs jobs on the main thread, so their time is set apart.</summary>
        private struct Frame
        {
            public double Tick;
            public double MainThread;
            public double Jobs;
        }

        /// <summary>Stands for the engine's uncounted work before LateUpdate, which outlasts the tick.</summary>
        [DefaultExecutionOrder(2000)]
        private sealed class RestOfTheFrame : MonoBehaviour
        {
            public double Nanoseconds { get; private set; }

            // Any call waits for the tick.
            private void Update() => Nanoseconds = Once(() => FoewiseDriver.World.IsHostile(0, 1));
        }
    }
}
