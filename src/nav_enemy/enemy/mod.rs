//! The state of one nav enemy.

mod attacks;
mod fight;
mod pursuit;
mod threat;
mod transitions;

use glam::Vec3;

pub(crate) use attacks::{Attack, Ranges};
pub(crate) use fight::{Approach, PendingAttack, Siege, Turn, Verdict};
pub(crate) use pursuit::{Pursuit, Race};
pub(crate) use threat::Threat;
pub(crate) use transitions::trip_outcome;

use crate::crowd::plane::flat;
use crate::crowd::{Agent, Clock, NavTargetId, Time};
use crate::nav_enemy::{NavEnemyDef, NavEnemyInfo, NavReason, NavState, NavTactic, Perception};
use crate::random::Random;
use crate::senses::Stimulus;
use fight::{Extras, OptionalExtras};
use threat::ThreatTable;

/// A stimulus that an enemy has yet to react to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alert {
    pub stimulus: Stimulus,
    pub position: Vec3,
    pub attacker: Option<NavTargetId>,
}

/// The random draws so far in the choice of a point. With a host that answers probes, the choice takes
/// several ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Draws {
    pub count: u8,
    pub best: Option<Vec3>,
}

#[derive(Clone, Debug)]
pub(crate) struct Enemy {
    pub state: NavState,
    /// The built-in states that the host decides, one bit each.
    pub hosted_states: u32,
    /// Whether the host has taken back the strategy for the present state since the last tick.
    pub(crate) has_lost_strategy: bool,
    /// Until when the enemy gives nothing up, because a load has found the ground under it or its target
    /// missing. A navmesh that is rebuilt round the player arrives a moment after the load.
    pub(crate) awaits_navmesh_until: Option<Time>,
    /// When the wait in the current state ends.
    pub(crate) until: Option<Time>,
    pub(crate) pursuit: Option<Pursuit>,
    pub(crate) perception: Option<Perception>,
    /// Meaningful only while there is a perception.
    pub(crate) approach: Approach,
    pub(crate) alert: Option<Alert>,
    pub threats: ThreatTable,
    /// The target that the game has sent the enemy after.
    pub(crate) assigned: Option<NavTargetId>,
    pub(crate) extras: OptionalExtras,
    /// When the enemy last started any attack, and when it has recovered from that.
    pub(crate) last_attack: Option<Time>,
    pub(crate) recovers_at: Time,
    /// What the built-in behaviour last did about the perceived target.
    pub(crate) tactic: NavTactic,
    pub(crate) turn: Option<Turn>,
    pub(crate) last_known: Vec3,
    pub home: Vec3,
    pub(crate) reason: NavReason,
    pub(crate) entered: Time,
    pub(crate) draws: Draws,
    /// Whether the enemy has reported that it has nowhere to wander to.
    pub(crate) has_reported_no_point: bool,
    pub(crate) random: Random,
    pub(crate) patrol: Vec<Vec3>,
    pub(crate) next_patrol_point: u32,
    pub def: NavEnemyDef,
}

impl Enemy {
    pub(crate) fn new(def: NavEnemyDef, home: Vec3, random: Random, clock: &Clock) -> Self {
        let mut enemy = Self {
            state: NavState::Idle,
            hosted_states: 0,
            has_lost_strategy: false,
            awaits_navmesh_until: None,
            until: None,
            pursuit: None,
            perception: None,
            approach: Approach::default(),
            alert: None,
            threats: ThreatTable::default(),
            assigned: None,
            extras: OptionalExtras::default(),
            last_attack: None,
            recovers_at: 0.0,
            tactic: NavTactic::None,
            turn: None,
            last_known: home,
            home,
            reason: NavReason::Spawned,
            entered: clock.now,
            draws: Draws::default(),
            has_reported_no_point: false,
            random,
            patrol: Vec::new(),
            next_patrol_point: 0,
            def,
        };
        enemy.set_def(def);
        enemy.begin_wait(clock);
        enemy
    }

    /// Also makes the room that the settings call for, so that no tick has to.
    #[inline]
    pub fn set_def(&mut self, def: NavEnemyDef) {
        if def.wind_up > 0.0 || def.breaks_obstacles {
            self.extras.allocate();
        }
        self.def = def;
    }

