//! The path between two locations: A* over gates, guided by landmarks.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landmarks::Bearings;
use super::route::Route;
use super::tree::{Node, Tree};
use crate::limits::MAX_AREAS;
use crate::navmesh::locate::Limits;
use crate::navmesh::plane::{larger, smaller};
use crate::navmesh::{AreaMask, Location, Mesh, NONE, PathCorner, Scratch};

/// Trusting the estimate a little too much spares the search the many ways that are nearly as short.
const GREED: f32 = 1.1;

/// How much of the way a path covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum PathStatus {
    /// There is no path, because the start or the goal is not near the mesh.
    None = 0,
    /// The goal cannot be reached, so the path ends at the nearest point that can.
    Partial = 1,
    /// The path ends at the goal.
    Complete = 2,
}

/// What a search for a path found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathSummary {
    /// How much of the way it covers.
    pub status: PathStatus,
    /// Its length in XZ.
    pub length: f32,
    /// How many cells the search entered.
    pub work: u32,
}

impl PathSummary {
    const NONE: Self = Self {
        status: PathStatus::None,
        length: 0.0,
        work: 0,
    };
}

impl Mesh {
    /// Like [`path`](Self::path), between two points that are first [snapped](Self::snap) to the mesh.
    /// Here the corners begin with the start.
    pub fn find_path(
        &self,
        [start, goal]: [Vec3; 2],
        snap_distance: f32,
        mask: AreaMask,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        corners.clear();
        let [Some(from), Some(to)] = [start, goal].map(|end| self.snap(end, snap_distance, AreaMask::ALL))
        else {
            return PathSummary::NONE;
        };
        corners.push(PathCorner {
            location: from,
            link: None,
        });
        self.append_path(from, to, mask, scratch, corners)
    }

    /// Replaces `corners` with those of a cheap path, which leave out the start and end with the goal.
    pub fn path(
        &self,
        from: Location,
        to: Location,
        mask: AreaMask,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        corners.clear();
        self.append_path(from, to, mask, scratch, corners)
    }

    fn append_path(
        &self,
        from: Location,
        to: Location,
        mask: AreaMask,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        let (status, goal) = if self.is_reachable(from, to, mask, scratch) {
            (PathStatus::Complete, to)
        } else if let Some(nearest) = self.nearest_reachable(from, to.point, mask, scratch) {
            (PathStatus::Partial, nearest)
        } else {
            return PathSummary::NONE;
        };
        if self.is_shortcut(from, goal, mask) {
            corners.push(PathCorner {
                location: goal,
                link: None,
            });
            return PathSummary {
                status,
                length: from.point.xz().distance(goal.point.xz()),
                work: 1,
            };
        }
        let mut search = Search::new(self, &mut scratch.tree, from, goal, mask);
        let Some(arrival) = search.run() else {
            return PathSummary::NONE;
        };

        let (mut length, mut previous) = (0.0, from.point.xz());
        for corner in Route::new(self, search.tree, arrival, [from, goal], mask) {
            length += previous.distance(corner.location.point.xz());
            previous = corner.location.point.xz();
            corners.push(corner);
        }
        PathSummary {
            status,
            length,
            work: search.work,
        }
    }

    fn nearest_reachable(
        &self,
        from: Location,
        point: Vec3,
        mask: AreaMask,
        scratch: &mut Scratch,
    ) -> Option<Location> {
        let (region, is_reached) = self.zones.reach(self.cell_of(from), mask, &mut scratch.reach)?;
        let pieces = |polygon| self.layout.pieces(polygon);
        let (cell, point) = self.search(
            point - self.origin,
            Limits::sphere(f32::INFINITY),
            &region,
            pieces,
            is_reached,
        )?;
        Some(self.location_at(cell, point))
    }

    /// Whether a metre costs the same everywhere, so that a straight line is always the cheapest way.
    pub fn has_uniform_costs(&self) -> bool {
        self.cheapest().1.has_all(self.zones.areas())
    }

    /// The least that a metre costs anywhere, and the areas in which it does.
    #[inline]
    pub(super) fn cheapest(&self) -> (f32, AreaMask) {
        let areas = self.zones.areas();
        let present =
            (0..(MAX_AREAS - areas.leading_zeros()) as u8).filter(|&area| AreaMask(areas).has(area));
        let rate = present
            .clone()
            .map(|area| self.cost(area))
            .fold(f32::MAX, smaller);
        (
            rate,
            AreaMask(
                present
                    .filter(|&area| self.cost(area) == rate)
                    .map(|area| 1 << area)
                    .sum(),
            ),
        )
    }
}

/// A search from the walker's goal, its source, back to the walker, its target.
struct Search<'a> {
    mesh: &'a Mesh,
    tree: &'a mut Tree,
    mask: AreaMask,
    source_cell: u32,
    target: Vec2,
    target_cell: u32,
    bearings: Bearings,
    /// No way that takes a link is shorter than this. Landmarks know nothing of links.
    shortest_by_link: f32,
    /// Turns an estimate of length into one of cost.
    weight: f32,
    work: u32,
}

