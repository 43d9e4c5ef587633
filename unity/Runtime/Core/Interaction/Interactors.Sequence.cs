#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Interactors
    {
        private static readonly InteractRequest PreviewRequest = new InteractRequest(InteractPurpose.Preview);
        private static readonly InteractRequest FocusRequest = new InteractRequest(InteractPurpose.Focus);
        private static readonly InteractRequest PressRequest = new InteractRequest(InteractPurpose.Press);

        private readonly InteractFilters filters;
        private readonly ResultBuffer<Verdict> verdicts = new ResultBuffer<Verdict>();

        /// <summary>Lets the game veto choices: one for which the filter is false gives way to the next.</summary>
        /// <remarks>
        /// A filter that throws has vetoed. It may ask about other interactors, but not run or explain its own.
        /// Null removes the filter.
        /// </remarks>
        public void SetFilter(InteractorId interactor, Predicate<Choice>? filter)
        {
            if (filter is not null)
            {
                // This refuses a bad id.
                _ = Info(interactor);
            }
            filters.Set(interactor, filter);
        }

        /// <summary>What a press would do. It changes nothing.</summary>
        public Choice Preview(InteractorId interactor) => RunOne(interactor, PreviewRequest);

        /// <summary>Brings the focus up to date, and raises <see cref="FocusChanged"/> if it changes.</summary>
        public Choice UpdateFocus(InteractorId interactor) => RunOne(interactor, FocusRequest);

        /// <summary>Presses the button, and raises <see cref="Acted"/> if a rule fires.</summary>
        /// <remarks>A rule that must be held raises <see cref="HoldStarted"/>, and fires when its time is up.</remarks>
        public Choice Press(InteractorId interactor) => RunOne(interactor, PressRequest);

        /// <summary>Lets go of the button, and raises <see cref="HoldCancelled"/> if a step was being held.</summary>
        public void Release(InteractorId interactor)
        {
            NativeMethods.foewise_interactor_release(world.Id, interactor).Check();
            world.DispatchEvents();
        }

        /// <summary>Runs the sequence, or some of its rules, perhaps with another tool.</summary>
        public Choice Run(InteractorId interactor, InteractRequest request) => RunOne(interactor, request);

        /// <summary>Runs the sequences of many interactors, and writes what each chooses.</summary>
        /// <remarks>All of them choose before any handler runs. Large batches use the world's threads.</remarks>
        public void Run(ReadOnlySpan<InteractorId> interactors, InteractRequest request, Span<Choice> choices)
        {
            Spans.CheckLength(choices.Length, interactors.Length, nameof(choices));
            world.HoldEvents();
            try
            {
                RunEach(interactors, request, choices);
            }
            finally
            {
                world.ReleaseAndDispatchEvents();
            }
        }

        /// <summary>Checks the last press's choice again, when its effect lands. It changes nothing.</summary>
        public Verdict Commit(InteractorId interactor)
        {
            Choice last = default;
            Verdict verdict;
            NativeMethods.foewise_interactor_commit(world.Id, interactor, &last, &verdict).Check();
            return verdict;
        }

        /// <summary>Checks a choice again, when its effect lands. It changes nothing.</summary>
        public Verdict Commit(InteractorId interactor, Choice choice)
        {
            Verdict verdict;
            NativeMethods.foewise_interactor_commit(world.Id, interactor, &choice, &verdict).Check();
            return choice.Found ? verdict : default;
        }

        /// <summary>How each nearby collider would fare in a press: rule by rule, and nearest first.</summary>
        /// <remarks>The span is valid until the next explanation.</remarks>
        public ReadOnlySpan<Verdict> Explain(InteractorId interactor)
        {
            int vetoed = filters.Has(interactor) ? CountVetoes(interactor) : 0;
            return NativeMethods.foewise_interactor_explain(world.Id, interactor, vetoed, verdicts);
        }

        private Choice RunOne(InteractorId interactor, in InteractRequest request)
        {
            Choice choice = default;
            if (!filters.IsUnused && filters.Has(interactor))
            {
                Run(new ReadOnlySpan<InteractorId>(&interactor, 1), request, new Span<Choice>(&choice, 1));
                return choice;
            }
            fixed (InteractRequest* input = &request)
            {
                NativeMethods.foewise_interactors_run(world.Id, &interactor, 1, &choice, input).Check();
            }
            if (request.Purpose != InteractPurpose.Preview)
            {
                DispatchAfterRun(interactor, choice);
            }
            return choice;
        }

        private int CountVetoes(InteractorId interactor)
        {
            world.HoldEvents();
            try
            {
                filters.FirstAccepted(interactor, PreviewRequest, out int vetoed);
                return vetoed;
            }
            finally
            {
                world.ReleaseEvents();
            }
        }

        /// <summary>Runs the stretches between the interactors that have filters as batches.</summary>
        private void RunEach(ReadOnlySpan<InteractorId> ids, InteractRequest request, Span<Choice> choices)
        {
            if (!filters.IsUnused && ids.Length > 1)
            {
                // This refuses a bad id before any stretch has run.
                RunUnfiltered(ids, new InteractRequest(InteractPurpose.Preview, rules: 0), choices);
            }
            int start = 0;
            for (int i = 0; !filters.IsUnused && i < ids.Length; i++)
            {
                if (!filters.Has(ids[i]))
                {
                    continue;
                }
                if (start < i)
                {
                    RunUnfiltered(ids[start..i], request, choices[start..]);
                }
                choices[i] = RunFiltered(ids[i], request);
                start = i + 1;
                if (world.IsDisposed || start == ids.Length)
                {
                    return;
                }
            }
            RunUnfiltered(ids[start..], request, choices[start..]);
        }

        private void RunUnfiltered(ReadOnlySpan<InteractorId> ids, InteractRequest request, Span<Choice> choices)
        {
            fixed (InteractorId* inputs = ids)
            fixed (Choice* outputs = choices)
            {
                NativeMethods.foewise_interactors_run(world.Id, inputs, ids.Length, outputs, &request).Check();
            }
        }

        private Choice RunFiltered(InteractorId interactor, InteractRequest request)
        {
            Choice wanted = filters.FirstAccepted(interactor, request, out _);
            if (world.IsDisposed || !Exists(interactor))
            {
                return default;
            }
            Choice choice;
            NativeMethods.foewise_interactor_run_filtered(world.Id, interactor, &request, &wanted, &choice).Check();
            return choice;
        }
    }
}
