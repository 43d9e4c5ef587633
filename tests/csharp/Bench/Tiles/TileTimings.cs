using System;
using System.Linq;

namespace Foewise.Bench
{
    /// <summary>Each operation on maps and actors, on generated caves of a small and of the largest size.</summary>
    public sealed class TileTimings : ITimings
    {
        public void Run()
        {
            foreach (int side in new[] { 64, 4096 })
            {
                using var cave = new Cave(side);
                TimeMap(cave);
                TimeQueries(cave);
                TimeLargeQueries(cave);
                TimeActors(cave);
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
            cave.Report("Exists of a board", () => tiles.Exists(board));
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

        private static void TimeLargeQueries(Cave cave)
        {
            (Tiles tiles, BoardId board, Cell centre) = (cave.World.Tiles, cave.Board, cave.Centre);
            (Cell[] goals, DistanceMap map) = (new[] { centre }, new DistanceMap());
            int side = Math.Min(cave.Area.Width, 512);
            var part = new CellArea(centre.X - (side / 2), centre.Y - (side / 2), side, side);
            cave.Report("FieldOfView, unlimited", () => tiles.FieldOfView(board, centre, int.MaxValue));
            cave.Report("Reachable, budget 100", () => tiles.Reachable(board, centre, 100));
            cave.Report($"DistanceMap, {side} by {side}", () => tiles.DistanceMap(board, goals, map, part));
            cave.Report($"FleeMap, {side} by {side}", () => tiles.FleeMap(board, goals, map, part));

            var pen = new Cell(1, 1);
            tiles.SetTile(board, pen, TileDef.Floor);
            cave.Report("FindPath, to a corner", () => tiles.FindPath(board, centre, pen, out _));
            tiles.SetTile(board, new Cell(2, 1), TileDef.Wall);
            tiles.SetTile(board, new Cell(1, 2), TileDef.Wall);
            cave.Report("FindPath, to a cell that is walled in", () => tiles.FindPath(board, centre, pen, out _));
            cave.Report("FindPath, from that cell", () => tiles.FindPath(board, pen, centre, out _));
            foreach (Cell cell in new[] { pen, new Cell(2, 1), new Cell(1, 2) })
            {
                tiles.SetTile(board, cell, cave.Map[cave.Area.IndexOf(cell)]);
            }
        }

        private static void TimeActors(Cave cave)
        {
            (Tiles tiles, BoardId board) = (cave.World.Tiles, cave.Board);
            Cell[] cells = cave.FreeCells(1000, 2, cave.Area.Width / 2);
            var ids = new TileActorId[cells.Length];
            TileEnemyDef def = TileEnemyDef.Default;
            TileTargetDef body = TileTargetDef.Default;
            cave.Report("AddTarget and Remove", () => tiles.Remove(tiles.AddTarget(board, cells[0], body)));
            cave.Report("AddEnemy and Remove", () => tiles.Remove(tiles.AddEnemy(board, cells[0], def)));
            cave.Report("AddEnemies and Remove, each of 1,000", () =>
            {
                tiles.AddEnemies(board, cells, def, ids);
                Array.ForEach(ids, tiles.Remove);
            }, ids.Length);
            tiles.AddEnemies(board, cells, def, ids);
            cave.Report("Exists of an actor", () => tiles.Exists(ids[0]));
            cave.Report("TelegraphedCells", () => tiles.TelegraphedCells(ids[0]));
            cave.Report("SetBody", () => tiles.SetBody(cave.Player, body));
            cave.Report("Info of an actor", () => tiles.Info(ids[0]));
            cave.Report("GetDef and SetDef", () => tiles.SetDef(ids[0], tiles.GetDef(ids[0])));
            cave.Report("SetCondition", () => tiles.SetCondition(ids[0], TileCondition.Blind, 2));
            cave.Report("SetRoute of 8", () => tiles.SetRoute(ids[0], cells.AsSpan(0, 8)));
            cave.Report("SetState", () => tiles.SetState(ids[0], EnemyState.Idle));
            cave.Report("Alert", () => tiles.Alert(ids[0], cave.Centre));
            cave.Report("MakeNoise, radius 10", () => tiles.MakeNoise(board, cave.Centre, 10));
            cave.Report("MakeNoise, to all 1,000", () => tiles.MakeNoise(board, cave.Centre, int.MaxValue));
            cave.Report("TryMove and Teleport", () =>
            {
                tiles.TryMove(cave.Player, cave.Centre + new Cell(1, 0));
                tiles.Teleport(cave.Player, cave.Centre);
            });
        }
    }
}
