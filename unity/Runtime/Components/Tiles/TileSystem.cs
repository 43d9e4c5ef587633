#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    public static partial class FoewiseDriver
    {
        static partial void AddTiles(World world, List<SceneSystem> systems) => systems.Add(new TileSystem(world));
    }

    /// <summary>
    /// Joins boards and their actors to the world. They join at the end of the frame or on first use, so that
    /// a level can be generated, and its actors placed, after the components have been enabled.
    /// </summary>
    internal sealed partial class TileSystem : SceneSystem
    {
        private readonly ComponentList<TileBoard> boards = new ComponentList<TileBoard>();
        private readonly ComponentList<TileActor> actors = new ComponentList<TileActor>();
        private readonly ComponentList<TileActor> unplaced = new ComponentList<TileActor>();
        private readonly Dictionary<BoardId, TileBoard> boardsById = new Dictionary<BoardId, TileBoard>();
        private readonly Dictionary<TileActorId, TileActor> actorsById = new Dictionary<TileActorId, TileActor>();
        private bool hasNewcomers;
        private float frameSeconds;

        internal TileSystem(World world) : base(world)
        {
            Tiles.Happened += Route;
            Tiles.Diagnostic += Log;
            Tiles.ReactionHandlerOf = id => Find(id)?.ReactionHandler;
        }

        internal Tiles Tiles => World.Tiles;

        internal TransformWatch Watch { get; } = new TransformWatch();

        internal TileActor? Find(TileActorId id) => actorsById.TryGetValue(id, out TileActor actor) ? actor : null;

        internal TileBoard? Find(BoardId id) => boardsById.TryGetValue(id, out TileBoard board) ? board : null;

        internal void Add(TileBoard board)
        {
            boards.Add(board);
            hasNewcomers = true;
        }

        internal void Remove(TileBoard board)
        {
            Unbuild(board);
            boards.Remove(board);
        }

        /// <summary>Drops a board's map. It is read again, and its actors placed again, when next needed.</summary>
        internal void Unbuild(TileBoard board)
        {
            hasNewcomers = true;
            BoardId id = board.BoundId;
            if (!boardsById.Remove(id))
            {
                return;
            }
            foreach (TileActor actor in actors)
            {
                if (actor.IsStillShownOn(board))
                {
                    actor.Motion.Cancel();
                    actor.SnapToCell();
                }
                if (ReferenceEquals(actor.BoundBoard, board) && actor.IsDying)
                {
                    actor.FinishDying();
                }
                else if (ReferenceEquals(actor.BoundBoard, board))
                {
                    Unbind(actor);
                    unplaced.Add(actor);
                }
            }
            board.Bind(default);
            if (Tiles.Exists(id))
            {
                Tiles.RemoveBoard(id);
            }
        }

        internal void Add(TileActor actor)
        {
            actors.Add(actor);
            unplaced.Add(actor);
            hasNewcomers = true;
        }

        internal void Remove(TileActor actor)
        {
            TileActorId id = actor.BoundId;
            Unbind(actor);
            RemoveIfPresent(id);
            actors.Remove(actor);
            unplaced.Remove(actor);
        }

        internal void NoteNewcomer() => hasNewcomers = true;

        /// <summary>Builds and grows boards, and places the new actors, in the order in which they came.</summary>
        internal void AdmitNewcomers()
        {
            if (!hasNewcomers)
            {
                return;
            }
            hasNewcomers = false;
            foreach (TileBoard board in boards)
            {
                if (board.BoundId.IsNull && board.TryBuild(Tiles) is { IsNull: false } id)
                {
                    Bind(board, id);
                }
                board.GrowIfOutgrown();
            }
            foreach (TileActor actor in unplaced)
            {
                TileBoard? board = BoardOf(actor);
                if (board != null && actor.TryPlace(Tiles, board) is { IsNull: false } id)
                {
                    unplaced.Remove(actor);
                    Bind(actor, board, id);
                    actor.CarryOutOrders();
                }
            }
        }

        internal void SnapActors(TileBoard board)
        {
            foreach (TileActor actor in actors)
            {
                if (ReferenceEquals(actor.BoundBoard, board))
                {
                    actor.SnapToCell();
                }
            }
        }

        internal override void Gather()
        {
            foreach (TileBoard board in boards)
            {
                // One that joined on first use gets no OnDisable if it was switched off before its OnEnable.
                if (!Members.IsEnabled(board))
                {
                    board.Leave();
                }
                board.LookForPaint(Time.unscaledDeltaTime);
                hasNewcomers |= board.IsOutgrown;
            }
            hasNewcomers |= unplaced.Count > 0;
            AdmitNewcomers();
        }

        internal override void Tick(float deltaTime) => frameSeconds = deltaTime;

        internal override void Notify()
        {
            // Not in Gather, which also runs before a load, when actors may stand anywhere.
            foreach (TileActor actor in unplaced)
            {
                actor.ReportWhyUnplaced(sceneHasBoard: boards.Count > 0);
            }
            Watch.Advance(Time.unscaledDeltaTime);
            foreach (TileBoard board in boards)
            {
                foreach (TileTarget target in board.Targets)
                {
                    target.FollowTransform();
                }
                board.Playback.Advance(frameSeconds);
            }
        }

        internal override void ShiftOrigin(Vector3 offset)
        {
            foreach (TileActor actor in actors)
            {
                actor.Motion.Shift(offset);
            }
        }

        internal override void Stop() => UnbindAll();

        private void UnbindAll()
        {
            foreach (TileActor actor in actors)
            {
                actor.Unbind(snap: false);
            }
            foreach (TileBoard board in boards)
            {
                board.Bind(default);
            }
            boardsById.Clear();
            actorsById.Clear();
            unplaced.Clear();
        }

        private void Bind(TileBoard board, BoardId id)
        {
            boardsById.Add(id, board);
            board.Bind(id);
        }

        private void Bind(TileActor actor, TileBoard board, TileActorId id)
        {
            actorsById.Add(id, actor);
            actor.Bind(board, id);
        }

        private void Unbind(TileActor actor)
        {
            actorsById.Remove(actor.BoundId);
            actor.Unbind(snap: true);
        }

        private void RemoveIfPresent(TileActorId id)
        {
            if (Tiles.Exists(id))
            {
                Tiles.Remove(id);
            }
        }

        /// <summary>The board that the actor names, or else the nearest that it stands on, or else any.</summary>
        internal TileBoard? BoardOf(TileActor actor)
        {
            TileBoard? named = actor.NamedBoard;
            if (named != null)
            {
                return named.BoundId.IsNull ? null : named;
            }
            TileBoard? best = null;
            float bestDistance = float.PositiveInfinity;
            foreach (TileBoard board in boardsById.Values)
            {
                float distance = board.DistanceTo(actor.transform.position);
                if (best is null || distance < bestDistance)
                {
                    (best, bestDistance) = (board, distance);
                }
            }
            return best;
        }

        private void Route(TileEvent happened)
        {
            TileActor? actor = Find(happened.Actor);
            Find(happened.Board)?.Playback.Add(happened, actor);
            // The game may have done these through the world, and not through the component.
            if (happened.Kind == TileEventKind.Died)
            {
                actor?.NoteDeath();
            }
            else if (happened.Kind == TileEventKind.ChangedBoard)
            {
                actor?.FollowToBoard();
            }
        }

        private void Log(TileEvent fault, string text)
        {
            TileActor? actor = Find(fault.Actor);
            if (actor is null)
            {
                Debug.LogError($"Foewise: {text}");
                return;
            }
            Faults.Report(actor, text);
        }
    }
}
