//! Fields of view.

use glam::Vec2Swizzles;

use super::cell_list::{CellList, transposed};
use super::quadrant_scan::{HEADINGS, QuadrantOutput, QuadrantScan};
use super::shadowcast::{Quadrant, RowGeometry, Sector};
use crate::grid::{Cell, CellArea, Direction, Range, RangeShape, TileMap, set_bits};

/// The tiles that can be seen from one cell, by symmetric shadowcasting. Reusing one avoids allocation.
#[derive(Clone, Debug, Default)]
pub struct FieldOfView {
    /// The part of the map that is in range on both axes.
    area: CellArea,
    /// The bits of the seen tiles. First come the rows of `area` and its border, for the north and south
    /// quadrants, and then its columns, for the east and west ones. Each row or column starts on a new word.
    words: Vec<u64>,
    rows: Lines,
    columns: Lines,
    depths: Vec<RowGeometry>,
    /// The range that `depths` belongs to.
    range: Option<Range>,
    /// The sectors of this round of crossings, and of the next.
    sectors: [Vec<Sector>; 2],
    list: CellList,
}

/// Where the rows, or the columns, are stored in `words`.
#[derive(Clone, Copy, Debug, Default)]
struct Lines {
    first_word: usize,
    count: usize,
    words_per_line: usize,
}

impl Lines {
    fn new(first_word: usize, size: Cell) -> Self {
        Self {
            first_word,
            count: size.y as usize + 2,
            words_per_line: (size.x as usize + 2).div_ceil(64),
        }
    }

    fn end(self) -> usize {
        self.first_word + self.count * self.words_per_line
    }

    /// The index of the bit for an offset along a line and a line number, both counted from inside the border.
    #[inline]
    fn bit(self, Cell { x: place, y: line }: Cell) -> usize {
        (self.first_word + (line + 1) as usize * self.words_per_line) * 64 + (place + 1) as usize
    }

    /// The reverse of [`bit`](Self::bit), for each bit that is set.
    fn places(self, words: &[u64]) -> impl Iterator<Item = Cell> {
        let lines = words[self.first_word..self.end()].chunks(self.words_per_line.max(1));
        (-1..).zip(lines).flat_map(|(line, words)| {
            let places_of =
                move |(first, &word)| set_bits(word).map(move |bit| Cell::new(first + bit as i32, line));
            (-1_i32..).step_by(64).zip(words).flat_map(places_of)
        })
    }
}

impl FieldOfView {
    /// Computes what is seen from `origin`, replacing the previous result. Walls are seen, and actors hide
    /// nothing.
    pub fn look(&mut self, map: &TileMap, origin: Cell, range: Range) {
        if !map.area().contains(origin) || range.radius < 0 {
            return self.reset(CellArea::default());
        }
        self.reset(map.area().near(origin, range.radius));
        let centre = self.rows.bit(origin - self.area.min);
        self.words[centre / 64] = 1 << (centre % 64);
        let deepest = range.radius.min(map.area().size.max_element());
        if deepest > 0 {
            self.measure(range, deepest);
            let scan = QuadrantScan {
                quadrants: HEADINGS.map(|heading| Quadrant::new(map, origin, heading)),
                outputs: HEADINGS.map(|heading| self.output_of(origin, heading)),
                depths: &self.depths[..=deepest as usize],
            };
            scan.cast(&mut self.words, &mut self.sectors);
        }
    }

