//! Reading stored values over the ones that were read last, so that lists keep their memory.
//!
//! Serde reads an `Option` into a new value even when asked to read in place, and copies it several times on its
//! way. For large records, that would be a third of a restore's time.

use std::fmt::{self, Formatter};
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use serde::Serialize;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

/// Reads over an existing value, so that its lists keep their memory.
pub(crate) struct InPlace<'a, T>(pub &'a mut T);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for InPlace<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        T::deserialize_in_place(source, self.0)
    }
}

/// Picks how a record's field is read. Rust prefers the inherent `seed` of an optional field to this one.
pub(crate) trait Seed: Sized {
    #[inline]
    fn seed(self) -> Self {
        self
    }
}

impl<T> Seed for InPlace<'_, T> {}

impl<'a, T> InPlace<'a, Option<T>> {
    #[inline]
    pub fn seed(self) -> Slot<'a, T> {
        Slot(self.0)
    }
}

/// An `ArrayVec` that is read in place. A plain one is read into a new value, and then copied whole.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct InlineList<T, const N: usize>(pub ArrayVec<T, N>);

impl<T, const N: usize> Deref for InlineList<T, N> {
    type Target = ArrayVec<T, N>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for InlineList<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for InlineList<T, N> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        ArrayVec::deserialize(source).map(Self)
    }

    #[inline]
    fn deserialize_in_place<D: Deserializer<'de>>(source: D, place: &mut Self) -> Result<(), D::Error> {
        source.deserialize_seq(place)
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for &mut InlineList<T, N> {
    type Value = ();

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "a list of up to {N} items")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<(), A::Error> {
        self.clear();
        while let Some(item) = source.next_element()? {
            self.try_push(item)
                .map_err(|_| A::Error::custom("a list is too long"))?;
        }
        Ok(())
    }
}

/// Is read as a `Vec<Option<T>>` is.
pub(crate) struct ReusedSlots<T>(pub Vec<Option<T>>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ReusedSlots<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Vec::deserialize(source).map(Self)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(source: D, place: &mut Self) -> Result<(), D::Error> {
        source.deserialize_seq(place)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for &mut ReusedSlots<T> {
    type Value = ();

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("a list of slots")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<(), A::Error> {
        for index in 0..self.0.len() {
            if source.next_element_seed(Slot(&mut self.0[index]))?.is_none() {
                self.0.truncate(index);
                return Ok(());
            }
        }
        while let Some(slot) = source.next_element()? {
            self.0.push(slot);
        }
        Ok(())
    }
}

/// Reads over an optional value.
pub(crate) struct Slot<'a, T>(&'a mut Option<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Slot<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_option(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Slot<'_, T> {
    type Value = ();

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("a slot")
    }

    #[inline]
    fn visit_none<E>(self) -> Result<(), E> {
        *self.0 = None;
        Ok(())
    }

    #[inline]
    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        match self.0 {
            Some(value) => T::deserialize_in_place(source, value),
            None => T::deserialize(source).map(|value| *self.0 = Some(value)),
        }
    }
}
