//! The game's side of reactions: choosing what raises them, and taking them one at a time.

use super::board::triggers::Watch;
use super::{BoardId, TileActorId, TileReaction, Tiles};
use crate::grid::{Cell, CellArea, Range};
use crate::senses::Teams;
use crate::{Result, check};

impl Tiles {
    /// Gives a tile a number of the game's own, so that moves onto it and off it raise reactions. Zero removes
    /// the mark.
    pub fn set_mark(&mut self, board: BoardId, cell: Cell, mark: u32) -> Result<()> {
        let runtime = &mut self.boards.get_mut(board)?.runtime;
        runtime.map.area().check_inside("cell", cell)?;
        runtime.triggers.set_mark(cell, mark);
        Ok(())
    }

    /// A tile's mark, or zero if it has none.
    pub fn mark(&self, board: BoardId, cell: Cell) -> Result<u32> {
        Ok(self.boards.get(board)?.runtime.triggers.mark(cell))
    }

    /// Makes every move into, inside and out of a rectangle raise a reaction with `mark`. It replaces the
    /// rectangle that had that mark, and `None` only removes it.
    pub fn watch_area(&mut self, board: BoardId, mark: u32, area: Option<CellArea>) -> Result<()> {
        check::within("mark", mark, 1..=u32::MAX)?;
        area.map_or(Ok(()), CellArea::check)?;
        let triggers = &mut self.boards.get_mut(board)?.runtime.triggers;
        triggers.remove_fixed_watch(mark);
        triggers
            .watches
            .extend(area.map(|area| Watch::Fixed { mark, area }));
        Ok(())
    }

    /// Makes an actor watch the tiles that it sees within a range, so that its foes' moves there raise
    /// reactions. `None` ends the watch.
    pub fn set_watch(&mut self, watcher: TileActorId, range: Option<Range>) -> Result<()> {
        range.map_or(Ok(()), |range| range.check("radius"))?;
        let triggers = &mut self.context_of(watcher)?.board.runtime.triggers;
        triggers.take_watch_of(watcher);
        triggers
            .watches
            .extend(range.map(|range| Watch::Kept { watcher, range }));
        Ok(())
    }

    /// Sets whether each attack that lands on a board raises a reaction. At first none does.
    pub fn set_attack_reactions(&mut self, board: BoardId, enabled: bool) -> Result<()> {
        self.boards.get_mut(board)?.runtime.triggers.on_attacks = enabled;
        Ok(())
    }

    /// Ends the reaction that [`World::next_reaction`](crate::World::next_reaction) opened last.
    pub fn end_reaction(&mut self, board: BoardId) -> Result<()> {
        self.boards.get_mut(board)?.runtime.agenda.close_reaction()
    }

    pub(crate) fn next_reaction(&mut self, board: BoardId, teams: &Teams) -> Result<Option<TileReaction>> {
        let mut context = self.context(board)?;
        if !context.board.runtime.agenda.has_task() {
            return Ok(None);
        }
        context.sync_teams(teams);
        Ok(context.waiting_reaction().inspect(|_| {
            let agenda = &mut context.board.runtime.agenda;
            agenda.tasks.pop_front();
            agenda.open_reaction();
        }))
    }
}
