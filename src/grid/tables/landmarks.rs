//! Lower bounds on the cost of a path, from each tile's distances to a few landmarks.
//!
//! The method is Goldberg and Harrelson's ("Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
//! Each region has landmarks of its own, each as far as possible from the earlier ones.
//!
//! A step pays for the tile that it enters, so each tile has its distance both from and to each landmark. The
//! bounds hold as long as no step would make one of those distances shorter. So an edit that closes a tile or
//! raises its cost needs no repair, and any other needs only a flood that lowers distances.

use std::sync::atomic::{AtomicUsize, Ordering};

use wide::{i16x8, u16x8};

use super::Work;
use super::regions::Regions;
use super::upkeep::Table;
use crate::grid::Cost;
use crate::grid::bucket_queue::BucketQueue;
use crate::grid::edit_log::Edit;
use crate::grid::moves::Move;
use crate::grid::steps::UNIT;
use crate::grid::terrain::Terrain;

const COUNT: usize = 8;
/// A tile's distances from the landmarks come first, and then those to them. Each has a flood of its own.
const LANES: usize = 2 * COUNT;
/// A distance that is unknown, or too long to store.
const FAR: u16 = u16::MAX;
/// The distances that a step which costs 1 may stand for, finest first. Each is just above a
/// whole number when multiplied by the usual diagonal, so that little is lost by rounding down.
const SCALES: [u32; 5] = [58, 29, 17, 5, 1];
/// How many tiles are cleared, scanned or flooded at a time.
const CHUNK: usize = 32;
/// After an edit, the landmarks are chosen again once searches have done this many times the work of a build.
const BUILDS_BETWEEN_RENEWALS: usize = 64;

type Distances = [u16; LANES];

/// What the table is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    /// Clearing the tiles, from the cursor on.
    Clear,
    /// Looking for a tile that has no region, from the cursor on.
    Scan,
    /// Flooding one lane of a new region. The first flood starts from the region's first tile, and labels it.
    Measure {
        lane: usize,
    },
    /// Lowering one lane's distances round an edited tile.
    Repair {
        lane: usize,
        edited: usize,
    },
    Done,
}

/// Each open tile's distances and region.
#[derive(Debug)]
pub(in crate::grid) struct Landmarks {
    distances: Vec<Distances>,
    regions: Regions,
    /// The index of the scale in use.
    scale: usize,
    revision: u64,
    task: Task,
    cursor: usize,
    queue: BucketQueue,
    /// The tile of the present flood that is farthest from every landmark so far, after that distance.
    farthest: (u16, usize),
    /// The landmarks of the present region.
    sources: [usize; COUNT],
    build_work: Work,
    is_edited: bool,
    /// The work that searches have done since the first edit.
    work_since_edit: AtomicUsize,
}

/// The tile from which a search needs lower bounds.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Origin<'a> {
    table: &'a [Distances],
    distances: [u16x8; 2],
    /// The cost that a distance of 1 stands for.
    quantum: Cost,
}

impl Origin<'_> {
    /// A lower bound on the cost of a path from the origin to an open tile.
    #[inline]
    pub fn least_cost(&self, index: usize) -> Cost {
        let ([from_here, to_here], [from_there, to_there]) =
            (self.distances, bytemuck::cast(self.table[index]));
        let gaps = u16x8::saturating_sub(from_there, from_here).max(to_here.saturating_sub(to_there));
        // SSE2 has a maximum only of signed lanes. Flipping the top bit keeps the order.
        const TOP: u16 = 1 << 15;
        let gap = bytemuck::cast::<_, i16x8>(gaps ^ u16x8::splat(TOP)).reduce_max() as u16 ^ TOP;
        Cost::from(gap) * self.quantum
    }
}

impl Landmarks {
    pub const BYTES_PER_TILE: usize = size_of::<Distances>() + Regions::BYTES_PER_TILE;

