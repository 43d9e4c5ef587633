//! Recomputes what sight and searches derive from the tiles: each tile's surroundings, and the rows and columns
//! of opaque bits.

use glam::Vec2Swizzles;

use super::packed_tile::Surroundings;
use super::{Bits, Cell, CellArea, Direction, TileMap};

/// A large area is processed in square blocks of this size, which fit the cache and whose rows and columns
/// each fit a word.
const BLOCK: usize = Bits::WINDOW - 1;

impl TileMap {
    /// Recomputes the derived data for an area, which may include the map's border.
    pub(super) fn refresh(&mut self, area: CellArea) {
        for y in (area.min.y..area.end().y).step_by(BLOCK) {
            for x in (area.min.x..area.end().x).step_by(BLOCK) {
                let block = area.overlap(CellArea::new(Cell::new(x, y), Cell::splat(BLOCK as i32)));
                self.refresh_surroundings(block.overlap(self.area()));
                self.refresh_opaque(block, Direction::EAST);
                self.refresh_opaque(block, Direction::NORTH);
            }
        }
    }

    fn refresh_surroundings(&mut self, block: CellArea) {
        let (width, row_length) = (block.size.x as usize, self.padded().size.x as usize);
        if width == 0 {
            return;
        }
        for y in block.min.y..block.end().y {
            let first = self.index(block.min.with_y(y));
            let rows = [first - row_length, first, first + row_length]
                .map(|start| &self.packed_tiles[start - 1..][..width + 2]);
            let mut found = [Surroundings::default(); BLOCK];
            for (x, found) in found[..width].iter_mut().enumerate() {
                let at = |offset: Cell| rows[(1 + offset.y) as usize][x + (1 + offset.x) as usize];
                for direction in Direction::ALL {
                    found.add(at(Cell::ZERO), direction, at(direction.offset()));
                }
            }
            for (packed_tile, found) in self.packed_tiles[first..][..width].iter_mut().zip(found) {
                packed_tile.set_surroundings(found);
            }
        }
    }

    /// Copies a block's flags to the rows of bits if `heading` is east, or to the columns if it is north.
    #[inline(always)]
    fn refresh_opaque(&mut self, block: CellArea, heading: Direction) {
        let (along, across) = (heading.offset(), heading.offset().yx());
        let length = block.size.dot(along) as usize;
        for line in 0..block.size.dot(across) {
            let start = block.min + across * line;
            let first = if heading == Direction::EAST {
                self.index(start)
            } else {
                self.column_index(start)
            };
            let (mut opaque, mut index) = (0, self.index(start + along * length as i32));
            for _ in 0..length {
                index = self.moves.get(heading).before(index);
                opaque = 2 * opaque + u64::from(self.packed_tiles[index].is_opaque());
            }
            self.opaque.along_mut(heading).set_run(first, length, opaque);
        }
    }
}
