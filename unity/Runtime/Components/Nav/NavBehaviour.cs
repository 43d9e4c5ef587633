#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Decides one state of the <see cref="NavEnemy"/> on its object: a built-in state that it takes over, or a custom
    /// one that it adds. Enable, disable, add or destroy it to swap strategies.
    /// </summary>
    [RequireComponent(typeof(NavEnemy))]
    public abstract class NavBehaviour : MonoBehaviour
    {
        private NavEnemy? enemy;

        /// <summary>The state that this behaviour decides, which must not change while it is enabled.</summary>
        public abstract NavState State { get; }

        /// <summary>The <see cref="NavEnemy"/> on this behaviour's object.</summary>
        protected NavEnemy Enemy => enemy != null ? enemy : enemy = GetComponent<NavEnemy>();

        /// <summary>Chooses what the enemy does. Called once a frame in this state, except in a pause.</summary>
        /// <remarks>To go to a <see cref="Vector3"/>, return <see cref="UnityNavDecision.MoveTo"/>.</remarks>
        /// <param name="info">What the enemy perceives, and what the built-in behaviour would do.</param>
        public abstract NavDecision Decide(in NavEnemyInfo info);

        internal void Enter() => OnEnter();

        internal void Exit() => OnExit();

        /// <summary>Called when this behaviour takes control, before its first <see cref="Decide"/>.</summary>
        /// <remarks>The enemy has entered the state, by a load too, or the behaviour was enabled in it.</remarks>
        protected virtual void OnEnter()
        {
        }

        /// <summary>Called once after each <see cref="OnEnter"/>, when this behaviour loses control.</summary>
        /// <remarks>The enemy has left the state, or this behaviour or the enemy has been disabled.</remarks>
        protected virtual void OnExit()
        {
        }

        /// <summary>Puts this behaviour in charge of its state. An override must call the base method.</summary>
        protected virtual void OnEnable() => Enemy.Attach(this);

        /// <summary>Ends this behaviour's control of its state. An override must call the base method.</summary>
        protected virtual void OnDisable() => enemy?.Detach(this);
    }
}
