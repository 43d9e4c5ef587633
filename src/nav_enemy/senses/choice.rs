//! Noticing targets, and choosing among them by priority, threat and distance.

use arrayvec::ArrayVec;

use super::reach::{Access, Assessment};
use crate::crowd::plane::lesser;
use crate::crowd::{NavTargetDef, NavTargetId};
use crate::limits::MAX_THREATS;
use crate::nav_enemy::enemy::Pursuit;
use crate::nav_enemy::geometry::{Body, is_within_angle};
use crate::nav_enemy::mind::Mind;
use crate::nav_enemy::{Happening, NavReason, NavState, Temperament};
use crate::senses::Stimulus;

/// An enemy switches to an equal target that is at most this share of the distance to its current one.
const SWITCHING_SHARE: f32 = 0.5;
/// The threat of the current target counts this many times, so that two attackers do not spin the enemy round.
const LOYALTY: f32 = 1.25;

impl Mind<'_> {
    #[inline]
    pub(crate) fn perceive(&mut self, slot: usize) {
        let is_looking = self.context.world.clock.is_look_due(slot);
        if self.enemy.alert.is_some() {
            self.retaliate();
        }
        // A pursuit that was over before the enemy could take it up must not keep it from noticing others.
        let is_calm = !self.enemy.state.keeps_target() && self.enemy.alert.is_none();
        self.enemy
            .pursuit
            .take_if(|pursuit| is_calm && pursuit.loss.is_some());
        if self.enemy.has_grudge() {
            self.turn_on_greatest_threat(is_looking);
        }
        if self.enemy.pursuit.is_some() {
            self.track(is_looking);
            if is_looking && self.context.target_index.len() > 1 {
                self.turn_on_better_target_nearby();
            }
            return;
        }
        let def = &self.enemy.def;
        let is_watchful = matches!(def.temperament, Temperament::Aggressive | Temperament::Timid);
        let is_cheap = def.sight_blockers == 0 && self.context.target_index.is_short();
        if !is_watchful && !self.enemy.is_hosted() {
            self.enemy.perceive(None);
        } else if is_cheap || is_looking || self.enemy.perception.is_some() {
            let noticed = self.notice(def.detect_distance, is_looking, |_, _| true);
            self.enemy.perceive(noticed);
        }
    }

    fn may_pick_fight(&self) -> bool {
        !matches!(self.enemy.state, NavState::Returning | NavState::Fleeing)
    }

    /// Makes an enemy that fights, and has nobody else to fight, pursue whoever hurt it from any distance.
    fn retaliate(&mut self) {
        let hurt = self
            .enemy
            .alert
            .filter(|alert| alert.stimulus == Stimulus::Damage);
        let Some((alert, target)) = hurt.and_then(|alert| Some((alert, alert.attacker?))) else {
            return;
        };
        let present = self.enemy.pursuit;
        let is_free = present.is_none_or(|pursuit| pursuit.target == target || pursuit.loss.is_some());
        let is_hidden = self.find_foe(target).is_some_and(|target| target.hidden);
        if !(self.enemy.def.temperament.fights() && is_free && !is_hidden && self.may_pick_fight()) {
            return;
        }
        let ends = [self.agent.feet(), alert.position];
        let mut pursuit = Pursuit::of_provoker(target, NavReason::Hurt, ends, self.context.world.clock.now);
        if let Some(same) = present.filter(|same| same.target == target) {
            (pursuit.reason, pursuit.reached, pursuit.receded) = (same.reason, same.reached, same.receded);
        }
        self.pursue(pursuit);
    }

    pub(crate) fn pursue(&mut self, pursuit: Pursuit) {
        let previous = self.enemy.pursuit.replace(pursuit);
        if previous.is_some_and(|previous| previous.target != pursuit.target) {
            self.emit(Happening::TargetChanged {
                target: pursuit.target,
                reason: pursuit.reason,
            });
        }
    }

    /// How much the enemy wants to attack a target: its priority and its threat.
    fn appeal_of(&self, id: NavTargetId, target: &NavTargetDef) -> f32 {
        let is_current = self.enemy.pursuit.is_some_and(|pursuit| pursuit.target == id);
        let weight = if is_current { LOYALTY } else { 1.0 };
        target.priority + weight * self.enemy.threats.of(id)
    }

    /// The appeal of the target that the enemy is after, unless it should give that one up.
    fn current_appeal(&self) -> Option<f32> {
        let pursuit = self.enemy.pursuit.filter(|pursuit| pursuit.loss.is_none())?;
        Some(self.appeal_of(pursuit.target, self.find_foe(pursuit.target)?))
    }

    /// Weighs those that the enemy remembers, at any distance, against its current target.
    #[inline(never)]
    fn turn_on_greatest_threat(&mut self, is_looking: bool) {
        let (clock, targets) = (self.context.world.clock, self.context.world.targets);
        self.enemy.threats.fade(clock.seconds);
        self.enemy.assigned.take_if(|&mut id| !targets.all.contains(id));
        if self.enemy.extras.pending_attack.is_some() || !self.may_pick_fight() {
            return;
        }
        let (current, assigned) = (
            self.enemy.pursuit.map(|pursuit| pursuit.target),
            self.enemy.assigned,
        );
        let threats = self.enemy.threats.0.iter().map(|threat| threat.target);
        let remembered: ArrayVec<_, { MAX_THREATS + 1 }> = threats.chain(assigned).collect();
        let (mut best, mut to_beat) = (None, self.current_appeal().unwrap_or(f32::NEG_INFINITY));
        for id in remembered.into_iter().filter(|&id| Some(id) != current) {
            let Some(target) = self.find_foe(id).filter(|target| !target.hidden) else {
                continue;
            };
            let appeal = self.appeal_of(id, target);
            let reason = match Some(id) == assigned {
                true if appeal >= to_beat => NavReason::Assigned,
                false if appeal > to_beat && self.can_turn_on(id, target, is_looking) => NavReason::Threat,
                _ => continue,
            };
            let ends = [self.agent.feet(), target.position];
            (best, to_beat) = (Some(Pursuit::of_provoker(id, reason, ends, clock.now)), appeal);
        }
        if let Some(pursuit) = best {
            self.pursue(pursuit);
        }
    }

    fn can_turn_on(&mut self, id: NavTargetId, target: &NavTargetDef, is_looking: bool) -> bool {
        // A host is asked about one target at a time, so the enemy learns the answer only by turning on it.
        if self.agent.mesh().is_none() {
            return true;
        }
        let Assessment {
            perception, access, ..
        } = self.assess(id, target, is_looking);
        access == Access::Some && self.enemy.can_get_at(&perception)
    }

    /// Switches to a target in sight that has a higher priority, or to an equal one that is far nearer.
    fn turn_on_better_target_nearby(&mut self) {
        let enemy = &*self.enemy;
        let is_choosy =
            enemy.def.temperament == Temperament::Aggressive && enemy.extras.pending_attack.is_none();
        let Some(current) = enemy.perception.filter(|_| is_choosy) else {
            return;
        };
        let to_beat = self.current_appeal().unwrap_or(f32::NEG_INFINITY);
        if self.agent.mesh().is_none() {
            return self.turn_on_higher_priority_by_host(current.target, to_beat);
        }
        let is_settled = current.in_reach || enemy.assigned == Some(current.target);
        let near = lesser(SWITCHING_SHARE * current.distance, enemy.def.detect_distance);
        let is_other = |id| id != current.target;

        let mut found = None;
        if self.context.target_index.top_priority() > to_beat {
            let is_better = |id, target: &NavTargetDef| is_other(id) && target.priority > to_beat;
            let better = self.notice(enemy.def.detect_distance, true, is_better);
            found = better.map(|better| (better, NavReason::Priority));
        }
        if found.is_none() && !is_settled {
            let is_equal = |id, target: &NavTargetDef| is_other(id) && target.priority >= to_beat;
            found = self
                .notice(near, true, is_equal)
                .map(|nearer| (nearer, NavReason::Nearer));
        }
        if let Some((better, reason)) = found.filter(|(better, _)| self.enemy.can_get_at(&better.perception))
        {
            let now = self.context.world.clock.now;
            self.pursue(Pursuit::of_noticed(
                &better.perception,
                reason,
                self.agent.feet(),
                now,
            ));
            self.enemy.perceive(Some(better));
        }
    }

    /// The host's answers about the current target must keep coming, so the other is asked about as a point.
    fn turn_on_higher_priority_by_host(&mut self, current: NavTargetId, to_beat: f32) {
        let (context, feet, def) = (self.context, self.agent.feet(), &self.enemy.def);
        if context.target_index.top_priority() <= to_beat {
            return;
        }
        let foes = context.teams.foes_of(def.team);
        let best = context.target_index.best(feet, def.detect_distance, foes, |id| {
            let target = context.world.targets.all.find(id)?;
            let distance = Body::of(target, context.world.colliders).distance_from(feet);
            (id != current && target.priority > to_beat && self.can_see(target))
                .then_some(((id, target), distance))
        });
        if let Some((id, target)) = best.filter(|(_, target)| self.is_reachable_by_host(target)) {
            let now = context.world.clock.now;
            self.pursue(Pursuit::of_provoker(
                id,
                NavReason::Priority,
                [feet, target.position],
                now,
            ));
        }
    }

    #[inline]
    fn can_see(&self, target: &NavTargetDef) -> bool {
        target.agent != Some(self.agent.id)
            && is_within_angle(self.agent, target.position, self.enemy.def.sight_angle)
            && !self.is_hidden(target)
    }

    /// Of the foes within `range` that the enemy can see, the nearest with the highest priority. An enemy that
    /// would chase must also be able to reach the foe.
    #[inline]
    fn notice(
        &mut self,
        range: f32,
        is_looking: bool,
        is_wanted: impl Fn(NavTargetId, &NavTargetDef) -> bool,
    ) -> Option<Assessment> {
        let context = self.context;
        let foes = context.teams.foes_of(self.enemy.def.team);
        context.target_index.best(self.agent.feet(), range, foes, |id| {
            let target = context.world.targets.all.find(id)?;
            if !is_wanted(id, target) || !self.can_see(target) {
                return None;
            }
            let assessment = self.assess(id, target, is_looking);
            let would_chase =
                self.enemy.def.temperament == Temperament::Aggressive && !self.enemy.is_hosted();
            (!would_chase || self.enemy.can_get_at(&assessment.perception))
                .then_some((assessment, assessment.perception.distance))
        })
    }
}
