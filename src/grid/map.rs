//! The tiles of one map.

use super::bits::BitGrid;
use super::edit_log::{Edit, EditLog};
use super::edits::Originals;
use super::moves::Moves;
use super::packed_tile::PackedTile;
use super::steps::StepCosts;
use super::tables::Tables;
use super::terrain::Terrain;
use super::{Cell, CellArea, Cost, Direction, MovementClasses, Occupants, StepRules, TileDef};
use crate::{Result, check};

/// A rectangle of tiles that can be edited at any time.
#[derive(Clone, Debug, Default)]
pub struct TileMap {
    area: CellArea,
    /// The area with a border of walls, so that searches and sight need no bounds check.
    padded: CellArea,
    rules: StepRules,
    pub(super) step_costs: StepCosts,
    pub(super) packed_tiles: Vec<PackedTile>,
    pub(super) moves: Moves,
    /// Every movement class that any tile has had.
    classes: u8,
    pub(super) opaque: BitGrid,
    pub(super) occupied: BitGrid,
    pub(super) originals: Originals,
    pub(super) edit_log: EditLog,
    pub(super) tables: Tables,
    openings: u64,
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
            step_costs: StepCosts::new(&rules),
            packed_tiles: with_border(tiles, area.size.x as usize),
            moves: Moves::new(&rules, padded.size.x),
            classes: tiles.iter().fold(0, |classes, tile| classes | tile.movement.0),
            opaque: BitGrid::new(length),
            occupied: BitGrid::new(length),
            originals: Originals::new(area, tiles),
            edit_log: EditLog::new(length),
            tables: Tables::default(),
            openings: 0,
        };
        map.refresh(padded);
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
            self.packed_tile(cell).tile()
        } else {
            TileDef::WALL
        }
    }

    /// Whether an actor stands on a cell.
    #[inline]
    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.area.contains(cell) && self.packed_tile(cell).is_occupied()
    }

    /// The nearest cell to `near`, in a straight line, on which an actor with this movement could be placed.
    pub fn nearest_free_cell(&self, near: Cell, movement: MovementClasses) -> Option<Cell> {
        self.area.nearest(near, |cell| {
            self.tile(cell).holds(movement) && !self.is_occupied(cell)
        })
    }

    /// Whether the tiles allow one step between two cells, whoever stands on them.
    pub fn can_step(&self, from: Cell, to: Cell, movement: MovementClasses) -> bool {
        let direction = Direction::of(to.wrapping_sub(from));
        self.area.contains(from)
            && direction.is_some_and(|direction| self.exits(from, movement) & direction.bit() != 0)
    }

    /// Replaces some tiles, in time proportional to their number.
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

    /// Replaces one tile. The caller has checked the cell and the tile.
    pub(crate) fn edit(&mut self, cell: Cell, tile: TileDef) {
        let index = self.index(cell);
        let old = self.packed_tiles[index].tile();
        if old == tile {
            return;
        }
        self.originals.keep(index, &self.packed_tiles);
        self.packed_tiles[index].set_tile(tile);
        self.refresh(CellArea::new(cell, Cell::ONE).grown(1));
        self.classes |= tile.movement.0;
        let opens = tile.movement.0 & !old.movement.0 != 0;
        self.openings += u64::from(opens);
        self.edit_log.push(Edit {
            index: index as u32,
            eases: opens || tile.cost < old.cost,
        });
    }

    /// Replaces the step rules. The caller has checked them.
    pub(crate) fn set_rules(&mut self, rules: StepRules) {
        if self.rules != rules {
            (self.rules, self.step_costs) = (rules, StepCosts::new(&rules));
            self.moves = Moves::new(&rules, self.padded.size.x);
            self.edit_log.push_overhaul();
            self.openings += 1;
        }
    }

    /// A number that changes with every edit, so that a search can tell that it is out of date.
    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.edit_log.revision()
    }

    /// A number that changes with every edit that might connect two cells that had no path between them.
    pub(crate) fn openings(&self) -> u64 {
        self.openings
    }

    #[inline]
    pub(crate) fn set_occupied(&mut self, cell: Cell, occupied: bool) {
        let index = self.index(cell);
        self.packed_tiles[index].set_occupied(occupied);
        self.occupied.rows.set(index, occupied);
        self.occupied.columns.set(self.column_index(cell), occupied);
    }

    /// Toggles a cell's flag that says its occupancy has changed in this turn. Shared Dijkstra maps use the
    /// flag to see occupancy as it was when the turn began.
    #[inline]
    pub(crate) fn toggle_occupancy_change(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.packed_tiles[index].toggle_occupancy_change();
    }

    #[inline]
    pub(crate) fn was_occupied(&self, cell: Cell) -> bool {
        self.packed_tile(cell).was_occupied()
    }

    /// The directions in which an actor may leave a cell of the map.
    #[inline]
    pub(crate) fn exits(&self, cell: Cell, movement: MovementClasses) -> u8 {
        self.terrain(movement).exits(self.index(cell))
    }

    /// The map as a traveller sees it. Classes that no tile has are left out, so that travellers who differ
    /// only in those share their tables.
    #[inline]
    pub(super) fn terrain(&self, movement: MovementClasses) -> Terrain<'_> {
        Terrain {
            tiles: &self.packed_tiles,
            rules: &self.rules,
            moves: &self.moves,
            edit_log: &self.edit_log,
            movement: MovementClasses(movement.0 & self.classes),
        }
    }

    /// What a step in some direction into `cell` costs.
    #[inline]
    pub(crate) fn step_cost(&self, cell: Cell, direction: Direction, occupants: Occupants) -> Cost {
        let packed_tile = self.packed_tile(cell);
        let avoided = occupants == Occupants::Avoid && packed_tile.is_occupied();
        Cost::from(packed_tile.cost) * self.step_costs.step(direction)
            + if avoided { self.step_costs.occupied } else { 0 }
    }

    /// A lower bound on the cost of any path between two cells, which is the heuristic of the searches.
    #[inline]
    pub(crate) fn least_cost(&self, from: Cell, to: Cell) -> Cost {
        self.step_costs.least(to - from)
    }

    /// The packed tile at a cell of the map or of its border.
    #[inline]
    pub(super) fn packed_tile(&self, cell: Cell) -> PackedTile {
        self.packed_tiles[self.index(cell)]
    }

    /// A cell's index in `packed_tiles` and in rows of bits.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        self.padded.index_of(cell)
    }

    /// The cell at an index of `packed_tiles`.
    #[inline]
    pub(super) fn cell_at(&self, index: usize) -> Cell {
        let CellArea { min, size } = self.padded;
        min + Cell::new(index as i32 % size.x, index as i32 / size.x)
    }

    /// A cell's index in columns of bits.
    #[inline]
    pub(super) fn column_index(&self, cell: Cell) -> usize {
        let offset = cell - self.padded.min;
        offset.x as usize * self.padded.size.y as usize + offset.y as usize
    }

    #[inline]
    pub(super) fn padded(&self) -> CellArea {
        self.padded
    }
}

fn with_border(tiles: &[TileDef], width: usize) -> Vec<PackedTile> {
    let stride = width + 2;
    let mut packed_tiles = vec![PackedTile::new(TileDef::WALL); stride * (tiles.len() / width + 2)];
    for (row, tiles) in packed_tiles.chunks_mut(stride).skip(1).zip(tiles.chunks(width)) {
        for (packed_tile, &tile) in row[1..].iter_mut().zip(tiles) {
            *packed_tile = PackedTile::new(tile);
        }
    }
    packed_tiles
}
