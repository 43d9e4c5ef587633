#nullable enable
using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foewise
{
    // What moves an actor by more than a step, takes it to another board, or ends its life.
    public abstract partial class TileActor
    {
        // The board on which the transform is. It lags behind while the last moves there are being shown.
        private TileBoard? shownBoard;
        private Action? onDeathShown;

        /// <summary>What is left of the actor's move points. It is infinite for a target that has no limit.</summary>
        public float MovePointsLeft => Tiles.MovePointsLeft(Id);

        /// <summary>Whether the actor has been killed, and its death has yet to be shown.</summary>
        internal bool IsDying { get; private set; }

        /// <summary>Forces the actor some tiles away from a cell, whatever its conditions and classes.</summary>
        /// <remarks>A wall, a closed door or another actor stops it, and the report says which.</remarks>
        public MoveReport Push(Vector2Int origin, int distance = 1) => PrepareMove() is { } playback
            ? playback.Start(Tiles.Push(BoundId, origin.ToCell(), distance))
            : NoMove();

        /// <summary>Forces the actor some tiles towards a cell, and at most onto it or beside its occupant.</summary>
        public MoveReport Pull(Vector2Int goal, int distance = 1) => PrepareMove() is { } playback
            ? playback.Start(Tiles.Pull(BoundId, goal.ToCell(), distance))
            : NoMove();

        /// <summary>Walks along a path, such as one from <c>FindPath</c>, until something stops the actor.</summary>
        /// <remarks>It opens doors on the way, and passes allies if it can go on to a free tile.</remarks>
        public MoveReport MoveAlong(ReadOnlySpan<Vector2Int> path) => PrepareMove() is { } playback
            ? playback.Start(Tiles.MoveAlong(BoundId, MemoryMarshal.Cast<Vector2Int, Cell>(path)))
            : NoMove();

        /// <summary>From a reaction: ends the push, pull or walk that the actor is in the middle of.</summary>
        public void StopMoving() => Tiles.StopMoving(Id);

        /// <summary>Changes places with another actor of the board, whatever their distance and conditions.</summary>
        /// <returns><c>Blocked</c> if either could not stand on the other's tile.</returns>
        public MoveResult Swap(TileActor other)
        {
            other.FollowTransform();
            TileActorId otherId = other.Id;
            return PrepareMove() is { } playback && other.IsBound
                ? playback.Start(Tiles.Swap(BoundId, otherId))
                : MoveResult.Interrupted;
        }

        /// <summary>Puts the actor on a free tile of another board. It keeps its settings and conditions.</summary>
        /// <remarks>Its transform follows once its moves on the old board have been shown.</remarks>
        public void ChangeBoard(TileBoard onto, Vector2Int cell)
        {
            BoardId id = onto.Id;
            if (ReferenceEquals(onto, Board))
            {
                Teleport(cell);
            }
            else if (PrepareMove() is { } playback)
            {
                Tiles.ChangeBoard(BoundId, id, cell.ToCell());
                FollowToBoard();
                playback.Advance(0);
            }
        }

        /// <summary>Takes the actor off its board at once, but still shows all that led to its death.</summary>
        /// <param name="onShown">
        /// Is called after that, with this component disabled. Without it, the whole object is deactivated.
        /// </param>
        public void Kill(Action? onShown = null)
        {
            if (IsDying)
            {
                return;
            }
            TurnPlayback playback = Board.Playback;
            Tiles.Kill(BoundId);
            NoteDeath();
            onDeathShown = onShown;
            playback.Advance(0);
        }

        /// <summary>Makes its foes' moves raise reactions, wherever the actor sees them within a range.</summary>
        /// <remarks>A radius of zero ends the watch.</remarks>
        public void SetWatch(int radius, RangeShape shape = RangeShape.Square) => Order(
            static (actor, watch) => actor.Tiles.SetWatch(actor.BoundId, watch.radius, watch.shape), (radius, shape));

        /// <summary>
        /// Plays this actor's turn, after which its move points come back and a turn of its conditions has passed.
        /// An enemy walks and then attacks. For a target, which the game has moved already, the turn only ends.
        /// </summary>
        public CustomYieldInstruction TakeTurn()
        {
            TileBoard onto = Board;
            if (onto.PrepareTurn(oneAtATime: true) && IsBound)
            {
                Tiles.TakeUnitTurn(BoundId);
            }
            return onto.ShowTurn();
        }

        /// <summary>Where the transform goes for a cell of a board, keeping its height above the last one.</summary>
        internal Vector3 PlaceOn(TileBoard onto, Cell cell)
        {
            Vector3 place = onto.PlaceOf(cell, transform, shownBoard != null ? shownBoard : onto);
            shownBoard = onto;
            return place;
        }

        /// <summary>Whether the actor has left a board on which its transform still is.</summary>
        internal bool IsStillShownOn(TileBoard left) =>
            ReferenceEquals(shownBoard, left) && BoundBoard is not null && !ReferenceEquals(BoundBoard, left);

        /// <summary>Whether the actor has come to a board on which its transform is not yet.</summary>
        internal bool IsOnItsWayTo(TileBoard next) =>
            ReferenceEquals(BoundBoard, next) && !ReferenceEquals(shownBoard, next);

        /// <summary>Takes on the board that the world has the actor on.</summary>
        internal void FollowToBoard()
        {
            TileBoard? onto = IsBound && Tiles.Exists(BoundId) ? system!.Find(Tiles.Info(BoundId).Board) : null;
            if (onto is not null && !ReferenceEquals(onto, BoundBoard))
            {
                OnUnbound();
                BoundBoard = board = onto;
                OnBound();
            }
        }

        internal void NoteDeath() => IsDying = BoundBoard is not null;

        internal void FinishDying()
        {
            if (!IsDying)
            {
                return;
            }
            Action? callback = onDeathShown;
            // An object cannot be deactivated while its parent is being.
            if (callback is null && gameObject.activeInHierarchy)
            {
                gameObject.SetActive(false);
                return;
            }
            enabled = false;
            TurnPlayback.Call(callback);
        }

        private static MoveReport NoMove() => new MoveReport { Result = MoveResult.Interrupted };

        /// <summary>Gives null if an attack that was still to be shown has removed the actor.</summary>
        private TurnPlayback? PrepareMove()
        {
            FollowTransform();
            Board.Playback.FinishBeforeMove();
            return IsBound ? BoundBoard!.Playback : null;
        }
    }
}
