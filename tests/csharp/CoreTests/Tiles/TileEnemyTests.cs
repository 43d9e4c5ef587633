using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class TileEnemyTests : TileTest
    {
        [Test]
        public void AnIdleEnemyBesideThePlayerAttacksOnTheFirstTurn()
        {
            Draw("@e");
            var attacks = new List<TileEvent>();
            Tiles.Attacked += attacks.Add;

            Assert.AreEqual("Idle to Chase; Chase to Attack; Attacked (0, 0)", Play());
            Assert.AreEqual((Enemies[0], Player), (attacks.Single().Actor, attacks.Single().Target));
            Assert.AreEqual(TileReason.InRange, Tiles.Info(Enemies[0]).Reason);
        }

        [Test]
        public void SightPastAWallAgreesInBothDirections()
        {
            Draw("@#.", "..e");
            (Cell player, Cell enemy) = (new Cell(0, 0), new Cell(2, 1));

            Assert.IsTrue(Tiles.HasLineOfSight(Board, player, enemy) && Tiles.HasLineOfSight(Board, enemy, player));
            Assert.IsTrue(Tiles.FieldOfView(Board, player, 10).IndexOf(enemy) >= 0);
            Assert.IsTrue(Tiles.FieldOfView(Board, enemy, 10).IndexOf(player) >= 0);
            StringAssert.Contains("Idle to Chase", Play());
        }

        [TestCase(2, 3, 4)]
        [TestCase(2, 4, 3)]
        [TestCase(3, 2, 4)]
        [TestCase(3, 4, 2)]
        [TestCase(4, 2, 3)]
        [TestCase(4, 3, 2)]
        public void EnemiesQueueInACorridorInAnyTurnOrder(int first, int second, int third)
        {
            Draw("######", "@.....", "######");
            int[] starts = { first, second, third };
            TileActorId[] queue = starts.Select(x => Tiles.AddEnemy(Board, new Cell(x, 1))).ToArray();

            Play(3);

            Assert.IsFalse(Play(20).Contains("Moved"));
            Assert.IsTrue(queue.Select(enemy => CellOf(enemy).X).SequenceEqual(starts.Select(x => x - 1)));
        }

        [Test]
        public void AChaserIsIdleWithinItsPatienceWhenADoorClosesOnTheLastSeenTile()
        {
            Draw("e....@.");
            Play();
            Assert.AreEqual(MoveResult.Moved, Tiles.TryMove(Player, new Cell(6, 0)));
            Tiles.SetTile(Board, new Cell(5, 0), TileDef.Door);

            Play(TileEnemyDef.Default.Patience);

            TileActorInfo chaser = Tiles.Info(Enemies[0]);
            Assert.AreEqual((EnemyState.Idle, TileReason.GaveUp), (chaser.State, chaser.Reason));
        }

        [Test]
        public void NeitherActorStepsOrStrikesBetweenTwoWalls()
        {
            Draw(".#", "#e");
            TileEnemyDef ally = TileEnemyDef.Default;
            ally.Team = Team.Players;
            TileActorId other = Tiles.AddEnemy(Board, new Cell(0, 0), ally);

            Assert.AreEqual("Idle to Chase; Waited NoPath; Idle to Chase; Waited NoPath", Play());
            Tiles.Remove(other);
            Assert.AreEqual(MoveResult.Blocked, Tiles.TryMove(Enemies[0], new Cell(0, 0)));
            Tiles.Teleport(Enemies[0], new Cell(0, 0));
            Assert.AreEqual(MoveResult.Blocked, Tiles.TryMove(Enemies[0], new Cell(1, 1)));
        }

        [Test]
        public void EightChasersEndOnThePlayersEightNeighbours()
        {
            Draw("eeee.......", "eeee.......", "...........", ".......@...", "...........", "...........");

            Play(15);

            Assert.IsTrue(Enemies.Select(enemy => CellOf(enemy) - CellOf(Player)).All(
                offset => Math.Max(Math.Abs(offset.X), Math.Abs(offset.Y)) == 1));
        }

        [Test]
        public void AnAreaAttackAnnouncesItsTilesATurnAhead()
        {
            Draw(".@..e");
            TileEnemyDef def = Tiles.GetDef(Enemies[0]);
            (def.Attack, def.AttackRange) = (AttackStrategy.Area, 4);
            Tiles.SetDef(Enemies[0], def);
            Cell[] announced = Array.Empty<Cell>();
            Tiles.Telegraphed += happened => announced = Tiles.TelegraphedCells(happened.Actor).ToArray();

            Play();

            Assert.IsTrue(announced.Select(cell => cell.X).OrderBy(x => x).SequenceEqual(Enumerable.Range(0, 3)));
            Assert.AreEqual("AreaStruck (1, 0); Attacked (1, 0)", Play());
        }

        [Test]
        public void NoiseDamageAndConditionsReachAnEnemy()
        {
            Draw("e...#@");
            Tiles.MakeNoise(Board, new Cell(1, 0), 5, Player);
            Assert.AreEqual("Idle to Chase; Moved (1, 0); Chase to Idle", Play(2));

            Tiles.Alert(Enemies[0], new Cell(3, 0));
            Tiles.SetCondition(Enemies[0], TileCondition.Rooted, 1);
            Assert.AreEqual("Idle to Chase; Waited Rooted; Moved (2, 0)", Play(2));
            Assert.AreEqual(TileReason.WasHurt, Events[0].Reason);
        }

        [Test]
        public void QueriesGiveLinesPathsRangesAndDistances()
        {
            Draw("..~..", ".#~#.");
            (Cell west, Cell east) = (new Cell(0, 0), new Cell(4, 0));
            var flier = new Traveller(MovementClasses.Walk | MovementClasses.Fly);
            var map = new DistanceMap();

            Assert.AreEqual((4, true), (Tiles.ProjectileLine(Board, west, east, out bool arrives).Length, arrives));
            Assert.IsTrue(Tiles.FindPath(Board, west, east, out double cost).IsEmpty && double.IsInfinity(cost));
            Assert.AreEqual((5, 4.0), (Tiles.FindPath(Board, west, east, out cost, flier).Length, cost));
            Assert.AreEqual(3, Tiles.Reachable(Board, west, 100).Length);

            Tiles.DistanceMap(Board, new[] { west, east }, map);
            Assert.AreEqual((1f, east), (map[new Cell(4, 1)], map.Next(new Cell(4, 1))));
            Assert.AreEqual(float.PositiveInfinity, map[new Cell(2, 0)]);
            Tiles.FleeMap(Board, new[] { west }, map, traveller: flier);
            Assert.AreEqual(east, map.Next(new Cell(3, 0)));
        }

        [Test]
        public void OnlyAFieldOfViewThatAsksToExploresTiles()
        {
            Draw(new string('.', 40) + "#.");
            ulong before = World.StateHash();
            Tiles.FieldOfView(Board, default, 3);
            Assert.AreEqual(before, World.StateHash());

            Assert.AreEqual(41, Tiles.FieldOfView(Board, default, 100, explore: true).Length);
            Assert.AreEqual(41, Tiles.ExploredCells(Board).Length);
            Assert.IsFalse(Tiles.CellInfo(Board, new Cell(41, 0)).Explored);
            Tiles.ForgetExplored(Board);
            Assert.AreEqual(before, World.StateHash());
        }

        [Test]
        public void RefusalsNameTheirCause()
        {
            Draw("@#");
            StringAssert.Contains(
                "another actor", Assert.Throws<FoewiseException>(() => Tiles.AddEnemy(Board, default)).Message);
            StringAssert.Contains(
                "speed is 0",
                Assert.Throws<FoewiseException>(() => Tiles.AddEnemy(Board, default, new TileEnemyDef())).Message);
            StringAssert.Contains(
                "cost is 0", Assert.Throws<FoewiseException>(() => Tiles.SetTile(Board, default, default)).Message);
            Assert.Throws<ArgumentOutOfRangeException>(() => TileDef.Floor.WithCost(256));
        }

        [Test]
        public void SteadyTurnsWithStrategiesAndQueriesMakeNoGarbage()
        {
            Draw("e.....e", "..#....", "...@...", "e.....e");
            Tiles.SetStrategy(Enemies[0], EnemyState.Attack, new Strategy());
            var map = new DistanceMap();
            int attacks = 0;
            Tiles.Attacked += _ => attacks++;

            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() =>
            {
                Tiles.TryMove(Player, CellOf(Player) + new Cell(attacks % 3 - 1, 0));
                Tiles.TakeTurn(Board);
                Tiles.FleeMap(Board, Tiles.FindPath(Board, default, new Cell(6, 3), out _), map);
                Tiles.FieldOfView(Board, CellOf(Player), 8, explore: true);
            }));
            Assert.Greater(attacks, 100);
        }
    }
}
