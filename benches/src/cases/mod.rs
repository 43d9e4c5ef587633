//! What is timed.

mod features;
mod interaction;
mod nav;
mod navmesh;
mod tiles;

use anyhow::Result;

use crate::report::Report;

pub struct Case {
    pub name: &'static str,
    pub peer: &'static str,
    /// The ratio that the geometric mean over the case's inputs should reach.
    pub goal: f64,
    pub needs_data: bool,
    /// Builds each input from the seed, fails if the answers disagree, and reports the times.
    pub run: fn(u64, &mut Report) -> Result<()>,
}

pub fn all() -> impl Iterator<Item = &'static Case> {
    [
        interaction::CASES,
        tiles::CASES,
        navmesh::CASES,
        nav::CASES,
        features::CASES,
    ]
    .into_iter()
    .flatten()
}
