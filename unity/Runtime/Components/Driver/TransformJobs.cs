#nullable enable
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;

namespace Foewise
{
    /// <summary>One transform's pose in the world, as a job has read it or is to write it.</summary>
    internal struct TransformPose
    {
        internal Vector3 Position;
        internal Quaternion Rotation;

        /// <summary>As <c>lossyScale</c>, in a batch that reads scales.</summary>
        internal Vector3 Scale;

        internal PoseWrite Write;

        /// <summary>Stands for a transform that has not been read. It equals no pose, and is near none.</summary>
        internal static TransformPose Unread => new TransformPose { Position = new Vector3(float.NaN, 0, 0) };
    }

    /// <summary>What is waiting to be written to a transform.</summary>
    internal enum PoseWrite
    {
        Nothing,
        Position,
        PositionAndRotation,
    }

    internal struct ReadPosesJob : IJobParallelForTransform
    {
        internal NativeArray<TransformPose> Poses;
        internal bool ReadsScales;

        public void Execute(int index, TransformAccess transform)
        {
            TransformPose pose = TransformPose.Unread;
            if (transform.isValid)
            {
                (pose.Position, pose.Rotation) = (transform.position, transform.rotation);
                if (ReadsScales)
                {
                    pose.Scale = ScaleOf(transform.localToWorldMatrix, pose.Rotation);
                }
            }
            Poses[index] = pose;
        }

        /// <summary>A job has no <c>lossyScale</c>, which is each axis of the matrix along its rotated axis.</summary>
        private static Vector3 ScaleOf(in Matrix4x4 matrix, Quaternion rotation) => new Vector3(
            Vector3.Dot(matrix.GetColumn(0), rotation * Vector3.right),
            Vector3.Dot(matrix.GetColumn(1), rotation * Vector3.up),
            Vector3.Dot(matrix.GetColumn(2), rotation * Vector3.forward));
    }

    internal struct WritePosesJob : IJobParallelForTransform
    {
        internal NativeArray<TransformPose> Poses;

        public void Execute(int index, TransformAccess transform)
        {
            TransformPose pose = Poses[index];
            if (pose.Write == PoseWrite.Nothing)
            {
                return;
            }
            if (pose.Write == PoseWrite.PositionAndRotation)
            {
                transform.SetPositionAndRotation(pose.Position, pose.Rotation);
            }
            else
            {
                transform.position = pose.Position;
            }
            pose.Write = PoseWrite.Nothing;
            Poses[index] = pose;
        }
    }
}
