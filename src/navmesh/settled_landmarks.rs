//! Landmarks that also know the obstacles, for a mesh that has *settled*: nothing on it has changed for a while.
//!
//! They are a function of the cells, the costs and the active links, so any edit outdates them. As with
//! [tuned ones](super::tuned_landmarks), a thread measures them during a wait that is saved, and a search that finds
//! them due but missing measures them itself.

use std::sync::{Arc, OnceLock};

use super::costs::AreaCosts;
use super::job::Job;
use super::search::{CellRegions, Landmarks, Lane, Survey};
use super::tuned_landmarks::Wait;
use super::{Mesh, MeshId, NavMeshes};
use crate::id::Id;

/// A smaller mesh is searched quickly enough without them. On a larger one, copying the cells for the thread
/// would hold up a frame.
const WORTHWHILE_CELLS: std::ops::Range<usize> = 512..65_536;
/// Nor are they worthwhile unless obstacles have added a cell for every so many polygons.
const POLYGONS_PER_ADDED_CELL: usize = 32;

type Measured = (Survey, Arc<Landmarks>);

#[derive(Default)]
pub(super) struct SettledLandmarks {
    /// Whether searches are to use them.
    pub is_due: bool,
    /// The revision and the costs that `current` is for.
    subject: (u64, AreaCosts),
    current: OnceLock<(CellRegions, Measured)>,
    /// The latest ones that are not in use: new from the thread, or kept for a rollback.
    spares: [Option<Measured>; 2],
    job: Option<Job<Measured>>,
    has_started: bool,
}

impl SettledLandmarks {
    fn keep_as_spare(&mut self, measured: Measured) {
        let is_same = |spare: &Measured| Arc::ptr_eq(&spare.1, &measured.1);
        if !self.spares.iter().flatten().any(is_same) {
            self.spares.rotate_right(1);
            self.spares[0] = Some(measured);
        }
    }

    fn finish_job(&mut self) {
        if let Some(measured) = self.job.take().and_then(Job::finish) {
            self.keep_as_spare(measured);
        }
    }
}

fn measure(survey: Survey) -> Measured {
    let landmarks = Arc::new(survey.measure());
    (survey, landmarks)
}

impl Mesh {
    /// The settled landmarks and the regions that they are measured on, if they are due and worthwhile.
    #[inline]
    pub(super) fn settled_landmarks(&self) -> Option<(&Landmarks, &CellRegions)> {
        if !self.settled.is_due || !self.is_worth_settling() {
            return None;
        }
        let (regions, (_, landmarks)) = self.settled.current.get_or_init(|| {
            let (regions, survey) = self.survey_cells();
            let spare = self
                .settled
                .spares
                .iter()
                .flatten()
                .find(|spare| spare.0 == survey);
            let measured = match spare {
                Some((_, landmarks)) => (survey, landmarks.clone()),
                None => measure(survey),
            };
            (regions, measured)
        });
        Some((landmarks, regions))
    }

    #[inline]
    fn is_worth_settling(&self) -> bool {
        let (cells, polygons) = (self.graph.live_count, self.surface.polygons.len());
        WORTHWHILE_CELLS.contains(&cells) && cells > polygons + polygons / POLYGONS_PER_ADDED_CELL
    }

    fn survey_cells(&self) -> (CellRegions, Survey) {
        let regions = CellRegions::new(&self.graph);
        let mut links: Vec<_> = self.active_links.iter().map(|(_, link)| link).collect();
        links.sort_unstable_by_key(|link| (link.link.index(), link.rank));
        let lanes = links.iter().map(|link| Lane {
            ends: [(link.entry_cell, link.entry), (link.exit_cell, link.exit)]
                .map(|(cell, point)| (regions.of_cell(cell), point)),
            area: link.area,
            length: link.length,
            own_cost: link.own_cost,
        });
        let survey = Survey::of_cells(&regions, &self.costs, lanes.collect());
        (regions, survey)
    }

    /// Takes the landmarks out of use if the mesh has changed, and sets whether they are due.
    pub(super) fn review_settling(&mut self, is_due: bool) {
        let (settled, subject) = (&mut self.settled, (self.zones.revision(), self.costs));
        settled.is_due = is_due;
        if std::mem::replace(&mut settled.subject, subject) != subject {
            settled.has_started = false;
            if let Some((_, measured)) = settled.current.take() {
                settled.keep_as_spare(measured);
            }
        }
    }

    pub(super) fn settling_wait(&self) -> Wait {
        Wait::for_measuring(self.graph.live_count)
    }

    fn start_settling(&mut self) {
        let is_busy = self.settled.job.as_ref().is_some_and(Job::is_running);
        if cfg!(target_family = "wasm") || is_busy || self.settled.has_started || !self.is_worth_settling() {
            return;
        }
        self.settled.finish_job();
        let (_, survey) = self.survey_cells();
        self.settled.job = Some(Job::start(move || measure(survey)));
        self.settled.has_started = true;
    }
}

impl NavMeshes {
    /// Starts the wait again, after any change of a mesh.
    pub(super) fn postpone_settling(&mut self, id: MeshId) {
        if let (Ok(placement), Some(Some(mesh))) =
            (self.placements.get_mut(id), self.meshes.get_mut(id.index()))
        {
            placement.seconds_until_settled = mesh.settling_wait().whole();
            mesh.review_settling(false);
        }
    }

    pub(super) fn await_settling(&mut self, seconds: f32) {
        for ((_, placement), mesh) in self.placements.iter_mut().zip(self.meshes.iter_mut().flatten()) {
            let left = &mut placement.seconds_until_settled;
            if !mesh.settling_wait().count_down(left, seconds) {
                continue;
            }
            if *left > 0.0 {
                mesh.start_settling();
            } else {
                mesh.settled.finish_job();
                mesh.settled.is_due = true;
            }
        }
    }
}
