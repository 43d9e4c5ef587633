//! Nav enemies as snapshots store them. Times are seconds since the world was made.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{NavEnemyDef, NavReason, NavState};
use crate::crowd::{AgentId, NavTargetId};
use crate::navmesh::LinkId;
use crate::random::Random;
use crate::senses::Stimulus;
use crate::snapshot::{ListRange, Lists, SettingsRow, SettingsTable, record};

record! {
    #[derive(Default)]
    pub(crate) struct Section {
        /// How many enemies have ever been added, which numbers their random streams.
        spawned: u64,
        settings: SettingsTable<NavEnemyDef>,
        /// In the order of their agents' indices.
        enemies: Vec<Enemy>,
        patrols: Lists<Vec3>,
        /// The events of plain agents too.
        events: Vec<Event>,
    }
}

record! {
    pub(crate) struct Enemy {
        agent: AgentId,
        state: NavState,
        hosted_states: u32,
        waits_until: Option<f64>,
        pursuit: Option<Pursuit>,
        perception: Option<Perception>,
        alert: Option<Alert>,
        wind_up: Option<WindUp>,
        last_attack: Option<f64>,
        last_known_position: Vec3,
        home: Vec3,
        reason: NavReason,
        entered_state: f64,
        /// How many points have been drawn in the choice of one to wander or flee to, and the best so far.
        draw_count: u8,
        best_draw: Option<Vec3>,
        has_reported_no_wander_point: bool,
        random: Random,
        patrol: ListRange,
        next_patrol_point: u32,
        settings: SettingsRow,
    }
    added {
        has_lost_strategy: bool = false,
        awaits_navmesh_until: Option<f64> = None,
    }
}

record! {
    pub(crate) struct Pursuit {
        target: NavTargetId,
        /// Where the enemy last stood within its detection distance of the target.
        anchor: Vec3,
        last_seen: f64,
        loss: Option<NavReason>,
    }
}

record! {
    pub(crate) struct Perception {
        target: NavTargetId,
        position: Vec3,
        distance: f32,
        reachable: bool,
        in_reach: bool,
    }
}

record! {
    pub(crate) struct Alert {
        stimulus: Stimulus,
        position: Vec3,
        attacker: Option<NavTargetId>,
    }
}

record! {
    pub(crate) struct WindUp {
        target: NavTargetId,
        lands_at: f64,
        is_commanded: bool,
    }
}

record! {
    pub(crate) struct Event {
        agent: AgentId,
        what: Happening,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Happening {
    Agent(AgentEvent),
    StateChanged {
        from: NavState,
        to: NavState,
        reason: NavReason,
        target: Option<NavTargetId>,
    },
    AttackStarted {
        target: NavTargetId,
    },
    AttackHit {
        target: NavTargetId,
        damage: f32,
    },
    AttackMissed {
        target: NavTargetId,
    },
    NoWanderPoint {
        reason: NavReason,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum AgentEvent {
    Arrived,
    Blocked,
    OffMesh,
    LinkEntered { link: LinkId, exit: Vec3, seconds: f32 },
    LinkLeft { link: LinkId },
}
