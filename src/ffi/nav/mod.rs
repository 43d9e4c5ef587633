//! The C ABI of agents and nav enemies.

mod agents;
mod combat;
mod enemies;
mod events;
mod host;
mod placement;
mod reading;
mod strategies;
mod targets;

pub use agents::*;
pub use combat::*;
pub use enemies::*;
pub use events::*;
pub use host::*;
pub use placement::*;
pub use reading::*;
pub use strategies::*;
pub use targets::*;

use glam::Vec3;

use super::registry::with_world;
use super::{FoewiseAgentPose, FoewiseVec3, FoewiseWorldId, Status};
use crate::crowd::{AgentId, HostAnswer, HostProbe, HostReport, NavTargetId};
use crate::nav_enemy::{AttackDef, NavDecision};

/// Converted arguments and results, kept between calls.
#[derive(Default)]
pub(super) struct Buffers {
    placements: Vec<crate::crowd::AgentPlacement>,
    agents: Vec<AgentId>,
    attacks: Vec<AttackDef>,
    points: Vec<Vec3>,
    destinations: Vec<(AgentId, Vec3)>,
    moves: Vec<(NavTargetId, Vec3)>,
    poses: Vec<FoewiseAgentPose>,
    hosted: Vec<FoewiseNavEnemyInfo>,
    decisions: Vec<(AgentId, NavDecision)>,
    reports: Vec<HostReport>,
    probes: Vec<HostProbe>,
    answers: Vec<HostAnswer>,
    orders: Vec<FoewiseHostOrder>,
}

/// Advances every agent and nav enemy. Zero seconds is a pause, and time beyond two seconds is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_tick(world: FoewiseWorldId, seconds: f32) -> Status {
    with_world(world, |session| Ok(session.world.tick(seconds)?))
}

/// Adds `offset` to every position in the world, for a floating origin. Tile maps are in cells, and stay.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_shift_origin(world: FoewiseWorldId, offset: FoewiseVec3) -> Status {
    with_world(world, |session| Ok(session.world.shift_origin(offset.into())?))
}
