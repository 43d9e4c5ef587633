//! Weighted A* over portals, with a landmark (ALT) heuristic.

use glam::Vec2;
use wide::f32x4;

use super::heuristic::Heuristic;
use super::heuristic_cache::HeuristicCache;
use super::sample_points::{SamplePoints, max_lanes};
use super::stamped_table::StampedTable;
use super::tree::{Node, SearchTree};
use crate::navmesh::costs::Pricing;
use crate::navmesh::plane::{Segment, greater, lesser};
use crate::navmesh::{Location, Mesh, NONE, Scratch};

/// The weight of the heuristic. A weight a little above 1 saves exploring the many paths that are nearly as
/// short as the best.
const HEURISTIC_WEIGHT: f32 = 1.1;
/// How many nodes may come through one passage. Nodes are not taken in the order of their costs, so the
/// cheapest may come late.
const MAX_OFFERS: u32 = 8;
/// How many nodes may be expanded in one cell. Each tries every passage, so a cell with thousands would
/// otherwise take quadratic work.
const MAX_ARRIVALS: u32 = 1024;
/// A node leaves by a portal that another node entered by only if it saves this share of the cost there.
const MIN_SAVING_TO_RETURN: f32 = 0.05;

/// How exactly a search measures the taut string.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    /// Misses some bends of the string. Occasionally that lets a longer path shut out the shortest.
    Quick,
    /// Measures every bend, which takes longer.
    Thorough,
}

/// The result of a search that reached its target.
pub(super) struct Arrival {
    pub node: u32,
    /// The cost of the path, as the search measured it.
    pub cost: f32,
    /// How many cells the search entered.
    pub work: u32,
}

/// A search that runs backwards. Its *source* is the agent's goal, and its *target* is the agent's position.
pub(super) struct AStar<'a> {
    mesh: &'a Mesh,
    tree: &'a mut SearchTree,
    heuristic_cache: &'a mut HeuristicCache,
    /// For each portal, the first node that came through it in the opposite direction.
    came_in: &'a mut StampedTable<u32>,
    /// For each cell with links or many portals, how many nodes have been expanded in it.
    arrivals: &'a mut StampedTable<u32>,
    precision: Precision,
    source_cell: u32,
    target: Vec2,
    target_cell: u32,
    heuristic: Heuristic<'a>,
    work: u32,
}

impl<'a> AStar<'a> {
    #[inline]
    pub fn new(
        mesh: &'a Mesh,
        scratch: &'a mut Scratch,
        [from, goal]: [Location; 2],
        pricing: &Pricing,
        precision: Precision,
    ) -> Self {
        let Scratch {
            tree,
            heuristic_cache,
            came_in,
            arrivals,
            ..
        } = scratch;
        came_in.reset(mesh.graph.portals.len());
        arrivals.reset(mesh.graph.cells.len());
        heuristic_cache.reset(mesh);
        let (target, target_cell, source_cell) =
            (mesh.flat(from.point), mesh.cell_of(from), mesh.cell_of(goal));
        tree.restart(mesh, pricing, source_cell, mesh.flat(goal.point));
        Self {
            mesh,
            tree,
            heuristic_cache,
            came_in,
            arrivals,
            precision,
            source_cell,
            target,
            target_cell,
            heuristic: Heuristic::new(mesh, pricing, target_cell, target),
            work: 1,
        }
    }

    pub fn run(mut self) -> Option<Arrival> {
        let mut index = 0;
        if self.source_cell == self.target_cell {
            // Even within one cell, a teleporter may beat the straight line.
            let straight = self.cost_to(*self.tree.node(0), self.target);
            if self.heuristic.by_cheap_link < straight {
                self.tree.enqueue(0, straight);
                self.expand(0);
                index = self.tree.take()?;
            }
        }
        while self.tree.node(index).cell != self.target_cell {
            self.expand(index);
            index = self.tree.take()?;
        }
        Some(Arrival {
            node: index,
            cost: self.cost_to(*self.tree.node(index), self.target),
            work: self.work,
        })
    }

    #[inline]
    fn expand(&mut self, index: u32) {
        let node = *self.tree.node(index);
        let (here, before) = (&self.mesh.graph.cells[node.cell], self.tree.cell_before(&node));
        let may_be_crowded = here.has_links || here.portals.len > MAX_ARRIVALS / MAX_OFFERS;
        if may_be_crowded && !self.count_arrival(node.cell) {
            return;
        }
        for passage in here.portals.indices() {
            if self.mesh.graph.portals[passage].to == before {
                if self.came_in.get(passage).is_none() {
                    self.came_in.set(passage, index);
                }
            } else if !self.tree.is_closed(passage)
                && self
                    .came_in
                    .get(passage)
                    .is_none_or(|other| self.may_return(&node, passage, other))
            {
                let kept = self.tree.nodes.len();
                if !self.follow(node, index, passage) {
                    self.tree.nodes.truncate(kept);
                }
            }
        }
        if here.has_links {
            for place in 0..self.tree.list_active_links(self.mesh, node.cell) {
                if let Some((passage, entry)) = self.tree.over_link(index, place, self.mesh) {
                    self.work += 1;
                    self.offer(entry, passage, NONE);
                }
            }
        }
    }

