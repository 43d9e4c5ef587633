using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;
using Random = UnityEngine.Random;

namespace Foewise.Tests
{
    /// <summary>Changes that Unity does not report, which must arrive without a call.</summary>
    public sealed class NavMeshFollowingTests : NavMeshTest
    {
        private const int Rooms = 5;
        private const float RoomLength = 30;

        [TestCase(1)]
        [TestCase(2)]
        [TestCase(3)]
        public void AfterRandomEditsEveryPathAgreesWithUnitys(int seed)
        {
            Random.InitState(seed);
            Baked.Floors(new Rect(-RoomLength, -2, RoomLength, 4));
            Assert.IsFalse(SceneNavMesh.MeshFor().IsNull);
            Room[] rooms = Enumerable.Range(0, Rooms).Select(number => new Room(number)).ToArray();
            for (int round = 0; round < 60; round++)
            {
                for (int edit = 0; edit < 3; edit++)
                {
                    rooms[Random.Range(0, Rooms)].Edit();
                    Engine.Run(Random.Range(0, 3) * Engine.FrameSeconds);
                }
                Engine.Run(Notice);
                for (int query = 0; query < 20; query++)
                {
                    float x = (Random.Range(0, Rooms) + 0.1f) * RoomLength;
                    ExpectAgreement(Spot(x), Spot(x + Random.Range(-1, 2) * RoomLength + 20), rooms, $"Round {round}");
                }
            }
        }

