//! Landmarks that are *tuned* to a mesh's area costs and links.
//!
//! The plain landmarks know only lengths, so they guide a search poorly where costs differ, and not at all where a
//! link may be a shortcut. Tuned ones are a function of the uncarved mesh, its costs and its links. They count
//! every link as open both ways, so neither a door nor an obstacle outdates them.
//!
//! After a change, searches do without them for a time, while a thread measures new ones. That time is saved, and a
//! search that finds them due but missing measures them itself, so no result depends on what has been measured.

use std::sync::OnceLock;

use glam::DVec3;

use super::costs::AreaCosts;
use super::job::Job;
use super::links::Link;
use super::plane::greater;
use super::search::{Landmarks, Lane, Survey};
use super::{Mesh, MeshId, NavMeshes};
use crate::id::Id;

/// Measuring starts only after this long, since what has just changed is likely to change again.
const QUIET_SECONDS: f32 = 0.25;
/// The time that measuring is given, which is several times what it takes.
const SECONDS_PER_POLYGON: f32 = 2e-5;
const LEAST_SECONDS: f32 = 0.1;

/// The wait for landmarks after a change: a quiet time, and then this many seconds for measuring.
#[derive(Clone, Copy)]
pub(super) struct Wait(f32);

impl Wait {
    pub fn for_measuring(polygons: usize) -> Self {
        Self(LEAST_SECONDS + polygons as f32 * SECONDS_PER_POLYGON)
    }

    pub fn whole(self) -> f32 {
        QUIET_SECONDS + self.0
    }

    /// Lets time pass in a wait, unless it is over already. Returns whether it is time to measure or to finish.
    pub fn count_down(self, left: &mut f32, seconds: f32) -> bool {
        let was_waiting = *left > 0.0;
        *left = greater(*left - seconds, 0.0);
        was_waiting && *left <= self.0
    }
}

/// What tuned landmarks depend on, besides the triangles.
#[derive(Clone, Default)]
struct Tuning {
    costs: AreaCosts,
    /// The mesh's links by slot, in its own coordinates.
    links: Vec<Option<Link>>,
}

impl PartialEq for Tuning {
    fn eq(&self, other: &Self) -> bool {
        self.costs == other.costs && self.links.iter().flatten().eq(other.links.iter().flatten())
    }
}

struct Measured {
    tuning: Tuning,
    landmarks: Landmarks,
}

#[derive(Default)]
pub(super) struct TunedLandmarks {
    tuning: Tuning,
    link_count: usize,
    /// Whether searches are to use them.
    pub is_due: bool,
    current: OnceLock<Measured>,
    /// The latest outdated ones, which a rollback or a change back may need again.
    spares: [Option<Measured>; 2],
    job: Option<Job<Measured>>,
}

impl TunedLandmarks {
    pub fn set_costs(&mut self, costs: &AreaCosts) {
        if std::mem::replace(&mut self.tuning.costs, *costs) != *costs {
            self.outdate();
        }
    }

    pub fn link_slots(&self) -> usize {
        self.tuning.links.len()
    }

    /// Notes the mesh's link in a slot, and returns whether that outdates the landmarks.
    pub fn set_link(&mut self, slot: usize, link: Option<&Link>, anchor: DVec3) -> bool {
        let link = link.map(|link| Link {
            ends: link.ends.map(|end| end - anchor),
            two_way: true,
            enabled: true,
            crossing_time: 0.0,
            ..*link
        });
        let links = &mut self.tuning.links;
        let old = links.get(slot).copied().flatten();
        if old == link {
            return false;
        }
        links.resize(links.len().max(slot + 1), None);
        links[slot] = link;
        self.link_count = self.link_count + usize::from(link.is_some()) - usize::from(old.is_some());
        self.outdate();
        true
    }

    /// Puts earlier landmarks back to use, if they are the right ones.
    pub fn reclaim(&mut self) {
        let is_right = |spare: &mut Measured| spare.tuning == self.tuning;
        if let Some(spare) = self.spares.iter_mut().find_map(|spare| spare.take_if(is_right)) {
            self.current = spare.into();
        }
    }

