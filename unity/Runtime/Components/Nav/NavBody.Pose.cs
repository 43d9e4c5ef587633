#nullable enable
using UnityEngine;

namespace Foewise
{
    // Writes the agent's pose to the transform, and takes up what the game does to the transform in between.
    public abstract partial class NavBody : IBatchMember
    {
        /// <summary>A smaller move of the transform is rounding, in metres.</summary>
        private const float Rounding = 0.001f;

        /// <summary>Rounding grows by this much for each metre from the origin.</summary>
        private const float RelativeRounding = 5e-7f;

        /// <summary>A shorter move of the transform is a push, which keeps its pace and stops at walls.</summary>
        private const float LongestPush = 0.5f;

        /// <summary>The dot product of two rotations that differ by a third of a degree.</summary>
        private const float SameRotation = 0.999996f;

        // The transform as it was last written or read.
        private Vector3 shownPosition;
        private Quaternion shownRotation;
        private float shownOffset;

        private int batchSlot;

        int IBatchMember.BatchSlot { get => batchSlot; set => batchSlot = value; }

        /// <summary>The body's facing, in degrees. One that does not turn its transform has its own.</summary>
        internal float Yaw => updateRotation ? CachedTransform.eulerAngles.y : World.Agents.Info(id).Yaw;

        /// <summary>Queues the pose for the job that writes transforms, unless the body is at rest.</summary>
        /// <param name="pose">The agent's pose.</param>
        /// <param name="mayHaveBeenMoved">Whether the transforms have been read again since the tick began.</param>
        internal void Show(in AgentPose pose, bool mayHaveBeenMoved)
        {
            if (mesh.IsNull)
            {
                return;
            }
            Quaternion rotation = pose.Rotation.ToQuaternion();
            if (!updatePosition)
            {
                ShowFacing(rotation);
                return;
            }
            var position = new Vector3(pose.Position.X, pose.Position.Y + shownOffset, pose.Position.Z);
            if (IsShownAt(position) && IsShownFacing(rotation))
            {
                return;
            }
            var next = new TransformPose
            {
                Position = position,
                Rotation = rotation,
                Write = updateRotation ? PoseWrite.PositionAndRotation : PoseWrite.Position,
            };
            if (mayHaveBeenMoved && !WasReadAsShown())
            {
                KeepGamesChange(ref next);
            }
            (shownPosition, shownRotation) = (position, rotation);
            Scene.Transforms.Queue(batchSlot, next);
            Scene.HasMovedControllers |= physics.HasController;
        }

        /// <summary>Root motion is not played faster for a run, since the clip's own pace moves the body.</summary>
        internal void ShowAnimation(in AgentPose pose) => animatorSettings.Show(pose, mayScalePlayback: updatePosition);

        internal virtual void ShiftOrigin(Vector3 offset) => shownPosition += offset;

        /// <summary>Whether the job that read the transforms found this one as the body had left it.</summary>
        private bool WasReadAsShown()
        {
            TransformPose read = Scene.Transforms.PoseIn(batchSlot);
            return !WasMoved(read.Position) && !WasTurned(read.Rotation);
        }

        /// <summary>Carries over what a script did during a background tick, for the next frame to take up.</summary>
        private void KeepGamesChange(ref TransformPose next)
        {
            (Vector3 position, Quaternion rotation) = (CachedTransform.position, CachedTransform.rotation);
            Vector3 displacement = position - shownPosition;
            next.Position = displacement.magnitude > LongestPush ? position : next.Position + displacement;
            next.Rotation = WasTurned(rotation) ? rotation : next.Rotation;
        }

        /// <summary>Takes up a move or a turn that the game has given the transform.</summary>
        private void FollowTransform(Vector3 position)
        {
            if (!WasMoved(position) && !WasTurned(CachedTransform.rotation) && Lift == shownOffset)
            {
                return;
            }
            if (!IsSpawning && (!updatePosition || IsCarriedOverLink))
            {
                AcceptTransform(position);
                return;
            }
            // What moved it may be a NavMeshAgent or a Rigidbody that was added since it joined.
            FindOtherMovers();
            Vector3 displacement = position - shownPosition;
            if (IsSpawning || displacement.magnitude > LongestPush || !isOnNavMesh)
            {
                Place(FeetOf(position));
            }
            else
            {
                World.Agents.Nudge(id, displacement.ToVec3(), Yaw);
                ShowPlace();
            }
        }

        /// <summary>Exactly, unlike Unity's <c>==</c>.</summary>
        private bool IsShownAt(in Vector3 position) =>
            position.x == shownPosition.x && position.y == shownPosition.y && position.z == shownPosition.z;

        /// <summary>Exactly. A body that does not turn its transform is content with any rotation.</summary>
        private bool IsShownFacing(in Quaternion rotation) => !updateRotation
            || (rotation.x == shownRotation.x && rotation.y == shownRotation.y
                && rotation.z == shownRotation.z && rotation.w == shownRotation.w);

        /// <summary>NaN counts as a move.</summary>
        private bool WasMoved(in Vector3 position) => !IsShownAt(position)
            && !(Vector3.Distance(position, shownPosition) < Rounding + RelativeRounding * position.magnitude);

        private bool WasTurned(in Quaternion rotation) =>
            !IsShownFacing(rotation) && Mathf.Abs(Quaternion.Dot(rotation, shownRotation)) < SameRotation;

        /// <summary>A body that stands on the mesh keeps its feet there when its offset or scale changes.</summary>
        private Vector3 FeetOf(Vector3 position)
        {
            bool isStanding = Lift == shownOffset || (!WasMoved(position) && isOnNavMesh);
            return position - (isStanding ? shownOffset : Lift) * Vector3.up;
        }

        private void Place(Vector3 feet)
        {
            Vec3 point = feet.ToVec3();
            var place = mesh.IsNull ? AgentPlacement.ByHost(point, Yaw) : AgentPlacement.On(mesh, point, Yaw);
            World.Agents.Warp(id, place);
            OnPlaced(ShowPlace());
        }

        /// <summary>Puts the transform where the world has put the body, and gives its feet.</summary>
        private Vec3 ShowPlace()
        {
            AgentInfo placed = World.Agents.Info(id);
            shownOffset = Lift;
            if (mesh.IsNull || placed.Status == AgentStatus.OffMesh)
            {
                (shownPosition, shownRotation) = (CachedTransform.position, CachedTransform.rotation);
            }
            else
            {
                SetTransform(placed.Position, Quaternion.Euler(0, placed.Yaw, 0));
            }
            Scene.HasMovedControllers |= physics.HasController;
            return placed.Position;
        }

        private void SetTransform(Vec3 feet, Quaternion rotation)
        {
            (shownPosition, shownRotation) = (new Vector3(feet.X, feet.Y + shownOffset, feet.Z), rotation);
            if (updateRotation)
            {
                CachedTransform.SetPositionAndRotation(shownPosition, rotation);
            }
            else
            {
                CachedTransform.position = shownPosition;
            }
        }
    }
}
