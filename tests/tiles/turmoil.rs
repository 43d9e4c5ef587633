//! A game in which everything happens at random, one small step at a time.

use std::collections::HashSet;

use foewise::World;
use foewise::grid::{Cell, CellArea, FieldOfView, Range, RangeShape, TileDef};
use foewise::senses::Team;
use foewise::tile_enemy::*;
use foewise_testkit::Draws;

use crate::model::*;
use crate::scene::{Scene, enemy};

pub fn empty_scene(seed: u64) -> Scene {
    let mut draws = Draws::new(seed);
    let area = CellArea::new(Cell::new(-20, -7), Cell::new(44, 30));
    let tiles: Vec<_> = area
        .cells()
        .map(|_| {
            if draws.chance(0.12) {
                TileDef::WALL
            } else {
                TileDef::FLOOR
            }
        })
        .collect();
    Scene::empty(
        &BoardDef {
            rules: random_rules(&mut draws),
            ..BoardDef::new(area)
        },
        &tiles,
    )
}

fn random_def(draws: &mut Draws) -> TileEnemyDef {
    let host_states = draws.pick(&[0, 0, 0, 0, 0b10, 0b1111]);
    if draws.chance(0.6) {
        return enemy(|def| def.host_states = host_states);
    }
    let shape = draws.pick(&[RangeShape::Square, RangeShape::Diamond, RangeShape::Round]);
    TileEnemyDef {
        team: Team::new(draws.pick(&[1, 1, 1, 1, 0, 2])).unwrap(),
        movement: random_movement(draws),
        detection: Range::new(draws.pick(&[3, 10, 40]), shape),
        attack_range: Range::new(draws.pick(&[1, 1, 4]), shape),
        speed: draws.pick(&[50, 100, 170]),
        idle: IdleStrategy::from_repr(draws.below(4) as u32).unwrap(),
        chase: ChaseStrategy::from_repr(draws.below(4) as u32).unwrap(),
        attack: AttackStrategy::from_repr(draws.below(3) as u32).unwrap(),
        cooldown: draws.pick(&[0, 2]),
        shout_range: draws.pick(&[0, 8]),
        area_pattern: AreaPattern::from_repr(draws.below(4) as u32).unwrap(),
        host_states,
        ..TileEnemyDef::default()
    }
}

/// Changes the board in one way. A refusal is part of the game.
fn meddle(world: &mut World, board: BoardId, draws: &mut Draws) -> foewise::Result<()> {
    let tiles = world.tiles_mut();
    let area = tiles.map(board)?.area();
    let (cell, step) = (
        random_cell(draws, area),
        random_cell(draws, CellArea::new(Cell::NEG_ONE, Cell::splat(3))),
    );
    let actors: Vec<_> = area
        .cells()
        .filter_map(|cell| tiles.occupant(board, cell).unwrap())
        .collect();
    if actors.len() < 60 {
        return match draws.chance(0.04) {
            true => tiles.add_target(board, cell, &TileTargetDef::default()).map(drop),
            false => tiles.add_enemy(board, cell, &random_def(draws)).map(drop),
        };
    }
    let (actor, special) = (draws.pick(&actors), random_special_tile(draws));
    match draws.below(20) {
        0 => tiles.remove_actor(actor),
        1 => tiles.teleport(actor, cell),
        2 => tiles.set_condition(actor, TileCondition::from_repr(draws.below(4) as u32).unwrap(), 2),
        3 => tiles.set_route(actor, &[cell, random_cell(draws, area)]),
        4 => tiles.set_enemy_def(actor, &random_def(draws)),
        5 => world.make_tile_noise(board, cell, draws.pick(&[5, 50]), None),
        6 => {
            let mut view = FieldOfView::default();
            view.look(tiles.map(board)?, cell, Range::square(3));
            tiles.explore(board, view.cells())
        }
        7 => {
            world
                .teams_mut()
                .set_hostile(Team::MONSTERS, Team::new(2)?, draws.chance(0.5));
            Ok(())
        }
        8 => tiles
            .try_move(actor, tiles.actor_info(actor)?.cell + step)
            .map(drop),
        9 => tiles.set_mark(board, cell, draws.below(3) as u32),
        10 => tiles.watch_area(board, 1, Some(CellArea::new(cell, Cell::splat(3)))),
        11 => tiles.set_watch(actor, draws.chance(0.2).then_some(Range::square(2))),
        12 => tiles.set_attack_reactions(board, draws.chance(0.5)),
        13 => tiles.push(actor, cell, 4).map(drop),
        14 => tiles.pull(actor, cell, 4).map(drop),
        15 => tiles.swap(actor, draws.pick(&actors)).map(drop),
        16 => {
            let start = tiles.actor_info(actor)?.cell;
            let path = [1, 2, 3, 4].map(|count| start + step * count);
            world.move_along(actor, &path).map(drop)
        }
        _ => tiles.set_tiles(
            board,
            &[(
                cell,
                draws.pick(&[TileDef::WALL, TileDef::FLOOR, TileDef::FLOOR, special]),
            )],
        ),
    }
}

