#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;
using UnityEngine.Jobs;

namespace Foewise
{
    /// <summary>Something whose transform can be in one <see cref="TransformBatch{T}"/>.</summary>
    internal interface IBatchMember
    {
        /// <summary>Its place in the batch. Only the batch sets it, and it means nothing outside one.</summary>
        int BatchSlot { get; set; }
    }

    /// <summary>Reads and writes many transforms at once, on Unity's job threads.</summary>
    /// <remarks>A removal moves the last member into the gap. No job outlasts the phase that began it.</remarks>
    internal sealed class TransformBatch<T> : IDisposable where T : class, IBatchMember
    {
        private const int FirstCapacity = 64;
        private const int ReadsPerJob = 256;

        private readonly List<T> members = new List<T>();
        private readonly bool readsScales;
        private TransformAccessArray transforms;
        private NativeArray<TransformPose> poses;
        private bool hasWrites;

        internal TransformBatch(bool readsScales) => this.readsScales = readsScales;

        internal int Count => members.Count;

        internal T this[int slot] => members[slot];

        /// <summary>Frees the native arrays, and leaves the batch empty.</summary>
        public void Dispose()
        {
            members.Clear();
            if (poses.IsCreated)
            {
                transforms.Dispose();
                poses.Dispose();
            }
        }

        internal bool Contains(T member) =>
            (uint)member.BatchSlot < members.Count && ReferenceEquals(members[member.BatchSlot], member);

        /// <summary>Does nothing if the member is here already.</summary>
        internal void Add(T member, Transform transform)
        {
            if (Contains(member))
            {
                return;
            }
            MakeRoomForOne();
            member.BatchSlot = members.Count;
            poses[members.Count] = TransformPose.Unread;
            members.Add(member);
            transforms.Add(transform);
        }

        /// <summary>Does nothing if the member is not here.</summary>
        internal void Remove(T member)
        {
            if (!Contains(member))
            {
                return;
            }
            (int gap, int last) = (member.BatchSlot, members.Count - 1);
            (members[gap], poses[gap]) = (members[last], poses[last]);
            members[gap].BatchSlot = gap;
            members.RemoveAt(last);
            transforms.RemoveAtSwapBack(gap);
        }

        /// <summary>Reads every transform, for <see cref="PoseIn"/>.</summary>
        internal void Read()
        {
            if (members.Count > 0)
            {
                var job = new ReadPosesJob { Poses = poses, ReadsScales = readsScales };
                job.ScheduleReadOnly(transforms, ReadsPerJob).Complete();
            }
        }

        /// <summary>A pose as of the last <see cref="Read"/>.</summary>
        internal TransformPose PoseIn(int slot) => poses[slot];

        /// <summary>Sets a pose aside for <see cref="StartWriting"/>.</summary>
        internal void Queue(int slot, in TransformPose pose)
        {
            poses[slot] = pose;
            hasWrites = true;
        }

        /// <summary>Writes the queued poses, and no other transform. Complete it before using the batch.</summary>
        internal JobHandle StartWriting()
        {
            if (!hasWrites)
            {
                return default;
            }
            hasWrites = false;
            JobHandle writing = new WritePosesJob { Poses = poses }.Schedule(transforms);
            JobHandle.ScheduleBatchedJobs();
            return writing;
        }

        private void MakeRoomForOne()
        {
            if (!poses.IsCreated)
            {
                transforms = new TransformAccessArray(FirstCapacity);
                poses = new NativeArray<TransformPose>(FirstCapacity, Allocator.Persistent);
            }
            else if (members.Count == poses.Length)
            {
                var larger = new NativeArray<TransformPose>(2 * poses.Length, Allocator.Persistent);
                NativeArray<TransformPose>.Copy(poses, larger, poses.Length);
                poses.Dispose();
                poses = larger;
            }
        }
    }
}
