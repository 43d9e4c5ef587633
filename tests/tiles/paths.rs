use std::collections::HashMap;

use foewise::grid::*;
use foewise::tile_enemy::BoardDef;
use foewise_testkit::moving_ai::{Map, read_scenarios};
use foewise_testkit::{Draws, data_path};

use crate::model::*;
use crate::scene::{Scene, plain};

/// A random board, edited after it was made, with a few actors on it.
fn random_scene(draws: &mut Draws) -> (Scene, Traveller) {
    let (area, tiles) = random_tiles(draws);
    let mut scene = Scene::empty(
        &BoardDef {
            rules: random_rules(draws),
            ..BoardDef::new(area)
        },
        &tiles,
    );
    for _ in 0..draws.below(8) {
        let (cell, special) = (random_cell(draws, area), random_special_tile(draws));
        scene.set_tile(
            cell.x,
            cell.y,
            draws.pick(&[TileDef::WALL, TileDef::FLOOR, special]),
        );
    }
    for _ in 0..draws.pick(&[0, 4, 40, 300]) {
        let cell = random_cell(draws, area);
        if scene.map().tile(cell).is_walkable() && !scene.map().is_occupied(cell) {
            scene.add_target(cell);
        }
    }
    let occupants = draws.pick(&[Occupants::Ignore, Occupants::Avoid, Occupants::Block]);
    (
        scene,
        Traveller {
            movement: random_movement(draws),
            occupants,
        },
    )
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn every_published_scenario_comes_out_optimal() {
    let names = [
        "16room_000",
        "arena",
        "brc202d",
        "den312d",
        "den520d",
        "ht_chantry",
        "maze512-8-0",
        "random512-20-0",
    ];
    let (mut pathfinder, mut path) = (Pathfinder::default(), Vec::new());
    for name in names {
        let file = Map::read(&data_path(&format!("grid/{name}.map")).unwrap()).unwrap();
        let tiles: Vec<_> = file
            .open
            .iter()
            .map(|&open| if open { TileDef::FLOOR } else { TileDef::WALL })
            .collect();
        let area = CellArea::new(Cell::ZERO, Cell::new(file.width as i32, file.height as i32));
        let map = TileMap::new(area, StepRules::default(), &tiles).unwrap();
        for scenario in read_scenarios(&data_path(&format!("grid/{name}.map.scen")).unwrap()).unwrap() {
            let cost = pathfinder
                .find_path(
                    &map,
                    scenario.start,
                    scenario.goal,
                    Traveller::default(),
                    &mut path,
                )
                .unwrap();
            assert!(
                (cost - scenario.optimal_length).abs() < 0.01,
                "{name}: {cost} for {scenario:?}"
            );
            assert_eq!((path[0], path[path.len() - 1]), (scenario.start, scenario.goal));
            assert_same_cost(Some(cost), Some(cost_of_path(&map, &path, Traveller::default())));
        }
    }
}

#[test]
fn paths_cost_what_dijkstra_finds_under_any_rules_costs_classes_and_occupants() {
    let (mut draws, mut pathfinder, mut path) = (Draws::new(3), Pathfinder::default(), Vec::new());
    for _ in 0..1000 {
        let (scene, traveller) = random_scene(&mut draws);
        let map = scene.map();
        let start = random_cell(&mut draws, map.area());
        let can_start = map.tile(start).movement.meets(traveller.movement);
        let costs = costs_from(map, start, traveller);
        for _ in 0..20 {
            let goal = random_cell(&mut draws, map.area());
            let cost = pathfinder.find_path(map, start, goal, traveller, &mut path);
            assert_same_cost(cost, costs.get(&goal).copied().filter(|_| can_start));
            assert_same_cost(
                cost,
                (path.last() == Some(&goal)).then(|| cost_of_path(map, &path, traveller)),
            );
        }
    }
}

#[test]
fn reachable_tiles_are_those_that_dijkstra_finds_within_the_budget() {
    let (mut draws, mut pathfinder) = (Draws::new(4), Pathfinder::default());
    for _ in 0..300 {
        let (scene, traveller) = random_scene(&mut draws);
        let map = scene.map();
        let (start, budget) = (
            random_cell(&mut draws, map.area()),
            draws.pick(&[0.0, 3.05, 12.25, f32::INFINITY]),
        );
        let mut found = HashMap::new();
        pathfinder
            .reachable(map, start, budget, traveller, |cell, cost| {
                assert_eq!(found.insert(cell, cost), None)
            })
            .unwrap();

        let is_blocked =
            |cell| traveller.occupants == Occupants::Block && cell != start && map.is_occupied(cell);
        let mut expected = costs_from(map, start, traveller);
        expected.retain(|&cell, cost| *cost <= f64::from(budget) && !is_blocked(cell));
        assert_eq!(found.len(), expected.len());
        expected
            .iter()
            .for_each(|(cell, &cost)| assert_same_cost(found.get(cell).copied(), Some(cost)));
    }
}

#[test]
fn a_distance_map_gives_the_cost_and_the_first_step_to_the_nearest_goal() {
    let (mut draws, mut pathfinder) = (Draws::new(5), Pathfinder::default());
    for _ in 0..150 {
        let (scene, traveller) = random_scene(&mut draws);
        let (map, area) = (scene.map(), scene.map().area());
        let goals = [(); 3].map(|()| random_cell(&mut draws, area));
        let def = DistanceMapDef {
            area,
            traveller,
            flee: false,
        };
        let distances: Vec<_> = pathfinder.distance_map(map, &goals, def).unwrap().collect();
        for start in [(); 4].map(|()| random_cell(&mut draws, area)) {
            let costs = costs_from(map, start, traveller);
            let nearest = goals
                .iter()
                .filter_map(|goal| costs.get(goal).copied())
                .reduce(f64::min);
            let found = distances[area.index_of(start)];
            assert_same_cost(
                found.map(|found| found.cost),
                nearest.filter(|_| map.tile(start).movement.meets(traveller.movement)),
            );
            if let Some(TileDistance { cost, step }) = found.filter(|found| found.cost > 0.0) {
                let rest = distances[area.index_of(start + step)].unwrap().cost;
                assert_same_cost(step_cost(map, start, start + step, traveller), Some(cost - rest));
            }
        }
    }
}

#[test]
fn a_flee_map_values_each_cell_by_its_best_refuge() {
    let (mut draws, mut pathfinder) = (Draws::new(6), Pathfinder::default());
    for _ in 0..100 {
        let (scene, traveller) = random_scene(&mut draws);
        let traveller = Traveller {
            occupants: Occupants::Ignore,
            ..traveller
        };
        let (map, area) = (scene.map(), scene.map().area());
        let (threat, start) = (random_cell(&mut draws, area), random_cell(&mut draws, area));
        let [towards, away] = [false, true].map(|flee| {
            let distances = pathfinder.distance_map(
                map,
                &[threat],
                DistanceMapDef {
                    area,
                    traveller,
                    flee,
                },
            );
            distances
                .unwrap()
                .map(|distance| distance.map(|found| found.cost))
                .collect::<Vec<_>>()
        });
        let value = |(refuge, walk): (Cell, f64)| Some(walk - 1.2 * towards[area.index_of(refuge)]?);
        let best = costs_from(map, start, traveller)
            .into_iter()
            .filter_map(value)
            .reduce(f64::min);
        let expected = best.filter(|_| towards[area.index_of(start)].is_some());
        assert_same_cost(away[area.index_of(start)], expected);
    }
}

#[test]
fn a_budget_of_exactly_a_paths_cost_buys_it() {
    let mut farthest = Cell::ZERO;
    let budget = 5.0 * std::f32::consts::SQRT_2;
    let visit = |cell: Cell, _| farthest = if cell.x == cell.y { cell } else { farthest };
    Pathfinder::default()
        .reachable(
            Scene::open(9, 9).map(),
            Cell::ZERO,
            budget,
            Traveller::default(),
            visit,
        )
        .unwrap();
    assert_eq!(farthest, Cell::splat(5));
}

#[test]
fn a_swimmer_keeps_to_the_water() {
    let (scene, mut path) = (Scene::new(&["~.~", "~~~"], plain()), Vec::new());
    let fish = Traveller {
        movement: MovementClasses::SWIM,
        ..Traveller::default()
    };
    assert_eq!(
        Pathfinder::default().find_path(scene.map(), Cell::ZERO, Cell::new(2, 0), fish, &mut path),
        Some(4.0)
    );
}

#[test]
fn bad_maps_and_edits_are_refused_by_name() {
    let refusal = |size: [i32; 2], tiles: &[TileDef]| {
        TileMap::new(
            CellArea::new(Cell::ZERO, size.into()),
            StepRules::default(),
            tiles,
        )
        .unwrap_err()
        .to_string()
    };
    assert!(refusal([0, 1], &[]).starts_with("width is 0"));
    assert!(refusal([8192, 8192], &[]).starts_with("67108864 tiles are more than the limit"));
    assert!(refusal([2, 1], &[TileDef::FLOOR]).starts_with("the length of tiles is 1, but must be 2"));
    assert!(refusal([1, 1], &[TileDef::FLOOR.with_cost(0)]).starts_with("tiles[0]: cost is 0"));

    let mut map = Scene::open(2, 2).map().clone();
    let error = map
        .set_tiles(&[(Cell::ZERO, TileDef::WALL), (Cell::new(2, 0), TileDef::WALL)])
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("edits[1]: cell is (2, 0), but must be inside the map")
    );
    assert_eq!(map.tile(Cell::ZERO), TileDef::FLOOR);
}
