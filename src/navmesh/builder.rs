//! A navmesh that arrives and changes a tile at a time, and is built away from the caller's thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use super::carve::CutBudget;
use super::import::{Mosaic, Soup, Tile};
use super::job::Job;
use super::late_landmarks::{FEW_POLYGONS, LateLandmarks};
use super::obstacle::Obstacle;
use super::{DetailTriangle, Mesh, MeshDef, NavMeshes, Triangles};
use crate::Result;

/// Even a level's first mesh does not wait for its landmarks if it has more polygons.
const MOST_AT_FIRST: usize = 100_000;

/// Collects the tiles of a navmesh with their height detail, for [`World::add_built_mesh`] and
/// [`World::replace_built_mesh`].
///
/// A tile is any set of triangles that change together. Each is imported once, and a build joins them. The mesh
/// depends only on the present tiles, and not on whether [`World::start_build`] was called.
///
/// [`World::add_built_mesh`]: crate::World::add_built_mesh
/// [`World::replace_built_mesh`]: crate::World::replace_built_mesh
/// [`World::start_build`]: crate::World::start_build
pub struct MeshBuilder {
    def: MeshDef,
    tiles: BTreeMap<u64, Arc<Tile>>,
    /// The tiles of the latest mesh, with the seams between them.
    latest: Option<Arc<Mosaic>>,
    /// How far that mesh lay from its tiles, not counting shifts. The next is expected in the same place.
    displacement: DVec3,
    build: Option<Job<Outcome>>,
    /// Whether a tile has changed since the build started.
    is_outdated: bool,
}

/// A build's mesh, and the tiles that it was joined from.
type Outcome = Result<(Built, Arc<Mosaic>)>;

/// A mesh that has yet to be put in a world.
pub(crate) struct Built {
    pub(super) mesh: Mesh,
    /// The obstacles that have been cut out of it, by slot, and where it was taken to lie.
    pub(super) obstacles: Vec<Option<Obstacle>>,
    pub(super) anchor: DVec3,
}

impl Built {
    /// A mesh of one set of triangles, without height detail.
    pub(crate) fn import(def: &MeshDef, triangles: &Triangles) -> Result<Self> {
        let soup = Soup::new(triangles, &[])?;
        def.check()?;
        Ok(Self::uncut(Mesh::new(def, soup.import(def)?).with_landmarks()))
    }

    fn uncut(mesh: Mesh) -> Self {
        Self {
            mesh,
            obstacles: Vec::new(),
            anchor: DVec3::ZERO,
        }
    }

    /// Cuts the obstacles out ahead of time. If they are past the budget, the world will say so later.
    fn cut(&mut self, obstacles: Vec<Option<Obstacle>>, displacement: DVec3) {
        let anchor = self.mesh.origin.as_dvec3() + displacement;
        let edits = obstacles.iter().copied().enumerate();
        if self.mesh.cut(anchor, edits, CutBudget::FOR_ADDING).is_ok() {
            (self.obstacles, self.anchor) = (obstacles, anchor);
        }
    }
}

impl MeshBuilder {
    /// A builder with no tiles.
    pub fn new(def: &MeshDef) -> Result<Self> {
        def.check()?;
        Ok(Self {
            def: *def,
            tiles: BTreeMap::new(),
            latest: None,
            displacement: DVec3::ZERO,
            build: None,
            is_outdated: false,
        })
    }

    /// Adds or replaces the tile with this key, or removes it if there are no triangles.
    pub fn set_tile(&mut self, key: u64, triangles: Triangles, detail: &[DetailTriangle]) -> Result<()> {
        let soup = Soup::new(&triangles, detail)?;
        if triangles.indices.is_empty() {
            self.tiles.remove(&key);
        } else {
            self.tiles.insert(key, Arc::new(Tile::new(soup)));
        }
        self.is_outdated = true;
        Ok(())
    }

    pub(crate) fn start(&mut self, meshes: &NavMeshes) {
        self.build = None;
        let (build, displacement) = (self.plan(), self.displacement);
        let obstacles = meshes.obstacles_by_slot().collect();
        self.build = Some(Job::start(move || {
            let (mut built, mosaic) = build()?;
            built.cut(obstacles, displacement);
            Ok((built, mosaic))
        }));
        self.is_outdated = false;
    }

    /// Passes the mesh of the present tiles to `place`, which puts it at `displacement` from them.
    pub(crate) fn finish<T>(
        &mut self,
        displacement: DVec3,
        place: impl FnOnce(Built) -> Result<T>,
    ) -> Result<T> {
        let started = self.build.take().and_then(Job::finish);
        let (built, mosaic) = started
            .filter(|_| !self.is_outdated)
            .unwrap_or_else(self.plan())?;
        let placed = place(built)?;
        (self.latest, self.displacement) = (Some(mosaic), displacement);
        Ok(placed)
    }

    /// The build of the present tiles, for any thread to do.
    fn plan(&self) -> impl FnOnce() -> Outcome + use<> {
        let (def, latest) = (self.def, self.latest.clone());
        let tiles = self.tiles.values().cloned().collect();
        move || {
            let mosaic = Arc::new(Mosaic::new(&def, tiles, latest.as_deref())?);
            let mut mesh = Mesh::new(&def, mosaic.join());
            mesh.fingerprint.start();
            let most_at_once = if latest.is_some() {
                FEW_POLYGONS
            } else {
                MOST_AT_FIRST
            };
            if mesh.polygon_count() > most_at_once {
                mesh.late_landmarks = LateLandmarks::Unmeasured(mosaic.clone());
            } else {
                mesh = mesh.with_landmarks();
            }
            Ok((Built::uncut(mesh), mosaic))
        }
    }
}
