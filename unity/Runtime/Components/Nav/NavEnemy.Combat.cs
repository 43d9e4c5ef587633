#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    // Whom the enemy fights, its list of attacks, and the delivery of its hits.
    public sealed partial class NavEnemy
    {
        private const float UsualTaunt = 100;

        // The list as the world was last sent it.
        private NavAttack[] sentAttacks = Array.Empty<NavAttack>();
        private AttackDef[] sentAttackDefs = Array.Empty<AttackDef>();

        // The asset that the list was last copied from.
        private NavAttackSet? copiedSet;
        private int copiedRevision;

        // What the enemy is to be sent after, once that has joined the world.
        private Component? awaitedQuarry;

        /// <summary>Raised when an attack begins. The target is null if it has gone, or is an obstacle.</summary>
        public event Action<NavTarget?>? AttackStarted;

        /// <summary>Raised when the enemy's attack has landed on a target, and the damage has been dealt.</summary>
        public event Action<NavTarget?>? AttackHit;

        /// <summary>Raised when the target gets away during the wind-up, or the attack is interrupted.</summary>
        public event Action<NavTarget?>? AttackMissed;

        /// <summary>Raised when an attack begins, with the attack, its wind-up and its area.</summary>
        public event Action<NavHit>? AttackAnnounced;

        /// <summary>Raised for each target or obstacle that an attack hits, after the damage has been dealt.</summary>
        public event Action<NavHit>? HitLanded;

        /// <summary>Raised when the enemy turns to another target. <c>Info.TargetReason</c> says why.</summary>
        public event Action<NavTarget?>? TargetChanged;

        /// <summary>The obstacle that the enemy means to break on the way to its target, or null.</summary>
        public NavObstacle? Obstacle => Id.IsNull ? null : Scene.Meshes.Obstacles.OwnerOf(Info.Obstacle);

        /// <summary>Whether the enemy's attacks depend on the colliders between it and its target.</summary>
        internal bool MayShoot { get; private set; }

        /// <summary>The greatest range of the ranged attacks that the world was sent, or zero.</summary>
        internal float ShotRange { get; private set; }

        /// <summary>The first of the enemy's <see cref="attacks"/> with this name, to read or change.</summary>
        /// <exception cref="ArgumentException">No attack has the name.</exception>
        public NavAttack GetAttack(string attackName)
        {
            // Finding the index may replace the list with a copy of the asset's.
            int index = IndexOfAttack(attackName);
            return attacks[index];
        }

        /// <summary>The decision to use the attack with this name, for a <see cref="NavBehaviour"/>.</summary>
        /// <exception cref="ArgumentException">No attack has the name.</exception>
        public NavDecision UseAttack(string attackName) => NavDecision.UseAttack(IndexOfAttack(attackName));

        /// <summary>Tells the enemy who hurt it and how much, which adds to the attacker's threat.</summary>
        /// <param name="attacker">A <see cref="NavTarget"/>, or anything on or under one's object.</param>
        /// <param name="amount">The damage that the attacker did.</param>
        public void Hurt(Component attacker, float amount) =>
            Order(static (body, blow) => ((NavEnemy)body).Blame(blow.attacker, blow.amount), (attacker, amount));

        /// <summary>Adds to a target's threat, in the units of damage, without hurting the enemy.</summary>
        /// <param name="target">A <see cref="NavTarget"/>, or anything on or under one's object.</param>
        /// <param name="threat">The threat to add.</param>
        public void Taunt(Component target, float threat = UsualTaunt) => Order(
            static (body, taunt) =>
            {
                if (IdOfTarget(taunt.target) is { IsNull: false } id)
                {
                    EnemiesOf(body).Taunt(body.JoinedId, id, taunt.threat);
                }
            },
            (target: RequireTarget(target), threat));

        /// <summary>What is left of the threat that damage and taunts have given a target.</summary>
        public float ThreatOf(Component target) =>
            !Id.IsNull && IdOfTarget(target) is { IsNull: false } id ? World.NavEnemies.ThreatOf(JoinedId, id) : 0;

        /// <summary>Sends the enemy after a target from any distance, until that is disabled.</summary>
        /// <param name="target">A <see cref="NavTarget"/>, or anything on or under one's object. Null ends it.</param>
        public void SetTarget(Component? target) => Order(
            static (body, quarry) => ((NavEnemy)body).SendAfter(quarry),
            target != null ? RequireTarget(target) : null);

        internal NavAttack? SentAttack(int index) => index < sentAttacks.Length ? sentAttacks[index] : null;

        internal void RaiseAttackStarted(in NavHit coming)
        {
            animatorSettings.ShowAttack(coming.Attack?.trigger);
            EventPair.Raise(AttackAnnounced, enemyEvents.onAttackAnnounced, coming);
            if (this != null)
            {
                EventPair.Raise(AttackStarted, enemyEvents.onAttackStarted, coming.Target);
            }
        }

        internal void RaiseHit(in NavHit hit, bool isOnObstacle)
        {
            Deal(hit, isOnObstacle ? hit.Obstacle : hit.Target);
            if (this != null)
            {
                EventPair.Raise(HitLanded, enemyEvents.onHitLanded, hit);
            }
            if (this != null && !isOnObstacle)
            {
                EventPair.Raise(AttackHit, enemyEvents.onAttackHit, hit.Target != null ? hit.Target : null);
            }
        }

        internal void RaiseAttackMissed(NavTarget? target) =>
            EventPair.Raise(AttackMissed, enemyEvents.onAttackMissed, target);

        internal void RaiseTargetChanged(NavTarget? target) =>
            EventPair.Raise(TargetChanged, enemyEvents.onTargetChanged, target);

        private protected override void OnValidate()
        {
            base.OnValidate();
            attacks.ForEach(static attack => attack?.FillIfBlank());
        }

        private static Component RequireTarget(Component part) =>
            part != null && part.GetComponentInParent<NavTarget>(includeInactive: true) != null
                ? part
                : throw new ArgumentException("Neither the object nor its parents have a NavTarget.", nameof(part));

        /// <summary>The id of the target that a component is a part of, at its present position, or null.</summary>
        private static NavTargetId IdOfTarget(Component? part)
        {
            NavTarget? target = part != null ? part.GetComponentInParent<NavTarget>() : null;
            if (target == null)
            {
                return default;
            }
            target.Sync();
            return target.Id;
        }

        private void SendAfter(Component? quarry)
        {
            NavTargetId id = IdOfTarget(quarry);
            awaitedQuarry = id.IsNull && quarry != null ? quarry : null;
            World.NavEnemies.SetTarget(JoinedId, id);
        }

        private void Blame(Component attacker, float? amount)
        {
            NavTargetId culprit = IdOfTarget(attacker);
            if (culprit.IsNull)
            {
                World.NavEnemies.Hurt(JoinedId, (attacker != null ? attacker : this).transform.position.ToVec3());
            }
            else if (amount is { } known)
            {
                World.NavEnemies.Hurt(JoinedId, culprit, known);
            }
            else
            {
                World.NavEnemies.Hurt(JoinedId, culprit);
            }
        }

        private void Deal(in NavHit hit, Component? victim)
        {
            try
            {
                if (victim == null || Damage.Deal(victim, hit) || hit.Damage == 0)
                {
                    return;
                }
                bool isHandled = HitLanded != null || enemyEvents.onHitLanded.GetPersistentEventCount() > 0;
                if (victim is NavTarget target)
                {
                    target.WarnOfLostHit(
                        isHandled || AttackHit != null || enemyEvents.onAttackHit.GetPersistentEventCount() > 0);
                }
                else if (!isHandled)
                {
                    Faults.Warn(victim, Damage.DescribeMissingReceiver(namesake: null));
                }
            }
            catch (Exception failure)
            {
                Debug.LogException(failure, victim);
            }
        }

        private int IndexOfAttack(string attackName)
        {
            CopyAttackSet();
            for (int index = 0; index < attacks.Count; index++)
            {
                if (attacks[index].name == attackName)
                {
                    return index;
                }
            }
            throw new ArgumentException($"{name} has no attack named \"{attackName}\".", nameof(attackName));
        }

        /// <summary>Replaces the list if the enemy has been given another asset, or its asset has changed.</summary>
        private void CopyAttackSet()
        {
            if (ReferenceEquals(attackSet, copiedSet) && (attackSet is null || attackSet.Revision == copiedRevision))
            {
                return;
            }
            NoteAttackSetCopied();
            if (attackSet != null)
            {
                attacks = CopyOf(attackSet.attacks);
            }
        }

        private void NoteAttackSetCopied() => (copiedSet, copiedRevision) = (attackSet, attackSet?.Revision ?? 0);

        private static List<NavAttack> CopyOf(List<NavAttack> list) =>
            list.ConvertAll(static attack => attack?.Clone() ?? new NavAttack());

        private void SendAttacks()
        {
            CopyAttackSet();
            if (ReadAttacks())
            {
                WatchBlockers();
                World.NavEnemies.SetAttacks(JoinedId, sentAttackDefs);
            }
        }

        /// <summary>Copies the list into what the world was last sent, and says whether it differed.</summary>
        private bool ReadAttacks()
        {
            attacks ??= new List<NavAttack>();
            bool hasChanged = attacks.Count != sentAttacks.Length;
            if (hasChanged)
            {
                (sentAttacks, sentAttackDefs) = (new NavAttack[attacks.Count], new AttackDef[attacks.Count]);
            }
            for (int i = 0; i < sentAttacks.Length; i++)
            {
                NavAttack attack = sentAttacks[i] = attacks[i] ??= new NavAttack();
                hasChanged |= attack.ReadSettings(ref sentAttackDefs[i]);
            }
            return hasChanged;
        }
    }
}
