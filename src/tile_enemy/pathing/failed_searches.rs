//! A cache of the searches that found no path. These are the most costly, and a patrol would repeat them on
//! every lap.

use rustc_hash::FxHashSet;

use super::goal::PathQuery;
use crate::grid::{Cell, Direction, TileMap};

/// The cache is cleared when it has this many entries.
const MAX_REMEMBERED: usize = 1 << 14;

/// Queries, each with a cell from which it has no path. Actors never block a path, so only an edit of the map
/// can change that.
#[derive(Debug, Default)]
pub(super) struct FailedSearches {
    known: FxHashSet<(PathQuery, Cell)>,
    /// The map's [openings](TileMap::openings) when the searches failed.
    openings: u64,
}

impl FailedSearches {
    /// Runs a search, unless it is sure to fail.
    #[inline]
    pub fn unless_known<T>(
        &mut self,
        map: &TileMap,
        query: PathQuery,
        from: Cell,
        search: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let found = if self.contains(map, query, from) {
            None
        } else {
            search()
        };
        if found.is_none() {
            self.add(map, query, from);
        }
        found
    }

    /// Whether a search from a cell is sure to fail, as one did from there or from a step away.
    #[inline]
    fn contains(&self, map: &TileMap, query: PathQuery, from: Cell) -> bool {
        if self.known.is_empty() || self.openings != map.openings() || query.needs_free_goal() {
            return false;
        }
        let has_failed = |cell| self.known.contains(&(query, cell));
        has_failed(from)
            || Direction::each(map.exits(from, query.movement)).any(|step| has_failed(from + step.offset()))
    }

    fn add(&mut self, map: &TileMap, query: PathQuery, from: Cell) {
        if query.needs_free_goal() {
            return;
        }
        if self.openings != map.openings() || self.known.len() == MAX_REMEMBERED {
            self.openings = map.openings();
            self.known.clear();
        }
        self.known.insert((query, from));
    }
}
