//! Refusals, extreme inputs, memory and allocation.

use allocation_counter::measure;
use foewise::World;
use foewise::glam::{Quat, Vec3};
use foewise::interact::{InteractRequest, InteractorDef, Tool};
use foewise::limits::{MAX_COORDINATE, MAX_LENGTH};
use foewise::spatial::{Cast, ColliderDef, ColliderMove, ColliderState, Hits, QueryFilter, Region, Shape};
use foewise_testkit::Draws;

use crate::model::Scene;
use crate::{add_interactor, near, sphere};

/// Each way to spoil a definition, after the words that its refusal starts with.
fn faults(good: ColliderDef) -> [(&'static str, ColliderDef); 7] {
    [
        (
            "position is",
            ColliderDef {
                position: Vec3::NAN,
                ..good
            },
        ),
        ("radius is -1", sphere(Vec3::ZERO, -1.0)),
        (
            "size is",
            ColliderDef {
                shape: Shape::Box { size: Vec3::NEG_ONE },
                ..good
            },
        ),
        (
            "rotation is",
            ColliderDef {
                rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 0.0),
                ..good
            },
        ),
        (
            "scale is",
            ColliderDef {
                scale: Vec3::INFINITY,
                ..good
            },
        ),
        (
            "the scaled radius is",
            ColliderDef {
                scale: Vec3::splat(1e6),
                ..sphere(Vec3::ZERO, 1e6)
            },
        ),
        (
            "layer is 32",
            ColliderDef {
                state: ColliderState {
                    layer: 32,
                    ..good.state
                },
                ..good
            },
        ),
    ]
}

#[test]
fn a_batch_with_one_bad_element_names_it_and_changes_nothing() {
    let mut world = World::default();
    let good = ColliderDef::default();
    let id = world.colliders_mut().add(&good).unwrap();
    let before = world.state_hash();
    for (words, bad) in faults(good) {
        let error = world
            .colliders_mut()
            .add_all(&[good, bad], &mut Vec::new())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(&format!("defs[1]: {words}")), "{error}");
        world
            .colliders_mut()
            .set_defs(&[(id, sphere(Vec3::ONE, 2.0)), (id, bad)])
            .unwrap_err();
    }
    let step = |position| ColliderMove {
        collider: id,
        position,
        rotation: Quat::IDENTITY,
    };
    world
        .colliders_mut()
        .move_all(&[step(Vec3::ONE), step(Vec3::NAN)])
        .unwrap_err();
    assert_eq!(world.state_hash(), before);
}

#[test]
fn the_largest_and_smallest_inputs_are_answered() {
    let mut scene = Scene::new(1, 300, Vec3::ZERO, Vec3::splat(MAX_COORDINATE * 0.99));
    for radius in [0.0, 1e-30, 1e5, MAX_LENGTH] {
        for _ in 0..20 {
            let position = scene.point();
            scene.add(sphere(position, radius));
        }
    }
    for item in &scene.items[..40] {
        let flat = ColliderDef {
            scale: item.def.scale * Vec3::new(1.0, 0.0, 1.0),
            ..item.def
        };
        scene.world.colliders_mut().set_def(item.id, &flat).unwrap();
    }
    let everything = QueryFilter {
        one_per_owner: false,
        include_disabled: true,
        ..QueryFilter::default()
    };
    let mut hits = Hits::default();
    for _ in 0..50 {
        let (center, end) = (scene.point(), scene.point());
        let colliders = scene.world.colliders();
        for region in [
            Region::Sphere {
                center,
                radius: MAX_LENGTH,
            },
            Region::Capsule {
                start: center,
                end,
                radius: MAX_LENGTH,
            },
            Region::Box {
                center,
                half_extents: Vec3::splat(MAX_LENGTH),
                rotation: Quat::IDENTITY,
            },
        ] {
            colliders.overlap(&region, &everything, &mut hits).unwrap();
            assert_eq!(hits.len(), scene.items.len());
        }
        colliders
            .cast_all(
                &Cast::ray(center, end - center, f32::INFINITY),
                &everything,
                &mut hits,
            )
            .unwrap();
        assert!(hits.iter().all(|hit| hit.distance.is_finite()));
    }
}

#[test]
fn a_million_colliders_take_at_most_256_bytes_each_however_they_are_spread() {
    for (count, half_side) in [(1_000_000, 1000.0), (100_000, 300.0), (100_000, 100_000.0)] {
        let (mut world, mut draws) = (World::default(), Draws::new(1));
        let corner = Vec3::new(half_side, 0.0, half_side);
        let mut last = Vec3::ZERO;
        let memory = measure(|| {
            for _ in 0..count {
                last = draws.point(-corner, corner);
                world.colliders_mut().add(&sphere(last, 0.5)).unwrap();
            }
        });
        let each = memory.bytes_current / count;
        assert!(each <= 256, "{each} bytes each for {count} within {half_side} m");
        assert_eq!(near(&world, last, 0.0)[0].distance, 0.0);
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut scene = Scene::new(2, 2000, Vec3::ZERO, Vec3::new(30.0, 1.0, 30.0));
    let sword = Tool {
        weapon: true,
        range: 2.0,
        ..Tool::default()
    };
    let player = add_interactor(
        &mut scene.world,
        &InteractorDef {
            held: Some(sword),
            ..Default::default()
        },
    );
    let (mut moves, mut hits, mut verdicts) = (Vec::new(), Hits::default(), Vec::new());
    let mut lap = || {
        for frame in 0..60 {
            let rotation = Quat::from_rotation_y(frame as f32 * std::f32::consts::TAU / 60.0);
            moves.clear();
            moves.extend(scene.items.iter().step_by(4).map(|item| ColliderMove {
                collider: item.id,
                position: rotation * item.def.position,
                rotation,
            }));
            let world = &mut scene.world;
            world.colliders_mut().move_all(&moves).unwrap();
            world
                .colliders()
                .nearest(Vec3::ZERO, 10, 50.0, &QueryFilter::default(), &mut hits)
                .unwrap();
            world
                .colliders()
                .cast(
                    &Cast::ray(Vec3::ZERO, rotation * Vec3::Z, 20.0),
                    &QueryFilter::default(),
                )
                .unwrap();
            world.run_interactor(player, &InteractRequest::FOCUS).unwrap();
            world.run_interactor(player, &InteractRequest::PRESS).unwrap();
            world
                .explain_interaction(player, |_| true, &mut verdicts)
                .unwrap();
            world.interactors_mut().drain_events().for_each(drop);
        }
    };
    lap();
    assert_eq!(measure(lap).count_total, 0);
}

#[test]
fn a_crowd_that_travels_far_leaves_no_memory_behind() {
    let (mut world, mut draws) = (World::default(), Draws::new(3));
    let places: Vec<_> = (0..300)
        .map(|_| draws.point(Vec3::ZERO, Vec3::new(20.0, 0.0, 20.0)))
        .collect();
    let ids: Vec<_> = places
        .iter()
        .map(|&place| world.colliders_mut().add(&sphere(place, 0.5)).unwrap())
        .collect();
    let mut travel = |steps: std::ops::Range<u32>| {
        for step in steps {
            for (&id, &place) in ids.iter().zip(&places) {
                world
                    .colliders_mut()
                    .move_to(id, place + Vec3::X * step as f32 * 3.0, Quat::IDENTITY)
                    .unwrap();
            }
        }
    };
    travel(0..200);
    assert!(measure(|| travel(200..2000)).bytes_current <= 1024);
}
