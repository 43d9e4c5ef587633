//! Turns by team and by unit, hiding, and the patterns of area attacks.

use foewise::grid::{Cell, Pathfinder, Range, TileDef, Traveller};
use foewise::senses::Team;
use foewise::tile_enemy::*;
use foewise_testkit::Draws;

use crate::scene::*;

fn team_turn(scene: &mut Scene, team: Team) -> String {
    let status = scene.world.take_team_turn(scene.board, team).unwrap();
    let mut events = scene.finish_turn(status, &|_, _| {});
    events.retain(|event| event.kind != TileEventKind::StateChanged);
    tell(&events)
}

#[test]
fn each_unit_walks_and_then_attacks_before_the_next_begins() {
    let mut scene = Scene::new(&["e..@.....e"], enemy(|def| def.move_points = 2));
    assert_eq!(
        team_turn(&mut scene, Team::MONSTERS),
        "Moved 1,0; Moved 2,0; Attacked 3,0; Moved 8,0; Moved 7,0; Waited OutOfMovePoints"
    );
    assert_eq!(team_turn(&mut scene, Team::PLAYERS), "");
    let status = scene.world.take_unit_turn(scene.enemies[1]).unwrap();
    assert_eq!(
        tell(&scene.finish_turn(status, &|_, _| {})),
        "Moved 6,0; Moved 5,0; Waited OutOfMovePoints"
    );
}

#[test]
fn a_unit_goes_round_steps_that_it_could_never_afford() {
    // The way through the mud is the cheaper one.
    for (move_points, turns) in [(1, 9), (2, 5)] {
        let level = ["e..@", ".##.", ".##.", "...."];
        let mut scene = Scene::new(&level, enemy(|def| def.move_points = move_points));
        scene.set_tile(1, 0, TileDef::FLOOR.with_cost(3));
        let (board, goal) = (scene.board, Cell::new(3, 0));
        let mut story = String::new();
        for _ in 0..turns {
            scene.world.make_tile_noise(board, goal, 9, None).unwrap();
            story += &team_turn(&mut scene, Team::MONSTERS);
        }
        assert!(story.contains("Moved 3,1; Attacked 3,0"), "{story}");
    }
    // A diagonal step costs more than one point.
    let mut scene = Scene::new(&["e..", "...", "..@"], enemy(|def| def.move_points = 1));
    team_turn(&mut scene, Team::MONSTERS);
    assert_eq!(team_turn(&mut scene, Team::MONSTERS), "Moved 1,1; Attacked 2,2");
}

#[test]
fn a_unit_that_can_afford_every_step_takes_a_cheapest_path() {
    let mut compared = 0;
    for seed in 0..200 {
        let mut draws = Draws::new(seed);
        let mut scene = Scene::open(12, 12);
        let (board, start, goal) = (scene.board, Cell::ZERO, Cell::splat(11));
        for cell in scene
            .map()
            .area()
            .cells()
            .filter(|&cell| cell != start && cell != goal)
        {
            let mud = TileDef::FLOOR.with_cost(draws.pick(&[1, 2, 7]));
            scene.set_tile(
                cell.x,
                cell.y,
                draws.pick(&[TileDef::WALL, TileDef::FLOOR, TileDef::FLOOR, mud, mud]),
            );
        }
        let unit = scene.add_enemy(start, enemy(|def| def.move_points = 200));
        let Some(cost) =
            Pathfinder::default().find_path(scene.map(), start, goal, Traveller::default(), &mut Vec::new())
        else {
            continue;
        };
        scene.world.make_tile_noise(board, goal, 20, None).unwrap();
        // A strategy stops the turn, so that the points can be read before they come back.
        scene.tiles().set_hosted(unit, EnemyState::CHASE, true).unwrap();
        let mut status = scene.world.take_unit_turn(unit).unwrap();
        while matches!(status, TurnStatus::AwaitingHost(request) if request.cell != goal) {
            status = scene.world.answer_turn(board, unit, TurnChoice::BuiltIn).unwrap();
        }
        let spent = 200.0 - f64::from(scene.tiles().move_points_left(unit).unwrap());
        assert!((spent - cost).abs() < 1e-3, "seed {seed}: {spent} and {cost}");
        compared += 1;
    }
    assert!(compared > 50);
}

#[test]
fn conditions_and_cooldowns_count_a_units_own_turns() {
    let mut scene = Scene::new(&["e@"], enemy(|def| (def.cooldown, def.speed) = (1, 10)));
    let enemy = scene.enemies[0];
    scene
        .tiles()
        .set_condition(enemy, TileCondition::Stunned, 1)
        .unwrap();
    let round = |_| team_turn(&mut scene, Team::PLAYERS) + &team_turn(&mut scene, Team::MONSTERS);
    assert_eq!(
        [0; 4].map(round),
        [
            "Waited Stunned",
            "Attacked 1,0",
            "Waited CoolingDown",
            "Attacked 1,0"
        ]
    );
}

