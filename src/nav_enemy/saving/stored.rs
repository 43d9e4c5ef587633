//! Nav enemies as snapshots store them. Times are seconds since the world was made.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::crowd::{AgentId, NavTargetId};
use crate::nav_enemy::{AttackDef, NavEnemyDef, NavReason, NavState, NavTactic};
use crate::navmesh::{LinkId, ObstacleId};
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
    added {
        attack_settings: SettingsTable<AttackDef> = SettingsTable::default(),
        attacks: Lists<Attack> = Lists::default(),
        threats: Lists<Threat> = Lists::default(),
        /// In the order of their agents' indices. An enemy that has none of this state has no entry.
        fights: Vec<Fight> = Vec::new(),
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
    added {
        reason: NavReason = NavReason::TargetNoticed,
    }
}

record! {
    /// Where a provoked enemy and its target were when it last took stock.
    pub(crate) struct Race {
        time: f64,
        own_position: Vec3,
        target_position: Vec3,
        last_gain: f64,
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
    pub(crate) struct Approach {
        can_strike: bool,
        can_shoot: bool,
        can_walk_up: bool,
        facing_point: Vec3,
        contact_distance: f32,
        stand: Option<Vec3>,
        tactic: NavTactic,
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
    /// The state that most enemies do without. An enemy with none of it chases its target, or strikes it with the
    /// basic attack, as all did in older files.
    pub(crate) struct Fight {
        agent: AgentId,
        attacks: ListRange,
        threats: ListRange,
        assigned_target: Option<NavTargetId>,
        recovers_at: f64,
        turn: Option<Turn>,
        siege: Option<Siege>,
        /// These three add to the enemy's own pursuit, perception and wind-up, if it has them.
        chase: Option<Chase>,
        approach: Option<Approach>,
        pending_attack: Option<PendingAttack>,
    }
}

record! {
    pub(crate) struct Chase {
        last_reachable: Option<f64>,
        last_receded: Option<f64>,
        race: Option<Race>,
    }
}

record! {
    pub(crate) struct PendingAttack {
        settings: SettingsRow,
        index: u32,
        obstacle: Option<ObstacleId>,
        area: Option<Area>,
        follows: bool,
    }
}

record! {
    pub(crate) struct Attack {
        settings: SettingsRow,
        last_started: Option<f64>,
    }
}

record! {
    pub(crate) struct Threat {
        target: NavTargetId,
        amount: f32,
        seconds_left: f32,
    }
}

record! {
    pub(crate) struct Turn {
        target: NavTargetId,
        since: f64,
        is_granted: bool,
        is_used: bool,
    }
}

record! {
    pub(crate) struct Siege {
        target: NavTargetId,
        is_pending: bool,
        /// The obstacle to break, and where to go for that.
        breach: Option<(ObstacleId, Vec3)>,
        planned_at: f64,
        consulted_at: f64,
    }
}

record! {
    pub(crate) struct Area {
        shape: AreaShape,
        origin: Vec3,
        direction: Vec3,
        size: f32,
        angle: f32,
        width: f32,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum AreaShape {
    Circle,
    Cone,
    Line,
}

record! {
    pub(crate) struct AttackReport {
        index: u32,
        obstacle: Option<ObstacleId>,
        point: Vec3,
        wind_up: f32,
        area: Option<Area>,
    }
}

record! {
    pub(crate) struct Event {
        agent: AgentId,
        what: Happening,
    }
    added {
        attack: Option<AttackReport> = None,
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
    TargetChanged {
        target: NavTargetId,
        reason: NavReason,
    },
    ObstacleHit {
        obstacle: ObstacleId,
        damage: f32,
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
