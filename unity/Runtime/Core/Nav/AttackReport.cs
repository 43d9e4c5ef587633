#nullable enable

namespace Foewise
{
    /// <summary>The details of a nav enemy's attack that has started, or has hit one victim.</summary>
    public readonly struct AttackReport
    {
        internal AttackReport(in NavEvent happened)
        {
            Enemy = happened.Agent;
            Target = happened.Obstacle.IsNull ? happened.Target : default;
            Obstacle = happened.Obstacle;
            Attack = (int)happened.Attack;
            Point = happened.Position;
            Damage = happened.Amount;
            WindUp = happened.WindUp;
            Area = happened.Area;
        }

        /// <summary>The attacker.</summary>
        public AgentId Enemy { get; }

        /// <summary>The target that is attacked, or null if an obstacle is.</summary>
        public NavTargetId Target { get; }

        /// <summary>The breakable obstacle that is attacked, or null if a target is.</summary>
        public ObstacleId Obstacle { get; }

        /// <summary>The attack's index in the enemy's list. The basic attack is 0.</summary>
        public int Attack { get; }

        /// <summary>The point of the victim's body that the attack is aimed at, or has hit.</summary>
        public Vec3 Point { get; }

        /// <summary>The damage of a hit. It is zero until the attack lands.</summary>
        public float Damage { get; }

        /// <summary>The time from the attack's start until it lands, in seconds.</summary>
        public float WindUp { get; }

        /// <summary>The ground that the attack covers.</summary>
        public AttackArea Area { get; }
    }
}
