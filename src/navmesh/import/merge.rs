//! Merges triangles into convex polygons, by removing shared edges for as long as the result stays convex, as
//! the Hertel-Mehlhorn algorithm does. The longest edges are tried first.

use std::cmp::Reverse;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::prepare::signed_area;
use super::weld::Welded;
use crate::navmesh::NONE;
use crate::navmesh::plane::{Aabb, Edge, Segment};
use crate::navmesh::pool::Span;
use crate::navmesh::surface::{Facet, Polygon, Surface};

const MAX_FACES: usize = 10;
/// The cosine of the sharpest fold that may lie inside a polygon.
const MIN_FOLD_COSINE: f32 = 0.85;
/// A polygon whose corners are this near to one plane is flat.
const FLATNESS: f32 = 0.001;
/// Edges are tried in blocks of this many, which lie close together and so fit in the processor's cache.
const BLOCK: usize = 1 << 16;

/// An edge of a polygon, in three dimensions. These are numbered as the surface's edges are.
pub(super) struct BorderEdge {
    pub ends: [Vec3; 2],
    /// The edge of another polygon that has the same two vertices, or `NONE`.
    pub twin: u32,
}

/// One side of an edge. At first, face `f` has the half-edges `3f` to `3f + 2`.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: u32,
    next: u32,
    previous: u32,
    /// The other side of the edge, or `NONE`.
    twin: u32,
    removed: bool,
}

struct Merger<'a> {
    welded: &'a Welded,
    halves: Vec<HalfEdge>,
    /// The group that each face is in, and the faces in each group.
    group_of: Vec<usize>,
    groups: Vec<SmallVec<[u32; 4]>>,
    /// The unit normal of each face, and the area of each group.
    normals: Vec<Vec3>,
    sizes: Vec<f64>,
}

/// Merges the welded triangles. No merge makes a polygon larger than `tile_area`.
pub(super) fn merge(welded: &Welded, tile_area: f64) -> (Surface, Vec<BorderEdge>) {
    let mut merger = Merger::new(welded);
    let twins = merger
        .halves
        .iter()
        .enumerate()
        .filter(|(_, edge)| edge.twin != NONE)
        .map(|(half, edge)| (half, edge.twin as usize));
    let mut shared: Vec<_> = twins.filter(|(half, twin)| half < twin).collect();
    for block in shared.chunks_mut(BLOCK) {
        block.sort_by_cached_key(|&(half, twin)| {
            let (start, end) = (merger.start(half).xz(), merger.start(twin).xz());
            Reverse(start.distance_squared(end).to_bits())
        });
        for &(half, twin) in &*block {
            if merger.may_remove(half, twin, tile_area) {
                merger.remove(half, twin);
            }
        }
    }
    merger.finish()
}

impl<'a> Merger<'a> {
    fn new(welded: &'a Welded) -> Self {
        let mut halves = Vec::<HalfEdge>::with_capacity(welded.faces.len() * 3);
        let mut unpaired = FxHashMap::<_, u32>::default();
        for face in &welded.faces {
            let first = halves.len() as u32;
            for side in 0..3 {
                let (from, to) = (face.corners[side as usize], face.corners[(side as usize + 1) % 3]);
                let twin = unpaired.remove(&(to, from));
                match twin {
                    Some(twin) => halves[twin as usize].twin = first + side,
                    None => _ = unpaired.insert((from, to), first + side),
                }
                let (next, previous) = (first + (side + 1) % 3, first + (side + 2) % 3);
                halves.push(HalfEdge {
                    from,
                    next,
                    previous,
                    twin: twin.unwrap_or(NONE),
                    removed: false,
                });
            }
        }
        let faces = 0..welded.faces.len();
        let points = welded.faces.iter().map(|face| welded.points(face.corners));
        Self {
            welded,
            normals: points
                .clone()
                .map(|points| scaled_normal(points).normalize_or_zero())
                .collect(),
            sizes: points.map(|points| signed_area(&points)).collect(),
            halves,
            group_of: faces.clone().collect(),
            groups: faces.map(|face| SmallVec::from_slice(&[face as u32])).collect(),
        }
    }

    fn start(&self, half: usize) -> Vec3 {
        self.welded.vertices[self.halves[half].from as usize]
    }

    fn points(&self, face: usize) -> [Vec3; 3] {
        self.welded.points(self.welded.faces[face].corners)
    }

