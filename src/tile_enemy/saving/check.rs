//! Whether stored boards and actors are ones that a game on this level could have made.

use super::{RestorePlan, SolverState, stored};
use crate::grid::{Cell, CellArea};
use crate::limits::MAX_ACTION_COST;
use crate::tile_enemy::clock::{END_OF_TIME, TICKS_PER_TURN};
use crate::tile_enemy::turn::MAX_WATCH_RADIUS;
use crate::tile_enemy::{BoardId, ONE_TURN, Tiles};
use crate::{Id, Result, snapshot};

/// No count of spawns or time that lies ahead gets near this, and sums with it cannot overflow.
const SANE_BOUND: u64 = END_OF_TIME + END_OF_TIME / 2;
const LONGEST_TURN: u64 = (MAX_ACTION_COST / ONE_TURN) as u64 * TICKS_PER_TURN;

impl Tiles {
    pub(crate) fn check_stored(
        &self,
        section: &stored::Section,
        solver: Option<&SolverState>,
        plan: &mut RestorePlan,
    ) -> Result<()> {
        self.find_sources(section, plan)?;
        let area_of = |id: BoardId| {
            let source = (*plan.sources.get(id.index())?).filter(|_| section.boards.contains(id))?;
            Some(self.boards[source].runtime.map.area())
        };

        for (id, board) in section.boards.iter() {
            let is_sound = area_of(id).is_some_and(|area| section.is_map_sound(board, area));
            snapshot::ensure(is_sound, "tile map")?;
            snapshot::ensure(section.is_board_sound(id, board), "board")?;
        }
        plan.occupied.clear();
        for (_, actor) in section.actors.iter() {
            let area = area_of(actor.board).filter(|&area| section.is_actor_sound(actor, area));
            let place = area.map(|area| (actor.board.index() as u32, area.index_of(actor.cell) as u32));
            snapshot::ensure(
                place.is_some_and(|place| plan.occupied.insert(place)),
                "tile actor",
            )?;
        }
        let mut changes = solver.iter().flat_map(|solver| &solver.occupancy_changes);
        let is_on_map =
            |&(board, cell): &(BoardId, Cell)| area_of(board).is_some_and(|area| area.contains(cell));
        snapshot::ensure(changes.all(is_on_map), "turn")
    }

    /// Pairs each stored board with a present one that was made from the same tiles, by id where it can.
    fn find_sources(&self, section: &stored::Section, plan: &mut RestorePlan) -> Result<()> {
        let keeps_id = |id| match (self.boards.find(id), section.boards.find(id)) {
            (Some(present), Some(stored)) => present.fingerprint == stored.fingerprint,
            _ => false,
        };
        let spare = &mut plan.spare_boards;
        spare.clear();
        spare.extend(self.boards.iter().map(|(id, _)| id).filter(|&id| !keeps_id(id)));

        plan.sources.clear();
        plan.sources.resize(section.boards.slot_count(), None);
        for (id, board) in section.boards.iter() {
            let has_same_tiles = |&other: &BoardId| self.boards[other].fingerprint == board.fingerprint;
            let source = if keeps_id(id) {
                id
            } else if let Some(place) = spare.iter().position(has_same_tiles) {
                spare.remove(place)
            } else {
                return Err(snapshot::refusal(
                    "is of another level: no board of this world was made from the tiles of one that it holds",
                ));
            };
            plan.sources[id.index()] = Some(source);
        }
        Ok(())
    }
}

impl stored::Section {
    fn is_map_sound(&self, board: &stored::Board, area: CellArea) -> bool {
        let offsets = CellArea::new(Cell::ZERO, area.size);
        let edits = self.edits.get(board.edits);
        let is_inside = |&(index, word): &(u32, u64)| {
            word != 0 && u64::from(index) * 64 + u64::from(word.ilog2()) < area.cell_count() as u64
        };
        edits.is_sorted_by(|first, next| first.order() < next.order())
            && edits
                .iter()
                .all(|edit| offsets.contains(edit.offset) && edit.tile().check().is_ok())
            && self.explored.get(board.explored).iter().all(is_inside)
    }

    fn is_board_sound(&self, id: BoardId, board: &stored::Board) -> bool {
        let (now, _) = board.now;
        // A strategy may have sent its enemy to another board.
        let can_answer = |actor: &stored::Actor| {
            actor.board != id || actor.enemy.as_ref().is_some_and(|enemy| !enemy.resting)
        };
        let is_turn_sound = |turn: &stored::Turn| {
            let awaited = turn
                .request
                .as_ref()
                .and_then(|request| self.actors.find(request.enemy));
            turn.end.checked_sub(now).is_some_and(|left| left <= LONGEST_TURN)
                && awaited.is_none_or(can_answer)
        };
        self.board_settings.contains(board.settings)
            && now <= END_OF_TIME
            && board.spawn_count < SANE_BOUND
            && board.turn.as_ref().is_none_or(is_turn_sound)
    }

    #[inline]
    fn is_actor_sound(&self, actor: &stored::Actor, area: CellArea) -> bool {
        let board = &self.boards[actor.board];
        let are_conditions_sound = |ends: &stored::Conditions| {
            [ends.stunned, ends.rooted, ends.blind, ends.hidden]
                .iter()
                .all(|&(tick, _)| tick < SANE_BOUND)
        };
        area.contains(actor.cell)
            && self.body_of(actor).is_some()
            && actor.order <= board.spawn_count
            && actor.conditions.as_ref().is_none_or(are_conditions_sound)
            && self
                .watch_radius(actor)
                .is_none_or(|radius| radius <= MAX_WATCH_RADIUS)
            && actor
                .enemy
                .as_ref()
                .is_none_or(|enemy| self.is_enemy_sound(enemy, board, area))
    }

    #[inline]
    fn is_enemy_sound(&self, enemy: &stored::Enemy, board: &stored::Board, area: CellArea) -> bool {
        let (now, _) = board.now;
        area.contains(enemy.home)
            && enemy
                .memory
                .as_ref()
                .is_none_or(|memory| area.contains(memory.cell))
            && enemy
                .extras
                .as_ref()
                .is_none_or(|extras| self.are_extras_sound(extras, area))
            && enemy.due < SANE_BOUND
            && (enemy.resting || enemy.due >= now)
    }

    fn are_extras_sound(&self, extras: &stored::Extras, area: CellArea) -> bool {
        let route = self.cells.get(extras.route);
        let telegraphed = extras
            .telegraph
            .iter()
            .flat_map(|telegraph| self.cells.get(telegraph.cells));
        let is_inside = |detour: &stored::Detour| area.contains(detour.goal) && area.contains(detour.end);
        route.iter().chain(telegraphed).all(|&cell| area.contains(cell))
            && extras.detour.as_ref().is_none_or(is_inside)
            && (extras.next_waypoint == 0 || (extras.next_waypoint as usize) < route.len())
    }
}
