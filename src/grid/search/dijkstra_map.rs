//! A Dijkstra map: the cost between each cell and the nearest of some sources. The search expands only as far
//! as it is asked to.
//!
//! No step costs less than 1, so cells whose costs have the same whole part cannot improve each other. They
//! share a bucket, and nothing is ever sorted. Along a straight *run* of uniform ground, where no path turns,
//! cells get their costs at once and never enter a bucket.
//!
//! Flee maps follow Brian Walker's "The Incredible Power of Dijkstra Maps": the costs are scaled by a
//! negative weight, and then relaxed again.

use super::node_table::{Node, NodeTable};
use crate::grid::bucket_queue::BucketQueue;
use crate::grid::packed_tile::PackedTile;
use crate::grid::steps::UNIT;
use crate::grid::terrain::Terrain;
use crate::grid::{Cell, CellArea, Cost, Direction, Occupants, TileMap, Traveller};

/// A run ends after this many steps, so that the search does not expand far beyond what it was asked for.
const LONGEST_RUN: usize = 6;

/// The weight of distance from a threat in a flee map, as a fraction. Because it is above 1, a cornered actor
/// runs past the threat to reach open ground.
const FLEE_WEIGHT: (Cost, Cost) = (6, 5);

/// What a Dijkstra map measures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DijkstraMapDef {
    /// The part of the tile map that the search stays in.
    pub window: CellArea,
    pub traveller: Traveller,
    /// Whether the traveller walks away from the sources, rather than towards them.
    pub outward: bool,
    /// Whether to use occupancy as it was when the turn began, rather than as it is now.
    pub earlier_occupants: bool,
}

impl DijkstraMapDef {
    /// Whether an actor adds to a tile's cost, or blocks it.
    #[inline]
    fn is_hindered(&self, packed_tile: PackedTile) -> bool {
        let occupied = if self.earlier_occupants {
            packed_tile.was_occupied()
        } else {
            packed_tile.is_occupied()
        };
        occupied & (self.traveller.occupants != Occupants::Ignore)
    }

    /// The directions to try from a tile, given the step by which the search arrived.
    #[inline(always)]
    fn successors(&self, terrain: &Terrain, index: usize, arrival: Direction) -> u8 {
        let pruning = &terrain.moves.uniform.unbiased_pruning;
        let step = terrain.moves.get(arrival);
        terrain.successors(
            index,
            step,
            |flank| self.is_hindered(terrain.tiles[flank]),
            |tile| {
                tile.is_on_uniform_ground()
                    .then(|| pruning[usize::from(tile.neighbours)].successors(arrival))
            },
        )
    }

    /// The cost of a step into a tile, unless an actor blocks it.
    #[inline]
    fn step_cost(
        &self,
        map: &TileMap,
        entered: PackedTile,
        direction: Direction,
        is_goal: bool,
    ) -> Option<Cost> {
        let (cost, is_hindered) = (
            Cost::from(entered.cost) * map.step_costs.step(direction),
            self.is_hindered(entered),
        );
        if self.traveller.occupants == Occupants::Block {
            return (is_goal || !is_hindered).then_some(cost);
        }
        Some(cost + Cost::from(is_hindered) * map.step_costs.occupied)
    }
}

/// The costs between some sources and the cells round them.
#[derive(Debug, Default)]
pub(crate) struct DijkstraMap {
    def: DijkstraMapDef,
    pub(super) nodes: NodeTable,
    buckets: BucketQueue,
    /// The sources that the search has yet to reach, each as its bucket and its cell, lowest last.
    sources: Vec<(u64, u32)>,
    /// Each cell in this bucket or a lower one has its final cost.
    level: u64,
}

impl DijkstraMap {
    /// Starts from those `sources` that lie in the window.
    pub fn start(&mut self, def: DijkstraMapDef, sources: impl Iterator<Item = Cell>) {
        self.def = def;
        self.level = 0;
        self.nodes.reset(def.window);
        self.buckets.clear();
        self.sources.clear();
        for source in sources {
            if self.nodes.improve(source, Node::source(0)).is_some() {
                self.buckets.seed(0, self.nodes.pack(source));
            }
        }
    }

