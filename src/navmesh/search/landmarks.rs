//! The landmark (ALT) heuristic, after Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets
//! Graph Theory" (2005).
//!
//! Walking distances from a few widely spaced points bound the distance between any two points, by the
//! triangle inequality.
//!
//! The distances are measured on the uncarved mesh. Obstacles only make paths longer, so the bounds stay valid.

use std::cmp::Reverse;

use glam::Vec2;
use wide::i16x8;

use super::Field;
use super::survey::Survey;
use crate::navmesh::costs::{AreaCosts, PLAIN_COSTS};
use crate::navmesh::plane::{centre, greater, lesser};
use crate::navmesh::pool::equal_range;
use crate::navmesh::surface::Seam;
use crate::navmesh::{AreaMask, Mesh};

const LANES: usize = 8;
pub(super) const LANDMARKS: usize = 2 * LANES;
/// An island with fewer polygons is searched quickly enough without landmarks.
const MIN_POLYGONS: usize = 16;
/// The most rounds of smoothing. Each round carries a correction at least one polygon further, and few meshes
/// need them all.
const SMOOTHING_ROUNDS: usize = 32;
/// A mesh with more polygons is measured from corner to corner. That is several times as quick, and
/// guides searches as quickly, to paths that are about 0.1% longer.
const MAX_FINELY_MEASURED: usize = 50_000;

type LandmarkRow = [i16x8; LANDMARKS / LANES];

#[derive(Default)]
pub(in crate::navmesh) struct Landmarks {
    /// For the start of each seam, its distance from each landmark of its island, in units of `step`. A row for
    /// each anchor follows.
    rows: Vec<LandmarkRow>,
    step: f32,
    /// The anchors, sorted by polygon.
    anchors: Vec<Anchor>,
    /// What a metre of each area counts as in the distances.
    costs: AreaCosts,
}

/// A point inside a polygon that has distances, because links end there.
pub(super) struct Anchor {
    pub polygon: u32,
    pub point: Vec2,
    /// How far from the point those ends may be, in metres.
    pub spread: f32,
}

/// Lower and upper bounds on the distance from one point to each landmark.
pub(super) struct LandmarkBounds {
    least: LandmarkRow,
    most: LandmarkRow,
}

impl Landmarks {
    pub fn new(mesh: &Mesh) -> Self {
        if mesh.surface.polygons.len() > MAX_FINELY_MEASURED {
            return Survey::new(&mesh.surface, &PLAIN_COSTS, Vec::new()).measure();
        }
        let mut distances = vec![[f32::INFINITY; LANDMARKS]; mesh.surface.seams.len()];
        let mut polygons: Vec<u32> = mesh.graph.live_cells().collect();
        polygons.sort_by_key(|&polygon| mesh.zones.island(polygon));
        let mut field = Field::default();
        let islands = polygons.chunk_by(|&one, &other| mesh.zones.island(one) == mesh.zones.island(other));
        for island in islands.filter(|island| island.len() >= MIN_POLYGONS) {
            place_landmarks(mesh, island, &mut field, &mut distances);
        }
        let mut landmarks = Self::of_distances(distances.iter(), Vec::new(), PLAIN_COSTS);
        landmarks.smooth_all(mesh);
        landmarks
    }

    /// Landmarks that bound no distance, so that searches go by straight lines alone.
    pub fn none(mesh: &Mesh) -> Self {
        Self {
            rows: vec![LandmarkRow::default(); mesh.surface.seams.len()],
            step: 1.0,
            anchors: Vec::new(),
            costs: PLAIN_COSTS,
        }
    }

