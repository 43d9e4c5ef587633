//! What a board remembers of the turn in progress.

use crate::fsm::Step;
use crate::grid::Cell;
use crate::tile_enemy::pathing::planner::SearchCounts;
use crate::tile_enemy::{TileActorId, TurnRequest};

/// A turn in progress.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    pub end: u64,
    /// Each cell that has been occupied or freed since the turn began, once for each change.
    pub occupancy_changes: Vec<Cell>,
    pub search_counts: SearchCounts,
    pub pending: Option<PendingRequest>,
    /// Whether `units` play one at a time while the clock stands still, rather than those who are due.
    pub is_by_unit: bool,
    /// The actors whose own turns have yet to end. The last is playing.
    pub units: Vec<TileActorId>,
}

/// An action that waits for the host.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingRequest {
    pub request: TurnRequest,
    pub step: Step,
    pub visited: u32,
}