    /// The cost of a cell, after expanding far enough that it and every cheaper cell are final.
    #[inline]
    pub fn settle(&mut self, map: &TileMap, cell: Cell) -> Option<Cost> {
        if !self.def.window.contains(cell) {
            return None;
        }
        while self.nodes.get(cell).cost() / UNIT > self.level && self.spread(map, |_, _| {}) {}
        self.cost(cell)
    }

    /// Expands until every reachable cell has its final cost.
    pub fn settle_all(&mut self, map: &TileMap) {
        while self.spread(map, |_, _| {}) {}
    }

    /// Expands an outward search until it has passed `budget`, and calls `visit` for each cell within the
    /// budget.
    pub fn settle_within(&mut self, map: &TileMap, budget: Cost, mut visit: impl FnMut(Cell, Cost)) {
        debug_assert!(self.def.outward, "the cells of runs would be missed");
        let mut visit_if_within = |cell, cost| {
            if cost <= budget {
                visit(cell, cost);
            }
        };
        while self.level <= budget / UNIT && self.spread(map, &mut visit_if_within) {}
    }

    /// Turns a Dijkstra map that has just been started into a flee map, whose costs fall with distance from
    /// the sources.
    ///
    /// Returns the cost that stands for a distance of zero.
    pub fn invert(&mut self, map: &TileMap) -> Cost {
        self.settle_all(map);
        let window = self.def.window;
        let farthest = window
            .cells()
            .filter_map(|cell| self.cost(cell))
            .max()
            .unwrap_or(0);
        let weighted = |cost| cost * FLEE_WEIGHT.0 / FLEE_WEIGHT.1;
        window.cells().for_each(|cell| {
            if let Some(cost) = self.cost(cell) {
                let node = self.nodes.get_mut(cell);
                *node = Node::new(weighted(farthest) - weighted(cost), node.direction().0, 0);
            }
        });
        // Only cells that no neighbour can improve become sources. The rest enter a bucket when they are
        // improved.
        window.cells().for_each(|cell| {
            let node = self.nodes.get(cell);
            if node != Node::UNREACHED && !self.is_improvable(map, cell, node) {
                self.sources.push((node.cost() / UNIT, self.nodes.pack(cell)));
            }
        });
        self.sources.sort_unstable_by(|first, second| second.cmp(first));
        self.level = 0;
        self.settle_all(map);
        weighted(farthest)
    }

