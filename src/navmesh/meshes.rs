//! A world's meshes, obstacles and links, and the edits of whole meshes.

use glam::{DVec3, Vec3};

use super::carve::{CarvePlan, CutBudget, Edit};
use super::costs::{AreaCosts, PLAIN_COSTS, check_area, check_cost};
use super::job::Job;
use super::links::Link;
use super::obstacle::Obstacle;
use super::obstacle_edits::PendingEdits;
use super::{Built, LinkDef, LinkId, Mesh, MeshId, ObstacleDef, ObstacleId};
use crate::arena::Arena;
use crate::id::Id;
use crate::limits::{MAX_NAVMESHES, MAX_TOTAL_SHIFT};
use crate::{Error, Result, check};

/// Freeing a mesh of more polygons takes longer than starting a thread to do it.
const MANY_POLYGONS: usize = 1000;

/// An edit of a mesh that agents must react to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MeshChange {
    /// Every location in the box `stale` must be relocated, and paths through the box `ground` may have opened or
    /// closed. Each is given by its least and greatest corners.
    Carved {
        mesh: MeshId,
        stale: [Vec3; 2],
        ground: [Vec3; 2],
    },
    /// Links or costs have changed. Locations stay valid.
    Rerouted {
        mesh: MeshId,
    },
    /// No location on the mesh is valid any more.
    Replaced {
        mesh: MeshId,
    },
    Removed {
        mesh: MeshId,
    },
    /// Locations stay valid once their points are moved by the offset.
    Shifted {
        offset: Vec3,
    },
}

/// Where a mesh lies, and its area costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct MeshPlacement {
    /// Where the mesh's origin would be had the world never been shifted.
    pub anchor: DVec3,
    pub costs: AreaCosts,
    /// How much longer the mesh is to go without its landmarks.
    pub seconds_without_landmarks: f32,
    /// How much longer it is to go without those that know its costs and links.
    pub seconds_until_tuned: f32,
    /// How much longer it is to go without those that also know its obstacles.
    pub seconds_until_settled: f32,
}

/// A world's navmeshes, obstacles and links. [`World`](crate::World) has the methods that change them.
#[derive(Default)]
pub struct NavMeshes {
    pub(super) placements: Arena<MeshId, MeshPlacement>,
    /// The mesh of each placement, by slot.
    pub(super) meshes: Vec<Option<Mesh>>,
    pub(super) obstacles: Arena<ObstacleId, Obstacle>,
    pub(super) links: Arena<LinkId, Link>,
    /// The sum of all shifts.
    pub(super) shift: DVec3,
    /// Whether time has begun to pass. Until then, the level is being set up.
    pub(super) has_ticked: bool,
    /// The changes that the world has yet to pass to its agents. The list is empty between calls.
    pub(super) changes: Vec<MeshChange>,
    /// Working memory for sorting a batch.
    pub(super) indices: Vec<usize>,
    /// Working memory for the links that are detached while their mesh is cut.
    pub(super) detached_links: Vec<LinkId>,
    pub(super) pending: PendingEdits,
    /// The threads that are freeing large meshes which have been replaced.
    pub(super) disposals: Vec<Job<()>>,
}

impl NavMeshes {
    /// A mesh, or an error if it has been removed.
    #[inline]
    pub fn get(&self, id: MeshId) -> Result<&Mesh> {
        self.placements.get(id)?;
        Ok(self.meshes[id.index()]
            .as_ref()
            .expect("each placement has a mesh"))
    }

    /// A mesh, unless it has been removed.
    #[inline]
    pub fn find(&self, id: MeshId) -> Option<&Mesh> {
        self.placements
            .find(id)
            .and_then(|_| self.meshes[id.index()].as_ref())
    }

    /// Whether a mesh still exists.
    pub fn mesh_exists(&self, id: MeshId) -> bool {
        self.placements.contains(id)
    }

    /// Every mesh.
    pub fn iter(&self) -> impl Iterator<Item = (MeshId, &Mesh)> {
        self.placements
            .iter()
            .map(|(id, _)| id)
            .zip(self.meshes.iter().flatten())
    }

    /// Whether an obstacle still exists.
    pub fn obstacle_exists(&self, id: ObstacleId) -> bool {
        self.obstacles.contains(id)
    }