    pub fn new(terrain: &Terrain) -> Self {
        let tile_count = terrain.tiles.len();
        Self {
            distances: vec![[0; LANES]; tile_count],
            regions: Regions::new(tile_count),
            scale: 0,
            revision: terrain.edit_log.revision(),
            task: Task::Clear,
            cursor: 0,
            // The front of a flood is seldom longer than this, so a build in a steady frame allocates nothing.
            queue: BucketQueue::with_capacity(16 * tile_count.isqrt()),
            farthest: (0, 0),
            sources: [0; COUNT],
            build_work: 0,
            is_edited: false,
            work_since_edit: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub fn origin(&self, index: usize) -> Origin<'_> {
        Origin {
            table: &self.distances,
            distances: bytemuck::cast(self.distances[index]),
            quantum: UNIT / Cost::from(SCALES[self.scale]),
        }
    }

    /// Whether two open tiles are sure to have no path between them.
    #[inline]
    pub fn are_apart(&self, first: usize, second: usize) -> bool {
        self.regions.of(first) != self.regions.of(second)
    }

    /// Counts the work of a search, and returns whether the table should be built again, since edits may have
    /// loosened its bounds.
    #[inline]
    pub(super) fn wear(&self, work: Work) -> bool {
        self.is_edited
            && self.work_since_edit.fetch_add(work, Ordering::Relaxed) / BUILDS_BETWEEN_RENEWALS
                > self.build_work
    }

    fn clear(&mut self) -> Work {
        let chunk = self.cursor..self.distances.len().min(self.cursor + CHUNK);
        self.distances[chunk.clone()].fill([FAR; LANES]);
        self.cursor = chunk.end;
        self.regions.unlabel(chunk);
        if self.cursor == self.distances.len() {
            self.regions.clear();
            (self.task, self.cursor) = (Task::Scan, 0);
        }
        CHUNK / 8
    }

    fn scan(&mut self, terrain: &Terrain) -> Work {
        let end = self.distances.len().min(self.cursor + CHUNK);
        let is_new = |&index: &usize| terrain.is_open(index) && !self.regions.has_label(index);
        let found = (self.cursor..end).find(is_new);
        self.cursor = found.unwrap_or(end);
        if let Some(index) = found {
            self.regions.add(index);
            self.start_measure(0, index);
        } else if end == self.distances.len() {
            self.task = Task::Done;
        }
        1
    }

    /// `farthest` becomes a landmark, unless the lane's has been chosen already.
    fn start_measure(&mut self, lane: usize, farthest: usize) {
        if let Some(source) = self.sources.get_mut(lane) {
            *source = farthest;
        }
        let source = self.sources[lane % COUNT];
        (self.task, self.farthest) = (Task::Measure { lane }, (0, source));
        self.distances[source][lane] = 0;
        self.queue.seed(0, source as u32);
    }

    fn start_repair(&mut self, terrain: &Terrain, lane: usize, edited: usize) {
        self.task = Task::Repair { lane, edited };
        for index in terrain.patch(edited).filter(|&index| terrain.is_open(index)) {
            if !self.regions.has_label(index) {
                self.regions.add(index);
            }
            self.queue
                .seed(self.level(self.distances[index][lane]), index as u32);
        }
    }

    /// Spreads one lane's distances from a few more tiles, and goes on to the next task once they settle.
    fn flood(&mut self, terrain: &Terrain, lane: usize) -> Work {
        for spent in 0..CHUNK {
            let Some(index) = self.queue.pop(u64::MAX) else {
                self.finish_flood(terrain);
                return spent + 1;
            };
            // A tile may have been closed since it was queued. Opening it again would start a repair.
            if terrain.is_open(index as usize) {
                self.spread_from(terrain, lane, index as usize);
            }
        }
        CHUNK
    }

    #[inline]
    fn spread_from(&mut self, terrain: &Terrain, lane: usize, index: usize) {
        let (here, cost) = (self.distances[index], terrain.cost(index));
        self.farthest = self
            .farthest
            .max((here[..COUNT].iter().copied().fold(FAR, u16::min), index));
        for step in terrain.moves.each(terrain.exits(index)) {
            let next = step.after(index);
            let distance = here[lane]
                .saturating_add(self.length(step, if lane < COUNT { terrain.cost(next) } else { cost }));
            let is_new = self.regions.join(next, index);
            let known = &mut self.distances[next][lane];
            if distance < *known || is_new {
                *known = distance.min(*known);
                self.queue.push(self.level(distance), next as u32);
            }
        }
    }

    fn finish_flood(&mut self, terrain: &Terrain) {
        let (distance, farthest) = self.farthest;
        match self.task {
            // Other landmarks may have tiles that are somewhat farther away than the first one has.
            Task::Measure { lane: 0 } if distance > FAR / 8 * 7 && self.scale + 1 < SCALES.len() => {
                (self.task, self.cursor, self.scale) = (Task::Clear, 0, self.scale + 1);
            }
            Task::Measure { lane } if lane + 1 < LANES => self.start_measure(lane + 1, farthest),
            Task::Measure { .. } => self.task = Task::Scan,
            Task::Repair { lane, edited } if lane + 1 < LANES => self.start_repair(terrain, lane + 1, edited),
            _ => self.task = Task::Done,
        }
    }

    /// The distance of a step into a tile.
    #[inline]
    fn length(&self, step: &Move, tile_cost: u8) -> u16 {
        (Cost::from(tile_cost) * step.length * Cost::from(SCALES[self.scale]) / UNIT) as u16
    }

    /// A level is no wider than the shortest step, so the tiles of one level cannot improve each other.
    #[inline]
    fn level(&self, distance: u16) -> u64 {
        u64::from(distance >> SCALES[self.scale].ilog2())
    }
}

impl Table for Landmarks {
    #[inline]
    fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.task != Task::Done
    }

    fn work(&mut self, terrain: &Terrain) -> Work {
        let work = match self.task {
            Task::Clear => self.clear(),
            Task::Scan => self.scan(terrain),
            Task::Measure { lane } | Task::Repair { lane, .. } => self.flood(terrain, lane),
            Task::Done => 0,
        };
        self.build_work += if self.is_edited { 0 } else { work };
        work
    }

    fn absorb(&mut self, terrain: &Terrain, edit: Edit) -> Work {
        (self.revision, self.is_edited) = (self.revision + 1, true);
        if edit.eases {
            self.start_repair(terrain, 0, edit.index as usize);
        }
        1
    }

    fn restart(&mut self, terrain: &Terrain) {
        self.queue.clear();
        (self.revision, self.task, self.cursor) = (terrain.edit_log.revision(), Task::Clear, 0);
        (self.scale, self.build_work, self.is_edited) = (0, 0, false);
        *self.work_since_edit.get_mut() = 0;
    }
}
