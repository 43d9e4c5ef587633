//! Tile maps and tile enemies, against public data, other libraries and plain models.

mod behaviours;
mod crowds;
mod growth;
mod hosts;
mod memory;
mod model;
mod paths;
mod pursuit;
mod saving;
mod scale;
mod scene;
mod sight;
mod tables;
mod turmoil;
mod turns;
