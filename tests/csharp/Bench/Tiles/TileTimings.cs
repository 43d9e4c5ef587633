using System;
using System.Linq;

namespace Foewise.Bench
{
    /// <summary>Each operation on boards, on generated caves of a small and of the largest size.</summary>
    public sealed class TileTimings : ITimings
    {
        private const int TurnsPerRound = 5;

        public void Run()
        {
            foreach (int side in new[] { 64, 4096 })
            {
                using var cave = new Cave(side);
                TimeMap(cave);
                TimeQueries(cave);
                TimeActors(cave);
            }
            foreach ((int side, int enemies, int chasers) in new[]
            {
                (64, 3, 1), (64, 10, 3), (64, 100, 10), (256, 1_000, 30), (1024, 5_000, 100), (4096, 100_000, 100),
            })
            {
                using var cave = new Cave(side);
                TimeTurns(cave, enemies, chasers);
            }
        }

        private static void TimeMap(Cave cave)
        {
            (Tiles tiles, BoardId board) = (cave.World.Tiles, cave.Board);
            TileEdit[] Patch(TileDef tile) => Enumerable.Range(0, 100)
                .Select(i => new TileEdit(new Cell(1 + (i % 10), 1 + (i / 10)), tile))
                .ToArray();
            (TileEdit[] walls, TileEdit[] floors) = (Patch(TileDef.Wall), Patch(TileDef.Floor));
            cave.Report("AddBoard and RemoveBoard", () =>
                tiles.RemoveBoard(tiles.AddBoard(BoardDef.For(cave.Area), cave.Map)));
            cave.Report("CellInfo", () => tiles.CellInfo(board, cave.Centre));
            cave.Report("Info of a board", () => tiles.Info(board));
            cave.Report("SetTile", () =>
            {
                tiles.SetTile(board, walls[0].Cell, TileDef.Wall);
                tiles.SetTile(board, walls[0].Cell, TileDef.Floor);
            }, 2);
            cave.Report("SetTiles, each of 100", () =>
            {
                tiles.SetTiles(board, walls);
                tiles.SetTiles(board, floors);
            }, 200);
        }

        private static void TimeQueries(Cave cave)
        {
            (Tiles tiles, BoardId board, Cell centre) = (cave.World.Tiles, cave.Board, cave.Centre);
            Cell[] goals = cave.FreeCells(20, 0, Math.Min(cave.Area.Width / 2, 200));
            Cell near = cave.FreeCells(1, 9, 10)[0];
            var map = new DistanceMap();
            var part = new CellArea(centre.X - 32, centre.Y - 32, 64, 64);
            Cell[] threats = cave.FreeCells(5, 0, 30);
            var plain = new PlainTileEnemies(cave.Area, cave.Map, Array.Empty<Cell>());
            cave.Report("FieldOfView, radius 8", () => tiles.FieldOfView(board, centre, 8));
            cave.Report("FieldOfView, radius 30, explored", () => tiles.FieldOfView(board, centre, 30, explore: true));
            cave.Report("ExploredCells", () => tiles.ExploredCells(board));
            cave.Report("ForgetExplored", () => tiles.ForgetExplored(board));
            cave.Report("HasLineOfSight", () => tiles.HasLineOfSight(board, centre, near));
            cave.Report("ProjectileLine", () => tiles.ProjectileLine(board, centre, near, out _));
            cave.Report("Reachable, budget 8", () => tiles.Reachable(board, centre, 8));
            cave.Report("DistanceMap, 64 by 64", () => tiles.DistanceMap(board, threats, map, part));
            cave.Report("FleeMap, 64 by 64", () => tiles.FleeMap(board, threats, map, part));
            Timing.Compare(
                cave.Label("FindPath"),
                () => Array.ForEach(goals, goal => tiles.FindPath(board, centre, goal, out _)),
                () => Array.ForEach(goals, goal => plain.FirstStep(centre, goal)),
                goals.Length);
        }

