#nullable enable
using System;
using System.Collections.Generic;
using Foewise.Native;

namespace Foewise
{
    /// <summary>Asks users' strategies about the enemies whose states they have taken over.</summary>
    internal sealed unsafe class NavStrategies
    {
        private const int StateCount = (int)NavState.Custom8 + 1;
        private const int MostDisplaced = 4096;

        private readonly World world;
        private readonly ResultBuffer<NavEnemyInfo> hosted = new ResultBuffer<NavEnemyInfo>();
        private NavCommand[] commands = Array.Empty<NavCommand>();

        // By the index of the enemy. An entry outlives its enemy, so that a rollback finds it again.
        private (AgentId Enemy, INavStrategy?[]? ByState)[] entries = Array.Empty<(AgentId, INavStrategy?[]?)>();

        // The latest entries that another enemy has taken the place of, since a rollback may bring theirs back too.
        private readonly Dictionary<ulong, INavStrategy?[]> displaced = new Dictionary<ulong, INavStrategy?[]>();
        private readonly Queue<ulong> displacedOrder = new Queue<ulong>();
        private bool running;

        public NavStrategies(World world) => this.world = world;

        public void Set(AgentId enemy, NavState state, INavStrategy? strategy)
        {
            if ((uint)state >= StateCount)
            {
                throw new ArgumentOutOfRangeException(nameof(state), state, "There is no such state.");
            }
            INavStrategy?[] byState = Find(enemy) ?? new INavStrategy?[StateCount];
            uint states = 0;
            for (int each = 0; each < StateCount; each++)
            {
                states |= (each == (int)state ? strategy : byState[each]) is null ? 0 : 1u << each;
            }
            NativeMethods.foewise_nav_enemy_set_hosted_states(world.Id, enemy, states).Check();

            byState[(int)state] = strategy;
            if (enemy.Index >= entries.Length)
            {
                Array.Resize(ref entries, Math.Max(enemy.Index + 1, 2 * entries.Length));
            }
            (AgentId previous, INavStrategy?[]? itsStrategies) = entries[enemy.Index];
            if (previous != enemy && itsStrategies is not null)
            {
                Displace(previous, itsStrategies);
            }
            entries[enemy.Index] = (enemy, byState);
        }

        public void Run()
        {
            // A strategy that ticks the world must not have the list that it is being asked from replaced.
            if (running)
            {
                return;
            }
            running = true;
            try
            {
                Commit(AskAll(ListHosted()));
            }
            finally
            {
                running = false;
            }
        }

        private INavStrategy?[]? Find(AgentId enemy) =>
            enemy.Index < entries.Length && entries[enemy.Index].Enemy == enemy
                ? entries[enemy.Index].ByState
                : displaced.GetValueOrDefault(enemy.Bits);

        private void Displace(AgentId enemy, INavStrategy?[] byState)
        {
            if (displaced.TryAdd(enemy.Bits, byState))
            {
                displacedOrder.Enqueue(enemy.Bits);
            }
            if (displacedOrder.Count > MostDisplaced)
            {
                displaced.Remove(displacedOrder.Dequeue());
            }
        }

        private ReadOnlySpan<NavEnemyInfo> ListHosted()
        {
            Status status;
            int count;
            do
            {
                fixed (NavEnemyInfo* items = hosted.Items)
                {
                    status = NativeMethods.foewise_nav_enemies_hosted(world.Id, items, hosted.Capacity, &count);
                }
            }
            while (hosted.GrowIfShort(status, count));
            return hosted.First(count);
        }

        private int AskAll(ReadOnlySpan<NavEnemyInfo> enemies)
        {
            if (commands.Length < enemies.Length)
            {
                commands = new NavCommand[hosted.Capacity];
            }
            int count = 0;
            foreach (ref readonly NavEnemyInfo enemy in enemies)
            {
                // An earlier strategy may have removed this enemy, or disposed the world.
                if (!world.IsDisposed && world.Agents.Exists(enemy.Agent))
                {
                    commands[count++] = new NavCommand { Agent = enemy.Agent, Decision = Ask(enemy) };
                }
            }
            return count;
        }

        private NavDecision Ask(in NavEnemyInfo enemy)
        {
            try
            {
                return Find(enemy.Agent)?[(int)enemy.State]?.Decide(enemy) ?? NavDecision.BuiltIn;
            }
            catch (Exception failure)
            {
                world.ReportFailure(failure);
                return NavDecision.Stand;
            }
        }

        private void Commit(int count)
        {
            fixed (NavCommand* first = commands)
            {
                if (count == 0 || world.IsDisposed || Decide(first, count) == Status.Ok)
                {
                    return;
                }
                // One bad decision refuses the batch, and must not hold up the other enemies.
                for (int i = 0; i < count && !world.IsDisposed; i++)
                {
                    CommitAlone(first + i);
                }
            }
        }

        private void CommitAlone(NavCommand* command)
        {
            if (!world.Agents.Exists(command->Agent))
            {
                return;
            }
            try
            {
                Decide(command, 1).Check();
            }
            catch (FoewiseException refusal)
            {
                command->Decision = NavDecision.Stand;
                Decide(command, 1).Check();
                world.ReportFailure(refusal);
            }
        }

        private Status Decide(NavCommand* first, int count) =>
            NativeMethods.foewise_nav_enemies_decide(world.Id, first, count);
    }
}
