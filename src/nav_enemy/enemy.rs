//! The state of one nav enemy.

use glam::Vec3;

use super::arsenal::Attack;
use super::pursuit::Pursuit;
use super::reach::{Approach, Assessment};
use super::siege::{Siege, Verdict};
use super::swing::Swing;
use super::threat::ThreatTable;
use super::turns::Turn;
use super::{NavEnemyDef, NavEnemyInfo, NavReason, NavState, NavTactic, Perception};
use crate::crowd::plane::flat;
use crate::crowd::{Agent, Clock, NavTargetId, Time};
use crate::random::Random;
use crate::senses::Stimulus;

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
pub(super) struct Draws {
    pub count: u8,
    pub best: Option<Vec3>,
}

#[derive(Clone, Debug)]
pub(crate) struct Enemy {
    pub state: NavState,
    /// The built-in states that the host decides, one bit each.
    pub hosted_states: u32,
    /// Whether the host has taken back the strategy for the present state since the last tick.
    pub(super) has_lost_strategy: bool,
    /// Until when the enemy gives nothing up, because a load has found the ground under it or its target
    /// missing. A navmesh that is rebuilt round the player arrives a moment after the load.
    pub(super) awaits_navmesh_until: Option<Time>,
    /// When the wait in the current state ends.
    pub(super) until: Option<Time>,
    pub(super) pursuit: Option<Pursuit>,
    pub(super) perception: Option<Perception>,
    /// Meaningful only while there is a perception.
    pub(super) approach: Approach,
    pub(super) alert: Option<Alert>,
    pub threats: ThreatTable,
    /// The target that the game has sent the enemy after.
    pub(super) assigned: Option<NavTargetId>,
    pub(super) attacks: Vec<Attack>,
    pub(super) swing: Option<Swing>,
    /// When the enemy last started any attack, and when it has recovered from that.
    pub(super) last_attack: Option<Time>,
    pub(super) recovers_at: Time,
    /// What the built-in behaviour last did about the perceived target.
    pub(super) tactic: NavTactic,
    pub(super) turn: Option<Turn>,
    pub(super) siege: Option<Siege>,
    pub(super) last_known: Vec3,
    pub home: Vec3,
    pub(super) reason: NavReason,
    pub(super) entered: Time,
    pub(super) draws: Draws,
    /// Whether the enemy has reported that it has nowhere to wander to.
    pub(super) has_reported_no_point: bool,
    pub(super) random: Random,
    pub(super) patrol: Vec<Vec3>,
    pub(super) next_patrol_point: u32,
    pub def: NavEnemyDef,
}

impl Enemy {
    pub(super) fn new(def: NavEnemyDef, home: Vec3, random: Random, clock: &Clock) -> Self {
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
            attacks: Vec::new(),
            swing: None,
            last_attack: None,
            recovers_at: 0.0,
            tactic: NavTactic::None,
            turn: None,
            siege: None,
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
        enemy.begin_wait(clock);
        enemy
    }

    pub(super) fn begin_wait(&mut self, clock: &Clock) {
        let (shortest, longest) = self.def.wait_times();
        let wait = self.random.between(shortest, longest);
        self.until = Some(clock.after(wait));
    }

    #[inline]
    pub(super) fn is_wait_over(&self, clock: &Clock) -> bool {
        self.until.is_some_and(|until| clock.now >= until)
    }

    #[inline]
    pub fn is_hosted(&self) -> bool {
        self.state.is_custom() || self.hosted_states & self.state.bit() != 0
    }

    #[inline]
    pub(super) fn is_beyond_leash(&self, position: Vec3) -> bool {
        let leash = self.def.leash_distance;
        leash > 0.0 && flat(position - self.home).length_squared() > leash * leash
    }

    #[inline]
    pub(super) fn perceive(&mut self, assessment: Option<Assessment>) {
        self.perception = assessment.map(|assessment| assessment.perception);
        match assessment {
            Some(assessment) => self.approach = assessment.approach,
            None => self.tactic = NavTactic::None,
        }
    }

    /// Whether the enemy remembers anyone that it would go after from any distance.
    #[inline]
    pub(super) fn has_grudge(&self) -> bool {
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
    pub(super) fn take_abandonment(&mut self) -> bool {
        std::mem::take(&mut self.has_lost_strategy)
            && self.state.is_custom()
            && self.hosted_states & self.state.bit() == 0
    }

    pub fn set_patrol(&mut self, points: &[Vec3]) {
        points.clone_into(&mut self.patrol);
        self.next_patrol_point = 0;
    }

    pub fn info(&self, agent: &Agent, clock: &Clock) -> NavEnemyInfo {
        let tactic = match self.swing {
            Some(_) => NavTactic::WindingUp,
            None if self.is_mid_attack(clock) => NavTactic::Recovering,
            None => self.tactic,
        };
        let breach = self
            .pursuit
            .and_then(|pursuit| self.siege?.breach_to(pursuit.target));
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
            is_winding_up: self.swing.is_some(),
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
            self.swing.as_mut().and_then(|swing| swing.area.origin_mut()),
            self.siege.as_mut().and_then(|siege| match &mut siege.verdict {
                Verdict::Breach { entry, .. } => Some(entry),
                Verdict::Pending | Verdict::NoBreach => None,
            }),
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
            .chain(&mut self.patrol)
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.points_mut().for_each(|point| *point += offset);
    }
}
