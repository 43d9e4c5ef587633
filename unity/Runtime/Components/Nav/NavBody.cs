#nullable enable
using System;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>
    /// What <see cref="NavAgent"/> and <see cref="NavEnemy"/> share: a body that walks on the navmesh and moves its
    /// transform. Members that a NavMeshAgent has too are spelt as there.
    /// </summary>
    /// <remarks>
    /// While it is disabled, its methods do nothing, but <see cref="Warp"/> still moves the transform. Each time that
    /// it is enabled, it starts afresh.
    /// </remarks>
    [DisallowMultipleComponent]
    public abstract partial class NavBody : MonoBehaviour
    {
        private const float MinSize = 0.01f;
        private const int LowestPriority = 99;

        /// <summary>What moves it.</summary>
        [Tooltip("Native: Foewise moves it, and switches off a NavMeshAgent on the object. "
            + "Nav Mesh Agent: Foewise decides, and the object's own NavMeshAgent moves it.")]
        public NavMovement movement;

        /// <summary>The agent type whose navmesh it walks on. Zero is Humanoid.</summary>
        [Header("Body")]
        [AgentType, Tooltip("The agent type whose navmesh it walks on.")]
        public int agentTypeID;

        /// <summary>How far it keeps other agents from its centre. The transform's scale does not change it.</summary>
        [Min(MinSize), Tooltip("How far it keeps other agents from its centre, in metres at any scale.")]
        public float radius = 0.5f;

        /// <summary>Its height. Agents that are further apart in height ignore each other.</summary>
        [Min(MinSize), Tooltip("Agents that are further apart in height ignore each other.")]
        public float height = 2;

        /// <summary>How far the transform is above its feet.</summary>
        [Range(-10, 10), Tooltip("How far the transform is above its feet, in metres at any scale.")]
        public float baseOffset;

        /// <summary>How fast its velocity changes, in metres a second squared.</summary>
        [Min(0), Tooltip("How fast its velocity changes, in metres a second squared.")]
        public float acceleration = 8;

        /// <summary>How fast its facing turns, in degrees a second. It may walk in any direction.</summary>
        [Min(0), Tooltip("How fast its facing turns, in degrees a second.")]
        public float turnSpeed = 120;

        /// <summary>Whether it turns its transform. If not, it sees and attacks by a facing of its own.</summary>
        [Tooltip("Whether it turns its transform. Turn it off for a billboard sprite.")]
        public bool updateRotation = true;

        /// <summary>Whether it avoids other agents, and they it.</summary>
        [Tooltip("Whether it avoids other agents, and they it.")]
        public bool avoidance = true;

        /// <summary>From 0 to 99. It pushes through agents with a higher number.</summary>
        [Range(0, LowestPriority), Tooltip("It pushes through agents with a higher number.")]
        public int avoidancePriority = 50;

        /// <summary>The navmesh areas that it may enter, one bit each.</summary>
        [AreaMask, Tooltip("The navmesh areas that it may enter.")]
        public int areaMask = NavMesh.AllAreas;

        /// <summary>The layers of the terrain, mesh and box colliders that it stands on.</summary>
        [Tooltip("The layers of the terrain, mesh and box colliders that it stands on. "
            + "With none, it stands on the navmesh, which floats over hills and dips.")]
        public LayerMask groundLayers = ~0;

        /// <summary>How it drives an Animator.</summary>
        [Tooltip("How it drives an Animator. Parameters that the Animator lacks are left out.")]
        public NavAnimation animatorSettings = new NavAnimation();

        /// <summary>Its movement events, as UnityEvents.</summary>
        [Tooltip("Called when it arrives, is blocked, loses the navmesh or crosses a link.")]
        public NavBodyEvents movementEvents = new NavBodyEvents();

        private protected NavBody()
        {
        }

        /// <summary>It reached its destination. This is raised once for each journey.</summary>
        public event Action? Arrived;

        /// <summary>It came as near as it can to a destination that no path reaches.</summary>
        public event Action? Blocked;

        /// <summary>It found no navmesh where it is. It recovers when it is moved onto one.</summary>
        public event Action? OffMesh;

        /// <summary>It began to cross an off-mesh link, under native movement.</summary>
        public event Action<LinkCrossing>? LinkEntered;

        /// <summary>It reached the far end of an off-mesh link, under native movement.</summary>
        public event Action? LinkLeft;

        /// <summary>The path checks a frame that NavMeshAgent mode may ask of Unity in all: 32 at first.</summary>
        public static int PathChecksPerFrame
        {
            get => FoewiseDriver.Get<NavSystem>()?.Hosts.Budget ?? HostExchange.DefaultBudget;
            set => FoewiseDriver.Get<NavSystem>()?.Hosts.SetBudget(value);
        }

        /// <summary>Its id in <see cref="FoewiseDriver.World"/>, or null while it is disabled.</summary>
        public AgentId Id => IsJoined || TrySync() ? id : default;

        /// <summary>What it is doing.</summary>
        public AgentStatus Status => Id.IsNull || !HasFooting ? AgentStatus.OffMesh : BodyInfo.Status;

        /// <summary>Whether it stands on a navmesh, or is crossing a link.</summary>
        public bool isOnNavMesh => Status != AgentStatus.OffMesh;

        /// <summary>Whether it is crossing an off-mesh link.</summary>
        public bool isOnOffMeshLink => Status == AgentStatus.OnLink || Host is { IsOnLink: true };

        /// <summary>How much of a link it has crossed under native movement, from 0 to 1.</summary>
        public float LinkProgress => BodyInfo.LinkProgress;

        /// <summary>Its velocity, which is level.</summary>
        public Vector3 velocity => BodyInfo.Velocity.ToVector3();

        /// <summary>Whether it has been told to stand. It keeps its path meanwhile.</summary>
        public bool isStopped
        {
            get => BodyInfo.IsStopped;
            set
            {
                if (TrySync())
                {
                    World.Agents.SetStopped(id, value);
                }
            }
        }

        private protected AgentInfo BodyInfo => Id.IsNull ? default : World.Agents.Info(id);

        /// <summary>Puts it somewhere else, as moving its transform does. It keeps its destination.</summary>
        /// <returns>Whether there is a navmesh there.</returns>
        public bool Warp(Vector3 newPosition)
        {
            if (!Faults.IsUsable(newPosition))
            {
                throw new ArgumentException($"{newPosition} is not finite, or is too far away.", nameof(newPosition));
            }
            transform.position = newPosition + baseOffset * Vector3.up;
            if (!TrySync())
            {
                return false;
            }
            Host?.Warp(newPosition);
            Place(newPosition);
            return isOnNavMesh;
        }

        /// <summary>Throws it by a level displacement over some seconds, sliding along walls.</summary>
        public void KnockBack(Vector3 displacement, float seconds)
        {
            if (!TrySync())
            {
                return;
            }
            if (Host != null)
            {
                Host.KnockBack(displacement, seconds);
            }
            else if (!mesh.IsNull)
            {
                World.Agents.KnockBack(id, displacement.ToVec3(), seconds);
            }
        }

        internal void RaiseArrived() => EventPair.Raise(Arrived, movementEvents.onArrived);

        internal void RaiseBlocked() => EventPair.Raise(Blocked, movementEvents.onBlocked);

        internal void RaiseLinkEntered(LinkCrossing crossing) =>
            EventPair.Raise(LinkEntered, movementEvents.onLinkEntered, crossing);

        internal void RaiseLinkLeft() => EventPair.Raise(LinkLeft, movementEvents.onLinkLeft);

        internal void RaiseOffMesh()
        {
            // A spawner may have moved it onto the mesh since.
            if (!isOnNavMesh)
            {
                Faults.Warn(this, "there is no navmesh within its height of its feet. It waits until it is moved.");
                EventPair.Raise(OffMesh, movementEvents.onOffMesh);
            }
        }

        /// <summary>Takes over what a NavMeshAgent on the object says about the body.</summary>
        private protected virtual void CopyFrom(NavMeshAgent agent)
        {
            Vector3 scale = transform.lossyScale;
            radius = agent.radius * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            height = agent.height * Mathf.Abs(scale.y);
            baseOffset = agent.baseOffset * scale.y;
            (agentTypeID, areaMask, avoidancePriority) = (agent.agentTypeID, agent.areaMask, agent.avoidancePriority);
            (acceleration, turnSpeed) = (agent.acceleration, agent.angularSpeed);
        }

        // The editor calls this when the component is added.
        private protected void Reset()
        {
            if (TryGetComponent(out NavMeshAgent agent))
            {
                CopyFrom(agent);
            }
            else if (TryGetComponent(out Collider shape) && !shape.isTrigger && shape.bounds.size != Vector3.zero)
            {
                baseOffset = Mathf.Max(0, transform.position.y - shape.bounds.min.y);
            }
        }
    }
}
