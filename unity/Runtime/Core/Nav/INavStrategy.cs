#nullable enable

namespace Foewise
{
    /// <summary>Decides one state of a nav enemy, in place of the built-in behaviour.</summary>
    public interface INavStrategy
    {
        /// <summary>Called once after each tick while the enemy is in the state. It may use the world.</summary>
        /// <param name="enemy">What the enemy perceives, and what the built-in behaviour would do.</param>
        NavDecision Decide(in NavEnemyInfo enemy);
    }

    public partial struct NavDecision
    {
        /// <summary>Runs the state's built-in behaviour once. A custom state has none.</summary>
        public static NavDecision BuiltIn => new NavDecision { Kind = NavDecisionKind.BuiltIn };

        /// <summary>Carries on with the last decision.</summary>
        public static NavDecision Continue => new NavDecision { Kind = NavDecisionKind.Continue };

        /// <summary>Stops, and forgets the destination.</summary>
        public static NavDecision Stand => new NavDecision { Kind = NavDecisionKind.Stand };

        /// <summary>Stops and turns to the perceived target.</summary>
        public static NavDecision Face => new NavDecision { Kind = NavDecisionKind.Face };

        /// <summary>Stops, turns to the perceived target, and attacks at any distance after the cooldown.</summary>
        public static NavDecision Attack => new NavDecision { Kind = NavDecisionKind.Attack };

        /// <summary>As <see cref="Attack"/>, with the attack at an index of the enemy's list.</summary>
        public static NavDecision UseAttack(int index) =>
            new NavDecision { Kind = NavDecisionKind.UseAttack, AttackIndex = (uint)index };

        /// <summary>Changes to a state.</summary>
        public static NavDecision ChangeState(NavState state) =>
            new NavDecision { Kind = NavDecisionKind.ChangeState, State = state };

        /// <summary>Goes to a point.</summary>
        public static NavDecision MoveTo(Vec3 point, float speed) =>
            new NavDecision { Kind = NavDecisionKind.MoveTo, Point = point, Speed = speed };

        /// <summary>Follows the perceived target, or stands if there is none.</summary>
        public static NavDecision Chase(float speed) => new NavDecision { Kind = NavDecisionKind.Chase, Speed = speed };
    }
}
