//! Foewise decides three things for a game: what the interact button acts on, what turn-based enemies do
//! on tiles, and what real-time enemies do on a navmesh. The game keeps health, inventory and animation.
//!
//! Everything lives in a [`World`]. Units, axes and angles are Unity's: metres, seconds and degrees, with
//! Y up and +Z forward. A call that returns an [`Error`] has changed nothing, and the same calls give the
//! same bits on every platform.

mod arena;
mod check;
pub mod crowd;
mod error;
mod events;
// Hidden from rustdoc alone: the compiler asks for no doc comments in a hidden module.
#[cfg_attr(doc, doc(hidden))]
pub mod ffi;
mod fsm;
pub mod grid;
mod id;
pub mod interact;
pub mod limits;
pub mod nav_enemy;
pub mod navmesh;
mod order;
mod random;
pub mod senses;
mod settings;
mod snapshot;
pub mod spatial;
pub mod tile_enemy;
mod workers;
mod world;

pub use error::{Error, ErrorKind, Result};
pub use glam;
pub use id::Id;
pub use snapshot::Match;
pub use world::{LevelMatches, LoadReport, RunningTick, World, WorldDef};
