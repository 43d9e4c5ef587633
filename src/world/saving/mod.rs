//! Snapshots, saved games and the state hash of a whole world.

mod loading;
mod stored;
mod version_1;

pub use loading::{LevelMatches, LoadReport};

use self::stored::{Durable, Solver};
use super::World;
use crate::senses::Teams;
use crate::{Result, crowd, interact, nav_enemy, navmesh, snapshot, spatial, tile_enemy};

/// A hash of the library's source, which `build.rs` makes. Any change may give solver state another meaning.
const ENGINE_REVISION: u64 = include!(concat!(env!("OUT_DIR"), "/engine_revision.rs"));

/// A world's stored state on its way to or from bytes. It is kept, so that a rollback allocates nothing.
#[derive(Default)]
pub(super) struct Staging {
    durable: Durable,
    solver: Solver,
    /// False if `solver` is not of this engine and this geometry, and must be left alone.
    has_solver: bool,
    collider_plan: spatial::RestorePlan,
    tile_plan: tile_enemy::RestorePlan,
    navmesh_plan: navmesh::RestorePlan,
    sorted_slots: Vec<u32>,
    hashed_bytes: Vec<u8>,
}

impl World {
    /// Replaces the contents of `bytes` with a snapshot. Reusing one buffer avoids allocation.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        let staging = &mut *self.staging.lock();
        self.capture(staging);
        snapshot::seal(bytes, |bytes| {
            snapshot::append(bytes, &(&staging.durable, ENGINE_REVISION, &staging.solver));
        });
    }

    /// Goes back to a snapshot. If this version of Foewise took it, what follows is bit for bit what would have
    /// followed the save. Otherwise agents plan their paths again.
    ///
    /// The world must hold the very geometry that it held at the save, which snapshots leave out. For a saved
    /// game, whose level may have changed, use [`load`](Self::load).
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        // A refusal drops this, and with it whatever memory the bytes have claimed.
        let mut staging = std::mem::take(self.staging.get_mut());
        staging.read(bytes)?;
        self.restore_staged(&mut staging, &mut LoadReport::default())?;
        *self.staging.get_mut() = staging;
        Ok(())
    }

    /// A hash of everything that can affect a later result. Lockstep games compare it to detect a desync.
    pub fn state_hash(&mut self) -> u64 {
        let staging = &mut *self.staging.lock();
        self.capture(staging);
        snapshot::hash(&mut staging.hashed_bytes, &(&staging.durable, &staging.solver))
    }

    fn capture(&self, Staging { durable, solver, .. }: &mut Staging) {
        durable.seed = self.seed;
        durable.foes = self.teams.foe_masks();
        self.colliders.capture(&mut durable.colliders);
        self.interactors.capture(&mut durable.interactors);
        self.tiles.capture(&mut durable.tiles, &mut solver.tiles);
        self.navmeshes.capture(&mut durable.navmeshes);
        self.crowd.capture(&mut durable.crowd, &mut solver.crowd);
        self.nav_enemies.capture(&self.crowd, &mut durable.nav_enemies);
    }

    /// Checks all the staged state, and only then takes it on.
    fn restore_staged(&mut self, staging: &mut Staging, report: &mut LoadReport) -> Result<()> {
        let Staging {
            durable,
            collider_plan,
            tile_plan,
            navmesh_plan,
            ..
        } = staging;
        self.navmeshes.check_stored(&durable.navmeshes, navmesh_plan)?;
        let is_tiled_as_saved = self
            .navmeshes
            .are_tiled_as_saved(&durable.navmeshes, navmesh_plan);
        let solver = (staging.has_solver && is_tiled_as_saved).then_some(&staging.solver);
        let tile_solver = solver.map(|solver| &solver.tiles);
        let crowd_solver = solver.map(|solver| &solver.crowd);

        self.colliders.check_stored(&durable.colliders, collider_plan)?;
        interact::check_stored(&durable.interactors)?;
        self.tiles.check_stored(&durable.tiles, tile_solver, tile_plan)?;
        crowd::check_stored(&durable.crowd, crowd_solver)?;
        nav_enemy::check_stored(&durable.nav_enemies, &durable.crowd)?;

        self.seed = durable.seed;
        self.teams = Teams::from_foe_masks(durable.foes);
        self.colliders.restore(&durable.colliders, collider_plan);
        self.interactors.restore(&durable.interactors);
        self.tiles.restore(&durable.tiles, tile_solver, tile_plan);
        self.navmeshes.restore(&durable.navmeshes, navmesh_plan);
        self.crowd.restore(&durable.crowd, crowd_solver);
        self.nav_enemies
            .restore(&durable.nav_enemies, self.crowd.agents.len());

        if solver.is_none() {
            self.crowd
                .rebuild_solver_state(&self.navmeshes, &mut self.colliders, &mut report.agents);
            self.nav_enemies
                .await_missing_ground(&self.crowd, &self.navmeshes);
            self.queue_agent_events();
        }
        Ok(())
    }
}

impl Staging {
    /// Reads a snapshot of any version, and checks its ids, on which all other checks rely. Gives the version.
    fn read(&mut self, bytes: &[u8]) -> Result<u64> {
        let (version, mut reader) = snapshot::open(bytes)?;
        if version == 1 {
            self.durable = version_1::upgrade(reader)?;
            self.has_solver = false;
        } else {
            reader.take_into(&mut self.durable)?;
            self.has_solver = reader.take::<u64>()? == ENGINE_REVISION;
            if self.has_solver {
                reader.take_into(&mut self.solver)?;
                reader.finish()?;
            }
        }
        self.durable.check_ids(&mut self.sorted_slots)?;
        Ok(version)
    }
}
