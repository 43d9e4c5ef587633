//! Path searches over a mesh. Every search starts at the goal, so following its tree's parents leads an agent
//! forwards.

mod astar;
mod cell_regions;
mod field;
mod funnel;
mod heuristic;
mod heuristic_cache;
mod landmarks;
mod path;
mod portal_path;
mod sample_points;
mod shortcuts;
mod stamped_table;
mod survey;
mod taut_string;
mod tree;

pub(super) use cell_regions::CellRegions;
pub use field::Field;
pub(super) use heuristic_cache::HeuristicCache;
pub(super) use landmarks::Landmarks;
pub use path::{PathStatus, PathSummary};
pub(super) use stamped_table::StampedTable;
pub(super) use survey::{Lane, Survey};
pub(super) use tree::SearchTree;
