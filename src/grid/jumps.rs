//! Scanning a row or column for the next tile at which a cheapest path might turn.

use super::map::Slot;
use super::nodes::Node;
use super::{Bits, Cell, Direction, MovementClasses, TileMap};

/// The tiles that one word covers, after a neighbour at each end has been given up.
const SPAN: usize = Bits::WINDOW - 2;
const SPAN_MASK: u64 = (1 << SPAN) - 1;
/// A scan that finds nothing ends here, so that its length fits a node.
const LONGEST_SCAN: usize = Node::MAX_STEPS as usize / SPAN * SPAN;

/// A cell of a map, held as its places in rows and in columns. With `MINDS_ACTORS`, the tiles beside an
/// actor count as rough.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a, const MINDS_ACTORS: bool> {
    map: &'a TileMap,
    slots: &'a [Slot],
    /// For rows and then for columns: the cell's place, and the distance between two lines.
    places: [usize; 2],
    strides: [usize; 2],
}

impl<'a, const MINDS_ACTORS: bool> Scanner<'a, MINDS_ACTORS> {
    #[inline(always)]
    pub fn new(map: &'a TileMap, cell: Cell) -> Self {
        let size = map.padded().size;
        Self {
            map,
            slots: &map.slots,
            places: [map.index(cell), map.column_index(cell)],
            strides: [size.x as usize, size.y as usize],
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, heading: Direction) {
        let offset = heading.offset();
        self.places = [
            self.moved(0, offset, 1),
            self.moved(1, Cell::new(offset.y, offset.x), 1),
        ];
    }

    #[inline(always)]
    pub fn exits(&self) -> u8 {
        self.slots[self.places[0]].exits
    }

    /// The exits of the tile from which a step in some direction came here.
    #[inline(always)]
    pub fn exits_behind(&self, heading: Direction) -> u8 {
        self.slots[self.moved(0, -heading.offset(), 1)].exits
    }

    /// Whether the rules that justify jumping hold here.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        let beside_actor = MINDS_ACTORS && self.actors_across(0, self.places[0] - 1) & 0b111 != 0;
        !(self.slots[self.places[0]].is_rough() || beside_actor)
    }

    /// The steps in a straight direction to the first wall, end of a wall or rough tile.
    #[inline(always)]
    pub fn scan(&self, heading: Direction) -> usize {
        let (axis, rising) = (usize::from(heading.0 % 2), heading.0 < 2);
        let mut passed = 0;
        while passed < LONGEST_SCAN {
            let first = if rising {
                self.places[axis] + passed + 1
            } else {
                self.places[axis].wrapping_sub(passed + SPAN)
            };
            let mut stops = self.map.stops[usize::from(heading.0)].window(first);
            if MINDS_ACTORS {
                let actors = self.actors_across(axis, first.wrapping_sub(1));
                stops |= actors | actors >> 1 | actors >> 2;
            }
            match stops & SPAN_MASK {
                0 => passed += SPAN,
                stops if rising => return passed + stops.trailing_zeros() as usize + 1,
                stops => return passed + SPAN - stops.ilog2() as usize,
            }
        }
        LONGEST_SCAN
    }

    /// The steps of a scan, or zero if they end in a wall.
    #[inline(always)]
    pub fn unless_dead_end(&self, heading: Direction, steps: usize) -> usize {
        let stop = self.slots[self.moved(0, heading.offset(), steps)];
        steps * usize::from(stop.admits(MovementClasses::WALK))
    }

    #[inline(always)]
    fn moved(&self, axis: usize, offset: Cell, steps: usize) -> usize {
        let step = offset.x as isize + offset.y as isize * self.strides[axis] as isize;
        self.places[axis].wrapping_add_signed(step * steps as isize)
    }

    /// The actors on a line and on the two beside it.
    #[inline(always)]
    fn actors_across(&self, axis: usize, first: usize) -> u64 {
        let bits = if axis == 0 {
            &self.map.occupied.rows
        } else {
            &self.map.occupied.columns
        };
        let stride = self.strides[axis];
        bits.window(first.wrapping_sub(stride)) | bits.window(first) | bits.window(first.wrapping_add(stride))
    }
}
