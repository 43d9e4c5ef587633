//! Landmarks that arrive after their mesh.
//!
//! They are distances across the whole mesh, so any change outdates them all, and measuring them is most of a
//! build. A large mesh that is built again therefore goes without them for a while. Its paths are still found,
//! only more slowly. The wait is counted in ticks and saved, so no result depends on the thread that measures.

use std::sync::Arc;

use super::import::Mosaic;
use super::job::Job;
use super::search::Landmarks;
use super::{Mesh, MeshChange, NavMeshes};

/// Up to this many polygons, landmarks are measured in a few hundredths of a second, and so with the build.
pub(super) const FEW_POLYGONS: usize = 1000;

/// Measuring starts only after this long, since ground that has just changed is likely to change again.
const QUIET_SECONDS: f32 = 0.5;

/// The time that measuring is given, which is about three times what it takes.
const SECONDS_PER_POLYGON: f32 = 6e-5;
const MOST_SECONDS: f32 = 3.0;

/// Where a mesh's landmarks are.
#[derive(Default)]
pub(super) enum LateLandmarks {
    #[default]
    InUse,
    Unmeasured(Arc<Mosaic>),
    Measuring(Arc<Mosaic>, Job<Landmarks>),
    /// The world has gone back to a time before they arrived.
    Withheld(Landmarks),
}

impl Mesh {
    /// How long a new mesh is to go without landmarks.
    pub(super) fn seconds_without_landmarks(&self) -> f32 {
        match self.late_landmarks {
            LateLandmarks::InUse => 0.0,
            _ => QUIET_SECONDS + self.seconds_for_measuring(),
        }
    }

    /// Puts the landmarks to use, after waiting for them if need be, or takes them out of use.
    pub(super) fn use_landmarks(&mut self, is_wanted: bool) {
        if is_wanted {
            self.landmarks = match std::mem::take(&mut self.late_landmarks) {
                LateLandmarks::InUse => return,
                LateLandmarks::Unmeasured(mosaic) => measure(&mosaic),
                LateLandmarks::Measuring(mosaic, job) => job.finish().unwrap_or_else(|| measure(&mosaic)),
                LateLandmarks::Withheld(landmarks) => landmarks,
            };
        } else if let LateLandmarks::InUse = self.late_landmarks {
            let none = Landmarks::none(self);
            self.late_landmarks = LateLandmarks::Withheld(std::mem::replace(&mut self.landmarks, none));
        }
    }

    fn seconds_for_measuring(&self) -> f32 {
        (self.surface.polygons.len() as f32 * SECONDS_PER_POLYGON).min(MOST_SECONDS)
    }

    fn start_measuring(&mut self) {
        if let LateLandmarks::Unmeasured(mosaic) = &self.late_landmarks {
            let for_thread = mosaic.clone();
            let job = Job::start(move || measure(&for_thread));
            self.late_landmarks = LateLandmarks::Measuring(mosaic.clone(), job);
        }
    }
}

/// Measures on a copy of the mesh, which no obstacle has cut and no other thread uses.
fn measure(mosaic: &Mosaic) -> Landmarks {
    Mesh::new(mosaic.def(), mosaic.join()).with_landmarks().landmarks
}

impl NavMeshes {
    /// Counts down the wait of each mesh that has no landmarks yet.
    pub(crate) fn await_landmarks(&mut self, seconds: f32) {
        // A mesh that is being freed may still be measuring, and one such thread is enough.
        self.disposals.retain(Job::is_running);
        for ((id, placement), mesh) in self.placements.iter_mut().zip(self.meshes.iter_mut().flatten()) {
            let left = &mut placement.seconds_without_landmarks;
            if *left == 0.0 {
                continue;
            }
            *left = (*left - seconds).max(0.0);
            if *left == 0.0 {
                mesh.use_landmarks(true);
                self.changes.push(MeshChange::Rerouted { mesh: id });
            } else if *left <= mesh.seconds_for_measuring() && self.disposals.is_empty() {
                mesh.start_measuring();
            }
        }
    }
}
