//! An enemy's next step towards a goal.
//!
//! On open ground a straight walk is cheapest, and needs no search. Otherwise the enemy runs its own
//! search, which sees where everyone stands now. Once several enemies have done that for one query in a
//! turn, the rest share one Dijkstra map, which uses occupancy as it was when the turn began.

use std::ops::ControlFlow;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::failed_searches::FailedSearches;
use super::goal::{GoalCache, PathQuery};
use super::routes::Routes;
use super::shared_maps::SharedDijkstraMaps;
use super::unit_search::UnitSearch;
use crate::grid::{
    Cell, Cost, DijkstraMap, Direction, MovementClasses, Occupants, PathStart, Pathfinder, Range, Route,
    RouteDef, TileMap, walk_straight,
};
use crate::limits::MAX_TILES;
use crate::tile_enemy::TileActorId;

/// How many enemies run their own search for one query in one turn.
const OWN_SEARCHES: u8 = 8;
/// The radius of the flee map round a threat, in tiles.
const FLEE_RADIUS: i32 = 16;

/// For each query, how many enemies have run their own search in this turn.
#[derive(Debug, Default)]
pub(crate) struct SearchCounts(FxHashMap<PathQuery, u8>);

impl SearchCounts {
    /// Every count, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (PathQuery, u8)> {
        self.0.iter().map(|(&query, &count)| (query, count))
    }

    pub fn set(&mut self, query: PathQuery, count: u8) {
        self.0.insert(query, count);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Counts one more search and returns true, unless the limit has been reached.
    #[inline]
    fn take_own_search(&mut self, query: PathQuery) -> bool {
        let count = self.0.entry(query).or_default();
        let is_allowed = *count < OWN_SEARCHES;
        *count += u8::from(is_allowed);
        is_allowed
    }
}

/// The working memory and caches of one board's searches. No result depends on their contents.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    /// The game's own path queries use this too, so that a board needs only one node table.
    pub pathfinder: Mutex<Pathfinder>,
    pub dijkstra_maps: SharedDijkstraMaps,
    goals: GoalCache,
    failed_searches: FailedSearches,
    routes: Routes,
    unit_search: UnitSearch,
}

