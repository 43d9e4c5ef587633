//! The broad-phase filter, which tests lists of proxies and collects those that pass.
//!
//! Which proxies pass is unpredictable, so the tests only set bits in a mask. No test then waits for another.

use super::batch::ProxyBatch;
use super::pool::{ProxyList, ProxyPool};
use crate::spatial::shapes::simd::{LANES, set_bits};

/// The most candidates that the broad phase passes to its caller at once.
pub(crate) const MAX_CANDIDATES: usize = 64;
const BATCHES_PER_MASK: usize = u64::BITS as usize / LANES;

pub(super) struct BroadPhaseFilter {
    layer_bits: u64,
    /// The batches that have been tested and not yet resolved, by their indices in their pool.
    tested: [u32; BATCHES_PER_MASK],
    tested_count: usize,
    /// A bit for each lane of those batches.
    passed: u64,
    slots: [u32; MAX_CANDIDATES],
    slot_count: usize,
}

impl BroadPhaseFilter {
    #[inline(always)]
    pub fn new(layer_bits: u64) -> Self {
        Self {
            layer_bits,
            tested: [0; _],
            tested_count: 0,
            passed: 0,
            slots: [0; _],
            slot_count: 0,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.slot_count == 0
    }

    /// Keeps the proxies of a list whose bits `test` sets. Whenever the buffer is full, `overflow` is given
    /// its slots.
    #[inline(always)]
    pub fn test_list<const N: usize>(
        &mut self,
        pool: &ProxyPool<N>,
        list: ProxyList,
        test: impl Fn(&ProxyBatch<N>) -> u32,
        overflow: &mut impl FnMut(&[u32]),
    ) {
        let (first, batches) = pool.batches_of(list);
        let (mut passed, mut count) = (self.passed, self.tested_count);
        for (batch, index) in batches.iter().zip(first..) {
            if count == BATCHES_PER_MASK {
                self.passed = passed;
                self.resolve(pool, overflow);
                (passed, count) = (0, 0);
            }
            self.tested[count % BATCHES_PER_MASK] = index;
            passed |= u64::from(test(batch)) << (count * LANES);
            count += 1;
        }
        (self.passed, self.tested_count) = (passed, count);
    }

    /// Notes the slots of the proxies that have passed and are in the query's layers. Call it before another
    /// pool's lists are tested.
    #[inline(always)]
    pub fn resolve<const N: usize>(&mut self, pool: &ProxyPool<N>, overflow: &mut impl FnMut(&[u32])) {
        let mut count = self.slot_count;
        for bit in set_bits(std::mem::take(&mut self.passed)) {
            let key = pool.key_in(self.tested[bit / LANES % BATCHES_PER_MASK], bit % LANES);
            if self.layer_bits & key.layer_bit() == 0 {
                continue;
            }
            if count == MAX_CANDIDATES {
                overflow(&self.slots);
                count = 0;
            }
            self.slots[count % MAX_CANDIDATES] = key.slot() as u32;
            count += 1;
        }
        (self.slot_count, self.tested_count) = (count, 0);
    }

    /// Empties the buffer, and returns the slots that have been resolved.
    #[inline(always)]
    pub fn take(&mut self) -> &[u32] {
        &self.slots[..std::mem::take(&mut self.slot_count)]
    }
}
