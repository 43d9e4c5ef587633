//! Distances from landmarks, by Dijkstra's search over the corners of polygons and the ends of links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};

use super::cell_regions::CellRegions;
use super::landmarks::{Anchor, LANDMARKS, Landmarks, ends};
use crate::navmesh::NONE;
use crate::navmesh::costs::AreaCosts;
use crate::navmesh::locate::CellPoint;
use crate::navmesh::plane::{Rectangle, greater, lesser};
use crate::navmesh::pool::{Span, equal_range};
use crate::navmesh::surface::{Seam, Surface};
use crate::navmesh::zones::UnionFind;

/// A path from corner to corner zigzags, so the shortest path is taken to be this share of it.
const STRAIGHTENING: f32 = 0.95;
/// It zigzags more among the thin pieces that obstacles leave.
const STRAIGHTENING_OF_CELLS: f32 = 0.93;
/// A corner leads to this many of the next corners of each of its polygons, and beyond those to ever fewer.
const DENSE_REACH: usize = 8;
/// Distances have 15 bits. Dearer ground counts as this many times the cheapest, which keeps them fine enough.
const MAX_COST_RATIO: f32 = 16.0;
/// For the same reason, a link counts as at most this many metres of the cheapest ground.
const MAX_LINK_METRES: f32 = 4096.0;
/// Where a polygon has more ends of links, those in one square of a grid share an anchor.
const MAX_LONE_ENDS: usize = 36;
const GRID_SIDE: f32 = 12.0;

/// The ends of two seams are one corner if they are this near, in metres.
const SAME_CORNER: f32 = 0.001;

/// One lane of a link, between points of two polygons.
#[derive(PartialEq)]
pub(in crate::navmesh) struct Lane {
    pub ends: [CellPoint; 2],
    pub area: u8,
    pub length: f32,
    pub own_cost: Option<f32>,
}

/// Two nodes, and the cost between them.
type Arc = (u32, u32, f32);

/// A copy of all that measuring reads, so that it can go to another thread.
#[derive(PartialEq)]
pub(in crate::navmesh) struct Survey {
    /// The seams and the area of each polygon.
    polygons: Vec<(Span, u8)>,
    seams: Vec<Seam>,
    row_count: usize,
    lanes: Vec<Lane>,
    costs: AreaCosts,
    least_cost: f32,
    straightening: f32,
}

impl Survey {
    pub fn new(surface: &Surface, costs: &AreaCosts, lanes: Vec<Lane>) -> Self {
        let polygons = surface
            .polygons
            .iter()
            .map(|polygon| (polygon.seams, polygon.area));
        Self::of(
            polygons.collect(),
            &surface.seams,
            surface.seams.len(),
            costs,
            lanes,
        )
    }

    /// A survey in which each cell counts as a polygon.
    pub fn of_cells(cells: &CellRegions, costs: &AreaCosts, lanes: Vec<Lane>) -> Self {
        Self {
            straightening: STRAIGHTENING_OF_CELLS,
            ..Self::of(cells.regions.clone(), &cells.seams, cells.row_count, costs, lanes)
        }
    }

    fn of(
        polygons: Vec<(Span, u8)>,
        seams: &[Seam],
        row_count: usize,
        costs: &AreaCosts,
        lanes: Vec<Lane>,
    ) -> Self {
        let ground_costs = polygons.iter().map(|&(_, area)| costs[usize::from(area)]);
        let least_cost = ground_costs.fold(f32::MAX, lesser);
        Self {
            polygons,
            seams: seams.to_vec(),
            row_count,
            lanes,
            costs: costs.map(|cost| lesser(cost, MAX_COST_RATIO * least_cost)),
            least_cost,
            straightening: STRAIGHTENING,
        }
    }

