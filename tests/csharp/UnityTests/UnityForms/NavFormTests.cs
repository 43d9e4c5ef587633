using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests.Nav
{
    public sealed class NavFormTests : NavTest
    {
        [Test]
        public void ABehaviourReadsAndDecidesInVector3()
        {
            Field();
            NavEnemy enemy = Guard();
            enemy.gameObject.AddComponent<Flank>();
            Player(At(1, 3));

            Within(5, () => Vector3.Distance(enemy.Info.Position(), At(3, 3)) < 0.1f);

            AssertAt(At(3, 3), enemy, 0.1f);
        }

        [Test]
        public void AnAgentsCornersAreVector3s()
        {
            Field();
            NavAgent agent = Body<NavAgent>(default, NavMovement.Native);
            agent.SetDestination(At(20, 0));
            Engine.Run(0.5f);

            Vector3 end = FoewiseDriver.World.Agents.UnityCorners(agent.Id)[^1];

            Assert.Less(Vector3.Distance(end, At(20, 0)), 0.01f);
        }

        private sealed class Flank : NavBehaviour
        {
            public override NavState State => NavState.Attacking;

            public override NavDecision Decide(in NavEnemyInfo info) =>
                UnityNavDecision.MoveTo(info.TargetPosition() + At(2, 0), Enemy.runSpeed);
        }
    }
}