        [Test]
        public void CarvingNeitherImportsNorLeavesAHoleAndASteadyFrameMakesNoGarbage()
        {
            Baked.Load(Baked.Data(0, 0, 0, WestIsland, EastIsland).WithJump(West, East));
            Assert.IsTrue(CanCross);
            int exports = Baked.Exports;
            NavMeshObstacle crate = UnityWall();
            (crate.size, crate.carveOnlyStationary) = (Vector3.one, false);
            for (int frame = 0; frame < 60; frame++)
            {
                crate.transform.position = new Vector3(frame / 6f - 5, 0.5f, 0);
                Engine.Step();
            }
            Engine.Run(Notice);
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() => Engine.Step()));
            crate.GetComponent<NavObstacle>().enabled = false;
            Assert.AreEqual(72, Ground(), 0.01);
            Assert.AreEqual(exports, Baked.Exports);
        }

        [Test]
        public void InALargeLevelAChangeIsReadWithoutTheRestAndAGateSplitsNoGroundAway()
        {
            Baked.Floors(Enumerable.Range(0, 40_000).Select(i => new Rect(i % 200, 100 + i / 200, 1, 1)).ToArray());
            NavMeshData data = Baked.Data(0, 0, 0, WestIsland, EastIsland);
            Baked.Load(data);
            Assert.IsFalse(CanCross);
            (int exports, long samples) = (Baked.Exports, Baked.HeightSamples);
            Baked.Update(data, Baked.Data(0, 0, 0, Corridor));
            Engine.Run(Notice);
            Assert.IsTrue(CanCross);
            NavMeshObstacle gate = UnityWall();
            Engine.Run(Notice);
            Assert.IsFalse(CanCross);
            gate.GetComponent<NavObstacle>().enabled = false;
            Assert.IsTrue(CanCross);
            Assert.AreEqual(exports, Baked.Exports);
            Assert.Less(Baked.HeightSamples - samples, 2500);
        }

        [Test]
        public void SmallDataIsFoundBetweenAboveAndFarFromWhatIsKnown()
        {
            Baked.Floors(WestIsland, EastIsland);
            Assert.IsFalse(CanCross);
            foreach (Vector3 place in new[] { Vector3.zero, new Vector3(5, 4, 0), new Vector3(-4000, 300, 900) })
            {
                NavMesh.AddNavMeshData(Baked.Data(0, 0, 0, new Rect(-1, -1, 2, 2)), place, Quaternion.identity);
                Engine.Run(Notice);
                Assert.IsTrue(SceneNavMesh.Nearest(place, out _, new NavFilter(reach: 0.1f)), $"{place}");
            }
        }

        [Test]
        public void SmallDataAmidAVastLevelIsFoundByWhoeverMissesIt()
        {
            Baked.Floors(new Rect(-2000, -2000, 10, 10), new Rect(2000, 2000, 10, 10));
            Assert.IsFalse(SceneNavMesh.MeshFor().IsNull);
            static Vector3 AddRaft(float x)
            {
                NavMesh.AddNavMeshData(Baked.Data(0, 0, 0, new Rect(x - 2, -2, 4, 4)));
                return new Vector3(x, 0, 0);
            }
            Vector3 asked = AddRaft(100), reached = AddRaft(200);
            Assert.IsTrue(SceneNavMesh.Nearest(asked, out _));
            Assert.IsTrue(SceneNavMesh.IsReachable(reached, reached + Vector3.right));

            NavAgent castaway = Spawn<NavAgent>("Castaway", AddRaft(300));
            Spawn<NavTarget>("Player", new Vector3(400, 0, 0));
            Engine.Run(Notice);
            Assert.AreNotEqual(AgentStatus.OffMesh, castaway.Status);

            AddRaft(400);
            Engine.Run(Notice);
            Assert.AreEqual(200 + 4 * 16, Ground(), 0.1);
        }

        [Test]
        public void ASurfaceIsFollowedWhenItMovesAndWhenOnlyItsHeightsChange()
        {
            NavMeshSurface surface = Surface(0, Corridor);
            Assert.IsTrue(CanCross);
            Vector3[] mound = { new(-10, 0, -2), new(-10, 0, 2), new(10, 0, 2), new(10, 0, -2), new(0, 1, 0) };
            int[] sides = { 0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4 };
            Baked.Update(surface.navMeshData, Baked.Data(0, 0, 0, Corridor).WithGround(mound, sides));
            foreach (Vector3 place in new[] { Vector3.zero, new Vector3(3, 0.3f, 50) })
            {
                surface.transform.position = place;
                Engine.Run(Notice);
                Assert.IsTrue(SceneNavMesh.Nearest(place + Vector3.up, out _, new NavFilter(reach: 0.05f)));
                Assert.AreEqual(1, NavMeshes.Info(SceneNavMesh.MeshFor()).IslandCount);
            }
        }

        [Test]
        public void AnAgentNeverSlowsOnAWindowThatIsRebuiltSixTimesASecond()
        {
            NavMeshData Window(float x) => Baked.Data(0, 0, 0, Enumerable.Range(-5, 10)
                .Select(strip => new Rect(x + 10 * strip, -50, 10, 100))
                .ToArray());
            NavMeshData data = Window(0);
            Baked.Load(data);
            NavAgent walker = Spawn<NavAgent>("Walker");
            NavMeshObstacle gate = UnityWall();
            gate.transform.position = new Vector3(20, 1, 10);
            walker.SetDestination(new Vector3(45, 0, 0));
            Engine.Run(1);
            for (int frame = 0; frame < 600; frame++)
            {
                float before = walker.transform.position.x;
                if (frame % 10 == 0)
                {
                    Baked.Update(data, Window(before));
                }
                Engine.Step();
                Assert.Greater(walker.transform.position.x - before, 0.99f * walker.speed * Engine.FrameSeconds);
                Assert.IsTrue(gate.carving);
            }
            Assert.IsTrue(SceneNavMesh.IsReachable(walker.transform.position, walker.transform.position + 5 * East));
        }

        private static Vector3 Spot(float x) => new Vector3(x, 0, Random.Range(-1.5f, 1.5f));

        private static bool UnityHas(Vector3 point) => NavMesh.SamplePosition(point, out _, 0.01f, NavMesh.AllAreas);

        private static bool UnityJoins(Vector3 start, Vector3 goal, NavMeshPath path) => UnityHas(start)
            && UnityHas(goal)
            && NavMesh.CalculatePath(start, goal, NavMesh.AllAreas, path)
            && path.status == NavMeshPathStatus.PathComplete;

        /// <summary>The double's paths take no links, so they are tried here.</summary>
        private static bool UnityReaches(Vector3 start, Vector3 goal, List<(Vector3 Start, Vector3 End)> links) =>
            UnityJoins(start, goal, new NavMeshPath()) || links.Exists(link =>
                UnityJoins(start, link.Start, new NavMeshPath())
                && UnityReaches(link.End, goal, links.FindAll(other => other != link)));

        private static void ExpectAgreement(Vector3 start, Vector3 goal, Room[] rooms, string round)
        {
            var links = rooms.SelectMany(room => room.Links()).ToList();
            var corners = new List<Vector3>();
            PathStatus status = SceneNavMesh.FindPath(start, goal, corners, new NavFilter(reach: 0.01f));
            string question = $"{round}, from {start} to {goal}";
            Assert.AreEqual(UnityHas(start) && UnityHas(goal), status != PathStatus.None, question);
            Assert.AreEqual(UnityReaches(start, goal, links), status == PathStatus.Complete, question);
            var path = new NavMeshPath();
            if (links.Count == 0 && UnityJoins(start, goal, path))
            {
                Assert.AreEqual(LengthOf(path.corners.ToList()), LengthOf(corners), 0.5, question);
            }
        }

        /// <summary>A stretch of corridor with its own data, gate and links. Queries end clear of its middle.</summary>
        private sealed class Room
        {
            private readonly Vector3 middle;
            private readonly NavMeshData data = Floor();
            private readonly Action[] edits;
            private NavMeshDataInstance instance;
            private NavMeshObstacle? gate;
            private NavMeshLink? jump;
            private NavMeshLinkInstance? drop;

            public Room(int number)
            {
                middle = new Vector3((number + 0.45f) * RoomLength, 0, 0);
                edits = new Action[]
                {
                    () => Load(Vector3.zero),
                    () => Load(Vector3.zero),
                    () => Load(50 * Vector3.forward),
                    () => instance.Remove(),
                    () => Baked.Update(data, Floor()),
                    () => gate = gate != null ? gate : NewGate(),
                    () => Change(gate, at => at.transform.position = GatePlace()),
                    () => Change(gate, at => at.gameObject.SetActive(!at.gameObject.activeSelf)),
                    () => Change(gate, at => Object.Destroy(at.gameObject)),
                    () => jump = jump != null ? jump : NewJump(),
                    () => Change(jump, at => at.transform.position = middle + Random.Range(0, 2) * 20 * Vector3.up),
                    () => Change(jump, at => at.enabled = !at.enabled),
                    () => Change(jump, at => Object.Destroy(at.gameObject)),
                    SwitchDrop,
                };
            }

            private static Vector3 Reach => 8 * Vector3.right;

            public void Edit() => edits[Random.Range(0, edits.Length)]();

            public IEnumerable<(Vector3, Vector3)> Links()
            {
                if (jump != null && jump.enabled)
                {
                    yield return (jump.transform.position - Reach, jump.transform.position + Reach);
                }
                if (drop != null)
                {
                    yield return (middle + Reach, middle - Reach);
                }
            }

            private static NavMeshData Floor() => Random.value < 0.7f
                ? Baked.Data(0, 0, 0, new Rect(0, -2, RoomLength, 4))
                : Baked.Data(0, 0, 0, new Rect(0, -2, 12, 4), new Rect(15, -2, RoomLength - 15, 4));

            private static void Change<T>(T? component, Action<T> edit) where T : Component
            {
                if (component != null)
                {
                    edit(component);
                }
            }

            private void Load(Vector3 aside)
            {
                instance.Remove();
                Vector3 corner = Mathf.Floor(middle.x / RoomLength) * RoomLength * Vector3.right;
                instance = NavMesh.AddNavMeshData(data, corner + aside, Quaternion.identity);
            }

            private Vector3 GatePlace() => middle + new Vector3(Random.Range(-5f, 5f), 1, Random.Range(0, 2) * 3);

            private NavMeshObstacle NewGate()
            {
                NavMeshObstacle spawned = UnityWall();
                (spawned.transform.position, spawned.carveOnlyStationary) = (GatePlace(), false);
                return spawned;
            }

            private NavMeshLink NewJump() => Spawn<NavMeshLink>(
                "Jump", middle, link => (link.startPoint, link.endPoint, link.bidirectional) = (-Reach, Reach, false));

            private void SwitchDrop()
            {
                NavMesh.RemoveLink(drop ?? default);
                var link = new NavMeshLinkData { startPosition = middle + Reach, endPosition = middle - Reach };
                drop = drop is null ? NavMesh.AddLink(link) : null;
            }
        }
    }
}
