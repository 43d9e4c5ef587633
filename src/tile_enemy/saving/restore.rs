//! Putting stored boards and actors back, in time that follows what differs and not the size of the maps.

use super::{RestorePlan, SolverState, stored};
use crate::fsm::Step;
use crate::grid::{Cell, MovementClasses, TileDef};
use crate::id::Id;
use crate::senses::Teams;
use crate::tile_enemy::board::Board;
use crate::tile_enemy::board::actor::{Actor, Brain, Detour, Extras, Memory, Telegraph};
use crate::tile_enemy::board::status::Status;
use crate::tile_enemy::board::turn_state::{PendingRequest, Turn};
use crate::tile_enemy::clock::Moment;
use crate::tile_enemy::{TileEnemyDef, TileEvent, TileTargetDef, Tiles, TurnAction, TurnRequest};

impl Tiles {
    pub(crate) fn restore(
        &mut self,
        section: &stored::Section,
        solver: Option<&SolverState>,
        plan: &mut RestorePlan,
    ) {
        self.find_stayers(section, &mut plan.stays);
        self.clear_boards(&plan.stays);

        self.boards.move_out(&mut plan.present_boards);
        self.boards.restore_from(&section.boards, |id, board, _| {
            let source =
                plan.sources[id.index()].and_then(|source| plan.present_boards[source.index()].take());
            let source = source.expect("each stored board has a source of its own");
            let mut restored = section.restore_board(board, source, &mut plan.undone_edits);
            section.restore_reactions(id, board, &mut restored.runtime);
            restored
        });
        plan.present_boards.clear();
        if let Some(solver) = solver {
            self.restore_solver_state(solver);
        }

        self.actors.restore_from(&section.actors, |_, actor, previous| {
            section.restore_actor(actor, previous)
        });
        self.events.restore(section.events.iter().map(restore_event));
        self.place_actors(&plan.stays);
    }

    /// For each slot of the actors, whether a restore leaves its actor as the board has it, as a rollback
    /// leaves most.
    fn find_stayers(&self, section: &stored::Section, stays: &mut Vec<bool>) {
        stays.clear();
        stays.resize(section.actors.slot_count().max(self.actors.slot_count()), false);
        for (id, saved) in section.actors.iter() {
            let Some(present) = self.actors.find(id) else {
                continue;
            };
            let watcher = present.brain.as_ref().filter(|brain| brain.is_watching());
            stays[id.index()] = (present.board, present.cell) == (saved.board, saved.cell)
                && section
                    .body_of(saved)
                    .is_some_and(|body| body.team == present.body.team)
                && section.watch_radius(saved) == watcher.map(|brain| brain.def.detection.radius)
                && self.boards[saved.board].fingerprint == section.boards[saved.board].fingerprint;
        }
    }

    /// Takes the other actors off their boards, and forgets the turns in progress.
    fn clear_boards(&mut self, stays: &[bool]) {
        for (_, actor) in self.actors.iter().filter(|(id, _)| !stays[id.index()]) {
            let runtime = &mut self.boards[actor.board].runtime;
            if actor.brain.as_ref().is_some_and(Brain::is_watching) {
                runtime.occupancy.remove_watcher(actor.cell, actor.body.team);
            }
            runtime.occupancy.remove(actor.cell);
            runtime.map.set_occupied(actor.cell, false);
        }
        for (_, board) in self.boards.iter_mut() {
            board.discard_turn();
            board.runtime.schedule.retain(|_| false);
            board.runtime.explored.clear();
        }
    }

    fn restore_solver_state(&mut self, solver: &SolverState) {
        for &(id, cell) in &solver.occupancy_changes {
            self.boards[id].note_occupancy_change(cell);
        }
        for &(id, query, count) in &solver.search_counts {
            if let Some(turn) = self.boards.find_mut(id).and_then(|board| board.turn.as_mut()) {
                turn.search_counts.set(query, count);
            }
        }
    }

    fn place_actors(&mut self, stays: &[bool]) {
        for (id, actor) in self.actors.iter() {
            let (board, is_in_place) = (&mut self.boards[actor.board], stays[id.index()]);
            if !is_in_place {
                board.runtime.occupancy.add(actor.cell, actor.body.team, id);
                board.runtime.map.set_occupied(actor.cell, true);
            }
            // The schedule has been emptied, but a watcher that stays is still among the watchers.
            let needs_scheduling = |brain: &Brain| !(is_in_place && brain.resting);
            if actor.brain.as_ref().is_some_and(needs_scheduling) && !board.is_playing(id, actor) {
                board.runtime.schedule_enemy(id, actor);
            }
        }
    }
}

impl stored::Section {
    /// The team and movement of a target or an enemy, or `None` if its row of settings is missing.
    #[inline]
    pub(super) fn body_of(&self, actor: &stored::Actor) -> Option<TileTargetDef> {
        if actor.enemy.is_none() {
            return self.target_settings.find(actor.settings).copied();
        }
        self.enemy_settings.find(actor.settings).map(TileEnemyDef::body)
    }

    /// How far an enemy sees, if it rests until a foe comes into range.
    #[inline]
    pub(super) fn watch_radius(&self, actor: &stored::Actor) -> Option<i32> {
        let enemy = actor.enemy.as_ref().filter(|enemy| enemy.resting)?;
        let def = self.enemy_settings.find(actor.settings)?;
        (!def.sleeps_in(enemy.state)).then_some(def.detection.radius)
    }

