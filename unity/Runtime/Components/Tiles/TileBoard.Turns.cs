#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    // The board's turns, and the reactions that interrupt them.
    public sealed partial class TileBoard
    {
        /// <summary>
        /// An actor has crossed a marked tile or a watched area, or an attack has landed. This is raised while the
        /// turn or the move is being decided, so the rest of it sees whatever the handler does.
        /// </summary>
        public event Action<TileReaction>? Reacting;

        internal Action<TileReaction>? ReactionHandler => Reacting;

        /// <summary>
        /// Lets every enemy that is due act. The turn is decided at once, and then shown; a coroutine can yield
        /// the result to wait for that. Whatever the last turn had left to show is finished first.
        /// </summary>
        /// <param name="duration">What the player's action cost, where 100 is an ordinary turn.</param>
        public CustomYieldInstruction TakeTurn(int duration = Tiles.OneTurn)
        {
            if (PrepareTurn(oneAtATime: false))
            {
                Tiles.TakeTurn(BoundId, duration);
            }
            return ShowTurn();
        }

        /// <summary>
        /// Plays the <see cref="TileActor.TakeTurn">turn of each member</see> of a team, in the order in which they
        /// joined. They are shown one at a time, after any such turns that are still being shown.
        /// </summary>
        public CustomYieldInstruction TakeTeamTurn(uint team)
        {
            if (PrepareTurn(oneAtATime: true))
            {
                Tiles.TakeTeamTurn(BoundId, team);
            }
            return ShowTurn();
        }

        /// <summary>What a coroutine yields to wait until everything has been shown.</summary>
        public CustomYieldInstruction WaitForAnimations() => Playback;

        /// <inheritdoc cref="Tiles.SetMark"/>
        public void SetMark(Vector2Int cell, uint mark) => Tiles.SetMark(Id, cell.ToCell(), mark);

        /// <inheritdoc cref="Tiles.GetMark"/>
        public uint GetMark(Vector2Int cell) => Tiles.GetMark(Id, cell.ToCell());

        /// <inheritdoc cref="Tiles.WatchArea"/>
        public void WatchArea(uint mark, CellArea? watched) => Tiles.WatchArea(Id, mark, watched);

        /// <summary>Returns whether a new turn may begin. One that was loaded unfinished goes on instead.</summary>
        internal bool PrepareTurn(bool oneAtATime)
        {
            BoardId id = Id;
            system!.Watch.LookAtAll();
            Playback.FinishBeforeTurn(oneAtATime);
            // A handler of the last turn may have ended the level.
            if (BoundId != id)
            {
                return false;
            }
            bool isUnfinished = Tiles.Info(id).InTurn;
            if (isUnfinished)
            {
                Tiles.ContinueTurn(id);
            }
            return !isUnfinished;
        }

        internal CustomYieldInstruction ShowTurn() => Playback.Start(Playback);

        /// <summary>A cell's centre, with the offset that an actor has from the plane of any board.</summary>
        internal Vector3 PlaceOf(Cell cell, Transform actor, TileBoard shownOn) =>
            CellToWorld(cell.ToVector2Int()) + shownOn.HeightOf(actor.position);
    }
}
