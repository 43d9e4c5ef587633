//! Boards that grow in play.

use foewise::grid::{Cell, CellArea, TileDef};
use foewise::tile_enemy::*;

use crate::scene::Scene;

const SMALL: CellArea = CellArea::new(Cell::ZERO, Cell::new(30, 4));
const LARGE: CellArea = CellArea::new(Cell::new(-5, -2), Cell::new(40, 9));

/// A chase in a room of `SMALL`'s size, with an edit, explored tiles and a guard who is too far off to notice.
fn chase(area: CellArea) -> Scene {
    let tile = |cell| {
        if SMALL.contains(cell) {
            TileDef::FLOOR
        } else {
            TileDef::WALL
        }
    };
    let mut scene = Scene::empty(&BoardDef::new(area), &area.cells().map(tile).collect::<Vec<_>>());
    scene.add_target(Cell::ZERO);
    for x in [9, 25] {
        scene.add_enemy(Cell::new(x, 0), TileEnemyDef::default());
    }
    let tiles = scene.world.tiles_mut();
    tiles
        .set_tiles(scene.board, &[(Cell::new(3, 3), TileDef::WATER)])
        .unwrap();
    tiles.explore(scene.board, [Cell::new(2, 1)]).unwrap();
    scene.world.take_turn(scene.board, ONE_TURN).unwrap();
    scene
}

#[test]
fn a_board_that_has_grown_plays_on_as_if_it_had_always_been_large() {
    let (mut grown, mut large) = (chase(SMALL), chase(LARGE));
    let walls = vec![TileDef::WALL; LARGE.cell_count()];
    grown
        .world
        .tiles_mut()
        .grow_board(grown.board, LARGE, &walls)
        .unwrap();
    for turn in 0..12 {
        assert_eq!(grown.world.state_hash(), large.world.state_hash(), "turn {turn}");
        for scene in [&mut grown, &mut large] {
            scene
                .world
                .tiles_mut()
                .teleport(scene.targets[0], Cell::new(2 * turn, 2))
                .ok();
            scene.world.take_turn(scene.board, ONE_TURN).unwrap();
        }
    }
}

#[test]
fn a_board_does_not_shrink() {
    let mut scene = chase(LARGE);
    let (before, tiles) = (scene.world.state_hash(), vec![TileDef::FLOOR; SMALL.cell_count()]);
    let refusal = scene
        .world
        .tiles_mut()
        .grow_board(scene.board, SMALL, &tiles)
        .unwrap_err();
    assert!(refusal.to_string().contains("holds the board's own"), "{refusal}");
    assert_eq!(scene.world.state_hash(), before);
}
