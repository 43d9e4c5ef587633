//! Tests against one two-sided triangle, which may be degenerate.

use glam::{Vec2, Vec3};

use super::rounded_box::{Impact, Ray, advance_sphere, has_separating_axis};

/// A ray may pass this share of a triangle's width outside it, which closes the crack that rounding leaves
/// between two meshes that touch.
pub(super) const EDGE_SLACK: f32 = 4.0e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle(pub [Vec3; 3]);

impl Triangle {
    fn edges(&self) -> [Vec3; 3] {
        let [a, b, c] = self.0;
        [b - a, c - b, a - c]
    }

    pub fn normal(&self) -> Option<Vec3> {
        let [a, b, c] = self.0;
        (b - a).cross(c - a).try_normalize()
    }

    pub fn closest_point(&self, point: Vec3) -> Vec3 {
        let edges = self.edges();
        if let Some(normal) = self.normal()
            && (0..3).all(|side| edges[side].cross(point - self.0[side]).dot(normal) > 0.0)
        {
            return point - normal * normal.dot(point - self.0[0]);
        }
        let [first, second, third] =
            [0, 1, 2].map(|side| closest_on_segment(self.0[side], edges[side], point));
        let nearer = |a: Vec3, b: Vec3| {
            if b.distance_squared(point) < a.distance_squared(point) {
                b
            } else {
                a
            }
        };
        nearer(nearer(first, second), third)
    }

    /// Where a ray passes through the triangle. `across` holds two unit vectors that are perpendicular to the
    /// ray and to each other.
    ///
    /// Two triangles that share an edge test it with the same numbers, so no ray slips between them.
    #[inline]
    pub fn raycast(&self, ray: &Ray, across: (Vec3, Vec3), limit: f32) -> Option<Impact> {
        let corners = self.0.map(|corner| corner - ray.origin);
        let [a, b, c] = corners.map(|corner| Vec2::new(corner.dot(across.0), corner.dot(across.1)));
        let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let total = weights.element_sum();
        let slack = EDGE_SLACK * total.abs();
        if weights.min_element() < -slack && weights.max_element() > slack {
            return None;
        }
        let depths = Vec3::from_array(corners.map(|corner| corner.dot(ray.direction)));
        let distance = weights.dot(depths) / total;
        (0.0..=limit)
            .contains(&distance)
            .then(|| self.impact(ray, distance.abs()))
    }

    /// The impact of a ray that is known to pass through at `distance`.
    pub fn impact(&self, ray: &Ray, distance: f32) -> Impact {
        let normal = self.normal().unwrap_or(ray.direction);
        let normal = if normal.dot(ray.direction) > 0.0 {
            -normal
        } else {
            normal
        };
        Impact { distance, normal }
    }

    /// Where a moving sphere first touches the triangle.
    pub fn sweep(&self, ray: &Ray, radius: f32, limit: f32) -> Option<Impact> {
        let distance = advance_sphere(ray, radius, limit, |point| self.closest_point(point))?;
        let center = ray.at(distance);
        let normal = (center - self.closest_point(center)).normalize_or(-ray.direction);
        (distance <= limit).then_some(Impact { distance, normal })
    }

    /// Whether the triangle touches an axis-aligned box at the origin.
    pub fn touches_box(&self, half: Vec3) -> bool {
        let edges = self.edges();
        !has_separating_axis(half, &[edges[0].cross(edges[1])], &edges, |axis| {
            let along = Vec3::from_array(self.0.map(|corner| corner.dot(axis)));
            (along.min_element(), along.max_element())
        })
    }
}

pub(crate) fn closest_on_segment(start: Vec3, edge: Vec3, point: Vec3) -> Vec3 {
    let along = (point - start).dot(edge);
    let length_squared = edge.length_squared();
    if along <= 0.0 {
        start
    } else if along >= length_squared {
        start + edge
    } else {
        start + edge * (along / length_squared)
    }
}
