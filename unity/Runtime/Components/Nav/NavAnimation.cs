#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise
{
    /// <summary>How a <see cref="NavBody"/> drives an Animator. Parameters missing from it are skipped.</summary>
    [Serializable]
    public sealed class NavAnimation
    {
        /// <summary>The Animator to drive. If null, the first on the object or its children is used.</summary>
        [Tooltip("The Animator to drive. If empty, the first on the object or its children is used.")]
        public Animator? animator;

        /// <summary>The name of the bool parameter that is true while the agent moves under its own power.</summary>
        [Tooltip("The name of the bool parameter that is true while the agent moves under its own power.")]
        public string movingParameter = "Moving";

        /// <summary>The name of the float parameter that is set to the agent's speed, in metres a second.</summary>
        [Tooltip("The name of the float parameter that is set to the agent's speed, in metres a second.")]
        public string speedParameter = "Speed";

        /// <summary>The name of the int parameter that is set to an enemy's <see cref="NavState"/>.</summary>
        [Tooltip("The name of the int parameter that is set to an enemy's state: "
            + "Idle 0, Wandering 1, Attacking 2, Fleeing 3, and so on.")]
        public string stateParameter = "";

        /// <summary>The name of the trigger that fires when an enemy's attack starts.</summary>
        [Tooltip("The name of the trigger that fires when an enemy's attack starts.")]
        public string attackTrigger = "Attack";

        /// <summary>Whether a moving enemy's animator plays at its speed divided by its walking speed.</summary>
        [Tooltip("Plays a moving enemy's animator at its speed divided by its walking speed. "
            + "Turn it off if a blend tree has a run clip.")]
        public bool scalePlayback = true;

        [NonSerialized]
        private RuntimeAnimatorController? controller;

        private Parameter moving;
        private Parameter speed;
        private Parameter state;

        // The triggers of attacks, by name.
        [NonSerialized]
        private Dictionary<string, Parameter>? triggers;

        // The last Animator.speed written. Only changes are written, so a speed set for a hit stop survives.
        [NonSerialized]
        private float playback = 1;

        internal void FindAnimator(Component owner)
        {
            if (animator == null)
            {
                animator = owner.GetComponentInChildren<Animator>(includeInactive: true);
            }
        }

        internal void Show(in AgentPose pose, bool mayScalePlayback = true)
        {
            if (ReadyAnimator() is not { } ready)
            {
                return;
            }
            if (moving.IsIn(ready, movingParameter, AnimatorControllerParameterType.Bool))
            {
                ready.SetBool(moving.Hash, pose.IsMoving);
            }
            if (speed.IsIn(ready, speedParameter, AnimatorControllerParameterType.Float))
            {
                ready.SetFloat(speed.Hash, pose.Speed);
            }
            if (state.IsIn(ready, stateParameter, AnimatorControllerParameterType.Int))
            {
                ready.SetInteger(state.Hash, (int)pose.State);
            }
            SetPlayback(scalePlayback && mayScalePlayback ? pose.AnimatorSpeed : 1);
        }

        /// <param name="ownTrigger">The attack's own trigger, if it has one.</param>
        internal void ShowAttack(string? ownTrigger)
        {
            if (ReadyAnimator() is not { } ready)
            {
                return;
            }
            string trigger = (string.IsNullOrEmpty(ownTrigger) ? attackTrigger : ownTrigger) ?? "";
            (triggers ??= new Dictionary<string, Parameter>()).TryGetValue(trigger, out Parameter attack);
            if (attack.IsIn(ready, trigger, AnimatorControllerParameterType.Trigger))
            {
                ready.SetTrigger(attack.Hash);
            }
            triggers[trigger] = attack;
        }

        /// <summary>Resets the animator to standing, so that a death is not played at running speed.</summary>
        internal void Rest()
        {
            Show(new AgentPose { AnimatorSpeed = 1 });
            SetPlayback(1);
        }

        /// <summary>The parameter names that were looked up and are missing from the controller.</summary>
        internal IEnumerable<string> MissingParameters()
        {
            IEnumerable<Parameter> attacks = triggers?.Values ?? Enumerable.Empty<Parameter>();
            foreach (Parameter parameter in new[] { moving, speed, state }.Concat(attacks))
            {
                if (parameter.MissingName is { Length: > 0 } name)
                {
                    yield return name;
                }
            }
        }

        private void SetPlayback(float value)
        {
            if (value != playback && animator != null)
            {
                animator.speed = playback = value;
            }
        }

        /// <summary>An animator that is not running lists no parameters, and warns when one is set.</summary>
        private Animator? ReadyAnimator()
        {
            if (animator == null || !animator.isActiveAndEnabled || !animator.isInitialized)
            {
                return null;
            }
            RuntimeAnimatorController current = animator.runtimeAnimatorController;
            if (!ReferenceEquals(current, controller))
            {
                controller = current;
                moving = speed = state = default;
                triggers = new Dictionary<string, Parameter>(capacity: 4);
            }
            return animator;
        }

        /// <summary>Remembers whether the controller has a parameter, since asking allocates.</summary>
        private struct Parameter
        {
            private string? soughtName;
            private bool exists;

            public int Hash { get; private set; }

            public readonly string? MissingName => exists ? null : soughtName;

            public bool IsIn(Animator animator, string name, AnimatorControllerParameterType type)
            {
                if (name != soughtName)
                {
                    (soughtName, Hash, exists) = (name, Animator.StringToHash(name ?? ""), false);
                    foreach (AnimatorControllerParameter parameter in animator.parameters)
                    {
                        exists |= parameter.nameHash == Hash && parameter.type == type;
                    }
                }
                return exists;
            }
        }
    }
}