/// Answers one reaction, and leaves the rest waiting.
fn react_once(world: &mut World, board: BoardId, draws: &mut Draws) {
    let Some(reaction) = world.next_reaction(board).unwrap() else {
        return;
    };
    let tiles = world.tiles_mut();
    match draws.below(12) {
        0 => tiles.kill(reaction.victim.unwrap_or(reaction.actor)).unwrap(),
        1 => drop(tiles.push(reaction.actor, reaction.from, 2)),
        2 => drop(tiles.stop_moving(reaction.actor)),
        3 => drop(meddle(world, board, draws)),
        _ => {}
    }
    world.tiles_mut().end_reaction(board).unwrap();
}

/// Meddles, and then starts a turn or answers one request or reaction. It depends only on the world and the seed.
pub fn play_step(world: &mut World, board: BoardId, seed: u64) {
    let mut draws = Draws::new(seed);
    if draws.chance(0.4) {
        meddle(world, board, &mut draws).ok();
    }
    let request = match world.continue_turn(board) {
        Ok(TurnStatus::AwaitingHost(request)) => request,
        Ok(TurnStatus::Reacting) => return react_once(world, board, &mut draws),
        _ if draws.chance(0.1) => return drop(world.take_team_turn(board, Team::MONSTERS)),
        _ => return drop(world.take_turn(board, draws.pick(&[100, 100, 30]))),
    };
    let state = EnemyState::new(draws.below(5) as u32).unwrap();
    let far = random_cell(&mut draws, world.tiles().map(board).unwrap().area());
    let others = [
        TurnChoice::ChangeState(state),
        TurnChoice::MoveTo(request.cell.wrapping_add(Cell::ONE)),
        TurnChoice::MoveTowards(far),
        TurnChoice::Attack(None),
        TurnChoice::BuiltInAction,
    ];
    let choice = if draws.chance(0.8) {
        TurnChoice::BuiltIn
    } else {
        draws.pick(&others)
    };
    world.answer_turn(board, request.enemy, choice).unwrap();
}

#[test]
fn actors_never_share_a_tile_whatever_happens() {
    let mut kinds = HashSet::new();
    for seed in 0..6 {
        let mut scene = empty_scene(seed);
        for step in 0..2500 {
            play_step(&mut scene.world, scene.board, seed << 32 | step);
            kinds.extend(scene.tiles().drain_events().map(|event| event.kind as u32));
            if step % 10 == 0 {
                let (tiles, area) = (scene.world.tiles(), scene.map().area());
                let occupant = |cell| tiles.occupant(scene.board, cell).unwrap();
                assert!(
                    area.cells()
                        .all(|cell| occupant(cell).is_some() == scene.map().is_occupied(cell))
                );
                let in_place = area
                    .cells()
                    .filter(|&cell| occupant(cell).is_some_and(|id| scene.cell(id) == cell));
                assert_eq!(
                    in_place.count(),
                    tiles.board_info(scene.board).unwrap().actor_count
                );
            }
        }
    }
    assert!(
        kinds.len() >= 12,
        "the games had only these kinds of event: {kinds:?}"
    );
}

/// An enemy whose idle behaviour is the host's never rests, so it shows what resting must not change.
#[test]
fn resting_changes_no_event() {
    for seed in 0..20 {
        let [resting, wakeful] = [0, EnemyState::IDLE.bit()].map(|host_states| {
            let (mut scene, mut draws) = (empty_scene(seed), Draws::new(seed));
            let (board, area) = (scene.board, scene.map().area());
            for _ in 0..14 {
                let def = TileEnemyDef {
                    detection: Range::square(4),
                    host_states,
                    ..random_def(&mut draws)
                };
                scene
                    .tiles()
                    .add_enemy(board, random_cell(&mut draws, area), &def)
                    .ok();
            }
            let mut player = None;
            let play_turn = |_| {
                player.take().map(|player| scene.tiles().remove_actor(player));
                player = scene
                    .tiles()
                    .add_target(board, random_cell(&mut draws, area), &TileTargetDef::default())
                    .ok();
                scene.hosted_turn(|_, _| TurnChoice::BuiltIn)
            };
            (0..100).flat_map(play_turn).collect::<Vec<_>>()
        });
        assert!(resting == wakeful && resting.len() > 20, "seed {seed}");
    }
}
