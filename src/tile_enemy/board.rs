//! A map with actors on it, and a clock.

use serde::{Deserialize, Serialize};

use super::actor::Actor;
use super::clock::{Moment, Schedule, TICKS_PER_TURN};
use super::planner::Planner;
use super::roster::Roster;
use super::turn::Turn;
use super::{BoardDef, TileActorId};
use crate::grid::{Cell, CellArea, StepRules, TileMap, set_bits};
use crate::id::{Id, define_id};
use crate::senses::Teams;

define_id!(
    /// Names a board.
    BoardId,
    "board"
);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Board {
    pub fingerprint: u64,
    pub rules: StepRules,
    pub search_range: i32,
    /// The first moment that has not been played.
    pub now: Moment,
    /// How many actors have ever been added.
    pub arrivals: u64,
    /// Who was hostile to whom when the resting enemies last looked round.
    pub teams: Teams,
    pub turn: Option<Turn>,
    #[serde(skip)]
    pub stage: Box<Stage>,
}

/// The part of a board that a snapshot rebuilds, or stores only in part.
#[derive(Debug, Default)]
pub(super) struct Stage {
    pub map: TileMap,
    pub explored: Explored,
    pub roster: Roster,
    pub schedule: Schedule,
    pub planner: Planner,
    /// The last turn, emptied, whose memory the next one uses.
    pub spare_turn: Turn,
    /// Actors that a query has found, for as long as they are being dealt with.
    pub found: Vec<TileActorId>,
}

impl Stage {
    /// Enters an enemy in the schedule, or among the resting.
    #[inline]
    pub fn enrol(&mut self, id: TileActorId, enemy: &Actor) {
        let brain = enemy.brain();
        if !brain.resting {
            self.schedule.push((enemy.due(), id.index() as u32));
        } else if brain.is_watching() {
            self.roster
                .add_watcher(enemy.cell, enemy.team, brain.def.detection.radius);
        }
    }
}

impl Board {
    pub fn new(def: &BoardDef, map: TileMap) -> Self {
        Self {
            fingerprint: map.fingerprint(),
            rules: def.rules,
            search_range: def.search_range,
            now: Moment::default(),
            arrivals: 0,
            teams: Teams::default(),
            turn: None,
            stage: Box::new(Stage {
                map,
                roster: Roster::new(def.area),
                ..Stage::default()
            }),
        }
    }

    /// The tick at which the turn in progress ends, or else the present one.
    pub fn next_turn_start(&self) -> u64 {
        self.turn.as_ref().map_or(self.now.tick, |turn| turn.end)
    }

    /// Marks a cell as taken or as free, in a way that this turn's shared searches do not notice.
    #[inline]
    pub fn set_occupied(&mut self, cell: Cell, occupied: bool) {
        self.stage.map.set_occupied(cell, occupied);
        if let Some(turn) = &mut self.turn {
            turn.changed_hands.push(cell);
            self.stage.map.toggle_changed_hands(cell);
        }
    }

    pub fn info(&self) -> BoardInfo {
        BoardInfo {
            area: self.stage.map.area(),
            time: self.now.tick / (TICKS_PER_TURN / super::ONE_TURN as u64),
            actor_count: self.stage.roster.len(),
            in_turn: self.turn.is_some(),
        }
    }
}

/// A board as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardInfo {
    /// The cells of its map.
    pub area: CellArea,
    /// The time that has passed on it, where 100 is one turn.
    pub time: u64,
    /// The number of targets and enemies on it.
    pub actor_count: usize,
    /// Whether a turn has begun and has yet to end.
    pub in_turn: bool,
}

/// The tiles that the player has seen: a bit for each, row by row, allocated when the first is marked.
#[derive(Debug, Default)]
pub(super) struct Explored {
    words: Vec<u64>,
}

impl Explored {
    pub fn contains(&self, area: CellArea, cell: Cell) -> bool {
        let is_set = |index: usize| {
            self.words
                .get(index / 64)
                .is_some_and(|word| word >> (index % 64) & 1 != 0)
        };
        area.contains(cell) && is_set(area.index_of(cell))
    }

    #[inline]
    pub fn mark(&mut self, area: CellArea, cell: Cell) {
        let index = area.index_of(cell);
        self.mark_word(area, index / 64, 1 << (index % 64));
    }

    #[inline]
    pub fn mark_word(&mut self, area: CellArea, index: usize, bits: u64) {
        if self.words.is_empty() {
            self.words = vec![0; area.cell_count().div_ceil(64)];
        }
        self.words[index] |= bits;
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The words that are not zero, with their indices.
    pub fn marked_words(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..)
            .zip(self.words.iter().copied())
            .filter(|&(_, word)| word != 0)
    }

    pub fn cells(&self, area: CellArea) -> impl Iterator<Item = Cell> {
        let indices = self
            .marked_words()
            .flat_map(|(index, word)| set_bits(word).map(move |bit| index as i32 * 64 + bit as i32));
        indices.map(move |index| area.min + Cell::new(index % area.size.x, index / area.size.x))
    }
}
