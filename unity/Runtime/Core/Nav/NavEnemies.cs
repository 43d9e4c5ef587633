#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>
    /// Real-time enemies. Each is an agent with a mind: remove, warp and draw it through <see cref="Agents"/>.
    /// </summary>
    public sealed unsafe partial class NavEnemies
    {
        private readonly World world;

        internal NavEnemies(World world)
        {
            this.world = world;
            Strategies = new NavStrategies(world);
        }

        /// <summary>An enemy changed its state.</summary>
        public event Action<NavStateChange>? StateChanged;

        /// <summary>An enemy began an attack, so start the animation. For an obstacle, the target is null.</summary>
        public event Action<AgentId, NavTargetId>? AttackStarted;

        /// <summary>An attack landed on a target that still exists. The last argument is the damage.</summary>
        public event Action<AgentId, NavTargetId, float>? AttackHit;

        /// <summary>A target got away during the wind-up, or the attack was interrupted.</summary>
        public event Action<AgentId, NavTargetId>? AttackMissed;

        /// <summary>An enemy found nowhere to wander to. It says so again only after it has wandered.</summary>
        public event Action<AgentId, NavReason>? NoWanderPoint;

        internal NavStrategies Strategies { get; }

        /// <summary>Adds an enemy, which starts Idle with its home where it stands.</summary>
        public AgentId Add(AgentDef body, NavEnemyDef def, AgentPlacement placement)
        {
            AgentId enemy;
            NativeMethods.foewise_nav_enemies_add(world.Id, &body, &def, &placement, 1, &enemy).Check();
            return enemy;
        }

        /// <summary>Adds an enemy at each placement, and writes their ids.</summary>
        public void Add(AgentDef body, NavEnemyDef def, ReadOnlySpan<AgentPlacement> placements, Span<AgentId> agents)
        {
            Spans.CheckLength(agents.Length, placements.Length, nameof(agents));
            fixed (AgentPlacement* first = placements)
            fixed (AgentId* ids = agents)
            {
                NativeMethods.foewise_nav_enemies_add(world.Id, &body, &def, first, placements.Length, ids).Check();
            }
        }

        /// <summary>The state of an enemy's mind, and why it is so.</summary>
        public NavEnemyInfo Info(AgentId enemy)
        {
            NavEnemyInfo info;
            NativeMethods.foewise_nav_enemy_info(world.Id, enemy, &info).Check();
            return info;
        }

        /// <summary>An enemy's settings.</summary>
        public NavEnemyDef GetDef(AgentId enemy)
        {
            NavEnemyDef def;
            NativeMethods.foewise_nav_enemy_get_def(world.Id, enemy, &def).Check();
            return def;
        }

        /// <summary>Changes an enemy's settings.</summary>
        public void SetDef(AgentId enemy, NavEnemyDef def) =>
            NativeMethods.foewise_nav_enemy_set_def(world.Id, enemy, &def).Check();

        /// <summary>Moves the point that an enemy's leash is tied to.</summary>
        public void SetHome(AgentId enemy, Vec3 home) =>
            NativeMethods.foewise_nav_enemy_set_home(world.Id, enemy, home).Check();

        /// <summary>Has an enemy walk round these points in place of wandering, with its usual wait at each.</summary>
        public void SetPatrol(AgentId enemy, ReadOnlySpan<Vec3> points)
        {
            fixed (Vec3* first = points)
            {
                NativeMethods.foewise_nav_enemy_set_patrol(world.Id, enemy, first, points.Length).Check();
            }
        }

        /// <summary>Tells an enemy that a target hurt it. It reacts in the next tick.</summary>
        public void Hurt(AgentId enemy, NavTargetId attacker)
        {
            Vec3 source = world.NavTargets.GetDef(attacker).Position;
            NativeMethods.foewise_nav_enemy_hurt(world.Id, enemy, source, attacker).Check();
        }

        /// <summary>Tells an enemy that something unknown hurt it from a place. It reacts in the next tick.</summary>
        public void Hurt(AgentId enemy, Vec3 source) =>
            NativeMethods.foewise_nav_enemy_hurt(world.Id, enemy, source, default).Check();

        /// <summary>Makes a noise that the enemies within a radius hear in the next tick.</summary>
        public void MakeNoise(Vec3 position, float radius) =>
            NativeMethods.foewise_nav_enemies_make_noise(world.Id, position, radius).Check();

        /// <summary>Makes a noise that only the enemies of one team heed.</summary>
        public void Shout(Vec3 position, float radius, uint team) =>
            NativeMethods.foewise_nav_enemies_shout(world.Id, position, radius, team).Check();

        /// <summary>Stuns an enemy, interrupting its attack. A second stun never shortens the first.</summary>
        public void Stun(AgentId enemy, float seconds)
        {
            NativeMethods.foewise_nav_enemy_stun(world.Id, enemy, seconds).Check();
            world.DispatchEvents();
        }

        /// <summary>Ends an enemy's wind-up in the next tick. Call it from an animation event.</summary>
        public void LandAttack(AgentId enemy) => NativeMethods.foewise_nav_enemy_land_attack(world.Id, enemy).Check();

        /// <summary>Has a strategy decide one state of one enemy. Null gives the state back.</summary>
        /// <remarks>Snapshots do not hold strategies: set them again in another world.</remarks>
        public void SetStrategy(AgentId enemy, NavState state, INavStrategy? strategy) =>
            Strategies.Set(enemy, state, strategy);

        /// <summary>Puts an enemy in a state at once.</summary>
        public void ChangeState(AgentId enemy, NavState state) => Decide(enemy, NavDecision.ChangeState(state));

        /// <summary>Has an enemy do something at once. In a built-in state, the next tick may overrule it.</summary>
        public void Decide(AgentId enemy, NavDecision decision)
        {
            var command = new NavCommand { Agent = enemy, Decision = decision };
            NativeMethods.foewise_nav_enemies_decide(world.Id, &command, 1).Check();
            world.DispatchEvents();
        }

        internal void Deliver(in NavEvent happened)
        {
            Agents agents = world.Agents;
            AgentId enemy = happened.Agent;
            switch (happened.Kind)
            {
                case NavEventKind.StateChanged:
                    agents.IfLive(StateChanged, enemy)?.Invoke(new NavStateChange(happened));
                    break;
                case NavEventKind.TargetChanged:
                    agents.IfLive(TargetChanged, enemy)?.Invoke(enemy, happened.Target, happened.Reason);
                    break;
                case NavEventKind.NoWanderPoint:
                    agents.IfLive(NoWanderPoint, enemy)?.Invoke(enemy, happened.Reason);
                    break;
                default:
                    DeliverAttack(happened.Kind, new AttackReport(happened));
                    break;
            }
        }
    }

    /// <summary>A nav enemy's change of state.</summary>
    public readonly struct NavStateChange
    {
        internal NavStateChange(in NavEvent happened)
        {
            Enemy = happened.Agent;
            From = happened.Previous;
            To = happened.State;
            Reason = happened.Reason;
            Target = happened.Target;
        }

        /// <summary>The enemy.</summary>
        public AgentId Enemy { get; }

        /// <summary>The state that it left.</summary>
        public NavState From { get; }

        /// <summary>The state that it entered.</summary>
        public NavState To { get; }

        /// <summary>Why.</summary>
        public NavReason Reason { get; }

        /// <summary>The target that it had in mind, or null. It may have been removed.</summary>
        public NavTargetId Target { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{From} to {To}: {Reason}";
    }
}
