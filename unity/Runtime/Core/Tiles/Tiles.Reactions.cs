#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Tiles
    {
        private int openReactions;

        /// <summary>
        /// An actor has crossed a marked tile or a watched area, or an attack has landed. This is raised while the
        /// turn or the move is being decided, so the rest of it sees whatever the handler does.
        /// </summary>
        public event Action<TileReaction>? Reacting;

        /// <summary>Gives the handlers that a board's component has for its reactions.</summary>
        internal Func<BoardId, Action<TileReaction>?>? ReactionHandlerOf { get; set; }

        /// <summary>Gives a tile a number of your own, so that moves onto it and off it raise reactions.</summary>
        /// <remarks>Zero removes the mark.</remarks>
        public void SetMark(BoardId board, Cell cell, uint mark) =>
            NativeMethods.foewise_board_set_mark(world.Id, board, cell, mark).Check();

        /// <summary>A tile's mark, or zero if it has none.</summary>
        public uint GetMark(BoardId board, Cell cell)
        {
            uint mark;
            NativeMethods.foewise_board_get_mark(world.Id, board, cell, &mark).Check();
            return mark;
        }

        /// <summary>Makes every move into, inside and out of a rectangle raise a reaction with a mark.</summary>
        /// <remarks>It replaces the rectangle that had that mark. Null only removes it.</remarks>
        public void WatchArea(BoardId board, uint mark, CellArea? area) =>
            NativeMethods.foewise_board_watch_area(world.Id, board, mark, area ?? default).Check();

        /// <summary>Makes its foes' moves raise reactions, wherever an actor sees them within a range.</summary>
        /// <remarks>A radius of zero ends the watch.</remarks>
        public void SetWatch(TileActorId watcher, int radius, RangeShape shape = RangeShape.Square) =>
            NativeMethods.foewise_tile_actor_set_watch(world.Id, watcher, radius, shape).Check();

        /// <summary>A turn stops at attacks only if someone listens, so that other games keep their speed.</summary>
        private void ChooseAttackReactions(BoardId board)
        {
            bool isHeard = Reacting != null || ReactionHandlerOf?.Invoke(board) != null;
            NativeMethods.foewise_board_set_attack_reactions(world.Id, board, Flag.Bits(isHeard)).Check();
        }

        /// <summary>Raises the reactions to one step, and then delivers the events.</summary>
        private void ReactAndDispatch(BoardId board)
        {
            world.HoldEvents();
            try
            {
                React(board);
            }
            finally
            {
                world.ReleaseAndDispatchEvents();
            }
        }

        /// <summary>
        /// Raises every waiting reaction. Returns false if a handler has restored a snapshot, removed the board or
        /// disposed the world, since the turn or the move is gone with it.
        /// </summary>
        private bool React(BoardId board)
        {
            while (true)
            {
                TileReaction reaction;
                Flag found;
                NativeMethods.foewise_board_next_reaction(world.Id, board, &reaction, &found).Check();
                if (!found)
                {
                    return true;
                }
                Raise(reaction);
                if (world.IsDisposed || NativeMethods.foewise_board_end_reaction(world.Id, board) != Status.Ok)
                {
                    return false;
                }
            }
        }

        private void Raise(in TileReaction reaction)
        {
            openReactions++;
            try
            {
                Reacting?.Invoke(reaction);
                ReactionHandlerOf?.Invoke(reaction.Board)?.Invoke(reaction);
            }
            catch (Exception failure)
            {
                world.ReportFailure(failure);
            }
            finally
            {
                openReactions--;
            }
        }
    }
}
