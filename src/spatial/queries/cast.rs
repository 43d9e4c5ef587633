//! Rays and moving spheres.

use glam::Vec3;

use super::overlap::checked_max_distance;
use crate::spatial::broad_phase::{KeyFilter, MAX_CANDIDATES};
use crate::spatial::shapes::rounded_box::{Impact, Ray};
use crate::spatial::shapes::simd::RoundedBoxBatch;
use crate::spatial::store::body::Body;
use crate::spatial::{ColliderId, Colliders, Hits, OwnerId, QueryFilter};
use crate::{Error, Id, Result, check};

/// The shortest direction that is accepted. The square of a much shorter one underflows.
const SHORTEST_DIRECTION: f32 = 1.0e-15;

/// A ray, or a sphere that moves in a straight line.
///
/// As in Unity, a cast does not hit a collider that it starts inside. A cast hits triangles from either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// The point at which the cast starts, in metres.
    pub origin: Vec3,
    /// The direction of the cast, of any length but zero.
    pub direction: Vec3,
    /// How far the cast goes, in metres. The distance may be infinite.
    pub max_distance: f32,
    /// The radius of the moving sphere in metres, or zero for a ray.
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

    /// Checks the cast, and returns its ray and its length.
    #[inline]
    pub(super) fn checked(&self) -> Result<(Ray, f32)> {
        check::position("origin", self.origin)?;
        check::length("radius", self.radius)?;
        let length = self.direction.length();
        if !(SHORTEST_DIRECTION..f32::INFINITY).contains(&length) {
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
    /// The collider that was hit. In C and C#, this is null if the cast touched nothing.
    pub collider: ColliderId,
    /// The object that the collider belongs to.
    pub owner: Option<OwnerId>,
    /// How far the cast went before the hit, in metres. Zero for a sphere that touched the collider from the
    /// start.
    pub distance: f32,
    /// The point of contact, in metres.
    pub point: Vec3,
    /// The surface's normal at the point of contact, on the cast's side.
    pub normal: Vec3,
}

impl Colliders {
    /// The first thing that a ray or a moving sphere touches.
    #[inline]
    pub fn cast(&self, cast: &Cast, filter: &QueryFilter) -> Result<Option<CastHit>> {
        let (ray, limit) = cast.checked()?;
        let first = self.first_along(&ray, cast.radius, limit, KeyFilter::new(filter), |body| {
            self.passes_for_cast(body, filter)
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
        self.sweep(&ray, cast.radius, limit, KeyFilter::new(filter), |body, _| {
            if self.passes_for_cast(body, filter)
                && let Some(impact) = self.cast_at(body, &ray, cast.radius, limit)
            {
                hits.add(body.id.index(), impact.distance);
            }
        });
        hits.finish(self, ray.origin, filter.one_per_owner);
        Ok(())
    }

    #[inline]
    pub(super) fn first_along(
        &self,
        ray: &Ray,
        radius: f32,
        max_distance: f32,
        filter: KeyFilter,
        counts: impl Fn(&Body) -> bool,
    ) -> Option<(&Body, Impact)> {
        // Searching a little past the best hit keeps rounding from hiding one that ties with it.
        const OVERSHOOT: f32 = 1.001;
        const LEAST_OVERSHOOT: f32 = 0.005;
        let mut first: Option<(&Body, Impact)> = None;
        self.sweep(ray, radius, max_distance, filter, |body, limit| {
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
                *limit = max_distance.min(impact.distance * OVERSHOOT + LEAST_OVERSHOOT);
            }
        });
        first
    }

    /// Visits every collider that a cast may touch within `limit`, which `visit` may lower.
    #[inline(always)]
    pub(crate) fn sweep<'a>(
        &'a self,
        ray: &Ray,
        radius: f32,
        limit: f32,
        filter: KeyFilter,
        mut visit: impl FnMut(&'a Body, &mut f32),
    ) {
        let mut earliest = [0.0; MAX_CANDIDATES];
        self.broad_phase
            .along(ray, radius, limit, &filter, |slots, limit| {
                // A mesh's BVH makes the same test itself. Casts at the ground seldom meet anything else.
                if let [only] = *slots
                    && self.bodies[only as usize].has_geometry()
                {
                    return visit(&self.bodies[only as usize], limit);
                }
                let of_boxes = |boxes: &RoundedBoxBatch| boxes.earliest_touches(ray, radius);
                self.measure_each(slots, &mut earliest, of_boxes, |_, of_box| of_box);
                let earliest = &mut earliest[..slots.len()];
                // The likeliest hit goes first, since it usually lowers the limit enough to skip the rest.
                while let Some(place) = place_of_least(earliest)
                    && earliest[place] <= *limit
                {
                    earliest[place] = f32::INFINITY;
                    visit(&self.bodies[slots[place] as usize], limit);
                }
            });
    }
}

/// The index of the smallest distance. The bits of non-negative floats sort as the floats do, and comparing
/// those needs no branch.
#[inline(always)]
fn place_of_least(distances: &[f32]) -> Option<usize> {
    let bits = distances.iter().map(|distance| distance.abs().to_bits());
    let keys = bits
        .zip(0..)
        .map(|(bits, place)| u64::from(bits) << u32::BITS | place);
    keys.min().map(|least| least as u32 as usize)
}
