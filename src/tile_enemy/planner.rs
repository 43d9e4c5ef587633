//! An enemy's next step towards a goal.
//!
//! In the open, a straight walk is plainly cheapest. Otherwise the enemy searches for itself, and sees
//! where everyone stands now. Once several have done that for one goal in a turn, the rest share a single
//! flood, which prices tiles as they were occupied when the turn began.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::grid::{
    Cell, CellArea, Cost, Direction, FieldOfView, Flood, FloodDef, MovementClasses, Occupants, Pathfinder,
    Range, Route, TileMap, Traveller, walk_straight,
};

/// How many enemies search for themselves, for one goal in one turn.
const OWN_SEARCHES: u8 = 8;
/// Shared floods may hold this much memory, or on a large map, enough to cover it and two bytes a tile more.
const FLOOD_BYTES: usize = 32 << 20;
/// How far round a threat an enemy weighs its ways out.
const FLEE_RADIUS: i32 = 16;

/// Where an enemy wants to be, relative to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Goal {
    /// On it, whoever stands there.
    On,
    /// On a free tile from which it can be attacked.
    Attack(Reach),
    /// Far from it.
    Away,
}

/// From where an attack can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Reach {
    pub range: Range,
    pub melee: bool,
}

impl Reach {
    pub const TOUCH: Self = Self {
        range: Range::square(1),
        melee: true,
    };

    #[inline]
    pub fn has_line(self, map: &TileMap, from: Cell, to: Cell, movement: MovementClasses) -> bool {
        if self.melee {
            map.has_clear_swing(from, to, movement)
        } else {
            map.has_clear_shot(from, to)
        }
    }

    #[inline]
    pub fn covers(self, map: &TileMap, from: Cell, to: Cell, movement: MovementClasses) -> bool {
        self.range.contains(to - from) && self.has_line(map, from, to, movement)
    }
}

/// Enemies on the same errand can share a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Errand {
    cell: [i32; 2],
    goal: Goal,
    movement: MovementClasses,
    /// How far from the cell a path may stray.
    radius: i32,
}

impl Errand {
    #[inline]
    pub fn new(
        map: &TileMap,
        search_range: i32,
        from: Cell,
        cell: Cell,
        goal: Goal,
        movement: MovementClasses,
    ) -> Self {
        // Growing in large steps lets enemies at different distances share.
        let mut radius = search_range;
        while is_distant(radius, from, cell) {
            radius *= 4;
        }
        let radius = radius.min(map.area().size.max_element());
        Self {
            cell: cell.to_array(),
            goal,
            movement,
            radius,
        }
    }

    fn cell(self) -> Cell {
        Cell::from_array(self.cell)
    }

    fn window(self, map: &TileMap) -> CellArea {
        map.area().near(self.cell(), self.radius)
    }

    fn traveller(self) -> Traveller {
        Traveller {
            movement: self.movement,
            occupants: Occupants::Avoid,
        }
    }
}

/// Whether a search from one cell to another needs more room than `radius`.
#[inline]
pub(super) fn is_distant(radius: i32, from: Cell, to: Cell) -> bool {
    radius < 2 * (to - from).abs().max_element()
}

/// How many enemies have searched for themselves this turn, for each errand.
#[derive(Debug, Default, Deserialize)]
pub(super) struct SearchCounts(FxHashMap<Errand, u8>);

impl SearchCounts {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Serialize for SearchCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut counts: Vec<_> = self.0.iter().collect();
        counts.sort_unstable();
        serializer.collect_map(counts)
    }
}

/// The memory of one board's searches. No result depends on what it holds.
#[derive(Debug, Default)]
pub(super) struct Planner {
    /// The game's queries use it too, so that a board keeps one set of nodes for both.
    pub pathfinder: Pathfinder,
    pub view: FieldOfView,
    goals: Vec<Cell>,
    floods: Vec<Flood>,
    /// The index of the flood that was used last, which is the only one that may have grown since.
    latest: usize,
    /// The memory of all the other floods.
    other_bytes: usize,
    /// The index of the flood of each errand that has one.
    shared: FxHashMap<Errand, usize>,
    /// The revision of the map that the floods were started on.
    revision: u64,
}

impl Planner {
    /// Drops the shared floods, as when the occupancy that they priced is no longer the turn's.
    pub fn forget(&mut self) {
        self.shared.clear();
    }

    /// The first step and the cost of a cheapest path.
    pub fn plan(
        &mut self,
        map: &TileMap,
        counts: &mut SearchCounts,
        from: Cell,
        errand: Errand,
    ) -> Option<Route> {
        self.list_goals(map, errand, |cell| map.is_occupied(cell));
        let nearest = self
            .goals
            .iter()
            .copied()
            .min_by_key(|&goal| map.least_cost(from, goal))?;
        if !map.tile(from).movement.meets(errand.movement) {
            return climb_out(map, from, nearest, errand.movement);
        }
        if let Some(route) = walk_straight(map, from, nearest, errand.traveller(), |_| {}) {
            return Some(route);
        }
        let count = counts.0.entry(errand).or_default();
        if *count < OWN_SEARCHES {
            *count += 1;
            return self.pathfinder.search().run(
                map,
                errand.window(map),
                from,
                &self.goals,
                errand.traveller(),
            );
        }
        let flood = self.flood(map, errand);
        let cost = flood.settle(map, from)?;
        let next = descend(map, flood, from, errand.movement, |_| true)?;
        Some(Route { next, cost })
    }

