using System;
using System.Collections.Generic;
using Foewise.Testing;

namespace UnityEngine
{
    public enum RigidbodyInterpolation { None = 0, Interpolate = 1, Extrapolate = 2 }

    public enum CollisionDetectionMode { Discrete, Continuous, ContinuousDynamic, ContinuousSpeculative }

    [Flags]
    public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }

    /// <summary>
    /// It collides with nothing, so a dynamic one falls. While it interpolates, it overwrites its transform before each
    /// Update.
    /// </summary>
    public partial class Rigidbody
    {
        [NonSerialized] private (Vector3 Position, Quaternion Rotation)? pose;
        [NonSerialized] private float fallingSpeed;

        public RigidbodyInterpolation interpolation { get; set; }

        public CollisionDetectionMode collisionDetectionMode { get; set; }

        public bool useGravity { get; set; } = true;

        internal void TakeTransform() => pose = (transform.position, transform.rotation);

        internal void Step()
        {
            const float Gravity = 9.81f;
            TakeTransformUnlessInterpolated();
            fallingSpeed = isKinematic || !useGravity ? 0 : fallingSpeed + Gravity * Time.fixedDeltaTime;
            if (fallingSpeed > 0)
            {
                transform.position = pose.Value.Position + fallingSpeed * Time.fixedDeltaTime * Vector3.down;
                TakeTransform();
            }
        }

        internal void Interpolate()
        {
            TakeTransformUnlessInterpolated();
            if (interpolation != RigidbodyInterpolation.None)
            {
                transform.SetPositionAndRotation(pose.Value.Position, pose.Value.Rotation);
            }
        }

        internal override void RefreshActivity()
        {
            pose = null;
            PhysicsPoses.List(PhysicsPoses.Bodies, this, Owner.IsLive);
        }

        /// <summary>Unlike <c>SyncTransforms</c>, a step takes no transform that interpolation controls.</summary>
        private void TakeTransformUnlessInterpolated()
        {
            if (pose is null || interpolation == RigidbodyInterpolation.None)
            {
                TakeTransform();
            }
        }
    }

    /// <summary>It collides with nothing, and moves on from where physics last saw it.</summary>
    public partial class CharacterController
    {
        [NonSerialized] private Vector3? seenAt;

        public float skinWidth { get; set; } = 0.08f;

        public CollisionFlags Move(Vector3 motion)
        {
            if (!enabled || !gameObject.activeInHierarchy)
            {
                Debug.LogWarning("CharacterController.Move called on inactive controller");
                return CollisionFlags.None;
            }
            PhysicsPoses.List(PhysicsPoses.Controllers, this, isListed: true);
            transform.position = (seenAt ?? transform.position) + motion;
            TakeTransform();
            return CollisionFlags.None;
        }

        internal void TakeTransform() => seenAt = transform.position;
    }

    /// <summary>The places that physics keeps for itself, and that a write to a transform does not change.</summary>
    internal static class PhysicsPoses
    {
        static PhysicsPoses() => Engine.PlayEnded += () =>
        {
            Bodies.Clear();
            Controllers.Clear();
        };

        public static HashSet<Rigidbody> Bodies { get; } = new HashSet<Rigidbody>();

        public static HashSet<CharacterController> Controllers { get; } = new HashSet<CharacterController>();

        public static void List<T>(HashSet<T> all, T component, bool isListed) =>
            _ = isListed ? all.Add(component) : all.Remove(component);

        public static void Sync()
        {
            ForEach(Bodies, body => body.TakeTransform());
            ForEach(Controllers, controller => controller.TakeTransform());
        }

        public static void Step()
        {
            ForEach(Bodies, body => body.Step());
            ForEach(Controllers, controller => controller.TakeTransform());
        }

        public static void Interpolate() => ForEach(Bodies, body => body.Interpolate());

        private static void ForEach<T>(HashSet<T> all, Action<T> action) where T : Component
        {
            foreach (T component in all)
            {
                if (component != null)
                {
                    action(component);
                }
            }
        }
    }
}
