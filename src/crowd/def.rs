//! The settings of an agent.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_AGENT_SIZE, MAX_AGENT_SPEED};
use crate::navmesh::{AreaMask, MeshId};
use crate::{Result, check};

const MIN_SIZE: f32 = 0.01;
const MAX_RATE: f32 = 1.0e6;
const LOWEST_PRIORITY: u32 = 99;

/// The body of an agent, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentDef {
    /// How far it keeps other agents from its centre. The mesh's own radius keeps it from walls.
    pub radius: f32,
    /// Agents that are further apart in height ignore each other.
    pub height: f32,
    /// Its top speed. An enemy uses its walk and run speeds instead.
    pub speed: f32,
    /// How fast its velocity changes, in metres a second squared.
    pub acceleration: f32,
    /// How fast its facing turns, in degrees a second. This does not limit the direction of travel.
    pub turn_speed: f32,
    /// It has arrived when this much of the path is left. Enemies do not use it.
    pub stopping_distance: f32,
    /// From 0 to 99. As in Unity, an agent pushes through those with a higher number.
    pub priority: u32,
    /// Whether it avoids other agents, and they it.
    pub avoidance: bool,
    /// The areas that it may enter, one bit each.
    pub area_mask: u32,
    /// The layers of the terrain, mesh and box colliders that it stands on, where one is near the navmesh.
    pub ground_layers: u32,
}

impl Default for AgentDef {
    fn default() -> Self {
        Self {
            radius: 0.5,
            height: 2.0,
            speed: 3.5,
            acceleration: 8.0,
            turn_speed: 120.0,
            stopping_distance: 0.0,
            priority: 50,
            avoidance: true,
            area_mask: u32::MAX,
            ground_layers: 0,
        }
    }
}

impl AgentDef {
    pub(crate) fn check(&self) -> Result<()> {
        check::within("radius", self.radius, MIN_SIZE..=MAX_AGENT_SIZE)?;
        check::within("height", self.height, MIN_SIZE..=MAX_AGENT_SIZE)?;
        check_speed("speed", self.speed)?;
        check::within("acceleration", self.acceleration, 0.0..=MAX_RATE)?;
        check::within("turn_speed", self.turn_speed, 0.0..=MAX_RATE)?;
        check::length("stopping_distance", self.stopping_distance)?;
        check::within("priority", self.priority, 0..=LOWEST_PRIORITY)
    }

    #[inline]
    pub(crate) fn mask(&self) -> AreaMask {
        AreaMask(self.area_mask)
    }
}

pub(crate) fn check_speed(name: &str, speed: f32) -> Result<()> {
    check::within(name, speed, 0.0..=MAX_AGENT_SPEED)
}

pub(crate) fn check_yaw(yaw: f32) -> Result<()> {
    check::within("yaw", yaw, -MAX_RATE..=MAX_RATE)
}

/// What moves an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// Foewise does, on this mesh.
    Native(MeshId),
    /// The host does, as with Unity's `NavMeshAgent`. It needs no mesh; see [`HostOrder`](super::HostOrder).
    Host,
}

/// Where an agent starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentPlacement {
    /// What moves it.
    pub movement: Movement,
    /// Its feet. It snaps to a mesh that is within its height of this point.
    pub position: Vec3,
    /// Its facing, in degrees clockwise from +Z.
    pub yaw: f32,
}

impl AgentPlacement {
    /// A place on a mesh, facing +Z.
    pub fn on(mesh: MeshId, position: Vec3) -> Self {
        Self {
            movement: Movement::Native(mesh),
            position,
            yaw: 0.0,
        }
    }
}
