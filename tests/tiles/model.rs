//! Random maps, and the rules of stepping written out plainly for the `pathfinding` crate to search.

use std::collections::HashMap;

use foewise::grid::{
    Cell, CellArea, CornerCutting, MovementClasses, Occupants, StepRules, TileDef, TileMap, Traveller,
};
use foewise_testkit::Draws;
use pathfinding::prelude::dijkstra_all;

/// The model counts in millionths of a tile.
const SCALE: f64 = 1.0e6;

pub fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    CellArea::new(cell - 1, Cell::splat(3))
        .cells()
        .filter(move |&other| other != cell)
}

/// What one step costs, if it is allowed.
pub fn step_cost(map: &TileMap, from: Cell, to: Cell, traveller: Traveller) -> Option<f64> {
    let (rules, offset) = (map.rules(), (to - from).abs());
    let passable = MovementClasses(traveller.movement.0 & !MovementClasses::OPEN_DOORS.0);
    let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    let blocked = corners
        .iter()
        .filter(|&&corner| !map.tile(corner).movement.meets(passable))
        .count();
    let may_be_blocked = match rules.corner_cutting {
        CornerCutting::Never => 0,
        CornerCutting::PastOneWall => 1,
        CornerCutting::Always => 2,
    };
    let length = match offset.to_array() {
        [0, 1] | [1, 0] => 1.0,
        [1, 1] if rules.diagonals && blocked <= may_be_blocked => f64::from(rules.diagonal_cost),
        _ => return None,
    };
    let avoided = traveller.occupants == Occupants::Avoid && map.is_occupied(to);
    let cost = length * f64::from(map.tile(to).cost) + if avoided { rules.occupied_cost.into() } else { 0.0 };
    map.tile(to).movement.meets(traveller.movement).then_some(cost)
}

/// The cost of a cheapest path from `start` to each cell. Under `Block`, paths end on occupied tiles.
pub fn costs_from(map: &TileMap, start: Cell, traveller: Traveller) -> HashMap<Cell, f64> {
    let successors = |&from: &Cell| {
        let is_dead_end = traveller.occupants == Occupants::Block && from != start && map.is_occupied(from);
        let step = move |to| Some((to, (step_cost(map, from, to, traveller)? * SCALE) as u64));
        neighbours(from).filter(move |_| !is_dead_end).filter_map(step)
    };
    let reached = dijkstra_all(&start, successors).into_iter();
    reached
        .map(|(cell, (_, cost))| (cell, cost as f64 / SCALE))
        .chain([(start, 0.0)])
        .collect()
}

pub fn cost_of_path(map: &TileMap, path: &[Cell], traveller: Traveller) -> f64 {
    let step = |pair: &[Cell]| step_cost(map, pair[0], pair[1], traveller).expect("each step is allowed");
    path.windows(2).map(step).sum()
}

#[track_caller]
pub fn assert_same_cost(found: Option<f64>, expected: Option<f64>) {
    match (found, expected) {
        (Some(found), Some(expected)) => assert!(
            (found - expected).abs() < 1.0e-3 + expected.abs() * 1.0e-5,
            "{found} is not {expected}"
        ),
        _ => assert_eq!(found, expected),
    }
}

pub fn random_rules(draws: &mut Draws) -> StepRules {
    if draws.chance(0.5) {
        return StepRules::default();
    }
    StepRules {
        diagonals: draws.chance(0.8),
        diagonal_cost: draws.pick(&[1.0, 1.1, 1.5, 1.9, 2.0]),
        corner_cutting: draws.pick(&[
            CornerCutting::Never,
            CornerCutting::Never,
            CornerCutting::PastOneWall,
            CornerCutting::Always,
        ]),
        occupied_cost: draws.pick(&[0, 3, 255]),
    }
}

pub fn random_special_tile(draws: &mut Draws) -> TileDef {
    let costly = TileDef::FLOOR.with_cost(draws.pick(&[2, 5, 255]));
    draws.pick(&[costly, costly, TileDef::WATER, TileDef::DOOR, TileDef::SMOKE])
}

pub fn random_movement(draws: &mut Draws) -> MovementClasses {
    let walk = MovementClasses::WALK;
    draws.pick(&[
        walk,
        walk,
        walk | MovementClasses::FLY,
        walk | MovementClasses::OPEN_DOORS,
    ])
}

/// Often at negative cells, and sometimes longer than a word of bits or than one jump.
pub fn random_tiles(draws: &mut Draws) -> (CellArea, Vec<TileDef>) {
    let size = draws.pick(&[[12, 9], [30, 30], [30, 30], [140, 7], [5, 300], [1, 4]]);
    let area = CellArea::new(
        Cell::new(draws.below(40) as i32 - 30, draws.below(40) as i32 - 30),
        size.into(),
    );
    let (walls, specials) = (
        draws.pick(&[0.002, 0.03, 0.15, 0.3]),
        draws.pick(&[0.0, 0.0, 0.02, 0.3]),
    );
    let tile = |_| match (draws.chance(walls), draws.chance(specials)) {
        (true, _) => TileDef::WALL,
        (false, true) => random_special_tile(draws),
        (false, false) => TileDef::FLOOR,
    };
    (area, area.cells().map(tile).collect())
}

pub fn random_cell(draws: &mut Draws, area: CellArea) -> Cell {
    area.min + Cell::from_array(area.size.to_array().map(|side| draws.below(side as usize) as i32))
}
