use std::collections::HashSet;

use foewise::grid::{Cell, CellArea, MovementClasses, Occupants, Range, TileDef, Traveller};
use foewise::tile_enemy::*;
use foewise_testkit::Draws;

use crate::model::*;
use crate::scene::{Scene, enemy, plain};

const AVOIDER: Traveller = Traveller {
    movement: MovementClasses::WALK,
    occupants: Occupants::Avoid,
};

#[test]
fn chasers_queue_in_a_corridor_in_any_order() {
    for order in [[2, 3, 4], [2, 4, 3], [3, 2, 4], [3, 4, 2], [4, 2, 3], [4, 3, 2]] {
        let mut scene = Scene::new(&["@......"], plain());
        let enemies = order.map(|x| scene.add_enemy(Cell::new(x, 0), plain()));
        scene.turns(3);
        assert!(
            scene
                .turns(20)
                .iter()
                .all(|event| event.kind != TileEventKind::Moved)
        );
        assert_eq!(enemies.map(|id| scene.cell(id).x), order.map(|x| x - 1));
    }
}

#[test]
fn a_chaser_takes_another_way_round_only_when_it_is_worth_it() {
    for (loop_rows, takes_it) in [(1, true), (9, false)] {
        let rows = [vec!["......"], vec![".~~~~."; loop_rows], vec!["e.e@.."]].concat();
        let mut scene = Scene::new(&rows, plain());
        scene.turns(10);
        assert_eq!(scene.position()[0], if takes_it { 4 } else { 1 });
    }
}

#[test]
fn chasers_surround_a_target_in_the_open_however_many_there_are() {
    let mut draws = Draws::new(7);
    for count in [8, 8, 8, 8, 8, 8, 9, 30, 120] {
        let mut scene = Scene::open(31, 31);
        let centre = scene.add_target(Cell::splat(15));
        while scene.enemies.len() < count {
            let cell = Cell::new(
                draws.below(10) as i32,
                draws.below(if count > 8 { 31 } else { 4 }) as i32,
            );
            if !scene.map().is_occupied(cell) {
                scene.add_enemy(cell, enemy(|def| def.detection = Range::square(30)));
            }
        }
        scene.turns(40);
        let attackers: HashSet<_> = scene
            .turn()
            .into_iter()
            .filter(|event| event.kind == TileEventKind::Attacked)
            .map(|event| event.from)
            .collect();
        assert_eq!(attackers, neighbours(scene.cell(centre)).collect());
    }
}

#[test]
fn a_horde_files_through_one_door_to_a_noise() {
    let mut scene = Scene::open(60, 30);
    (0..30)
        .filter(|&y| y != 3)
        .for_each(|y| scene.set_tile(20, y, TileDef::WALL));
    for cell in CellArea::new(Cell::new(2, 15), Cell::splat(10)).cells() {
        scene.add_enemy(cell, enemy(|def| def.patience = 1000));
    }
    scene
        .world
        .make_tile_noise(scene.board, Cell::new(50, 15), 100, None)
        .unwrap();
    scene.turns(260);
    assert!(scene.enemies.iter().all(|&id| scene.cell(id).x > 20));
}

/// The cheapest cost from a cell to a free neighbour of the target, or else to the target itself.
fn cost_to_close_in(scene: &Scene, from: Cell, target: Cell) -> Option<f64> {
    let (map, costs) = (scene.map(), costs_from(scene.map(), from, AVOIDER));
    let is_open = |cell| map.tile(cell).is_walkable();
    let can_strike = |cell: &Cell| {
        !map.is_occupied(*cell) && (is_open(cell.with_x(target.x)) || is_open(cell.with_y(target.y)))
    };
    let beside = neighbours(target)
        .filter(can_strike)
        .filter_map(|cell| costs.get(&cell).copied());
    beside.reduce(f64::min).or(costs.get(&target).copied())
}

#[test]
fn each_step_of_a_small_pack_is_on_a_cheapest_path() {
    let (mut draws, mut steps) = (Draws::new(8), 0);
    let hosted = enemy(|def| def.host_states = EnemyState::CHASE.bit());
    for _ in 0..150 {
        let (area, tiles) = random_tiles(&mut draws);
        let mut scene = Scene::empty(
            &BoardDef {
                search_range: 300,
                ..BoardDef::new(area)
            },
            &tiles,
        );
        let centre = random_cell(&mut draws, area);
        for cell in [(); 8].map(|()| centre + Cell::new(draws.below(9) as i32, draws.below(9) as i32)) {
            if scene.map().tile(cell).is_walkable() && !scene.map().is_occupied(cell) {
                let _ = if scene.targets.is_empty() {
                    scene.add_target(cell)
                } else {
                    scene.add_enemy(cell, hosted)
                };
            }
        }
        for _ in 0..4 {
            let mut progress = scene.world.take_turn(scene.board, ONE_TURN).unwrap();
            while let TurnStatus::AwaitingHost(request) = progress {
                if let (Some((_, target)), Some(TurnAction::Move(next))) =
                    (request.target, request.built_in_action)
                {
                    let first = step_cost(scene.map(), request.cell, next, AVOIDER).unwrap();
                    let rest = cost_to_close_in(&scene, next, target).unwrap();
                    assert_same_cost(Some(first + rest), cost_to_close_in(&scene, request.cell, target));
                    steps += 1;
                }
                progress = scene
                    .world
                    .answer_turn(scene.board, request.enemy, TurnChoice::BuiltIn)
                    .unwrap();
            }
        }
    }
    assert!(steps > 300, "only {steps} steps were checked");
}

/// Nobody moves, so the search that most of them share prices the board as it is.
#[test]
fn each_step_of_a_large_crowd_is_on_a_cheapest_path() {
    let (mut draws, mut steps) = (Draws::new(10), 0);
    let hosted = enemy(|def| def.host_states = EnemyState::CHASE.bit());
    for _ in 0..30 {
        let (area, tiles) = random_tiles(&mut draws);
        let def = BoardDef {
            search_range: 300,
            rules: random_rules(&mut draws),
            ..BoardDef::new(area)
        };
        let mut scene = Scene::empty(&def, &tiles);
        let (board, noise) = (scene.board, random_cell(&mut draws, area));
        scene.set_tile(noise.x, noise.y, TileDef::FLOOR);
        for _ in 0..60 {
            scene
                .tiles()
                .add_enemy(board, random_cell(&mut draws, area), &hosted)
                .ok();
        }
        scene.world.make_tile_noise(board, noise, i32::MAX, None).unwrap();
        scene.hosted_turn(|world, request| {
            if let Some(TurnAction::Move(next)) = request.built_in_action {
                let map = world.tiles().map(board).unwrap();
                let cost_from = |cell| costs_from(map, cell, AVOIDER).get(&noise).copied();
                let first = step_cost(map, request.cell, next, AVOIDER).unwrap();
                assert_same_cost(cost_from(next).map(|rest| first + rest), cost_from(request.cell));
                steps += 1;
            }
            TurnChoice::Wait
        });
    }
    assert!(steps > 300, "only {steps} steps were checked");
}
