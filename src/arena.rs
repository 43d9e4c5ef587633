//! Storage that hands out ids. Unlike a slot map, it never repeats an id after a snapshot is restored.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize};

use crate::id::{Generation, Id, RawId};
use crate::limits::MAX_OBJECTS;
use crate::{Error, ErrorKind, Result, check, snapshot};

/// Reserves room in an array that may have a million elements. The array grows by a quarter, since
/// doubling would waste too much memory.
pub(crate) fn reserve_gently<T>(items: &mut Vec<T>, additional: usize) {
    const LEAST_GROWTH: usize = 64;
    if items.capacity() - items.len() < additional {
        items.reserve_exact(additional.max(items.len() / 4).max(LEAST_GROWTH));
    }
}

/// Objects of one kind, in slots that keep their index for as long as the object lives.
///
/// Snapshots hold arenas of stored types, so these fields and their order are part of the format.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Arena<K, T> {
    slots: Vec<Option<(Generation, T)>>,
    free: Vec<u32>,
    #[serde(serialize_with = "snapshot::unhashed")]
    issued: u64,
    #[serde(skip)]
    kind: PhantomData<K>,
}

impl<K, T> Default for Arena<K, T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            issued: 0,
            kind: PhantomData,
        }
    }
}

impl<K: Id, T> Arena<K, T> {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// One more than the highest index in use: the length that an array beside this one needs.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// Checks that `additional` objects fit. Call it before [`insert`](Self::insert).
    pub fn ensure_room(&self, additional: usize) -> Result<()> {
        check::count("objects of one kind", self.len() + additional, MAX_OBJECTS)
    }

    /// Makes room for the next object by [`reserve_gently`].
    pub fn reserve_gently(&mut self) {
        reserve_gently(&mut self.slots, usize::from(self.free.is_empty()));
    }

    /// The indices that the next objects will get, in order.
    pub fn next_indices(&self) -> impl Iterator<Item = usize> {
        let reused = self.free.iter().rev().map(|&index| index as usize);
        reused.chain(self.slots.len()..)
    }

    pub fn insert(&mut self, value: T) -> K {
        let generation = Generation::after(self.issued);
        self.issued = self.issued.wrapping_add(1);
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize] = Some((generation, value));
        K::from_raw(RawId { index, generation })
    }

    pub fn remove(&mut self, id: K) -> Result<T> {
        let removed = self
            .slots
            .get_mut(id.index())
            .and_then(|slot| slot.take_if(|(generation, _)| *generation == id.raw().generation));
        let (_, value) = removed.ok_or_else(|| stale(id))?;
        self.free.push(id.raw().index);
        Ok(value)
    }

    #[inline]
    pub fn contains(&self, id: K) -> bool {
        self.find(id).is_some()
    }

    /// For an id that the world holds, whose object may have gone in the ordinary way.
    #[inline]
    pub fn find(&self, id: K) -> Option<&T> {
        let (generation, value) = self.slots.get(id.index())?.as_ref()?;
        (*generation == id.raw().generation).then_some(value)
    }

    #[inline]
    pub fn find_mut(&mut self, id: K) -> Option<&mut T> {
        let (generation, value) = self.slots.get_mut(id.index())?.as_mut()?;
        (*generation == id.raw().generation).then_some(value)
    }

    /// For an id that a caller passed, where a missing object is the caller's error.
    #[inline]
    pub fn get(&self, id: K) -> Result<&T> {
        self.find(id).ok_or_else(|| stale(id))
    }

    #[inline]
    pub fn get_mut(&mut self, id: K) -> Result<&mut T> {
        self.find_mut(id).ok_or_else(|| stale(id))
    }

    /// The object in a slot, for structures that store indices in place of ids.
    #[inline]
    pub fn at(&self, index: usize) -> Option<(K, &T)> {
        let (generation, value) = self.slots.get(index)?.as_ref()?;
        Some((id_of(index, *generation), value))
    }

    /// Every object, in the order of its index.
    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> {
        (0..self.slots.len()).filter_map(|index| self.at(index))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut T)> {
        self.slots.iter_mut().enumerate().filter_map(|(index, slot)| {
            let (generation, value) = slot.as_mut()?;
            Some((id_of(index, *generation), value))
        })
    }

    /// Removes every object and frees the memory, without going back to ids that were handed out.
    pub fn clear(&mut self) {
        (self.slots, self.free) = Default::default();
    }
}

// What snapshots need.
impl<K: Id, T> Arena<K, T> {
    /// An arena as a file describes it. [`check_stored`](Self::check_stored) must pass before it is edited.
    pub fn from_parts(slots: Vec<Option<(Generation, T)>>, free: Vec<u32>, issued: u64) -> Self {
        let kind = PhantomData;
        Self {
            slots,
            free,
            issued,
            kind,
        }
    }

