//! The open list of every search: a ring of buckets, with one for each level of cost.
//!
//! This is the queue of Dial's algorithm ("Algorithm 360: Shortest-Path Forest with Topological Ordering",
//! 1969). An item that is more than one turn of the ring ahead waits for its turn, as in a calendar queue.
//! What is pushed at the present level comes after all that was there, which bounds how often a search can
//! improve a tile within one level.

use std::hint::select_unpredictable;

const WORD: usize = u64::BITS as usize;
const RING: usize = 1024;
const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    next: u32,
    level: u64,
}

/// A ring of linked lists of items, which share one array.
#[derive(Debug)]
pub(super) struct BucketQueue {
    heads: Box<[u32; RING]>,
    /// A bit for each bucket that is not empty. The head of an empty one means nothing.
    filled: [u64; RING / WORD],
    links: Vec<Link>,
    /// The list of the links that are free.
    spare: u32,
    /// The list that has been taken out of the present level's bucket.
    current: u32,
    level: u64,
    length: usize,
}

impl Default for BucketQueue {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl BucketQueue {
    /// The memory of the ring, which does not grow.
    pub const RING_BYTES: usize = size_of::<[u32; RING]>();

    pub fn with_capacity(items: usize) -> Self {
        Self {
            heads: Box::new([NO_LINK; RING]),
            filled: [0; RING / WORD],
            links: Vec::with_capacity(items),
            spare: NO_LINK,
            current: NO_LINK,
            level: 0,
            length: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The level of the item that was taken last.
    #[inline]
    pub fn level(&self) -> u64 {
        self.level
    }

    pub fn clear(&mut self) {
        self.filled.fill(0);
        self.links.clear();
        (self.spare, self.current, self.length) = (NO_LINK, NO_LINK, 0);
    }

    /// Adds an item with which a search starts. Unlike later items, it may be below the present level.
    #[inline]
    pub fn seed(&mut self, level: u64, item: u32) {
        if self.is_empty() || level < self.level {
            self.level = level;
        }
        self.push(level, item);
    }

    /// Adds an item. One that is below the present level is raised to it.
    #[inline]
    pub fn push(&mut self, level: u64, item: u32) {
        let level = level.max(self.level);
        let place = match self.links.get(self.spare as usize) {
            Some(link) => std::mem::replace(&mut self.spare, link.next),
            None => self.add_link(),
        };
        let next = self.put_first(level, place);
        self.links[place as usize] = Link { item, next, level };
        self.length += 1;
    }

    /// Takes an item of the lowest level, unless that is above `last_level`.
    #[inline(always)]
    pub fn pop(&mut self, last_level: u64) -> Option<u32> {
        loop {
            if self.current == NO_LINK {
                if self.is_empty() {
                    return None;
                }
                let level = self.level + self.distance_to_filled()?;
                self.level = Some(level).filter(|&level| level <= last_level)?;
                self.current = self.take_bucket();
            }
            let place = self.current;
            let link = &mut self.links[place as usize];
            self.current = link.next;
            if link.level <= self.level {
                link.next = std::mem::replace(&mut self.spare, place);
                self.length -= 1;
                return Some(link.item);
            }
            let farthest = link.level.min(self.level + RING as u64 - 1);
            self.links[place as usize].next = self.put_first(farthest, place);
        }
    }

    #[inline]
    fn add_link(&mut self) -> u32 {
        self.links.push(Link {
            item: 0,
            next: NO_LINK,
            level: 0,
        });
        self.links.len() as u32 - 1
    }

    /// Makes a link the first of a level's bucket, and returns the one that was.
    #[inline]
    fn put_first(&mut self, level: u64, place: u32) -> u32 {
        let bucket = level as usize % RING;
        let (word, bit) = (&mut self.filled[bucket / WORD], 1 << (bucket % WORD));
        let was_filled = std::mem::replace(word, *word | bit) & bit != 0;
        select_unpredictable(
            was_filled,
            std::mem::replace(&mut self.heads[bucket], place),
            NO_LINK,
        )
    }

    /// Empties the present level's bucket, and returns its first link.
    #[inline]
    fn take_bucket(&mut self) -> u32 {
        let bucket = self.level as usize % RING;
        self.filled[bucket / WORD] &= !(1 << (bucket % WORD));
        self.heads[bucket]
    }

    /// How many levels lie between the present one and the first whose bucket is not empty.
    #[inline]
    fn distance_to_filled(&self) -> Option<u64> {
        let mut distance = 0;
        while distance < RING {
            let bucket = (self.level as usize).wrapping_add(distance) % RING;
            let ahead = self.filled[bucket / WORD] >> (bucket % WORD);
            if ahead != 0 {
                return Some(distance as u64 + u64::from(ahead.trailing_zeros()));
            }
            distance += WORD - bucket % WORD;
        }
        None
    }
}
