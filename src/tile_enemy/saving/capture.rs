//! Copying boards and actors into their stored types.

use super::{SolverState, stored};
use crate::grid::{Cell, TileDef};
use crate::id::Id;
use crate::snapshot::{Lists, SettingsRow};
use crate::tile_enemy::board::Board;
use crate::tile_enemy::board::actor::{Actor, Brain, Extras};
use crate::tile_enemy::board::turn_state::PendingRequest;
use crate::tile_enemy::clock::Moment;
use crate::tile_enemy::{BoardDef, TileEvent, Tiles, TurnAction};

impl Tiles {
    pub(crate) fn capture(&self, section: &mut stored::Section, solver: &mut SolverState) {
        section.board_settings.clear();
        section.edits.clear();
        section.explored.clear();
        section.cells.clear();
        section.marks.clear();
        section.watches.clear();
        section.tasks.clear();
        section.units.clear();
        let mut boards = std::mem::take(&mut section.boards);
        boards.copy_from(&self.boards, |_, board, _| section.capture_board(board));
        section.boards = boards;

        section.target_settings.clear();
        section.enemy_settings.clear();
        section.actors.copy_from(&self.actors, |_, actor, _| {
            let settings = match &actor.brain {
                Some(brain) => section.enemy_settings.add(&brain.def),
                None => section.target_settings.add(&actor.body),
            };
            capture_actor(actor, settings, &mut section.cells)
        });

        section.events.clear();
        section.events.extend(self.events.iter().map(capture_event));
        self.capture_solver_state(solver);
    }

    fn capture_solver_state(&self, solver: &mut SolverState) {
        solver.occupancy_changes.clear();
        solver.search_counts.clear();
        for (id, board) in self.boards.iter() {
            let Some(turn) = &board.turn else { continue };
            let changes = turn.occupancy_changes.iter().map(|&cell| (id, cell));
            solver.occupancy_changes.extend(changes);
            let counts = turn.search_counts.iter().map(|(query, count)| (id, query, count));
            solver.search_counts.extend(counts);
        }
        // The counts come out of a hash map, whose order must not reach the state hash.
        solver
            .search_counts
            .sort_unstable_by_key(|&(board, query, _)| (board.index(), query));
    }
}

impl stored::Section {
    /// Adds a board's settings and lists to this section, and gives the rest.
    pub(super) fn capture_board(&mut self, board: &Board) -> stored::Board {
        let (map, explored) = (&board.runtime.map, &board.runtime.explored);
        let area = map.area();
        let settings = BoardDef {
            area: Default::default(),
            ..board.def()
        };
        let edits = map
            .edits()
            .map(|(cell, tile)| stored::Edit::new(cell - area.min, tile));
        stored::Board {
            fingerprint: board.fingerprint,
            settings: self.board_settings.add(&settings),
            now: capture_moment(board.now),
            spawn_count: board.spawn_count,
            foes: board.teams.foe_masks(),
            turn: board.turn.as_ref().map(|turn| stored::Turn {
                end: turn.end,
                request: turn.pending.as_ref().map(capture_request),
                units: turn
                    .is_by_unit
                    .then(|| self.units.add(turn.units.iter().copied())),
            }),
            area: Some([area.min, area.size]),
            edits: self.edits.add(edits),
            explored: self.explored.add(explored.marked_words()),
            reactions: self.capture_reactions(&board.runtime),
        }
    }
}

impl stored::Edit {
    pub(super) fn new(offset: Cell, tile: TileDef) -> Self {
        Self {
            offset,
            movement: tile.movement.0,
            opaque: tile.opaque,
            cost: tile.cost,
        }
    }
}

fn capture_moment(moment: Moment) -> stored::Moment {
    (moment.tick, moment.order)
}

fn capture_request(
    PendingRequest {
        request,
        step,
        visited,
    }: &PendingRequest,
) -> stored::Request {
    stored::Request {
        enemy: request.enemy,
        state: request.state,
        cell: request.cell,
        target: request.target,
        target_in_reach: request.target_in_reach,
        remembered: request.remembered,
        attack_ready: request.attack_ready,
        can_move: request.can_move,
        built_in_change: request.built_in_change,
        built_in_action: request.built_in_action.map(|action| match action {
            TurnAction::Wait(reason) => stored::Action::Wait(reason),
            TurnAction::Move(cell) => stored::Action::Move(cell),
            TurnAction::Attack(target) => stored::Action::Attack(target),
        }),
        hand_overs: step.hand_overs,
        visited_states: *visited,
    }
}

#[inline]
fn capture_actor(actor: &Actor, settings: SettingsRow, cells: &mut Lists<Cell>) -> stored::Actor {
    stored::Actor {
        board: actor.board,
        cell: actor.cell,
        order: actor.order,
        conditions: actor.status.as_deref().map(|status| {
            let [stunned, rooted, blind, hidden] = status.condition_ends.map(capture_moment);
            stored::Conditions {
                stunned,
                rooted,
                blind,
                hidden,
                points_spent: status.points_spent,
                spent_at: status.spent_at,
            }
        }),
        settings,
        enemy: actor.brain.as_ref().map(|brain| capture_enemy(brain, cells)),
    }
}

#[inline]
fn capture_enemy(brain: &Brain, cells: &mut Lists<Cell>) -> stored::Enemy {
    stored::Enemy {
        state: brain.state,
        reason: brain.reason,
        wait_reason: brain.wait_reason,
        target: brain.target,
        memory: brain.memory.map(|memory| stored::Memory {
            cell: memory.cell,
            cause: memory.cause,
            costs: memory.costs,
            stalled_turns: memory.stalled_turns,
        }),
        due: brain.due,
        resting: brain.resting,
        attack_ready_at: brain.ready,
        home: brain.home,
        extras: brain
            .extras
            .as_deref()
            .map(|extras| capture_extras(extras, cells)),
    }
}

fn capture_extras(extras: &Extras, cells: &mut Lists<Cell>) -> stored::Extras {
    stored::Extras {
        telegraph: extras.telegraph.as_ref().map(|telegraph| stored::Telegraph {
            centre: telegraph.centre,
            cells: cells.add(telegraph.cells.iter().copied()),
            lands_at: telegraph.lands,
        }),
        route: cells.add(extras.route.iter().copied()),
        next_waypoint: extras.waypoint,
        random: extras.random.clone(),
        detour: extras.detour.map(|detour| stored::Detour {
            goal: detour.goal,
            end: detour.end,
        }),
    }
}

fn capture_event(event: &TileEvent) -> stored::Event {
    stored::Event {
        kind: event.kind,
        board: event.board,
        actor: event.actor,
        target: event.target,
        from: event.from,
        to: event.to,
        previous_state: event.previous_state,
        state: event.state,
        reason: event.reason,
        looping_states: event.looping_states,
    }
}
