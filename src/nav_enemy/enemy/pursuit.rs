//! What an enemy remembers of the target that it is after.

use glam::Vec3;

use crate::crowd::plane::greater;
use crate::crowd::{Clock, NavTargetId, Time};
use crate::nav_enemy::{NavReason, Perception};

/// A provoked enemy takes stock this often, in seconds, and gives up when it has not gained for `GAIN_PATIENCE`.
const STOCKTAKING_INTERVAL: f32 = 1.0;
const GAIN_PATIENCE: f32 = 3.5;
/// A smaller gain between two stocktakings is none, in metres.
const MIN_GAIN: f32 = 0.01;
/// A target is on the run if it has moved away within this many seconds. Games move some targets only in the
/// physics step.
const RUNNING_MEMORY: f32 = 0.15;

/// A target that an enemy is pursuing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pursuit {
    pub target: NavTargetId,
    /// Why the enemy picked the target.
    pub reason: NavReason,
    /// Where the enemy last stood within its detection distance of the target.
    pub anchor: Vec3,
    pub seen: Time,
    /// When the target was last reachable.
    pub reached: Option<Time>,
    /// When the target last moved away from the enemy, if the enemy has an attack that tracks.
    pub receded: Option<Time>,
    /// Set while an enemy that was provoked from afar has yet to come within its detection distance.
    pub race: Option<Race>,
    /// Why the enemy should give up, if it should.
    pub loss: Option<NavReason>,
}

/// Where a provoked enemy and its target were when it last took stock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    pub time: Time,
    pub own_position: Vec3,
    pub target_position: Vec3,
    pub last_gain: Time,
}

impl Race {
    /// An enemy is gaining if the gap has shrunk, or if it has covered more ground than its target, as on a detour.
    pub fn take_stock(&mut self, own_position: Vec3, target_position: Vec3, clock: &Clock) {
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
    pub fn is_gaining(&self, clock: &Clock) -> bool {
        self.race
            .is_some_and(|race| clock.since(race.last_gain) <= GAIN_PATIENCE)
    }

    #[inline]
    pub fn is_target_running(&self, clock: &Clock) -> bool {
        self.receded
            .is_some_and(|receded| clock.since(receded) <= RUNNING_MEMORY)
    }
}
