using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    /// <summary>Meshes without Read/Write, terrains' trees, and edits to terrain.</summary>
    public sealed class MeshAndTerrainTests : InteractorTest
    {
        [Test]
        public void AnUnreadableMeshHasItsOwnShape()
        {
            Spawn<MeshCollider>("Statue", default, it => it.sharedMesh = Locked(Ramp()));
            Assert.AreEqual(1, HeightAt(1), 1e-4);
        }

        [Test]
        public void AVertexThatMovesWithinTheBoundsNeedsNoCall()
        {
            MeshCollider ramp = Spawn<MeshCollider>("Ramp", default, it => it.sharedMesh = Ramp());
            Assert.AreEqual(1, HeightAt(1), 1e-4);
            Engine.Run(0.1f);
            Mesh mesh = ramp.sharedMesh;
            mesh.vertices = new[] { Vector3.zero, new Vector3(2, 0, -1), new Vector3(2, 2, 1) };
            ramp.sharedMesh = mesh;
            Engine.Run(0.25f);
            Assert.AreEqual(0.5, HeightAt(1), 1e-4);
        }

        [Test]
        public void OtherIndicesForTheSameVerticesNeedNoCall()
        {
            Vector3[] corners = { AtX(-1), new(2, 0, -1), new(2, 0, 1), new(-1, 3, 0), new(2, 3, -1), new(2, 3, 1) };
            var mesh = new Mesh { vertices = corners, triangles = new[] { 0, 2, 1 } };
            MeshCollider lift = Spawn<MeshCollider>("Lift", default, it => it.sharedMesh = mesh);
            Assert.AreEqual(0, HeightAt(1), 1e-4);
            mesh.triangles = new[] { 3, 5, 4 };
            lift.sharedMesh = mesh;
            Engine.Run(0.25f);
            Assert.AreEqual(3, HeightAt(1), 1e-4);
        }

        [Test]
        public void ABuildCopiesTheMeshesOfASceneAndOfItsPrefabs()
        {
            (Mesh placed, Mesh spawned, Mesh readable) = (Locked(Ramp()), Locked(Ramp()), Ramp());
            GameObject prefab = Engine.Prefab(
                () => Spawn<MeshCollider>("Rock", default, it => it.sharedMesh = spawned).gameObject);
            Engine.LoadScene("Built", () =>
            {
                Spawn<MeshCollider>("Cliff", default, it => it.sharedMesh = placed);
                Spawn<MeshCollider>("Ramp", default, it => it.sharedMesh = readable);
                Spawner quarry = Spawn<Spawner>("Quarry", default, it => it.prefab = prefab);
                Editors.MeshCopiesBuildStep.AddCopies(quarry.gameObject.scene);
            });

            Assert.IsNull(MeshCopies.Find(readable));
            foreach (Mesh mesh in new[] { placed, spawned })
            {
                Vector3[] read = MeshTriangles.ReadInPlayer(mesh, convex: false).Vertices;
                Assert.AreSame(MeshCopies.Find(mesh)!.vertices, read);
                Assert.IsTrue(read.SequenceEqual(readable.vertices));
            }
        }

        [TestCase(1, 1f)]
        [TestCase(2, 0.01f)]
        [TestCase(3, 200f)]
        public void AScanRecoversEveryTriangleOfAMeshThatHasNoCopy(int seed, float scale)
        {
            Mesh mesh = Boulders(new System.Random(seed), scale);
            Vector3[][] expected = TrianglesOf(mesh.vertices, mesh.triangles);
            float tolerance = 1e-4f * mesh.bounds.size.magnitude;

            (Vector3[] vertices, int[] triangles) = MeshTriangles.ReadInPlayer(Locked(mesh), convex: false);

            Vector3[][] scanned = TrianglesOf(vertices, triangles);
            bool AreAlike(Vector3[] a, Vector3[] b) => a.All(p => b.Any(q => Vector3.Distance(p, q) < tolerance));
            Assert.AreEqual(expected.Length, scanned.Length);
            Assert.AreEqual(0, expected.Count(wanted => !scanned.Any(found => AreAlike(wanted, found))));
            Engine.Step();
            Assert.IsEmpty(Engine.Find<MeshCollider>());
        }

        [Test]
        public void AScanFindsASpeckThatSlipsBetweenItsRays()
        {
            Vector3[] floor = { Vector3.zero, 100 * Vector3.forward, AtX(100) };
            Vector3[] speck = floor.Select(corner => corner / 2000 + new Vector3(71.3f, 9, 62.9f)).ToArray();
            var mesh = new Mesh { vertices = floor.Concat(speck).ToArray(), triangles = new[] { 0, 1, 2, 3, 4, 5 } };
            Vector3[] scanned = MeshTriangles.ReadInPlayer(Locked(mesh), convex: false).Vertices;
            Assert.IsTrue(speck.All(corner => scanned.Any(point => Vector3.Distance(point, corner) < 1e-3f)));
        }

        [TestCase(1, 1f)]
        [TestCase(2, 0.02f)]
        [TestCase(3, 0f)]
        public void AScanRecoversAHullHoweverFlatItsCornersAre(int seed, float thickness)
        {
            var random = new System.Random(seed);
            float Draw() => 2 * (float)random.NextDouble() - 1;
            Vector3[] Directions(int count) =>
                Enumerable.Range(0, count).Select(_ => new Vector3(Draw(), Draw(), Draw()).normalized).ToArray();
            var radii = new Vector3(3, thickness, 2);
            Vector3[] corners = Array.ConvertAll(Directions(120), at => Vector3.Scale(at, radii));

            Vector3[] scanned = MeshTriangles.ReadInPlayer(Locked(new Mesh { vertices = corners }), true).Vertices;

            foreach (Vector3 direction in Directions(3000).Append(Vector3.up))
            {
                float Reach(Vector3[] points) => points.Max(point => Vector3.Dot(point, direction));
                Assert.AreEqual(Reach(corners), Reach(scanned), 1e-3, $"{direction}");
            }
        }

        [Test]
        public void TreesCountNearAQueryUntilTheyAreFelled()
        {
            TerrainCollider wood = Wood();
            Assert.AreEqual(8, HeightAt(10), 1e-3);
            Assert.AreEqual(2, FoewiseDriver.World.Colliders.Count);
            CastHit hit = SceneColliders.Cast(UnityCast.Ray(new Vector3(0, 2, 0), Vector3.right), QueryFilter.Default);
            Assert.AreSame(wood, SceneColliders.ColliderOf(hit.Collider));
            Assert.AreEqual(9.25, hit.Distance, 1e-3);

            wood.terrainData.treeInstances = wood.terrainData.treeInstances[1..];
            Assert.AreEqual(0, HeightAt(10), 1e-3);
            Assert.AreEqual(8, HeightAt(50), 1e-3);
        }

        [Test]
        public void TreesDoNotCountWithoutTreeColliders()
        {
            Engine.SetField(Wood(), "m_EnableTreeColliders", false);
            Assert.AreEqual(0, HeightAt(10), 1e-3);
        }

        [Test]
        public void ATreeKeepsItsIdThroughALoad()
        {
            Engine.LoadScene("Wood", () => Wood());
            HeightAt(50);
            ulong hash = FoewiseDriver.World.StateHash();
            byte[] saved = SavedGame.Save();
            FoewiseDriver.DisposeWorld();
            SavedGame.Load(saved);
            Assert.AreEqual(hash, FoewiseDriver.World.StateHash());
        }

        [TestCase(true)]
        [TestCase(false)]
        public void EditedHeightsAndHolesNeedNoCall(bool isShown)
        {
            var data = new TerrainData { size = new Vector3(32, 10, 32) };
            TerrainCollider hills = Spawn<TerrainCollider>("Hills", Vector3.back, it => it.terrainData = data);
            if (isShown)
            {
                hills.gameObject.AddComponent<Terrain>().terrainData = data;
            }
            Assert.AreEqual(0, HeightAt(3), 1e-4);
            data.SetHeights(3, 1, new[,] { { 0.5f } });
            Assert.AreEqual(5, HeightAt(3), 1e-4);
            data.SetHoles(2, 0, new bool[2, 2]);
            Assert.IsTrue(float.IsNaN(HeightAt(3)));
        }

        private static Mesh Locked(Mesh mesh)
        {
            mesh.UploadMeshData(markNoLongerReadable: true);
            return mesh;
        }

        /// <summary>Flat ground with two trees, 8 m tall and 0.75 m in radius, at x 10 and 50.</summary>
        private static TerrainCollider Wood()
        {
            GameObject pine = Engine.Prefab(() => Spawn<CapsuleCollider>(
                "Pine", default, it => (it.center, it.height) = (2 * Vector3.up, 4)).gameObject);
            static TreeInstance At(float x) =>
                new TreeInstance { position = new Vector3(x, 0, 0.5f), widthScale = 1.5f, heightScale = 2 };
            var data = new TerrainData
            {
                size = new Vector3(100, 10, 100),
                treePrototypes = new[] { new TreePrototype { prefab = pine } },
                treeInstances = new[] { At(0.1f), At(0.5f) },
            };
            return Spawn<TerrainCollider>("Wood", 50 * Vector3.back, it => it.terrainData = data);
        }

        private static Vector3[][] TrianglesOf(Vector3[] vertices, int[] indices) => Enumerable
            .Range(0, indices.Length / 3)
            .Select(triangle => indices.Skip(3 * triangle).Take(3).Select(index => vertices[index]).ToArray())
            .ToArray();

        /// <summary>Three lumpy rings that do not touch, one of them small.</summary>
        private static Mesh Boulders(System.Random random, float scale)
        {
            const int Side = 7;
            var vertices = new List<Vector3>();
            var triangles = new List<int>();
            foreach ((float x, float size) in new[] { (0f, 1f), (8, 1.5f), (4, 0.1f) })
            {
                int first = vertices.Count;
                int At(int u, int v) => first + u % Side * Side + v % Side;
                for (int point = 0; point < Side * Side; point++)
                {
                    (int u, int v) = (point / Side, point % Side);
                    float tube = 0.4f + 0.3f * (float)random.NextDouble();
                    Vector3 section = AtX(1.5f) + Quaternion.Euler(0, 0, 360f * v / Side) * AtX(tube);
                    vertices.Add(scale * (AtX(x) + size * (Quaternion.Euler(0, 360f * u / Side, 0) * section)));
                    triangles.AddRange(new[] { At(u, v), At(u + 1, v), At(u, v + 1) });
                    triangles.AddRange(new[] { At(u + 1, v), At(u + 1, v + 1), At(u, v + 1) });
                }
            }
            return new Mesh { vertices = vertices.ToArray(), triangles = triangles.ToArray() };
        }

        private sealed class Spawner : MonoBehaviour
        {
            public GameObject? prefab;
        }
    }
}
