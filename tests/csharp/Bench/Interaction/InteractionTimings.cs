using System;
using System.Collections.Generic;
using System.Linq;

namespace Foewise.Bench
{
    /// <summary>Colliders and interactors, on spheres spread one to every 4 square metres.</summary>
    public sealed class InteractionTimings : ITimings
    {
        private const int Batch = 1000;
        private const float Radius = 0.5f;

        private readonly Random random = new Random(1);
        private readonly HitList hits = new HitList();
        private readonly List<(float Distance, int Index)> plainHits = new();
        private Vec3[] centers = Array.Empty<Vec3>();
        private Vec3[] points = Array.Empty<Vec3>();
        private int next;

        private Vec3 NextPoint => points[next = (next + 1) % Batch];

        public void Run()
        {
            foreach (int count in new[] { 10, 100, 10_000 })
            {
                using var world = new World(new WorldDef { ThreadCount = 1 });
                ColliderId[] ids = Fill(world, count);
                TimeAgainstPlainCode(world, $"{count} colliders: ");
                if (count > Batch)
                {
                    TimeQueries(world.Colliders, ids[0]);
                    TimeEdits(world.Colliders, ids);
                    TimeBatchEdits(world.Colliders, ids);
                    TimeOwners(world.Colliders);
                    TimeInteractorEdits(world.Interactors);
                    TimeSequences(world.Interactors);
                    byte[] saved = world.Save().ToArray();
                    Timing.Report("save 10,000 colliders with owners", () => world.Save());
                    Timing.Report("restore them", () => world.Restore(saved));
                }
            }
            TimeGeometry();
        }

        private static void TimeGeometry()
        {
            using var world = new World();
            Colliders colliders = world.Colliders;
            Vec3[] wave = Enumerable.Range(0, 10_002).Select(i => new Vec3(i / 2, MathF.Sin(i), i % 2)).ToArray();
            int[] strip = Enumerable.Range(0, 30_000).Select(i => i / 3 + i % 3).ToArray();
            var heights = new float[513, 513];
            var size = new Vec3(1000, 100, 1000);
            Timing.Report("load a mesh of 10,000 triangles", () =>
                colliders.RemoveGeometry(colliders.AddMesh(wave, strip)));
            Timing.Report("load its convex hull", () => colliders.RemoveGeometry(colliders.AddMesh(wave, strip, true)));
            Timing.Report("load terrain of 513 by 513", () =>
                colliders.RemoveGeometry(colliders.AddHeightfield(heights, size)));

            colliders.Add(ColliderDef.OfGeometry(new Vec3(-500, -1, -500), colliders.AddHeightfield(heights, size)));
            var hits = new HitList();
            QueryFilter all = QueryFilter.Default;
            Timing.Report("overlap on that terrain", () => colliders.Overlap(Region.Sphere(Vec3.One, 3), all, hits));
            Timing.Report("ray on that terrain", () => colliders.Cast(Cast.Ray(Vec3.One, new Vec3(9, -1, 3)), all));
        }

        private ColliderId[] Fill(World world, int count)
        {
            float side = MathF.Sqrt(4 * count);
            Vec3 Anywhere(int _) => new Vec3((float)random.NextDouble() * side, 0, (float)random.NextDouble() * side);
            centers = Enumerable.Range(0, count).Select(Anywhere).ToArray();
            points = Enumerable.Range(0, Batch).Select(Anywhere).ToArray();
            var bush = new OwnerDef("Gather", Capability.Interactable);
            return Array.ConvertAll(
                centers,
                center => world.Colliders.Add(ColliderDef.Sphere(center, Radius, world.Colliders.AddOwner(bush))));
        }

        /// <summary>The list that a game keeps for itself, searched from end to end and sorted.</summary>
        private void PlainOverlap(Vec3 point, float range)
        {
            plainHits.Clear();
            float reach = range + Radius;
            for (int i = 0; i < centers.Length; i++)
            {
                float x = centers[i].X - point.X, y = centers[i].Y - point.Y, z = centers[i].Z - point.Z;
                float squared = x * x + y * y + z * z;
                if (squared <= reach * reach)
                {
                    plainHits.Add((MathF.Sqrt(squared) - Radius, i));
                }
            }
            plainHits.Sort(static (a, b) => a.Distance.CompareTo(b.Distance));
        }

