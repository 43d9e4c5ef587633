//! When each state ends, and what follows it. These rules change nothing, so a host can be shown them too.

use super::Enemy;
use crate::crowd::{Agent, Clock, Journey};
use crate::nav_enemy::{NavReason, NavState, Perception, Temperament};
use crate::senses::Stimulus;

/// An enemy abandons a trip on which it has made no progress for this many seconds.
const PATIENCE: f32 = 3.0;

type Transition = Option<(NavState, NavReason)>;

impl Enemy {
    /// The state that the built-in behaviour would change to, and why.
    #[inline]
    pub(crate) fn proposal(&self, agent: &Agent, clock: &Clock) -> Transition {
        let awaits_navmesh = || self.awaits_navmesh_until.is_some_and(|until| clock.now <= until);
        self.next_state(agent, clock)
            .filter(|&(_, reason)| !(awaits_navmesh() && may_come_of_missing_ground(reason)))
    }

    #[inline]
    fn next_state(&self, agent: &Agent, clock: &Clock) -> Transition {
        match self.state {
            NavState::Attacking => self.after_attacking(agent, clock),
            NavState::Idle => self.reaction().or_else(|| self.after_waiting(agent, clock)),
            NavState::Wandering | NavState::Patrolling => self
                .reaction()
                .or_else(|| Some((NavState::Idle, trip_outcome(agent)?))),
            NavState::Searching => self.reaction().or_else(|| {
                self.is_wait_over(clock)
                    .then_some((NavState::Idle, NavReason::SearchOver))
            }),
            NavState::Returning => Some((NavState::Idle, trip_outcome(agent)?)),
            NavState::Fleeing => {
                let has_fled = self.until.is_some() && trip_outcome(agent).is_some();
                (has_fled && !self.feels_threatened()).then_some((NavState::Idle, NavReason::Escaped))
            }
            NavState::Stunned => self.is_wait_over(clock).then(|| {
                let next = if self.is_pursuing() {
                    NavState::Attacking
                } else {
                    NavState::Idle
                };
                (next, NavReason::StunOver)
            }),
            _ => None,
        }
    }

    #[inline]
    fn is_pursuing(&self) -> bool {
        self.pursuit.is_some_and(|pursuit| pursuit.loss.is_none())
    }

    /// Whether a chase could end in an attack without the enemy passing its leash.
    #[inline]
    pub(crate) fn can_get_at(&self, target: &Perception) -> bool {
        let leash = self.def.leash_distance;
        target.reachable
            && (leash == 0.0 || target.position.distance(self.home) < leash + self.ranges().longest())
    }

    fn feels_threatened(&self) -> bool {
        let is_timid = self.def.temperament == Temperament::Timid;
        is_timid && self.perception.is_some() || self.alert_reaction().is_some()
    }

    /// What a calm enemy does about the things that it has noticed.
    #[inline]
    fn reaction(&self) -> Transition {
        if let Some(pursuit) = self.pursuit.as_ref().filter(|pursuit| pursuit.loss.is_none()) {
            return Some((NavState::Attacking, pursuit.reason));
        }
        match (self.def.temperament, &self.perception) {
            (Temperament::Aggressive, Some(noticed))
                if self.pursuit.is_none() && self.can_get_at(noticed) =>
            {
                Some((NavState::Attacking, NavReason::TargetNoticed))
            }
            (Temperament::Timid, Some(_)) => Some((NavState::Fleeing, NavReason::TargetNoticed)),
            _ => self.alert_reaction(),
        }
    }

    #[inline]
    fn alert_reaction(&self) -> Transition {
        let is_hurt = self.alert?.stimulus == Stimulus::Damage;
        let reason = if is_hurt {
            NavReason::Hurt
        } else {
            NavReason::Heard
        };
        match (self.def.temperament, is_hurt) {
            (Temperament::Aggressive, _) | (Temperament::Defensive, true) => {
                Some((NavState::Searching, reason))
            }
            (Temperament::Timid, _) | (Temperament::Passive, true) => Some((NavState::Fleeing, reason)),
            (Temperament::Defensive | Temperament::Passive, false) => None,
        }
    }

    /// Whether the end of a wait would send the enemy anywhere.
    #[inline]
    pub(crate) fn has_somewhere_to_go(&self, agent: &Agent) -> bool {
        self.def.max_wander_distance > 0.0
            || !self.patrol.is_empty()
            || self.is_beyond_leash(agent.location.point)
    }

    #[inline]
    fn after_waiting(&self, agent: &Agent, clock: &Clock) -> Transition {
        if !self.is_wait_over(clock) {
            None
        } else if !self.patrol.is_empty() && !agent.is_off_mesh() {
            Some((NavState::Patrolling, NavReason::WaitOver))
        } else if self.is_beyond_leash(agent.location.point) && !agent.is_off_mesh() {
            Some((NavState::Returning, NavReason::Leash))
        } else {
            (self.def.max_wander_distance > 0.0).then_some((NavState::Wandering, NavReason::WaitOver))
        }
    }

    #[inline]
    fn after_attacking(&self, agent: &Agent, clock: &Clock) -> Transition {
        let loss = self
            .pursuit
            .as_ref()
            .map_or(Some(NavReason::TargetGone), |pursuit| pursuit.loss);
        let is_engaged = self.is_mid_attack(clock) || self.perception.is_some_and(|target| target.in_reach);
        if is_engaged && loss != Some(NavReason::TargetGone) {
            return None;
        }
        let is_assigned = || {
            self.pursuit
                .is_some_and(|pursuit| Some(pursuit.target) == self.assigned)
        };
        if self.is_beyond_leash(agent.location.point) && !is_assigned() {
            return Some((NavState::Returning, NavReason::Leash));
        }
        let reason = loss?;
        let is_worth_a_search = matches!(reason, NavReason::TargetLost | NavReason::TargetHidden);
        let searches = is_worth_a_search && self.def.search_time > 0.0;
        Some((
            if searches {
                NavState::Searching
            } else {
                NavState::Wandering
            },
            reason,
        ))
    }
}

/// Whether the reason could go away if the enemy and its target had the navmesh that they were saved on.
fn may_come_of_missing_ground(reason: NavReason) -> bool {
    use NavReason::{Leash, NoProgress, OffMesh, TargetHidden, TargetLost, TargetUnreachable};
    matches!(
        reason,
        OffMesh | NoProgress | Leash | TargetLost | TargetHidden | TargetUnreachable
    )
}

/// Why a trip to a point is over, if it is. A trip is never over while its path is pending.
#[inline]
pub(crate) fn trip_outcome(agent: &Agent) -> Option<NavReason> {
    match agent.journey {
        Journey::None | Journey::Holding => Some(NavReason::NoDestination),
        Journey::Arrived | Journey::Returning => Some(NavReason::Arrived),
        Journey::Blocked | Journey::Queued => Some(NavReason::NoProgress),
        _ if agent.is_off_mesh() => Some(NavReason::OffMesh),
        Journey::Moving if agent.progress.stalled_seconds > PATIENCE => Some(NavReason::NoProgress),
        Journey::Moving | Journey::Pending => None,
    }
}
