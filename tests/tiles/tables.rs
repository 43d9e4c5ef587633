//! Paths and turns are the same whichever tables and routes happen to exist.

use foewise::World;
use foewise::grid::*;
use foewise::tile_enemy::*;
use foewise_testkit::Draws;

use crate::model::*;
use crate::scene::{Scene, enemy};

type Answer = (Option<f64>, Vec<Cell>);

fn find(map: &TileMap, [start, goal]: [Cell; 2], traveller: Traveller) -> Answer {
    let mut path = Vec::new();
    (
        Pathfinder::default().find_path(map, start, goal, traveller, &mut path),
        path,
    )
}

/// A board with random rules and tiles, and the board's own definition and tiles.
fn random_board(draws: &mut Draws) -> (Scene, BoardDef, Vec<TileDef>) {
    let (area, tiles) = random_tiles(draws);
    let def = BoardDef {
        rules: random_rules(draws),
        search_range: draws.pick(&[3, 128]),
        ..BoardDef::new(area)
    };
    (Scene::empty(&def, &tiles), def, tiles)
}

fn edit(scene: &mut Scene, draws: &mut Draws) {
    let (cell, special) = (random_cell(draws, scene.map().area()), random_special_tile(draws));
    scene.set_tile(
        cell.x,
        cell.y,
        draws.pick(&[TileDef::WALL, TileDef::FLOOR, special]),
    );
}

fn free_floor(scene: &Scene, draws: &mut Draws) -> Option<Cell> {
    let (map, cell) = (scene.map(), random_cell(draws, scene.map().area()));
    (map.tile(cell).is_walkable() && !map.is_occupied(cell)).then_some(cell)
}

/// Searches until the map's tables are built, or stops at any stage of that.
fn build_tables(map: &TileMap, movement: MovementClasses, draws: &mut Draws) {
    let traveller = Traveller {
        movement,
        ..Traveller::default()
    };
    let (mut pathfinder, mut path) = (Pathfinder::default(), Vec::new());
    for _ in 0..draws.pick(&[5, 30, 400]) {
        let [start, goal] = [(); 2].map(|()| random_cell(draws, map.area()));
        pathfinder.find_path(map, start, goal, traveller, &mut path);
    }
}

#[test]
fn tables_that_follow_edits_give_optimal_paths_and_the_same_as_no_tables() {
    let mut draws = Draws::new(11);
    for _ in 0..250 {
        let (mut scene, mut def, _) = random_board(&mut draws);
        for _ in 0..draws.pick(&[0, 3, 40]) {
            free_floor(&scene, &mut draws).map(|cell| scene.add_target(cell));
        }
        let movement = random_movement(&mut draws);
        for _ in 0..6 {
            build_tables(scene.map(), movement, &mut draws);
            (0..draws.pick(&[0, 1, 1, 5, 100])).for_each(|_| edit(&mut scene, &mut draws));
            if draws.chance(0.05) {
                def.rules = random_rules(&mut draws);
                scene.world.tiles_mut().set_board_def(scene.board, &def).unwrap();
            }
            let occupants = draws.pick(&[Occupants::Ignore, Occupants::Avoid, Occupants::Block]);
            let (map, traveller) = (scene.map(), Traveller { movement, occupants });
            let start = random_cell(&mut draws, def.area);
            let (costs, can_start) = (
                costs_from(map, start, traveller),
                map.tile(start).movement.meets(movement),
            );
            for _ in 0..8 {
                let ends = [start, random_cell(&mut draws, def.area)];
                let answer = find(map, ends, traveller);
                assert_same_cost(answer.0, costs.get(&ends[1]).copied().filter(|_| can_start));
                // A copy of a map has no tables.
                assert_eq!(answer, find(&map.clone(), ends, traveller), "{def:?}");
            }
        }
    }
}

#[test]
fn threads_that_build_and_read_one_maps_tables_get_the_same_paths() {
    let mut draws = Draws::new(12);
    let area = CellArea::new(Cell::ZERO, Cell::splat(48));
    let choices = [
        TileDef::FLOOR,
        TileDef::FLOOR,
        TileDef::FLOOR.with_cost(2),
        TileDef::WALL,
    ];
    let tiles: Vec<_> = area.cells().map(|_| draws.pick(&choices)).collect();
    let map = TileMap::new(area, StepRules::default(), &tiles).unwrap();
    let pairs: Vec<_> = (0..300)
        .map(|_| [(); 2].map(|()| random_cell(&mut draws, area)))
        .collect();
    let expected: Vec<_> = pairs
        .iter()
        .map(|&ends| find(&map.clone(), ends, Traveller::default()))
        .collect();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for (&ends, expected) in pairs.iter().zip(&expected) {
                    assert_eq!(find(&map, ends, Traveller::default()), *expected);
                }
            });
        }
    });
}

