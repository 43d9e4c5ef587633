//! How a table is built, follows edits and is lent out, a little at a time and without blocking.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::Work;
use crate::grid::edit_log::Edit;
use crate::grid::terrain::Terrain;

/// The work that the first search after some edits may spend on each table before it starts. That is enough
/// for a few edits, so that a door does not cost the next search its tables.
const CATCH_UP: Work = 2048;

/// A table that is derived from a map.
pub(super) trait Table {
    /// The revision of the map up to which the table has seen every edit.
    fn revision(&self) -> u64;

    /// Whether the table has work to do, other than for edits that it has yet to see.
    fn is_busy(&self) -> bool;

    /// Does a small part of that work, and returns how much.
    fn work(&mut self, terrain: &Terrain) -> Work;

    /// Takes in the edit after its revision, while it is not busy. Returns the work that this took.
    fn absorb(&mut self, terrain: &Terrain, edit: Edit) -> Work;

    /// Begins to build the table anew.
    fn restart(&mut self, terrain: &Terrain);

    #[inline]
    fn is_ready(&self, terrain: &Terrain) -> bool {
        !self.is_busy() && self.revision() == terrain.edit_log.revision()
    }

    /// Works until the table is ready or `budget` is spent.
    fn advance(&mut self, terrain: &Terrain, budget: Work) {
        let mut spent = 0;
        while spent < budget {
            let Some(mut edits) = terrain.edit_log.since(self.revision()) else {
                return self.restart(terrain);
            };
            spent += match edits.next() {
                _ if self.is_busy() => self.work(terrain),
                Some(edit) => self.absorb(terrain, edit),
                None => return,
            };
        }
    }
}

/// A table that several threads may use.
#[derive(Debug)]
pub(super) struct Upkeep<T> {
    table: RwLock<T>,
    /// The revision of the map for which [`CATCH_UP`] was last spent.
    caught_up_at: AtomicU64,
}

impl<T: Table> Upkeep<T> {
    pub fn new(table: T) -> Self {
        Self {
            caught_up_at: AtomicU64::new(table.revision()),
            table: RwLock::new(table),
        }
    }

    /// The table, if it is ready or can quickly be made so.
    #[inline]
    pub fn lend(&self, terrain: &Terrain) -> Option<RwLockReadGuard<'_, T>> {
        let ready = self.table.try_read().filter(|table| table.is_ready(terrain));
        ready.or_else(|| self.catch_up(terrain))
    }

    pub fn advance(&self, terrain: &Terrain, budget: Work) {
        if let Some(mut table) = self.table.try_write() {
            table.advance(terrain, budget);
        }
    }

    pub fn restart(&self, terrain: &Terrain) {
        if let Some(mut table) = self.table.try_write() {
            table.restart(terrain);
        }
    }

    #[cold]
    fn catch_up(&self, terrain: &Terrain) -> Option<RwLockReadGuard<'_, T>> {
        let revision = terrain.edit_log.revision();
        if self.caught_up_at.swap(revision, Ordering::Relaxed) == revision {
            return None;
        }
        let mut table = self.table.try_write()?;
        table.advance(terrain, CATCH_UP);
        table
            .is_ready(terrain)
            .then(|| RwLockWriteGuard::downgrade(table))
    }
}
