//! The landmark (ALT) heuristic, after Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets
//! Graph Theory" (2005).
//!
//! Walking distances from a few widely spaced points bound the distance between any two points, by the
//! triangle inequality.
//!
//! The distances are measured once, on the uncarved mesh. Obstacles and area costs only make paths costlier,
//! so the bounds stay valid.

use std::cmp::Reverse;

use glam::Vec2;
use wide::i16x8;

use super::Field;
use super::corner_graph::CornerGraph;
use crate::navmesh::plane::{centre, greater, lesser};
use crate::navmesh::surface::Seam;
use crate::navmesh::{AreaMask, Mesh};

const LANES: usize = 8;
const LANDMARKS: usize = 2 * LANES;
/// An island with fewer polygons is searched quickly enough without landmarks.
const MIN_POLYGONS: usize = 16;
/// The most rounds of smoothing. Each round carries a correction at least one polygon further, and few meshes
/// need them all.
const SMOOTHING_ROUNDS: usize = 32;
/// A mesh with more polygons gets half the landmarks, measured from corner to corner. That is some twenty times
/// as quick, and guides searches a little less well.
const MAX_FINELY_MEASURED: usize = 50_000;

type LandmarkRow = [i16x8; LANDMARKS / LANES];

#[derive(Default)]
pub(in crate::navmesh) struct Landmarks {
    /// For the start of each seam, its distance from each landmark of its island, in units of `step` metres.
    rows: Vec<LandmarkRow>,
    step: f32,
}

/// Lower and upper bounds on the distance from one point to each landmark.
pub(super) struct LandmarkBounds {
    least: LandmarkRow,
    most: LandmarkRow,
    pub point: Vec2,
}

impl Landmarks {
    pub fn new(mesh: &Mesh) -> Self {
        if mesh.surface.polygons.len() > MAX_FINELY_MEASURED {
            return Self::roughly(mesh);
        }
        let mut distances = vec![[f32::INFINITY; LANDMARKS]; mesh.surface.seams.len()];
        let mut polygons: Vec<u32> = mesh.graph.live_cells().collect();
        polygons.sort_by_key(|&polygon| mesh.zones.island(polygon));
        let mut field = Field::default();
        let islands = polygons.chunk_by(|&one, &other| mesh.zones.island(one) == mesh.zones.island(other));
        for island in islands.filter(|island| island.len() >= MIN_POLYGONS) {
            place_landmarks(mesh, island, &mut field, &mut distances);
        }
        let measured = distances
            .as_flattened()
            .iter()
            .copied()
            .filter(|distance| distance.is_finite());
        let step = measured.fold(1.0, greater) / f32::from(i16::MAX);
        let quantise = |row: &[f32; LANDMARKS]| bytemuck::cast(row.map(|distance| (distance / step) as i16));
        let mut landmarks = Self {
            rows: distances.iter().map(quantise).collect(),
            step,
        };
        landmarks.smooth_all(mesh);
        landmarks
    }

    /// Landmarks that bound no distance, so that searches go by straight lines alone.
    pub fn none(mesh: &Mesh) -> Self {
        Self {
            rows: vec![LandmarkRow::default(); mesh.surface.seams.len()],
            step: 1.0,
        }
    }

    fn roughly(mesh: &Mesh) -> Self {
        let graph = CornerGraph::new(&mesh.surface);
        let distances = graph.measure::<LANES>();
        let step = distances.as_flattened().iter().copied().fold(1.0, greater) / f32::from(i16::MAX);
        let row = |row: usize| {
            let steps = distances[graph.corner_of(row)].map(|distance| (distance / step) as i16);
            [i16x8::from_array(steps); LANDMARKS / LANES]
        };
        Self {
            rows: (0..mesh.surface.seams.len()).map(row).collect(),
            step,
        }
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
    pub(super) fn landmark_bounds(&self, mesh: &Mesh, polygon: u32, point: Vec2) -> LandmarkBounds {
        let mut landmark_bounds = LandmarkBounds {
            least: LandmarkRow::default(),
            most: [i16x8::splat(i16::MAX); LANDMARKS / LANES],
            point,
        };
        for (row, end) in mesh.surface.seams(polygon).iter().flat_map(ends) {
            let gap = i16x8::splat((end.distance(point) / self.step) as i16);
            for (half, distances) in self.rows[row].iter().enumerate() {
                landmark_bounds.least[half] = landmark_bounds.least[half].max(distances.saturating_sub(gap));
                landmark_bounds.most[half] = landmark_bounds.most[half].min(distances.saturating_add(gap));
            }
        }
        landmark_bounds
    }

    /// Lower bounds on the walking distance from the start and from the end of a seam to a point.
    #[inline]
    pub(super) fn estimates(&self, seam: u32, to: &LandmarkBounds) -> [f32; 2] {
        [self.estimate(seam, to), self.estimate(seam ^ 1, to)]
    }

    #[inline]
    fn estimate(&self, row: u32, to: &LandmarkBounds) -> f32 {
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
    let to_corner =
        |field: &Field, polygon| distance(mesh, field, polygon, mesh.graph.outline(polygon)[0].start);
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

fn distance(mesh: &Mesh, field: &Field, polygon: u32, point: Vec2) -> f32 {
    field
        .cheapest_arrival(mesh, polygon, point)
        .map_or(0.0, |(_, cost)| cost)
}
