using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using static Foewise.Tests.NavStage;

namespace Foewise.Tests
{
    /// <summary>Handlers and strategies that do their worst.</summary>
    public sealed class NavHandlerTests
    {
        [Test]
        public void AHandlerThatThrowsStopsNoOtherEvent()
        {
            using NavStage stage = Brawl(out _);
            stage.World.NavEnemies.StateChanged += _ => throw new InvalidOperationException();

            Assert.AreEqual(3, Assert.Throws<AggregateException>(stage.Tick).InnerExceptions.Count);
            Assert.AreEqual(3, stage.Hits.Count);
            stage.Tick();
        }

        [Test]
        public void AHandlerThatRemovesEnemiesAndSpawnsOthersGetsNoEventOfTheDead()
        {
            using NavStage stage = Brawl(out AgentId[] enemies);
            var attackers = new List<AgentId>();
            AgentId heir = default;
            stage.World.NavEnemies.AttackHit += (enemy, _, _) => attackers.Add(enemy);
            stage.World.NavEnemies.StateChanged += change =>
            {
                if (change.Enemy == enemies[0])
                {
                    stage.World.Agents.Remove(enemies.AsSpan(0, 2));
                    heir = stage.Enemy(Sentry, At(0, -1));
                }
            };
            stage.Run(0.1f);

            Assert.IsTrue(attackers.SequenceEqual(new[] { enemies[2], heir }));
        }

        [Test]
        public void ATargetThatAHandlerRemovesIsHitNoMore()
        {
            using NavStage stage = Brawl(out _);
            stage.World.NavEnemies.AttackHit += (_, target, _) => stage.World.NavTargets.Remove(target);
            stage.Run(2);
            Assert.AreEqual(1, stage.Hits.Count);
        }

        [Test]
        public void ASaveInsideAHandlerHoldsTheEventsThatHaveYetToBeDelivered()
        {
            using NavStage stage = Brawl(out _);
            var saves = new List<(byte[] Bytes, ulong Hash)>();
            void Save(AgentId enemy, NavTargetId target, float damage)
            {
                ulong hash = stage.World.StateHash();
                saves.Add((stage.World.Save().ToArray(), hash));
            }
            stage.World.NavEnemies.AttackHit += Save;
            stage.Tick();
            stage.World.NavEnemies.AttackHit -= Save;
            Assert.AreEqual((3, 3), (stage.Story.Count, stage.Hits.Count));

            for (int delivered = 1; delivered <= 3; delivered++)
            {
                stage.Hits.Clear();
                stage.World.Restore(saves[delivered - 1].Bytes);
                Assert.AreEqual(saves[delivered - 1].Hash, stage.World.StateHash());
                stage.World.DispatchEvents();
                Assert.AreEqual(3 - delivered, stage.Hits.Count);
            }
        }

        [Test]
        public void AHandlerMayDisposeTheWorld()
        {
            using NavStage stage = Brawl(out _);
            stage.World.NavEnemies.StateChanged += _ => stage.World.Dispose();
            stage.Tick();
            Assert.AreEqual((1, 0), (stage.Story.Count, stage.Hits.Count));
            Assert.Throws<ObjectDisposedException>(stage.Tick);
        }

        [Test]
        public void AStrategyCanAddAStateAndHandBack()
        {
            using NavStage stage = Hall();
            AgentId wolf = stage.Enemy(Sentry, Vec3.Zero);
            stage.Player(At(0, 4));
            NavEnemies enemies = stage.World.NavEnemies;
            enemies.SetStrategy(wolf, NavState.Idle, new Scripted(enemy =>
                enemy.ProposedState == NavState.Attacking
                    ? NavDecision.ChangeState(NavState.Custom1)
                    : NavDecision.BuiltIn));
            enemies.SetStrategy(wolf, NavState.Custom1, new Scripted(enemy =>
                enemy.SecondsInState < 2 ? NavDecision.Face : NavDecision.ChangeState(NavState.Attacking)));

            stage.RunUntil(4, () => stage.Hits.Count > 0);
            string story = string.Join(", ", stage.Story);
            Assert.AreEqual("Idle to Custom1: Commanded, Custom1 to Attacking: Commanded", story);
            Assert.Greater(stage.Hits[0], 2.5);
        }

