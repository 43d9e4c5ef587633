//! Sight, grid paths and turns, beside libtcod.

mod grid_path;
mod sight;
mod tcod;
mod turn;

use anyhow::Result;
use foewise::grid::{Cell, CellArea, StepRules, TileDef, TileMap};
use foewise_testkit::data_path;
use foewise_testkit::moving_ai::Map;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        name: "sight",
        peer: "libtcod",
        goal: 3.0,
        needs_data: true,
        run: sight::run,
    },
    Case {
        name: "grid_path",
        peer: "libtcod",
        goal: 60.0,
        needs_data: true,
        run: grid_path::run,
    },
    Case {
        name: "turn",
        peer: "libtcod",
        goal: 20.0,
        needs_data: true,
        run: turn::run,
    },
];

/// A public map, as its file has it and as Foewise takes it.
struct Level {
    file: Map,
    area: CellArea,
    tiles: Vec<TileDef>,
}

impl Level {
    fn read(name: &str) -> Result<Self> {
        let file = Map::read(&data_path(&format!("grid/{name}.map"))?)?;
        let area = CellArea::new(Cell::ZERO, Cell::new(file.width as i32, file.height as i32));
        let tiles = file
            .open
            .iter()
            .map(|&open| if open { TileDef::FLOOR } else { TileDef::WALL })
            .collect();
        Ok(Self { file, area, tiles })
    }

    fn map(&self) -> Result<TileMap> {
        Ok(TileMap::new(self.area, StepRules::default(), &self.tiles)?)
    }
}