    /// The free neighbour that leads best away from a threat, if any is better than staying.
    pub fn flee(
        &mut self,
        map: &TileMap,
        from: Cell,
        threat: Cell,
        movement: MovementClasses,
    ) -> Option<Cell> {
        let errand = Errand {
            cell: threat.to_array(),
            goal: Goal::Away,
            movement,
            radius: FLEE_RADIUS,
        };
        let near_threat = Range::square(FLEE_RADIUS - 1).contains(from - threat);
        if near_threat {
            let flood = self.flood(map, errand);
            if flood.cost(from).is_some() {
                return descend(map, flood, from, movement, |cell| !map.is_occupied(cell));
            }
        }
        let distance = |cell: Cell| cell.distance_squared(threat);
        free_neighbours(map, from, movement)
            .filter(|&cell| distance(cell) > distance(from))
            .max_by_key(|&cell| distance(cell))
    }

    #[inline]
    fn list_goals(&mut self, map: &TileMap, errand: Errand, is_taken: impl Fn(Cell) -> bool) {
        let (centre, movement) = (errand.cell(), errand.movement);
        let is_open = |cell: Cell| map.tile(cell).movement.meets(movement);
        self.goals.clear();
        match errand.goal {
            Goal::On => self.goals.extend(is_open(centre).then_some(centre)),
            Goal::Away => self.goals.push(centre),
            Goal::Attack(reach) => {
                let serves = |&cell: &Cell| {
                    is_open(cell) && !is_taken(cell) && reach.covers(map, cell, centre, movement)
                };
                if reach.range.radius <= 1 {
                    let neighbours = Direction::each(u8::MAX).map(|direction| centre + direction.offset());
                    self.goals.extend(neighbours.filter(serves));
                } else {
                    let range = Range::new(reach.range.radius.min(errand.radius), reach.range.shape);
                    self.view.look(map, centre, range);
                    self.goals
                        .extend(self.view.cells().filter(|&cell| cell != centre).filter(serves));
                }
            }
        }
    }

    fn flood(&mut self, map: &TileMap, errand: Errand) -> &mut Flood {
        if std::mem::replace(&mut self.revision, map.revision()) != map.revision() {
            self.forget();
        }
        let index = self.shared.get(&errand).copied().unwrap_or(self.shared.len());
        self.make_room(map, index, errand.window(map));
        if self.latest == self.shared.len() {
            self.start_flood(map, errand);
        }
        &mut self.floods[self.latest]
    }

    /// Makes a flood the latest. If covering its window could take too much memory, all floods start afresh.
    fn make_room(&mut self, map: &TileMap, index: usize, window: CellArea) {
        let bytes = |index| self.floods.get(index).map_or(0, Flood::bytes);
        self.other_bytes = self.other_bytes + bytes(self.latest) - bytes(index);
        self.latest = index;
        let allowance = FLOOD_BYTES.max(Flood::bytes_to_cover(map.area()) + 2 * map.area().cell_count());
        if self.other_bytes + Flood::bytes_to_cover(window) > allowance {
            self.floods.clear();
            (self.latest, self.other_bytes) = (0, 0);
            self.forget();
        }
    }

    fn start_flood(&mut self, map: &TileMap, errand: Errand) {
        let index = self.shared.len();
        self.shared.insert(errand, index);
        if index == self.floods.len() {
            self.floods.push(Flood::default());
        }
        self.list_goals(map, errand, |cell| map.was_occupied(cell));
        let def = FloodDef {
            window: errand.window(map),
            traveller: errand.traveller(),
            outward: false,
            earlier_occupants: true,
        };
        let flood = &mut self.floods[index];
        if errand.goal == Goal::Away {
            let traveller = Traveller {
                occupants: Occupants::Ignore,
                ..def.traveller
            };
            flood.start(FloodDef { traveller, ..def }, &self.goals);
            flood.invert(map);
        } else {
            flood.start(def, &self.goals);
        }
    }
}

/// The neighbours that an actor could step to at once.
#[inline]
pub(super) fn free_neighbours(
    map: &TileMap,
    from: Cell,
    movement: MovementClasses,
) -> impl Iterator<Item = Cell> {
    let neighbours =
        Direction::each(map.exits(from, movement)).map(move |direction| from + direction.offset());
    neighbours.filter(|&cell| !map.is_occupied(cell))
}

/// The best step to a neighbour that a flood values lower, by where actors stand now.
#[inline]
fn descend(
    map: &TileMap,
    flood: &Flood,
    from: Cell,
    movement: MovementClasses,
    allows: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let here = flood.cost(from)?;
    let total = |direction: Direction| {
        let cell = from + direction.offset();
        let rest = flood.cost(cell).filter(|&rest| rest < here && allows(cell))?;
        Some((rest + map.step_cost(cell, direction, Occupants::Avoid), cell))
    };
    let best = Direction::each(map.exits(from, movement))
        .filter_map(total)
        .min_by_key(|&(total, _)| total);
    best.map(|(_, cell)| cell)
}

/// No search leads into a tile that an edit has closed under an enemy, so it first steps off that tile.
fn climb_out(map: &TileMap, from: Cell, goal: Cell, movement: MovementClasses) -> Option<Route> {
    let next = free_neighbours(map, from, movement).min_by_key(|&cell| map.least_cost(cell, goal))?;
    Some(Route {
        next,
        cost: Cost::MAX,
    })
}
