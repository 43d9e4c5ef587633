//! The game's commands that move an actor by more than one ordinary step.

use super::board::agenda::{Course, Task};
use super::board::context::BoardContext;
use super::{BoardId, MoveReport, MoveResult, TileActorId, TileEventKind, TileReason, Tiles};
use crate::grid::Cell;
use crate::limits::{MAX_MAP_SIDE, MAX_TILES};
use crate::senses::Teams;
use crate::{Error, ErrorKind, Result, check};

impl Tiles {
    /// Forces an actor up to `distance` tiles away from `origin`, whatever its conditions and classes. A wall,
    /// a closed door or another actor stops it.
    pub fn push(&mut self, actor: TileActorId, origin: Cell, distance: i32) -> Result<MoveReport> {
        check::within("distance", distance, 0..=MAX_MAP_SIDE)?;
        let mut context = self.context_of_mover(actor)?;
        if context.actors[actor].cell == origin {
            let requirement = "another cell, which gives the push a direction";
            return Err(Error::invalid("origin", "the actor's own cell", requirement));
        }
        Ok(context.start_move(actor, Course::Push { origin, distance }))
    }

    /// Forces an actor up to `distance` tiles towards `goal`, as a [push](Self::push) does. It ends on that cell,
    /// or beside it if another actor stands there.
    pub fn pull(&mut self, actor: TileActorId, goal: Cell, distance: i32) -> Result<MoveReport> {
        check::within("distance", distance, 0..=MAX_MAP_SIDE)?;
        let mut context = self.context_of_mover(actor)?;
        Ok(context.start_move(actor, Course::Pull { goal, distance }))
    }

    pub(crate) fn move_along(
        &mut self,
        actor: TileActorId,
        path: &[Cell],
        teams: &Teams,
    ) -> Result<MoveReport> {
        let mut context = self.context_of_mover(actor)?;
        let path = path.strip_prefix(&[context.actors[actor].cell]).unwrap_or(path);
        let agenda = &mut context.board.runtime.agenda;
        if agenda.tasks.is_empty() {
            agenda.path_cells.clear();
        }
        check::count("cells of paths", agenda.path_cells.len() + path.len(), MAX_TILES)?;
        let course = agenda.add_path(path);
        context.sync_teams(teams);
        Ok(context.start_move(actor, course))
    }

    /// From a reaction: ends the push, pull or walk along a path that an actor is in the middle of.
    pub fn stop_moving(&mut self, actor: TileActorId) -> Result<()> {
        for task in &mut self.context_of(actor)?.board.runtime.agenda.tasks {
            if let Task::Move(moving) = task
                && moving.actor == actor
            {
                moving.course = Course::Stopped;
            }
        }
        Ok(())
    }

    /// How the board's latest push, pull or walk along a path ended. Ask after the reactions of one that was
    /// [underway](MoveResult::Underway).
    pub fn last_move(&self, board: BoardId) -> Result<MoveReport> {
        let report = self.boards.get(board)?.runtime.agenda.last_move;
        report.ok_or_else(|| Error::new(ErrorKind::WrongState, "no move has ended on the board"))
    }

    /// Makes two actors of one board change places, at any distance and whatever their conditions. The result is
    /// `Blocked` if either could not stand on the other's tile.
    pub fn swap(&mut self, actor: TileActorId, other: TileActorId) -> Result<MoveResult> {
        self.actors.get(other)?;
        let mut context = self.context_of_mover(actor)?;
        if other == actor || context.find(other).is_none() {
            let requirement = "another actor of the same board";
            return Err(Error::invalid("other", format_args!("{other:?}"), requirement));
        }
        let (here, there) = (context.actors[actor].cell, context.actors[other].cell);
        let moves = [(actor, here, there), (other, there, here)];
        let fits = |&(id, _, to): &(TileActorId, Cell, Cell)| {
            context.map().tile(to).holds(context.actors[id].body.movement)
        };
        if !moves.iter().all(fits) {
            return Ok(MoveResult::Blocked);
        }
        for (id, from, to) in moves {
            context.displace(id, TileReason::Swapped);
            context.report_move(id, from, to, TileReason::Swapped);
            context.unplace(id);
            context.actors[id].cell = to;
        }
        context.place(actor);
        context.place(other);
        for (id, from, to) in moves {
            context.note_move(id, from, to);
        }
        Ok(MoveResult::Moved)
    }

    /// Puts an actor on a free tile of another board, which sets off no reaction. It keeps its id, settings,
    /// conditions and cooldown. An enemy forgets its target, its route and any attack that it has announced.
    pub fn change_board(&mut self, actor: TileActorId, board: BoardId, cell: Cell) -> Result<()> {
        if self.actors.get(actor)?.board == board {
            return self.teleport(actor, cell);
        }
        self.events.ensure_room()?;
        let movement = self.actors[actor].body.movement;
        self.context(board)?.check_standing_room(cell, movement)?;

        let mut old = self.context_of(actor)?;
        old.cancel_telegraph(actor, TileReason::None);
        old.report(TileEventKind::ChangedBoard, actor, cell);
        old.unplace(actor);
        let watch = old.board.runtime.triggers.take_watch_of(actor);
        let (old_now, old_start) = (old.board.now, old.board.next_turn_start());

        let mut new = self.context(board)?;
        new.board.runtime.triggers.watches.extend(watch);
        new.board.spawn_count += 1;
        let arrival = &mut new.actors[actor];
        (arrival.board, arrival.cell, arrival.order) = (board, cell, new.board.spawn_count);
        arrival.change_clock(old_now, new.board.now);
        if let Some(brain) = &mut arrival.brain {
            brain.change_board(cell, old_start, new.board.next_turn_start());
            new.schedule_enemy(actor);
        }
        new.place(actor);
        Ok(())
    }

    pub(super) fn context_of_mover(&mut self, actor: TileActorId) -> Result<BoardContext<'_>> {
        self.events.ensure_room()?;
        let context = self.context_of(actor)?;
        context.board.runtime.agenda.ensure_room()?;
        Ok(context)
    }
}
