//! The C ABI of colliders and interaction.

mod choices;
mod colliders;
mod events;
mod geometry;
mod interactors;
mod owners;
mod queries;
mod rules;

pub use choices::*;
pub use colliders::*;
pub use events::*;
pub use geometry::*;
pub use interactors::*;
pub use owners::*;
pub use queries::*;
pub use rules::*;

use glam::Vec3;

use crate::interact::{Choice, InteractorId, InteractorMove, Rule, Verdict};
use crate::spatial::{
    BatchHits, Cast, CastHit, ColliderDef, ColliderId, ColliderMove, ColliderState, Hits, OwnerDef, OwnerId,
    Region,
};

/// Converted arguments and results, kept between calls.
#[derive(Default)]
pub(super) struct Buffers {
    defs: Vec<ColliderDef>,
    changes: Vec<(ColliderId, ColliderDef)>,
    states: Vec<(ColliderId, ColliderState)>,
    moves: Vec<ColliderMove>,
    colliders: Vec<ColliderId>,
    owner_defs: Vec<OwnerDef>,
    owners: Vec<OwnerId>,
    regions: Vec<Region>,
    points: Vec<Vec3>,
    casts: Vec<Cast>,
    hits: Hits,
    batch_hits: BatchHits,
    cast_hits: Vec<Option<CastHit>>,
    rules: Vec<Rule>,
    interactors: Vec<InteractorId>,
    interactor_moves: Vec<InteractorMove>,
    outcomes: Vec<Option<Choice>>,
    choices: Vec<Choice>,
    verdicts: Vec<Verdict>,
}

impl Buffers {
    /// A level's worth of definitions would otherwise stay allocated for the life of the world.
    fn release_large(&mut self) {
        const MOST_KEPT: usize = 1024;
        self.defs.clear();
        self.defs.shrink_to(MOST_KEPT);
        self.owner_defs.clear();
        self.owner_defs.shrink_to(MOST_KEPT);
    }
}
