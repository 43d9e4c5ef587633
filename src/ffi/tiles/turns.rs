//! Turns, the requests that they stop with, and the answers to those.

use super::{EnemyState, FoewiseCell};
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{out, read};
use crate::ffi::registry::{Session, with_world};
use crate::ffi::status::Outcome;
use crate::ffi::{Code, Flag, FoewiseWorldId, Handle, Status};
use crate::grid::Cell;
use crate::senses::Team;
use crate::tile_enemy::{self, BoardId, TileActorId, TileReason, TurnRequest};

/// How far a turn has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum TurnStatus {
    /// Everyone who was due has acted.
    Finished = 0,
    /// The turn waits for the host to answer the request.
    AwaitingHost = 1,
    /// The turn is very long. Collect the events, and continue it.
    Paused = 2,
    /// The turn waits for the host to answer the board's reactions, and then to continue it.
    Reacting = 3,
}

/// What an enemy does with one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum TurnAction {
    /// Nothing.
    Wait = 0,
    /// A step to a neighbour, or opening the door there.
    Move = 1,
    /// An attack on the enemy's target.
    Attack = 2,
}

/// What an enemy whose behaviour is the host's perceives, and what the built-in behaviour would do.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTurnRequest {
    /// The enemy that is due.
    pub enemy: Handle<TileActorId>,
    /// The nearest foe that the enemy sees, or null.
    pub target: Handle<TileActorId>,
    /// The enemy's state.
    pub state: Code<EnemyState>,
    /// Where the enemy stands.
    pub cell: FoewiseCell,
    /// Where the target stands, if there is one.
    pub target_cell: FoewiseCell,
    /// Whether the target is in attack range, along a clear line.
    pub target_in_reach: Flag,
    /// Whether the enemy has a tile to go to.
    pub remembers: Flag,
    /// Where the enemy last saw a target, or the tile that it is to investigate.
    pub remembered_cell: FoewiseCell,
    /// Whether the enemy's cooldown is over.
    pub attack_ready: Flag,
    /// Whether the enemy is free to move, and not rooted.
    pub can_move: Flag,
    /// The state that the built-in check would leave the enemy in.
    pub built_in_state: Code<EnemyState>,
    /// What the built-in action would do, if the built-in check lets the state hold.
    pub built_in_action: Code<TurnAction>,
    /// Where that action would leave the enemy.
    pub built_in_cell: FoewiseCell,
    /// Why the built-in behaviour would change state, or else why the enemy would wait.
    pub built_in_reason: Code<TileReason>,
}

impl FoewiseTurnRequest {
    fn encode(tag: WorldTag, request: &TurnRequest) -> Self {
        let (action, cell, wait_reason) = match request
            .built_in_action
            .unwrap_or(tile_enemy::TurnAction::Wait(TileReason::None))
        {
            tile_enemy::TurnAction::Wait(reason) => (TurnAction::Wait, request.cell, reason),
            tile_enemy::TurnAction::Move(cell) => (TurnAction::Move, cell, TileReason::None),
            tile_enemy::TurnAction::Attack(_) => (TurnAction::Attack, request.cell, TileReason::None),
        };
        let (state, reason) = request.built_in_change.unwrap_or((request.state, wait_reason));
        Self {
            enemy: tag.handle(request.enemy),
            target: tag.optional_handle(request.target.map(|(target, _)| target)),
            state: request.state.into(),
            cell: request.cell.into(),
            target_cell: request.target.map_or(Cell::ZERO, |(_, cell)| cell).into(),
            target_in_reach: request.target_in_reach.into(),
            remembers: request.remembered.is_some().into(),
            remembered_cell: request.remembered.unwrap_or_default().into(),
            attack_ready: request.attack_ready.into(),
            can_move: request.can_move.into(),
            built_in_state: state.into(),
            built_in_action: Code::new(action as u32),
            built_in_cell: cell.into(),
            built_in_reason: Code::new(reason as u32),
        }
    }
}

/// What the host has an enemy do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum TurnChoice {
    /// Nothing.
    Wait = 0,
    /// The built-in check, and then the built-in action if the state holds.
    BuiltIn = 1,
    /// The built-in action, whatever the built-in check says.
    BuiltInAction = 2,
    /// Hand over to the answer's state, whose behaviour runs at once.
    ChangeState = 3,
    /// Step to the answer's cell, which is a neighbour.
    MoveTo = 4,
    /// Take one step of a cheapest path to the answer's cell.
    MoveTowards = 5,
    /// Attack the answer's target, or the request's if that is null.
    Attack = 6,
    /// Nothing, because the strategy failed.
    Fail = 7,
}

/// The host's answer to a request.
///
/// cbindgen:csharp-internal
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTurnAnswer {
    /// The enemy of the request.
    pub enemy: Handle<TileActorId>,
    /// Whom to attack.
    pub target: Handle<TileActorId>,
    /// What to do.
    pub choice: Code<TurnChoice>,
    /// The state to change to.
    pub state: Code<EnemyState>,
    /// Where to move.
    pub cell: FoewiseCell,
}

