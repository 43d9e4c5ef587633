#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    public sealed partial class InteractSystem
    {
        /// <summary>Set after a load, which changes the world's focus without an event.</summary>
        private bool focusIsUnchecked;

        /// <summary>Raised on an attack, with the target (null for a swing at air) and its position.</summary>
        public event Action<IHit?, Vector3>? OnWeaponInteract;

        /// <summary>Raised on dismantling, with the target, the tool's target tag and the position.</summary>
        public event Action<IDestructible, string, Vector3>? OnToolDestruct;

        /// <summary>Raised on felling, mining or gathering, with the target, its tag and its position.</summary>
        public event Action<IInteractable, string, Vector3>? OnToolInteract;

        /// <summary>Raised on using a structure, with the target, the make tag and the position.</summary>
        public event Action<IInteractable, string, Vector3>? OnArchitectureInteract;

        /// <summary>Raised when a custom step fires, with the target, the step's name and the position.</summary>
        public event Action<GameObject?, string, Vector3>? OnCustomInteract;

        /// <summary>Raised when <see cref="Focus"/> changes, with the previous choice and the current one.</summary>
        public event Action<InteractChoice, InteractChoice>? OnFocusChanged;

        /// <summary>What a press would do, as of the last frame. A press prefers it while it qualifies.</summary>
        public InteractChoice Focus { get; private set; }

        internal void UpdateFocus()
        {
            if (Live is not { } link || !(interactor.TrackFocus || Focus.Found || focusIsUnchecked))
            {
                return;
            }
            if (focusIsUnchecked)
            {
                focusIsUnchecked = false;
                ShowRestoredFocus(Describe(link.Interactors.Info(link.Id).Focus));
            }
            if (Live == link)
            {
                ulong rules = link.Sync(Freshness.Recent) && interactor.TrackFocus ? ulong.MaxValue : 0;
                Choice now = link.Interactors.Run(link.Id, new InteractRequest(InteractPurpose.Focus, rules: rules));
                // The same target under the same step raises no event, but it may have moved.
                if (now.Found && Focus.Found && (now.Owner, now.Rule) == (Focus.Core.Owner, Focus.Core.Rule)
                    && (now.Name, now.Tag, now.Prompt) == (Focus.Core.Name, Focus.Core.Tag, Focus.Core.Prompt))
                {
                    Focus = Describe(now);
                }
            }
        }

        internal void ShowFocus(Choice choice) => RaiseFocusChanged(Describe(choice));

        internal void RaiseActed(Choice core)
        {
            InteractChoice choice = Describe(core);
            if (choice.Target is not null && choice.Target == null)
            {
                EndHold(VerdictReason.Gone);
                return;
            }
            EndHold(VerdictReason.Accepted);
            (string tag, Vector3 position) = (choice.Tag, choice.Position);
            switch (choice.Action)
            {
                case InteractAction.Weapon:
                    IHit? hit = TargetOf<IHit>(choice);
                    OnWeaponInteract?.Invoke(hit, position);
                    interactor.OnWeaponInteract.Invoke(hit, position);
                    break;
                case InteractAction.Destruct:
                    IDestructible destructible = TargetOf<IDestructible>(choice)!;
                    OnToolDestruct?.Invoke(destructible, tag, position);
                    interactor.OnToolDestruct.Invoke(destructible, tag, position);
                    break;
                case InteractAction.Tool:
                    IInteractable resource = TargetOf<IInteractable>(choice)!;
                    OnToolInteract?.Invoke(resource, tag, position);
                    interactor.OnToolInteract.Invoke(resource, tag, position);
                    break;
                case InteractAction.Architecture:
                    IInteractable structure = TargetOf<IInteractable>(choice)!;
                    OnArchitectureInteract?.Invoke(structure, tag, position);
                    interactor.OnArchitectureInteract.Invoke(structure, tag, position);
                    break;
                default:
                    OnCustomInteract?.Invoke(choice.Target, choice.RuleName, position);
                    interactor.OnCustomInteract.Invoke(choice.Target, choice.RuleName, position);
                    break;
            }
        }

        private T? TargetOf<T>(InteractChoice choice) where T : class, IInteractTarget
        {
            Rule[] rules = Link!.Rules;
            uint needed = choice.Core.Rule < rules.Length ? rules[choice.Core.Rule].Capabilities : 0;
            return choice.Target is null ? null : Capabilities.Target<T>(choice.Target.transform, needed);
        }

        private void ShowRestoredFocus(InteractChoice restored)
        {
            if (ReferenceEquals(restored.Target, Focus.Target) && restored.Core.Name == Focus.Core.Name)
            {
                Focus = restored;
                return;
            }
            RaiseFocusChanged(restored);
        }

        private void RaiseFocusChanged(InteractChoice current)
        {
            InteractChoice previous = Focus;
            Focus = current;
            OnFocusChanged?.Invoke(previous, current);
            if (!ReferenceEquals(previous.Target, current.Target))
            {
                // A destroyed object becomes a true null, which `?.` can see.
                interactor.OnFocusChanged.Invoke(previous.Target != null ? previous.Target : null, current.Target);
            }
        }
    }
}