    /// Counts an expansion in a cell, and returns whether it is within the limit.
    fn count_arrival(&mut self, cell: u32) -> bool {
        let earlier = self.arrivals.get(cell).unwrap_or(0);
        self.arrivals.set(cell, earlier + 1);
        earlier < MAX_ARRIVALS
    }

    /// Whether `node` should leave by the portal that the node `other` entered by. The cell beyond has been
    /// reached already, but perhaps by a path that only looked cheap.
    #[inline(never)]
    fn may_return(&self, node: &Node, passage: u32, other: u32) -> bool {
        let portal = self.mesh.graph.portals[passage].segment;
        let samples = SamplePoints::on(portal, portal.end);
        let to_beat = self.tree.node(other).costs_to(samples) * (1.0 - MIN_SAVING_TO_RETURN);
        node.beats(portal, samples, to_beat)
    }

    /// Goes through a portal, and on through every cell that has only one other exit. Returns whether a node
    /// was queued.
    #[inline]
    fn follow(&mut self, mut node: Node, mut index: u32, mut passage: u32) -> bool {
        let graph = &self.mesh.graph;
        let (first_cell, mut here) = (node.cell, &graph.cells[node.cell]);
        loop {
            let portal = &graph.portals[passage];
            let next = &graph.cells[portal.to];
            let is_stop = next.portals.len > 2 || next.has_links || portal.to == self.target_cell;
            // A link may bring the search into a ring of cells that has no branch at all.
            let is_dead_end = !is_stop && (next.portals.len < 2 || portal.to == first_cell);
            let is_back = portal.to == self.source_cell && portal.to != self.target_cell;
            if is_dead_end || is_back || !self.tree.pricing.mask.allows_step(next.area, here.area) {
                return false;
            }
            self.work += 1;
            let before = node.cell;
            if self.precision == Precision::Thorough {
                node = self.tree.with_exact_bends(node, portal.segment);
            }
            node = node.through(
                index,
                portal,
                self.tree.pricing.cost(next.area),
                Some(self.target),
            );
            if is_stop {
                return self.offer(node, passage, self.heuristic.regions.seam_of(passage));
            }
            let first = next.portals.start;
            passage = first + u32::from(graph.portals[first].to == before);
            if graph.portals[passage].to == before {
                return false;
            }
            (index, here) = (self.tree.add(node), next);
        }
    }

    #[inline]
    fn offer(&mut self, node: Node, passage: u32, seam: u32) -> bool {
        if node.cell == self.target_cell {
            let (cost, index) = (self.cost_to(node, self.target), self.tree.add(node));
            self.tree.enqueue(index, cost);
            return true;
        }
        let samples = SamplePoints::on(
            node.entrance,
            node.entrance.crossing(node.string.root, self.target),
        );
        let costs = match self.precision {
            Precision::Quick => node.costs_to(samples),
            Precision::Thorough => samples.points().map(|point| self.cost_to(node, point)).into(),
        };
        let Some(index) = self.tree.admit(node, passage, costs, MAX_OFFERS) else {
            return false;
        };
        let totals = costs + self.estimates(&node, seam, samples) * HEURISTIC_WEIGHT;
        self.tree.enqueue(index, priority(totals));
        true
    }

    /// The cost from the source to a point of a node's cell.
    #[inline(never)]
    fn cost_to(&self, mut node: Node, point: Vec2) -> f32 {
        if self.precision == Precision::Thorough {
            node = self.tree.with_exact_bends(node, Segment::new(point, point));
        }
        node.cost_to(point)
    }

    /// The estimated cost to the target from each sample point of a node's entrance. The fourth point uses only
    /// the straight line.
    #[inline]
    fn estimates(&mut self, node: &Node, seam: u32, samples: SamplePoints) -> f32x4 {
        let region = || self.heuristic.regions.of_cell(node.cell);
        let [start, end, middle, _] = if seam != NONE {
            let [start, end] = [seam, seam ^ 1].map(|row| self.heuristic.by_landmarks(row));
            [start, end, 0.5 * (start + end), 0.0]
        } else if region() != self.heuristic.target_region {
            let ground = (region(), node.cost_per_metre);
            self.heuristic_cache
                .estimates(ground, samples, &self.heuristic)
                .to_array()
        } else {
            [0.0; 4]
        };
        max_lanes(
            f32x4::from_array([start, end, middle, 0.0]),
            self.heuristic.by_lines(samples),
        )
    }
}

/// A lower bound on the cost of a whole path through a portal, given the estimated totals at its sample points.
#[inline]
fn priority(totals: f32x4) -> f32 {
    let [start, end, middle, by_line] = totals.to_array();
    // The total is a convex function along the portal. So it falls on one side of the middle by no more than
    // it rises on the other.
    let least = lesser(lesser(start, end), middle - (greater(start, end) - middle));
    greater(lesser(least, middle), by_line)
}
