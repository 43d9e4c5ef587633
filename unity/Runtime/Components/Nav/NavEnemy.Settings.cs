#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    public sealed partial class NavEnemy
    {
        /// <summary>How it takes to being approached or hurt.</summary>
        [Header("Behaviour")]
        [Tooltip("Aggressive attacks what it notices. Passive flees when hurt. Timid flees when approached. "
            + "Defensive fights back.")]
        public Temperament temperament = Temperament.Aggressive;

        /// <summary>Its side, from 0 to 31. It attacks the targets of other teams.</summary>
        [Range(0, NavLimits.LastTeam), Tooltip("Its side. It attacks the targets of other teams; players are 0.")]
        public int team = (int)Team.Monsters;

        /// <summary>Its speed while it wanders or patrols.</summary>
        [Min(0), Tooltip("Its speed while it wanders or patrols.")]
        public float walkSpeed = 1;

        /// <summary>Its speed while it chases, flees, searches or returns.</summary>
        [Min(0), Tooltip("Its speed while it chases, flees, searches or returns.")]
        public float runSpeed = 4;

        /// <summary>How far it runs at a time when it flees.</summary>
        [Min(0), Tooltip("How far it runs at a time when it flees.")]
        public float fleeDistance = 10;

        /// <summary>The least distance that it draws for a wander point.</summary>
        [Header("Wandering")]
        [Min(0), Tooltip("The least distance that it draws for a wander point.")]
        public float minWanderDistance = 5;

        /// <summary>The greatest distance that it draws for a wander point. At zero it does not wander.</summary>
        [Min(0), Tooltip("The greatest distance that it draws for a wander point. At zero it does not wander.")]
        public float maxWanderDistance = 10;

        /// <summary>The shortest wait while Idle, in seconds.</summary>
        [Min(0), Tooltip("The shortest wait while Idle, in seconds.")]
        public float minWanderWaitTime = 1;

        /// <summary>The longest wait while Idle, in seconds.</summary>
        [Min(0), Tooltip("The longest wait while Idle, in seconds.")]
        public float maxWanderWaitTime = 5;

        /// <summary>Points to walk round in place of wandering. Its own children count where they began.</summary>
        [Tooltip("Points that it walks round in place of wandering. Its own children count where they began.")]
        public Transform?[] patrolRoute = Array.Empty<Transform>();

        /// <summary>What its leash is tied to. Without one, its home is where it began.</summary>
        [Tooltip("What its leash is tied to. Without one, its home is where it began.")]
        public Transform? homeMarker;

        /// <summary>It gives up a chase this far from its home, and returns. At zero there is no leash.</summary>
        [Min(0), Tooltip("It gives up a chase this far from its home, and returns. At zero there is no leash.")]
        public float leashDistance;

        /// <summary>It notices a target that is nearer than this.</summary>
        [Header("Senses")]
        [Min(0), Tooltip("It notices a target that is nearer than this.")]
        public float detectDistance = 5;

        /// <summary>It notices only a target within half of this angle of its facing.</summary>
        [Range(0, NavLimits.AllRound), Tooltip("It notices only a target within half of this angle of its facing.")]
        public float sightAngle = NavLimits.AllRound;

        /// <summary>The layers of the colliders that block its sight.</summary>
        [Tooltip("The layers of the colliders that block its sight. With none, it notices through walls.")]
        public LayerMask sightBlockers;

        /// <summary>How far above its feet it sees from.</summary>
        [Min(0), Tooltip("How far above its feet it sees from.")]
        public float eyeHeight = 1.6f;

        /// <summary>It loses a target that has been hidden for this many seconds.</summary>
        [Min(0), Tooltip("It loses a target that has been hidden for this many seconds.")]
        public float sightMemory = 1;

        /// <summary>It hears a noise this many times as far as the noise's radius. At zero it is deaf.</summary>
        [Min(0), Tooltip("It hears a noise this many times as far as the noise's radius. At zero it is deaf.")]
        public float hearing = 1;

        /// <summary>How long it waits where it last knew a target to be. At zero it does not go there.</summary>
        [Min(0), Tooltip("The seconds that it waits where it last knew a target to be. At zero it does not go there.")]
        public float searchTime;

        /// <summary>It attacks a target that is nearer than this.</summary>
        [Header("Attack")]
        [Min(0), Tooltip("It attacks a target that is nearer than this.")]
        public float attackDistance = 2;

        /// <summary>It attacks only a target within half of this angle of its facing.</summary>
        [Range(0, NavLimits.AllRound), Tooltip("It attacks only a target within half of this angle of its facing.")]
        public float fieldOfView = 120;

        /// <summary>The seconds between attacks.</summary>
        [Min(0), Tooltip("The seconds between attacks.")]
        public float attackRate = 1.5f;

        /// <summary>What a hit passes to the target's <see cref="IDamagable"/>.</summary>
        [Min(0), Tooltip("What a hit passes to the target's IDamagable.")]
        public int damage = 5;

        /// <summary>The seconds from the start of an attack until it lands, when its reach is checked again.</summary>
        [Min(0), Tooltip("The seconds from the start of an attack until it lands, when its reach is checked again. "
            + "An animation event that calls LandAttack ends it sooner.")]
        public float windUp;

        /// <summary>Its events, as UnityEvents.</summary>
        [Tooltip("Called when it changes its state, and when an attack starts, hits or misses.")]
        public NavEnemyEvents enemyEvents = new NavEnemyEvents();

        /// <summary>A maximum prevails over its minimum, so that setting it to zero is enough.</summary>
        private static float AtMost(float minimum, float maximum) => minimum > maximum ? maximum : minimum;

        /// <summary>Copies every setting into <see cref="sentMind"/>, and says whether any had changed.</summary>
        private bool RefreshMind() =>
            Setting.Copy(temperament, ref sentMind.Temperament)
            | Setting.Copy(team, ref sentMind.Team)
            | Setting.Copy(walkSpeed, ref sentMind.WalkSpeed)
            | Setting.Copy(runSpeed, ref sentMind.RunSpeed)
            | Setting.Copy(fleeDistance, ref sentMind.FleeDistance)
            | Setting.Copy(AtMost(minWanderDistance, maxWanderDistance), ref sentMind.MinWanderDistance)
            | Setting.Copy(maxWanderDistance, ref sentMind.MaxWanderDistance)
            | Setting.Copy(AtMost(minWanderWaitTime, maxWanderWaitTime), ref sentMind.MinWanderWaitTime)
            | Setting.Copy(maxWanderWaitTime, ref sentMind.MaxWanderWaitTime)
            | Setting.Copy(leashDistance, ref sentMind.LeashDistance)
            | Setting.Copy(detectDistance, ref sentMind.DetectDistance)
            | Setting.Copy(sightAngle, ref sentMind.SightAngle)
            | Setting.Copy(sightBlockers.value, ref sentMind.SightBlockers)
            | Setting.Copy(eyeHeight, ref sentMind.EyeHeight)
            | Setting.Copy(sightMemory, ref sentMind.SightMemory)
            | Setting.Copy(hearing, ref sentMind.Hearing)
            | Setting.Copy(searchTime, ref sentMind.SearchTime)
            | Setting.Copy(attackDistance, ref sentMind.AttackDistance)
            | Setting.Copy(fieldOfView, ref sentMind.FieldOfView)
            | Setting.Copy(attackRate, ref sentMind.AttackRate)
            | Setting.Copy(damage, ref sentMind.Damage)
            | Setting.Copy(windUp, ref sentMind.WindUp);

        private void TakeSettings(in NavEnemyDef mind)
        {
            (temperament, team) = (mind.Temperament, (int)mind.Team);
            (walkSpeed, runSpeed, fleeDistance) = (mind.WalkSpeed, mind.RunSpeed, mind.FleeDistance);
            (minWanderDistance, maxWanderDistance) = (mind.MinWanderDistance, mind.MaxWanderDistance);
            (minWanderWaitTime, maxWanderWaitTime) = (mind.MinWanderWaitTime, mind.MaxWanderWaitTime);
            (leashDistance, detectDistance, sightAngle) = (mind.LeashDistance, mind.DetectDistance, mind.SightAngle);
            (sightBlockers, eyeHeight, sightMemory) = ((int)mind.SightBlockers, mind.EyeHeight, mind.SightMemory);
            (hearing, searchTime) = (mind.Hearing, mind.SearchTime);
            (attackDistance, fieldOfView, attackRate) = (mind.AttackDistance, mind.FieldOfView, mind.AttackRate);
            (damage, windUp) = (WholeDamage(mind.Damage), mind.WindUp);
        }

        /// <summary>The largest ints round up as floats, and would come back negative.</summary>
        internal static int WholeDamage(float amount) => (int)Math.Min(amount, (double)int.MaxValue);
    }
}
