//! Keeping track of the target that an enemy is after, and deciding when it is lost.

use glam::Vec3;

use super::lines::Aim;
use super::mind::Mind;
use super::reach::{Access, Assessment};
use super::{NavReason, NavState, NavTactic, Perception};
use crate::crowd::plane::{flat, greater};
use crate::crowd::{Clock, NavTargetDef, NavTargetId, Time};

/// A target is lost at this many times the detection distance, so that no state flickers at the boundary.
const LOSING_MARGIN: f32 = 1.1;
/// A provoked enemy takes stock this often, in seconds, and gives up when it has not gained for `GAIN_PATIENCE`.
const STOCKTAKING_INTERVAL: f32 = 1.0;
const GAIN_PATIENCE: f32 = 3.5;
/// A smaller gain between two stocktakings is none, in metres.
const MIN_GAIN: f32 = 0.01;
/// A target is on the run if it has moved away within this many seconds. Games move some targets only in the
/// physics step.
const RUNNING_MEMORY: f32 = 0.15;
/// A target that moves away by less in a tick stands, in metres.
const MIN_RETREAT: f32 = 0.001;

/// A target that an enemy is pursuing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pursuit {
    pub target: NavTargetId,
    /// Why the enemy picked the target.
    pub reason: NavReason,
    /// Where the enemy last stood within its detection distance of the target.
    pub anchor: Vec3,
    pub seen: Time,
    /// When the target was last reachable.
    pub reached: Option<Time>,
    /// When the target last moved away from the enemy.
    pub receded: Option<Time>,
    /// Set while an enemy that was provoked from afar has yet to come within its detection distance.
    pub race: Option<Race>,
    /// Why the enemy should give up, if it should.
    pub loss: Option<NavReason>,
}

/// Where a provoked enemy and its target were when it last took stock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Race {
    pub time: Time,
    pub own_position: Vec3,
    pub target_position: Vec3,
    pub last_gain: Time,
}

impl Race {
    /// An enemy is gaining if the gap has shrunk, or if it has covered more ground than its target, as on a detour.
    fn take_stock(&mut self, own_position: Vec3, target_position: Vec3, clock: &Clock) {
        if clock.since(self.time) < STOCKTAKING_INTERVAL {
            return;
        }
        let closed =
            self.own_position.distance(self.target_position) - own_position.distance(target_position);
        let outran =
            own_position.distance(self.own_position) - target_position.distance(self.target_position);
        if greater(closed, outran) > MIN_GAIN {
            self.last_gain = clock.now;
        }
        (self.time, self.own_position, self.target_position) = (clock.now, own_position, target_position);
    }
}

impl Pursuit {
    /// The pursuit of a target that the enemy has noticed from `feet`.
    pub fn of_noticed(noticed: &Perception, reason: NavReason, feet: Vec3, now: Time) -> Self {
        Self {
            target: noticed.target,
            reason,
            anchor: feet,
            seen: now,
            reached: noticed.reachable.then_some(now),
            receded: None,
            race: None,
            loss: None,
        }
    }

    /// The pursuit of a target that has provoked the enemy from `source`, which may be any distance away.
    pub fn of_provoker(target: NavTargetId, reason: NavReason, [feet, source]: [Vec3; 2], now: Time) -> Self {
        Self {
            target,
            reason,
            anchor: source,
            seen: now,
            reached: None,
            receded: None,
            race: Some(Race {
                time: now,
                own_position: feet,
                target_position: source,
                last_gain: now,
            }),
            loss: None,
        }
    }

    pub fn points_mut(&mut self) -> impl Iterator<Item = &mut Vec3> {
        let ends = self
            .race
            .iter_mut()
            .flat_map(|race| [&mut race.own_position, &mut race.target_position]);
        ends.chain([&mut self.anchor])
    }

    #[inline]
    pub fn is_target_running(&self, clock: &Clock) -> bool {
        self.receded
            .is_some_and(|receded| clock.since(receded) <= RUNNING_MEMORY)
    }
}

impl<'a> Mind<'a> {
    /// A target that the enemy may attack: a foe, or whatever it has been sent after.
    #[inline]
    pub(super) fn find_foe(&self, id: NavTargetId) -> Option<&'a NavTargetDef> {
        let (context, enemy) = (self.context, &*self.enemy);
        context.world.targets.all.find(id).filter(|target| {
            target.enabled
                && (context.teams.is_hostile(enemy.def.team, target.team) || enemy.assigned == Some(id))
        })
    }

    #[inline]
    pub(super) fn track(&mut self, is_looking: bool) {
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

    pub(super) fn is_hidden(&self, target: &NavTargetDef) -> bool {
        let lines = self.lines();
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
        if before.is_some_and(|before| retreat(before) > MIN_RETREAT * seen.distance) {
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
            let losing_distance = LOSING_MARGIN * greater(def.detect_distance, self.enemy.ranges().ranged);
            let is_gaining = |race: Race| clock.since(race.last_gain) <= GAIN_PATIENCE;
            seen.distance > losing_distance
                && pursuit.anchor.distance(assessment.approach.facing_point) > losing_distance
                && !pursuit.race.is_some_and(is_gaining)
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
