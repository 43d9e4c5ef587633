//! Raising reactions, and handing them to the game one at a time.

use super::agenda::Task;
use super::context::BoardContext;
use super::triggers::Watch;
use crate::grid::Cell;
use crate::tile_enemy::{TileActorId, TileCondition, TileReaction, TileReactionKind};

impl BoardContext<'_> {
    /// Raises the reactions to a move that has just been made.
    #[inline]
    pub fn note_move(&mut self, id: TileActorId, from: Cell, to: Cell) {
        if self.board.runtime.triggers.notice_moves() {
            self.set_off_triggers(id, from, to);
        }
    }

    #[inline]
    pub fn note_hit(&mut self, attacker: TileActorId, victim: TileActorId, to: Cell) {
        if self.board.runtime.triggers.on_attacks {
            let from = self.actors[attacker].cell;
            self.raise(TileReaction {
                victim: Some(victim),
                ..self.reaction(TileReactionKind::AttackLanded, attacker, from, to)
            });
        }
    }

    /// Goes on with the waiting moves until a reaction is next, and gives that reaction without opening it.
    #[inline]
    pub fn waiting_reaction(&mut self) -> Option<TileReaction> {
        while self.board.runtime.agenda.has_task() {
            match self.board.runtime.agenda.tasks[0] {
                Task::React(reaction) if self.still_applies(&reaction) => return Some(reaction),
                Task::React(_) => _ = self.board.runtime.agenda.tasks.pop_front(),
                Task::Move(unfinished) => {
                    self.board.runtime.agenda.tasks.pop_front();
                    self.run_move(unfinished);
                }
            }
        }
        None
    }

    fn set_off_triggers(&mut self, id: TileActorId, from: Cell, to: Cell) {
        for (kind, cell) in [
            (TileReactionKind::LeftTile, from),
            (TileReactionKind::EnteredTile, to),
        ] {
            let mark = self.board.runtime.triggers.mark(cell);
            if mark != 0 {
                self.raise(TileReaction {
                    mark,
                    ..self.reaction(kind, id, from, to)
                });
            }
        }
        for index in 0..self.board.runtime.triggers.watches.len() {
            let watch = self.board.runtime.triggers.watches[index];
            let kind = match (self.covers(watch, from), self.covers(watch, to)) {
                (false, false) => continue,
                (false, true) => TileReactionKind::EnteredArea,
                (true, false) => TileReactionKind::LeftArea,
                (true, true) => TileReactionKind::MovedInArea,
            };
            let mut reaction = self.reaction(kind, id, from, to);
            match watch {
                Watch::Fixed { mark, .. } => reaction.mark = mark,
                Watch::Kept { watcher, .. } => reaction.watcher = Some(watcher),
            }
            self.raise(reaction);
        }
    }

    fn covers(&self, watch: Watch, cell: Cell) -> bool {
        match watch {
            Watch::Fixed { area, .. } => area.contains(cell),
            Watch::Kept { watcher, range } => self.find(watcher).is_some_and(|watcher| {
                range.contains(cell - watcher.cell) && self.map().has_line_of_sight(watcher.cell, cell)
            }),
        }
    }

    /// An earlier reaction may have killed the actor, or stunned the watcher.
    fn still_applies(&self, reaction: &TileReaction) -> bool {
        self.find(reaction.victim.unwrap_or(reaction.actor)).is_some()
            && reaction
                .watcher
                .is_none_or(|watcher| self.notices(watcher, reaction.actor))
    }

    fn notices(&self, watcher_id: TileActorId, mover_id: TileActorId) -> bool {
        let (Some(watcher), Some(mover)) = (self.find(watcher_id), self.find(mover_id)) else {
            return false;
        };
        let now = self.board.now;
        watcher_id != mover_id
            && self.board.teams.is_hostile(watcher.body.team, mover.body.team)
            && !mover.has_condition(TileCondition::Hidden, now)
            && !watcher.has_condition(TileCondition::Stunned, now)
            && !watcher.has_condition(TileCondition::Blind, now)
            && !watcher.brain.as_ref().is_some_and(|brain| brain.is_asleep())
    }

    fn reaction(&self, kind: TileReactionKind, actor: TileActorId, from: Cell, to: Cell) -> TileReaction {
        TileReaction {
            kind,
            board: self.id,
            actor,
            victim: None,
            watcher: None,
            from,
            to,
            mark: 0,
        }
    }

    fn raise(&mut self, reaction: TileReaction) {
        self.board.runtime.agenda.add(Task::React(reaction));
    }
}
