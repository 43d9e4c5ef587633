//! Working memory for queries that run side by side.

use std::cell::Cell;

use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use crate::limits::MAX_THREADS;

thread_local! {
    /// The lane that this thread had last. Threads so settle in separate lanes, and few lanes are ever filled.
    static LAST_LANE: Cell<usize> = const { Cell::new(0) };
}

/// A cache line to itself, so that threads do not slow each other down.
#[repr(align(64))]
struct Lane<T>(Mutex<Option<Box<T>>>);

/// Lends each thread a `T` of its own. One is made only when all the others are in use.
pub(super) struct Lanes<T>([Lane<T>; MAX_THREADS as usize]);

impl<T> Default for Lanes<T> {
    fn default() -> Self {
        Self([const { Lane(Mutex::new(None)) }; _])
    }
}

impl<T: Default> Lanes<T> {
    /// Waits only if every lane is in use.
    #[inline]
    pub fn borrow(&self) -> MappedMutexGuard<'_, T> {
        let last = &self.0[LAST_LANE.get()].0;
        let lane = last.try_lock().or_else(|| self.change_lane());
        let lane = lane.unwrap_or_else(|| last.lock());
        MutexGuard::map(lane, |lane| &mut **lane.get_or_insert_default())
    }

    #[cold]
    fn change_lane(&self) -> Option<MutexGuard<'_, Option<Box<T>>>> {
        let mut lanes = self.0.iter().enumerate();
        let (index, lane) = lanes.find_map(|(index, lane)| Some((index, lane.0.try_lock()?)))?;
        LAST_LANE.set(index);
        Some(lane)
    }
}
