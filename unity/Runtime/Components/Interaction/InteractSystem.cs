#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Chooses what an <see cref="Interactor"/> acts on, and raises the events. A disabled interactor finds nothing.
    /// </summary>
    public sealed partial class InteractSystem
    {
        private readonly Interactor interactor;
        private readonly Predicate<Choice> coreFilter;
        private readonly List<Collider> searchResults = new List<Collider>();
        private Predicate<InteractChoice>? filter;

        internal InteractSystem(Interactor interactor)
        {
            this.interactor = interactor;
            coreFilter = choice => filter is null || filter(Describe(choice));
        }

        /// <summary>Returns false to veto a choice, as when a bag is full. The next best is then tried.</summary>
        public Predicate<InteractChoice>? Filter
        {
            get => filter;
            set
            {
                filter = value;
                Live?.Interactors.SetFilter(Live.Id, value is null ? null : coreFilter);
            }
        }

        /// <summary>The step and target chosen by the last press that raised an event.</summary>
        public InteractChoice LastChoice =>
            Live is { } link ? Describe(link.Interactors.Info(link.Id).LastChoice) : default;

        internal InteractorLink? Link { get; set; }

        private InteractorLink? Live => Link is { System: { IsRunning: true } } ? Link : null;

        /// <summary>Tries each step in order, and raises the event of the first that finds a target.</summary>
        /// <returns>Whether a step fired, or is being held.</returns>
        public bool TryInteractSequence() =>
            SyncedForAction() is { } link && link.Interactors.Press(link.Id).Found;

        /// <summary>Attacks the nearest monster in the weapon's range.</summary>
        /// <param name="tool">The weapon, or null for the held item.</param>
        /// <param name="force">Whether to swing at air if there is none.</param>
        /// <returns>Whether the step fired.</returns>
        public bool TryWeaponInteract(ToolItemData? tool, bool force = false) =>
            TryStep(InteractAction.Weapon, tool, force);

        /// <summary>Takes apart the nearest destructible in the tool's range.</summary>
        /// <param name="tool">The tool, or null for the held item.</param>
        /// <returns>Whether the step fired.</returns>
        public bool TryToolDestruct(ToolItemData? tool) => TryStep(InteractAction.Destruct, tool);

        /// <summary>Uses a tool on the nearest object that has the tool's target tag.</summary>
        /// <param name="tool">The tool, or null to try the held item and then the empty hand.</param>
        /// <returns>Whether the step fired.</returns>
        public bool TryToolInteract(ToolItemData? tool) => TryStep(InteractAction.Tool, tool);

        /// <summary>Uses the nearest structure in the tool's range.</summary>
        /// <param name="tool">The tool, or null for the empty hand.</param>
        /// <returns>Whether the step fired.</returns>
        public bool TryArchitectureInteract(ToolItemData? tool = null) => TryStep(InteractAction.Architecture, tool);

        /// <summary>
        /// Lists the nearest collider of each object within <paramref name="range"/> metres, nearest first. The
        /// interactor's own colliders are left out.
        /// </summary>
        /// <remarks>The next search reuses the list.</remarks>
        public List<Collider> SearchObject(Vector3 position, float range, LayerMask mask)
        {
            searchResults.Clear();
            if (Live is { } link && link.Sync(Freshness.Now))
            {
                ColliderSystem colliders = link.System.Colliders;
                Region region = UnityRegion.Sphere(position, range);
                colliders.Look(region, Interest.OfInteractor(sceneryLayers: (uint)mask.value));
                QueryFilter layers = UnityQueryFilter.InLayers(mask);
                layers.Ignore = colliders.Owners.IdOf(link.Body);
                colliders.ListColliders(region, layers, searchResults);
            }
            return searchResults;
        }

        /// <summary>Searches every layer, as far as the longer of the held tool's and the hand's range.</summary>
        /// <remarks>The next search reuses the list.</remarks>
        public List<Collider> SearchAllObject(Vector3 position) => SearchObject(position, interactor.SearchRange, ~0);

        /// <summary>Says what a press would do now, with no side effect. Cheap enough to call every frame.</summary>
        public InteractChoice Preview() =>
            Live is { } link && link.Sync(Freshness.Now) ? Describe(link.Interactors.Preview(link.Id)) : default;

        /// <summary>Checks the last press's choice again. Call it when the effect lands in the animation.</summary>
        public Verdict Commit() => Commit(LastChoice);

        /// <summary>Checks a choice again, and refuses it if the target has gone, changed or left range.</summary>
        public Verdict Commit(InteractChoice choice)
        {
            if (SyncedForAction(choice.Core.Tool.Range) is not { } link)
            {
                return new Verdict { Reason = VerdictReason.InteractorBlocked };
            }
            link.System.Colliders.Refresh(choice.Core.Collider);
            return link.Interactors.Commit(link.Id, choice.Core);
        }

        /// <summary>Says why each nearby collider would win or lose a press, step by step. Allocates a list.</summary>
        public List<InteractExplanation> Explain()
        {
            var explanations = new List<InteractExplanation>();
            if (Live is { } link && link.Sync(Freshness.Now, sceneryToo: true))
            {
                foreach (Verdict verdict in link.Interactors.Explain(link.Id))
                {
                    string rule = link.Rules[verdict.Rule].Name.Name;
                    explanations.Add(new InteractExplanation(verdict, rule, link.System.Colliders));
                }
            }
            return explanations;
        }

        internal void Bind(InteractorId id)
        {
            Link!.Id = id;
            Filter = filter;
            focusIsUnchecked = holdIsUnchecked = true;
        }

        internal void Leave()
        {
            Live?.System.Remove(interactor, Live);
            Link = null;
            EndHold(VerdictReason.InteractorBlocked);
            if (Focus.Found)
            {
                RaiseFocusChanged(default);
            }
        }

        private bool TryStep(InteractAction action, ToolItemData? tool, bool withoutTargetToo = false)
        {
            Tool? given = tool != null ? tool.ToTool() : null;
            if (SyncedForAction(given?.Range ?? 0) is not { } link)
            {
                return false;
            }
            var request = new InteractRequest(InteractPurpose.Press, given, link.RulesThat(action, withoutTargetToo));
            return link.Interactors.Run(link.Id, request).Found;
        }

        private InteractorLink? SyncedForAction(float range = 0)
        {
            if (Live is not { } link || !link.Sync(Freshness.Now, range))
            {
                return null;
            }
            Region reach = UnityRegion.Sphere(interactor.ReachOrigin, Math.Max(range, interactor.SearchRange));
            link.System.HiddenInterfaces.Check(link.System.Colliders, reach);
            return link;
        }

        private InteractChoice Describe(Choice choice) =>
            Link is { } link ? new InteractChoice(choice, link.System.Colliders) : default;
    }
}
