//! Path following: passing corners, and braking for the end of the route.

use glam::Vec3;

use crate::crowd::agent::{Agent, Ending, Goal, Journey, Leg};
use crate::crowd::clock::Clock;
use crate::crowd::plane::{flat, flat_distance, greater, lesser, level, rounding_at, split};
use crate::crowd::scales::TOLERANCE;
use crate::navmesh::{LinkId, Location, MAX_STEP, Mesh};

/// An agent plans to brake with this share of its acceleration, keeping the rest for steering.
const BRAKING: f32 = 0.7;

/// What its route asks of an agent in one step.
pub(in crate::crowd) enum Pace {
    /// The agent walks on at this speed.
    Walk(f32),
    /// The agent ends its journey with a last move of this length.
    Arrive(f32),
    EnterLink(LinkId),
}

impl Agent {
    /// Passes the corners that the agent has cleared, and gives the way to the next.
    #[inline(always)]
    pub(in crate::crowd) fn follow_route(&mut self, mesh: &Mesh, seconds: f32) -> Leg {
        while let Some([corner, following]) = self.route.cleared_corner(self.location.point)
            && self.may_pass(corner, following, mesh)
        {
            self.route.pass_corner(self.def.radius);
        }
        let leg = self.route.leg_from(self.location.point);
        self.note_progress(leg.remaining, seconds);
        self.course.direction = leg.direction;
        leg
    }

    /// Routes are followed as seen from above. Where that may deceive, a ray must confirm the way on.
    #[inline(never)]
    fn may_pass(&mut self, corner: Vec3, following: Vec3, mesh: &Mesh) -> bool {
        let is_level = [corner, following].map(|point| is_level_with(self.location, point));
        if is_level == [true; 2] && !self.route.is_at_doubtful_turn() || self.sees(following, mesh) {
            return true;
        }
        if self.route.is_through_portals && is_level[0] && self.step_through_portal(corner, following, mesh) {
            return true;
        }
        // The agent may be on the floor above or below the corner.
        self.hit_wall |= !is_level[0];
        false
    }

    /// Puts an agent that stands on a portal on the floor beyond it, and returns whether it did. Where two floors
    /// touch one edge, a move cannot tell which is meant, and may always take the other.
    #[cold]
    fn step_through_portal(&mut self, portal: Vec3, following: Vec3, mesh: &Mesh) -> bool {
        let position = self.location.point;
        if flat_distance(position, portal) > TOLERANCE {
            return false;
        }
        let (onward, _) = split(flat(following - portal));
        let Some(beyond) = mesh.nearest(portal + level(onward * TOLERANCE), MAX_STEP, self.def.mask()) else {
            return false;
        };
        self.location = beyond;
        self.location.point = position.with_y(beyond.point.y);
        true
    }

    #[inline(always)]
    pub(in crate::crowd) fn pace(&mut self, leg: Leg, mesh: &Mesh, clock: &Clock) -> Pace {
        if self.may_be_near_end(leg, clock.seconds) {
            self.pace_near_end(leg, mesh, clock)
        } else {
            Pace::Walk(self.speed)
        }
    }

    /// How long the agent can keep its speed before it nears a corner, or must brake.
    #[inline]
    pub(in crate::crowd) fn seconds_of_straight_way(&self) -> f32 {
        let leg = self.route.leg_from(self.location.point);
        let braking = self.speed * self.speed / (2.0 * BRAKING * self.def.acceleration);
        let straight = lesser(leg.length, leg.remaining - self.stopping_distance - braking);
        (straight - self.def.radius) / self.speed
    }

    /// Whether the end of the route may be near enough to affect the agent's speed. In most steps it is not.
    #[inline(always)]
    fn may_be_near_end(&self, leg: Leg, seconds: f32) -> bool {
        let breaks_off =
            matches!(self.route.ending, Ending::More | Ending::Link(_)) & self.route.is_on_last_leg();
        let to_break = leg.length + [f32::INFINITY, 0.0][usize::from(breaks_off)];
        let left = lesser(to_break, leg.remaining - self.stopping_distance);
        let spare = left - self.def.radius - TOLERANCE;
        let speed_squared = greater(self.speed * self.speed, self.velocity.length_squared());
        let can_brake = 2.0 * BRAKING * self.def.acceleration * spare > speed_squared;
        !(can_brake & (spare * spare > speed_squared * seconds * seconds))
    }

    #[inline(never)]
    fn pace_near_end(&mut self, leg: Leg, mesh: &Mesh, clock: &Clock) -> Pace {
        let stride = self.velocity.length() * clock.seconds;
        let is_last_leg = self.route.is_on_last_leg();
        let to_go = match self.route.ending {
            Ending::Destination | Ending::DeadEnd => {
                greater(leg.remaining - self.stopping_distance_now(), 0.0)
            }
            Ending::Link(link) if is_last_leg && leg.length <= self.def.radius + stride => {
                return Pace::EnterLink(link);
            }
            Ending::More if is_last_leg => leg.length,
            Ending::More | Ending::Link(_) => f32::INFINITY,
        };
        let longest_move = self.speed * clock.seconds;
        let reach = lesser(greater(TOLERANCE, stride), longest_move) + rounding_at(self.location.point);
        if to_go <= reach && self.route.ending != Ending::More && self.confirm_route(mesh, clock) {
            return Pace::Arrive(lesser(to_go, longest_move));
        }
        let speed = lesser(self.speed, to_go / clock.seconds);
        // A chaser that braked for its target would never catch one that runs.
        if matches!(self.goal, Goal::Target(_)) && self.stopping_distance == 0.0 {
            return Pace::Walk(speed);
        }
        Pace::Walk(lesser(
            speed,
            (2.0 * BRAKING * self.def.acceleration * to_go).sqrt(),
        ))
    }

    /// Whether the agent may act on being at the end of its route. One that was pushed past the foot of a ramp
    /// may have walked on underneath it, and asks for a new route instead.
    pub(in crate::crowd) fn confirm_route(&mut self, mesh: &Mesh, clock: &Clock) -> bool {
        let is_above_or_below = |corner: Vec3| !is_level_with(self.location, corner);
        if self.route.next_corner().is_some_and(is_above_or_below) && !self.sees_next_corner(mesh) {
            self.want_route(clock.now);
        }
        self.replan_since.is_none()
    }

    /// A follower stops short only where it can see its target, and never on the other side of a wall. An
    /// agent that returns to its place goes all the way.
    #[inline]
    fn stopping_distance_now(&self) -> f32 {
        let is_hidden = matches!(self.goal, Goal::Target(_)) && !self.route.is_on_last_leg();
        if is_hidden || self.journey == Journey::Returning {
            0.0
        } else {
            self.stopping_distance
        }
    }

    pub(super) fn sees_next_corner(&self, mesh: &Mesh) -> bool {
        self.route
            .next_corner()
            .is_some_and(|corner| self.sees(corner, mesh))
    }

    /// Whether a straight line along the mesh leads to a corner. It stops short, since the corner is on a wall.
    fn sees(&self, corner: Vec3, mesh: &Mesh) -> bool {
        let (direction, distance) = split(flat(corner - self.location.point));
        let end = corner - level(direction * lesser(TOLERANCE, distance));
        let ray = mesh.raycast(self.location, end, self.def.mask());
        flat_distance(ray.end.point, end) <= TOLERANCE && is_level_with(ray.end, corner)
    }
}

fn is_level_with(at: Location, corner: Vec3) -> bool {
    (at.point.y - corner.y).abs() < MAX_STEP
}
