//! Finds a part of a collider that is in clear view, by adaptive subdivision.
//!
//! The collider's box is split into ever smaller cells, breadth first, and one line of sight is tried in each.
//! A cell that lies wholly in the shadow of one convex blocker is dropped. So a plain wall ends the search at
//! once, and otherwise the work goes to the edges of shadows, where the gaps are.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::surface::SurfacePoint;
use crate::Id;
use crate::spatial::shapes::rounded_box::{Ray, RoundedBox, rotate, slab_test};
use crate::spatial::{ColliderId, Colliders};

/// The most cells that one search tries.
const MAX_CELLS: usize = 512;
/// A cell that looks narrower than twice this many metres is not split.
const FINEST_HALF_WIDTH: f32 = 0.005;

/// A search for a visible part of `target`, within `radius` of `center`.
pub(crate) struct PartSearch {
    pub target: ColliderId,
    pub eye: Vec3,
    pub center: Vec3,
    pub radius: f32,
    /// What is known to hide one part of the target.
    pub blocker: ColliderId,
}

impl Colliders {
    /// A point of the target that `counts`, and for which `blocker_of` finds nothing in the way.
    pub(crate) fn visible_part(
        &self,
        search: &PartSearch,
        counts: impl Fn(Vec3) -> bool,
        blocker_of: impl Fn(Vec3) -> Option<ColliderId>,
    ) -> Option<SurfacePoint> {
        let mut cells = ArrayVec::<RoundedBox, MAX_CELLS>::new();
        cells.push(self.first_cell(search));
        let mut blocker = search.blocker;
        for index in 0..MAX_CELLS {
            let cell = *cells.get(index)?;
            if cell.distance(search.center) > search.radius || self.shadows(blocker, search.eye, &cell) {
                continue;
            }
            let Some(sample) = self.sample(search, &cell) else {
                continue;
            };
            if sample.point.distance(search.center) <= search.radius && counts(sample.point) {
                let Some(found) = blocker_of(sample.point) else {
                    return Some(sample);
                };
                let is_new = std::mem::replace(&mut blocker, found) != found;
                if is_new && self.shadows(blocker, search.eye, &cell) {
                    continue;
                }
            }
            let room = cells.remaining_capacity();
            cells.extend(split(&cell, search.eye).into_iter().flatten().take(room));
        }
        None
    }

    /// The target's box, clipped to the box round the search's sphere.
    fn first_cell(&self, search: &PartSearch) -> RoundedBox {
        let shape = &self.bodies[search.target.index()].rounded_box;
        let (center, half) = (shape.to_local(search.center), shape.half + shape.radius);
        let min = (center - search.radius).clamp(-half, half);
        let max = (center + search.radius).clamp(-half, half);
        RoundedBox {
            center: shape.center + rotate(shape.rotation, 0.5 * (min + max)),
            radius: 0.0,
            rotation: shape.rotation,
            half: 0.5 * (max - min),
        }
    }

    /// The point of the target that the eye sees towards a cell. None if the cell holds no part of the target.
    fn sample(&self, search: &PartSearch, cell: &RoundedBox) -> Option<SurfacePoint> {
        let nearest = self.surface_near(search.target, cell.center);
        if nearest.point.distance(cell.center) > cell.bounding_radius() {
            return None;
        }
        let (ray, _) = Ray::between(search.eye, nearest.point);
        // A line that only grazes the target may miss it by rounding.
        Some(self.surface_along(search.target, &ray).unwrap_or(nearest))
    }

    /// Whether a blocker is sure to hide all of a cell. The shadow of a convex shape is convex, so it holds the
    /// cell if it holds the corners. Of a mesh, one triangle must do so.
    fn shadows(&self, blocker: ColliderId, eye: Vec3, cell: &RoundedBox) -> bool {
        let body = &self.bodies[blocker.index()];
        if !body.has_geometry() {
            return corners(cell).into_iter().all(|corner| {
                let (ray, length) = Ray::between(eye, corner);
                body.rounded_box.cast(&ray, 0.0, length).is_some()
            });
        }
        let shape = self.scaled(body);
        let to_local = |point| body.rounded_box.to_local(point) + shape.center();
        let lines = corners(cell).map(|corner| Ray::between(to_local(eye), to_local(corner)));
        let (first, first_length) = lines[0];
        let (inverse, margin) = (first.inverse_direction(), first.rounding());
        shape.any_triangle(
            |bounds| {
                let (enter, leave) =
                    slab_test(first.origin, inverse, bounds.min - margin, bounds.max + margin);
                enter <= leave.min(first_length)
            },
            |triangle| {
                lines.iter().all(|(ray, length)| {
                    let across = ray.direction.any_orthonormal_pair();
                    triangle.raycast(ray, across, *length).is_some()
                })
            },
        )
    }
}

fn corners(cell: &RoundedBox) -> [Vec3; 8] {
    std::array::from_fn(|index| {
        let sign = |axis: usize| if index >> axis & 1 == 0 { -1.0 } else { 1.0 };
        let signs = Vec3::new(sign(0), sign(1), sign(2));
        cell.center + rotate(cell.rotation, signs * cell.half)
    })
}

/// Halves a cell along the side that looks longest from the eye, unless it is too small.
fn split(cell: &RoundedBox, eye: Vec3) -> Option<[RoundedBox; 2]> {
    let to_eye = cell.to_local(eye).normalize_or_zero();
    let apparent_squared = cell.half * cell.half * (1.0 - to_eye * to_eye);
    let axis = apparent_squared.max_position();
    if apparent_squared[axis] < FINEST_HALF_WIDTH * FINEST_HALF_WIDTH {
        return None;
    }
    let step = Vec3::AXES[axis] * (0.5 * cell.half[axis]);
    Some([-step, step].map(|offset| RoundedBox {
        center: cell.center + rotate(cell.rotation, offset),
        half: cell.half - step,
        ..*cell
    }))
}
