//! What one agent on a mesh wants to do in a step: routing proposes, and avoidance amends.

use glam::Vec2;

use crate::crowd::agent::{Agent, BlockedReason, Ending, Goal, Journey, Leg, Straying};
use crate::crowd::avoidance::{Look, Neighbours, Outcome, may_skip_looks};
use crate::crowd::context::{Events, StepContext};
use crate::crowd::routing::Pace;
use crate::navmesh::{LinkId, Mesh, MeshId};

pub(super) struct Steering<'a, 'b> {
    pub agent: &'b mut Agent,
    pub slot: usize,
    pub mesh_id: MeshId,
    pub mesh: &'a Mesh,
    pub world: &'a StepContext<'a>,
    pub neighbours: &'b Neighbours,
    pub events: &'b mut Events,
}

impl Steering<'_, '_> {
    /// The velocity that a travelling agent would like, or `None` if it has left the mesh by a link.
    #[inline(always)]
    pub fn steer(&mut self) -> Option<Vec2> {
        let clock = self.world.clock;
        let leg = self.agent.follow_route(self.mesh, clock.seconds);
        let speed = match self.agent.pace(leg, self.mesh, clock) {
            Pace::Walk(speed) => speed,
            Pace::EnterLink(link) if self.look(leg).is_dead_end_full(link) => {
                self.agent.route.ending = Ending::DeadEnd;
                self.give_up(BlockedReason::NoPath);
                return Some(Vec2::ZERO);
            }
            Pace::EnterLink(link) => return self.enter_link(link),
            Pace::Arrive(last_move) => {
                self.finish(true);
                self.agent.velocity = leg.direction * (last_move / clock.seconds);
                return Some(self.agent.velocity);
            }
        };
        if clock.is_look_due(self.slot) && self.needs_look() {
            match self.look(leg).steer() {
                Outcome::GoOn => {}
                outcome => return self.act_on(outcome, speed),
            }
        }
        Some(self.agent.course.heading() * speed)
    }

    #[inline]
    fn needs_look(&self) -> bool {
        !may_skip_looks(self.agent) || self.world.clock.is_rare_look_due(self.slot, 2)
    }

    #[inline(always)]
    fn look(&mut self, leg: Leg) -> Look<'_> {
        Look {
            agent: self.agent,
            slot: self.slot,
            leg,
            mesh: self.mesh,
            neighbours: self.neighbours,
        }
    }

    #[cold]
    fn act_on(&mut self, outcome: Outcome, speed: f32) -> Option<Vec2> {
        match outcome {
            Outcome::EnterLink(link) => return self.enter_link(link),
            Outcome::GiveUp(reason) if !self.agent.is_on_old_route() => self.give_up(reason),
            Outcome::Arrive if self.agent.confirm_route(self.mesh, self.world.clock) => self.finish(true),
            Outcome::StopBehind { has_no_path } if self.agent.replan_since.is_none() => {
                self.stop_behind(has_no_path)
            }
            Outcome::Snagged => {
                self.agent.stray(Straying::Snagged, self.world.clock.now);
                return Some(self.agent.course.heading() * speed);
            }
            _ => return Some(self.agent.course.heading() * speed),
        }
        Some(Vec2::ZERO)
    }

    fn enter_link(&mut self, link: LinkId) -> Option<Vec2> {
        // One that was pushed over a link from its place would not find the way back worth a jump.
        if self.agent.journey == Journey::Returning {
            self.finish(false);
            return Some(Vec2::ZERO);
        }
        let has_entered = self
            .agent
            .enter_link(link, (self.mesh_id, self.mesh), self.world, self.events);
        (!has_entered).then_some(Vec2::ZERO)
    }

    fn stop_behind(&mut self, has_no_path: bool) {
        if matches!(self.agent.goal, Goal::Target(_)) {
            self.agent.end_journey(Journey::Queued);
        } else if has_no_path && self.agent.route.end().is_none() {
            // A route that stops short does not say how the path ends, but the agents in front know.
            self.agent.route.ending = Ending::DeadEnd;
            self.give_up(BlockedReason::NoPath);
        } else {
            self.finish(false);
        }
    }

    /// Ends the journey at the end of the route, or short of it.
    fn finish(&mut self, is_at_end: bool) {
        if self.agent.route.ending == Ending::DeadEnd {
            return self.give_up(BlockedReason::NoPath);
        }
        let event = self.agent.arrive(is_at_end);
        self.events.extend(event.map(|event| (self.agent.id, event)));
    }

    fn give_up(&mut self, reason: BlockedReason) {
        let event = self.agent.give_up(reason);
        self.events.extend(event.map(|event| (self.agent.id, event)));
    }

    /// Sends an agent that stands on its way again, if those who held it up have gone or it has been pushed
    /// from its place.
    pub fn review_stand(&mut self) {
        if self.agent.is_off_its_place() {
            self.agent.begin_return();
        } else if self.agent.waits_for_others() {
            let leg = self.agent.route.leg_from(self.agent.location.point);
            if self.look(leg).finds_way_open() {
                self.agent.go_on();
            }
        }
    }
}
