using System.Collections.Generic;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Tests.Nav
{
    /// <summary>Bodies that the game moves: by root motion, over links, and from a server.</summary>
    public sealed class GuidedBodyTests : NavTest
    {
        private const float ClipSpeed = 4;

        [TestCase(NavMovement.Native, false)]
        [TestCase(NavMovement.Native, true)]
        [TestCase(NavMovement.NavMeshAgent, false)]
        public void AClipSetsThePaceRoundACorner(NavMovement movement, bool inBackground)
        {
            Baked.Floors(new Rect(0, 0, 20, 2), new Rect(20, 0, 2, 2), new Rect(20, 2, 2, 20));
            FoewiseDriver.TickInBackground = inBackground;
            NavAgent runner = Body<NavAgent>(At(1, 1), movement, agent => agent.stoppingDistance = 0.1f);
            GiveClip(runner);
            runner.SetDestination(At(21, 21));

            Assert.AreEqual(ClipSpeed, MeanSpeedUntil(runner, () => runner.transform.position.z > 18), 0.1);
            Assert.Greater(runner.transform.forward.z, 0.99);
            Within(2, () => runner.Status == AgentStatus.Arrived);
            AssertAt(At(21, 21), runner, 0.3f);
        }

        [Test]
        public void AClipKeepsItsPaceThroughACrowdAndMakesNoGarbage()
        {
            Field();
            var crowd = new List<NavAgent>();
            for (int index = 0; index < 25; index++)
            {
                crowd.Add(Body<NavAgent>(At(index % 5 * 1.6f, index / 5 * 1.6f - 3.1f), NavMovement.Native));
            }
            NavAgent runner = Body<NavAgent>(At(-10, 0), NavMovement.Native);
            GiveClip(runner);
            runner.SetDestination(At(29, 0));

            float speed = MeanSpeedUntil(runner, () =>
            {
                crowd.ForEach(other => Assert.Greater(Gap(runner, other), 0.75));
                return runner.transform.position.x > 10;
            });
            Assert.AreEqual(ClipSpeed, speed, 0.1);
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));
        }

        [Test]
        public void AnEnemysRunningClipIsNotPlayedFaster()
        {
            Field();
            Health player = Player(At(0, 20));
            NavEnemy wolf = Guard(setUp: enemy => enemy.detectDistance = 25);
            GiveClip(wolf);
            Assert.AreEqual(ClipSpeed, MeanSpeedUntil(wolf, () => wolf.transform.position.z > 15), 0.1);
            Within(3, () => player.Lost > 0);
        }

        [Test]
        public void WithoutUpdatePositionNeitherMovesTheOther()
        {
            Field();
            NavAgent agent = Body<NavAgent>(Vector3.up, NavMovement.Native, body => body.baseOffset = 1);
            agent.updatePosition = false;
            agent.SetDestination(At(5, 0));
            Engine.Step();
            Assert.AreEqual(agent.speed, agent.desiredVelocity.x, 0.01);

            agent.transform.position = At(-9, -9);
            Engine.Run(4);
            AssertAt(At(-9, -9), agent);
            Assert.AreEqual(0, Vector3.Distance(agent.nextPosition, new Vector3(5, 1, 0)), 0.03);
            Assert.AreEqual(Vector3.zero, agent.desiredVelocity);

            agent.nextPosition = new Vector3(100, 1, 0);
            agent.updatePosition = true;
            AssertAt(new Vector3(30, 1, 0), agent, 0.03f);
        }

        [TestCase(false)]
        [TestCase(true)]
        public void TheGameCarriesABodyOverALink(bool isSavedInMidAir)
        {
            Baked.Floors(new Rect(-10, -5, 9, 10), new Rect(1, -5, 9, 10));
            Spawn<NavLink>("Gap", default, link => (link.Start, link.End) = (Marker(At(-2, 0)), Marker(At(2, 0))));
            NavAgent jumper = Body<NavAgent>(At(-8, 0), NavMovement.Native);
            jumper.autoTraverseOffMeshLink = false;
            int left = 0;
            jumper.LinkLeft += () => left++;
            jumper.SetDestination(At(8, 0));
            Within(5, () => jumper.isOnOffMeshLink);

            var inTheAir = new Vector3(0, 3, 0);
            jumper.transform.position = inTheAir;
            Engine.Run(1);
            if (isSavedInMidAir)
            {
                byte[] saved = SavedGame.Save();
                jumper.transform.position = At(0, 4);
                SavedGame.Load(saved);
            }
            Engine.Run(5);
            AssertAt(inTheAir, jumper);
            Assert.AreEqual(("Gap", At(2, 0)), (jumper.CurrentLink!.Value.Owner!.name, jumper.CurrentLink.Value.Exit));

            jumper.CompleteOffMeshLink();
            AssertAt(At(2, 0), jumper);
            Within(5, () => jumper.Status == AgentStatus.Arrived);
            Assert.AreEqual((1, false), (left, jumper.CurrentLink.HasValue));
        }

        [Test]
        public void APassiveCopyNeedsNoNavMeshAndIsFoundWhereTheServerPutsIt()
        {
            Project.DefineTags("Monster");
            Health player = Player(default);
            Interactor hand = player.gameObject.AddComponent<Interactor>();
            hand.HeldItem = ScriptableObject.CreateInstance<WeaponItemData>();
            NavEnemy copy = Guard(At(20, 0));
            copy.tag = "Monster";
            copy.gameObject.AddComponent<CapsuleCollider>();
            copy.gameObject.AddComponent<InteractorTest.Hittable>();
            copy.movement = NavMovement.Passive;
            Engine.Run(3);
            Assert.IsNull(hand.InteractSystem.Focus.Target);

            copy.transform.position = new Vector3(0, 0.2f, 1);
            copy.Hurt(player);
            Engine.Run(3);
            Assert.AreSame(copy.gameObject, hand.InteractSystem.Focus.Target);
            AssertAt(new Vector3(0, 0.2f, 1), copy);
            Assert.AreEqual((0, 0), (player.Lost, FoewiseDriver.World.Agents.Count));
            Assert.IsEmpty(GameLog.Take(LogType.Warning));
        }

        [TestCase(NavMovement.Native)]
        [TestCase(NavMovement.NavMeshAgent)]
        public void AnEnemyCanLoseAndRegainAuthority(NavMovement movement)
        {
            Field();
            Health player = Player(At(0, 4.5f));
            NavEnemy wolf = Guard(movement: movement);
            Within(2, () => wolf.transform.position.z > 0.5f);

            wolf.movement = NavMovement.Passive;
            Engine.Step();
            Vector3 place = wolf.transform.position;
            wolf.Stun(100);
            SavedGame.Load(SavedGame.Save());
            Engine.Run(3);
            AssertAt(place, wolf);
            Assert.IsFalse(wolf.TryGetComponent(out NavMeshAgent agent) && agent.enabled);
            Assert.AreEqual(0, player.Lost);

            wolf.movement = movement;
            Within(4, () => player.Lost > 0);
        }

        /// <summary>Gives a body a child model, whose clip runs while the Animator is told that it moves.</summary>
        private static void GiveClip(NavBody body)
        {
            var model = new GameObject("Model");
            model.transform.SetParent(body.transform, worldPositionStays: false);
            Animator animator = model.AddComponent<Animator>().Define(AnimatorControllerParameterType.Bool, "Moving");
            animator.SetRootMotion(() => animator.GetBool("Moving") ? ClipSpeed : 0);
            model.AddComponent<NavRootMotion>();
        }

        private static float MeanSpeedUntil(NavBody body, System.Func<bool> isDone)
        {
            Engine.Run(0.5f);
            (float start, float metres, Vector3 last) = (Time.time, 0, body.transform.position);
            Within(15, () =>
            {
                metres += Vector3.Distance(last, last = body.transform.position);
                return isDone();
            });
            return metres / (Time.time - start);
        }
    }
}
