#nullable enable
using Foewise.Native;

namespace Foewise
{
    public partial struct Tool
    {
        /// <summary>Describes a tool.</summary>
        /// <param name="range">How far it reaches, inclusive.</param>
        /// <param name="tag">The tag that it acts on.</param>
        /// <param name="layers">The mask of the layers that it acts on.</param>
        /// <param name="weapon">Whether it is a weapon.</param>
        public Tool(float range, Tag tag, uint layers = uint.MaxValue, bool weapon = false)
        {
            Range = range;
            Tag = tag;
            Layers = layers;
            Weapon = weapon;
        }
    }

    public partial struct InteractorDef
    {
        /// <summary>Takes up a tool, or with null empties the hand.</summary>
        public void Hold(Tool? tool)
        {
            IsHolding = tool.HasValue;
            Held = tool.GetValueOrDefault();
        }

        /// <summary>Aims along a ray, or with null goes back to taking the nearest target.</summary>
        public void AimAlong(AimRay? ray)
        {
            IsAiming = ray.HasValue;
            Aim = ray.GetValueOrDefault();
        }
    }

    public partial struct AimRay
    {
        /// <summary>Describes a ray. The direction may have any length but zero.</summary>
        public AimRay(Vec3 origin, Vec3 direction)
        {
            Origin = origin;
            Direction = direction;
        }
    }

    public partial struct InteractorMove
    {
        /// <summary>Gives an interactor a new place.</summary>
        public InteractorMove(InteractorId interactor, Vec3 position, Vec3 forward)
        {
            Interactor = interactor;
            Position = position;
            Forward = forward;
        }
    }

    public unsafe partial struct StandardRules
    {
        /// <summary>The six steps: attack, destruct, use the tool, use a structure, gather, swing at air.</summary>
        public readonly Rule[] ToRules()
        {
            FoewiseLibrary.Verify();
            StandardRules settings = this;
            return NativeMethods.foewise_standard_rules_list(&settings, new ResultBuffer<Rule>()).ToArray();
        }
    }

    public partial struct InteractRequest
    {
        /// <summary>Asks for a run of the sequence.</summary>
        /// <param name="purpose">What it is for.</param>
        /// <param name="tool">A tool for every rule to use, in place of the held one and of the hand.</param>
        /// <param name="rules">One bit for each rule to try, by its place in the list.</param>
        public InteractRequest(InteractPurpose purpose, Tool? tool = null, ulong rules = ulong.MaxValue)
        {
            Purpose = purpose;
            HasTool = tool.HasValue;
            Tool = tool.GetValueOrDefault();
            SkippedRules = ~rules;
        }
    }
}
