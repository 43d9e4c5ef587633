//! The nodes and the queue of one search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};
use wide::f32x4;

use super::marks::Marks;
use super::probes::{Probes, each_smaller};
use super::wave::Wave;
use crate::navmesh::layout::{Cell, Gate};
use crate::navmesh::plane::Segment;
use crate::navmesh::{AreaMask, Mesh, NONE};

/// One way into a cell.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub wave: Wave,
    /// The gate that the search came through, or the point at which it appeared.
    pub entrance: Segment,
    pub cell: u32,
    pub parent: u32,
    /// The hop that a walker takes from here, if the parent is not reached through a gate.
    pub hop: u32,
    /// Whether a later node is cheaper all along the entrance.
    is_beaten: bool,
}

/// A further node must save more than this share of the cost.
const MIN_SAVING: f32 = 0.002;
/// How many gates back [`Tree::wound`] looks for bends.
const MAX_HINDSIGHT: usize = 64;

/// What has been offered for one gate or hop.
#[derive(Clone, Copy)]
struct Offers {
    /// The least that any of the nodes costs, at each probe.
    least: f32x4,
    latest: u32,
    count: u32,
}

#[derive(Default)]
pub(in crate::navmesh) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Priorities above node numbers. Those follow the order of offers, so ties fall alike everywhere.
    queue: BinaryHeap<Reverse<u64>>,
    /// For each *way*, which is a gate or else a hop: its place in `offers`, or `NONE` once it is closed.
    ways: Marks<u32>,
    offers: Vec<Offers>,
    /// The numbers of the hops that end in the cell in hand.
    hops: Vec<u32>,
}

impl Tree {
    /// Starts again from a source, which becomes node 0.
    #[inline]
    pub(super) fn restart(&mut self, mesh: &Mesh, cell: u32, point: Vec2) {
        self.nodes.clear();
        self.queue.clear();
        self.offers.clear();
        self.ways
            .reset(mesh.layout.gates.len() + mesh.hops.number_count());
        self.nodes.push(Node::at(cell, point, 0.0));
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
        if node.parent == NONE || node.hop != NONE {
            NONE
        } else {
            self.node(node.parent).cell
        }
    }

    /// A node with its string bent round every vertex on the way to `gate`, which is in its cell.
    #[cold]
    pub(super) fn wound(&self, mut node: Node, gate: Segment, mesh: &Mesh) -> Node {
        let branch = std::iter::successors(Some(node), |node| self.nodes.get(node.parent as usize).copied());
        let earlier = branch.map(|node| node.entrance).take(MAX_HINDSIGHT);
        node.wave.wind(node.entrance, earlier, gate, node.rate(mesh));
        node
    }

    /// Readies the hops that end in `cell` for [`over_link`](Self::over_link), and tells how many there are.
    pub(super) fn list_hops(&mut self, mesh: &Mesh, cell: u32) -> usize {
        mesh.hops.list_ending_in(cell, &mut self.hops);
        self.hops.len()
    }

    /// Steps from the node `index` to the entry of the hop at `place` in the list. Gives the way and the new node.
    pub(super) fn over_link(
        &self,
        index: u32,
        place: usize,
        mesh: &Mesh,
        mask: AreaMask,
    ) -> Option<(u32, Node)> {
        let (from, number) = (self.node(index), self.hops[place]);
        let hop = mesh.hops.get(number);
        let cost = from.cost_to(hop.exit.xz(), mesh) + hop.length * mesh.cost(hop.area);
        let node = Node {
            parent: index,
            hop: number,
            ..Node::at(hop.entry_cell, hop.entry.xz(), cost)
        };
        let is_allowed = mask.has(hop.area) && mask.has(mesh.layout.cells[from.cell].area);
        is_allowed.then_some((mesh.layout.gates.len() as u32 + number, node))
    }

    /// Lets no more nodes through a way.
    #[inline]
    pub(super) fn close(&mut self, way: u32) {
        self.ways.set(way, NONE);
    }

