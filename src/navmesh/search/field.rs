//! One Dijkstra search from a goal, which serves every agent that is going there.

use glam::{Vec2, Vec3};

use super::sample_points::SamplePoints;
use super::shortcuts::Shortcuts;
use super::stamped_table::StampedTable;
use super::tree::{Node, SearchTree};
use crate::navmesh::{Location, Mesh, NONE, PathCorner, PathFilter};

/// How many nodes may arrive in one cell. Each tries every portal, and a cell may have thousands.
const MAX_ARRIVALS: usize = 32;
/// How many nodes may come through one passage.
const MAX_OFFERS: u32 = 4;

/// The paths to one goal from everywhere, found outwards from the goal a little at a time.
///
/// A field's contents depend only on the mesh, the goal, the filter and the [work](Self::work) done. Start the
/// field again whenever its mesh changes or is shifted. Work that the field has done once for the same goal is
/// not done again, so going back to an earlier moment costs nothing.
pub struct Field {
    tree: SearchTree,
    /// The latest node to have arrived in each cell, and the arrival of each node.
    latest: StampedTable<u32>,
    arrivals: Vec<Arrival>,
    goal: Location,
    /// The revision of the mesh that the nodes refer to.
    revision: u64,
    work: u32,
    /// The work that the tree holds. What lies beyond `work` is hidden.
    stored_work: u32,
    finished: bool,
}

#[derive(Clone, Copy, Default)]
struct Arrival {
    /// The node that arrived in the same cell before this one, or `NONE`.
    earlier: u32,
    /// The field's work once this one had arrived.
    work: u32,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            tree: SearchTree::default(),
            latest: StampedTable::default(),
            arrivals: Vec::new(),
            goal: Location::unplaced(Vec3::ZERO),
            revision: 0,
            work: 0,
            stored_work: 0,
            finished: true,
        }
    }
}

