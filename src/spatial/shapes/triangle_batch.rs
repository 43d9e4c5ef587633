//! Tests against a SIMD batch of four two-sided triangles, which may be degenerate.

use glam::Vec3;
use wide::f32x4;

use super::aabb::AabbBatch;
use super::rounded_box::Ray;
use super::simd::{LANES, Vec3x4, cross, difference, dot, gather, lane_of, product, splat};
use super::triangle::{EDGE_SLACK, Triangle};

/// The first, second and third corners of four triangles. A batch of fewer repeats one of them.
#[derive(Clone, Copy)]
pub(crate) struct TriangleBatch(pub [Vec3x4; 3]);

/// A ray, with two unit vectors that are perpendicular to it and to each other.
pub(crate) struct RayFrame {
    origin: Vec3x4,
    direction: Vec3x4,
    across: [Vec3x4; 2],
}

impl RayFrame {
    #[inline]
    pub fn new(ray: &Ray) -> Self {
        Self {
            origin: splat(ray.origin),
            direction: splat(ray.direction),
            across: <[Vec3; 2]>::from(ray.direction.any_orthonormal_pair()).map(splat),
        }
    }
}

impl TriangleBatch {
    pub fn new(triangles: [[Vec3; 3]; LANES]) -> Self {
        Self([0, 1, 2].map(|corner| gather(triangles.map(|corners| corners[corner]))))
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Triangle {
        Triangle(self.0.each_ref().map(|corner| lane_of(corner, lane)))
    }

    #[inline(always)]
    pub fn scaled(&self, scale: Vec3x4) -> Self {
        let [a, b, c] = self.0;
        Self([product(a, scale), product(b, scale), product(c, scale)])
    }

    #[inline(always)]
    pub fn bounds(&self) -> AabbBatch {
        AabbBatch::of(self.0)
    }

    /// The square of the distance from a point to each triangle.
    #[inline(always)]
    pub fn distances_squared(&self, point: Vec3x4) -> f32x4 {
        let [a, b, c] = self.0;
        let (ab, bc, ca) = (difference(b, a), difference(c, b), difference(a, c));
        let from_a = difference(point, a);
        let to_edges = to_segments_squared(from_a, ab)
            .fast_min(to_segments_squared(difference(point, b), bc))
            .fast_min(to_segments_squared(difference(point, c), ca));

        // The point is over the face if all its barycentric coordinates are positive. They sum to `area_squared`.
        let normal = cross(ca, ab);
        let (area_squared, sideways) = (dot(normal, normal), cross(from_a, normal));
        let (of_c, of_b) = (dot(ab, sideways), dot(ca, sideways));
        let is_over_face = of_c.fast_min(of_b).simd_gt(f32x4::ZERO) & (of_c + of_b).simd_lt(area_squared);
        let height = dot(from_a, normal);
        is_over_face.select(height * (height / area_squared), to_edges)
    }

    /// How far a ray goes before it passes through each triangle. Infinite for a miss.
    ///
    /// Two triangles that share an edge test it with the same numbers, so no ray slips between them.
    #[inline(always)]
    pub fn crossings(&self, ray: &RayFrame) -> f32x4 {
        let seen = |corner: Vec3x4| {
            let offset = difference(corner, ray.origin);
            [
                dot(offset, ray.across[0]),
                dot(offset, ray.across[1]),
                dot(offset, ray.direction),
            ]
        };
        let (a, b, c) = (seen(self.0[0]), seen(self.0[1]), seen(self.0[2]));
        let area = |from: Vec3x4, to: Vec3x4| from[0] * to[1] - from[1] * to[0];
        let weights @ [of_a, of_b, of_c] = [area(b, c), area(c, a), area(a, b)];
        let total = of_a + of_b + of_c;
        let slack = total.abs() * EDGE_SLACK;
        let is_beside = of_a.fast_min(of_b).fast_min(of_c).simd_lt(-slack)
            & of_a.fast_max(of_b).fast_max(of_c).simd_gt(slack);
        let distances = dot(weights, [a[2], b[2], c[2]]) / total;
        (distances.simd_ge(f32x4::ZERO) & !is_beside).select(distances.abs(), f32x4::splat(f32::INFINITY))
    }
}

/// The squared distance to each edge, from a point that is at `offset` from the edge's start.
#[inline(always)]
fn to_segments_squared(offset: Vec3x4, edge: Vec3x4) -> f32x4 {
    let length_squared = dot(edge, edge).fast_max(f32x4::splat(f32::MIN_POSITIVE));
    let share = (dot(offset, edge) / length_squared)
        .fast_max(f32x4::ZERO)
        .fast_min(f32x4::ONE);
    let apart = difference(offset, product(edge, [share; 3]));
    dot(apart, apart)
}
