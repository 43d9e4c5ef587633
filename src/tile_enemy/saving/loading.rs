//! Fitting the boards and actors of a saved game to the maps that the level has now.
//!
//! This runs before the stored state has been checked, so it relies on nothing but the ids.

use rustc_hash::{FxHashMap, FxHashSet};

use super::stored;
use crate::grid::{Cell, CellArea, MovementClasses, TileDef, TileMap};
use crate::snapshot::{self, Lists, pair_up};
use crate::tile_enemy::board::explored::Explored;
use crate::tile_enemy::{BoardId, TileActorId, Tiles};
use crate::{Match, Result};

/// What a load did with a board, a tile edit or an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileAdjustment {
    /// The board was made from other tiles than at the save.
    BoardChanged(BoardId),
    /// The level has no board for this saved one, so it is gone with its actors.
    BoardMissing(BoardId),
    /// The level has a board that the save lacks. It stays, without its actors.
    BoardKept {
        /// The board's id before the load.
        previous: BoardId,
        /// The board's id now.
        id: BoardId,
    },
    /// A saved edit lies outside the board's present map.
    EditDropped {
        /// The board.
        board: BoardId,
        /// The cell of the edit.
        cell: Cell,
    },
    /// The actor's saved cell is closed to it or outside the map, so the actor stands on the nearest free one.
    ActorMoved {
        /// The actor.
        actor: TileActorId,
        /// The actor's saved cell.
        from: Cell,
        /// The actor's present cell.
        to: Cell,
    },
    /// The actor is gone, because its board is missing or has no room for it.
    ActorDropped(TileActorId),
    /// The enemy has lost the waypoints that lie outside the present map.
    RouteShortened(TileActorId),
}

type Report = Vec<TileAdjustment>;

