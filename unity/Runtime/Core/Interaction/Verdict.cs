#nullable enable
using System;
using static System.FormattableString;

namespace Foewise
{
    public partial struct Verdict
    {
        /// <summary>Whether the collider is the choice, or the committed choice still holds.</summary>
        public readonly bool Accepted => Reason == VerdictReason.Accepted;

        /// <summary>The reason in words, with its numbers.</summary>
        /// <param name="nameOf">What to call the collider that was in the way, or that won.</param>
        public readonly string Describe(Func<ColliderId, string> nameOf) => Reason switch
        {
            VerdictReason.NothingChosen => "nothing has been chosen",
            VerdictReason.Accepted => "chosen",
            VerdictReason.InteractorBlocked => "the interactor is blocked",
            VerdictReason.RuleDoesNotApply => "the rule does not apply to what is held",
            VerdictReason.ToolOrRuleChanged => "the tool or the rule has changed",
            VerdictReason.Gone => "it has gone",
            VerdictReason.Itself => "it is part of the interactor",
            VerdictReason.Disabled => "it is disabled",
            VerdictReason.OnlyAZone => "it is a trigger, and its owner has a solid collider",
            VerdictReason.WrongLayer => Invariant($"wrong layer: it is in layer {Layer}"),
            VerdictReason.WrongTag => Tag.IsNone ? "wrong tag: it has none" : $"wrong tag: it is tagged {Tag}",
            VerdictReason.MissingCapability => "it lacks the capability that the rule needs",
            VerdictReason.OutOfRange => Invariant($"out of range: {Distance:0.###} m away, range {Range:0.###} m"),
            VerdictReason.OutOfView => Invariant($"out of view: {Angle:0} degrees from forward"),
            VerdictReason.NotAimedAt => Invariant($"not aimed at: {Angle:0} degrees from the aim"),
            VerdictReason.Obstructed => $"blocked by {nameOf(Other)}",
            VerdictReason.Vetoed => "vetoed by the filter",
            VerdictReason.Outranked => $"outranked by {nameOf(Other)}",
            VerdictReason.EarlierRuleFired when Other.IsNull => "an earlier rule fired",
            VerdictReason.EarlierRuleFired => $"an earlier rule took {nameOf(Other)}",
            VerdictReason.Released => "the button was let go",
            VerdictReason.Interrupted => "a press chose something else",
            _ => Reason.ToString(),
        };

        /// <inheritdoc/>
        public override readonly string ToString() => Describe(static collider => collider.ToString());
    }
}
