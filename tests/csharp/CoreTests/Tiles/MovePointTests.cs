using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Foewise.Tests
{
    /// <summary>Move points against <see cref="Tiles.Reachable"/>, on seeded boards of walls, mud and doors.</summary>
    public sealed class MovePointTests : TileTest
    {
        private const int Side = 10;
        private const int Points = 4;
        private static readonly Traveller Opener = new Traveller(MovementClasses.Walk | MovementClasses.OpenDoors);

        [Test]
        public void ATargetGetsToExactlyTheTilesThatReachableListed()
        {
            var start = new Cell(5, 5);
            TileTargetDef def = TileTargetDef.Default;
            def.MovePoints = Points;
            for (int seed = 0; seed < 10; seed++)
            {
                BoardId board = AddRandomBoard(seed, start);
                TileActorId unit = Tiles.AddTarget(board, start, def);
                for (int index = 0; index < Side * Side; index++)
                {
                    HashSet<Cell> listed = Listed(board, start);
                    var goal = new Cell(index % Side, index / Side);
                    Tiles.MoveAlong(unit, Tiles.FindPath(board, start, goal, out _, Opener));

                    Assert.IsTrue(listed.Contains(CellOf(unit)), $"seed {seed}, goal {goal}");
                    Assert.AreEqual(listed.Contains(goal), CellOf(unit) == goal, $"seed {seed}, goal {goal}");
                    Tiles.Teleport(unit, start);
                    Tiles.TakeUnitTurn(unit);
                }
            }
        }

        [Test]
        public void WithFourMovePointsAnEnemyEndsOnlyOnTilesThatReachableListed()
        {
            Cell[] corners = { new Cell(0, 0), new Cell(9, 0), new Cell(0, 9), new Cell(9, 9) };
            TileEnemyDef def = TileEnemyDef.Default;
            (def.MovePoints, def.Movement, def.Idle) = (Points, Opener.Movement, IdleStrategy.Wander);
            int longMoves = 0;
            for (int seed = 0; seed < 60; seed++)
            {
                BoardId board = AddRandomBoard(seed, corners);
                Tiles.AddTarget(board, corners[0]);
                TileActorId[] units = corners.Skip(1).Select(cell => Tiles.AddEnemy(board, cell, def)).ToArray();
                for (int turn = 0; turn < 12; turn++)
                {
                    TileActorId unit = units[turn % units.Length];
                    Cell start = CellOf(unit);
                    HashSet<Cell> listed = Listed(board, start);
                    Tiles.TakeUnitTurn(unit);

                    Assert.IsTrue(listed.Contains(CellOf(unit)), $"seed {seed}, turn {turn}");
                    longMoves += Math.Abs(CellOf(unit).X - start.X) >= 3 ? 1 : 0;
                }
            }
            Assert.Greater(longMoves, 10);
        }

        private HashSet<Cell> Listed(BoardId board, Cell start) =>
            Tiles.Reachable(board, start, Points, Opener).ToArray().Select(tile => tile.Cell).ToHashSet();

        private BoardId AddRandomBoard(int seed, params Cell[] clear)
        {
            var (random, area) = (new Random(seed), new CellArea(0, 0, Side, Side));
            TileDef[] special = { TileDef.Wall, TileDef.Door, TileDef.Floor.WithCost(2), TileDef.Floor.WithCost(3) };
            TileDef[] tiles = Enumerable.Range(0, Side * Side)
                .Select(_ => random.Next(4) == 0 ? special[random.Next(special.Length)] : TileDef.Floor)
                .ToArray();
            Array.ForEach(clear, cell => tiles[area.IndexOf(cell)] = TileDef.Floor);
            return Tiles.AddBoard(BoardDef.For(area), tiles);
        }
    }
}
