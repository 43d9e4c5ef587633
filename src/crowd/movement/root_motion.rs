//! Moves that an animation makes in place of the agent's own.

use glam::{Vec2, Vec3};

use crate::crowd::agent::{Agent, AgentEvent, Ending};
use crate::crowd::plane::flat;
use crate::navmesh::Mesh;
use crate::spatial::Colliders;

impl Agent {
    /// Slides the agent by a move of the game's. It keeps its velocity and its path.
    pub fn nudge(&mut self, mesh: &Mesh, displacement: Vec2, colliders: &Colliders) {
        if displacement != Vec2::ZERO {
            self.forget_place();
        }
        self.slide(mesh, displacement);
        self.stand_on_ground(colliders);
        self.wake();
    }

    /// Slides the agent towards a point. A clip does not brake as the agent would, and would step to and fro
    /// over the destination for ever, so passing that is an arrival.
    pub fn walk_to(&mut self, mesh: &Mesh, point: Vec3, colliders: &Colliders) -> Option<AgentEvent> {
        let from = self.location.point;
        let displacement = flat(point - from);
        if displacement == Vec2::ZERO {
            return None;
        }
        self.nudge(mesh, displacement, colliders);
        if !self.has_passed_destination(from) {
            return None;
        }
        self.velocity = Vec2::ZERO;
        self.arrive(false)
    }

    fn has_passed_destination(&self, from: Vec3) -> bool {
        let is_on_final_approach = self.is_travelling()
            && self.replan_since.is_none()
            && self.route.ending == Ending::Destination
            && self.route.is_on_last_leg();
        self.route.end().is_some_and(|end| {
            let (before, after) = (end - from, end - self.location.point);
            is_on_final_approach && flat(before).dot(flat(after)) <= 0.0 && after.length() <= self.def.radius
        })
    }
}
