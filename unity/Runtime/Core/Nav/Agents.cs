#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>
    /// Bodies that follow paths and avoid each other. A nav enemy is one too, so except where it says so, each
    /// member works on an enemy.
    /// </summary>
    public sealed unsafe class Agents
    {
        private readonly World world;
        private readonly ResultBuffer<AgentPose> poses = new ResultBuffer<AgentPose>();
        private readonly ResultBuffer<Vec3> corners = new ResultBuffer<Vec3>();

        internal Agents(World world) => this.world = world;

        /// <summary>An agent reached its destination. It is raised once for each journey.</summary>
        public event Action<AgentId>? Arrived;

        /// <summary>An agent came as near as it can to a destination that it cannot reach. Its info says why.</summary>
        public event Action<AgentId>? Blocked;

        /// <summary>An agent found no mesh where it is. It says so once, and recovers after a warp.</summary>
        public event Action<AgentId>? OffMesh;

        /// <summary>An agent began to cross a link. It passes the exit, and the seconds to get there.</summary>
        public event Action<AgentId, LinkId, Vec3, float>? LinkEntered;

        /// <summary>An agent reached the far end of a link.</summary>
        public event Action<AgentId, LinkId>? LinkLeft;

        /// <summary>The number of agents, enemies included.</summary>
        public int Count => Stats.AgentCount;

        /// <summary>Counts of the path work done so far.</summary>
        public CrowdStats Stats
        {
            get
            {
                CrowdStats stats;
                NativeMethods.foewise_crowd_stats(world.Id, &stats).Check();
                return stats;
            }
        }

        /// <summary>The settings that all agents share. Snapshots hold them.</summary>
        public CrowdDef CrowdDef
        {
            get
            {
                CrowdDef def;
                NativeMethods.foewise_crowd_get_def(world.Id, &def).Check();
                return def;
            }
            set => NativeMethods.foewise_crowd_set_def(world.Id, &value).Check();
        }

        /// <summary>Adds an agent. If it is off the mesh, <see cref="OffMesh"/> says so with the next events.</summary>
        public AgentId Add(AgentDef def, AgentPlacement placement)
        {
            AgentId agent;
            NativeMethods.foewise_agents_add(world.Id, &def, &placement, 1, &agent).Check();
            return agent;
        }

        /// <summary>Adds an agent at each placement, and writes their ids.</summary>
        public void Add(AgentDef def, ReadOnlySpan<AgentPlacement> placements, Span<AgentId> agents)
        {
            Spans.CheckLength(agents.Length, placements.Length, nameof(agents));
            fixed (AgentPlacement* first = placements)
            fixed (AgentId* ids = agents)
            {
                NativeMethods.foewise_agents_add(world.Id, &def, first, placements.Length, ids).Check();
            }
        }

        /// <summary>Removes an agent. Its undelivered events are dropped.</summary>
        public void Remove(AgentId agent) => NativeMethods.foewise_agents_remove(world.Id, &agent, 1).Check();

        /// <summary>Removes agents.</summary>
        public void Remove(ReadOnlySpan<AgentId> agents)
        {
            fixed (AgentId* first = agents)
            {
                NativeMethods.foewise_agents_remove(world.Id, first, agents.Length).Check();
            }
        }

        /// <summary>Whether an agent exists.</summary>
        public bool Exists(AgentId agent)
        {
            Flag exists;
            NativeMethods.foewise_agent_exists(world.Id, agent, &exists).Check();
            return exists;
        }

        /// <summary>The state and settings of an agent.</summary>
        public AgentInfo Info(AgentId agent)
        {
            AgentInfo info;
            NativeMethods.foewise_agent_info(world.Id, agent, &info).Check();
            return info;
        }

        /// <summary>The next corners of an agent's path. The span is valid until the next call.</summary>
        public ReadOnlySpan<Vec3> Corners(AgentId agent) =>
            NativeMethods.foewise_agent_corners(world.Id, agent, corners);

        /// <summary>Every agent's pose. The span is valid until poses are next asked for.</summary>
        public ReadOnlySpan<AgentPose> Poses() => ReadPoses(changedOnly: false);

        /// <summary>The poses that may have changed in the last tick, or since the tick before it.</summary>
        /// <remarks>The span is valid until poses are next asked for.</remarks>
        public ReadOnlySpan<AgentPose> ChangedPoses() => ReadPoses(changedOnly: true);

        /// <summary>Changes an agent's settings.</summary>
        public void SetDef(AgentId agent, AgentDef def) =>
            NativeMethods.foewise_agent_set_def(world.Id, agent, &def).Check();

        /// <summary>Sends an agent that is no enemy to the mesh point nearest to a position.</summary>
        public void SetDestination(AgentId agent, Vec3 position)
        {
            var destination = new AgentDestination(agent, position);
            NativeMethods.foewise_agents_set_destinations(world.Id, &destination, 1).Check();
        }

        /// <summary>Sends each of several agents to a point.</summary>
        public void SetDestinations(ReadOnlySpan<AgentDestination> destinations)
        {
            fixed (AgentDestination* first = destinations)
            {
                NativeMethods.foewise_agents_set_destinations(world.Id, first, destinations.Length).Check();
            }
        }

        /// <summary>Has an agent that is no enemy follow a target. Followers of one target share a search.</summary>
        public void Follow(AgentId agent, NavTargetId target) =>
            NativeMethods.foewise_agent_follow(world.Id, agent, target).Check();

        /// <summary>Has an agent that is no enemy forget where it was going.</summary>
        public void ClearDestination(AgentId agent) =>
            NativeMethods.foewise_agent_clear_destination(world.Id, agent).Check();

        /// <summary>Sets what a metre of an area costs one agent, from 1 up, in place of its navmesh's cost.</summary>
        /// <remarks>At 0, the navmesh's cost counts again.</remarks>
        public void SetAreaCost(AgentId agent, uint area, float cost) =>
            NativeMethods.foewise_agent_set_area_cost(world.Id, agent, area, cost).Check();

        /// <summary>What a metre of an area costs one agent, or 0 if its navmesh's cost counts.</summary>
        public float GetAreaCost(AgentId agent, uint area)
        {
            float cost;
            NativeMethods.foewise_agent_get_area_cost(world.Id, agent, area, &cost).Check();
            return cost;
        }

        /// <summary>Stops an agent, keeping its path, or lets it go on.</summary>
        public void SetStopped(AgentId agent, bool stopped) =>
            NativeMethods.foewise_agent_set_stopped(world.Id, agent, Flag.Bits(stopped)).Check();

        /// <summary>Puts an agent somewhere else, on another mesh, or in the host's hands.</summary>
        /// <remarks>The agent keeps its destination.</remarks>
        public void Warp(AgentId agent, AgentPlacement placement) =>
            NativeMethods.foewise_agent_warp(world.Id, agent, &placement).Check();

        /// <summary>Slides an agent along its mesh at once and sets its facing, as a push does.</summary>
        /// <remarks>The agent keeps its velocity and its path. An agent that is not on a mesh only turns.</remarks>
        public void Nudge(AgentId agent, Vec3 displacement, float yaw) =>
            NativeMethods.foewise_agent_nudge(world.Id, agent, displacement, yaw).Check();

        /// <summary>Moves an agent's feet towards a point at once, along its mesh, as root motion does.</summary>
        /// <remarks>
        /// The agent keeps its velocity and its path, and arrives if the move passes its destination. On a link that
        /// the game crosses, it goes to the point exactly. The events come with the next tick's.
        /// </remarks>
        public void Move(AgentId agent, Vec3 position) =>
            NativeMethods.foewise_agent_move(world.Id, agent, position).Check();

        /// <summary>Puts an agent that is on a link at its far end. Any other agent is left alone.</summary>
        /// <remarks><see cref="LinkLeft"/> says so with the next events.</remarks>
        public void CompleteLink(AgentId agent) => NativeMethods.foewise_agent_complete_link(world.Id, agent).Check();

        /// <summary>Throws an agent by a level displacement over some seconds, sliding along walls.</summary>
        public void KnockBack(AgentId agent, Vec3 displacement, float seconds) =>
            NativeMethods.foewise_agent_knock_back(world.Id, agent, displacement, seconds).Check();

        /// <summary>Has a collider take an agent's position and facing from now on. A null id ends that.</summary>
        public void AttachCollider(AgentId agent, ColliderId collider) =>
            NativeMethods.foewise_agent_attach_collider(world.Id, agent, collider).Check();

        /// <summary>Raises an event if its agent still exists. Returns false for the events of minds.</summary>
        internal bool Deliver(in NavEvent happened)
        {
            switch (happened.Kind)
            {
                case NavEventKind.Arrived:
                    IfLive(Arrived, happened.Agent)?.Invoke(happened.Agent);
                    return true;
                case NavEventKind.Blocked:
                    IfLive(Blocked, happened.Agent)?.Invoke(happened.Agent);
                    return true;
                case NavEventKind.OffMesh:
                    IfLive(OffMesh, happened.Agent)?.Invoke(happened.Agent);
                    return true;
                case NavEventKind.LinkEntered:
                    IfLive(LinkEntered, happened.Agent)
                        ?.Invoke(happened.Agent, happened.Link, happened.Position, happened.Amount);
                    return true;
                case NavEventKind.LinkLeft:
                    IfLive(LinkLeft, happened.Agent)?.Invoke(happened.Agent, happened.Link);
                    return true;
                default:
                    return false;
            }
        }

        /// <summary>The handlers, unless an earlier one has removed the agent.</summary>
        internal T? IfLive<T>(T? handlers, AgentId agent) where T : Delegate =>
            handlers is not null && Exists(agent) ? handlers : null;

        private ReadOnlySpan<AgentPose> ReadPoses(bool changedOnly) =>
            NativeMethods.foewise_agents_poses(world.Id, Flag.Bits(changedOnly), poses);
    }
}