    /// The cost of a cell so far.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        let node = self.def.window.contains(cell).then(|| self.nodes.get(cell))?;
        (node != Node::UNREACHED).then(|| node.cost())
    }

    /// The step from a reached cell to its parent in the search, or zero at a source.
    pub fn step_back(&self, cell: Cell) -> Cell {
        let node = self.nodes.get(cell);
        -node.direction().offset() * node.steps() as i32
    }

    /// The bytes of memory that are held, in use or not.
    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + BucketQueue::RING_BYTES
    }

    /// The bytes of memory that a search over all of a window takes.
    pub fn bytes_to_cover(window: CellArea) -> usize {
        NodeTable::bytes_to_cover(window) + BucketQueue::RING_BYTES
    }

    /// Expands every cell of the lowest bucket. Returns false once there is nothing left.
    #[inline(never)]
    fn spread(&mut self, map: &TileMap, mut visit: impl FnMut(Cell, Cost)) -> bool {
        if self.buckets.is_empty() {
            let Some(&(level, _)) = self.sources.last() else {
                return false;
            };
            self.level = level;
        }
        while let Some((level, packed)) = self.sources.pop_if(|(level, _)| *level == self.level) {
            self.buckets.seed(level, packed);
        }
        let terrain = map.terrain(self.def.traveller.movement);
        while let Some(packed) = self.buckets.pop(self.level) {
            let cell = self.nodes.unpack(packed);
            let node = self.nodes.get(cell);
            // A cell that has since moved to a lower bucket is done.
            if node.cost() / UNIT == self.level {
                visit(cell, node.cost());
                self.spread_from(map, &terrain, cell, node);
            }
        }
        self.level += 1;
        true
    }

    #[inline(always)]
    fn spread_from(&mut self, map: &TileMap, terrain: &Terrain, cell: Cell, node: Node) {
        let (def, index) = (self.def, map.index(cell));
        let is_goal = node.cost() == 0 && !def.outward;
        let mut headings = match node.steps() {
            0 => terrain.exits(index),
            _ => def.successors(terrain, index, node.direction()),
        };
        let here = map.packed_tiles[index];
        if !def.outward && here.is_on_uniform_ground() {
            let Some(step) = def.step_cost(map, here, Direction::EAST, is_goal) else {
                return;
            };
            // Each direction gets code of its own, in which its offsets are constants.
            let cost = node.cost() + step;
            self.run(terrain, index, cell, cost, headings, Direction::EAST);
            self.run(terrain, index, cell, cost, headings, Direction::NORTH);
            self.run(terrain, index, cell, cost, headings, Direction::WEST);
            self.run(terrain, index, cell, cost, headings, Direction::SOUTH);
            headings &= !Direction::STRAIGHT;
        }
        for direction in Direction::each(headings) {
            let entered = if def.outward {
                map.packed_tiles[terrain.beside(index, direction)]
            } else {
                here
            };
            if let Some(step) = def.step_cost(map, entered, direction, is_goal) {
                self.offer(
                    cell + direction.offset(),
                    Node::new(node.cost() + step, direction.0, 1),
                );
            }
        }
    }

    /// If `heading` is in the mask `headings`, follows it until a path might turn. `cost` is that of the first
    /// cell.
    #[inline(always)]
    fn run(
        &mut self,
        terrain: &Terrain,
        mut index: usize,
        mut cell: Cell,
        mut cost: Cost,
        headings: u8,
        heading: Direction,
    ) {
        if headings & heading.bit() == 0 {
            return;
        }
        for steps in 1.. {
            (cell, index) = (cell + heading.offset(), terrain.beside(index, heading));
            if self.nodes.improve(cell, Node::new(cost, heading.0, 1)).is_none() {
                return;
            }
            let (here, successors) = (terrain.tiles[index], self.def.successors(terrain, index, heading));
            if successors == 0 {
                return;
            }
            if (successors != heading.bit()) | self.def.is_hindered(here) | (steps == LONGEST_RUN) {
                return self.buckets.push(cost / UNIT, self.nodes.pack(cell));
            }
            cost += Cost::from(here.cost) * UNIT;
        }
    }

    #[inline(always)]
    fn offer(&mut self, cell: Cell, node: Node) {
        let level = node.cost() / UNIT;
        // Only an outward search can rely on a cell being in the bucket of its old cost, since runs skip the
        // buckets.
        if let Some(replaced) = self.nodes.improve(cell, node)
            && (!self.def.outward || level < replaced.cost() / UNIT)
        {
            self.buckets.push(level, self.nodes.pack(cell));
        }
    }

    #[inline]
    fn is_improvable(&self, map: &TileMap, cell: Cell, node: Node) -> bool {
        let movement = self.def.traveller.movement;
        let improves = |direction: Direction| {
            let neighbour = cell + direction.offset();
            let step = self
                .def
                .step_cost(map, map.packed_tile(neighbour), direction, false);
            self.cost(neighbour)
                .zip(step)
                .is_some_and(|(beyond, step)| beyond + step < node.cost())
        };
        // The direction in which the first search went on is nearly always the one that improves the cell.
        let (exits, onward) = (map.exits(cell, movement), node.direction());
        map.packed_tile(cell).admits(movement)
            && (exits & onward.bit() != 0 && improves(onward) || Direction::each(exits).any(improves))
    }
}
