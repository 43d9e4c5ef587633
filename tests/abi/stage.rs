//! Worlds for random calls, with the geometry that chance would rarely get right.

use std::mem::MaybeUninit;

use foewise::ffi::*;
use foewise::tile_enemy::{BoardId, TileActorId};

use crate::arguments::Arguments;
use crate::values::Value;

const BOARD_SIDE: i32 = 8;

pub fn new_world() -> FoewiseWorldId {
    let def = FoewiseWorldDef {
        seed: 7,
        thread_count: 2,
    };
    let mut world = FoewiseWorldId { bits: 0 };
    // SAFETY: both pointers are to live values.
    assert_eq!(unsafe { foewise_world_create(&def, &mut world) }, Status::Ok);
    world
}

pub fn destroy(world: FoewiseWorldId) {
    assert_eq!(foewise_world_destroy(world), Status::Ok);
}

/// The exports that [`furnish`] checks to be accepted.
pub const FURNISHING_CALLS: [&str; 9] = [
    "foewise_board_add",
    "foewise_board_grow",
    "foewise_board_answer_turn",
    "foewise_board_end_reaction",
    "foewise_board_take_team_turn",
    "foewise_tile_actor_take_turn",
    "foewise_mesh_add",
    "foewise_mesh_replace",
    "foewise_mesh_builder_finish",
];

pub fn furnish(arguments: &mut Arguments) {
    add_board(arguments);
    add_floor(arguments);
}

fn add_floor(arguments: &mut Arguments) {
    let def: FoewiseMeshDef = arguments.recent().expect("the defaults are known");
    let corners = [(-4.0, -4.0), (-4.0, 10.0), (10.0, 10.0), (10.0, -4.0)];
    let vertices = corners.map(|(x, z)| FoewiseVec3 { x, y: 0.0, z });
    let indices = [0, 1, 2, 0, 2, 3];
    let (world, no_areas, mut mesh) = (arguments.world, std::ptr::null(), Handle::NULL);
    // SAFETY: the pointers are to live values, and the counts are the arrays'.
    let status = unsafe {
        let (vertices, indices) = (vertices.as_ptr(), indices.as_ptr());
        foewise_mesh_add(world, &def, vertices, 4, indices, 6, no_areas, 0, &mut mesh)
    };
    assert_eq!(status, Status::Ok);
    mesh.learn_ids(arguments);

    let (offset, no_detail, mut builder) = (vertices[0], std::ptr::null(), Handle::NULL);
    // SAFETY: as above.
    let statuses = unsafe {
        let (vertices, indices) = (vertices.as_ptr(), indices.as_ptr());
        [
            foewise_mesh_builder_add(world, &def, &mut builder),
            foewise_mesh_builder_set_tile(
                world, builder, 0, vertices, 4, indices, 6, no_areas, 0, no_detail, 0,
            ),
            foewise_mesh_builder_finish(world, builder, &offset, mesh, &mut mesh),
            foewise_mesh_replace(world, mesh, &def, vertices, 4, indices, 6, no_areas, 0),
        ]
    };
    assert_eq!(statuses, [Status::Ok; 4]);
    builder.learn_ids(arguments);
}

fn add_board(arguments: &mut Arguments) {
    let mut def: FoewiseBoardDef = arguments.recent().expect("the defaults are known");
    def.area = FoewiseCellArea {
        x: -1,
        y: -1,
        width: BOARD_SIDE,
        height: BOARD_SIDE,
    };
    let floor = FoewiseTileDef {
        movement_bits: u8::MAX,
        opacity: 0,
        cost: 1,
    };
    let tiles = [floor; (BOARD_SIDE * BOARD_SIDE) as usize];
    let mut board = Handle::NULL;
    // SAFETY: the pointers are to live values, and the count is the array's.
    let status = unsafe {
        foewise_board_add(
            arguments.world,
            &def,
            tiles.as_ptr(),
            tiles.len() as i32,
            &mut board,
        )
    };
    assert_eq!(status, Status::Ok);
    // SAFETY: as above.
    let status = unsafe {
        foewise_board_grow(
            arguments.world,
            board,
            &def.area,
            tiles.as_ptr(),
            tiles.len() as i32,
        )
    };
    assert_eq!(status, Status::Ok);
    play_hosted_turn(arguments, board);
    board.learn_ids(arguments);
}

/// Plays a turn of each kind. Leaves an enemy whose turns ask the host, and answers it once.
fn play_hosted_turn(arguments: &mut Arguments, board: Handle<BoardId>) {
    let def: FoewiseTileEnemyDef = arguments.recent().expect("the defaults are known");
    let (world, cell, mut enemy) = (arguments.world, FoewiseCell::default(), Handle::NULL);
    let (mut progress, mut request) = (Code::new(0), MaybeUninit::uninit());
    // SAFETY: the pointers are to live values, and all zeros is an answer that leaves the choice to the library.
    let statuses = unsafe {
        let added = foewise_tile_enemies_add(world, board, &def, &cell, 1, &mut enemy);
        let answer = FoewiseTurnAnswer {
            enemy,
            ..std::mem::zeroed()
        };
        [
            added,
            foewise_board_take_team_turn(world, board, def.team, &mut progress, request.as_mut_ptr()),
            foewise_tile_actor_take_turn(world, enemy, &mut progress, request.as_mut_ptr()),
            foewise_tile_enemy_set_hosted(world, enemy, Code::new(EnemyState::Idle as u32), Flag(1)),
            foewise_board_take_turn(world, board, 100, &mut progress, request.as_mut_ptr()),
            foewise_board_answer_turn(world, board, &answer, &mut progress, request.as_mut_ptr()),
        ]
    };
    assert_eq!(statuses, [Status::Ok; 6]);
    spring_trap(world, board, enemy);
    enemy.learn_ids(arguments);
}

/// Leaves a marked tile, and answers one reaction to it.
fn spring_trap(world: FoewiseWorldId, board: Handle<BoardId>, actor: Handle<TileActorId>) {
    let (trap, mut result) = (FoewiseCell { x: 1, y: 0 }, Code::new(0));
    let (mut reaction, mut found) = (MaybeUninit::uninit(), Flag(0));
    // SAFETY: the pointers are to live values.
    let statuses = unsafe {
        [
            foewise_board_set_mark(world, board, trap, 1),
            foewise_tile_actor_try_move(world, actor, trap, &mut result),
            foewise_board_next_reaction(world, board, reaction.as_mut_ptr(), &mut found),
            foewise_board_end_reaction(world, board),
        ]
    };
    assert_eq!(statuses, [Status::Ok; 4]);
}
