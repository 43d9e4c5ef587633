//! Tables that make searches quicker: jumps and landmarks, for each kind of traveller on one map.
//!
//! No path depends on them, so nothing ever waits for them. Searches pay for them instead. After a search
//! that lacked a table, about as much work as that search took goes into building it. The locks are only ever
//! tried, so a search on one thread goes without a table that another thread is working on.

mod jumps;
mod landmarks;
mod regions;
mod upkeep;

pub(super) use jumps::{Jump, JumpTable};
pub(super) use landmarks::{Landmarks, Origin};

use once_cell::sync::OnceCell;
use parking_lot::{Mutex, RwLockReadGuard};

use super::MovementClasses;
use super::terrain::Terrain;
use upkeep::Upkeep;

/// The bytes that the tables of one map may use. Jumps come before landmarks, and travellers in the order in
/// which they need them.
const MEMORY_CAP: usize = 128 << 20;
/// The most kinds of traveller that get tables.
const MAX_KINDS: usize = 32;
/// On a map of up to this many tiles, a traveller's first search takes the memory for its tables, so that no
/// later frame allocates. On a larger one, searches must first do a unit of work for each further tile, so that
/// a few short ones take none.
const MAX_TILES_WITHOUT_DEMAND: usize = 1 << 19;
/// The work that a search does before it pays anything. Tables could not make a shorter one much quicker.
const UNPAID_WORK: Work = 48;

/// An amount of work. One unit is about what a search takes to expand a tile.
pub(super) type Work = usize;

/// The tables of one map.
#[derive(Debug, Default)]
pub(super) struct Tables {
    /// Filled in order, and never emptied.
    kinds: [OnceCell<Box<Kind>>; MAX_KINDS],
    ledger: Mutex<Ledger>,
}

/// A copy of a map builds tables of its own.
impl Clone for Tables {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Debug, Default)]
struct Ledger {
    bytes: usize,
    /// The work of the searches that had no tables, since a kind of traveller last got some.
    demand: Work,
}

/// The tables of one kind of traveller.
#[derive(Debug)]
struct Kind {
    movement: MovementClasses,
    jumps: Upkeep<JumpTable>,
    landmarks: Option<Upkeep<Landmarks>>,
}

/// The tables that one search has borrowed. They match the map as it is now.
#[derive(Default)]
pub(super) struct Loan<'a> {
    kind: Option<&'a Kind>,
    jumps: Option<RwLockReadGuard<'a, JumpTable>>,
    landmarks: Option<RwLockReadGuard<'a, Landmarks>>,
}

impl Loan<'_> {
    #[inline]
    pub fn jumps(&self) -> Option<&JumpTable> {
        self.jumps.as_deref()
    }

    #[inline]
    pub fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.as_deref()
    }

    /// Whether two open tiles are known to have no path between them.
    #[inline]
    pub fn are_apart(&self, first: usize, second: usize) -> bool {
        self.landmarks()
            .is_some_and(|table| table.are_apart(first, second))
    }
}

impl Tables {
    /// Lends whichever of a traveller's tables are ready.
    #[inline]
    pub fn lend(&self, terrain: &Terrain) -> Loan<'_> {
        let Some(kind) = self.find(terrain.movement) else {
            return Loan::default();
        };
        Loan {
            kind: Some(kind),
            jumps: kind.jumps.lend(terrain),
            landmarks: kind.landmarks.as_ref().and_then(|table| table.lend(terrain)),
        }
    }

    /// Ends the loan of a search that took `work`, and spends as much on the first table that it lacked.
    #[inline]
    pub fn repay(&self, loan: Loan, terrain: &Terrain, work: Work) {
        let Some(kind) = loan.kind else {
            return self.note_demand(terrain, work);
        };
        let Some(work) = work.checked_sub(UNPAID_WORK) else {
            return;
        };
        let had_jumps = loan.jumps.is_some();
        let are_worn = loan.landmarks().map(|landmarks| landmarks.wear(work));
        drop(loan);
        match (&kind.landmarks, are_worn) {
            _ if !had_jumps => kind.jumps.advance(terrain, work),
            (Some(landmarks), None) => landmarks.advance(terrain, work),
            (Some(landmarks), Some(true)) => landmarks.restart(terrain),
            _ => {}
        }
    }

    #[inline]
    fn find(&self, movement: MovementClasses) -> Option<&Kind> {
        let mut kinds = self.kinds.iter().map_while(OnceCell::get);
        kinds.find(|kind| kind.movement == movement).map(Box::as_ref)
    }

    fn note_demand(&self, terrain: &Terrain, work: Work) {
        let Some(mut ledger) = self.ledger.try_lock() else {
            return;
        };
        let tile_count = terrain.tiles.len();
        ledger.demand = ledger.demand.saturating_add(work);
        if ledger.demand.saturating_add(MAX_TILES_WITHOUT_DEMAND) < tile_count
            || self.find(terrain.movement).is_some()
        {
            return;
        }
        if let Some(free) = self.kinds.iter().find(|kind| kind.get().is_none())
            && ledger.reserve(tile_count * JumpTable::BYTES_PER_TILE)
        {
            ledger.demand = 0;
            let has_landmarks = ledger.reserve(tile_count * Landmarks::BYTES_PER_TILE);
            free.get_or_init(|| {
                Box::new(Kind {
                    movement: terrain.movement,
                    jumps: Upkeep::new(JumpTable::new(terrain)),
                    landmarks: has_landmarks.then(|| Upkeep::new(Landmarks::new(terrain))),
                })
            });
        }
    }
}

impl Ledger {
    fn reserve(&mut self, bytes: usize) -> bool {
        let fits = self.bytes + bytes <= MEMORY_CAP;
        self.bytes += if fits { bytes } else { 0 };
        fits
    }
}