    fn outdate(&mut self) {
        if let Some(outdated) = self.current.take() {
            self.keep_as_spare(outdated);
        }
    }

    fn keep_as_spare(&mut self, measured: Measured) {
        let [latest, earlier] = &mut self.spares;
        *earlier = latest.replace(measured).or(earlier.take());
    }

    /// Takes what the thread has measured, after waiting for it if need be.
    fn finish_job(&mut self) {
        if let Some(measured) = self.job.take().and_then(Job::finish) {
            self.keep_as_spare(measured);
        }
        self.reclaim();
    }
}

impl Mesh {
    /// The tuned landmarks, if they are due and would differ from the plain ones.
    #[inline]
    pub(super) fn tuned_landmarks(&self) -> Option<&Landmarks> {
        let measured = || self.tuned.current.get_or_init(|| self.measurement()());
        (self.tuned.is_due && self.needs_tuning()).then(|| &measured().landmarks)
    }

    #[inline]
    fn needs_tuning(&self) -> bool {
        self.tuned.link_count > 0 || self.zones.areas().count_ones() > 1 && !self.has_uniform_costs()
    }

    /// The work of measuring, with its own copy of all that it reads.
    fn measurement(&self) -> impl FnOnce() -> Measured + use<> {
        let tuning = self.tuned.tuning.clone();
        let lanes = tuning.links.iter().flatten().flat_map(|link| self.lanes_of(link));
        let survey = Survey::new(&self.surface, &tuning.costs, lanes.collect());
        move || Measured {
            tuning,
            landmarks: survey.measure(),
        }
    }

    fn lanes_of(&self, link: &Link) -> impl Iterator<Item = Lane> {
        link.lanes(DVec3::ZERO, self.def.agent_radius)
            .filter_map(|[start, end]| {
                let ends = [self.uncarved_link_end(start)?, self.uncarved_link_end(end)?];
                let length = ends[0].1.distance(ends[1].1);
                Some(Lane {
                    ends,
                    area: link.area as u8,
                    length,
                    own_cost: link.own_cost(length),
                })
            })
    }

    fn tuning_wait(&self) -> Wait {
        Wait::for_measuring(self.surface.polygons.len())
    }

    fn start_tuning(&mut self) {
        // Where there are no threads, the first search that needs them measures them.
        if cfg!(target_family = "wasm") || self.tuned.job.as_ref().is_some_and(Job::is_running) {
            return;
        }
        self.tuned.finish_job();
        if self.tuned.current.get().is_none() && self.needs_tuning() {
            self.tuned.job = Some(Job::start(self.measurement()));
        }
    }
}

impl NavMeshes {
    /// How long a mesh goes without tuned landmarks after a change. While the level is being set up there is no
    /// frame to hold up, so its first search measures them.
    pub(super) fn tuning_delay(&self, mesh: &Mesh) -> f32 {
        if self.has_ticked {
            mesh.tuning_wait().whole()
        } else {
            0.0
        }
    }

    pub(super) fn postpone_tuning(&mut self, id: MeshId) {
        let delay = self.find(id).map_or(0.0, |mesh| self.tuning_delay(mesh));
        self.placements[id].seconds_until_tuned = delay;
        if let Some(mesh) = &mut self.meshes[id.index()] {
            mesh.tuned.is_due = delay == 0.0;
        }
    }

    /// Counts down the wait of each mesh whose tuned or settled landmarks are not due yet.
    pub(crate) fn await_tuning(&mut self, seconds: f32) {
        self.has_ticked = true;
        self.await_settling(seconds);
        for ((_, placement), mesh) in self.placements.iter_mut().zip(self.meshes.iter_mut().flatten()) {
            let left = &mut placement.seconds_until_tuned;
            if !mesh.tuning_wait().count_down(left, seconds) {
                continue;
            }
            if *left > 0.0 {
                mesh.start_tuning();
            } else {
                mesh.tuned.finish_job();
                mesh.tuned.is_due = true;
            }
        }
    }
}
