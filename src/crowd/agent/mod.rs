//! One agent's state, which every part of a step works on.

mod area_costs;
mod course;
mod def;
mod gait;
mod host_state;
mod info;
mod journey;
mod probes;
mod progress;
mod route;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use def::{AgentDef, AgentPlacement, CrowdDef, Movement};
pub use info::{AgentEvent, AgentInfo, AgentStatus, BlockedReason, CrowdStats};
pub use probes::{HostAnswer, HostProbe, HostSample};

pub(crate) use course::{Course, Side};
pub(crate) use def::{check_speed, check_yaw};
pub(crate) use gait::{Drift, Gait};
pub(crate) use host_state::HostAgent;
pub(crate) use probes::HostProbes;
pub(crate) use progress::Progress;
pub(crate) use route::{Ending, Leg, Route};

use super::clock::{Clock, Time};
use super::plane::{flat_distance, greater, lesser, rotation_of};
use super::{AgentId, NavTargetId};
use crate::navmesh::{LinkId, Location, Mesh, MeshId};
use crate::spatial::{ColliderId, Colliders};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    None,
    Point(Vec3),
    Target(NavTargetId),
}

/// How far an agent has got with its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Journey {
    None,
    /// The agent has no route yet.
    Pending,
    Moving,
    /// The agent waits behind others that have the same target.
    Queued,
    /// The agent stands its ground beside its target.
    Holding,
    Arrived,
    /// The agent has arrived, and walks back to the place that it was pushed from.
    Returning,
    /// The agent has come as near as it can to a goal that it cannot reach.
    Blocked,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    OnMesh(MeshId),
    OffMesh(MeshId),
    OnLink(MeshId, LinkCrossing),
    Host(Box<HostAgent>),
}

