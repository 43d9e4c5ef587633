#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>A world's interactors: the players, or whoever else has an interact button.</summary>
    public sealed unsafe partial class Interactors
    {
        private readonly World world;
        private readonly ResultBuffer<Rule> rules = new ResultBuffer<Rule>();
        private (uint ArchitectureLayers, Rule[]? Rules) lastStandard;

        // These are known to exist until a handler has run, which spares asking the library.
        private InteractorId justRun;
        private (ColliderId Collider, OwnerId Owner) justChosen;

        internal Interactors(World world)
        {
            this.world = world;
            filters = new InteractFilters(world);
        }

        /// <summary>A rule fired, on a press or at the end of its hold.</summary>
        public event Action<InteractorId, Choice>? Acted;

        /// <summary>An update of the focus changed it, from the first choice to the second.</summary>
        public event Action<InteractorId, Choice, Choice>? FocusChanged;

        /// <summary>A press chose a rule for which the button must be held. Ticks of the world count the time.</summary>
        public event Action<InteractorId, Choice>? HoldStarted;

        /// <summary>A hold ended before its time was up, for the reason given.</summary>
        public event Action<InteractorId, Choice, VerdictReason>? HoldCancelled;

        /// <summary>Adds an interactor with the six standard steps.</summary>
        /// <param name="def">Its place, tools and settings.</param>
        /// <param name="architectureLayers">The mask of the layers that structures are in.</param>
        public InteractorId Add(InteractorDef def, uint architectureLayers = 0)
        {
            if (lastStandard.Rules is null || lastStandard.ArchitectureLayers != architectureLayers)
            {
                StandardRules standard = StandardRules.Default;
                standard.ArchitectureLayers = architectureLayers;
                lastStandard = (architectureLayers, standard.ToRules());
            }
            return Add(def, lastStandard.Rules);
        }

        /// <summary>Adds an interactor with these rules.</summary>
        public InteractorId Add(InteractorDef def, ReadOnlySpan<Rule> rules)
        {
            InteractorId interactor;
            fixed (Rule* inputs = rules)
            {
                NativeMethods.foewise_interactor_add(world.Id, &def, inputs, rules.Length, &interactor).Check();
            }
            return interactor;
        }

        /// <summary>Removes an interactor.</summary>
        public void Remove(InteractorId interactor) =>
            NativeMethods.foewise_interactor_remove(world.Id, interactor).Check();

        /// <summary>Whether the interactor still exists.</summary>
        public bool Exists(InteractorId interactor)
        {
            Flag exists;
            NativeMethods.foewise_interactor_exists(world.Id, interactor, &exists).Check();
            return exists;
        }

        /// <summary>An interactor's settings, focus, held step and last choice.</summary>
        public InteractorInfo Info(InteractorId interactor)
        {
            InteractorInfo info;
            NativeMethods.foewise_interactor_info(world.Id, interactor, &info).Check();
            return info;
        }

        /// <summary>Changes an interactor's place, tools and settings.</summary>
        public void SetDef(InteractorId interactor, InteractorDef def) =>
            NativeMethods.foewise_interactor_set_def(world.Id, interactor, &def).Check();

        /// <summary>Gives an interactor a tool, or with null empties its hand.</summary>
        public void Hold(InteractorId interactor, Tool? tool)
        {
            InteractorDef def = Info(interactor).Def;
            def.Hold(tool);
            SetDef(interactor, def);
        }

        /// <summary>Makes an interactor choose what a ray points at, or with null the nearest target.</summary>
        public void Aim(InteractorId interactor, AimRay? ray)
        {
            InteractorDef def = Info(interactor).Def;
            def.AimAlong(ray);
            SetDef(interactor, def);
        }

        /// <summary>Blocks an interactor, so that nothing happens, or frees it.</summary>
        public void SetBlocked(InteractorId interactor, bool blocked)
        {
            InteractorDef def = Info(interactor).Def;
            def.Blocked = blocked;
            SetDef(interactor, def);
        }

        /// <summary>An interactor's rules, in order. The span is valid until the next call of this.</summary>
        public ReadOnlySpan<Rule> GetRules(InteractorId interactor) =>
            NativeMethods.foewise_interactor_get_rules(world.Id, interactor, rules);

        /// <summary>Replaces an interactor's rules.</summary>
        public void SetRules(InteractorId interactor, ReadOnlySpan<Rule> rules)
        {
            fixed (Rule* inputs = rules)
            {
                NativeMethods.foewise_interactor_set_rules(world.Id, interactor, inputs, rules.Length).Check();
            }
        }

        /// <summary>Moves and turns an interactor.</summary>
        public void Move(InteractorId interactor, Vec3 position, Vec3 forward)
        {
            var move = new InteractorMove(interactor, position, forward);
            NativeMethods.foewise_interactors_move(world.Id, &move, 1).Check();
        }

        /// <summary>Moves and turns interactors.</summary>
        public void Move(ReadOnlySpan<InteractorMove> moves)
        {
            fixed (InteractorMove* inputs = moves)
            {
                NativeMethods.foewise_interactors_move(world.Id, inputs, moves.Length).Check();
            }
        }

        internal void Deliver(in InteractEvent happened)
        {
            bool allExist = happened.Interactor == justRun
                && happened.Choice.Collider == justChosen.Collider
                && happened.Choice.Owner == justChosen.Owner;
            ForgetJustRun();
            (InteractorId interactor, InteractEventKind kind) = (happened.Interactor, happened.Kind);
            if (!HasHandler(kind) || !(allExist || Exists(interactor)))
            {
                return;
            }
            bool targetExists = allExist || TargetExists(happened.Choice);
            switch (kind)
            {
                case InteractEventKind.Acted when targetExists:
                    Acted?.Invoke(interactor, happened.Choice);
                    break;
                case InteractEventKind.Acted when happened.Choice.HoldSeconds > 0:
                    // An earlier handler has removed the target, and every hold must be seen to end.
                    HoldCancelled?.Invoke(interactor, happened.Choice, VerdictReason.Gone);
                    break;
                case InteractEventKind.FocusChanged:
                    FocusChanged?.Invoke(interactor, happened.Previous, targetExists ? happened.Choice : default);
                    break;
                case InteractEventKind.HoldStarted:
                    HoldStarted?.Invoke(interactor, happened.Choice);
                    break;
                case InteractEventKind.HoldCancelled:
                    HoldCancelled?.Invoke(interactor, happened.Choice, happened.Reason);
                    break;
            }
        }

        /// <summary>Notes that a handler may have removed what the last run chose.</summary>
        internal void ForgetJustRun() => justRun = default;

        /// <summary>Interaction's events go first, so no handler can remove anything before the first one.</summary>
        private void DispatchAfterRun(InteractorId interactor, in Choice chosen)
        {
            justRun = interactor;
            justChosen = (chosen.Collider, chosen.Owner);
            try
            {
                world.DispatchEvents();
            }
            finally
            {
                ForgetJustRun();
            }
        }

        private bool HasHandler(InteractEventKind kind) => kind == InteractEventKind.FocusChanged
            ? FocusChanged != null
            : Acted != null || HoldStarted != null || HoldCancelled != null;

        private bool TargetExists(in Choice choice) => choice.Owner.IsNull
            ? choice.Collider.IsNull || world.Colliders.Exists(choice.Collider)
            : world.Colliders.Exists(choice.Owner);
    }
}
