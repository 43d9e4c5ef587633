//! Obstacles that would cut a navmesh into too many pieces.

use foewise::glam::{Quat, Vec3, vec3};
use foewise::limits::{MAX_OBSTACLE_CUTS, MAX_OBSTACLES};
use foewise::navmesh::{AreaMask, MeshId, ObstacleDef};
use foewise::{Result, World};
use foewise_testkit::Draws;

use crate::refusals::assert_refused;
use crate::{add_room, capped_world};

const SIDE: f32 = 4000.0;

/// Walls across the whole room, `count` each way.
fn lattice(count: usize) -> Vec<ObstacleDef> {
    let crossing = |line| {
        let (offset, middle) = (SIDE * (line as f32 + 0.5) / count as f32, SIDE / 2.0);
        [
            ObstacleDef::cuboid(vec3(offset, 1.0, middle), vec3(0.1, 2.0, SIDE)),
            ObstacleDef::cuboid(vec3(middle, 1.0, offset), vec3(SIDE, 2.0, 0.1)),
        ]
    };
    (0..count).flat_map(crossing).collect()
}

fn polygon_count(world: &World, mesh: MeshId) -> Result<usize> {
    Ok(world.navmeshes().get(mesh)?.polygon_count())
}

#[test]
fn a_dense_lattice_of_walls_is_refused_however_it_comes_about() -> Result<()> {
    let world = &mut capped_world();
    let mesh = add_room(world, SIDE)?;
    let (walls, whole) = (lattice(2000), polygon_count(world, mesh)?);
    assert_refused(world, MAX_OBSTACLE_CUTS, |world| {
        world.add_obstacles(&walls, drop)
    });

    let mut ids = Vec::new();
    let stored = vec![ObstacleDef::cuboid(Vec3::splat(-100.0), Vec3::ONE); walls.len()];
    world.add_obstacles(&stored, |id| ids.push(id))?;
    let moves: Vec<_> = ids.into_iter().zip(walls.iter().copied()).collect();
    assert_refused(world, MAX_OBSTACLE_CUTS, |world| world.set_obstacle_defs(&moves));
    assert_eq!(polygon_count(world, mesh)?, whole);

    world.remove_mesh(mesh)?;
    world.set_obstacle_defs(&moves)?;
    assert_refused(world, MAX_OBSTACLE_CUTS, |world| add_room(world, SIDE));
    Ok(())
}

#[test]
fn meshes_share_the_limit_and_a_full_world_can_be_restored_and_cleared() -> Result<()> {
    let world = &mut capped_world();
    let mesh = add_room(world, SIDE)?;
    let (mut ids, whole) = (Vec::new(), polygon_count(world, mesh)?);
    world.add_obstacles(&lattice(350), |id| ids.push(id))?;
    assert_eq!(world.navmeshes().get(mesh)?.island_count(), 351 * 351);
    assert!((0..4).any(|_| add_room(world, SIDE).is_err()));
    assert_refused(world, MAX_OBSTACLE_CUTS, |world| add_room(world, SIDE));

    let (mut snapshot, pieces) = (Vec::new(), polygon_count(world, mesh)?);
    world.save(&mut snapshot);
    world.remove_obstacles(&ids)?;
    assert_eq!(polygon_count(world, mesh)?, whole);
    world.restore(&snapshot)?;
    assert_eq!(polygon_count(world, mesh)?, pieces);
    Ok(())
}

#[test]
fn the_most_obstacles_fit_on_several_meshes_and_take_no_other_ground() -> Result<()> {
    const ROW: usize = MAX_OBSTACLES.isqrt();
    let (world, mut draws) = (&mut capped_world(), Draws::new(1));
    let places = (0..MAX_OBSTACLES).map(|index| vec3((index % ROW) as f32, 0.0, (index / ROW) as f32) * 4.0);
    let tree = |place| ObstacleDef {
        rotation: Quat::from_rotation_y(draws.between(0.0, 6.3)),
        ..ObstacleDef::cuboid(place, Vec3::ONE)
    };
    world.add_obstacles(&places.clone().map(tree).collect::<Vec<_>>(), drop)?;
    for _ in 0..3 {
        let mesh = add_room(world, 4.0 * ROW as f32)?;
        let mesh = world.navmeshes().get(mesh)?;
        let is_free = |point| mesh.nearest(point, 0.01, AreaMask::ALL).is_some();
        assert!(
            places
                .clone()
                .all(|place| !is_free(place) && is_free(place + vec3(2.0, 0.0, 2.0)))
        );
    }
    Ok(())
}
