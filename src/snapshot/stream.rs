//! The payload of a snapshot: postcard values, one after another.

use std::cell::Cell;

use postcard::ser_flavors::Flavor;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::in_place::InPlace;
use super::refusal;
use crate::{Error, Result};

thread_local! {
    /// Serde gives a value no context, so this tells [`unhashed`] what the bytes are for.
    static HASHING: Cell<bool> = const { Cell::new(false) };
}

#[inline]
pub(super) fn is_hashing() -> bool {
    HASHING.get()
}

/// Serializes a value that a snapshot needs, but that may differ between two worlds that behave alike.
#[inline]
pub(crate) fn unhashed<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    if is_hashing() {
        serializer.serialize_unit()
    } else {
        value.serialize(serializer)
    }
}

/// A stored field that is [`unhashed`].
#[derive(Default)]
pub(crate) struct Unhashed<T>(pub T);

impl<T: Serialize> Serialize for Unhashed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        unhashed(&self.0, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Unhashed<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        T::deserialize(source).map(Self)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(source: D, place: &mut Self) -> Result<(), D::Error> {
        T::deserialize_in_place(source, &mut place.0)
    }
}

/// Hashes a value, less its [`unhashed`] parts.
pub(crate) fn hash(scratch: &mut Vec<u8>, value: &impl Serialize) -> u64 {
    scratch.clear();
    write(scratch, value, true);
    xxh3_64(scratch)
}

/// Writes a value after what `bytes` holds already.
pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    write(bytes, value, false);
}

fn write(bytes: &mut Vec<u8>, value: &impl Serialize, hashing: bool) {
    HASHING.set(hashing);
    postcard::serialize_with_flavor(value, Appender(bytes)).expect("stored types are serializable");
}

/// postcard's own outputs either own their vector, or copy into it one byte at a time.
struct Appender<'a>(&'a mut Vec<u8>);

impl Flavor for Appender<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most integers take one byte, which is not worth a call to copy memory.
        match bytes {
            &[byte] => self.0.push(byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub(super) fn new(payload: &'a [u8]) -> Self {
        Self { rest: payload }
    }

    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest).map_err(unreadable)?;
        self.rest = rest;
        Ok(value)
    }

    /// Reads over an existing value, so that its lists keep their memory. A refusal leaves it half read.
    pub fn take_into<T: Deserialize<'a>>(&mut self, value: &mut T) -> Result<()> {
        let mut source = postcard::Deserializer::from_bytes(self.rest);
        InPlace(value).deserialize(&mut source).map_err(unreadable)?;
        self.rest = source.finalize().map_err(unreadable)?;
        Ok(())
    }

    /// Checks that everything has been read.
    pub fn finish(self) -> Result<()> {
        super::ensure(self.rest.is_empty(), "trailing")
    }
}

#[cold]
fn unreadable(error: postcard::Error) -> Error {
    match error {
        // The checksum was right, so these are the bytes that were written.
        postcard::Error::SerdeDeCustom => {
            refusal("has a field or a value that this release does not know; it is from a newer Foewise")
        }
        other => refusal(format_args!("cannot be read: {other}")),
    }
}
