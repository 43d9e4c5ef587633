#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Foewise
{
    /// <summary>One crossing of an off-mesh link.</summary>
    public readonly struct LinkCrossing
    {
        internal LinkCrossing(LinkId link, Component? owner, Vector3 exit, float seconds) =>
            (Link, Owner, Exit, Seconds) = (link, owner, exit, seconds);

        /// <summary>The id of the link that is being crossed.</summary>
        public LinkId Link { get; }

        /// <summary>The component that made the link, or null. Use it to tell a ladder from a jump.</summary>
        public Component? Owner { get; }

        /// <summary>The world position at which the agent will leave the link.</summary>
        public Vector3 Exit { get; }

        /// <summary>How long the crossing takes, in seconds.</summary>
        public float Seconds { get; }
    }

    /// <summary>The events of a <see cref="NavBody"/>, for wiring in the inspector.</summary>
    [Serializable]
    public sealed class NavBodyEvents
    {
        /// <inheritdoc cref="NavBody.Arrived"/>
        [Tooltip("Raised when the agent reaches its destination.")]
        public UnityEvent onArrived = new UnityEvent();

        /// <inheritdoc cref="NavBody.Blocked"/>
        [Tooltip("Raised when the agent has come as near as it can to a destination that no path reaches.")]
        public UnityEvent onBlocked = new UnityEvent();

        /// <inheritdoc cref="NavBody.OffMesh"/>
        [Tooltip("Raised when the agent finds no navmesh at its position.")]
        public UnityEvent onOffMesh = new UnityEvent();

        /// <inheritdoc cref="NavBody.LinkEntered"/>
        [Tooltip("Raised when the agent starts to cross an off-mesh link.")]
        public UnityEvent<LinkCrossing> onLinkEntered = new UnityEvent<LinkCrossing>();

        /// <inheritdoc cref="NavBody.LinkLeft"/>
        [Tooltip("Raised when the agent reaches the far end of an off-mesh link.")]
        public UnityEvent onLinkLeft = new UnityEvent();
    }

    /// <summary>The events of a <see cref="NavEnemy"/>, for wiring in the inspector.</summary>
    [Serializable]
    public sealed class NavEnemyEvents
    {
        /// <inheritdoc cref="NavEnemy.StateChanged"/>
        [Tooltip("Raised when the enemy changes state.")]
        public UnityEvent<NavStateChange> onStateChanged = new UnityEvent<NavStateChange>();

        /// <inheritdoc cref="NavEnemy.AttackStarted"/>
        [Tooltip("Raised when the enemy starts an attack.")]
        public UnityEvent<NavTarget?> onAttackStarted = new UnityEvent<NavTarget?>();

        /// <inheritdoc cref="NavEnemy.AttackHit"/>
        [Tooltip("Raised when the enemy's attack hits its target.")]
        public UnityEvent<NavTarget?> onAttackHit = new UnityEvent<NavTarget?>();

        /// <inheritdoc cref="NavEnemy.AttackMissed"/>
        [Tooltip("Raised when the enemy's attack is interrupted, or its target gets away during the wind-up.")]
        public UnityEvent<NavTarget?> onAttackMissed = new UnityEvent<NavTarget?>();

        /// <inheritdoc cref="NavEnemy.AttackAnnounced"/>
        [Tooltip("Raised when the enemy starts an attack, with the attack, its wind-up and its area.")]
        public UnityEvent<NavHit> onAttackAnnounced = new UnityEvent<NavHit>();

        /// <inheritdoc cref="NavEnemy.HitLanded"/>
        [Tooltip("Raised for each target or obstacle that the enemy's attack hits.")]
        public UnityEvent<NavHit> onHitLanded = new UnityEvent<NavHit>();

        /// <inheritdoc cref="NavEnemy.TargetChanged"/>
        [Tooltip("Raised when the enemy turns from one target to another.")]
        public UnityEvent<NavTarget?> onTargetChanged = new UnityEvent<NavTarget?>();
    }

    /// <summary>Raises a C# event and then its UnityEvent, even if a handler of the first throws.</summary>
    internal static class EventPair
    {
        internal static void Raise(Action? handlers, UnityEvent listeners)
        {
            try
            {
                handlers?.Invoke();
            }
            catch (Exception failure)
            {
                Debug.LogException(failure);
            }
            listeners.Invoke();
        }

        internal static void Raise<T>(Action<T>? handlers, UnityEvent<T> listeners, T argument)
        {
            try
            {
                handlers?.Invoke(argument);
            }
            catch (Exception failure)
            {
                Debug.LogException(failure);
            }
            listeners.Invoke(argument);
        }
    }
}
