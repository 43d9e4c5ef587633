//! Finds where polygons meet: along shared edges, and at the T-junctions of Unity's tile borders.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Ground;
use super::merge::BorderEdge;
use crate::navmesh::NONE;
use crate::navmesh::plane::{Aabb, NEAR_MISS, Segment};
use crate::navmesh::pool::Span;
use crate::navmesh::surface::{Seam, Surface};
use crate::{Error, ErrorKind, Result};

/// Open edges are joined if they run together for longer than this, or from end to end.
const MIN_OVERLAP: f32 = 0.02;

// Real meshes use a small part of these budgets. Only heaps of overlapping triangles exceed them.
const BASE_COMPARISONS: usize = 50_000_000;
const COMPARISONS_PER_EDGE: usize = 200;
const BASE_JOINS: usize = 100_000;
const JOINS_PER_EDGE: usize = 2;

/// Two edges, and the part of the first that they share.
#[derive(Clone, Copy)]
pub(super) struct Join {
    edges: [u32; 2],
    segment: Segment,
}

impl Join {
    /// The join in a larger surface, unless the coarser coordinates there leave nothing of it.
    #[inline]
    pub fn moved(&self, first_edges: [u32; 2], offset: Vec2) -> Option<Self> {
        let segment = Segment::new(self.segment.start + offset, self.segment.end + offset);
        let edges = [0, 1].map(|side| first_edges[side] + self.edges[side]);
        (segment.start != segment.end).then_some(Self { edges, segment })
    }
}

/// Limits the work of joining open edges.
pub(super) struct Budget {
    edge_count: usize,
    comparisons: usize,
    joins: usize,
}

impl Budget {
    pub fn for_edges(edge_count: usize) -> Self {
        Self {
            edge_count,
            comparisons: 0,
            joins: 0,
        }
    }

    pub fn comparisons(&self) -> usize {
        self.comparisons
    }

