#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Tilemaps;

namespace Foewise
{
    /// <summary>A tile map, from Tilemaps or from an array, on which targets and enemies take turns.</summary>
    [AddComponentMenu("Foewise/Tile Board"), DisallowMultipleComponent]
    public sealed partial class TileBoard : MonoBehaviour
    {
        [Header("Map")]
        [SerializeField, Tooltip("Tilemaps whose tiles are floor. Without any, every cell with no wall is floor.")]
        private List<Tilemap> floors = new List<Tilemap>();

        [SerializeField, Tooltip("Tilemaps whose tiles are walls. They cover the floors.")]
        private List<Tilemap> walls = new List<Tilemap>();

        [SerializeField, Tooltip("Tiles that are something else, such as water, doors, smoke or mud.")]
        private List<TileRule> rules = new List<TileRule>();

        [SerializeField, Tooltip("Without Tilemaps: the plane of this transform in which the cells lie.")]
        private BoardPlane plane = BoardPlane.XY;

        [SerializeField, Tooltip("Without Tilemaps: the size of a cell. This transform is the corner of cell (0, 0).")]
        private Vector2 cellSize = new Vector2(1, 1);

        [Header("Steps")]
        [SerializeField, Tooltip("Eight directions if set, otherwise four.")]
        private bool diagonals = true;

        [SerializeField, Tooltip("What a diagonal step costs, as a multiple of a straight one."), Range(1, 2)]
        private float diagonalCost = 1.41421356f;

        [SerializeField, Tooltip("When a diagonal step may pass a corner.")]
        private CornerCutting cornerCutting = CornerCutting.Never;

        [SerializeField, Tooltip("How many extra steps an enemy takes to avoid one occupied tile."), Range(0, 255)]
        private int occupiedCost = 8;

        [SerializeField, Tooltip("How far from its goal an enemy's path may stray, in tiles."), Range(1, 16384)]
        private int searchRange = 128;

        [Header("Playback")]
        [SerializeField, Tooltip("Enemies that no target can see move and attack at once, without animation.")]
        private bool skipUnseen = true;

        [SerializeField, Tooltip("Called with the cell of a door that an actor has opened.")]
        private UnityEvent<Vector2Int> onDoorOpened = new UnityEvent<Vector2Int>();

        private TileSystem? system;
        private TurnPlayback? playback;

        /// <summary>Each event of this board, at the moment when it is shown.</summary>
        public event Action<TileEvent>? Played;

        /// <summary>Called with the cell of a door that an actor has opened.</summary>
        public UnityEvent<Vector2Int> OnDoorOpened => onDoorOpened;

        /// <summary>The rules of stepping. Setting them reads the map again, as <see cref="Rebuild"/> does.</summary>
        public BoardDef Settings
        {
            get => new BoardDef
            {
                Area = area,
                Diagonals = diagonals,
                DiagonalCost = diagonalCost,
                CornerCutting = cornerCutting,
                OccupiedCost = occupiedCost,
                SearchRange = searchRange,
            };
            set
            {
                diagonals = value.Diagonals;
                diagonalCost = value.DiagonalCost;
                cornerCutting = value.CornerCutting;
                occupiedCost = value.OccupiedCost;
                searchRange = value.SearchRange;
                Rebuild();
            }
        }

        /// <summary>Whether enemies that no target can see move and attack at once.</summary>
        public bool SkipUnseen
        {
            get => skipUnseen;
            set => skipUnseen = value;
        }

        /// <summary>Whether this board is enabled and has a map.</summary>
        public bool IsReady
        {
            get
            {
                if (system is not { IsRunning: true })
                {
                    return false;
                }
                system.AdmitNewcomers();
                return !BoundId.IsNull;
            }
        }

        /// <summary>This board in <see cref="FoewiseDriver.World"/>.</summary>
        /// <exception cref="InvalidOperationException">It is disabled, or has no map.</exception>
        public BoardId Id => IsReady
            ? BoundId
            : throw new InvalidOperationException(
                $"The board '{name}' is disabled or has no map. Give it Tilemaps that have tiles, or call SetMap.");

        /// <summary>Whether some of what has happened is still to be shown.</summary>
        public bool IsAnimating => Playback.keepWaiting;

        internal BoardId BoundId { get; private set; }

        internal TurnPlayback Playback => playback ??= new TurnPlayback(this);

        internal ComponentList<TileTarget> Targets { get; } = new ComponentList<TileTarget>();

        private Tiles Tiles => system?.Tiles ?? FoewiseDriver.World.Tiles;

        /// <summary>
        /// Lets every enemy that is due act. The turn is decided at once, and then shown; a coroutine can yield
        /// the result to wait for that. Whatever the last turn had left to show is finished first.
        /// </summary>
        /// <param name="duration">What the player's action cost, where 100 is an ordinary turn.</param>
        public CustomYieldInstruction TakeTurn(int duration = Tiles.OneTurn)
        {
            BoardId id = Id;
            Playback.Finish(includingTargets: false);
            // A handler of the last turn may have ended the level.
            if (IsReady && BoundId == id)
            {
                if (Tiles.Info(id).InTurn)
                {
                    Tiles.ContinueTurn(id);
                }
                else
                {
                    Tiles.TakeTurn(id, duration);
                }
                Playback.Advance(0);
            }
            return Playback;
        }

        /// <summary>Shows at once whatever is still to be shown.</summary>
        public void FinishAnimations() => Playback.Finish(includingTargets: true);

        /// <summary>The component of an actor in an event, or null if it has none.</summary>
        public TileActor? Find(TileActorId actor) => system?.Find(actor);

        internal void Bind(BoardId id)
        {
            BoundId = id;
            Playback.Clear();
            if (!id.IsNull)
            {
                area = Tiles.Info(id).Area;
            }
        }

        /// <summary>Whether a target has a cell in view, so that what happens there is worth showing.</summary>
        internal bool IsWatched(Cell cell)
        {
            foreach (TileTarget target in Targets)
            {
                if (target.Sees(cell.ToVector2Int()))
                {
                    return true;
                }
            }
            return !skipUnseen || Targets.Count == 0;
        }

        internal void Announce(in TileEvent happened)
        {
            if (happened.Kind == TileEventKind.DoorOpened)
            {
                onDoorOpened.Invoke(happened.To.ToVector2Int());
            }
            Played?.Invoke(happened);
        }

        private void OnEnable()
        {
            system = FoewiseDriver.Join<TileSystem>(this);
            system?.Add(this);
            ListenToTilemaps(true);
        }

        private void OnDisable()
        {
            ListenToTilemaps(false);
            if (system is { IsRunning: true })
            {
                system.Remove(this);
            }
            Bind(default);
            system = null;
        }
    }
}