    /// Checks an arena that was read from a snapshot: its free list must name each empty slot once.
    pub fn check_stored(&self, max_slots: usize, sorted_free: &mut Vec<u32>) -> Result<()> {
        sorted_free.clone_from(&self.free);
        sorted_free.sort_unstable();
        let empty = (0..self.slots.len()).filter(|&index| self.slots[index].is_none());
        let is_listed = empty.eq(sorted_free.iter().map(|&index| index as usize));
        snapshot::ensure(is_listed && self.slots.len() <= max_slots, K::NOUN)
    }

    /// Takes on the ids of `source`, with a value made from each of its values.
    ///
    /// `convert` also gets what was in the slot before, so that it can reuse that value's memory.
    #[inline]
    pub fn copy_from<S>(&mut self, source: &Arena<K, S>, mut convert: impl FnMut(K, &S, Option<T>) -> T) {
        self.slots.resize_with(source.slots.len(), || None);
        for (index, (slot, original)) in self.slots.iter_mut().zip(&source.slots).enumerate() {
            let previous = slot.take().map(|(_, value)| value);
            if let Some((generation, value)) = original {
                *slot = Some((*generation, convert(id_of(index, *generation), value, previous)));
            }
        }
        self.free.clone_from(&source.free);
        self.issued = source.issued;
    }

    /// As [`copy_from`](Self::copy_from), without going back to ids that were handed out since the save.
    #[inline]
    pub fn restore_from<S>(&mut self, stored: &Arena<K, S>, convert: impl FnMut(K, &S, Option<T>) -> T) {
        let issued = self.issued.max(stored.issued);
        self.copy_from(stored, convert);
        self.issued = issued;
    }

    /// Adds an object to stored state, under an id that `live` has never handed out either.
    pub fn insert_beside<L>(&mut self, live: &Arena<K, L>, value: T) -> K {
        self.issued = self.issued.max(live.issued);
        self.insert(value)
    }

    /// Removes the objects that `keep` turns down.
    pub fn retain(&mut self, mut keep: impl FnMut(K, &T) -> bool) {
        for index in 0..self.slots.len() {
            if self.at(index).is_some_and(|(id, value)| !keep(id, value)) {
                self.slots[index] = None;
                self.free.push(index as u32);
            }
        }
    }

    /// Moves every object to its index in `values`. Only [`restore_from`](Self::restore_from) may follow.
    pub fn move_out(&mut self, values: &mut Vec<Option<T>>) {
        values.clear();
        values.extend(self.slots.drain(..).map(|slot| slot.map(|(_, value)| value)));
    }
}

impl<'de, K: Id, T: Deserialize<'de>> Deserialize<'de> for Arena<K, T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut arena = Self::default();
        Self::deserialize_in_place(source, &mut arena)?;
        Ok(arena)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(source: D, place: &mut Self) -> Result<(), D::Error> {
        let Self { slots, free, .. } = std::mem::take(place);
        let mut parts = (snapshot::ReusedSlots(slots), free, 0);
        Deserialize::deserialize_in_place(source, &mut parts)?;
        let (snapshot::ReusedSlots(slots), free, issued) = parts;
        *place = Self::from_parts(slots, free, issued);
        Ok(())
    }
}

/// For an id that is known to be live.
impl<K: Id, T> Index<K> for Arena<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: K) -> &T {
        self.find(id).expect("the id is live")
    }
}

impl<K: Id, T> IndexMut<K> for Arena<K, T> {
    #[inline]
    fn index_mut(&mut self, id: K) -> &mut T {
        self.find_mut(id).expect("the id is live")
    }
}

#[inline]
fn id_of<K: Id>(index: usize, generation: Generation) -> K {
    let index = index as u32;
    K::from_raw(RawId { index, generation })
}

#[cold]
fn stale<K: Id>(id: K) -> Error {
    let message = format_args!("{} {:?} does not exist any more", K::NOUN, id.raw());
    Error::new(ErrorKind::StaleId, message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::id::define_id;

    define_id!(ThingId, "thing");

    #[test]
    fn a_removed_id_is_refused_even_when_its_slot_is_used_again() {
        let mut things = Arena::<ThingId, char>::default();
        let first = things.insert('a');
        assert_eq!(things.remove(first), Ok('a'));
        let second = things.insert('b');

        assert_eq!(first.index(), second.index());
        assert_eq!(things.remove(first).unwrap_err().kind(), ErrorKind::StaleId);
        assert_eq!(things[second], 'b');
    }

    #[test]
    fn an_id_from_after_a_save_never_names_anything_after_the_restore() {
        let mut things = Arena::<ThingId, char>::default();
        let kept = things.insert('a');
        let saved = things.clone();
        let lost = things.insert('b');

        things.restore_from(&saved, |_, &thing, _| thing);
        let new = things.insert('c');

        assert_eq!(new.index(), lost.index());
        assert_eq!((things.find(kept), things.find(lost)), (Some(&'a'), None));
    }

    #[test]
    fn ids_survive_being_turned_into_bits() {
        let mut things = Arena::<ThingId, ()>::default();
        for _ in 0..100 {
            let id = things.insert(());
            assert_eq!(ThingId::from_bits(id.to_bits()), Some(id));
        }
        assert_eq!(ThingId::from_bits(0), None);
    }
}
