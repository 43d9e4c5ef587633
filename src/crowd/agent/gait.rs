//! What an agent remembers of its last moves, so that it neither shakes nor shuffles on the spot.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::crowd::clock::{Clock, LOOK_SECONDS, Time};
use crate::crowd::scales::{HELD_UP_SECONDS, SLACK};

/// A move of less than this many metres is too short for a player to see its direction.
const VISIBLE_MOVE: f32 = 0.005;

/// Keeps an agent from turning back more often than it looks round, whatever pushes it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gait {
    /// The agent's last visible move.
    last_move: Vec2,
    /// The time until which the agent may not turn back again.
    steady_until: Time,
}

impl Gait {
    /// Notes a move, unless it turns back too soon. Returns whether the agent may make it.
    #[inline(always)]
    pub fn admits(&mut self, moved: Vec2, clock: &Clock) -> bool {
        let is_visible = moved.length_squared() >= VISIBLE_MOVE * VISIBLE_MOVE;
        if is_visible & (moved.dot(self.last_move) < 0.0) {
            if clock.now < self.steady_until {
                return false;
            }
            self.steady_until = clock.after(LOOK_SECONDS);
        }
        self.last_move = if is_visible { moved } else { self.last_move };
        true
    }
}

/// Whether an agent with nowhere to go is getting anywhere as it is pushed about.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Drift {
    /// Where the agent was `seconds` ago.
    from: Vec2,
    seconds: f32,
    /// Whether the agent has moved noticeably since it was last at rest.
    pub is_real: bool,
}

impl Drift {
    pub const NONE: Self = Self {
        from: Vec2::ZERO,
        seconds: 0.0,
        is_real: false,
    };

    /// Notes a step, and returns whether the agent has been on one spot for long enough to come to rest.
    pub fn is_wedged(&mut self, position: Vec2, radius: f32, seconds: f32) -> bool {
        let has_moved = self.seconds > 0.0 && position.distance(self.from) > SLACK * 2.0 * radius;
        if has_moved || self.seconds == 0.0 {
            (self.from, self.seconds) = (position, 0.0);
        }
        self.is_real |= has_moved;
        self.seconds += seconds;
        self.seconds > HELD_UP_SECONDS
    }
}
