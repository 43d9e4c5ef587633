//! How a search goes on from a tile: by the jumps of a table, or else by runs that it scans for itself.

use std::hint::black_box;

use super::astar::{AStar, LEVEL_WIDTH};
use super::clipping::clipped_jump;
use super::node_table::Node;
use crate::grid::moves::Move;
use crate::grid::tables::{Jump, JumpTable, Landmarks, Loan, Origin, Work};
use crate::grid::terrain::Terrain;
use crate::grid::{Cell, Cost, Direction, Occupants, TileMap};

/// A run that leads away from the start may never be needed, so it gets only one step for this many tiles of
/// distance from the start.
const DISTANCE_PER_STEP_AWAY: i32 = 4;
/// The most nodes that are expanded before their successors are queued.
const BATCH: Work = 16;
/// How many steps of a run make one unit of work.
const STEPS_PER_UNIT: Work = 8;

/// All that a search reads.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub map: &'a TileMap,
    pub terrain: Terrain<'a>,
    pub start: Cell,
    pub occupants: Occupants,
    pub jumps: Option<&'a JumpTable>,
    landmarks: Option<Origin<'a>>,
}

impl<'a> Guide<'a> {
    #[inline]
    pub fn new(map: &'a TileMap, terrain: Terrain<'a>, start: Cell, occupants: Occupants) -> Self {
        Self {
            map,
            terrain,
            start,
            occupants,
            jumps: None,
            landmarks: None,
        }
    }

    /// The same, with whichever tables a loan has.
    #[inline]
    pub fn with(self, loan: &'a Loan) -> Self {
        let origin = |table: &'a Landmarks| table.origin(self.map.index(self.start));
        Self {
            jumps: loan.jumps(),
            landmarks: loan.landmarks().map(origin),
            ..self
        }
    }

    pub fn without_actors(&self) -> Self {
        Self {
            occupants: Occupants::Ignore,
            ..*self
        }
    }

    /// A lower bound on the cost from the start to an open tile.
    #[inline(always)]
    pub fn estimate(&self, cell: Cell, index: usize) -> Cost {
        let straight = self.map.least_cost(cell, self.start);
        match &self.landmarks {
            Some(origin) => straight.max(origin.least_cost(index)),
            None => straight,
        }
    }
}

/// The cells that a batch has made cheaper, with their costs, on their way to the open list.
#[derive(Debug)]
pub(super) struct Improved {
    entries: Box<[(Cell, Cost); Self::ROOM]>,
    length: usize,
}

impl Default for Improved {
    fn default() -> Self {
        Self {
            entries: Box::new([(Cell::ZERO, 0); Self::ROOM]),
            length: 0,
        }
    }
}

impl Improved {
    /// A node has a successor in each direction, and one on the beeline.
    const ROOM: usize = BATCH * (Direction::ALL.len() + 1);

    #[inline]
    fn push_if(&mut self, is_wanted: bool, cell: Cell, cost: Cost) {
        self.entries[self.length] = (cell, cost);
        self.length += usize::from(is_wanted);
    }

    #[inline]
    fn drain(&mut self) -> &[(Cell, Cost)] {
        &self.entries[..std::mem::take(&mut self.length)]
    }
}

/// A tile that is being expanded.
#[derive(Clone, Copy)]
struct Parent {
    cell: Cell,
    index: usize,
    /// The cost so far, with that of an actor on this tile.
    cost: Cost,
    tile_cost: u8,
    to_start: Cell,
}

/// Expands the nodes of one search. The traveller walks the opposite way, so each step pays for the tile that
/// it leaves. The jumps of a table know nothing of actors, so a search that minds them clips those jumps.
pub(super) struct Expansion<'a, const MINDS_ACTORS: bool, const JUMPS: bool> {
    search: &'a mut AStar,
    guide: &'a Guide<'a>,
    run_steps: Work,
}

