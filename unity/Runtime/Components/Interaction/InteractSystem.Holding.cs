#nullable enable
using System;

namespace Foewise
{
    // The world counts a hold's time and tests its target. This tells the game.
    public sealed partial class InteractSystem
    {
        /// <summary>Set after a load, which starts or ends a hold without an event.</summary>
        private bool holdIsUnchecked;

        /// <summary>Raised when a press chooses a step for which the button must be held.</summary>
        public event Action<InteractChoice>? OnHoldStarted;

        /// <summary>Raised in each frame of a hold with its progress, from 0 to 1, and with 0 when it ends.</summary>
        public event Action<float>? OnHoldProgress;

        /// <summary>Raised when a hold ends before its time is up, with the step and the reason.</summary>
        public event Action<InteractChoice, VerdictReason>? OnHoldCancelled;

        /// <summary>The step for which the button is being held down, if it is found.</summary>
        public InteractChoice HeldStep { get; private set; }

        /// <summary>How much of the held step's time has passed, from 0 to 1. Without such a step, zero.</summary>
        public float HoldProgress => Live is { } link ? link.Interactors.Info(link.Id).HoldProgress : 0;

        /// <summary>Lets go of the button, which cancels a step that is being held.</summary>
        public void Release() => Live?.Interactors.Release(Live.Id);

        /// <summary>Brings the world up to date for the tick that tests a hold.</summary>
        internal void SyncHold()
        {
            if (holdIsUnchecked && Live is { } loaded)
            {
                holdIsUnchecked = false;
                ShowRestoredHold(loaded.Interactors.Info(loaded.Id).HeldStep);
            }
            if (HeldStep.Found && Live is { } link && !link.Sync(Freshness.Recent, HeldStep.Core.Tool.Range))
            {
                Release();
            }
        }

        internal void ShowHoldProgress()
        {
            if (HeldStep.Found && Live is { } link && link.Interactors.Info(link.Id) is { } info && info.HeldStep.Found)
            {
                HeldStep = Describe(info.HeldStep);
                RaiseHoldProgress(info.HoldProgress);
            }
        }

        internal void RaiseHoldStarted(Choice choice)
        {
            HeldStep = Describe(choice);
            OnHoldStarted?.Invoke(HeldStep);
        }

        private void ShowRestoredHold(Choice restored)
        {
            bool goesOn = restored.Found && HeldStep.Found
                && (restored.Rule, restored.Owner) == (HeldStep.Core.Rule, HeldStep.Core.Owner);
            if (goesOn)
            {
                return;
            }
            EndHold(VerdictReason.Interrupted);
            if (restored.Found)
            {
                RaiseHoldStarted(restored);
            }
        }

        /// <param name="reason">Why the hold has ended. It is <c>Accepted</c> if the step fires.</param>
        internal void EndHold(VerdictReason reason)
        {
            InteractChoice ended = HeldStep;
            if (!ended.Found)
            {
                return;
            }
            HeldStep = default;
            RaiseHoldProgress(0);
            if (reason != VerdictReason.Accepted)
            {
                OnHoldCancelled?.Invoke(ended, reason);
            }
        }

        private void RaiseHoldProgress(float progress) =>
            EventPair.Raise(OnHoldProgress, interactor.OnHoldProgress, progress);
    }
}
