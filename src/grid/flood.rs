//! Dijkstra's search, which spreads from its sources only as far as it is asked to.
//!
//! No step costs less than 1, so cells whose costs have the same whole part cannot improve each other.
//! They share a bucket, and nothing is ever sorted.

use super::map::Slot;
use super::nodes::{Node, Nodes};
use super::steps::UNIT;
use super::{Cell, CellArea, Cost, Direction, Occupants, TileMap, Traveller};

/// More buckets than the dearest step spans: twice the highest tile cost, plus the highest occupied cost.
const RING: usize = 1024;
const NO_LINK: u32 = u32::MAX;

/// Fleeing values distance from a threat a fifth more than the walk, so it passes a threat to get out.
const FLEE_WEIGHT: (Cost, Cost) = (6, 5);

/// What a flood measures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FloodDef {
    /// The part of the map that it stays in.
    pub window: CellArea,
    pub traveller: Traveller,
    /// The traveller leaves the sources, rather than heading for them.
    pub outward: bool,
    /// Tiles count as occupied if they were before they changed hands.
    pub earlier_occupants: bool,
}

/// The costs between some sources and the cells round them.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    def: FloodDef,
    pub(super) nodes: Nodes,
    buckets: Buckets,
    /// The sources that the flood has yet to reach, as buckets and cells, lowest last.
    sources: Vec<(u64, u32)>,
    /// Each cell in this bucket or a lower one has its final cost.
    level: u64,
}

impl Flood {
    /// Starts from those `sources` that lie in the window.
    pub fn start(&mut self, def: FloodDef, sources: &[Cell]) {
        self.def = def;
        self.level = 0;
        self.nodes.reset(def.window);
        self.buckets.clear();
        self.sources.clear();
        for &source in sources.iter().filter(|&&source| def.window.contains(source)) {
            if std::mem::replace(self.nodes.get_mut(source), Node::source(0)) == Node::UNREACHED {
                self.buckets.push(0, self.nodes.pack(source));
            }
        }
    }

    /// The cost of a cell, after spreading far enough to be sure of it and of every cheaper cell.
    #[inline]
    pub fn settle(&mut self, map: &TileMap, cell: Cell) -> Option<Cost> {
        if !self.def.window.contains(cell) {
            return None;
        }
        while self.nodes.get(cell).cost() / UNIT > self.level && self.spread(map, |_, _| {}) {}
        self.cost(cell)
    }

    /// Spreads until it has passed `budget`, and shows `visit` each cell that costs no more than that.
    pub fn settle_within(&mut self, map: &TileMap, budget: Cost, mut visit: impl FnMut(Cell, Cost)) {
        let mut visit_if_within = |cell, cost| {
            if cost <= budget {
                visit(cell, cost);
            }
        };
        while self.level <= budget / UNIT && self.spread(map, &mut visit_if_within) {}
    }

    /// Turns a flood that has just started into one whose costs fall away from its sources.
    ///
    /// Returns the cost that stands for a distance of zero.
    pub fn invert(&mut self, map: &TileMap) -> Cost {
        let mut farthest = 0;
        self.settle_within(map, Cost::MAX, |_, cost| farthest = farthest.max(cost));
        let weighted = |cost| cost * FLEE_WEIGHT.0 / FLEE_WEIGHT.1;
        let window = self.def.window;
        for cell in window.cells() {
            if let Some(cost) = self.cost(cell) {
                *self.nodes.get_mut(cell) = Node::source(weighted(farthest) - weighted(cost));
            }
        }
        // Every other cell is improved by a neighbour, and gets into a bucket that way.
        for cell in window.cells() {
            if let Some(cost) = self
                .cost(cell)
                .filter(|&cost| !self.is_improvable(map, cell, cost))
            {
                self.sources.push((cost / UNIT, self.nodes.pack(cell)));
            }
        }
        self.sources.sort_unstable_by(|first, second| second.cmp(first));
        self.level = 0;
        self.settle_within(map, Cost::MAX, |_, _| {});
        weighted(farthest)
    }

