#nullable enable
using UnityEngine;

namespace Foewise
{
    // What a game needs to move the body itself: by root motion, or over a link.
    public abstract partial class NavBody
    {
        private bool leavesPositionToGame;

        /// <summary>Whether the transform's position and the body's are kept the same.</summary>
        /// <remarks>
        /// If not, the body walks on unseen at <see cref="nextPosition"/>, and neither moves the other. Setting this
        /// again brings the transform to the body.
        /// </remarks>
        public bool updatePosition
        {
            get => !leavesPositionToGame;
            set
            {
                bool isResuming = value && leavesPositionToGame && TrySync();
                leavesPositionToGame = !value;
                if (isResuming)
                {
                    ShowGuidedPlace();
                }
            }
        }

        /// <summary>Where the body would put its transform. Setting it moves the body, up to any wall.</summary>
        /// <remarks>The body keeps its velocity and its path, and arrives if the move passes its destination.</remarks>
        public Vector3 nextPosition
        {
            get => Id.IsNull ? transform.position
                : Host is { IsUsable: true } ? Host.Agent.nextPosition
                : BodyInfo.Position.ToVector3() + shownOffset * Vector3.up;
            set => Order(static (body, position) => body.MoveTo(position), value);
        }

        /// <summary>The velocity that the body would take at once if it could, with avoidance.</summary>
        /// <remarks>It is zero unless the body is on its way.</remarks>
        public Vector3 desiredVelocity =>
            Host is { IsUsable: true } ? Host.Agent.desiredVelocity : BodyInfo.DesiredVelocity.ToVector3();

        /// <summary>The link that the body is on under native movement, or null. Its Seconds are zero.</summary>
        public LinkCrossing? CurrentLink => BodyInfo is { Status: AgentStatus.OnLink } info
            ? new LinkCrossing(info.Link, Scene.Meshes.OwnerOf(info.Link), info.LinkExit.ToVector3(), 0)
            : (LinkCrossing?)null;

        private bool IsCarriedOverLink => !autoTraverseOffMeshLink && Status == AgentStatus.OnLink;

        /// <summary>Puts the body at the far end of the link that it is on, if any, from where it goes on.</summary>
        public void CompleteOffMeshLink()
        {
            if (!TrySync() || !isOnOffMeshLink)
            {
                return;
            }
            Host?.Agent.CompleteOffMeshLink();
            World.Agents.CompleteLink(id);
            ShowGuidedPlace();
        }

        private void MoveTo(Vector3 position)
        {
            if (Host is { IsUsable: true })
            {
                Host.Agent.nextPosition = position;
            }
            // Taking off the offset again would turn no move into one of a rounding error.
            else if (!position.Equals(nextPosition))
            {
                World.Agents.Move(id, (position - shownOffset * Vector3.up).ToVec3());
                ShowGuidedPlace();
            }
        }

        private void ShowGuidedPlace()
        {
            if (updatePosition && Host is null)
            {
                ShowPlace();
                physics.SyncMove();
            }
        }

        /// <summary>Takes up a transform that is the game's to place, and leaves it as it is.</summary>
        private void AcceptTransform(Vector3 position)
        {
            shownOffset = Lift;
            if (updatePosition)
            {
                World.Agents.Move(id, (position - shownOffset * Vector3.up).ToVec3());
            }
            if (WasTurned(CachedTransform.rotation))
            {
                World.Agents.Nudge(id, Vec3.Zero, Yaw);
                shownRotation = CachedTransform.rotation;
            }
            shownPosition = position;
        }

        /// <summary>Shows the facing alone, unless a script has turned the transform during the tick.</summary>
        private void ShowFacing(Quaternion rotation)
        {
            if (!IsShownFacing(rotation) && !WasTurned(CachedTransform.rotation))
            {
                CachedTransform.rotation = shownRotation = rotation;
            }
        }
    }
}
