//! Agents, crowds and nav enemies, through the Rust API.

mod agents;
mod behaviour;
mod crowds;
mod extremes;
mod giants;
mod host;
mod levels;
mod replays;
mod senses;
mod stage;
mod strategies;
mod yards;
