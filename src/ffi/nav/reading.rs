//! Reading agents' states and poses.

use crate::crowd::{AgentId, AgentStatus, BlockedReason, Movement, NavTargetId};
use crate::ffi::pointers::{ListOut, out};
use crate::ffi::registry::{Session, tell_exists, with_world};
use crate::ffi::{
    Code, Flag, FoewiseAgentDef, FoewiseAgentPose, FoewiseVec3, FoewiseWorldId, Handle, Status,
};
use crate::navmesh::{LinkId, MeshId};

/// The state of one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseAgentInfo {
    /// The agent's mesh, or null if the host moves it.
    pub mesh: Handle<MeshId>,
    /// The target that the agent follows, or null.
    pub target: Handle<NavTargetId>,
    /// The link that the agent is on, or null.
    pub link: Handle<LinkId>,
    /// The agent's settings.
    pub def: FoewiseAgentDef,
    /// The position of the agent's feet.
    pub position: FoewiseVec3,
    /// The agent's facing, in degrees clockwise from +Z.
    pub yaw: f32,
    /// The agent's velocity, which is level, in metres a second.
    pub velocity: FoewiseVec3,
    /// The velocity that the agent would take at once if it could, in metres a second. It includes avoidance, and
    /// is zero unless the agent is on its way.
    pub desired_velocity: FoewiseVec3,
    /// What the agent is doing.
    pub status: Code<AgentStatus>,
    /// Whether the agent has been told to stop.
    pub is_stopped: Flag,
    /// Whether the agent was sent to a point.
    pub has_destination: Flag,
    /// That point.
    pub destination: FoewiseVec3,
    /// The length in XZ of the agent's remaining path, in metres. Without a path, this is infinite.
    pub remaining_distance: f32,
    /// How much of a link the agent has crossed, from 0 to 1. It is 0 off links.
    pub link_progress: f32,
    /// The point at which the agent will leave its link. It is zero off links.
    pub link_exit: FoewiseVec3,
    /// Why the agent is blocked, while it is.
    pub blocked_reason: Code<BlockedReason>,
}

/// The size of a world's crowd, and counts of the path work that it has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct FoewiseCrowdStats {
    /// Searches for one agent's path.
    pub searches: u64,
    /// Searches that agents with one goal shared.
    pub shared_searches: u64,
    /// The work of both, roughly in polygons visited.
    pub work: u64,
    /// The number of agents, enemies included.
    pub agent_count: i32,
}

/// Tells whether an agent exists. Any id may be passed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_exists(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    out_exists: *mut Flag,
) -> Status {
    unsafe { tell_exists(world, agent, out_exists, |world, id| world.agent_exists(id)) }
}

/// Gives the state of an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_info(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    out_info: *mut FoewiseAgentInfo,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let info = world.agent_info(tag.id("agent", agent)?)?;
        unsafe { out("out_info", out_info) }?.write(FoewiseAgentInfo {
            mesh: match info.movement {
                Movement::Native(mesh) => tag.handle(mesh),
                Movement::Host => Handle::NULL,
            },
            target: tag.optional_handle(info.target),
            def: FoewiseAgentDef::encode(&info.def, *tag),
            position: info.position.into(),
            yaw: info.yaw,
            velocity: info.velocity.into(),
            desired_velocity: info.desired_velocity.into(),
            status: Code::new(info.status as u32),
            is_stopped: info.stopped.into(),
            has_destination: info.destination.is_some().into(),
            destination: info.destination.unwrap_or_default().into(),
            remaining_distance: info.remaining_distance.unwrap_or(f32::INFINITY),
            link_progress: info.link_progress.unwrap_or(0.0),
            link: tag.optional_handle(info.link),
            link_exit: info.link_exit.unwrap_or_default().into(),
            blocked_reason: Code::new(info.blocked_reason as u32),
        });
        Ok(())
    })
}

/// Lists the next corners of an agent's path, nearest first. A long path is fetched a few at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_corners(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    corners: *mut FoewiseVec3,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let corners = unsafe { ListOut::new("corners", corners, capacity, out_count) }?;
        corners.fill(
            world
                .agent_corners(tag.id("agent", agent)?)?
                .map(FoewiseVec3::from),
        )
    })
}

/// Lists the poses of all agents, or only those that may have changed in the last tick or since the one
/// before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agents_poses(
    world: FoewiseWorldId,
    changed_only: Flag,
    poses: *mut FoewiseAgentPose,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let poses = unsafe { ListOut::new("poses", poses, capacity, out_count) }?;
        let encode = |pose| FoewiseAgentPose::encode(&pose, *tag);
        let encoded = &mut buffers.nav.poses;
        encoded.clear();
        encoded.reserve(world.agent_count());
        if changed_only.into() {
            encoded.extend(world.changed_agent_poses().map(encode));
        } else {
            encoded.extend(world.agent_poses().map(encode));
        }
        poses.fill(encoded.iter().copied())
    })
}

/// Gives the size of the crowd, and counts of the path work done so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_crowd_stats(
    world: FoewiseWorldId,
    out_stats: *mut FoewiseCrowdStats,
) -> Status {
    with_world(world, |Session { world, .. }| {
        let stats = world.crowd_stats();
        unsafe { out("out_stats", out_stats) }?.write(FoewiseCrowdStats {
            searches: stats.searches,
            shared_searches: stats.shared_searches,
            work: stats.work,
            agent_count: world.agent_count() as i32,
        });
        Ok(())
    })
}
