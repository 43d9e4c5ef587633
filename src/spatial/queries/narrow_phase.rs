//! The narrow phase: exact tests against one collider of any shape.

use glam::Vec3;

use crate::spatial::geometry::ScaledGeometry;
use crate::spatial::shapes::rounded_box::{Impact, Ray, RoundedBox, rotate};
use crate::spatial::store::body::Body;
use crate::spatial::{ColliderId, Colliders};
use crate::{Id, Result, check};

impl Colliders {
    /// The point of a collider that is nearest to `point`, which is `point` itself inside it.
    pub fn closest_point(&self, id: ColliderId, point: Vec3) -> Result<Vec3> {
        self.records.get(id)?;
        check::position("point", point)?;
        Ok(self.nearest_point(id, point))
    }

    /// [`closest_point`](Self::closest_point) with checked arguments.
    #[inline]
    pub(crate) fn nearest_point(&self, id: ColliderId, point: Vec3) -> Vec3 {
        let body = &self.bodies[id.index()];
        if !body.has_geometry() {
            return body.rounded_box.closest_point(point);
        }
        let shape = self.scaled(body);
        let local = body.rounded_box.to_local(point) + shape.center();
        shape
            .closest_point(local)
            .map_or(body.rounded_box.center, |nearest| {
                point + rotate(body.rounded_box.rotation, nearest - local)
            })
    }

    /// The distance from a point to the surface of a collider that exists, which is zero inside.
    pub(crate) fn distance_to(&self, id: ColliderId, point: Vec3) -> f32 {
        self.distance_within(&self.bodies[id.index()], point, f32::MAX)
    }

    /// The exact distance, if it is at most `limit`. Otherwise something greater than `limit`.
    #[inline]
    pub(super) fn distance_within(&self, body: &Body, point: Vec3, limit: f32) -> f32 {
        let to_box = body.rounded_box.distance(point);
        if body.has_geometry() {
            return self.distance_to_geometry(body, point, to_box, limit);
        }
        to_box
    }

    /// [`distance_within`](Self::distance_within) for a mesh or a heightfield, given that of its bounding box.
    pub(super) fn distance_to_geometry(&self, body: &Body, point: Vec3, to_box: f32, limit: f32) -> f32 {
        let to_box = to_box - body.rounded_box.rounding();
        if to_box > limit {
            return to_box;
        }
        let shape = self.scaled(body);
        let local = body.rounded_box.to_local(point) + shape.center();
        if to_box <= 0.0 && shape.contains(local) {
            return 0.0;
        }
        shape.distance_to_surface(local, limit)
    }

    /// Casts at one collider. A collider that contains the ray's origin is not hit.
    #[inline]
    pub(super) fn cast_at(&self, body: &Body, ray: &Ray, radius: f32, limit: f32) -> Option<Impact> {
        if body.has_geometry() {
            return self.cast_at_geometry(body, ray, radius, limit);
        }
        body.rounded_box.cast(ray, radius, limit)
    }

    fn cast_at_geometry(&self, body: &Body, ray: &Ray, radius: f32, limit: f32) -> Option<Impact> {
        let shape = self.scaled(body);
        let mut ray = body.rounded_box.local_ray(ray);
        ray.origin += shape.center();
        let impact = shape
            .cast(&ray, radius, limit)
            .filter(|_| !shape.contains(ray.origin))?;
        Some(Impact {
            normal: rotate(body.rounded_box.rotation, impact.normal),
            ..impact
        })
    }

    pub(crate) fn touches_capsule(&self, body: &Body, ray: &Ray, length: f32, radius: f32) -> bool {
        self.distance_within(body, ray.origin, radius) <= radius
            || self.cast_at(body, ray, radius, length).is_some()
    }

    pub(crate) fn touches_box(&self, body: &Body, rounded_box: &RoundedBox) -> bool {
        if !body.has_geometry() {
            return body.rounded_box.touches_box(rounded_box);
        }
        let bounds = RoundedBox {
            half: body.rounded_box.half + body.rounded_box.rounding(),
            ..body.rounded_box
        };
        if !bounds.touches_box(rounded_box) {
            return false;
        }
        let shape = self.scaled(body);
        let center = body.rounded_box.to_local(rounded_box.center) + shape.center();
        let rotation = body.rounded_box.rotation.conjugate() * rounded_box.rotation;
        shape.contains(center)
            || shape.touches_box(&RoundedBox {
                center,
                rotation,
                ..*rounded_box
            })
    }

    pub(crate) fn scaled(&self, body: &Body) -> ScaledGeometry<'_> {
        let instance = self.instances[&body.id.index()];
        ScaledGeometry {
            geometry: &self.geometries[instance.geometry],
            scale: instance.scale,
        }
    }
}
