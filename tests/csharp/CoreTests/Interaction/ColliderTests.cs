using System;
using System.Linq;
using NUnit.Framework;

namespace Foewise.Tests
{
    public sealed class ColliderTests : InteractionTest
    {
        private readonly HitList hits = new HitList();

        [Test]
        public void AMonsterWithSevenHitboxesIsOneResult()
        {
            OwnerId monster = Colliders.AddOwner(new OwnerDef("Monster", Capability.Hittable));
            var hitboxes = new ColliderId[7];
            var defs = Enumerable.Range(0, 7).Select(i => ColliderDef.Sphere(AtX(8 - i), 0.5f, monster));
            Colliders.Add(defs.ToArray(), hitboxes);
            QueryFilter filter = QueryFilter.Default;
            Func<HitList>[] queries =
            {
                () => Colliders.Overlap(Region.Sphere(Vec3.Zero, 10), filter, hits),
                () => Colliders.Overlap(Region.Box(Vec3.Zero, new Vec3(10, 1, 1), Quat.Identity), filter, hits),
                () => Colliders.Overlap(Region.Capsule(AtX(-9), AtX(9), 1), filter, hits),
                () => Colliders.Overlap(Region.Arc(Vec3.Zero, AtX(1), 10, 60), filter, hits),
                () => Colliders.Nearest(Vec3.Zero, 10, filter, hits),
                () => Colliders.CastAll(Cast.Ray(Vec3.Zero, AtX(1)), filter, hits),
            };
            foreach (Func<HitList> query in queries)
            {
                filter.OnePerOwner = true;
                Assert.AreEqual((1, hitboxes[6], 1.5f), (query().Count, hits[0].Collider, hits[0].Distance));
                filter.OnePerOwner = false;
                Assert.AreEqual(7, query().Count);
            }
        }

        [Test]
        public void ShapesAreScaledAsUnityScalesThem()
        {
            ColliderDef sphere = ColliderDef.Sphere(Vec3.Zero, 0.5f);
            (sphere.Scale, sphere.Center) = (new Vec3(1, -4, 2), Vec3.One);
            ColliderInfo scaled = Colliders.Info(Colliders.Add(sphere));
            Assert.AreEqual((2f, new Vec3(1, -4, 2)), (scaled.Radius, scaled.Center));

            ColliderDef capsule = ColliderDef.Capsule(Vec3.Zero, 0.5f, 2);
            capsule.Scale = new Vec3(2, 0.25f, -3);
            ColliderId squashed = Colliders.Add(capsule);
            Assert.AreEqual((1.5f, Vec3.Zero), (Colliders.Info(squashed).Radius, Colliders.Info(squashed).HalfExtents));
            Assert.AreEqual(1.5, Colliders.ClosestPoint(squashed, new Vec3(0, 9, 0)).Y, 1e-5);
        }

        [Test]
        public void OneMeshServesAMirroredCopy()
        {
            Vec3[] ramp = { Vec3.Zero, new Vec3(2, 2, -1), new Vec3(2, 2, 1) };
            ColliderDef def = ColliderDef.OfGeometry(Vec3.Zero, Colliders.AddMesh(ramp, new[] { 0, 1, 2 }));
            Colliders.Add(def);
            def.Scale = new Vec3(-1, 2, 1);
            Colliders.Add(def);
            Assert.AreEqual(1, HeightAt(1, 0), 1e-5);
            Assert.AreEqual(2, HeightAt(-1, 0), 1e-5);
        }

        [Test]
        public void TerrainIsIndexedByZThenXAndHasHoles()
        {
            float[,] heights = { { 0, 0.5f, 1 }, { 0, 0.5f, 1 } };
            GeometryId terrain = Colliders.AddHeightfield(heights, new Vec3(20, 4, 10), new[,] { { false, true } });
            Colliders.Add(ColliderDef.OfGeometry(Vec3.Zero, terrain));
            Assert.AreEqual(3, HeightAt(15, 5), 1e-5);
            Assert.IsTrue(float.IsNaN(HeightAt(5, 5)));
        }

        [Test]
        public void ResultsAreNeverCutOffAndABatchKeepsItsQueriesApart()
        {
            Colliders.Add(Enumerable.Repeat(ColliderDef.Default, 5000).ToArray(), new ColliderId[5000]);
            ColliderId apart = Colliders.Add(ColliderDef.Sphere(AtX(50), 1));
            Region[] regions = { Region.Sphere(Vec3.Zero, 1), Region.Sphere(AtX(25), 1), Region.Sphere(AtX(50), 1) };
            Colliders.Overlap(regions, QueryFilter.Default, hits);
            Assert.AreEqual((5000, 0, apart), (hits.Of(0).Length, hits.Of(1).Length, hits.Of(2)[0].Collider));
        }

        [Test]
        public void OwnersAreAddedAndStatesAreSetInBatches()
        {
            var owners = new OwnerId[2];
            Colliders.AddOwners(new[] { new OwnerDef("Fell", 0), new OwnerDef("Mine", 0) }, owners);
            ColliderId[] ids = Array.ConvertAll(owners, owner => Colliders.Add(ColliderDef.Sphere(default, 1, owner)));

            Colliders.SetStates(new[] { new ColliderState(ids[0], 0, "", false), new(ids[1], 5, "", true) });

            Colliders.Overlap(Region.Sphere(Vec3.Zero, 1), QueryFilter.Default, hits);
            Assert.AreEqual((1, "Mine"), (hits.Count, Colliders.GetDef(hits[0].Owner).Tag.Name));
            Assert.AreEqual(5u, Colliders.Info(ids[1]).Layer);
        }

        [Test]
        public void BadInputIsRefusedByName()
        {
            ColliderDef[] defs = { ColliderDef.Default, ColliderDef.Sphere(AtX(float.NaN), 1) };
            var refusal = Assert.Throws<FoewiseException>(() => Colliders.Add(defs, new ColliderId[2]));
            StringAssert.Contains("defs[1]: position is [NaN", refusal.Message);
            Assert.Throws<ArgumentException>(() => Colliders.Add(defs, new ColliderId[1]));
            Assert.AreEqual(0, Colliders.Count);
        }

        private float HeightAt(float x, float z)
        {
            CastHit hit = Colliders.Cast(Cast.Ray(new Vec3(x, 10, z), new Vec3(0, -1, 0)), QueryFilter.Default);
            return hit.Found ? hit.Point.Y : float.NaN;
        }
    }
}
