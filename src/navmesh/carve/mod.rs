//! Carving, which cuts the obstacles out of a mesh's polygons.
//!
//! A sector that a change touches is cut again from its uncut outline, so the result does not depend on
//! earlier changes, and removing an obstacle restores the mesh exactly.

mod budget;
mod cut;
mod escape;
mod footprint;
mod piece;
mod plan;
mod sectors;
mod stitch;

pub(super) use self::budget::CutBudget;
use self::footprint::Footprint;
use self::plan::PlannedSector;
pub(super) use self::plan::{CarvePlan, Edit};
use self::stitch::Stitcher;
use super::Mesh;
use super::cell_graph::{CellGraph, NavCell, Portal, Sector};
use super::plane::{Aabb, Rectangle};

/// What a mesh keeps of the obstacles.
#[derive(Default)]
pub(super) struct Carving {
    /// The footprint of each obstacle, by slot.
    footprints: Vec<Footprint>,
    /// A copy of their boxes, which is many times quicker to scan.
    boxes: Vec<Aabb>,
    /// The cuts that each polygon took, and their sum.
    cuts: Vec<u32>,
    cut_count: usize,
    stitcher: Stitcher,
    /// Working memory: the parts of polygons whose cells have been replaced, and the cells and sectors of one.
    replaced: Vec<(u32, Rectangle)>,
    cells: Vec<NavCell>,
    sectors: Vec<Sector>,
}

/// Where an edit has changed a mesh.
pub(super) struct Carved {
    /// A box round the locations that are no longer valid.
    pub stale: Aabb,
    /// A box round the ground that has come or gone.
    pub ground: Aabb,
}

impl Mesh {
    /// Makes the cells of a mesh that has no obstacles yet.
    pub(super) fn build_graph(&mut self) {
        let polygons = 0..self.surface.polygons.len() as u32;
        let graph = &mut self.graph;
        for polygon in polygons.clone() {
            let cell = NavCell {
                edges: graph.edges.add(self.surface.outline(polygon)),
                polygon,
                area: self.surface.polygon(polygon).area,
                ..NavCell::default()
            };
            graph.pieces.push(graph.cells.add(&[cell]));
        }
        graph.live_count = graph.pieces.len();
        let mut portals = Vec::new();
        for polygon in polygons {
            portals.clear();
            portals.extend(self.surface.seams(polygon).iter().map(|seam| Portal {
                segment: seam.segment,
                to: seam.to,
                seam: seam.number,
            }));
            graph.cells[polygon].portals = graph.portals.add(&portals);
            graph.imported_portals.push(graph.cells[polygon].portals);
        }
        graph.settle();
    }

    /// The mesh's share of the world's [`CutBudget`].
    pub(super) fn cut_count(&self) -> usize {
        self.carving.cut_count
    }

    /// Applies a finished plan, and says where it changed the mesh, if anywhere. The links on the plan's polygons
    /// must have been detached.
    pub(super) fn carve(&mut self, plan: &mut CarvePlan) -> Option<Carved> {
        let Carving {
            footprints, boxes, ..
        } = &mut self.carving;
        for footprint in plan.edited.drain(..) {
            let slot = footprint.slot;
            footprints.extend((footprints.len()..=slot).map(Footprint::none));
            boxes.resize(footprints.len(), Aabb::EMPTY);
            (boxes[slot], footprints[slot]) = (footprint.bounds, footprint);
        }
        let ground = plan.reach.filter(|_| !plan.dirty.is_empty())?;
        let carving = &mut self.carving;
        carving.cuts.resize(self.surface.polygons.len(), 0);
        for (&polygon, outcome) in plan.dirty.iter().zip(&plan.outcomes) {
            carving.cut_count += outcome.cuts as usize;
            carving.cut_count -=
                std::mem::replace(&mut carving.cuts[polygon as usize], outcome.cuts) as usize;
        }
        let mut stale = Aabb::EMPTY;
        for (&polygon, outcome) in plan.dirty.iter().zip(&plan.outcomes) {
            let region = self.replace_sectors(polygon, outcome.sectors.of(&plan.sectors), plan);
            stale = stale.union(self.surface.polygon(polygon).bounds.over(region));
        }
        let Carving {
            stitcher, replaced, ..
        } = &mut self.carving;
        stitcher.stitch_round(&self.surface, &mut self.graph, replaced.drain(..));
        self.zones
            .update(&self.surface, &self.graph, &self.active_links, &plan.dirty);
        plan.dirty.clear();
        if self.carving.footprints.iter().all(Footprint::is_none) {
            // The last obstacle has gone, so free the memory that carving used.
            self.graph.settle();
            self.zones.settle(&self.graph);
            self.carving = Carving::default();
        }
        Some(Carved { stale, ground })
    }

