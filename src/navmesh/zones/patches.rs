//! The connected components within each block of cells, so that a cut relabels a few blocks and not the whole
//! mesh. A block is a run of polygons that are not divided, or one sector of a divided polygon.

use std::ops::Range;

use crate::navmesh::NONE;
use crate::navmesh::cell_graph::CellGraph;
use crate::navmesh::plane::Aabb;
use crate::navmesh::surface::Surface;

/// A connected set of cells of one area, within one block.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Patch {
    pub bounds: Aabb,
    pub area: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    block: u32,
    patch: u32,
}

const UNLABELLED: Label = Label {
    block: NONE,
    patch: NONE,
};

/// The cells of a block: those of its polygons that are not divided, or those of its sector.
struct Members {
    polygons: Range<u32>,
    cells: Range<u32>,
}

impl Members {
    fn iter(&self, graph: &CellGraph) -> impl Iterator<Item = u32> {
        let undivided = self
            .polygons
            .clone()
            .filter(|&polygon| !graph.is_divided(polygon));
        undivided
            .flat_map(|polygon| graph.cells_of(polygon))
            .chain(self.cells.clone())
    }

    #[inline]
    fn contains(&self, graph: &CellGraph, cell: u32) -> bool {
        let polygon = graph.cells[cell].polygon;
        self.cells.contains(&cell) || self.polygons.contains(&polygon) && !graph.is_divided(polygon)
    }
}

/// The patches of every block. Their numbers do not depend on the history of edits.
#[derive(Default)]
pub(super) struct Patches {
    /// How many consecutive polygons make a block. They lie close together.
    block_size: u32,
    /// How many blocks are runs of polygons. One for each slot of the graph's sectors follows them.
    run_count: u32,
    blocks: Vec<Vec<Patch>>,
    /// The divided polygons, sorted.
    divided: Vec<u32>,
    /// The blocks that are in use, in the order of their patches.
    order: Vec<u32>,
    /// The number of each block's first patch.
    starts: Vec<u32>,
    /// The label of each cell.
    labels: Vec<Label>,
    /// The pairs of patches that have a portal between them.
    joins: Vec<[Label; 2]>,
    /// Working memory: the blocks to label again, the flood fill's stack, and the joins of one block.
    is_stale: Vec<bool>,
    pending: Vec<u32>,
    found: Vec<[Label; 2]>,
    /// Working memory: the joins and the patches that an update replaces.
    old_joins: Vec<[Label; 2]>,
    old_patches: Vec<Patch>,
}

impl Patches {
    pub fn new(surface: &Surface, graph: &CellGraph) -> Self {
        // An edit visits the cells of a few blocks and the joins of all, and this balances the two.
        let block_size = surface.polygons.len().isqrt();
        let count = surface.polygons.len().div_ceil(block_size);
        let mut patches = Self {
            block_size: block_size as u32,
            run_count: count as u32,
            blocks: vec![Vec::new(); count],
            is_stale: vec![true; count],
            ..Self::default()
        };
        patches.update(surface, graph, &[]);
        patches
    }

    pub fn outdate_polygon(&mut self, polygon: u32) {
        self.is_stale[(polygon / self.block_size) as usize] = true;
    }

    pub fn outdate_sectors(&mut self, sectors: Range<u32>) {
        let [first, end] = [sectors.start, sectors.end].map(|sector| (self.run_count + sector) as usize);
        self.is_stale.resize(self.is_stale.len().max(end), false);
        self.is_stale[first..end].fill(true);
    }

    /// Updates the outdated patches, after the polygons in `recut` have been cut again. Returns whether
    /// the patches or their joins differ now, which after a small move they seldom do.
    pub fn update(&mut self, surface: &Surface, graph: &CellGraph, recut: &[u32]) -> bool {
        self.list_blocks(graph, recut);
        self.labels.resize(graph.cells.len(), UNLABELLED);
        let is_stale = |join: [Label; 2]| join.iter().any(|label| self.is_stale[label.block as usize]);
        self.old_joins.clear();
        for place in (0..self.joins.len()).rev() {
            if is_stale(self.joins[place]) {
                self.old_joins.push(self.joins.swap_remove(place));
            }
        }
        let (kept_joins, mut has_changed) = (self.joins.len(), false);
        for place in 0..self.order.len() {
            if self.is_stale[self.order[place] as usize] {
                has_changed |= self.label_block(surface, graph, self.order[place]);
            }
        }
        let mut start = 0;
        for place in 0..self.order.len() {
            let block = self.order[place] as usize;
            if std::mem::take(&mut self.is_stale[block]) {
                self.join_block(graph, block as u32);
            }
            has_changed |= std::mem::replace(&mut self.starts[block], start) != start;
            start += self.blocks[block].len() as u32;
        }
        // What is still stale has been freed.
        for (block, is_stale) in self.blocks.iter_mut().zip(&mut self.is_stale) {
            if std::mem::take(is_stale) {
                has_changed = true;
                block.clear();
            }
        }
        let new_joins = &mut self.joins[kept_joins..];
        new_joins.sort_unstable();
        self.old_joins.sort_unstable();
        has_changed || *new_joins != self.old_joins
    }

