#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Foewise
{
    /// <summary>What a <see cref="TileTarget"/> and a <see cref="TileEnemy"/> share: a tile, a team, a walk.</summary>
    [DisallowMultipleComponent]
    public abstract partial class TileActor : SavedBehaviour
    {
        [SerializeField]
        [Tooltip("The actor's board. If empty, the one above it in the hierarchy, or the one that it stands on.")]
        private TileBoard? board;

        [SerializeField, Tooltip("The tiles that the actor may enter. A flier is Walk and Fly.")]
        private MovementClasses movement = MovementClasses.Walk;

        [Header("Animation")]
        [SerializeField, Min(0.01f), Tooltip("How fast the actor slides, in tiles a second. Turns are not affected.")]
        private float moveSpeed = 3;

        [SerializeField, Tooltip("The actor's Animator, if any. If empty, the first on this object or its children.")]
        private Animator? animator;

        [SerializeField, Tooltip("The Animator trigger that is fired when a move starts.")]
        private string moveTrigger = "Move";

        [SerializeField, Tooltip("The Animator trigger that is fired when a move ends.")]
        private string idleTrigger = "Idle";

        [SerializeField, Tooltip("Called with the enemy that has attacked this actor.")]
        private UnityEvent<TileEnemy> onAttacked = new UnityEvent<TileEnemy>();

        private TileSystem? system;
        private ActorMotion? motion;
        private string? refusal;
        private PendingOrders<TileActor>? pendingOrders;

        // Where it was teleported before its board was ready.
        private Vector2Int? startCell;

        private protected TileActor()
        {
        }

        /// <summary>Each event of this actor's own doing, at the moment when it is shown.</summary>
        public event Action<TileEvent>? Played;

        /// <summary>Called with the enemy that has attacked this actor.</summary>
        public UnityEvent<TileEnemy> OnAttacked => onAttacked;

        /// <summary>The tiles a second at which the default movement slides.</summary>
        public float MoveSpeed
        {
            get => moveSpeed;
            set => moveSpeed = value;
        }

        /// <summary>Animates the actor's moves. If null, a component with that interface does, or a slide.</summary>
        public IMovementStrategy? MovementStrategy { get; set; }

        /// <summary>Whether the actor is enabled and stands on a board.</summary>
        public bool IsPlaced
        {
            get
            {
                RunningSystem?.AdmitNewcomers();
                return IsBound;
            }
        }

        /// <summary>This actor in <see cref="FoewiseDriver.World"/>.</summary>
        /// <exception cref="InvalidOperationException">The actor is not on a board.</exception>
        public TileActorId Id => IsPlaced ? BoundId : throw NotPlaced();

        /// <summary>The board that the actor stands on.</summary>
        /// <exception cref="InvalidOperationException">The actor is not on a board.</exception>
        public TileBoard Board => IsPlaced ? BoundBoard! : throw NotPlaced();

        /// <summary>Where the actor is, what it is doing, and why. This may be ahead of its animation.</summary>
        public TileActorInfo Info
        {
            get
            {
                FollowTransform();
                TileActorId id = Id;
                return Tiles.Info(id);
            }
        }

        /// <summary>The cell that the actor holds. Its transform may still be on the way there.</summary>
        public Vector2Int Cell => Info.Cell.ToVector2Int();

        /// <summary>Whether a move of the actor's own is being animated.</summary>
        public bool IsMoving => Motion.IsMoving;

        internal TileActorId BoundId { get; private set; }

        internal TileBoard? BoundBoard { get; private set; }

        internal TileBoard? NamedBoard => board != null ? board : GetComponentInParent<TileBoard>();

        internal ActorMotion Motion => motion ??= new ActorMotion(this);

        internal Animator? Animator => animator != null ? animator : null;

        internal string MoveTrigger => moveTrigger;

        internal string IdleTrigger => idleTrigger;

        internal MovementClasses Movement
        {
            get => movement;
            private protected set => movement = value;
        }

        private protected bool IsBound => system is { IsRunning: true } && !BoundId.IsNull && !IsDying;

        private protected Tiles Tiles => (RunningSystem ?? system)?.Tiles ?? throw NotPlaced();

        private TileSystem? RunningSystem
        {
            get
            {
                if (system is { IsRunning: false })
                {
                    FoewiseDriver.Resume();
                }
                return system is { IsRunning: true } ? system : null;
            }
        }

        /// <summary>Takes one step under the rules that enemies follow. The tile is taken at once.</summary>
        /// <param name="cell">A neighbour of its <see cref="Cell"/>.</param>
        /// <param name="onComplete">Is called once the move, or the opening of a door, has been shown.</param>
        public MoveResult TryMove(Vector2Int cell, Action? onComplete = null)
        {
            FollowTransform();
            Board.Playback.FinishBeforeMove(this);
            if (!IsBound)
            {
                // An attack that was still to be shown has removed it.
                return MoveResult.Immobile;
            }
            TurnPlayback playback = BoundBoard!.Playback;
            MoveResult result = Tiles.TryMove(BoundId, cell.ToCell());
            if (result is MoveResult.Moved or MoveResult.OpenedDoor)
            {
                playback.Expect(this, cell.ToCell(), onComplete);
                playback.Advance(0);
            }
            return result;
        }

        /// <summary>Puts the actor, and its transform, on any free tile that it may enter.</summary>
        /// <remarks>An actor that has yet to join its board, or could not where it stood, joins it there.</remarks>
        public void Teleport(Vector2Int cell)
        {
            if (!IsPlaced && !IsDying && !TryJoinAt(cell) && Members.WillJoin(this))
            {
                startCell = cell;
                return;
            }
            Board.Playback.FinishBeforeMove(this);
            if (!IsBound)
            {
                return;
            }
            Tiles.Teleport(BoundId, cell.ToCell());
            BoundBoard!.Playback.NoteTeleport(this);
            if (!IsMoving)
            {
                SnapToCell();
            }
        }

        /// <summary>Stuns, roots, blinds or hides the actor for some turns from now. Zero cures it.</summary>
        public void SetCondition(TileCondition condition, int turns) => Order(
            static (actor, given) => actor.Tiles.SetCondition(actor.BoundId, given.condition, given.turns),
            (condition, turns));

        /// <summary>Adds this actor to a board, on the cell under its transform, unless that is refused.</summary>
        internal TileActorId TryPlace(Tiles tiles, TileBoard onto)
        {
            shownBoard = null;
            if (startCell is { } start)
            {
                (transform.position, startCell) = (onto.PlaceOf(start.ToCell(), transform), null);
            }
            if (!Faults.Check(this, transform.position))
            {
                return default;
            }
            try
            {
                refusal = null;
                return AddTo(tiles, onto, onto.WorldToCell(transform.position).ToCell());
            }
            catch (FoewiseException refused)
            {
                refusal = refused.Message;
                return default;
            }
        }

        internal void ReportWhyUnplaced(bool sceneHasBoard)
        {
            if (refusal != null)
            {
                Faults.Report(this, $"it cannot join its board, and waits until it can: {refusal}.");
            }
            else if (!sceneHasBoard)
            {
                Faults.Warn(this, "there is no enabled TileBoard for it to stand on.");
            }
        }

        internal void Bind(TileBoard onto, TileActorId id)
        {
            BoundBoard = onto;
            BoundId = id;
            if (shownBoard is not null && !ReferenceEquals(shownBoard, onto))
            {
                // A load has put it on another floor, which it must join again if it is ever re-enabled.
                board = onto;
            }
            system!.Watch.Add(this);
            if (animator == null)
            {
                animator = GetComponentInChildren<Animator>();
            }
            physics.TakeOver(this);
            SnapToCell();
            OnBound();
        }

        /// <summary>Carries out the orders that came before the actor was placed.</summary>
        internal void CarryOutOrders() => PendingOrders<TileActor>.CarryOut(ref pendingOrders, this);

        /// <summary>A loaded actor is as it was saved, whatever it had been told.</summary>
        internal void ForgetOrders() => (pendingOrders, startCell) = (null, null);

        internal void Unbind(bool snap)
        {
            if (BoundBoard is null)
            {
                return;
            }
            bool isBetweenTiles = snap && Motion.IsUnderway;
            Motion.Cancel();
            if (isBetweenTiles)
            {
                SnapToCell();
            }
            OnUnbound();
            physics.HandBack();
            system!.Watch.Remove(this);
            BoundBoard = null;
            BoundId = default;
            (IsDying, onDeathShown) = (false, null);
        }

        internal void SnapToCell()
        {
            if (IsBound && BoundBoard != null && Tiles.Exists(BoundId))
            {
                Cell cell = Tiles.Info(BoundId).Cell;
                Show(PlaceOn(BoundBoard, cell), cell);
            }
        }

        internal virtual void Announce(in TileEvent happened) => Played?.Invoke(happened);

        private protected abstract TileActorId AddTo(Tiles tiles, TileBoard onto, Cell cell);

        /// <summary>The actor has been added or restored, and the world's settings for it are the true ones.</summary>
        private protected abstract void OnBound();

        private protected virtual void OnUnbound()
        {
        }

        /// <summary>Carries out an order now, or when the actor is placed.</summary>
        /// <exception cref="InvalidOperationException">The actor has been disabled.</exception>
        private protected void Order<T>(Action<TileActor, T> order, T argument)
        {
            if (IsPlaced)
            {
                order(this, argument);
            }
            else if (!PendingOrders<TileActor>.Keep(ref pendingOrders, this, order, argument))
            {
                throw NotPlaced();
            }
        }

        private protected void Join()
        {
            system = FoewiseDriver.Join<TileSystem>(this);
            system?.Add(this);
        }

        private protected void Leave()
        {
            if (system is { IsRunning: true })
            {
                system.Remove(this);
                ForgetOrders();
            }
            Unbind(snap: false);
            system = null;
        }

        /// <summary>Returns whether there was a board to try.</summary>
        private bool TryJoinAt(Vector2Int cell)
        {
            if (system is not { IsRunning: true } || system.BoardOf(this) is not { } onto)
            {
                return false;
            }
            Vector3 before = transform.position;
            transform.position = onto.PlaceOf(cell.ToCell(), transform);
            system.Add(this);
            if (!IsPlaced)
            {
                transform.position = before;
            }
            return true;
        }

        private InvalidOperationException NotPlaced() =>
            new InvalidOperationException($"'{name}' is not on a board: {refusal ?? "it or its board is not ready"}.");
    }
}
