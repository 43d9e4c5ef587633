//! The reactions that wait for the game, and the moves that wait for those reactions.
//!
//! The game's answer to a reaction may cause more, such as a push onto a trap. Those are settled inside that
//! answer, so an open reaction holds back every task that was already waiting.

use std::collections::VecDeque;

use crate::grid::Cell;
use crate::limits::{MAX_OPEN_REACTIONS, MAX_PENDING_EVENTS};
use crate::tile_enemy::{MoveReport, TileActorId, TileReaction};
use crate::{Error, ErrorKind, Result};

#[derive(Debug, Default)]
pub(crate) struct Agenda {
    /// The next is at the front.
    pub tasks: VecDeque<Task>,
    /// The cells of the paths that the moves follow.
    pub path_cells: Vec<Cell>,
    /// The move that ended last.
    pub last_move: Option<MoveReport>,
    /// For each open reaction, outermost first: how many tasks at the back it holds. A snapshot counts an open
    /// reaction as answered, as it does an event that is being handled.
    held_counts: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    React(TileReaction),
    Move(Move),
}

/// A move of several steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub actor: TileActorId,
    /// Where the last step left the actor. If it is elsewhere now, the move is over.
    pub cell: Cell,
    pub steps_taken: i32,
    pub course: Course,
}

/// The steps that a move has yet to take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Course {
    Push {
        origin: Cell,
        distance: i32,
    },
    Pull {
        goal: Cell,
        distance: i32,
    },
    /// A range of the agenda's path cells.
    Path {
        next: u32,
        end: u32,
    },
    Stopped,
}

impl Agenda {
    /// Whether nothing waits, and no reaction is open.
    pub fn is_settled(&self) -> bool {
        self.tasks.is_empty() && self.held_counts.is_empty()
    }

    /// Whether a task waits that no open reaction holds back.
    #[inline]
    pub fn has_task(&self) -> bool {
        self.free_count() > 0
    }

    pub fn add(&mut self, task: Task) {
        self.tasks.insert(self.free_count(), task);
    }

    /// Keeps a path's cells for as long as a move follows them.
    pub fn add_path(&mut self, path: &[Cell]) -> Course {
        let next = self.path_cells.len() as u32;
        self.path_cells.extend_from_slice(path);
        let end = self.path_cells.len() as u32;
        Course::Path { next, end }
    }

    /// Holds back every waiting task until the reaction is closed.
    pub fn open_reaction(&mut self) {
        self.held_counts.push(self.tasks.len());
    }

    pub fn close_reaction(&mut self) -> Result<()> {
        match self.held_counts.pop() {
            Some(_) => Ok(()),
            None => Err(Error::new(
                ErrorKind::WrongState,
                "the board has no open reaction",
            )),
        }
    }

    pub fn ensure_no_open_reaction(&self) -> Result<()> {
        if self.held_counts.is_empty() {
            return Ok(());
        }
        let message = "a turn cannot go on inside a reaction; end the reaction first";
        Err(Error::new(ErrorKind::WrongState, message))
    }

    /// Call it before a move, so that traps that set each other off for ever end in an error.
    pub fn ensure_room(&self) -> Result<()> {
        if self.held_counts.len() >= MAX_OPEN_REACTIONS {
            let message = format_args!("{MAX_OPEN_REACTIONS} reactions are open, each inside the one before");
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        if self.tasks.len() >= MAX_PENDING_EVENTS {
            let message = format_args!("{} reactions are waiting; answer them first", self.tasks.len());
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.tasks.clear();
        self.path_cells.clear();
        self.held_counts.clear();
        self.last_move = None;
    }

    #[inline]
    fn free_count(&self) -> usize {
        self.tasks.len() - self.held_counts.last().unwrap_or(&0)
    }
}
