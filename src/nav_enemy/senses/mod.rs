//! What an enemy perceives: which target to go after, whether it can get at that, and when it has lost it.

mod choice;
mod host_reach;
mod reach;
mod stands;
mod tracking;

pub(crate) use reach::Access;
