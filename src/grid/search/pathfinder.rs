//! Paths, reachable tiles and distance maps for game code.

use std::iter::once;

use super::astar::{AStar, Progress};
use super::expansion::Guide;
use crate::grid::steps::in_tiles;
use crate::grid::tables::Work;
use crate::grid::{
    Cell, CellArea, Cost, DijkstraMap, DijkstraMapDef, Occupants, PathStart, TileMap, Traveller, cost_within,
    walk_straight,
};
use crate::{Result, check};

/// A search expands from its goal, so it would cover the whole map if the start were walled in. After this
/// many expansions it therefore tries a short search from the start, which proves such a case quickly.
const EXPANSIONS_BEFORE_REVERSE: Work = 8192;
/// The most expansions of that reverse search.
const REVERSE_SEARCH_LIMIT: Work = 1024;
/// From this many tiles away, a search that minds actors first tries the quicker one that does not.
const FAR_FOR_ACTORS: i32 = 16;

/// What a distance map measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistanceMapDef {
    /// The cells that the distance map covers. Paths stay inside them.
    pub area: CellArea,
    /// The traveller whose costs the distance map holds.
    pub traveller: Traveller,
    /// Whether the map leads away from the goals instead of to them. A flee map leads past the goals and out
    /// of dead ends where that is safer.
    pub flee: bool,
}

/// One cell of a distance map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileDistance {
    /// The cost of the path to the nearest goal, in tiles. In a flee map, a value that is lower where the
    /// cell is safer.
    pub cost: f64,
    /// The offset of the best step from this cell, or zero where it is best to stay.
    pub step: Cell,
}

/// Finds paths, reachable cells and distance maps on any map. A pathfinder keeps its memory, so reusing one
/// avoids allocation.
#[derive(Debug, Default)]
pub struct Pathfinder {
    search: AStar,
    reverse_search: AStar,
    dijkstra: DijkstraMap,
    /// Whether the Dijkstra map holds the node table. It never runs at the same time as the search, so they
    /// share one.
    dijkstra_has_nodes: bool,
}

impl Pathfinder {
    /// Finds a cheapest path and returns its cost, in tiles. `cells` receives the whole path, both ends
    /// included.
    ///
    /// There is no path from or to a tile that the traveller cannot enter.
    pub fn find_path(
        &mut self,
        map: &TileMap,
        start: Cell,
        goal: Cell,
        traveller: Traveller,
        cells: &mut Vec<Cell>,
    ) -> Option<f64> {
        cells.clear();
        if ![start, goal]
            .iter()
            .all(|&end| map.tile(end).movement.meets(traveller.movement))
        {
            return None;
        }
        cells.push(start);
        if let Some(path) = walk_straight(map, start, goal, traveller, |cell| cells.push(cell)) {
            return Some(in_tiles(path.cost));
        }
        cells.clear();
        let path = self.search(map, map.area(), start, once(goal), traveller)?;
        cells.push(start);
        self.trace(map, cells);
        Some(in_tiles(path.cost))
    }

    /// Calls `visit` with each cell that can be reached from `start` at a cost of at most `budget`, and with
    /// that cost.
    pub fn reachable(
        &mut self,
        map: &TileMap,
        start: Cell,
        budget: f32,
        traveller: Traveller,
        mut visit: impl FnMut(Cell, f64),
    ) -> Result<()> {
        check::within("budget", budget, 0.0..=f32::INFINITY)?;
        let budget = cost_within(budget);
        let def = DijkstraMapDef {
            window: map.area(),
            traveller,
            outward: true,
            ..DijkstraMapDef::default()
        };
        self.lend_nodes(true);
        self.dijkstra.start(def, once(start));
        self.dijkstra
            .settle_within(map, budget, |cell, cost| visit(cell, in_tiles(cost)));
        Ok(())
    }

    /// The distance from each cell of an area to the nearest goal, row by row, or `None` where there is no
    /// path.
    ///
    /// Goals outside the area, and goals that the traveller cannot enter, are left out.
    pub fn distance_map(
        &mut self,
        map: &TileMap,
        goals: &[Cell],
        def: DistanceMapDef,
    ) -> Result<impl Iterator<Item = Option<TileDistance>> + use<'_>> {
        let DistanceMapDef {
            area,
            traveller,
            flee,
        } = def;
        area.check()?;
        let def = DijkstraMapDef {
            window: map.area().overlap(area),
            traveller,
            ..DijkstraMapDef::default()
        };
        let can_enter = |&goal: &Cell| map.tile(goal).movement.meets(traveller.movement);
        self.lend_nodes(true);
        self.dijkstra.start(def, goals.iter().copied().filter(can_enter));
        let zero = if flee { self.dijkstra.invert(map) } else { 0 };
        self.dijkstra.settle_all(map);

