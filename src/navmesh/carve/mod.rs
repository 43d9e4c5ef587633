//! Keeps a mesh's cells in step with the obstacles.
//!
//! A polygon that a change touches is cut again from its imported outline, so the result does not depend on
//! earlier changes, and removing an obstacle restores the mesh exactly.

mod budget;
mod cut;
mod escape;
mod footprint;
mod piece;
mod plan;
mod stitch;

pub(super) use self::budget::Budget;
use self::footprint::Footprint;
use self::plan::Outcome;
pub(super) use self::plan::{Edit, Plan};
use self::stitch::Stitcher;
use super::Mesh;
use super::layout::{Cell, Layout};
use super::plane::Bounds;
use super::pool::Span;

/// What a mesh keeps of the obstacles.
#[derive(Default)]
pub(super) struct Carving {
    /// By the slot of each obstacle.
    footprints: Vec<Footprint>,
    /// The cuts that each polygon took, and their sum.
    cuts: Vec<u32>,
    cut_count: usize,
    stitcher: Stitcher,
    cells: Vec<Cell>,
}

impl Mesh {
    /// Makes the cells of a mesh that has no obstacles yet.
    pub(super) fn lay_out(&mut self) {
        let polygons = 0..self.surface.polygons.len() as u32;
        let layout = &mut self.layout;
        for polygon in polygons.clone() {
            let cell = Cell {
                edges: layout.edges.add(self.surface.outline(polygon)),
                polygon,
                area: self.surface.polygon(polygon).area,
                ..Cell::default()
            };
            layout.pieces.push(layout.cells.add(&[cell]));
        }
        layout.live_count = layout.pieces.len();
        let mut stitcher = Stitcher::default();
        for polygon in polygons {
            stitcher.stitch(&self.surface, layout, polygon);
            layout.imported_gates.push(layout.cells[polygon].gates);
        }
        layout.settle();
    }

    /// Its share of the world's [`Budget`].
    pub(super) fn cut_count(&self) -> usize {
        self.carving.cut_count
    }

    /// Carries out a finished plan. If that cuts polygons, which must have no links on them, it gives their bounds.
    pub(super) fn carve(&mut self, plan: &mut Plan) -> Option<Bounds> {
        let footprints = &mut self.carving.footprints;
        for footprint in plan.edited.drain(..) {
            let slot = footprint.slot;
            footprints.extend((footprints.len()..=slot).map(Footprint::none));
            footprints[slot] = footprint;
        }
        let changed = plan.bounds(self)?;
        self.carving.cuts.resize(self.surface.polygons.len(), 0);
        let recut = plan.dirty.len();
        for place in 0..recut {
            let polygon = plan.dirty[place];
            self.replace_pieces(polygon, plan.outcomes[place], plan);
            for seam in self.surface.seams(polygon) {
                plan.list(seam.to);
            }
        }
        for &polygon in &plan.dirty {
            self.restitch(polygon);
        }
        self.zones
            .update(&self.surface, &self.layout, &self.hops, &plan.dirty[..recut]);
        plan.dirty.clear();
        if self.carving.footprints.iter().all(Footprint::is_none) {
            // The last obstacle has gone, and the memory that carving took goes with it.
            self.layout.settle();
            self.zones.settle(&self.layout);
            self.carving = Carving::default();
        }
        Some(changed)
    }

    fn replace_pieces(&mut self, polygon: u32, outcome: Outcome, plan: &Plan) {
        let (layout, carving) = (&mut self.layout, &mut self.carving);
        carving.cut_count += outcome.cuts as usize;
        carving.cut_count -= std::mem::replace(&mut carving.cuts[polygon as usize], outcome.cuts) as usize;
        let old = std::mem::replace(&mut layout.pieces[polygon as usize], Layout::whole(polygon));
        for cell in old.indices() {
            layout.edges.free(layout.cells[cell].edges);
            layout.gates.free(layout.cells[cell].gates);
            layout.cells[cell].gates = Span::default();
        }
        layout.cells.free(old);
        layout.live_count += outcome.pieces.map_or(1, |pieces| pieces.len as usize);
        layout.live_count -= old.len as usize;

        let Some(pieces) = outcome.pieces else { return };
        carving.cells.clear();
        for (piece, outline) in (0..).zip(pieces.of(&plan.outlines)) {
            carving.cells.push(Cell {
                edges: layout.edges.add(outline.of(&plan.edges)),
                piece,
                ..layout.cells[polygon]
            });
        }
        layout.set_pieces(polygon, &carving.cells);
    }

    fn restitch(&mut self, polygon: u32) {
        let layout = &mut self.layout;
        if layout.is_whole(polygon)
            && self
                .surface
                .seams(polygon)
                .iter()
                .all(|seam| layout.is_whole(seam.to))
        {
            layout.gates.free(layout.cells[polygon].gates);
            layout.cells[polygon].gates = layout.imported_gates[polygon as usize];
        } else {
            self.carving.stitcher.stitch(&self.surface, layout, polygon);
        }
    }
}
