//! Lower bounds on the cost of a path, from each tile's distances to a few landmarks.
//!
//! The method is Goldberg and Harrelson's ("Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
//! Each region has landmarks of its own, each as far as possible from the earlier ones.
//!
//! A step pays for the tile that it enters, so it costs more in one direction than in the other. Distances
//! here charge half of each tile instead, which is the same in both directions, and differs over a whole path
//! only by half of its first and last tiles. The bounds hold as long as the distances of two neighbours differ
//! by no more than the step between them. So an edit that closes a tile or raises its cost needs no repair,
//! and any other needs only a flood that lowers distances.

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
/// A distance that is unknown, or too long to store.
const FAR: u16 = u16::MAX;
/// The distances that a step which costs 1 may stand for, finest first. Each is even, and is just above a
/// whole number when multiplied by the usual diagonal, so that little is lost by rounding down.
const SCALES: [u32; 5] = [58, 34, 10, 4, 2];
/// How many tiles are cleared, scanned or flooded at a time.
const CHUNK: usize = 32;
/// After an edit, the landmarks are chosen again once searches have done this many times the work of a build.
const BUILDS_BETWEEN_RENEWALS: usize = 64;

type Distances = [u16; COUNT];

/// What the table is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    /// Clearing the tiles, from the cursor on.
    Clear,
    /// Looking for a tile that has no region, from the cursor on.
    Scan,
    /// Flooding a new region from its first tile, which labels it and serves as its first landmark.
    Probe,
    /// Flooding a new region from one of its other landmarks.
    Measure(usize),
    /// Lowering one landmark's distances round an edited tile.
    Repair {
        landmark: usize,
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
    build_work: Work,
    is_edited: bool,
    /// The work that searches have done since the first edit.
    work_since_edit: AtomicUsize,
}

/// The tile from which a search needs lower bounds.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Origin<'a> {
    table: &'a [Distances],
    distances: u16x8,
    /// The cost that a distance of 1 stands for.
    quantum: Cost,
    half_cost: Cost,
}

impl Origin<'_> {
    /// A lower bound on the cost of a path from the origin to an open tile, which costs `tile_cost`.
    #[inline]
    pub fn least_cost(&self, index: usize, tile_cost: u8) -> Cost {
        let there = u16x8::from_array(self.table[index]);
        let gaps = there.saturating_sub(self.distances) | self.distances.saturating_sub(there);
        // SSE2 has a maximum only of signed lanes. Flipping the top bit keeps the order.
        const TOP: u16 = 1 << 15;
        let gap = bytemuck::cast::<_, i16x8>(gaps ^ u16x8::splat(TOP)).reduce_max() as u16 ^ TOP;
        (Cost::from(gap) * self.quantum + Cost::from(tile_cost) * (UNIT / 2)).saturating_sub(self.half_cost)
    }
}

impl Landmarks {
    pub const BYTES_PER_TILE: usize = size_of::<Distances>() + Regions::BYTES_PER_TILE;

    pub fn new(terrain: &Terrain) -> Self {
        let tile_count = terrain.tiles.len();
        Self {
            distances: vec![[0; COUNT]; tile_count],
            regions: Regions::new(tile_count),
            scale: 0,
            revision: terrain.edit_log.revision(),
            task: Task::Clear,
            cursor: 0,
            // The front of a flood is seldom longer than this, so a build in a steady frame allocates nothing.
            queue: BucketQueue::with_capacity(16 * tile_count.isqrt()),
            farthest: (0, 0),
            build_work: 0,
            is_edited: false,
            work_since_edit: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub fn origin(&self, terrain: &Terrain, index: usize) -> Origin<'_> {
        Origin {
            table: &self.distances,
            distances: u16x8::from_array(self.distances[index]),
            quantum: UNIT / Cost::from(SCALES[self.scale]),
            half_cost: Cost::from(terrain.cost(index)) * (UNIT / 2),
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
        self.distances[chunk.clone()].fill([FAR; COUNT]);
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
            self.start_flood(Task::Probe, 0, index);
        } else if end == self.distances.len() {
            self.task = Task::Done;
        }
        1
    }

    fn start_flood(&mut self, task: Task, landmark: usize, source: usize) {
        (self.task, self.farthest) = (task, (0, source));
        self.distances[source][landmark] = 0;
        self.queue.seed(0, source as u32);
    }

    fn start_repair(&mut self, terrain: &Terrain, landmark: usize, edited: usize) {
        self.task = Task::Repair { landmark, edited };
        for index in terrain.patch(edited).filter(|&index| terrain.is_open(index)) {
            if !self.regions.has_label(index) {
                self.regions.add(index);
            }
            self.queue
                .seed(self.level(self.distances[index][landmark]), index as u32);
        }
    }

    /// Spreads one landmark's distances from a few more tiles, and goes on to the next task once they settle.
    fn flood(&mut self, terrain: &Terrain, landmark: usize) -> Work {
        for spent in 0..CHUNK {
            let Some(index) = self.queue.pop(u64::MAX) else {
                self.finish_flood(terrain);
                return spent + 1;
            };
            // A tile may have been closed since it was queued. Opening it again would start a repair.
            if terrain.is_open(index as usize) {
                self.spread_from(terrain, landmark, index as usize);
            }
        }
        CHUNK
    }

    #[inline]
    fn spread_from(&mut self, terrain: &Terrain, landmark: usize, index: usize) {
        let (here, cost) = (self.distances[index], terrain.cost(index));
        self.farthest = self.farthest.max((here.into_iter().fold(FAR, u16::min), index));
        for step in terrain.moves.each(terrain.exits(index)) {
            let next = step.after(index);
            let distance = here[landmark].saturating_add(self.length(step, cost, terrain.cost(next)));
            let is_new = self.regions.join(next, index);
            let known = &mut self.distances[next][landmark];
            if distance < *known || is_new {
                *known = distance.min(*known);
                self.queue.push(self.level(distance), next as u32);
            }
        }
    }

    fn finish_flood(&mut self, terrain: &Terrain) {
        let (distance, farthest) = self.farthest;
        match self.task {
            // No two tiles are more than twice as far apart as the probe's ends, and they are seldom much more.
            Task::Probe if distance > FAR / 4 * 3 && self.scale + 1 < SCALES.len() => {
                (self.task, self.cursor, self.scale) = (Task::Clear, 0, self.scale + 1);
            }
            Task::Probe => self.start_flood(Task::Measure(1), 1, farthest),
            Task::Measure(landmark) if landmark + 1 < COUNT => {
                self.start_flood(Task::Measure(landmark + 1), landmark + 1, farthest);
            }
            Task::Measure(_) => self.task = Task::Scan,
            Task::Repair { landmark, edited } if landmark + 1 < COUNT => {
                self.start_repair(terrain, landmark + 1, edited);
            }
            _ => self.task = Task::Done,
        }
    }

    /// The distance of a step between tiles of two costs, which is the same in both directions.
    #[inline]
    fn length(&self, step: &Move, from: u8, to: u8) -> u16 {
        let halves = (Cost::from(from) + Cost::from(to)) * (UNIT / 2);
        let cost = halves + (step.length - UNIT) * Cost::from(from.min(to));
        (cost * Cost::from(SCALES[self.scale]) / UNIT) as u16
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
            Task::Probe => self.flood(terrain, 0),
            Task::Measure(landmark) | Task::Repair { landmark, .. } => self.flood(terrain, landmark),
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
