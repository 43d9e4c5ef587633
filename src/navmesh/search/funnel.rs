//! The funnel algorithm, or string pulling, which turns a branch of a search tree into corners, one at a time.
//!
//! As in Mikko Mononen's "Simple Stupid Funnel Algorithm", the scan restarts from each new corner.

use glam::{Vec2, Vec3Swizzles};

use super::taut_string::TautString;
use super::tree::{Node, SearchTree};
use crate::navmesh::active_links::ActiveLink;
use crate::navmesh::plane::lesser;
use crate::navmesh::{Location, Mesh, NONE, PathCorner};

/// An iterator over the corners from a point to the goal, which is the last corner.
#[derive(Clone, Copy)]
pub(super) struct Funnel<'a> {
    mesh: &'a Mesh,
    tree: &'a SearchTree,
    goal: Location,
    /// The latest corner, and the node whose cell holds it.
    apex: Vec2,
    node: u32,
    /// The far end of the link that the latest corner enters.
    landing: Option<PathCorner>,
    /// At most the lowest cost of a metre on the leg to the latest corner.
    pub least_cost: f32,
}

impl<'a> Funnel<'a> {
    #[inline]
    pub fn new(mesh: &'a Mesh, tree: &'a SearchTree, node: u32, start: Vec2, goal: Location) -> Self {
        Self {
            mesh,
            tree,
            goal,
            apex: start,
            node,
            landing: None,
            least_cost: 0.0,
        }
    }

    /// Whether the latest corner is the goal, or the entry of a link.
    #[inline]
    pub fn is_at_stop(&self) -> bool {
        self.node == NONE || self.landing.is_some()
    }

    /// Whether the apex is already on a node's portal. Such a portal is skipped, since its ends then say
    /// nothing about the direction ahead.
    #[inline]
    fn is_through(&self, node: &Node) -> bool {
        if node.parent == NONE || node.active_link != NONE {
            return false;
        }
        let portal = node.entrance;
        let is_past = portal.vector().perp_dot(self.apex - portal.start) >= 0.0;
        // With more slack than a ray has at a portal, the path would lead into the wall beside it.
        let reach = if is_past {
            self.mesh.portal_slack()
        } else {
            self.mesh.tolerance()
        };
        portal.distance_squared(self.apex) <= reach * reach
    }

    #[inline]
    fn skip_portals_at_apex(&mut self) {
        while self.is_through(self.tree.node(self.node)) {
            self.node = self.tree.node(self.node).parent;
        }
    }

    #[inline]
    fn turn(&mut self, point: Vec2, node: u32) -> PathCorner {
        (self.apex, self.node) = (point, node);
        // Several cells meet at a corner. It belongs to the one in which the next leg starts.
        self.skip_portals_at_apex();
        let location = self.mesh.location(self.tree.node(self.node).cell, point);
        PathCorner { location, link: None }
    }

    fn enter_link(&mut self, active_link: &ActiveLink, node_after: u32) -> PathCorner {
        (self.apex, self.node) = (active_link.exit.xz(), node_after);
        let [entry, exit] = self.mesh.ends_of_link(active_link);
        self.landing = Some(exit);
        entry
    }
}

impl Mesh {
    /// The two corners that a link adds to a path.
    pub(super) fn ends_of_link(&self, active_link: &ActiveLink) -> [PathCorner; 2] {
        let entry = PathCorner {
            location: self.location_at(active_link.entry_cell, active_link.entry),
            link: Some(active_link.link),
        };
        let exit = PathCorner {
            location: self.location_at(active_link.exit_cell, active_link.exit),
            link: None,
        };
        [entry, exit]
    }
}

impl Iterator for Funnel<'_> {
    type Item = PathCorner;

    #[inline]
    fn next(&mut self) -> Option<PathCorner> {
        if self.is_at_stop() {
            return self.landing.take();
        }
        self.skip_portals_at_apex();
        let mut node = self.tree.node(self.node);
        let mut funnel = TautString::at(self.apex, 0.0);
        let (mut after_left, mut after_right) = (NONE, NONE);
        self.least_cost = node.cost_per_metre;
        loop {
            self.least_cost = lesser(node.cost_per_metre, self.least_cost);
            let portal = node.entrance.reversed();
            if let Some(bend) = funnel.bend(portal) {
                return Some(self.turn(
                    bend,
                    if funnel.hides_on_left(portal) {
                        after_left
                    } else {
                        after_right
                    },
                ));
            }
            if node.active_link != NONE {
                return Some(self.enter_link(self.mesh.active_links.get(node.active_link), node.parent));
            }
            if node.parent == NONE {
                self.node = NONE;
                return Some(PathCorner {
                    location: self.goal,
                    link: None,
                });
            }
            let (left_moved, right_moved) = funnel.narrow(portal);
            after_left = if left_moved { node.parent } else { after_left };
            after_right = if right_moved { node.parent } else { after_right };
            node = self.tree.node(node.parent);
        }
    }
}