    /// Turns `board`, which has the same original tiles, into the stored one.
    fn restore_board(
        &self,
        saved: &stored::Board,
        mut board: Board,
        undone: &mut Vec<(Cell, TileDef)>,
    ) -> Board {
        board.set_def(&self.board_settings.get(saved.settings));
        board.now = restore_moment(saved.now);
        board.spawn_count = saved.spawn_count;
        board.teams = Teams::from_foe_masks(saved.foes);
        board.turn = saved.turn.as_ref().map(|turn| {
            let mut spare = std::mem::take(&mut board.runtime.spare_turn);
            spare.units.extend(self.units.get(turn.units.unwrap_or_default()));
            Turn {
                end: turn.end,
                pending: turn.request.as_ref().map(restore_request),
                is_by_unit: turn.units.is_some(),
                ..spare
            }
        });

        let runtime = &mut *board.runtime;
        let (area, edits) = (runtime.map.area(), self.edits.get(saved.edits));
        let is_saved = |cell: Cell| {
            let offset = cell - area.min;
            edits
                .binary_search_by_key(&(offset.y, offset.x), stored::Edit::order)
                .is_ok()
        };
        undone.clear();
        undone.extend(
            runtime
                .map
                .originals_of_edits()
                .filter(|&(cell, _)| !is_saved(cell)),
        );
        let redone = edits.iter().map(|edit| (area.min + edit.offset, edit.tile()));
        for (cell, tile) in undone.iter().copied().chain(redone) {
            runtime.map.edit(cell, tile);
        }
        for &(index, word) in self.explored.get(saved.explored) {
            runtime.explored.mark_word(area, index as usize, word);
        }
        board
    }

    /// Reuses the memory of the `previous` actor in the same slot.
    #[inline]
    fn restore_actor(&self, actor: &stored::Actor, previous: Option<Actor>) -> Actor {
        let body = self.body_of(actor).expect("the row has been checked");
        let (spare_status, previous_brain) = previous.map_or((None, None), |old| (old.status, old.brain));
        let spare_extras = previous_brain.and_then(|brain| brain.extras);
        Actor {
            board: actor.board,
            cell: actor.cell,
            body,
            order: actor.order,
            status: actor.conditions.as_ref().map(|saved| {
                let mut status = spare_status.unwrap_or_default();
                *status = Status {
                    condition_ends: [saved.stunned, saved.rooted, saved.blind, saved.hidden]
                        .map(restore_moment),
                    points_spent: saved.points_spent,
                    spent_at: saved.spent_at,
                };
                status
            }),
            brain: actor.enemy.as_ref().map(|enemy| {
                self.restore_brain(enemy, self.enemy_settings.get(actor.settings), spare_extras)
            }),
        }
    }

    #[inline]
    fn restore_brain(
        &self,
        enemy: &stored::Enemy,
        def: TileEnemyDef,
        spare_extras: Option<Box<Extras>>,
    ) -> Brain {
        Brain {
            def,
            state: enemy.state,
            reason: enemy.reason,
            wait_reason: enemy.wait_reason,
            target: enemy.target,
            memory: enemy.memory.as_ref().map(|memory| Memory {
                cell: memory.cell,
                cause: memory.cause,
                costs: memory.costs,
                stalled_turns: memory.stalled_turns,
            }),
            due: enemy.due,
            resting: enemy.resting,
            ready: enemy.attack_ready_at,
            home: enemy.home,
            extras: enemy.extras.as_ref().map(|saved| {
                let mut extras = spare_extras.unwrap_or_default();
                self.restore_extras(saved, &mut extras);
                extras
            }),
        }
    }

    fn restore_extras(&self, saved: &stored::Extras, extras: &mut Extras) {
        let mut cells = extras.telegraph.take().map(|old| old.cells).unwrap_or_default();
        extras.telegraph = saved.telegraph.as_ref().map(|telegraph| {
            cells.clear();
            cells.extend_from_slice(self.cells.get(telegraph.cells));
            Telegraph {
                centre: telegraph.centre,
                cells,
                lands: telegraph.lands_at,
            }
        });
        self.cells.get(saved.route).clone_into(&mut extras.route);
        extras.waypoint = saved.next_waypoint;
        extras.detour = saved.detour.as_ref().map(|detour| Detour {
            goal: detour.goal,
            end: detour.end,
        });
        extras.random.clone_from(&saved.random);
    }
}

impl stored::Edit {
    pub(super) fn tile(&self) -> TileDef {
        TileDef::new(MovementClasses(self.movement), self.opaque).with_cost(self.cost)
    }

    /// Edits are sorted by this: row by row.
    pub(super) fn order(&self) -> (i32, i32) {
        (self.offset.y, self.offset.x)
    }
}

fn restore_moment((tick, order): stored::Moment) -> Moment {
    Moment { tick, order }
}

fn restore_request(saved: &stored::Request) -> PendingRequest {
    let request = TurnRequest {
        enemy: saved.enemy,
        state: saved.state,
        cell: saved.cell,
        target: saved.target,
        target_in_reach: saved.target_in_reach,
        remembered: saved.remembered,
        attack_ready: saved.attack_ready,
        can_move: saved.can_move,
        built_in_change: saved.built_in_change,
        built_in_action: saved.built_in_action.map(|action| match action {
            stored::Action::Wait(reason) => TurnAction::Wait(reason),
            stored::Action::Move(cell) => TurnAction::Move(cell),
            stored::Action::Attack(target) => TurnAction::Attack(target),
        }),
    };
    PendingRequest {
        request,
        step: Step {
            hand_overs: saved.hand_overs,
        },
        visited: saved.visited_states,
    }
}

fn restore_event(event: &stored::Event) -> TileEvent {
    TileEvent {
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
