//! Making a board's map larger while a game is played on it.

use super::board::Board;
use super::{BoardDef, BoardId, Tiles};
use crate::grid::{CellArea, TileDef, TileMap};
use crate::{Error, Result};

impl Tiles {
    /// Gives a board a larger area, with one tile for each of its cells, row by row. The cells that the board has
    /// already keep their tiles, and its actors, clock, marks and explored tiles stay. Refused during a turn.
    pub fn grow_board(&mut self, id: BoardId, area: CellArea, tiles: &[TileDef]) -> Result<()> {
        let old = self.boards.get(id)?;
        let (old_map, old_area) = (&old.runtime.map, old.runtime.map.area());
        area.check_cover("tiles", tiles.len())?;
        if area.overlap(old_area) != old_area {
            let requirement = format_args!("one that holds the board's own, {old_area}");
            return Err(Error::invalid("area", area, requirement));
        }
        if old.turn.is_some() {
            return Err(Error::invalid("the board", "in a turn", "between turns"));
        }

        // Edits must stay edits, since a saved game holds those and not the original tiles.
        let mut originals = tiles.to_vec();
        for cell in old_area.cells() {
            originals[area.index_of(cell)] = old_map.original_tile(cell);
        }
        let def = BoardDef { area, ..old.def() };
        let mut board = Board::new(&def, TileMap::new(area, def.rules, &originals)?);
        (board.now, board.spawn_count, board.teams) = (old.now, old.spawn_count, old.teams.clone());

        let runtime = &mut *board.runtime;
        for (cell, _) in old_map.originals_of_edits() {
            runtime.map.edit(cell, old_map.tile(cell));
        }
        for cell in old.runtime.explored.cells(old_area) {
            runtime.explored.mark(area, cell);
        }
        for (actor_id, actor) in self.actors.iter().filter(|(_, actor)| actor.board == id) {
            runtime.occupancy.add(actor.cell, actor.body.team, actor_id);
            runtime.map.set_occupied(actor.cell, true);
            if actor.brain.is_some() {
                runtime.schedule_enemy(actor_id, actor);
            }
        }
        let replaced = &mut *self.boards[id].runtime;
        runtime.triggers = std::mem::take(&mut replaced.triggers);
        runtime.agenda = std::mem::take(&mut replaced.agenda);
        self.boards[id] = board;
        Ok(())
    }
}
