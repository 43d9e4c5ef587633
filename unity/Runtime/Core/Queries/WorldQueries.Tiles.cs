#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public readonly unsafe partial struct WorldQueries
    {
        /// <summary>Lists the cells that can be seen from a cell, walls included.</summary>
        public bool TryFieldOfView(
            BoardId board, Cell origin, int radius, Span<Cell> cells, out int count,
            RangeShape shape = RangeShape.Square)
        {
            fixed (Cell* first = cells)
            fixed (int* total = &count)
            {
                return Fits(NativeMethods.foewise_board_field_of_view(
                    world, board, origin, radius, shape, Flag.Bits(false), first, cells.Length, total));
            }
        }

        /// <inheritdoc cref="Tiles.HasLineOfSight"/>
        public bool HasLineOfSight(BoardId board, Cell from, Cell to)
        {
            Flag sees;
            NativeMethods.foewise_board_has_line_of_sight(world, board, from, to, &sees).Check();
            return sees;
        }

        /// <summary>
        /// Lists the cells that a projectile crosses after <paramref name="from"/>, up to <paramref name="to"/> or the
        /// first opaque tile.
        /// </summary>
        public bool TryProjectileLine(
            BoardId board, Cell from, Cell to, Span<Cell> cells, out int count, out bool arrives)
        {
            Flag clear;
            fixed (Cell* first = cells)
            fixed (int* total = &count)
            {
                bool fits = Fits(NativeMethods.foewise_board_projectile_line(
                    world, board, from, to, first, cells.Length, total, &clear));
                arrives = clear;
                return fits;
            }
        }

        /// <summary>Lists the cells of a cheapest path on a board, both ends included.</summary>
        /// <remarks>Where there is none, the count is zero and the cost is infinite.</remarks>
        public bool TryFindPath(
            BoardId board, Cell start, Cell goal, Span<Cell> cells, out int count, out double cost,
            Traveller? traveller = null)
        {
            fixed (Cell* first = cells)
            fixed (int* total = &count)
            fixed (double* found = &cost)
            {
                return Fits(NativeMethods.foewise_board_find_path(
                    world, board, start, goal, traveller ?? Traveller.Walker, first, cells.Length, total, found));
            }
        }

        /// <summary>Lists the tiles within a budget of a cell, that cell first.</summary>
        public bool TryReachable(
            BoardId board, Cell start, float budget, Span<ReachableTile> tiles, out int count,
            Traveller? traveller = null)
        {
            fixed (ReachableTile* first = tiles)
            fixed (int* total = &count)
            {
                return Fits(NativeMethods.foewise_board_reachable(
                    world, board, start, budget, traveller ?? Traveller.Walker, first, tiles.Length, total));
            }
        }
    }
}
