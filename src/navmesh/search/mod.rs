//! Cheapest ways over a mesh. Every search starts at the goal, so its tree leads a walker forwards.

mod astar;
mod field;
mod funnel;
mod landmarks;
mod marks;
mod outlook;
mod path;
mod probes;
mod route;
mod tree;
mod wave;

pub use field::Field;
pub(super) use landmarks::Landmarks;
pub(super) use marks::Marks;
pub(super) use outlook::Outlook;
pub use path::{PathStatus, PathSummary};
pub(super) use tree::Tree;