    /// The cost of a cell so far.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        let node = self.def.window.contains(cell).then(|| self.nodes.get(cell))?;
        (node != Node::UNREACHED).then(|| node.cost())
    }

    /// The step from a reached cell back the way that the flood came, or zero at a source.
    pub fn step_back(&self, cell: Cell) -> Cell {
        let node = self.nodes.get(cell);
        -node.direction().offset() * node.steps() as i32
    }

    /// The memory that is held, in use or not.
    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + size_of::<[u32; RING]>()
    }

    /// The memory that it takes to spread over all of a window.
    pub fn bytes_to_cover(window: CellArea) -> usize {
        Nodes::bytes_to_cover(window) + size_of::<[u32; RING]>()
    }

    /// Empties the lowest bucket. Returns false once there is nothing left.
    fn spread(&mut self, map: &TileMap, mut visit: impl FnMut(Cell, Cost)) -> bool {
        if self.buckets.length == 0 {
            let Some(&(level, _)) = self.sources.last() else {
                return false;
            };
            self.level = level;
        }
        while let Some((level, packed)) = self.sources.pop_if(|(level, _)| *level == self.level) {
            self.buckets.push(level, packed);
        }
        while let Some(packed) = self.buckets.pop(self.level) {
            let cell = self.nodes.unpack(packed);
            let node = self.nodes.get(cell);
            // A cell that has since moved to a lower bucket is done.
            if node.cost() / UNIT == self.level {
                visit(cell, node.cost());
                self.spread_from(map, cell, node);
            }
        }
        self.level += 1;
        true
    }

    #[inline]
    fn spread_from(&mut self, map: &TileMap, cell: Cell, node: Node) {
        let (here, cost, movement) = (map.slot(cell), node.cost(), self.def.traveller.movement);
        let mut exits = map.exits(cell, movement);
        if node.steps() > 0 && !here.is_rough() {
            let heading = node.direction();
            exits &= !heading.bypassed(map.exits(cell - heading.offset(), movement));
        }
        let is_goal = cost == 0 && self.def.traveller.occupants == Occupants::Block;
        for direction in Direction::each(exits) {
            let neighbour = cell + direction.offset();
            let entered = if self.def.outward {
                map.slot(neighbour)
            } else {
                here
            };
            let Some(step) = self.step_cost(map, entered, direction, is_goal && !self.def.outward) else {
                continue;
            };
            if self.def.window.contains(neighbour) {
                self.offer(neighbour, Node::new(cost + step, direction, 1));
            }
        }
    }

    #[inline]
    fn offer(&mut self, cell: Cell, node: Node) {
        let known = self.nodes.get_mut(cell);
        if node.cost() < known.cost() {
            let level = node.cost() / UNIT;
            let replaced = std::mem::replace(known, node);
            if level < replaced.cost() / UNIT || replaced.steps() == 0 {
                self.buckets.push(level, self.nodes.pack(cell));
            }
        }
    }

    /// The cost of a step into a tile, unless an actor blocks it.
    #[inline]
    fn step_cost(&self, map: &TileMap, entered: Slot, direction: Direction, is_goal: bool) -> Option<Cost> {
        let occupied = if self.def.earlier_occupants {
            entered.was_occupied()
        } else {
            entered.is_occupied()
        };
        let cost = Cost::from(entered.cost) * map.prices.step(direction);
        match self.def.traveller.occupants {
            Occupants::Avoid if occupied => Some(cost + map.prices.occupied),
            Occupants::Block if occupied && !is_goal => None,
            _ => Some(cost),
        }
    }

    fn is_improvable(&self, map: &TileMap, cell: Cell, cost: Cost) -> bool {
        let movement = self.def.traveller.movement;
        map.slot(cell).admits(movement)
            && Direction::each(map.exits(cell, movement)).any(|direction| {
                let neighbour = cell + direction.offset();
                let step = self.step_cost(map, map.slot(neighbour), direction, false);
                self.cost(neighbour)
                    .zip(step)
                    .is_some_and(|(beyond, step)| beyond + step < cost)
            })
    }
}

/// A ring of linked lists of cells, which share one array.
#[derive(Debug)]
struct Buckets {
    heads: Box<[u32; RING]>,
    /// A cell, and the next link of its list.
    links: Vec<(u32, u32)>,
    spare: u32,
    length: usize,
}

impl Default for Buckets {
    fn default() -> Self {
        Self {
            heads: Box::new([NO_LINK; RING]),
            links: Vec::new(),
            spare: NO_LINK,
            length: 0,
        }
    }
}

impl Buckets {
    fn clear(&mut self) {
        self.heads.fill(NO_LINK);
        self.links.clear();
        (self.spare, self.length) = (NO_LINK, 0);
    }

    #[inline]
    fn push(&mut self, level: u64, cell: u32) {
        let head = &mut self.heads[level as usize % RING];
        let link = (cell, *head);
        if let Some(spare) = self.links.get_mut(self.spare as usize) {
            *head = self.spare;
            self.spare = std::mem::replace(spare, link).1;
        } else {
            *head = self.links.len() as u32;
            self.links.push(link);
        }
        self.length += 1;
    }

    #[inline]
    fn pop(&mut self, level: u64) -> Option<u32> {
        let head = &mut self.heads[level as usize % RING];
        let (cell, next) = self.links.get_mut(*head as usize)?;
        let rest = std::mem::replace(next, self.spare);
        self.spare = std::mem::replace(head, rest);
        self.length -= 1;
        Some(*cell)
    }
}
