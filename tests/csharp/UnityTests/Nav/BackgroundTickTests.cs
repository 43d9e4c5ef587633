using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests.Nav
{
    /// <summary>The tick between Update and LateUpdate, and whatever scripts do while it runs.</summary>
    public sealed class BackgroundTickTests : NavTest
    {
        private Bystander bystander = null!;

        [SetUp]
        public void Start()
        {
            FoewiseDriver.TickInBackground = true;
            Field();
            bystander = new GameObject("Bystander").AddComponent<Bystander>();
        }

        [Test]
        public void LateUpdateSeesWhatItWouldWithoutIt()
        {
            string expected = Story(inBackground: false);
            StringAssert.Contains("Attacking", expected);
            Assert.AreEqual(expected, Story(inBackground: true));
        }

        [Test]
        public void TheSettingsComponentSwitchesItOn()
        {
            FoewiseDriver.TickInBackground = false;
            Spawn<FoewiseSettings>("Settings", default, made => Engine.SetField(made, "tickInBackground", true));
            Walker();
            var ticking = new List<bool>();
            bystander.Meanwhile = bystander.Late = () => ticking.Add(FoewiseDriver.World.IsTicking);
            Engine.Step();
            Assert.AreEqual(new[] { true, false }, ticking);
        }

        [Test]
        public void ATeleportMeanwhileIsKept()
        {
            NavAgent walker = Walker();
            Once(() => walker.transform.position = At(-20, 0));
            Engine.Step();
            AssertAt(At(-20, 0), walker, tolerance: 0.2f);
        }

        [Test]
        public void PushesMeanwhileAddToTheWalkAndTheTurn()
        {
            NavAgent walker = Walker(destination: At(29, 0));
            bystander.Meanwhile = () => walker.transform.position += At(0, 0.01f);
            Engine.Run(2);
            Assert.Greater(walker.transform.position.x, 7f);
            Assert.Greater(walker.transform.position.z, 1f);
            Assert.AreEqual(90f, walker.transform.eulerAngles.y, 10f);
        }

        [Test]
        public void ASaveMeanwhileHoldsTheEndOfTheFrame()
        {
            NavAgent walker = Walker();
            byte[] saved = Array.Empty<byte>();
            Once(() => saved = SavedGame.Save());
            Vector3 then = walker.transform.position;
            Engine.Run(1);
            Once(() => SavedGame.Load(saved));
            AssertAt(then, walker, tolerance: 0);
        }

        [Test]
        public void AShiftOfTheOriginMeanwhileIsNoTeleport()
        {
            NavAgent walker = Walker();
            Vector3 before = walker.transform.position;
            Once(() =>
            {
                Array.ForEach(Engine.Find<Transform>(), root => root.position += At(100, 0));
                FoewiseDriver.ShiftOrigin(At(100, 0));
            });
            AssertAt(before + At(100, 3.5f * Engine.FrameSeconds), walker);
        }

        [Test]
        public void HandlersThatAnotherCallSetsOffFindTheTransformsWritten()
        {
            NavAgent walker = Walker(destination: At(0, 4));
            float? gap = null;
            walker.Arrived += () => gap = Vector3.Distance(
                walker.transform.position, FoewiseDriver.World.Agents.Info(walker.Id).Position());
            bystander.Meanwhile = () => FoewiseDriver.World.DispatchEvents();
            Within(3, () => gap.HasValue);
            Assert.AreEqual(0f, gap!.Value);
        }

        [Test]
        public void BodiesMayComeAndGoMeanwhile()
        {
            (NavAgent doomed, NavAgent survivor) = (Walker(), Walker(start: At(5, 0), destination: At(5, 9)));
            Once(() =>
            {
                UnityEngine.Object.DestroyImmediate(doomed.gameObject);
                Guard(At(-9, 0));
            });
            Engine.Run(3);
            AssertAt(At(5, 9), survivor, tolerance: 0.2f);
            AssertAt(At(-9, 0), Engine.Find<NavEnemy>().Single());
        }

        [Test]
        public void TheWorldMayBeDisposedMeanwhile()
        {
            NavAgent walker = Walker();
            World first = FoewiseDriver.World;
            Once(FoewiseDriver.DisposeWorld);
            Engine.Step();
            Assert.IsTrue(first.IsDisposed && walker.isOnNavMesh);
        }

        [Test]
        public void ScriptsMayBeReloadedMeanwhile()
        {
            Walker();
            Once(Inspector.AnnounceReload);
            Assert.IsFalse(FoewiseDriver.IsRunning);
        }

        [Test]
        public void AFrameMakesNoGarbage()
        {
            Walker(destination: At(29, 29));
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));
        }

        private static NavAgent Walker(Vector3 start = default, Vector3? destination = null)
        {
            NavAgent walker = Body<NavAgent>(start, NavMovement.Native);
            walker.SetDestination(destination ?? At(0, 25));
            Engine.Run(0.6f);
            return walker;
        }

        /// <summary>What LateUpdate sees of a fight in each frame of a new world.</summary>
        private string Story(bool inBackground)
        {
            FoewiseDriver.DisposeWorld();
            FoewiseDriver.TickInBackground = inBackground;
            Health player = Player(At(0, 4));
            NavEnemy[] enemies = Enumerable.Range(-3, 7).Select(x => Body<NavEnemy>(At(2 * x, 0), default)).ToArray();
            List<string> story = Changes(enemies[3]);
            bystander.Late = () => story.Add(
                $"{FoewiseDriver.World.StateHash()} {player.Lost} {enemies[3].transform.position.z:R}");
            Engine.Run(2);
            bystander.Late = null;
            Assert.Greater(player.Lost, 0);
            foreach (Component actor in enemies.Append<Component>(player))
            {
                UnityEngine.Object.DestroyImmediate(actor.gameObject);
            }
            return string.Join("\n", story);
        }

        /// <summary>Runs one frame, in which this is done during the tick.</summary>
        private void Once(Action action)
        {
            bystander.Meanwhile = () =>
            {
                Assert.IsTrue(FoewiseDriver.World.IsTicking);
                action();
            };
            Engine.Step();
            bystander.Meanwhile = null;
        }

        /// <summary>Its Update follows the driver's, as coroutines and animation events do.</summary>
        [DefaultExecutionOrder(2000)]
        private sealed class Bystander : MonoBehaviour
        {
            public Action? Meanwhile { get; set; }

            public Action? Late { get; set; }

            private void Update() => Meanwhile?.Invoke();

            private void LateUpdate() => Late?.Invoke();
        }
    }
}
