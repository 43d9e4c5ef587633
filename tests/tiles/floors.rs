//! Actors that change boards.

use foewise::grid::{Cell, TileDef};
use foewise::tile_enemy::*;

use crate::scene::*;

fn add_floor(scene: &mut Scene) -> BoardId {
    let area = scene.map().area();
    let tiles = vec![TileDef::FLOOR; area.cell_count()];
    scene.tiles().add_board(&BoardDef::new(area), &tiles).unwrap()
}

#[test]
fn conditions_and_cooldowns_go_on_by_the_new_boards_clock() {
    let mut scene = Scene::new(&["@e."], enemy(|def| def.cooldown = 3));
    let (below, player, enemy) = (add_floor(&mut scene), scene.targets[0], scene.enemies[0]);
    scene.turns(9);
    scene
        .tiles()
        .set_condition(player, TileCondition::Rooted, 3)
        .unwrap();
    scene.turn();

    scene
        .tiles()
        .change_board(player, below, Cell::new(1, 0))
        .unwrap();
    assert!(scene.tiles().change_board(enemy, below, Cell::new(1, 0)).is_err());
    scene.tiles().change_board(enemy, below, Cell::new(2, 0)).unwrap();

    assert_eq!(scene.news(), "ChangedBoard 1,0; ChangedBoard 2,0");
    assert_eq!(scene.tiles().actor_info(player).unwrap().rooted_turns, 2);
    assert_eq!(scene.story(), "");
    scene.board = below;
    assert_eq!(
        tell(&scene.turns(3)),
        "Waited CoolingDown; Waited CoolingDown; Attacked 1,0"
    );
    assert_eq!(scene.tiles().actor_info(player).unwrap().rooted_turns, 0);
}

#[test]
fn a_strategy_may_send_its_enemy_away_or_there_and_back_and_then_save() {
    for comes_back in [false, true] {
        let mut scene = Scene::new(&["@..e"], enemy(|def| def.host_states = EnemyState::CHASE.bit()));
        let (board, below) = (scene.board, add_floor(&mut scene));
        let events = scene.hosted_turn(|world, request| {
            world
                .tiles_mut()
                .change_board(request.enemy, below, request.cell)
                .unwrap();
            if comes_back {
                world
                    .tiles_mut()
                    .change_board(request.enemy, board, request.cell)
                    .unwrap();
            }
            let mut saved = Vec::new();
            world.save(&mut saved);
            world.restore(&saved).unwrap();
            TurnChoice::BuiltIn
        });
        assert!(!tell(&events).contains("Moved"));
        let next_turn = tell(&scene.hosted_turn(|_, _| TurnChoice::BuiltIn));
        assert_eq!(next_turn, if comes_back { "Moved 2,0" } else { "" });
    }
}
