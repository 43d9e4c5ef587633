//! Queries on a mesh or a heightfield at one scale, in its own space.

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3Swizzles};
use wide::f32x4;

use super::heightfield::{Heightfield, PATCH_SIDE};
use super::{Geometry, GeometryData};
use crate::spatial::shapes::aabb::{Aabb, AabbBatch};
use crate::spatial::shapes::rounded_box::{Impact, Ray, RoundedBox};
use crate::spatial::shapes::simd::{lane_of_least, least, product, splat};
use crate::spatial::shapes::triangle::Triangle;
use crate::spatial::shapes::triangle_batch::{RayFrame, TriangleBatch};

/// A limit below every cost, which therefore ends a search.
const STOP: f32 = -1.0;
/// The BVH's boxes are grown by this many metres, so that rounding hides no triangle.
const BOX_ROUNDING: f32 = 1.0e-4;

#[derive(Clone, Copy)]
pub(crate) struct ScaledGeometry<'a> {
    pub geometry: &'a Geometry,
    pub scale: Vec3,
}

impl ScaledGeometry<'_> {
    /// The centre of the scaled geometry's bounding box.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.geometry.bounds().center() * self.scale
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        let inside = &self.geometry.inside;
        let unscaled = point / self.scale;
        !inside.is_empty() && inside.iter().all(|side| side.normal.dot(unscaled) <= side.offset)
    }

    /// The distance to the surface, if it is at most `limit`. Otherwise something greater than `limit`.
    ///
    /// Whether the point is inside is for the caller to ask.
    pub fn distance_to_surface(&self, point: Vec3, limit: f32) -> f32 {
        const ROUNDING: f32 = 1.0e-6;
        let (point, mut nearest) = (splat(point), f32::INFINITY);
        let limit_squared = (limit * limit * (1.0 + ROUNDING)).min(f32::MAX);
        let costs = |bounds: &AabbBatch| bounds.distances_squared(point);
        self.search(limit_squared, costs, |triangles, limit| {
            nearest = nearest.min(least(triangles.distances_squared(point)));
            *limit = limit.min(nearest);
        });
        nearest.sqrt()
    }

    /// The nearest point. Terrain that is all holes has none.
    pub fn closest_point(&self, point: Vec3) -> Option<Vec3> {
        if self.contains(point) {
            return Some(point);
        }
        let points = splat(point);
        let nearest = self.cheapest_triangle(
            f32::MAX,
            |bounds| bounds.distances_squared(points),
            |triangles| triangles.distances_squared(points),
        );
        nearest.map(|(triangle, _)| triangle.closest_point(point))
    }

    pub fn cast(&self, ray: &Ray, radius: f32, limit: f32) -> Option<Impact> {
        if let GeometryData::Heightfield { field, .. } = &self.geometry.data
            && radius == 0.0
            && ray.direction.xz() == glam::Vec2::ZERO
        {
            return self.cast_vertical(field, ray, limit);
        }
        let (origin, inverse) = (splat(ray.origin), splat(ray.inverse_direction()));
        let margin = f32x4::splat(radius + ray.rounding());
        let entries = |bounds: &AabbBatch| bounds.entries(origin, inverse, margin);
        if radius == 0.0 {
            let frame = RayFrame::new(ray);
            let first = self.cheapest_triangle(limit, entries, |triangles| triangles.crossings(&frame));
            return first.map(|(triangle, distance)| triangle.impact(ray, distance));
        }
        let mut first = None;
        self.search_one_by_one(limit, entries, |triangle, limit| {
            if let Some(impact) = triangle.sweep(ray, radius, *limit) {
                first = Some(impact);
                *limit = impact.distance.next_down();
            }
        });
        first
    }

    /// Casts a vertical ray at a heightfield without searching the BVH. Every agent's ground snap makes this
    /// cast on every tick.
    fn cast_vertical(&self, field: &Heightfield, ray: &Ray, limit: f32) -> Option<Impact> {
        let (height, triangle) = field.surface_at(ray.origin.xz() / self.scale.xz())?;
        let distance = (height * self.scale.y - ray.origin.y) * ray.direction.y.signum();
        let triangle = Triangle(triangle.map(|corner| corner * self.scale));
        (0.0..=limit)
            .contains(&distance)
            .then(|| triangle.impact(ray, distance.abs()))
    }

    /// Whether the surface touches `rounded_box`, which has no radius.
    pub fn touches_box(&self, rounded_box: &RoundedBox) -> bool {
        let reach = rounded_box.reach();
        let is_near = |bounds: &Aabb| {
            let grown = Aabb {
                min: bounds.min - reach,
                max: bounds.max + reach,
            };
            grown.distance(rounded_box.center) <= BOX_ROUNDING
        };
        self.any_triangle(is_near, |triangle| {
            Triangle(triangle.0.map(|corner| rounded_box.to_local(corner))).touches_box(rounded_box.half)
        })
    }

    /// Whether any triangle passes `test`. Boxes of the BVH that fail `worth_searching` are skipped.
    pub fn any_triangle(
        &self,
        worth_searching: impl Fn(&Aabb) -> bool,
        test: impl Fn(Triangle) -> bool,
    ) -> bool {
        let costs = |boxes: &AabbBatch| {
            let is_worth_it = std::array::from_fn(|lane| worth_searching(&boxes.lane(lane)));
            f32x4::from_array(is_worth_it.map(|yes| if yes { 0.0 } else { f32::INFINITY }))
        };
        let mut found = false;
        self.search_one_by_one(0.0, costs, |triangle, limit| {
            if test(triangle) {
                found = true;
                *limit = STOP;
            }
        });
        found
    }

    /// The triangle of least cost within `limit`, and that cost. A box costs no more than the triangles in it.
    #[inline(always)]
    fn cheapest_triangle(
        &self,
        limit: f32,
        of_boxes: impl Fn(&AabbBatch) -> f32x4,
        of_triangles: impl Fn(&TriangleBatch) -> f32x4,
    ) -> Option<(Triangle, f32)> {
        let mut cheapest = None;
        self.search(limit, of_boxes, |triangles, limit| {
            let costs = of_triangles(triangles);
            let cost = least(costs);
            if cost <= *limit {
                cheapest = Some((triangles.lane(lane_of_least(costs)), cost));
                *limit = cost.next_down();
            }
        });
        cheapest
    }

    /// As [`search`](Self::search), for a test that takes one triangle at a time.
    #[inline]
    fn search_one_by_one(
        &self,
        limit: f32,
        costs: impl Fn(&AabbBatch) -> f32x4,
        mut visit: impl FnMut(Triangle, &mut f32),
    ) {
        self.search(limit, &costs, |triangles, limit| {
            let costs = costs(&triangles.bounds()).to_array();
            for (lane, cost) in costs.into_iter().enumerate() {
                if cost <= *limit {
                    visit(triangles.lane(lane), limit);
                }
            }
        });
    }

    /// Visits the batches of triangles whose boxes cost at most `limit`, which `visit` may lower.
    #[inline(always)]
    fn search(
        &self,
        limit: f32,
        costs: impl Fn(&AabbBatch) -> f32x4,
        mut visit: impl FnMut(&TriangleBatch, &mut f32),
    ) {
        let scale = splat(self.scale);
        let scaled_costs = |bounds: &AabbBatch| costs(&bounds.scaled(scale));
        let Geometry { bvh, data, .. } = self.geometry;
        match data {
            GeometryData::Mesh(leaves) => bvh.search(limit, scaled_costs, |leaf, limit| {
                visit(&leaves[leaf].scaled(scale), limit);
            }),
            GeometryData::Heightfield { field, patches } => bvh.search(limit, scaled_costs, |leaf, limit| {
                self.search_patch(field, patches[leaf] as usize, limit, &costs, &mut visit);
            }),
        }
    }

    #[inline]
    fn search_patch(
        &self,
        field: &Heightfield,
        patch: usize,
        limit: &mut f32,
        costs: &impl Fn(&AabbBatch) -> f32x4,
        visit: &mut impl FnMut(&TriangleBatch, &mut f32),
    ) {
        let mut rows = ArrayVec::<_, PATCH_SIDE>::new();
        for corners in field.solid_rows(patch) {
            let corners = corners.map(|corner| product(corner, splat(self.scale)));
            let cost = least(costs(&AabbBatch::of(corners)));
            if cost <= *limit {
                rows.push((cost, corners));
            }
        }
        // Testing the nearest row first usually lowers the limit enough to skip the rest.
        if let Some(cheapest) = (0..rows.len()).min_by(|&a, &b| rows[a].0.total_cmp(&rows[b].0)) {
            rows.swap(0, cheapest);
        }
        for &(cost, corners) in &rows {
            if cost <= *limit {
                for halves in Heightfield::split(corners) {
                    visit(&TriangleBatch(halves), limit);
                }
            }
        }
    }
}
