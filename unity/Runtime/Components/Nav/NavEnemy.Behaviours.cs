#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    // Which NavBehaviour decides for the enemy, and its enter and exit hooks.
    public sealed partial class NavEnemy
    {
        private readonly List<NavBehaviour> behaviours = new List<NavBehaviour>();

        // The behaviour that has been entered and not yet exited.
        private NavBehaviour? inCharge;

        /// <summary>The behaviour that decides a state: of those that are enabled, the last to have been.</summary>
        internal NavBehaviour? BehaviourFor(NavState state)
        {
            for (int i = behaviours.Count - 1; i >= 0; i--)
            {
                if (behaviours[i].State == state)
                {
                    return behaviours[i];
                }
            }
            return null;
        }

        internal void Attach(NavBehaviour behaviour)
        {
            behaviours.Add(behaviour);
            SendStrategy(behaviour.State);
        }

        internal void Detach(NavBehaviour behaviour)
        {
            behaviours.Remove(behaviour);
            SendStrategy(behaviour.State);
            if (ReferenceEquals(behaviour, inCharge))
            {
                PutInCharge(null);
            }
        }

        internal NavDecision Decide(in NavEnemyInfo info)
        {
            // Strategies run before the tick's events are delivered, so the change of state may be news here.
            NavBehaviour? behaviour = BehaviourFor(info.State);
            bool isNew = !ReferenceEquals(behaviour, inCharge);
            PutInCharge(behaviour);
            // A hook may have disabled the behaviour or the enemy, or have changed the state.
            if (isNew && (!IsJoined || !ReferenceEquals(behaviour, inCharge) || State != info.State))
            {
                return NavDecision.Continue;
            }
            NavDecision decision = behaviour?.Decide(info) ?? NavDecision.BuiltIn;
            if (IsJoined)
            {
                // What the behaviour has just set applies to the attack that it orders.
                SendMind();
            }
            return decision;
        }

        private static void CallHook(NavBehaviour? behaviour, Action<NavBehaviour> hook)
        {
            try
            {
                if (behaviour is not null)
                {
                    hook(behaviour);
                }
            }
            catch (Exception failure)
            {
                Debug.LogException(failure, behaviour);
            }
        }

        /// <summary>Gives control to the behaviour of the state that the enemy is in by now.</summary>
        private void HandOver()
        {
            if (behaviours.Count > 0 && IsJoined)
            {
                PutInCharge(BehaviourFor(State));
            }
        }

        private void PutInCharge(NavBehaviour? next)
        {
            if (ReferenceEquals(next, inCharge))
            {
                return;
            }
            NavBehaviour? previous = inCharge;
            inCharge = null;
            CallHook(previous, static behaviour => behaviour.Exit());
            if (inCharge is null && IsJoined && next is not null && behaviours.Contains(next))
            {
                inCharge = next;
                CallHook(next, static behaviour => behaviour.Enter());
            }
        }

        private void SendStrategy(NavState state)
        {
            if (IsJoined)
            {
                World.NavEnemies.SetStrategy(JoinedId, state, BehaviourFor(state) is null ? null : Scene.Router);
                WatchBlockers();
            }
        }
    }
}
