//! A map with actors on it, and a clock.

pub(super) mod actor;
pub(super) mod agenda;
pub(super) mod context;
pub(super) mod explored;
mod moves;
mod occupancy;
mod reactions;
pub(super) mod status;
pub(super) mod triggers;
pub(super) mod turn_state;

use super::clock::{Moment, Schedule, TICKS_PER_TURN};
use super::pathing::planner::Planner;
use super::{BoardDef, ONE_TURN, TileActorId};
use crate::grid::{Cell, CellArea, FieldOfView, TileMap};
use crate::id::Id;
use crate::senses::Teams;
use actor::Actor;
use agenda::Agenda;
use explored::Explored;
use occupancy::Occupancy;
use triggers::Triggers;
use turn_state::Turn;

#[derive(Debug)]
pub(super) struct Board {
    pub fingerprint: u64,
    /// The area that counts is the map's, which [`def`](Self::def) fills in.
    pub settings: BoardDef,
    /// The first moment that has not been played.
    pub now: Moment,
    /// How many actors have ever been added to the board.
    pub spawn_count: u64,
    /// Who was hostile to whom when the resting enemies last looked for foes.
    pub teams: Teams,
    pub turn: Option<Turn>,
    pub runtime: Box<BoardRuntime>,
}

/// The part of a board that a snapshot rebuilds, or stores only in part: the map, the indices and the working
/// memory.
#[derive(Debug, Default)]
pub(super) struct BoardRuntime {
    pub map: TileMap,
    pub explored: Explored,
    pub occupancy: Occupancy,
    pub schedule: Schedule,
    pub planner: Planner,
    pub triggers: Triggers,
    pub agenda: Agenda,
    /// Working memory for the tiles of an area attack.
    pub blast_view: FieldOfView,
    /// The previous turn, emptied so that the next one can reuse its memory.
    pub spare_turn: Turn,
    /// Working memory for the actors that a query has found.
    pub actor_scratch: Vec<TileActorId>,
}

impl BoardRuntime {
    /// Adds an enemy to the schedule, or to the watchers if it is resting.
    #[inline]
    pub fn schedule_enemy(&mut self, id: TileActorId, enemy: &Actor) {
        let brain = enemy.brain();
        if !brain.resting {
            self.schedule.push((enemy.due(), id.index() as u32));
        } else if brain.is_watching() {
            self.occupancy
                .add_watcher(enemy.cell, enemy.body.team, brain.def.detection.radius);
        }
    }
}

impl Board {
    pub fn new(def: &BoardDef, map: TileMap) -> Self {
        Self {
            fingerprint: map.fingerprint(),
            settings: *def,
            now: Moment::default(),
            spawn_count: 0,
            teams: Teams::default(),
            turn: None,
            runtime: Box::new(BoardRuntime {
                map,
                occupancy: Occupancy::new(def.area),
                ..BoardRuntime::default()
            }),
        }
    }

    /// The tick at which the turn in progress ends, or else the present one.
    pub fn next_turn_start(&self) -> u64 {
        self.turn.as_ref().map_or(self.now.tick, |turn| turn.end)
    }

    /// Marks a cell as occupied or free. During a turn the change is recorded, so that shared Dijkstra maps
    /// still see the cell as it was.
    #[inline]
    pub fn set_occupied(&mut self, cell: Cell, occupied: bool) {
        self.runtime.map.set_occupied(cell, occupied);
        self.note_occupancy_change(cell);
    }

    /// Hides a change of a cell's occupancy from the shared searches of the turn in progress, if there is one.
    #[inline]
    pub fn note_occupancy_change(&mut self, cell: Cell) {
        if let Some(turn) = &mut self.turn {
            turn.occupancy_changes.push(cell);
            self.runtime.map.toggle_occupancy_change(cell);
        }
    }

    /// The enemy about which the host is being asked.
    pub fn awaited_enemy(&self) -> Option<TileActorId> {
        Some(self.turn.as_ref()?.pending?.request.enemy)
    }

    /// Whether the turn in progress is one of a team or a unit.
    #[inline]
    pub fn is_in_unit_turn(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.is_by_unit)
    }

    /// Whether the clock has taken an enemy from the schedule for an action that has yet to end. One that has
    /// left the board and come back meanwhile is due in a later turn.
    pub fn is_playing(&self, id: TileActorId, enemy: &Actor) -> bool {
        self.awaited_enemy() == Some(id) && !self.is_in_unit_turn() && enemy.due() < self.now
    }

    /// Forgets the turn in progress, if there is one, and keeps its memory for the next.
    pub fn discard_turn(&mut self) {
        if let Some(mut turn) = self.turn.take() {
            for cell in turn.occupancy_changes.drain(..) {
                self.runtime.map.toggle_occupancy_change(cell);
            }
            turn.search_counts.clear();
            turn.units.clear();
            (turn.pending, turn.is_by_unit) = (None, false);
            self.runtime.spare_turn = turn;
        }
        self.runtime.planner.dijkstra_maps.forget();
    }

    pub fn def(&self) -> BoardDef {
        BoardDef {
            area: self.runtime.map.area(),
            ..self.settings
        }
    }

    /// Takes on checked settings, but for their area.
    pub fn set_def(&mut self, def: &BoardDef) {
        self.settings = *def;
        self.runtime.map.set_rules(def.rules);
    }

    pub fn info(&self) -> BoardInfo {
        BoardInfo {
            area: self.runtime.map.area(),
            time: self.now.tick / (TICKS_PER_TURN / ONE_TURN as u64),
            actor_count: self.runtime.occupancy.len(),
            in_turn: self.turn.is_some() || !self.runtime.agenda.is_settled(),
        }
    }
}

/// A board as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardInfo {
    /// The cells of the board's map.
    pub area: CellArea,
    /// The time that has passed on the board, where 100 is one turn.
    pub time: u64,
    /// The number of targets and enemies on the board.
    pub actor_count: usize,
    /// Whether a turn has begun and has yet to end, or a reaction waits or is open.
    pub in_turn: bool,
}
