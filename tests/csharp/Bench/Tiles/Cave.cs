using System;
using System.Linq;

namespace Foewise.Bench
{
    /// <summary>A walled square strewn with pillars, with the player in a clearing at its centre.</summary>
    internal sealed class Cave : IDisposable
    {
        private readonly Random random = new Random(1);

        public Cave(int side)
        {
            Area = new CellArea(0, 0, side, side);
            Centre = new Cell(side / 2, side / 2);
            Map = new TileDef[side * side];
            for (int i = 0; i < Map.Length; i++)
            {
                var cell = new Cell(i % side, i / side);
                bool isBorder = cell.X % (side - 1) == 0 || cell.Y % (side - 1) == 0;
                Map[i] = isBorder || (random.Next(25) == 0 && Distance(cell) > 2) ? TileDef.Wall : TileDef.Floor;
            }
            Board = World.Tiles.AddBoard(BoardDef.For(Area), Map);
            Player = World.Tiles.AddTarget(Board, Centre);
        }

        public World World { get; } = new World();

        public CellArea Area { get; }

        public Cell Centre { get; }

        public TileDef[] Map { get; }

        public BoardId Board { get; }

        public TileActorId Player { get; }

        public string Label(string name) => $"tiles {Area.Width}²: {name}";

        public void Report(string name, Action work, int operations = 1) =>
            Timing.Report(Label(name), work, operations);

        /// <summary>Different floor cells, between two distances from the centre.</summary>
        public Cell[] FreeCells(int count, int nearest, int farthest, bool inSight = false) => Enumerable
            .Range(0, int.MaxValue)
            .Select(_ => Centre + new Cell(random.Next(-farthest, farthest), random.Next(-farthest, farthest)))
            .Where(cell => Distance(cell) >= nearest && Map[Area.IndexOf(cell)].IsWalkable)
            .Where(cell => !inSight || World.Tiles.HasLineOfSight(Board, Centre, cell))
            .Distinct()
            .Take(count)
            .ToArray();

        public void Dispose() => World.Dispose();

        private int Distance(Cell cell) => Math.Max(Math.Abs(cell.X - Centre.X), Math.Abs(cell.Y - Centre.Y));
    }
}