    #[inline]
    pub(super) fn is_closed(&self, way: u32) -> bool {
        self.ways.get(way) == Some(NONE)
    }

    /// Adds a node that comes through a way, unless its `costs` at the probes there save nothing.
    ///
    /// Two corridors can meet at a long gate with each the better at one end, and both must go on.
    /// No more than `max_offers` do, which bounds a search's work by the size of the mesh.
    #[inline]
    pub(super) fn admit(&mut self, node: Node, way: u32, costs: f32x4, max_offers: u32) -> Option<u32> {
        let latest = self.nodes.len() as u32;
        let Some(place) = self.ways.get(way) else {
            self.ways.set(way, self.offers.len() as u32);
            self.offers.push(Offers {
                least: costs,
                latest,
                count: 1,
            });
            return Some(self.add(node));
        };
        let offers = self.offers.get_mut(place as usize)?;
        if costs.simd_lt(offers.least * (1.0 - MIN_SAVING)).to_bitmask() & Probes::FIXED == 0 {
            return None;
        }
        let dearer = costs.simd_gt(offers.least).to_bitmask() & Probes::FIXED;
        self.nodes[offers.latest as usize].is_beaten = dearer == 0;
        *offers = Offers {
            least: each_smaller(costs, offers.least),
            latest,
            count: offers.count + 1,
        };
        if offers.count == max_offers {
            self.close(way);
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

    /// Takes the most urgent node.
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
    fn at(cell: u32, point: Vec2, cost: f32) -> Self {
        Self {
            wave: Wave::at(point, cost),
            entrance: Segment::new(point, point),
            cell,
            parent: NONE,
            hop: NONE,
            is_beaten: false,
        }
    }

    /// Steps from this node, numbered `index`, through a gate between the cells `here` and `next`.
    ///
    /// Where the cost changes, the string is pinned to the gate: towards `aim`, or else straight across.
    #[inline(always)]
    pub fn through(
        &self,
        index: u32,
        gate: &Gate,
        [here, next]: [&Cell; 2],
        mesh: &Mesh,
        aim: Option<Vec2>,
    ) -> Self {
        let rate = mesh.cost(here.area);
        let mut wave = self.wave;
        wave.cross(self.entrance, gate.segment, rate);
        if here.area != next.area && rate != mesh.cost(next.area) {
            wave = pinned(wave, gate.segment, rate, aim);
        }
        Self {
            wave,
            entrance: gate.segment,
            cell: gate.to,
            parent: index,
            hop: NONE,
            is_beaten: false,
        }
    }

    /// The cost from the source to a point of this node's cell.
    #[inline]
    pub fn cost_to(&self, point: Vec2, mesh: &Mesh) -> f32 {
        self.wave.cost_to(self.entrance, point, self.rate(mesh))
    }

    /// The costs from the source to points of this node's entrance.
    #[inline]
    pub fn costs_to(&self, probes: Probes, mesh: &Mesh) -> f32x4 {
        self.wave.costs_to(probes, self.rate(mesh))
    }

    /// Whether the way on to another gate of this node's cell costs less than `costs` at any of the probes there.
    #[inline]
    pub fn beats(&self, gate: Segment, probes: Probes, costs: f32x4, mesh: &Mesh) -> bool {
        let (mut wave, rate) = (self.wave, self.rate(mesh));
        let if_straight = (probes - Probes::splat(wave.root)).length() * rate + wave.cost;
        if_straight.simd_lt(costs).any() && {
            wave.cross(self.entrance, gate, rate);
            wave.costs_to(probes, rate).simd_lt(costs).any()
        }
    }

    #[inline]
    fn rate(&self, mesh: &Mesh) -> f32 {
        mesh.cost(mesh.layout.cells[self.cell].area)
    }
}

#[cold]
fn pinned(wave: Wave, gate: Segment, rate: f32, aim: Option<Vec2>) -> Wave {
    let pin = aim.map_or_else(|| gate.nearest(wave.root), |aim| gate.crossing(wave.root, aim));
    Wave::at(pin, wave.cost_to(gate, pin, rate))
}
