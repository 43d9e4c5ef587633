using System;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class NavMeshesTests
    {
        private static readonly Vec3 Home = new Vec3(5, 0, 1);
        private static readonly Vec3 Away = new Vec3(17, 0, 1);

        private static Soup Islands => new Soup().Floor(0, 0, 10, 10).Floor(12, 0, 22, 10);

        [Test]
        public void TheGroundNearbyBeatsAMezzanineOverhead()
        {
            using var world = new World();
            MeshId mesh = new Soup().Floor(0, 0, 10, 10).Floor(5, 0, 15, 10, height: 3).AddTo(world);

            MeshPoint nearest = world.NavMeshes.Nearest(new MeshQuery(mesh, reach: 5), new Vec3(10.3f, 0, 5));

            Assert.AreEqual(new Vec3(10, 0, 5), nearest.Position);
            Assert.IsFalse(world.NavMeshes.Nearest(new MeshQuery(mesh, reach: 0.2f), new Vec3(10.3f, 0, 5)).Found);
        }

        [Test]
        public void APathIsPartialUntilALinkCompletesIt()
        {
            using var world = new World();
            MeshId mesh = Islands.AddTo(world);
            var path = new MeshPath();
            Assert.AreEqual(PathStatus.Partial, world.NavMeshes.FindPath(mesh, Home, Away, path));

            var def = new LinkDef(mesh, new Vec3(9, 0, 4), new Vec3(13, 0, 4), twoWay: false);
            LinkId link = world.NavMeshes.AddLink(def);

            Assert.AreEqual(PathStatus.Complete, world.NavMeshes.FindPath(mesh, Home, Away, path));
            Assert.AreEqual(14f, path.Length);
            Assert.AreEqual((link, def.Start), (path.Corners[1].Link, path.Corners[1].Position));
            Assert.IsFalse(world.NavMeshes.IsReachable(mesh, Away, Home));
            Assert.IsTrue(world.NavMeshes.IsInUse(link));

            world.NavMeshes.SetLinkEnabled(link, false);
            Assert.IsFalse(world.NavMeshes.IsReachable(mesh, Home, Away) || world.NavMeshes.IsInUse(link));
            world.NavMeshes.RemoveLink(link);
            Assert.IsFalse(world.NavMeshes.Exists(link));
        }

        [Test]
        public void APathFromFarOffTheMeshIsNone()
        {
            using var world = new World();
            var path = new MeshPath();
            Assert.AreEqual(PathStatus.None, world.NavMeshes.FindPath(Islands.AddTo(world), Home * -9, Away, path));
            Assert.AreEqual(0, path.Corners.Length);
        }

        [Test]
        public void ARayStopsAtAnObstacleWhereverItIsMoved()
        {
            using var world = new World();
            MeshId mesh = Soup.Room(20, 20).AddTo(world);
            ObstacleId crate = world.NavMeshes.AddObstacle(ObstacleDef.Box(Vec3.Zero, Vec3.One));
            ulong revision = world.NavMeshes.Info(mesh).Revision;
            world.NavMeshes.SetDef(crate, ObstacleDef.Box(new Vec3(3, 0, 0), Vec3.One));

            MeshRay ray = world.NavMeshes.Raycast(mesh, new Vec3(-5, 0, 0), new Vec3(9, 0, 0));

            Assert.IsTrue(ray.Blocked);
            Assert.AreEqual(2, ray.End.Position.X, 1e-5);
            Assert.AreEqual(new Vec3(-1, 0, 0), ray.Normal);
            Assert.AreNotEqual(revision, world.NavMeshes.Info(mesh).Revision);
        }

        [Test]
        public void CostsAndMasksSendAPathOverTheBridge()
        {
            using var world = new World();
            MeshId mesh = new Soup()
                .Floor(0, 0, 10, 20).Floor(10, 0, 14, 16, area: 3).Floor(10, 16, 14, 20).Floor(14, 0, 24, 20)
                .AddTo(world);
            var path = new MeshPath();
            float Length(MeshQuery query)
            {
                world.NavMeshes.FindPath(query, new Vec3(5, 0, 4), new Vec3(19, 0, 4), path);
                return path.Length;
            }

            Assert.AreEqual((14f, 30f), (Length(mesh), Length(new MeshQuery(mesh, areas: 1))));
            world.NavMeshes.SetAreaCost(mesh, 3, 10);
            Assert.AreEqual((10f, 30f), (world.NavMeshes.GetAreaCost(mesh, 3), Length(mesh)));
        }

        [Test]
        public void RandomPointsStayOnTheHomeIsland()
        {
            using var world = new World();
            MeshId mesh = Islands.AddTo(world);
            Vec3[] points = Enumerable.Range(0, 1000)
                .Select(seed => world.NavMeshes.RandomPoint(mesh, Home, 50, (ulong)seed).Position).ToArray();
            Assert.IsTrue(points.All(point => point.X <= 10));
            Assert.AreEqual(1000, points.Distinct().Count());
        }

        [Test]
        public void AReplacedMeshKeepsItsIdAndARestoreBringsBackItsObstacles()
        {
            using var world = new World();
            MeshId mesh = Islands.AddTo(world);
            new Soup().Floor(0, 0, 22, 10).Replace(world, mesh);
            ObstacleId wall = world.NavMeshes.AddObstacle(ObstacleDef.Box(new Vec3(11, 0, 5), new Vec3(1, 2, 20)));
            byte[] snapshot = world.Save().ToArray();
            world.NavMeshes.RemoveObstacle(wall);
            Assert.IsTrue(world.NavMeshes.IsReachable(mesh, Home, Away));

            world.Restore(snapshot);

            Assert.IsTrue(world.NavMeshes.Exists(wall));
            Assert.IsFalse(world.NavMeshes.IsReachable(mesh, Home, Away));
        }

        [Test]
        public void RefusalsNameTheirCause()
        {
            using var world = new World();
            MeshId mesh = Islands.AddTo(world);
            void Refused(string cause, TestDelegate call) =>
                StringAssert.Contains(cause, Assert.Throws<FoewiseException>(call).Message);

            Refused("indices[0]", () => world.NavMeshes.AddMesh(MeshDef.Default, new Vec3[3], new[] { -1, 0, 1 }));
            Refused("goal", () => world.NavMeshes.FindPath(mesh, Home, Away * float.NaN, new MeshPath()));
            Refused("rotation", () => world.NavMeshes.AddObstacle(default));
            Refused("cost is 0", () => world.NavMeshes.SetAreaCost(mesh, 0, 0));
            Assert.Throws<ArgumentException>(() => world.NavMeshes.AddLinks(new LinkDef[2], new LinkId[1]));
            world.NavMeshes.RemoveMesh(mesh);
            Refused("does not exist", () => world.NavMeshes.Nearest(mesh, Home));
        }

        [Test]
        public void QueriesMakeNoGarbage()
        {
            using var world = new World();
            MeshId mesh = Soup.RoomsWithDoor(10, 1).AddTo(world);
            var path = new MeshPath();
            Vec3 start = new Vec3(-5, 0, 4), goal = new Vec3(5, 0, 4);
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() =>
            {
                world.NavMeshes.Nearest(mesh, start);
                world.NavMeshes.Raycast(mesh, start, goal);
                world.NavMeshes.FindPath(mesh, start, goal, path);
                world.NavMeshes.IsReachable(mesh, start, goal);
                world.NavMeshes.RandomPoint(mesh, start, 5, 1);
            }));
        }
    }
}
