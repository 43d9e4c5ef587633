//! Meshes and heightfields as games really have them.

use foewise::glam::Vec3;
use foewise::spatial::{Cast, ColliderDef, ColliderMeshDef, HeightfieldDef, QueryFilter, Shape};
use foewise::{ErrorKind, World};
use foewise_testkit::Draws;

use crate::{add_mesh_collider, near};

fn world_with(vertices: &[Vec3], indices: &[u32], convex: bool) -> foewise::Result<World> {
    let mut world = World::default();
    add_mesh_collider(
        &mut world,
        &ColliderMeshDef {
            vertices,
            indices,
            convex,
        },
    )?;
    Ok(world)
}

fn distance(world: &World, point: Vec3) -> f32 {
    near(world, point, 100.0)[0].distance
}

#[test]
fn a_hull_of_repeated_and_coplanar_points_is_the_cube_that_they_fill() {
    let mut draws = Draws::new(1);
    let lattice: Vec<_> = (0..100_000)
        .map(|_| draws.point(Vec3::ZERO, Vec3::splat(4.0)).round())
        .collect();
    let world = world_with(&lattice, &[], true).unwrap();
    assert_eq!(distance(&world, Vec3::new(0.1, 3.9, 2.0)), 0.0);
    assert_eq!(distance(&world, Vec3::new(7.0, 8.0, 2.5)), 5.0);
}

#[test]
fn a_flat_hull_fills_its_outline_and_has_no_inside() {
    let corners = [
        Vec3::ZERO,
        Vec3::X * 4.0,
        Vec3::new(4.0, 0.0, 4.0),
        Vec3::new(2.0, 0.0, 1.0),
        Vec3::Z * 4.0,
    ];
    let world = world_with(&corners, &[], true).unwrap();
    for height in [-1.0, 1.0] {
        assert_eq!(distance(&world, Vec3::new(2.0, height, 3.5)), 1.0);
    }
}

#[test]
fn a_round_hull_is_simplified_by_little() {
    let mut draws = Draws::new(2);
    let ball: Vec<_> = (0..5000).map(|_| draws.rotation() * Vec3::Z).collect();
    let world = world_with(&ball, &[], true).unwrap();
    assert!(ball.iter().take(500).all(|&point| distance(&world, point) < 0.03));
}

#[test]
fn no_ray_slips_between_triangles() {
    let mut draws = Draws::new(3);
    let rim = (0..12).map(|step| {
        foewise::glam::Quat::from_rotation_y(step as f32 * std::f32::consts::TAU / 12.0) * Vec3::X
    });
    let vertices: Vec<_> = rim.chain([Vec3::ZERO]).collect();
    let indices: Vec<_> = (0..12).flat_map(|step| [12, step, (step + 1) % 12]).collect();
    let world = world_with(&vertices, &indices, false).unwrap();
    for _ in 0..5000 {
        let on_an_edge = draws.pick(&vertices) * draws.between(0.0, 0.9);
        let origin = draws.point(Vec3::new(-50.0, 10.0, -50.0), Vec3::splat(50.0));
        let ray = Cast::ray(origin, on_an_edge - origin, f32::INFINITY);
        assert!(
            world
                .colliders()
                .cast(&ray, &QueryFilter::default())
                .unwrap()
                .is_some(),
            "{ray:?}"
        );
    }
}

#[test]
fn triangles_without_area_are_harmless() {
    let world = world_with(&[Vec3::ZERO, Vec3::X, Vec3::X * 2.0], &[0, 0, 0, 0, 1, 2], false).unwrap();
    assert_eq!(distance(&world, Vec3::new(1.5, 3.0, 4.0)), 5.0);
}

#[test]
fn unsound_geometry_is_refused_with_the_cause() {
    let line = [Vec3::ZERO, Vec3::X, Vec3::X * 2.0];
    let refusal = |vertices: &[Vec3], indices: &[u32], convex| {
        world_with(vertices, indices, convex).err().unwrap().to_string()
    };
    assert!(refusal(&line, &[0, 1, 3], false).contains("indices[2]: the index is 3"));
    assert!(refusal(&line, &[0, 1], false).contains("multiple of 3"));
    assert!(refusal(&[Vec3::NAN], &[0, 0, 0], false).contains("vertices[0]"));
    for vertices in [&line[..], &[Vec3::ONE; 100_000], &[]] {
        assert!(refusal(vertices, &[], true).contains("one line"));
    }
    let short = HeightfieldDef {
        columns: 3,
        rows: 3,
        heights: &[0.0; 8],
        solid_cells: &[],
        size: Vec3::ONE,
    };
    let error = World::default()
        .colliders_mut()
        .add_heightfield(&short)
        .unwrap_err();
    assert_eq!(error.to_string(), "the length of heights is 8, but must be 9");
}

#[test]
fn geometry_cannot_be_removed_while_a_collider_uses_it() {
    let mut world = World::default();
    let colliders = world.colliders_mut();
    let mesh = colliders
        .add_mesh(&ColliderMeshDef {
            vertices: &Vec3::AXES,
            indices: &[0, 1, 2],
            convex: false,
        })
        .unwrap();
    let user = colliders
        .add(&ColliderDef {
            shape: Shape::Geometry(mesh),
            ..ColliderDef::default()
        })
        .unwrap();
    assert_eq!(
        colliders.remove_geometry(mesh).unwrap_err().kind(),
        ErrorKind::WrongState
    );
    colliders.set_def(user, &ColliderDef::default()).unwrap();
    colliders.remove_geometry(mesh).unwrap();
}
