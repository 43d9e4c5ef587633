using System;
using System.Collections.Generic;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    public sealed class DriverTests : PlayTest
    {
        private readonly List<string> trace = new List<string>();

        [Test]
        public void TheWorldIsMadeOnFirstUseAndOutlivesScenes()
        {
            Assert.IsFalse(FoewiseDriver.IsRunning);
            World world = FoewiseDriver.World;
            Engine.LoadScene("Next", () => { });
            Assert.AreSame(world, FoewiseDriver.World);
            Assert.AreEqual(1, Engine.Find<DriverLoop>().Length);
        }

        [Test]
        public void EachPhaseRunsOnEverySystemBeforeTheNextPhase()
        {
            AddRecorder("a");
            AddRecorder("b");
            Engine.Step();
            string expected = "a Gather, b Gather, a Tick, b Tick, a Apply, b Apply, a Notify, b Notify";
            Assert.AreEqual(expected, string.Join(", ", trace));
        }

        [Test]
        public void TheTickFollowsTheTimeScale()
        {
            Recorder recorder = AddRecorder("a");
            Time.timeScale = 0.5f;
            Engine.Step(0.1f);
            Assert.AreEqual(0.05f, recorder.DeltaTime);
        }

        [Test]
        public void ASystemThatThrowsIsLoggedAndStopsNoOther()
        {
            AddRecorder("a").OnTick = () => throw new InvalidOperationException("oops");
            AddRecorder("b");
            Engine.Step();
            ExpectLog(LogType.Exception, "oops");
            Assert.AreEqual(8, trace.Count);
        }

        [Test]
        public void APanicIsLoggedOnceAndEndsTheFrames()
        {
            AddRecorder("a").OnTick = () => throw new FoewiseException(Status.Panicked, "broken");
            Engine.Run(1);
            ExpectLog(LogType.Exception, "broken");
            FoewiseDriver.DisposeWorld();
            Assert.AreEqual(new[] { "a Gather", "a Tick", "a Stop" }, trace);
        }

        [Test]
        public void DisposingInMidFrameEndsTheFrameAndTheNextUseStartsAfresh()
        {
            World first = FoewiseDriver.World;
            AddRecorder("a").OnTick = FoewiseDriver.DisposeWorld;
            Engine.Run(0.1f);
            Assert.AreEqual(new[] { "a Gather", "a Tick", "a Stop" }, trace);
            Assert.IsTrue(first.IsDisposed);
            Assert.IsFalse(FoewiseDriver.World.IsDisposed);
        }

        [Test]
        public void NothingMakesAWorldOnceAReloadIsAnnounced()
        {
            World world = FoewiseDriver.World;
            AddRecorder("a");
            Inspector.AnnounceReload();
            Assert.IsTrue(world.IsDisposed);
            Assert.AreSame(world, FoewiseDriver.World);
            Assert.IsNull(FoewiseDriver.Get<Recorder>());
        }

        [Test]
        public void SettingsWakeFirstAndChooseTheSeed()
        {
            Engine.LoadScene("Seeded", () =>
            {
                new GameObject().AddComponent<WorldUser>();
                Engine.SetField(new GameObject().AddComponent<FoewiseSettings>(), "seed", 7);
            });
            using var expected = new World(new WorldDef { Seed = 7 });
            Assert.AreEqual(expected.StateHash(), FoewiseDriver.World.StateHash());
            FoewiseDriver.Configure(7);
            Assert.Throws<InvalidOperationException>(() => FoewiseDriver.Configure(8));
        }

        [Test]
        public void TheSettingsComponentReachesTheCrowd()
        {
            Engine.LoadScene("Thrifty", () =>
                Engine.SetField(new GameObject().AddComponent<FoewiseSettings>(), "pathBudget", 500));
            Assert.AreEqual(500u, FoewiseDriver.World.Agents.CrowdDef.PathBudget);
        }

        [Test]
        public void SystemsFollowAShiftOnlyIfTheWorldAcceptsIt()
        {
            AddRecorder("a");
            Assert.Throws<FoewiseException>(() => FoewiseDriver.ShiftOrigin(Vector3.positiveInfinity));
            FoewiseDriver.ShiftOrigin(Vector3.one);
            Assert.AreEqual(new[] { "a ShiftOrigin" }, trace);
        }

        [Test]
        public void ABadTransformIsNamedOnceAndThenCostsNoGarbage()
        {
            var broken = new GameObject("Ghost");
            var nowhere = new Vector3(0, float.NaN, 0);
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Faults.Check(broken, nowhere)));
            Assert.AreSame(broken, GameLog.LastContext);
            ExpectLog(LogType.Error, "Ghost", "NaN");
            Assert.IsFalse(Faults.Check(broken, Vector3.right * 2e6f));
            Assert.IsTrue(Faults.Check(broken, Vector3.one, Quaternion.identity, -Vector3.one));
        }

        [Test]
        public void AnEmptyFrameMakesNoGarbage()
        {
            Assert.IsFalse(FoewiseDriver.World.IsDisposed);
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));
        }

        [Test]
        public void AComponentListKeepsItsOrderWhileHandlersChangeIt()
        {
            var list = new ComponentList<string>();
            Array.ForEach(new[] { "a", "b", "c", "d" }, item => list.Add(item));
            foreach (string item in list)
            {
                trace.Add(item);
                Array.ForEach(new[] { "a", "b", "c" }, gone => list.Remove(gone));
                list.Add("e");
            }
            Assert.AreEqual(new[] { "a", "d", "e" }, trace);
            Assert.AreEqual(new[] { "d", "e" }, list);
            Assert.IsTrue(list.Remove("d"));
            Assert.AreEqual(new[] { "e" }, list);
        }

        private Recorder AddRecorder(string name)
        {
            var recorder = new Recorder(name, trace);
            ((List<SceneSystem>)FoewiseDriver.RequireSession().Systems).Add(recorder);
            return recorder;
        }

        private sealed class WorldUser : MonoBehaviour
        {
            private void OnEnable() => Assert.IsFalse(FoewiseDriver.World.IsDisposed);
        }

        private sealed class Recorder : SceneSystem
        {
            private readonly string name;
            private readonly List<string> trace;

            public Recorder(string name, List<string> trace) : base(FoewiseDriver.World)
            {
                this.name = name;
                this.trace = trace;
            }

            public Action? OnTick { get; set; }

            public float DeltaTime { get; private set; }

            internal override void Gather() => Note();

            internal override void Tick(float deltaTime)
            {
                Note();
                DeltaTime = deltaTime;
                OnTick?.Invoke();
            }

            internal override void Apply() => Note();

            internal override void Notify() => Note();

            internal override void ShiftOrigin(Vector3 offset) => Note();

            internal override void Stop() => Note();

            private void Note([System.Runtime.CompilerServices.CallerMemberName] string phase = "") =>
                trace.Add($"{name} {phase}");
        }
    }
}