    /// The settings of an obstacle.
    pub fn obstacle_def(&self, id: ObstacleId) -> Result<ObstacleDef> {
        Ok(self.obstacles.get(id)?.def(self.shift))
    }

    /// Whether a link still exists.
    pub fn link_exists(&self, id: LinkId) -> bool {
        self.links.contains(id)
    }

    /// The settings of a link.
    pub fn link_def(&self, id: LinkId) -> Result<LinkDef> {
        Ok(self.links.get(id)?.def(self.shift))
    }

    /// Whether a link is enabled, with both ends near its mesh and clear of obstacles.
    pub fn is_link_in_use(&self, id: LinkId) -> Result<bool> {
        Ok(self
            .get(self.links.get(id)?.mesh)?
            .link_exit(id, Vec3::ZERO)
            .is_some())
    }

    pub(crate) fn next_change(&mut self) -> Option<MeshChange> {
        let change = self.changes.pop()?;
        if let MeshChange::Carved { mesh, .. }
        | MeshChange::Rerouted { mesh }
        | MeshChange::Replaced { mesh } = change
        {
            self.postpone_settling(mesh);
        }
        Some(change)
    }

    /// Adds a mesh, moved by `offset` from where its triangles were given.
    pub(crate) fn add_mesh(&mut self, built: Built, offset: Vec3) -> Result<MeshId> {
        check::count("navmeshes", self.placements.len() + 1, MAX_NAVMESHES)?;
        let (mesh, placement) = self.fit(built, offset, None)?;
        let id = self.placements.insert(placement);
        self.meshes.resize_with(self.placements.slot_count(), || None);
        self.install(id, mesh);
        Ok(id)
    }

    pub(crate) fn replace_mesh(&mut self, id: MeshId, built: Built, offset: Vec3) -> Result<()> {
        let (mesh, placement) = self.fit(built, offset, Some(id))?;
        self.placements[id] = placement;
        self.install(id, mesh);
        Ok(())
    }

    /// How far a mesh that is moved by `offset` lies from its triangles, not counting shifts.
    pub(crate) fn displacement(&self, offset: Vec3) -> DVec3 {
        offset.as_dvec3() - self.shift
    }

    pub(super) fn has_fingerprint(&self, id: MeshId, fingerprint: u64) -> bool {
        self.find(id)
            .is_some_and(|mesh| mesh.fingerprint.get() == fingerprint)
    }

    pub(super) fn obstacles_by_slot(&self) -> impl Iterator<Item = Option<Obstacle>> {
        (0..self.obstacles.slot_count()).map(|slot| self.obstacle_in(slot))
    }

    fn obstacle_in(&self, slot: usize) -> Option<Obstacle> {
        self.obstacles.at(slot).map(|(_, obstacle)| *obstacle)
    }

    /// Places a new mesh and cuts the obstacles out of it. The mesh is to be added, or to take the place of
    /// `replaced`.
    fn fit(&self, built: Built, offset: Vec3, replaced: Option<MeshId>) -> Result<(Mesh, MeshPlacement)> {
        let mut mesh = built.mesh;
        let costs = match replaced {
            Some(id) => self.placements.get(id)?.costs,
            None => PLAIN_COSTS,
        };
        check::position("offset", offset)?;
        mesh.check_move(offset)?;
        let placement = MeshPlacement {
            anchor: mesh.origin.as_dvec3() + self.displacement(offset),
            costs,
            seconds_without_landmarks: mesh.seconds_without_landmarks(),
            seconds_until_tuned: self.tuning_delay(&mesh),
            seconds_until_settled: 0.0,
        };
        let mut budget = CutBudget::FOR_ADDING;
        let others = self.iter().filter(|&(id, _)| Some(id) != replaced);
        budget.spent = others.map(|(_, other)| other.cut_count()).sum();
        let slots = 0..self.obstacles.slot_count().max(built.obstacles.len());
        let edits = slots
            .map(|slot| (slot, self.obstacle_in(slot)))
            .filter(|&(slot, obstacle)| {
                built.anchor != placement.anchor || obstacle != built.obstacles.get(slot).copied().flatten()
            });
        mesh.cut(placement.anchor, edits, budget)?;
        Ok((mesh, placement))
    }

