using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class InteractSequenceTests : InteractionTest
    {
        [Test]
        public void AnAxeGivesEachStepsEventInTurnAsTheSceneChanges()
        {
            Interactors.Hold(Player, new Tool(0.7f, "Fell", weapon: true));
            OwnerId[] things =
            {
                AddThing("Monster", AtX(0.7f), can: Capability.Hittable),
                AddThing("Fence", AtX(0.6f), can: Capability.Destructible),
                AddThing("Fell", AtX(0.5f)),
                AddThing("Workbench", AtX(0.4f), layer: Architecture),
                AddThing("Gather", AtX(0.3f)),
            };
            foreach (OwnerId thing in things)
            {
                Assert.AreEqual(thing, Interactors.Press(Player).Owner);
                Colliders.RemoveOwner(thing);
            }
            Interactors.Press(Player);

            string[] expected =
            {
                "Attack: Weapon Monster (0.7, 0, 0)",
                "Destruct: Destruct Fell (0.6, 0, 0)",
                "Use tool: Tool Fell (0.5, 0, 0)",
                "Use structure: Architecture Make (0.4, 0, 0)",
                "Gather: Tool Gather (0.3, 0, 0)",
                "Swing at air: Weapon  (0, 0, 0.7)",
            };
            string[] told = Acts.Select(act => $"{act.Name}: {act.Action} {act.Tag} {act.Position}").ToArray();
            Assert.AreEqual(string.Join("\n", expected), string.Join("\n", told));
        }

        [Test]
        public void ABoulderIsMinedByItsSurfaceButNotByItsPivot()
        {
            OwnerId boulder = AddThing("Mine", AtX(1.5f), radius: 1);
            Interactors.Hold(Player, new Tool(0.7f, "Mine"));
            Assert.AreEqual(boulder, Interactors.Press(Player).Owner);

            ChangePlayer((ref InteractorDef def) => def.DistanceMode = DistanceMode.Pivot);
            Assert.IsFalse(Interactors.Press(Player).Found);
            Assert.AreEqual("out of range: 1.5 m away, range 0.7 m", VerdictOn(boulder, "Use tool").ToString());
        }

        [TestCase(0.2f, 1f)]
        [TestCase(1f, 0.2f)]
        public void InsideConcentricSpheresTheSmallerWins(float first, float second)
        {
            AddThing("Gather", Vec3.Zero, first);
            AddThing("Gather", Vec3.Zero, second);
            Assert.AreEqual(0.2f, Colliders.Info(Interactors.Press(Player).Collider).Radius);
        }

        [Test]
        public void AWallKeepsTheChestAndTheExplanationNamesIt()
        {
            OwnerId chest = AddThing("Chest", AtX(0.6f), layer: Architecture);
            ColliderId wall = Colliders.Add(ColliderDef.Box(AtX(0.3f), new Vec3(0.1f, 2, 2), layer: Walls));
            OwnerId bush = AddThing("Gather", AtX(-0.65f));
            Assert.AreEqual(chest, Interactors.Press(Player).Owner);
            Assert.AreEqual(VerdictReason.EarlierRuleFired, VerdictOn(bush, "Gather").Reason);

            ChangePlayer((ref InteractorDef def) => def.BlockingLayers = 1u << (int)Walls);
            Assert.AreEqual(bush, Interactors.Press(Player).Owner);
            string why = VerdictOn(chest, "Use structure").Describe(id => id == wall ? "the wall" : "something else");
            Assert.AreEqual("blocked by the wall", why);
        }

        [Test]
        public void NeitherThePlayerNorTheTargetBlocksAndThePlayerIsNoTarget()
        {
            OwnerId self = AddThing("Gather", AtX(0.2f), layer: Walls);
            OwnerId bush = AddThing("Gather", AtX(0.7f));
            ColliderDef thorns = ColliderDef.Sphere(AtX(0.45f), 0.1f, bush, Walls);
            thorns.Tag = "Thorns";
            Colliders.Add(thorns);
            ChangePlayer((ref InteractorDef def) => (def.Owner, def.BlockingLayers) = (self, uint.MaxValue));

            Assert.AreEqual(bush, Interactors.Press(Player).Owner);
            Assert.AreEqual(VerdictReason.Itself, VerdictOn(self, "Gather").Reason);
        }

        [Test]
        public void TheExplanationGivesEachLosersReason()
        {
            ChangePlayer((ref InteractorDef def) => (def.ViewAngle, def.Forward, def.Hand.Layers) = (90, AtX(1), 1));
            var expected = new Dictionary<OwnerId, VerdictReason>
            {
                [AddThing("Gather", AtX(0.4f))] = VerdictReason.Accepted,
                [AddThing("Gather", AtX(0.5f))] = VerdictReason.Outranked,
                [AddThing("Gather", AtX(-0.2f))] = VerdictReason.OutOfView,
                [AddThing("Gather", AtX(1.2f))] = VerdictReason.OutOfRange,
                [AddThing("Gather", AtX(0.2f), layer: 4)] = VerdictReason.WrongLayer,
                [AddThing("Fell", AtX(0.2f))] = VerdictReason.WrongTag,
                [AddThing("Gather", AtX(0.2f), can: Capability.Hittable)] = VerdictReason.MissingCapability,
            };
            foreach ((OwnerId thing, VerdictReason reason) in expected)
            {
                Assert.AreEqual(reason, VerdictOn(thing, "Gather").Reason);
                Assert.AreEqual(VerdictReason.RuleDoesNotApply, VerdictOn(thing, "Attack").Reason);
            }
        }

        [Test]
        public void ASwitchCommittedFromAfarIsRefusedAsOutOfRange()
        {
            AddThing("Switch", AtX(0.6f), layer: Architecture);
            Choice choice = Interactors.Press(Player);
            Assert.IsTrue(Interactors.Commit(Player).Accepted);

            Interactors.Move(Player, AtX(-4.5f), Vec3.Forward);
            Verdict verdict = Interactors.Commit(Player, choice);
            Assert.AreEqual(VerdictReason.OutOfRange, verdict.Reason);
            Assert.AreEqual(0.5, choice.Distance, 1e-5);
            Assert.AreEqual(5, verdict.Distance, 1e-5);
        }

        [Test]
        public void AGameAddsAStepWithACapabilityOfItsOwn()
        {
            Rule talk = Rule.Default;
            (talk.Name, talk.Capabilities) = ("Talk", Capability.Custom(0));
            Interactors.SetRules(Player, StandardRules.Default.ToRules().Prepend(talk).ToArray());
            AddThing("Gather", AtX(0.2f));
            OwnerId villager = AddThing("", AtX(0.6f), can: Capability.Custom(0));

            Choice choice = Interactors.Press(Player);
            Assert.AreEqual((villager, InteractAction.Custom, "Talk"), (choice.Owner, choice.Action, choice.Name.Name));
        }

        [Test]
        public void AVetoedCandidateGivesWayToTheNext()
        {
            OwnerId stone = AddThing("Gather", AtX(0.2f));
            OwnerId berry = AddThing("Gather", AtX(0.4f));
            Interactors.SetFilter(Player, choice => choice.Owner != stone);
            Assert.AreEqual(berry, Interactors.Preview(Player).Owner);
            Assert.AreEqual(berry, Interactors.Press(Player).Owner);
            Assert.AreEqual(VerdictReason.Vetoed, VerdictOn(stone, "Gather").Reason);

            Interactors.SetFilter(Player, _ => false);
            Assert.IsFalse(Interactors.Press(Player).Found);
            Assert.AreEqual(1, Acts.Count);
        }

        [TestCase(false)]
        [TestCase(true)]
        public void AFilterThatAsksAboutItsOwnInteractorIsRefused(bool throughAnother)
        {
            AddThing("Gather", AtX(0.2f));
            InteractorId other = Interactors.Add(InteractorDef.Default);
            Interactors.SetFilter(other, _ => Interactors.Explain(Player).Length > 0);
            Interactors.SetFilter(Player, _ => Interactors.Preview(throughAnother ? other : Player).Found);

            var refusal = Assert.Throws<InvalidOperationException>(() => Interactors.Press(Player));

            StringAssert.Contains("its own interactor", refusal.Message);
            Interactors.SetFilter(other, _ => true);
            Interactors.SetFilter(Player, _ => Interactors.Preview(other).Found);
            Assert.IsTrue(Interactors.Press(Player).Found);
        }

        [TestCase(1)]
        [TestCase(5000)]
        public void ARollbackBringsBackARemovedInteractorWithItsFilter(int rollbacks)
        {
            AddThing("Gather", AtX(0.2f));
            Interactors.SetFilter(Player, _ => false);
            byte[] saved = World.Save().ToArray();
            for (int i = 0; i < rollbacks; i++)
            {
                Interactors.Remove(Player);
                Interactors.SetFilter(Interactors.Add(InteractorDef.Default), _ => true);

                World.Restore(saved);

                Assert.IsFalse(Interactors.Press(Player).Found);
            }
        }

        [Test]
        public void TheFocusChangesOnlyWhenTheAnswerDoes()
        {
            OwnerId left = AddThing("Gather", AtX(-0.5f));
            OwnerId right = AddThing("Gather", AtX(0.5f));
            var changes = new List<(OwnerId, OwnerId)>();
            Interactors.FocusChanged += (_, from, to) => changes.Add((from.Owner, to.Owner));
            foreach (float x in new[] { -0.02f, 0.02f, -0.02f, 0.02f, 0.3f, 9 })
            {
                Interactors.Move(Player, AtX(x), Vec3.Forward);
                Assert.AreEqual(Interactors.UpdateFocus(Player).Owner, Interactors.Press(Player).Owner);
            }
            Assert.IsTrue(changes.SequenceEqual(new[] { (default, left), (left, right), (right, default) }));
        }

        [Test]
        public void ABlockedInteractorDoesNothing()
        {
            AddThing("Gather", Vec3.Zero);
            Interactors.Hold(Player, new Tool(1, "", weapon: true));
            Interactors.SetBlocked(Player, true);
            Assert.IsFalse(Interactors.Press(Player).Found);
            Assert.IsEmpty(Acts);
        }

        [Test]
        public void ABatchServesEachPlayerAndHonoursFilters()
        {
            var players = new InteractorId[1200];
            var bushes = new OwnerId[players.Length];
            for (int i = 0; i < players.Length; i++)
            {
                players[i] = Interactors.Add(InteractorDef.Default);
                Interactors.Move(players[i], AtX(3 * i), Vec3.Forward);
                bushes[i] = AddThing("Gather", AtX(3 * i + 0.5f));
            }
            Interactors.SetFilter(players[7], _ => false);
            bushes[7] = default;

            var choices = new Choice[players.Length];
            Interactors.Run(players, new InteractRequest(InteractPurpose.Press), choices);
            Assert.IsTrue(choices.Select(choice => choice.Owner).SequenceEqual(bushes));
            Assert.IsTrue(Acts.Select(act => act.Owner).SequenceEqual(bushes.Where(bush => !bush.IsNull)));
        }

        [Test]
        public void AHandlerThatTakesTheTargetSparesTheNextPlayerAStaleEvent()
        {
            AddThing("Gather", AtX(0.5f));
            InteractorId[] both = { Player, Interactors.Add(InteractorDef.Default) };
            Interactors.Acted += (_, choice) =>
            {
                Colliders.RemoveOwner(choice.Owner);
                AddThing("Gather", AtX(-0.5f));
            };
            Interactors.Run(both, new InteractRequest(InteractPurpose.Press), new Choice[2]);
            Assert.AreEqual((1, 1), (Acts.Count, Colliders.Count));
        }

        [Test]
        public void APressInAHandlerRaisesNoEventIfTheHandlerThenTakesTheTarget()
        {
            AddThing("Gather", AtX(0.5f));
            Interactors.Acted += (_, choice) =>
            {
                Interactors.Press(Player);
                Colliders.RemoveOwner(choice.Owner);
            };
            Interactors.Press(Player);
            Assert.AreEqual(1, Acts.Count);
        }

        [Test]
        public void AnotherSystemsHandlerThatPressesAndTakesTheTargetRaisesNoEvent()
        {
            OwnerId bush = AddThing("Gather", AtX(0.5f));
            Interactors.UpdateFocus(Player);
            MeshId mesh = World.NavMeshes.AddMesh(
                new MeshDef(0.5f, 2), new[] { Vec3.Zero, Vec3.Forward, AtX(1) }, new[] { 0, 1, 2 });
            World.Agents.OffMesh += _ =>
            {
                Interactors.Run(new[] { Player }, new InteractRequest(InteractPurpose.Press), new Choice[1]);
                Colliders.RemoveOwner(bush);
            };
            World.Agents.Add(AgentDef.Default, AgentPlacement.On(mesh, AtX(100)));

            // The focus is unchanged, so this delivers only the agent's event.
            Interactors.UpdateFocus(Player);

            Assert.AreEqual((false, 0), (Colliders.Exists(bush), Acts.Count));
        }

        [Test]
        public void EachInteractorGetsItsOwnLayersOfStructures()
        {
            foreach (uint layers in new uint[] { 2, 2, 4, 0 })
            {
                Rule[] rules = Interactors.GetRules(Interactors.Add(InteractorDef.Default, layers)).ToArray();
                Assert.AreEqual(layers, rules.Single(rule => rule.HasOwnLayers).Layers);
            }
        }

        [Test]
        public void AHandlerOrFilterThatThrowsLeavesEverythingSound()
        {
            OwnerId bush = AddThing("Gather", AtX(0.5f));
            Interactors.SetFilter(Player, _ => throw new FormatException());
            Assert.Throws<FormatException>(() => Interactors.Press(Player));
            Interactors.SetFilter(Player, null);
            Interactors.Acted += (_, _) => throw new TimeoutException();
            Assert.Throws<TimeoutException>(() => Interactors.Press(Player));
            Assert.AreEqual((1, bush), (Acts.Count, Interactors.Preview(Player).Owner));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AHandlerOrFilterMayDisposeTheWorld(bool fromFilter)
        {
            AddThing("Gather", AtX(0.5f));
            InteractorId[] both = { Player, Interactors.Add(InteractorDef.Default) };
            Interactors.Acted += (_, _) => World.Dispose();
            Interactors.SetFilter(Player, _ =>
            {
                if (fromFilter)
                {
                    World.Dispose();
                }
                return true;
            });
            Interactors.Run(both, new InteractRequest(InteractPurpose.Press), new Choice[2]);
            Assert.AreEqual(fromFilter ? 0 : 1, Acts.Count);
            Assert.Throws<ObjectDisposedException>(() => Interactors.Press(Player));
        }

        [Test]
        public void ASteadyFrameMakesNoGarbage()
        {
            using var world = new World();
            OwnerId bush = world.Colliders.AddOwner(new OwnerDef("Gather", Capability.Interactable));
            ColliderId collider = world.Colliders.Add(ColliderDef.Sphere(Vec3.Zero, 0.1f, bush));
            InteractorId player = world.Interactors.Add(InteractorDef.Default);
            var hits = new HitList();
            int frame = 0, events = 0;
            world.Interactors.SetFilter(player, choice => choice.Tag == "Gather");
            world.Interactors.Acted += (_, choice) => events += choice.Tag.Name.Length;
            world.Interactors.FocusChanged += (_, _, _) => events++;

            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() =>
            {
                world.Colliders.Move(collider, AtX(frame++ % 2), Quat.Identity);
                world.Colliders.Overlap(Region.Sphere(Vec3.Zero, 3), QueryFilter.Default, hits);
                world.Interactors.UpdateFocus(player);
                world.Interactors.Commit(player, world.Interactors.Press(player));
                world.Interactors.Explain(player);
            }));
            Assert.Greater(events, frame);
        }
    }
}