    /// Gives a polygon its planned sectors, and returns a rectangle round the pieces that have new numbers.
    fn replace_sectors(&mut self, polygon: u32, planned: &[PlannedSector], plan: &CarvePlan) -> Rectangle {
        let old_nodes = self.graph.sectors_of(polygon).iter().map(|old| old.node);
        if !old_nodes.eq(planned.iter().map(|planned| planned.sector.node)) {
            self.divide_anew(polygon, planned, plan);
            return Rectangle::around(self.surface.outline(polygon));
        }
        let mut changed = Rectangle::EMPTY;
        for (place, planned) in (0..)
            .zip(planned)
            .filter(|(_, planned)| planned.outlines.is_some())
        {
            let slot = self.graph.sector_slots(polygon).start + place;
            self.graph.free_cells(self.graph.sectors[slot].cells);
            let sector = self.build_sector(polygon, planned, plan);
            self.graph.replace_sector(polygon, place, sector);
            if self.graph.is_divided(polygon) {
                self.zones.outdate_sectors(slot..slot + 1);
            } else {
                self.zones.outdate_polygon(polygon);
            }
            changed = changed.union(sector.region);
        }
        changed
    }

    /// Replaces a polygon's whole list of sectors. Those that the plan has not cut again keep their cells.
    fn divide_anew(&mut self, polygon: u32, planned: &[PlannedSector], plan: &CarvePlan) {
        self.outdate_zones(polygon);
        if self.graph.is_whole(polygon) {
            self.graph.free_cells(CellGraph::whole(polygon));
        }
        let mut kept = planned
            .iter()
            .filter(|planned| planned.outlines.is_none())
            .peekable();
        for slot in self.graph.sector_slots(polygon).indices() {
            let old = self.graph.sectors[slot];
            if kept.next_if(|kept| kept.sector.node == old.node).is_none() {
                self.graph.free_cells(old.cells);
            }
        }
        let mut sectors = std::mem::take(&mut self.carving.sectors);
        sectors.clear();
        sectors.extend(
            planned
                .iter()
                .map(|planned| self.build_sector(polygon, planned, plan)),
        );
        self.graph.set_sectors(polygon, &sectors);
        self.carving.sectors = sectors;
        if planned.is_empty() {
            self.graph.live_count += 1;
            let region = Rectangle::around(self.surface.outline(polygon));
            self.carving.replaced.push((polygon, region));
        }
        self.outdate_zones(polygon);
    }

    fn outdate_zones(&mut self, polygon: u32) {
        if self.graph.is_divided(polygon) {
            self.zones
                .outdate_sectors(self.graph.sector_slots(polygon).indices());
        } else {
            self.zones.outdate_polygon(polygon);
        }
    }

    /// Makes the cells of a sector, unless it keeps those that it has.
    fn build_sector(&mut self, polygon: u32, planned: &PlannedSector, plan: &CarvePlan) -> Sector {
        let Some(outlines) = planned.outlines else {
            return planned.sector;
        };
        let (graph, carving) = (&mut self.graph, &mut self.carving);
        carving.replaced.push((polygon, planned.sector.region));
        carving.cells.clear();
        for outline in outlines.of(&plan.outlines) {
            carving.cells.push(NavCell {
                edges: graph.edges.add(outline.of(&plan.edges)),
                ..graph.cells[polygon]
            });
        }
        Sector {
            cells: graph.add_cells(&carving.cells),
            ..planned.sector
        }
    }
}
