//! What happens on a board.

use serde_repr::{Deserialize_repr, Serialize_repr};

use super::{BoardId, EnemyState, TileActorId, TileReason};
use crate::grid::Cell;

/// What a tile event reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum TileEventKind {
    /// The enemy changed state. The event's reason says why.
    StateChanged = 0,
    /// The actor took a step. The reason says if it was pushed, pulled or swapped.
    Moved = 1,
    /// The enemy attacked the target. An area attack reports this for each foe that it hits.
    Attacked = 2,
    /// The enemy did nothing, and the event's reason says why. An idle enemy that only stands or sleeps does
    /// not report this.
    Waited = 3,
    /// The actor opened a door instead of moving.
    DoorOpened = 4,
    /// The enemy announced an area attack.
    Telegraphed = 5,
    /// The announced attack landed, whether or not anyone was there.
    AreaStruck = 6,
    /// The announced attack will not land.
    TelegraphCancelled = 7,
    /// The enemy called its friends to the target.
    Shouted = 8,
    /// A strategy chose something that is not allowed, so the enemy did nothing.
    IllegalChoice = 9,
    /// Behaviours handed over to each other without end, so the enemy did nothing.
    CutOff = 10,
    /// A push or a pull ended against a tile, or against the target.
    Collided = 11,
    /// The game killed the actor. This is its last event.
    Died = 12,
    /// The actor left this board, for a cell of another.
    ChangedBoard = 13,
}

/// One thing that happened. A turn's events are in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileEvent {
    /// The kind of event.
    pub kind: TileEventKind,
    /// The board on which the event happened.
    pub board: BoardId,
    /// The actor that the event is about.
    pub actor: TileActorId,
    /// The actor that was attacked or collided with, or else the target that the enemy sees.
    pub target: Option<TileActorId>,
    /// The cell on which the actor stood.
    pub from: Cell,
    /// The cell that the actor moved to, attacked, hit, opened or called its friends to; otherwise `from`.
    pub to: Cell,
    /// The enemy's state before a change; otherwise `state`.
    pub previous_state: EnemyState,
    /// The enemy's state after the event.
    pub state: EnemyState,
    /// Why the enemy changed state or did nothing, or what forced the actor to move.
    pub reason: TileReason,
    /// For a cut-off, the [bits](EnemyState::bit) of the states that handed over.
    pub looping_states: u32,
}

/// How an attempt to move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum MoveResult {
    /// The actor is on the new tile.
    Moved = 0,
    /// The actor opened a door, and stayed where it was.
    OpenedDoor = 1,
    /// The tile is not one step away, or the tiles do not allow that step.
    Blocked = 2,
    /// Another actor stands on the tile.
    Occupied = 3,
    /// The actor is stunned or rooted.
    Immobile = 4,
    /// The step costs more move points than the actor has left.
    OutOfMovePoints = 5,
    /// A reaction stopped, moved or removed the actor.
    Interrupted = 6,
    /// The move goes on once its reactions have been answered. The C# methods never return this.
    Underway = 7,
}

/// How a push, a pull or a walk along a path ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveReport {
    /// `Moved` if the actor went the whole way, or else what stopped it.
    pub result: MoveResult,
    /// The cell to which the move took the actor.
    pub cell: Cell,
    /// The number of steps that the actor took.
    pub steps: i32,
    /// The cell that was `Blocked` or `Occupied`; otherwise `cell`.
    pub hit_cell: Cell,
    /// The actor that stood in the way.
    pub hit_actor: Option<TileActorId>,
}
