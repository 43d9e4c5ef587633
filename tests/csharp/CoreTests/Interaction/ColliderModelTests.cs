using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using NUnit.Framework;

namespace Foewise.Tests
{
    /// <summary>Queries against a list that is searched from end to end, on scenes that strain an index.</summary>
    public sealed class ColliderModelTests : InteractionTest
    {
        private const float Tolerance = 0.005f;
        private const float Extent = 12;

        private readonly Dictionary<ColliderId, Func<Vector3, float>> model = new();
        private readonly HitList hits = new HitList();
        private Random random = null!;
        private Vector3 origin;

        [TestCase(0f, 0, false)]
        [TestCase(10_000f, 0, false)]
        [TestCase(0f, 5000, false)]
        [TestCase(0f, 0, true)]
        public void QueriesAgreeWithBruteForce(float distanceOut, int inOneSpot, bool terrain)
        {
            (random, origin) = (new Random(1), new Vector3(distanceOut, 0, -distanceOut));
            model.Clear();
            GeometryId cube = Colliders.AddMesh(CubeCorners(), default, convex: true);
            Vec3[] square = CubeCorners().Where(corner => corner.Y > 0).Select(at => new Vec3(at.X, 0, at.Z)).ToArray();
            GeometryId sheet = Colliders.AddMesh(square, new[] { 0, 1, 2, 1, 3, 2 });
            for (int i = 0; i < 300; i++)
            {
                AddRandomShape(cube, sheet, terrain ? 0.1f : 1);
            }
            for (int i = 0; i < inOneSpot; i++)
            {
                model.Add(Colliders.Add(ColliderDef.Default), point => Math.Max(point.Length() - 0.5f, 0));
            }
            if (terrain)
            {
                GeometryId plain = Colliders.AddHeightfield(new float[257, 257], new Vec3(2000, 100, 2000));
                var def = ColliderDef.OfGeometry(new Vec3(-1000, -1, -1000), plain);
                model.Add(Colliders.Add(def), point => Math.Abs(point.Y + 1));
            }

            int found = 0;
            for (int i = 0; i < 25; i++)
            {
                found += CheckSphere(NextPoint()) + CheckCapsuleAndCast(NextPoint(), NextPoint());
                found += CheckBox(NextPoint()) + CheckRay(NextPoint(), NextPoint()) + CheckArc(NextPoint());
            }
            Assert.Greater(found, 100);
        }

        private static Vec3 ToVec3(Vector3 point) => new Vec3(point.X, point.Y, point.Z);

        /// <summary>So many points along each axis, a metre apart and starting at zero.</summary>
        private static IEnumerable<Vector3> Lattice(int x, int y, int z) =>
            Enumerable.Range(0, x * y * z).Select(i => new Vector3(i % x, i / x % y, i / (x * y)));

        private static Vec3[] CubeCorners() =>
            Lattice(2, 2, 2).Select(corner => ToVec3(corner - Vector3.One / 2)).ToArray();

        private HashSet<ColliderId> FoundColliders() => hits.All.ToArray().Select(hit => hit.Collider).ToHashSet();

        private float Next(float min, float max) => min + (max - min) * (float)random.NextDouble();

        private Vector3 NextPoint() => origin + new Vector3(Next(-Extent, Extent), Next(-2, 2), Next(-Extent, Extent));

        private void AddRandomShape(GeometryId cube, GeometryId sheet, float size)
        {
            Vector3 position = NextPoint();
            Quaternion turn = Quaternion.CreateFromYawPitchRoll(Next(0, 6), Next(0, 6), Next(0, 6));
            Vector3 sides = new Vector3(Next(0.2f, 1), Next(1, 2), Next(0.2f, 1)) * size;
            Vector3 tip = Vector3.UnitY * (sides.Y - sides.X) / 2;
            (ColliderDef def, Vector3 half, float radius) = random.Next(5) switch
            {
                0 => (ColliderDef.Sphere(default, sides.X), Vector3.Zero, sides.X),
                1 => (ColliderDef.Box(default, ToVec3(sides)), sides / 2, 0),
                2 => (ColliderDef.Capsule(default, sides.X / 2, sides.Y), tip, sides.X / 2),
                3 => (ColliderDef.OfGeometry(default, sheet), new Vector3(sides.X, 0, sides.Z) / 2, 0),
                _ => (ColliderDef.OfGeometry(default, cube), sides / 2, 0f),
            };
            def.Scale = def.Kind == ShapeKind.Geometry ? ToVec3(-sides) : Vec3.One;
            (def.Position, def.Rotation) = (ToVec3(position), new Quat(turn.X, turn.Y, turn.Z, turn.W));
            model.Add(Colliders.Add(def), point =>
            {
                Vector3 local = Vector3.Transform(point - position, Quaternion.Conjugate(turn));
                return Math.Max(Vector3.Max(Vector3.Abs(local) - half, Vector3.Zero).Length() - radius, 0);
            });
        }

        private int CheckSphere(Vector3 center)
        {
            float[] nearest = model.Values.Select(distance => distance(center)).OrderBy(each => each).Take(5).ToArray();
            Colliders.Nearest(ToVec3(center), nearest.Length, QueryFilter.Default, hits);
            for (int i = 0; i < nearest.Length; i++)
            {
                Assert.AreEqual(nearest[i], hits[i].Distance, Tolerance);
            }
            Colliders.Overlap(Region.Sphere(ToVec3(center), 3), QueryFilter.Default, hits);
            return CheckFound(distance => distance(center) - 3);
        }