        private static void TimeActors(Cave cave)
        {
            (Tiles tiles, BoardId board) = (cave.World.Tiles, cave.Board);
            Cell[] cells = cave.FreeCells(1000, 2, cave.Area.Width / 2);
            var ids = new TileActorId[cells.Length];
            TileEnemyDef def = TileEnemyDef.Default;
            cave.Report("AddEnemy and Remove", () => tiles.Remove(tiles.AddEnemy(board, cells[0], def)));
            cave.Report("AddEnemies and Remove, each of 1,000", () =>
            {
                tiles.AddEnemies(board, cells, def, ids);
                Array.ForEach(ids, tiles.Remove);
            }, ids.Length);
            tiles.AddEnemies(board, cells, def, ids);
            cave.Report("Info of an actor", () => tiles.Info(ids[0]));
            cave.Report("GetDef and SetDef", () => tiles.SetDef(ids[0], tiles.GetDef(ids[0])));
            cave.Report("SetCondition", () => tiles.SetCondition(ids[0], TileCondition.Blind, 2));
            cave.Report("SetRoute of 8", () => tiles.SetRoute(ids[0], cells.AsSpan(0, 8)));
            cave.Report("SetState", () => tiles.SetState(ids[0], EnemyState.Idle));
            cave.Report("Alert", () => tiles.Alert(ids[0], cave.Centre));
            cave.Report("MakeNoise, radius 10", () => tiles.MakeNoise(board, cave.Centre, 10));
            cave.Report("TryMove and Teleport", () =>
            {
                tiles.TryMove(cave.Player, cave.Centre + new Cell(1, 0));
                tiles.Teleport(cave.Player, cave.Centre);
            });
        }

        /// <summary>Each round puts the chasers back, on both sides, and lets them close in.</summary>
        private static void TimeTurns(Cave cave, int count, int chaserCount)
        {
            Tiles tiles = cave.World.Tiles;
            Cell[] chasers = cave.FreeCells(chaserCount, 6, 10, inSight: true);
            Cell[] cells = chasers.Concat(cave.FreeCells(count - chaserCount, 12, cave.Area.Width / 2)).ToArray();
            var ids = new TileActorId[count];
            tiles.AddEnemies(cave.Board, cells, TileEnemyDef.Default, ids);
            var plain = new PlainTileEnemies(cave.Area, cave.Map, cells);
            int moves = 0;
            tiles.Moved += _ => moves++;
            void Ours()
            {
                for (int turn = 0; turn < TurnsPerRound; turn++)
                {
                    tiles.TakeTurn(cave.Board);
                }
                for (int i = 0; i < chasers.Length; i++)
                {
                    if (tiles.CellInfo(cave.Board, chasers[i]).Occupant.IsNull)
                    {
                        tiles.Teleport(ids[i], chasers[i]);
                    }
                }
            }
            void Plain()
            {
                for (int turn = 0; turn < TurnsPerRound; turn++)
                {
                    plain.TakeTurn(cave.Centre);
                }
                for (int i = 0; i < chasers.Length; i++)
                {
                    plain.Teleport(i, chasers[i]);
                }
            }
            string crowd = $"{count} enemies, {chaserCount} chasing";
            Timing.Compare(cave.Label($"TakeTurn, {crowd}"), Ours, Plain, TurnsPerRound);
            byte[] saved = cave.World.Save().ToArray();
            cave.Report($"Save, {count} enemies", () => cave.World.Save());
            cave.Report($"Restore, {count} enemies", () => cave.World.Restore(saved));
            var strategy = new PassThrough();
            Array.ForEach(ids[..chaserCount], id => tiles.SetStrategy(id, EnemyState.Chase, strategy));
            cave.Report($"TakeTurn, {crowd} by a C# strategy", Ours, TurnsPerRound);
        }

        private sealed class PassThrough : ITileStrategy
        {
            public bool StateCheck(TileTurn turn) => turn.BuiltInCheck();

            public void Action(TileTurn turn) => turn.BuiltInAction();
        }

        /// <summary>A walled square strewn with pillars, with the player in a clearing at its centre.</summary>
        private sealed class Cave : IDisposable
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
}