    pub(super) fn of_distances<'a>(
        rows: impl Iterator<Item = &'a [f32; LANDMARKS]> + Clone,
        anchors: Vec<Anchor>,
        costs: AreaCosts,
    ) -> Self {
        let measured = rows
            .clone()
            .flatten()
            .copied()
            .filter(|distance| distance.is_finite());
        let step = measured.fold(1.0, greater) / f32::from(i16::MAX);
        let quantise = |row: &[f32; LANDMARKS]| bytemuck::cast(row.map(|distance| (distance / step) as i16));
        Self {
            rows: rows.map(quantise).collect(),
            step,
            anchors,
            costs,
        }
    }

    /// Whether the distances count the mesh's links.
    #[inline]
    pub(super) fn has_links(&self) -> bool {
        !self.anchors.is_empty()
    }

    /// What a metre of an area counts as in the distances.
    #[inline]
    pub(super) fn cost(&self, area: u8) -> f32 {
        self.costs[usize::from(area)]
    }

    /// The anchors in a polygon, each with its row.
    #[inline]
    pub(super) fn anchors_in(&self, polygon: u32) -> impl Iterator<Item = (usize, &Anchor)> {
        let range = equal_range(&self.anchors, polygon, |anchor| anchor.polygon);
        (self.rows.len() - self.anchors.len() + range.start..).zip(&self.anchors[range])
    }

    fn smooth_all(&mut self, mesh: &Mesh) {
        let mut is_stale = vec![true; mesh.surface.polygons.len()];
        for _ in 0..SMOOTHING_ROUNDS {
            for polygon in 0..is_stale.len() {
                let seams = mesh.surface.seams(polygon as u32);
                if std::mem::take(&mut is_stale[polygon]) && self.smooth(seams) {
                    is_stale[polygon] = true;
                    seams.iter().for_each(|seam| is_stale[seam.to as usize] = true);
                }
            }
        }
    }

    /// Lowers the distances at the ends of a polygon's seams, so that none exceeds the distance by way of a
    /// neighbouring end. Returns whether anything changed.
    ///
    /// Where two fronts of the measuring search met, a distance may be many metres too high, and would lead
    /// searches the long way round.
    fn smooth(&mut self, seams: &[Seam]) -> bool {
        let mut has_changed = false;
        let all = seams.iter().flat_map(ends);
        for ((one, here), (other, there)) in all.clone().zip(all.cycle().skip(1)) {
            let gap = i16x8::splat((here.distance(there) / self.step).ceil() as i16);
            for (from, to) in [(one, other), (other, one)] {
                let by_way_of = self.rows[from].map(|distances| distances.saturating_add(gap));
                for (distances, by_way_of) in self.rows[to].iter_mut().zip(by_way_of) {
                    has_changed |= by_way_of.simd_lt(*distances).any();
                    *distances = by_way_of.min(*distances);
                }
            }
        }
        has_changed
    }

    #[inline]
    pub(super) fn landmark_bounds(
        &self,
        (region, seams): (u32, &[Seam]),
        area: u8,
        point: Vec2,
    ) -> LandmarkBounds {
        let mut landmark_bounds = LandmarkBounds {
            least: LandmarkRow::default(),
            most: [i16x8::splat(i16::MAX); LANDMARKS / LANES],
        };
        let steps_per_metre = self.cost(area) / self.step;
        let corners = seams.iter().flat_map(ends);
        let anchors = self.anchors_in(region).map(|(row, anchor)| (row, anchor.point));
        corners.chain(anchors).for_each(|(row, end)| {
            let gap = i16x8::splat((end.distance(point) * steps_per_metre) as i16);
            for (half, distances) in self.rows[row].iter().enumerate() {
                landmark_bounds.least[half] = landmark_bounds.least[half].max(distances.saturating_sub(gap));
                landmark_bounds.most[half] = landmark_bounds.most[half].min(distances.saturating_add(gap));
            }
        });
        landmark_bounds
    }

    /// A lower bound on the distance from the point of a row to another.
    #[inline]
    pub(super) fn estimate(&self, row: u32, to: &LandmarkBounds) -> f32 {
        let mut steps = i16x8::default();
        for (half, &distances) in self.rows[row as usize].iter().enumerate() {
            steps = steps
                .max(to.least[half] - distances)
                .max(distances - to.most[half]);
        }
        f32::from(steps.reduce_max()) * self.step
    }
}

/// The row and the position of each end of a seam. A seam ends where its reverse starts.
#[inline]
pub(super) fn ends(seam: &Seam) -> [(usize, Vec2); 2] {
    let row = seam.number as usize;
    [(row, seam.segment.start), (row ^ 1, seam.segment.end)]
}

/// Places each landmark of an island as far as possible from the earlier ones, and measures the distances
/// from it.
fn place_landmarks(mesh: &Mesh, island: &[u32], field: &mut Field, distances: &mut [[f32; LANDMARKS]]) {
    let start_in = |field: &mut Field, polygon| {
        let source = mesh.location(polygon, centre(mesh.graph.outline(polygon)));
        field.start(mesh, source, AreaMask::ALL);
    };
    let to_corner = |field: &Field, polygon| distance(field, polygon, mesh.graph.outline(polygon)[0].start);
    // The first landmark goes as far as possible from an arbitrary polygon.
    start_in(field, island[0]);
    field.advance(mesh, u32::MAX);
    let mut remoteness: Vec<_> = island.iter().map(|&polygon| to_corner(field, polygon)).collect();
    for landmark in 0..LANDMARKS {
        let farthest = (0..island.len()).min_by_key(|&place| Reverse(remoteness[place].to_bits()));
        start_in(field, island[farthest.expect("an island has polygons")]);
        measure_seams(mesh, field, landmark, distances);
        for (&polygon, remoteness) in island.iter().zip(&mut remoteness) {
            let from_earlier = if landmark == 0 { f32::INFINITY } else { *remoteness };
            *remoteness = lesser(to_corner(field, polygon), from_earlier);
        }
    }
}

/// Grows a field from a landmark, and keeps the least cost that it finds at each end of each seam.
fn measure_seams(mesh: &Mesh, field: &mut Field, landmark: usize, distances: &mut [[f32; LANDMARKS]]) {
    // The mesh has no links or cuts yet, so every passage is a whole seam.
    field.advance_reporting(mesh, u32::MAX, &mut |portal, costs| {
        let seam = mesh.graph.portals[portal].seam as usize;
        for (row, cost) in [seam, seam ^ 1].into_iter().zip(costs) {
            distances[row][landmark] = lesser(cost, distances[row][landmark]);
        }
    });
}

fn distance(field: &Field, polygon: u32, point: Vec2) -> f32 {
    field
        .cheapest_arrival(polygon, point)
        .map_or(0.0, |(_, cost)| cost)
}
