#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Shows a board's events. Each actor's are shown in order, and so are all attacks; apart from that,
    /// everything starts as soon as it can, so moves run side by side, unless units are taking turns. What nobody
    /// watches takes no time.
    /// </summary>
    internal sealed partial class TurnPlayback : CustomYieldInstruction
    {
        /// <summary>How many of users' handlers and callbacks are running, on any board.</summary>
        private static int runningHandlers;

        private readonly TileBoard board;
        private readonly List<Entry> entries = new List<Entry>();
        private readonly List<Expectation> expectations = new List<Expectation>();
        private readonly ComponentList<TileActor> movers = new ComponentList<TileActor>();
        private readonly ComponentList<TileActor> teleported = new ComponentList<TileActor>();
        private TileActor? attacker;
        private float attackSecondsLeft;
        private Showing showing;

        /// <summary>How many calls of <see cref="Finish"/> are running.</summary>
        private int hurries;

        /// <summary>Counts passes over the events, so that one can tell when a handler has started another.</summary>
        private long pass;

        internal TurnPlayback(TileBoard board) => this.board = board;

        /// <summary>What has been decided since the playback was last finished.</summary>
        private enum Showing
        {
            /// <summary>Only the game's own moves, which the next turn does not cut short.</summary>
            Moves,
            Turn,
            UnitTurns,
        }

        public override bool keepWaiting =>
            entries.Count > 0 || movers.Count > 0 || expectations.Count > 0 || attackSecondsLeft > 0;

        /// <summary>Whether a turn or a move is being decided, so that its events have yet to arrive.</summary>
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
            runningHandlers++;
            try
            {
                action(argument);
            }
            catch (Exception failure)
            {
                Debug.LogException(failure);
            }
            finally
            {
                runningHandlers--;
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

        /// <summary>Starts showing what a call has just decided, and passes on that call's result.</summary>
        internal T Start<T>(T result)
        {
            Advance(0);
            return result;
        }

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
        /// Shows the rest of the last turn at once, before the game moves an actor. A move that a handler, a reaction
        /// or a strategy makes is a part of that turn instead.
        /// </summary>
        /// <param name="stepper">An actor whose new move must not wait for its earlier ones.</param>
        internal void FinishBeforeMove(TileActor? stepper = null)
        {
            bool isPartOfTurn = (runningHandlers > 0 && hurries == 0) || IsBeingDecided;
            if (!isPartOfTurn && (showing != Showing.Moves || hurries > 0 || IsBusy(stepper, default)))
            {
                Finish(includingTargets: true);
            }
        }

        /// <summary>Shows the rest of the last turn at once, unless both are turns of units, which queue.</summary>
        internal void FinishBeforeTurn(bool oneAtATime)
        {
            Showing next = oneAtATime ? Showing.UnitTurns : Showing.Turn;
            if (showing == Showing.Turn || (showing == Showing.UnitTurns && !oneAtATime) || hurries > 0)
            {
                Finish(includingTargets: false);
            }
            showing = next;
        }

        internal void Finish(bool includingTargets)
        {
            showing = Showing.Moves;
            hurries++;
            try
            {
                Hurry(includingTargets);
            }
            finally
            {
                hurries--;
            }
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

        /// <summary>Whether an event may be the game's answer to an attack, so that it must not come first.</summary>
        private static bool MayFollowAttack(in TileEvent happened) =>
            happened.Kind is TileEventKind.Died or TileEventKind.Collided or TileEventKind.ChangedBoard
            || (happened.Kind == TileEventKind.Moved && happened.Reason != TileReason.None);

        private void Hurry(bool includingTargets)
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
                if (!hurry && MustWait(entry, attackIsHeld))
                {
                    attackIsHeld |= IsAttack(entry.Event.Kind);
                    entry.Hold(pass);
                    if (showing == Showing.UnitTurns)
                    {
                        break;
                    }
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

        private bool MustWait(in Entry entry, bool attackIsHeld) =>
            IsBusy(entry.Actor, entry.Event)
            || (IsAttack(entry.Event.Kind) && (attackIsHeld || MustQueue(entry)))
            || (attackIsHeld && MayFollowAttack(entry.Event))
            || (showing == Showing.UnitTurns && IsAnotherActing(entry));

        private bool IsAnotherActing(in Entry entry)
        {
            if (entry.Event.Reason == TileReason.Swapped)
            {
                return false;
            }
            foreach (TileActor mover in movers)
            {
                if (mover.IsMoving)
                {
                    return true;
                }
            }
            return attackSecondsLeft > 0 && !ReferenceEquals(entry.Actor, attacker) && !MayFollowAttack(entry.Event);
        }

        private bool IsBusy(TileActor? actor, in TileEvent next)
        {
            bool leavesItsAttack = next.Kind == TileEventKind.Moved && attackSecondsLeft > 0 && actor == attacker;
            return actor is not null
                && (actor.IsMoving || actor.Motion.HeldInPass == pass || leavesItsAttack || actor.IsOnItsWayTo(board));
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
                actor.Show(actor.PlaceOn(board, happened.From), happened.From);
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
            else if (actor is not null && happened.Kind == TileEventKind.ChangedBoard)
            {
                actor.Motion.Finish();
                actor.SnapToCell();
                actor.BoundBoard?.Playback.NoteTeleport(actor);
            }
            if (actor is not null && actor.BoundId == happened.Actor)
            {
                Guard((actor, happened), static told => told.actor.Announce(told.happened));
            }
            Guard((board, happened), static told => told.board.Announce(told.happened));
            if (happened.Kind == TileEventKind.Died)
            {
                actor?.FinishDying();
            }
            Call(callback);
        }

        private void Move(TileActor actor, in TileEvent step, bool hurry, Action? callback)
        {
            actor.Motion.Finish();
            Vector3 position = actor.PlaceOn(board, step.To);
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
    }
}
