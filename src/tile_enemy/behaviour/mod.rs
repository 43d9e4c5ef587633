//! One enemy's action: perceive, check whether its state holds, choose an action, and carry it out.

mod actions;
pub(super) mod active_enemy;
mod checks;
mod host;
mod patrol;
mod strategies;
mod travel;
