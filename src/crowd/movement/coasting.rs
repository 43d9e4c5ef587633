//! Coasting: an agent that walks straight on at full speed, with nobody near, needs no steering until its next look.

use crate::crowd::agent::Agent;
use crate::crowd::avoidance::{Neighbours, seconds_alone};
use crate::crowd::clock::LOOK_SECONDS;
use crate::crowd::context::StepContext;
use crate::crowd::plane::{TINY, lesser};
use crate::navmesh::Mesh;

impl Agent {
    /// Works out how long the agent may coast after the step in which it has looked round.
    #[inline]
    pub(super) fn plan_coasting(&mut self, slot: usize, neighbours: &Neighbours) {
        let course = &self.course;
        let is_steady = self.velocity.distance_squared(course.direction * self.speed) < TINY
            && self.facing.distance_squared(course.direction) < TINY;
        if !is_steady || course.is_hemmed_in || self.hit_wall || self.route.is_through_portals {
            return;
        }
        let seconds = lesser(self.seconds_of_straight_way(), LOOK_SECONDS);
        if seconds > 0.0 {
            self.coasting_seconds = seconds_alone(neighbours, slot, self.speed, seconds);
        }
    }

    /// Moves the agent on as it is, if it may coast through this step. Returns whether it did.
    #[inline(always)]
    pub(in crate::crowd) fn coast(&mut self, slot: usize, mesh: &Mesh, world: &StepContext) -> bool {
        let seconds = world.clock.seconds;
        let left = std::mem::take(&mut self.coasting_seconds) - seconds;
        if left < 0.0 || world.clock.is_look_due(slot) || !self.is_travelling() {
            return false;
        }
        if !self.slide(mesh, self.velocity * seconds) {
            self.coasting_seconds = left;
        }
        self.stand_on_ground(world.colliders);
        self.note_progress(self.route.remaining(self.location.point), seconds);
        true
    }
}
