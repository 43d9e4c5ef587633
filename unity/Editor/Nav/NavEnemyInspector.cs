#nullable enable
using System;
using System.Collections.Generic;
using UnityEditor;

namespace Foewise.Editors
{
    [CustomEditor(typeof(NavEnemy)), CanEditMultipleObjects]
    internal sealed class NavEnemyInspector : NavBodyInspector<NavEnemy>
    {
        private const float AllRound = 360;

        protected override void Validate(NavEnemy inspected)
        {
            base.Validate(inspected);
            if (inspected.maxWanderDistance > 0 && inspected.minWanderDistance > inspected.maxWanderDistance)
            {
                Warning("Min Wander Distance is above the maximum, which is used for both.");
            }
            if (inspected.minWanderWaitTime > inspected.maxWanderWaitTime)
            {
                Warning("Min Wander Wait Time is above the maximum, which is used for both.");
            }
            if (Array.Exists(inspected.patrolRoute, static point => point == null))
            {
                Warning("Patrol Route has an empty entry, which is skipped.");
            }
            if (inspected.temperament is Temperament.Aggressive or Temperament.Defensive)
            {
                ValidateAttack(inspected);
            }
        }

        protected override void DrawLive(NavEnemy inspected)
        {
            NavEnemyInfo info = inspected.Info;
            Row("State", $"{info.State}, for {info.SecondsInState:0.0} s");
            Row("Why", Explain(info.Reason));
            ObjectRow("Target", inspected.Target);
            if (!info.Target.IsNull)
            {
                string access = info.IsTargetInReach ? "in reach"
                    : info.IsTargetReachable ? "reachable"
                    : "unreachable";
                Row("Target is", $"{info.TargetDistance:0.0} m away, {access}");
                Row("Picked because", Explain(info.TargetReason));
                Row("Tactic", info.Tactic.ToString());
                if (inspected.Target is { } target)
                {
                    Row("Threat", $"{inspected.ThreatOf(target):0.#}");
                }
                if (inspected.Obstacle is { } obstacle)
                {
                    ObjectRow("Breaking", obstacle);
                }
                Row("Attack", info.IsWindingUp ? "Winding up" : $"Ready in {info.Cooldown:0.0} s");
            }
            if (inspected.BehaviourFor(info.State) is { } behaviour)
            {
                ObjectRow("Decided by", behaviour);
            }
            else if (info.State >= NavState.Custom1)
            {
                Warning("No Nav Behaviour decides this state, so it will stay in it.");
            }
            base.DrawLive(inspected);
            if (FoewiseDriver.Get<NavSystem>() is { Targets: { Count: 0 } })
            {
                Warning("No Nav Target is enabled, so it has nobody to notice. Add one to the player.");
            }
        }

        private static void ValidateAttack(NavEnemy enemy)
        {
            List<NavAttack> attacks = enemy.attackSet != null ? enemy.attackSet.attacks : enemy.attacks;
            if (attacks.Count > 0)
            {
                ValidateAttacks(enemy, attacks);
                return;
            }
            if (enemy.attackDistance <= 0 || enemy.fieldOfView <= 0)
            {
                Error("Attack Distance and Field Of View must be above zero, or it never attacks.");
            }
            else if (enemy.turnSpeed <= 0 && enemy.fieldOfView < AllRound)
            {
                Warning("Turn Speed is zero, so it cannot turn to attack a target behind it.");
            }
            if (enemy.temperament == Temperament.Aggressive && enemy.attackDistance > enemy.detectDistance)
            {
                Warning("Attack Distance is above Detect Distance, so it ignores targets that it could attack.");
            }
        }

        private static void ValidateAttacks(NavEnemy enemy, List<NavAttack> attacks)
        {
            foreach (NavAttack attack in attacks)
            {
                if (attack.minRange >= attack.maxRange || attack.angle <= 0)
                {
                    Error($"{attack.name} needs a Max Range above its Min Range and an Angle, or it is never used.");
                }
                else if (attack.kind == AttackKind.Ranged && attack.maxRange > enemy.detectDistance)
                {
                    Warning($"{attack.name} reaches beyond Detect Distance, so it ignores targets in range.");
                }
            }
        }

        private static string Explain(NavReason reason) => reason switch
        {
            NavReason.Spawned => "It has been so since it was enabled.",
            NavReason.WaitOver => "It had waited long enough.",
            NavReason.Arrived => "It got where it was going.",
            NavReason.NoDestination => "It had nowhere to go.",
            NavReason.NoProgress => "It was getting no nearer to where it was going.",
            NavReason.TargetNoticed => "It noticed a target.",
            NavReason.TargetLost => "Its target got too far away.",
            NavReason.TargetHidden => "Its target stayed out of sight.",
            NavReason.TargetUnreachable => "No path led to a place from which it could attack its target.",
            NavReason.TargetGone => "Its target was disabled, or is no longer a foe.",
            NavReason.Hurt => "It was hurt.",
            NavReason.Heard => "It heard a noise, or a friend's shout.",
            NavReason.Leash => "It was further from home than its leash allows.",
            NavReason.Escaped => "It had fled, and no threat was near.",
            NavReason.SearchOver => "It had searched and found nothing.",
            NavReason.Stunned => "It was stunned.",
            NavReason.StunOver => "The stun wore off.",
            NavReason.Commanded => "A script or a behaviour said so.",
            NavReason.OffMesh => "There is no navmesh where it stands.",
            NavReason.NoRoom => "It could reach no other point of the navmesh.",
            NavReason.Assigned => "A script sent it after its target.",
            NavReason.Threat => "Its target had the most threat, from damage and taunts.",
            NavReason.Priority => "Its target had a higher priority than the one before.",
            NavReason.Nearer => "Its target was far nearer than the one before.",
            _ => reason.ToString(),
        };
    }
}
