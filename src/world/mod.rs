//! The world, which owns everything and joins the systems.

mod background_tick;
mod interaction;
mod nav;
mod navmesh;
mod saving;
mod tiles;

use crate::Result;
pub use background_tick::RunningTick;
pub use saving::{LevelMatches, LoadReport};

use parking_lot::Mutex;

use crate::crowd::Crowd;
use crate::interact::{InteractEvent, Interactors};
use crate::limits::MAX_THREADS;
use crate::nav_enemy::{NavEnemies, NavEvent};
use crate::navmesh::NavMeshes;
use crate::senses::Teams;
use crate::settings::settings;
use crate::spatial::Colliders;
use crate::tile_enemy::{TileEvent, Tiles};
use crate::workers::Workers;

/// The settings of a world.
#[settings(component = FoewiseSettings)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldDef {
    /// The number that decides every random draw.
    #[data]
    pub seed: u64,

    /// The number of threads that large jobs may use, the caller's included. Zero means one a core, up to
    /// eight. Results do not depend on it.
    #[setting(default = 0, range = 0..=MAX_THREADS, unitless)]
    #[inspector(slider)]
    pub thread_count: u32,
}

/// One game's colliders, maps and enemies. Worlds share nothing with each other.
///
/// Queries take `&self` and the caller's own scratch, so any number of threads may run them at once.
pub struct World {
    seed: u64,
    teams: Teams,
    colliders: Colliders,
    interactors: Interactors,
    tiles: Tiles,
    navmeshes: NavMeshes,
    crowd: Crowd,
    nav_enemies: NavEnemies,
    workers: Workers,
    ticker: Option<Box<background_tick::Ticker>>,
    /// Behind a lock only because a save takes `&self`.
    staging: Mutex<saving::Staging>,
}

impl Default for World {
    fn default() -> Self {
        Self::with_checked(WorldDef::default())
    }
}

impl World {
    /// Creates an empty world.
    pub fn new(def: WorldDef) -> Result<Self> {
        def.check()?;
        Ok(Self::with_checked(def))
    }

    fn with_checked(def: WorldDef) -> Self {
        Self {
            seed: def.seed,
            teams: Teams::default(),
            colliders: Colliders::default(),
            interactors: Interactors::default(),
            tiles: Tiles::default(),
            navmeshes: NavMeshes::default(),
            crowd: Crowd::default(),
            nav_enemies: NavEnemies::default(),
            workers: Workers::new(def.thread_count),
            ticker: None,
            staging: Mutex::default(),
        }
    }

    /// Panics as a fault inside a tick would, so that hosts can test how they cope.
    pub(crate) fn force_panic(&mut self, on_worker: bool) {
        let fail = || panic!("this panic was forced");
        if on_worker {
            self.workers.on_helper(fail)
        } else {
            fail()
        }
    }

    /// Puts copies of drained events back for as long as `save` takes, which must add and drain none.
    pub(crate) fn with_events_put_back<T>(
        &mut self,
        interact: &[InteractEvent],
        tile: &[TileEvent],
        nav: &[NavEvent],
        save: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.interactors.events.put_back(interact);
        self.tiles.events.put_back(tile);
        self.nav_enemies.events.put_back(nav);
        let saved = save(self);
        self.interactors.events.withdraw(interact.len());
        self.tiles.events.withdraw(tile.len());
        self.nav_enemies.events.withdraw(nav.len());
        saved
    }

    /// Who attacks whom, for both kinds of enemy.
    pub fn teams(&self) -> &Teams {
        &self.teams
    }

    /// Changes who attacks whom.
    pub fn teams_mut(&mut self) -> &mut Teams {
        &mut self.teams
    }
}
