//! Works out new cuts without changing the mesh, so that an edit that takes too many can be refused.

use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};

use super::budget::CutBudget;
use super::cut::{CutTarget, Cutter};
use super::footprint::Footprint;
use crate::Result;
use crate::navmesh::Mesh;
use crate::navmesh::cell_graph::Sector;
use crate::navmesh::obstacle::Obstacle;
use crate::navmesh::plane::{Aabb, Edge};
use crate::navmesh::pool::Span;
use crate::navmesh::search::StampedTable;

/// The slot of an obstacle, and its new contents.
pub(in crate::navmesh) type Edit = (usize, Option<Obstacle>);

/// What some edits do to one mesh. [`Mesh::carve`] applies it.
#[derive(Default)]
pub(in crate::navmesh) struct CarvePlan {
    /// The footprints of the edits, in the order of their slots.
    pub(super) edited: Vec<Footprint>,
    /// The polygons to cut again, which [`finish`](Self::finish) sorts.
    pub(super) dirty: Vec<u32>,
    /// The outcome for each polygon of `dirty`.
    pub(super) outcomes: Vec<CutOutcome>,
    /// The sectors of those polygons.
    pub(super) sectors: Vec<PlannedSector>,
    /// A box round the old and the new footprints of the edits.
    pub(super) reach: Option<Aabb>,
    /// Each piece's span of `edges`.
    pub(super) outlines: Vec<Span>,
    pub(super) edges: Vec<Edge>,
    listed: StampedTable<()>,
    /// A stack of lists of footprints: those near all the dirty polygons, then those near
    /// half of them, and so on.
    pub(super) near: Vec<NearFootprint>,
    /// The footprints near the sector that is being cut.
    pub(super) footprints: Vec<Footprint>,
    pub(super) cutter: Cutter,
}

/// What becomes of one polygon.
#[derive(Clone, Copy)]
pub(super) struct CutOutcome {
    pub cuts: u32,
    /// The polygon's span of the plan's sectors, which is empty if it is uncut.
    pub sectors: Span,
}

#[derive(Clone, Copy)]
pub(super) struct PlannedSector {
    pub sector: Sector,
    /// The sector's span of the plan's outlines, or `None` if it keeps its cells.
    pub outlines: Option<Span>,
}

/// What the edits do to a footprint. One that moves goes, and another comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Stays,
    Comes,
    Goes,
}

#[derive(Clone, Copy)]
pub(super) struct NearFootprint {
    pub bounds: Aabb,
    pub fate: Fate,
    slot: u32,
}

impl CarvePlan {
    /// Finds the polygons that `edits` touch, and returns the number of cuts that all other polygons use. The
    /// edits must be sorted by slot, with at most one for each.
    pub fn begin(&mut self, mesh: &Mesh, anchor: DVec3, edits: impl Iterator<Item = Edit>) -> usize {
        self.edited.clear();
        self.dirty.clear();
        self.reach = None;
        for (slot, obstacle) in edits {
            let new = obstacle.map_or(Footprint::none(slot), |obstacle| {
                Footprint::new(slot, &obstacle, anchor, &mesh.def)
            });
            if let Some(old) = mesh.carving.footprints.get(slot) {
                self.list_under(mesh, old.bounds);
            }
            self.list_under(mesh, new.bounds);
            self.edited.push(new);
        }
        let recut = self
            .dirty
            .iter()
            .filter_map(|&polygon| mesh.carving.cuts.get(polygon as usize));
        mesh.cut_count() - recut.map(|&cuts| cuts as usize).sum::<usize>()
    }

    fn list_under(&mut self, mesh: &Mesh, reach: Aabb) {
        let polygon_count = mesh.surface.polygons.len();
        if !reach.overlaps(&mesh.bounds) {
            return;
        }
        self.reach = Some(self.reach.map_or(reach, |earlier| earlier.union(reach)));
        if self.dirty.len() == polygon_count {
            return;
        }
        if self.dirty.is_empty() {
            self.listed.reset(polygon_count);
        }
        let near = mesh.grid.within(reach.min.xz(), reach.max.xz());
        near.filter(|&polygon| mesh.surface.polygon(polygon).bounds.overlaps(&reach))
            .for_each(|polygon| self.list(polygon));
    }

    fn list(&mut self, polygon: u32) {
        if self.listed.get(polygon).is_none() {
            self.listed.set(polygon, ());
            self.dirty.push(polygon);
        }
    }

    pub fn cuts_nothing(&self) -> bool {
        self.dirty.is_empty()
    }

    /// A box round the polygons to cut again, if there are any.
    pub fn bounds(&self, mesh: &Mesh) -> Option<Aabb> {
        (!self.dirty.is_empty()).then(|| bounds_of(mesh, &self.dirty))
    }

    /// Cuts the polygons that [`begin`](Self::begin) found.
    pub fn finish(&mut self, mesh: &Mesh, budget: &mut CutBudget) -> Result<()> {
        self.outcomes.clear();
        self.sectors.clear();
        self.outlines.clear();
        self.edges.clear();
        let Some(changed) = self.bounds(mesh) else {
            return Ok(());
        };
        self.dirty.sort_unstable();
        self.gather_footprints(mesh, changed);
        self.cut_run(mesh, 0..self.dirty.len(), 0..self.near.len(), budget)
    }

