//! The durable state of agents and targets, as snapshots store it. Times are seconds since the world was made.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::arena::Arena;
use crate::crowd::{AgentDef, AgentId, CrowdDef, NavTargetDef, NavTargetId};
use crate::navmesh::{LinkId, MeshId, OwnAreaCosts};
use crate::snapshot::{SettingsRow, SettingsTable, record};
use crate::spatial::ColliderId;

record! {
    #[derive(Default)]
    pub(crate) struct Section {
        now: f64,
        target_settings: SettingsTable<NavTargetDef>,
        targets: Arena<NavTargetId, Target>,
        agent_settings: SettingsTable<AgentDef>,
        agents: Arena<AgentId, Agent>,
    }
    added {
        /// One row, or none for the defaults.
        crowd_settings: SettingsTable<CrowdDef> = SettingsTable::default(),
        /// The agents that have area costs of their own, in the order of their slots.
        area_costs: Vec<(AgentId, OwnAreaCosts)> = Vec::new(),
    }
}

record! {
    pub(crate) struct Target {
        position: Vec3,
        settings: SettingsRow,
        agent: Option<AgentId>,
        collider: Option<ColliderId>,
    }
}

record! {
    pub(crate) struct Agent {
        settings: SettingsRow,
        place: Place,
        /// At the height of the navmesh.
        position: Vec3,
        /// How far above `position` the feet are.
        ground_offset: f32,
        /// A unit vector in XZ.
        facing: Vec2,
        /// The direction to turn to while standing, or zero.
        wanted_facing: Vec2,
        velocity: Vec2,
        /// The speed and the stopping distance of the present journey.
        speed: f32,
        stopping_distance: f32,
        goal: Goal,
        /// Where the goal was when the agent last planned for it.
        goal_position: Vec3,
        journey: Journey,
        wants_route_since: Option<f64>,
        /// Where the last journey ended.
        settled_at: Vec3,
        knockback: Option<Knockback>,
        stopped: bool,
        collider: Option<ColliderId>,
    }
    added {
        /// Whether the agent goes back to `settled_at` when others push it away.
        keeps_place: bool = false,
        blocked_reason: BlockedReason = BlockedReason::NoPath,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum BlockedReason {
    NoPath,
    OtherAgents,
    Stuck,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Place {
    OnMesh(MeshId),
    OffMesh(MeshId),
    OnLink(MeshId, Crossing),
    Host(HostOrder),
}

record! {
    pub(crate) struct Crossing {
        link: LinkId,
        exit: Vec3,
        length: f32,
    }
    added {
        seconds: f32 = 0.0,
    }
}

record! {
    /// The last order that was given for an agent that the host moves.
    pub(crate) struct HostOrder {
        remaining_distance: f32,
        number: u32,
        destination: Option<Vec3>,
        given_at: f64,
    }
    added {
        /// The displacement by knockback that the host has yet to carry out.
        knockback: Vec2 = Vec2::ZERO,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Goal {
    None,
    Point(Vec3),
    Target(NavTargetId),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Journey {
    None,
    Pending,
    Moving,
    Queued,
    Holding,
    Arrived,
    Blocked,
}

record! {
    pub(crate) struct Knockback {
        velocity: Vec2,
        seconds_left: f32,
    }
}
