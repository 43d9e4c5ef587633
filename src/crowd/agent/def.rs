//! The settings of an agent.

use glam::Vec3;

use crate::limits::{MAX_AGENT_SIZE, MAX_AGENT_SPEED, MAX_LENGTH};
use crate::navmesh::{AreaMask, MeshId};
use crate::settings::settings;
use crate::{Result, check};

const MIN_SIZE: f32 = 0.01;
const MAX_RATE: f32 = 1.0e6;
const LOWEST_PRIORITY: u32 = 99;
const MAX_PATH_BUDGET: u32 = 100_000_000;

/// The body of an agent or a nav enemy, and how it moves.
#[settings(component = NavBody, public_fields)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentDef {
    /// How far the agent keeps other agents from its centre. The navmesh's own radius keeps it from walls.
    #[setting(default = 0.5, range = MIN_SIZE..=MAX_AGENT_SIZE, unit = "metres")]
    #[inspector(group = "Body", note = "The transform's scale multiplies it.")]
    pub radius: f32,

    /// The agent's height. Agents that are further apart in height ignore each other.
    #[setting(default = 2.0, range = MIN_SIZE..=MAX_AGENT_SIZE, unit = "metres")]
    #[inspector(group = "Body", note = "The transform's scale multiplies it.")]
    pub height: f32,

    /// The agent's top speed. An enemy uses its walk and run speeds instead.
    #[setting(default = 3.5, range = 0.0..=MAX_AGENT_SPEED, unit = "metres a second")]
    #[inspector(subclass = NavAgent, group = "Travel")]
    pub speed: f32,

    /// How fast the agent's velocity changes. It veers, slows and closes up in a crowd three times as fast.
    #[setting(default = 8.0, range = 0.0..=MAX_RATE, unit = "metres a second squared")]
    #[inspector(group = "Body")]
    pub acceleration: f32,

    /// How fast the agent's facing turns. This does not limit its direction of travel.
    #[setting(default = 120.0, range = 0.0..=MAX_RATE, unit = "degrees a second")]
    #[inspector(group = "Body")]
    pub turn_speed: f32,

    /// How much of its path may be left when the agent counts as arrived. Enemies do not use this.
    #[setting(default = 0.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(subclass = NavAgent, group = "Travel")]
    pub stopping_distance: f32,

    /// The agent's rank in a crowd, from 0 to 99. As in Unity, it pushes through agents with a higher number.
    #[setting(default = 50, range = 0..=LOWEST_PRIORITY, unitless)]
    #[inspector(group = "Body", name = avoidancePriority, slider)]
    pub priority: u32,

    /// Whether the agent avoids other agents, and they it.
    #[setting(default = true)]
    #[inspector(group = "Body")]
    pub avoidance: bool,

    /// The mask of the navmesh areas that the agent may enter.
    #[setting(default = u32::MAX, area_mask)]
    #[inspector(group = "Body")]
    pub area_mask: u32,

    /// The mask of the layers whose terrain, mesh and box colliders the agent stands on, where one is near
    /// the navmesh. With none, it stands on the navmesh.
    #[setting(default = 0, layer_mask)]
    #[inspector(group = "Body", default = u32::MAX)]
    pub ground_layers: u32,

    /// Whether the agent crosses off-mesh links by itself. If not, it waits on each until the game completes the
    /// crossing.
    #[setting(default = true)]
    #[inspector(group = "Body", name = autoTraverseOffMeshLink)]
    pub auto_traverse_links: bool,
}

impl AgentDef {
    #[inline]
    pub(crate) fn mask(&self) -> AreaMask {
        AreaMask(self.area_mask)
    }
}

/// The settings that all the agents of a world share.
#[settings(component = FoewiseSettings)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrowdDef {
    /// The most work that path searches may do in one step. The agents that are left wait for the next step.
    #[setting(default = 32_000, range = 1..=MAX_PATH_BUDGET, unit = "polygons")]
    pub path_budget: u32,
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
    /// The host does, as with Unity's `NavMeshAgent`. It needs no mesh; see [`HostOrder`](crate::crowd::HostOrder).
    Host,
}

/// Where an agent starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentPlacement {
    /// What moves the agent.
    pub movement: Movement,
    /// The agent's feet. It snaps to a mesh that is within its height of this point.
    pub position: Vec3,
    /// The agent's facing, in degrees clockwise from +Z.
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
