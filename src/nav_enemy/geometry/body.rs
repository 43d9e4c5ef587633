//! The bodies that enemies strike, and how their sizes count.
//!
//! Ranges are meant from centre to centre, between characters of the default size. Whatever a body has beyond
//! that size is added to them.

use glam::Vec3;

use crate::crowd::plane::{flat, greater, level, shortened, split};
use crate::crowd::{Agent, NavTargetDef};
use crate::navmesh::ObstacleDef;
use crate::spatial::{ColliderId, Colliders};

/// The radius of a character of the default size, in metres.
const DEFAULT_RADIUS: f32 = 0.5;

/// How much larger than the default a radius is.
#[inline]
pub(crate) fn excess(radius: f32) -> f32 {
    greater(radius - DEFAULT_RADIUS, 0.0)
}

#[derive(Clone, Copy)]
pub(crate) enum Body<'a> {
    /// An upright capsule, with the target's radius and height.
    Capsule(&'a NavTargetDef),
    Collider(&'a Colliders, ColliderId),
    Obstacle(&'a ObstacleDef),
}

impl<'a> Body<'a> {
    /// A target whose collider has gone is a capsule again.
    #[inline]
    pub fn of(target: &'a NavTargetDef, colliders: &'a Colliders) -> Self {
        match target.collider {
            Some(collider) if target.collider_is_body && colliders.exists(collider) => {
                Self::Collider(colliders, collider)
            }
            _ => Self::Capsule(target),
        }
    }

    /// The target, if it is no larger than a character, so that an enemy walks up to where it stands.
    #[inline]
    pub fn as_character(self) -> Option<&'a NavTargetDef> {
        match self {
            Self::Capsule(target) if target.radius <= DEFAULT_RADIUS => Some(target),
            _ => None,
        }
    }

    #[inline]
    pub fn nearest(self, point: Vec3) -> Vec3 {
        match self {
            Self::Capsule(target) => target.nearest_in_body(point),
            Self::Collider(colliders, collider) => colliders.nearest_point(collider, point),
            Self::Obstacle(obstacle) => obstacle.nearest_point(point),
        }
    }

    /// The distance from some feet to the axis of a character of the default size, which stands just inside the
    /// body's nearest side.
    #[inline(always)]
    pub fn distance_from(self, feet: Vec3) -> f32 {
        if let Some(target) = self.as_character() {
            return feet.distance(target.nearest_on_axis(feet));
        }
        let to_surface = self.nearest(feet) - feet;
        let (direction, _) = split(flat(to_surface));
        (to_surface + level(direction * DEFAULT_RADIUS)).length()
    }

    /// How much nearer than a point the body can be, by [`distance_from`](Self::distance_from).
    pub fn extent_from(self, point: Vec3) -> f32 {
        match self {
            Self::Capsule(target) => excess(target.radius),
            Self::Collider(colliders, collider) => colliders.info(collider).map_or(0.0, |info| {
                info.center.distance(point) + info.half_extents.length() + info.radius
            }),
            Self::Obstacle(obstacle) => obstacle.center.distance(point) + obstacle.size.length(),
        }
    }

    /// The distance within which an agent is as good as touching the body, or zero if nothing keeps it away. No
    /// range is shorter than this, or the enemy could never attack.
    #[inline]
    pub fn contact_distance(self, agent: &Agent) -> f32 {
        match self.as_character() {
            Some(target) if target.agent.is_none() => 0.0,
            Some(target) => agent.target_snap_reach() + target.radius,
            None => agent.target_snap_reach() + DEFAULT_RADIUS,
        }
    }

    /// The point that an enemy with these feet turns to.
    #[inline]
    pub fn facing_point(self, feet: Vec3) -> Vec3 {
        match self {
            Self::Capsule(target) => target.position,
            _ => self.nearest(feet),
        }
    }

    /// The point that an eye must see, and that a shot flies to.
    pub fn sight_point(self, eye: Vec3) -> Vec3 {
        match self {
            Self::Capsule(target) => target.sight_point(),
            _ => self.nearest(eye),
        }
    }

    /// Where an attack from an eye meets the body.
    pub fn hit_point(self, eye: Vec3) -> Vec3 {
        let point = self.sight_point(eye);
        match self {
            Self::Capsule(target) if flat(eye - point) != glam::Vec2::ZERO => {
                point + level(shortened(flat(eye - point), target.radius))
            }
            _ => point,
        }
    }
}

/// An attack's range for one enemy against one body, in metres. A range of zero stays zero.
#[inline]
pub(crate) fn grown_range(range: f32, agent: &Agent, contact_distance: f32) -> f32 {
    if range > 0.0 {
        greater(range + excess(agent.def.radius), contact_distance)
    } else {
        0.0
    }
}
