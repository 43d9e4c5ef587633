//! What snapshots are made of: the envelope, records, lists and tables of settings.
//!
//! Each system declares its stored types in `stored.rs`, apart from its live ones. Its `saving.rs` has three
//! steps. `capture` copies the live state into the stored types. `check_stored` checks stored state that has
//! been read, and changes nothing. `restore` copies it back, and cannot fail. Where a level can change under a
//! saved game, the system's `loading.rs` fits the stored state to the present level before the check.
//!
//! Stored state is of two kinds. Durable state is what every later release reads: ids, places, goals, states,
//! timers, random streams and edits. Solver state, such as polygon numbers and routes, is read only by the
//! engine revision that wrote it, so its types may change freely.

mod envelope;
pub(crate) mod in_place;
mod lists;
mod matching;
pub(crate) mod records;
mod settings_table;
mod stream;

pub use matching::Match;

pub(crate) use envelope::{open, seal};
pub(crate) use in_place::{InlineList, ReusedSlots};
pub(crate) use lists::{ListRange, Lists};
pub(crate) use matching::pair_up;
pub(crate) use records::{Original, record};
pub(crate) use settings_table::{SettingsRow, SettingsTable};
pub(crate) use stream::{Reader, Unhashed, append, hash, unhashed};

use std::fmt::Display;

use crate::{Error, ErrorKind, Result};

#[cold]
pub(crate) fn refusal(cause: impl Display) -> Error {
    Error::new(ErrorKind::BadSnapshot, format_args!("the snapshot {cause}"))
}

/// The refusal of a snapshot whose checksum is right but whose `part` no world could have written.
#[cold]
pub(crate) fn impossible(part: &str) -> Error {
    refusal(format_args!("holds impossible {part} data"))
}

#[inline]
pub(crate) fn ensure(is_sound: bool, part: &str) -> Result<()> {
    if is_sound { Ok(()) } else { Err(impossible(part)) }
}
