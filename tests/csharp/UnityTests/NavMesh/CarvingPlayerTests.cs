using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Tests
{
    /// <summary>A player who carves ground as it is rebuilt, so that Unity never shows it whole.</summary>
    public sealed class CarvingPlayerTests : NavMeshTest
    {
        private const float Side = 60;

        [TestCase(0f, 10)]
        [TestCase(1.5f, 1)]
        [TestCase(3f, 7)]
        public void AnEnemyKeepsAfterThePlayerAndHits(float speed, int framesPerRebuild)
        {
            NavMeshData data = Window(0, across: 1);
            Baked.Load(data);
            NavMeshObstacle player = Carver(Spawn<NavTarget>("Player", East / 2).gameObject);
            Victim victim = player.gameObject.AddComponent<Victim>();
            NavEnemy bear = Spawn<NavEnemy>("Bear", setUp: made => made.detectDistance = 30);
            Engine.Run(0.5f);
            for (int frame = 0; frame < 600; frame++)
            {
                player.transform.position += speed * Engine.FrameSeconds * Vector3.right;
                if (frame % framesPerRebuild == 0)
                {
                    Baked.Update(data, Window(player.transform.position.x + frame / 1000f, across: 1));
                    Baked.Carve();
                }
                Engine.Step();
                Assert.AreEqual(NavState.Attacking, bear.State, $"Frame {frame}");
            }
            Assert.Greater(victim.Hits, 2);
        }

        [TestCase(1)]
        [TestCase(2)]
        [TestCase(3)]
        [TestCase(4)]
        public void RandomRunsAndRebuildsLeaveNoHoleNoCrackAndNoStrayGround(int seed)
        {
            Random.InitState(seed);
            NavMeshData data = Window(0, across: 3);
            NavMeshDataInstance instance = NavMesh.AddNavMeshData(data);
            Baked.Floors(new Rect(500, 0, 1, 1));
            Transform player = Carver(Spawn<NavTarget>("Player").gameObject).transform;
            NavMeshObstacle crate = Carver(Marker(new Vector3(0, 0.5f, 20)).gameObject);
            SceneNavMesh.Import();
            Vector3 velocity = default;
            for (int frame = 0; frame < 400; frame++)
            {
                velocity = frame % 25 == 0 ? new Vector3(Random.Range(-6f, 6f), 0, Random.Range(-6f, 6f)) : velocity;
                Vector3 feet = player.position = Vector3.ClampMagnitude(player.position + velocity / 60, 8);
                crate.transform.position += Random.Range(-0.1f, 0.1f) * Vector3.right;
                if (Random.value < 0.1f)
                {
                    Baked.Update(data, Window(Random.Range(-4f, 4f), Random.Range(1, 7)));
                    Baked.Carve();
                }
                Engine.Step();
                foreach (Vector3 way in new[] { new Vector3(3, 0, 0.3f), new Vector3(0.2f, 0, 3) })
                {
                    Assert.IsFalse(SceneNavMesh.Raycast(feet - way, feet + way, out _), $"Frame {frame}");
                }
            }

            Object.Destroy(crate.gameObject);
            Engine.Run(2 * Notice);
            Assert.AreEqual(Side * Side + 1, Ground(), 0.3);
            instance.Remove();
            Engine.Run(Notice);
            Assert.AreEqual(1, Ground(), 0.01);
        }

        private static NavMeshData Window(float x, int across)
        {
            float side = Side / across;
            return Baked.Data(0, 0, 0, Enumerable.Range(0, across * across)
                .Select(i => new Rect(x - Side / 2 + i % across * side, i / across * side - Side / 2, side, side))
                .ToArray());
        }

        private static NavMeshObstacle Carver(GameObject host)
        {
            NavMeshObstacle obstacle = host.AddComponent<NavMeshObstacle>();
            (obstacle.carving, obstacle.carveOnlyStationary) = (true, false);
            return obstacle;
        }
    }
}
