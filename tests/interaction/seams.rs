//! Levels that are snapped together from tiles, where rays run exactly along faces and edges.

use std::f32::consts::FRAC_PI_2;

use foewise::World;
use foewise::glam::{Quat, Vec3};
use foewise::interact::{InteractRequest, InteractorDef};
use foewise::spatial::{
    Capabilities, Cast, CastHit, ColliderDef, ColliderMeshDef, Layers, OwnerDef, QueryFilter, Shape, Tag,
};
use foewise_testkit::Draws;

use crate::add_interactor;

const CUBE_INDICES: [u32; 36] = [
    0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7,
    5,
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cube {
    Box,
    Hull,
    Mesh,
}

/// Four by four cubes, each turned and mirrored in its own way, with their tops at a height of zero.
fn tiled_floor(cube: Cube, draws: &mut Draws) -> World {
    let mut world = World::default();
    let corner = |bits: u32| Vec3::from_array([0, 1, 2].map(|axis| (bits >> axis & 1) as f32)) - 0.5;
    let mesh = ColliderMeshDef {
        vertices: &[0, 1, 2, 3, 4, 5, 6, 7].map(corner),
        indices: &CUBE_INDICES,
        convex: cube == Cube::Hull,
    };
    let shape = match cube {
        Cube::Box => Shape::Box { size: Vec3::ONE },
        Cube::Hull | Cube::Mesh => Shape::Geometry(world.colliders_mut().add_mesh(&mesh).unwrap()),
    };
    for at in 0..16 {
        let [yaw, pitch] = [(); 2].map(|()| FRAC_PI_2 * draws.below(4) as f32);
        let tile = ColliderDef {
            shape,
            position: Vec3::new((at % 4) as f32 + 0.5, -0.5, (at / 4) as f32 + 0.5),
            rotation: Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch),
            scale: Vec3::new(draws.pick(&[1.0, -1.0]), 1.0, 1.0),
            ..ColliderDef::default()
        };
        world.colliders_mut().add(&tile).unwrap();
    }
    world
}

fn hit_between(world: &World, from: Vec3, towards: Vec3) -> CastHit {
    let ray = Cast::ray(from, towards - from, f32::INFINITY);
    let hit = world.colliders().cast(&ray, &QueryFilter::default()).unwrap();
    hit.unwrap_or_else(|| panic!("{ray:?} hit nothing"))
}

#[test]
fn no_ray_slips_between_tiles() {
    let mut draws = Draws::new(1);
    for cube in [Cube::Box, Cube::Hull, Cube::Mesh].repeat(30) {
        let world = tiled_floor(cube, &mut draws);
        for _ in 0..30 {
            let [x, z] = [(); 2].map(|()| draws.pick(&[1.0, 1.5, 2.0, 3.0]));
            let [dx, dz] = [(); 2].map(|()| draws.pick(&[0.0, 0.0, 2.0, -2.0]));
            let spot = Vec3::new(x, 0.0, z);
            let hit = hit_between(&world, spot + Vec3::new(dx, 2.0, dz), spot);
            assert!(hit.point.distance(spot) < 1.0e-3, "{cube:?} {hit:?}");
            if cube == Cube::Box && (dx, dz) == (0.0, 0.0) {
                assert!(hit.normal.y > 0.99, "{hit:?}");
            }
        }
    }
}

#[test]
fn a_box_without_thickness_faces_the_ray() {
    let (mut world, mut draws) = (World::default(), Draws::new(2));
    let pane = ColliderDef {
        shape: Shape::Box {
            size: Vec3::new(4.0, 4.0, 0.0),
        },
        ..ColliderDef::default()
    };
    world.colliders_mut().add(&pane).unwrap();
    for side in [1.0, -1.0].repeat(50) {
        let from = draws.point(Vec3::ONE, Vec3::splat(9.0)) * side;
        assert_eq!(hit_between(&world, from, Vec3::ZERO).normal, Vec3::Z * side);
    }
}

#[test]
fn a_tiled_floor_does_not_block_an_interactor_whose_pivot_is_on_it() {
    let mut draws = Draws::new(3);
    for cube in [Cube::Box, Cube::Hull, Cube::Mesh].repeat(30) {
        let mut world = tiled_floor(cube, &mut draws);
        let owner = OwnerDef {
            tag: Tag::named("Gather"),
            capabilities: Capabilities::INTERACTABLE,
            carrier: None,
        };
        let (height, z) = (draws.between(0.3, 1.5), draws.between(1.0, 3.0));
        let basket = ColliderDef {
            shape: Shape::Box {
                size: Vec3::new(0.4, height, 0.4),
            },
            position: Vec3::new(2.5, height / 2.0, z),
            owner: Some(world.colliders_mut().add_owner(owner).unwrap()),
            ..ColliderDef::default()
        };
        world.colliders_mut().add(&basket).unwrap();
        let def = InteractorDef {
            position: Vec3::new(1.8, 0.0, z),
            blocking_layers: Layers::ALL,
            ..InteractorDef::default()
        };
        let player = add_interactor(&mut world, &def);
        let choice = world.run_interactor(player, &InteractRequest::PREVIEW).unwrap();
        assert!(choice.is_some(), "{cube:?}");
    }
}