        let dijkstra = &self.dijkstra;
        Ok(area.cells().map(move |cell| {
            let cost = in_tiles(dijkstra.cost(cell)?) - in_tiles(zero);
            Some(TileDistance {
                cost,
                step: dijkstra.step_back(cell),
            })
        }))
    }

    /// A cheapest path to any goal inside `window`, which contains `start` and lies in the map. The start and
    /// the goals must be enterable. If there are several goals, they must be free.
    pub(crate) fn search(
        &mut self,
        map: &TileMap,
        window: CellArea,
        start: Cell,
        goals: impl Iterator<Item = Cell> + Clone,
        traveller: Traveller,
    ) -> Option<PathStart> {
        self.lend_nodes(false);
        let terrain = map.terrain(traveller.movement);
        let (loan, mut work) = (map.tables.lend(&terrain), 0);
        let guide = Guide::new(map, terrain, start, traveller.occupants).with(&loan);
        let goals = goals.filter(|&goal| !loan.are_apart(map.index(start), map.index(goal)));
        let path = self.search_with(&guide, window, goals, &mut work);
        map.tables.repay(loan, &terrain, work);
        path
    }

    /// Appends the cells of the path that [`search`](Self::search) has just found, leaving out the start.
    #[inline]
    pub(super) fn trace(&self, map: &TileMap, cells: &mut Vec<Cell>) {
        self.search.trace(map, cells);
    }

    /// The number of actors between the ends of that path.
    pub(crate) fn actors_on_path(&self, map: &TileMap) -> usize {
        self.search.goal_and_actors(map).1
    }

    #[inline]
    fn search_with(
        &mut self,
        guide: &Guide,
        window: CellArea,
        goals: impl Iterator<Item = Cell> + Clone,
        work: &mut Work,
    ) -> Option<PathStart> {
        let map = guide.map;
        let is_far = |goal: Cell| (goal - guide.start).abs().max_element() >= FAR_FOR_ACTORS;
        if guide.occupants != Occupants::Ignore && guide.jumps.is_some() && goals.clone().all(is_far) {
            // Actors only add to costs. So if none is on the canonical path without them, it is canonical
            // with them too.
            let mut path = self.complete(&guide.without_actors(), window, goals.clone(), work)?;
            if let (goal, 0) = self.search.goal_and_actors(map) {
                let is_avoided = guide.occupants == Occupants::Avoid && map.is_occupied(goal);
                path.cost += Cost::from(is_avoided) * map.step_costs.occupied;
                return Some(path);
            }
        }
        self.complete(guide, window, goals, work)
    }

    /// Runs one search to its end.
    fn complete(
        &mut self,
        guide: &Guide,
        window: CellArea,
        mut goals: impl Iterator<Item = Cell> + Clone,
        work: &mut Work,
    ) -> Option<PathStart> {
        self.search.begin(guide, window, goals.clone());
        let mut progress = self.search.advance(guide, work, EXPANSIONS_BEFORE_REVERSE);
        if progress == Progress::Unfinished {
            if let (Some(only_goal), None) = (goals.next(), goals.next()) {
                let reverse = Guide::new(guide.map, guide.terrain, only_goal, guide.occupants);
                self.reverse_search.begin(&reverse, window, once(guide.start));
                if self.reverse_search.advance(&reverse, work, REVERSE_SEARCH_LIMIT) == Progress::NoPath {
                    return None;
                }
            }
            progress = self.search.advance(guide, work, Work::MAX);
        }
        (progress == Progress::Found).then(|| self.search.path_start(guide.map))
    }

    #[inline]
    fn lend_nodes(&mut self, to_dijkstra: bool) {
        if std::mem::replace(&mut self.dijkstra_has_nodes, to_dijkstra) != to_dijkstra {
            std::mem::swap(&mut self.search.nodes, &mut self.dijkstra.nodes);
        }
    }
}
