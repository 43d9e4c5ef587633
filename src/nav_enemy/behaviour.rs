//! The state machine of one enemy: entering states, and acting in them.

use super::destinations::{DrawPurpose, Drawn};
use super::enemy::{Draws, Pursuit, trip_outcome};
use super::mind::Mind;
use super::{Happening, NavDecision, NavReason, NavState, NavTactic};
use crate::crowd::plane::greater;
use crate::crowd::{Goal, NavTargetId, Place};
use crate::fsm::{Check, Machine, Step};

/// An enemy that found nowhere to go tries again no sooner than this, in seconds.
const RETRY_SECONDS: f32 = 0.5;

impl Machine for Mind<'_> {
    #[inline]
    fn check(&mut self) -> Check {
        if self.enemy.is_hosted() {
            return Check::AskHost;
        }
        self.check_built_in()
    }

    #[inline]
    fn act(&mut self) {
        match self.enemy.state {
            NavState::Attacking => self.fight(),
            NavState::Fleeing => self.flee(),
            NavState::Searching if self.enemy.until.is_none() && trip_outcome(self.agent).is_some() => {
                self.agent.halt();
                self.enemy.until = Some(self.context.world.clock.after(self.enemy.def.search_time));
            }
            _ => {}
        }
        // A stunned enemy remembers who hit it.
        if self.enemy.state != NavState::Stunned {
            self.enemy.alert = None;
        }
    }
}

