//! Stuck detection: whether an agent is getting nearer to its goal.
//!
//! Every journey ends because its record can be beaten only so often. An agent that has long failed to beat it
//! is forgiven no more setbacks. It must then gain steadily until it arrives, or else it gives up.

use serde::{Deserialize, Serialize};

use super::Agent;
use crate::crowd::plane::{MAX_MAGNITUDE, greater, lesser};
use crate::crowd::scales::{HELD_UP_SECONDS, PRESSING_SECONDS, SIGHT};

/// An agent gives up when neither it nor anyone in its jam has beaten its record for this many seconds.
const PATIENCE_SECONDS: f32 = 12.0;
/// An agent that others keep passing, or that walks in circles, gives up after this many seconds.
const UTMOST_SECONDS: f32 = 60.0;

/// Progress is measured twice. An agent that has been carried backwards walks freely again long before it is
/// nearer than it has ever been, but only the second shows that its journey will end.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The remaining distance at the agent's last gain, in metres, and the time since then.
    pub mark: f32,
    pub stalled_seconds: f32,
    /// The least remaining distance of the whole journey, in metres.
    pub record: f32,
    /// The time that has brought no new record. Each record makes up for `PATIENCE_SECONDS`, so that one lucky
    /// step does not restart a long struggle.
    pub fruitless_seconds: f32,
    /// The least `fruitless_seconds` of anyone in the same jam.
    pub jammed_seconds: f32,
}

impl Progress {
    pub fn starting_at(remaining: f32) -> Self {
        Self {
            mark: remaining,
            record: remaining,
            ..Self::default()
        }
    }

    /// Goes on with the same journey after a break, which does not count as progress.
    pub fn resume_at(&mut self, remaining: f32) {
        (self.mark, self.stalled_seconds) = (remaining, 0.0);
    }

    /// Whether the agent is overdue with its next gain.
    #[inline]
    pub fn is_held_up(&self) -> bool {
        self.stalled_seconds > HELD_UP_SECONDS
    }

    /// Whether the agent is held up, or is going to and fro.
    #[inline]
    pub fn is_getting_nowhere(&self) -> bool {
        self.is_held_up() || self.jammed_seconds > PRESSING_SECONDS
    }

    pub fn is_sound(&self) -> bool {
        let distances = [self.mark, self.record];
        let times = [self.stalled_seconds, self.fruitless_seconds, self.jammed_seconds];
        let mut numbers = distances.into_iter().chain(times);
        numbers.all(|number| number.abs() <= MAX_MAGNITUDE)
    }
}

impl Agent {
    /// Lets time pass. A gain is half a radius, or less for an agent that could not walk twice that before it
    /// counted as held up.
    #[inline]
    pub(in crate::crowd) fn note_progress(&mut self, remaining: f32, seconds: f32) {
        let target = remaining + 0.5 * lesser(self.speed * HELD_UP_SECONDS, self.def.radius);
        let progress = &mut self.progress;
        // An index, unlike a branch, need not be predicted.
        let choose = |old: f32, new: f32, best: f32| [old, new][usize::from(target < best)];
        progress.stalled_seconds = choose(progress.stalled_seconds + seconds, 0.0, progress.mark);
        progress.mark = choose(progress.mark, remaining, progress.mark);
        let earned = choose(0.0, PATIENCE_SECONDS, progress.record);
        progress.fruitless_seconds = greater(progress.fruitless_seconds + seconds - earned, 0.0);
        progress.jammed_seconds = lesser(progress.jammed_seconds + seconds, progress.fruitless_seconds);
        progress.record = choose(progress.record, remaining, progress.record);
    }

    /// Lets an agent that has been set back by more than its width make gains from where it is now.
    #[inline]
    pub(in crate::crowd) fn forgive_setback(&mut self, remaining: f32) {
        let mark = remaining - 2.0 * self.def.radius;
        if mark > self.progress.mark && !self.is_out_of_patience() {
            self.progress.mark = mark;
        }
    }

    /// Whether the journey should be given up. An agent without speed has been paused, and never gives up.
    #[inline]
    pub(in crate::crowd) fn is_hopeless(&self) -> bool {
        let patience = self.patience();
        self.progress.stalled_seconds > 0.5 * patience
            && (self.progress.jammed_seconds > patience || self.is_out_of_patience())
    }

    /// Whether the agent has gone without a new record for longer than any jam excuses.
    #[inline]
    pub(in crate::crowd) fn is_out_of_patience(&self) -> bool {
        let waited = greater(self.progress.fruitless_seconds, self.progress.stalled_seconds);
        waited > greater(self.patience(), UTMOST_SECONDS)
    }

    /// A slow agent waits as long as it takes to walk as far as it can see.
    #[inline]
    fn patience(&self) -> f32 {
        greater(SIGHT * self.def.radius / self.speed, PATIENCE_SECONDS)
    }
}
