//! The lengths and times that several of the crowd's rules share. Lengths are in radii, so that the same rules
//! serve agents of every size.

/// An agent this many radii from a point is as near as it needs to be. It walks this wide of a corner.
pub(super) const NEAR: f32 = 0.3;
/// An agent looks at most this many radii ahead.
pub(super) const SIGHT: f32 = 12.0;
/// An agent presses this share of its width into one that is in its way. Two agents therefore fit side by side
/// in that much less than their widths.
pub(super) const SOFTNESS: f32 = 0.1;
/// An overlap of less than this share of an agent's width pushes nobody, so that a crowd can come to rest.
pub(super) const SLACK: f32 = 0.01;
/// An agent is at a point when it is this near, in metres.
pub(super) const TOLERANCE: f32 = 0.02;

/// An agent that has got no further for this many seconds is held up, and begins to press on.
pub(super) const HELD_UP_SECONDS: f32 = 0.5;
/// After this many seconds, pressing on has failed, and the agent tries another way to get by.
pub(super) const PRESSING_SECONDS: f32 = 1.0;
/// The agent gives each of those ways this many seconds.
pub(super) const TRYING_SECONDS: f32 = 2.0;
/// An agent sets out again by itself at most this often in vain, so that every crowd comes to rest.
pub(super) const MAX_RETRIES: u8 = 6;

/// The least distance between the centres of two agents that are pressed together.
#[inline(always)]
pub(super) fn pressed_distance(radius: f32, other_radius: f32) -> f32 {
    (1.0 - SOFTNESS) * (radius + other_radius)
}
