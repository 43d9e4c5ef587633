//! Overlaps and casts. The broad phase lists candidates, and the narrow phase tests each exactly.

pub(super) mod batch;
pub(super) mod cast;
pub(super) mod hits;
mod narrow_phase;
pub(super) mod nearby;
pub(super) mod overlap;
mod sight_and_ground;
mod sorting;
pub(super) mod surface;
pub(super) mod visible_part;
pub(super) mod wedge;
