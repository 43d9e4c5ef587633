//! What a crosshair or a mouse points at.

use glam::Vec3;

use super::evaluator::{Candidate, Evaluator};
use super::sight::Refusal;
use crate::spatial::{PartSearch, Ray, SurfacePoint};

/// The ray along which an interactor aims, such as that from a camera through the crosshair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimRay {
    /// The point at which the ray starts, in metres.
    pub origin: Vec3,
    /// The direction of the ray, of any length but zero.
    pub direction: Vec3,
}

impl AimRay {
    fn normalized(&self) -> Ray {
        Ray {
            origin: self.origin,
            direction: self.direction.normalize(),
        }
    }
}

/// A candidate that the aim ray hits, or narrowly misses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aimed {
    /// The candidate, whose distance now takes account of the point that is aimed at.
    pub candidate: Candidate,
    pub surface: SurfacePoint,
    /// The distance from the ray's origin to that point, in metres.
    pub depth: f32,
    /// The sine of the angle by which the ray misses. It is zero for a hit, and only then.
    pub miss: f32,
}

impl Evaluator<'_> {
    /// Whether the ray points at a candidate, with nothing in the way.
    pub fn aim_at(&self, aim: &AimRay, target: &Candidate) -> Result<Aimed, Refusal> {
        let (colliders, ray) = (self.colliders, aim.normalized());
        let margin = self.assist_margin(&ray, target);
        let hit = colliders.surface_along(target.collider, &ray);
        let beside = || (margin > 0.0).then(|| colliders.surface_beside(target.collider, &ray, margin))?;
        let surface = hit.or_else(beside).ok_or(Refusal::NotAimedAt)?;

        let blocker_of = |point| self.blocker(target, ray.origin, point, self.def.aim_blocking_layers);
        let Some(blocker) = blocker_of(surface.point) else {
            return Ok(self.aimed(&ray, target, surface, hit.is_some()));
        };
        // A key may be half hidden by a mug, or half sunk in the ground.
        let search = PartSearch {
            target: target.collider,
            eye: ray.origin,
            center: surface.point,
            radius: 2.0 * margin,
            blocker,
        };
        let is_near_ray = |point| distance_from(&ray, point) <= margin;
        let part = colliders.visible_part(&search, is_near_ray, blocker_of);
        part.map(|part| self.aimed(&ray, target, part, false))
            .ok_or(Refusal::Obstructed(blocker))
    }

    /// The degrees between the ray and a candidate, roughly, for explanations.
    pub fn angle_off_aim(&self, aim: &AimRay, target: &Candidate) -> f32 {
        let ray = aim.normalized();
        let abreast = ray.at(self.colliders.distance_to(target.collider, ray.origin));
        let point = self.colliders.nearest_point(target.collider, abreast);
        libm::atan2f(
            distance_from(&ray, point),
            (point - ray.origin).dot(ray.direction),
        )
        .to_degrees()
    }

    /// By how many metres the ray may miss a candidate. A speck gets the whole assistance, a thing as wide as
    /// the assistance's cone gets half, and a boulder next to none.
    fn assist_margin(&self, ray: &Ray, target: &Candidate) -> f32 {
        let distance = self.colliders.distance_to(target.collider, ray.origin);
        let whole = (libm::tanf(self.def.aim_assist.to_radians()) * distance).min(self.def.aim_assist_limit);
        if whole > 0.0 {
            whole * whole / (whole + self.colliders.half_width(target.collider))
        } else {
            0.0
        }
    }

    fn aimed(&self, ray: &Ray, target: &Candidate, surface: SurfacePoint, is_hit: bool) -> Aimed {
        let depth = surface.point.distance(ray.origin);
        // The ray goes one range past the interactor, so the far end of a wall beside it is out of reach.
        let past_interactor = depth - ray.origin.distance(self.def.position);
        Aimed {
            candidate: Candidate {
                distance: target.distance.max(past_interactor),
                ..*target
            },
            surface,
            depth,
            miss: if is_hit {
                0.0
            } else {
                (distance_from(ray, surface.point) / depth).max(f32::MIN_POSITIVE)
            },
        }
    }
}

fn distance_from(ray: &Ray, point: Vec3) -> f32 {
    (point - ray.origin).cross(ray.direction).length()
}
