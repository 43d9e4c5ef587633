//! Typed, generational ids.

use std::fmt::Debug;
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::snapshot;

pub(crate) const INDEX_BITS: u32 = 22;
const GENERATION_BITS: u32 = 26;
/// An id fills this many bits; the C ABI puts its world in the rest of 64.
pub(crate) const ID_BITS: u32 = INDEX_BITS + GENERATION_BITS;

/// Tells apart the objects that have used one slot.
///
/// Generations go on rising across a restore, so that an id is never handed out twice. They therefore
/// differ between a restored run and an unbroken one: nothing may be ordered or seeded by them, and the
/// state hash leaves them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(crate) struct Generation(NonZeroU32);

impl Generation {
    /// The generation of the object that is added after `issued` others.
    pub(crate) fn after(issued: u64) -> Self {
        let wrapped = issued % ((1 << GENERATION_BITS) - 1);
        Self(NonZeroU32::MIN.saturating_add(wrapped as u32))
    }
}

impl Serialize for Generation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        snapshot::unhashed(&self.0, serializer)
    }
}

/// What every kind of id holds.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct RawId {
    pub(crate) index: u32,
    pub(crate) generation: Generation,
}

// A snapshot is full of ids, and the derived reader is not inlined.
impl<'de> Deserialize<'de> for RawId {
    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let (index, generation) = Deserialize::deserialize(source)?;
        Ok(Self { index, generation })
    }
}

impl Debug for RawId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}v{}", self.index, self.generation.0)
    }
}

/// Names one object of a [`World`](crate::World). Once the object is removed, the id is refused.
pub trait Id: Copy + Eq + Debug {
    /// What messages call this kind of object.
    const NOUN: &'static str;

    #[doc(hidden)]
    fn from_raw(raw: RawId) -> Self;

    #[doc(hidden)]
    fn raw(self) -> RawId;

    /// A small number that no other live object of this kind has, for indexing arrays.
    #[inline]
    fn index(self) -> usize {
        self.raw().index as usize
    }

    /// The id as a number that is never zero, for storing beside a snapshot.
    #[inline]
    fn to_bits(self) -> u64 {
        let raw = self.raw();
        u64::from(raw.generation.0.get()) << INDEX_BITS | u64::from(raw.index)
    }

    /// The reverse of [`to_bits`](Id::to_bits).
    #[inline]
    fn from_bits(bits: u64) -> Option<Self> {
        let index = (bits & ((1 << INDEX_BITS) - 1)) as u32;
        let generation = (bits >> INDEX_BITS & ((1 << GENERATION_BITS) - 1)) as u32;
        let generation = Generation(NonZeroU32::new(generation)?);
        Some(Self::from_raw(RawId { index, generation }))
    }
}

/// Defines a kind of id: `define_id!(/** Docs. */ ColliderId, "collider");`
///
/// Ids are not `Ord` on purpose: order by [`Id::index`], which a replay reproduces.
macro_rules! define_id {
    ($(#[$docs:meta])* $name:ident, $noun:literal) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name($crate::id::RawId);

        impl $crate::id::Id for $name {
            const NOUN: &'static str = $noun;

            #[inline]
            fn from_raw(raw: $crate::id::RawId) -> Self {
                Self(raw)
            }

            #[inline]
            fn raw(self) -> $crate::id::RawId {
                self.0
            }
        }
    };
}
pub(crate) use define_id;
