//! One search from a goal that serves every walker who is going there.

use glam::Vec3;

use super::marks::Marks;
use super::route::Route;
use super::tree::{Node, Tree};
use crate::navmesh::{AreaMask, Location, Mesh, NONE, PathCorner};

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
        let before = self.work;
        self.finished |= self.edition != mesh.zones.edition();
        while !self.finished && self.work - before < budget {
            match self.tree.take() {
                Some(node) => self.expand(mesh, node),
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

    /// An estimate of the cost of the way from `location`, which is its length where every area costs 1.
    #[inline]
    pub fn distance(&self, mesh: &Mesh, location: Location) -> Option<f32> {
        self.best_arrival(mesh, location).map(|(_, cost)| cost)
    }

    /// Writes as many of the next corners from `from` as fit. Gives their number and the
    /// [distance](Self::distance).
    #[inline]
    pub fn route(&self, mesh: &Mesh, from: Location, corners: &mut [PathCorner]) -> Option<(usize, f32)> {
        let (node, cost) = self.best_arrival(mesh, from)?;
        let route = Route::new(mesh, &self.tree, node, [from, self.goal], self.mask);
        let written = corners
            .iter_mut()
            .zip(route)
            .map(|(slot, corner)| *slot = corner)
            .count();
        Some((written, cost))
    }

    pub(super) fn arrivals(&self, cell: u32) -> impl Iterator<Item = (u32, &Node)> {
        let earlier = |&node: &u32| Some(self.earlier[node as usize]).filter(|&earlier| earlier != NONE);
        std::iter::successors(self.latest.get(cell), earlier).map(|node| (node, self.tree.node(node)))
    }

    #[inline]
    fn best_arrival(&self, mesh: &Mesh, location: Location) -> Option<(u32, f32)> {
        if self.edition != mesh.zones.edition() {
            return None;
        }
        let point = mesh.flat(location.point);
        let costs = self
            .arrivals(mesh.cell_of(location))
            .map(|(index, node)| (index, node.cost_to(point, mesh)));
        costs.reduce(|best, earlier| if earlier.1 <= best.1 { earlier } else { best })
    }

    fn expand(&mut self, mesh: &Mesh, index: u32) {
        self.work += 1;
        let node = *self.tree.node(index);
        self.earlier.resize(self.tree.nodes.len(), NONE);
        self.earlier[index as usize] = self.latest.get(node.cell).unwrap_or(NONE);
        self.latest.set(node.cell, index);

        let here = &mesh.layout.cells[node.cell];
        for way in here.gates().indices() {
            let gate = &mesh.layout.borders[way];
            let next = &mesh.layout.cells[gate.to];
            let came_that_way = self
                .arrivals(node.cell)
                .any(|(_, arrival)| self.tree.cell_before(arrival) == gate.to);
            if !came_that_way && self.mask.allows_step(next.area, here.area) {
                self.offer(mesh, way, node.through(index, gate, [here, next], mesh, None));
            }
        }
        if here.has_links {
            for (way, entry) in node.over_links(index, mesh, self.mask) {
                self.offer(mesh, way, entry);
            }
        }
    }

    #[inline]
    fn offer(&mut self, mesh: &Mesh, way: u32, node: Node) {
        if let Some(index) = self.tree.admit(node, way, mesh) {
            self.tree
                .enqueue(index, node.cost_to(node.entrance.middle(), mesh));
        }
    }
}
