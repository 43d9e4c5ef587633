//! What the game may answer while a turn or a move is being decided.

use serde_repr::{Deserialize_repr, Serialize_repr};

use super::{BoardId, TileActorId};
use crate::grid::Cell;

/// What a reaction is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum TileReactionKind {
    /// The actor has moved onto a marked tile.
    EnteredTile = 0,
    /// The actor has moved off a marked tile.
    LeftTile = 1,
    /// The actor has moved into a watched area.
    EnteredArea = 2,
    /// The actor has moved out of a watched area.
    LeftArea = 3,
    /// The actor has moved from one tile of a watched area to another.
    MovedInArea = 4,
    /// The actor's attack has landed on the victim.
    AttackLanded = 5,
}

/// Something that has just happened, and that the game may answer before anything else does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileReaction {
    /// The kind of reaction.
    pub kind: TileReactionKind,
    /// The board on which it happened.
    pub board: BoardId,
    /// The actor that moved or attacked.
    pub actor: TileActorId,
    /// The actor that was attacked.
    pub victim: Option<TileActorId>,
    /// The actor that watches the area, unless the area is a fixed one.
    pub watcher: Option<TileActorId>,
    /// The cell that the actor moved or attacked from.
    pub from: Cell,
    /// The cell that the actor moved to or attacked.
    pub to: Cell,
    /// The game's number for the tile or the fixed area; otherwise zero.
    pub mark: u32,
}
