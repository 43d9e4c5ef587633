#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>The outcome of an interact press: the step that fires, and its target.</summary>
    public readonly struct InteractChoice
    {
        private const string TargetPlaceholder = "{target}";

        internal InteractChoice(Choice choice, ColliderSystem colliders)
        {
            Core = choice;
            Target = colliders.ObjectOf(choice.Owner);
            Collider = colliders.ColliderOf(choice.Collider);
        }

        /// <summary>Whether any step fires.</summary>
        public bool Found => Core.Found;

        /// <summary>The object acted on. Null for a swing at air.</summary>
        public GameObject? Target { get; }

        /// <summary>The target's best collider that qualifies.</summary>
        public Collider? Collider { get; }

        /// <summary>The step's name, such as <c>Gather</c>.</summary>
        public string RuleName => Core.Name.Name;

        /// <summary>The event that the step raises.</summary>
        public InteractAction Action => Core.Action;

        /// <summary>The tag that the event carries.</summary>
        public string Tag => Core.Tag.Name;

        /// <summary>The position of the collider's transform. With no target, the point ahead at full range.</summary>
        public Vector3 Position => Core.Position();

        /// <summary>The point of the target that is aimed at, or else the one that is reached.</summary>
        public Vector3 Point => Core.Point();

        /// <summary>The unit normal of the target's surface at <see cref="Point"/>.</summary>
        public Vector3 Normal => Core.Normal();

        /// <summary>The text to show the player: the step's prompt, or else its name.</summary>
        /// <remarks>If the prompt names the target, each read makes a new string.</remarks>
        public string Prompt
        {
            get
            {
                string text = Core.Prompt.Name;
                bool namesTarget = text.Contains(TargetPlaceholder);
                return namesTarget ? text.Replace(TargetPlaceholder, Target != null ? Target.name : "") : text;
            }
        }

        /// <summary>How long the button must be held before the step fires, in seconds.</summary>
        public float HoldSeconds => Core.HoldSeconds;

        /// <summary>The distance to the target in metres, as the interactor's distance mode measures it.</summary>
        public float Distance => Core.Distance;

        /// <summary>The same choice with ids in place of Unity objects, for the engine-free API.</summary>
        public Choice Core { get; }
    }

    /// <summary>Why one step of the interact sequence chose or rejected one collider.</summary>
    public readonly struct InteractExplanation
    {
        internal InteractExplanation(Verdict verdict, string ruleName, ColliderSystem colliders)
        {
            Verdict = verdict;
            RuleName = ruleName;
            Collider = colliders.ColliderOf(verdict.Collider);
            ColliderName = colliders.NameOf(verdict.Collider);
            Text = verdict.Describe(colliders.NameOf);
        }

        /// <summary>The reason as a code, with the distance, range and angle that were tested.</summary>
        public Verdict Verdict { get; }

        /// <summary>The step's name.</summary>
        public string RuleName { get; }

        /// <summary>The collider, unless it was added through the Core API.</summary>
        public Collider? Collider { get; }

        /// <summary>The name of the collider's object.</summary>
        public string ColliderName { get; }

        /// <summary>The reason, such as <c>blocked by Wall</c>.</summary>
        public string Text { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{RuleName}, {ColliderName}: {Text}";
    }
}
