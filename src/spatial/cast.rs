//! Rays, moving spheres, lines of sight and ground probes.

use glam::Vec3;

use super::body::Body;
use super::index::LayerFilter;
use super::overlap::checked_max_distance;
use super::solid::{Impact, Ray};
use super::{ColliderId, Colliders, Hits, Layers, OwnerId, QueryFilter};
use crate::{Error, Result, check};

/// A line of sight ignores this much of each end, so that what its ends rest on does not block it.
const SKIN: f32 = 0.005;

/// A ray, or a sphere that moves in a straight line.
///
/// It passes out of a collider that it starts inside, as in Unity, and hits triangles from either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// Where it starts.
    pub origin: Vec3,
    /// Of any length but zero.
    pub direction: Vec3,
    /// How far it goes. It may be infinite.
    pub max_distance: f32,
    /// Zero for a ray.
    pub radius: f32,
}

impl Cast {
    /// A ray.
    pub const fn ray(origin: Vec3, direction: Vec3, max_distance: f32) -> Self {
        Self {
            origin,
            direction,
            max_distance,
            radius: 0.0,
        }
    }

    /// The ray, and how far it goes.
    #[inline]
    pub(super) fn checked(&self) -> Result<(Ray, f32)> {
        check::position("origin", self.origin)?;
        check::length("radius", self.radius)?;
        let length = self.direction.length();
        if !(1.0e-15..f32::INFINITY).contains(&length) {
            return Err(Error::invalid("direction", self.direction, "finite and not zero"));
        }
        let ray = Ray {
            origin: self.origin,
            direction: self.direction / length,
        };
        Ok((ray, checked_max_distance(self.max_distance)?))
    }
}

/// What a cast touched first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastHit {
    /// The collider.
    pub collider: ColliderId,
    /// The object that it stands for.
    pub owner: Option<OwnerId>,
    /// How far the cast went. Zero for a sphere that touched it from the start.
    pub distance: f32,
    /// Where it touched.
    pub point: Vec3,
    /// The surface's direction there, on the cast's side.
    pub normal: Vec3,
}

impl Colliders {
    /// The first thing that a ray or a moving sphere touches.
    #[inline]
    pub fn cast(&self, cast: &Cast, filter: &QueryFilter) -> Result<Option<CastHit>> {
        let (ray, limit) = cast.checked()?;
        let first = self.first_along(&ray, cast.radius, limit, filter.layer_filter(), |body| {
            self.passes(body, filter)
        });
        Ok(first.map(|(body, Impact { distance, normal })| {
            let point = if distance == 0.0 {
                self.nearest_point(body.id, ray.origin)
            } else {
                ray.at(distance) - normal * cast.radius
            };
            CastHit {
                collider: body.id,
                owner: body.owner,
                distance,
                point,
                normal,
            }
        }))
    }

    /// Everything that a ray or a moving sphere touches, in the order in which it does.
    pub fn cast_all(&self, cast: &Cast, filter: &QueryFilter, hits: &mut Hits) -> Result<()> {
        let (ray, limit) = cast.checked()?;
        hits.start();
        self.index
            .along(&ray, cast.radius, limit, filter.layer_filter(), |slot, _| {
                let body = &self.bodies[slot];
                if self.passes(body, filter)
                    && let Some(impact) = self.cast_at(body, &ray, cast.radius, limit)
                {
                    hits.add(slot, impact.distance);
                }
            });
        hits.finish(self, ray.origin, filter.one_per_owner);
        Ok(())
    }

    /// The first collider in `layers` between two points, other than those of the `ignored` owners, of
    /// their carriers, and of what either carries.
    pub(crate) fn blocker(
        &self,
        from: Vec3,
        to: Vec3,
        layers: Layers,
        ignored: &[Option<OwnerId>],
    ) -> Option<ColliderId> {
        self.blocker_among(from, to, layers, |_, owner| {
            !ignored
                .iter()
                .any(|&ignored| self.is_part_of(owner, self.whole_of(ignored)))
        })
    }

    /// The first collider in `layers` between two points that `may_block`.
    pub(crate) fn blocker_among(
        &self,
        from: Vec3,
        to: Vec3,
        layers: Layers,
        may_block: impl Fn(ColliderId, Option<OwnerId>) -> bool,
    ) -> Option<ColliderId> {
        let (ray, length) = Ray::between(from, to);
        if layers == Layers::NONE || length <= 2.0 * SKIN {
            return None;
        }
        let ray = Ray {
            origin: ray.at(SKIN),
            ..ray
        };
        let layers = LayerFilter::new(layers, false);
        let first = self.first_along(&ray, 0.0, length - 2.0 * SKIN, layers, |body| {
            may_block(body.id, body.owner)
        });
        first.map(|(body, _)| body.id)
    }

    /// The height of the ground in `layers` that is nearest to a point, at most `up` above it and `down`
    /// below. Meshes, heightfields and boxes are ground; spheres and capsules, such as characters, are not.
    /// Nor are `ignored` and the other colliders of its owner.
    pub(crate) fn ground_height(
        &self,
        point: Vec3,
        up: f32,
        down: f32,
        layers: Layers,
        ignored: Option<ColliderId>,
    ) -> Option<f32> {
        const MOST_SURFACES_ABOVE: usize = 4;
        let ignored_owner = ignored
            .filter(|&id| self.exists(id))
            .and_then(|id| self.info(id).ok()?.owner);
        let is_ground = |body: &Body| {
            let is_ignored = Some(body.id) == ignored || self.is_part_of(body.owner, ignored_owner);
            body.solid.radius == 0.0 && !is_ignored
        };
        let layers = LayerFilter::new(layers, false);
        let mut nearest = None;
        let (mut top, mut bottom) = (point.y + up, point.y - down);
        for _ in 0..MOST_SURFACES_ABOVE {
            let ray = Ray {
                origin: point.with_y(top),
                direction: Vec3::NEG_Y,
            };
            let first = self.first_along(&ray, 0.0, top - bottom, layers, is_ground);
            let Some((_, impact)) = first else { break };
            let height = top - impact.distance;
            nearest = Some(height);
            // Only a surface that is less far below than this one is above can be nearer.
            (top, bottom) = (height - SKIN, bottom.max(2.0 * point.y - height));
            if top <= bottom {
                break;
            }
        }
        nearest
    }

    #[inline]
    fn first_along(
        &self,
        ray: &Ray,
        radius: f32,
        max_distance: f32,
        layers: LayerFilter,
        counts: impl Fn(&Body) -> bool,
    ) -> Option<(&Body, Impact)> {
        // Searching a little past the best hit keeps rounding from hiding one that ties with it.
        const OVERSHOOT: f32 = 1.001;
        let mut first: Option<(&Body, Impact)> = None;
        self.index
            .along(ray, radius, max_distance, layers, |slot, limit| {
                let body = &self.bodies[slot];
                let Some(impact) = counts(body)
                    .then(|| self.cast_at(body, ray, radius, *limit))
                    .flatten()
                else {
                    return;
                };
                let is_first = first.is_none_or(|(rival, best)| {
                    let order = impact.distance.total_cmp(&best.distance);
                    order
                        .then_with(|| self.break_tie(body.id, rival.id, ray.origin))
                        .is_lt()
                });
                if is_first {
                    first = Some((body, impact));
                    *limit = max_distance.min(impact.distance * OVERSHOOT + SKIN);
                }
            });
        first
    }
}
