use foewise::grid::{Cell, CellArea, DistanceMapDef, FieldOfView, Pathfinder, Range, TileDef, Traveller};
use foewise::senses::Stimulus;
use foewise::tile_enemy::*;

use crate::scene::{Scene, enemy, plain, tell};

#[test]
fn the_largest_map_with_100_000_enemies_takes_under_32_bytes_a_tile() {
    let area = CellArea::new(Cell::splat(-2048), Cell::splat(4096));
    let tiles = vec![TileDef::FLOOR; area.cell_count()];
    let cells: Vec<_> = area.cells().step_by(167).take(100_000).collect();
    let memory = allocation_counter::measure(|| {
        let mut scene = Scene::empty(&BoardDef::new(area), &tiles);
        let board = scene.board;
        scene.tiles().add_enemies(board, &cells, &plain(), drop).unwrap();
        scene.add_target(cells[50_000] + Cell::X);
        assert!(
            scene
                .turns(20)
                .iter()
                .any(|event| event.kind == TileEventKind::Attacked)
        );

        let def = DistanceMapDef {
            area,
            traveller: Traveller::default(),
            flee: false,
        };
        let mut pathfinder = Pathfinder::default();
        let farthest = pathfinder
            .distance_map(scene.map(), &[area.min], def)
            .unwrap()
            .last()
            .flatten()
            .unwrap();
        assert!((farthest.cost - 4095.0 * std::f64::consts::SQRT_2).abs() < 0.01);
    });
    assert!(memory.bytes_max < 32 * area.cell_count() as u64, "{memory:?}");
}

#[test]
fn a_target_that_cannot_be_reached_does_not_cost_a_search_of_the_map() {
    let mut scene = Scene::open(1024, 1024);
    (0..1024).for_each(|y| scene.set_tile(500, y, TileDef::WATER));
    scene.add_target(Cell::new(498, 500));
    for y in 490..510 {
        scene.add_enemy(Cell::new(503, y), plain());
    }
    let memory = allocation_counter::measure(|| assert!(scene.story().ends_with("Waited NoPath")));
    assert!(memory.bytes_max < 2 << 20, "{memory:?}");
}

#[test]
fn a_start_that_is_walled_in_does_not_cost_a_search_of_the_map() {
    // The ground is costly, so that the straight distance is no guide to a search.
    let area = CellArea::new(Cell::ZERO, Cell::splat(1024));
    let mut scene = Scene::empty(
        &BoardDef::new(area),
        &vec![TileDef::FLOOR.with_cost(2); area.cell_count()],
    );
    for step in 0..=10 {
        scene.set_tile(step, 10, TileDef::WALL);
        scene.set_tile(10, step, TileDef::WALL);
    }
    let (mut pathfinder, mut path) = (Pathfinder::default(), Vec::new());
    let mut cost = |scene: &Scene| {
        pathfinder.find_path(
            scene.map(),
            Cell::ZERO,
            Cell::new(300, 0),
            Traveller::default(),
            &mut path,
        )
    };
    let memory = allocation_counter::measure(|| assert_eq!(cost(&scene), None));
    assert!(memory.bytes_max < 2 << 20, "{memory:?}");

    scene.set_tile(10, 0, TileDef::FLOOR.with_cost(2));
    assert_eq!(cost(&scene), Some(600.0));
}

#[test]
fn a_distant_noise_that_cannot_be_reached_costs_one_search() {
    let mut scene = Scene::open(256, 8);
    (0..8).for_each(|y| scene.set_tile(4, y, TileDef::WALL));
    scene.add_enemy(Cell::ZERO, plain());
    let mut hear = |x| {
        scene
            .world
            .make_tile_noise(scene.board, Cell::new(x, 0), x, None)
            .unwrap();
        tell(&scene.turns(10))
    };
    // The search range bounds a search only up to half of that range away, so only there is it patient.
    let waits = "Waited NoPath; ".repeat(4);
    assert_eq!(hear(64), format!("Chase HeardNoise; {waits}Idle GaveUp"));
    assert_eq!(hear(65), "Chase HeardNoise; Idle NoPath");
}

