//! How a map is saved: the tiles that it was made from by fingerprint, and only the edits in full.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3;

use super::packed_tile::PackedTile;
use super::{Cell, CellArea, TileDef, TileMap};

/// Originals are kept for this many neighbouring tiles at a time.
const RUN: usize = 64;

/// What a map was made from.
#[derive(Clone, Debug, Default)]
pub(super) struct Originals {
    fingerprint: u64,
    /// By the index of its first tile, each run in which a tile has been edited.
    runs: BTreeMap<usize, Box<[TileDef]>>,
}

impl Originals {
    pub fn new(area: CellArea, tiles: &[TileDef]) -> Self {
        let mut hasher = Xxh3::new();
        let bounds = [area.min.x, area.min.y, area.size.x, area.size.y];
        hasher.update(bounds.map(i32::to_le_bytes).as_flattened());
        let mut bytes = Vec::new();
        for row in tiles.chunks(area.size.x as usize) {
            bytes.clear();
            bytes.extend(
                row.iter()
                    .map(|tile| [tile.movement.0, tile.opaque.into(), tile.cost]),
            );
            hasher.update(bytes.as_flattened());
        }
        Self {
            fingerprint: hasher.digest(),
            runs: BTreeMap::new(),
        }
    }

    /// Keeps the original of a tile that is about to be edited.
    pub fn keep(&mut self, index: usize, packed_tiles: &[PackedTile]) {
        let first = index - index % RUN;
        let copy = || {
            packed_tiles[first..]
                .iter()
                .take(RUN)
                .map(|packed_tile| packed_tile.tile())
                .collect()
        };
        self.runs.entry(first).or_insert_with(copy);
    }
}

impl TileMap {
    /// A hash of the area and of the tiles that the map was made from. Snapshots hold it, so it never changes.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.originals.fingerprint
    }

    /// The tile that the map was made with at a cell, or a wall outside the map.
    pub(crate) fn original_tile(&self, cell: Cell) -> TileDef {
        let index = self.area().contains(cell).then(|| self.index(cell));
        let kept = index.and_then(|index| self.originals.runs.get(&(index - index % RUN))?.get(index % RUN));
        kept.copied().unwrap_or_else(|| self.tile(cell))
    }

    /// Each cell whose tile is not its original, with its present tile, row by row.
    pub(crate) fn edits(&self) -> impl Iterator<Item = (Cell, TileDef)> {
        self.originals_of_edits().map(|(cell, _)| (cell, self.tile(cell)))
    }

    /// The same cells, with their original tiles.
    pub(crate) fn originals_of_edits(&self) -> impl Iterator<Item = (Cell, TileDef)> {
        let runs = self.originals.runs.iter();
        runs.flat_map(|(&first, tiles)| (first..).zip(tiles.iter().copied()))
            .filter(|&(index, original)| self.packed_tiles[index].tile() != original)
            .map(|(index, original)| (self.cell_at(index), original))
    }
}
