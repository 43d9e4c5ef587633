//! The memory of a board whose every kind of search covers the whole map, held through the C ABI.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::mem::{MaybeUninit, zeroed};

use foewise::ffi::*;
use foewise::grid::{Cell, CellArea, Occupants, TileDef};
use foewise::tile_enemy::{BoardId, ONE_TURN};

const SIDE: i32 = 1024;
const TILE_COUNT: i32 = SIDE * SIDE;
const TABLE_BYTES_PER_TILE: u64 = 50;
const AREA: CellArea = CellArea {
    min: Cell::ZERO,
    size: Cell::splat(SIDE),
};
/// A wall in this column cuts off those before it, which are too many tiles for a search to end early.
const WALL_X: i32 = 8;
const PENNED: FoewiseCell = FoewiseCell { x: 0, y: 0 };
const FAR: FoewiseCell = FoewiseCell { x: 900, y: 500 };
const WALKER: FoewiseTraveller = FoewiseTraveller {
    movement: Code::new(MovementClasses::Walk as u32),
    occupants: Code::new(Occupants::Ignore as u32),
};

/// The one output of a call that must succeed.
fn output<T>(call: impl FnOnce(*mut T) -> Status) -> T {
    let mut value = MaybeUninit::uninit();
    assert_eq!(call(value.as_mut_ptr()), Status::Ok);
    unsafe { value.assume_init() }
}

/// The ground is costly, so that the straight distance is no guide to a search.
fn add_penned_board(world: FoewiseWorldId) -> Handle<BoardId> {
    let tile = |cell: Cell| match cell.x {
        WALL_X => TileDef::WALL.into(),
        _ => TileDef::FLOOR.with_cost(2).into(),
    };
    let tiles: Vec<FoewiseTileDef> = AREA.cells().map(tile).collect();
    let mut def = output(|out| unsafe { foewise_board_def_default(out) });
    def.area = AREA.into();
    output(|out| unsafe { foewise_board_add(world, &def, tiles.as_ptr(), TILE_COUNT, out) })
}

/// Eight enemies search for themselves, and the ninth shares a Dijkstra map. They stand apart, since one
/// would learn from a neighbour that there is no path.
fn send_enemies_to_a_far_noise(world: FoewiseWorldId, board: Handle<BoardId>) {
    let def = output(|out| unsafe { foewise_tile_enemy_def_default(out) });
    for y in (0..18).step_by(2) {
        output(|out| unsafe {
            foewise_tile_enemies_add(world, board, &def, &FoewiseCell { y, ..PENNED }, 1, out)
        });
    }
    assert_eq!(
        foewise_board_make_noise(world, board, FAR, 2 * SIDE, unsafe { zeroed() }),
        Status::Ok
    );
    let mut request = MaybeUninit::uninit();
    output(|out| unsafe { foewise_board_take_turn(world, board, ONE_TURN, out, request.as_mut_ptr()) });
}

#[test]
fn every_kind_of_search_over_the_whole_map_fits_in_32_bytes_a_tile_and_one_travellers_tables() {
    let def = output(|out| unsafe { foewise_world_def_default(out) });
    let world = output(|out| unsafe { foewise_world_create(&def, out) });
    let mut reached = vec![
        FoewiseReachableTile {
            cell: PENNED,
            cost: -1.0
        };
        TILE_COUNT as usize
    ];
    let mut query = |board| {
        let (no_cells, mut count) = (std::ptr::null_mut(), 0);
        let cost = output(|out| unsafe {
            foewise_board_find_path(world, board, PENNED, FAR, WALKER, no_cells, 0, &mut count, out)
        });
        assert!(cost.is_infinite());
        let tiles = reached.as_mut_ptr();
        let count = output(|out| unsafe {
            foewise_board_reachable(world, board, FAR, f32::INFINITY, WALKER, tiles, TILE_COUNT, out)
        });
        assert_eq!(count, (SIDE - WALL_X - 1) * SIDE);
        assert_eq!((reached[0].cell, reached[0].cost), (FAR, 0.0));
        assert!(reached[1..count as usize].iter().all(|tile| tile.cost >= 2.0));
    };

    let mut board = None;
    let memory = allocation_counter::measure(|| {
        let board = *board.insert(add_penned_board(world));
        send_enemies_to_a_far_noise(world, board);
        query(board);
    });
    assert!(
        memory.bytes_max < (32 + TABLE_BYTES_PER_TILE) * TILE_COUNT as u64,
        "{memory:?}"
    );
    assert_eq!(
        allocation_counter::measure(|| query(board.unwrap())).count_total,
        0
    );
    assert_eq!(foewise_world_destroy(world), Status::Ok);
}
