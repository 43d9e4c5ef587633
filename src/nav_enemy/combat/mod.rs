//! What an enemy does about its target: where it goes, when it attacks, and whom it hits.

mod attack;
mod tactics;
mod turns;

pub(crate) use turns::Ticket;
