//! The way through the crowd that an agent chose when it last looked round.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::gait::Drift;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Side {
    #[default]
    Neither,
    Left,
    Right,
}

impl Side {
    /// The side to which an angle with this sine turns.
    #[inline]
    pub fn of(sine: f32) -> Self {
        match sine {
            0.0 => Self::Neither,
            ..0.0 => Self::Right,
            _ => Self::Left,
        }
    }

    /// The sign of the angles that turn to this side.
    #[inline]
    pub fn sign(self) -> f32 {
        [0.0, 1.0, -1.0][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::of(-self.sign())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Course {
    /// The unit direction along the route, as of the last step.
    pub direction: Vec2,
    /// The cosine and sine of the angle from `direction` to the agent's heading. On a detour, the angle is
    /// from +X instead.
    pub turn: Vec2,
    /// The side on which the agent passes those in its way.
    pub side: Side,
    /// Whether the agent is circling others that it cannot move.
    pub is_detour: bool,
    /// Whether the agent walks into those who stand in its way, and no longer round them.
    pub shoulders: bool,
    /// The width of the mesh in metres, while the agent slips through those for whom that is too narrow.
    pub bottleneck: Option<f32>,
    /// Whether anyone was at hand, which hides those further off.
    pub is_hemmed_in: bool,
    /// Whether the agent presses on the backs of those in front. Otherwise it keeps a gap.
    pub presses: bool,
    /// Whether others have been in the agent's way since it last got anywhere.
    pub is_hindered: bool,
    /// How strongly the agent keeps right, from 0 to 1.
    pub keep_right: f32,
    pub memory: Memory,
}

/// What an agent remembers of its surroundings after it has stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// The free distance ahead when the agent stopped behind others, in metres.
    pub last_opening: f32,
    /// Whether others were still walking round the agent when it stopped.
    pub was_among_walkers: bool,
    /// How often the agent has set out again in vain: to its place, or to a goal that it had given up.
    pub retries: u8,
    pub drift: Drift,
}

impl Course {
    pub const STRAIGHT: Self = Self {
        direction: Vec2::ZERO,
        turn: Vec2::X,
        side: Side::Neither,
        is_detour: false,
        shoulders: false,
        bottleneck: None,
        is_hemmed_in: false,
        presses: false,
        is_hindered: false,
        keep_right: 0.0,
        memory: Memory {
            last_opening: 0.0,
            was_among_walkers: false,
            retries: 0,
            drift: Drift::NONE,
        },
    };

    /// The unit direction in which the agent wants to walk.
    #[inline]
    pub fn heading(&self) -> Vec2 {
        if self.is_detour {
            self.turn
        } else {
            self.turn.rotate(self.direction)
        }
    }

    #[inline]
    pub fn slips(&self) -> bool {
        self.bottleneck.is_some()
    }

    pub fn is_sound(&self) -> bool {
        let is_short = |vector: Vec2| vector.length_squared() < 1.1;
        is_short(self.direction)
            && is_short(self.turn)
            && (0.0..=1.0).contains(&self.keep_right)
            && self.memory.last_opening.is_finite()
    }
}
