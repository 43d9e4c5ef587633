//! Puts triangles in a canonical form and order, and divides very large ones.

use std::cmp::Ordering;

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::navmesh::plane::{Aabb, greater};

/// Polygons are kept to about this area, so that an obstacle never means cutting a whole level again.
/// Unity's default tiles are a little smaller.
const TILE_AREA: f32 = 2048.0;
/// Tiles grow where a mesh would otherwise need more than about this many.
const MAX_TILES: f32 = 256.0;
/// The side of the squares by which triangles are ordered, so that neighbours lie close in memory.
const SORTING_SQUARE: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct InputTriangle {
    /// The corners, anticlockwise.
    pub points: [Vec3; 3],
    pub area: u8,
}

impl InputTriangle {
    #[inline]
    pub fn new(mut points: [Vec3; 3], area: u8) -> Self {
        for [one, other] in [[0, 1], [1, 2], [0, 1]] {
            if rank(points[other]) < rank(points[one]) {
                points.swap(one, other);
            }
        }
        if signed_area(&points) < 0.0 {
            points.swap(1, 2);
        }
        Self { points, area }
    }

    /// The order of their [`bits`](Self::bits), which the first corner nearly always decides.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        let by_first_corner = rank(self.points[0]).cmp(&rank(other.points[0]));
        by_first_corner.then_with(|| self.bits().cmp(&other.bits()))
    }

    pub fn bits(&self) -> ([[u32; 3]; 3], u8) {
        (self.points.map(bits), self.area)
    }
}

/// A point's [`bits`] as one number, which has their order.
#[inline]
fn rank(point: Vec3) -> u128 {
    let [x, y, z] = bits(point);
    u128::from(x) << 64 | u128::from(y) << 32 | u128::from(z)
}

#[inline]
fn bits(point: Vec3) -> [u32; 3] {
    // Adding zero turns a negative zero into a positive one.
    bytemuck::cast((point + Vec3::ZERO).to_array())
}

/// The area seen from above, negative for a clockwise outline.
pub(super) fn signed_area(points: &[Vec3]) -> f64 {
    let offset = |point: Vec3| point.xz().as_dvec2() - points[0].xz().as_dvec2();
    points
        .windows(2)
        .map(|side| 0.5 * offset(side[0]).perp_dot(offset(side[1])))
        .sum()
}

pub(super) fn extent(triangles: &[InputTriangle]) -> Aabb {
    Aabb::around(triangles.iter().flat_map(|triangle| triangle.points))
}

/// The middle of some triangles, in whole metres, so that subtracting it and adding it again seldom rounds.
pub(super) fn origin(extent: Aabb) -> Vec3 {
    ((extent.min + extent.max) * 0.5).round() + Vec3::ZERO
}

/// The square by which something at this point is ordered.
pub(super) fn square(point: Vec3) -> [i32; 2] {
    (point.xz() / SORTING_SQUARE).as_ivec2().to_array()
}

/// Makes triangles relative to `origin`, and gives them and their corners a canonical order. Unity lists them in
/// the order in which their tiles were loaded, which a saved game cannot rely on.
pub(super) fn make_canonical(triangles: &mut [InputTriangle], origin: Vec3) {
    for triangle in &mut *triangles {
        *triangle = InputTriangle::new(triangle.points.map(|point| point - origin), triangle.area);
    }
    let square = |triangle: &InputTriangle| square(triangle.points[0]);
    triangles.sort_by_cached_key(square);
    for run in triangles.chunk_by_mut(|one, other| square(one) == square(other)) {
        run.sort_unstable_by(InputTriangle::compare);
    }
}

/// The largest area that a polygon of this mesh should have.
pub(super) fn tile_area(triangles: &[InputTriangle]) -> f64 {
    let total: f64 = triangles
        .iter()
        .map(|triangle| signed_area(&triangle.points))
        .sum();
    greater(total as f32 / MAX_TILES, TILE_AREA).into()
}

type Outline = SmallVec<[Vec3; 8]>;

/// Calls `visit` with a triangle whole, or in parts no larger than `tile_area`.
pub(super) fn divide(triangle: InputTriangle, tile_area: f64, mut visit: impl FnMut(InputTriangle)) {
    if signed_area(&triangle.points) <= tile_area {
        return visit(triangle);
    }
    let mut pending: SmallVec<[Outline; 1]> = SmallVec::from_buf([triangle.points[..].into()]);
    while let Some(outline) = pending.pop() {
        if signed_area(&outline) > tile_area {
            pending.extend(halves(&outline));
            continue;
        }
        for side in outline[1..].windows(2) {
            visit(InputTriangle {
                points: [outline[0], side[0], side[1]],
                ..triangle
            });
        }
    }
}

/// Splits an outline across its longer extent.
fn halves(outline: &Outline) -> [Outline; 2] {
    let Aabb { min, max } = Aabb::around(outline.iter().copied());
    let axis = if max.x - min.x >= max.z - min.z { 0 } else { 2 };
    // Split at a round coordinate, where neighbouring triangles are likely to be split too.
    let step = (((max[axis] - min[axis]) / 4.0) as u32).next_power_of_two() as f32;
    let middle = ((min[axis] + max[axis]) / 2.0 / step).round() * step;

    let mut parts = [Outline::new(), Outline::new()];
    for (index, &start) in outline.iter().enumerate() {
        let end = outline[(index + 1) % outline.len()];
        let (from, to) = (usize::from(start[axis] > middle), usize::from(end[axis] > middle));
        parts[from].push(start);
        if from != to {
            let mut crossing = start + (end - start) * ((middle - start[axis]) / (end[axis] - start[axis]));
            crossing[axis] = middle;
            parts.iter_mut().for_each(|part| part.push(crossing));
        }
    }
    parts
}
