//! The cheapest path from one cell to any of several goals.
//!
//! It is A* from the goals back to the start. On plain ground it jumps from corner to corner, as jump
//! point search does. Beside a costly tile, a tile for some classes only or an actor, the rules that
//! justify jumping do not hold, so there it takes single steps, and the result is always a cheapest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::jumps::Scanner;
use super::nodes::{Node, Nodes};
use super::steps::UNIT;
use super::{Cell, CellArea, CornerCutting, Cost, Direction, MovementClasses, Occupants, TileMap, Traveller};

/// A diagonal jump that leads away from the start is put aside after this many steps. It may never be needed.
const LONGEST_STRAY: u32 = 16;

/// The beginning and the cost of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    /// The first cell after the start, or the start if that is a goal.
    pub next: Cell,
    pub cost: Cost,
}

/// The memory of a search, kept for the next one.
#[derive(Debug, Default)]
pub(crate) struct Search {
    pub(super) nodes: Nodes,
    open: OpenList,
}

/// Entries whose bits are, from the highest: the estimate of the whole path, of its rest, and the cell.
#[derive(Debug, Default)]
struct OpenList {
    /// The best of the entries since the last pop. It is often the next one, and then never enters the heap.
    newest: Option<u128>,
    heap: BinaryHeap<Reverse<u128>>,
}

impl OpenList {
    fn clear(&mut self) {
        self.newest = None;
        self.heap.clear();
    }

    #[inline]
    fn push(&mut self, entry: u128) {
        if let Some(other) = self.newest {
            self.heap.push(Reverse(entry.max(other)));
        }
        self.newest = Some(self.newest.map_or(entry, |other| entry.min(other)));
    }

    #[inline]
    fn pop(&mut self) -> Option<u128> {
        let Some(newest) = self.newest.take() else {
            return self.heap.pop().map(|Reverse(entry)| entry);
        };
        match self.heap.peek_mut() {
            Some(mut best) if best.0 < newest => Some(std::mem::replace(&mut best.0, newest)),
            _ => Some(newest),
        }
    }
}

impl Search {
    /// Searches inside `window`, which holds `start` and lies in the map. The goals must be enterable.
    pub fn run(
        &mut self,
        map: &TileMap,
        window: CellArea,
        start: Cell,
        goals: &[Cell],
        traveller: Traveller,
    ) -> Option<Route> {
        self.nodes.reset(window);
        self.open.clear();
        let cost = match traveller.occupants {
            Occupants::Ignore => Run::<false>::new(self, map, start, traveller).finish(goals),
            _ => Run::<true>::new(self, map, start, traveller).finish(goals),
        }?;
        let node = self.nodes.get(start);
        let next = start - node.direction().offset() * i32::from(node.steps() > 0);
        Some(Route { next, cost })
    }

    /// Appends the cells after `start` of the path that has just been found.
    pub fn trace(&self, start: Cell, cells: &mut Vec<Cell>) {
        let (mut corner, mut node) = (start, self.nodes.get(start));
        while node.steps() > 0 {
            let (back, steps) = (node.direction().offset(), node.steps() as i32);
            cells.extend((1..steps + 1).map(|step| corner - back * step));
            corner -= back * steps;
            node = self.nodes.get(corner);
        }
    }
}

/// One search in progress.
struct Run<'a, const MINDS_ACTORS: bool> {
    search: &'a mut Search,
    map: &'a TileMap,
    start: Cell,
    traveller: Traveller,
    may_jump: bool,
}

impl<'a, const MINDS_ACTORS: bool> Run<'a, MINDS_ACTORS> {
    fn new(search: &'a mut Search, map: &'a TileMap, start: Cell, traveller: Traveller) -> Self {
        let may_jump = traveller.movement.meets(MovementClasses::WALK)
            && map.rules().corner_cutting == CornerCutting::Never
            && (UNIT + 1..2 * UNIT).contains(&map.prices.diagonal);
        Self {
            search,
            map,
            start,
            traveller,
            may_jump,
        }
    }

