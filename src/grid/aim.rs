//! The geometry of pushes, pulls and aimed attacks, and what single steps cost in move points.

use glam::DVec2;

use super::steps::{UNIT, in_tiles};
use super::{Cell, Cost, Direction, Occupants, TileMap};

impl TileMap {
    /// The neighbour of a cell of the map that leads most directly away from `origin`.
    pub(crate) fn neighbour_away_from(&self, cell: Cell, origin: Cell) -> Cell {
        self.neighbour_along(cell, cell.as_dvec2() - origin.as_dvec2())
    }

    /// The neighbour of a cell of the map that leads most directly to `goal`.
    pub(crate) fn neighbour_towards(&self, cell: Cell, goal: Cell) -> Cell {
        self.neighbour_along(cell, goal.as_dvec2() - cell.as_dvec2())
    }

    /// What a step between two neighbours of the map costs, as a search for reachable tiles counts it.
    pub(crate) fn step_price(&self, from: Cell, to: Cell) -> Cost {
        let direction = Direction::of(to - from).expect("the cells are neighbours");
        self.step_cost(to, direction, Occupants::Ignore)
    }

    fn neighbour_along(&self, cell: Cell, heading: DVec2) -> Cell {
        let alignment = |offset: &Cell| offset.as_dvec2().normalize().dot(heading);
        let best = Direction::ALL
            .into_iter()
            .filter(|direction| self.rules().diagonals || !direction.is_diagonal())
            .map(Direction::offset)
            .max_by(|first, second| alignment(first).total_cmp(&alignment(second)));
        cell + best.expect("every map has straight steps")
    }
}

/// A line of fire, from one cell of a map through another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub origin: Cell,
    pub through: Cell,
}

impl Aim {
    /// Whether a cell of the map lies on the line, which is one tile wide and goes on past `through`.
    pub fn is_on_line(self, cell: Cell) -> bool {
        let (heading, offset) = (self.through - self.origin, cell - self.origin);
        let length = heading.abs().max_element();
        // The range is half open, so that a line which runs between two tiles takes only one.
        heading.dot(offset) > 0 && (-length..length).contains(&(2 * heading.perp_dot(offset)))
    }

    /// Whether a cell of the map lies within 45 degrees of the line.
    pub fn is_in_cone(self, cell: Cell) -> bool {
        let (heading, offset) = (self.through - self.origin, cell - self.origin);
        cell != self.origin && heading.dot(offset) >= heading.perp_dot(offset).abs()
    }
}

/// The most that a path may cost within a budget in tiles. It allows for the rounding of diagonal costs, so that
/// a budget equal to a path's cost reaches its end.
pub(crate) fn cost_within(budget: f32) -> Cost {
    const TOLERANCE: f64 = 1.0 + 1.0e-5;
    (f64::from(budget) * UNIT as f64 * TOLERANCE) as Cost
}

/// What is left of a budget in tiles after spending some cost.
pub(crate) fn budget_left(budget: f32, spent: Cost) -> f32 {
    (f64::from(budget) - in_tiles(spent)).max(0.0) as f32
}
