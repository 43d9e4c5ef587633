//! Meshes, obstacles and links to and from their stored types. Triangles are matched by fingerprint, and cuts
//! are made again.

use glam::DVec3;

use super::carve::{CarvePlan, CutBudget};
use super::costs::check_cost;
use super::links::Link;
use super::meshes::MeshPlacement;
use super::obstacle::{Obstacle, check_extent};
use super::{LinkId, Mesh, MeshId, NavMeshes, ObstacleId, stored};
use crate::id::Id;
use crate::limits::{MAX_COORDINATE, MAX_TOTAL_SHIFT};
use crate::{Result, snapshot};

/// What the check of stored navmeshes works out for their restore.
#[derive(Default)]
pub(crate) struct RestorePlan {
    /// For each stored mesh in turn, the loaded mesh that has its triangles.
    sources: Vec<MeshId>,
    /// Beside `sources`: how the stored obstacles cut each.
    cuts: Vec<CarvePlan>,
    /// Holds the loaded meshes while they change slots.
    loaded: Vec<Option<Mesh>>,
}

impl NavMeshes {
    pub(crate) fn capture(&self, section: &mut stored::Section) {
        (section.shift, section.has_ticked) = (self.shift, self.has_ticked);
        section
            .meshes
            .copy_from(&self.placements, |id, _, _| self.capture_mesh(id));
        section
            .obstacles
            .copy_from(&self.obstacles, |_, obstacle, _| stored::Obstacle::of(obstacle));
        section
            .links
            .copy_from(&self.links, |_, link, _| stored::Link::of(link));
    }

    pub(super) fn capture_mesh(&self, id: MeshId) -> stored::Mesh {
        let (placement, mesh) = (&self.placements[id], self.get(id).expect("the mesh is live"));
        stored::Mesh {
            fingerprint: mesh.fingerprint.get(),
            anchor: placement.anchor,
            area_costs: placement.costs,
            agent_size: Some([mesh.agent_radius(), mesh.agent_height()]),
            tiling: mesh.tiling,
            seconds_without_landmarks: placement.seconds_without_landmarks,
            seconds_until_tuned: placement.seconds_until_tuned,
            seconds_until_settled: placement.seconds_until_settled,
        }
    }

    pub(crate) fn check_stored(&self, section: &stored::Section, plan: &mut RestorePlan) -> Result<()> {
        check_values(section)?;
        plan.sources.clear();
        for (_, wanted) in section.meshes.iter() {
            let is_source = |&(id, _): &(MeshId, &MeshPlacement)| {
                self.has_fingerprint(id, wanted.fingerprint) && !plan.sources.contains(&id)
            };
            let Some((source, _)) = self.placements.iter().find(is_source) else {
                return Err(snapshot::refusal(format_args!(
                    "is of another level: no navmesh here has the triangles and agent size that it was saved \
                     with (fingerprint {:016x}); load the level that it was saved in first",
                    wanted.fingerprint
                )));
            };
            plan.sources.push(source);
        }
        self.plan_cuts(section, plan)
            .map_err(|error| snapshot::refusal(format_args!("is past the limits: {error}")))
    }

    /// Whether the meshes that a check has found have the polygons of the save. The same triangles give others
    /// when they come in other tiles.
    pub(crate) fn are_tiled_as_saved(&self, section: &stored::Section, plan: &RestorePlan) -> bool {
        let mut pairs = section.meshes.iter().zip(&plan.sources);
        pairs.all(|((_, saved), &source)| self.find(source).is_some_and(|mesh| mesh.tiling == saved.tiling))
    }

    /// Cuts only where the stored obstacles differ from the present ones, so that a rollback is quick.
    fn plan_cuts(&self, section: &stored::Section, plan: &mut RestorePlan) -> Result<()> {
        let RestorePlan { sources, cuts, .. } = plan;
        cuts.resize_with(sources.len(), CarvePlan::default);
        let mut budget = CutBudget::FOR_REMOVING;
        let slots = self.obstacles.slot_count().max(section.obstacles.slot_count());
        for (((_, mesh), &source), cut) in section.meshes.iter().zip(&*sources).zip(&mut *cuts) {
            let has_moved = self.placements[source].anchor != mesh.anchor;
            let edits = (0..slots).filter_map(|slot| {
                let now = self.obstacles.at(slot).map(|(_, obstacle)| *obstacle);
                let then = section.obstacles.at(slot).map(|(_, obstacle)| obstacle.live());
                (has_moved || now != then).then_some((slot, then))
            });
            budget.spent += cut.begin(self.get(source)?, mesh.anchor, edits);
        }
        for (cut, &source) in cuts.iter_mut().zip(&*sources) {
            cut.finish(self.get(source)?, &mut budget)?;
        }
        Ok(())
    }

