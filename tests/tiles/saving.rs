use foewise::grid::{Cell, TileDef};
use foewise::tile_enemy::*;
use foewise::{ErrorKind, World};
use foewise_testkit::Draws;
use xxhash_rust::xxh3::xxh3_64;

use crate::scene::{Scene, plain};
use crate::turmoil::{empty_scene, play_step};

fn snapshot(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    bytes
}

/// The hash covers the waiting events, which are dropped only afterwards.
fn hash_after(world: &mut World, board: BoardId, steps: std::ops::Range<u64>) -> u64 {
    world.tiles_mut().drain_events().count();
    steps.for_each(|step| play_step(world, board, step));
    world.state_hash()
}

#[test]
fn a_restored_game_goes_on_as_an_unbroken_one_even_from_the_middle_of_a_turn() {
    for seed in 0..4 {
        let [mut unbroken, mut rolled_back] = [seed; 2].map(empty_scene);
        let board = unbroken.board;
        for first in (0..60).map(|round| (seed << 32) + round * 25) {
            let saved = snapshot(&unbroken.world);
            let mut fresh = empty_scene(seed).world;
            fresh.restore(&saved).unwrap();
            hash_after(&mut rolled_back.world, board, !first - 20..!first);
            rolled_back.world.restore(&saved).unwrap();

            let [expected, in_fresh, in_same] = [&mut unbroken.world, &mut fresh, &mut rolled_back.world]
                .map(|world| hash_after(world, board, first..first + 25));
            assert_eq!((in_fresh, in_same), (expected, expected), "from step {first}");
        }
    }
}

#[test]
fn boards_are_matched_by_their_tiles_whatever_their_order() {
    let def = BoardDef::new(Scene::open(2, 1).map().area());
    let levels = [[TileDef::FLOOR, TileDef::WALL], [TileDef::FLOOR, TileDef::WATER]];
    let [mut first, mut second] = [(); 2].map(|()| World::default());
    let boards = levels.map(|tiles| first.tiles_mut().add_board(&def, &tiles).unwrap());
    second.tiles_mut().add_board(&def, &levels[1]).unwrap();

    let before = second.state_hash();
    let error = second.restore(&snapshot(&first)).unwrap_err();
    assert!(error.kind() == ErrorKind::BadSnapshot && error.to_string().contains("another level"));
    assert_eq!(second.state_hash(), before);

    second.tiles_mut().add_board(&def, &levels[0]).unwrap();
    second.restore(&snapshot(&first)).unwrap();
    assert_eq!(
        boards.map(|board| second.tiles().map(board).unwrap().tile(Cell::X)),
        [TileDef::WALL, TileDef::WATER]
    );
}

#[test]
fn an_edit_that_is_undone_leaves_no_trace_and_later_ids_are_refused() {
    let mut scene = Scene::open(300, 300);
    let (saved, hash) = (snapshot(&scene.world), scene.world.state_hash());
    assert!(saved.len() < 1000);
    scene.set_tile(7, 7, TileDef::WALL);
    assert_ne!(scene.world.state_hash(), hash);
    scene.set_tile(7, 7, TileDef::FLOOR);
    assert_eq!(scene.world.state_hash(), hash);

    let late = scene.add_enemy(Cell::ZERO, plain());
    scene.world.restore(&saved).unwrap();
    assert!(scene.add_enemy(Cell::ZERO, plain()) != late && !scene.tiles().actor_exists(late));
}

#[test]
fn a_damaged_snapshot_is_refused_or_plays_on() {
    const HEADER_BYTES: usize = 32;
    let (mut scene, mut draws, mut accepted) = (empty_scene(1), Draws::new(9), 0);
    hash_after(&mut scene.world, scene.board, 0..400);
    hash_after(&mut scene.world, scene.board, 400..402);
    let saved = snapshot(&scene.world);
    for round in 0..3000 {
        let mut bytes = saved.clone();
        for _ in 0..2 {
            bytes[HEADER_BYTES + draws.below(saved.len() - HEADER_BYTES)] ^= 1 << draws.below(8);
        }
        let checksum = xxh3_64(&bytes[HEADER_BYTES..]);
        bytes[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
        if scene.world.restore(&bytes).is_ok() && scene.world.tiles().board_exists(scene.board) {
            hash_after(&mut scene.world, scene.board, round..round + 12);
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} snapshots got past the reader");
}