    pub(crate) fn begin_wait(&mut self, clock: &Clock) {
        let (shortest, longest) = self.def.wait_times();
        let wait = self.random.between(shortest, longest);
        self.until = Some(clock.after(wait));
    }

    #[inline]
    pub(crate) fn is_wait_over(&self, clock: &Clock) -> bool {
        self.until.is_some_and(|until| clock.now >= until)
    }

    #[inline]
    pub fn is_hosted(&self) -> bool {
        self.state.is_custom() || self.hosted_states & self.state.bit() != 0
    }

    #[inline]
    pub(crate) fn is_beyond_leash(&self, position: Vec3) -> bool {
        let leash = self.def.leash_distance;
        leash > 0.0 && flat(position - self.home).length_squared() > leash * leash
    }

    /// Whether the enemy remembers anyone that it would go after from any distance.
    #[inline]
    pub(crate) fn has_grudge(&self) -> bool {
        !self.threats.is_empty() || self.assigned.is_some()
    }

    /// Adds to a target's threat, if the enemy is of a temperament to fight.
    pub fn add_threat(&mut self, target: NavTargetId, amount: f32) {
        if self.def.temperament.fights() {
            self.threats.add(target, amount, self.def.threat_memory);
        }
    }

    /// Gives the enemy an alert. Damage outranks anything that it hears.
    pub fn raise_alert(&mut self, alert: Alert) {
        let is_hurt = self
            .alert
            .is_some_and(|earlier| earlier.stimulus == Stimulus::Damage);
        if !is_hurt || alert.stimulus == Stimulus::Damage {
            self.alert = Some(alert);
        }
    }

    pub fn set_hosted_states(&mut self, states: u32) {
        let had_strategy = self.has_lost_strategy || self.hosted_states & self.state.bit() != 0;
        self.has_lost_strategy = had_strategy && states & self.state.bit() == 0;
        self.hosted_states = states;
    }

    /// Whether the enemy's custom state has lost its strategy. This is asked in the next tick, so that one
    /// strategy can be swapped for another in either order.
    #[inline]
    pub(crate) fn take_abandonment(&mut self) -> bool {
        std::mem::take(&mut self.has_lost_strategy)
            && self.state.is_custom()
            && self.hosted_states & self.state.bit() == 0
    }

    pub fn set_patrol(&mut self, points: &[Vec3]) {
        points.clone_into(&mut self.patrol);
        self.next_patrol_point = 0;
    }

    pub fn info(&self, agent: &Agent, clock: &Clock) -> NavEnemyInfo {
        let tactic = match self.extras.pending_attack {
            Some(_) => NavTactic::WindingUp,
            None if self.is_mid_attack(clock) => NavTactic::Recovering,
            None => self.tactic,
        };
        let breach = self
            .pursuit
            .and_then(|pursuit| self.extras.siege?.breach_to(pursuit.target));
        NavEnemyInfo {
            agent: agent.id,
            position: agent.feet(),
            status: agent.status(),
            state: self.state,
            reason: self.reason,
            seconds_in_state: clock.since(self.entered),
            perception: self.perception,
            last_known_position: self.last_known,
            home: self.home,
            cooldown: self.cooldown(clock),
            is_winding_up: self.extras.pending_attack.is_some(),
            proposal: self.proposal(agent, clock),
            tactic,
            target_reason: self.pursuit.map(|pursuit| pursuit.reason),
            assigned_target: self.assigned,
            obstacle: breach.map(|(obstacle, _)| obstacle),
        }
    }

    fn points_mut(&mut self) -> impl Iterator<Item = &mut Vec3> {
        let optional = [
            self.approach.stand.as_mut(),
            self.perception
                .as_mut()
                .map(|perception| &mut perception.position),
            self.alert.as_mut().map(|alert| &mut alert.position),
            self.draws.best.as_mut(),
        ];
        let always = [
            &mut self.home,
            &mut self.last_known,
            &mut self.approach.facing_point,
        ];
        always
            .into_iter()
            .chain(optional.into_iter().flatten())
            .chain(self.pursuit.iter_mut().flat_map(Pursuit::points_mut))
            .chain(self.extras.get_mut().into_iter().flat_map(Extras::points_mut))
            .chain(&mut self.patrol)
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.points_mut().for_each(|point| *point += offset);
    }
}