#[test]
fn an_archer_that_has_run_out_of_points_shoots_from_where_it_is() {
    let archer = enemy(|def| {
        (def.chase, def.attack) = (ChaseStrategy::KeepDistance, AttackStrategy::Ranged);
        (def.attack_range, def.move_points) = (Range::square(5), 1);
    });
    let mut scene = Scene::new(&["@e..."], archer);
    assert_eq!(team_turn(&mut scene, Team::MONSTERS), "Moved 2,0; Attacked 0,0");
}

#[test]
fn a_targets_points_come_back_with_its_own_turn_or_an_ordinary_one() {
    let mut scene = Scene::new(&["@......"], plain());
    let player = scene.targets[0];
    let def = TileTargetDef {
        move_points: 3,
        ..TileTargetDef::default()
    };
    scene.tiles().set_body(player, &def).unwrap();
    scene.set_tile(1, 0, TileDef::FLOOR.with_cost(2));
    let walk_on = |scene: &mut Scene| loop {
        let next = scene.cell(player) + Cell::X;
        if scene.tiles().try_move(player, next).unwrap() != MoveResult::Moved {
            return (
                scene.cell(player).x,
                scene.tiles().move_points_left(player).unwrap(),
            );
        }
    };
    assert_eq!(walk_on(&mut scene), (2, 0.0));
    team_turn(&mut scene, Team::MONSTERS);
    assert_eq!(walk_on(&mut scene), (2, 0.0));
    team_turn(&mut scene, Team::PLAYERS);
    assert_eq!(walk_on(&mut scene), (5, 0.0));
    scene.turn();
    assert_eq!(walk_on(&mut scene), (6, 2.0));
}

#[test]
fn a_hidden_target_is_noticed_when_the_condition_ends() {
    let mut scene = Scene::new(&["e@"], plain());
    let player = scene.targets[0];
    scene
        .tiles()
        .set_condition(player, TileCondition::Hidden, 2)
        .unwrap();
    assert_eq!(tell(&scene.turns(2)), "");
    assert_eq!(scene.story(), "Chase SawTarget; Attack InRange; Attacked 1,0");
}

fn caster(area_pattern: AreaPattern) -> TileEnemyDef {
    TileEnemyDef {
        attack: AttackStrategy::Area,
        attack_range: Range::square(2),
        area_pattern,
        ..plain()
    }
}

#[test]
fn area_attacks_strike_round_the_attacker_in_a_line_or_in_a_cone() {
    let level = [".....", ".....", ".#e@.", ".....", "....."];
    for (pattern, expected) in [
        (
            AreaPattern::RoundAttacker,
            ["xxxxx", "xxxxx", "...xx", "xxxxx", "xxxxx"],
        ),
        (AreaPattern::Line, [".....", ".....", "...xx", ".....", "....."]),
        (AreaPattern::Cone, ["....x", "...xx", "...xx", "...xx", "....x"]),
    ] {
        let mut scene = Scene::new(&level, caster(pattern));
        scene.turn();
        let cells = scene.world.tiles().telegraphed_cells(scene.enemies[0]).unwrap();
        let symbol = |cell| if cells.contains(&cell) { 'x' } else { '.' };
        let drawn: String = scene.map().area().cells().map(symbol).collect();
        assert_eq!(drawn, expected.concat(), "{pattern:?}");
        assert!(scene.story().ends_with("Attacked 3,2"));
    }
}

#[test]
fn a_line_or_a_cone_always_covers_its_target() {
    for pattern in [AreaPattern::Line, AreaPattern::Cone] {
        for target in (0..25)
            .map(|n| Cell::new(n % 5, n / 5))
            .filter(|&cell| cell != Cell::splat(2))
        {
            let mut scene = Scene::open(5, 5);
            scene.add_target(target);
            let caster = scene.add_enemy(Cell::splat(2), caster(pattern));
            scene.turn();
            let cells = scene.world.tiles().telegraphed_cells(caster).unwrap();
            assert!(cells.contains(&target));
            assert!(pattern == AreaPattern::Cone || cells.len() == 2, "{cells:?}");
        }
    }
}

#[test]
fn a_push_spoils_an_attack_that_starts_at_the_attacker() {
    for (pattern, is_spoiled) in [(AreaPattern::Cone, true), (AreaPattern::RoundTarget, false)] {
        let mut scene = Scene::new(&["@e."], caster(pattern));
        let caster = scene.enemies[0];
        scene.turn();
        scene.tiles().push(caster, Cell::ZERO, 1).unwrap();
        assert_eq!(scene.news().contains("TelegraphCancelled"), is_spoiled);
    }
}
