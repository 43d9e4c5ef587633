//! Cuts footprints out of one sector. The pieces depend only on the sector and the footprints' order.

use glam::{Vec3, Vec3Swizzles};

use super::budget::CutBudget;
use super::footprint::Footprint;
use super::piece::{Piece, Side};
use super::sectors::first_inner_line;
use crate::Result;
use crate::navmesh::plane::{Aabb, Edge, centre, greater, lesser};
use crate::navmesh::pool::Span;
use crate::navmesh::surface::Surface;

/// A piece with more footprints than this is halved first, so that each footprint's cuts stay near it.
const CROWDED: u32 = 2;
/// Sorting this many footprints between two halves takes about as long as one cut.
const FOOTPRINTS_PER_CUT: usize = 16;

#[derive(Default)]
pub(super) struct Cutter {
    /// The pieces of the latest sector.
    pub pieces: Vec<Piece>,
    /// The pieces that footprints may still cut, each with its span of `candidates`.
    pending: Vec<(Piece, Span)>,
    candidates: Vec<u32>,
    offcuts: Vec<Piece>,
    next_line: u32,
}

/// The polygon to cut.
#[derive(Clone, Copy)]
pub(super) struct CutTarget<'a> {
    pub surface: &'a Surface,
    pub polygon: u32,
    pub agent_height: f32,
    pub tolerance: f32,
}

impl CutTarget<'_> {
    /// Whether an obstacle is at a height that blocks agents on the part of the polygon that it covers.
    fn is_blocked(&self, covered: &Piece, footprint: &Footprint) -> bool {
        let middle = centre(&covered.edges);
        let corners = covered.edges.iter().map(|edge| edge.start).chain([middle]);
        let heights = corners.map(|corner| self.surface.height(self.polygon, corner));
        let below = heights.clone().fold(f32::INFINITY, lesser) - footprint.top;
        let above = footprint.bottom - self.agent_height - heights.fold(f32::NEG_INFINITY, greater);
        greater(below, above) <= 0.0
    }
}

impl Cutter {
    /// Fills `pieces` with what the footprints leave of one sector. Returns whether any of them cut it.
    pub fn cut(
        &mut self,
        target: CutTarget,
        whole: Piece,
        footprints: &[Footprint],
        budget: &mut CutBudget,
    ) -> Result<bool> {
        let bounds = target.surface.polygon(target.polygon).bounds;
        // Drop the footprints that miss the sector, so that they cause no halving.
        self.candidates.clear();
        for (index, footprint) in (0..).zip(footprints) {
            if self.blocks(&whole, footprint, target) {
                self.candidates.push(index);
            }
        }
        self.pieces.clear();
        if self.candidates.is_empty() {
            self.pieces.push(whole);
            return Ok(false);
        }
        budget.spend(self.candidates.len())?;
        self.next_line = first_inner_line(target.surface.polygon(target.polygon).edges.len);
        self.pending
            .push((whole, Span::between(0, self.candidates.len())));

        let mut changed = false;
        while let Some((piece, run)) = self.pending.pop() {
            self.candidates.truncate(run.indices().end as usize);
            budget.spend(1 + run.len as usize / FOOTPRINTS_PER_CUT)?;
            if run.len == 0 {
                self.pieces.push(piece);
            } else if self.halve(&piece, run, footprints, target.tolerance) {
                self.queue_offcuts(run, footprints, bounds);
            } else {
                // Take the middle footprint, so that a row of obstacles is split in halves rather than one at
                // a time.
                let chosen = self.candidates.swap_remove((run.start + run.len / 2) as usize);
                let rest = Span {
                    len: run.len - 1,
                    ..run
                };
                if self
                    .subtract(&piece, &footprints[chosen as usize], target)
                    .is_some()
                {
                    changed = true;
                    self.queue_offcuts(rest, footprints, bounds);
                } else {
                    self.pending.push((piece, rest));
                }
            }
        }
        Ok(changed)
    }

    /// Puts the halves of a crowded piece in `offcuts`, if a line along an axis separates its footprints well.
    fn halve(&mut self, piece: &Piece, run: Span, footprints: &[Footprint], tolerance: f32) -> bool {
        if run.len <= CROWDED {
            return false;
        }
        let boxes = run
            .of(&self.candidates)
            .iter()
            .map(|&index| footprints[index as usize].bounds);
        let spread = Aabb::around(boxes.clone().map(|bounds| bounds.min + bounds.max));
        let size = spread.max - spread.min;
        let axis = if size.x >= size.z { Vec3::X } else { Vec3::Z };
        let middle = (spread.min + spread.max).dot(axis) / 4.0;
        let behind = boxes
            .clone()
            .filter(|bounds| bounds.max.dot(axis) < middle)
            .count() as u32;
        let beyond = boxes.filter(|bounds| bounds.min.dot(axis) > middle).count() as u32;
        let cut = Edge {
            start: axis.xz() * middle,
            normal: axis.xz(),
            line: self.next_line,
        };
        let parts_well = behind > 0 && beyond > 0 && behind + beyond > run.len / 2;
        if !parts_well || !matches!(piece.side(&cut, tolerance), Side::Both) {
            return false;
        }
        self.next_line += 1;
        self.offcuts.clear();
        self.offcuts.extend(piece.split(&cut));
        true
    }

    /// Whether an obstacle makes a hole in a sector. Its height is judged on the whole polygon, so that no hole
    /// depends on how other obstacles have cut that.
    fn blocks(&mut self, sector: &Piece, footprint: &Footprint, target: CutTarget) -> bool {
        let is_blocked = |covered: Piece| target.is_blocked(&covered, footprint);
        let Some(covered) = self.subtract(sector, footprint, target) else {
            return false;
        };
        let polygon = || Piece::new(target.surface.outline(target.polygon));
        is_blocked(covered)
            || self
                .subtract(&polygon(), footprint, target)
                .is_some_and(is_blocked)
    }

    /// Puts what is left of `piece` in `offcuts` and gives the covered part, unless the footprint misses it.
    fn subtract(&mut self, piece: &Piece, footprint: &Footprint, target: CutTarget) -> Option<Piece> {
        self.offcuts.clear();
        let mut covered = piece.clone();
        for line in &footprint.lines {
            match covered.side(line, target.tolerance) {
                Side::Beyond => return None,
                Side::Behind => {}
                Side::Both => {
                    let [behind, beyond] = covered.split(&Edge {
                        line: self.next_line,
                        ..*line
                    });
                    self.next_line += 1;
                    self.offcuts.push(beyond);
                    covered = behind;
                }
            }
        }
        Some(covered)
    }

    fn queue_offcuts(&mut self, rest: Span, footprints: &[Footprint], polygon: Aabb) {
        for piece in self.offcuts.drain(..) {
            let mut bounds = Aabb::around(
                piece
                    .edges
                    .iter()
                    .map(|edge| Vec3::new(edge.start.x, 0.0, edge.start.y)),
            );
            (bounds.min.y, bounds.max.y) = (polygon.min.y, polygon.max.y);
            let first = self.candidates.len();
            for place in rest.indices() {
                let candidate = self.candidates[place as usize];
                if footprints[candidate as usize].bounds.overlaps(&bounds) {
                    self.candidates.push(candidate);
                }
            }
            self.pending
                .push((piece, Span::between(first, self.candidates.len())));
        }
    }
}
