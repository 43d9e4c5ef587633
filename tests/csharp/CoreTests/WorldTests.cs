using System;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class WorldTests
    {
        private static object? escaped;

        [Test]
        public void DisposingFreesTheNativeWorldOnce()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            int before = World.LiveCount;
            var world = new World();
            Assert.AreEqual(before + 1, World.LiveCount);

            world.Dispose();
            world.Dispose();

            Assert.AreEqual(before, World.LiveCount);
            Assert.Throws<ObjectDisposedException>(() => world.StateHash());
        }

        [Test]
        public void ARefusalNamesTheArgumentAndItsValue()
        {
            var refusal = Assert.Throws<FoewiseException>(() => new World(new WorldDef { ThreadCount = 999 }).Dispose());

            Assert.AreEqual(Status.InvalidArgument, refusal.Status);
            Assert.AreEqual("thread_count is 999, but must be from 0 to 64", refusal.Message);
        }

        [Test]
        public void TeamsAreHostileUntilTheyMakePeaceOneWay()
        {
            using var world = new World();
            world.SetHostile(Team.Monsters, Team.Players, false);

            Assert.IsFalse(world.IsHostile(Team.Monsters, Team.Players));
            Assert.IsTrue(world.IsHostile(Team.Players, Team.Monsters));
            Assert.IsFalse(world.IsHostile(Team.Players, Team.Players));
        }

        [Test]
        public void TwoTeamsCanMakePeaceAndWarBothWays()
        {
            using var world = new World();
            (bool, bool) Feud() =>
                (world.IsHostile(Team.Monsters, Team.Players), world.IsHostile(Team.Players, Team.Monsters));

            world.SetMutuallyHostile(Team.Monsters, Team.Players, false);
            Assert.AreEqual((false, false), Feud());
            Assert.IsTrue(world.IsHostile(Team.Monsters, 2));
            world.SetMutuallyHostile(Team.Players, Team.Monsters, true);
            Assert.AreEqual((true, true), Feud());
        }

        [TestCase(false)]
        [TestCase(true)]
        public void APanicPoisonsOnlyItsOwnWorld(bool onWorker)
        {
            using var bystander = new World();
            using var victim = new World(new WorldDef { ThreadCount = 2 });
            ulong hash = bystander.StateHash();

            var first = Assert.Throws<FoewiseException>(() => victim.ForcePanic(onWorker));
            var later = Assert.Throws<FoewiseException>(() => victim.StateHash());

            Assert.AreEqual(Status.Panicked, first.Status);
            StringAssert.Contains("this panic was forced", first.Message);
            Assert.AreEqual(first.Message, later.Message);
            Assert.AreEqual(hash, bystander.StateHash());
        }

        [Test]
        public void TheGarbageMeterSeesGarbage()
        {
            Assert.Greater(Garbage.OfSteadyFrames(() => escaped = new object(), frames: 1), 0);
            Assert.IsNotNull(escaped);
        }
    }
}