    pub fn measure(&self) -> Landmarks {
        let mut corners = UnionFind::default();
        let outlines = self.polygons.iter().map(|(seams, _)| seams.of(&self.seams));
        let corner_count = corners.rebuild(self.row_count, outlines.flat_map(shared_ends));
        let (anchors, anchor_of_end) = self.place_anchors();

        let mut arcs = self.arcs_on_foot(&corners, corner_count as u32, &anchors);
        for (lane, ends) in self.lanes.iter().zip(anchor_of_end.as_chunks().0) {
            let cost = lane
                .own_cost
                .unwrap_or(lane.length * self.costs[usize::from(lane.area)]);
            let [one, other] = ends.map(|anchor: u32| corner_count as u32 + anchor);
            arcs.push((
                one,
                other,
                self.straightening * lesser(cost, MAX_LINK_METRES * self.least_cost),
            ));
        }
        let distances = Graph::new(corner_count + anchors.len(), &arcs).measure();
        let of_seams = (0..self.row_count as u32).map(|row| &distances[corners.of(row) as usize]);
        Landmarks::of_distances(of_seams.chain(&distances[corner_count..]), anchors, self.costs)
    }

    /// The anchors, sorted by polygon, and the one that stands for each end of each lane.
    fn place_anchors(&self) -> (Vec<Anchor>, Vec<u32>) {
        let end = |number: usize| self.lanes[number / 2].ends[number % 2];
        let mut numbers: Vec<usize> = (0..2 * self.lanes.len()).collect();
        numbers.sort_by_key(|&number| end(number).0);
        let (mut anchors, mut anchor_of_end) = (Vec::new(), vec![NONE; numbers.len()]);
        for numbers in numbers.chunk_by_mut(|&one, &other| end(one).0 == end(other).0) {
            let points = numbers.iter().map(|&number| Rectangle::at(end(number).1.xz()));
            let Rectangle { min, max } = points.fold(Rectangle::EMPTY, Rectangle::union);
            let (are_many, side) = (
                numbers.len() > MAX_LONE_ENDS,
                (max - min).max_element() / GRID_SIDE,
            );
            let square = |&number: &usize| match are_many {
                true => ((end(number).1.xz() - min) / side).as_uvec2().to_array(),
                false => [number as u32, 0],
            };
            numbers.sort_by_key(square);
            for group in numbers.chunk_by(|one, other| square(one) == square(other)) {
                let (polygon, point) = end(group[0]);
                let gaps = group
                    .iter()
                    .map(|&number| end(number).1.xz().distance(point.xz()));
                group
                    .iter()
                    .for_each(|&number| anchor_of_end[number] = anchors.len() as u32);
                anchors.push(Anchor {
                    polygon,
                    point: point.xz(),
                    spread: gaps.fold(0.0, greater),
                });
            }
        }
        (anchors, anchor_of_end)
    }

    /// The arcs across each polygon. The anchors are numbered after the corners.
    fn arcs_on_foot(&self, corners: &UnionFind, corner_count: u32, anchors: &[Anchor]) -> Vec<Arc> {
        let mut arcs = Vec::with_capacity(2 * self.seams.len());
        // Each is a node, its position and its spread.
        let mut nodes = Vec::<(u32, Vec2, f32)>::new();
        for (polygon, &(seams, area)) in (0..).zip(&self.polygons) {
            let rate = self.costs[usize::from(area)] * self.straightening;
            let mut join = |(one, here, own): (u32, Vec2, f32), (other, there, theirs): (u32, Vec2, f32)| {
                arcs.push((
                    one,
                    other,
                    rate * greater(here.distance(there) - own - theirs, 0.0),
                ));
            };
            nodes.clear();
            let ends = seams.of(&self.seams).iter().flat_map(ends);
            nodes.extend(ends.map(|(row, point)| (corners.of(row as u32), point, 0.0)));
            nodes.dedup_by_key(|node| node.0);
            if nodes.len() > 1 && nodes[0].0 == nodes[nodes.len() - 1].0 {
                nodes.pop();
            }
            let strides =
                (1..=nodes.len() / 2).filter(|&stride| stride <= DENSE_REACH || stride.is_power_of_two());
            for stride in strides {
                // Opposite corners would otherwise be joined twice.
                let count = if 2 * stride == nodes.len() {
                    stride
                } else {
                    nodes.len()
                };
                (0..count).for_each(|place| join(nodes[place], nodes[(place + stride) % nodes.len()]));
            }
            for number in equal_range(anchors, polygon, |anchor| anchor.polygon) {
                let anchor = (
                    corner_count + number as u32,
                    anchors[number].point,
                    anchors[number].spread,
                );
                nodes.iter().for_each(|&node| join(node, anchor));
                nodes.push(anchor);
            }
        }
        arcs
    }
}

