//! Marks, watched areas, and the reactions that they raise.

use super::values::range;
use super::{FoewiseCell, FoewiseCellArea};
use crate::ffi::pointers::out;
use crate::ffi::registry::{Session, with_world};
use crate::ffi::{Code, Flag, FoewiseTileReaction, FoewiseWorldId, Handle, Status};
use crate::grid::RangeShape;
use crate::tile_enemy::{BoardId, TileActorId};

/// Gives a tile a number of the game's own, so that moves onto it and off it raise reactions. Zero removes it.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_set_mark(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    cell: FoewiseCell,
    mark: u32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world
            .tiles_mut()
            .set_mark(tag.id("board", board)?, cell.into(), mark)?)
    })
}

/// Gives a tile's mark, or zero if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_get_mark(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    cell: FoewiseCell,
    out_mark: *mut u32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let mark = world.tiles().mark(tag.id("board", board)?, cell.into())?;
        unsafe { out("out_mark", out_mark) }?.write(mark);
        Ok(())
    })
}

/// Makes every move into, inside and out of a rectangle raise a reaction with `mark`, which is above zero.
///
/// It replaces the rectangle that had that mark. A rectangle whose width and height are zero only removes it.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_watch_area(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    mark: u32,
    area: FoewiseCellArea,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let area = (area.width != 0 || area.height != 0).then(|| area.into());
        Ok(world
            .tiles_mut()
            .watch_area(tag.id("board", board)?, mark, area)?)
    })
}

/// Makes an actor watch the tiles that it sees within a range, so that its foes' moves there raise reactions.
///
/// A radius of zero ends the watch.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_set_watch(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    radius: i32,
    shape: Code<RangeShape>,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let watched = Some(range(radius, "shape", shape)?).filter(|_| radius != 0);
        Ok(world.tiles_mut().set_watch(tag.id("actor", actor)?, watched)?)
    })
}

/// Says whether each attack that lands on a board raises a reaction. At first none does.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_set_attack_reactions(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    enabled: Flag,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world
            .tiles_mut()
            .set_attack_reactions(tag.id("board", board)?, enabled.into())?)
    })
}

/// Goes on with the moves that wait, as far as the next reaction, and opens that. Answer it, and then end it.
///
/// Call it until it finds none: after each move of an actor, and whenever a turn's status is `Reacting`. Inside an
/// open reaction it gives only those that the answer has raised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_next_reaction(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    out_reaction: *mut FoewiseTileReaction,
    out_found: *mut Flag,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let out_reaction = unsafe { out("out_reaction", out_reaction) }?;
        let out_found = unsafe { out("out_found", out_found) }?;
        let found = world.next_reaction(tag.id("board", board)?)?;
        if let Some(reaction) = &found {
            out_reaction.write(FoewiseTileReaction::encode(reaction, *tag));
        }
        out_found.write(found.is_some().into());
        Ok(())
    })
}

/// Ends the reaction that was opened last.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_end_reaction(world: FoewiseWorldId, board: Handle<BoardId>) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.tiles_mut().end_reaction(tag.id("board", board)?)?)
    })
}
