//! The events of boards.

use super::{EnemyState, FoewiseCell};
use crate::ffi::handle::WorldTag;
use crate::ffi::{Code, Handle};
use crate::tile_enemy::{BoardId, TileActorId, TileEvent, TileEventKind, TileReason};

/// One thing that happened on a board. A turn's events are in the order in which they happened.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTileEvent {
    /// Where.
    pub board: Handle<BoardId>,
    /// Who did it.
    pub actor: Handle<TileActorId>,
    /// Whom it attacked, or else the target that it sees, or null.
    pub target: Handle<TileActorId>,
    /// What happened.
    pub kind: Code<TileEventKind>,
    /// Where the actor stood.
    pub from: FoewiseCell,
    /// The tile that it moved to, attacked, opened or called its friends to; otherwise where it stood.
    pub to: FoewiseCell,
    /// Its state before a change; otherwise its state.
    pub previous_state: Code<EnemyState>,
    /// Its state afterwards.
    pub state: Code<EnemyState>,
    /// Why it changed state or did nothing.
    pub reason: Code<TileReason>,
    /// For a cut-off, a bit for each state that handed over.
    pub looping_states: u32,
}

impl FoewiseTileEvent {
    pub(in crate::ffi) fn encode(event: &TileEvent, tag: WorldTag) -> Self {
        Self {
            board: tag.handle(event.board),
            actor: tag.handle(event.actor),
            target: tag.optional_handle(event.target),
            kind: Code::new(event.kind as u32),
            from: event.from.into(),
            to: event.to.into(),
            previous_state: event.previous_state.into(),
            state: event.state.into(),
            reason: Code::new(event.reason as u32),
            looping_states: event.looping_states,
        }
    }
}
