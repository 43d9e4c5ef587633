using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests.Nav
{
    public sealed class NavAgentTests : NavTest
    {
        private const NavMovement Native = NavMovement.Native;
        private const NavMovement Unity = NavMovement.NavMeshAgent;

        [TestCase(Native)]
        [TestCase(Unity)]
        public void ItArrivesOnceThoughSentInEveryFrame(NavMovement movement)
        {
            Field();
            NavAgent agent = Body<NavAgent>(default, movement, made => made.stoppingDistance = 1);
            int arrivals = 0;
            agent.Arrived += () => arrivals++;
            agent.movementEvents.onArrived.AddListener(() => arrivals += 10);
            Assert.AreEqual(0f, agent.remainingDistance);

            Assert.IsTrue(agent.SetDestination(At(8, 0)));
            Assert.IsTrue(agent.pathPending && float.IsInfinity(agent.remainingDistance));
            Engine.Run(1);
            Assert.IsTrue(agent.hasPath);
            Assert.AreEqual(8 - agent.transform.position.x, agent.remainingDistance, 0.1);
            for (int frame = 0; frame < 240; frame++)
            {
                agent.destination = At(8, 0);
                Engine.Step();
            }

            Assert.AreEqual((11, 0f, false), (arrivals, agent.remainingDistance, agent.hasPath));
            AssertAt(At(7, 0), agent, 0.3f);
            Assert.AreEqual(90, agent.transform.eulerAngles.y, 1);
        }

        [TestCase(Native)]
        [TestCase(Unity)]
        public void AnUnreachableDestinationBlocksItAtTheEdge(NavMovement movement)
        {
            Baked.Floors(new Rect(-5, -5, 10, 10), new Rect(8, -5, 10, 10));
            NavAgent agent = Body<NavAgent>(default, movement);
            string trace = "";
            agent.Arrived += () => trace += "arrived";
            agent.Blocked += () => trace += "blocked";

            agent.SetDestination(At(10, 0));
            Engine.Run(5);

            Assert.AreEqual("blocked", trace);
            Assert.AreEqual(BlockedReason.NoPath, agent.BlockedReason);
            AssertAt(At(5, 0), agent, 0.2f);
        }

        [Test]
        public void ThePathBudgetReachesTheRunningWorldAndTheNext()
        {
            Assert.AreEqual(CrowdDef.Default.PathBudget, FoewiseDriver.World.Agents.CrowdDef.PathBudget);
            FoewiseDriver.CrowdDef = new CrowdDef { PathBudget = 500 };
            Assert.AreEqual(500u, FoewiseDriver.World.Agents.CrowdDef.PathBudget);

            FoewiseDriver.DisposeWorld();
            Assert.AreEqual(500u, FoewiseDriver.World.Agents.CrowdDef.PathBudget);
        }

        [TestCase(Native)]
        [TestCase(Unity)]
        public void ItStopsResumesWarpsAndForgets(NavMovement movement)
        {
            Field();
            NavAgent agent = Body<NavAgent>(default, movement);
            agent.SetDestination(At(20, 0));
            Engine.Run(1);

            agent.isStopped = true;
            Engine.Run(1);
            Vector3 rest = agent.transform.position;
            Engine.Run(1);
            AssertAt(rest, agent);
            agent.isStopped = false;
            Assert.IsTrue(agent.Warp(At(20, 5)));
            Within(4, () => agent.Status == AgentStatus.Arrived);
            AssertAt(At(20, 0), agent, 0.2f);
            agent.SetDestination(At(0, 0));
            Engine.Run(0.5f);
            agent.ResetPath();
            Engine.Run(2);

            Assert.AreEqual((AgentStatus.Idle, Vector3.zero), (agent.Status, agent.velocity));
            Assert.Greater(agent.transform.position.x, 17);
        }

        [TestCase(Native)]
        [TestCase(Unity)]
        public void ItFollowsATargetThatIsHiddenAndShownAgain(NavMovement movement)
        {
            Field();
            NavAgent dog = Body<NavAgent>(default, movement, made => made.stoppingDistance = 1.5f);
            Health player = Player(At(6, 0));
            dog.Follow(player.Target);
            Within(4, () => Gap(dog, player) < 1.7f);

            player.Target.enabled = false;
            player.transform.position = At(6, 8);
            Engine.Run(2);
            Assert.Greater(Gap(dog, player), 7);
            player.Target.enabled = true;

            Within(4, () => Gap(dog, player) < 1.7f);
        }

        [Test]
        public void BaseOffsetLiftsTheTransformAndRotationCanBeLeftAlone()
        {
            Field();
            NavAgent sprite = Body<NavAgent>(default, Native);
            (sprite.baseOffset, sprite.updateRotation) = (1, false);
            sprite.transform.position = Vector3.up;
            sprite.transform.eulerAngles = new Vector3(30, 0, 0);

            sprite.SetDestination(At(5, 0));
            Engine.Run(3);
            AssertAt(new Vector3(5, 1, 0), sprite, 0.1f);
            sprite.baseOffset = 0.5f;
            Engine.Step();

            AssertAt(new Vector3(5, 0.5f, 0), sprite, 0.1f);
            Assert.AreEqual(30, sprite.transform.eulerAngles.x, 0.01);
        }

        [Test]
        public void TurningOrPushingTheTransformInEveryFrameDoesNotHoldItUp()
        {
            Field();
            NavAgent agent = Body<NavAgent>(default, Native);
            agent.SetDestination(At(10, 0));

            while (agent.transform.position.x < 9 && Time.time < 10)
            {
                agent.transform.LookAt(agent.transform.position + Vector3.back);
                agent.transform.position += new Vector3(0, -0.01f, 0.002f);
                Engine.Step();
            }

            Assert.Less(Time.time, 3.2f);
            Assert.AreEqual(180, agent.transform.eulerAngles.y, 3);
            Assert.AreEqual(0, agent.transform.position.y, 0.001);
        }

        [Test]
        public void AStandingBodysTransformIsNotWritten()
        {
            Field();
            Transform parent = new GameObject("Camp").transform;
            parent.SetPositionAndRotation(new Vector3(3.3f, 1, -7.1f), Quaternion.Euler(10, 200, 0));
            parent.localScale = new Vector3(-1.5f, 1.5f, 1.5f);
            NavAgent agent = Body<NavAgent>(default, Native, made => made.transform.parent = parent);
            agent.SetDestination(At(-6, -1));
            Within(3, () => agent.Status == AgentStatus.Arrived);
            Engine.Run(1);

            agent.transform.hasChanged = false;
            Engine.Run(1);

            Assert.IsFalse(agent.transform.hasChanged);
            AssertAt(At(-6, -1), agent, 0.1f);
        }

        [Test]
        public void FiftyPassADoorWithoutLeavingTheMesh()
        {
            Baked.Floors(new Rect(-15, -8, 14, 16), new Rect(-1, -0.5f, 2, 1), new Rect(1, -8, 14, 16));
            var agents = new NavAgent[50];
            for (int i = 0; i < agents.Length; i++)
            {
                agents[i] = Body<NavAgent>(At(-4 - i % 7 * 1.3f, i / 7 * 1.3f - 5), Native);
                agents[i].SetDestination(At(13 - i % 7 * 1.3f, i / 7 * 1.3f - 5));
            }

            Within(60, () => System.Array.TrueForAll(agents, agent =>
            {
                Vector3 at = agent.transform.position;
                Assert.IsTrue(Mathf.Abs(at.x) > 0.99f || Mathf.Abs(at.z) < 0.51f, $"{at} is in the wall.");
                return at.x > 1;
            }));
        }
    }
}
