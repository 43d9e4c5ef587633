//! Locating agents and planning their routes again, when a snapshot's solver state cannot be used.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::crowd::agent::{Agent, AgentEvent, Journey, Place, Progress};
use crate::crowd::clock::Time;
use crate::crowd::context::StepContext;
use crate::crowd::{AgentId, Crowd, NavTargetId};
use crate::id::Id;
use crate::navmesh::{AreaMask, Location, Mesh, MeshId, NavMeshes};
use crate::spatial::Colliders;

/// A smaller move is rounding, in metres.
const SAME_PLACE: f32 = 0.01;
/// A load moves an agent at most this far, in metres. One that is further from its mesh is more likely in a
/// part of the level that has yet to be streamed in, and waits there.
const MAX_DISPLACEMENT: f32 = 32.0;
/// For this long after a load, a new mesh takes displaced agents back to their saved places, in seconds.
const RETURN_SECONDS: f32 = 5.0;

/// What a load did with an agent or a nav enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AgentAdjustment {
    /// The agent's saved place is not on its navmesh any more, so the agent stands at the nearest that is.
    Moved {
        /// The agent.
        agent: AgentId,
        /// Where its feet were saved.
        from: Vec3,
        /// Where its feet are now.
        to: Vec3,
    },
    /// The agent was saved on a navmesh, but none is near its saved place now. It waits there for one.
    OffMesh {
        /// The agent.
        agent: AgentId,
        /// Where it is.
        position: Vec3,
    },
}

/// An agent that a load has moved, or has left off the mesh.
///
/// A navmesh that is rebuilt round the player may not have caught up when the game loads. What looks like a
/// changed level is then put right a moment later.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Displaced {
    agent: AgentId,
    pub(in crate::crowd) saved_position: Vec3,
    until: Time,
}

impl Crowd {
    /// Completes a restore that had no solver state.
    pub(crate) fn rebuild_solver_state(
        &mut self,
        meshes: &NavMeshes,
        colliders: &mut Colliders,
        report: &mut Vec<AgentAdjustment>,
    ) {
        self.path_queue.cursors = [0; 2];
        self.path_queue.searches.live.clear();
        self.targets.largest_agent = Vec2::ZERO;
        self.displaced.clear();
        for slot in 0..self.agents.len() {
            report.extend(self.relocate(slot, meshes, colliders));
        }

        let context = StepContext {
            clock: &self.clock,
            targets: &self.targets,
            meshes,
            colliders,
        };
        for agent in self.agents.iter_mut().flatten() {
            match (&agent.place, agent.journey) {
                // At once, so that the first frame after a load finds nobody waiting for a path.
                (Place::OnMesh(_), journey @ (Journey::Moving | Journey::Queued)) => {
                    agent.journey = Journey::Pending;
                    self.path_queue.search(agent, &context, &mut self.events);
                    if agent.journey == Journey::Moving {
                        agent.journey = journey;
                    }
                }
                (Place::OnMesh(_) | Place::OffMesh(_), _) => agent.replan_unless_done(self.clock.now),
                (Place::OnLink(_, crossing), _) => {
                    let beyond = crossing.exit.distance(agent.route.planned_for);
                    agent.progress = Progress::starting_at(crossing.length + beyond);
                }
                (Place::Host(host), _) => agent.progress = Progress::starting_at(host.remaining),
            }
        }
    }

    fn relocate(
        &mut self,
        slot: usize,
        meshes: &NavMeshes,
        colliders: &mut Colliders,
    ) -> Option<AgentAdjustment> {
        let until = self.navmesh_deadline();
        let agent = self.agents[slot].as_mut()?;
        self.targets.allow_for(&agent.def);
        let (id, mesh_id) = (agent.id, agent.mesh()?);
        let mesh = meshes.find(mesh_id);
        let (saved_position, from, was_off_mesh) = (agent.location.point, agent.feet(), agent.is_off_mesh());

        if let Place::OnLink(_, mut crossing) = agent.place {
            let exit = mesh.and_then(|mesh| agent.nearest_on_own_floor(mesh, crossing.exit));
            crossing.exit = exit.map_or(crossing.exit, |exit| exit.point);
            agent.place = Place::OnLink(mesh_id, crossing);
            return None;
        }
        // A mesh that was saved without height detail may have lain metres from the feet.
        let nearest = mesh.filter(|_| !was_off_mesh).and_then(|mesh| {
            let unchanged = agent.exactly_at(mesh, saved_position);
            unchanged.or_else(|| agent.nearest_on_own_floor(mesh, from))
        });
        match nearest {
            Some(location) => agent.location = location,
            None => agent.settle(mesh_id, mesh, saved_position, self.clock.now),
        }

        let has_lost_mesh = agent.is_off_mesh() && !was_off_mesh;
        if !has_lost_mesh && agent.location.point.distance(saved_position) <= SAME_PLACE {
            return None;
        }
        self.displaced.push(Displaced {
            agent: id,
            saved_position,
            until,
        });
        if has_lost_mesh {
            self.events.push((id, AgentEvent::OffMesh));
            let position = agent.feet();
            return Some(AgentAdjustment::OffMesh { agent: id, position });
        }
        agent.stand_on_ground(colliders);
        agent.carry_collider(colliders);
        let to = agent.feet();
        (from.distance(to) > SAME_PLACE).then_some(AgentAdjustment::Moved { agent: id, from, to })
    }

