#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Shows a board's events. Each actor's are shown in order, and so are all attacks; apart from that,
    /// everything starts as soon as it can, so moves run side by side. What nobody watches takes no time.
    /// </summary>
    internal sealed class TurnPlayback : CustomYieldInstruction
    {
        private readonly TileBoard board;
        private readonly List<Entry> entries = new List<Entry>();
        private readonly List<Expectation> expectations = new List<Expectation>();
        private readonly ComponentList<TileActor> movers = new ComponentList<TileActor>();
        private readonly ComponentList<TileActor> teleported = new ComponentList<TileActor>();
        private TileActor? attacker;
        private float attackSecondsLeft;

        // Whether the handlers of an attack that is being shown in its own time are running.
        private bool isAnnouncingAttack;

        /// <summary>Counts passes over the events, so that one can tell when a handler has started another.</summary>
        private long pass;

        internal TurnPlayback(TileBoard board) => this.board = board;

        public override bool keepWaiting =>
            entries.Count > 0 || movers.Count > 0 || expectations.Count > 0 || attackSecondsLeft > 0;

        /// <summary>Whether a turn is being decided, so that its events have yet to arrive.</summary>
        private bool IsBeingDecided => board.IsReady && FoewiseDriver.World.Tiles.Info(board.Id).InTurn;

        internal static void Call(Action? callback)
        {
            if (callback != null)
            {
                Guard(callback, static action => action());
            }
        }

        /// <summary>Runs users' code, whose failure must not stop the playback.</summary>
        internal static void Guard<T>(T argument, Action<T> action)
        {
            try
            {
                action(argument);
            }
            catch (Exception failure)
            {
                Debug.LogException(failure);
            }
        }

        internal void Add(in TileEvent happened, TileActor? actor) => entries.Add(new Entry(happened, actor));

        /// <summary>Asks for a callback after an actor's move to a cell or, without a cell, its attack.</summary>
        internal void Expect(TileActor actor, Cell? destination, Action? callback)
        {
            if (callback != null)
            {
                expectations.Add(new Expectation(actor, destination, callback));
            }
        }

        /// <summary>A teleport has no event, and events from before it may be yet to arrive.</summary>
        internal void NoteTeleport(TileActor actor) => teleported.Add(actor);

        internal void Advance(float seconds)
        {
            attackSecondsLeft = Math.Max(0, attackSecondsLeft - seconds);
            foreach (TileActor mover in movers)
            {
                mover.FollowTransform();
                mover.Motion.Advance(seconds);
            }
            PlayWhatIsReady(hurry: false);
            ForgetArrivals();
            SettleTeleported();
            if (entries.Count == 0 && movers.Count == 0)
            {
                CallUnmetExpectations();
            }
        }

        /// <summary>
        /// Shows everything at once, before the game moves an actor. A move that an attack's handler makes, such as a
        /// shove, is a part of that attack instead, so the attacks after it are still shown in turn.
        /// </summary>
        internal void FinishBeforeMove()
        {
            if (!isAnnouncingAttack)
            {
                Finish(includingTargets: true);
            }
        }

        internal void Finish(bool includingTargets)
        {
            foreach (TileActor mover in movers)
            {
                if (includingTargets || mover is TileEnemy)
                {
                    mover.Motion.Finish();
                }
            }
            PlayWhatIsReady(hurry: true);
            ForgetArrivals();
            SettleTeleported();
            attackSecondsLeft = 0;
            CallUnmetExpectations();
        }

        internal void Clear()
        {
            pass++;
            entries.Clear();
            expectations.Clear();
            movers.Clear();
            teleported.Clear();
            attackSecondsLeft = 0;
        }

        private static bool IsAttack(TileEventKind kind) =>
            kind is TileEventKind.Attacked or TileEventKind.AreaStruck;

        private void PlayWhatIsReady(bool hurry)
        {
            long ownPass = ++pass;
            bool attackIsHeld = false;
            for (int i = 0; pass == ownPass && i < entries.Count; i++)
            {
                Entry entry = entries[i];
                if (entry.IsSpent)
                {
                    continue;
                }
                bool isAttack = IsAttack(entry.Event.Kind);
                if (!hurry && (IsBusy(entry.Actor, entry.Event) || (isAttack && (attackIsHeld || MustQueue(entry)))))
                {
                    attackIsHeld |= isAttack;
                    entry.Hold(pass);
                    continue;
                }
                entries[i] = default;
                Play(entry, hurry);
            }
            if (pass == ownPass)
            {
                entries.RemoveAll(static entry => entry.IsSpent);
            }
        }

        private bool IsBusy(TileActor? actor, in TileEvent next)
        {
            bool leavesItsAttack = next.Kind == TileEventKind.Moved && attackSecondsLeft > 0 && actor == attacker;
            return actor is not null && (actor.IsMoving || actor.Motion.HeldInPass == pass || leavesItsAttack);
        }

        /// <summary>Whether an attack must wait for the one before it, or for its victim to arrive.</summary>
        private bool MustQueue(in Entry entry) =>
            (attackSecondsLeft > 0 && !IsHitOfArea(entry)) || IsBusy(board.Find(entry.Event.Target), entry.Event);

        private static bool IsHitOfArea(in Entry entry) =>
            entry.Event.Kind == TileEventKind.Attacked
            && entry.Actor is TileEnemy { Settings: { Attack: AttackStrategy.Area } };

        private void Play(in Entry entry, bool hurry)
        {
            TileEvent happened = entry.Event;
            TileActor? actor = entry.Actor;
            Action? callback = actor is null ? null : TakeExpectation(actor, happened);
            if (actor is not null && teleported.Contains(actor))
            {
                actor.Show(board.PlaceOf(happened.From, actor.transform), happened.From);
            }
            if (actor is not null && happened.Kind == TileEventKind.Moved)
            {
                Move(actor, happened, hurry, callback);
                callback = null;
            }
            else if (actor is TileEnemy enemy && IsAttack(happened.Kind) && !IsHitOfArea(entry) && IsSeen(happened))
            {
                enemy.Motion.Fire(enemy.AttackTrigger);
                (attacker, attackSecondsLeft) = (enemy, hurry ? 0 : enemy.AttackSeconds);
            }
            bool wasAnnouncingAttack = isAnnouncingAttack;
            isAnnouncingAttack = !hurry && (wasAnnouncingAttack || IsAttack(happened.Kind));
            if (actor is not null && actor.BoundId == happened.Actor)
            {
                Guard((actor, happened), static told => told.actor.Announce(told.happened));
            }
            Guard((board, happened), static told => told.board.Announce(told.happened));
            isAnnouncingAttack = wasAnnouncingAttack;
            Call(callback);
        }

        private void Move(TileActor actor, in TileEvent step, bool hurry, Action? callback)
        {
            actor.Motion.Finish();
            Vector3 position = board.PlaceOf(step.To, actor.transform);
            if (!hurry && (actor is TileTarget || IsSeen(step)))
            {
                movers.Add(actor);
                actor.Motion.Begin(position, step.To, callback);
                return;
            }
            actor.Show(position, step.To);
            Call(callback);
        }

        private bool IsSeen(in TileEvent happened) => board.IsWatched(happened.To) || board.IsWatched(happened.From);

        private void ForgetArrivals()
        {
            foreach (TileActor mover in movers)
            {
                if (!mover.IsMoving)
                {
                    movers.Remove(mover);
                }
            }
        }

        private void SettleTeleported()
        {
            if (teleported.Count == 0 || entries.Count > 0 || IsBeingDecided)
            {
                return;
            }
            foreach (TileActor actor in teleported)
            {
                if (!actor.IsMoving)
                {
                    teleported.Remove(actor);
                    actor.SnapToCell();
                }
            }
        }

        private Action? TakeExpectation(TileActor actor, in TileEvent happened)
        {
            for (int i = 0; i < expectations.Count; i++)
            {
                Expectation expected = expectations[i];
                if (ReferenceEquals(expected.Actor, actor) && expected.IsMetBy(happened))
                {
                    expectations.RemoveAt(i);
                    return expected.Callback;
                }
            }
            return null;
        }

        /// <summary>A choice that was refused has no event of its own kind, but its callback is still owed.</summary>
        private void CallUnmetExpectations()
        {
            if (expectations.Count == 0 || IsBeingDecided)
            {
                return;
            }
            for (int left = expectations.Count; left > 0 && expectations.Count > 0 && entries.Count == 0; left--)
            {
                Expectation expected = expectations[0];
                expectations.RemoveAt(0);
                Call(expected.Actor.BoundId.IsNull ? null : expected.Callback);
            }
        }

        private readonly struct Entry
        {
            public readonly TileEvent Event;
            private readonly TileActor? component;

            public Entry(in TileEvent happened, TileActor? actor)
            {
                Event = happened;
                component = actor;
            }

            /// <summary>The component that acted, if there is one and it is still that actor.</summary>
            public TileActor? Actor => component is not null && component.BoundId == Event.Actor ? component : null;

            /// <summary>Whether the event was played, or its actor has left. An opened door is still shown.</summary>
            public bool IsSpent => Event.Actor.IsNull
                || (component is not null && Actor is null && Event.Kind != TileEventKind.DoorOpened);

            public void Hold(long pass)
            {
                if (component is not null)
                {
                    component.Motion.HeldInPass = pass;
                }
            }
        }

        private readonly struct Expectation
        {
            public readonly TileActor Actor;
            public readonly Action Callback;
            private readonly Cell? destination;

            public Expectation(TileActor actor, Cell? destination, Action callback)
            {
                Actor = actor;
                Callback = callback;
                this.destination = destination;
            }

            public bool IsMetBy(in TileEvent happened) => destination is Cell cell
                ? happened.Kind is TileEventKind.Moved or TileEventKind.DoorOpened && happened.To == cell
                : happened.Kind is TileEventKind.Attacked or TileEventKind.Telegraphed;
        }
    }
}
