//! Crossing off-mesh links.

use glam::{Vec2, Vec3};

use crate::crowd::AgentId;
use crate::crowd::agent::{Agent, AgentEvent, Journey, LinkCrossing, Place};
use crate::crowd::avoidance::{Neighbours, free_stride};
use crate::crowd::clock::Time;
use crate::crowd::context::{Events, StepContext};
use crate::crowd::plane::{TINY, flat, lesser, level, split};
use crate::crowd::scales::{PRESSING_SECONDS, TRYING_SECONDS};
use crate::navmesh::{LinkId, Location, Mesh, MeshId, NavMeshes};

/// An agent that has begun to cross finishes, even if it has no speed. It then crosses at this speed.
const FALLBACK_SPEED: f32 = 0.5;

impl Agent {
    fn link_speed(&self) -> f32 {
        if self.speed < TINY {
            FALLBACK_SPEED
        } else {
            self.speed
        }
    }

    /// Starts to cross a link, unless it has gone or starts on another floor. Returns whether the agent did.
    pub(in crate::crowd) fn enter_link(
        &mut self,
        link: LinkId,
        (mesh_id, mesh): (MeshId, &Mesh),
        world: &StepContext,
        events: &mut Events,
    ) -> bool {
        let position = self.location.point;
        let entry = self.route.next_corner().unwrap_or(position);
        let Some(exit) = mesh.link_exit(link, entry).map(|exit| exit.point) else {
            self.want_route(world.clock.now);
            return false;
        };
        if !self.confirm_route(mesh, world.clock) {
            return false;
        }
        let length = position.distance(exit);
        self.progress.resume_at(self.route.remaining(position));
        (self.course.direction, _) = split(flat(exit - position));
        self.rounding_error = Vec2::ZERO;
        let seconds = world.meshes.link_def(link).map_or(0.0, |def| def.crossing_time);
        self.place = Place::OnLink(
            mesh_id,
            LinkCrossing {
                link,
                exit,
                length,
                seconds,
            },
        );
        let seconds = if seconds > 0.0 {
            seconds
        } else {
            length / self.link_speed()
        };
        events.push((self.id, AgentEvent::LinkEntered { link, exit, seconds }));
        true
    }

    pub(in crate::crowd) fn cross_link(
        &mut self,
        slot: usize,
        (mesh_id, crossing): (MeshId, LinkCrossing),
        world: &StepContext,
        neighbours: &Neighbours,
        events: &mut Events,
    ) {
        if !self.def.auto_traverse_links {
            self.velocity = Vec2::ZERO;
            return;
        }
        let (position, seconds) = (self.location.point, world.clock.seconds);
        let offset = crossing.exit - position;
        let direction = offset.normalize_or_zero();
        let full_stride = self.link_speed() * seconds;
        let mut stride = full_stride;
        if crossing.seconds > 0.0 {
            stride = crossing.length * seconds / crossing.seconds;
        } else if self.progress.stalled_seconds < PRESSING_SECONDS + TRYING_SECONDS {
            // The agent waits only so long in all for others to make room, and then lands among them.
            stride = free_stride(neighbours, slot, flat(direction), full_stride);
            self.progress.stalled_seconds += seconds * (1.0 - stride / full_stride);
        }
        if offset.length() <= stride {
            return events.extend(self.leave_link((mesh_id, crossing), world.meshes, world.clock.now));
        }
        let wanted = direction * stride + level(self.rounding_error);
        self.location = Location::unplaced(position + wanted);
        self.rounding_error = flat(wanted - (self.location.point - position));
        // However quick a timed crossing is, the agent comes off it at its own speed.
        self.velocity = flat(direction) * (lesser(stride, full_stride) / seconds);
    }

    /// Puts the agent's feet at a point, if it is the game that crosses its links.
    pub fn carry_along_link(&mut self, feet: Vec3) {
        if !self.def.auto_traverse_links {
            self.location = Location::unplaced(feet - Vec3::Y * self.ground_offset);
        }
    }

    /// Lands the agent at the far end of its link, and gives the events that this raises.
    pub fn leave_link(
        &mut self,
        (mesh_id, crossing): (MeshId, LinkCrossing),
        meshes: &NavMeshes,
        now: Time,
    ) -> impl Iterator<Item = (AgentId, AgentEvent)> + use<> {
        if self.journey == Journey::Moving {
            self.journey = Journey::Pending;
            self.want_route(now);
        }
        self.settle(mesh_id, meshes.find(mesh_id), crossing.exit, now);
        let left = (self.id, AgentEvent::LinkLeft { link: crossing.link });
        std::iter::once(left).chain(self.is_off_mesh().then_some((self.id, AgentEvent::OffMesh)))
    }
}
