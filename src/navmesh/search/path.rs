//! The path between two locations.

use glam::{Vec3, Vec3Swizzles};

use super::astar::{AStar, Precision};
use super::shortcuts::Shortcuts;
use crate::navmesh::costs::Pricing;
use crate::navmesh::locate::SearchLimits;
use crate::navmesh::plane::greater;
use crate::navmesh::{AreaMask, Location, Mesh, PathCorner, PathFilter, Scratch};

/// A search is repeated thoroughly if the signs that it missed a shorter path add up to more than this share
/// of the length.
const MAX_SLACK: f32 = 0.03;

/// Whether a path reaches its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum PathStatus {
    /// There is no path, because the start or the goal is not near the mesh.
    None = 0,
    /// The goal cannot be reached, so the path ends at the nearest point that can.
    Partial = 1,
    /// The path ends at the goal.
    Complete = 2,
}

/// What a search for a path found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathSummary {
    /// Whether the path reaches its goal.
    pub status: PathStatus,
    /// The path's length in metres, measured in XZ.
    pub length: f32,
    /// How many cells the search entered.
    pub work: u32,
}

impl PathSummary {
    const NONE: Self = Self {
        status: PathStatus::None,
        length: 0.0,
        work: 0,
    };
}

impl Mesh {
    /// Like [`path`](Self::path), between two points that are first [snapped](Self::snap) to the mesh.
    /// Here the corners begin with the start.
    pub fn find_path<'a>(
        &self,
        [start, goal]: [Vec3; 2],
        snap_distance: f32,
        filter: impl Into<PathFilter<'a>>,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        corners.clear();
        let [Some(from), Some(to)] = [start, goal].map(|end| self.snap(end, snap_distance, AreaMask::ALL))
        else {
            return PathSummary::NONE;
        };
        corners.push(PathCorner {
            location: from,
            link: None,
        });
        self.append_path(from, to, filter.into(), scratch, corners)
    }

    /// Finds a near-cheapest path, and replaces `corners` with its corners. They leave out the start and end
    /// with the goal.
    pub fn path<'a>(
        &self,
        from: Location,
        to: Location,
        filter: impl Into<PathFilter<'a>>,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        corners.clear();
        self.append_path(from, to, filter.into(), scratch, corners)
    }

    fn append_path(
        &self,
        from: Location,
        to: Location,
        filter: PathFilter,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        let mask = filter.mask;
        let (status, goal) = if self.is_reachable(from, to, mask, scratch) {
            (PathStatus::Complete, to)
        } else if let Some(nearest) = self.nearest_reachable(from, to.point, f32::INFINITY, mask, scratch) {
            (PathStatus::Partial, nearest)
        } else {
            return PathSummary::NONE;
        };
        if self.is_straight_cheapest(from, goal, filter) {
            corners.push(PathCorner {
                location: goal,
                link: None,
            });
            return PathSummary {
                status,
                length: from.point.xz().distance(goal.point.xz()),
                work: 1,
            };
        }
        let found = self.search([from, goal], &self.pricing(filter), scratch, corners);
        found.map_or(PathSummary::NONE, |(length, work)| PathSummary {
            status,
            length,
            work,
        })
    }

    /// Appends the corners of a path, and returns its length and the work done.
    fn search(
        &self,
        ends: [Location; 2],
        pricing: &Pricing,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> Option<(f32, u32)> {
        let (kept, mut precision, mut work) = (corners.len(), Precision::Quick, 0);
        loop {
            let arrival = AStar::new(self, scratch, ends, pricing, precision).run()?;
            work += arrival.work;
            let mut shortcuts = Shortcuts::new(self, &scratch.tree, arrival.node, ends);
            let (mut length, mut walked, mut previous, mut is_on_link) =
                (0.0, 0.0, ends[0].point.xz(), false);
            for corner in &mut shortcuts {
                let leg = previous.distance(corner.location.point.xz());
                length += leg;
                walked += if is_on_link { 0.0 } else { leg };
                (previous, is_on_link) = (corner.location.point.xz(), corner.link.is_some());
                corners.push(corner);
            }
            // Any length beyond what the cost could pay for comes from bends that the search missed.
            let slack = shortcuts.slack + greater(walked - arrival.cost / pricing.least, 0.0);
            if precision == Precision::Thorough || slack <= MAX_SLACK * length {
                return Some((length, work));
            }
            corners.truncate(kept);
            precision = Precision::Thorough;
        }
    }

    /// The nearest point to `point`, within `max_distance` metres, to which a path leads from `from`.
    pub(crate) fn nearest_reachable(
        &self,
        from: Location,
        point: Vec3,
        max_distance: f32,
        mask: AreaMask,
        scratch: &mut Scratch,
    ) -> Option<Location> {
        let (region, is_reached) =
            self.zones
                .reachable_region(self.cell_of(from), mask, &mut scratch.reachability)?;
        let pieces = |polygon| self.graph.pieces(polygon);
        let (cell, point) = self.nearest_among(
            point - self.origin,
            SearchLimits::sphere(max_distance),
            &region,
            pieces,
            is_reached,
        )?;
        Some(self.location_at(cell, point))
    }
}
