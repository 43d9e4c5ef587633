#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise.Samples.Dungeon
{
    /// <summary>One floor of the dungeon: a board that is made from rows of text, and its view.</summary>
    internal sealed class DungeonFloor
    {
        // The game's own numbers for marked tiles.
        internal const uint Trap = 1;
        internal const uint Stairs = 2;

        private readonly string[] rows;
        private readonly Vector2Int stairs;

        internal DungeonFloor(TileBoard board, string[] rows, SampleStage stage)
        {
            this.rows = rows;
            Board = board;
            board.SetLayout(BoardPlane.XZ, new Vector2(1, 1));
            board.SetMap(ReadTiles());
            foreach ((char symbol, Vector2Int cell) in Symbols())
            {
                if (symbol == '^')
                {
                    board.SetMark(cell, Trap);
                }
                else if (symbol is '>' or '<')
                {
                    board.SetMark(cell, Stairs);
                    stairs = cell;
                }
            }
            View = new DungeonView(board, stage);
        }

        internal TileBoard Board { get; }

        internal DungeonView View { get; }

        /// <summary>This floor's stairs, or the nearest free tile if an enemy stands on them.</summary>
        internal Vector2Int FindArrival() =>
            FoewiseDriver.World.Tiles.FindFreeCell(Board.Id, stairs, MovementClasses.Walk) ?? stairs;

        internal IEnumerable<(char Symbol, Vector2Int Cell)> Symbols()
        {
            for (int x = 0; x < rows[0].Length; x++)
            {
                for (int y = 0; y < rows.Length; y++)
                {
                    yield return (rows[rows.Length - 1 - y][x], new Vector2Int(x, y));
                }
            }
        }

        private TileDef[,] ReadTiles()
        {
            var tiles = new TileDef[rows[0].Length, rows.Length];
            foreach ((char symbol, Vector2Int cell) in Symbols())
            {
                tiles[cell.x, cell.y] = symbol switch
                {
                    '#' => TileDef.Wall,
                    '~' => TileDef.Water,
                    '+' => TileDef.Door,
                    _ => TileDef.Floor,
                };
            }
            return tiles;
        }
    }
}
