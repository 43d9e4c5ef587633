//! Pushes, pulls, swaps and walks along a path.

use foewise::grid::{Cell, TileDef};
use foewise::tile_enemy::*;

use crate::scene::*;

fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

#[test]
fn a_push_ignores_conditions_and_classes_and_tells_what_it_hit() {
    for (row, result, end, hit) in [
        ("@e.....", MoveResult::Moved, 4, 4),
        ("@e~~~..", MoveResult::Moved, 4, 4),
        ("@e.#...", MoveResult::Blocked, 2, 3),
        ("@e.+...", MoveResult::Blocked, 2, 3),
        ("@e.", MoveResult::Blocked, 2, 3),
        ("@e..e..", MoveResult::Occupied, 3, 4),
    ] {
        let mut scene = Scene::new(&[row], plain());
        let (pushed, other) = (scene.enemies[0], scene.enemies.get(1).copied());
        scene
            .tiles()
            .set_condition(pushed, TileCondition::Rooted, 5)
            .unwrap();
        let expected = MoveReport {
            result,
            cell: at(end),
            steps: end - 1,
            hit_cell: at(hit),
            hit_actor: other,
        };
        assert_eq!(scene.tiles().push(pushed, at(0), 3), Ok(expected), "{row}");
        assert_eq!(scene.news().contains("Collided"), result != MoveResult::Moved);
        assert_eq!(scene.cell(pushed), at(end));
    }
}

#[test]
fn a_push_goes_straight_away_in_each_direction_and_a_pull_comes_back() {
    let centre = Cell::splat(5);
    for step in (0..9)
        .map(|n| Cell::new(n % 3 - 1, n / 3 - 1))
        .filter(|&step| step != Cell::ZERO)
    {
        let mut scene = Scene::open(11, 11);
        scene.add_target(centre);
        let enemy = scene.add_enemy(centre + step, plain());
        assert_eq!(
            scene.tiles().push(enemy, centre, 3).unwrap().cell,
            centre + 4 * step
        );
        let report = scene.tiles().pull(enemy, centre, 9).unwrap();
        assert_eq!((report.result, report.cell), (MoveResult::Moved, centre + step));
    }
}

#[test]
fn a_swap_sets_off_traps_and_needs_room_for_both() {
    let mut scene = Scene::new(&["@.e"], plain());
    let (board, player, enemy) = (scene.board, scene.targets[0], scene.enemies[0]);
    scene.tiles().set_mark(board, at(0), 1).unwrap();
    assert_eq!(scene.tiles().swap(player, enemy), Ok(MoveResult::Moved));
    let reactions = react(&mut scene.world, board, &|_, _| {});
    let told: Vec<_> = reactions
        .iter()
        .map(|reaction| (reaction.kind, reaction.actor))
        .collect();
    assert_eq!(
        told,
        [
            (TileReactionKind::LeftTile, player),
            (TileReactionKind::EnteredTile, enemy)
        ]
    );

    scene.set_tile(0, 0, TileDef::WATER);
    assert_eq!(scene.tiles().swap(player, enemy), Ok(MoveResult::Blocked));
    assert!(scene.tiles().swap(player, player).is_err());
    assert_eq!([scene.cell(player), scene.cell(enemy)], [at(2), at(0)]);
}

#[test]
fn a_walk_opens_doors_and_passes_allies_but_not_foes() {
    let path = [0, 1, 2, 3, 4].map(at);
    for (row, result, end) in [
        ("@+...", MoveResult::Moved, 4),
        ("@@@..", MoveResult::Moved, 4),
        ("@..@@", MoveResult::Occupied, 2),
        ("@.@e.", MoveResult::Occupied, 1),
        ("@.~..", MoveResult::Blocked, 1),
    ] {
        let mut scene = Scene::new(&[row], plain());
        let report = scene.world.move_along(scene.targets[0], &path).unwrap();
        assert_eq!((report.result, report.steps), (result, end), "{row}");
        assert_eq!(scene.cell(scene.targets[0]), at(end));
        assert_eq!(scene.news().matches("Moved").count(), end as usize);
    }
}
