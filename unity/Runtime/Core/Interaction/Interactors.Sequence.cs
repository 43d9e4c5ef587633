#nullable enable
using System;
using System.Collections.Generic;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Interactors
    {
        private readonly Dictionary<InteractorId, Predicate<Choice>> filters = new();
        private readonly ResultBuffer<Verdict> verdicts = new ResultBuffer<Verdict>();

        // A stack, because a filter may ask about another interactor while its own choices are in use.
        private readonly Stack<ResultBuffer<Choice>> spareChoices = new();

        /// <summary>Lets the game veto choices: one for which the filter is false gives way to the next.</summary>
        /// <remarks>A filter that throws has vetoed. Null removes the filter.</remarks>
        public void SetFilter(InteractorId interactor, Predicate<Choice>? filter)
        {
            if (filter is null)
            {
                filters.Remove(interactor);
                return;
            }
            _ = Info(interactor);
            filters[interactor] = filter;
        }

        /// <summary>What a press would do. It changes nothing.</summary>
        public Choice Preview(InteractorId interactor) => Run(interactor, new InteractRequest(InteractPurpose.Preview));

        /// <summary>Brings the focus up to date, and raises <see cref="FocusChanged"/> if it changes.</summary>
        public Choice UpdateFocus(InteractorId interactor) =>
            Run(interactor, new InteractRequest(InteractPurpose.Focus));

        /// <summary>Presses the button, and raises <see cref="Acted"/> if a rule fires.</summary>
        public Choice Press(InteractorId interactor) => Run(interactor, new InteractRequest(InteractPurpose.Press));

        /// <summary>Runs the sequence, or some of its rules, perhaps with another tool.</summary>
        public Choice Run(InteractorId interactor, InteractRequest request)
        {
            Choice choice;
            if (filters.Count > 0 && filters.TryGetValue(interactor, out Predicate<Choice> filter))
            {
                choice = RunFiltered(interactor, request, filter);
                DispatchIfAlive();
                return choice;
            }
            NativeMethods.foewise_interactors_run(world.Id, &interactor, 1, &choice, &request).Check();
            if (request.Purpose != InteractPurpose.Preview)
            {
                world.DispatchEvents();
            }
            return choice;
        }

        /// <summary>Runs the sequences of many interactors, and writes what each chooses.</summary>
        /// <remarks>All of them choose before any handler runs. Large batches use the world's threads.</remarks>
        public void Run(ReadOnlySpan<InteractorId> interactors, InteractRequest request, Span<Choice> choices)
        {
            Colliders.CheckLength(choices.Length, interactors.Length, nameof(choices));
            if (filters.Count > 0)
            {
                // This refuses a bad id before the batch is split up round its filters.
                RunUnfiltered(interactors, new InteractRequest(InteractPurpose.Preview, rules: 0), choices);
            }
            int start = 0;
            for (int i = 0; filters.Count > 0 && i < interactors.Length && !world.IsDisposed; i++)
            {
                if (filters.TryGetValue(interactors[i], out Predicate<Choice> filter))
                {
                    RunUnfiltered(interactors[start..i], request, choices[start..]);
                    choices[i] = RunFiltered(interactors[i], request, filter);
                    start = i + 1;
                }
            }
            if (start == 0 || !world.IsDisposed)
            {
                RunUnfiltered(interactors[start..], request, choices[start..]);
                world.DispatchEvents();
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
            int vetoed = 0;
            if (filters.TryGetValue(interactor, out Predicate<Choice> filter))
            {
                FirstAccepted(interactor, new InteractRequest(InteractPurpose.Preview), filter, out vetoed);
                DispatchIfAlive();
            }
            Status status;
            int count;
            do
            {
                fixed (Verdict* items = verdicts.Items)
                {
                    status = NativeMethods.foewise_interactor_explain(
                        world.Id, interactor, vetoed, items, verdicts.Capacity, &count);
                }
            }
            while (verdicts.GrowIfShort(status, count));
            return verdicts.First(count);
        }

        private void RunUnfiltered(ReadOnlySpan<InteractorId> ids, InteractRequest request, Span<Choice> choices)
        {
            fixed (InteractorId* inputs = ids)
            fixed (Choice* outputs = choices)
            {
                NativeMethods.foewise_interactors_run(world.Id, inputs, ids.Length, outputs, &request).Check();
            }
        }

        private Choice RunFiltered(InteractorId interactor, InteractRequest request, Predicate<Choice> filter)
        {
            Choice wanted = FirstAccepted(interactor, request, filter, out _);
            if (world.IsDisposed || !Exists(interactor))
            {
                return default;
            }
            Choice choice;
            NativeMethods.foewise_interactor_run_filtered(world.Id, interactor, &request, &wanted, &choice).Check();
            return choice;
        }

        private Choice FirstAccepted(
            InteractorId interactor, InteractRequest request, Predicate<Choice> filter, out int vetoed)
        {
            ResultBuffer<Choice> choices = spareChoices.Count > 0 ? spareChoices.Pop() : new ResultBuffer<Choice>();
            Status status;
            int count;
            do
            {
                fixed (Choice* items = choices.Items)
                {
                    status = NativeMethods.foewise_interactor_choices(
                        world.Id, interactor, &request, items, choices.Capacity, &count);
                }
            }
            while (choices.GrowIfShort(status, count));

            vetoed = 0;
            while (vetoed < count && (world.IsDisposed || !Accepts(filter, choices.Items[vetoed])))
            {
                vetoed++;
            }
            spareChoices.Push(choices);
            return vetoed < count ? choices.Items[vetoed] : default;
        }

        private bool Accepts(Predicate<Choice> filter, Choice choice)
        {
            try
            {
                return filter(choice);
            }
            catch (Exception failure)
            {
                world.ReportFailure(failure);
                return false;
            }
        }

        private void DispatchIfAlive()
        {
            if (!world.IsDisposed)
            {
                world.DispatchEvents();
            }
        }
    }
}
