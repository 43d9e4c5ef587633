using System;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class TileReactionTests : TileTest
    {
        [Test]
        public void AFastEnemyThatStepsOnAStunTrapStopsThereAndDoesNotHit()
        {
            Draw("e..@");
            TileEnemyDef fast = TileEnemyDef.Default;
            fast.Speed = 300;
            Tiles.SetDef(Enemies[0], fast);
            Tiles.SetMark(Board, new Cell(2, 0), 1);
            Tiles.Reacting += reaction => Tiles.SetCondition(reaction.Actor, TileCondition.Stunned, 1);

            Assert.AreEqual("Idle to Chase; Moved (1, 0); Moved (2, 0); Waited Stunned", Play());
        }

        [Test]
        public void OverwatchKillsARunnerInMidMove()
        {
            Draw("e......@");
            Tiles.SetWatch(Player, radius: 5);
            Tiles.Reacting += reaction =>
            {
                Assert.AreEqual((TileReactionKind.EnteredArea, Player), (reaction.Kind, reaction.Watcher));
                Tiles.Kill(reaction.Actor);
            };
            Tiles.Happened += Events.Add;

            Tiles.TakeTeamTurn(Board, Team.Monsters);

            Assert.AreEqual(
                "StateChanged 0, Moved 1, Moved 2, Died 2",
                string.Join(", ", Events.Select(happened => $"{happened.Kind} {happened.To.X}")));
            Assert.IsFalse(Tiles.Exists(Enemies[0]));
        }

        [Test]
        public void WhenTheFirstAttackerKillsItsVictimTheOthersChooseAgain()
        {
            Draw("e..", "@e.", "e..");
            TileActorId second = Tiles.AddTarget(Board, new Cell(2, 2));
            Tiles.Reacting += hit =>
            {
                if (hit.Victim == Player)
                {
                    Tiles.Kill(Player);
                }
            };

            Play();

            TileEvent[] deeds = Events.Where(happened => happened.Kind != TileEventKind.StateChanged).ToArray();
            Assert.AreEqual(
                "Attacked Died Attacked Moved", string.Join(" ", deeds.Select(happened => happened.Kind)));
            Assert.AreEqual((Player, second, second), (deeds[0].Target, deeds[2].Target, deeds[3].Target));
        }

        [Test]
        public void APushFromAReactionSetsOffATrapAndTellsItsEnd()
        {
            Draw("e@....");
            Tiles.SetMark(Board, new Cell(3, 0), 1);
            MoveReport knockback = default;
            Tiles.Reacting += reaction =>
            {
                if (reaction.Kind == TileReactionKind.AttackLanded)
                {
                    knockback = Tiles.Push(reaction.Victim, reaction.From, distance: 4);
                    return;
                }
                Tiles.StopMoving(reaction.Actor);
            };

            StringAssert.Contains("Attacked (1, 0); Moved (2, 0); Moved (3, 0)", Play());
            Assert.AreEqual((MoveResult.Interrupted, new Cell(3, 0)), (knockback.Result, knockback.Cell));
        }

        [Test]
        public void ASnapshotFromInsideAReactionGoesOnWithTheMove()
        {
            Draw("@....");
            Tiles.SetMark(Board, new Cell(1, 0), 1);
            byte[]? saved = null;
            int reactions = 0;
            Tiles.Reacting += _ =>
            {
                saved ??= World.Save().ToArray();
                reactions++;
            };
            Tiles.MoveAlong(Player, Tiles.FindPath(Board, new Cell(0, 0), new Cell(4, 0), out _));
            Tiles.ContinueTurn(Board);
            ulong hash = World.StateHash();

            World.Restore(saved);
            Assert.AreEqual(new Cell(1, 0), CellOf(Player));
            Tiles.ContinueTurn(Board);

            Assert.AreEqual((hash, 3), (World.StateHash(), reactions));
        }

        [TestCase("throws", 3, 2)]
        [TestCase("takes a turn", 3, 2)]
        [TestCase("restores", 0, 0)]
        [TestCase("teleports", 4, 0)]
        public void AReactionMayDoAnything(string deed, int end, int failures)
        {
            Draw("@....");
            byte[] saved = World.Save().ToArray();
            Tiles.SetMark(Board, new Cell(1, 0), 1);
            Action act = deed switch
            {
                "throws" => () => throw new FormatException("oops"),
                "takes a turn" => () => Tiles.TakeTurn(Board),
                "restores" => () => World.Restore(saved),
                _ => () => Tiles.Teleport(Player, new Cell(4, 0)),
            };
            Tiles.Reacting += _ => act();
            World.HandlerFailed += _ => failures--;

            MoveReport report = Tiles.Pull(Player, new Cell(3, 0), distance: 9);

            Assert.AreEqual(end == 3 ? MoveResult.Moved : MoveResult.Interrupted, report.Result);
            Assert.AreEqual((end, 0, false), (CellOf(Player).X, failures, (bool)Tiles.Info(Board).InTurn));
        }

        [Test]
        public void ReactionsAndMovesMakeNoGarbage()
        {
            Draw("e@...", ".....");
            Tiles.SetMark(Board, new Cell(2, 0), 1);
            int reactions = 0;
            Tiles.Reacting += _ => reactions++;
            void Round()
            {
                Tiles.Push(Player, new Cell(0, 0), distance: 2);
                Tiles.MoveAlong(Player, Tiles.FindPath(Board, CellOf(Player), new Cell(1, 0), out _));
                Tiles.TakeTeamTurn(Board, Team.Monsters);
            }
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(Round, 50, 50));
            Assert.GreaterOrEqual(reactions, 500);
        }
    }
}