    /// Whether a cell is seen.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let offset = cell.wrapping_sub(self.area.min);
        self.area.contains(cell)
            && (self.is_set(self.rows.bit(offset)) || self.is_set(self.columns.bit(offset.yx())))
    }

    /// Each cell that is seen, once.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let in_columns = self.columns.places(&self.words).map(Cell::yx);
        let only_in_columns = in_columns.filter(|&offset| !self.is_set(self.rows.bit(offset)));
        let cells = self
            .rows
            .places(&self.words)
            .chain(only_in_columns)
            .map(|offset| self.area.min + offset);
        cells.filter(|&cell| self.area.contains(cell))
    }

    /// Each cell that is seen, row by row. This is much quicker than collecting [`cells`](Self::cells).
    pub fn list_cells(&mut self) -> &[Cell] {
        self.list.clear();
        if self.area.cell_count() == 0 {
            return self.list.cells();
        }
        self.copy_columns_to_rows();
        // The first bit of a row is the border's.
        let (first, width) = (self.area.min - Cell::X, self.area.size.x as usize + 1);
        let rows = self.words[self.rows.first_word..].chunks(self.rows.words_per_line);
        for (y, row) in (first.y..self.area.end().y).zip(rows.skip(1)) {
            for (place, &word) in (0..width).step_by(64).zip(row) {
                let inside = u64::MAX >> 64_usize.saturating_sub(width - place) & !u64::from(place == 0);
                self.list.add(Cell::new(first.x + place as i32, y), word & inside);
            }
        }
        self.list.cells()
    }

    /// Adds the cells of the east and west quadrants to the rows, in squares of eight by eight.
    fn copy_columns_to_rows(&mut self) {
        let (rows, columns) = self.words.split_at_mut(self.columns.first_word);
        let (rows, row_words) = (&mut rows[self.rows.first_word..], self.rows.words_per_line);
        let column_words = self.columns.words_per_line;
        for x in (0..self.columns.count).step_by(8) {
            for word in 0..column_words {
                let at = |column: usize| columns.get((x + column) * column_words + word).copied();
                let band: [u64; 8] = std::array::from_fn(|column| at(column).unwrap_or(0));
                let mut filled = band.iter().fold(0, |filled, column| filled | column);
                while filled != 0 {
                    let y = filled.trailing_zeros() as usize;
                    filled &= !(0xff << y);
                    let square = transposed(band.map(|column| (column >> y) as u8));
                    let first = (64 * word + y) * row_words + x / 64;
                    for (line, byte) in square.into_iter().enumerate() {
                        if let Some(row) = rows.get_mut(first + line * row_words) {
                            *row |= u64::from(byte) << (x % 64);
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn is_set(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }

    fn reset(&mut self, area: CellArea) {
        self.area = area;
        // Beams write bits from a fixed offset to the side, which may fall just before the first line.
        self.rows = Lines::new(1, area.size);
        self.columns = Lines::new(self.rows.end(), area.size.yx());
        self.words.clear();
        // A sector that has left the range writes no bits, but may still touch the word just past the last
        // line.
        self.words.resize(self.columns.end() + 1, 0);
    }

    fn measure(&mut self, range: Range, deepest: i32) {
        if self.range == Some(range) && self.depths.len() > deepest as usize {
            return;
        }
        let radius = i64::from(range.radius);
        let half_width = |depth: i64| match range.shape {
            RangeShape::Square => radius,
            RangeShape::Diamond => radius - depth,
            RangeShape::Round => (radius * radius - depth * depth).isqrt(),
        };
        self.range = Some(range);
        self.depths.clear();
        self.depths
            .extend((0..=deepest).map(|depth| RowGeometry::new(depth, half_width(depth.into()) as i32)));
    }

    /// Where a quadrant writes its rows.
    #[inline]
    fn output_of(&self, origin: Cell, heading: Direction) -> QuadrantOutput {
        let centre = origin - self.area.min;
        let (lines, centre) = if heading.offset().x == 0 {
            (self.rows, centre)
        } else {
            (self.columns, centre.yx())
        };
        let (sign, lines_before) = (heading.offset().element_sum(), centre.y + 1);
        let lines_after = lines.count as i32 - 1 - lines_before;
        QuadrantOutput {
            centre: lines.bit(centre) as i64,
            stride: i64::from(sign) * 64 * lines.words_per_line as i64,
            border: if sign < 0 { lines_before } else { lines_after },
        }
    }
}
