using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    /// <summary>How reactions, forced moves, floors and the turns of units are shown.</summary>
    public sealed class TileMoveTests : TilePlayTest
    {
        [TestCase("TryMove")]
        [TestCase("Teleport")]
        [TestCase("Push")]
        public void MovingTheVictimFromAHandlerLeavesTheOtherAttacksTheirTime(string call)
        {
            Draw(".e..", "e@..", ".e..");
            var (times, aside) = (new List<float>(), new Vector2Int(2, 1));
            Action move = call switch
            {
                "TryMove" => () => Player.TryMove(aside),
                "Teleport" => () => Player.Teleport(aside),
                _ => () => Player.Push(new Vector2Int(0, 1)),
            };
            Player.OnAttacked.AddListener(_ =>
            {
                times.Add(Time.time);
                (times.Count == 1 ? move : () => { })();
            });

            PlayTurn();

            Assert.Greater(Math.Min(times[1] - times[0], times[2] - times[1]), 0.15f);
            AssertAt(Middle(2, 1), Player);
        }

        [Test]
        public void ARunnerThatOverwatchKillsIsShownUpToItsDeath()
        {
            Draw("e......@");
            TileEnemy runner = Enemies[0];
            Player.SetWatch(radius: 5);
            Board.Reacting += reaction => Board.Find(reaction.Actor)!.Kill();

            Board.TakeTeamTurn(Team.Monsters);
            Engine.Run(0.5f);
            Assert.IsTrue(runner.IsMoving && !runner.IsPlaced);
            Engine.Run(0.5f);

            AssertAt(Middle(2), runner);
            Assert.IsFalse(runner.gameObject.activeSelf || Board.IsAnimating);
        }

        [Test]
        public void AVictimIsHitThenPushedAndThenDies()
        {
            Draw("e..@..");
            Engine.SetField(Enemies[0], "speed", 400);
            var story = new List<string>();
            Player.OnAttacked.AddListener(_ => story.Add($"hit at {Player.transform.position.x - 0.5f}"));
            Board.Reacting += hit =>
            {
                story.Add(Player.Push(hit.From(), distance: 5).Result.ToString());
                Player.Kill(() => story.Add($"dead at {Player.transform.position.x - 0.5f}"));
            };

            PlayTurn();

            Assert.AreEqual("Blocked, hit at 3, dead at 5", string.Join(", ", story));
            Assert.IsTrue(Player.gameObject.activeSelf && !Player.enabled);
        }

        [Test]
        public void ATurnDoesNotCutShortTheMovesBeforeIt()
        {
            Draw("@e......", "........");
            Enemies[0].SetCondition(TileCondition.Stunned, 1);
            Enemies[0].Push(Player.Cell, distance: 3);
            Player.MoveAlong(Board.FindPath(Player.Cell, new Vector2Int(3, 0), out _));
            Board.TakeTurn();

            Engine.Run(0.5f);
            Assert.AreEqual(2, Player.transform.position.x, 0.15);
            Assert.AreEqual(3, Enemies[0].transform.position.x, 0.15);
            Engine.Run(1);
            AssertAt(Middle(3), Player);
            AssertAt(Middle(4), Enemies[0]);
        }

        [Test]
        public void ASwapIsShownSideBySide()
        {
            Draw("@e");
            Assert.AreEqual(MoveResult.Moved, Player.Swap(Enemies[0]));
            Assert.IsTrue(Player.IsMoving && Enemies[0].IsMoving);
            Engine.Run(0.5f);
            AssertAt(Middle(1), Player);
            AssertAt(Middle(0), Enemies[0]);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void UnitsAreShownOneAtATime(bool byTeam)
        {
            Draw("e..@..e");
            var story = new List<string>();
            Board.Played += happened => story.AddRange(happened.Kind == TileEventKind.StateChanged
                ? Array.Empty<string>()
                : new[] { $"{happened.Kind} {happened.To.X}" });
            if (byTeam)
            {
                Board.TakeTeamTurn(Team.Monsters);
            }
            else
            {
                Array.ForEach(Enemies, enemy => enemy.TakeTurn());
            }

            Engine.Run(0.8f);
            AssertAt(Middle(6), Enemies[1]);
            Assert.IsTrue(Engine.RunUntil(() => !Board.IsAnimating, 10));

            Assert.AreEqual("Moved 1, Moved 2, Attacked 3, Moved 5, Moved 4, Attacked 3", string.Join(", ", story));
        }

        [Test]
        public void StairsTakeThePlayerToAFloorBelowAndTheOldFloorStaysAsItWas()
        {
            TileBoard below = DrawTwoFloors();
            Player.SetCondition(TileCondition.Hidden, 3);
            Player.Look();
            Board.SetTile(new Vector2Int(2, 0), TileDef.Smoke);

            Player.TryMove(Vector2Int.right);
            Assert.AreSame(below, Player.Board);
            Engine.Step(1f / 6);
            AssertAt(Middle(0) + (Vector3.right / 2), Player);
            Engine.Run(0.5f);
            AssertAt(Middle(0) + (Vector3.forward * 10), Player);
            below.TakeTurn();
            Player.ChangeBoard(Board, Vector2Int.zero);

            AssertAt(Middle(0), Player);
            Assert.AreEqual(2, Player.Info.HiddenTurns);
            Assert.AreEqual(TileDef.Smoke, Board.GetTile(new Vector2Int(2, 0)));
            Assert.IsTrue(Board.IsExplored(new Vector2Int(3, 0)) && Enemies[0].IsPlaced);
            Assert.IsFalse(Enemies[0].Info.Target == Player.Id || below.IsExplored(Vector2Int.zero));
        }

        [Test]
        public void ASavedGameKeepsTheFloorThatThePlayerIsOnAndTheMarks()
        {
            TileBoard below = null!;
            Engine.LoadScene("Level", () => below = DrawTwoFloors());
            Player.TryMove(Vector2Int.right);
            below.SetMark(Vector2Int.right, 9);
            byte[] saved = SavedGame.Save();

            Engine.LoadScene("Level", () => below = DrawTwoFloors());
            Assert.IsEmpty(SavedGame.Load(saved));

            Assert.AreSame(below, Player.Board);
            AssertAt(Middle(0) + (Vector3.forward * 10), Player);
            Assert.AreEqual(9u, below.GetMark(Vector2Int.right));
        }

        [Test]
        public void ALevelThatEndsWhileDeathsAndStairsAreBeingShownLosesNeither()
        {
            DrawTwoFloors();
            Enemies[0].Push(new Vector2Int(4, 0));
            Enemies[0].Kill();
            Player.TryMove(Vector2Int.right);

            Board.Rebuild();
            Engine.Run(1);

            Assert.IsFalse(Enemies[0].gameObject.activeSelf);
            AssertAt(Middle(0) + (Vector3.forward * 10), Player);
        }

        [Test]
        public void TheDungeonSampleHasATrapAndStairs()
        {
            Spawn<Samples.Dungeon.DungeonSample>("Dungeon");
            Engine.Step();
            TileTarget player = Engine.Find<TileTarget>().Single();
            TileBoard first = player.Board;
            void Press(KeyCode key)
            {
                Keys.Tap(key);
                Engine.Run(2);
            }

            Press(KeyCode.A);
            Assert.Greater(player.Info.RootedTurns, 0);
            Press(KeyCode.A);
            Press(KeyCode.A);
            Assert.IsFalse(first == player.Board);
            AssertAt(player.Board.CellToWorld(player.Cell) + (Vector3.up * 0.4f), player);
        }

        /// <summary>The tile beside the player is the stairs to the board that this gives.</summary>
        private TileBoard DrawTwoFloors()
        {
            Draw("@..e");
            TileBoard below = Spawn<TileBoard>("Below", Vector3.forward * 10);
            below.SetMap(new[,] { { TileDef.Floor }, { TileDef.Floor } });
            Board.SetMark(Vector2Int.right, 1);
            Board.Reacting += stairs => Board.Find(stairs.Actor)!.ChangeBoard(below, Vector2Int.zero);
            return below;
        }
    }
}
