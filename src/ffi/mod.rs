//! The C ABI: guards and conversions, and no rules. `docs/c-api.md` states its conventions.
//!
//! `cargo xtask generate` writes the header and the C# declarations from the items here, and from every
//! `#[repr(u32)]` enum that they name. It does not expand macros, so ABI items are written longhand.
//! A `FoewiseThing` that is named here but not declared is generated into `mirrors.rs`, with `encode` and
//! `decode`, from the library's `Thing`. Only structs that differ from the library's are written by hand.
//!
//! Every export has the same safety contract: each pointer is null, or valid for the call for as many
//! elements as its count says, and no output overlaps another argument.

#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod events;
mod fingerprint;
mod handle;
mod interaction;
mod lanes;
#[rustfmt::skip]
mod mirrors;
mod loading;
mod nav;
mod navmesh;
mod pointers;
mod registry;
mod saving;
mod status;
mod teams;
mod tiles;
mod values;
mod world;

pub use events::*;
pub use fingerprint::*;
pub use handle::*;
pub use interaction::*;
pub use loading::*;
pub use mirrors::*;
pub use nav::*;
pub use navmesh::*;
pub use saving::*;
pub use status::*;
pub use teams::*;
pub use tiles::*;
pub use values::*;
pub use world::*;
