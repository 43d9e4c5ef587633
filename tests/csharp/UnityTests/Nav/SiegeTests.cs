using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests.Nav
{
    /// <summary>Raiders against a square fort of 2 m segments, with the player in the middle.</summary>
    public sealed class SiegeTests : NavTest
    {
        private const int SegmentsPerSide = 6;

        [TestCase(0.1f, 0f)]
        [TestCase(0.4f, 135f)]
        [TestCase(2f, 250f)]
        public void TwelveRaidersBreakOneOrTwoSegments(float thickness, float bearing)
        {
            List<Segment> fort = Fort(thickness);
            Storm(12, bearing);
            int attacked = fort.Count(segment => segment.Blows > 0);
            Assert.IsTrue(attacked is 1 or 2, $"{attacked} segments were attacked.");
            Assert.IsTrue(fort.Exists(segment => !segment.gameObject.activeSelf));
        }

        [Test]
        public void WithTheGateOpenNearbyTheyBreakNone()
        {
            List<Segment> fort = Fort(0.4f);
            fort[SegmentsPerSide + 1].gameObject.SetActive(false);
            Storm(12, bearing: 0);
            Assert.AreEqual(0, fort.Sum(segment => segment.Blows));
        }

        [Test]
        public void RaidersThatNavMeshAgentsMoveBreakOneSegmentBetweenThem()
        {
            Baked.Floors(new Rect(-20, 6.7f, 40, 20), new Rect(-5, -5, 10, 10));
            List<Segment> fort = Fort(0.4f, withField: false);
            Health player = Player(At(1, 0));
            foreach (float x in new[] { 1f, -7f, 9f })
            {
                Guard(At(x, 15), enemy => enemy.breaksObstacles = true, NavMovement.NavMeshAgent).SetTarget(player);
            }
            Within(15, () => fort.Exists(segment => !segment.gameObject.activeSelf));
            Assert.AreEqual(1, fort.Count(segment => segment.Blows > 0));
        }

        private static List<Segment> Fort(float thickness, bool withField = true)
        {
            if (withField)
            {
                Field();
            }
            var fort = new List<Segment>();
            for (int index = 0; index < 4 * SegmentsPerSide; index++)
            {
                Quaternion turn = Quaternion.Euler(0, 90 * (index / SegmentsPerSide), 0);
                Vector3 place = turn * new Vector3(2 * (index % SegmentsPerSide) - 5, 1.5f, 6);
                fort.Add(Spawn<Segment>("Wall", place, segment =>
                {
                    segment.transform.rotation = turn;
                    segment.gameObject.AddComponent<BoxCollider>().size = new Vector3(2, 3, thickness);
                    segment.gameObject.AddComponent<NavObstacle>().BreakCost = 20;
                }));
            }
            return fort;
        }

        private static void Storm(int count, float bearing)
        {
            Health player = Player(Vector3.zero);
            var raiders = new List<NavEnemy>();
            for (int index = 0; index < count; index++)
            {
                Vector3 start = Quaternion.Euler(0, bearing, 0) * At(2 * (index % 4) - 3, 16 + 2 * (index / 4));
                raiders.Add(Guard(start, raider => raider.breaksObstacles = true));
                raiders[index].SetTarget(player);
            }
            Within(40, () => player.Lost > 0 && raiders.TrueForAll(raider => Gap(raider, player) < 4.5f));
        }

        private sealed class Segment : MonoBehaviour, IDamagable
        {
            public int Blows { get; private set; }

            public void TakePhysicalDamage(int damage) => gameObject.SetActive(++Blows < 5);
        }
    }
}
