//! Adding, changing and reading targets and enemies.

use super::{EnemyState, FoewiseCell, MovementClasses};
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, out, read, slice, slice_out};
use crate::ffi::registry::{tell_exists, with_world};
use crate::ffi::{Code, Flag, FoewiseTileEnemyDef, FoewiseTileTargetDef, FoewiseWorldId, Handle, Status};
use crate::senses::Stimulus;
use crate::tile_enemy::{self, BoardId, MoveResult, TileActorId, TileActorInfo, TileCondition, TileReason};

/// A target or an enemy as it is now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTileActorInfo {
    /// The actor's board.
    pub board: Handle<BoardId>,
    /// The target that an enemy saw when it last looked, or null.
    pub target: Handle<TileActorId>,
    /// Where the actor stands.
    pub cell: FoewiseCell,
    /// The actor's team, from 0 to 31.
    pub team: u32,
    /// The actor's movement classes.
    pub movement: Code<MovementClasses>,
    /// Whether the actor is an enemy.
    pub is_enemy: Flag,
    /// An enemy's state.
    pub state: Code<EnemyState>,
    /// Why the actor entered its state.
    pub reason: Code<TileReason>,
    /// Why the actor did nothing when it was last due, or `None` if it acted.
    pub wait_reason: Code<TileReason>,
    /// Whether the actor has a tile to go to.
    pub remembers: Flag,
    /// Where the actor last saw its target, or the tile that it is to investigate.
    pub remembered_cell: FoewiseCell,
    /// The turns for which the actor stays stunned.
    pub stunned_turns: i32,
    /// The turns for which the actor stays rooted.
    pub rooted_turns: i32,
    /// The turns for which the actor stays blind.
    pub blind_turns: i32,
    /// The turns for which the actor stays hidden.
    pub hidden_turns: i32,
}

impl FoewiseTileActorInfo {
    fn encode(tag: WorldTag, info: &TileActorInfo) -> Self {
        let enemy = info.enemy;
        let remembered = enemy.and_then(|enemy| enemy.remembered);
        Self {
            board: tag.handle(info.board),
            target: tag.optional_handle(enemy.and_then(|enemy| enemy.target)),
            cell: info.cell.into(),
            team: info.team.number(),
            movement: info.movement.into(),
            is_enemy: enemy.is_some().into(),
            state: enemy
                .map_or(tile_enemy::EnemyState::IDLE, |enemy| enemy.state)
                .into(),
            reason: Code::new(enemy.map_or(TileReason::None, |enemy| enemy.reason) as u32),
            wait_reason: Code::new(enemy.map_or(TileReason::None, |enemy| enemy.wait_reason) as u32),
            remembers: remembered.is_some().into(),
            remembered_cell: remembered.unwrap_or_default().into(),
            stunned_turns: info.stunned_turns,
            rooted_turns: info.rooted_turns,
            blind_turns: info.blind_turns,
            hidden_turns: info.hidden_turns,
        }
    }
}

/// Adds an actor that the game moves, on a free tile that it may enter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_target_add(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    cell: FoewiseCell,
    def: *const FoewiseTileTargetDef,
    out_target: *mut Handle<TileActorId>,
) -> Status {
    with_world(world, |session| {
        let out_target = unsafe { out("out_target", out_target) }?;
        let (board, def) = (
            session.tag.id("board", board)?,
            unsafe { read("def", def) }?.decode(session.tag)?,
        );
        out_target.write(session.tag.handle(session.world.tiles_mut().add_target(
            board,
            cell.into(),
            &def,
        )?));
        Ok(())
    })
}

/// Adds an idle enemy on each cell, and writes as many ids. One added during a turn first acts in the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_enemies_add(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    def: *const FoewiseTileEnemyDef,
    cells: *const FoewiseCell,
    count: i32,
    out_enemies: *mut Handle<TileActorId>,
) -> Status {
    with_world(world, |session| {
        let cells = session
            .buffers
            .tiles
            .convert_cells(unsafe { slice("cells", cells, count) }?);
        let mut outputs = unsafe { slice_out("out_enemies", out_enemies, count) }?.iter_mut();
        let (board, def) = (
            session.tag.id("board", board)?,
            unsafe { read("def", def) }?.decode(session.tag)?,
        );
        Ok(session
            .world
            .tiles_mut()
            .add_enemies(board, cells, &def, |enemy| {
                outputs
                    .next()
                    .expect("there is an output for each cell")
                    .write(session.tag.handle(enemy));
            })?)
    })
}

/// Removes a target or an enemy, and frees its tile.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_remove(world: FoewiseWorldId, actor: Handle<TileActorId>) -> Status {
    with_world(world, |session| {
        Ok(session
            .world
            .tiles_mut()
            .remove_actor(session.tag.id("actor", actor)?)?)
    })
}

/// Removes an actor with a `Died` event, so that the game can show everything that led to its death.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_kill(world: FoewiseWorldId, actor: Handle<TileActorId>) -> Status {
    with_world(world, |session| {
        Ok(session.world.tiles_mut().kill(session.tag.id("actor", actor)?)?)
    })
}

/// Tells whether an id names an actor of this world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_exists(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    out_exists: *mut Flag,
) -> Status {
    unsafe {
        tell_exists(world, actor, out_exists, |world, id| {
            world.tiles().actor_exists(id)
        })
    }
}