        private void TimeAgainstPlainCode(World world, string size)
        {
            QueryFilter all = QueryFilter.Default;
            InteractorId player = world.Interactors.Add(InteractorDef.Default);
            Timing.Compare(
                size + "overlap, radius 3",
                () => world.Colliders.Overlap(Region.Sphere(NextPoint, 3), all, hits),
                () => PlainOverlap(NextPoint, 3));
            Timing.Compare(
                size + "move the player and preview",
                () =>
                {
                    world.Interactors.Move(player, NextPoint, Vec3.Forward);
                    world.Interactors.Preview(player);
                },
                () => PlainOverlap(NextPoint, 0.7f));
        }

        private void TimeQueries(Colliders colliders, ColliderId any)
        {
            QueryFilter all = QueryFilter.Default;
            var slant = new Vec3(3, 0, 1);
            Timing.Report("overlap a box", () =>
                colliders.Overlap(Region.Box(NextPoint, Vec3.One * 2, Quat.Identity), all, hits));
            Timing.Report("overlap a capsule", () =>
                colliders.Overlap(Region.Capsule(NextPoint, points[next] + slant, 1), all, hits));
            Timing.Report("overlap an arc", () => colliders.Overlap(Region.Arc(NextPoint, slant, 2, 120), all, hits));
            Timing.Report("nearest 5", () => colliders.Nearest(NextPoint, 5, all, hits));
            Timing.Report("ray, 20 m", () => colliders.Cast(Cast.Ray(NextPoint, slant, 20), all));
            Timing.Report("sphere cast, 20 m", () => colliders.Cast(Cast.Sphere(NextPoint, 0.3f, slant, 20), all));
            Timing.Report("every hit of a ray, 20 m", () =>
                colliders.CastAll(Cast.Ray(NextPoint, slant, 20), all, hits));
            Timing.Report("closest point", () => colliders.ClosestPoint(any, NextPoint));
            Timing.Report("collider info", () => colliders.Info(any));
            Timing.Report("whether it exists", () => colliders.Exists(any));
            Timing.Report("count the colliders", () => _ = colliders.Count);
            Timing.Report("a tag from its name", () => Tag.Named("Gather"));

            Region[] regions = Array.ConvertAll(points, point => Region.Sphere(point, 3));
            Cast[] rays = Array.ConvertAll(points, point => Cast.Ray(point, slant, 20));
            var firstHits = new CastHit[Batch];
            Timing.Report("overlap, each of a batch", () => colliders.Overlap(regions, all, hits), Batch);
            Timing.Report("nearest 5, each of a batch", () => colliders.Nearest(points, 5, all, hits), Batch);
            Timing.Report("ray, each of a batch", () => colliders.Cast(rays, all, firstHits), Batch);
        }

        private void TimeEdits(Colliders colliders, ColliderId[] ids)
        {
            ColliderDef def = ColliderDef.Sphere(centers[0], Radius, colliders.Info(ids[0]).Owner);
            uint layer = 0;
            Timing.Report("add and remove a collider", () => colliders.Remove(colliders.Add(def)));
            Timing.Report("set a collider", () => colliders.SetDef(ids[0], def));
            Timing.Report("set its layer", () =>
                colliders.SetState(new ColliderState(ids[0], layer ^= 1, default, true)));
            Timing.Report("move it", () => colliders.Move(ids[0], def.Position, Quat.Identity));
        }

        private void TimeBatchEdits(Colliders colliders, ColliderId[] ids)
        {
            ColliderId[] some = ids.Take(Batch).ToArray();
            ColliderMove[] moves = some.Zip(centers, (id, at) => new ColliderMove(id, at, Quat.Identity)).ToArray();
            ColliderDef[] defs = some
                .Zip(centers, (id, at) => ColliderDef.Sphere(at, Radius, colliders.Info(id).Owner)).ToArray();
            ColliderState[][] states = new uint[] { 0, 1 }
                .Select(layer => Array.ConvertAll(some, id => new ColliderState(id, layer, default, true))).ToArray();
            ColliderDef[] level = Array.ConvertAll(centers, center => ColliderDef.Sphere(center, Radius));
            var added = new ColliderId[level.Length];
            int flip = 0;
            Timing.Report("move, each of a batch", () => colliders.Move(moves), Batch);
            Timing.Report("set a collider, each of a batch", () => colliders.SetDefs(some, defs), Batch);
            Timing.Report("set its layer, each of a batch", () => colliders.SetStates(states[flip ^= 1]), Batch);
            void AddAndRemove()
            {
                colliders.Add(defs, added);
                colliders.Remove(added.AsSpan(0, Batch));
            }
            Timing.Report("add and remove a collider, each of a batch", AddAndRemove, Batch);
            Timing.Report("load a level of 10,000 colliders into a new world", () =>
            {
                using var world = new World();
                world.Colliders.Add(level, added);
            });
        }

