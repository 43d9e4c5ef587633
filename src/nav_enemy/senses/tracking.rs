//! Keeping track of the target that an enemy is after, and deciding when it is lost.

use glam::Vec3;

use super::reach::{Access, Assessment};
use crate::crowd::plane::{flat, greater};
use crate::crowd::{Agent, Clock, NavTargetDef, Place};
use crate::nav_enemy::enemy::{Enemy, Pursuit};
use crate::nav_enemy::geometry::{Aim, Body, grown_range};
use crate::nav_enemy::mind::{Mind, ThinkContext};
use crate::nav_enemy::{NavReason, NavState, NavTactic, Perception};

/// A target is lost at this many times the detection distance, so that no state flickers at the boundary.
const LOSING_MARGIN: f32 = 1.1;
/// An enemy thinks in every step once its target is within this many metres of its range.
const NEARLY_IN_RANGE: f32 = 1.0;
/// A target that moves away by less in a tick stands, in metres.
const MIN_RETREAT: f32 = 0.001;

impl Mind<'_> {
    #[inline]
    pub(crate) fn track(&mut self, is_looking: bool) {
        let Some(id) = self.enemy.pursuit.as_ref().map(|pursuit| pursuit.target) else {
            return;
        };
        let Some(target) = self.find_foe(id) else {
            self.enemy.perceive(None);
            return self.set_loss(Some(NavReason::TargetGone));
        };
        let before = self.enemy.perception.filter(|before| before.target == id);
        let assessment = self.assess(id, target, is_looking || before.is_none());
        let is_assigned = self.enemy.assigned == Some(id);
        let is_seen = !target.hidden
            && (self.enemy.def.sight_blockers == 0 || is_assigned || is_looking && !self.is_hidden(target));
        self.note_progress(&assessment, before, is_seen);
        let loss = self.loss_of(&assessment, is_looking, is_assigned);
        self.set_loss(loss);
        self.enemy.perceive(Some(assessment));
        if self.enemy.def.breaks_obstacles {
            self.ask_for_siege_plan(id);
        }
        if target.max_attackers > 0 || self.enemy.turn.is_some() {
            self.review_turn(id, target);
        }
    }

    #[inline]
    fn set_loss(&mut self, loss: Option<NavReason>) {
        if let Some(pursuit) = &mut self.enemy.pursuit {
            pursuit.loss = loss;
        }
    }

    pub(crate) fn is_hidden(&self, target: &NavTargetDef) -> bool {
        let lines = self.line_tests();
        lines.is_hidden(
            lines.eye_above(self.agent.feet()),
            &Aim::at_target(target, lines.world),
        )
    }

    #[inline]
    fn note_progress(&mut self, assessment: &Assessment, before: Option<Perception>, is_seen: bool) {
        let (clock, feet, seen) = (
            self.context.world.clock,
            self.agent.feet(),
            &assessment.perception,
        );
        let enemy = &mut *self.enemy;
        let tracks = enemy.attacks().any(|attack| attack.def.tracks());
        let Some(pursuit) = &mut enemy.pursuit else { return };
        if is_seen {
            pursuit.seen = clock.now;
            enemy.last_known = seen.position;
        }
        if seen.reachable {
            pursuit.reached = Some(clock.now);
        }
        let retreat =
            |before: Perception| flat(seen.position - before.position).dot(flat(seen.position - feet));
        if tracks && before.is_some_and(|before| retreat(before) > MIN_RETREAT * seen.distance) {
            pursuit.receded = Some(clock.now);
        }
        if seen.distance < enemy.def.detect_distance {
            (pursuit.anchor, pursuit.race) = (feet, None);
        } else if let Some(race) = &mut pursuit.race {
            race.take_stock(feet, seen.position, clock);
            if enemy.state == NavState::Stunned || enemy.tactic == NavTactic::Breaking || seen.in_reach {
                race.last_gain = clock.now;
            }
        }
    }

    #[inline]
    fn loss_of(&self, assessment: &Assessment, is_looking: bool, is_assigned: bool) -> Option<NavReason> {
        let (clock, def) = (self.context.world.clock, &self.enemy.def);
        let (pursuit, seen) = (self.enemy.pursuit.as_ref()?, &assessment.perception);
        let is_unreachable = || {
            let is_long_ago = |reached| clock.since(reached) > def.reach_memory;
            assessment.access == Access::None && pursuit.reached.is_none_or(is_long_ago)
        };
        let is_lost = || {
            self.enemy
                .is_too_far(seen.distance, assessment.approach.facing_point, clock)
        };
        if !is_assigned && is_unreachable() {
            Some(NavReason::TargetUnreachable)
        } else if !is_assigned && is_lost() {
            Some(NavReason::TargetLost)
        } else if is_looking && clock.since(pursuit.seen) > def.sight_memory {
            Some(NavReason::TargetHidden)
        } else {
            None
        }
    }
}

impl Enemy {
    /// Whether the target that the enemy is pursuing, which is at `position`, has got away.
    #[inline]
    fn is_too_far(&self, distance: f32, position: Vec3, clock: &Clock) -> bool {
        let losing_distance = LOSING_MARGIN * greater(self.def.detect_distance, self.ranges().ranged);
        let has_got_away = |pursuit: &Pursuit| {
            pursuit.anchor.distance(position) > losing_distance && !pursuit.is_gaining(clock)
        };
        distance > losing_distance && self.pursuit.as_ref().is_some_and(has_got_away)
    }

    /// Between its looks, an enemy that runs after a distant target only notes where that is. Most of a horde does
    /// no more in most steps. Returns false if the enemy has anything to decide.
    #[inline]
    pub fn chases_undisturbed(&mut self, agent: &Agent, context: &ThinkContext) -> bool {
        let is_only_chasing = self.state == NavState::Attacking
            && self.tactic == NavTactic::Chasing
            && self.approach.can_walk_up
            && self.alert.is_none()
            && self.threats.is_empty()
            && !self.is_hosted()
            && matches!(agent.place, Place::OnMesh(_));
        let pursuit = self
            .pursuit
            .as_ref()
            .filter(|pursuit| is_only_chasing && pursuit.loss.is_none());
        let Some((id, target)) =
            pursuit.and_then(|pursuit| Some((pursuit.target, self.find_foe(pursuit.target, context)?)))
        else {
            return false;
        };
        let (feet, body) = (agent.feet(), Body::of(target, context.world.colliders));
        let distance = body.distance_from(feet);
        let range = grown_range(self.ranges().longest(), agent, self.approach.contact_distance);
        let is_plain = body.as_character().is_some() && !target.hidden && target.max_attackers == 0;
        let may_give_up = || {
            self.is_too_far(distance, target.position, context.world.clock)
                || self.is_beyond_leash(agent.location.point)
        };
        if !is_plain || distance < range + NEARLY_IN_RANGE || self.assigned != Some(id) && may_give_up() {
            return false;
        }
        if let (Some(pursuit), Some(seen)) = (&mut self.pursuit, &mut self.perception) {
            (seen.position, seen.distance, self.approach.facing_point) =
                (target.position, distance, target.position);
            if distance < self.def.detect_distance {
                pursuit.anchor = feet;
            }
        }
        if self.def.sight_blockers == 0 {
            self.last_known = target.position;
        }
        true
    }
}
