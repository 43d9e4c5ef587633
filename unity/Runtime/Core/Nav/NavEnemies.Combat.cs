#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    // Whom enemies fight, and with which attacks.
    public sealed unsafe partial class NavEnemies
    {
        private readonly ResultBuffer<AttackDef> attacks = new ResultBuffer<AttackDef>();

        /// <summary>An enemy began an attack on a target or an obstacle. This tells its wind-up and area.</summary>
        public event Action<AttackReport>? AttackAnnounced;

        /// <summary>An attack landed on a target or an obstacle that still exists, once for each victim.</summary>
        public event Action<AttackReport>? HitLanded;

        /// <summary>An enemy turned from another target to this one, for a reason.</summary>
        public event Action<AgentId, NavTargetId, NavReason>? TargetChanged;

        /// <summary>An enemy's attacks. Without a list of its own, it has the basic attack of its settings.</summary>
        /// <remarks>The span is valid until the next call.</remarks>
        public ReadOnlySpan<AttackDef> GetAttacks(AgentId enemy) =>
            NativeMethods.foewise_nav_enemy_get_attacks(world.Id, enemy, attacks);

        /// <summary>Gives an enemy attacks in place of its basic attack. An empty list brings that back.</summary>
        /// <remarks>Each attack takes over the cooldown of the one that had its index.</remarks>
        public void SetAttacks(AgentId enemy, ReadOnlySpan<AttackDef> defs)
        {
            fixed (AttackDef* first = defs)
            {
                NativeMethods.foewise_nav_enemy_set_attacks(world.Id, enemy, first, defs.Length).Check();
            }
        }

        /// <summary>Switches the attack at an index of an enemy's list on or off, as for a boss's phases.</summary>
        public void SetAttackEnabled(AgentId enemy, int attack, bool enabled) =>
            NativeMethods.foewise_nav_enemy_set_attack_enabled(world.Id, enemy, (uint)attack, enabled ? 1u : 0)
                .Check();

        /// <summary>Tells an enemy how much damage a target has done to it, which adds to the threat.</summary>
        public void Hurt(AgentId enemy, NavTargetId attacker, float damage) =>
            NativeMethods.foewise_nav_enemy_damage(world.Id, enemy, attacker, damage).Check();

        /// <summary>Adds to a target's threat, in the units of damage, without hurting the enemy.</summary>
        public void Taunt(AgentId enemy, NavTargetId target, float threat) =>
            NativeMethods.foewise_nav_enemy_taunt(world.Id, enemy, target, threat).Check();

        /// <summary>What is left of the threat that damage and taunts have given a target with an enemy.</summary>
        public float ThreatOf(AgentId enemy, NavTargetId target)
        {
            float threat;
            NativeMethods.foewise_nav_enemy_threat(world.Id, enemy, target, &threat).Check();
            return threat;
        }

        /// <summary>Sends an enemy after a target from any distance. A null target ends the order.</summary>
        public void SetTarget(AgentId enemy, NavTargetId target)
        {
            NativeMethods.foewise_nav_enemy_set_target(world.Id, enemy, target).Check();
            world.DispatchEvents();
        }

        private void DeliverAttack(NavEventKind kind, in AttackReport report)
        {
            (Agents agents, AgentId enemy) = (world.Agents, report.Enemy);
            switch (kind)
            {
                case NavEventKind.AttackStarted:
                    agents.IfLive(AttackAnnounced, enemy)?.Invoke(report);
                    agents.IfLive(AttackStarted, enemy)?.Invoke(enemy, report.Target);
                    break;
                case NavEventKind.AttackHit when IsHeard() && world.NavTargets.Exists(report.Target):
                    agents.IfLive(HitLanded, enemy)?.Invoke(report);
                    agents.IfLive(AttackHit, enemy)?.Invoke(enemy, report.Target, report.Damage);
                    break;
                case NavEventKind.ObstacleHit when world.NavMeshes.Exists(report.Obstacle):
                    agents.IfLive(HitLanded, enemy)?.Invoke(report);
                    break;
                case NavEventKind.AttackMissed:
                    agents.IfLive(AttackMissed, enemy)?.Invoke(enemy, report.Target);
                    break;
            }

            bool IsHeard() => HitLanded is not null || AttackHit is not null;
        }
    }
}
