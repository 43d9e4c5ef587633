//! The colliders that are too large for the finest grid, such as floors, walls and terrain.

use glam::Vec3;

use super::batch::{BOX, Proxy};
use super::key::KeyFilter;
use super::loose_grid::LooseGrid;
use super::pool::{ProxyList, ProxyPool};
use super::{FINEST_CELL, LARGEST_SMALL_RADIUS};
use crate::spatial::slot_in;

const GROWTH_PER_GRID: f32 = 4.0;
/// Enough grids for the largest collider within the limits.
const GRID_COUNT: u8 = 13;
/// Testing this many colliders directly is quicker than searching the grids for them.
const MAX_LISTED: usize = 16;
const IN_THE_LIST: u8 = u8::MAX;

/// The first few are in one list. Each size of the rest has its own grid, so that a terrain does not widen a search
/// among walls.
#[derive(Default)]
pub(super) struct LargeColliders {
    pub pool: ProxyPool<BOX>,
    pub list: ProxyList,
    /// The grids, from the finest to the coarsest that has been needed.
    grids: Vec<LooseGrid>,
    /// How many are not scenery. In most levels, none is.
    capable_count: usize,
    /// For each slot, the grid that its collider is in, or [`IN_THE_LIST`].
    grid_of_slot: Vec<u8>,
}

fn grid_for(reach: Vec3) -> u8 {
    let mut largest = LARGEST_SMALL_RADIUS * GROWTH_PER_GRID;
    let mut grid = 0;
    while reach.max_element() > largest && grid + 1 < GRID_COUNT {
        largest *= GROWTH_PER_GRID;
        grid += 1;
    }
    grid
}

impl LargeColliders {
    pub fn insert(&mut self, proxy: Proxy<BOX>) {
        self.capable_count += usize::from(!proxy.key.is_scenery());
        let grid = slot_in(&mut self.grid_of_slot, proxy.key.slot(), 0);
        if self.list.len() < MAX_LISTED {
            *grid = IN_THE_LIST;
            return self.pool.push(&mut self.list, proxy);
        }
        *grid = grid_for(proxy.reach());
        while self.grids.len() <= usize::from(*grid) {
            let grow = |size, _| size * GROWTH_PER_GRID;
            self.grids
                .push(LooseGrid::new((0..=self.grids.len()).fold(FINEST_CELL, grow)));
        }
        self.grids[usize::from(*grid)].insert(&mut self.pool, proxy);
    }

    pub fn remove(&mut self, slot: usize) {
        let proxy = self.pool.get(slot);
        self.capable_count -= usize::from(!proxy.key.is_scenery());
        match self.grids.get_mut(usize::from(self.grid_of_slot[slot])) {
            Some(grid) => grid.remove(&mut self.pool, proxy),
            None => self.pool.remove(&mut self.list, slot),
        }
    }

    /// Replaces the proxy of a collider that is here already.
    pub fn replace(&mut self, proxy: Proxy<BOX>) {
        let slot = proxy.key.slot();
        let old = self.pool.get(slot);
        let grid = self.grid_of_slot[slot];
        let stays = old.key == proxy.key
            && self.grids.get(usize::from(grid)).is_none_or(|cells| {
                grid == grid_for(proxy.reach()) && cells.share_a_cell(old.center, proxy.center)
            });
        if !stays {
            self.remove(slot);
            return self.insert(proxy);
        }
        self.pool.set(proxy);
        if let Some(grid) = self.grids.get_mut(usize::from(grid)) {
            grid.make_room_for(proxy.reach());
        }
    }

    #[inline]
    pub fn may_hold(&self, filter: &KeyFilter) -> bool {
        !filter.skips_scenery || self.capable_count > 0
    }

    #[inline]
    pub fn grids_for(&self, filter: &KeyFilter) -> impl Iterator<Item = &LooseGrid> {
        self.grids.iter().filter(|grid| grid.may_hold(filter.layer_bits))
    }
}
