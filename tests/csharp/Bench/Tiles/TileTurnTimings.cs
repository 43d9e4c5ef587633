using System;
using System.Linq;

namespace Foewise.Bench
{
    /// <summary>Turns, their events, and loading a level, from a few enemies to the most.</summary>
    public sealed class TileTurnTimings : ITimings
    {
        private const int TurnsPerRound = 5;

        public void Run()
        {
            foreach ((int side, int enemies, int chasers) in new[]
            {
                (64, 3, 1), (64, 10, 3), (64, 100, 10), (256, 1_000, 30), (1024, 5_000, 100), (4096, 100_000, 100),
            })
            {
                using var cave = new Cave(side);
                TimeTurns(cave, enemies, chasers);
            }
            TimeEvents();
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
                    plain.MoveIfFree(i, chasers[i]);
                }
            }
            string crowd = $"{count} enemies, {chaserCount} chasing";
            Timing.Compare(cave.Label($"TakeTurn, {crowd}"), Ours, Plain, TurnsPerRound);
            TimeLoading(cave, cells);
            var strategy = new PassThrough();
            void SetStrategy(TileActorId enemy) => tiles.SetStrategy(enemy, EnemyState.Chase, strategy);
            cave.Report("SetStrategy", () => Array.ForEach(ids[..chaserCount], SetStrategy), chaserCount);
            cave.Report($"TakeTurn, {crowd} by a C# strategy", Ours, TurnsPerRound);
        }

        private static void TimeLoading(Cave cave, Cell[] cells)
        {
            var ids = new TileActorId[cells.Length];
            using var other = new World();
            other.Tiles.AddBoard(BoardDef.For(cave.Area), cave.Map);
            (byte[] saved, byte[] empty) = (cave.World.Save().ToArray(), other.Save().ToArray());
            cave.Report($"Save, {cells.Length} enemies", () => cave.World.Save());
            cave.Report($"Restore, {cells.Length} enemies that are in place", () => cave.World.Restore(saved));
            cave.Report($"Restore, {cells.Length} enemies and then none", () =>
            {
                other.Restore(saved);
                other.Restore(empty);
            });
            cave.Report($"a new world with {cells.Length} enemies, and its first turn", () =>
            {
                using var world = new World();
                BoardId board = world.Tiles.AddBoard(BoardDef.For(cave.Area), cave.Map);
                world.Tiles.AddEnemies(board, cells, TileEnemyDef.Default, ids);
                world.Tiles.TakeTurn(board);
            });
        }

        /// <summary>A stunned enemy does nothing but report that it waits.</summary>
        private static void TimeEvents()
        {
            const int count = 1000;
            using var cave = new Cave(256);
            Tiles tiles = cave.World.Tiles;
            foreach (Cell cell in cave.FreeCells(count, 2, cave.Area.Width / 2))
            {
                tiles.SetCondition(tiles.AddEnemy(cave.Board, cell), TileCondition.Stunned, 1_000_000);
            }
            int waits = 0;
            cave.Report("a wait, of 1,000 in a turn, with no handler", () => tiles.TakeTurn(cave.Board), count);
            tiles.Waited += _ => waits++;
            cave.Report("a wait, of 1,000 in a turn, with a handler", () => tiles.TakeTurn(cave.Board), count);
            cave.Report("ContinueTurn, with none to finish", () => tiles.ContinueTurn(cave.Board));
        }

        private sealed class PassThrough : ITileStrategy
        {
            public bool StateCheck(TileTurn turn) => turn.BuiltInCheck();

            public void Action(TileTurn turn) => turn.BuiltInAction();
        }
    }
}
