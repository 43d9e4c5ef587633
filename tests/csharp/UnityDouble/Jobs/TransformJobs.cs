using System;
using System.Collections.Generic;
using System.Reflection;
using Foewise.Testing;
using Unity.Collections;
using Unity.Jobs;

namespace UnityEngine.Jobs
{
    public interface IJobParallelForTransform
    {
        void Execute(int index, TransformAccess transform);
    }

    public struct TransformAccess
    {
        private readonly Transform target;
        private readonly bool isReadOnly;

        internal TransformAccess(Transform target, bool isReadOnly) =>
            (this.target, this.isReadOnly) = (target, isReadOnly);

        public bool isValid => target is { IsDestroyed: false };

        public Vector3 position { get => target.position; set => Writable.position = value; }

        public Quaternion rotation { get => target.rotation; set => Writable.rotation = value; }

        public Matrix4x4 localToWorldMatrix => target.localToWorldMatrix;

        private Transform Writable =>
            isReadOnly ? throw new InvalidOperationException("The job was scheduled as read-only.") : target;

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            Writable.SetPositionAndRotation(position, rotation);
    }

    /// <summary>As in the editor, using it throws while a job has it, and once it has been disposed.</summary>
    public struct TransformAccessArray : IDisposable
    {
        public TransformAccessArray(int capacity, int desiredJobCount = -1)
        {
            Items = new List<Transform>(capacity);
            JobQueue.Allocations.Add(Items);
        }

        public bool isCreated => Items != null;

        public int length => Free().Count;

        internal List<Transform> Items { get; private set; }

        public void Add(Transform transform) => Free().Add(transform);

        public void RemoveAtSwapBack(int index)
        {
            Free()[index] = Items[^1];
            Items.RemoveAt(Items.Count - 1);
        }

        public void Dispose()
        {
            JobQueue.Allocations.Remove(Free());
            Items = null;
        }

        internal List<Transform> Free()
        {
            if (Items is null || !JobQueue.Allocations.Contains(Items))
            {
                throw new ObjectDisposedException(nameof(TransformAccessArray));
            }
            return JobQueue.IsInUse(Items) ? throw new InvalidOperationException("A job is using the array.") : Items;
        }
    }

    public static class IJobParallelForTransformExtensions
    {
        public static JobHandle Schedule<T>(
            this T jobData, TransformAccessArray transforms, JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform =>
            TransformJob<T>.Schedule(jobData, transforms, false, dependsOn);

        public static JobHandle ScheduleReadOnly<T>(
            this T jobData, TransformAccessArray transforms, int batchSize, JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform =>
            TransformJob<T>.Schedule(jobData, transforms, true, dependsOn);
    }

    /// <summary>Pooled, since scheduling makes no garbage in Unity.</summary>
    internal sealed class TransformJob<T> : ScheduledJob where T : struct, IJobParallelForTransform
    {
        private static readonly Stack<TransformJob<T>> Pool = new Stack<TransformJob<T>>();
        private static readonly bool HoldsReferences = HasReferences(typeof(T));

        private T data;
        private bool isReadOnly;

        public static JobHandle Schedule(T data, TransformAccessArray transforms, bool isReadOnly, JobHandle dependsOn)
        {
            if (HoldsReferences)
            {
                throw new InvalidOperationException($"{typeof(T).Name} has a field that is not a value type.");
            }
            dependsOn.Complete();
            TransformJob<T> job = Pool.Count > 0 ? Pool.Pop() : new TransformJob<T>();
            (job.data, job.Transforms, job.isReadOnly) = (data, transforms.Free(), isReadOnly);
            return JobQueue.Add(job);
        }

        /// <summary>Unity promises no order, so this goes backwards. Only a writing job skips the destroyed.</summary>
        public override void Run()
        {
            for (int index = Transforms.Count - 1; index >= 0; index--)
            {
                var access = new TransformAccess(Transforms[index], isReadOnly);
                if (isReadOnly || access.isValid)
                {
                    data.Execute(index, access);
                }
            }
            (data, Transforms) = (default, null);
            Pool.Push(this);
        }

        private static bool HasReferences(Type type)
        {
            if (type.IsPrimitive || (type.IsGenericType && type.GetGenericTypeDefinition() == typeof(NativeArray<>)))
            {
                return false;
            }
            FieldInfo[] fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            return !type.IsValueType || Array.Exists(fields, field => HasReferences(field.FieldType));
        }
    }
}
