//! Ticks of enough nav enemies to be spread over threads.

use std::ops::Range;

use foewise::World;
use foewise::crowd::{AgentDef, AgentPlacement, Movement, NavTargetDef};
use foewise::glam::{Vec3, vec3};
use foewise::nav_enemy::{NavEnemyDef, Temperament};
use foewise::navmesh::{LinkDef, MeshDef, MeshId, Triangles};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::assert_allocates_nothing;

const HORDE: u32 = 1200;
const STEP: f32 = 1.0 / 30.0;
const ON_THE_ISLAND: Vec3 = vec3(43.5, 0.0, 0.0);

/// Two yards with a gate between them, and an island.
fn add_yards(world: &mut World) -> MeshId {
    let soup = Soup::floors(&[
        [-40.0, -30.0, -1.0, 30.0],
        [-1.0, -2.0, 1.0, 2.0],
        [1.0, -30.0, 40.0, 30.0],
        [43.0, -5.0, 55.0, 5.0],
    ]);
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
    let jump = LinkDef::new(mesh, vec3(39.5, 0.0, 0.0), ON_THE_ISLAND);
    world.add_link(&jump).unwrap();
    add_enemies_of_every_kind(&mut world, mesh);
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

fn add_enemies_of_every_kind(world: &mut World, mesh: MeshId) {
    let mut draws = Draws::new(11);
    for index in 0..HORDE {
        let def = NavEnemyDef {
            temperament: Temperament::from_repr(index % 8).unwrap_or(Temperament::Aggressive),
            detect_distance: draws.pick(&[5.0, 20.0, 200.0]),
            wind_up: draws.pick(&[0.0, 0.4]),
            ..NavEnemyDef::default()
        };
        let body = AgentDef {
            radius: if index % 50 == 0 { 1.2 } else { 0.5 },
            ..AgentDef::default()
        };
        let mut placement = somewhere_in_the_yards(mesh, &mut draws);
        if index % 97 == 0 {
            placement.movement = Movement::Host;
        }
        world.add_nav_enemy(&body, &def, placement).unwrap();
    }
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
