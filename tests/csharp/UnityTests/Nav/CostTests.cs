using System;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Tests.Nav
{
    /// <summary>A body's own area costs, and links with a fixed cost and time.</summary>
    public sealed class CostTests : NavTest
    {
        private const int Water = 3;

        [Test]
        public void ASwimmerCrossesTheRiverWhileAWalkerTakesTheBridge()
        {
            River();
            NavAgent walker = Body<NavAgent>(At(2, 6), NavMovement.Native);
            NavAgent swimmer = Body<NavAgent>(At(2, 2), NavMovement.Native, body => body.SetAreaCost(Water, 0.5f));
            walker.SetDestination(At(28, 6));
            swimmer.SetDestination(At(28, 2));
            Engine.Run(4);
            Assert.AreEqual((20f, 1f), (walker.GetAreaCost(Water), swimmer.GetAreaCost(Water)));
            Assert.Greater(walker.transform.position.z, 12);
            Assert.AreEqual(2, swimmer.transform.position.z, 0.1);
            Assert.Throws<ArgumentOutOfRangeException>(() => swimmer.SetAreaCost(32, 1));
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));
        }

        [Test]
        public void ALoadBringsBackTheCostsOfItsSaveAndABodyKeepsThemWhileDisabled()
        {
            River();
            NavAgent body = Body<NavAgent>(At(2, 2), NavMovement.Native);
            Engine.Step();
            byte[] before = SavedGame.Save();
            body.SetAreaCost(Water, 2);
            Engine.Step();
            byte[] after = SavedGame.Save();

            foreach ((byte[] saved, float own) in new[] { (before, 0f), (after, 2f) })
            {
                SavedGame.Load(saved);
                body.enabled = false;
                body.enabled = true;
                Engine.Step();
                Assert.AreEqual(own, FoewiseDriver.World.Agents.GetAreaCost(body.Id, Water));
            }
        }

        [Test]
        public void ABodyWalksBackToATeleporterAndCrossesInItsTime()
        {
            Baked.Floors(new Rect(0, 0, 200, 10));
            NavLink link = Spawn<NavLink>("Teleporter", At(2, 5), link => link.End = Marker(At(198, 5)));
            (link.FixedCost, link.CrossingTime) = (1, 0.5f);
            NavAgent body = Body<NavAgent>(At(6, 5), NavMovement.Native);
            float seconds = 0;
            body.LinkEntered += crossing => seconds = crossing.Seconds;
            body.SetDestination(At(194, 5));
            Engine.Run(8);
            Assert.AreEqual((0.5f, true, AgentStatus.Arrived), (seconds, link.IsInUse, body.Status));
            AssertAt(At(194, 5), body, 0.3f);
        }

        /// <summary>Two banks, and between them a river that a bridge crosses at Z = 25.</summary>
        private static void River()
        {
            Baked.Floors(new Rect(0, 0, 10, 30), new Rect(10, 25, 10, 5), new Rect(20, 0, 10, 30));
            NavMesh.AddNavMeshData(Baked.Data(0, 0, Water, new Rect(10, 0, 10, 25)));
            NavMesh.SetAreaCost(Water, 20);
        }
    }
}
