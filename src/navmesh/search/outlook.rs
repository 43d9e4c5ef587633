//! Estimates for the gates that carving made, which landmarks do not know.
//!
//! The way from such a gate leaves its polygon by a seam, and landmarks know both ends of that.

use glam::Vec2;
use wide::f32x4;

use super::landmarks::Bearings;
use super::marks::Marks;
use super::probes::{Probes, each_larger, each_smaller};
use crate::navmesh::Mesh;
use crate::navmesh::plane::{Segment, larger, smaller};
use crate::navmesh::pool::Span;

/// The rest of the way changes by no more than a metre for each metre along a seam. Just short of that, the
/// best line across the seam still meets it.
const STEEPEST: f32 = 0.999;

/// The exits of the polygons that one search has asked about.
#[derive(Default)]
pub(in crate::navmesh) struct Outlook {
    of_polygon: Marks<Span>,
    exits: Vec<Exit>,
}

/// A seam, along which the rest of the way is taken to change evenly.
struct Exit {
    start: Vec2,
    direction: Vec2,
    length: f32,
    /// The rest of the way from the start, and what each metre along the seam adds to it.
    rest: f32,
    slope: f32,
    /// How far the best line moves back along the seam for each metre that it comes nearer.
    slant: f32,
}

impl Outlook {
    pub(super) fn reset(&mut self, mesh: &Mesh) {
        self.of_polygon.reset(mesh.surface.polygons.len());
        self.exits.clear();
    }

    /// About how far it is from points of a polygon to a target in another, on foot.
    #[inline]
    pub(super) fn estimates(&mut self, mesh: &Mesh, polygon: u32, from: Probes, to: &Bearings) -> f32x4 {
        let exits = self
            .of_polygon
            .get(polygon)
            .unwrap_or_else(|| self.add_exits(mesh, polygon, to));
        let lengths = exits.of(&self.exits).iter().map(|exit| exit.estimates(from));
        lengths.reduce(each_smaller).unwrap_or_default()
    }

    fn add_exits(&mut self, mesh: &Mesh, polygon: u32, to: &Bearings) -> Span {
        let (first, seams) = (self.exits.len(), mesh.surface.seams(polygon));
        self.exits.extend(
            seams
                .iter()
                .map(|seam| Exit::new(seam.segment, mesh.landmarks.estimates(seam.number, to))),
        );
        let exits = Span::between(first, self.exits.len());
        self.of_polygon.set(polygon, exits);
        exits
    }
}

impl Exit {
    fn new(seam: Segment, [from_start, from_end]: [f32; 2]) -> Self {
        let length = seam.length();
        let slope = smaller(larger((from_end - from_start) / length, -STEEPEST), STEEPEST);
        Self {
            start: seam.start,
            direction: seam.vector() / length,
            length,
            rest: smaller(from_start, from_end - slope * length),
            slope,
            slant: slope / (1.0 - slope * slope).sqrt(),
        }
    }

    #[inline]
    fn estimates(&self, from: Probes) -> f32x4 {
        let offsets = from - Probes::splat(self.start);
        let (along, away) = (
            offsets.dot(self.direction),
            offsets.dot(self.direction.perp()).abs(),
        );
        let crossing = each_smaller(
            each_larger(along - away * self.slant, f32x4::ZERO),
            f32x4::splat(self.length),
        );
        let approach = Probes {
            x: along - crossing,
            y: away,
        };
        approach.length() + crossing * self.slope + self.rest
    }
}
