//! Removes the needless corners from the funnel's path.
//!
//! A corridor may pass on the wrong side of a vertex in open ground, such as the corner of four tiles. The
//! funnel then turns where there is no wall. Such a corner is skipped if a ray reaches the next one over
//! ground that is no dearer.

use glam::Vec3Swizzles;

use super::funnel::Funnel;
use super::tree::SearchTree;
use crate::navmesh::costs::Pricing;
use crate::navmesh::plane::{NEAR_MISS, lesser};
use crate::navmesh::{AreaMask, Location, Mesh, NONE, PathCorner, PathFilter};

/// How many cells round a vertex are looked at for a wall.
const MAX_FAN: usize = 16;

/// An iterator over a path's corners, less the needless ones.
pub(super) struct Shortcuts<'a> {
    mesh: &'a Mesh,
    funnel: Funnel<'a>,
    latest: PathCorner,
    pricing: &'a Pricing,
    /// The length that has been added so far by needless corners that no straight line could replace.
    pub slack: f32,
}

impl<'a> Shortcuts<'a> {
    /// The path from `from`, which is in the cell of `node`, to `goal`, which is the source of `tree`.
    #[inline]
    pub fn new(mesh: &'a Mesh, tree: &'a SearchTree, node: u32, [from, goal]: [Location; 2]) -> Self {
        Self {
            mesh,
            funnel: Funnel::new(mesh, tree, node, mesh.flat(from.point), goal),
            latest: PathCorner {
                location: from,
                link: None,
            },
            pricing: &tree.pricing,
            slack: 0.0,
        }
    }

    fn add_slack(&mut self, corner: Location, next: Location) {
        // Where areas meet, a corner may be there to keep out of one.
        if self
            .mesh
            .is_in_the_open(corner, AreaMask(1 << self.mesh.area(corner)))
        {
            let [before, corner, after] = [self.latest.location, corner, next].map(|at| at.point.xz());
            self.slack += before.distance(corner) + corner.distance(after) - before.distance(after);
        }
    }
}

impl Iterator for Shortcuts<'_> {
    type Item = PathCorner;

    #[inline]
    fn next(&mut self) -> Option<PathCorner> {
        let mut corner = self.funnel.next()?;
        while self.latest.link.is_none() && !self.funnel.is_at_stop() {
            // After a shortcut, the next corner may be the very point that the agent stands on.
            let is_here = corner
                .location
                .point
                .abs_diff_eq(self.latest.location.point, self.mesh.skin);
            if !is_here && !self.mesh.is_in_the_open(corner.location, AreaMask::ALL) {
                break;
            }
            let mut ahead = self.funnel;
            let next = ahead.next()?;
            ahead.least_cost = lesser(self.funnel.least_cost, ahead.least_cost);
            let no_dearer = self.pricing.areas_up_to(ahead.least_cost);
            let line = [self.latest.location, next.location];
            if !is_here && !self.mesh.is_clear_over(line, no_dearer, self.pricing.mask) {
                self.add_slack(corner.location, next.location);
                break;
            }
            (self.funnel, corner) = (ahead, next);
        }
        self.latest = corner;
        Some(corner)
    }
}

impl Mesh {
    /// Whether a straight line leads from one location to the other, and no path can be cheaper.
    #[inline]
    pub(crate) fn is_straight_cheapest(&self, from: Location, to: Location, filter: PathFilter) -> bool {
        let pricing = self.pricing(filter);
        let cost = from.point.xz().distance(to.point.xz()) * pricing.least;
        cost <= self.least_cost_by_cheap_link(&pricing, self.flat(from.point))
            && self.is_clear_over([from, to], pricing.cheapest, pricing.mask)
    }

    /// Whether a straight line leads from one location to the other over `areas` only.
    #[inline]
    fn is_clear_over(&self, [from, to]: [Location; 2], areas: AreaMask, mask: AreaMask) -> bool {
        areas.has(self.graph.cells[self.cell_of(from)].area)
            && self.in_line(from, to, AreaMask(mask.0 & areas.0))
    }

    /// Whether portals lead all the way round a vertex, over `areas` only.
    #[inline]
    fn is_in_the_open(&self, vertex: Location, areas: AreaMask) -> bool {
        let (first, point) = (self.cell_of(vertex), self.flat(vertex.point));
        let mut cell = first;
        for _ in 0..MAX_FAN {
            let mut portals = self.graph.portals_of(cell).iter();
            cell = portals
                .find(|portal| portal.segment.start.abs_diff_eq(point, NEAR_MISS))
                .filter(|portal| areas.has(self.graph.cells[portal.to].area))
                .map_or(NONE, |portal| portal.to);
            if cell == NONE || cell == first {
                break;
            }
        }
        cell != NONE
    }
}