impl<'a, const MINDS_ACTORS: bool, const JUMPS: bool> Expansion<'a, MINDS_ACTORS, JUMPS> {
    /// Expands about `limit` nodes, and adds what that took to `work`. Returns whether the search has ended.
    #[inline(never)]
    pub fn run(search: &'a mut AStar, guide: &'a Guide<'a>, work: &mut Work, limit: Work) -> bool {
        let mut this = Self {
            search,
            guide,
            run_steps: 0,
        };
        let mut expansions = 0;
        while expansions < limit {
            let count = this.expand_batch();
            if count == 0 {
                break;
            }
            this.queue_improved();
            expansions += count;
        }
        *work += expansions + this.run_steps / STEPS_PER_UNIT;
        expansions < limit
    }

    /// Expands a few nodes of the lowest level, and returns how many it took from the open list.
    #[inline(always)]
    fn expand_batch(&mut self) -> Work {
        let mut last_level = self.search.best / LEVEL_WIDTH;
        for count in 0..BATCH {
            let Some(packed) = self.search.open.pop(last_level) else {
                return count;
            };
            last_level = self.search.open.level();
            let cell = self.search.nodes.unpack(packed);
            if let Some(node) = self.search.nodes.get_mut(cell).close() {
                self.expand(cell, node);
            }
        }
        BATCH
    }

