//! Ticks of enough nav enemies to be spread over threads.

use std::ops::Range;

use foewise::World;
use foewise::crowd::{AgentDef, AgentPlacement, NavTargetDef};
use foewise::glam::{Vec3, vec3};
use foewise::nav_enemy::{AttackDef, AttackKind, NavEnemyDef};
use foewise::navmesh::{MeshDef, MeshId, ObstacleDef, Triangles};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::assert_allocates_nothing;
use crate::yards::{ON_THE_ISLAND, YARDS, fill_yards};

const HORDE: u32 = 1200;
const STEP: f32 = 1.0 / 30.0;

pub fn add_yards(world: &mut World) -> MeshId {
    let soup = Soup::floors(YARDS);
    let triangles = Triangles {
        vertices: &soup.vertices,
        indices: &soup.indices,
        areas: &[],
    };
    world.add_mesh(&MeshDef::default(), triangles).unwrap()
}

fn somewhere_in_the_yards(mesh: MeshId, draws: &mut Draws) -> AgentPlacement {
    AgentPlacement::on(mesh, draws.point(vec3(-40.0, 0.0, -30.0), vec3(40.0, 0.0, 30.0)))
}

/// Gives the number of events.
fn tick(world: &mut World) -> usize {
    world.tick(STEP).unwrap();
    world.drain_nav_events().count()
}

pub fn busy(mut world: World) {
    let mesh = add_yards(&mut world);
    fill_yards(&mut world, mesh, HORDE);
    let player = world.add_nav_target(&NavTargetDef::at(Vec3::ZERO)).unwrap();
    let mut play = |ticks: Range<u32>| {
        let mut events = 0;
        for number in ticks {
            let position = vec3(20.0 - 0.1 * (number % 100) as f32, 0.0, 1.5);
            world.move_nav_targets(&[(player, position)]).unwrap();
            events += tick(&mut world);
        }
        assert!(events > 100);
    };
    play(0..120);
    assert_allocates_nothing(|| play(120..240));
}

pub fn in_the_background(mut world: World) {
    let mesh = add_yards(&mut world);
    fill_yards(&mut world, mesh, HORDE);
    let mut play = |ticks| {
        for _ in 0..ticks {
            let running = world.start_tick(STEP).unwrap();
            std::thread::yield_now();
            running.finish();
            world.drain_nav_events().for_each(drop);
        }
    };
    play(120);
    assert_allocates_nothing(|| play(30));
}

/// No thread has had to search for what can be reached until the frames that are counted.
pub fn first_island(mut world: World) {
    let mesh = add_yards(&mut world);
    let sentry = NavEnemyDef {
        detect_distance: 200.0,
        min_wander_distance: 0.0,
        max_wander_distance: 0.0,
        ..NavEnemyDef::default()
    };
    let mut draws = Draws::new(12);
    for _ in 0..HORDE {
        let placement = somewhere_in_the_yards(mesh, &mut draws);
        world
            .add_nav_enemy(&AgentDef::default(), &sentry, placement)
            .unwrap();
    }
    let far_away = NavTargetDef::at(Vec3::X * 1000.0);
    let player = world.add_nav_target(&far_away).unwrap();
    let mut stand_at = |position| {
        for _ in 0..30 {
            world.move_nav_targets(&[(player, position)]).unwrap();
            assert_eq!(tick(&mut world), 0);
        }
    };
    stand_at(far_away.position);
    assert_allocates_nothing(|| stand_at(ON_THE_ISLAND));
}

/// Raiders pound at walls that never fall, while archers take turns to shoot over them.
pub fn siege(mut world: World) {
    let mesh = add_yards(&mut world);
    let centre = vec3(20.0, 0.5, 0.0);
    for (offset, size) in [(Vec3::X, vec3(0.3, 1.0, 6.0)), (Vec3::Z, vec3(6.0, 1.0, 0.3))] {
        let walls = [3.0, -3.0].map(|distance| ObstacleDef {
            break_cost: 10.0,
            ..ObstacleDef::cuboid(centre + offset * distance, size)
        });
        world.add_obstacles(&walls, drop).unwrap();
    }
    let limited = NavTargetDef {
        max_attackers: 2,
        ..NavTargetDef::at(centre.with_y(0.0))
    };
    let player = world.add_nav_target(&limited).unwrap();
    let raider = NavEnemyDef {
        breaks_obstacles: true,
        ..NavEnemyDef::default()
    };
    let bow = AttackDef {
        kind: AttackKind::Ranged,
        max_range: 9.0,
        ..AttackDef::default()
    };
    let mut add_raider = |index: usize| {
        let placement = AgentPlacement::on(mesh, vec3(12.0 + index as f32, 0.0, 8.0));
        let enemy = world
            .add_nav_enemy(&AgentDef::default(), &raider, placement)
            .unwrap();
        world.set_nav_enemy_attacks(enemy, &[bow][..index % 2]).unwrap();
        world.set_nav_enemy_target(enemy, Some(player)).unwrap();
        enemy
    };
    let raiders: Vec<_> = (0..12).map(&mut add_raider).collect();
    let mut play = || {
        let mut events = 0;
        for number in 0..150 {
            world.damage_nav_enemy(raiders[number % 12], player, 1.0).unwrap();
            events += tick(&mut world);
        }
        assert!(events > 10);
    };
    play();
    assert_allocates_nothing(play);
}
