#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>What agents follow and nav enemies attack: players, and agents that stand for themselves.</summary>
    public sealed unsafe class NavTargets
    {
        private readonly World world;

        internal NavTargets(World world) => this.world = world;

        /// <summary>Adds a target.</summary>
        public NavTargetId Add(NavTargetDef def)
        {
            NavTargetId target;
            NativeMethods.foewise_nav_target_add(world.Id, &def, &target).Check();
            return target;
        }

        /// <summary>Removes a target. Those who were after it give up in the next tick.</summary>
        public void Remove(NavTargetId target) => NativeMethods.foewise_nav_target_remove(world.Id, target).Check();

        /// <summary>Whether a target exists.</summary>
        public bool Exists(NavTargetId target)
        {
            Flag exists;
            NativeMethods.foewise_nav_target_exists(world.Id, target, &exists).Check();
            return exists;
        }

        /// <summary>A target's position and settings.</summary>
        public NavTargetDef GetDef(NavTargetId target)
        {
            NavTargetDef def;
            NativeMethods.foewise_nav_target_get_def(world.Id, target, &def).Check();
            return def;
        }

        /// <summary>Changes a target's position and settings.</summary>
        public void SetDef(NavTargetId target, NavTargetDef def) =>
            NativeMethods.foewise_nav_target_set_def(world.Id, target, &def).Check();

        /// <summary>Moves a target.</summary>
        public void Move(NavTargetId target, Vec3 position)
        {
            var move = new NavTargetMove(target, position);
            NativeMethods.foewise_nav_targets_move(world.Id, &move, 1).Check();
        }

        /// <summary>Moves targets.</summary>
        public void Move(ReadOnlySpan<NavTargetMove> moves)
        {
            fixed (NavTargetMove* first = moves)
            {
                NativeMethods.foewise_nav_targets_move(world.Id, first, moves.Length).Check();
            }
        }
    }
}
