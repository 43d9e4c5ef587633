using System;
using System.Collections.Generic;
using NUnit.Framework;
using static Foewise.Tests.NavStage;

namespace Foewise.Tests
{
    public sealed class BackgroundTickTests
    {
        private const float Seconds = 1f / 30;

        [Test]
        public void ItGivesTheSameBitsAndEventsWhateverFinishesIt()
        {
            var endings = new Action<World>[]
            {
                world => world.FinishTick(),
                world => world.DispatchEvents(),
                world => world.Save(),
                world => world.StateHash(),
                world => world.Tick(0),
            };
            using NavStage plain = Hunt(), background = Hunt();
            for (int tick = 0; tick < 100; tick++)
            {
                Action<World> end = endings[tick % endings.Length];
                background.World.StartTick(Seconds);
                plain.World.Tick(Seconds);
                end(background.World);
                end(plain.World);

                Assert.IsFalse(background.World.IsTicking);
                Assert.AreEqual(string.Join(";", plain.Story), string.Join(";", background.Story));
                Assert.AreEqual(plain.World.StateHash(), background.World.StateHash());
            }
            Assert.Greater(plain.Story.Count, 10);
        }

        [Test]
        public void ACallMeanwhileSeesItsResultButRunsNoHandler()
        {
            using NavStage stage = Hall();
            AgentId enemy = stage.Enemy(Hunter, At(0, 0));
            stage.Player(At(0, 20));

            stage.World.StartTick(1);

            Assert.Greater(stage.Position(enemy).Z, 1f);
            Assert.IsTrue(stage.World.IsTicking);
            Assert.AreEqual(0, stage.Story.Count);
            stage.World.FinishTick();
            Assert.AreEqual(1, stage.Story.Count);
        }

        [Test]
        public void ARestoreMeanwhileDropsItsStrategiesAndEvents()
        {
            using NavStage stage = Hunt();
            byte[] snapshot = stage.World.Save().ToArray();
            ulong hash = stage.World.StateHash();

            stage.World.StartTick(1);
            stage.World.Restore(snapshot);
            stage.World.FinishTick();

            Assert.AreEqual(hash, stage.World.StateHash());
            Assert.AreEqual(0, stage.Story.Count);
        }

        [Test]
        public void TheWorldCanBeDisposedMeanwhile()
        {
            NavStage stage = Hunt();
            stage.World.StartTick(2);
            stage.World.Dispose();
            stage.World.FinishTick();
            Assert.IsFalse(stage.World.IsTicking);
            Assert.AreEqual(0, stage.Story.Count);
        }

        [Test]
        public void BadTimeIsRefusedAtOnce()
        {
            using var world = new World();
            StringAssert.Contains("seconds", Assert.Throws<FoewiseException>(() => world.StartTick(-1)).Message);
            Assert.IsFalse(world.IsTicking);
        }

        /// <summary>Hunters, every other one of whom has a strategy that keeps its distance.</summary>
        private static NavStage Hunt()
        {
            NavStage stage = Hall();
            stage.Player(At(0, 10));
            var wary = new Scripted(enemy => enemy.TargetDistance < 8 ? NavDecision.Stand : NavDecision.BuiltIn);
            var enemies = new List<AgentId>();
            foreach (Vec3 spot in Block(At(-3, -3), count: 20, columns: 5))
            {
                enemies.Add(stage.Enemy(Hunter, spot));
                INavStrategy? strategy = enemies.Count % 2 == 0 ? wary : null;
                stage.World.NavEnemies.SetStrategy(enemies[^1], NavState.Attacking, strategy);
            }
            return stage;
        }
    }
}
