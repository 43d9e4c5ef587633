//! Gives each polygon the detail triangles that are its ground.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::prepare::signed_area;
use crate::navmesh::detail::Detail;
use crate::navmesh::plane::{Aabb, NEAR_MISS, Segment, nearest_in};
use crate::navmesh::polygon_grid::PolygonGrid;
use crate::navmesh::surface::{Facet, Surface};

/// The most polygons that one detail triangle is the ground of.
const MAX_SPREAD: usize = 32;

/// A detail triangle, and how far above it the polygon of its floor is at its centre.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct PlacedDetail {
    corners: [Vec3; 3],
    to_floor: f32,
}

impl PlacedDetail {
    /// `None` if the triangle covers no ground.
    pub fn new(mut corners: [Vec3; 3], owner: Option<[Vec3; 3]>) -> Option<Self> {
        let area = signed_area(&corners);
        if area < 0.0 {
            corners.swap(1, 2);
        }
        let centre = centre(corners);
        let floor = owner.map(|owner| Facet::new(owner).height(centre.xz()));
        (area != 0.0).then_some(Self {
            corners,
            to_floor: floor
                .filter(|floor| floor.is_finite())
                .map_or(0.0, |floor| floor - centre.y),
        })
    }

    fn relative_to(self, origin: Vec3) -> Self {
        Self {
            corners: self.corners.map(|corner| corner - origin),
            ..self
        }
    }
}

fn centre([a, b, c]: [Vec3; 3]) -> Vec3 {
    (a + b + c) / 3.0
}

/// Adds the detail to a surface that has its seams, and grows the polygons' bounds round it.
pub(super) fn attach(surface: &mut Surface, grid: &PolygonGrid, detail: &[PlacedDetail], origin: Vec3) {
    let mut attached = Detail::default();
    let mut listed = Vec::with_capacity(detail.len());
    for triangle in detail.iter().map(|triangle| triangle.relative_to(origin)) {
        let Some(home) = home_of(surface, grid, &triangle) else {
            continue;
        };
        let number = attached.triangles.len() as u32;
        attached.triangles.push(triangle.corners);
        let polygons = spread(surface, home, triangle.corners);
        listed.extend(polygons.into_iter().map(|polygon| (polygon, number)));
    }
    listed.sort_by_key(|&(polygon, _)| polygon);

    let mut members = Vec::new();
    for run in listed.chunk_by(|one, other| one.0 == other.0) {
        members.clear();
        members.extend(run.iter().map(|&(_, number)| number));
        let polygon = &mut surface.polygons[run[0].0 as usize];
        let corners = members
            .iter()
            .flat_map(|&member| attached.triangles[member as usize]);
        let with_detail = polygon.bounds.union(Aabb::around(corners));
        (polygon.bounds.min.y, polygon.bounds.max.y) = (with_detail.min.y, with_detail.max.y);
        polygon.detail = attached.add_grid(polygon.bounds, &members);
    }
    surface.details.push((Arc::new(attached), Vec3::ZERO));
}

/// The polygon of the triangle's floor that holds its centre, or else a corner or the middle of a side.
fn home_of(surface: &Surface, grid: &PolygonGrid, triangle: &PlacedDetail) -> Option<u32> {
    let [a, b, c] = triangle.corners;
    [
        centre([a, b, c]),
        a,
        b,
        c,
        a.midpoint(b),
        b.midpoint(c),
        c.midpoint(a),
    ]
    .into_iter()
    .find_map(|point| floor_at(surface, grid, point + Vec3::Y * triangle.to_floor))
}

/// The polygon that is nearest above or below a point.
fn floor_at(surface: &Surface, grid: &PolygonGrid, point: Vec3) -> Option<u32> {
    let flat = point.xz();
    let gaps = grid.at(flat).iter().filter_map(|&polygon| {
        let sideways = nearest_in(surface.outline(polygon), flat).distance(flat);
        let gap = || sideways + (surface.height(polygon, flat) - point.y).abs();
        (sideways <= NEAR_MISS).then(|| (gap().to_bits(), polygon))
    });
    gaps.min().map(|(_, polygon)| polygon)
}

/// The polygons that a triangle lies over. There may be several, since the import merges polygons in its own
/// way.
fn spread(surface: &Surface, home: u32, corners: [Vec3; 3]) -> ArrayVec<u32, MAX_SPREAD> {
    let corners = corners.map(|corner| corner.xz());
    let mut reached = ArrayVec::from_iter([home]);
    let mut next = 0;
    while let Some(&polygon) = reached.get(next) {
        for seam in surface.seams(polygon) {
            if reaches_across(corners, seam.segment) && !reached.is_full() && !reached.contains(&seam.to) {
                reached.push(seam.to);
            }
        }
        next += 1;
    }
    reached
}

/// Whether part of a triangle lies beyond a seam, by more than rounding.
fn reaches_across([a, b, c]: [Vec2; 3], seam: Segment) -> bool {
    let is_on_right = |line: Segment, point: Vec2| {
        let side = line.vector().perp_dot(point - line.start);
        side < 0.0 && side * side > NEAR_MISS * NEAR_MISS * line.vector().length_squared()
    };
    let has_seam_outside = |(start, end)| {
        let edge = Segment::new(start, end);
        is_on_right(edge, seam.start) && is_on_right(edge, seam.end)
    };
    [a, b, c].into_iter().any(|corner| is_on_right(seam, corner))
        && ![(a, b), (b, c), (c, a)].into_iter().any(has_seam_outside)
}
