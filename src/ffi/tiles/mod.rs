//! The C ABI of tile maps and tile enemies.

mod actors;
mod board_settings;
mod boards;
mod moves;
mod queries;
mod reactions;
mod turns;
mod values;

pub use actors::*;
pub use board_settings::*;
pub use boards::*;
pub use moves::*;
pub use queries::*;
pub use reactions::*;
pub use turns::*;
pub use values::*;

use crate::grid::{Cell, FieldOfView, Pathfinder, TileDef};

/// Converted arguments and results, kept between calls.
#[derive(Default)]
pub(super) struct Buffers {
    cells: Vec<Cell>,
    edits: Vec<(Cell, TileDef)>,
    reachable: Vec<FoewiseReachableTile>,
    view: FieldOfView,
    /// For a search that runs while another has the board's own.
    pathfinder: Pathfinder,
}

impl Buffers {
    fn convert_cells(&mut self, cells: &[FoewiseCell]) -> &[Cell] {
        self.cells.clear();
        self.cells.extend(cells.iter().map(|&cell| Cell::from(cell)));
        &self.cells
    }
}
