//! The states of a tile enemy, the reasons for what it does, and what can hinder it.

use serde::{Deserialize, Serialize};
use serde_repr::{Deserialize_repr, Serialize_repr};

use crate::limits::MAX_TILE_STATES;
use crate::senses::Stimulus;
use crate::{Error, Result, check};

/// One of the three built-in states, or one of the host's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct EnemyState(u8);

impl EnemyState {
    /// The enemy knows of no target.
    pub const IDLE: Self = Self(0);
    /// The enemy sees a target that it cannot attack yet, or has a tile to investigate.
    pub const CHASE: Self = Self(1);
    /// The enemy can attack its target from where it stands.
    pub const ATTACK: Self = Self(2);

    /// The state with a number from 0 to 31. The host's own start at 3.
    pub fn new(number: u32) -> Result<Self> {
        check::within("state", number, 0..=MAX_TILE_STATES - 1)?;
        Ok(Self(number as u8))
    }

    /// This state's number.
    #[inline]
    pub fn number(self) -> u32 {
        self.0.into()
    }

    /// This state's bit in a mask of states.
    #[inline]
    pub fn bit(self) -> u32 {
        1 << self.0
    }

    pub(super) fn is_built_in(self) -> bool {
        self.0 <= Self::ATTACK.0
    }
}

impl TryFrom<u32> for EnemyState {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        Self::new(number)
    }
}

impl From<EnemyState> for u32 {
    fn from(state: EnemyState) -> Self {
        state.number()
    }
}

/// Why a tile enemy changed state or waited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum TileReason {
    /// There is nothing to explain.
    None = 0,
    /// The enemy has just been added.
    Spawned = 1,
    /// The enemy saw a target.
    SawTarget = 2,
    /// The enemy heard a noise.
    HeardNoise = 3,
    /// The enemy was hurt.
    WasHurt = 4,
    /// The enemy heard a friend's shout.
    HeardShout = 5,
    /// The enemy's target is in range, along a clear line.
    InRange = 6,
    /// The enemy's target is out of range.
    OutOfRange = 7,
    /// The enemy's target is in range, but the line to it is not clear.
    NoClearLine = 8,
    /// The enemy no longer sees a target.
    LostSight = 9,
    /// The enemy's target is so near that the enemy backs away.
    TooClose = 10,
    /// The enemy has no tile left to investigate.
    NothingRemembered = 11,
    /// The enemy's path got no cheaper for as many turns as its patience allows.
    GaveUp = 12,
    /// The game, or one of its strategies, chose this.
    Chosen = 13,
    /// The enemy sees no target.
    NoTarget = 14,
    /// The enemy is asleep.
    Asleep = 15,
    /// Another actor stands on the enemy's next tile.
    TileTaken = 16,
    /// No path leads to the enemy's goal.
    NoPath = 17,
    /// The enemy holds its position.
    Holding = 18,
    /// The enemy is at its preferred distance.
    KeepingDistance = 19,
    /// The enemy has nowhere to flee to.
    Cornered = 20,
    /// The enemy's attack is not ready.
    CoolingDown = 21,
    /// The enemy has announced an attack that has yet to land.
    WindingUp = 22,
    /// The enemy is stunned.
    Stunned = 23,
    /// The enemy is rooted.
    Rooted = 24,
    /// The enemy patrols, but its route has no other waypoint to go to.
    NoRoute = 25,
    /// The tile is not one step away, or the tiles do not allow that step.
    IllegalStep = 26,
    /// The state has no behaviour.
    NoBehaviour = 27,
    /// The enemy's behaviours handed over to each other without end.
    EndlessHandOver = 28,
    /// The enemy's strategy failed.
    StrategyFailed = 29,
    /// The actor was pushed.
    Pushed = 30,
    /// The actor was pulled.
    Pulled = 31,
    /// The actor changed places with another.
    Swapped = 32,
    /// The enemy's next step costs more move points than it has left.
    OutOfMovePoints = 33,
}

impl From<Stimulus> for TileReason {
    fn from(stimulus: Stimulus) -> Self {
        match stimulus {
            Stimulus::Noise => Self::HeardNoise,
            Stimulus::Damage => Self::WasHurt,
            Stimulus::Shout => Self::HeardShout,
        }
    }
}

/// Something that affects an actor for a number of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum TileCondition {
    /// The actor does nothing, and loses any attack that it has announced.
    Stunned = 0,
    /// The actor cannot move.
    Rooted = 1,
    /// The actor sees no target.
    Blind = 2,
    /// No enemy or watcher sees the actor. Area attacks still hit it.
    Hidden = 3,
}
