//! Teams, and which of them fight each other.

use serde::{Deserialize, Serialize};

use crate::limits::MAX_TEAMS;
use crate::settings::Word;
use crate::{Error, Result, check};

/// One of 32 teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Team(u8);

impl Team {
    /// The team that targets join by default.
    pub const PLAYERS: Self = Self(0);
    /// The team that enemies join by default.
    pub const MONSTERS: Self = Self(1);

    /// The team with a number from 0 to 31.
    pub fn new(number: u32) -> Result<Self> {
        check::within("team", number, 0..=MAX_TEAMS - 1)?;
        Ok(Self(number as u8))
    }

    /// This team's number.
    #[inline]
    pub fn number(self) -> u32 {
        u32::from(self.0)
    }

    /// This team's bit in a mask of teams.
    #[inline]
    pub fn bit(self) -> u32 {
        1 << self.0
    }
}

impl TryFrom<u32> for Team {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        Self::new(number)
    }
}

impl From<Team> for u32 {
    fn from(team: Team) -> Self {
        team.number()
    }
}

impl Word for Team {
    fn to_word(self) -> u32 {
        self.number()
    }

    fn from_word(_: &str, word: u32) -> Result<Self> {
        Self::new(word)
    }
}

/// Who attacks whom. At first, every team is hostile to every other team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Teams {
    foes: [u32; MAX_TEAMS as usize],
}

impl Default for Teams {
    fn default() -> Self {
        Self {
            foes: std::array::from_fn(|team| !(1 << team)),
        }
    }
}

impl Teams {
    /// Teams from the mask of each team's foes.
    pub(crate) fn from_foe_masks(foes: [u32; MAX_TEAMS as usize]) -> Self {
        Self { foes }
    }

    pub(crate) fn foe_masks(&self) -> [u32; MAX_TEAMS as usize] {
        self.foes
    }

    /// Sets whether members of `team` pick members of `other` as targets. The reverse is set separately.
    pub fn set_hostile(&mut self, team: Team, other: Team, hostile: bool) {
        let foes = &mut self.foes[usize::from(team.0)];
        if hostile {
            *foes |= other.bit();
        } else {
            *foes &= !other.bit();
        }
    }

    /// Sets whether the members of two teams pick each other as targets, in both directions.
    pub fn set_mutually_hostile(&mut self, team: Team, other: Team, hostile: bool) {
        self.set_hostile(team, other, hostile);
        self.set_hostile(other, team, hostile);
    }

    /// Whether members of `team` pick members of `other` as targets.
    #[inline]
    pub fn is_hostile(&self, team: Team, other: Team) -> bool {
        self.foes_of(team) & other.bit() != 0
    }

    /// The mask of the teams that `team` is hostile to.
    #[inline]
    pub fn foes_of(&self, team: Team) -> u32 {
        self.foes[usize::from(team.0)]
    }
}
