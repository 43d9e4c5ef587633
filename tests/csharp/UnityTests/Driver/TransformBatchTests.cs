using System.Collections.Generic;
using Foewise.Testing;
using Foewise.Tests.Nav;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    public sealed class TransformBatchTests : NavTest
    {
        [Test]
        public void EachMemberKeepsItsOwnPoseAsOthersComeAndGo()
        {
            var random = new System.Random(5);
            Transform parent = Marker(At(3, 4));
            (parent.eulerAngles, parent.localScale) = (new Vector3(10, 20, 30), new Vector3(2, 1, 3));
            using var batch = new TransformBatch<Member>(readsScales: true);
            var members = new List<Member>();
            for (int step = 0; step < 300; step++)
            {
                var member = new Member(Marker(At(step, 0)));
                member.Transform.eulerAngles = new Vector3(0, step, 0);
                member.Transform.SetParent(step % 2 == 0 ? parent : null, worldPositionStays: false);
                batch.Add(member, member.Transform);
                members.Add(member);
                batch.Read();
                Member leaver = members[random.Next(members.Count)];
                if (random.Next(3) == 0 && members.Remove(leaver))
                {
                    batch.Remove(leaver);
                    Assert.IsFalse(batch.Contains(leaver));
                }
            }

            Assert.AreEqual(members.Count, batch.Count);
            foreach (Member member in members)
            {
                TransformPose pose = batch.PoseIn(member.BatchSlot);
                Assert.AreEqual(member.Transform.position, pose.Position);
                Assert.AreEqual(member.Transform.rotation, pose.Rotation);
                Assert.IsTrue(pose.Scale == member.Transform.lossyScale, $"{pose.Scale}");
            }
        }

        [Test]
        public void ADestroyedTransformReadsAsNoPose()
        {
            using var batch = new TransformBatch<Member>(readsScales: false);
            var member = new Member(Marker(At(1, 1)));
            batch.Add(member, member.Transform);
            Object.DestroyImmediate(member.Transform.gameObject);
            batch.Read();
            Assert.IsFalse(Faults.IsUsable(batch.PoseIn(member.BatchSlot).Position));
        }

        [Test]
        public void BodiesAtRestAreNotWrittenAndNeedNoWritingJob()
        {
            Field();
            NavEnemy guard = Guard(At(9, 9));
            NavAgent walker = Body<NavAgent>(default, NavMovement.Native);
            Engine.Run(1);
            (bool, bool, int) Frame()
            {
                int jobsBefore = JobQueue.Count;
                guard.transform.hasChanged = walker.transform.hasChanged = false;
                Engine.Step();
                return (guard.transform.hasChanged, walker.transform.hasChanged, JobQueue.Count - jobsBefore);
            }

            Assert.AreEqual((false, false, 1), Frame());
            walker.SetDestination(At(0, 9));
            Engine.Run(0.5f);
            Assert.AreEqual((false, true, 2), Frame());
        }

        private sealed class Member : IBatchMember
        {
            public Member(Transform transform) => Transform = transform;

            public Transform Transform { get; }

            public int BatchSlot { get; set; }
        }
    }
}
