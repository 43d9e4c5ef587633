#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Tiles
    {
        /// <summary>Forces an actor some tiles away from a cell, whatever its conditions and classes.</summary>
        /// <remarks>A wall, a closed door or another actor stops it, and the report says which.</remarks>
        public MoveReport Push(TileActorId actor, Cell origin, int distance = 1)
        {
            MoveReport report;
            NativeMethods.foewise_tile_actor_push(world.Id, actor, origin, distance, &report).Check();
            return CompleteMove(Info(actor).Board, report);
        }

        /// <summary>Forces an actor some tiles towards a cell, and at most onto it or beside its occupant.</summary>
        public MoveReport Pull(TileActorId actor, Cell goal, int distance = 1)
        {
            MoveReport report;
            NativeMethods.foewise_tile_actor_pull(world.Id, actor, goal, distance, &report).Check();
            return CompleteMove(Info(actor).Board, report);
        }

        /// <summary>Walks an actor along a path, which may start with its own cell, until something stops it.</summary>
        /// <remarks>It opens doors on the way, and passes allies if it can go on to a free tile.</remarks>
        public MoveReport MoveAlong(TileActorId actor, ReadOnlySpan<Cell> path)
        {
            MoveReport report;
            fixed (Cell* cells = path)
            {
                NativeMethods.foewise_tile_actor_move_along(world.Id, actor, cells, path.Length, &report).Check();
            }
            return CompleteMove(Info(actor).Board, report);
        }

        /// <summary>From a reaction: ends the push, pull or walk that an actor is in the middle of.</summary>
        public void StopMoving(TileActorId actor) =>
            NativeMethods.foewise_tile_actor_stop_moving(world.Id, actor).Check();

        /// <summary>Makes two actors of one board change places, whatever their distance and conditions.</summary>
        /// <returns><c>Blocked</c> if either could not stand on the other's tile, and otherwise <c>Moved</c>.</returns>
        public MoveResult Swap(TileActorId actor, TileActorId other)
        {
            MoveResult result;
            NativeMethods.foewise_tile_actor_swap(world.Id, actor, other, &result).Check();
            ReactAndDispatch(Info(actor).Board);
            return result;
        }

        /// <summary>Puts an actor on a free tile of another board. It keeps its id, settings and conditions.</summary>
        public void ChangeBoard(TileActorId actor, BoardId board, Cell cell)
        {
            NativeMethods.foewise_tile_actor_change_board(world.Id, actor, board, cell).Check();
            world.DispatchEvents();
        }

        /// <summary>What is left of an actor's move points. It is infinite for a target that has no limit.</summary>
        public float MovePointsLeft(TileActorId actor)
        {
            float points;
            NativeMethods.foewise_tile_actor_move_points_left(world.Id, actor, &points).Check();
            return points;
        }

        /// <summary>Raises the reactions to a move until it has ended, and then delivers the events.</summary>
        private MoveReport CompleteMove(BoardId board, MoveReport report)
        {
            world.HoldEvents();
            try
            {
                if (report.Result == MoveResult.Underway && React(board))
                {
                    NativeMethods.foewise_board_last_move(world.Id, board, &report).Check();
                }
                else if (report.Result == MoveResult.Underway)
                {
                    report.Result = MoveResult.Interrupted;
                }
                return report;
            }
            finally
            {
                world.ReleaseAndDispatchEvents();
            }
        }
    }
}
