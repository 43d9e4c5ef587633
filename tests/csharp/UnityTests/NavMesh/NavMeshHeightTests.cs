using System.Globalization;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Tests
{
    /// <summary>NavMeshes that Unity baked, with their height detail and no collider.</summary>
    public sealed class NavMeshHeightTests : NavMeshTest
    {
        private const float FeetError = 0.1f;
        private const int Fights = 40;

        [TestCase("chickens")]
        [TestCase("garden")]
        [TestCase("hills")]
        [TestCase("yard")]
        [TestCase("yard_climber")]
        public void FeetAreAtUnitysHeightAndAPlayerOnTheGroundIsHit(string name)
        {
            float[][] truth = Soup.Rows($"unity-bakes/{name}.truth")
                .Select(words => words.Skip(1).Select(word => float.Parse(word, CultureInfo.InvariantCulture))
                    .ToArray())
                .ToArray();
            int type = Baked.AgentType(name, radius: truth[0][0], height: truth[0][1], stepHeight: truth[0][2]);
            (Soup polygons, Soup ground) =
                (Soup.Public($"unity-bakes/{name}.obj"), Soup.Public($"unity-bakes/{name}.ground.obj"));
            Baked.Load(Baked.Data(Points(polygons), polygons.Indices.ToArray(), type)
                .WithGround(Points(ground), ground.Indices.ToArray()));
            Vector3[] known = truth.Skip(1).Select(row => new Vector3(row[0], row[1], row[2])).ToArray();

            var filter = new NavFilter(type, reach: 1);
            bool IsMissed(Vector3 at) =>
                !SceneNavMesh.Nearest(at, out NavMeshHit hit, filter) || hit.distance > FeetError;
            Assert.IsEmpty(known.Where(IsMissed));
            Assert.AreEqual(0, ground.RandomPoints(20_000).Count(at => IsMissed(at.ToVector3())));

            for (int fight = 0; fight < Fights; fight++)
            {
                ExpectHit(known[fight * known.Length / Fights], type, radius: truth[0][0], height: truth[0][1]);
            }
        }

        [Test]
        public void SharpCreasesThatStreamInDoNotHoldTheirGroundUpAndAreExactSoonAfter()
        {
            Baked.Floors(new Rect(-60, -2, 20, 4));
            Assert.IsFalse(SceneNavMesh.MeshFor().IsNull);
            // A wall of ground 2 m high and a foot thick, with a long thin tip.
            Vector3[] ridge = { new(-10, 0, -2), new(-10, 0, 2), new(10, 0, 2), new(10, 0, -2) };
            ridge = ridge.Concat(new Vector3[] { new(-8, 0, -0.15f), new(-8, 0, 0.15f), new(9, 0, 0), new(-7, 2, 0) })
                .ToArray();
            int[] faces = { 0, 1, 5, 0, 5, 4, 1, 2, 5, 5, 2, 6, 2, 3, 6, 3, 4, 6, 3, 0, 4, 4, 5, 7, 5, 6, 7, 6, 4, 7 };
            Baked.Load(Baked.Data(0, 0, 0, Corridor).WithGround(ridge, faces));

            Engine.Run(Notice);
            Assert.AreEqual(2, NavMeshes.Info(SceneNavMesh.MeshFor()).IslandCount);

            Engine.Run(10);
            for (float x = -7; x < 5; x += 0.37f)
            {
                var crest = new Vector3(x, (9 - x) / 8, 0);
                Assert.IsTrue(SceneNavMesh.Nearest(crest, out NavMeshHit hit) && hit.distance < FeetError, $"{crest}");
            }
        }

        private static Vector3[] Points(Soup soup) => soup.Vertices.Select(point => point.ToVector3()).ToArray();

        private static void ExpectHit(Vector3 place, int type, float radius, float height)
        {
            Victim player = Spawn<Victim>("Player", place, made => made.gameObject.AddComponent<NavTarget>());
            NavEnemy enemy = Spawn<NavEnemy>(
                "Wolf", place, made => (made.agentTypeID, made.radius, made.height) = (type, radius, height));
            Assert.IsTrue(Engine.RunUntil(() => player.Hits > 0, 4), $"{place}");
            UnityEngine.Object.DestroyImmediate(player.gameObject);
            UnityEngine.Object.DestroyImmediate(enemy.gameObject);
        }
    }
}
