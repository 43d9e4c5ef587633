using System;
using System.Collections.Generic;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise.Tests
{
    public sealed class NavMeshLimitTests : NavMeshTest
    {
        [Test]
        public void PastTheLimitWhatFitsCutsAndTheRestWaitsQuietlyForRoom()
        {
            const int MostObstacles = 16_384;
            const int Room = 3;
            const float CutByAWall = 8;
            Baked.Floors(Corridor);
            var elsewhere = new ObstacleDef[MostObstacles - Room];
            Array.Fill(elsewhere, ObstacleDef.Box(new Vec3(500, 0, 0), new Vec3(1, 1, 1)));
            NavMeshes.AddObstacles(elsewhere, new ObstacleId[elsewhere.Length]);
            NavObstacle[] walls = Array.ConvertAll(new[] { -6, -3, 0, 3, 6 }, x =>
            {
                NavObstacle wall = Wall();
                wall.transform.position += Vector3.right * x;
                return wall;
            });

            Assert.AreEqual(80 - Room * CutByAWall, Ground(), 0.1);
            ExpectLog(LogType.Error, "'Wall'", "wait for room");
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));

            Array.ForEach(walls.AsSpan(0, Room).ToArray(), wall => Object.DestroyImmediate(wall.gameObject));
            Assert.AreEqual(80 - (walls.Length - Room) * CutByAWall, Ground(), 0.1);
        }

        [Test]
        public void PartsWhoseMoveIsRefusedLeaveTheirOldPlacesAndJoinAgain()
        {
            var tracker = new RefusesMoves();
            tracker.Add(Spawn<Mover>("Cart"));
            tracker.Sync();
            tracker.Sync();
            Assert.AreEqual(new ulong[] { 2 }, tracker.InWorld);
        }

        private sealed class Mover : MonoBehaviour, IPartOwner<ObstaclePart>
        {
            public List<ObstaclePart> Parts { get; } = new List<ObstaclePart>();

            public void FindSources(List<Component> sources) => sources.Add(this);
        }

        /// <summary>Stands for a world at its limit of cuts, which takes too long to reach.</summary>
        private sealed class RefusesMoves : PartTracker<Mover, ObstaclePart>
        {
            private ulong lastId;

            public RefusesMoves() : base(FoewiseDriver.World, "mover")
            {
            }

            public List<ulong> InWorld { get; } = new List<ulong>();

            protected override void Follow(Mover owner, ObstaclePart part) => Send(part);

            protected override void AddToWorld(List<ObstaclePart> parts) =>
                parts.ForEach(part => InWorld.Add(part.Id = ++lastId));

            protected override void UpdateInWorld(List<ObstaclePart> parts) =>
                throw new FoewiseException(Status.LimitExceeded, "too many cuts");

            protected override void RemoveFromWorld(List<ulong> ids) => InWorld.RemoveAll(ids.Contains);

            protected override bool ReadBack(Mover owner, ObstaclePart part) => false;

            protected override void Shift(ObstaclePart part, Vec3 offset)
            {
            }
        }
    }
}
