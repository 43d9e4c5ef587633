#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Joins two points of a navmesh: a jump, a ladder or a door. It follows the object's <c>NavMeshLink</c> and
    /// <c>OffMeshLink</c> components if there are any, and otherwise its own settings.
    /// </summary>
    /// <remarks>Each of Unity's links gets one by itself.</remarks>
    [AddComponentMenu("Foewise/Nav Link")]
    public sealed class NavLink : SavedBehaviour, IPartOwner<LinkPart>
    {
        private const int JumpArea = 2;

        [SerializeField, Tooltip("Where the link is entered. Empty means this object.")]
        private Transform? start;

        [SerializeField, Tooltip("Where the link leads.")]
        private Transform? end;

        [SerializeField, Tooltip("Whether it also leads from the end to the start.")]
        private bool twoWay = true;

        [SerializeField, Tooltip("Whether paths may use it.")]
        private bool isOpen = true;

        [SerializeField, NavArea, Tooltip("Decides what the link costs, and who may use it.")]
        private int area = JumpArea;

        [SerializeField, AgentType, Tooltip("The agent type whose navmesh it joins.")]
        private int agentType;

        [SerializeField, Min(0)]
        [Tooltip("What the whole link costs whatever its length, as for a teleporter. A metre of plain ground costs 1. "
            + "At 0, it costs by the metre.")]
        private float fixedCost;

        [SerializeField, Min(0), Tooltip("How long it takes to cross, in seconds. At 0, a body keeps its own speed.")]
        private float crossingTime;

        private readonly List<LinkPart> parts = new List<LinkPart>();
        private NavMeshSystem? system;

        /// <summary>Where the link is entered. Null means this object.</summary>
        public Transform? Start { get => start; set => Change(out start, value); }

        /// <summary>Where the link leads.</summary>
        public Transform? End { get => end; set => Change(out end, value); }

        /// <summary>Whether it also leads from the end to the start.</summary>
        public bool TwoWay { get => twoWay; set => Change(out twoWay, value); }

        /// <summary>Whether paths may use it. False also closes the Unity links that it follows.</summary>
        public bool IsOpen { get => isOpen; set => Change(out isOpen, value); }

        /// <summary>The link's area, from 0 to 31. The default is Unity's Jump.</summary>
        public int Area { get => area; set => Change(out area, value); }

        /// <summary>The id of the agent type whose navmesh it joins.</summary>
        public int AgentType { get => agentType; set => Change(out agentType, value); }

        /// <summary>What the whole link costs whatever its length. At 0, it costs by the metre.</summary>
        public float FixedCost { get => fixedCost; set => Change(out fixedCost, value); }

        /// <summary>How long the link takes to cross, in seconds. At 0, a body crosses at its own speed.</summary>
        public float CrossingTime { get => crossingTime; set => Change(out crossingTime, value); }

        /// <summary>
        /// Whether a path could take it now: it is open, and both ends are on the mesh and uncovered.
        /// </summary>
        public bool IsInUse
        {
            get
            {
                if (system is not { IsRunning: true } || !system.CatchUp())
                {
                    return false;
                }
                foreach (LinkPart part in parts)
                {
                    if (part.Id != 0 && system.World.NavMeshes.IsInUse(new LinkId(part.Id)))
                    {
                        return true;
                    }
                }
                return false;
            }
        }

        List<LinkPart> IPartOwner<LinkPart>.Parts => parts;

        void IPartOwner<LinkPart>.FindSources(List<Component> sources) => FindSources(sources);

        /// <summary>Where an object has several of these components, the first follows Unity's.</summary>
        internal void FindSources(List<Component> sources)
        {
            if (GetComponent<NavLink>() == this)
            {
                GetComponents(sources);
                sources.RemoveAll(static source => !UnityLinks.IsLink(source));
            }
            if (sources.Count == 0)
            {
                sources.Add(this);
            }
        }

        /// <summary>What one of its sources says, or null if that is gone or lacks an end.</summary>
        internal LinkSettings? Read(Component? source)
        {
            if (source == null || (source == this ? ReadOwn() : UnityLinks.Read(source, agentType)) is not { } settings)
            {
                return null;
            }
            settings.IsOpen &= isOpen;
            return settings;
        }

        private LinkSettings? ReadOwn() => end == null ? null : new LinkSettings
        {
            Start = (start != null ? start : transform).position,
            End = end.position,
            Cost = -1,
            AgentType = agentType,
            Area = area,
            TwoWay = twoWay,
            IsOpen = true,
        };

        private void Change<T>(out T setting, T value)
        {
            setting = value;
            if (system != null)
            {
                system.Links.IsStale = true;
            }
        }

        private void OnEnable()
        {
            system = FoewiseDriver.Join<NavMeshSystem>(this);
            system?.Links.Add(this);
        }

        private void OnDisable()
        {
            if (system is { IsRunning: true })
            {
                system.Links.Remove(this);
            }
            system = null;
        }
    }
}
