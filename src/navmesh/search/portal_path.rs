//! A path through the middles of portals. It is longer than the taut path, but each leg lies inside one convex
//! cell, so it can be walked where the taut path runs exactly along walls or over slivers.

use glam::Vec3Swizzles;

use super::astar::{AStar, Precision};
use super::{PathStatus, PathSummary};
use crate::navmesh::{Location, Mesh, NONE, PathCorner, PathFilter, Scratch};

impl Mesh {
    /// As [`path`](Self::path), with a corner in the middle of each portal, on the floor beyond it.
    pub(crate) fn path_through_portals(
        &self,
        from: Location,
        to: Location,
        filter: PathFilter,
        scratch: &mut Scratch,
        corners: &mut Vec<PathCorner>,
    ) -> PathSummary {
        let taut = self.path(from, to, filter, scratch, corners);
        let Some(&goal) = corners.last().filter(|_| taut.status != PathStatus::None) else {
            return taut;
        };
        let Some(arrival) = AStar::new(
            self,
            scratch,
            [from, goal.location],
            &self.pricing(filter),
            Precision::Quick,
        )
        .run() else {
            return taut;
        };
        corners.clear();
        let mut node = scratch.tree.node(arrival.node);
        while node.parent != NONE {
            if node.active_link == NONE {
                let location = self.location(scratch.tree.node(node.parent).cell, node.entrance.at(0.5));
                corners.push(PathCorner { location, link: None });
            } else {
                corners.extend(self.ends_of_link(self.active_links.get(node.active_link)));
            }
            node = scratch.tree.node(node.parent);
        }
        corners.push(goal);

        let points = || corners.iter().map(|corner| corner.location.point.xz());
        let legs = [from.point.xz()].into_iter().chain(points()).zip(points());
        PathSummary {
            status: taut.status,
            length: legs.map(|(start, end)| start.distance(end)).sum(),
            work: taut.work + arrival.work,
        }
    }
}
