//! Targets whose nearest point is hidden.

use foewise::World;
use foewise::glam::{Vec3, vec3};
use foewise::interact::{Choice, InteractRequest, InteractorDef, Rule, Tool};
use foewise::spatial::{Capabilities, ColliderMeshDef, Layers};

use crate::model::{Item, Scene, TOLERANCE};
use crate::{add_bush, add_interactor, add_mesh_collider, cuboid, sphere};

const RANGE: f32 = 1.5;

fn blocked_by_everything(range: f32) -> InteractorDef {
    InteractorDef {
        hand: Tool {
            range,
            ..Tool::default()
        },
        blocking_layers: Layers::ALL,
        ..InteractorDef::default()
    }
}

fn preview(world: &mut World, range: f32) -> Option<Choice> {
    let player = add_interactor(world, &blocked_by_everything(range));
    world.run_interactor(player, &InteractRequest::PREVIEW).unwrap()
}

#[test]
fn a_chest_is_reached_over_a_fence_only_if_that_part_is_in_range() {
    let mut world = World::default();
    add_bush(&mut world, cuboid(vec3(0.0, 0.5, 0.85), vec3(1.0, 1.0, 0.5)));
    let fence = cuboid(vec3(0.0, 0.2, 0.5), vec3(5.0, 0.4, 0.02));
    world.colliders_mut().add(&fence).unwrap();

    // The lowest part that shows is 0.49 m up and 0.77 m away.
    assert_eq!(preview(&mut world, 0.75), None);
    let choice = preview(&mut world, 0.8).unwrap();
    assert!(choice.point.y > 0.48 && choice.point.length() <= 0.8);
    assert_eq!(choice.normal, Vec3::NEG_Z);
}

#[test]
fn a_gap_between_planks_is_found_wherever_it_is() {
    for step in -10..=10 {
        for (gap, is_found) in [(0.03, true), (0.0, false)] {
            let mut world = World::default();
            add_bush(&mut world, cuboid(Vec3::Z, vec3(1.0, 1.0, 0.4)));
            for side in [-1.0, 1.0] {
                let x = 0.027 * step as f32 + side * (1.0 + 0.5 * gap);
                let plank = cuboid(vec3(x, 0.0, 0.6), vec3(2.0, 4.0, 0.01));
                world.colliders_mut().add(&plank).unwrap();
            }
            assert_eq!(preview(&mut world, RANGE).is_some(), is_found, "{step}");
        }
    }
}

#[test]
fn a_mesh_hides_only_what_is_behind_its_triangles() {
    for (top, is_found) in [(3.0, false), (0.2, true)] {
        let mut world = World::default();
        add_bush(&mut world, sphere(Vec3::Z, 0.4));
        let corners = [(-3.0, -3.0), (3.0, -3.0), (3.0, top), (-3.0, top)];
        let wall = ColliderMeshDef {
            vertices: &corners.map(|(x, y)| vec3(x, y, 0.55)),
            indices: &[0, 1, 2, 0, 2, 3],
            convex: false,
        };
        add_mesh_collider(&mut world, &wall).unwrap();
        assert_eq!(preview(&mut world, RANGE).is_some(), is_found);
    }
}

#[test]
fn nothing_is_reached_under_a_wall_that_stands_on_the_floor() {
    let mut world = World::default();
    add_bush(&mut world, sphere(Vec3::Z * 0.8, 0.4));
    let wall = cuboid(vec3(0.0, 1.5, 0.3), vec3(5.0, 3.0, 0.1));
    world.colliders_mut().add(&wall).unwrap();
    assert_eq!(preview(&mut world, RANGE), None);
}

/// How far a ray from the eye goes to the target, if no other owner's collider comes first by `margin`.
fn clear_entry(scene: &Scene, target: &Item, direction: Vec3, margin: f32) -> Option<f32> {
    let eye = Vec3::Y * 0.005;
    let depth = target.entry(eye, direction)?;
    let is_other = |item: &&Item| item.def.state.enabled && item.def.owner != target.def.owner;
    let mut entries = scene
        .items
        .iter()
        .filter(is_other)
        .filter_map(|item| item.entry(eye, direction));
    entries.all(|entry| entry > depth + margin).then_some(depth)
}

#[test]
fn whatever_brute_force_sees_plainly_is_found() {
    const RAYS: usize = 1500;
    let mut found_in_part = 0;
    for seed in 0..200 {
        let mut scene = Scene::new(seed, 14, Vec3::ZERO, Vec3::splat(1.8));
        if scene.items.iter().any(|item| item.distance(Vec3::ZERO) < 0.05) {
            continue;
        }
        let anything = Rule {
            capabilities: Capabilities::NONE,
            ..Rule::default()
        };
        let interactors = scene.world.interactors_mut();
        let player = interactors
            .add(&blocked_by_everything(RANGE), &[anything])
            .unwrap();
        let mut choices = Vec::new();
        scene
            .world
            .interactor_choices(player, &InteractRequest::PREVIEW, &mut choices)
            .unwrap();

        let directions: Vec<_> = (0..RAYS).map(|_| scene.draws.rotation() * Vec3::Z).collect();
        let is_owned = |item: &&Item| item.def.state.enabled && item.def.owner.is_some();
        for target in scene.items.iter().filter(is_owned) {
            match choices.iter().find(|choice| choice.owner == target.def.owner) {
                Some(choice) if choice.collider == Some(target.id) => {
                    assert!(choice.point.length() <= RANGE + TOLERANCE, "seed {seed}");
                    assert!(target.distance(choice.point) < TOLERANCE, "seed {seed}");
                    found_in_part += usize::from(choice.point.length() > choice.distance + TOLERANCE);
                }
                None if target.distance(Vec3::ZERO) < RANGE => {
                    let entries = directions
                        .iter()
                        .filter_map(|&to| clear_entry(&scene, target, to, TOLERANCE));
                    let seen = entries.filter(|&depth| depth < RANGE - TOLERANCE).count();
                    assert!(seen <= 1, "seed {seed}: {seen} rays see what was not found");
                }
                _ => {}
            }
        }
    }
    assert!(found_in_part > 15, "{found_in_part}");
}
