//! Agents, crowds and nav enemies, through the Rust API.

mod agents;
mod attacks;
mod behaviour;
mod costs;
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
mod sieges;
mod stage;
mod strategies;
mod targets;
mod traffic;
mod yards;
