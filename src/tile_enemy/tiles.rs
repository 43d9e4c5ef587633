//! A world's boards: adding and editing them, and asking about them.

use super::board::Board;
use super::board::actor::Actors;
use super::board::context::BoardContext;
use super::{
    BoardDef, BoardId, BoardInfo, TileActorId, TileActorInfo, TileEnemyDef, TileEvent, TileTargetDef,
};
use crate::arena::Arena;
use crate::events::EventQueue;
use crate::grid::{Cell, Pathfinder, TileDef, TileMap};
use crate::{Error, Result};

/// The boards of a world, and the actors on them. Turns are taken through the [`World`](crate::World).
#[derive(Debug, Default)]
pub struct Tiles {
    pub(super) boards: Arena<BoardId, Board>,
    pub(super) actors: Actors,
    pub(crate) events: EventQueue<TileEvent>,
}

impl Tiles {
    /// Adds a board, with one tile for each cell of its area, row by row.
    pub fn add_board(&mut self, def: &BoardDef, tiles: &[TileDef]) -> Result<BoardId> {
        def.check()?;
        self.boards.ensure_room(1)?;
        let map = TileMap::new(def.area, def.rules, tiles)?;
        Ok(self.boards.insert(Board::new(def, map)))
    }

    /// Removes a board and every actor on it.
    pub fn remove_board(&mut self, board: BoardId) -> Result<()> {
        self.boards.remove(board)?;
        let on_board = self.actors.iter().filter(|(_, actor)| actor.board == board);
        let ids: Vec<_> = on_board.map(|(id, _)| id).collect();
        ids.into_iter()
            .try_for_each(|id| self.actors.remove(id).map(drop))
    }

    /// Whether a board exists.
    pub fn board_exists(&self, board: BoardId) -> bool {
        self.boards.contains(board)
    }

    /// A board's area, clock and number of actors.
    pub fn board_info(&self, board: BoardId) -> Result<BoardInfo> {
        Ok(self.boards.get(board)?.info())
    }

    /// A board's area and settings.
    pub fn board_def(&self, board: BoardId) -> Result<BoardDef> {
        Ok(self.boards.get(board)?.def())
    }

    /// Changes a board's settings, keeping its edits, actors and clock. The area must stay the same.
    pub fn set_board_def(&mut self, board: BoardId, def: &BoardDef) -> Result<()> {
        def.check()?;
        let board = self.boards.get_mut(board)?;
        let area = board.runtime.map.area();
        if def.area != area {
            return Err(Error::invalid(
                "area",
                def.area,
                format_args!("the board's own, {area}"),
            ));
        }
        board.set_def(def);
        Ok(())
    }

    /// A board's map, for sight and lines.
    #[inline]
    pub fn map(&self, board: BoardId) -> Result<&TileMap> {
        Ok(&self.boards.get(board)?.runtime.map)
    }

    /// A board's map, and the pathfinder that its enemies use. Borrowing that pathfinder saves the memory of
    /// another.
    #[inline]
    pub fn pathfinder(&mut self, board: BoardId) -> Result<(&TileMap, &mut Pathfinder)> {
        let runtime = &mut *self.boards.get_mut(board)?.runtime;
        Ok((&runtime.map, runtime.planner.pathfinder.get_mut()))
    }

    /// Runs `search` on a board's map with the board's pathfinder, or with `spare` while another thread has that.
    #[inline]
    pub(crate) fn search<T>(
        &self,
        board: BoardId,
        spare: &mut Pathfinder,
        search: impl FnOnce(&TileMap, &mut Pathfinder) -> T,
    ) -> Result<T> {
        let runtime = &self.boards.get(board)?.runtime;
        let mut own = runtime.planner.pathfinder.try_lock();
        Ok(search(&runtime.map, own.as_deref_mut().unwrap_or(spare)))
    }

    /// Replaces some tiles. An actor on a tile that it may no longer enter stays there until it steps off.
    pub fn set_tiles(&mut self, board: BoardId, edits: &[(Cell, TileDef)]) -> Result<()> {
        self.boards.get_mut(board)?.runtime.map.set_tiles(edits)
    }

