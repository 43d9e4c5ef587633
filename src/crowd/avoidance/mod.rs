//! Avoidance: how agents get past each other.
//!
//! A few times a second, an agent *looks* round and picks a course. In every step, its *contacts* then limit
//! and push it. Both read only the bodies that agents published when the step began.

mod body;
mod contact;
mod contact_pair;
mod detour;
mod grid_matches;
mod headings;
mod lanes;
mod look;
mod neighbours;
mod proximity_grid;
mod survey;

pub(super) use body::AgentBody;
pub(super) use contact::Contacts;
pub(super) use contact_pair::{SMOOTHING_SECONDS, free_stride, seconds_alone};
pub(super) use look::{Look, Outcome};
pub(super) use neighbours::{Footprint, Neighbours};
pub(super) use survey::may_skip_looks;