    pub(crate) fn restore(&mut self, section: &stored::Section, plan: &mut RestorePlan) {
        // A mesh that keeps its cells and links keeps its revision, and so the searches that were made on it.
        let keeps_links = self.has_links_of(section, plan);
        plan.loaded.append(&mut self.meshes);
        self.meshes.resize_with(section.meshes.slot_count(), || None);
        for (((id, _), source), cut) in section.meshes.iter().zip(&plan.sources).zip(&mut plan.cuts) {
            let mut mesh = plan.loaded[source.index()]
                .take()
                .expect("each source is a mesh of its own");
            if !keeps_links {
                mesh.detach_links();
            }
            mesh.carve(cut);
            self.meshes[id.index()] = Some(mesh);
        }
        plan.loaded.clear();

        (self.shift, self.has_ticked) = (section.shift, section.has_ticked);
        self.placements
            .restore_from(&section.meshes, |_, mesh, _| MeshPlacement {
                anchor: mesh.anchor,
                costs: mesh.area_costs,
                seconds_without_landmarks: mesh.seconds_without_landmarks,
                seconds_until_tuned: mesh.seconds_until_tuned,
                seconds_until_settled: mesh.seconds_until_settled,
            });
        self.obstacles
            .restore_from(&section.obstacles, |_, obstacle, _| obstacle.live());
        self.links.restore_from(&section.links, |_, link, _| link.live());
        self.place_meshes();
        for (id, _) in section.meshes.iter().filter(|_| !keeps_links) {
            self.attach_links(id);
        }
        for ((_, placement), mesh) in self.placements.iter().zip(self.meshes.iter_mut().flatten()) {
            mesh.tuned.reclaim();
            mesh.review_settling(placement.seconds_until_settled == 0.0);
        }
    }

    /// Whether the stored links would be attached exactly as the present ones are.
    fn has_links_of(&self, section: &stored::Section, plan: &RestorePlan) -> bool {
        let mut meshes = section.meshes.iter().zip(&plan.sources).zip(&plan.cuts);
        let stored_links = section.links.iter().map(|(id, link)| (id, link.live()));
        meshes.all(|(((id, saved), &source), cut)| {
            id == source && self.placements[id].anchor == saved.anchor && cut.cuts_nothing()
        }) && stored_links.eq(self.links.iter().map(|(id, link)| (id, *link)))
    }
}

fn check_values(section: &stored::Section) -> Result<()> {
    let within = |point: DVec3, limit: f64| point.abs().cmple(DVec3::splat(limit)).all();
    let coordinate = f64::from(MAX_COORDINATE);
    let is_unshifted = |point| within(point, MAX_TOTAL_SHIFT + coordinate);

    let are_meshes_sound = section.meshes.iter().all(|(_, mesh)| {
        within(mesh.anchor + section.shift, coordinate + 1.0)
            && (0.0..f32::INFINITY).contains(&mesh.seconds_without_landmarks)
            && (0.0..f32::INFINITY).contains(&mesh.seconds_until_tuned)
            && (0.0..f32::INFINITY).contains(&mesh.seconds_until_settled)
            && mesh.area_costs.iter().all(|&cost| check_cost(cost).is_ok())
    });
    snapshot::ensure(
        are_meshes_sound && within(section.shift, MAX_TOTAL_SHIFT),
        MeshId::NOUN,
    )?;

    let are_obstacles_sound = section.obstacles.iter().all(|(_, obstacle)| {
        is_unshifted(obstacle.center)
            && check_extent(obstacle.rotation, obstacle.size).is_ok()
            && crate::check::length("break_cost", obstacle.break_cost).is_ok()
    });
    snapshot::ensure(are_obstacles_sound, ObstacleId::NOUN)?;

    let are_links_sound = section.links.iter().all(|(_, link)| {
        section.meshes.contains(link.mesh)
            && link.ends.into_iter().all(is_unshifted)
            && link.live().check_settings().is_ok()
    });
    snapshot::ensure(are_links_sound, LinkId::NOUN)
}

impl stored::Obstacle {
    fn of(obstacle: &Obstacle) -> Self {
        Self {
            shape: obstacle.shape,
            center: obstacle.center,
            rotation: obstacle.rotation,
            size: obstacle.size,
            break_cost: obstacle.break_cost,
        }
    }

    fn live(&self) -> Obstacle {
        Obstacle {
            shape: self.shape,
            center: self.center,
            rotation: self.rotation,
            size: self.size,
            break_cost: self.break_cost,
        }
    }
}

impl stored::Link {
    fn of(link: &Link) -> Self {
        Self {
            mesh: link.mesh,
            ends: link.ends,
            two_way: link.two_way,
            enabled: link.enabled,
            area: link.area,
            width: link.width,
            cost: link.cost,
            fixed_cost: link.fixed_cost,
            crossing_time: link.crossing_time,
        }
    }

    fn live(&self) -> Link {
        Link {
            mesh: self.mesh,
            ends: self.ends,
            two_way: self.two_way,
            enabled: self.enabled,
            area: self.area,
            width: self.width,
            cost: self.cost,
            fixed_cost: self.fixed_cost,
            crossing_time: self.crossing_time,
        }
    }
}
