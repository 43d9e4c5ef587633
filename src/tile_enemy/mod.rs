//! Turn-based enemies on tiles.
//!
//! A board is a [map](crate::grid::TileMap) with actors on it and a clock of its own. An actor is a target,
//! which the game moves, or an enemy, which moves when the board takes a turn.
//!
//! ```
//! use foewise::World;
//! use foewise::grid::{CellArea, Cell, TileDef};
//! use foewise::tile_enemy::{BoardDef, ONE_TURN, TileEnemyDef, TileEventKind, TileTargetDef};
//!
//! let mut world = World::default();
//! let tiles = world.tiles_mut();
//! let area = CellArea::new(Cell::ZERO, Cell::new(8, 8));
//! let board = tiles.add_board(&BoardDef::new(area), &[TileDef::FLOOR; 64])?;
//! let player = tiles.add_target(board, Cell::new(1, 1), &TileTargetDef::default())?;
//! tiles.add_enemy(board, Cell::new(2, 2), &TileEnemyDef::default())?;
//!
//! world.take_turn(board, ONE_TURN)?;
//!
//! let last = world.tiles_mut().drain_events().last().unwrap();
//! assert_eq!((last.kind, last.target), (TileEventKind::Attacked, Some(player)));
//! # Ok::<(), foewise::Error>(())
//! ```

mod behaviour;
mod board;
mod clock;
mod commands;
mod def;
mod event;
mod growth;
mod ids;
mod moving;
mod pathing;
mod reacting;
mod reaction;
mod request;
mod saving;
mod state;
mod tiles;
mod turn;

pub use board::BoardInfo;
pub use board::actor::{TileActorInfo, TileEnemyInfo};
pub use clock::ONE_TURN;
pub use def::{
    AreaPattern, AttackStrategy, BoardDef, ChaseStrategy, IdleStrategy, TileEnemyDef, TileTargetDef,
};
pub use event::{MoveReport, MoveResult, TileEvent, TileEventKind};
pub use ids::{BoardId, TileActorId};
pub use reaction::{TileReaction, TileReactionKind};
pub use request::{TurnAction, TurnChoice, TurnRequest, TurnStatus};
pub use saving::TileAdjustment;
pub use state::{EnemyState, TileCondition, TileReason};
pub use tiles::Tiles;

pub(crate) use saving::{RestorePlan, SolverState, stored};
pub(crate) use turn::TurnInputs;
