//! What agents do when a mesh changes under them.

use glam::Vec3;

use super::agent::{Agent, Place};
use super::clock::Time;
use super::plane::flat_distance;
use super::{AgentEvent, Crowd};
use crate::navmesh::{Mesh, MeshChange, MeshId, NavMeshes};

/// An agent that an obstacle is placed on may move this many metres more than the obstacle's radius to get out.
const ESCAPE_MARGIN: f32 = 1.0;

impl Crowd {
    pub(crate) fn mesh_changed(&mut self, change: MeshChange, meshes: &NavMeshes) {
        if !matches!(change, MeshChange::Carved { .. }) {
            self.dormant.fill(false);
        }
        let mesh_id = match change {
            MeshChange::Shifted { offset } => return self.shift(offset),
            MeshChange::Carved { mesh, .. }
            | MeshChange::Rerouted { mesh }
            | MeshChange::Replaced { mesh }
            | MeshChange::Removed { mesh } => mesh,
        };
        self.path_queue.searches.close_all_on(mesh_id);
        let (mesh, now) = (meshes.find(mesh_id), self.clock.now);
        if let (MeshChange::Replaced { .. }, Some(mesh)) = (change, mesh) {
            self.return_displaced(mesh_id, mesh);
        }
        for (agent, dormant) in self.agents.iter_mut().zip(&mut self.dormant) {
            let Some(agent) = agent else { continue };
            let was_on_mesh = match agent.place {
                Place::OnMesh(own) if own == mesh_id => true,
                Place::OffMesh(own) if own == mesh_id => false,
                _ => continue,
            };
            let before = agent.location.point;
            match (change, mesh) {
                (MeshChange::Rerouted { .. }, _) => agent.replan_unless_done(now),
                (MeshChange::Carved { stale, ground, .. }, Some(mesh)) => {
                    agent.after_carving(mesh_id, mesh, stale, ground, now)
                }
                _ => agent.settle(mesh_id, mesh, before, now),
            }
            if *dormant && (agent.replan_since.is_some() || !agent.is_at_rest()) {
                *dormant = false;
            }
            if agent.location.point != before {
                agent.mark_changed(&self.clock);
            }
            if was_on_mesh && agent.is_off_mesh() {
                self.events.push((agent.id, AgentEvent::OffMesh));
            }
        }
    }

    fn shift(&mut self, offset: Vec3) {
        // Shared searches restart when next needed, rather than continue from distances that were rounded at
        // the old origin.
        self.path_queue.searches.live.clear();
        for agent in self.agents.iter_mut().flatten() {
            agent.shift(offset);
            agent.mark_changed(&self.clock);
        }
        for (_, target) in self.targets.all.iter_mut() {
            target.position += offset;
        }
        for displaced in &mut self.displaced {
            displaced.saved_position += offset;
        }
    }
}

impl Agent {
    fn after_carving(
        &mut self,
        mesh_id: MeshId,
        mesh: &Mesh,
        stale: [Vec3; 2],
        ground: [Vec3; 2],
        now: Time,
    ) {
        let (position, [min, max]) = (self.location.point, stale);
        if self.is_off_mesh() {
            if position.max(min).min(max).distance(position) <= self.snapping_distance() {
                self.settle(mesh_id, Some(mesh), position, now);
            }
            return;
        }
        if position.cmpge(min).all() && position.cmple(max).all() {
            let reach = 0.5 * flat_distance(min.min(ground[0]), max.max(ground[1])) + ESCAPE_MARGIN;
            match mesh.relocate(self.location, reach, self.def.mask()) {
                Some(location) => self.location = location,
                None => self.settle(mesh_id, Some(mesh), position, now),
            }
            if self.location.point != position {
                self.wake();
            }
        }
        let [min, max] = ground;
        if self.path_may_touch(min.midpoint(max), 0.5 * flat_distance(min, max)) {
            self.replan_unless_done(now);
        }
    }
}
