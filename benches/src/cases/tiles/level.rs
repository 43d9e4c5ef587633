//! The public maps, and the ground that the cases lay on them.

use anyhow::Result;
use foewise::World;
use foewise::grid::{Cell, CellArea, Range, RangeShape, StepRules, TileDef, TileMap};
use foewise::tile_enemy::{BoardDef, BoardId};
use foewise_testkit::moving_ai::Map;
use foewise_testkit::{Draws, data_path};

const MUD_COST: u8 = 3;
/// Roads are two tiles wide, and this far apart.
const ROAD_SPACING: i32 = 16;
/// Doors stand in the gaps of walls, and those gaps are at most this wide.
const WIDEST_DOORWAY: i32 = 4;

/// A public map, as its file has it and as Foewise takes it.
pub struct Level {
    pub file: Map,
    pub area: CellArea,
    pub rules: StepRules,
    pub tiles: Vec<TileDef>,
}

impl Level {
    pub fn read(name: &str) -> Result<Self> {
        let file = Map::read(&data_path(&format!("grid/{name}.map"))?)?;
        let tile = |&open: &bool| if open { TileDef::FLOOR } else { TileDef::WALL };
        Ok(Self {
            area: CellArea::new(Cell::ZERO, Cell::new(file.width as i32, file.height as i32)),
            rules: StepRules::default(),
            tiles: file.open.iter().map(tile).collect(),
            file,
        })
    }

    pub fn map(&self) -> Result<TileMap> {
        Ok(TileMap::new(self.area, self.rules, &self.tiles)?)
    }

    pub fn add_to(&self, world: &mut World) -> Result<BoardId> {
        let def = BoardDef {
            rules: self.rules,
            ..BoardDef::new(self.area)
        };
        Ok(world.tiles_mut().add_board(&def, &self.tiles)?)
    }

    /// Replaces each tile of the floor.
    pub fn pave(&mut self, mut tile: impl FnMut(Cell) -> TileDef) {
        for cell in self.file.open_cells() {
            self.tiles[self.area.index_of(cell)] = tile(cell);
        }
    }

    /// Covers a fifth of the floor with round patches of mud, from 5 to 13 tiles across.
    pub fn add_mud(&mut self, draws: &mut Draws) {
        let (open, mut covered) = (self.file.open_cells(), 0);
        while covered < open.len() / 5 {
            let (centre, patch) = (
                draws.pick(&open),
                Range::new(2 + draws.below(5) as i32, RangeShape::Round),
            );
            let square = CellArea::new(centre - patch.radius, Cell::splat(2 * patch.radius + 1));
            for cell in square
                .cells()
                .filter(|&cell| patch.contains(cell - centre) && self.file.is_open(cell))
            {
                let tile = &mut self.tiles[self.area.index_of(cell)];
                covered += usize::from(tile.cost != MUD_COST);
                tile.cost = MUD_COST;
            }
        }
    }

    /// Makes a fifth of the floor mud, tile by tile.
    pub fn scatter_mud(&mut self, draws: &mut Draws) {
        self.pave(|_| TileDef::FLOOR.with_cost(if draws.chance(0.2) { MUD_COST } else { 1 }));
    }

    /// Makes the floor grass that costs 2, with a grid of roads that cost 1.
    pub fn add_roads(&mut self) {
        self.pave(|cell| {
            TileDef::FLOOR.with_cost(if (cell % ROAD_SPACING).min_element() < 2 {
                1
            } else {
                2
            })
        });
    }

    /// Puts a door on one tile in four of every narrow passage.
    pub fn add_doors(&mut self, draws: &mut Draws) {
        for cell in self.file.open_cells() {
            let run = |step: Cell| {
                (1..=WIDEST_DOORWAY)
                    .take_while(|&steps| self.file.is_open(cell + step * steps))
                    .count()
            };
            let is_narrow = |axis: Cell| run(axis) + run(-axis) < WIDEST_DOORWAY as usize;
            if (is_narrow(Cell::X) || is_narrow(Cell::Y)) && draws.chance(0.25) {
                self.tiles[self.area.index_of(cell)] = TileDef::DOOR;
            }
        }
    }
}
