//! The nodes and the open list of one search.
//!
//! A *passage* is anything that leads out of a cell: a portal, or an active link. Links are numbered after
//! the portals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};
use wide::f32x4;

use super::sample_points::{SamplePoints, min_lanes};
use super::stamped_table::StampedTable;
use super::taut_string::TautString;
use crate::navmesh::cell_graph::Portal;
use crate::navmesh::costs::Pricing;
use crate::navmesh::plane::Segment;
use crate::navmesh::{Mesh, NONE};

/// One path from the source into a cell. A cell may have several nodes.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub string: TautString,
    /// The portal that the search came through. At the source or at a link, this is a single point.
    pub entrance: Segment,
    pub cell: u32,
    /// What a metre costs in the cell.
    pub cost_per_metre: f32,
    pub parent: u32,
    /// The active link that an agent takes from here to the parent, or `NONE` if it takes a portal.
    pub active_link: u32,
    /// Whether a later node is cheaper all along the entrance.
    is_beaten: bool,
}

/// Another node through the same passage must save more than this share of the cost.
const MIN_SAVING: f32 = 0.002;
/// How many portals back [`SearchTree::with_exact_bends`] looks for bends.
const MAX_LOOKBACK: usize = 64;

/// A summary of the nodes that have come through one passage.
#[derive(Clone, Copy)]
struct Offers {
    /// The lowest cost of any of the nodes, at each sample point.
    least: f32x4,
    latest: u32,
    count: u32,
}

#[derive(Default)]
pub(in crate::navmesh) struct SearchTree {
    pub(super) pricing: Pricing,
    pub(super) nodes: Vec<Node>,
    /// The open list. Each entry has its priority in the high bits and its node in the low ones, so ties
    /// break alike on every platform.
    queue: BinaryHeap<Reverse<u64>>,
    /// For each passage, its index in `offers`, or `NONE` once it is closed.
    passages: StampedTable<u32>,
    offers: Vec<Offers>,
    /// The numbers of the active links that end in the cell being expanded.
    active_links: Vec<u32>,
}

impl SearchTree {
    /// Starts again from a source, which becomes node 0.
    #[inline]
    pub(super) fn restart(&mut self, mesh: &Mesh, pricing: &Pricing, cell: u32, point: Vec2) {
        self.pricing = *pricing;
        self.nodes.clear();
        self.queue.clear();
        self.offers.clear();
        self.passages
            .reset(mesh.graph.portals.len() + mesh.active_links.number_count());
        self.nodes.push(self.node_at(mesh, cell, point, 0.0));
    }

    fn node_at(&self, mesh: &Mesh, cell: u32, point: Vec2, cost: f32) -> Node {
        Node {
            string: TautString::at(point, cost),
            entrance: Segment::new(point, point),
            cell,
            cost_per_metre: self.pricing.cost(mesh.graph.cells[cell].area),
            parent: NONE,
            active_link: NONE,
            is_beaten: false,
        }
    }

