//! Paths by A* with jumps and landmarks, and Dijkstra maps.

pub(super) mod astar;
mod clipping;
pub(super) mod dijkstra_map;
mod expansion;
mod node_table;
pub(super) mod pathfinder;
pub(super) mod route;
pub(super) mod straight_walk;
