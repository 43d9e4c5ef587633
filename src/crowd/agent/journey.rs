//! How an agent's journey starts, changes and ends.

use glam::{Vec2, Vec3};

use super::{
    Agent, AgentEvent, BlockedReason, Course, Ending, Goal, Journey, Place, Progress, Route, Straying,
};
use crate::crowd::NavTargetId;
use crate::crowd::clock::Time;
use crate::crowd::plane::{flat, flat_distance, greater, rounding_at, split};
use crate::crowd::scales::{MAX_RETRIES, NEAR};

impl Agent {
    /// Whether the agent's journey is over, and it is near where that ended or will go back there.
    pub fn is_where_it_settled(&self) -> bool {
        let is_near = self.settled_at.distance(self.location.point) <= self.def.radius;
        self.keeps_place || is_near && matches!(self.journey, Journey::Arrived | Journey::Blocked)
    }

    /// Sends a follower after its target again, if it had stopped and has since been knocked back or warped
    /// away.
    pub fn follow_again_if_displaced(&mut self, now: Time) {
        let has_ended = matches!(self.journey, Journey::Arrived | Journey::Blocked);
        if has_ended && matches!(self.goal, Goal::Target(_)) && !self.is_where_it_settled() {
            self.want_route(now);
        }
    }

    /// Whether the agent has a new destination, and no route to it yet.
    pub fn is_on_old_route(&self) -> bool {
        self.replan_since.is_some()
            && self.journey != Journey::Returning
            && matches!(self.goal, Goal::Point(point) if point != self.route.planned_for)
    }

    /// The length of the path that is left, if there is a path.
    pub fn remaining_distance(&self) -> Option<f32> {
        let position = self.location.point;
        match (&self.place, self.journey) {
            (_, Journey::None | Journey::Pending) => None,
            _ if self.is_on_old_route() => None,
            (Place::Host(host), _) => Some(host.remaining),
            (Place::OnLink(_, crossing), _) => {
                let crossed = crossing.length - position.distance(crossing.exit);
                Some(greater(self.progress.mark - crossed, 0.0))
            }
            _ => Some(greater(self.route.remaining(position), 0.0)),
        }
    }

    /// Sets out for a goal. An agent that is under way keeps going until its new route is ready.
    pub fn head_for(&mut self, goal: Goal, speed: f32, now: Time) {
        self.speed = speed;
        let is_under_way = matches!(self.journey, Journey::Pending | Journey::Moving | Journey::Queued);
        if goal == self.goal && is_under_way {
            return;
        }
        self.goal = goal;
        self.wanted_facing = Vec2::ZERO;
        (self.keeps_place, self.course.memory.retries) = (false, 0);
        self.progress = Progress::starting_at(self.route.remaining(self.location.point));
        if self.journey != Journey::Moving || self.mesh().is_none() {
            self.journey = Journey::Pending;
        }
        self.want_route(now);
    }

    /// Follows a target. Once the agent has set out, the crowd replans by itself when the target moves.
    #[inline]
    pub fn chase(&mut self, target: NavTargetId, speed: f32, now: Time) {
        self.speed = speed;
        if self.goal != Goal::Target(target) || self.journey == Journey::Holding {
            self.head_for(Goal::Target(target), speed, now);
        }
    }

    #[inline]
    pub fn want_route(&mut self, now: Time) {
        self.replan_since.get_or_insert(now);
    }

    pub fn stray(&mut self, straying: Straying, now: Time) {
        self.straying = self.straying.max(straying);
        self.want_route(now);
    }

    /// Follows a newly planned route, which does not count as progress.
    pub fn take_route(&mut self, mut route: Route, planned_for: Vec3) {
        route.begin_leg(self.def.radius);
        let position = self.location.point;
        let remaining = route.remaining(position);
        let is_same_journey = !self.is_rerouted && planned_for == self.route.planned_for;
        if self.is_under_way() {
            let change = remaining - self.route.remaining(position);
            // An agent that strays again and again on its way to one place must not seem to get anywhere.
            if is_same_journey {
                self.forgive_setback(remaining);
            } else {
                self.progress.mark += change;
                self.progress.record += change;
            }
            route.keep_clearance_of(&self.route);
        } else {
            let has_left_link =
                self.journey == Journey::Pending && matches!(self.route.ending, Ending::Link(_));
            if has_left_link && is_same_journey {
                self.progress.resume_at(remaining);
            } else {
                self.progress = Progress::starting_at(remaining);
            }
            self.journey = Journey::Moving;
        }
        (self.route, self.coasting_seconds) = (route, 0.0);
        self.route.planned_for = planned_for;
        (self.replan_since, self.straying, self.is_rerouted) = (None, Straying::OnRoute, false);
    }

    /// Clears the goal. The agent slows to a stop.
    pub fn halt(&mut self) {
        self.goal = Goal::None;
        self.wanted_facing = Vec2::ZERO;
        self.route = Route::default();
        self.end_journey(Journey::None);
    }