    /// Puts the cells that a batch has improved on the open list. Their rows of the tables are seldom in the
    /// processor's cache, and in a loop of its own they are all fetched at once.
    #[inline(always)]
    fn queue_improved(&mut self) {
        let search = &mut *self.search;
        for &(cell, cost) in search.improved.drain() {
            if cell == self.guide.start {
                search.best = cost;
                continue;
            }
            let index = self.guide.map.index(cell);
            if let Some(table) = self.guide.jumps.filter(|_| JUMPS) {
                // Only to have them in the cache when the cell is expanded.
                black_box(
                    table.jump(index, Direction::EAST).steps() + u32::from(self.guide.terrain.cost(index)),
                );
            }
            let total = cost + self.guide.estimate(cell, index);
            if total <= search.best {
                search.open.push(total / LEVEL_WIDTH, search.nodes.pack(cell));
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, cell: Cell, node: Node) {
        let Guide { map, terrain, .. } = self.guide;
        let (index, is_goal) = (map.index(cell), node.steps() == 0);
        let tile = terrain.tiles[index];
        let surcharge = match self.guide.occupants {
            _ if !(MINDS_ACTORS && tile.is_occupied()) => 0,
            Occupants::Avoid => map.step_costs.occupied,
            _ if is_goal => 0,
            _ => return,
        };
        let parent = Parent {
            cell,
            index,
            cost: node.cost() + surcharge,
            tile_cost: tile.cost,
            to_start: self.guide.start - cell,
        };
        let successors = match is_goal {
            true => terrain.exits(index),
            false => self.successors(index, terrain.moves.get(node.direction())),
        };
        match self.guide.jumps {
            Some(table) if JUMPS => self.jump(table, &parent, successors),
            _ => {
                for step in terrain.moves.each(successors) {
                    self.scan(&parent, step);
                }
            }
        }
    }

    #[inline(always)]
    fn successors(&self, index: usize, arrival: &Move) -> u8 {
        let terrain = &self.guide.terrain;
        let hinders = |flank: usize| MINDS_ACTORS && terrain.tiles[flank].is_occupied();
        terrain.successors(index, arrival, hinders, |tile| match self.guide.jumps {
            Some(table) if JUMPS || !tile.is_on_uniform_ground() => {
                Some(table.successors(index, arrival.direction))
            }
            _ => tile.is_on_uniform_ground().then(|| {
                terrain.moves.uniform.pruning[usize::from(tile.neighbours)].successors(arrival.direction)
            }),
        })
    }

    /// Takes the table's jumps in some directions. The table does not know the start, so this also stops at
    /// the corner of the beeline to it, if jumps cover both of its parts.
    #[inline(always)]
    fn jump(&mut self, table: &JumpTable, parent: &Parent, directions: u8) {
        let moves = self.guide.terrain.moves;
        let beeline = moves.beeline(parent.to_start);
        let [first_steps, side_steps] = beeline.steps(parent.to_start).map(|steps| steps as u32);
        if (directions & beeline.first.bit() != 0)
            & (table.jump(parent.index, beeline.first).steps() >= first_steps)
        {
            let step = moves.get(beeline.first);
            let corner = parent
                .index
                .wrapping_add_signed(step.stride * first_steps as isize);
            if table.jump(corner, beeline.side).steps() >= side_steps {
                self.offer(parent, step, first_steps);
            }
        }
        for step in moves.each(directions & table.turns(parent.index)) {
            self.offer(parent, step, table.jump(parent.index, step.direction).steps());
        }
    }

    /// Steps straight on for as long as nothing else is worth trying and the steps cost the same.
    #[inline(always)]
    fn scan(&mut self, parent: &Parent, step: &Move) {
        let distance = parent.to_start.abs().max_element();
        // A run that leads towards the start ends level with it, so that it cannot pass over it.
        let ahead = step.offset.dot(parent.to_start);
        let longest = if ahead > 0 {
            ahead.min(distance)
        } else {
            distance / DISTANCE_PER_STEP_AWAY
        };
        let longest = (longest as u32).clamp(1, Jump::MAX_STEPS);
        let (steps, goes_on) = match self.guide.jumps {
            Some(table) => {
                // Stop at the corner of the beeline, from where a side leads to the start.
                let beeline = self.guide.terrain.moves.beeline(parent.to_start);
                let longest = match beeline.first == step.direction {
                    true => longest.min(beeline.steps(parent.to_start)[0] as u32),
                    false => longest,
                };
                let jump = clipped_jump(self.guide.map, table, parent.cell, step, longest);
                (jump.steps(), jump.ends_in_turn())
            }
            _ => self.follow(parent, step, longest),
        };
        self.run_steps += steps as Work;
        if goes_on {
            self.offer(parent, step, steps);
        }
    }

    /// The steps of a run, found tile by tile, and whether the search goes on from its end.
    #[inline(always)]
    fn follow(&self, parent: &Parent, step: &Move, longest: u32) -> (u32, bool) {
        let mut index = parent.index;
        for steps in 1..longest {
            index = step.after(index);
            let (tile, successors) = (self.guide.terrain.tiles[index], self.successors(index, step));
            let changes_cost = tile.cost != parent.tile_cost || MINDS_ACTORS && tile.is_occupied();
            if successors != step.direction.bit() || changes_cost {
                return (steps, successors != 0);
            }
        }
        (longest, true)
    }

    /// Relaxes the tile that lies some steps from a parent. Pruning keeps every canonical step after any
    /// cheapest way in, so a tile whose cost stays the same need not be expanded again.
    #[inline(always)]
    fn offer(&mut self, parent: &Parent, step: &Move, steps: u32) {
        let (search, cell) = (&mut *self.search, parent.cell + step.offset * steps as i32);
        let cost = parent.cost + Cost::from(steps) * step.weight(parent.tile_cost);
        if !search.nodes.covers(cell) {
            return;
        }
        let (node, known) = (Node::new(cost, step.rank, steps), search.nodes.get_mut(cell));
        let before = *known;
        search.improved.push_if(known.relax(node), cell, cost);
        if before.overlaps(node) {
            self.share_overlap(cell, before, node);
        }
    }

    /// Of two equally cheap runs along one line, a cell keeps the shorter, since the canonical path may turn
    /// where that begins. The path may also go straight on there, so that cell is offered the rest of the longer.
    #[cold]
    fn share_overlap(&mut self, mut cell: Cell, mut known: Node, mut node: Node) {
        let step = self.guide.terrain.moves.get(node.direction());
        while known.overlaps(node) {
            let shorter = known.steps().min(node.steps());
            cell -= step.offset * shorter as i32;
            let cost = node.cost() - Cost::from(shorter) * step.weight(self.guide.map.packed_tile(cell).cost);
            node = Node::new(cost, step.rank, known.steps().abs_diff(node.steps()));
            let slot = self.search.nodes.get_mut(cell);
            known = *slot;
            slot.relax(node);
        }
    }
}
