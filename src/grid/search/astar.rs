//! The cheapest path from one cell to any of several goals, for every set of rules.
//!
//! The search is A*, run from the goals back to the start. It takes the steps that
//! [pruning](crate::grid::pruning) leaves, many at a time, and uses whichever [tables](crate::grid::tables)
//! are ready.
//!
//! The path is *canonical*: from each cell it takes the step of lowest [rank](Move::rank) that lies on a
//! cheapest path. To be sure of that, the search goes on until nothing that is left could even tie. So the
//! path does not depend on the tables or on the order of expansion, and the rest of a path is the path from
//! any of its cells.

use super::expansion::{Expansion, Guide, Improved};
use super::node_table::{Node, NodeTable};
use crate::grid::bucket_queue::BucketQueue;
use crate::grid::moves::Move;
use crate::grid::steps::UNIT;
use crate::grid::tables::Work;
use crate::grid::{Cell, CellArea, Cost, Occupants, TileMap};

/// The range of estimates that share a level of the open list.
pub(super) const LEVEL_WIDTH: Cost = UNIT / 8;

/// The first step and the total cost of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathStart {
    /// The first cell after the start, or the start if that is a goal.
    pub next: Cell,
    pub cost: Cost,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Found,
    NoPath,
    Unfinished,
}

/// A search, whose memory is kept for the next one.
#[derive(Debug, Default)]
pub(super) struct AStar {
    pub nodes: NodeTable,
    pub open: BucketQueue,
    pub improved: Improved,
    pub start: Cell,
    /// The cost of the cheapest path so far.
    pub best: Cost,
}

impl AStar {
    /// Begins a search inside `window`, which contains `start` and lies in the map. The start and the goals
    /// must be enterable.
    #[inline]
    pub fn begin(&mut self, guide: &Guide, window: CellArea, goals: impl Iterator<Item = Cell>) {
        (self.start, self.best) = (guide.start, Cost::MAX);
        self.nodes.reset(window);
        self.open.clear();
        for goal in goals {
            if self.nodes.improve(goal, Node::source(0)).is_none() {
                continue;
            }
            if goal == self.start {
                self.best = 0;
            } else {
                let estimate = guide.estimate(goal, guide.map.index(goal));
                self.open.seed(estimate / LEVEL_WIDTH, self.nodes.pack(goal));
            }
        }
    }

    /// Expands about `limit` more nodes, and adds what that took to `work`.
    pub fn advance(&mut self, guide: &Guide, work: &mut Work, limit: Work) -> Progress {
        let is_finished = match (guide.occupants, guide.jumps) {
            (Occupants::Ignore, Some(_)) => Expansion::<false, true>::run(self, guide, work, limit),
            (Occupants::Ignore, None) => Expansion::<false, false>::run(self, guide, work, limit),
            _ => Expansion::<true, false>::run(self, guide, work, limit),
        };
        match (is_finished, self.best) {
            (false, _) => Progress::Unfinished,
            (true, Cost::MAX) => Progress::NoPath,
            (true, _) => Progress::Found,
        }
    }

    /// The first step and the cost of the path that has been found.
    #[inline]
    pub fn path_start(&self, map: &TileMap) -> PathStart {
        let bias = match map.moves.is_biased {
            true => self
                .legs(map)
                .map(|(step, count)| step.bias * count as Cost)
                .sum(),
            false => 0,
        };
        PathStart {
            next: self
                .legs(map)
                .next()
                .map_or(self.start, |(step, _)| self.start - step.offset),
            cost: self.best - bias,
        }
    }

    /// Appends the cells of the path that has been found, leaving out the start.
    #[inline]
    pub fn trace(&self, map: &TileMap, cells: &mut Vec<Cell>) {
        let mut corner = self.start;
        for (step, count) in self.legs(map) {
            let (from, back) = (corner, step.offset);
            cells.extend((1..count + 1).map(move |steps| from - back * steps));
            corner -= back * count;
        }
    }

    /// The goal of the path that has been found, and the number of actors between its ends.
    pub fn goal_and_actors(&self, map: &TileMap) -> (Cell, usize) {
        let (mut cell, mut index) = (self.start, map.index(self.start));
        let (mut actors, mut is_occupied) = (0, false);
        for (step, count) in self.legs(map) {
            for _ in 0..count {
                actors += usize::from(is_occupied);
                index = step.before(index);
                is_occupied = map.packed_tiles[index].is_occupied();
            }
            cell -= step.offset * count;
        }
        (cell, actors)
    }

    /// The straight parts of the path, from the start. The traveller takes each move backwards, so many times.
    #[inline]
    fn legs<'a>(&self, map: &'a TileMap) -> impl Iterator<Item = (&'a Move, i32)> {
        let mut corner = self.start;
        std::iter::from_fn(move || {
            let node = self.nodes.get(corner);
            let (step, count) = (map.moves.get(node.direction()), node.steps() as i32);
            corner -= step.offset * count;
            (count > 0).then_some((step, count))
        })
    }
}