        [Test]
        public void StrategiesThatThrowChooseBadlyOrRemoveEnemiesHoldUpNoOne()
        {
            using NavStage stage = Hall();
            World world = stage.World;
            var failures = new List<string>();
            world.HandlerFailed += failure => failures.Add(failure.Message);
            AgentId[] enemies = Block(At(-9, 0), 5, 5, spacing: 3)
                .Select(place => stage.Enemy(Sentry, place)).ToArray();
            Func<NavEnemyInfo, NavDecision>[] scripts =
            {
                _ => throw new InvalidOperationException("a bug"),
                _ => NavDecision.MoveTo(At(float.NaN, 0), 1),
                enemy =>
                {
                    world.Agents.Remove(new[] { enemy.Agent, enemies[3] });
                    return NavDecision.Stand;
                },
                _ => throw new InvalidOperationException("asked about the dead"),
                _ => NavDecision.MoveTo(At(3, 9), 2),
            };
            for (int i = 0; i < enemies.Length; i++)
            {
                world.NavEnemies.SetStrategy(enemies[i], NavState.Idle, new Scripted(scripts[i]));
            }
            stage.Tick();

            Assert.AreEqual(2, failures.Count);
            Assert.AreEqual("a bug", failures[0]);
            StringAssert.Contains("point is", failures[1]);
            Assert.AreEqual(At(3, 9), world.Agents.Info(enemies[4]).Destination);
        }

        [Test]
        public void AStrategyMayDisposeTheWorld()
        {
            using NavStage stage = Hall();
            int calls = 0;
            var strategy = new Scripted(_ =>
            {
                calls++;
                stage.World.Dispose();
                return NavDecision.Stand;
            });
            stage.World.NavEnemies.SetStrategy(stage.Enemy(Sentry, At(0, 0)), NavState.Idle, strategy);
            stage.World.NavEnemies.SetStrategy(stage.Enemy(Sentry, At(3, 0)), NavState.Idle, strategy);
            stage.Tick();
            Assert.AreEqual(1, calls);
        }

        [TestCase(0)]
        [TestCase(3)]
        public void ARollbackBringsBackARemovedEnemyWithItsStrategy(int successors)
        {
            using NavStage stage = Hall();
            AgentId enemy = stage.Enemy(Sentry, Vec3.Zero);
            var strategy = new Scripted(_ => NavDecision.MoveTo(At(9, 0), 2));
            stage.World.NavEnemies.SetStrategy(enemy, NavState.Idle, strategy);
            byte[] saved = stage.World.Save().ToArray();
            stage.Run(1);
            ulong expected = stage.World.StateHash();

            stage.World.Agents.Remove(enemy);
            for (int i = 0; i < successors; i++)
            {
                AgentId successor = stage.Enemy(Sentry, Vec3.Zero);
                stage.World.NavEnemies.SetStrategy(successor, NavState.Idle, new Scripted(_ => NavDecision.Stand));
                stage.World.Agents.Remove(successor);
            }
            stage.World.Restore(saved);
            stage.Run(1);
            Assert.AreEqual(expected, stage.World.StateHash());
            Assert.Greater(stage.Position(enemy).X, 1);
        }

        /// <summary>Three enemies who each notice and hit the player in the first tick.</summary>
        private static NavStage Brawl(out AgentId[] enemies)
        {
            NavStage stage = Hall();
            stage.Player(Vec3.Zero);
            enemies = Block(At(-1.1f, -1), 3, 3, spacing: 1.1f).Select(place => stage.Enemy(Sentry, place)).ToArray();
            return stage;
        }
    }
}
