#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>
    /// A world's boards, and the actors on them. A board is a tile map with a clock of its own. An actor is a
    /// target, which the game moves, or an enemy, which moves when its board takes a turn.
    /// </summary>
    public sealed unsafe partial class Tiles
    {
        private readonly World world;

        internal Tiles(World world)
        {
            this.world = world;
            turn = new TileTurn(this);
        }

        /// <summary>Adds a board, with one tile for each cell of its area, row by row from the lowest.</summary>
        public BoardId AddBoard(BoardDef def, ReadOnlySpan<TileDef> tiles)
        {
            BoardId board;
            fixed (TileDef* items = tiles)
            {
                NativeMethods.foewise_board_add(world.Id, &def, items, tiles.Length, &board).Check();
            }
            return board;
        }

        /// <summary>Gives a board a larger area between turns, with one tile for each of its cells.</summary>
        /// <remarks>Its present cells keep their tiles. Its actors, clock and explored tiles stay.</remarks>
        public void GrowBoard(BoardId board, CellArea area, ReadOnlySpan<TileDef> tiles)
        {
            fixed (TileDef* items = tiles)
            {
                NativeMethods.foewise_board_grow(world.Id, board, &area, items, tiles.Length).Check();
            }
        }

        /// <summary>Removes a board and every actor on it.</summary>
        public void RemoveBoard(BoardId board) => NativeMethods.foewise_board_remove(world.Id, board).Check();

        /// <summary>Whether an id names a board of this world.</summary>
        public bool Exists(BoardId board)
        {
            Flag exists;
            NativeMethods.foewise_board_exists(world.Id, board, &exists).Check();
            return exists;
        }

        /// <summary>A board's area, clock and number of actors.</summary>
        public BoardInfo Info(BoardId board)
        {
            BoardInfo info;
            NativeMethods.foewise_board_info(world.Id, board, &info).Check();
            return info;
        }

        /// <summary>A cell's tile and occupant, and whether it is explored. Outside the map it is a wall.</summary>
        public CellInfo CellInfo(BoardId board, Cell cell)
        {
            CellInfo info;
            NativeMethods.foewise_board_cell_info(world.Id, board, cell, &info).Check();
            return info;
        }

        /// <summary>Replaces one tile.</summary>
        public void SetTile(BoardId board, Cell cell, TileDef tile)
        {
            var edit = new TileEdit(cell, tile);
            NativeMethods.foewise_board_set_tiles(world.Id, board, &edit, 1).Check();
        }

        /// <summary>Replaces some tiles.</summary>
        /// <remarks>An actor on a tile that it may no longer enter stays there until it steps off.</remarks>
        public void SetTiles(BoardId board, ReadOnlySpan<TileEdit> edits)
        {
            fixed (TileEdit* items = edits)
            {
                NativeMethods.foewise_board_set_tiles(world.Id, board, items, edits.Length).Check();
            }
        }

        /// <summary>Sends the enemies within a round radius to investigate a cell, through walls too.</summary>
        /// <remarks>If an actor made the noise, only the enemies that are hostile to it take notice.</remarks>
        public void MakeNoise(BoardId board, Cell cell, int radius, TileActorId maker = default) =>
            NativeMethods.foewise_board_make_noise(world.Id, board, cell, radius, maker).Check();
    }
}
