//! The tiles of one map, and what sight and searches derive from each tile's neighbours.

use super::bits::BitGrid;
use super::edits::Originals;
use super::steps::Prices;
use super::{Cell, CellArea, Cost, Direction, MovementClasses, Occupants, StepRules, TileDef};
use crate::{Result, check};

/// A tile as it is stored.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    movement: u8,
    pub cost: u8,
    /// The directions in which a plain walker may leave.
    pub exits: u8,
    flags: u8,
}

impl Slot {
    const OPAQUE: u8 = 1;
    const OCCUPIED: u8 = 2;
    const CHANGED_HANDS: u8 = 4;
    const ROUGH: u8 = 8;

    #[inline]
    pub fn admits(self, movement: MovementClasses) -> bool {
        self.movement & movement.0 != 0
    }

    #[inline]
    pub fn is_opaque(self) -> bool {
        self.flags & Self::OPAQUE != 0
    }

    #[inline]
    pub fn is_occupied(self) -> bool {
        self.flags & Self::OCCUPIED != 0
    }

    /// Whether it was occupied before the changes that [`TileMap::toggle_changed_hands`] has marked.
    #[inline]
    pub fn was_occupied(self) -> bool {
        self.is_occupied() != (self.flags & Self::CHANGED_HANDS != 0)
    }

    /// Whether this tile or a neighbour is something other than a wall or a walkable tile that costs 1.
    #[inline]
    pub fn is_rough(self) -> bool {
        self.flags & Self::ROUGH != 0
    }

    #[inline]
    pub fn tile(self) -> TileDef {
        TileDef::new(MovementClasses(self.movement), self.is_opaque()).with_cost(self.cost)
    }

    #[inline]
    fn is_special(self) -> bool {
        (self.movement != 0) & (!self.admits(MovementClasses::WALK) | (self.cost != 1))
    }

    #[inline]
    fn set_flag(&mut self, flag: u8, value: bool) {
        self.flags = self.flags & !flag | if value { flag } else { 0 };
    }
}

/// A rectangle of tiles that can be edited at any time.
#[derive(Clone, Debug, Default)]
pub struct TileMap {
    area: CellArea,
    /// The area and a border of walls, which spares searches and sight from checking for the edge.
    padded: CellArea,
    rules: StepRules,
    pub(super) prices: Prices,
    pub(super) slots: Vec<Slot>,
    pub(super) opaque: BitGrid,
    pub(super) occupied: BitGrid,
    /// For each straight direction, the tiles at which a jump ends.
    pub(super) stops: [super::Bits; 4],
    pub(super) originals: Originals,
    revision: u64,
}

impl TileMap {
    /// Makes a map from one tile for each cell of `area`, row by row.
    pub fn new(area: CellArea, rules: StepRules, tiles: &[TileDef]) -> Result<Self> {
        rules.check()?;
        area.check_cover("tiles", tiles.len())?;
        check::each("tiles", tiles, TileDef::check)?;

        let padded = area.grown(1);
        let length = padded.cell_count();
        let mut map = Self {
            area,
            padded,
            rules,
            prices: Prices::new(&rules),
            slots: vec![Slot::default(); length],
            opaque: BitGrid::new(length),
            occupied: BitGrid::new(length),
            stops: std::array::from_fn(|_| super::Bits::new(length)),
            originals: Originals::new(area, tiles),
            revision: 0,
        };
        padded.cells().for_each(|cell| {
            if area.contains(cell) {
                map.store(cell, tiles[area.index_of(cell)]);
            } else {
                map.store(cell, TileDef::WALL);
                map.store_stops(cell, u8::MAX);
            }
        });
        map.refresh(area);
        Ok(map)
    }

    /// The cells of this map.
    #[inline]
    pub fn area(&self) -> CellArea {
        self.area
    }

    /// How actors step on this map.
    #[inline]
    pub fn rules(&self) -> &StepRules {
        &self.rules
    }