#[test]
fn shared_dijkstra_maps_that_spread_late_do_not_each_keep_the_whole_map() {
    let area = CellArea::new(Cell::ZERO, Cell::splat(2048));
    let tile = |cell: Cell| {
        if cell.x == 1 || cell.x == 20 && cell.y > 0 {
            TileDef::WALL
        } else {
            TileDef::FLOOR
        }
    };
    let def = BoardDef {
        search_range: 2048,
        ..BoardDef::new(area)
    };
    let mut scene = Scene::empty(&def, &area.cells().map(tile).collect::<Vec<_>>());
    // Near enemies start each goal's Dijkstra map, and then one that is cut off expands it over the board.
    for (x, count) in [(19, 9), (0, 1)] {
        for goal in [Cell::new(21, 10), Cell::new(21, 30)] {
            for y in goal.y..goal.y + count {
                let id = scene.add_enemy(Cell::new(x, y), plain());
                scene.tiles().alert(id, goal, Stimulus::Noise).unwrap();
            }
        }
    }
    let memory = allocation_counter::measure(|| assert!(scene.story().ends_with("Waited NoPath")));
    assert!(memory.bytes_max < 16 * area.cell_count() as u64, "{memory:?}");
}

#[test]
fn steady_turns_and_queries_allocate_nothing() {
    let mut scene = Scene::open(64, 64);
    scene.add_target(Cell::splat(32));
    for (index, cell) in CellArea::new(Cell::splat(10), Cell::splat(44))
        .cells()
        .step_by(13)
        .enumerate()
    {
        let chase = ChaseStrategy::from_repr(index as u32 % 16).unwrap_or(ChaseStrategy::Direct);
        let attack = AttackStrategy::from_repr(index as u32 % 3).unwrap();
        scene.add_enemy(cell, enemy(|def| (def.chase, def.attack) = (chase, attack)));
    }
    let (mut view, mut pathfinder, mut path) = (FieldOfView::default(), Pathfinder::default(), Vec::new());
    let mut play = |turns| {
        for turn in 0..turns {
            scene.set_tile(
                1,
                1,
                if turn % 2 == 0 {
                    TileDef::WALL
                } else {
                    TileDef::FLOOR
                },
            );
            scene.world.take_turn(scene.board, ONE_TURN).unwrap();
            assert!(scene.tiles().drain_events().len() > 8);
            view.look(scene.map(), Cell::splat(32), Range::square(10));
            pathfinder
                .find_path(
                    scene.map(),
                    Cell::ZERO,
                    Cell::splat(5),
                    Traveller::default(),
                    &mut path,
                )
                .unwrap();
        }
    };
    play(100);
    assert_eq!(allocation_counter::measure(|| play(100)).count_total, 0);
}

#[test]
fn spawning_and_removing_without_a_turn_keeps_memory_flat() {
    let mut scene = Scene::open(8, 8);
    let board = scene.board;
    let memory = allocation_counter::measure(|| {
        for _ in 0..50_000 {
            let visitor = scene.tiles().add_enemy(board, Cell::ZERO, &plain()).unwrap();
            scene.tiles().remove_actor(visitor).unwrap();
        }
    });
    assert!(memory.bytes_max < 20_000, "{memory:?}");
}

#[test]
fn a_turn_with_too_many_events_pauses_until_they_are_collected() {
    let mut scene = Scene::open(3, 3);
    scene.add_target(Cell::ONE);
    for cell in crate::model::neighbours(Cell::ONE) {
        scene.add_enemy(cell, enemy(|def| (def.speed, def.attack_cost) = (1000, 10)));
    }
    let mut progress = TurnStatus::Finished;
    while progress == TurnStatus::Finished {
        progress = scene.world.take_turn(scene.board, 10_000).unwrap();
    }
    assert_eq!(scene.world.continue_turn(scene.board), Ok(TurnStatus::Paused));
    assert_eq!(
        scene.tiles().drain_events().len(),
        foewise::limits::MAX_PENDING_EVENTS
    );
    assert_eq!(scene.world.continue_turn(scene.board), Ok(TurnStatus::Finished));
}
