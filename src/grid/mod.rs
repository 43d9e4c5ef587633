//! Tile maps, sight and paths.
//!
//! A [`TileMap`] stands alone, or belongs to a board of [tile enemies](crate::tile_enemy). Everything
//! outside a map counts as a wall.
//!
//! ```
//! use foewise::grid::{CellArea, Cell, Pathfinder, StepRules, TileDef, TileMap, Traveller};
//!
//! let area = CellArea::new(Cell::new(-2, -2), Cell::new(5, 5));
//! let mut map = TileMap::new(area, StepRules::default(), &[TileDef::FLOOR; 25])?;
//! map.set_tiles(&[(Cell::ZERO, TileDef::WALL)])?;
//!
//! let (west, east) = (Cell::new(-1, 0), Cell::new(1, 0));
//! assert!(!map.has_line_of_sight(west, east));
//!
//! let mut path = Vec::new();
//! let cost = Pathfinder::default().find_path(&map, west, east, Traveller::default(), &mut path);
//! assert_eq!((cost, path.len()), (Some(4.0), 5));
//! # Ok::<(), foewise::Error>(())
//! ```

mod aim;
mod area;
mod bits;
mod bucket_queue;
mod derived;
mod edit_log;
mod edits;
mod map;
mod moves;
mod packed_tile;
mod pruning;
mod search;
mod sight;
mod steps;
mod tables;
mod terrain;
mod tile;

pub use area::{CellArea, Range, RangeShape};
pub use map::TileMap;
pub use search::pathfinder::{DistanceMapDef, Pathfinder, TileDistance};
pub use sight::field_of_view::FieldOfView;
pub use steps::{CornerCutting, Occupants, StepRules, Traveller};
pub use tile::{MovementClasses, TileDef};

pub(crate) use aim::{Aim, budget_left, cost_within};
pub(crate) use bits::{Bits, set_bits};
pub(crate) use search::astar::PathStart;
pub(crate) use search::dijkstra_map::{DijkstraMap, DijkstraMapDef};
pub(crate) use search::route::{Route, RouteDef};
pub(crate) use search::straight_walk::walk_straight;
pub(crate) use steps::{Cost, Direction};

/// The coordinates of a tile, which may be negative.
pub type Cell = glam::IVec2;