    /// Marks cells, such as those of a field of view, as explored. Cells outside the map are left out.
    pub fn explore(&mut self, board: BoardId, cells: impl IntoIterator<Item = Cell>) -> Result<()> {
        let runtime = &mut *self.boards.get_mut(board)?.runtime;
        let area = runtime.map.area();
        cells
            .into_iter()
            .filter(|&cell| area.contains(cell))
            .for_each(|cell| runtime.explored.mark(area, cell));
        Ok(())
    }

    /// Whether a tile has been explored.
    pub fn is_explored(&self, board: BoardId, cell: Cell) -> Result<bool> {
        let runtime = &self.boards.get(board)?.runtime;
        Ok(runtime.explored.contains(runtime.map.area(), cell))
    }

    /// Every explored tile, row by row.
    pub fn explored_cells(&self, board: BoardId) -> Result<impl Iterator<Item = Cell>> {
        let runtime = &self.boards.get(board)?.runtime;
        Ok(runtime.explored.cells(runtime.map.area()))
    }

    /// Makes every tile unexplored.
    pub fn forget_explored(&mut self, board: BoardId) -> Result<()> {
        self.boards.get_mut(board)?.runtime.explored.clear();
        Ok(())
    }

    /// The actor that stands on a cell.
    #[inline]
    pub fn occupant(&self, board: BoardId, cell: Cell) -> Result<Option<TileActorId>> {
        Ok(self.boards.get(board)?.runtime.occupancy.occupant(cell))
    }

    /// Whether an actor exists.
    #[inline]
    pub fn actor_exists(&self, actor: TileActorId) -> bool {
        self.actors.contains(actor)
    }

    /// Where an actor is, what it is doing, and why.
    pub fn actor_info(&self, actor: TileActorId) -> Result<TileActorInfo> {
        let actor = self.actors.get(actor)?;
        let mut info = actor.info(self.boards[actor.board].now);
        if let Some(enemy) = &mut info.enemy {
            enemy.target = enemy.target.filter(|&target| self.actor_exists(target));
        }
        Ok(info)
    }

    /// What is left of an actor's move points, which is infinite for a target that has no limit.
    pub fn move_points_left(&self, actor: TileActorId) -> Result<f32> {
        let actor = self.actors.get(actor)?;
        Ok(actor.move_points_left(self.boards[actor.board].now))
    }

    /// A target's settings, or the same ones of an enemy.
    pub fn body(&self, actor: TileActorId) -> Result<&TileTargetDef> {
        Ok(&self.actors.get(actor)?.body)
    }

    /// An enemy's settings.
    pub fn enemy_def(&self, enemy: TileActorId) -> Result<&TileEnemyDef> {
        self.check_enemy(enemy)?;
        Ok(&self.actors[enemy].brain().def)
    }

    /// The tiles on which an enemy's announced attack will land, if it has announced one.
    pub fn telegraphed_cells(&self, enemy: TileActorId) -> Result<&[Cell]> {
        self.check_enemy(enemy)?;
        Ok(self.actors[enemy]
            .brain()
            .telegraph()
            .map_or(&[], |telegraph| &telegraph.cells))
    }

    /// Takes the waiting events of every board, oldest first.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = TileEvent> {
        self.events.drain()
    }

    pub(super) fn check_enemy(&self, enemy: TileActorId) -> Result<()> {
        match self.actors.get(enemy)?.brain {
            Some(_) => Ok(()),
            None => Err(Error::invalid("enemy", "a target", "an enemy")),
        }
    }

    #[inline]
    pub(super) fn context(&mut self, id: BoardId) -> Result<BoardContext<'_>> {
        Ok(BoardContext {
            id,
            board: self.boards.get_mut(id)?,
            actors: &mut self.actors,
            events: &mut self.events,
        })
    }

    #[inline]
    pub(super) fn context_of(&mut self, actor: TileActorId) -> Result<BoardContext<'_>> {
        self.context(self.actors.get(actor)?.board)
    }
}
