using System;
using System.Linq;
using System.Threading.Tasks;
using Foewise.Testing;
using NUnit.Framework;
using static Foewise.Tests.NavStage;

namespace Foewise.Tests
{
    public sealed class WorldQueriesTests
    {
        private const int Questions = 40;

        private static readonly Cell Corner = new Cell(0, 0);

        private NavStage stage = null!;
        private BoardId board;

        private World World => stage.World;

        [SetUp]
        public void BuildLevel()
        {
            stage = Door();
            foreach (Vec3 spot in Block(At(-15, -5), count: 100, columns: 20))
            {
                World.Colliders.Add(ColliderDef.Sphere(spot, 0.4f));
                stage.Walker(spot, At(15, 0));
            }
            var map = new TextMap("........", ".###.##.", "...#....", "...#.#..", "........");
            board = World.Tiles.AddBoard(BoardDef.For(map.Area), map.Tiles);
        }

        [TearDown]
        public void DisposeWorld() => stage.Dispose();

        [Test]
        public void ThreadsGetTheMainThreadsAnswersWhileTheWorldTicks()
        {
            string[] expected = Enumerable.Range(0, Questions).Select(AskTheWorld).ToArray();
            WorldQueries queries = World.Queries;
            Task<string[]>[] threads = Enumerable.Range(0, 4)
                .Select(_ => Task.Factory.StartNew(
                    () => Enumerable.Range(0, Questions).Select(number => Ask(queries, number)).ToArray(),
                    TaskCreationOptions.LongRunning))
                .ToArray();
            for (int tick = 0; tick < 10; tick++)
            {
                World.StartTick(0.02f);
                World.Tick(0.02f);
            }

            foreach (Task<string[]> thread in threads)
            {
                Assert.AreEqual(string.Join("\n", expected), string.Join("\n", thread.Result));
            }
        }

        [Test]
        public void AShortSpanGivesTheCountThatIsNeeded()
        {
            Region everywhere = Region.Sphere(Vec3.Zero, 100);
            Assert.IsFalse(World.Queries.TryOverlap(everywhere, QueryFilter.Default, new Hit[99], out int count));
            Assert.AreEqual(100, count);
            Assert.IsTrue(World.Queries.TryOverlap(everywhere, QueryFilter.Default, new Hit[count], out _));
        }

        [Test]
        public void QueriesThatOutliveTheirWorldAreRefused()
        {
            WorldQueries queries = World.Queries;
            World.Dispose();
            var refusal = Assert.Throws<FoewiseException>(() => queries.Nearest(stage.Mesh, Vec3.Zero));
            Assert.AreEqual(Status.StaleId, refusal.Status);
        }

        private static (Vec3 Point, Cell Cell) PlacesOf(int number) =>
            (At(-16 + 0.3f * number, number % 5 - 4.5f), new Cell(number % 8, 4));

        private static string Tell<T>(ReadOnlySpan<T> items, Func<T, object> part) =>
            string.Join(",", items.ToArray().Select(part)) + ";";

        private string AskTheWorld(int number)
        {
            (Vec3 point, Cell cell) = PlacesOf(number);
            (QueryFilter all, var hits, var path) = (QueryFilter.Default, new HitList(), new MeshPath());
            World.NavMeshes.FindPath(stage.Mesh, point, At(15, 8), path);
            return Tell(World.Colliders.Overlap(Region.Sphere(point, 2), all, hits).All, hit => hit.Collider)
                + Tell(World.Colliders.Nearest(point, 3, all, hits).All, hit => hit.Collider)
                + Tell(World.Colliders.CastAll(Cast.Ray(point, At(1, 0.1f), 9), all, hits).All, hit => hit.Collider)
                + Tell(path.Corners, corner => corner.Position)
                + Tell(World.Tiles.FieldOfView(board, cell, 4), seen => seen)
                + Tell(World.Tiles.ProjectileLine(board, cell, Corner, out bool arrives), crossed => crossed)
                + Tell(World.Tiles.FindPath(board, cell, Corner, out double cost), step => step)
                + Tell(World.Tiles.Reachable(board, cell, 3), tile => tile.Cell)
                + (path.Length, arrives, cost);
        }

        private string Ask(WorldQueries queries, int number)
        {
            (Vec3 point, Cell cell) = PlacesOf(number);
            (var hits, var corners) = (new Hit[100], new PathCorner[16]);
            (var cells, var tiles) = (new Cell[40], new ReachableTile[40]);
            Assert.IsTrue(queries.TryOverlap(Region.Sphere(point, 2), QueryFilter.Default, hits, out int count));
            string answers = Tell<Hit>(hits.AsSpan(0, count), hit => hit.Collider);
            count = queries.Nearest(point, QueryFilter.Default, hits.AsSpan(0, 3));
            answers += Tell<Hit>(hits.AsSpan(0, count), hit => hit.Collider);
            Assert.IsTrue(queries.TryCastAll(Cast.Ray(point, At(1, 0.1f), 9), QueryFilter.Default, hits, out count));
            answers += Tell<Hit>(hits.AsSpan(0, count), hit => hit.Collider);
            Assert.IsTrue(queries.TryFindPath(stage.Mesh, point, At(15, 8), corners, out count, out PathSummary path));
            answers += Tell<PathCorner>(corners.AsSpan(0, count), corner => corner.Position);
            Assert.IsTrue(queries.TryFieldOfView(board, cell, 4, cells, out count));
            answers += Tell<Cell>(cells.AsSpan(0, count), seen => seen);
            Assert.IsTrue(queries.TryProjectileLine(board, cell, Corner, cells, out count, out bool arrives));
            answers += Tell<Cell>(cells.AsSpan(0, count), crossed => crossed);
            Assert.IsTrue(queries.TryFindPath(board, cell, Corner, cells, out count, out double cost));
            answers += Tell<Cell>(cells.AsSpan(0, count), step => step);
            Assert.IsTrue(queries.TryReachable(board, cell, 3, tiles, out count));
            answers += Tell<ReachableTile>(tiles.AsSpan(0, count), tile => tile.Cell);
            return answers + (path.Length, arrives, cost);
        }
    }
}