    fn list_blocks(&mut self, graph: &CellGraph, recut: &[u32]) {
        for &polygon in recut {
            match (self.divided.binary_search(&polygon), graph.is_divided(polygon)) {
                (Err(place), true) => self.divided.insert(place, polygon),
                (Ok(place), false) => _ = self.divided.remove(place),
                _ => {}
            }
        }
        let sectors = self
            .divided
            .iter()
            .flat_map(|&polygon| graph.sector_slots(polygon).indices());
        self.order.clear();
        self.order
            .extend((0..self.run_count).chain(sectors.map(|sector| self.run_count + sector)));
        self.blocks.resize_with(self.is_stale.len(), Vec::new);
        self.starts.resize(self.is_stale.len(), 0);
    }

    /// Frees the memory that carving used.
    pub fn settle(&mut self, graph: &CellGraph) {
        shorten(&mut self.labels, graph.cells.len() as u32);
        self.joins.shrink_to_fit();
        shorten(&mut self.blocks, self.run_count);
        shorten(&mut self.starts, self.run_count);
        shorten(&mut self.is_stale, self.run_count);
        shorten(&mut self.order, self.run_count);
        self.blocks.iter_mut().for_each(Vec::shrink_to_fit);
        (
            self.divided,
            self.pending,
            self.found,
            self.old_joins,
            self.old_patches,
        ) = Default::default();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Patch> {
        self.order.iter().flat_map(|&block| &self.blocks[block as usize])
    }

    /// The number of a cell's patch, if the cell is in use.
    #[inline]
    pub fn of_cell(&self, cell: u32) -> Option<u32> {
        let label = self.labels[cell as usize];
        (label != UNLABELLED).then(|| self.number(label))
    }

    /// The numbers of the patches that touch.
    pub fn joins(&self) -> impl Iterator<Item = [u32; 2]> {
        self.joins.iter().map(|join| join.map(|label| self.number(label)))
    }

    #[inline]
    fn number(&self, label: Label) -> u32 {
        self.starts[label.block as usize] + label.patch
    }

    fn members(&self, graph: &CellGraph, block: u32) -> Members {
        match block.checked_sub(self.run_count) {
            Some(sector) => Members {
                polygons: 0..0,
                cells: graph.sectors[sector].cells.indices(),
            },
            None => Members {
                polygons: block * self.block_size
                    ..((block + 1) * self.block_size).min(graph.pieces.len() as u32),
                cells: 0..0,
            },
        }
    }

    /// Returns whether the block has other patches than before.
    fn label_block(&mut self, surface: &Surface, graph: &CellGraph, block: u32) -> bool {
        let members = self.members(graph, block);
        // A stale location may name the cell of a whole polygon that has since been cut.
        for cell in members.polygons.clone().chain(members.iter(graph)) {
            self.labels[cell as usize] = UNLABELLED;
        }
        self.old_patches.clear();
        self.old_patches.append(&mut self.blocks[block as usize]);
        for cell in members.iter(graph) {
            if self.labels[cell as usize] == UNLABELLED {
                self.add_patch(surface, graph, block, cell);
            }
        }
        self.blocks[block as usize] != self.old_patches
    }

    fn add_patch(&mut self, surface: &Surface, graph: &CellGraph, block: u32, first: u32) {
        let (members, area) = (self.members(graph, block), graph.cells[first].area);
        let patch = self.blocks[block as usize].len() as u32;
        let mut bounds = Aabb::EMPTY;
        self.labels[first as usize] = Label { block, patch };
        self.pending.push(first);
        while let Some(cell) = self.pending.pop() {
            bounds = bounds.union(surface.polygon(graph.cells[cell].polygon).bounds);
            for portal in graph.portals_of(cell) {
                let (next, label) = (&graph.cells[portal.to], &mut self.labels[portal.to as usize]);
                if *label == UNLABELLED && next.area == area && members.contains(graph, portal.to) {
                    *label = Label { block, patch };
                    self.pending.push(portal.to);
                }
            }
        }
        self.blocks[block as usize].push(Patch { bounds, area });
    }

    fn join_block(&mut self, graph: &CellGraph, block: u32) {
        for cell in self.members(graph, block).iter(graph) {
            let own = self.labels[cell as usize];
            let others = graph
                .portals_of(cell)
                .iter()
                .map(|portal| self.labels[portal.to as usize]);
            // A stale block that comes later will list the join itself.
            let is_join = |other: &Label| match other.block == block {
                true => other.patch < own.patch,
                false => !self.is_stale[other.block as usize],
            };
            self.found.extend(
                others
                    .filter(is_join)
                    .map(|other| [own.min(other), own.max(other)]),
            );
        }
        self.found.sort_unstable();
        self.found.dedup();
        self.joins.append(&mut self.found);
    }
}

fn shorten<T>(items: &mut Vec<T>, len: u32) {
    items.truncate(len as usize);
    items.shrink_to_fit();
}
