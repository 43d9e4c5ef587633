//! Pushes, pulls, swaps, walks along a path, and changes of board.

use super::FoewiseCell;
use crate::ffi::pointers::{out, slice};
use crate::ffi::registry::{Session, with_world};
use crate::ffi::status::Outcome;
use crate::ffi::{Code, FoewiseMoveReport, FoewiseWorldId, Handle, Status};
use crate::tile_enemy::{BoardId, MoveReport, MoveResult, TileActorId};

/// The part that the exports which give a report share.
unsafe fn report(
    world: FoewiseWorldId,
    out_report: *mut FoewiseMoveReport,
    run: impl FnOnce(&mut Session) -> Outcome<MoveReport>,
) -> Status {
    with_world(world, |session| {
        let out_report = unsafe { out("out_report", out_report) }?;
        out_report.write(FoewiseMoveReport::encode(&run(session)?, session.tag));
        Ok(())
    })
}

/// Forces an actor up to `distance` tiles away from `origin`, whatever its conditions and classes.
///
/// A wall, a closed door or another actor stops it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_push(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    origin: FoewiseCell,
    distance: i32,
    out_report: *mut FoewiseMoveReport,
) -> Status {
    let push = |Session { world, tag, .. }: &mut Session| {
        Ok(world
            .tiles_mut()
            .push(tag.id("actor", actor)?, origin.into(), distance)?)
    };
    unsafe { report(world, out_report, push) }
}

/// Forces an actor up to `distance` tiles towards `goal`. It ends on that cell, or beside an actor who is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_pull(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    goal: FoewiseCell,
    distance: i32,
    out_report: *mut FoewiseMoveReport,
) -> Status {
    let pull = |Session { world, tag, .. }: &mut Session| {
        Ok(world
            .tiles_mut()
            .pull(tag.id("actor", actor)?, goal.into(), distance)?)
    };
    unsafe { report(world, out_report, pull) }
}

/// Walks an actor along a path, which may start with its own cell. It opens doors and passes allies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_move_along(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    path: *const FoewiseCell,
    count: i32,
    out_report: *mut FoewiseMoveReport,
) -> Status {
    let walk = |Session { world, tag, buffers }: &mut Session| {
        let path = buffers
            .tiles
            .convert_cells(unsafe { slice("path", path, count) }?);
        Ok(world.move_along(tag.id("actor", actor)?, path)?)
    };
    unsafe { report(world, out_report, walk) }
}

/// Tells how the board's latest push, pull or walk ended. Ask after the reactions of one that was `Underway`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_last_move(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    out_report: *mut FoewiseMoveReport,
) -> Status {
    let read =
        |Session { world, tag, .. }: &mut Session| Ok(world.tiles().last_move(tag.id("board", board)?)?);
    unsafe { report(world, out_report, read) }
}

/// From a reaction: ends the push, pull or walk along a path that an actor is in the middle of.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_stop_moving(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.tiles_mut().stop_moving(tag.id("actor", actor)?)?)
    })
}

/// Makes two actors of one board change places, unless either could not stand on the other's tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_swap(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    other: Handle<TileActorId>,
    out_result: *mut Code<MoveResult>,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let out_result = unsafe { out("out_result", out_result) }?;
        let result = world
            .tiles_mut()
            .swap(tag.id("actor", actor)?, tag.id("other", other)?)?;
        out_result.write(Code::new(result as u32));
        Ok(())
    })
}

/// Puts an actor on a free tile of another board. It keeps its id, settings, conditions and cooldown.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_change_board(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    board: Handle<BoardId>,
    cell: FoewiseCell,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let (actor, board) = (tag.id("actor", actor)?, tag.id("board", board)?);
        Ok(world.tiles_mut().change_board(actor, board, cell.into())?)
    })
}

/// Gives what is left of an actor's move points, which is infinite for a target that has no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_move_points_left(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    out_points: *mut f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let points = world.tiles().move_points_left(tag.id("actor", actor)?)?;
        unsafe { out("out_points", out_points) }?.write(points);
        Ok(())
    })
}
