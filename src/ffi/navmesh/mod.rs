//! The C ABI of navmeshes, their obstacles and their links.

mod batch;
mod links;
mod meshes;
mod obstacles;
mod queries;

pub use links::*;
pub use meshes::*;
pub use obstacles::*;
pub use queries::*;

use batch::Batch;

use crate::navmesh::{LinkDef, LinkId, ObstacleDef, ObstacleId, PathCorner, Scratch};

/// Converted arguments and results, kept between calls.
#[derive(Default)]
pub(super) struct Buffers {
    obstacles: Batch<ObstacleId, ObstacleDef>,
    links: Batch<LinkId, LinkDef>,
    scratch: Scratch,
    corners: Vec<PathCorner>,
}