    /// Stops and turns to a target. Agents that arrive later cannot push this one aside.
    #[inline]
    pub fn hold(&mut self, target: NavTargetId, position: Vec3) {
        self.goal = Goal::Target(target);
        self.route.planned_for = position;
        (self.wanted_facing, _) = split(flat(position - self.location.point));
        self.end_journey(Journey::Holding);
    }

    pub fn end_journey(&mut self, journey: Journey) {
        self.journey = journey;
        self.settled_at = self.location.point;
        self.keeps_place = false;
        (self.replan_since, self.straying, self.is_rerouted) = (None, Straying::OnRoute, false);
        self.progress.stalled_seconds = 0.0;
        self.course = Course {
            memory: self.course.memory,
            ..Course::STRAIGHT
        };
    }

    /// Ends the journey at the goal, or as near as others allow. Returns the event, unless it was told before.
    pub fn arrive(&mut self, keeps_place: bool) -> Option<AgentEvent> {
        let was_returning = self.journey == Journey::Returning;
        let place = self
            .route
            .end()
            .filter(|_| was_returning || self.stopping_distance == 0.0);
        self.end_journey(Journey::Arrived);
        if !was_returning {
            self.course.memory.retries = 0;
        }
        self.keeps_place = keeps_place && matches!(self.goal, Goal::Point(_));
        if let Some(place) = place.filter(|_| self.keeps_place) {
            self.settled_at = place;
        }
        (!was_returning).then_some(AgentEvent::Arrived)
    }

    /// Ends the journey short of the goal. Returns the event, unless it was told before.
    pub fn give_up(&mut self, reason: BlockedReason) -> Option<AgentEvent> {
        if self.journey == Journey::Returning {
            return self.arrive(false);
        }
        let was_blocked = self.journey == Journey::Blocked;
        self.end_journey(Journey::Blocked);
        self.blocked_reason = reason;
        (!was_blocked).then_some(AgentEvent::Blocked)
    }

    /// Whether the agent stands, but will go on when those in its way have gone.
    #[inline]
    pub fn waits_for_others(&self) -> bool {
        let is_shut_in =
            self.journey == Journey::Blocked && self.blocked_reason == BlockedReason::OtherAgents;
        is_shut_in && self.course.memory.retries < MAX_RETRIES || self.journey == Journey::Queued
    }

    /// Takes up the route that the agent was waiting on.
    pub fn go_on(&mut self) {
        let remaining = self.route.remaining(self.location.point);
        if self.journey == Journey::Blocked {
            self.course.memory.retries += 1;
            self.progress.resume_at(remaining);
        } else {
            self.progress = Progress::starting_at(remaining);
        }
        self.journey = Journey::Moving;
    }

    /// Whether the agent has arrived, and others have pushed it away since.
    #[inline]
    pub fn is_off_its_place(&self) -> bool {
        let tolerance = || NEAR * self.def.radius + 2.0 * rounding_at(self.settled_at);
        self.keeps_place
            && self.journey == Journey::Arrived
            && flat_distance(self.location.point, self.settled_at) > tolerance()
    }

    /// Sends the agent back to its place, unless those who stand there keep pushing it away again.
    pub fn begin_return(&mut self) {
        if self.course.memory.retries >= MAX_RETRIES {
            return self.forget_place();
        }
        self.course.memory.retries += 1;
        self.take_route(Route::straight(self.settled_at), self.route.planned_for);
        self.journey = Journey::Returning;
        // The next look checks that no wall is in the way.
        self.hit_wall = true;
    }

    /// Lets an agent that has arrived stay wherever the game moves it.
    pub fn forget_place(&mut self) {
        self.keeps_place = false;
        if self.journey == Journey::Returning {
            (self.journey, self.replan_since) = (Journey::Arrived, None);
        }
    }

    pub fn replan_unless_done(&mut self, now: Time) {
        let is_stopped_short = matches!(self.journey, Journey::Queued | Journey::Blocked);
        if self.is_under_way() || is_stopped_short || self.waits_at_the_edge() {
            self.is_rerouted = true;
            self.want_route(now);
        }
    }

    /// Whether the agent has followed a target that is off the mesh as far as the mesh goes.
    fn waits_at_the_edge(&self) -> bool {
        let reach = self.def.radius + self.stopping_distance;
        let is_short = |end| flat_distance(end, self.route.planned_for) > reach;
        self.journey == Journey::Arrived
            && matches!(self.goal, Goal::Target(_))
            && self.route.end().is_some_and(is_short)
    }

    /// Where the goal is, or where a target was when the agent last planned for it.
    #[inline]
    pub fn goal_position(&self) -> Vec3 {
        match self.goal {
            Goal::Point(point) => point,
            Goal::Target(_) | Goal::None => self.route.planned_for,
        }
    }
}