impl Place {
    /// Where an agent is before it has been snapped to its mesh.
    pub fn of(movement: Movement) -> Self {
        match movement {
            Movement::Native(mesh) => Self::OffMesh(mesh),
            Movement::Host => Self::Host(Box::default()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkCrossing {
    pub link: LinkId,
    pub exit: Vec3,
    pub length: f32,
    /// How long the whole crossing takes, or zero if the agent crosses at its own speed.
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Knockback {
    pub velocity: Vec2,
    pub seconds_left: f32,
}

impl Knockback {
    /// Lets time pass, and gives the displacement in that time. The knockback is taken away once it is over.
    #[inline]
    pub fn advance(knockback: &mut Option<Self>, seconds: f32) -> Option<Vec2> {
        let Self {
            velocity,
            seconds_left,
        } = knockback.as_mut()?;
        let displacement = *velocity * lesser(seconds, *seconds_left);
        *seconds_left -= seconds;
        knockback.take_if(|knockback| knockback.seconds_left <= 0.0);
        Some(displacement)
    }
}

/// Whether an agent wants a new route because it cannot follow the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Straying {
    OnRoute,
    /// A wall hides the agent's next corner.
    Astray,
    /// The agent cannot get round its next corner, and needs a route that keeps away from the walls.
    Snagged,
}

/// Whether an agent with nowhere to go may skip its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Rest {
    Settled,
    /// The agent may overlap a neighbour.
    Woken,
    /// A neighbour has pushed the agent, which has yet to stop.
    Pushed,
}

#[derive(Clone, Debug)]
pub(crate) struct Agent {
    pub id: AgentId,
    pub def: AgentDef,
    pub place: Place,
    pub location: Location,
    /// How far the ground lies above the mesh at the agent, in metres.
    pub ground_offset: f32,
    pub facing: Vec2,
    /// The direction that the agent turns to while it stands, or zero.
    pub wanted_facing: Vec2,
    pub velocity: Vec2,
    /// The velocity that the agent wanted in its last move, after avoidance and before its limit of acceleration.
    pub desired_velocity: Vec2,
    pub speed: f32,
    pub stopping_distance: f32,
    pub goal: Goal,
    pub journey: Journey,
    /// The time since which the agent has wanted a new route. It follows the old route meanwhile.
    pub replan_since: Option<Time>,
    pub straying: Straying,
    /// Whether the agent wants a new route because its mesh has changed.
    pub is_rerouted: bool,
    /// Where the agent's last journey ended.
    pub settled_at: Vec3,
    /// Whether the agent goes back to `settled_at` when others push it away.
    pub keeps_place: bool,
    /// Why the agent's journey ended, if it is blocked.
    pub blocked_reason: BlockedReason,
    pub progress: Progress,
    pub course: Course,
    pub gait: Gait,
    /// How much longer the agent may walk straight on without steering.
    pub coasting_seconds: f32,
    /// The part of the agent's moves that its position was too coarse to take, in metres.
    pub rounding_error: Vec2,
    pub knockback: Option<Knockback>,
    pub stopped: bool,
    pub rest: Rest,
    /// Whether the agent has hit a wall since its last look.
    pub hit_wall: bool,
    pub collider: Option<ColliderId>,
    pub area_costs: Option<Box<area_costs::AgentAreaCosts>>,
    /// The last tick whose poses must include this agent.
    pub changed_in: u64,
    pub route: Route,
}

impl Agent {
    #[inline]
    pub fn new(id: AgentId, def: AgentDef, place: Place, position: Vec3, facing: Vec2) -> Self {
        Self {
            id,
            def,
            place,
            location: Location::unplaced(position),
            ground_offset: 0.0,
            facing,
            wanted_facing: Vec2::ZERO,
            velocity: Vec2::ZERO,
            desired_velocity: Vec2::ZERO,
            speed: def.speed,
            stopping_distance: def.stopping_distance,
            goal: Goal::None,
            journey: Journey::None,
            replan_since: None,
            straying: Straying::OnRoute,
            is_rerouted: false,
            settled_at: position,
            keeps_place: false,
            blocked_reason: BlockedReason::NoPath,
            progress: Progress::default(),
            course: Course::STRAIGHT,
            gait: Gait::default(),
            coasting_seconds: 0.0,
            rounding_error: Vec2::ZERO,
            knockback: None,
            stopped: false,
            rest: Rest::Woken,
            hit_wall: false,
            collider: None,
            area_costs: None,
            changed_in: 0,
            route: Route::default(),
        }
    }

    /// Includes the agent in the changed poses until the end of the next tick.
    #[inline]
    pub fn mark_changed(&mut self, clock: &Clock) {
        self.changed_in = clock.tick + 1;
    }

    #[inline]
    pub fn feet(&self) -> Vec3 {
        self.location.point + Vec3::Y * self.ground_offset
    }

    #[inline]
    pub fn mesh(&self) -> Option<MeshId> {
        match self.place {
            Place::OnMesh(mesh) | Place::OffMesh(mesh) | Place::OnLink(mesh, _) => Some(mesh),
            Place::Host(_) => None,
        }
    }

    #[inline]
    pub fn is_off_mesh(&self) -> bool {
        matches!(self.place, Place::OffMesh(_))
    }

    /// Whether the agent has a route to follow.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        matches!(self.journey, Journey::Moving | Journey::Returning)
    }

    #[inline]
    pub fn is_travelling(&self) -> bool {
        self.is_under_way() && !self.stopped && self.knockback.is_none()
    }

    /// Whether a step would leave the agent exactly where it is.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        !self.is_travelling()
            && self.rest == Rest::Settled
            && self.velocity == Vec2::ZERO
            && self.knockback.is_none()
    }

    #[inline]
    pub fn wake(&mut self) {
        self.rest = self.rest.max(Rest::Woken);
        self.coasting_seconds = 0.0;
    }

    pub fn status(&self) -> AgentStatus {
        match (&self.place, self.journey) {
            (Place::OffMesh(_), _) => AgentStatus::OffMesh,
            (Place::OnLink(..), _) => AgentStatus::OnLink,
            (_, Journey::None) => AgentStatus::Idle,
            (_, Journey::Pending) => AgentStatus::Pending,
            (_, Journey::Moving) if self.is_on_old_route() => AgentStatus::Pending,
            (_, Journey::Moving) => AgentStatus::Moving,
            (_, Journey::Queued) => AgentStatus::Queued,
            (_, Journey::Holding | Journey::Arrived | Journey::Returning) => AgentStatus::Arrived,
            (_, Journey::Blocked) => AgentStatus::Blocked,
        }
    }

    pub fn snapping_distance(&self) -> f32 {
        greater(self.def.height, 2.0 * self.def.radius)
    }

    /// Snaps the agent to the mesh near a point, or leaves it off the mesh at that point, and replans from
    /// there.
    pub fn settle(&mut self, id: MeshId, mesh: Option<&Mesh>, point: Vec3, now: Time) {
        let found = mesh.and_then(|mesh| mesh.snap(point, self.snapping_distance(), self.def.mask()));
        self.location = found.unwrap_or(Location::unplaced(point));
        self.place = match found {
            Some(_) => Place::OnMesh(id),
            None => Place::OffMesh(id),
        };
        if found.is_none() {
            (self.velocity, self.ground_offset) = (Vec2::ZERO, 0.0);
        }
        self.wake();
        self.replan_unless_done(now);
    }

    pub fn carry_collider(&self, colliders: &mut Colliders) {
        if let Some(collider) = self.collider {
            colliders.place(collider, self.feet(), rotation_of(self.facing));
        }
    }

    /// Whether a change within `radius` of `centre` could cut the agent's path, or open a shorter one.
    pub fn path_may_touch(&self, centre: Vec3, radius: f32) -> bool {
        let position = self.location.point;
        let by_way_of = flat_distance(position, centre) + flat_distance(centre, self.route.planned_for);
        self.route.ending != Ending::Destination || by_way_of - 2.0 * radius <= self.route.remaining(position)
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.location.point += offset;
        self.settled_at += offset;
        self.route.shift(offset);
        if let Goal::Point(point) = &mut self.goal {
            *point += offset;
        }
        match &mut self.place {
            Place::OnLink(_, crossing) => crossing.exit += offset,
            Place::Host(host) => host.shift(offset),
            Place::OnMesh(_) | Place::OffMesh(_) => {}
        }
    }
}