    pub fn spend(&mut self, comparisons: usize, joins: usize) -> Result<()> {
        self.comparisons += comparisons;
        self.joins += joins;
        if self.comparisons > BASE_COMPARISONS + COMPARISONS_PER_EDGE * self.edge_count
            || self.joins > BASE_JOINS + JOINS_PER_EDGE * self.edge_count
        {
            let message = "the navmesh has too many triangles on top of each other or crowded into one spot";
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        Ok(())
    }
}

/// An edge whose two vertices no other polygon has.
#[derive(Clone, Copy)]
struct OpenEdge {
    ends: [Vec3; 2],
    number: u32,
    polygon: u32,
}

pub(super) struct OpenEdges {
    edges: Vec<OpenEdge>,
    /// Each polygon's span of `edges`.
    of_polygon: Vec<Span>,
}

/// Sorts a surface's edges into the pairs that have the same vertices, and the open ones.
pub(super) fn pair_twins(surface: &Surface, borders: &[BorderEdge]) -> (Vec<Join>, OpenEdges) {
    let (mut joins, mut edges) = (Vec::with_capacity(borders.len() / 2), Vec::new());
    let mut of_polygon = Vec::with_capacity(surface.polygons.len());
    for polygon in 0..surface.polygons.len() as u32 {
        let first = edges.len();
        for number in surface.polygon(polygon).edges.indices() {
            let BorderEdge { ends, twin } = borders[number as usize];
            let edge = OpenEdge {
                ends,
                number,
                polygon,
            };
            if twin == NONE {
                edges.push(edge);
            } else if number < twin {
                joins.push(Join {
                    edges: [number, twin],
                    segment: edge.segment(),
                });
            }
        }
        of_polygon.push(Span::between(first, edges.len()));
    }
    (joins, OpenEdges { edges, of_polygon })
}

/// Joins the open edges of one tile to those of another, or of itself. The joins are in the first's coordinates.
pub(super) fn between(
    own: &Ground,
    other: &Ground,
    step: f32,
    budget: &mut Budget,
    joins: &mut Vec<Join>,
) -> Result<()> {
    let (is_itself, to_other) = (std::ptr::eq(own, other), own.origin - other.origin);
    let mut compared_with = vec![NONE; other.surface.polygons.len()];
    budget.spend(own.open.edges.len() + compared_with.len(), 0)?;
    for edge in &own.open.edges {
        let margin = Vec3::new(NEAR_MISS, step + NEAR_MISS, NEAR_MISS);
        let reach = Aabb::around(edge.ends).grown(margin).moved(to_other);
        if !reach.overlaps(&other.bounds) {
            continue;
        }
        let (mut comparisons, known) = (0, joins.len());
        for candidate in other.grid.within(reach.min.xz(), reach.max.xz()) {
            comparisons += 1;
            let is_new =
                std::mem::replace(&mut compared_with[candidate as usize], edge.number) != edge.number;
            let has_had_its_turn = is_itself && candidate <= edge.polygon;
            if has_had_its_turn || !is_new || !other.surface.polygon(candidate).bounds.overlaps(&reach) {
                continue;
            }
            let theirs = other.open.of_polygon[candidate as usize].of(&other.open.edges);
            comparisons += theirs.len();
            joins.extend(
                theirs
                    .iter()
                    .filter_map(|theirs| edge.join(&theirs.moved(-to_other), step)),
            );
        }
        budget.spend(comparisons, joins.len() - known)?;
    }
    Ok(())
}

/// Gives a surface's polygons their seams: two for each join, one in each direction.
pub(super) fn install(surface: &mut Surface, joins: impl Iterator<Item = Join> + Clone) {
    // Each edge's seams go after those of the edges before it, so they are in the order of polygons too.
    let edge_count = surface.edges.len();
    let mut starts = vec![0_u32; edge_count + 1];
    joins
        .clone()
        .flat_map(|join| join.edges)
        .for_each(|edge| starts[edge as usize + 1] += 1);
    for edge in 0..edge_count {
        starts[edge + 1] += starts[edge];
    }
    let mut polygon_of = Vec::with_capacity(edge_count);
    for (number, polygon) in (0_u32..).zip(&mut surface.polygons) {
        let edges = polygon.edges.indices();
        let [first, end] = [edges.start, edges.end].map(|edge| starts[edge as usize] as usize);
        polygon.seams = Span::between(first, end);
        polygon_of.extend(edges.map(|_| number));
    }
    surface.seams = vec![Seam::default(); starts[edge_count] as usize];
    let mut number = 0;
    joins.for_each(|Join { edges, segment }| {
        let [one, other] = edges.map(|edge| edge as usize);
        for (from, to, segment) in [(one, other, segment), (other, one, segment.reversed())] {
            surface.seams[starts[from] as usize] = Seam {
                segment,
                edge: surface.edges[from].line,
                to: polygon_of[to],
                to_edge: surface.edges[to].line,
                number,
            };
            starts[from] += 1;
            number += 1;
        }
    });
}

impl OpenEdge {
    fn segment(&self) -> Segment {
        Segment::new(self.ends[0].xz(), self.ends[1].xz())
    }

    fn height(&self, point: Vec2) -> f32 {
        self.ends[0].lerp(self.ends[1], self.segment().fraction(point)).y
    }

    fn moved(&self, offset: Vec3) -> Self {
        Self {
            ends: self.ends.map(|end| end + offset),
            ..*self
        }
    }

    fn join(&self, other: &Self, step: f32) -> Option<Join> {
        let (own, theirs) = (self.segment(), other.segment());
        if own.vector().dot(theirs.vector()) >= 0.0 {
            return None;
        }
        // Had the two been in one tile, welding would have made them twins.
        let is_twin = (0..2).all(|end| self.ends[end].abs_diff_eq(other.ends[1 - end], NEAR_MISS));
        let (from, to) = if is_twin { (0.0, 1.0) } else { own.shadow(theirs) };
        let segment = Segment::new(own.at(from), own.at(to));
        let meets_at = |point| {
            theirs.distance_squared(point) <= NEAR_MISS * NEAR_MISS
                && (self.height(point) - other.height(point)).abs() <= step + NEAR_MISS
        };
        let edges = [self.number, other.number];
        (is_twin || (segment.length() > MIN_OVERLAP && meets_at(segment.start) && meets_at(segment.end)))
            .then_some(Join { edges, segment })
    }
}
