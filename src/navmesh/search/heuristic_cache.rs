//! The heuristic for portals that carving made, which have no landmark distances of their own.
//!
//! A path from such a portal must leave its polygon by a seam or a link, and their ends do have landmark
//! distances. The estimate is therefore the least, over the polygon's seams, of the distance through that
//! seam. What each seam needs for this is cached for the length of one search.

use glam::Vec2;
use wide::f32x4;

use super::heuristic::Heuristic;
use super::landmarks::ends;
use super::sample_points::{SamplePoints, max_lanes, min_lanes};
use super::stamped_table::StampedTable;
use crate::navmesh::Mesh;
use crate::navmesh::plane::{NEAR_MISS, Segment, greater, lesser};
use crate::navmesh::pool::Span;

/// The most that an exit may overestimate, as a share of the distance that is left beyond it.
const MAX_EXCESS: f32 = 0.15;

/// The exits of the polygons that one search has asked about.
#[derive(Default)]
pub(in crate::navmesh) struct HeuristicCache {
    of_region: StampedTable<Span>,
    exits: Vec<Exit>,
}

/// A seam by which a path can leave a polygon.
///
/// Landmarks give the distance to the target only from the seam's two ends. To interpolate between them, a
/// *virtual target* is placed beyond the seam, such that the straight line to it plus `rest` gives the right
/// distance from both ends.
struct Exit {
    start: Vec2,
    direction: Vec2,
    length: f32,
    /// The virtual target, as its distance along the seam and its distance from the seam.
    virtual_target: Vec2,
    /// The distance from the virtual target to the real one.
    rest: f32,
}

impl HeuristicCache {
    pub(super) fn reset(&mut self, mesh: &Mesh) {
        self.of_region.reset(mesh.graph.cells.len());
        self.exits.clear();
    }

    /// The estimated cost from points of one region, where a metre costs `rate`, to a target in another.
    #[inline]
    pub(super) fn estimates(
        &mut self,
        (region, rate): (u32, f32),
        from: SamplePoints,
        heuristic: &Heuristic,
    ) -> f32x4 {
        let exits = self
            .of_region
            .get(region)
            .unwrap_or_else(|| self.add_exits((region, rate), heuristic));
        let lengths = exits.of(&self.exits).iter().map(|exit| exit.estimates(from));
        let costs = lengths.reduce(min_lanes).unwrap_or_default() * rate;
        min_lanes(costs, f32x4::splat(heuristic.by_unknown_link))
    }

    fn add_exits(&mut self, (region, rate): (u32, f32), heuristic: &Heuristic) -> Span {
        let first = self.exits.len();
        let metres_from = |(row, point): (usize, Vec2)| heuristic.at(row as u32, point) / rate;
        for seam in heuristic.regions.seams(region) {
            self.exits
                .push(Exit::new(seam.segment, ends(seam).map(metres_from)));
        }
        for (row, anchor) in heuristic.landmarks.anchors_in(region) {
            let rest = metres_from((row, anchor.point)) - anchor.spread;
            self.exits.push(Exit::at(anchor.point, rest));
        }
        let exits = Span::between(first, self.exits.len());
        self.of_region.set(region, exits);
        exits
    }
}

impl Exit {
    /// The way out by a link.
    fn at(point: Vec2, rest: f32) -> Self {
        Self {
            start: point,
            direction: Vec2::X,
            length: 0.0,
            virtual_target: Vec2::new(0.0, NEAR_MISS),
            rest,
        }
    }

    fn new(seam: Segment, [from_start, from_end]: [f32; 2]) -> Self {
        let length = seam.length();
        let difference = lesser(greater(from_start - from_end, -length), length);
        let beyond = 0.5 * greater(from_start + from_end - length, 0.0);
        let depth = safe_depth(length, beyond);
        let sum = length + 2.0 * depth;
        let (along, radius) = (
            0.5 * (difference * sum / length + length),
            0.5 * (sum + difference),
        );
        Self {
            start: seam.start,
            direction: seam.vector() / length,
            length,
            virtual_target: Vec2::new(
                along,
                greater((radius - along) * (radius + along), NEAR_MISS * NEAR_MISS).sqrt(),
            ),
            rest: beyond - depth,
        }
    }

    /// The estimated distance from each point to the target, through the seam and by way of the virtual target.
    #[inline]
    fn estimates(&self, from: SamplePoints) -> f32x4 {
        let offsets = from - SamplePoints::splat(self.start);
        let (along, away) = (
            offsets.dot(self.direction),
            offsets.dot(self.direction.perp()).abs(),
        );
        let straight =
            (along * self.virtual_target.y + away * self.virtual_target.x) / (away + self.virtual_target.y);
        let crossing = SamplePoints {
            x: min_lanes(max_lanes(straight, f32x4::ZERO), f32x4::splat(self.length)),
            y: f32x4::ZERO,
        };
        let to_seam = (crossing - SamplePoints { x: along, y: away }).length();
        to_seam + (crossing - SamplePoints::splat(self.virtual_target)).length() + self.rest
    }
}

/// How much of the distance `beyond` a seam may be treated as a straight line to the virtual target.
///
/// The true path may turn through a door just behind the seam. A virtual target at `depth` then overestimates
/// from the middle of the seam by `sqrt(depth² + depth * length) - depth`, which is under half the seam's
/// length.
fn safe_depth(length: f32, beyond: f32) -> f32 {
    let excess = MAX_EXCESS * beyond;
    if length <= 2.0 * excess {
        return beyond;
    }
    lesser(excess * excess / (length - 2.0 * excess), beyond)
}
