//! A pool that holds many lists of proxies, in SIMD batches of four.

use glam::Vec3;

use super::ProxyKey;
use super::batch::{Proxy, ProxyBatch};
use crate::spatial::shapes::simd::LANES;
use crate::spatial::{reserve_gently, slot_in};

/// The number of size classes. A list of class `c` has room for `1 << c` batches.
const CLASSES: usize = 24;
const NO_LIST: u32 = u32::MAX;

/// One list of proxies in the pool. An empty list holds no batches.
#[derive(Clone, Copy, Default)]
pub(super) struct ProxyList {
    start: u32,
    len: u32,
}

impl ProxyList {
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    fn places(self) -> std::ops::Range<usize> {
        let first = self.start as usize * LANES;
        first..first + self.len()
    }

    #[inline]
    fn batches(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len().div_ceil(LANES)
    }
}

pub(super) struct ProxyPool<const N: usize> {
    batches: Vec<ProxyBatch<N>>,
    /// The size class of the list that starts at each batch.
    classes: Vec<u8>,
    /// The head of the free list of each size class. A free block holds the start of the next in its first key.
    free: [u32; CLASSES],
    /// For each slot, the position of its proxy in the pool, counted in lanes.
    places: Vec<u32>,
}

impl<const N: usize> Default for ProxyPool<N> {
    fn default() -> Self {
        Self {
            batches: Vec::new(),
            classes: Vec::new(),
            free: [NO_LIST; CLASSES],
            places: Vec::new(),
        }
    }
}

impl<const N: usize> ProxyPool<N> {
    #[inline]
    pub fn get(&self, slot: usize) -> Proxy<N> {
        self.read(self.places[slot] as usize)
    }

    /// The index of a list's first batch, and the list's batches.
    #[inline]
    pub fn batches_of(&self, list: ProxyList) -> (u32, &[ProxyBatch<N>]) {
        (list.start, &self.batches[list.batches()])
    }

    #[inline]
    pub fn key_in(&self, batch: u32, lane: usize) -> ProxyKey {
        self.batches[batch as usize].keys[lane]
    }

    #[inline]
    pub fn set_center(&mut self, slot: usize, center: Vec3) {
        let place = self.places[slot] as usize;
        self.batches[place / LANES].set_center(place % LANES, center);
    }

    /// Overwrites the proxy that has this one's slot.
    pub fn set(&mut self, proxy: Proxy<N>) {
        self.write(self.places[proxy.key.slot()] as usize, proxy);
    }

    pub fn proxies_of(&self, list: ProxyList) -> impl Iterator<Item = Proxy<N>> {
        list.places().map(|place| self.read(place))
    }

    #[inline]
    fn read(&self, place: usize) -> Proxy<N> {
        self.batches[place / LANES].get(place % LANES)
    }

    #[inline]
    fn write(&mut self, place: usize, proxy: Proxy<N>) {
        self.places[proxy.key.slot()] = place as u32;
        self.batches[place / LANES].set(place % LANES, proxy);
    }

    /// Frees a whole list. Its proxies must be pushed again, or never asked for.
    pub fn discard(&mut self, list: ProxyList) {
        self.release(list.start);
    }

    pub fn push(&mut self, list: &mut ProxyList, proxy: Proxy<N>) {
        slot_in(&mut self.places, proxy.key.slot(), 0);
        if list.len == 0 {
            list.start = self.allocate(0);
        } else if list.len() == LANES << self.class(*list) {
            self.resize(list, self.class(*list) + 1);
        }
        let place = list.places().end;
        if place.is_multiple_of(LANES) {
            self.batches[place / LANES] = ProxyBatch::EMPTY;
        }
        self.write(place, proxy);
        list.len += 1;
    }

    pub fn remove(&mut self, list: &mut ProxyList, slot: usize) {
        list.len -= 1;
        let last = list.places().end;
        self.write(self.places[slot] as usize, self.read(last));
        self.batches[last / LANES].clear(last % LANES);

        let class = self.class(*list);
        if list.len == 0 {
            self.release(list.start);
        } else if class > 1 && list.len() <= LANES << (class - 2) {
            self.resize(list, class - 1);
        }
    }

    fn class(&self, list: ProxyList) -> u8 {
        self.classes[list.start as usize]
    }

    fn resize(&mut self, list: &mut ProxyList, class: u8) {
        let start = self.allocate(class);
        self.batches.copy_within(list.batches(), start as usize);
        self.release(list.start);
        list.start = start;
        for place in list.places() {
            let slot = self.read(place).key.slot();
            self.places[slot] = place as u32;
        }
    }

    fn allocate(&mut self, class: u8) -> u32 {
        let reused = self.free[class as usize];
        if reused != NO_LIST {
            self.free[class as usize] = self.batches[reused as usize].keys[0].0;
            return reused;
        }
        let (start, size) = (self.batches.len(), 1 << class);
        reserve_gently(&mut self.batches, size);
        reserve_gently(&mut self.classes, size);
        self.batches.resize(start + size, ProxyBatch::EMPTY);
        self.classes.resize(start + size, class);
        start as u32
    }

    fn release(&mut self, start: u32) {
        let free = &mut self.free[self.classes[start as usize] as usize];
        self.batches[start as usize].keys[0] = ProxyKey(std::mem::replace(free, start));
    }
}
