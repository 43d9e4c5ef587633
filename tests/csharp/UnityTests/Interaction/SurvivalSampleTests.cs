using System.Linq;
using Foewise.Samples.Survival;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    public sealed class SurvivalSampleTests : PlayTest
    {
        [Test]
        public void ThePlayerGathersFellsDismantlesCraftsAndFightsTheBear()
        {
            Spawn<SurvivalSample>("Survival");
            PressBeside("Tree", "Wood: 0.");
            PressBeside("Bush", "Berries: 1.");
            Keys.Tap(KeyCode.Alpha2);
            Engine.Step();
            PressBeside("Tree", "Wood: 2.");
            PressBeside("Workbench", "A sword takes 3 wood.");
            PressBeside("Fence", "Wood: 3.");
            PressBeside("Workbench", "Holding sword.");

            PressBeside("Bear", "turns on you");
            Assert.IsTrue(Engine.RunUntil(() => Drawn.Label.Contains("Health: 95."), 5), Drawn.Label);
            PressBeside("Bear", "");
            PressBeside("Bear", "");
            Assert.IsTrue(GameObject.Find("Bear") == null);
        }

        [Test]
        public void RaidersBreakIntoWhatThePlayerBuiltAndTheirChiefHasASecondPhase()
        {
            Spawn<SurvivalSample>("Survival");
            Keys.Tap(KeyCode.Alpha2);
            Engine.Step();
            foreach (string timber in new[] { "Tree", "Tree", "Tree", "Fence" })
            {
                PressBeside(timber, "You ");
            }
            PressBeside("Workbench", "Wood: 4.");
            Transform player = GameObject.Find("Player").transform;
            for (int side = 0; side < 4; side++)
            {
                player.SetPositionAndRotation(new Vector3(8, 1, -8), Quaternion.Euler(0, 90 * side, 0));
                Press(KeyCode.F, "You build a wall.");
            }

            Press(KeyCode.R, "Night falls");
            Assert.IsTrue(Engine.RunUntil(() => Drawn.Label.Contains("raider's blow"), 30), Drawn.Label);
            Assert.IsTrue(Engine.Find<NavObstacle>().Count(obstacle => obstacle.name == "Wall") is 2 or 3);

            NavEnemy chief = GameObject.Find("Chief").GetComponent<NavEnemy>();
            foreach (NavEnemy raider in Engine.Find<NavEnemy>())
            {
                raider.Stun(100);
                raider.Warp(raider == chief ? new Vector3(-8, 1.5f, 10) : raider.transform.position);
            }
            for (int blow = 1; blow <= 4; blow++)
            {
                PressBeside("Chief", blow < 4 ? "You hit the chief" : "rage");
            }
            Assert.IsTrue(chief.attacks.TrueForAll(attack => attack.enabled));
        }

        [Test]
        public void TheBearWandersAndASteadyFrameMakesNoGarbage()
        {
            Spawn<SurvivalSample>("Survival");
            Transform bear = GameObject.Find("Bear").transform;
            Vector3 start = bear.position;
            Assert.IsTrue(Engine.RunUntil(() => Vector3.Distance(start, bear.position) > 1, 10));

            StandBeside("Bush");
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() => Engine.Step(), frames: 600));
        }

        private static void StandBeside(string thing)
        {
            Vector3 at = GameObject.Find(thing).transform.position;
            GameObject.Find("Player").transform.position = new Vector3(at.x, 1, at.z - 1.1f);
        }

        private static void PressBeside(string thing, string expected)
        {
            StandBeside(thing);
            Press(KeyCode.E, expected);
        }

        private static void Press(KeyCode key, string expected)
        {
            Keys.Tap(key);
            Engine.Run(0.4f);
            StringAssert.Contains(expected, Drawn.Label);
        }
    }
}
