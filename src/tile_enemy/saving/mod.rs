//! Boards and actors in snapshots and saved games.

mod capture;
mod check;
mod loading;
mod reactions;
mod restore;
pub(crate) mod stored;

pub use loading::TileAdjustment;

use rustc_hash::FxHashSet;

use super::BoardId;
use super::board::Board;
use super::pathing::goal::PathQuery;
use crate::grid::{Cell, TileDef};
use crate::snapshot::record;

record! {
    /// What turns that are in progress need, besides their durable state, to go on bit for bit.
    #[derive(Default)]
    pub(crate) struct SolverState {
        occupancy_changes: Vec<(BoardId, Cell)>,
        search_counts: Vec<(BoardId, PathQuery, u8)>,
    }
}

/// What the check of stored boards works out for their restore, and the working memory of both.
#[derive(Default)]
pub(crate) struct RestorePlan {
    /// By the index of each stored board: the present board that was made from the same tiles.
    sources: Vec<Option<BoardId>>,
    spare_boards: Vec<BoardId>,
    /// The indices of a board and a cell, for each actor.
    occupied: FxHashSet<(u32, u32)>,
    /// By the index of each actor: whether the restore leaves it as its board has it.
    stays: Vec<bool>,
    /// Holds the present boards while they change slots.
    present_boards: Vec<Option<Board>>,
    undone_edits: Vec<(Cell, TileDef)>,
}
