//! Paths for a unit, which can never take a step that costs more than all of its move points.
//!
//! The other searches skip a tile whenever another way is as cheap, and that way may have such a step. So this
//! is plain A*, from the goals back to the unit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::goal::PathQuery;
use crate::grid::{Cell, Cost, Direction, Occupants, PathStart, TileMap};

#[derive(Debug, Default)]
pub(super) struct UnitSearch {
    /// The best way that is known from each cell to a goal.
    ways: FxHashMap<Cell, PathStart>,
    open: BinaryHeap<Reverse<OpenCell>>,
}

/// The fields are in the order in which they decide which cell is next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct OpenCell {
    estimated_total: Cost,
    estimated_rest: Cost,
    cell: [i32; 2],
}

impl UnitSearch {
    /// A cheapest path from an enterable cell, among those with no step above `step_limit`.
    pub fn run(
        &mut self,
        map: &TileMap,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
        query: PathQuery,
        step_limit: Cost,
    ) -> Option<PathStart> {
        self.ways.clear();
        self.open.clear();
        for goal in goals {
            self.offer(map, start, goal, PathStart { next: goal, cost: 0 });
        }
        let window = query.window(map);
        while let Some(Reverse(open)) = self.open.pop() {
            let next = Cell::from_array(open.cell);
            let way = self.ways[&next];
            if next == start {
                return Some(way);
            }
            // A cheaper way from this cell has been found, and expanded, since this entry was made.
            if way.cost + open.estimated_rest < open.estimated_total {
                continue;
            }
            // A step is allowed in both directions or in neither.
            for direction in Direction::each(map.exits(next, query.movement)) {
                let cell = next + direction.offset();
                if window.contains(cell) && map.step_price(cell, next) <= step_limit {
                    let cost = way.cost + map.step_cost(next, direction, Occupants::Avoid);
                    self.offer(map, start, cell, PathStart { next, cost });
                }
            }
        }
        None
    }

    fn offer(&mut self, map: &TileMap, start: Cell, cell: Cell, way: PathStart) {
        if self.ways.get(&cell).is_some_and(|known| known.cost <= way.cost) {
            return;
        }
        self.ways.insert(cell, way);
        let estimated_rest = map.least_cost(cell, start);
        self.open.push(Reverse(OpenCell {
            estimated_total: way.cost + estimated_rest,
            estimated_rest,
            cell: cell.to_array(),
        }));
    }
}
