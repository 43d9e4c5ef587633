#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Foewise
{
    // Which of the world's boards and actors each component stands for, in a save and after a load.
    internal sealed partial class TileSystem
    {
        internal const string BoardSlot = "tile-board";
        internal const string ActorSlot = "tile-actor";

        internal override void PrepareSave()
        {
            Watch.LookAtAll();
            // An attack that has been decided but not yet played would otherwise be lost.
            foreach (TileBoard board in boards)
            {
                board.FinishAnimations();
            }
            // A save from inside a turn comes before the events of that turn's deaths.
            foreach (TileActor actor in actors)
            {
                actor.FinishDying();
            }
        }

        internal override void Save(SaveWriter save)
        {
            foreach (TileBoard board in boards.Where(board => !board.BoundId.IsNull))
            {
                save.AddWithSettings(board, BoardSlot, board.BoundId.Bits);
            }
            foreach (TileActor actor in actors.Where(actor => !actor.BoundId.IsNull))
            {
                save.AddWithSettings(actor, ActorSlot, actor.BoundId.Bits);
            }
        }

        /// <summary>Pairs each saved board with the present one that has its key.</summary>
        internal BoardMatch[] MatchBoards(List<SavedRecord> records)
        {
            Dictionary<string, BoardId> unsaved = boardsById.ToDictionary(
                built => SaveKey.Of(built.Value.gameObject).Key, built => built.Key);
            var matches = new List<BoardMatch>();
            foreach (SavedRecord record in records.Where(record => record.Slot == BoardSlot))
            {
                unsaved.Remove(record.Key, out BoardId present);
                matches.Add(new BoardMatch(record.Id, present));
            }
            return matches.Concat(unsaved.Values.Select(added => new BoardMatch(0, added))).ToArray();
        }

        internal override void Restore(SavedRecords saved)
        {
            Dictionary<TileBoard, ulong> newIds = boards.ToDictionary(
                board => board, board => saved.TakeKept(AdjustmentKind.BoardKept, board.BoundId.Bits));
            UnbindAll();
            saved.Rebind(
                boards,
                BoardSlot,
                bind: (board, record) => Rebind(board, record, saved),
                // The world has dropped a board that had no match.
                remove: _ => { },
                register: board => TryBind(board, new BoardId(newIds[board])));
            saved.Rebind(
                actors,
                ActorSlot,
                bind: (actor, record) => Rebind(actor, record, saved.Report),
                remove: record => RemoveIfPresent(new TileActorId(record.Id)),
                register: Add);
            PlaceUnsavedActors(saved.Report);
        }

        private bool TryBind(TileBoard board, BoardId id)
        {
            if (!Tiles.Exists(id))
            {
                Add(board);
                return false;
            }
            Bind(board, id);
            board.EndSetUp();
            return true;
        }

        private void Rebind(TileBoard board, SavedRecord record, SavedRecords saved)
        {
            if (!TryBind(board, new BoardId(record.Id)))
            {
                return;
            }
            board.TakePatches(record, saved.Report);
            if (saved.Has(AdjustmentKind.BoardChanged, record.Id))
            {
                board.RepeatSetUpPaint();
            }
        }

        private void Rebind(TileActor actor, SavedRecord record, LoadReport report)
        {
            var id = new TileActorId(record.Id);
            if (!Tiles.Exists(id))
            {
                Add(actor);
                return;
            }
            Bind(actor, boardsById[Tiles.Info(id).Board], id);
            actor.ForgetOrders();
            actor.TakePatches(record, report);
        }

        /// <summary>A saved actor, or a saved edit, may hold the cell of an actor that the save lacks.</summary>
        private void PlaceUnsavedActors(LoadReport report)
        {
            AdmitNewcomers();
            foreach (TileActor actor in unplaced)
            {
                if (BoardOf(actor) is { } board && Faults.IsUsable(actor.transform.position))
                {
                    MoveToFreeCell(actor, board, report);
                }
            }
        }

        private void MoveToFreeCell(TileActor actor, TileBoard board, LoadReport report)
        {
            Cell wanted = board.WorldToCell(actor.transform.position).ToCell();
            if (!board.Area.Contains(wanted)
                || Tiles.FindFreeCell(board.BoundId, wanted, actor.Movement) is not Cell free)
            {
                return;
            }
            actor.transform.position = board.PlaceOf(free, actor.transform);
            if (actor.TryPlace(Tiles, board) is { IsNull: false } id)
            {
                unplaced.Remove(actor);
                Bind(actor, board, id);
                actor.CarryOutOrders();
                var moved = new Adjustment { Kind = AdjustmentKind.ActorMoved, Id = id.Bits };
                (moved.FromCell, moved.ToCell) = (wanted, free);
                report.Add(moved, SaveKey.Of(actor.gameObject).Key, actor);
            }
        }
    }
}
