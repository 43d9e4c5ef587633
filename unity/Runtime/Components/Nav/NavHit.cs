#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>Takes enemies' hits, with their details. Implement it on the victim's object or on a parent.</summary>
    /// <remarks>It is called in place of <see cref="IDamagable"/>, where an object has both.</remarks>
    public interface IHitReceiver
    {
        /// <summary>Called when an enemy's attack hits.</summary>
        void TakeHit(in NavHit hit);
    }

    /// <summary>A hit of a <see cref="NavEnemy"/>'s attack that has landed, or that a wind-up announces.</summary>
    public readonly struct NavHit
    {
        /// <summary>Describes a hit of the game's own, for <see cref="Foewise.Damage"/> to deal.</summary>
        public NavHit(NavEnemy? attacker, NavAttack? attack, float damage, Vector3 point) : this() =>
            (Attacker, Attack, Damage, Point) = (attacker, attack, damage, point);

        internal NavHit(NavEnemy attacker, in AttackReport report, NavTarget? target, NavObstacle? obstacle)
            : this(attacker, attacker.SentAttack(report.Attack), report.Damage, report.Point.ToVector3()) =>
            (Target, Obstacle, WindUp, Area) = (target, obstacle, report.WindUp, report.Area);

        /// <summary>The enemy that attacks. It is null only in a hit that the game has made itself.</summary>
        public NavEnemy? Attacker { get; }

        /// <summary>The attack from the enemy's list, or null for its basic attack.</summary>
        public NavAttack? Attack { get; }

        /// <summary>The damage, with its fraction. It is zero until the attack lands.</summary>
        public float Damage { get; }

        /// <summary>The point of the victim's body that the attack is aimed at, or has hit.</summary>
        public Vector3 Point { get; }

        /// <summary>The target that is attacked. It is null if an obstacle is, or if it has no component.</summary>
        public NavTarget? Target { get; }

        /// <summary>The breakable obstacle that is attacked, or null.</summary>
        public NavObstacle? Obstacle { get; }

        /// <summary>The time from the attack's start until it lands, in seconds.</summary>
        public float WindUp { get; }

        /// <summary>The ground that the attack covers. Its shape is <c>Single</c> if it has no area.</summary>
        public AttackArea Area { get; }
    }
}
