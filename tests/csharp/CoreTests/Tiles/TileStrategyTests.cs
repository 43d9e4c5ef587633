using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class TileStrategyTests : TileTest
    {
        [Test]
        public void AStrategySeesWhatTheEnemyPerceivesAndWhatTheBuiltInWouldDo()
        {
            Draw("e..@", "....");
            TurnRequest seen = default;
            void Sidestep(TileTurn turn)
            {
                seen = turn.Request;
                turn.MoveTo(new Cell(0, 1));
            }
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = Sidestep });

            Assert.AreEqual("Idle to Chase; Moved (0, 1)", Play());
            Assert.AreEqual((Player, new Cell(3, 0)), (seen.Target, seen.TargetCell));
            Assert.AreEqual((TurnAction.Move, new Cell(1, 0)), (seen.BuiltInAction, seen.BuiltInCell));

            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, null);
            StringAssert.Contains("Moved (1, ", Play());
        }

        [Test]
        public void TwoStrategiesThatHandOverToEachOtherAreCutOffAndTheOthersStillAct()
        {
            Draw("e.@e");
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, Strategy.HandingOverTo(EnemyState.Custom));
            Tiles.SetStrategy(Enemies[0], EnemyState.Custom, Strategy.HandingOverTo(EnemyState.Chase));
            var diagnostics = new List<string>();
            Tiles.Diagnostic += (_, text) => diagnostics.Add(text);

            StringAssert.Contains("CutOff (0, 0); Idle to Chase; Chase to Attack; Attacked (2, 0)", Play());
            StringAssert.Contains("Chase, Custom", diagnostics.Single());
        }

        [Test]
        public void AnIllegalChoiceIsThrownAfterTheTurnIfNobodyListens()
        {
            Draw("e...@e");
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = turn => turn.MoveTo(new Cell(3, 0)) });

            StringAssert.Contains("moved to (3, 0)", Assert.Throws<InvalidOperationException>(() => Play()).Message);
            Assert.AreEqual(TileEventKind.Attacked, Events.Last().Kind);
        }

        [TestCase("throws")]
        [TestCase("acts twice")]
        [TestCase("takes a turn")]
        [TestCase("names no state")]
        public void AFailingStrategyIsReportedAndItsEnemyWaits(string fault)
        {
            Draw("e...@e");
            void Fail(TileTurn turn)
            {
                if (fault == "names no state")
                {
                    turn.ChangeState((EnemyState)99);
                    return;
                }
                turn.BuiltInAction();
                Action blunder = fault switch
                {
                    "acts twice" => turn.Wait,
                    "takes a turn" => () => Tiles.TakeTurn(Board),
                    _ => () => throw new FormatException(),
                };
                blunder();
            }
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = Fail });
            var failures = new List<Exception>();
            World.HandlerFailed += failures.Add;

            Assert.AreEqual(
                "Idle to Chase; Waited StrategyFailed; Idle to Chase; Chase to Attack; Attacked (4, 0)", Play());
            Assert.AreEqual(1, failures.Count);
        }

        [Test]
        public void ASummonerSpawnsAndThenChangesToAStateOfItsOwn()
        {
            Draw("e..@");
            void Summon(TileTurn turn)
            {
                turn.Tiles.AddEnemy(turn.Board, turn.Request.BuiltInCell);
                turn.Wait();
                turn.ChangeState(EnemyState.Custom);
            }
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = Summon });
            Tiles.SetStrategy(Enemies[0], EnemyState.Custom, new Strategy { Check = _ => true, Act = _ => { } });

            Assert.AreEqual("Idle to Chase; Chase to Custom; Waited Chosen", Play());
            Assert.AreEqual("Waited Chosen; Idle to Chase; Moved (2, 0)", Play());
        }

        [TestCase("enemy")]
        [TestCase("board")]
        [TestCase("world")]
        public void AStrategyMayRemoveWhatItRunsOn(string removed)
        {
            Draw("e..@");
            Tiles tiles = Tiles;
            Action remove = removed switch
            {
                "enemy" => () => tiles.Remove(Enemies[0]),
                "board" => () => tiles.RemoveBoard(Board),
                _ => World.Dispose,
            };
            tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = _ => remove() });

            Assert.AreEqual("", Play());
            Assert.IsTrue(World.IsDisposed || !tiles.Exists(Enemies[0]));
        }

        [Test]
        public void ATurnThatWasSavedInsideAStrategyCanBeFinishedAfterARestore()
        {
            Draw("e...@..e");
            byte[]? saved = null;
            void SaveAndChase(TileTurn turn)
            {
                saved ??= World.Save().ToArray();
                turn.BuiltInAction();
            }
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = SaveAndChase });
            Play();
            ulong unbroken = World.StateHash();

            World.Restore(saved);
            Assert.IsTrue(Tiles.Info(Board).InTurn);
            Tiles.ContinueTurn(Board);

            Assert.AreEqual(unbroken, World.StateHash());
        }

        [Test]
        public void ARollbackBringsBackARemovedEnemyWithItsStrategy()
        {
            Draw("e..@");
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy { Act = turn => turn.Wait() });
            byte[] saved = World.Save().ToArray();
            Tiles.Remove(Enemies[0]);

            World.Restore(saved);

            Assert.AreEqual("Idle to Chase; Waited Chosen", Play());
        }

        [Test]
        public void AnEnemyThatAnotherWorldRestoresSaysThatItHasLostItsStrategy()
        {
            Draw("e..@");
            Tiles.SetStrategy(Enemies[0], EnemyState.Chase, new Strategy());
            using var other = new World();
            var level = new TextMap("....");
            other.Tiles.AddBoard(BoardDef.For(level.Area), level.Tiles);
            other.Restore(World.Save());

            var failure = Assert.Throws<InvalidOperationException>(
                () => other.Tiles.TakeTurn(new BoardId(other.AdoptId(Board.Bits))));

            StringAssert.Contains("SetStrategy again", failure.Message);
        }

        [Test]
        public void AHandlerThatThrowsLosesNoEvent()
        {
            Draw("e@e");
            Tiles.Attacked += _ => throw new FormatException();

            Assert.AreEqual(2, Assert.Throws<AggregateException>(() => Play()).InnerExceptions.Count);
            Assert.AreEqual(6, Events.Count);
        }

        [Test]
        public void AnEnemyThatAHandlerRemovesRaisesNothingMoreAndItsSuccessorPlays()
        {
            Draw("@e");
            void Replace(TileEvent happened)
            {
                Tiles.StateChanged -= Replace;
                Tiles.Remove(happened.Actor);
                Tiles.AddEnemy(Board, happened.From);
            }
            Tiles.StateChanged += Replace;

            Assert.AreEqual("Idle to Chase", Play());
            StringAssert.Contains("Attacked", Play());
        }

        [Test]
        public void APlayerThatDiesOfTheFirstAttackGetsNoSecond()
        {
            Draw("e@e");
            Tiles.Attacked += happened => Tiles.Remove(happened.Target);

            Play();

            Assert.AreEqual(1, Events.Count(happened => happened.Kind == TileEventKind.Attacked));
        }

        [Test]
        public void AHandlerMayDisposeTheWorld()
        {
            Draw("e@e");
            Tiles.StateChanged += _ => World.Dispose();

            Assert.AreEqual("Idle to Chase", Play());
        }
    }
}
