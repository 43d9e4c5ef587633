//! Finds the way out for an agent that an obstacle has been placed on.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::footprint::Footprint;
use crate::navmesh::locate::SearchLimits;
use crate::navmesh::plane::{Aabb, Segment, lesser, nearest_in};
use crate::navmesh::{AreaMask, Location, Mesh};

/// A way out may be this much longer than the distance to the nearest free ground, in metres.
const MAX_DETOUR: f32 = 16.0;
/// The most polygons that a way out may lead over.
const MAX_POLYGONS: usize = 64;

/// A search for the way out from a point that an obstacle covers.
struct EscapeSearch<'a> {
    mesh: &'a Mesh,
    polygon: u32,
    point: Vec3,
    /// How far away the way out may end.
    reach: f32,
    mask: AreaMask,
    blockers: SmallVec<[&'a Footprint; 64]>,
}

/// The point at which a winding way out enters a polygon, and its length so far.
#[derive(Clone, Copy)]
struct Waypoint {
    polygon: u32,
    point: Vec2,
    length: f32,
}

impl Mesh {
    /// The nearest free point that is not beyond a wall or another obstacle, or on another floor. If there is
    /// none, the nearest free point of all.
    pub(in crate::navmesh) fn escape(
        &self,
        from: Location,
        max_distance: f32,
        mask: AreaMask,
    ) -> Option<Location> {
        let nearest = self.nearest(from.point, max_distance, mask)?;
        if from.polygon as usize >= self.surface.polygons.len() {
            return Some(nearest);
        }
        let point = from.point - self.origin;
        let reach = lesser(nearest.point.distance(from.point) + MAX_DETOUR, max_distance);
        let covered = EscapeSearch {
            mesh: self,
            polygon: from.polygon,
            point,
            reach,
            mask,
            blockers: self.blockers_near(point, reach),
        };
        if covered.can_walk_straight(self.cell_of(nearest), self.flat(nearest.point)) {
            return Some(nearest);
        }
        Some(
            covered
                .straight_way()
                .or_else(|| covered.winding_way())
                .unwrap_or(nearest),
        )
    }

    /// The footprints within `reach` of a point that are at a height to block an agent there.
    fn blockers_near(&self, point: Vec3, reach: f32) -> SmallVec<[&Footprint; 64]> {
        let region = Aabb::around([point]).grown(Vec3::splat(reach));
        let is_in_the_way = |footprint: &&Footprint| {
            footprint.bounds.overlaps(&region)
                && footprint.top >= point.y - self.step_height()
                && footprint.bottom <= point.y + self.def.agent_height
        };
        self.carving.footprints.iter().filter(is_in_the_way).collect()
    }

    /// Whether a line would lead from one polygon to another if there were no obstacles.
    fn leads_over_imported_ground(&self, line: Segment, from: u32, to: u32) -> bool {
        let mut reached = ArrayVec::<u32, MAX_POLYGONS>::from_iter([from]);
        let mut next = 0;
        while let Some(&polygon) = reached.get(next) {
            if polygon == to {
                return true;
            }
            for seam in self.surface.seams(polygon) {
                if !reached.is_full()
                    && !reached.contains(&seam.to)
                    && meet(line, seam.segment, self.portal_slack())
                {
                    reached.push(seam.to);
                }
            }
            next += 1;
        }
        false
    }
}

impl EscapeSearch<'_> {
    fn is_clear(&self, line: Segment) -> bool {
        !self
            .blockers
            .iter()
            .any(|blocker| blocker.is_entered_by(line, self.mesh.tolerance()))
    }

    fn can_walk_straight(&self, cell: u32, end: Vec2) -> bool {
        let (line, polygon) = (
            Segment::new(self.point.xz(), end),
            self.mesh.graph.cells[cell].polygon,
        );
        self.is_clear(line) && self.mesh.leads_over_imported_ground(line, self.polygon, polygon)
    }

    fn straight_way(&self) -> Option<Location> {
        let Mesh { graph, bounds, .. } = self.mesh;
        let accept = |cell: u32| {
            self.mask.has(graph.cells[cell].area)
                && self.can_walk_straight(cell, nearest_in(graph.outline(cell), self.point.xz()))
        };
        let (limits, pieces) = (SearchLimits::sphere(self.reach), |polygon| graph.pieces(polygon));
        let (cell, point) = self
            .mesh
            .nearest_among(self.point, limits, bounds, pieces, accept)?;
        Some(self.mesh.location_at(cell, point))
    }

    /// Searches from seam to seam of the imported polygons, for an agent in a nook that the obstacle fills.
    fn winding_way(&self) -> Option<Location> {
        let mut waypoints = ArrayVec::<_, MAX_POLYGONS>::from_iter([Waypoint {
            polygon: self.polygon,
            point: self.point.xz(),
            length: 0.0,
        }]);
        let (mut found, mut least) = (None, f32::INFINITY);
        let mut next = 0;
        while let Some(&here) = waypoints.get(next) {
            next += 1;
            for cell in self.mesh.graph.cells_of(here.polygon) {
                let end = nearest_in(self.mesh.graph.outline(cell), here.point);
                let is_allowed = self.mask.has(self.mesh.graph.cells[cell].area);
                if let Some(way) = self
                    .step(here, here.polygon, end)
                    .filter(|way| is_allowed && way.length < least)
                {
                    (found, least) = (Some(self.mesh.location(cell, end)), way.length);
                }
            }
            for seam in self.mesh.surface.seams(here.polygon) {
                if !waypoints.is_full() && waypoints.iter().all(|earlier| earlier.polygon != seam.to) {
                    let crossings = [seam.segment.nearest(here.point), seam.segment.middle()];
                    waypoints.extend(
                        crossings
                            .into_iter()
                            .find_map(|point| self.step(here, seam.to, point)),
                    );
                }
            }
        }
        found
    }

    fn step(&self, from: Waypoint, polygon: u32, point: Vec2) -> Option<Waypoint> {
        let line = Segment::new(from.point, point);
        (point.distance(self.point.xz()) <= self.reach && self.is_clear(line)).then(|| Waypoint {
            polygon,
            point,
            length: from.length + line.length(),
        })
    }
}

/// Whether two segments cross, or come within `slack` of each other.
fn meet(one: Segment, other: Segment, slack: f32) -> bool {
    let parts = |a: Segment, b: Segment| {
        let side = |point: Vec2| a.vector().perp_dot(point - a.start);
        side(b.start) * side(b.end) < 0.0
    };
    let touches = |a: Segment, b: Segment| {
        lesser(a.distance_squared(b.start), a.distance_squared(b.end)) <= slack * slack
    };
    parts(one, other) && parts(other, one) || touches(one, other) || touches(other, one)
}
