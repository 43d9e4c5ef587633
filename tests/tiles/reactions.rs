//! Marks, watches and attacks that the game answers while a turn is decided.

use foewise::grid::{Cell, CellArea, Range};
use foewise::senses::Team;
use foewise::tile_enemy::*;
use foewise::{ErrorKind, World};

use crate::scene::*;

fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

fn mark(scene: &mut Scene, x: i32) {
    let board = scene.board;
    scene.tiles().set_mark(board, at(x), 7).unwrap();
}

/// Walks the target along its row, and tells the reactions in words.
fn walk(scene: &mut Scene, xs: &[i32]) -> String {
    let path: Vec<_> = xs.iter().copied().map(at).collect();
    scene.world.move_along(scene.targets[0], &path).unwrap();
    let reactions = react(&mut scene.world, scene.board, &|_, _| {});
    let words = |reaction: &TileReaction| format!("{:?} {}", reaction.kind, reaction.to.x);
    reactions.iter().map(words).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_stun_trap_ends_a_fast_enemys_turn() {
    let mut scene = Scene::new(&["e..@"], enemy(|def| def.speed = 300));
    mark(&mut scene, 2);
    let status = scene.world.take_turn(scene.board, ONE_TURN).unwrap();
    let events = scene.finish_turn(status, &|world, reaction| {
        let tiles = world.tiles_mut();
        tiles
            .set_condition(reaction.actor, TileCondition::Stunned, 1)
            .unwrap();
    });
    assert_eq!(
        tell(&events),
        "Chase SawTarget; Moved 1,0; Moved 2,0; Waited Stunned"
    );
}

#[test]
fn each_marked_tile_and_each_step_in_an_area_is_reported_in_order() {
    let mut scene = Scene::new(&["@......"], plain());
    mark(&mut scene, 1);
    mark(&mut scene, 2);
    let (board, area) = (scene.board, CellArea::new(at(3), Cell::new(2, 1)));
    scene.tiles().watch_area(board, 1, Some(area)).unwrap();
    assert_eq!(
        walk(&mut scene, &[1, 2, 3, 4, 5]),
        "EnteredTile 1; LeftTile 2; EnteredTile 2; LeftTile 3; EnteredArea 3; MovedInArea 4; LeftArea 5"
    );
    scene.tiles().watch_area(board, 1, None).unwrap();
    assert_eq!(walk(&mut scene, &[4, 3]), "");
}

#[test]
fn a_watcher_notices_only_foes_that_it_can_see() {
    type Change = fn(&mut World, TileActorId, TileActorId);
    fn give(world: &mut World, actor: TileActorId, condition: TileCondition) {
        world.tiles_mut().set_condition(actor, condition, 1).unwrap();
    }
    let story = |row: &str, change: Change| {
        let mut scene = Scene::new(&[row], plain());
        let (watcher, runner) = (scene.enemies[0], scene.targets[0]);
        scene.tiles().set_watch(watcher, Some(Range::square(2))).unwrap();
        change(&mut scene.world, watcher, runner);
        walk(&mut scene, &[1, 2, 1])
    };
    assert_eq!(story("@...e", |_, _, _| {}), "EnteredArea 2; LeftArea 1");
    assert_eq!(story("@..#e", |_, _, _| {}), "");
    let changes: [Change; 5] = [
        |world, watcher, _| give(world, watcher, TileCondition::Stunned),
        |world, watcher, _| give(world, watcher, TileCondition::Blind),
        |world, _, runner| give(world, runner, TileCondition::Hidden),
        |world, watcher, _| world.tiles_mut().kill(watcher).unwrap(),
        |world, _, _| {
            world
                .teams_mut()
                .set_hostile(Team::MONSTERS, Team::PLAYERS, false)
        },
    ];
    for change in changes {
        assert_eq!(story("@...e", change), "");
    }
}

#[test]
fn an_answers_own_reactions_come_before_the_rest_of_the_outer_move() {
    let mut scene = Scene::new(&["@...", "e..."], plain());
    let (board, bystander) = (scene.board, scene.enemies[0]);
    mark(&mut scene, 1);
    scene.tiles().set_mark(board, Cell::new(1, 1), 8).unwrap();
    scene.world.move_along(scene.targets[0], &[at(1), at(2)]).unwrap();

    react(&mut scene.world, board, &|world, reaction| {
        if reaction.kind == TileReactionKind::EnteredTile {
            world.tiles_mut().pull(bystander, Cell::new(2, 1), 2).unwrap();
            let inner = react(world, board, &|_, _| {});
            assert_eq!(
                inner.iter().map(|reaction| reaction.mark).collect::<Vec<_>>(),
                [8, 8]
            );
            assert_eq!(
                world.take_turn(board, ONE_TURN).unwrap_err().kind(),
                ErrorKind::WrongState
            );
        }
    });

    assert_eq!(scene.news(), "Moved 1,0; Moved 1,1; Moved 2,1; Moved 2,0");
    assert_eq!(scene.tiles().last_move(board).unwrap().cell, at(2));
}

#[test]
fn traps_that_set_each_other_off_end_in_an_error() {
    fn spring(world: &mut World, reaction: &TileReaction) {
        if reaction.kind != TileReactionKind::EnteredTile {
            return;
        }
        match world.tiles_mut().pull(reaction.actor, at(3 - reaction.to.x), 1) {
            Ok(_) => drop(react(world, reaction.board, &spring)),
            Err(error) => assert_eq!(error.kind(), ErrorKind::LimitExceeded),
        }
    }
    let mut scene = Scene::new(&["@.."], plain());
    mark(&mut scene, 1);
    mark(&mut scene, 2);
    let (board, player) = (scene.board, scene.targets[0]);
    scene.tiles().try_move(player, at(1)).unwrap();
    react(&mut scene.world, board, &spring);
    assert_eq!(scene.tiles().drain_events().len(), 256);
    assert!(!scene.tiles().board_info(board).unwrap().in_turn);
}
