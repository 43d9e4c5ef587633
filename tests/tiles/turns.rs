use foewise::grid::{Cell, Range};
use foewise::senses::Team;
use foewise::tile_enemy::*;

use crate::scene::{Scene, enemy, plain, tell};

/// For each turn, the letters of the enemies that attacked, in order.
fn attackers(scene: &mut Scene, turns: usize) -> Vec<String> {
    let letters = |_| {
        let attacks = scene
            .turn()
            .into_iter()
            .filter(|event| event.kind == TileEventKind::Attacked);
        let place = |event: TileEvent| scene.enemies.iter().position(|&id| id == event.actor).unwrap();
        attacks
            .map(|event| char::from(b'a' + place(event) as u8))
            .collect()
    };
    (0..turns).map(letters).collect()
}

#[test]
fn a_fast_enemy_acts_twice_and_a_slow_one_every_other_turn() {
    let mut scene = Scene::new(&["...", ".@."], plain());
    for (x, speed) in [(0, 50), (1, 200), (2, 100)] {
        scene.add_enemy(Cell::new(x, 0), enemy(|def| def.speed = speed));
    }
    assert_eq!(attackers(&mut scene, 4), ["abcb", "bcb", "abcb", "bcb"]);
}

#[test]
fn odd_speeds_and_costs_do_not_drift() {
    for (speed, attack_cost, expected) in [(170, 100, 170), (30, 100, 30), (100, 250, 40), (997, 10, 9970)] {
        let mut scene = Scene::new(
            &["@e"],
            enemy(|def| (def.speed, def.attack_cost) = (speed, attack_cost)),
        );
        assert_eq!(attackers(&mut scene, 100).concat().len(), expected);
    }
}

#[test]
fn a_quick_action_of_the_players_gives_enemies_less_time() {
    let mut scene = Scene::new(&["@e"], plain());
    let attacked = [50; 4].map(|duration| {
        scene.world.take_turn(scene.board, duration).unwrap();
        scene.tiles().drain_events().len() > 0
    });
    assert_eq!(attacked, [true, false, true, false]);
    assert_eq!(scene.world.tiles().board_info(scene.board).unwrap().time, 200);
}

#[test]
fn each_condition_lasts_its_number_of_turns() {
    let cases = [
        (
            TileCondition::Stunned,
            "Waited Stunned; Waited Stunned; Chase SawTarget; Moved 1,0",
        ),
        (
            TileCondition::Rooted,
            "Chase SawTarget; Waited Rooted; Waited Rooted; Moved 1,0",
        ),
        (TileCondition::Blind, "Chase SawTarget; Moved 1,0"),
    ];
    for (condition, expected) in cases {
        let mut scene = Scene::new(&["e...@"], plain());
        let victim = scene.enemies[0];
        scene.tiles().set_condition(victim, condition, 2).unwrap();
        assert_eq!(tell(&scene.turns(3)), expected);
    }
}

#[test]
fn the_player_moves_under_the_same_rules() {
    let mut scene = Scene::new(&["@e.", ".#+"], plain());
    let player = scene.targets[0];
    let try_move = |scene: &mut Scene, x, y| scene.tiles().try_move(player, Cell::new(x, y)).unwrap();
    assert_eq!(try_move(&mut scene, 1, 0), MoveResult::Occupied);
    for (x, y) in [(1, 1), (2, 0), (0, 0), (-1, 0), (i32::MIN, i32::MAX)] {
        assert_eq!(try_move(&mut scene, x, y), MoveResult::Blocked);
    }
    scene
        .tiles()
        .set_condition(player, TileCondition::Rooted, 1)
        .unwrap();
    assert_eq!(scene.tiles().actor_info(player).unwrap().rooted_turns, 1);
    assert_eq!(try_move(&mut scene, 0, 1), MoveResult::Immobile);
    scene.turn();
    assert_eq!(try_move(&mut scene, 0, 1), MoveResult::Moved);
    assert_eq!(
        scene.world.tiles().occupant(scene.board, Cell::Y),
        Ok(Some(player))
    );
}

#[test]
fn an_enemy_that_has_rested_is_still_in_step() {
    for idle_turns in [10, 11] {
        let mut scene = Scene::open(60, 1);
        scene.add_target(Cell::new(59, 0));
        scene.add_enemy(Cell::ZERO, enemy(|def| def.speed = 50));
        scene.turns(idle_turns);
        scene.teleport_target(1, 0);
        assert_eq!(
            attackers(&mut scene, 2),
            if idle_turns == 10 { ["a", ""] } else { ["", "a"] }
        );
    }
}

#[test]
fn a_resting_enemy_notices_new_hostility_and_a_longer_sight() {
    let mut scene = Scene::new(&["@..e"], plain());
    scene
        .world
        .teams_mut()
        .set_hostile(Team::MONSTERS, Team::PLAYERS, false);
    assert_eq!(scene.turns(2), []);
    scene
        .world
        .teams_mut()
        .set_hostile(Team::MONSTERS, Team::PLAYERS, true);
    assert_eq!(scene.story(), "Chase SawTarget; Moved 2,0");

    let mut scene = Scene::new(&["@..e"], enemy(|def| def.detection = Range::square(2)));
    assert_eq!(scene.turns(2), []);
    let watcher = scene.enemies[0];
    scene.tiles().set_enemy_def(watcher, &plain()).unwrap();
    assert_eq!(scene.story(), "Chase SawTarget; Moved 2,0");
}

#[test]
fn boards_keep_their_own_actors_and_clocks() {
    let mut scene = Scene::new(&["@e"], plain());
    let def = BoardDef::new(scene.map().area());
    let other = scene
        .tiles()
        .add_board(&def, &[foewise::grid::TileDef::FLOOR; 2])
        .unwrap();
    let stranger = scene.tiles().add_enemy(other, Cell::X, &plain()).unwrap();
    assert!(scene.turn().iter().all(|event| event.actor != stranger));
    assert_eq!(scene.tiles().board_info(other).unwrap().time, 0);
    scene.tiles().remove_board(other).unwrap();
    assert!(!scene.tiles().actor_exists(stranger));
}

#[test]
fn a_refused_batch_adds_no_enemy() {
    let mut scene = Scene::new(&["@..#"], plain());
    let (board, before) = (scene.board, scene.world.state_hash());
    for (x, words) in [
        (0, "another actor stands there"),
        (1, "another actor stands there"),
        (3, "may enter"),
        (4, "inside the map"),
    ] {
        let error = scene
            .tiles()
            .add_enemies(board, &[Cell::X, Cell::new(x, 0)], &plain(), drop)
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("cells[1]") && error.contains(words), "{error}");
    }
    assert!(scene.world.state_hash() == before && !scene.map().is_occupied(Cell::X));
}