#[test]
fn patrols_that_keep_their_routes_do_what_those_of_a_restored_world_do() {
    let (mut draws, mut snapshot, mut moves) = (Draws::new(13), Vec::new(), 0);
    for _ in 0..80 {
        let (mut scene, def, tiles) = random_board(&mut draws);
        let movement = random_movement(&mut draws);
        for _ in 0..draws.pick(&[2, 12]) {
            let Some(cell) = free_floor(&scene, &mut draws) else {
                continue;
            };
            let patrol = scene.add_enemy(
                cell,
                enemy(|def| (def.idle, def.movement) = (IdleStrategy::Patrol, movement)),
            );
            let route: Vec<_> = (0..2 + draws.below(2))
                .map(|_| random_cell(&mut draws, def.area))
                .collect();
            scene.tiles().set_route(patrol, &route).unwrap();
        }
        build_tables(scene.map(), movement, &mut draws);
        for _ in 0..40 {
            (0..draws.pick(&[0, 1, 3])).for_each(|_| edit(&mut scene, &mut draws));
            scene.world.save(&mut snapshot);
            let mut restored = World::default();
            restored.tiles_mut().add_board(&def, &tiles).unwrap();
            restored.restore(&snapshot).unwrap();
            restored.take_turn(scene.board, ONE_TURN).unwrap();

            let events = scene.turn();
            assert_eq!(events, restored.tiles_mut().drain_events().collect::<Vec<_>>());
            assert_eq!(scene.world.state_hash(), restored.state_hash());
            moves += events
                .iter()
                .filter(|event| event.kind == TileEventKind::Moved)
                .count();
        }
    }
    assert!(moves > 5000, "{moves}");
}

#[test]
fn a_lone_patrol_takes_a_cheapest_step_in_every_turn_while_the_map_changes() {
    let (mut draws, mut steps) = (Draws::new(14), 0);
    for _ in 0..60 {
        let (mut scene, mut def, _) = random_board(&mut draws);
        def.search_range = 512;
        scene.world.tiles_mut().set_board_def(scene.board, &def).unwrap();
        let Some(cell) = free_floor(&scene, &mut draws) else {
            continue;
        };
        let patrol = scene.add_enemy(cell, enemy(|def| def.idle = IdleStrategy::Patrol));
        let (waypoint, walker) = (random_cell(&mut draws, def.area), Traveller::default());
        scene.tiles().set_route(patrol, &[waypoint]).unwrap();
        build_tables(scene.map(), walker.movement, &mut draws);
        for _ in 0..15 {
            edit(&mut scene, &mut draws);
            let from = scene.cell(patrol);
            scene.turn();
            let (map, to) = (scene.map(), scene.cell(patrol));
            if from != waypoint && map.tile(from).is_walkable() {
                let rest = |cell| costs_from(map, cell, walker).get(&waypoint).copied();
                let taken = step_cost(map, from, to, walker).and_then(|step| Some(step + rest(to)?));
                assert_same_cost(taken, rest(from));
                steps += usize::from(to != from);
            }
        }
    }
    assert!(steps > 200, "{steps}");
}

#[test]
fn a_patrol_goes_through_another_door_when_a_guard_stands_in_its_own() {
    let rows = ["e...#....", "....e....", "....#....", ".........", "....#...."];
    let mut scene = Scene::new(&rows, enemy(|_| {}));
    let (patrol, waypoint) = (scene.enemies[0], Cell::new(8, 0));
    scene
        .tiles()
        .set_enemy_def(patrol, &enemy(|def| def.idle = IdleStrategy::Patrol))
        .unwrap();
    scene.tiles().set_route(patrol, &[waypoint, Cell::ZERO]).unwrap();
    let events = scene.turns(11);
    assert!(events.iter().all(|event| event.kind == TileEventKind::Moved));
    assert!(events.iter().any(|event| event.to == waypoint));
}

/// From 32 tiles away the enemy minds the guards, and its way round leads farther away than that.
#[test]
fn an_enemy_does_not_pace_where_it_begins_to_mind_distant_actors() {
    let mut scene = Scene::open(40, 3);
    (2..39).for_each(|x| scene.set_tile(x, 1, TileDef::WALL));
    scene.set_tile(0, 1, TileDef::WALL);
    let hosted = enemy(|def| def.host_states = EnemyState::IDLE.bit());
    let (walker, goal) = (scene.add_enemy(Cell::ZERO, hosted), Cell::new(34, 0));
    for x in [10, 12, 14] {
        scene.add_enemy(Cell::new(x, 0), enemy(|_| {}));
    }
    for _ in 0..60 {
        scene.hosted_turn(|_, _| TurnChoice::MoveTowards(goal));
    }
    assert_eq!(scene.cell(walker), goal);
}
