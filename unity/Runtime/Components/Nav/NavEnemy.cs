#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>An enemy that wanders on the navmesh, and chases and attacks a <see cref="NavTarget"/>.</summary>
    [AddComponentMenu("Foewise/Nav Enemy")]
    public sealed partial class NavEnemy : NavBody
    {
        /// <summary>Raised when the enemy changes its state.</summary>
        public event Action<NavStateChange>? StateChanged;

        /// <summary>What the enemy perceives, and why it is in its state. All zeros while it is disabled.</summary>
        public NavEnemyInfo Info => Id.IsNull ? default : World.NavEnemies.Info(JoinedId);

        /// <summary>The enemy's state.</summary>
        public NavState State => Info.State;

        /// <summary>Why the enemy entered its state.</summary>
        public NavReason Reason => Info.Reason;

        /// <summary>The target that the enemy is after, or else the nearest that it notices.</summary>
        public NavTarget? Target => Id.IsNull ? null : Scene.TargetsById.Find(Info.Target.Bits);

        /// <summary>What the enemy's leash is tied to: <see cref="homeMarker"/>, or else where it began.</summary>
        public Vector3 Home
        {
            get => Id.IsNull ? transform.position : Info.Home.ToVector3();
            set => Order(static (body, point) => ((NavEnemy)body).ChooseHome(point), value);
        }

        /// <summary>Makes a noise that the enemies within a radius, in metres, hear in the next frame.</summary>
        public static void MakeNoise(Vector3 position, float radius) =>
            FoewiseDriver.Get<NavSystem>()?.World.NavEnemies.MakeNoise(position.ToVec3(), radius);

        /// <summary>Calls the enemy's team to its target, or else to itself, from some metres round there.</summary>
        public void Shout(float shoutRadius) =>
            Order(static (body, metres) => ((NavEnemy)body).CallTeam(metres), shoutRadius);

        /// <summary>Tells the enemy who hurt it, so that it fights back or flees, as its temperament says.</summary>
        /// <param name="attacker">A <see cref="NavTarget"/>, or anything on or under one's object.</param>
        public void Hurt(Component attacker) =>
            Order(static (body, culprit) => ((NavEnemy)body).Blame(culprit, amount: null), attacker);

        /// <summary>Tells the enemy that something unknown hurt it from a place.</summary>
        public void Hurt(Vector3 source) =>
            Order(static (body, place) => EnemiesOf(body).Hurt(body.JoinedId, place.ToVec3()), source);

        /// <summary>Stuns the enemy, interrupting its attack. A second stun never shortens the first.</summary>
        public void Stun(float seconds) =>
            Order(static (body, duration) => EnemiesOf(body).Stun(body.JoinedId, duration), seconds);

        /// <summary>Ends the <see cref="windUp"/> early. Call it from an animation event, at the blow.</summary>
        public void LandAttack()
        {
            if (TrySync())
            {
                World.NavEnemies.LandAttack(JoinedId);
            }
        }

        /// <summary>Puts the enemy in a state at once. A custom state needs a <see cref="NavBehaviour"/>.</summary>
        public void ChangeState(NavState state) =>
            Order(static (body, next) => EnemiesOf(body).ChangeState(body.JoinedId, next), state);

        /// <summary>Has the enemy walk round these points in place of wandering. With none, it wanders.</summary>
        public void SetPatrol(params Vector3[] points)
        {
            Order(
                static (body, stops) => EnemiesOf(body).SetPatrol(body.JoinedId, stops),
                Array.ConvertAll(points, Conversions.ToVec3));
            authoredRoute.IsChanged = true;
        }

        internal void RaiseStateChanged(NavStateChange change)
        {
            HandOver();
            EventPair.Raise(StateChanged, enemyEvents.onStateChanged, change);
        }

        private static NavEnemies EnemiesOf(NavBody body) => ((NavEnemy)body).World.NavEnemies;

        private void ChooseHome(Vector3 point)
        {
            World.NavEnemies.SetHome(JoinedId, point.ToVec3());
            hasChosenHome = true;
        }

        private void CallTeam(float shoutRadius)
        {
            NavEnemyInfo info = Info;
            Vec3 place = info.Target.IsNull ? info.Position : info.TargetPosition;
            World.NavEnemies.Shout(place, shoutRadius, (uint)team);
        }
    }
}
