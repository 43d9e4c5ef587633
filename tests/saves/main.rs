//! Saved games: files of earlier releases open whole, and a load fits a save to a level that has changed.
//!
//! Never replace a file in `fixtures/`. They stand for the saves that players have.

// The scene sets fields one by one, so that it compiles unchanged when a struct gains one.
#![allow(clippy::field_reassign_with_default)]

mod boards;
mod bytes;
mod colliders;
mod facts;
mod first_release;
mod horde_level;
mod late_navmesh;
mod levels;
mod navmeshes;
mod patches;
mod refusals;
mod rich;
mod rich_fixtures;
