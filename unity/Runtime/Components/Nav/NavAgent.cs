#nullable enable
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>A body that goes where scripts send it, as a NavMeshAgent does. It has no state machine.</summary>
    [AddComponentMenu("Foewise/Nav Agent")]
    public sealed class NavAgent : NavBody
    {
        /// <summary>Its top speed, in metres a second.</summary>
        [Header("Travel")]
        [Min(0), Tooltip("Its top speed, in metres a second.")]
        public float speed = 3.5f;

        /// <summary>It has arrived when this much of the path is left.</summary>
        [Min(0), Tooltip("It has arrived when this much of the path is left.")]
        public float stoppingDistance;

        private NavTarget? followed;
        private NavTargetId followedId;

        /// <summary>Where it was last sent, where its target is, or else where it stands.</summary>
        public Vector3 destination
        {
            get
            {
                AgentInfo info = BodyInfo;
                return info.HasDestination ? info.Destination.ToVector3()
                    : followed != null ? followed.transform.position
                    : transform.position - baseOffset * Vector3.up;
            }
            set => SetDestination(value);
        }

        /// <summary>Whether it is waiting for its path.</summary>
        public bool pathPending => Status == AgentStatus.Pending;

        /// <summary>Whether it has a path whose end it has not reached.</summary>
        public bool hasPath => Status is AgentStatus.Moving or AgentStatus.Queued or AgentStatus.OnLink;

        /// <summary>The level length of the path left: infinite while pending, and 0 with nowhere to go.</summary>
        public float remainingDistance => Status switch
        {
            AgentStatus.Idle or AgentStatus.Arrived or AgentStatus.Blocked => 0,
            AgentStatus.Pending or AgentStatus.OffMesh => float.PositiveInfinity,
            _ => BodyInfo.RemainingDistance,
        };

        /// <summary>Sends it to the navmesh point that is nearest to a position.</summary>
        /// <returns>False if it is disabled. Without a navmesh, it sets off when there is one.</returns>
        public bool SetDestination(Vector3 target)
        {
            if (!TrySync())
            {
                return false;
            }
            World.Agents.SetDestination(JoinedId, target.ToVec3());
            (followed, followedId) = (null, default);
            return true;
        }

        /// <summary>Has it keep following a target. Followers of one target share a search.</summary>
        public void Follow(NavTarget? target)
        {
            if (TrySync())
            {
                (followed, followedId) = (target, target != null ? target.Id : default);
                SendFollowed();
            }
        }

        /// <summary>Has it forget where it was going.</summary>
        public void ResetPath() => Follow(null);

        private protected override void OnRestored()
        {
            followedId = World.Agents.Info(JoinedId).Target;
            followed = Scene.TargetsById.Find(followedId.Bits);
            followedId = followed is null ? default : followedId;
        }

        private protected override AgentId AddToWorld(AgentDef body, AgentPlacement placement)
        {
            (followed, followedId) = (null, default);
            return World.Agents.Add(body, placement);
        }

        // A target has a new id each time that it is enabled.
        private protected override void SendChanges()
        {
            if (followed is not null && followed.JoinedId != followedId)
            {
                followedId = followed.JoinedId;
                SendFollowed();
            }
        }

        private void SendFollowed()
        {
            if (followedId.IsNull)
            {
                World.Agents.ClearDestination(JoinedId);
            }
            else
            {
                World.Agents.Follow(JoinedId, followedId);
            }
        }

        private protected override bool RefreshBody(ref AgentDef sent) =>
            base.RefreshBody(ref sent)
            | Setting.Copy(speed, ref sent.Speed)
            | Setting.Copy(stoppingDistance, ref sent.StoppingDistance);

        private protected override void TakeSettings(in AgentDef body)
        {
            base.TakeSettings(body);
            (speed, stoppingDistance) = (body.Speed, body.StoppingDistance);
        }

        private protected override void CopyFrom(NavMeshAgent agent)
        {
            base.CopyFrom(agent);
            (speed, stoppingDistance) = (agent.speed, agent.stoppingDistance);
        }
    }
}