impl Field {
    /// Clears the field, in constant time, and gives it a new goal.
    pub fn start<'a>(&mut self, mesh: &Mesh, goal: Location, filter: impl Into<PathFilter<'a>>) {
        let filter = filter.into();
        let is_repeat = self.leads_to(mesh, goal, filter);
        (self.goal, self.revision) = (goal, mesh.zones.revision());
        (self.work, self.finished) = (0, false);
        if is_repeat {
            return;
        }
        self.stored_work = 0;
        self.latest.reset(mesh.graph.cells.len());
        self.tree.restart(
            mesh,
            &mesh.pricing(filter),
            mesh.cell_of(goal),
            mesh.flat(goal.point),
        );
        self.tree.enqueue(0, 0.0);
    }

    /// Whether the field was started on this mesh as it is now.
    #[inline]
    pub(crate) fn is_up_to_date(&self, mesh: &Mesh) -> bool {
        self.revision == mesh.zones.revision()
    }

    /// Whether [`start`](Self::start) would keep the work that has been done.
    pub(crate) fn leads_to(&self, mesh: &Mesh, goal: Location, filter: PathFilter) -> bool {
        let is_source =
            |node: &Node| (node.cell, node.string.root) == (mesh.cell_of(goal), mesh.flat(goal.point));
        self.is_up_to_date(mesh)
            && self.tree.pricing == mesh.pricing(filter)
            && self.tree.nodes.first().is_some_and(is_source)
    }

    /// Expands the field by up to `budget` more cells, and returns how many it entered.
    pub fn advance(&mut self, mesh: &Mesh, budget: u32) -> u32 {
        self.advance_reporting(mesh, budget, &mut |_, _| {})
    }

    /// As [`advance`](Self::advance), and calls `report` with each passage through which a cheaper path is
    /// found, and the costs at its two ends.
    pub(super) fn advance_reporting(
        &mut self,
        mesh: &Mesh,
        budget: u32,
        report: &mut impl FnMut(u32, [f32; 2]),
    ) -> u32 {
        let before = self.work;
        self.finished |= !self.is_up_to_date(mesh);
        if !self.finished {
            self.work += budget.min(self.stored_work - self.work);
        }
        while !self.finished && self.work - before < budget {
            match self.tree.take() {
                Some(node) => self.expand(mesh, node, report),
                None => self.finished = true,
            }
        }
        self.work - before
    }

    /// Whether [`advance`](Self::advance) has found nothing more to do.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The number of cells that the field has entered since it was started.
    pub fn work(&self) -> u32 {
        self.work
    }

    /// The goal that the field leads to.
    pub fn goal(&self) -> Location {
        self.goal
    }

    /// Whether the field has found a path from `location`.
    #[inline]
    pub fn covers(&self, mesh: &Mesh, location: Location) -> bool {
        self.is_up_to_date(mesh) && self.arrivals(mesh.cell_of(location)).next().is_some()
    }

    /// Writes as many of the next corners from `from` as fit. Returns their number, and an estimate of the
    /// whole path's cost, which is its length in metres where every area costs 1.
    #[inline]
    pub fn route(&self, mesh: &Mesh, from: Location, corners: &mut [PathCorner]) -> Option<(usize, f32)> {
        let (shortcuts, cost) = self.corners(mesh, from)?;
        let written = corners
            .iter_mut()
            .zip(shortcuts)
            .map(|(slot, corner)| *slot = corner)
            .count();
        Some((written, cost))
    }

    /// All the corners from `from` to the goal, and an estimate of their path's cost.
    #[inline]
    pub(crate) fn corners<'a>(
        &'a self,
        mesh: &'a Mesh,
        from: Location,
    ) -> Option<(impl Iterator<Item = PathCorner> + 'a, f32)> {
        if !self.is_up_to_date(mesh) {
            return None;
        }
        let (node, cost) = self.cheapest_arrival(mesh.cell_of(from), mesh.flat(from.point))?;
        Some((Shortcuts::new(mesh, &self.tree, node, [from, self.goal]), cost))
    }

    fn arrivals(&self, cell: u32) -> impl Iterator<Item = (u32, &Node)> {
        let earlier =
            |&node: &u32| Some(self.arrivals[node as usize].earlier).filter(|&earlier| earlier != NONE);
        std::iter::successors(self.latest.get(cell), earlier)
            .filter(|&node| self.arrivals[node as usize].work <= self.work)
            .map(|node| (node, self.tree.node(node)))
    }

    /// The node with the cheapest path to a point of a cell, and that path's cost.
    #[inline]
    pub(super) fn cheapest_arrival(&self, cell: u32, point: Vec2) -> Option<(u32, f32)> {
        let costs = self
            .arrivals(cell)
            .map(|(index, node)| (index, node.cost_to(point)));
        costs.reduce(|best, earlier| if earlier.1 <= best.1 { earlier } else { best })
    }

    fn expand(&mut self, mesh: &Mesh, index: u32, report: &mut impl FnMut(u32, [f32; 2])) {
        self.work += 1;
        self.stored_work = self.work;
        let node = *self.tree.node(index);
        if self.arrivals(node.cell).count() == MAX_ARRIVALS {
            return;
        }
        self.arrivals.resize(self.tree.nodes.len(), Arrival::default());
        self.arrivals[index as usize] = Arrival {
            earlier: self.latest.get(node.cell).unwrap_or(NONE),
            work: self.work,
        };
        self.latest.set(node.cell, index);

        let (here, before) = (&mesh.graph.cells[node.cell], self.tree.cell_before(&node));
        for passage in here.portals.indices() {
            let portal = &mesh.graph.portals[passage];
            let next = &mesh.graph.cells[portal.to];
            if portal.to == before {
                self.tree.close(passage);
            } else if !self.tree.is_closed(passage)
                && self.tree.pricing.mask.allows_step(next.area, here.area)
            {
                let cost = self.tree.pricing.cost(next.area);
                self.offer(passage, node.through(index, portal, cost, None), report);
            }
        }
        if here.has_links {
            for place in 0..self.tree.list_active_links(mesh, node.cell) {
                if let Some((passage, entry)) = self.tree.over_link(index, place, mesh) {
                    self.offer(passage, entry, report);
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, passage: u32, node: Node, report: &mut impl FnMut(u32, [f32; 2])) {
        let costs = node.costs_to(SamplePoints::on(node.entrance, node.entrance.end));
        if let Some(index) = self.tree.admit(node, passage, costs, MAX_OFFERS) {
            let [start, end, middle, _] = costs.to_array();
            report(passage, [start, end]);
            self.tree.enqueue(index, middle);
        }
    }
}