    fn finish(mut self, goals: &[Cell]) -> Option<Cost> {
        for &goal in goals {
            self.offer(goal, Node::source(0));
        }
        while let Some(entry) = self.search.open.pop() {
            let (estimate, left) = ((entry >> 64) as Cost, Cost::from((entry >> 32) as u32));
            let cell = self.search.nodes.unpack(entry as u32);
            let node = self.search.nodes.get(cell);
            if cell == self.start {
                return Some(node.cost());
            }
            if node.cost() + left != estimate {
                continue;
            }
            let scanner = Scanner::new(self.map, cell);
            if self.may_jump && scanner.is_plain() {
                self.jump_from(cell, node, scanner);
            } else {
                self.step_from(cell, node);
            }
        }
        None
    }

    /// Records a way to a cell, and says whether it is the cheapest so far.
    #[inline]
    fn improve(&mut self, cell: Cell, node: Node) -> bool {
        if !self.search.nodes.window().contains(cell) {
            return false;
        }
        let known = self.search.nodes.get_mut(cell);
        let cheaper = node.cost() < known.cost();
        if cheaper {
            *known = node;
        }
        cheaper
    }

    #[inline]
    fn offer(&mut self, cell: Cell, node: Node) {
        if self.improve(cell, node) {
            let left = self.map.least_cost(cell, self.start);
            let tie_break = left << 32 | u64::from(self.search.nodes.pack(cell));
            self.search
                .open
                .push(u128::from(node.cost() + left) << 64 | u128::from(tie_break));
        }
    }

    fn step_from(&mut self, cell: Cell, node: Node) {
        let Traveller { movement, occupants } = self.traveller;
        if occupants == Occupants::Block && node.steps() > 0 && self.map.slot(cell).is_occupied() {
            return;
        }
        for direction in Direction::each(self.map.exits(cell, movement)) {
            // The traveller goes the other way, so it pays for `cell`.
            let cost = node.cost() + self.map.step_cost(cell, direction, occupants);
            self.offer(cell + direction.offset(), Node::new(cost, direction, 1));
        }
    }

    /// Each direction gets code of its own, in which its offsets are constants.
    #[inline]
    fn jump_from(&mut self, cell: Cell, node: Node, scanner: Scanner<MINDS_ACTORS>) {
        let cost = node.cost();
        for heading in Direction::each(scanner.exits() & useful_headings(node, scanner)) {
            match heading.0 {
                0 => self.jump_straight(cell, cost, scanner, Direction::EAST),
                1 => self.jump_straight(cell, cost, scanner, Direction::NORTH),
                2 => self.jump_straight(cell, cost, scanner, Direction::WEST),
                3 => self.jump_straight(cell, cost, scanner, Direction::SOUTH),
                4 => self.jump_diagonally(cell, cost, scanner, Direction::EAST),
                5 => self.jump_diagonally(cell, cost, scanner, Direction::NORTH),
                6 => self.jump_diagonally(cell, cost, scanner, Direction::WEST),
                _ => self.jump_diagonally(cell, cost, scanner, Direction::SOUTH),
            }
        }
    }

    #[inline(always)]
    fn jump_straight(&mut self, from: Cell, cost: Cost, scanner: Scanner<MINDS_ACTORS>, heading: Direction) {
        let (steps, to_start) = (scanner.scan(heading), self.start - from);
        let ahead = to_start.dot(heading.offset()) as usize;
        let meets_start = to_start.perp_dot(heading.offset()) == 0 && ahead <= steps;
        self.land(
            from,
            cost,
            heading,
            if meets_start {
                ahead
            } else {
                scanner.unless_dead_end(heading, steps)
            },
        );
    }

    #[inline(always)]
    fn land(&mut self, from: Cell, cost: Cost, heading: Direction, steps: usize) {
        if steps > 0 {
            let node = Node::new(cost + steps as Cost * UNIT, heading, steps as u32);
            self.offer(from + heading.offset() * steps as i32, node);
        }
    }

