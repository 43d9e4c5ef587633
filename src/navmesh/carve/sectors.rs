//! Divides a crowded polygon into *sectors*, which are cut one by one, so that an edit cuts only those near it.
//!
//! The sectors are the leaves of a k-d tree. Whether a node is halved depends only on the footprints over it, so
//! a node that no edit touches keeps the sectors that it had.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};

use super::budget::CutBudget;
use super::cut::CutTarget;
use super::piece::Piece;
use super::plan::{CarvePlan, Fate, NearFootprint, PlannedSector};
use crate::Result;
use crate::navmesh::Mesh;
use crate::navmesh::cell_graph::{MAX_SECTORS, Sector};
use crate::navmesh::plane::{Edge, Rectangle};
use crate::navmesh::pool::{Span, equal_range};

/// A node with no more footprints than this is not halved.
const MAX_FOOTPRINTS: usize = 8;
/// Nor is one that is no longer than this, in metres.
const MIN_LENGTH: f32 = 4.0;
const ROOT: u32 = 1;

/// The first number of a line that cuts only one sector. The polygon's edges come first, and then the line that
/// halves each node.
pub(super) fn first_inner_line(polygon_edges: u32) -> u32 {
    polygon_edges + MAX_SECTORS
}

/// A node of the tree. Node `n` has the halves `2n` and `2n + 1`.
struct Node<'a> {
    number: u32,
    outline: Piece,
    /// The footprints over the node, as a range of the plan's list.
    near: Range<usize>,
    /// The sectors that were in the node before the edits.
    previous: &'a [Sector],
}

impl CarvePlan {
    /// Appends a polygon's sectors, given a range of the footprints whose boxes overlap its own. A polygon
    /// that stays whole has none.
    pub(super) fn cut_sectors(
        &mut self,
        mesh: &Mesh,
        target: CutTarget,
        near: Range<usize>,
        budget: &mut CutBudget,
    ) -> Result<()> {
        let outline = mesh.surface.outline(target.polygon);
        // An edit that misses the polygon does not cut it again, so its footprint must not count.
        let near = self.push_near(near, |bounds| Rectangle::under(bounds).touches_sides(outline));
        let root = Node {
            number: ROOT,
            outline: Piece::new(outline),
            near,
            previous: mesh.graph.sectors_of(target.polygon),
        };
        self.cut_node(mesh, target, root, budget)
    }

    fn cut_node(&mut self, mesh: &Mesh, target: CutTarget, node: Node, budget: &mut CutBudget) -> Result<()> {
        let near = &self.near[node.near.clone()];
        if !node.previous.is_empty() && near.iter().all(|footprint| footprint.fate == Fate::Stays) {
            for &sector in node.previous {
                budget.spend(sector.cuts as usize)?;
                self.sectors.push(PlannedSector {
                    sector,
                    outlines: None,
                });
            }
            return Ok(());
        }
        let Some(line) = node.halving_line(near, target) else {
            return self.cut_leaf(mesh, target, node, budget);
        };
        let kept = self.near.len();
        for (number, outline) in (2 * node.number..).zip(node.outline.split(&line)) {
            let region = Rectangle::around(&outline.edges);
            let half = Node {
                number,
                outline,
                near: self.push_near(node.near.clone(), |bounds| {
                    Rectangle::under(bounds).overlaps(&region)
                }),
                previous: sectors_in(node.previous, number),
            };
            self.cut_node(mesh, target, half, budget)?;
            self.near.truncate(kept);
        }
        Ok(())
    }

    fn cut_leaf(&mut self, mesh: &Mesh, target: CutTarget, node: Node, budget: &mut CutBudget) -> Result<()> {
        self.copy_footprints(mesh, node.near);
        let (spent, region) = (budget.spent, Rectangle::around(&node.outline.edges));
        let is_cut = self.cutter.cut(target, node.outline, &self.footprints, budget)?;
        if !is_cut && node.number == ROOT {
            return Ok(());
        }
        let sector = Sector {
            node: node.number,
            region,
            cells: Span::default(),
            cuts: (budget.spent - spent) as u32,
        };
        let outlines = Some(self.keep_pieces());
        self.sectors.push(PlannedSector { sector, outlines });
        Ok(())
    }
}

impl Node<'_> {
    /// The line across the middle of the node's longer side, if halving it there is worthwhile.
    fn halving_line(&self, near: &[NearFootprint], target: CutTarget) -> Option<Edge> {
        let Rectangle { min, max } = Rectangle::around(&self.outline.edges);
        let size = max - min;
        let axis = if size.x >= size.y { Vec2::X } else { Vec2::Y };
        let middle = min.midpoint(max).dot(axis);
        let (mut count, mut across) = (0, 0);
        for NearFootprint { bounds, .. } in near.iter().filter(|footprint| footprint.fate != Fate::Goes) {
            count += 1;
            across +=
                usize::from((bounds.min.xz().dot(axis) < middle) & (middle < bounds.max.xz().dot(axis)));
        }
        let has_room = size.max_element() > MIN_LENGTH && self.number < MAX_SECTORS;
        (has_room && count > MAX_FOOTPRINTS && 2 * across < count).then(|| Edge {
            start: axis * middle,
            normal: axis,
            line: target.surface.polygon(target.polygon).edges.len + self.number,
        })
    }
}

/// Those of a node's sectors that lie in one of its halves.
fn sectors_in(sectors: &[Sector], half: u32) -> &[Sector] {
    let ancestor = |sector: &Sector| sector.node >> sector.node.ilog2().saturating_sub(half.ilog2());
    &sectors[equal_range(sectors, half, ancestor)]
}
