//! Scenes that change how the broad phase is laid out: stacked storeys, many large colliders, and rare classes.

use foewise::glam::{Quat, Vec3, vec3};
use foewise::spatial::{Capabilities, Cast, ColliderDef, Hits, Layers, OwnerDef, QueryFilter, Region, Tag};
use foewise::{Id, World};
use foewise_testkit::Draws;

use crate::model::Scene;
use crate::queries::exercise;
use crate::{cuboid, sphere};

#[test]
fn queries_agree_with_the_model_in_a_tower_of_floors_and_walls() {
    for (seed, origin) in [(1, Vec3::ZERO), (2, vec3(5000.0, 200.0, -5000.0))] {
        let mut scene = Scene::new(seed, 700, origin, vec3(12.0, 20.0, 12.0));
        for _ in 0..200 {
            let size = scene.draws.pick(&[vec3(9.0, 0.2, 9.0), vec3(12.0, 3.0, 0.2)]);
            let rotation = Quat::from_rotation_y(scene.draws.pick(&[0.0, 0.0, 0.7]));
            let position = scene.point();
            scene.add(ColliderDef {
                rotation,
                ..cuboid(position, size)
            });
        }
        let (overlaps, casts) = exercise(&mut scene, 25);
        assert!(overlaps > 10 && casts > 10);
    }
}

#[test]
fn a_floor_that_is_stood_on_its_edge_is_found_at_its_new_height() {
    let mut world = World::default();
    let floors = (0..300).map(|storey| cuboid(Vec3::Y * storey as f32 * 0.1, vec3(14.0, 0.05, 14.0)));
    let ids: Vec<_> = floors
        .map(|def| world.colliders_mut().add(&def).unwrap())
        .collect();
    let upright = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    world
        .colliders_mut()
        .move_to(ids[299], Vec3::Y * 29.9, upright)
        .unwrap();

    let ray = Cast::ray(vec3(0.0, 36.5, -3.0), Vec3::Z, 6.0);
    let hit = world.colliders().cast(&ray, &QueryFilter::default()).unwrap();
    assert_eq!(hit.map(|hit| hit.collider), Some(ids[299]));
}

/// Only the first six colliders are ever rare, so what a search should find can be read from them.
#[test]
fn wide_searches_for_rare_things_follow_every_kind_of_edit() {
    const RARE_LAYER: u32 = 20;
    let (rare_tag, rare_capability) = (Tag::named("Chest"), Capabilities(1 << 20));
    let (mut world, mut draws) = (World::default(), Draws::new(4));
    let mut ids = Vec::new();
    for _ in 0..1500 {
        let owner = world.colliders_mut().add_owner(OwnerDef::default()).ok();
        let position = draws.point(Vec3::ZERO, vec3(150.0, 0.0, 150.0));
        let def = ColliderDef {
            owner,
            ..sphere(position, 1.9)
        };
        ids.push(world.colliders_mut().add(&def).unwrap());
    }
    let filters = [
        QueryFilter::layers(Layers::only(RARE_LAYER)),
        QueryFilter {
            tag: rare_tag,
            ..QueryFilter::default()
        },
        QueryFilter {
            capabilities: rare_capability,
            ..QueryFilter::default()
        },
    ];
    let everywhere = Region::Sphere {
        center: Vec3::ZERO,
        radius: 500.0,
    };
    let (mut snapshot, mut hits, mut found) = (Vec::new(), Hits::default(), 0);
    for step in 0..100 {
        let id = draws.pick(&ids[..6]);
        let info = world.colliders().info(id).unwrap();
        let mut state = info.state;
        let mut owner = world.colliders().owner_def(info.owner.unwrap()).unwrap();
        match draws.below(5) {
            0 => state.layer ^= RARE_LAYER,
            1 => state.tag.0 ^= rare_tag.0,
            2 => state.enabled = draws.chance(0.7),
            3 => owner.tag.0 ^= rare_tag.0,
            _ => owner.capabilities.0 ^= rare_capability.0,
        }
        if state == info.state {
            world
                .colliders_mut()
                .set_owner_def(info.owner.unwrap(), owner)
                .unwrap();
        } else {
            world.colliders_mut().set_states(&[(id, state)]).unwrap();
        }
        match step % 25 {
            10 => world.save(&mut snapshot),
            20 => world.restore(&snapshot).unwrap(),
            _ => {}
        }

        let colliders = world.colliders();
        let taken_by = |filter: &QueryFilter| -> Vec<_> {
            let is_taken = |&id: &_| {
                let info = colliders.info(id).unwrap();
                let owner = colliders.owner_def(info.owner.unwrap()).unwrap();
                info.state.enabled
                    && filter.layers.contains(info.state.layer)
                    && [Tag::NONE, info.state.tag, owner.tag].contains(&filter.tag)
                    && owner.capabilities.contains(filter.capabilities)
            };
            ids[..6].iter().copied().filter(is_taken).collect()
        };
        for filter in &filters {
            colliders.overlap(&everywhere, filter, &mut hits).unwrap();
            let mut overlapped: Vec<_> = hits.iter().map(|hit| hit.collider).collect();
            overlapped.sort_by_key(|id| id.index());
            assert_eq!(overlapped, taken_by(filter), "step {step}");
            found += overlapped.len();

            let origin = vec3(-10.0, 0.0, -10.0);
            let ray = Cast::ray(origin, info.position - origin, f32::INFINITY);
            colliders.cast_all(&ray, filter, &mut hits).unwrap();
            assert_eq!(
                hits.iter().any(|hit| hit.collider == id),
                overlapped.contains(&id)
            );
        }
    }
    assert!(found > 200, "{found}");
}