impl FoewiseTurnAnswer {
    fn decode(&self, tag: WorldTag) -> Outcome<tile_enemy::TurnChoice> {
        Ok(match self.choice.decode("choice", TurnChoice::from_repr)? {
            TurnChoice::Wait => tile_enemy::TurnChoice::Wait,
            TurnChoice::BuiltIn => tile_enemy::TurnChoice::BuiltIn,
            TurnChoice::BuiltInAction => tile_enemy::TurnChoice::BuiltInAction,
            TurnChoice::ChangeState => {
                tile_enemy::TurnChoice::ChangeState(tile_enemy::EnemyState::new(self.state.0)?)
            }
            TurnChoice::MoveTo => tile_enemy::TurnChoice::MoveTo(self.cell.into()),
            TurnChoice::MoveTowards => tile_enemy::TurnChoice::MoveTowards(self.cell.into()),
            TurnChoice::Attack => tile_enemy::TurnChoice::Attack(tag.optional_id("target", self.target)?),
            TurnChoice::Fail => tile_enemy::TurnChoice::Fail,
        })
    }
}

/// The part that the exports of a turn share.
unsafe fn advance(
    world: FoewiseWorldId,
    out_status: *mut Code<TurnStatus>,
    out_request: *mut FoewiseTurnRequest,
    play: impl FnOnce(&mut Session) -> Outcome<tile_enemy::TurnStatus>,
) -> Status {
    with_world(world, |session| {
        let out_status = unsafe { out("out_status", out_status) }?;
        let out_request = unsafe { out("out_request", out_request) }?;
        let status = match play(session)? {
            tile_enemy::TurnStatus::Finished => TurnStatus::Finished,
            tile_enemy::TurnStatus::Paused => TurnStatus::Paused,
            tile_enemy::TurnStatus::Reacting => TurnStatus::Reacting,
            tile_enemy::TurnStatus::AwaitingHost(request) => {
                out_request.write(FoewiseTurnRequest::encode(session.tag, &request));
                TurnStatus::AwaitingHost
            }
        };
        out_status.write(Code::new(status as u32));
        Ok(())
    })
}

/// Lets `duration` pass on a board, where 100 is an ordinary turn. Every enemy that is due in that time acts.
///
/// The request is written only if the turn stops to ask the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_take_turn(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    duration: i32,
    out_status: *mut Code<TurnStatus>,
    out_request: *mut FoewiseTurnRequest,
) -> Status {
    let play =
        |Session { world, tag, .. }: &mut Session| Ok(world.take_turn(tag.id("board", board)?, duration)?);
    unsafe { advance(world, out_status, out_request, play) }
}

/// Plays the turn of each member of a team, in the order in which they joined the board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_take_team_turn(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    team: u32,
    out_status: *mut Code<TurnStatus>,
    out_request: *mut FoewiseTurnRequest,
) -> Status {
    let play = |Session { world, tag, .. }: &mut Session| {
        Ok(world.take_team_turn(tag.id("board", board)?, Team::new(team)?)?)
    };
    unsafe { advance(world, out_status, out_request, play) }
}

/// Plays one actor's turn, while its board's clock stands still. An enemy walks within its move points, and then
/// attacks if it can. For a target, which the game has moved already, this only ends its turn.
///
/// The actor then gets its move points back, and a turn of its conditions and cooldown has passed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_take_turn(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    out_status: *mut Code<TurnStatus>,
    out_request: *mut FoewiseTurnRequest,
) -> Status {
    let play = |Session { world, tag, .. }: &mut Session| Ok(world.take_unit_turn(tag.id("actor", actor)?)?);
    unsafe { advance(world, out_status, out_request, play) }
}

/// Answers the request that a turn stopped with, and goes on with that turn.
///
/// A choice that the rules do not allow is no error: an event reports it, and the enemy waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_answer_turn(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    answer: *const FoewiseTurnAnswer,
    out_status: *mut Code<TurnStatus>,
    out_request: *mut FoewiseTurnRequest,
) -> Status {
    let play = |session: &mut Session| {
        let board = session.tag.id("board", board)?;
        let answer = unsafe { read("answer", answer) }?;
        let (enemy, choice) = (
            session.tag.id("enemy", answer.enemy)?,
            answer.decode(session.tag)?,
        );
        Ok(session.world.answer_turn(board, enemy, choice)?)
    };
    unsafe { advance(world, out_status, out_request, play) }
}

/// Goes on with a turn that was paused, or gives the request of one that waits, as after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_continue_turn(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    out_status: *mut Code<TurnStatus>,
    out_request: *mut FoewiseTurnRequest,
) -> Status {
    let play = |Session { world, tag, .. }: &mut Session| Ok(world.continue_turn(tag.id("board", board)?)?);
    unsafe { advance(world, out_status, out_request, play) }
}
