//! Agents, crowds and nav enemies, through the Rust API.

mod agents;
mod behaviour;
mod crowds;
mod extremes;
mod giants;
mod guards;
mod guided;
mod host;
mod journeys;
mod levels;
mod orders;
mod random_scenes;
mod replays;
mod senses;
mod stage;
mod strategies;
mod traffic;
mod yards;
