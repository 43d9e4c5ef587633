//! The paths that enemies keep from turn to turn. They are caches, so snapshots leave them out.

use rustc_hash::FxHashMap;

use crate::grid::{Route, RouteDef};
use crate::id::Id;
use crate::tile_enemy::TileActorId;

/// For each slot of an actor, its present route and then the one before. A patrol between two waypoints so never
/// searches again, and nor does one that is rolled back past a waypoint.
#[derive(Debug, Default)]
pub(super) struct Routes(FxHashMap<usize, [Route; 2]>);

impl Routes {
    /// An enemy's route for a purpose, or else the one to replace.
    #[inline]
    pub fn of(&mut self, enemy: TileActorId, def: &RouteDef) -> &mut Route {
        let [present, earlier] = self.0.entry(enemy.index()).or_default();
        if !present.is_for(def) {
            std::mem::swap(present, earlier);
        }
        present
    }
}
