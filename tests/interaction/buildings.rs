//! Scenes that change how the broad phase is laid out: stacked storeys, many large colliders, and rare classes.

use foewise::glam::{Quat, Vec3, vec3};
use foewise::spatial::{
    Capabilities, Cast, ColliderDef, ColliderId, Colliders, Hits, Layers, OwnerDef, QueryFilter, Region, Tag,
};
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

const RARE_LAYER: u32 = 20;
const RARE_TAG: Tag = Tag(20);
const RARE_CAPABILITY: Capabilities = Capabilities(1 << 20);

/// Switches one of the things that make a collider rare, on the collider or on its owner.
fn switch_a_trait(colliders: &mut Colliders, id: ColliderId, draws: &mut Draws) {
    let info = colliders.info(id).unwrap();
    let (mut state, mut owner) = (info.state, colliders.owner_def(info.owner.unwrap()).unwrap());
    match draws.below(5) {
        0 => state.layer ^= RARE_LAYER,
        1 => state.tag.0 ^= RARE_TAG.0,
        2 => state.enabled = draws.chance(0.7),
        3 => owner.tag.0 ^= RARE_TAG.0,
        _ => owner.capabilities.0 ^= RARE_CAPABILITY.0,
    }
    if state == info.state {
        colliders.set_owner_def(info.owner.unwrap(), owner).unwrap();
    } else {
        colliders.set_states(&[(id, state)]).unwrap();
    }
}

fn is_taken(colliders: &Colliders, id: ColliderId, filter: &QueryFilter) -> bool {
    let info = colliders.info(id).unwrap();
    let owner = colliders.owner_def(info.owner.unwrap()).unwrap();
    info.state.enabled
        && filter.layers.contains(info.state.layer)
        && [Tag::NONE, info.state.tag, owner.tag].contains(&filter.tag)
        && owner.capabilities.contains(filter.capabilities)
}

/// Only the first six colliders are ever rare, so what a search should find can be read from them.
#[test]
fn wide_searches_for_rare_things_follow_every_kind_of_edit() {
    let (mut world, mut draws) = (World::default(), Draws::new(4));
    let mut ids = Vec::new();
    for _ in 0..1500 {
        let mut def = sphere(draws.point(Vec3::ZERO, vec3(150.0, 0.0, 150.0)), 1.9);
        def.owner = world.colliders_mut().add_owner(OwnerDef::default()).ok();
        ids.push(world.colliders_mut().add(&def).unwrap());
    }
    let mut filters = [QueryFilter::default(); 3];
    filters[0].layers = Layers::only(RARE_LAYER);
    filters[1].tag = RARE_TAG;
    filters[2].capabilities = RARE_CAPABILITY;
    let (center, radius) = (vec3(-10.0, 0.0, -10.0), 500.0);
    let (mut snapshot, mut hits, mut found) = (Vec::new(), Hits::default(), 0);
    for step in 0..100 {
        let id = draws.pick(&ids[..6]);
        switch_a_trait(world.colliders_mut(), id, &mut draws);
        match step % 25 {
            10 => world.save(&mut snapshot),
            20 => world.restore(&snapshot).unwrap(),
            _ => {}
        }
        let colliders = world.colliders();
        let towards = colliders.info(id).unwrap().position - center;
        for filter in &filters {
            let mut expected = ids[..6].to_vec();
            expected.retain(|&id| is_taken(colliders, id, filter));
            found += expected.len();

            colliders
                .overlap(&Region::Sphere { center, radius }, filter, &mut hits)
                .unwrap();
            let mut overlapped: Vec<_> = hits.iter().map(|hit| hit.collider).collect();
            overlapped.sort_by_key(|id| id.index());
            assert_eq!(overlapped, expected, "step {step}");

            colliders
                .cast_all(&Cast::ray(center, towards, f32::INFINITY), filter, &mut hits)
                .unwrap();
            assert_eq!(hits.iter().any(|hit| hit.collider == id), expected.contains(&id));
        }
    }
    assert!(found > 200, "{found}");
}