    /// Lists the footprints that overlap `region` before or after the edits.
    fn gather_footprints(&mut self, mesh: &Mesh, region: Aabb) {
        self.near.clear();
        let old = (0..).zip(&mesh.carving.boxes);
        self.near.extend(old.map(|(slot, &bounds)| NearFootprint {
            bounds,
            fate: Fate::Stays,
            slot,
        }));
        for edited in &self.edited {
            if let Some(old) = self.near.get_mut(edited.slot) {
                old.fate = Fate::Goes;
            }
        }
        self.keep_near(0, |bounds| bounds.overlaps(&region));
        let new = self.edited.iter().filter(|new| new.bounds.overlaps(&region));
        self.near.extend(new.map(|new| NearFootprint {
            bounds: new.bounds,
            fate: Fate::Comes,
            slot: new.slot as u32,
        }));
    }

    /// Appends those of a range of `near` whose boxes pass a test, and returns their range.
    pub(super) fn push_near(&mut self, among: Range<usize>, is_near: impl Fn(&Aabb) -> bool) -> Range<usize> {
        let first = self.near.len();
        self.near.extend_from_within(among);
        self.keep_near(first, is_near)
    }

    /// Drops those of `near`, from `first` on, whose boxes fail a test. Returns the range of the rest.
    fn keep_near(&mut self, first: usize, is_near: impl Fn(&Aabb) -> bool) -> Range<usize> {
        let mut end = first;
        // Half of them pass at random, so this has no branch.
        for place in first..self.near.len() {
            let footprint = self.near[place];
            self.near[end] = footprint;
            end += usize::from(is_near(&footprint.bounds));
        }
        self.near.truncate(end);
        first..end
    }

    /// Fills `footprints` with those of a range of `near` that are there after the edits, in the order of
    /// their slots.
    pub(super) fn copy_footprints(&mut self, mesh: &Mesh, near: Range<usize>) {
        self.near[near.clone()].sort_unstable_by_key(|footprint| footprint.slot);
        let footprints = self.near[near].iter().filter_map(|near| match near.fate {
            Fate::Stays => mesh.carving.footprints.get(near.slot as usize),
            Fate::Comes => find(&self.edited, near.slot as usize),
            Fate::Goes => None,
        });
        self.footprints.clear();
        self.footprints.extend(footprints.cloned());
    }

    /// Cuts a range of `dirty`, given a range of `near` that includes every footprint on those polygons.
    ///
    /// Polygons with close numbers lie close together, so each half of the range keeps only some of the
    /// footprints.
    fn cut_run(
        &mut self,
        mesh: &Mesh,
        run: Range<usize>,
        near: Range<usize>,
        budget: &mut CutBudget,
    ) -> Result<()> {
        let (region, first) = (bounds_of(mesh, &self.dirty[run.clone()]), self.near.len());
        let is_filtered = run.len() == self.dirty.len();
        let near = if is_filtered {
            near
        } else {
            self.push_near(near, |bounds| bounds.overlaps(&region))
        };
        let middle = run.start + run.len() / 2;
        if run.len() == 1 {
            self.cut_polygon(mesh, self.dirty[run.start], near, budget)?;
        } else {
            self.cut_run(mesh, run.start..middle, near.clone(), budget)?;
            self.cut_run(mesh, middle..run.end, near, budget)?;
        }
        self.near.truncate(first);
        Ok(())
    }

    fn cut_polygon(
        &mut self,
        mesh: &Mesh,
        polygon: u32,
        near: Range<usize>,
        budget: &mut CutBudget,
    ) -> Result<()> {
        let target = CutTarget {
            surface: &mesh.surface,
            agent_height: mesh.def.agent_height,
            polygon,
            tolerance: mesh.tolerance(),
        };
        let (spent, first) = (budget.spent, self.sectors.len());
        self.cut_sectors(mesh, target, near, budget)?;
        self.outcomes.push(CutOutcome {
            cuts: (budget.spent - spent) as u32,
            sectors: Span::between(first, self.sectors.len()),
        });
        Ok(())
    }

    pub(super) fn keep_pieces(&mut self) -> Span {
        let first_piece = self.outlines.len();
        for piece in &self.cutter.pieces {
            let first_edge = self.edges.len();
            self.edges.extend_from_slice(&piece.edges);
            self.outlines.push(Span::between(first_edge, self.edges.len()));
        }
        Span::between(first_piece, self.outlines.len())
    }
}

fn bounds_of(mesh: &Mesh, polygons: &[u32]) -> Aabb {
    let boxes = polygons
        .iter()
        .map(|&polygon| mesh.surface.polygon(polygon).bounds);
    boxes.fold(Aabb::EMPTY, Aabb::union)
}

fn find(sorted: &[Footprint], slot: usize) -> Option<&Footprint> {
    let place = sorted.binary_search_by_key(&slot, |footprint| footprint.slot);
    place.ok().map(|place| &sorted[place])
}