    /// Until when a game that is loaded now waits for the navmesh that it was saved on.
    pub(crate) fn navmesh_deadline(&self) -> Time {
        self.clock.after(RETURN_SECONDS)
    }

    /// The agents that wait for their saved places, and until when.
    pub(crate) fn displaced_agents(&self) -> impl Iterator<Item = (AgentId, Time)> {
        self.displaced.iter().map(|each| (each.agent, each.until))
    }

    /// Whether an agent's mesh lacks the ground under a target.
    pub(crate) fn lacks_ground_for(&self, agent: &Agent, target: NavTargetId, meshes: &NavMeshes) -> bool {
        let (Some(target), Some(mesh)) = (self.targets.all.find(target), agent.mesh()) else {
            return false;
        };
        let ground = |mesh: &Mesh| mesh.snap(target.position, agent.snapping_distance(), AreaMask::ALL);
        meshes.find(mesh).and_then(ground).is_none()
    }

    /// Puts back each displaced agent whose saved place a new mesh has.
    pub(in crate::crowd) fn return_displaced(&mut self, mesh_id: MeshId, mesh: &Mesh) {
        self.displaced.retain(|displaced| {
            let slot = self.agents.get_mut(displaced.agent.index());
            let agent = slot.and_then(|slot| slot.as_mut().filter(|agent| agent.id == displaced.agent));
            let Some(agent) = agent else { return false };
            let is_walking =
                matches!(agent.place, Place::OnMesh(own) | Place::OffMesh(own) if own == mesh_id);
            let can_return = is_walking && agent.exactly_at(mesh, displaced.saved_position).is_some();
            if can_return {
                agent.settle(mesh_id, Some(mesh), displaced.saved_position, self.clock.now);
                agent.mark_changed(&self.clock);
            }
            !can_return
        });
    }

    /// Lets displaced agents stay where they are once their time to return is over.
    #[inline]
    pub(in crate::crowd) fn expire_displaced(&mut self) {
        self.displaced
            .retain(|displaced| self.clock.now <= displaced.until);
    }

    /// Lets an agent stay where the game has put it.
    pub(crate) fn cancel_return(&mut self, id: AgentId) {
        self.displaced.retain(|displaced| displaced.agent != id);
    }
}

impl Agent {
    /// In any area, since an agent may be on its way out of one that it must not enter.
    fn exactly_at(&self, mesh: &Mesh, point: Vec3) -> Option<Location> {
        mesh.snap_within(point, SAME_PLACE, self.def.height / 2.0, AreaMask::ALL)
    }

    /// The nearest point of the mesh, on another floor only if this one has none in reach.
    fn nearest_on_own_floor(&self, mesh: &Mesh, point: Vec3) -> Option<Location> {
        let (near, mask) = (self.snapping_distance(), self.def.mask());
        // Floors are at least an agent's height apart, so half of that tells them apart.
        let same_floor = self.def.height / 2.0;
        // Anything short of that height is this floor too, raised or lowered.
        let moved_floor = self.def.height - SAME_PLACE;
        self.exactly_at(mesh, point)
            .or_else(|| mesh.snap_within(point, near, same_floor, mask))
            .or_else(|| mesh.snap_within(point, near, moved_floor, mask))
            .or_else(|| {
                let nearest = mesh.nearest(point, MAX_DISPLACEMENT, mask)?;
                let level = mesh.snap_within(point, MAX_DISPLACEMENT, same_floor, mask);
                // A straight walk between the two shows that the floor has only been given a hill or a hollow.
                level
                    .filter(|&level| !mesh.in_line(level, nearest, mask))
                    .or(Some(nearest))
            })
    }
}
