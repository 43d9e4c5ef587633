//! Adding, editing and reading boards.

use super::{FoewiseCell, FoewiseCellArea, FoewiseTileDef};
use crate::ffi::pointers::{convert_all, out, read, slice};
use crate::ffi::registry::{tell_exists, with_world};
use crate::ffi::{Flag, FoewiseBoardDef, FoewiseWorldId, Handle, Status};
use crate::grid::{CellArea, TileDef};
use crate::tile_enemy::{BoardId, TileActorId};

/// A new tile for a cell.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTileEdit {
    /// Where.
    pub cell: FoewiseCell,
    /// What.
    pub tile: FoewiseTileDef,
}

/// A board as it is now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseBoardInfo {
    /// The time that has passed on the board, where 100 is one turn.
    pub time: i64,
    /// The cells of the board's map.
    pub area: FoewiseCellArea,
    /// The number of targets and enemies on the board.
    pub actor_count: i32,
    /// Whether a turn has begun and has yet to end, or a reaction waits or is open.
    pub in_turn: Flag,
}

/// One cell of a board as it is now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseCellInfo {
    /// The actor that stands there, or null.
    pub occupant: Handle<TileActorId>,
    /// Whether the cell has been explored.
    pub explored: Flag,
    /// The cell's tile, which is a wall outside the map.
    pub tile: FoewiseTileDef,
}

/// Adds a board, with one tile for each cell of its area, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_add(
    world: FoewiseWorldId,
    def: *const FoewiseBoardDef,
    tiles: *const FoewiseTileDef,
    count: i32,
    out_board: *mut Handle<BoardId>,
) -> Status {
    with_world(world, |session| {
        let out_board = unsafe { out("out_board", out_board) }?;
        let def = unsafe { read("def", def) }?.decode(session.tag)?;
        let tiles = unsafe { slice("tiles", tiles, count) }?;
        def.area.check_cover("tiles", tiles.len())?;
        let tiles: Vec<TileDef> = tiles.iter().map(|&tile| tile.into()).collect();
        out_board.write(
            session
                .tag
                .handle(session.world.tiles_mut().add_board(&def, &tiles)?),
        );
        Ok(())
    })
}

/// Gives a board a larger area, with one tile for each of its cells, row by row. The cells that the board has
/// already keep their tiles, and its actors, clock and explored tiles stay. Refused during a turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_grow(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    area: *const FoewiseCellArea,
    tiles: *const FoewiseTileDef,
    count: i32,
) -> Status {
    with_world(world, |session| {
        let board = session.tag.id("board", board)?;
        let area: CellArea = (*unsafe { read("area", area) }?).into();
        let tiles = unsafe { slice("tiles", tiles, count) }?;
        area.check_cover("tiles", tiles.len())?;
        let tiles: Vec<TileDef> = tiles.iter().map(|&tile| tile.into()).collect();
        Ok(session.world.tiles_mut().grow_board(board, area, &tiles)?)
    })
}

/// Removes a board and every actor on it.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_remove(world: FoewiseWorldId, board: Handle<BoardId>) -> Status {
    with_world(world, |session| {
        Ok(session
            .world
            .tiles_mut()
            .remove_board(session.tag.id("board", board)?)?)
    })
}

/// Tells whether an id names a board of this world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_exists(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    out_exists: *mut Flag,
) -> Status {
    unsafe {
        tell_exists(world, board, out_exists, |world, id| {
            world.tiles().board_exists(id)
        })
    }
}

/// Describes a board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_info(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    out_info: *mut FoewiseBoardInfo,
) -> Status {
    with_world(world, |session| {
        let info = session
            .world
            .tiles()
            .board_info(session.tag.id("board", board)?)?;
        unsafe { out("out_info", out_info) }?.write(FoewiseBoardInfo {
            time: info.time as i64,
            area: info.area.into(),
            actor_count: info.actor_count as i32,
            in_turn: info.in_turn.into(),
        });
        Ok(())
    })
}

/// Replaces some tiles. An actor on a tile that it may no longer enter stays there until it steps off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_set_tiles(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    edits: *const FoewiseTileEdit,
    count: i32,
) -> Status {
    with_world(world, |session| {
        let (board, converted) = (session.tag.id("board", board)?, &mut session.buffers.tiles.edits);
        let edits = unsafe { slice("edits", edits, count) }?;
        convert_all("edits", edits, converted, |edit| {
            Ok((edit.cell.into(), edit.tile.into()))
        })?;
        Ok(session.world.tiles_mut().set_tiles(board, converted)?)
    })
}

/// Describes one cell, which may lie outside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_cell_info(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    cell: FoewiseCell,
    out_info: *mut FoewiseCellInfo,
) -> Status {
    with_world(world, |session| {
        let (tiles, board, cell) = (
            session.world.tiles(),
            session.tag.id("board", board)?,
            cell.into(),
        );
        unsafe { out("out_info", out_info) }?.write(FoewiseCellInfo {
            occupant: session.tag.optional_handle(tiles.occupant(board, cell)?),
            explored: tiles.is_explored(board, cell)?.into(),
            tile: tiles.map(board)?.tile(cell).into(),
        });
        Ok(())
    })
}

/// Sends the enemies within a round radius to investigate a cell. Noise passes through walls.
///
/// If `maker` is not null, only the enemies that are hostile to that actor take notice.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_make_noise(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    cell: FoewiseCell,
    radius: i32,
    maker: Handle<TileActorId>,
) -> Status {
    with_world(world, |session| {
        let (board, maker) = (
            session.tag.id("board", board)?,
            session.tag.optional_id("maker", maker)?,
        );
        Ok(session.world.make_tile_noise(board, cell.into(), radius, maker)?)
    })
}
