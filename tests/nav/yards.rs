//! A scene with a little of everything, which the tests in `tests/steady` share.

use foewise::World;
use foewise::crowd::{AgentDef, AgentPlacement, Movement};
use foewise::glam::{Vec3, vec3};
use foewise::nav_enemy::{NavEnemyDef, Temperament};
use foewise::navmesh::{LinkDef, MeshId};
use foewise_testkit::Draws;

/// Two yards with a gate between them, and an island.
pub const YARDS: &[[f32; 4]] = &[
    [-40.0, -30.0, -1.0, 30.0],
    [-1.0, -2.0, 1.0, 2.0],
    [1.0, -30.0, 40.0, 30.0],
    [43.0, -5.0, 55.0, 5.0],
];
pub const ON_THE_ISLAND: Vec3 = vec3(43.5, 0.0, 0.0);

/// Adds a link to the island, and enemies of every kind.
pub fn fill_yards(world: &mut World, mesh: MeshId, count: u32) {
    let jump = LinkDef::new(mesh, vec3(39.5, 0.0, 0.0), ON_THE_ISLAND);
    world.add_link(&jump).unwrap();
    let mut draws = Draws::new(11);
    for index in 0..count {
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
        let position = draws.point(vec3(-40.0, 0.0, -30.0), vec3(55.0, 0.0, 30.0));
        let mut placement = AgentPlacement::on(mesh, position);
        if index % 97 == 0 {
            placement.movement = Movement::Host;
        }
        world.add_nav_enemy(&body, &def, placement).unwrap();
    }
}