/// Tells where an actor is, what it is doing, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_info(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    out_info: *mut FoewiseTileActorInfo,
) -> Status {
    with_world(world, |session| {
        let info = session
            .world
            .tiles()
            .actor_info(session.tag.id("actor", actor)?)?;
        unsafe { out("out_info", out_info) }?.write(FoewiseTileActorInfo::encode(session.tag, &info));
        Ok(())
    })
}

/// Takes one step under the rules that enemies follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_try_move(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    to: FoewiseCell,
    out_result: *mut Code<MoveResult>,
) -> Status {
    with_world(world, |session| {
        let out_result = unsafe { out("out_result", out_result) }?;
        let result = session
            .world
            .tiles_mut()
            .try_move(session.tag.id("actor", actor)?, to.into())?;
        out_result.write(Code::new(result as u32));
        Ok(())
    })
}

/// Puts an actor on any free tile that it may enter. No event reports it.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_teleport(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    to: FoewiseCell,
) -> Status {
    with_world(world, |session| {
        Ok(session
            .world
            .tiles_mut()
            .teleport(session.tag.id("actor", actor)?, to.into())?)
    })
}

/// Gives a target's settings, or the same ones of an enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_get_body(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    out_def: *mut FoewiseTileTargetDef,
) -> Status {
    with_world(world, |session| {
        let def = session.world.tiles().body(session.tag.id("actor", actor)?)?;
        unsafe { out("out_def", out_def) }?.write(FoewiseTileTargetDef::encode(def, session.tag));
        Ok(())
    })
}

/// Changes a target's settings, or the team and the movement classes of an enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_actor_set_body(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    def: *const FoewiseTileTargetDef,
) -> Status {
    with_world(world, |session| {
        let def = unsafe { read("def", def) }?.decode(session.tag)?;
        Ok(session
            .world
            .tiles_mut()
            .set_body(session.tag.id("actor", actor)?, &def)?)
    })
}

/// Stuns, roots, blinds or hides an actor for some turns from now, in place of what was left. Zero cures it.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_actor_set_condition(
    world: FoewiseWorldId,
    actor: Handle<TileActorId>,
    condition: Code<TileCondition>,
    turns: i32,
) -> Status {
    with_world(world, |session| {
        let condition = condition.decode("condition", TileCondition::from_repr)?;
        Ok(session
            .world
            .tiles_mut()
            .set_condition(session.tag.id("actor", actor)?, condition, turns)?)
    })
}

/// Gives an enemy's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_enemy_get_def(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    out_def: *mut FoewiseTileEnemyDef,
) -> Status {
    with_world(world, |session| {
        let def = session.world.tiles().enemy_def(session.tag.id("enemy", enemy)?)?;
        unsafe { out("out_def", out_def) }?.write(FoewiseTileEnemyDef::encode(def, session.tag));
        Ok(())
    })
}

/// Changes an enemy's settings. It keeps its state, its memory and its place in the order of play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_enemy_set_def(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    def: *const FoewiseTileEnemyDef,
) -> Status {
    with_world(world, |session| {
        let (tiles, enemy) = (session.world.tiles_mut(), session.tag.id("enemy", enemy)?);
        let mut def = unsafe { read("def", def) }?.decode(session.tag)?;
        def.host_states = tiles.enemy_def(enemy)?.host_states;
        Ok(tiles.set_enemy_def(enemy, &def)?)
    })
}

/// Says whether a turn stops and asks the host what this enemy does in one state.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_enemy_set_hosted(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    state: Code<EnemyState>,
    hosted: Flag,
) -> Status {
    with_world(world, |session| {
        let (enemy, state) = (
            session.tag.id("enemy", enemy)?,
            tile_enemy::EnemyState::new(state.0)?,
        );
        Ok(session
            .world
            .tiles_mut()
            .set_hosted(enemy, state, hosted.into())?)
    })
}

/// Gives an enemy the waypoints that it visits, from the first, when it patrols.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_enemy_set_route(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    route: *const FoewiseCell,
    count: i32,
) -> Status {
    with_world(world, |session| {
        let route = session
            .buffers
            .tiles
            .convert_cells(unsafe { slice("route", route, count) }?);
        Ok(session
            .world
            .tiles_mut()
            .set_route(session.tag.id("enemy", enemy)?, route)?)
    })
}

/// Puts an enemy in a state, whose behaviour runs when the enemy is next due.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_enemy_set_state(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    state: Code<EnemyState>,
) -> Status {
    with_world(world, |session| {
        let (enemy, state) = (
            session.tag.id("enemy", enemy)?,
            tile_enemy::EnemyState::new(state.0)?,
        );
        Ok(session.world.tiles_mut().set_state(enemy, state)?)
    })
}

/// Gives one enemy a tile to investigate, such as the one from which it was hurt. It wakes a sleeper.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_tile_enemy_alert(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    cell: FoewiseCell,
    stimulus: Code<Stimulus>,
) -> Status {
    with_world(world, |session| {
        let stimulus = stimulus.decode("stimulus", Stimulus::from_repr)?;
        Ok(session
            .world
            .tiles_mut()
            .alert(session.tag.id("enemy", enemy)?, cell.into(), stimulus)?)
    })
}

/// Lists the cells on which an enemy's announced attack will land, if it has announced one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_enemy_telegraphed_cells(
    world: FoewiseWorldId,
    enemy: Handle<TileActorId>,
    cells: *mut FoewiseCell,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |session| {
        let list = unsafe { ListOut::new("cells", cells, capacity, out_count) }?;
        let cells = session
            .world
            .tiles()
            .telegraphed_cells(session.tag.id("enemy", enemy)?)?;
        list.fill(cells.iter().map(|&cell| cell.into()))
    })
}
