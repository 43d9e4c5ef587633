//! Lanes: agents keep right of oncoming traffic, and pass that on to those behind them.

use glam::Vec2;

use super::body::AgentBody;
use crate::crowd::plane::{greater, lesser};
use crate::crowd::scales::SIGHT;

/// An oncoming agent this many radii to the left has been passed already.
const PASSED: f32 = 3.0;
/// This much oncoming traffic makes an agent keep right with half its strength.
const HALF_TRAFFIC: f32 = 0.5;
/// The share of the strength of those in front that an agent takes over.
const PASSED_BACK: f32 = 0.9;
/// At full strength, an agent goes this far to the right for each metre onwards.
const MAX_VEER: f32 = 1.5;

/// The traffic ahead of one agent.
#[derive(Default)]
pub(super) struct Traffic {
    /// The reciprocals of the distances over which oncoming agents fade out, ahead and to the left.
    fading: Vec2,
    oncoming: f32,
    /// The sum of `keep_right` over the agents ahead that go the same way, and their number.
    leaders: (f32, f32),
}

impl Traffic {
    #[inline]
    pub fn new(own: &AgentBody, range: f32) -> Self {
        Self {
            fading: Vec2::new(range, PASSED * own.radius).recip(),
            ..Self::default()
        }
    }

    /// Counts a walker. Its offset is in the frame of the agent's route, and `alignment` is the cosine between
    /// their directions.
    #[inline(always)]
    pub fn add(&mut self, other: &AgentBody, offset: Vec2, alignment: f32, shares_goal: bool) {
        // Products, unlike branches, need not be predicted.
        let is_ahead = offset.x > 0.0;
        let leads = f32::from(is_ahead & (alignment > 0.0));
        self.leaders = (
            self.leaders.0 + leads * other.keep_right(),
            self.leaders.1 + leads,
        );
        let opposes = f32::from(is_ahead & (alignment <= 0.0) & !shares_goal);
        let fade = 1.0 - offset * self.fading;
        self.oncoming -= opposes * alignment * greater(fade.x, 0.0) * greater(lesser(fade.y, 1.0), 0.0);
    }

    /// The agent's next `keep_right`, which moves half way from `previous` to what the traffic asks for.
    #[inline]
    pub fn keep_right(&self, previous: f32) -> f32 {
        let own = self.oncoming / (self.oncoming + HALF_TRAFFIC);
        let passed_back = PASSED_BACK * self.leaders.0 / greater(self.leaders.1, 1.0);
        let next = 0.5 * (previous + greater(own, passed_back));
        // What is too weak to publish has faded out.
        if next < 1.0 / 255.0 { 0.0 } else { next }
    }
}

/// The cosine and sine of the angle by which an agent veers. It veers less as it nears its goal.
#[inline]
pub(super) fn veer(keep_right: f32, remaining: f32, radius: f32) -> Vec2 {
    if keep_right == 0.0 {
        return Vec2::X;
    }
    let fade = lesser(remaining / (SIGHT * radius), 1.0);
    Vec2::new(1.0, -MAX_VEER * keep_right * fade).normalize()
}
