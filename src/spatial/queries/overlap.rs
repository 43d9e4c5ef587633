//! What is in a region, and what is nearest.

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::limits::MAX_LENGTH;
use crate::spatial::broad_phase::KeyFilter;
use crate::spatial::shapes::rounded_box::{Ray, RoundedBox};
use crate::spatial::store::body::{Body, check_rotation, check_size, unit};
use crate::spatial::{Colliders, FULL_TURN, Hits, QueryFilter, Wedge};
use crate::{Id, Result, check};

/// The space that an overlap query searches. Touching counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    /// A sphere.
    Sphere {
        /// The sphere's centre, in metres.
        center: Vec3,
        /// The sphere's radius, in metres.
        radius: f32,
    },
    /// A box.
    Box {
        /// The box's centre, in metres.
        center: Vec3,
        /// Half the length of each side of the box, in metres.
        half_extents: Vec3,
        /// The box's rotation.
        rotation: Quat,
    },
    /// The points within `radius` of a segment.
    Capsule {
        /// The centre of one of the capsule's caps, in metres.
        start: Vec3,
        /// The centre of the capsule's other cap, in metres.
        end: Vec3,
        /// The capsule's radius, in metres.
        radius: f32,
    },
    /// The slice of a sphere that a melee swing covers. The slice's angle is measured in XZ.
    Arc {
        /// The point that the swing is made from, in metres.
        center: Vec3,
        /// How far the swing reaches, in metres.
        radius: f32,
        /// The direction of the middle of the swing.
        forward: Vec3,
        /// The angle from one edge of the swing to the other, in degrees.
        angle: f32,
    },
}

impl Region {
    pub(crate) fn check(&self) -> Result<()> {
        match *self {
            Self::Sphere { center, radius } => {
                check::position("center", center).and(check::length("radius", radius))
            }
            Self::Box {
                center,
                half_extents,
                rotation,
            } => {
                check::position("center", center)?;
                check_size("half_extents", half_extents)?;
                check_rotation(rotation)
            }
            Self::Capsule { start, end, radius } => {
                check::position("start", start)?;
                check::position("end", end)?;
                check::length("radius", radius)
            }
            Self::Arc {
                center,
                radius,
                forward,
                angle,
            } => {
                Self::Sphere { center, radius }.check()?;
                check::position("forward", forward)?;
                check::within("angle", angle, 0.0..=FULL_TURN)
            }
        }
    }
}

impl Colliders {
    /// Finds every collider that touches a region, nearest to the region's centre first.
    #[inline]
    pub fn overlap(&self, region: &Region, filter: &QueryFilter, hits: &mut Hits) -> Result<()> {
        region.check()?;
        self.overlap_checked(region, filter, hits);
        Ok(())
    }

    pub(super) fn overlap_checked(&self, region: &Region, filter: &QueryFilter, hits: &mut Hits) {
        hits.start();
        let middle = match *region {
            Region::Sphere { center, radius } if !filter.needs_traits() && self.triggers.is_empty() => {
                self.measure_near(center, radius, KeyFilter::new(filter), &mut hits.nearby, |_| true);
                center
            }
            Region::Sphere { center, radius } => {
                self.gather(center, radius, filter, hits, |_| true);
                center
            }
            Region::Box {
                center,
                half_extents,
                rotation,
            } => {
                let rounded_box = RoundedBox {
                    center,
                    radius: 0.0,
                    rotation: unit(rotation),
                    half: half_extents,
                };
                self.gather(center, rounded_box.bounding_radius(), filter, hits, |body| {
                    self.touches_box(body, &rounded_box)
                });
                center
            }
            Region::Capsule { start, end, radius } => self.gather_capsule(start, end, radius, filter, hits),
            Region::Arc {
                center,
                radius,
                forward,
                angle,
            } => {
                let wedge = Wedge {
                    apex: center,
                    forward: forward.xz(),
                    angle,
                };
                self.gather(center, radius, filter, hits, |body| {
                    self.reaches_into(body.id, self.nearest_point(body.id, center), &wedge, radius)
                });
                center
            }
        };
        hits.finish(self, middle, filter.one_per_owner);
    }

    /// Finds the `count` colliders that are nearest to a point and within `max_distance`, which may be
    /// infinite.
    pub fn nearest(
        &self,
        point: Vec3,
        count: usize,
        max_distance: f32,
        filter: &QueryFilter,
        hits: &mut Hits,
    ) -> Result<()> {
        const FIRST_RADIUS: f32 = 2.0;
        check::position("point", point)?;
        let max_distance = checked_max_distance(max_distance)?;
        let mut radius = FIRST_RADIUS;
        loop {
            let region = Region::Sphere {
                center: point,
                radius: radius.min(max_distance),
            };
            self.overlap_checked(&region, filter, hits);
            if hits.len() >= count || radius >= max_distance {
                hits.truncate(count);
                return Ok(());
            }
            radius *= 2.0;
        }
    }

    #[inline]
    fn gather(
        &self,
        center: Vec3,
        radius: f32,
        filter: &QueryFilter,
        hits: &mut Hits,
        test: impl Fn(&Body) -> bool,
    ) {
        let is_wanted = |body: &Body| self.passes(body, filter) && test(body);
        self.measure_near(
            center,
            radius,
            KeyFilter::new(filter),
            &mut hits.nearby,
            is_wanted,
        );
        hits.nearby.found.retain(|found| {
            let body = &self.bodies[found.slot as usize];
            body.has_geometry() || is_wanted(body)
        });
    }

    /// Finds the colliders that touch a capsule, and returns the capsule's centre.
    fn gather_capsule(
        &self,
        start: Vec3,
        end: Vec3,
        radius: f32,
        filter: &QueryFilter,
        hits: &mut Hits,
    ) -> Vec3 {
        let (ray, length) = Ray::between(start, end);
        let middle = start.midpoint(end);
        self.sweep(&ray, radius, length, KeyFilter::new(filter), |body, _| {
            if !self.passes(body, filter) {
                return;
            }
            // Two distances settle most meshes, for far less than the sweep of a sphere over their triangles.
            let distance = self.distance_to(body.id, middle);
            let touches = distance <= radius
                || self.distance_within(body, end, radius) <= radius
                || self.touches_capsule(body, &ray, length, radius);
            if touches {
                hits.add(body.id.index(), distance);
            }
        });
        middle
    }
}

/// Checks a maximum distance and makes it finite. As in Unity's queries, infinity means no limit.
#[inline]
pub(super) fn checked_max_distance(max_distance: f32) -> Result<f32> {
    check::within("max_distance", max_distance, 0.0..=f32::INFINITY)?;
    Ok(max_distance.min(MAX_LENGTH))
}
