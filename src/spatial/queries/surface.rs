//! Points on the surface of one collider: the nearest to a point, and the nearest to a ray.

use glam::Vec3;

use crate::Id;
use crate::limits::MAX_LENGTH;
use crate::spatial::shapes::rounded_box::{Impact, Ray, rotate};
use crate::spatial::{ColliderId, Colliders};

/// A point of a collider, and the unit normal of its surface there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfacePoint {
    pub point: Vec3,
    pub normal: Vec3,
}

impl SurfacePoint {
    fn of_contact(ray: &Ray, radius: f32, Impact { distance, normal }: Impact) -> Self {
        Self {
            point: ray.at(distance) - normal * radius,
            normal,
        }
    }
}

impl Colliders {
    /// The point of a collider that is nearest to `from`. Inside it, that is `from`, and the normal is up.
    #[inline(always)]
    pub(crate) fn surface_near(&self, id: ColliderId, from: Vec3) -> SurfacePoint {
        let body = &self.bodies[id.index()];
        let ((to_core, length), radius) = if body.has_geometry() {
            let offset = self.nearest_point(id, from) - from;
            ((offset, offset.length()), 0.0)
        } else {
            (body.rounded_box.offset_to_core(from), body.rounded_box.radius)
        };
        if length <= radius {
            return SurfacePoint {
                point: from,
                normal: Vec3::Y,
            };
        }
        let normal = -to_core / length;
        SurfacePoint {
            point: from + to_core + normal * radius,
            normal,
        }
    }

    /// Where a ray enters a collider, whatever else is in the way.
    pub(crate) fn surface_along(&self, id: ColliderId, ray: &Ray) -> Option<SurfacePoint> {
        let impact = self.cast_at(&self.bodies[id.index()], ray, 0.0, MAX_LENGTH)?;
        Some(SurfacePoint::of_contact(ray, 0.0, impact))
    }

    /// The point of a collider that a ray misses most narrowly, if by no more than `margin` metres.
    pub(crate) fn surface_beside(&self, id: ColliderId, ray: &Ray, margin: f32) -> Option<SurfacePoint> {
        const BISECTIONS: usize = 8;
        let sweep = |radius| {
            let impact = self.cast_at(&self.bodies[id.index()], ray, radius, MAX_LENGTH)?;
            Some(SurfacePoint::of_contact(ray, radius, impact))
        };
        // The thinnest sphere that still touches the collider does so at that point.
        let mut nearest = sweep(margin)?;
        let (mut misses, mut touches) = (0.0, margin);
        for _ in 0..BISECTIONS {
            let radius = 0.5 * (misses + touches);
            match sweep(radius) {
                Some(contact) => (touches, nearest) = (radius, contact),
                None => misses = radius,
            }
        }
        Some(nearest)
    }

    /// Half of the middle one of a collider's three dimensions. It is small for a coin and for a pole, but not
    /// for a door.
    pub(crate) fn half_width(&self, id: ColliderId) -> f32 {
        let shape = &self.bodies[id.index()].rounded_box;
        let mut sides = shape.half.to_array();
        sides.sort_unstable_by(f32::total_cmp);
        sides[1] + shape.radius
    }

    /// The height of the lowest point of a collider, or of a mesh's bounding box.
    pub(crate) fn bottom(&self, id: ColliderId) -> f32 {
        let shape = &self.bodies[id.index()].rounded_box;
        let up = rotate(shape.rotation.conjugate(), Vec3::Y);
        shape.center.y - up.abs().dot(shape.half) - shape.radius
    }
}
