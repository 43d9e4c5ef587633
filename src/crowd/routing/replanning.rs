//! Decides when an agent needs a new route, and supplies one without a search of its own where it can. This
//! runs in parallel.

use glam::Vec3;

use super::path_queue::{PathRequest, SearchNeed};
use super::search::read_route;
use super::shared_searches::{SearchKey, SharedSearches};
use crate::crowd::agent::{Agent, Goal, Journey, Route, Straying};
use crate::crowd::context::StepContext;
use crate::crowd::plane::{flat_distance, greater};
use crate::id::Id;
use crate::navmesh::{Location, Mesh, MeshId};

/// A route is out of date when its target has moved by this share of the distance to it.
const DRIFT: f32 = 0.15;
const MIN_DRIFT: f32 = 0.05;
/// Agents this near to their goal try a straight line before anything else, in metres.
const STRAIGHT_RANGE: f32 = 12.0;
/// An agent needs its new route at once if its old one ends within this many seconds.
const URGENT_SECONDS: f32 = 0.25;

/// How far a target at `target` may move before an agent at `position` needs a new route to it.
#[inline]
pub(in crate::crowd) fn tolerated_drift(position: Vec3, target: Vec3) -> f32 {
    greater(DRIFT * flat_distance(position, target), MIN_DRIFT)
}

pub(in crate::crowd) struct Replanner<'a> {
    pub world: &'a StepContext<'a>,
    pub searches: &'a SharedSearches,
    pub mesh_id: MeshId,
    pub mesh: &'a Mesh,
}

impl Replanner<'_> {
    /// Asks for a new route if the old one no longer serves.
    pub fn review(&self, agent: &mut Agent) {
        let now = self.world.clock.now;
        let has_hit_wall = std::mem::take(&mut agent.hit_wall);
        if has_hit_wall {
            agent.follow_again_if_displaced(now);
        }
        if has_hit_wall && agent.is_under_way() {
            if !agent.sees_next_corner(self.mesh) {
                agent.stray(Straying::Astray, now);
            }
            // A narrow passage has no room for the usual clearance.
            if agent.progress.is_held_up() {
                agent.route.clearance *= 0.5;
            }
        }
        if self.has_target_moved(agent) || agent.is_under_way() && agent.route.is_running_out() {
            agent.want_route(now);
        }
    }

    fn has_target_moved(&self, agent: &Agent) -> bool {
        let Goal::Target(target) = agent.goal else {
            return false;
        };
        let Some(target) = self.world.targets.all.find(target) else {
            return true;
        };
        let tolerance = match agent.journey {
            Journey::Moving => tolerated_drift(agent.location.point, target.position),
            Journey::Arrived if agent.feet().distance(target.position) <= agent.stopping_distance => {
                return false;
            }
            _ => agent.def.radius,
        };
        target.position.distance_squared(agent.route.planned_for) > tolerance * tolerance
    }

    /// Serves an agent that wants a route, now or at its next look, or else gives its request for the queue.
    pub fn serve(&self, agent: &mut Agent, is_looking: bool, consulted: &mut u32) -> Option<PathRequest> {
        let is_urgent = self.is_urgent(agent);
        let need = match self.search_need(agent, is_looking, consulted)? {
            SearchNeed::Covered(_) if !is_urgent && matches!(agent.goal, Goal::Target(_)) => return None,
            need => need,
        };
        Some(PathRequest {
            slot: agent.id.index() as u32,
            need,
            is_urgent,
        })
    }

    /// Whether the agent has no route that is worth following meanwhile.
    fn is_urgent(&self, agent: &Agent) -> bool {
        let position = agent.location.point;
        let ends_soon = || {
            let near = agent.stopping_distance + agent.def.radius + URGENT_SECONDS * agent.speed;
            let leg = agent.route.leg_from(position);
            leg.remaining < near || agent.route.is_on_last_leg() && leg.length < near
        };
        match agent.journey {
            Journey::Moving | Journey::Returning => {
                agent.is_on_old_route() || agent.straying != Straying::OnRoute || ends_soon()
            }
            Journey::Queued | Journey::Blocked => false,
            _ => true,
        }
    }

    /// What the agent needs from the queue, or `None` if it has been given a route.
    fn search_need(&self, agent: &mut Agent, is_looking: bool, consulted: &mut u32) -> Option<SearchNeed> {
        let Some(key) = SearchKey::of(agent) else {
            return Some(SearchNeed::OwnSearch);
        };
        let mut target = None;
        if let Goal::Target(id) = agent.goal {
            let position = self.world.targets.all.find(id).map(|target| target.position);
            target = position.zip(self.world.targets.nearest_point(id, self.mesh_id));
            if target.is_none() {
                return Some(SearchNeed::OwnSearch);
            }
        }
        let has_just_asked = agent.replan_since == Some(self.world.clock.now);
        if let Some((position, on_mesh)) = target
            && (is_looking || has_just_asked)
            && self.is_straight_best(agent, on_mesh)
        {
            agent.take_route(Route::straight(on_mesh.point), position);
            return None;
        }
        let Some((index, field)) = self.searches.find(key) else {
            return Some(SearchNeed::Unshared);
        };
        *consulted |= 1 << index;
        let (index, start) = (index as u8, field.goal().point);
        let drift = target.map_or(Vec3::ZERO, |(_, on_mesh)| on_mesh.point - start);
        if drift.length() > tolerated_drift(agent.location.point, start) {
            return Some(SearchNeed::OutOfDate(index));
        }
        if !field.covers(self.mesh, agent.location) {
            return Some(SearchNeed::Outside(index));
        }
        let Some((position, _)) = target.filter(|_| is_looking) else {
            return Some(SearchNeed::Covered(index));
        };
        let Some(route) = read_route(self.mesh, field, agent.location) else {
            return Some(SearchNeed::OwnSearch);
        };
        agent.take_route(route, position - drift);
        None
    }

    fn is_straight_best(&self, agent: &Agent, goal: Location) -> bool {
        agent.location.point.distance_squared(goal.point) < STRAIGHT_RANGE * STRAIGHT_RANGE
            && self
                .mesh
                .is_straight_cheapest(agent.location, goal, agent.path_filter())
    }
}