impl Planner {
    /// The first step and the cost of a cheapest path, or that there is none, unless the enemy must run a search
    /// of its own to know.
    pub fn plan_without_search(
        &mut self,
        map: &TileMap,
        counts: &mut SearchCounts,
        from: Cell,
        query: PathQuery,
    ) -> ControlFlow<Option<PathStart>> {
        let Some(nearest) = nearest_goal(map, query, self.goals.of(map, query), from) else {
            return ControlFlow::Break(None);
        };
        if !map.tile(from).movement.meets(query.movement) {
            return ControlFlow::Break(step_off_closed_tile(map, from, nearest, query.movement));
        }
        if let Some(path) = walk_straight(map, from, nearest, query.traveller(), |_| {}) {
            return ControlFlow::Break(Some(path));
        }
        // A search that the cache of failures will skip still counts, since no result may depend on a cache.
        if counts.take_own_search(query) {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(self.failed_searches.unless_known(map, query, from, || {
            let dijkstra = self.dijkstra_maps.of(map, query, &mut self.goals);
            let cost = dijkstra.settle(map, from)?;
            let next = descend(map, dijkstra, from, query.movement, |_| true)?;
            Some(PathStart { next, cost })
        }))
    }

    /// The first step and the cost of a cheapest path from an enterable cell.
    pub fn search(&mut self, map: &TileMap, from: Cell, query: PathQuery) -> Option<PathStart> {
        self.failed_searches.unless_known(map, query, from, || {
            let goals = free_goals(map, query, self.goals.of(map, query));
            self.pathfinder
                .get_mut()
                .search(map, query.window(map), from, goals, query.traveller())
        })
    }

    /// As [`search`](Self::search), for a unit that cannot take a step which costs more than `step_limit`.
    pub fn search_for_unit(
        &mut self,
        map: &TileMap,
        from: Cell,
        query: PathQuery,
        step_limit: Cost,
    ) -> Option<PathStart> {
        // The quicker search rules out the goals that no path leads to.
        self.search(map, from, query)?;
        let goals = free_goals(map, query, self.goals.of(map, query));
        self.unit_search.run(map, from, goals, query, step_limit)
    }

    /// Leaves no more searches of their own to those with a query, if the one that has just found a path for it
    /// led through a jam. No estimate foresees a jam, so each would cover as much of the map as a Dijkstra map.
    pub fn share_if_jammed(&mut self, map: &TileMap, counts: &mut SearchCounts, query: PathQuery) {
        if self.pathfinder.get_mut().actors_on_path(map) > 0 {
            counts.set(query, OWN_SEARCHES);
        }
    }

    /// An enemy's route from an enterable cell to a query's own.
    #[inline]
    pub fn route(
        &mut self,
        map: &TileMap,
        enemy: TileActorId,
        from: Cell,
        query: PathQuery,
    ) -> Option<&Route> {
        let def = RouteDef {
            goal: query.cell(),
            movement: query.movement,
            window: query.window(map),
        };
        let route = self.routes.of(enemy, &def);
        if !route.resume(map, &def, from) {
            let find = || {
                route
                    .find(map, self.pathfinder.get_mut(), &def, from)
                    .then_some(())
            };
            self.failed_searches.unless_known(map, query, from, find)?;
        }
        Some(route)
    }

    /// The free neighbour that leads best away from a threat, if any is better than staying.
    pub fn flee(
        &mut self,
        map: &TileMap,
        from: Cell,
        threat: Cell,
        movement: MovementClasses,
    ) -> Option<Cell> {
        let is_near_threat = Range::square(FLEE_RADIUS - 1).contains(from - threat);
        if is_near_threat {
            let query = PathQuery::away_from(threat, movement, FLEE_RADIUS);
            let dijkstra = self.dijkstra_maps.of(map, query, &mut self.goals);
            if dijkstra.cost(from).is_some() {
                return descend(map, dijkstra, from, movement, |cell| !map.is_occupied(cell));
            }
        }
        steps_away(map, from, threat, movement).max_by_key(|cell| cell.distance_squared(threat))
    }
}

#[inline]
fn free_goals(map: &TileMap, query: PathQuery, goals: &[Cell]) -> impl Iterator<Item = Cell> + Clone {
    let is_free = move |&cell: &Cell| !(query.needs_free_goal() && map.is_occupied(cell));
    goals.iter().copied().filter(is_free)
}

/// The first of the free goals that are nearest to a cell in a straight line.
#[inline]
fn nearest_goal(map: &TileMap, query: PathQuery, goals: &[Cell], from: Cell) -> Option<Cell> {
    // Which goal is nearest cannot be predicted, so this is a plain minimum of numbers that end in the index.
    let key = |(index, &goal): (usize, &Cell)| {
        let is_taken = query.needs_free_goal() & map.is_occupied(goal);
        (map.least_cost(from, goal) << MAX_TILES.ilog2() | index as u64) | u64::from(is_taken).wrapping_neg()
    };
    let least = goals.iter().enumerate().map(key).fold(u64::MAX, u64::min);
    (least != u64::MAX).then(|| goals[least as usize % MAX_TILES])
}

/// The free neighbours that are farther from a threat, as the crow flies.
pub(crate) fn steps_away(
    map: &TileMap,
    from: Cell,
    threat: Cell,
    movement: MovementClasses,
) -> impl Iterator<Item = Cell> {
    free_neighbours(map, from, movement)
        .filter(move |cell| cell.distance_squared(threat) > from.distance_squared(threat))
}

/// The neighbours that an actor could step to at once.
#[inline]
pub(crate) fn free_neighbours(
    map: &TileMap,
    from: Cell,
    movement: MovementClasses,
) -> impl Iterator<Item = Cell> {
    let neighbours =
        Direction::each(map.exits(from, movement)).map(move |direction| from + direction.offset());
    neighbours.filter(|&cell| !map.is_occupied(cell))
}

/// The best step downhill on a Dijkstra map, with step costs from where actors stand now.
#[inline]
fn descend(
    map: &TileMap,
    dijkstra: &DijkstraMap,
    from: Cell,
    movement: MovementClasses,
    allows: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let here = dijkstra.cost(from)?;
    let total = |direction: Direction| {
        let cell = from + direction.offset();
        let rest = dijkstra.cost(cell).filter(|&rest| rest < here && allows(cell))?;
        Some((rest + map.step_cost(cell, direction, Occupants::Avoid), cell))
    };
    let best = Direction::each(map.exits(from, movement))
        .filter_map(total)
        .min_by_key(|&(total, _)| total);
    best.map(|(_, cell)| cell)
}

/// Steps off a tile that an edit has closed under an enemy, since no search can reach that tile.
fn step_off_closed_tile(
    map: &TileMap,
    from: Cell,
    goal: Cell,
    movement: MovementClasses,
) -> Option<PathStart> {
    let next = free_neighbours(map, from, movement).min_by_key(|&cell| map.least_cost(cell, goal))?;
    Some(PathStart {
        next,
        cost: Cost::MAX,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{CellArea, StepRules, TileDef};
    use crate::tile_enemy::pathing::goal::Goal;

    #[test]
    fn a_search_that_has_failed_is_not_repeated_until_a_way_opens() {
        let area = CellArea::new(Cell::ZERO, Cell::new(9, 1));
        let mut map = TileMap::new(area, StepRules::default(), &[TileDef::FLOOR; 9]).unwrap();
        let (door, goal, mut planner) = (Cell::new(5, 0), Cell::new(8, 0), Planner::default());
        let mut searches_from = |map: &TileMap, x| {
            let from = Cell::new(x, 0);
            let query = PathQuery::new(map, 128, from, goal, Goal::On, MovementClasses::WALK);
            planner.pathfinder = Mutex::default();
            planner.search(map, from, query);
            // A new pathfinder allocates in its first search only, which shows whether the planner searched.
            let search = || {
                _ = planner.pathfinder.get_mut().search(
                    map,
                    area,
                    from,
                    [goal].into_iter(),
                    query.traveller(),
                )
            };
            allocation_counter::measure(search).count_total == 0
        };
        map.edit(door, TileDef::WALL);
        assert_eq!(
            [0, 0, 1, 2].map(|x| searches_from(&map, x)),
            [true, false, false, false]
        );
        map.edit(Cell::ZERO, TileDef::SMOKE);
        assert!(!searches_from(&map, 2));
        map.edit(door, TileDef::FLOOR.with_cost(2));
        assert!(searches_from(&map, 2));
    }
}