        private static void TimeOwners(Colliders colliders)
        {
            var def = new OwnerDef("Fell", Capability.Interactable);
            OwnerId owner = colliders.AddOwner(def);
            Timing.Report("add and remove an owner", () => colliders.RemoveOwner(colliders.AddOwner(def)));
            Timing.Report("set an owner", () => colliders.SetDef(owner, def));
            Timing.Report("get its definition", () => colliders.GetDef(owner));
            Timing.Report("whether it exists", () => colliders.Exists(owner));

            OwnerDef[] defs = Enumerable.Repeat(def, Batch).ToArray();
            var owners = new OwnerId[Batch];
            void AddAndRemove()
            {
                colliders.AddOwners(defs, owners);
                colliders.RemoveOwners(owners);
            }
            Timing.Report("add and remove an owner, each of a batch", AddAndRemove, Batch);
        }

        private void TimeInteractorEdits(Interactors interactors)
        {
            InteractorDef def = InteractorDef.Default;
            Rule[] rules = StandardRules.Default.ToRules();
            InteractorId player = interactors.Add(def, rules);
            Timing.Report("add and remove an interactor", () => interactors.Remove(interactors.Add(def)));
            Timing.Report("the same, with its own rules", () => interactors.Remove(interactors.Add(def, rules)));
            Timing.Report("set an interactor", () => interactors.SetDef(player, def));
            Timing.Report("move it", () => interactors.Move(player, NextPoint, Vec3.Forward));
            Timing.Report("change its tool", () => interactors.Hold(player, null));
            Timing.Report("block it", () => interactors.SetBlocked(player, true));
            Timing.Report("set its rules", () => interactors.SetRules(player, rules));
            Timing.Report("get its rules", () => interactors.GetRules(player));
            Timing.Report("set its filter", () => interactors.SetFilter(player, static _ => true));
            Timing.Report("interactor info", () => interactors.Info(player));
            Timing.Report("whether it exists", () => interactors.Exists(player));
            interactors.Remove(player);
        }

        /// <summary>Each player stands beside a bush, so that every press has an event.</summary>
        private void TimeSequences(Interactors interactors)
        {
            InteractorId[] players = Array.ConvertAll(points, _ => interactors.Add(InteractorDef.Default));
            InteractorMove[] moves = players
                .Zip(centers, (id, bush) => new InteractorMove(id, bush + Vec3.Forward, Vec3.Forward)).ToArray();
            InteractorId NextPlayer() => players[next = (next + 1) % Batch];
            var choices = new Choice[Batch];
            var press = new InteractRequest(InteractPurpose.Press);
            interactors.Acted += static (_, _) => { };
            interactors.FocusChanged += static (_, _, _) => { };

            Timing.Report("move an interactor, each of a batch", () => interactors.Move(moves), Batch);
            Timing.Report("preview", () => interactors.Preview(NextPlayer()));
            Timing.Report("update a focus that stays", () => interactors.UpdateFocus(NextPlayer()));
            Timing.Report("change it, with its event", () => LoseAndFindFocus(interactors, NextPlayer()), 2);
            Timing.Report("press, with its event", () => interactors.Press(NextPlayer()));
            Timing.Report("press, each of a batch", () => interactors.Run(players, press, choices), Batch);
            Timing.Report("commit the last choice", () => interactors.Commit(NextPlayer()));
            Timing.Report("commit a given one", () => interactors.Commit(NextPlayer(), choices[next]));
            Timing.Report("explain", () => interactors.Explain(NextPlayer()));
            Array.ForEach(players, player => interactors.SetFilter(player, static _ => true));
            Timing.Report("press through a filter", () => interactors.Press(NextPlayer()));
            Array.ForEach(players, interactors.Remove);
        }

        private static void LoseAndFindFocus(Interactors interactors, InteractorId player)
        {
            interactors.Run(player, new InteractRequest(InteractPurpose.Focus, rules: 0));
            interactors.UpdateFocus(player);
        }
    }
}
