//! Movement: turning a desired velocity into a move along the mesh or over a link.

mod batch;
mod coasting;
mod facing;
mod links;
mod root_motion;
mod sliding;

pub(super) use batch::{Mover, move_all};
