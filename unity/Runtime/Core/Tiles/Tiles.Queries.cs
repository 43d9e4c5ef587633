#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    // Each kind of query has a buffer of its own, so that one result can be walked while another is asked for.
    public sealed unsafe partial class Tiles
    {
        private readonly ResultBuffer<Cell> view = new ResultBuffer<Cell>();
        private readonly ResultBuffer<Cell> explored = new ResultBuffer<Cell>();
        private readonly ResultBuffer<Cell> line = new ResultBuffer<Cell>();
        private readonly ResultBuffer<Cell> path = new ResultBuffer<Cell>();
        private readonly ResultBuffer<ReachableTile> reachable = new ResultBuffer<ReachableTile>();

        /// <summary>The cells that can be seen from a cell, walls included. Valid until the next such call.</summary>
        /// <remarks>With <paramref name="explore"/>, they are also marked as explored.</remarks>
        public ReadOnlySpan<Cell> FieldOfView(
            BoardId board, Cell origin, int radius, RangeShape shape = RangeShape.Square, bool explore = false) =>
            NativeMethods.foewise_board_field_of_view(
                world.Id, board, origin, radius, shape, Flag.Bits(explore), view);

        /// <summary>Every explored cell, row by row. Valid until the next such call.</summary>
        public ReadOnlySpan<Cell> ExploredCells(BoardId board) =>
            NativeMethods.foewise_board_explored_cells(world.Id, board, explored);

        /// <summary>Makes every cell unexplored.</summary>
        public void ForgetExplored(BoardId board) =>
            NativeMethods.foewise_board_forget_explored(world.Id, board).Check();

        /// <summary>Whether two cells see each other, at any distance. It is the same in both directions.</summary>
        public bool HasLineOfSight(BoardId board, Cell from, Cell to) => world.Queries.HasLineOfSight(board, from, to);

        /// <summary>
        /// The cells that a projectile crosses after <paramref name="from"/>, up to <paramref name="to"/> or the
        /// first opaque tile. Valid until the next such call.
        /// </summary>
        public ReadOnlySpan<Cell> ProjectileLine(BoardId board, Cell from, Cell to, out bool arrives)
        {
            Flag clear;
            ReadOnlySpan<Cell> cells = NativeMethods.foewise_board_projectile_line(
                world.Id, board, from, to, line, &clear);
            arrives = clear;
            return cells;
        }

        /// <summary>A cheapest path, both ends included. Valid until the next such call.</summary>
        /// <remarks>Where there is none, it is empty and the cost is infinite.</remarks>
        public ReadOnlySpan<Cell> FindPath(
            BoardId board, Cell start, Cell goal, out double cost, Traveller? traveller = null)
        {
            double found;
            ReadOnlySpan<Cell> cells = NativeMethods.foewise_board_find_path(
                world.Id, board, start, goal, traveller ?? Traveller.Walker, path, &found);
            cost = found;
            return cells;
        }

        /// <summary>The tiles within a budget of a cell, that cell first. Valid until the next such call.</summary>
        public ReadOnlySpan<ReachableTile> Reachable(
            BoardId board, Cell start, float budget, Traveller? traveller = null) =>
            NativeMethods.foewise_board_reachable(
                world.Id, board, start, budget, traveller ?? Traveller.Walker, reachable);

        /// <summary>Measures the way to the nearest goal from each cell of an area, or of the whole board.</summary>
        public void DistanceMap(
            BoardId board, ReadOnlySpan<Cell> goals, DistanceMap map, CellArea? area = null,
            Traveller? traveller = null) => Fill(board, goals, map, area, traveller, flee: false);

        /// <summary>
        /// Measures the way from threats to safety, which passes a threat where that leads out of a dead end.
        /// </summary>
        public void FleeMap(
            BoardId board, ReadOnlySpan<Cell> threats, DistanceMap map, CellArea? area = null,
            Traveller? traveller = null) => Fill(board, threats, map, area, traveller, flee: true);

        private void Fill(
            BoardId board, ReadOnlySpan<Cell> goals, DistanceMap map, CellArea? area, Traveller? traveller, bool flee)
        {
            var def = new DistanceMapDef
            {
                Area = area ?? Info(board).Area,
                Traveller = traveller ?? Traveller.Walker,
                Flee = flee,
            };
            Span<TileDistance> room = map.Reserve(def.Area);
            fixed (Cell* cells = goals)
            fixed (TileDistance* distances = room)
            {
                NativeMethods.foewise_board_distance_map(
                    world.Id, board, &def, cells, goals.Length, distances, room.Length).Check();
            }
            map.Cover(def.Area);
        }
    }
}