impl Mind<'_> {
    #[inline]
    pub(crate) fn think(&mut self, slot: usize) {
        if matches!(self.agent.place, Place::OnLink(..)) {
            return;
        }
        if self.enemy.take_abandonment() {
            self.enter(NavState::Idle, NavReason::Commanded);
        }
        self.perceive(slot);
        if self.enemy.extras.pending_attack.is_some() {
            self.advance_wind_up();
        }
        // A state that the host decides waits for `apply_decision`, and the built-in states never hand over
        // in a loop.
        Step::default().run(self);
    }

    pub fn apply_decision(&mut self, decision: NavDecision) {
        let now = self.context.world.clock.now;
        if !matches!(decision, NavDecision::BuiltIn | NavDecision::Continue) {
            self.enemy.tactic = NavTactic::None;
        }
        match (decision, self.target_as_victim()) {
            (NavDecision::Continue, _) => {}
            (NavDecision::BuiltIn, _) => {
                let check = self.check_built_in();
                Step::default().resume(self, check);
                return;
            }
            (NavDecision::ChangeState(state), _) => {
                if state != self.enemy.state {
                    self.change_to(state, NavReason::Commanded);
                }
                return;
            }
            (NavDecision::MoveTo { point, speed }, _) => {
                self.agent.speed = speed;
                if self.agent.goal != Goal::Point(point) {
                    self.agent.head_for(Goal::Point(point), speed, now);
                }
            }
            (NavDecision::Chase { speed }, Some(seen)) => self.agent.chase(seen.target, speed, now),
            (NavDecision::Face, Some(seen)) => self.face(&seen),
            (NavDecision::Attack, Some(seen)) => self.attack_as_ordered(&seen, None),
            (NavDecision::UseAttack(index), Some(seen)) => {
                self.attack_as_ordered(&seen, Some(index as usize))
            }
            (NavDecision::Stand, _) | (_, None) => self.agent.halt(),
        }
        self.enemy.alert = None;
    }

    pub fn refresh_speed(&mut self) {
        self.agent.speed = match self.enemy.state {
            _ if self.enemy.is_hosted() => self.agent.speed,
            NavState::Wandering | NavState::Patrolling => self.enemy.def.walk_speed,
            _ => self.enemy.def.run_speed,
        };
    }

    /// Sends the enemy after a target from any distance, and makes it forget its threats. With none, the enemy's
    /// own senses decide again.
    pub fn assign(&mut self, target: Option<NavTargetId>) {
        self.enemy.assigned = target;
        let Some((id, target)) = target.and_then(|id| Some((id, self.find_foe(id)?))) else {
            return;
        };
        self.enemy.threats.clear();
        if !target.hidden {
            let (ends, now) = ([self.agent.feet(), target.position], self.context.world.clock.now);
            self.pursue(Pursuit::of_provoker(id, NavReason::Assigned, ends, now));
            self.enemy.perception.take_if(|seen| seen.target != id);
            self.enemy.tactic = NavTactic::None;
            if matches!(self.enemy.state, NavState::Returning | NavState::Fleeing) {
                self.enter(NavState::Attacking, NavReason::Assigned);
            }
        }
    }

    /// Stuns the enemy. A second stun never shortens the first.
    pub fn stun(&mut self, seconds: f32) {
        if self.enemy.state != NavState::Stunned {
            self.enter(NavState::Stunned, NavReason::Stunned);
        }
        let end = self.context.world.clock.after(seconds);
        self.enemy.until = Some(self.enemy.until.filter(|&until| until > end).unwrap_or(end));
    }

    #[inline]
    fn check_built_in(&mut self) -> Check {
        match self.enemy.proposal(self.agent, self.context.world.clock) {
            None => Check::Stay,
            Some((state, reason)) => self.change_to(state, reason),
        }
    }

    fn change_to(&mut self, state: NavState, reason: NavReason) -> Check {
        let gives_up = self.enemy.state == NavState::Attacking;
        if state == NavState::Wandering && matches!(reason, NavReason::WaitOver | NavReason::Commanded) {
            return self.start_wandering(reason);
        }
        self.enter(state, reason);
        if gives_up { Check::Finish } else { Check::HandOver }
    }

    fn start_wandering(&mut self, reason: NavReason) -> Check {
        match self.draw_point(DrawPurpose::Wander) {
            Drawn::Point(point) => {
                self.enter(NavState::Wandering, reason);
                self.go_to(point, self.enemy.def.walk_speed);
                self.enemy.has_reported_no_point = false;
            }
            drawn => {
                if self.enemy.state != NavState::Idle {
                    self.enter(NavState::Idle, reason);
                    self.enemy.until = Some(self.context.world.clock.now);
                }
                if let Drawn::Nothing(reason) = drawn {
                    self.stay_idle(reason);
                }
            }
        }
        Check::Stay
    }

    fn stay_idle(&mut self, reason: NavReason) {
        if !std::mem::replace(&mut self.enemy.has_reported_no_point, true) {
            self.emit(Happening::NoWanderPoint { reason });
        }
        let wait = greater(self.enemy.def.max_wander_wait_time, RETRY_SECONDS);
        self.enemy.until = Some(self.context.world.clock.after(wait));
    }

    fn enter(&mut self, state: NavState, reason: NavReason) {
        let clock = self.context.world.clock;
        self.interrupt_attack();
        let from = std::mem::replace(&mut self.enemy.state, state);
        if from != state {
            let pursued = self.enemy.pursuit.map(|pursuit| pursuit.target);
            let target = pursued.or(self.enemy.perception.map(|noticed| noticed.target));
            self.emit(Happening::StateChanged {
                from,
                to: state,
                reason,
                target,
            });
            self.enemy.entered = clock.now;
            self.agent.mark_changed(clock);
        }
        let enemy = &mut *self.enemy;
        if from == NavState::Patrolling && state == NavState::Idle {
            enemy.next_patrol_point = enemy.next_patrol_point.wrapping_add(1);
        }
        (enemy.reason, enemy.until, enemy.draws) = (reason, None, Draws::default());
        if let Some(host) = self.agent.host_mut() {
            host.probes.drop_point_question();
        }
        (enemy.tactic, enemy.turn) = (NavTactic::None, None);
        if let Some(pursuit) = enemy.pursuit.take_if(|_| !state.keeps_target()) {
            enemy.perception = None;
            enemy.extras.drop_siege_if(|_| true);
            // A target that comes down from its roof is still a threat. A host would have to be asked about it.
            if pursuit.loss != Some(NavReason::TargetUnreachable) || self.agent.mesh().is_none() {
                enemy.threats.forget(pursuit.target);
            }
        }
        self.begin(state);
    }

    fn begin(&mut self, state: NavState) {
        let clock = self.context.world.clock;
        let enemy = &mut *self.enemy;
        let (walk, run) = (enemy.def.walk_speed, enemy.def.run_speed);
        match state {
            NavState::Attacking => {
                let feet = self.agent.feet();
                let pursue =
                    |noticed| Pursuit::of_noticed(&noticed, NavReason::TargetNoticed, feet, clock.now);
                enemy.pursuit = enemy.pursuit.or(enemy.perception.map(pursue));
            }
            NavState::Searching => {
                let place = enemy
                    .alert
                    .take()
                    .map_or(enemy.last_known, |alert| alert.position);
                enemy.last_known = place;
                self.go_to(place, run);
            }
            NavState::Returning => self.go_to(self.enemy.home, run),
            NavState::Patrolling if !enemy.patrol.is_empty() => {
                let point = enemy.patrol[enemy.next_patrol_point as usize % enemy.patrol.len()];
                self.go_to(point, walk);
            }
            NavState::Idle => {
                enemy.begin_wait(clock);
                self.agent.halt();
            }
            NavState::Stunned => {
                enemy.until = Some(clock.now);
                self.agent.halt();
                self.agent.velocity = glam::Vec2::ZERO;
            }
            _ => self.agent.halt(),
        }
    }

    /// Runs from the threat, picking a new point whenever the last one is reached.
    fn flee(&mut self) {
        let clock = self.context.world.clock;
        let enemy = &mut *self.enemy;
        let alerted = enemy.alert.map(|alert| alert.position);
        if let Some(threat) = alerted.or(enemy.perception.map(|noticed| noticed.position)) {
            enemy.last_known = threat;
        }
        let needs_a_point = enemy.is_wait_over(clock) && trip_outcome(self.agent).is_some();
        if enemy.until.is_some() && !needs_a_point {
            return;
        }
        self.enemy.until = match self.draw_point(DrawPurpose::Flee) {
            Drawn::Point(point) => {
                self.go_to(point, self.enemy.def.run_speed);
                Some(clock.now)
            }
            Drawn::Nothing(_) => Some(clock.after(RETRY_SECONDS)),
            Drawn::Waiting => None,
        };
    }
}
