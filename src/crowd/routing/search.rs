//! Getting one agent's route from the mesh: by a search of its own, or from a shared one.

use glam::Vec3;

use crate::crowd::agent::{Agent, BlockedReason, Ending, Goal, Journey, Route, Straying};
use crate::crowd::context::{Events, StepContext};
use crate::crowd::plane::flat_distance;
use crate::navmesh::{AreaMask, Field, Location, Mesh, PathCorner, PathStatus, Scratch};

/// A destination is moved onto the mesh from up to this far, in metres.
const DESTINATION_REACH: f32 = 100.0;
/// A destination this near to an area that the agent may enter is on its border, in metres.
const BORDER_WIDTH: f32 = 0.01;
/// The corners that a chaser reads from a shared search at a time. Its target will have moved before it needs more.
const CHASER_CORNERS: usize = 5;

/// The working memory of searches.
#[derive(Default)]
pub(super) struct Searcher {
    scratch: Scratch,
    corners: Vec<PathCorner>,
}

impl Searcher {
    /// Gives an agent a route by a search of its own, and returns the number of polygons visited.
    pub fn search(&mut self, agent: &mut Agent, world: &StepContext, events: &mut Events) -> u32 {
        let mesh = agent.mesh().and_then(|id| world.meshes.find(id));
        let (Some(destination), Some(mesh)) = (destination_of(agent, world), mesh) else {
            agent.halt();
            return 0;
        };
        let (route, work) = self.find_route(agent, mesh, destination);
        let near = agent.def.radius + agent.stopping_distance;
        let is_no_nearer =
            |route: &Route| route.ending == Ending::DeadEnd && route.remaining(agent.location.point) < near;
        // An agent that has said that it is blocked says so again only after it has moved on.
        match route.filter(|route| agent.journey != Journey::Blocked || !is_no_nearer(route)) {
            Some(route) => agent.take_route(route, destination),
            None => {
                agent.route = Route::default();
                agent.route.ending = Ending::DeadEnd;
                agent.route.planned_for = destination;
                events.extend(
                    agent
                        .give_up(BlockedReason::NoPath)
                        .map(|event| (agent.id, event)),
                );
            }
        }
        work
    }

    fn find_route(&mut self, agent: &Agent, mesh: &Mesh, destination: Vec3) -> (Option<Route>, u32) {
        let Some(goal) = locate_destination(agent, mesh, destination) else {
            return (None, 0);
        };
        let (from, filter) = (agent.location, agent.path_filter());
        let is_through_portals = agent.straying == Straying::Snagged;
        let path = if is_through_portals {
            mesh.path_through_portals(from, goal, filter, &mut self.scratch, &mut self.corners)
        } else {
            mesh.path(from, goal, filter, &mut self.scratch, &mut self.corners)
        };
        let ending = match path.status {
            PathStatus::Complete => Ending::Destination,
            PathStatus::Partial => Ending::DeadEnd,
            PathStatus::None => return (None, path.work),
        };
        if self.corners.is_empty() {
            return (None, path.work);
        }
        let mut route = Route::along(mesh, from.point, &self.corners, path.length, ending);
        route.is_through_portals = is_through_portals;
        (Some(route), path.work)
    }

    /// Gives an agent a route from a shared search that has reached it, and returns the number of corners read.
    pub fn read(&mut self, agent: &mut Agent, field: &Field, world: &StepContext) -> Option<u32> {
        let (mesh_id, destination) = (agent.mesh()?, destination_of(agent, world)?);
        let (mesh, from) = (world.meshes.find(mesh_id)?, agent.location);
        if let Goal::Target(target) = agent.goal {
            let drift = world.targets.nearest_point(target, mesh_id)?.point - field.goal().point;
            agent.take_route(read_route(mesh, field, from)?, destination - drift);
            return Some(CHASER_CORNERS as u32);
        }
        // The whole path gives an exact remaining distance.
        self.corners.clear();
        self.corners.extend(field.corners(mesh, from)?.0);
        let points = || self.corners.iter().map(|corner| corner.location.point);
        let legs = [from.point].into_iter().chain(points()).zip(points());
        let length = legs.map(|(start, end)| flat_distance(start, end)).sum();
        self.corners.first()?;
        let route = Route::along(mesh, from.point, &self.corners, length, Ending::Destination);
        agent.take_route(route, destination);
        Some(self.corners.len() as u32)
    }
}

/// The start of a chaser's path, from a shared search.
pub(super) fn read_route(mesh: &Mesh, field: &Field, from: Location) -> Option<Route> {
    let goal = PathCorner {
        location: field.goal(),
        link: None,
    };
    let mut corners = [goal; CHASER_CORNERS];
    let (count, length) = field.route(mesh, from, &mut corners)?;
    let is_whole = corners[..count].last()?.location.point == goal.location.point;
    let ending = if is_whole {
        Ending::Destination
    } else {
        Ending::More
    };
    Some(Route::along(mesh, from.point, &corners[..count], length, ending))
}

fn destination_of(agent: &Agent, world: &StepContext) -> Option<Vec3> {
    match agent.goal {
        Goal::Point(_) if agent.journey == Journey::Returning => Some(agent.settled_at),
        Goal::Point(point) => Some(point),
        Goal::Target(target) => world.targets.all.find(target).map(|target| target.position),
        Goal::None => None,
    }
}

/// Where a shared search for an agent's goal starts.
pub(super) fn locate_goal(agent: &Agent, world: &StepContext) -> Option<Location> {
    let mesh = agent.mesh()?;
    match agent.goal {
        Goal::Point(point) => locate_destination(agent, world.meshes.find(mesh)?, point),
        Goal::Target(target) => world.targets.nearest_point(target, mesh),
        Goal::None => None,
    }
}

/// The point of the mesh that stands for a destination.
fn locate_destination(agent: &Agent, mesh: &Mesh, destination: Vec3) -> Option<Location> {
    let mask = agent.def.mask();
    let underfoot = mesh.snap(destination, agent.def.radius, AreaMask::ALL);
    let goal = underfoot.or_else(|| mesh.nearest(destination, DESTINATION_REACH, AreaMask::ALL))?;
    // A point on the border of a masked area belongs to both sides.
    let is_masked = !mask.has(mesh.area(goal) as u8);
    let on_border = is_masked.then(|| mesh.nearest(goal.point, BORDER_WIDTH, mask));
    Some(on_border.flatten().unwrap_or(goal))
}
