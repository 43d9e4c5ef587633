using System;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class PublicMeshTests
    {
        [TestCase("field_a", 1)]
        [TestCase("field_b", 1)]
        [TestCase("field_c", 1)]
        [TestCase("four_islands", 4)]
        [TestCase("small_room", 1)]
        public void AUnityExportHasTheRightNumberOfIslands(string name, int islands)
        {
            using var world = new World();
            MeshId mesh = Soup.Public($"unity-navmesh/{name}.obj").AddTo(world);

            Assert.AreEqual(islands, world.NavMeshes.Info(mesh).IslandCount);
            MeshTriangle[] triangles = world.NavMeshes.Triangles(mesh).ToArray();
            Assert.AreEqual(islands, triangles.Select(triangle => triangle.Island).Distinct().Count());
        }

        [TestCase("iron_harvest")]
        [TestCase("aurora")]
        public void NoPathIsShorterThanItsOptimum(string name)
        {
            foreach ((float ours, float optimum) in Lengths(name, "optimal"))
            {
                Assert.GreaterOrEqual(ours, optimum - 0.01);
            }
        }

        [TestCase("iron_harvest")]
        [TestCase("aurora")]
        [TestCase("dungeon")]
        [TestCase("nav_test")]
        [TestCase("undulating")]
        public void PathsAreOnAverageNoLongerThanDetours(string name) =>
            Assert.LessOrEqual(Lengths(name, "detour").Average(pair => (double)pair.Ours - pair.Known), 0);

        [Test]
        public void AThousandObstaclesComeAndGoWithoutATrace()
        {
            using var world = new World();
            Soup soup = Soup.Public("navmesh/iron_harvest.obj");
            MeshId mesh = soup.AddTo(world);
            Vec3[] probes = soup.RandomPoints(200, seed: 2);
            var path = new MeshPath();
            PathCorner[] Corners() => probes.Skip(1).SelectMany((goal, i) =>
            {
                world.NavMeshes.FindPath(mesh, probes[i], goal, path);
                return path.Corners.ToArray();
            }).ToArray();
            PathCorner[] corners = Corners();
            MeshTriangle[] triangles = world.NavMeshes.Triangles(mesh).ToArray();
            ulong hash = world.StateHash();

            ObstacleId[] obstacles = AddAThousandObstacles(world, soup);
            Assert.IsFalse(corners.SequenceEqual(Corners()));
            RemoveInAnyOrder(world, obstacles);

            Assert.IsTrue(corners.SequenceEqual(Corners()));
            Assert.IsTrue(triangles.SequenceEqual(world.NavMeshes.Triangles(mesh).ToArray()));
            Assert.AreEqual(hash, world.StateHash());
        }

        [Test]
        public void AThousandObstaclesGiveBackTheirMemory()
        {
            Soup soup = Soup.Public("navmesh/iron_harvest.obj");
            (long Taken, long Kept) Measure()
            {
                using var world = new World();
                soup.AddTo(world);
                long before = NativeHeap.BytesInUse();
                ObstacleId[] obstacles = AddAThousandObstacles(world, soup);
                long taken = NativeHeap.BytesInUse() - before;
                RemoveInAnyOrder(world, obstacles);
                return (taken, NativeHeap.BytesInUse() - before);
            }

            // The runtime's compiler uses the same heap, and a leak would show in every world.
            (long taken, long kept) = Enumerable.Range(0, 3).Select(_ => Measure()).OrderBy(run => run.Kept).First();
            Assert.Greater(taken, 1 << 20);
            Assert.Less(kept, 32 << 10);
        }

        private static ObstacleId[] AddAThousandObstacles(World world, Soup soup)
        {
            var random = new Random(3);
            ObstacleDef Any(Vec3 point) => random.Next(2) == 0
                ? ObstacleDef.Cylinder(point, (float)random.NextDouble(), 2)
                : ObstacleDef.Box(point, new Vec3(random.Next(1, 6), 2, 1), new Quat(0, random.Next(9), 0, 4));
            return soup.RandomPoints(1000).Select(point => world.NavMeshes.AddObstacle(Any(point))).ToArray();
        }

        private static void RemoveInAnyOrder(World world, ObstacleId[] obstacles)
        {
            var random = new Random(4);
            foreach (ObstacleId obstacle in obstacles.OrderBy(_ => random.Next()))
            {
                world.NavMeshes.RemoveObstacle(obstacle);
            }
        }

        private static (float Ours, float Known)[] Lengths(string name, string extension)
        {
            using var world = new World();
            MeshId mesh = Soup.Public($"navmesh/{name}.obj").AddTo(world);
            var path = new MeshPath();
            return Soup.KnownPaths($"navmesh/{name}.{extension}").Select(known =>
            {
                Assert.AreEqual(PathStatus.Complete, world.NavMeshes.FindPath(mesh, known.Start, known.Goal, path));
                return (path.Length, known.Length);
            }).ToArray();
        }
    }
}
