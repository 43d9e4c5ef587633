use foewise::ErrorKind;
use foewise::grid::{Cell, TileDef};
use foewise::tile_enemy::*;

use crate::scene::{Scene, enemy, plain, tell};

fn hosted(rows: &[&str], states: &[EnemyState]) -> Scene {
    Scene::new(
        rows,
        enemy(|def| def.host_states = states.iter().map(|state| state.bit()).sum()),
    )
}

#[test]
fn a_request_says_what_the_enemy_perceives_and_what_the_built_in_would_do() {
    let mut scene = hosted(&["e..@"], &[EnemyState::CHASE]);
    let (chaser, player) = (scene.enemies[0], (scene.targets[0], Cell::new(3, 0)));
    let events = scene.hosted_turn(|_, request| {
        assert_eq!(
            (request.enemy, request.target, request.target_in_reach),
            (chaser, Some(player), false)
        );
        assert_eq!(
            (request.built_in_change, request.built_in_action),
            (None, Some(TurnAction::Move(Cell::X)))
        );
        TurnChoice::Wait
    });
    assert_eq!(tell(&events), "Chase SawTarget; Waited Chosen");
}

#[test]
fn an_illegal_choice_is_reported_and_the_turn_goes_on() {
    let cases = [
        (TurnChoice::MoveTo(Cell::new(3, 0)), "IllegalStep"),
        (TurnChoice::MoveTo(Cell::X), "TileTaken"),
        (TurnChoice::Attack(None), "OutOfRange"),
        (
            TurnChoice::ChangeState(EnemyState::new(9).unwrap()),
            "NoBehaviour",
        ),
    ];
    for (choice, reason) in cases {
        let mut scene = hosted(&["e...@"], &[EnemyState::CHASE]);
        scene.add_enemy(Cell::X, plain());
        let expected = format!("Chase SawTarget; IllegalChoice {reason}; Chase SawTarget; Moved 2,0");
        assert_eq!(tell(&scene.hosted_turn(|_, _| choice)), expected);
    }
}

#[test]
fn endless_hand_overs_are_cut_off_and_name_their_states() {
    let custom = EnemyState::new(3).unwrap();
    let mut scene = hosted(&["e."], &[EnemyState::IDLE, custom]);
    let events = scene.hosted_turn(|_, request| {
        TurnChoice::ChangeState(if request.state == custom {
            EnemyState::IDLE
        } else {
            custom
        })
    });
    let last = events.last().unwrap();
    assert_eq!((last.kind, last.looping_states), (TileEventKind::CutOff, 0b1001));
}

#[test]
fn a_summoned_enemy_first_acts_in_the_next_turn_and_a_summoner_may_remove_itself() {
    let mut scene = hosted(&["e.@"], &[EnemyState::CHASE]);
    let board = scene.board;
    let events = scene.hosted_turn(|world, request| {
        world.tiles_mut().add_enemy(board, Cell::X, &plain()).unwrap();
        world.tiles_mut().remove_actor(request.enemy).unwrap();
        TurnChoice::BuiltIn
    });
    assert_eq!(tell(&events), "Chase SawTarget");
    assert!(scene.story().ends_with("Attacked 2,0"));
}

#[test]
fn the_built_in_action_allows_for_what_the_strategy_has_just_changed() {
    type Change = fn(&mut Tiles, BoardId, TileActorId);
    let summon: Change = |tiles, board, _| tiles.add_enemies(board, &[Cell::X], &plain(), drop).unwrap();
    let build: Change = |tiles, board, _| tiles.set_tiles(board, &[(Cell::X, TileDef::WATER)]).unwrap();
    let banish: Change = |tiles, _, player| tiles.remove_actor(player).unwrap();
    let push: Change = |tiles, _, player| tiles.teleport(player, Cell::new(3, 0)).unwrap();
    let cases = [
        ("e..@", summon, "Waited TileTaken"),
        ("e..@", build, "Waited NoPath"),
        ("e@..", banish, "Waited NoTarget"),
        ("e@..", push, "Waited OutOfRange"),
    ];
    for (row, change, expected) in cases {
        let mut scene = hosted(&[row], &[EnemyState::CHASE, EnemyState::ATTACK]);
        let (board, player) = (scene.board, scene.targets[0]);
        let story = tell(&scene.hosted_turn(|world, request| {
            if request.built_in_action.is_some() {
                change(world.tiles_mut(), board, player);
            }
            TurnChoice::BuiltIn
        }));
        assert!(story.ends_with(expected), "{story}");
    }
}

#[test]
fn a_condition_cast_during_a_turn_costs_one_action_whoever_acts_first() {
    for victim_x in [0, 2] {
        let mut scene = Scene::new(&["e.e", ".@."], plain());
        let (caster, victim) = if victim_x == 0 {
            (scene.enemies[1], scene.enemies[0])
        } else {
            (scene.enemies[0], scene.enemies[1])
        };
        scene
            .tiles()
            .set_hosted(caster, EnemyState::ATTACK, true)
            .unwrap();
        let mut events = scene.hosted_turn(|world, _| {
            world
                .tiles_mut()
                .set_condition(victim, TileCondition::Stunned, 1)
                .unwrap();
            TurnChoice::Wait
        });
        (0..3).for_each(|_| events.extend(scene.hosted_turn(|_, _| TurnChoice::Wait)));
        assert_eq!(
            events
                .iter()
                .filter(|event| event.reason == TileReason::Stunned)
                .count(),
            1
        );
    }
}

#[test]
fn calls_out_of_order_are_refused() {
    let mut scene = hosted(&["e@"], &[EnemyState::IDLE]);
    let (board, chaser, player) = (scene.board, scene.enemies[0], scene.targets[0]);
    assert_eq!(
        scene
            .world
            .answer_turn(board, chaser, TurnChoice::Wait)
            .unwrap_err()
            .kind(),
        ErrorKind::WrongState
    );
    let asked = scene.world.take_turn(board, ONE_TURN).unwrap();
    assert_eq!(
        scene.world.take_turn(board, ONE_TURN).unwrap_err().kind(),
        ErrorKind::WrongState
    );
    assert_eq!(
        scene
            .world
            .answer_turn(board, player, TurnChoice::Wait)
            .unwrap_err()
            .kind(),
        ErrorKind::WrongState
    );
    assert_eq!(scene.world.continue_turn(board), Ok(asked));
}
