//! Path planning for tile enemies: goals, and the searches that enemies share.

mod failed_searches;
pub(super) mod goal;
pub(super) mod planner;
mod routes;
mod shared_maps;
mod unit_search;