        private int CheckCapsuleAndCast(Vector3 start, Vector3 end)
        {
            const float Radius = 0.3f;
            CastHit first = Colliders.Cast(
                Cast.Sphere(ToVec3(start), Radius, ToVec3(end - start), (end - start).Length()), QueryFilter.Default);
            if (first.Found && first.Distance > 0)
            {
                Vector3 stop = start + Vector3.Normalize(end - start) * first.Distance;
                Assert.AreEqual(Radius, model[first.Collider](stop), Tolerance);
            }
            Colliders.Overlap(Region.Capsule(ToVec3(start), ToVec3(end), Radius), QueryFilter.Default, hits);
            Assert.AreEqual(hits.All.ToArray().Any(hit => model[hit.Collider](start) > 0), first.Found);
            return CheckFound(distance => LeastAlong(distance, start, end) - Radius);
        }

        /// <summary>A shape that holds a point of the box's lattice must be found, and one far from all not.</summary>
        private int CheckBox(Vector3 center)
        {
            const float Spacing = 0.2f;
            var half = new Vector3(5, 2, 3) * Spacing;
            Quaternion turn = Quaternion.CreateFromYawPitchRoll(Next(0, 6), Next(0, 6), Next(0, 6));
            Vector3[] lattice = Lattice(11, 5, 7)
                .Select(point => center + Vector3.Transform(point * Spacing - half, turn))
                .ToArray();
            var box = Region.Box(ToVec3(center), ToVec3(half), new Quat(turn.X, turn.Y, turn.Z, turn.W));
            Colliders.Overlap(box, QueryFilter.Default, hits);
            HashSet<ColliderId> found = FoundColliders();
            foreach ((ColliderId collider, Func<Vector3, float> distance) in model)
            {
                float gap = distance(center) > half.Length() + Spacing ? Spacing : lattice.Min(distance);
                Assert.IsTrue(found.Contains(collider) ? gap < Spacing : gap > 0);
            }
            return found.Count;
        }

        /// <summary>A shape that is nearest inside a quarter ball must be found, and one far from it not.</summary>
        private int CheckArc(Vector3 apex)
        {
            const float Radius = 2, Spacing = 0.25f, Margin = 0.2f;
            Vector3[] lattice = Lattice(9, 17, 9)
                .Select(point => point * Spacing - Vector3.UnitY * Radius)
                .Where(offset => offset.Length() < Radius + Spacing)
                .ToArray();
            Colliders.Overlap(Region.Arc(ToVec3(apex), new Vec3(1, 0, 1), Radius, 90), QueryFilter.Default, hits);
            HashSet<ColliderId> found = FoundColliders();
            foreach ((ColliderId collider, Func<Vector3, float> distance) in model)
            {
                bool Nears(Vector3 axis) => distance(apex) - distance(apex + axis * Spacing) > Margin * Spacing;
                bool isInside = distance(apex) < Radius - Margin && Nears(Vector3.UnitX) && Nears(Vector3.UnitZ);
                Assert.IsTrue(found.Contains(collider) ? lattice.Any(at => distance(apex + at) < Spacing) : !isInside);
            }
            return found.Count;
        }

        /// <summary>A ray stops on a surface, and enters nothing before it does.</summary>
        private int CheckRay(Vector3 start, Vector3 end)
        {
            Vector3 direction = Vector3.Normalize(end - start);
            float length = (end - start).Length();
            CastHit first = Colliders.Cast(Cast.Ray(ToVec3(start), ToVec3(direction), length), QueryFilter.Default);
            if (first.Found)
            {
                Assert.AreEqual(0, model[first.Collider](start + direction * first.Distance), Tolerance);
                length = first.Distance;
            }
            Vector3 clear = start + direction * Math.Max(length - 10 * Tolerance, 0);
            Assert.IsTrue(model.Values.All(distance => distance(start) == 0 || LeastAlong(distance, start, clear) > 0));
            return first.Found ? 1 : 0;
        }

        /// <summary>The distance to a convex shape has one minimum along a segment.</summary>
        private static float LeastAlong(Func<Vector3, float> distance, Vector3 start, Vector3 end)
        {
            Vector3 whole = end - start;
            float low = 0, high = 1;
            float Left() => (high - low) * whole.Length();
            while (Left() > Tolerance / 2 && distance(start + whole * low) < 1 + Left())
            {
                float third = (high - low) / 3;
                bool nearerStart = distance(start + whole * (low + third)) < distance(start + whole * (high - third));
                (low, high) = nearerStart ? (low, high - third) : (low + third, high);
            }
            return distance(start + whole * low);
        }

        private int CheckFound(Func<Func<Vector3, float>, float> gapOf)
        {
            HashSet<ColliderId> found = FoundColliders();
            foreach ((ColliderId collider, Func<Vector3, float> distance) in model)
            {
                float gap = gapOf(distance);
                Assert.IsTrue(found.Contains(collider) ? gap < 2 * Tolerance : gap > -2 * Tolerance);
            }
            return found.Count;
        }
    }
}
