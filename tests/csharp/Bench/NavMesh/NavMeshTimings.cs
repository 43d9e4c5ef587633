using System;
using System.Linq;
using Foewise.Testing;

namespace Foewise.Bench
{
    public sealed class NavMeshTimings : ITimings
    {
        private const int Points = 500;

        public void Run()
        {
            if (Environment.GetEnvironmentVariable("FOEWISE_DATA") is null)
            {
                Console.WriteLine("  skipped, because FOEWISE_DATA is not set");
                return;
            }
            foreach (string name in new[] { "dungeon", "iron_harvest", "aurora" })
            {
                using var world = new World();
                Soup soup = Soup.Public($"navmesh/{name}.obj");
                MeshId mesh = soup.AddTo(world);
                Timing.Report($"{name}: import", () => soup.Replace(world, mesh));
                TimeQueries(name, world.NavMeshes, mesh, soup.RandomPoints(Points));
                TimeEdits(name, world.NavMeshes, mesh, soup.RandomPoints(Points));
            }
        }

        private static void TimeQueries(string name, NavMeshes navMeshes, MeshId mesh, Vec3[] points)
        {
            void ForPairs(string what, Action<Vec3, Vec3> ask) => Timing.Report($"{name}: {what}", () =>
            {
                for (int i = 1; i < points.Length; i++)
                {
                    ask(points[i - 1], points[i]);
                }
            }, points.Length - 1);

            var nearest = new MeshPoint[points.Length];
            var path = new MeshPath();
            ForPairs("nearest point", (point, _) => navMeshes.Nearest(mesh, point));
            Timing.Report($"{name}: nearest, in a batch", () => navMeshes.Nearest(mesh, points, nearest), Points);
            ForPairs("ray", (start, end) => navMeshes.Raycast(mesh, start, end));
            ForPairs("reachability", (start, goal) => navMeshes.IsReachable(mesh, start, goal));
            ForPairs("path", (start, goal) => navMeshes.FindPath(mesh, start, goal, path));
            ForPairs("random point within 10 m", (center, _) => navMeshes.RandomPoint(mesh, center, 10, 1));
            Timing.Report($"{name}: read the triangles back", () => navMeshes.Triangles(mesh));
        }

        private static void TimeEdits(string name, NavMeshes navMeshes, MeshId mesh, Vec3[] points)
        {
            ObstacleDef[] posts = points.Select(point => ObstacleDef.Cylinder(point, 0.3f, 2)).ToArray();
            var ids = new ObstacleId[posts.Length];
            Timing.Report($"{name}: add and remove {Points} obstacles at once", () =>
            {
                navMeshes.AddObstacles(posts, ids);
                navMeshes.RemoveObstacles(ids);
            });

            int turn = 0;
            ObstacleId wall = navMeshes.AddObstacle(posts[0]);
            Timing.Report($"{name}: move a wall of 10 m", () =>
                navMeshes.SetDef(wall, ObstacleDef.Box(points[turn++ % Points], new Vec3(10, 2, 0.3f))));
            LinkId link = navMeshes.AddLink(new LinkDef(mesh, points[0], points[1]));
            Timing.Report($"{name}: switch a link", () => navMeshes.SetLinkEnabled(link, turn++ % 2 == 0));
        }
    }
}