    fn install(&mut self, id: MeshId, mut mesh: Mesh) {
        mesh.place(&self.placements[id], self.shift);
        let replaced = self.meshes[id.index()].replace(mesh);
        self.dispose_of(replaced);
        self.attach_links(id);
        self.changes.push(MeshChange::Replaced { mesh: id });
    }

    fn dispose_of(&mut self, mesh: Option<Mesh>) {
        if let Some(mesh) = mesh.filter(|mesh| mesh.surface.polygons.len() > MANY_POLYGONS) {
            self.disposals.retain(Job::is_running);
            self.disposals.push(Job::start(move || drop(mesh)));
        }
    }

    pub(crate) fn remove_mesh(&mut self, id: MeshId) -> Result<()> {
        self.placements.remove(id)?;
        let removed = self.meshes[id.index()].take();
        self.dispose_of(removed);
        let orphans = self
            .links
            .iter()
            .filter(|(_, link)| link.mesh == id)
            .map(|(link, _)| link);
        for link in orphans.collect::<Vec<_>>() {
            self.links.remove(link)?;
        }
        self.changes.push(MeshChange::Removed { mesh: id });
        Ok(())
    }

    pub(crate) fn set_area_cost(&mut self, id: MeshId, area: u32, cost: f32) -> Result<()> {
        check_area(area)?;
        check_cost(cost)?;
        let placement = self.placements.get_mut(id)?;
        if std::mem::replace(&mut placement.costs[area as usize], cost) != cost {
            self.place_meshes();
            self.postpone_tuning(id);
            self.changes.push(MeshChange::Rerouted { mesh: id });
        }
        Ok(())
    }

    pub(crate) fn check_shift(&self, offset: Vec3) -> Result<()> {
        check::position("offset", offset)?;
        let total = (self.shift + offset.as_dvec3()).abs().max_element();
        check::within("the sum of all shifts", total, 0.0..=MAX_TOTAL_SHIFT)?;
        self.iter().try_for_each(|(_, mesh)| mesh.check_move(offset))
    }

    pub(crate) fn shift(&mut self, offset: Vec3) -> Result<()> {
        self.check_shift(offset)?;
        self.shift += offset.as_dvec3();
        self.place_meshes();
        self.changes.push(MeshChange::Shifted { offset });
        Ok(())
    }

    pub(super) fn place_meshes(&mut self) {
        for ((_, placement), mesh) in self.placements.iter().zip(self.meshes.iter_mut().flatten()) {
            mesh.place(placement, self.shift);
        }
    }
}

impl Mesh {
    /// Cuts a mesh that has no links yet. If the edits are past the budget, it stays as it was.
    pub(super) fn cut(
        &mut self,
        anchor: DVec3,
        edits: impl Iterator<Item = Edit>,
        mut budget: CutBudget,
    ) -> Result<()> {
        let mut plan = CarvePlan::default();
        budget.spent += plan.begin(self, anchor, edits);
        plan.finish(self, &mut budget)?;
        self.carve(&mut plan);
        Ok(())
    }

    fn check_move(&self, offset: Vec3) -> Result<()> {
        [self.bounds.min, self.bounds.max]
            .into_iter()
            .try_for_each(|corner| {
                check::position("a shifted navmesh's corner", corner + self.origin + offset)
            })
    }

    fn place(&mut self, placement: &MeshPlacement, shift: DVec3) {
        self.origin = (placement.anchor + shift).as_vec3();
        self.costs = placement.costs;
        self.tuned.set_costs(&placement.costs);
        self.tuned.is_due = placement.seconds_until_tuned == 0.0;
        self.use_landmarks(placement.seconds_without_landmarks == 0.0);
    }
}

/// Checks that every id is live and is listed only once.
pub(super) fn check_removal<K: Id, T>(
    arena: &Arena<K, T>,
    ids: &[K],
    indices: &mut Vec<usize>,
) -> Result<()> {
    check::each("ids", ids, |&id| arena.get(id).map(|_| ()))?;
    indices.clear();
    indices.extend(ids.iter().map(|id| id.index()));
    indices.sort_unstable();
    match indices.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::invalid(
            &format!("{} {}", K::NOUN, pair[0]),
            "listed twice",
            "listed once",
        )),
        None => Ok(()),
    }
}