/// The pairs of rows at which one seam of a polygon ends and the next starts.
fn shared_ends(seams: &[Seam]) -> impl Iterator<Item = [u32; 2]> {
    let consecutive = seams.iter().zip(seams.iter().cycle().skip(1));
    consecutive
        .filter(|(seam, next)| seam.segment.end.abs_diff_eq(next.segment.start, SAME_CORNER))
        .map(|(seam, next)| [seam.number ^ 1, next.number])
}

struct Graph {
    /// Where each node's arcs start.
    starts: Vec<u32>,
    /// The node that each arc leads to, and its cost.
    arcs: Vec<(u32, f32)>,
}

impl Graph {
    fn new(count: usize, two_way_arcs: &[Arc]) -> Self {
        let mut starts = vec![0; count + 1];
        for &(one, other, _) in two_way_arcs {
            starts[one as usize] += 1;
            starts[other as usize] += 1;
        }
        for node in 0..count {
            starts[node + 1] += starts[node];
        }
        let mut arcs = vec![(NONE, 0.0); 2 * two_way_arcs.len()];
        for &(one, other, cost) in two_way_arcs {
            for (from, to) in [(one, other), (other, one)] {
                starts[from as usize] -= 1;
                arcs[starts[from as usize] as usize] = (to, cost);
            }
        }
        Self { starts, arcs }
    }

    /// Each node's distance from the landmarks of its component. The first is as far as possible from an
    /// arbitrary node, and each other as far as possible from the earlier ones.
    fn measure(&self) -> Vec<[f32; LANDMARKS]> {
        let count = self.starts.len() - 1;
        let (mut distances, mut remoteness) = (vec![[0.0; LANDMARKS]; count], vec![f32::INFINITY; count]);
        let (mut found, mut component) = (vec![f32::INFINITY; count], Vec::new());
        for first in 0..count as u32 {
            if remoteness[first as usize].is_finite() {
                continue;
            }
            self.spread(first, &mut found, &mut component);
            let mut source = *component.last().expect("a search reaches its own source");
            component
                .drain(..)
                .for_each(|node| found[node as usize] = f32::INFINITY);
            for landmark in 0..LANDMARKS {
                self.spread(source, &mut found, &mut component);
                let mut farthest = 0.0;
                for node in component.drain(..) {
                    let distance = std::mem::replace(&mut found[node as usize], f32::INFINITY);
                    let (row, remoteness) = (&mut distances[node as usize], &mut remoteness[node as usize]);
                    (row[landmark], *remoteness) = (distance, lesser(distance, *remoteness));
                    if *remoteness > farthest {
                        (source, farthest) = (node, *remoteness);
                    }
                }
            }
        }
        distances
    }

    /// Finds the distance of each node that `source` leads to, and lists those nodes, the nearest first.
    fn spread(&self, source: u32, found: &mut [f32], reached: &mut Vec<u32>) {
        // The bits of floats that are not negative sort as the floats do.
        let mut queue = BinaryHeap::from([Reverse(u64::from(source))]);
        found[source as usize] = 0.0;
        while let Some(Reverse(entry)) = queue.pop() {
            let (node, distance) = (entry as u32 as usize, f32::from_bits((entry >> u32::BITS) as u32));
            if distance > found[node] {
                continue;
            }
            reached.push(node as u32);
            for &(next, cost) in &self.arcs[self.starts[node] as usize..self.starts[node + 1] as usize] {
                let further = distance + cost;
                if further < found[next as usize] {
                    found[next as usize] = further;
                    queue.push(Reverse(
                        u64::from(further.to_bits()) << u32::BITS | u64::from(next),
                    ));
                }
            }
        }
    }
}
