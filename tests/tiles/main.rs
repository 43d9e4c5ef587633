//! Tile maps and tile enemies, against public data, other libraries and plain models.

mod behaviours;
mod crowds;
mod floors;
mod growth;
mod hosts;
mod memory;
mod model;
mod moves;
mod paths;
mod pursuit;
mod reactions;
mod saving;
mod scale;
mod scene;
mod sight;
mod tables;
mod tactics;
mod turmoil;
mod turns;
