#nullable enable
using UnityEngine;

namespace Foewise
{
    // Takes a move that the game gives the transform as a teleport.
    public abstract partial class TileActor
    {
        private PhysicsParts physics;

        // The transform as it was last written or read, and the cell that it shows or is on its way to.
        private Vector3 shownPosition;
        private Cell shownCell;

        // Since when the transform has rested on a cell that the actor cannot enter, in unscaled seconds.
        private float? refusedSince;
        private bool isFollowing;

        /// <summary>The actor's place in its system's <see cref="TransformWatch"/>, while it is on a board.</summary>
        internal int WatchSlot { get; set; }

        /// <summary>Writes the transform, for an actor that is shown on a cell or is moving to it.</summary>
        internal void Show(Vector3 position, Cell cell)
        {
            transform.position = position;
            NoteShown(cell);
            physics.SyncMove();
        }

        /// <summary>Takes the transform, as it is, for the way to a cell.</summary>
        internal void NoteShown(Cell cell)
        {
            (shownPosition, shownCell, refusedSince) = (transform.position, cell, null);
            TellWatch();
        }

        /// <summary>Teleports the actor if the game has put its transform on another cell.</summary>
        internal void FollowTransform()
        {
            if (!IsBound || isFollowing)
            {
                return;
            }
            Vector3 position = transform.position;
            bool hasMoved = !position.Equals(shownPosition);
            if ((!hasMoved && refusedSince is null) || Motion.MayBeAnimating(position))
            {
                return;
            }
            // What moved it may be a Rigidbody that was added since it joined.
            physics.TakeOver(this);
            if (!Faults.Check(this, position) || !Tiles.Exists(BoundId))
            {
                return;
            }
            Cell cell = BoundBoard!.WorldToCell(position).ToCell();
            shownPosition = position;
            if (cell == shownCell || cell == Tiles.Info(BoundId).Cell)
            {
                // A shake or a lunge within its tile, or a board that has moved with it.
                refusedSince = null;
            }
            else if (TryTeleport(cell))
            {
                BoundBoard.Playback.NoteTeleport(this);
                Motion.Finish();
                SnapToCell();
            }
            else
            {
                WaitOrGoBack(hasMoved);
            }
            TellWatch();
        }

        private void TellWatch()
        {
            if (BoundBoard is not null)
            {
                system!.Watch.Expect(this, refusedSince is null ? shownPosition : null);
            }
        }

        /// <summary>An animation may pass over a wall or a foe, so only a transform at rest is put back.</summary>
        private void WaitOrGoBack(bool hasMoved)
        {
            if (hasMoved || refusedSince is null)
            {
                refusedSince = Time.unscaledTime;
            }
            else if (Time.unscaledTime - refusedSince >= TransformWatch.Period)
            {
                Faults.Warn(this, "its transform was put on a cell that it cannot enter, or that is taken. It has "
                    + "gone back to its own.");
                SnapToCell();
            }
        }

        private bool TryTeleport(Cell cell)
        {
            TileBoard onto = BoundBoard!;
            if (!onto.Area.Contains(cell))
            {
                return false;
            }
            if (onto.Find(Tiles.CellInfo(onto.BoundId, cell).Occupant) is { } occupant)
            {
                LetLeave(occupant);
            }
            if (!IsBound || !Tiles.CellInfo(onto.BoundId, cell).Occupant.IsNull)
            {
                return false;
            }
            try
            {
                Tiles.Teleport(BoundId, cell);
                return true;
            }
            catch (FoewiseException refused) when (refused.Status == Status.InvalidArgument)
            {
                return false;
            }
        }

        /// <summary>Follows the occupant's transform first. If the two are swapping, this actor steps aside.</summary>
        private void LetLeave(TileActor occupant)
        {
            if (occupant.isFollowing || occupant.transform.position.Equals(occupant.shownPosition))
            {
                return;
            }
            (BoardId onto, Cell home) = (BoundBoard!.BoundId, Tiles.Info(BoundId).Cell);
            bool wantsHome = BoundBoard.WorldToCell(occupant.transform.position).ToCell() == home;
            Cell? aside = wantsHome ? Tiles.FindFreeCell(onto, home, movement) : null;
            if (aside is { } free)
            {
                Tiles.Teleport(BoundId, free);
            }
            isFollowing = true;
            occupant.FollowTransform();
            isFollowing = false;
            if (aside != null && IsBound && Tiles.CellInfo(onto, home).Occupant.IsNull)
            {
                Tiles.Teleport(BoundId, home);
            }
        }
    }
}
