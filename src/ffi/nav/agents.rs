//! Adding and steering agents. Except where it says so, each call works on a nav enemy too.

use super::FoewiseAgentPlacement;
use crate::crowd::{AgentId, NavTargetId};
use crate::ffi::pointers::{convert_all, out, read, slice, slice_out, write_all};
use crate::ffi::registry::{Session, with_world};
use crate::ffi::status::Outcome;
use crate::ffi::{Flag, FoewiseAgentDef, FoewiseCrowdDef, FoewiseNavEnemyDef, FoewiseVec3};
use crate::ffi::{FoewiseWorldId, Handle, Status};
use crate::spatial::ColliderId;

/// Where to send one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseAgentDestination {
    /// The agent.
    pub agent: Handle<AgentId>,
    /// The destination. The agent goes to the mesh point that is nearest to this.
    pub position: FoewiseVec3,
}

/// Adds one agent at each placement, and writes `count` ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agents_add(
    world: FoewiseWorldId,
    def: *const FoewiseAgentDef,
    placements: *const FoewiseAgentPlacement,
    count: i32,
    out_agents: *mut Handle<AgentId>,
) -> Status {
    with_world(world, |session| unsafe {
        add(session, def, None, placements, count, out_agents)
    })
}

/// Adds one nav enemy at each placement, and writes `count` ids. An enemy is an agent with a mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemies_add(
    world: FoewiseWorldId,
    body: *const FoewiseAgentDef,
    def: *const FoewiseNavEnemyDef,
    placements: *const FoewiseAgentPlacement,
    count: i32,
    out_agents: *mut Handle<AgentId>,
) -> Status {
    with_world(world, |session| unsafe {
        add(
            session,
            body,
            Some(read("def", def)?),
            placements,
            count,
            out_agents,
        )
    })
}

unsafe fn add(
    Session { world, tag, buffers }: &mut Session,
    body: *const FoewiseAgentDef,
    mind: Option<&FoewiseNavEnemyDef>,
    placements: *const FoewiseAgentPlacement,
    count: i32,
    out_agents: *mut Handle<AgentId>,
) -> Outcome {
    let body = unsafe { read(if mind.is_some() { "body" } else { "def" }, body) }?.decode(*tag)?;
    let inputs = unsafe { slice("placements", placements, count) }?;
    let out_agents = unsafe { slice_out("out_agents", out_agents, count) }?;
    let super::Buffers {
        placements, agents, ..
    } = &mut buffers.nav;
    convert_all("placements", inputs, placements, |placement| {
        placement.decode(*tag)
    })?;
    agents.clear();
    match mind {
        Some(mind) => world.add_nav_enemies(&body, &mind.decode(*tag)?, placements, agents)?,
        None => world.add_agents(&body, placements, agents)?,
    }
    write_all(out_agents, agents.iter().map(|&agent| tag.handle(agent)));
    Ok(())
}

/// Removes agents. A collider that one carries stays where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agents_remove(
    world: FoewiseWorldId,
    agents: *const Handle<AgentId>,
    count: i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let agents = unsafe { slice("agents", agents, count) }?;
        tag.ids("agents", agents, &mut buffers.nav.agents)?;
        Ok(world.remove_agents(&buffers.nav.agents)?)
    })
}

/// Changes an agent's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_set_def(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    def: *const FoewiseAgentDef,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let def = unsafe { read("def", def) }?.decode(*tag)?;
        Ok(world.set_agent_def(tag.id("agent", agent)?, &def)?)
    })
}

/// Gives the settings that all agents share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_crowd_get_def(
    world: FoewiseWorldId,
    out_def: *mut FoewiseCrowdDef,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        unsafe { out("out_def", out_def) }?.write(FoewiseCrowdDef::encode(&world.crowd_def(), *tag));
        Ok(())
    })
}

/// Changes the settings that all agents share. Snapshots hold them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_crowd_set_def(world: FoewiseWorldId, def: *const FoewiseCrowdDef) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let def = unsafe { read("def", def) }?.decode(*tag)?;
        Ok(world.set_crowd_def(&def)?)
    })
}

/// Sends each of several agents, none of them an enemy, to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agents_set_destinations(
    world: FoewiseWorldId,
    destinations: *const FoewiseAgentDestination,
    count: i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let destinations = unsafe { slice("destinations", destinations, count) }?;
        convert_all(
            "destinations",
            destinations,
            &mut buffers.nav.destinations,
            |order| Ok((tag.id("agent", order.agent)?, order.position.into())),
        )?;
        Ok(world.set_destinations(&buffers.nav.destinations)?)
    })
}

/// Has an agent that is no enemy follow a target. The followers of one target share a search.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_follow(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    target: Handle<NavTargetId>,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.follow_target(tag.id("agent", agent)?, tag.id("target", target)?)?)
    })
}

/// Has an agent that is no enemy forget where it was going.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_clear_destination(world: FoewiseWorldId, agent: Handle<AgentId>) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.clear_destination(tag.id("agent", agent)?)?)
    })
}

/// Sets what a metre of an area costs one agent, from 1 up, in place of its navmesh's cost. At 0, the navmesh's
/// cost counts again.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_set_area_cost(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    area: u32,
    cost: f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.set_agent_area_cost(tag.id("agent", agent)?, area, cost)?)
    })
}

/// Gives what a metre of an area costs one agent, or 0 if its navmesh's cost counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_get_area_cost(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    area: u32,
    out_cost: *mut f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let cost = world.agent_area_cost(tag.id("agent", agent)?, area)?;
        unsafe { out("out_cost", out_cost) }?.write(cost);
        Ok(())
    })
}

/// Stops an agent, keeping its path, or lets it go on.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_set_stopped(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    stopped: Flag,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.set_agent_stopped(tag.id("agent", agent)?, stopped.into())?)
    })
}

/// Puts an agent somewhere else, on another mesh, or in the host's hands. It keeps its destination.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_warp(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    placement: *const FoewiseAgentPlacement,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let placement = unsafe { read("placement", placement) }?.decode(*tag)?;
        Ok(world.warp_agent(tag.id("agent", agent)?, placement)?)
    })
}

/// Slides an agent along its mesh at once and sets its facing. It keeps its velocity and its path.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_nudge(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    displacement: FoewiseVec3,
    yaw: f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.nudge_agent(tag.id("agent", agent)?, displacement.into(), yaw)?)
    })
}

/// Moves an agent's feet towards a point at once, along its mesh, as root motion does. It keeps its velocity and
/// its path. On a link that the game crosses, it goes to the point exactly.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_move(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    position: FoewiseVec3,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.move_agent(tag.id("agent", agent)?, position.into())?)
    })
}

/// Puts an agent that is on a link at its far end, from where it goes on. Any other agent is left alone.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_complete_link(world: FoewiseWorldId, agent: Handle<AgentId>) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.complete_link(tag.id("agent", agent)?)?)
    })
}

/// Throws an agent by a level `displacement` over `seconds`, sliding along walls.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_knock_back(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    displacement: FoewiseVec3,
    seconds: f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.knock_back(tag.id("agent", agent)?, displacement.into(), seconds)?)
    })
}

/// Has a collider take an agent's position and facing from now on, or with null stop doing so.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_agent_attach_collider(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    collider: Handle<ColliderId>,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.attach_collider(tag.id("agent", agent)?, tag.optional_id("collider", collider)?)?)
    })
}
