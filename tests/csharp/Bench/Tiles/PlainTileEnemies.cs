using System;
using System.Collections.Generic;

namespace Foewise.Bench
{
    /// <summary>
    /// What a careful user would write instead: a range test and a line of sight for each enemy, and A* with a
    /// binary heap and reused arrays for each that sees the player. The map must have a border of walls.
    /// </summary>
    internal sealed class PlainTileEnemies
    {
        private const int SightRange = 10;
        private const float Diagonal = 1.41421356f;
        private const float OccupiedCost = 8;

        private readonly int width;
        private readonly bool[] open;
        private readonly bool[] occupied;
        private readonly float[] costs;
        private readonly int[] parents;
        private readonly int[] stamps;
        private readonly List<(float Estimate, float Cost, int Tile)> heap = new();
        private readonly Cell[] enemies;
        private int stamp;

        public PlainTileEnemies(CellArea area, TileDef[] tiles, Cell[] cells)
        {
            width = area.Width;
            open = Array.ConvertAll(tiles, tile => tile.IsWalkable);
            (occupied, costs) = (new bool[tiles.Length], new float[tiles.Length]);
            (parents, stamps) = (new int[tiles.Length], new int[tiles.Length]);
            enemies = (Cell[])cells.Clone();
            Array.ForEach(cells, cell => occupied[IndexOf(cell)] = true);
        }

        public void MoveIfFree(int enemy, Cell cell)
        {
            if (!occupied[IndexOf(cell)])
            {
                (occupied[IndexOf(enemies[enemy])], occupied[IndexOf(cell)]) = (false, true);
                enemies[enemy] = cell;
            }
        }

        public void TakeTurn(Cell player)
        {
            for (int enemy = 0; enemy < enemies.Length; enemy++)
            {
                Cell cell = enemies[enemy];
                int distance = Math.Max(Math.Abs(player.X - cell.X), Math.Abs(player.Y - cell.Y));
                if (distance > 1 && distance <= SightRange && Sees(cell, player, distance))
                {
                    int next = FirstStep(cell, player);
                    MoveIfFree(enemy, new Cell(next % width, next / width));
                }
            }
        }

        /// <summary>The tile after the start, or the start if there is no path.</summary>
        public int FirstStep(Cell from, Cell to)
        {
            (int start, int goal) = (IndexOf(from), IndexOf(to));
            stamp++;
            heap.Clear();
            Offer(start, start, 0, to);
            while (heap.Count > 0)
            {
                (_, float cost, int tile) = Pop();
                if (tile == goal)
                {
                    while (parents[tile] != start)
                    {
                        tile = parents[tile];
                    }
                    return tile;
                }
                if (cost <= costs[tile])
                {
                    Expand(tile, cost, to);
                }
            }
            return start;
        }

        private int IndexOf(Cell cell) => (cell.Y * width) + cell.X;

        private bool Sees(Cell from, Cell to, int steps)
        {
            for (int step = 1; step < steps; step++)
            {
                int x = (int)(from.X + ((float)(to.X - from.X) * step / steps) + 0.5f);
                int y = (int)(from.Y + ((float)(to.Y - from.Y) * step / steps) + 0.5f);
                if (!open[(y * width) + x])
                {
                    return false;
                }
            }
            return true;
        }

        private void Expand(int tile, float cost, Cell goal)
        {
            for (int rows = -width; rows <= width; rows += width)
            {
                for (int columns = -1; columns <= 1; columns++)
                {
                    int next = tile + rows + columns;
                    if (next != tile && open[next] && open[tile + rows] && open[tile + columns])
                    {
                        float step = (rows != 0 && columns != 0 ? Diagonal : 1) + (occupied[next] ? OccupiedCost : 0);
                        Offer(next, tile, cost + step, goal);
                    }
                }
            }
        }

        private void Offer(int tile, int parent, float cost, Cell goal)
        {
            if (stamps[tile] == stamp && costs[tile] <= cost)
            {
                return;
            }
            (stamps[tile], costs[tile], parents[tile]) = (stamp, cost, parent);
            (int dx, int dy) = (Math.Abs((tile % width) - goal.X), Math.Abs((tile / width) - goal.Y));
            var entry = (Estimate: cost + Math.Max(dx, dy) + ((Diagonal - 1) * Math.Min(dx, dy)), cost, tile);
            int place = heap.Count;
            heap.Add(entry);
            for (; place > 0 && heap[(place - 1) / 2].Estimate > entry.Estimate; place = (place - 1) / 2)
            {
                heap[place] = heap[(place - 1) / 2];
            }
            heap[place] = entry;
        }

        private (float Estimate, float Cost, int Tile) Pop()
        {
            var (best, last) = (heap[0], heap[^1]);
            int place = 0;
            for (int child = 1; child < heap.Count - 1; child = (2 * place) + 1)
            {
                child += heap[child + 1].Estimate < heap[child].Estimate ? 1 : 0;
                if (heap[child].Estimate >= last.Estimate)
                {
                    break;
                }
                heap[place] = heap[child];
                place = child;
            }
            heap[place] = last;
            heap.RemoveAt(heap.Count - 1);
            return best;
        }
    }
}
