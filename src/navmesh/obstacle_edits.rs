//! Adding, moving and removing obstacles. Each edit is planned on every mesh before anything changes.

use std::cmp::Reverse;

use glam::Vec3;

use super::carve::{CarvePlan, Carved, CutBudget, Edit};
use super::meshes::{MeshChange, check_removal};
use super::obstacle::Obstacle;
use super::plane::{Aabb, NEAR_MISS};
use super::{MeshId, NavMeshes, ObstacleDef, ObstacleId};
use crate::id::Id;
use crate::limits::MAX_OBSTACLES;
use crate::{Result, check};

/// The working memory of an edit of obstacles.
#[derive(Default)]
pub(super) struct PendingEdits {
    edits: Vec<Edit>,
    /// One plan for each mesh, in the order of their slots.
    plans: Vec<CarvePlan>,
}

impl NavMeshes {
    pub(crate) fn add_obstacles(
        &mut self,
        defs: &[ObstacleDef],
        mut added: impl FnMut(ObstacleId),
    ) -> Result<()> {
        check::count("obstacles", self.obstacles.len() + defs.len(), MAX_OBSTACLES)?;
        check::each("obstacles", defs, ObstacleDef::check)?;
        let shift = self.shift;
        let new = defs.iter().map(|def| Obstacle::new(def, shift));
        self.pending.edits.clear();
        self.pending
            .edits
            .extend(self.obstacles.next_indices().zip(new.clone().map(Some)));
        self.recarve(CutBudget::FOR_ADDING)?;
        new.for_each(|obstacle| added(self.obstacles.insert(obstacle)));
        Ok(())
    }

    pub(crate) fn set_obstacle_defs(&mut self, updates: &[(ObstacleId, ObstacleDef)]) -> Result<()> {
        check::each("obstacles", updates, |(id, def)| {
            self.obstacles.get(*id).and_then(|_| def.check())
        })?;
        // Of several updates of one obstacle, the last counts.
        self.indices.clear();
        self.indices.extend(0..updates.len());
        self.indices
            .sort_unstable_by_key(|&place| (updates[place].0.index(), Reverse(place)));
        self.indices.dedup_by_key(|place| updates[*place].0.index());

        self.pending.edits.clear();
        for (id, def) in self.indices.iter().map(|&place| &updates[place]) {
            let obstacle = Obstacle::new(def, self.shift);
            if self.obstacles[*id] != obstacle {
                self.pending.edits.push((id.index(), Some(obstacle)));
            }
        }
        self.recarve(CutBudget::FOR_ADDING)?;
        for (id, def) in updates {
            self.obstacles[*id] = Obstacle::new(def, self.shift);
        }
        Ok(())
    }

    pub(crate) fn remove_obstacles(&mut self, ids: &[ObstacleId]) -> Result<()> {
        check_removal(&self.obstacles, ids, &mut self.indices)?;
        self.pending.edits.clear();
        self.pending.edits.extend(ids.iter().map(|id| (id.index(), None)));
        self.recarve(CutBudget::FOR_REMOVING)?;
        for &id in ids {
            self.obstacles.remove(id)?;
        }
        if self.obstacles.len() == 0 {
            self.obstacles.clear();
            (self.indices, self.pending) = Default::default();
        }
        Ok(())
    }

    /// Applies the pending edits to every mesh, or to none if they are refused.
    fn recarve(&mut self, budget: CutBudget) -> Result<()> {
        // An error drops this, which frees the memory that the attempt took.
        let mut pending = std::mem::take(&mut self.pending);
        pending.edits.sort_unstable_by_key(|&(slot, _)| slot);
        pending
            .plans
            .resize_with(self.placements.len(), CarvePlan::default);
        self.plan(&mut pending, budget)?;

        let mut plans = pending.plans.iter_mut();
        for index in 0..self.meshes.len() {
            if let Some((id, _)) = self.placements.at(index)
                && let Some(change) = plans.next().and_then(|plan| self.carve(id, plan))
            {
                self.changes.push(change);
            }
        }
        self.pending = pending;
        Ok(())
    }

    fn plan(&self, PendingEdits { edits, plans }: &mut PendingEdits, mut budget: CutBudget) -> Result<()> {
        for ((id, mesh), plan) in self.iter().zip(&mut *plans) {
            budget.spent += plan.begin(mesh, self.placements[id].anchor, edits.iter().copied());
        }
        self.iter()
            .zip(plans)
            .try_for_each(|((_, mesh), plan)| plan.finish(mesh, &mut budget))
    }

    /// Cuts one mesh. The links near the cuts are detached first, and attached again afterwards.
    fn carve(&mut self, id: MeshId, plan: &mut CarvePlan) -> Option<MeshChange> {
        let mesh = self.meshes[id.index()].as_mut()?;
        let (anchor, detached_links) = (self.placements[id].anchor, &mut self.detached_links);
        if let Some(cut) = plan.bounds(mesh) {
            let near = self
                .links
                .iter()
                .filter(|(_, link)| link.mesh == id && mesh.may_hold_link(&cut, link, anchor));
            detached_links.extend(near.map(|(link, _)| link));
        }
        detached_links.iter().for_each(|&link| mesh.detach_link(link));
        let Carved { stale, ground } = mesh.carve(plan)?;
        for link in detached_links.drain(..) {
            mesh.attach_link(link, &self.links[link], anchor);
        }
        let in_world = |bounds: Aabb| {
            let bounds = bounds.grown(Vec3::splat(NEAR_MISS + mesh.tolerance()));
            [bounds.min + mesh.origin, bounds.max + mesh.origin]
        };
        Some(MeshChange::Carved {
            mesh: id,
            stale: in_world(stale),
            ground: in_world(ground),
        })
    }
}
