//! A search's node for each cell. Nodes are allocated in small pages, so that time and memory are
//! proportional to the area visited.

use std::hint::select_unpredictable;

use crate::grid::{Cell, CellArea, Cost, Direction};

const PAGE_SIDE: usize = 4;
const PAGE_CELLS: usize = PAGE_SIDE * PAGE_SIDE;
const FIRST_PAGES: usize = 32;

/// A cell's cost so far, whether it has been expanded at that cost, and the straight run of steps by which the
/// search came to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(u64);

impl Node {
    const STEP_BITS: u32 = 7;
    const CLOSED: u64 = 1 << (Self::STEP_BITS + 4);
    const COST_SHIFT: u32 = Self::CLOSED.ilog2() + 1;

    pub const UNREACHED: Self = Self(u64::MAX);

    /// `rank` is that of the last move, whose three lowest bits are its direction.
    #[inline]
    pub fn new(cost: Cost, rank: u8, steps: u32) -> Self {
        Self(cost << Self::COST_SHIFT | u64::from(rank) << Self::STEP_BITS | u64::from(steps))
    }

    /// A cell at which the search starts.
    #[inline]
    pub fn source(cost: Cost) -> Self {
        Self(cost << Self::COST_SHIFT)
    }

    #[inline]
    pub fn cost(self) -> Cost {
        self.0 >> Self::COST_SHIFT
    }

    #[inline]
    pub fn direction(self) -> Direction {
        Direction((self.0 >> Self::STEP_BITS) as u8 & 7)
    }

    /// The number of steps from the parent, which is zero at a source.
    #[inline]
    pub fn steps(self) -> u32 {
        self.0 as u32 & ((1 << Self::STEP_BITS) - 1)
    }

    /// Marks the node as expanded, and returns it unless it already was.
    #[inline]
    pub fn close(&mut self) -> Option<Self> {
        let before = std::mem::replace(self, Self(self.0 | Self::CLOSED));
        (before != *self).then_some(before)
    }

    /// Takes on the way in of another node if that is cheaper, or as cheap by a lower rank or else by fewer
    /// steps. Returns whether it is cheaper. That cannot be predicted, so there is no branch.
    #[inline]
    pub fn relax(&mut self, other: Self) -> bool {
        let is_cheaper = other.cost() < self.cost();
        let closed = select_unpredictable(is_cheaper, 0, self.0 & Self::CLOSED);
        self.0 = self.0.min(other.0 | closed);
        is_cheaper
    }

    /// Whether two nodes came by runs of different lengths along one line, at the same cost.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (1..1 << Self::STEP_BITS).contains(&((self.0 ^ other.0) & !Self::CLOSED))
    }
}

/// A node for each cell of a window.
#[derive(Debug, Default)]
pub(super) struct NodeTable {
    window: CellArea,
    pages_per_row: usize,
    /// For each square of the window, one more than the index of its page, or zero.
    directory: Vec<u32>,
    pages: Vec<[Node; PAGE_CELLS]>,
    /// The entries of the directory that are in use.
    used: Vec<u32>,
}

impl NodeTable {
    /// Makes every cell of a new window unreached.
    pub fn reset(&mut self, window: CellArea) {
        for entry in self.used.drain(..) {
            self.directory[entry as usize] = 0;
        }
        self.pages.clear();
        self.window = window;
        self.pages_per_row = (window.size.x as usize).div_ceil(PAGE_SIDE);
        let entries = page_count(window);
        if self.directory.len() < entries {
            self.directory = vec![0; entries];
        }
    }

    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.window.contains(cell)
    }

    /// The node of a cell, which must lie in the window.
    #[inline]
    pub fn get(&self, cell: Cell) -> Node {
        let (entry, place) = self.locate(cell);
        let page = self.pages.get((self.directory[entry] as usize).wrapping_sub(1));
        page.map_or(Node::UNREACHED, |page| page[place])
    }

    /// The node of a cell, which must lie in the window. Its page is added if need be.
    #[inline(always)]
    pub fn get_mut(&mut self, cell: Cell) -> &mut Node {
        let (entry, place) = self.locate(cell);
        let number = match self.directory[entry] {
            0 => self.add_page(entry),
            number => number,
        };
        &mut self.pages[number as usize - 1][place]
    }

    /// Relaxes a cell: stores `node` if the cell lies in the window and has no node as cheap. Returns the
    /// node that it replaced.
    #[inline(always)]
    pub fn improve(&mut self, cell: Cell, node: Node) -> Option<Node> {
        if !self.covers(cell) {
            return None;
        }
        let known = self.get_mut(cell);
        (node.cost() < known.cost()).then(|| std::mem::replace(known, node))
    }

    /// Packs a cell of the window into 32 bits.
    #[inline]
    pub fn pack(&self, cell: Cell) -> u32 {
        let offset = (cell - self.window.min).as_uvec2();
        offset.y << 16 | offset.x
    }

    #[inline]
    pub fn unpack(&self, packed: u32) -> Cell {
        self.window.min + Cell::new((packed & 0xffff) as i32, (packed >> 16) as i32)
    }

    /// The bytes of memory that are held, in use or not.
    pub fn bytes(&self) -> usize {
        self.pages.capacity() * size_of::<[Node; PAGE_CELLS]>() + size_of_val(&self.directory[..])
    }

    /// The bytes of memory that visiting all of a window takes, as [`Self::bytes`] counts them.
    pub fn bytes_to_cover(window: CellArea) -> usize {
        page_count(window) * (size_of::<[Node; PAGE_CELLS]>() + size_of::<u32>())
    }

    #[inline]
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let offset = (cell - self.window.min).as_uvec2();
        let (x, y) = (offset.x as usize, offset.y as usize);
        (
            y / PAGE_SIDE * self.pages_per_row + x / PAGE_SIDE,
            y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE,
        )
    }

    #[inline]
    fn add_page(&mut self, entry: usize) -> u32 {
        let count = self.pages.len();
        if count == self.pages.capacity() {
            self.grow();
        }
        self.pages.push([Node::UNREACHED; PAGE_CELLS]);
        self.used.push(entry as u32);
        self.directory[entry] = count as u32 + 1;
        count as u32 + 1
    }

    /// Plain doubling could reserve twice what the whole window needs.
    #[cold]
    fn grow(&mut self) {
        let count = self.pages.len();
        self.pages
            .reserve_exact(count.max(FIRST_PAGES).min(page_count(self.window) - count));
    }
}

#[inline]
fn page_count(window: CellArea) -> usize {
    (window.size.x as usize).div_ceil(PAGE_SIDE) * (window.size.y as usize).div_ceil(PAGE_SIDE)
}
