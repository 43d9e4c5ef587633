#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>Where a rule gets its layers from.</summary>
    public enum LayerSource
    {
        /// <summary>The target layers of the tool, or hand, whose reach the rule uses.</summary>
        Tool = 0,

        /// <summary>The interactor's Architecture Layers.</summary>
        Architecture = 1,

        /// <summary>The rule's own Layers.</summary>
        Fixed = 2,
    }

    /// <summary>One step of the interact sequence, as a designer edits it.</summary>
    [Serializable]
    public sealed class InteractRule
    {
        /// <summary>The step's name, which explanations show and OnCustomInteract passes on.</summary>
        [Tooltip("The step's name, which explanations show and OnCustomInteract passes on.")]
        public string name = "";

        /// <summary>Whether the step applies when no tool is held.</summary>
        [Tooltip("Whether the step applies when no tool is held.")]
        public bool withHand = true;

        /// <summary>Whether the step applies when a tool other than a weapon is held.</summary>
        [Tooltip("Whether the step applies when a tool other than a weapon is held.")]
        public bool withTool = true;

        /// <summary>Whether the step applies when a weapon is held.</summary>
        [Tooltip("Whether the step applies when a weapon is held.")]
        public bool withWeapon = true;

        /// <summary>Whether the step uses the range, layers and tag of the held tool or of the hand.</summary>
        [Tooltip("Whether the step uses the range, layers and tag of the held tool or of the hand.")]
        public RuleReach reach = RuleReach.Hand;

        /// <summary>Whether the step needs a target. If not, it always fires, at full range ahead.</summary>
        [Tooltip("Whether the step needs a target. If not, it always fires, at full range ahead.")]
        public bool needsTarget = true;

        /// <summary>Where the step gets the layers that a target must be in.</summary>
        [Tooltip("Where the step gets the layers that a target must be in.")]
        public LayerSource layerSource;

        /// <summary>The layers that a target must be in, when Layer Source is Fixed.</summary>
        [Tooltip("The layers that a target must be in, when Layer Source is Fixed.")]
        public LayerMask layers = ~0;

        /// <summary>Where the step gets the tag that a target must have. Target accepts any tag.</summary>
        [Tooltip("Where the step gets the tag that a target must have. Target accepts any tag.")]
        public TagSource tagSource;

        /// <summary>The tag that a target must have, when Tag Source is Fixed.</summary>
        [Tooltip("The tag that a target must have, when Tag Source is Fixed.")]
        public string tag = "";

        /// <summary>The capability that a target must have, or empty for none.</summary>
        [Tooltip("The capability that a target must have: Hittable, Interactable, Destructible, "
            + "a name given to Capabilities.Map, or empty for none.")]
        public string capability = Capabilities.Interactable;

        /// <summary>The event that the step raises.</summary>
        [Tooltip("The event that the step raises.")]
        public InteractAction action = InteractAction.Custom;

        /// <summary>Where the step gets the tag that its event carries.</summary>
        [Tooltip("Where the step gets the tag that its event carries.")]
        public TagSource eventTagSource;

        /// <summary>The tag that the event carries, when Event Tag Source is Fixed.</summary>
        [Tooltip("The tag that the event carries, when Event Tag Source is Fixed.")]
        public string eventTag = "";

        /// <summary>The text to show the player, in which {target} is the target's name. Empty means Name.</summary>
        [Tooltip("The text to show the player, in which {target} is the target's name. Empty means Name.")]
        public string prompt = "";

        /// <summary>How long the button must be held before the step fires, in seconds.</summary>
        [Min(0), Tooltip("How long the button must be held before the step fires, in seconds.")]
        public float holdSeconds;

        /// <summary>Among the standard steps, only the one for structures has layers of its own.</summary>
        internal static InteractRule FromStandard(Rule rule) => new InteractRule
        {
            name = rule.Name.Name,
            withHand = rule.WithHand,
            withTool = rule.WithTool,
            withWeapon = rule.WithWeapon,
            reach = rule.Reach,
            needsTarget = rule.NeedsTarget,
            layerSource = rule.HasOwnLayers ? LayerSource.Architecture : LayerSource.Tool,
            tagSource = rule.TagSource,
            tag = rule.Tag.Name,
            capability = Capabilities.NameOf(rule.Capabilities),
            action = rule.Action,
            eventTagSource = rule.EventTagSource,
            eventTag = rule.EventTag.Name,
        };

        internal Rule ToRule(uint architectureLayers) => new Rule
        {
            Name = name,
            WithHand = withHand,
            WithTool = withTool,
            WithWeapon = withWeapon,
            Reach = reach,
            NeedsTarget = needsTarget,
            HasOwnLayers = layerSource != LayerSource.Tool,
            Layers = layerSource == LayerSource.Architecture ? architectureLayers : (uint)layers.value,
            TagSource = tagSource,
            Tag = tag,
            Capabilities = Capabilities.Required(capability),
            Action = action,
            EventTagSource = eventTagSource,
            EventTag = eventTag,
            Prompt = prompt,
            HoldSeconds = holdSeconds,
        };
    }
}
