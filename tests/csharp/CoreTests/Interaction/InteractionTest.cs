using System.Collections.Generic;
using NUnit.Framework;

namespace Foewise.Tests
{
    /// <summary>A world with one player at the origin, whose presses are recorded.</summary>
    public abstract class InteractionTest
    {
        protected const uint Architecture = 8;
        protected const uint Walls = 9;

        protected World World { get; private set; } = null!;

        protected InteractorId Player { get; private set; }

        protected List<Choice> Acts { get; } = new List<Choice>();

        protected Colliders Colliders => World.Colliders;

        protected Interactors Interactors => World.Interactors;

        protected delegate void Change(ref InteractorDef def);

        [SetUp]
        public void CreateWorld()
        {
            World = new World();
            Player = Interactors.Add(InteractorDef.Default, 1u << (int)Architecture);
            Acts.Clear();
            Interactors.Acted += (_, choice) => Acts.Add(choice);
        }

        [TearDown]
        public void DisposeWorld() => World.Dispose();

        protected static Vec3 AtX(float x) => new Vec3(x, 0, 0);

        protected OwnerId AddThing(
            string tag, Vec3 position, float radius = 0.1f, uint can = Capability.Interactable, uint layer = 0)
        {
            OwnerId owner = Colliders.AddOwner(new OwnerDef(tag, can));
            Colliders.Add(ColliderDef.Sphere(position, radius, owner, layer));
            return owner;
        }

        protected void ChangePlayer(Change change)
        {
            InteractorDef def = Interactors.Info(Player).Def;
            change(ref def);
            Interactors.SetDef(Player, def);
        }

        protected Verdict VerdictOn(OwnerId owner, string rule)
        {
            Rule[] rules = Interactors.GetRules(Player).ToArray();
            return System.Array.Find(
                Interactors.Explain(Player).ToArray(), each => each.Owner == owner && rules[each.Rule].Name == rule);
        }
    }
}
