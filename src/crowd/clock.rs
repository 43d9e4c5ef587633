//! Simulated time, and the time slicing of costly work.

use serde::{Deserialize, Serialize};

/// An agent does its costlier work, such as sensing and choosing a heading, only in some steps. Each such
/// step is a *look*, and they are this far apart whatever the tick rate.
pub(super) const LOOK_SECONDS: f32 = 1.0 / 6.0;
/// Agents are divided into this many phases by slot, so that each tick takes an even share of the looks.
const PHASES: u64 = 64;
/// More seconds than any game runs, and few enough that a tick's length is not lost to rounding.
const END_OF_TIME: f64 = 1.0e12;

/// A moment, in seconds since the world was made.
pub(crate) type Time = f64;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub now: Time,
    /// The length of the step that ended now.
    pub seconds: f32,
    previous_phase: u64,
    phase: u64,
    /// Counts ticks, only to tell which poses have changed.
    #[serde(skip)]
    pub tick: u64,
}

impl Clock {
    /// A clock that has stood still at a moment.
    pub fn at(now: Time) -> Self {
        let mut clock = Self {
            now,
            ..Self::default()
        };
        clock.advance(0.0);
        clock
    }

    pub fn advance(&mut self, seconds: f32) {
        self.now += f64::from(seconds);
        self.seconds = seconds;
        self.previous_phase = self.phase;
        self.phase = (self.now * f64::from(PHASES as f32 / LOOK_SECONDS)) as u64;
    }

    #[inline]
    pub fn after(&self, seconds: f32) -> Time {
        self.now + f64::from(seconds)
    }

    #[inline]
    pub fn since(&self, moment: Time) -> f32 {
        (self.now - moment) as f32
    }

    /// Whether this step is a look for the agent in a slot.
    #[inline]
    pub fn is_look_due(&self, slot: usize) -> bool {
        self.is_rare_look_due(slot, 1)
    }

    /// As [`is_look_due`](Self::is_look_due), for one look in `rarity`, which is a power of two.
    #[inline]
    pub fn is_rare_look_due(&self, slot: usize, rarity: u64) -> bool {
        let wait = (slot as u64).wrapping_sub(self.previous_phase) % (PHASES * rarity);
        wait < self.phase.wrapping_sub(self.previous_phase)
    }

    pub fn is_sound(&self) -> bool {
        (0.0..END_OF_TIME).contains(&self.now)
    }
}
