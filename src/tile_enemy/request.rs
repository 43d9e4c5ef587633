//! What a turn asks of the host, and what the host may answer.

use super::{EnemyState, TileActorId, TileReason};
use crate::grid::Cell;

/// What an enemy does with one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnAction {
    /// The enemy does nothing, for this reason.
    Wait(TileReason),
    /// The enemy steps to this neighbouring cell, or opens the door there.
    Move(Cell),
    /// The enemy attacks this actor, in the way that its settings say.
    Attack(TileActorId),
}

/// A request for the host to decide an enemy's action: what the enemy perceives, and what the built-in
/// behaviour would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnRequest {
    /// The enemy that is due.
    pub enemy: TileActorId,
    /// The enemy's state.
    pub state: EnemyState,
    /// The cell on which the enemy stands.
    pub cell: Cell,
    /// The nearest foe that the enemy sees, and that foe's cell.
    pub target: Option<(TileActorId, Cell)>,
    /// Whether the enemy's target is in attack range, along a clear line.
    pub target_in_reach: bool,
    /// The cell where the enemy last saw a target, or the one that it is to investigate.
    pub remembered: Option<Cell>,
    /// Whether the enemy's attack cooldown is over.
    pub attack_ready: bool,
    /// Whether the enemy can move, which it cannot while rooted.
    pub can_move: bool,
    /// The state that the built-in check would change to, and why.
    pub built_in_change: Option<(EnemyState, TileReason)>,
    /// What the built-in action would do, if the built-in check lets the state hold.
    pub built_in_action: Option<TurnAction>,
}

/// The host's answer to a [`TurnRequest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnChoice {
    /// Run the built-in check, and then the built-in action if the state holds.
    BuiltIn,
    /// Run the built-in action, whatever the built-in check says.
    BuiltInAction,
    /// Hand over to a state, whose behaviour runs at once.
    ChangeState(EnemyState),
    /// Step to a neighbour.
    MoveTo(Cell),
    /// Take one step of a cheapest path to any cell.
    MoveTowards(Cell),
    /// Attack an actor, or else the target of the request.
    Attack(Option<TileActorId>),
    /// Do nothing.
    Wait,
    /// Do nothing, because the strategy failed.
    Fail,
}

/// How far a turn has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnStatus {
    /// Everyone who was due has acted.
    Finished,
    /// The turn waits for [`World::answer_turn`](crate::World::answer_turn).
    AwaitingHost(TurnRequest),
    /// The turn is so long that it has paused. Collect the events, and call
    /// [`World::continue_turn`](crate::World::continue_turn).
    Paused,
    /// The turn waits for the game's reactions. Answer each from
    /// [`World::next_reaction`](crate::World::next_reaction), and call
    /// [`World::continue_turn`](crate::World::continue_turn).
    Reacting,
}