impl<'a> Search<'a> {
    #[inline]
    fn new(mesh: &'a Mesh, tree: &'a mut Tree, from: Location, goal: Location, mask: AreaMask) -> Self {
        let (target, target_cell, source_cell) =
            (mesh.flat(from.point), mesh.cell_of(from), mesh.cell_of(goal));
        tree.restart(mesh, source_cell, mesh.flat(goal.point));
        let by_link = mesh
            .hops
            .all()
            .iter()
            .map(|hop| hop.length + hop.entry.xz().distance(target));
        Self {
            mesh,
            tree,
            mask,
            source_cell,
            target,
            target_cell,
            bearings: mesh
                .landmarks
                .bearings(mesh, mesh.layout.cells[target_cell].polygon, target),
            shortest_by_link: by_link.fold(f32::INFINITY, smaller),
            weight: GREED * mesh.cheapest().0,
            work: 1,
        }
    }

    /// Gives the node by which the search came to its target.
    fn run(&mut self) -> Option<u32> {
        let mut index = 0;
        while self.tree.node(index).cell != self.target_cell {
            self.expand(index);
            index = self.tree.take()?;
        }
        Some(index)
    }

    #[inline]
    fn expand(&mut self, index: u32) {
        let node = *self.tree.node(index);
        let (here, before) = (&self.mesh.layout.cells[node.cell], self.tree.cell_before(&node));
        for way in here.gates().indices() {
            if self.mesh.layout.borders[way].to != before {
                let kept = self.tree.nodes.len();
                if !self.follow(node, index, way) {
                    self.tree.nodes.truncate(kept);
                }
            }
        }
        if here.has_links {
            for (way, entry) in node.over_links(index, self.mesh, self.mask) {
                self.work += 1;
                self.offer(entry, way, NONE);
            }
        }
    }

    /// Goes through a gate, and on through every cell that leaves no choice. Tells whether that led anywhere.
    #[inline]
    fn follow(&mut self, mut node: Node, mut index: u32, mut way: u32) -> bool {
        let layout = &self.mesh.layout;
        let mut here = &layout.cells[node.cell];
        loop {
            let gate = &layout.borders[way];
            let next = &layout.cells[gate.to];
            let is_stop = next.borders.gate_count > 2 || next.has_links || gate.to == self.target_cell;
            let is_dead_end = !is_stop && next.borders.gate_count < 2;
            if is_dead_end || gate.to == self.source_cell || !self.mask.allows_step(next.area, here.area) {
                return false;
            }
            self.work += 1;
            let before = node.cell;
            node = node.through(index, gate, [here, next], self.mesh, Some(self.target));
            if is_stop {
                return self.offer(node, way, gate.row);
            }
            let first = next.borders.all.start;
            way = first + u32::from(layout.borders[first].to == before);
            if layout.borders[way].to == before {
                return false;
            }
            (index, here) = (self.tree.add(node), next);
        }
    }

    #[inline]
    fn offer(&mut self, node: Node, way: u32, row: u32) -> bool {
        if node.cell == self.target_cell {
            let (cost, index) = (node.cost_to(self.target, self.mesh), self.tree.add(node));
            self.tree.enqueue(index, cost);
            return true;
        }
        let Some(index) = self.tree.admit(node, way, self.mesh) else {
            return false;
        };
        self.tree.enqueue(index, self.priority(&node, row));
        true
    }

    /// Estimates the cost of the whole way through a node.
    #[inline]
    fn priority(&self, node: &Node, row: u32) -> f32 {
        let gate = node.entrance;
        let on_foot = if row == NONE {
            self.estimate_by_seams(node)
        } else {
            self.mesh.landmarks.estimate(row, &self.bearings)
        };
        let rest = smaller(on_foot, self.shortest_by_link);
        // Landmarks measure from the middle, and either half of the way may be half the gate shorter.
        let by_landmarks = node.cost_to(gate.middle(), self.mesh) + rest * self.weight - gate.length();

        let crossing = gate.crossing(node.wave.root, self.target);
        let by_line = node.cost_to(crossing, self.mesh) + crossing.distance(self.target) * self.weight;
        larger(by_landmarks, by_line)
    }

    /// Landmarks know no gate that carving made, but the way from one leaves its polygon by a seam.
    fn estimate_by_seams(&self, node: &Node) -> f32 {
        let [polygon, last] = [node.cell, self.target_cell].map(|cell| self.mesh.layout.cells[cell].polygon);
        if polygon == last {
            return 0.0;
        }
        let from = node.entrance.middle();
        let by_seams = self.mesh.surface.seams(polygon).iter().map(|seam| {
            let (middle, nearest) = (seam.segment.middle(), seam.segment.nearest(from));
            let there = from.distance(nearest) - middle.distance(nearest);
            there + self.mesh.landmarks.estimate(seam.row, &self.bearings)
        });
        by_seams.reduce(smaller).unwrap_or(0.0)
    }
}