    fn may_remove(&self, half: usize, twin: usize, tile_area: f64) -> bool {
        let faces = [half / 3, twin / 3];
        let (group, other) = (self.group_of[faces[0]], self.group_of[faces[1]]);
        group != other
            && self.groups[group].len() + self.groups[other].len() <= MAX_FACES
            && self.welded.faces[faces[0]].area == self.welded.faces[faces[1]].area
            && self.normals[faces[0]].dot(self.normals[faces[1]]) >= MIN_FOLD_COSINE
            && self.stays_convex(half, twin)
            && self.stays_convex(twin, half)
            && self.sizes[group] + self.sizes[other] <= tile_area
    }

    /// Whether the corner at the start of `half` is convex once the edge has gone.
    fn stays_convex(&self, half: usize, twin: usize) -> bool {
        let after = self.halves[self.halves[twin].next as usize].next as usize;
        let at = |half| self.start(half).xz().as_dvec2();
        let (before, corner, after) = (at(self.halves[half].previous as usize), at(half), at(after));
        let (arriving, leaving) = (corner - before, after - corner);
        let turn = arriving.perp_dot(leaving);
        turn > 0.0 || (turn == 0.0 && arriving.dot(leaving) > 0.0)
    }

    fn remove(&mut self, half: usize, twin: usize) {
        for (one, other) in [(half, twin), (twin, half)] {
            let (previous, next) = (self.halves[one].previous, self.halves[other].next);
            self.halves[previous as usize].next = next;
            self.halves[next as usize].previous = previous;
            self.halves[one].removed = true;
        }
        let (kept, emptied) = (self.group_of[half / 3], self.group_of[twin / 3]);
        self.sizes[kept] += self.sizes[emptied];
        for face in std::mem::take(&mut self.groups[emptied]) {
            self.group_of[face as usize] = kept;
            self.groups[kept].push(face);
        }
    }

    fn finish(self) -> (Surface, Vec<BorderEdge>) {
        let edge_count = self.halves.iter().filter(|half| !half.removed).count();
        let (mut surface, mut borders) = (Surface::default(), Vec::<BorderEdge>::with_capacity(edge_count));
        surface.edges.reserve_exact(edge_count);
        let mut border_of = vec![NONE; self.halves.len()];
        for first in 0..self.halves.len() {
            if self.halves[first].removed || border_of[first] != NONE {
                continue;
            }
            let (first_border, mut half) = (borders.len(), first);
            while border_of[half] == NONE {
                let HalfEdge { next, twin, .. } = self.halves[half];
                border_of[half] = borders.len() as u32;
                let twin = border_of.get(twin as usize).copied().unwrap_or(NONE);
                if twin != NONE {
                    borders[twin as usize].twin = border_of[half];
                }
                let ends = [self.start(half), self.start(next as usize)];
                borders.push(BorderEdge { ends, twin });
                half = next as usize;
            }
            self.add_polygon(
                &mut surface,
                &borders[first_border..],
                &self.groups[self.group_of[first / 3]],
            );
        }
        (surface, borders)
    }

    fn add_polygon(&self, surface: &mut Surface, borders: &[BorderEdge], faces: &[u32]) {
        let (first_edge, first_facet) = (surface.edges.len(), surface.facets.len());
        for (line, BorderEdge { ends, .. }) in (0..).zip(borders) {
            surface
                .edges
                .push(Edge::along(Segment::new(ends[0].xz(), ends[1].xz()), line));
        }
        let triangles = faces.iter().map(|&face| self.points(face as usize));
        let largest = triangles
            .clone()
            .max_by_key(|&points| scaled_normal(points).y.abs().to_bits());
        let plane = Facet::new(largest.expect("a polygon has a face"));
        let corners = borders.iter().map(|border| border.ends[0]);
        if corners
            .clone()
            .all(|corner| (plane.height(corner.xz()) - corner.y).abs() <= FLATNESS)
        {
            surface.facets.push(plane);
        } else {
            surface.facets.extend(triangles.map(Facet::new));
        }
        surface.polygons.push(Polygon {
            bounds: Aabb::around(corners),
            edges: Span::between(first_edge, surface.edges.len()),
            facets: Span::between(first_facet, surface.facets.len()),
            seams: Span::default(),
            tile: 0,
            detail: NONE,
            area: self.welded.faces[faces[0] as usize].area,
        });
    }
}

fn scaled_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}
