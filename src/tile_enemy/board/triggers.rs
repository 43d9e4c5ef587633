//! What makes a board stop for the game's reaction: marked tiles, watched areas and attacks.

use crate::grid::{Cell, CellArea, Range};
use crate::tile_enemy::TileActorId;

#[derive(Debug, Default)]
pub(crate) struct Triggers {
    /// Sorted row by row. No mark is zero.
    pub marks: Vec<(Cell, u32)>,
    /// In the order in which they were set, which is the order of their reactions.
    pub watches: Vec<Watch>,
    pub on_attacks: bool,
}

/// A watched area.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Watch {
    /// A rectangle, which reports every actor.
    Fixed { mark: u32, area: CellArea },
    /// The tiles that an actor sees within a range, which report its foes.
    Kept { watcher: TileActorId, range: Range },
}

impl Triggers {
    /// Whether any move could set something off.
    #[inline]
    pub fn notice_moves(&self) -> bool {
        !self.marks.is_empty() || !self.watches.is_empty()
    }

    /// A cell's mark, or zero.
    pub fn mark(&self, cell: Cell) -> u32 {
        self.find_mark(cell).map_or(0, |index| self.marks[index].1)
    }

    pub fn set_mark(&mut self, cell: Cell, mark: u32) {
        match (self.find_mark(cell), mark) {
            (Ok(index), 0) => _ = self.marks.remove(index),
            (Ok(index), _) => self.marks[index].1 = mark,
            (Err(_), 0) => {}
            (Err(index), _) => self.marks.insert(index, (cell, mark)),
        }
    }

    pub fn remove_fixed_watch(&mut self, number: u32) {
        self.watches
            .retain(|watch| !matches!(*watch, Watch::Fixed { mark, .. } if mark == number));
    }

    /// Removes the watch that an actor keeps, if it keeps one.
    pub fn take_watch_of(&mut self, actor: TileActorId) -> Option<Watch> {
        let is_kept = |watch: &Watch| matches!(*watch, Watch::Kept { watcher, .. } if watcher == actor);
        let index = self.watches.iter().position(is_kept)?;
        Some(self.watches.remove(index))
    }

    fn find_mark(&self, cell: Cell) -> Result<usize, usize> {
        self.marks
            .binary_search_by_key(&(cell.y, cell.x), |(marked, _)| (marked.y, marked.x))
    }
}