impl Tiles {
    pub(crate) fn fit_stored(
        &self,
        section: &mut stored::Section,
        matches: &[Match<BoardId>],
        report: &mut Report,
    ) -> Result<()> {
        let map_of = |id: BoardId| &self.boards[id].runtime.map;
        let has_same_tiles = |saved: &stored::Board, id| saved.fingerprint == map_of(id).fingerprint();
        let has_same_area = |saved: &stored::Board, id| saved.cell_area() == Some(map_of(id).area());
        let pairs = pair_up(
            &section.boards,
            &self.boards,
            matches,
            &[&has_same_tiles, &has_same_area, &|_, _| true],
        )?;
        for pair in pairs {
            match (pair.saved, pair.present) {
                (Some(id), Some(present)) if !has_same_tiles(&section.boards[id], present) => {
                    report.push(TileAdjustment::BoardChanged(id));
                    section.fit_board(id, map_of(present), report)?;
                }
                (Some(id), None) => section.drop_board(id, report)?,
                (None, Some(previous)) => {
                    section.boards.ensure_room(1)?;
                    let board = stored::Board {
                        turn: None,
                        ..section.capture_board(&self.boards[previous])
                    };
                    let id = section.boards.insert_beside(&self.boards, board);
                    report.push(TileAdjustment::BoardKept { previous, id });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A resting enemy may now have a foe in range, since either may have been moved.
    pub(crate) fn wake_changed_boards(&mut self, report: &[TileAdjustment]) {
        for adjustment in report {
            if let TileAdjustment::BoardChanged(id) = *adjustment
                && let Ok(mut board) = self.context(id)
            {
                board.wake_all();
            }
        }
    }
}

impl stored::Board {
    fn cell_area(&self) -> Option<CellArea> {
        self.area.map(|[min, size]| CellArea::new(min, size))
    }
}

impl stored::Section {
    fn drop_board(&mut self, id: BoardId, report: &mut Report) -> Result<()> {
        self.boards.remove(id)?;
        report.push(TileAdjustment::BoardMissing(id));
        self.actors.retain(|actor_id, actor| {
            if actor.board == id {
                report.push(TileAdjustment::ActorDropped(actor_id));
            }
            actor.board != id
        });
        Ok(())
    }

    /// Rewrites a stored board as if it had been made from the original tiles of `map`.
    fn fit_board(&mut self, id: BoardId, map: &TileMap, report: &mut Report) -> Result<()> {
        let (board, area) = (&mut self.boards[id], map.area());
        let saved_area = board.cell_area().unwrap_or(area);
        snapshot::ensure(saved_area.check().is_ok(), "board")?;

        let mut edits = Vec::new();
        for edit in self.edits.get(board.edits) {
            let cell = saved_area.min.wrapping_add(edit.offset);
            if area.contains(cell) {
                edits.push((cell, edit.tile()));
            } else {
                report.push(TileAdjustment::EditDropped { board: id, cell });
            }
        }
        let explored = move_explored(self.explored.get(board.explored), saved_area, area);

        board.fingerprint = map.fingerprint();
        board.area = Some([area.min, area.size]);
        board.edits = self.edits.add(
            edits
                .iter()
                .map(|&(cell, tile)| stored::Edit::new(cell - area.min, tile)),
        );
        board.explored = self.explored.add(explored.marked_words());

        let edits = edits.into_iter().collect();
        let map = EditedMap { map, edits };
        self.move_actors(id, &map, report)?;
        for (actor_id, actor) in self.actors.iter_mut().filter(|(_, actor)| actor.board == id) {
            if let Some(enemy) = &mut actor.enemy {
                // A wanderer that cannot reach its home would roam without bounds.
                let def = self.enemy_settings.get(actor.settings);
                if !map.may_stay(enemy.home, def.movement) {
                    enemy.home = actor.cell;
                }
                let has_lost_waypoints = enemy.confine_to(area, &mut self.cells);
                report.extend(has_lost_waypoints.then_some(TileAdjustment::RouteShortened(actor_id)));
            }
        }
        Ok(())
    }

    /// Those whose cells still serve keep them, and the others take the nearest that are left.
    fn move_actors(&mut self, board: BoardId, map: &EditedMap, report: &mut Report) -> Result<()> {
        let (mut occupied, mut displaced) = (FxHashSet::default(), Vec::new());
        for (id, actor) in self.actors.iter().filter(|(_, actor)| actor.board == board) {
            let body = self
                .body_of(actor)
                .ok_or_else(|| snapshot::impossible("tile actor"))?;
            if map.may_stay(actor.cell, body.movement) {
                occupied.insert(actor.cell);
            } else {
                displaced.push((id, actor.cell, body.movement));
            }
        }

        // Spares a search of the whole map for each of many actors that no tile admits.
        let mut has_no_room = FxHashSet::default();
        for (actor, from, movement) in displaced {
            let is_free = |cell| map.tile(cell).holds(movement) && !occupied.contains(&cell);
            let nearest = (!has_no_room.contains(&movement)).then(|| map.map.area().nearest(from, is_free));
            if let Some(to) = nearest.flatten() {
                occupied.insert(to);
                self.move_actor(actor, to);
                report.push(TileAdjustment::ActorMoved { actor, from, to });
                continue;
            }
            has_no_room.insert(movement);
            if !map.map.area().contains(from) || !occupied.insert(from) {
                self.actors.remove(actor)?;
                report.push(TileAdjustment::ActorDropped(actor));
            }
        }
        Ok(())
    }

    fn move_actor(&mut self, id: TileActorId, to: Cell) {
        let actor = &mut self.actors[id];
        actor.cell = to;
        let turn = self.boards[actor.board].turn.as_mut();
        let Some(request) = turn.and_then(|turn| turn.request.as_mut()) else {
            return;
        };
        if request.enemy == id {
            request.cell = to;
        }
        if let Some((_, cell)) = request.target.as_mut().filter(|(target, _)| *target == id) {
            *cell = to;
        }
    }
}

impl stored::Enemy {
    /// Forgets the cells outside `area`, and says whether any was a waypoint.
    fn confine_to(&mut self, area: CellArea, lists: &mut Lists<Cell>) -> bool {
        self.memory.take_if(|memory| !area.contains(memory.cell));
        let Some(extras) = &mut self.extras else {
            return false;
        };
        let inside = |cells: &[Cell]| -> Vec<Cell> {
            cells
                .iter()
                .copied()
                .filter(|&cell| area.contains(cell))
                .collect()
        };
        if let Some(telegraph) = &mut extras.telegraph {
            telegraph.cells = lists.add(inside(lists.get(telegraph.cells)));
        }

        extras
            .detour
            .take_if(|detour| !area.contains(detour.goal) || !area.contains(detour.end));
        let saved_route = lists.get(extras.route);
        let route = inside(saved_route);
        let has_lost_waypoints = route.len() < saved_route.len();
        let passed = inside(&saved_route[..saved_route.len().min(extras.next_waypoint as usize)]).len();
        extras.next_waypoint = if passed < route.len() { passed as u32 } else { 0 };
        extras.route = lists.add(route);
        has_lost_waypoints
    }
}

/// A map's original tiles under the edits of a saved game.
struct EditedMap<'a> {
    map: &'a TileMap,
    edits: FxHashMap<Cell, TileDef>,
}

impl EditedMap<'_> {
    fn tile(&self, cell: Cell) -> TileDef {
        let edit = self.edits.get(&cell).copied();
        edit.unwrap_or_else(|| self.map.original_tile(cell))
    }

    /// An actor stays on a tile that an edit has closed under it, as it did before the save.
    fn may_stay(&self, cell: Cell, movement: MovementClasses) -> bool {
        self.edits.contains_key(&cell) || self.tile(cell).holds(movement)
    }
}

fn move_explored(words: &[(u32, u64)], from: CellArea, to: CellArea) -> Explored {
    // Version 1 does not store the area, so its words may run past the end of a map that has shrunk.
    let word_count = from.cell_count().div_ceil(64);
    let mut saved = Explored::default();
    for &(index, word) in words.iter().filter(|(index, _)| (*index as usize) < word_count) {
        saved.mark_word(from, index as usize, word);
    }
    let mut moved = Explored::default();
    for cell in saved.cells(from).filter(|&cell| to.contains(cell)) {
        moved.mark(to, cell);
    }
    moved
}
