//! Pushes, pulls and walks along a path, a step at a time, so that the game can react between steps.

use std::ops::ControlFlow::{self, Break, Continue};

use super::agenda::{Course, Move, Task};
use super::context::BoardContext;
use crate::grid::{Cell, MovementClasses};
use crate::tile_enemy::{MoveReport, MoveResult, TileActorId, TileEvent, TileEventKind, TileReason};

impl BoardContext<'_> {
    pub fn start_move(&mut self, actor: TileActorId, course: Course) -> MoveReport {
        self.run_move(Move {
            actor,
            cell: self.actors[actor].cell,
            steps_taken: 0,
            course,
        })
    }

    /// Takes steps until the move ends, or has to wait for a reaction.
    pub fn run_move(&mut self, mut moving: Move) -> MoveReport {
        loop {
            let step = self.advance_move(&mut moving);
            let agenda = &mut self.board.runtime.agenda;
            if let Break(report) = step {
                return *agenda.last_move.insert(report);
            }
            if agenda.has_task() {
                agenda.add(Task::Move(moving));
                return moving.report(MoveResult::Underway);
            }
        }
    }

    /// Drops an enemy's plans that start from its cell, because the game is moving it.
    pub fn displace(&mut self, id: TileActorId, reason: TileReason) {
        let Some(brain) = &mut self.actors[id].brain else {
            return;
        };
        brain.end_detour();
        if brain.def.area_pattern.starts_at_attacker() {
            self.cancel_telegraph(id, reason);
        }
    }

    pub fn report_move(&mut self, id: TileActorId, from: Cell, to: Cell, reason: TileReason) {
        self.events.push(TileEvent {
            from,
            to,
            reason,
            ..self.event(TileEventKind::Moved, id)
        });
    }

    fn advance_move(&mut self, moving: &mut Move) -> ControlFlow<MoveReport> {
        let cell = moving.cell;
        if self.find(moving.actor).is_none_or(|actor| actor.cell != cell) {
            return Break(moving.report(MoveResult::Interrupted));
        }
        match moving.course {
            Course::Stopped => Break(moving.report(MoveResult::Interrupted)),
            Course::Push { distance, .. } | Course::Pull { distance, .. }
                if moving.steps_taken >= distance =>
            {
                Break(moving.report(MoveResult::Moved))
            }
            Course::Push { origin, .. } => {
                let to = self.map().neighbour_away_from(cell, origin);
                self.force_step(moving, to, TileReason::Pushed)
            }
            Course::Pull { goal, .. } => {
                let to = self.map().neighbour_towards(cell, goal);
                if cell == goal || to == goal && self.map().is_occupied(goal) {
                    return Break(moving.report(MoveResult::Moved));
                }
                self.force_step(moving, to, TileReason::Pulled)
            }
            Course::Path { next, end } => self.follow_path(moving, next, end),
        }
    }

    /// Moves an actor onto any tile that some movement class could cross, or reports what it hits.
    fn force_step(&mut self, moving: &mut Move, to: Cell, reason: TileReason) -> ControlFlow<MoveReport> {
        let (id, from) = (moving.actor, moving.cell);
        let is_open = self
            .map()
            .can_step(from, to, MovementClasses(u8::MAX).without_doors());
        let blocker = self.board.runtime.occupancy.occupant(to).filter(|_| is_open);
        if !is_open || blocker.is_some() {
            self.events.push(TileEvent {
                target: blocker,
                to,
                reason,
                ..self.event(TileEventKind::Collided, id)
            });
            return Break(moving.blocked(to, blocker));
        }
        self.displace(id, reason);
        self.report_move(id, from, to, reason);
        self.land(moving, to, 1);
        Continue(())
    }

    /// Takes the next step of a path. Allies on the way are passed together with the free tile after them, so
    /// that no reaction finds two actors on one tile.
    fn follow_path(&mut self, moving: &mut Move, next: u32, end: u32) -> ControlFlow<MoveReport> {
        let (id, now) = (moving.actor, self.board.now);
        if next >= end {
            return Break(moving.report(MoveResult::Moved));
        }
        let actor = &self.actors[id];
        if actor.is_immobile(now) {
            return Break(moving.report(MoveResult::Immobile));
        }
        let (mut to, mut price, mut after) = (moving.cell, 0, next);
        loop {
            let from = std::mem::replace(&mut to, self.path_cell(after));
            after += 1;
            if !self.map().can_step(from, to, actor.body.movement) {
                return Break(moving.blocked(to, None));
            }
            price += self.map().step_price(from, to);
            match self.board.runtime.occupancy.occupant(to) {
                None => break,
                Some(other) if after < end && self.are_allies(id, other) => {}
                blocker => return Break(moving.blocked(to, blocker)),
            }
        }
        let points = actor.body.move_points;
        if !actor.can_afford(points, price, now) {
            return Break(moving.report(MoveResult::OutOfMovePoints));
        }

        self.displace(id, TileReason::Chosen);
        self.open_door(id, to);
        self.actors[id].spend(points, price, now);
        let mut from = moving.cell;
        for index in next..after {
            let passed = self.path_cell(index);
            self.report_move(id, std::mem::replace(&mut from, passed), passed, TileReason::None);
        }
        moving.course = Course::Path { next: after, end };
        self.land(moving, to, (after - next) as i32);
        Continue(())
    }

    fn land(&mut self, moving: &mut Move, to: Cell, steps: i32) {
        self.relocate(moving.actor, to);
        self.note_move(moving.actor, moving.cell, to);
        moving.cell = to;
        moving.steps_taken = moving.steps_taken.saturating_add(steps);
    }

    fn path_cell(&self, index: u32) -> Cell {
        self.board.runtime.agenda.path_cells[index as usize]
    }

    fn are_allies(&self, first: TileActorId, second: TileActorId) -> bool {
        let [first, second] = [first, second].map(|id| self.actors[id].body.team);
        !self.board.teams.is_hostile(first, second) && !self.board.teams.is_hostile(second, first)
    }
}

impl Move {
    fn report(&self, result: MoveResult) -> MoveReport {
        MoveReport {
            result,
            cell: self.cell,
            steps: self.steps_taken,
            hit_cell: self.cell,
            hit_actor: None,
        }
    }

    fn blocked(&self, hit_cell: Cell, hit_actor: Option<TileActorId>) -> MoveReport {
        let result = hit_actor.map_or(MoveResult::Blocked, |_| MoveResult::Occupied);
        MoveReport {
            hit_cell,
            hit_actor,
            ..self.report(result)
        }
    }
}
