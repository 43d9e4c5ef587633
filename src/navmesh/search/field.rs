//! One search from a goal that serves every walker who is going there.

use glam::{Vec2, Vec3};

use super::marks::Marks;
use super::probes::Probes;
use super::route::Route;
use super::tree::{Node, Tree};
use crate::navmesh::{AreaMask, Location, Mesh, NONE, PathCorner};

/// How many nodes may arrive in one cell. Each tries every gate, and a cell may have thousands of those.
const MAX_ARRIVALS: usize = 32;
/// How many nodes may come through one gate or hop.
const MAX_OFFERS: u32 = 4;

/// The ways to one goal, found outwards from it a little at a time.
///
/// What it holds depends only on the mesh, the goal, the mask and the [work](Self::work) done. Start it
/// again whenever its mesh changes or is shifted.
pub struct Field {
    tree: Tree,
    /// The latest node to have arrived in each cell, and for each node the one before it there.
    latest: Marks<u32>,
    earlier: Vec<u32>,
    goal: Location,
    mask: AreaMask,
    /// The state of the mesh that the nodes refer to.
    edition: u64,
    work: u32,
    finished: bool,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            latest: Marks::default(),
            earlier: Vec::new(),
            goal: Location::unplaced(Vec3::ZERO),
            mask: AreaMask::ALL,
            edition: 0,
            work: 0,
            finished: true,
        }
    }
}

impl Field {
    /// Forgets everything, in constant time, and aims at a new goal.
    pub fn start(&mut self, mesh: &Mesh, goal: Location, mask: AreaMask) {
        (self.goal, self.mask, self.edition) = (goal, mask, mesh.zones.edition());
        (self.work, self.finished) = (0, false);
        self.latest.reset(mesh.layout.cells.len());
        self.tree.restart(mesh, mesh.cell_of(goal), mesh.flat(goal.point));
        self.tree.enqueue(0, 0.0);
    }

    /// Enters up to `budget` more cells, and tells how many.
    pub fn advance(&mut self, mesh: &Mesh, budget: u32) -> u32 {
        self.advance_noting(mesh, budget, &mut |_, _| {})
    }

    /// Also tells `note` of each cheaper way found through a gate or hop, and its costs at that one's two ends.
    pub(super) fn advance_noting(
        &mut self,
        mesh: &Mesh,
        budget: u32,
        note: &mut impl FnMut(u32, [f32; 2]),
    ) -> u32 {
        let before = self.work;
        self.finished |= self.edition != mesh.zones.edition();
        while !self.finished && self.work - before < budget {
            match self.tree.take() {
                Some(node) => self.expand(mesh, node, note),
                None => self.finished = true,
            }
        }
        self.work - before
    }

    /// Whether [`advance`](Self::advance) has found nothing more to do.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The work done since the start.
    pub fn work(&self) -> u32 {
        self.work
    }

    /// Where the field leads.
    pub fn goal(&self) -> Location {
        self.goal
    }

    /// Whether a way from `location` has been found.
    #[inline]
    pub fn covers(&self, mesh: &Mesh, location: Location) -> bool {
        self.edition == mesh.zones.edition() && self.latest.get(mesh.cell_of(location)).is_some()
    }

    /// Writes as many of the next corners from `from` as fit. Gives their number, and an estimate of the cost
    /// of the whole way, which is its length where every area costs 1.
    #[inline]
    pub fn route(&self, mesh: &Mesh, from: Location, corners: &mut [PathCorner]) -> Option<(usize, f32)> {
        if self.edition != mesh.zones.edition() {
            return None;
        }
        let (node, cost) = self.cheapest_arrival(mesh, mesh.cell_of(from), mesh.flat(from.point))?;
        let route = Route::new(mesh, &self.tree, node, [from, self.goal], self.mask);
        let written = corners
            .iter_mut()
            .zip(route)
            .map(|(slot, corner)| *slot = corner)
            .count();
        Some((written, cost))
    }

    fn arrivals(&self, cell: u32) -> impl Iterator<Item = (u32, &Node)> {
        let earlier = |&node: &u32| Some(self.earlier[node as usize]).filter(|&earlier| earlier != NONE);
        std::iter::successors(self.latest.get(cell), earlier).map(|node| (node, self.tree.node(node)))
    }

    /// The node that brings the cheapest way to a point of a cell, and the cost.
    #[inline]
    pub(super) fn cheapest_arrival(&self, mesh: &Mesh, cell: u32, point: Vec2) -> Option<(u32, f32)> {
        let costs = self
            .arrivals(cell)
            .map(|(index, node)| (index, node.cost_to(point, mesh)));
        costs.reduce(|best, earlier| if earlier.1 <= best.1 { earlier } else { best })
    }

    fn expand(&mut self, mesh: &Mesh, index: u32, note: &mut impl FnMut(u32, [f32; 2])) {
        self.work += 1;
        let node = *self.tree.node(index);
        if self.arrivals(node.cell).count() == MAX_ARRIVALS {
            return;
        }
        self.earlier.resize(self.tree.nodes.len(), NONE);
        self.earlier[index as usize] = self.latest.get(node.cell).unwrap_or(NONE);
        self.latest.set(node.cell, index);

        let (here, before) = (&mesh.layout.cells[node.cell], self.tree.cell_before(&node));
        for way in here.gates.indices() {
            let gate = &mesh.layout.gates[way];
            let next = &mesh.layout.cells[gate.to];
            if gate.to == before {
                self.tree.close(way);
            } else if !self.tree.is_closed(way) && self.mask.allows_step(next.area, here.area) {
                self.offer(
                    mesh,
                    way,
                    node.through(index, gate, [here, next], mesh, None),
                    note,
                );
            }
        }
        if here.has_links {
            for place in 0..self.tree.list_hops(mesh, node.cell) {
                if let Some((way, entry)) = self.tree.over_link(index, place, mesh, self.mask) {
                    self.offer(mesh, way, entry, note);
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, mesh: &Mesh, way: u32, node: Node, note: &mut impl FnMut(u32, [f32; 2])) {
        let costs = node.costs_to(Probes::on(node.entrance, node.entrance.end), mesh);
        if let Some(index) = self.tree.admit(node, way, costs, MAX_OFFERS) {
            let [start, end, middle, _] = costs.to_array();
            note(way, [start, end]);
            self.tree.enqueue(index, middle);
        }
    }
}