    /// Follows the diagonal to the left of the straight direction `right`, scanning to both sides.
    #[inline(always)]
    fn jump_diagonally(
        &mut self,
        from: Cell,
        cost: Cost,
        mut scanner: Scanner<MINDS_ACTORS>,
        right: Direction,
    ) {
        let (heading, left, price) = (right.diagonal_after(), right.turned(1), self.map.prices.diagonal);
        // It ends level with the start, so that no scan on the way can pass that cell.
        let longest = match ((self.start - from) * heading.offset()).min_element() {
            ..=0 => LONGEST_STRAY,
            until_level => Node::MAX_STEPS.min(until_level as u32),
        };
        let after = |steps: u32| {
            (
                from + heading.offset() * steps as i32,
                Node::new(cost + Cost::from(steps) * price, heading, steps),
            )
        };
        for steps in 1.. {
            scanner.advance(heading);
            if steps == longest || !scanner.is_plain() {
                let (cell, node) = after(steps);
                return self.offer(cell, node);
            }
            let on_right = scanner.unless_dead_end(right, scanner.scan(right));
            let on_left = scanner.unless_dead_end(left, scanner.scan(left));
            // Only a cell at which a path turns needs a node, and it need not wait in the open list.
            if on_right | on_left != 0 {
                let (cell, node) = after(steps);
                if !self.improve(cell, node) {
                    return;
                }
                self.land(cell, node.cost(), right, on_right);
                self.land(cell, node.cost(), left, on_left);
            }
            if scanner.exits() & heading.bit() == 0 {
                return;
            }
        }
    }
}

/// The directions in which no path that misses a node's cell is as good.
#[inline(always)]
fn useful_headings<const MINDS_ACTORS: bool>(node: Node, scanner: Scanner<MINDS_ACTORS>) -> u8 {
    let heading = node.direction();
    if node.steps() == 0 {
        return u8::MAX;
    }
    if heading.is_diagonal() {
        let right = Direction(heading.0 - 4);
        return heading.bit() | right.bit() | right.turned(1).bit();
    }
    let walled = !scanner.exits_behind(heading);
    let (left, right) = (heading.turned(1), heading.turned(3));
    let round = |side: Direction, diagonal: Direction| {
        u8::from(walled & side.bit() != 0) * (side.bit() | diagonal.bit())
    };
    heading.bit() | round(left, heading.diagonal_after()) | round(right, right.diagonal_after())
}

/// Tries to reach `goal` at the least cost that any path could have, which spares a search in the open.
///
/// It passes each cell after `start` to `visit`, and may fail even where such a path exists.
#[inline]
pub(crate) fn walk_straight(
    map: &TileMap,
    start: Cell,
    goal: Cell,
    traveller: Traveller,
    mut visit: impl FnMut(Cell),
) -> Option<Route> {
    let minds_actors = traveller.occupants != Occupants::Ignore;
    let (mut cell, mut next) = (start, None);
    while cell != goal {
        let (left, exits) = (goal - cell, map.exits(cell, traveller.movement));
        let (across, up) = (left.signum().with_y(0), left.signum().with_x(0));
        let excess = left.x.abs() - left.y.abs();
        let (longer, shorter) = if excess > 0 { (across, up) } else { (up, across) };
        let choices = match map.rules().diagonals {
            true => [left.signum(), if excess == 0 { Cell::ZERO } else { longer }],
            false => [longer, shorter],
        };
        cell += choices.into_iter().find(|&step| {
            let slot = map.slot(cell + step);
            let allowed = Direction::of(step).is_some_and(|direction| exits & direction.bit() != 0);
            allowed && slot.cost == 1 && !(minds_actors && slot.is_occupied())
        })?;
        next.get_or_insert(cell);
        visit(cell);
    }
    Some(Route {
        next: next.unwrap_or(start),
        cost: map.least_cost(start, goal),
    })
}