    /// The tile at a cell, or a wall outside the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> TileDef {
        if self.area.contains(cell) {
            self.slot(cell).tile()
        } else {
            TileDef::WALL
        }
    }

    /// Whether an actor stands on a cell.
    #[inline]
    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.area.contains(cell) && self.slot(cell).is_occupied()
    }

    /// Whether the tiles allow one step between two cells, whoever stands on them.
    pub fn can_step(&self, from: Cell, to: Cell, movement: MovementClasses) -> bool {
        let direction = Direction::of(to.wrapping_sub(from));
        self.area.contains(from)
            && direction.is_some_and(|direction| self.exits(from, movement) & direction.bit() != 0)
    }

    /// Replaces some tiles, in time that follows their number.
    pub fn set_tiles(&mut self, edits: &[(Cell, TileDef)]) -> Result<()> {
        check::each("edits", edits, |(cell, tile)| {
            self.area.check_inside("cell", *cell)?;
            tile.check()
        })?;
        for &(cell, tile) in edits {
            self.edit(cell, tile);
        }
        Ok(())
    }

    /// Replaces one tile with a checked one.
    pub(crate) fn edit(&mut self, cell: Cell, tile: TileDef) {
        let index = self.index(cell);
        let old = self.slots[index].tile();
        if old == tile {
            return;
        }
        self.originals.keep(index, &self.slots);
        self.store(cell, tile);
        if (old.movement, old.cost) != (tile.movement, tile.cost) {
            self.refresh(self.area.near(cell, 1));
        }
        self.revision += 1;
    }

    /// Takes on checked rules.
    pub(crate) fn set_rules(&mut self, rules: StepRules) {
        if self.rules != rules {
            (self.rules, self.prices) = (rules, Prices::new(&rules));
            self.refresh(self.area);
            self.revision += 1;
        }
    }

    /// Changes with every edit, so that a search can tell that it is out of date.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub(crate) fn set_occupied(&mut self, cell: Cell, occupied: bool) {
        let (index, column_index) = (self.index(cell), self.column_index(cell));
        self.slots[index].set_flag(Slot::OCCUPIED, occupied);
        self.occupied.rows.set(index, occupied);
        self.occupied.columns.set(column_index, occupied);
    }

    /// Marks or unmarks a change of occupancy that shared searches are not to see.
    #[inline]
    pub(crate) fn toggle_changed_hands(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.slots[index].flags ^= Slot::CHANGED_HANDS;
    }

    #[inline]
    pub(crate) fn was_occupied(&self, cell: Cell) -> bool {
        self.slot(cell).was_occupied()
    }

    /// The directions in which an actor may leave a cell of the map.
    #[inline]
    pub(crate) fn exits(&self, cell: Cell, movement: MovementClasses) -> u8 {
        let slot = self.slot(cell);
        if !slot.is_rough() && movement.meets(MovementClasses::WALK) {
            return slot.exits;
        }
        let neighbours = self.neighbours(cell);
        let open = mask_of(neighbours, |slot| slot.admits(movement));
        let clear = mask_of(neighbours, |slot| slot.admits(movement.without_doors()));
        self.rules.exits(open, clear)
    }

    /// What a step in some direction into `cell` costs.
    #[inline]
    pub(crate) fn step_cost(&self, cell: Cell, direction: Direction, occupants: Occupants) -> Cost {
        let slot = self.slot(cell);
        let avoided = occupants == Occupants::Avoid && slot.is_occupied();
        Cost::from(slot.cost) * self.prices.step(direction) + if avoided { self.prices.occupied } else { 0 }
    }

    /// The least that any path between two cells can cost.
    #[inline]
    pub(crate) fn least_cost(&self, from: Cell, to: Cell) -> Cost {
        self.prices.least(to - from)
    }

    /// For a cell of the map or of its border.
    #[inline]
    pub(super) fn slot(&self, cell: Cell) -> Slot {
        self.slots[self.index(cell)]
    }

    /// A cell's place in the slots and in rows of bits.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        self.padded.index_of(cell)
    }

    /// A cell's place in columns of bits.
    #[inline]
    pub(super) fn column_index(&self, cell: Cell) -> usize {
        let offset = cell - self.padded.min;
        offset.x as usize * self.padded.size.y as usize + offset.y as usize
    }

    #[inline]
    pub(super) fn padded(&self) -> CellArea {
        self.padded
    }

    /// In the order of their directions.
    #[inline]
    fn neighbours(&self, cell: Cell) -> [Slot; 8] {
        let (index, stride) = (self.index(cell), self.padded.size.x as usize);
        let [south, row, north] =
            [index - stride, index, index + stride].map(|middle| &self.slots[middle - 1..middle + 2]);
        [
            row[2], north[1], row[0], south[1], north[2], north[0], south[0], south[2],
        ]
    }

    #[inline]
    fn store(&mut self, cell: Cell, tile: TileDef) {
        let (index, column_index) = (self.index(cell), self.column_index(cell));
        let slot = &mut self.slots[index];
        (slot.movement, slot.cost) = (tile.movement.0, tile.cost);
        slot.set_flag(Slot::OPAQUE, tile.opaque);
        self.opaque.rows.set(index, tile.opaque);
        self.opaque.columns.set(column_index, tile.opaque);
    }

    /// Derives again what each tile of an area takes from its neighbours.
    fn refresh(&mut self, area: CellArea) {
        area.cells().for_each(|cell| {
            let neighbours = self.neighbours(cell);
            let walkable = mask_of(neighbours, |slot| slot.admits(MovementClasses::WALK));
            let index = self.index(cell);
            let slot = &mut self.slots[index];
            let rough = slot.is_special() || mask_of(neighbours, Slot::is_special) != 0;
            slot.exits = self.rules.exits(walkable, walkable);
            slot.set_flag(Slot::ROUGH, rough);
            let stops_every_jump = rough || !slot.admits(MovementClasses::WALK);
            self.store_stops(
                cell,
                if stops_every_jump {
                    u8::MAX
                } else {
                    passing_a_corner(walkable)
                },
            );
        });
    }

    #[inline]
    fn store_stops(&mut self, cell: Cell, directions: u8) {
        let indices = [self.index(cell), self.column_index(cell)];
        for (direction, stops) in self.stops.iter_mut().enumerate() {
            stops.set(indices[direction % 2], directions >> direction & 1 != 0);
        }
    }
}

#[inline]
fn mask_of(neighbours: [Slot; 8], test: impl Fn(Slot) -> bool) -> u8 {
    (0..8).fold(0, |mask, direction| {
        mask | u8::from(test(neighbours[direction])) << direction
    })
}

/// The straight directions in which a walker that enters a tile has just passed the end of a wall.
#[inline]
fn passing_a_corner(walkable: u8) -> u8 {
    let is_open = |direction: Direction| walkable & direction.bit() != 0;
    (0..4).map(Direction).fold(0, |mask, heading| {
        let (left, back, right) = (heading.turned(1), heading.turned(2), heading.turned(3));
        let on_left = is_open(left) & !is_open(left.diagonal_after());
        let on_right = is_open(right) & !is_open(back.diagonal_after());
        mask | u8::from(on_left | on_right) << heading.0
    })
}