    #[inline]
    pub(super) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    pub(super) fn add(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// The cell that the search was in before a node.
    #[inline]
    pub(super) fn cell_before(&self, node: &Node) -> u32 {
        if node.parent == NONE || node.active_link != NONE {
            NONE
        } else {
            self.node(node.parent).cell
        }
    }

    /// A copy of a node whose string bends round every vertex on the way to `portal`, which is in the node's
    /// cell.
    #[cold]
    pub(super) fn with_exact_bends(&self, mut node: Node, portal: Segment) -> Node {
        let branch = std::iter::successors(Some(node), |node| self.nodes.get(node.parent as usize).copied());
        let earlier = branch.map(|node| node.entrance).take(MAX_LOOKBACK);
        node.string
            .add_exact_bends(node.entrance, earlier, portal, node.cost_per_metre);
        node
    }

    /// Lists the active links that end in `cell` for [`over_link`](Self::over_link), and returns how many
    /// there are.
    pub(super) fn list_active_links(&mut self, mesh: &Mesh, cell: u32) -> usize {
        mesh.active_links.list_ending_in(cell, &mut self.active_links);
        self.active_links.len()
    }

    /// Steps from the node `index` to the entry of the active link at `place` in the list. Returns the
    /// passage and the new node, unless the link is barred or walking beside it is as cheap.
    pub(super) fn over_link(&self, index: u32, place: usize, mesh: &Mesh) -> Option<(u32, Node)> {
        let (from, number) = (self.node(index), self.active_links[place]);
        let active_link = mesh.active_links.get(number);
        let link_cost = active_link.cost(&self.pricing);
        if active_link.entry_cell == from.cell && link_cost >= active_link.length * from.cost_per_metre {
            return None;
        }
        let cost = from.cost_to(active_link.exit.xz()) + link_cost;
        let node = Node {
            parent: index,
            active_link: number,
            ..self.node_at(mesh, active_link.entry_cell, active_link.entry.xz(), cost)
        };
        let mask = self.pricing.mask;
        let is_allowed = mask.has(active_link.area) && mask.has(mesh.graph.cells[from.cell].area);
        is_allowed.then_some((mesh.graph.portals.len() as u32 + number, node))
    }

    /// Lets no more nodes through a passage.
    #[inline]
    pub(super) fn close(&mut self, passage: u32) {
        self.passages.set(passage, NONE);
    }

    #[inline]
    pub(super) fn is_closed(&self, passage: u32) -> bool {
        self.passages.get(passage) == Some(NONE)
    }

    /// Adds a node that comes through a passage, unless its `costs` improve on none of the sample points there.
    ///
    /// Two corridors can meet at a long portal with each the cheaper at one end, and both must be expanded.
    /// At most `max_offers` are, which bounds a search's work by the size of the mesh.
    #[inline]
    pub(super) fn admit(&mut self, node: Node, passage: u32, costs: f32x4, max_offers: u32) -> Option<u32> {
        let latest = self.nodes.len() as u32;
        let Some(place) = self.passages.get(passage) else {
            self.passages.set(passage, self.offers.len() as u32);
            self.offers.push(Offers {
                least: costs,
                latest,
                count: 1,
            });
            return Some(self.add(node));
        };
        let offers = self.offers.get_mut(place as usize)?;
        if costs.simd_lt(offers.least * (1.0 - MIN_SAVING)).to_bitmask() & SamplePoints::FIXED == 0 {
            return None;
        }
        let dearer = costs.simd_gt(offers.least).to_bitmask() & SamplePoints::FIXED;
        self.nodes[offers.latest as usize].is_beaten = dearer == 0;
        *offers = Offers {
            least: min_lanes(costs, offers.least),
            latest,
            count: offers.count + 1,
        };
        if offers.count == max_offers {
            self.close(passage);
        }
        Some(self.add(node))
    }

    #[inline]
    pub(super) fn enqueue(&mut self, node: u32, priority: f32) {
        // The bits of floats that are not negative sort as the floats do.
        self.queue.push(Reverse(
            u64::from(priority.to_bits()) << u32::BITS | u64::from(node),
        ));
    }

    /// Pops the best node that no later one has beaten.
    #[inline]
    pub(super) fn take(&mut self) -> Option<u32> {
        loop {
            let node = self.queue.pop()?.0 as u32;
            if !self.node(node).is_beaten {
                return Some(node);
            }
        }
    }
}

impl Node {
    /// Steps from this node, numbered `index`, through a portal into a cell where a metre costs `next_cost`.
    ///
    /// Where the cost per metre changes, the string is pinned to the portal: on the line towards `aim`, or
    /// else at the nearest point.
    #[inline(always)]
    pub fn through(&self, index: u32, portal: &Portal, next_cost: f32, aim: Option<Vec2>) -> Self {
        let mut string = self.string;
        string.cross(self.entrance, portal.segment, self.cost_per_metre);
        if self.cost_per_metre != next_cost {
            string = pinned(string, portal.segment, self.cost_per_metre, aim);
        }
        Self {
            string,
            entrance: portal.segment,
            cell: portal.to,
            cost_per_metre: next_cost,
            parent: index,
            active_link: NONE,
            is_beaten: false,
        }
    }

    /// The cost from the source to a point of this node's cell.
    #[inline]
    pub fn cost_to(&self, point: Vec2) -> f32 {
        self.string.cost_to(self.entrance, point, self.cost_per_metre)
    }

    /// The costs from the source to points of this node's entrance.
    #[inline]
    pub fn costs_to(&self, samples: SamplePoints) -> f32x4 {
        self.string.costs_to(samples, self.cost_per_metre)
    }

    /// Whether going on to another portal of this node's cell costs less than `costs` at any of the sample
    /// points there.
    #[inline]
    pub fn beats(&self, portal: Segment, samples: SamplePoints, costs: f32x4) -> bool {
        let (mut string, cost_per_metre) = (self.string, self.cost_per_metre);
        let if_straight =
            (samples - SamplePoints::splat(string.root)).length() * cost_per_metre + string.cost;
        if_straight.simd_lt(costs).any() && {
            string.cross(self.entrance, portal, cost_per_metre);
            string.costs_to(samples, cost_per_metre).simd_lt(costs).any()
        }
    }
}

#[cold]
fn pinned(string: TautString, portal: Segment, cost_per_metre: f32, aim: Option<Vec2>) -> TautString {
    let pin = aim.map_or_else(
        || portal.nearest(string.root),
        |aim| portal.crossing(string.root, aim),
    );
    TautString::at(pin, string.cost_to(portal, pin, cost_per_metre))
}
