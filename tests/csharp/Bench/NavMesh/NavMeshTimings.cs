using System;
using Foewise.Testing;

namespace Foewise.Bench
{
    public sealed class NavMeshTimings : ITimings
    {
        private const int Points = 500;
        private const int Edits = 200;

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
                var level = new Level(name, world);
                level.TimeMeshes();
                level.TimeQueries();
                level.TimeObstacles();
                level.TimeLinks();
            }
        }

        private sealed class Level
        {
            private readonly string name;
            private readonly World world;
            private readonly NavMeshes meshes;
            private readonly Soup soup;
            private readonly MeshId mesh;
            private readonly Vec3[] points;
            private readonly MeshPath path = new MeshPath();
            private int turn;

            internal Level(string name, World world)
            {
                (this.name, this.world, meshes) = (name, world, world.NavMeshes);
                soup = Soup.Public($"navmesh/{name}.obj");
                mesh = soup.AddTo(world);
                points = soup.RandomPoints(Points);
            }

            private Vec3 NextPoint => points[turn++ % Points];

            internal void TimeMeshes()
            {
                Report("add and remove the mesh", () => meshes.RemoveMesh(soup.AddTo(world)));
                Report("replace it", () => soup.Replace(world, mesh));
                Report("whether it exists", () => meshes.Exists(mesh));
                Report("its info", () => meshes.Info(mesh));
                Report("read the triangles back", () => meshes.Triangles(mesh));
                Report("set an area's cost", () => meshes.SetAreaCost(mesh, 3, 1 + turn++ % 2));
                Report("get an area's cost", () => meshes.GetAreaCost(mesh, 3));
            }

            internal void TimeQueries()
            {
                var nearest = new MeshPoint[Points];
                ForPairs("nearest point", (point, _) => meshes.Nearest(mesh, point));
                Report("nearest, in a batch", () => meshes.Nearest(mesh, points, nearest), Points);
                ForPairs("ray", (start, end) => meshes.Raycast(mesh, start, end));
                ForPairs("reachability", (start, goal) => meshes.IsReachable(mesh, start, goal));
                TimePaths("path");
                ForPairs("random point within 10 m", (center, _) => meshes.RandomPoint(mesh, center, 10, 1));
            }

            internal void TimeObstacles()
            {
                ObstacleDef[] posts = Array.ConvertAll(soup.RandomPoints(Edits, seed: 2), Post);
                var ids = new ObstacleId[Edits];
                Report("add and remove the only obstacle", AddAndRemovePost);
                Report($"add and remove {Edits} obstacles at once", () =>
                {
                    meshes.AddObstacles(posts, ids);
                    meshes.RemoveObstacles(ids);
                });

                meshes.AddObstacles(posts, ids);
                TimePaths($"path among {Edits} obstacles");
                Report("whether an obstacle exists", () => meshes.Exists(ids[0]));
                Report("an obstacle's settings", () => meshes.GetDef(ids[0]));
                Report("add and remove one more", AddAndRemovePost);
                Report("move a wall of 10 m", () =>
                    meshes.SetDef(ids[0], ObstacleDef.Box(NextPoint, new Vec3(10, 2, 0.3f))));
                var moves = new ObstacleUpdate[Edits];
                Report($"move {Edits} obstacles at once", () =>
                {
                    for (int i = 0; i < Edits; i++)
                    {
                        moves[i] = new ObstacleUpdate { Obstacle = ids[i], Def = Post(NextPoint) };
                    }
                    meshes.SetDefs(moves);
                });
                meshes.RemoveObstacles(ids);
            }

            internal void TimeLinks()
            {
                LinkDef[] jumps = Array.ConvertAll(soup.RandomPoints(Edits, seed: 3), Jump);
                var ids = new LinkId[Edits];
                Report($"add and remove {Edits} links at once", () =>
                {
                    meshes.AddLinks(jumps, ids);
                    meshes.RemoveLinks(ids);
                });

                meshes.AddLinks(jumps, ids);
                TimePaths($"path among {Edits} links");
                Report("whether a link exists", () => meshes.Exists(ids[0]));
                Report("a link's settings", () => meshes.GetDef(ids[0]));
                Report("whether a link is in use", () => meshes.IsInUse(ids[0]));
                Report("add and remove one more", () => meshes.RemoveLink(meshes.AddLink(jumps[0])));
                Report("switch a link", () => meshes.SetLinkEnabled(ids[0], turn++ % 2 == 0));
                Report("move a link", () => meshes.SetDef(ids[0], Jump(NextPoint)));
                var moves = new LinkUpdate[Edits];
                Report($"move {Edits} links at once", () =>
                {
                    for (int i = 0; i < Edits; i++)
                    {
                        moves[i] = new LinkUpdate { Link = ids[i], Def = Jump(NextPoint) };
                    }
                    meshes.SetDefs(moves);
                });
            }

            private static ObstacleDef Post(Vec3 point) => ObstacleDef.Cylinder(point, 0.3f, 2);

            private LinkDef Jump(Vec3 start) => new LinkDef(mesh, start, start + new Vec3(3, 0, 0));

            private void AddAndRemovePost() => meshes.RemoveObstacle(meshes.AddObstacle(Post(NextPoint)));

            private void TimePaths(string what) =>
                ForPairs(what, (start, goal) => meshes.FindPath(mesh, start, goal, path));

            private void ForPairs(string what, Action<Vec3, Vec3> ask) => Report(what, () =>
            {
                for (int i = 1; i < Points; i++)
                {
                    ask(points[i - 1], points[i]);
                }
            }, Points - 1);

            private void Report(string what, Action work, int operations = 1) =>
                Timing.Report($"{name}: {what}", work, operations);
        }
    }
}
