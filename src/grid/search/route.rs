//! A path that is kept while a traveller walks it.
//!
//! Paths are [canonical](super::astar), so a kept path gives exactly the steps that a new search would, for as
//! long as no edit touches it or might offer a path that is as cheap. A route is therefore only a cache.

use std::iter::once;

use super::expansion::Guide;
use super::pathfinder::Pathfinder;
use crate::grid::edit_log::Edit;
use crate::grid::steps::UNIT;
use crate::grid::{Cell, CellArea, Cost, MovementClasses, Occupants, TileMap, Traveller};

/// The most cells that a route keeps. The rest is found again when it is needed.
const MAX_CELLS: usize = 1024;
/// How many cells of its path a route shows ahead, so that what it shows does not depend on what it keeps.
const LOOKAHEAD: usize = 256;
/// The most edits with which a route catches up. After more, a new search is as quick.
const MAX_EDITS: u64 = 128;

/// What a route is for. Routes ignore actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RouteDef {
    pub goal: Cell,
    pub movement: MovementClasses,
    /// The part of the map that the path stays in.
    pub window: CellArea,
}

/// The cells of a path on one map, and the traveller's place among them.
#[derive(Debug, Default)]
pub(crate) struct Route {
    def: Option<RouteDef>,
    cells: Vec<Cell>,
    place: usize,
    /// The revision of the map for which the path is known to hold, and the first place from which it does.
    revision: u64,
    first_place: usize,
}

impl Route {
    /// Whether the route was last found for this purpose.
    #[inline]
    pub fn is_for(&self, def: &RouteDef) -> bool {
        self.def.as_ref() == Some(def)
    }

    /// Moves the traveller's place to a cell, and returns whether the route holds the path from there.
    #[inline]
    pub fn resume(&mut self, map: &TileMap, def: &RouteDef, from: Cell) -> bool {
        if !self.is_for(def) {
            return false;
        }
        let mut places = (self.place..self.cells.len()).chain(self.first_place..self.place);
        let Some(place) = places.find(|&place| self.cells[place] == from) else {
            return false;
        };
        if self.revision != map.revision() && !self.catch_up(map, def, place) {
            return false;
        }
        self.place = place;
        self.cells.len() - place > LOOKAHEAD || self.cells.last() == Some(&def.goal)
    }

    /// Searches for the path from an enterable cell, and returns whether there is one.
    pub fn find(&mut self, map: &TileMap, pathfinder: &mut Pathfinder, def: &RouteDef, from: Cell) -> bool {
        if !map.tile(def.goal).movement.meets(def.movement) {
            return false;
        }
        let traveller = Traveller {
            movement: def.movement,
            occupants: Occupants::Ignore,
        };
        if pathfinder
            .search(map, def.window, from, once(def.goal), traveller)
            .is_none()
        {
            return false;
        }
        self.cells.clear();
        self.cells.reserve(LOOKAHEAD);
        self.cells.push(from);
        pathfinder.trace(map, &mut self.cells);
        self.cells.truncate(MAX_CELLS);
        self.cells.shrink_to(MAX_CELLS);
        *self = Self {
            def: Some(*def),
            cells: std::mem::take(&mut self.cells),
            revision: map.revision(),
            ..Self::default()
        };
        true
    }

    /// The next cells after the traveller's place.
    #[inline]
    pub fn ahead(&self) -> &[Cell] {
        let rest = &self.cells[self.place + 1..];
        &rest[..rest.len().min(LOOKAHEAD)]
    }

    /// Returns whether the path from a place has outlasted the edits since it was last known to hold.
    fn catch_up(&mut self, map: &TileMap, def: &RouteDef, first_place: usize) -> bool {
        let cells = &self.cells[first_place..];
        let can_tell = map.revision() - self.revision <= MAX_EDITS && cells.last() == Some(&def.goal);
        let edits = map.edit_log.since(self.revision).filter(|_| can_tell);
        let holds = edits.is_some_and(|mut edits| {
            let step_cost =
                |pair: &[Cell]| Cost::from(map.packed_tile(pair[1]).cost) * map.least_cost(pair[0], pair[1]);
            let cost = cells.windows(2).map(step_cost).sum();
            !edits.any(|edit| may_change(map, def, cells, cost, edit))
        });
        (self.revision, self.first_place) = (map.revision(), first_place);
        self.def.take_if(|_| !holds);
        holds
    }
}

/// Whether an edit touches a path, or might offer one that is as cheap.
fn may_change(map: &TileMap, def: &RouteDef, cells: &[Cell], cost: Cost, edit: Edit) -> bool {
    let (start, index) = (cells[0], edit.index as usize);
    let edited = map.cell_at(index);
    // A path that only passes the tile's corner costs at most the tile less than one that enters it.
    let limit = cost + Cost::from(map.packed_tiles[index].cost) * UNIT;
    if map.least_cost(start, edited) + map.least_cost(edited, def.goal) > limit {
        return false;
    }
    let patch = CellArea::new(edited, Cell::ONE).grown(1);
    if cells.iter().any(|&cell| patch.contains(cell)) {
        return true;
    }
    let terrain = map.terrain(def.movement);
    if !edit.eases || !terrain.is_open(index) {
        return false;
    }
    let loan = map.tables.lend(&terrain);
    let least = |from, to| {
        Guide::new(map, terrain, from, Occupants::Ignore)
            .with(&loan)
            .estimate(to, map.index(to))
    };
    least(start, edited) + least(edited, def.goal) <= limit
}
