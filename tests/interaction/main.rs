//! Colliders and interaction, against a brute-force model whose geometry is parry's.

mod aim;
mod arcs;
mod bounds;
mod buildings;
mod geometry;
mod holds;
mod model;
mod partial_view;
mod queries;
mod saving;
mod seams;
mod sequence;
mod triggers;

use foewise::World;
use foewise::glam::Vec3;
use foewise::interact::{InteractorDef, InteractorId, StandardRules};
use foewise::spatial::{
    Capabilities, ColliderDef, ColliderId, ColliderMeshDef, Hit, Hits, Layers, OwnerDef, QueryFilter, Region,
    Shape, Tag,
};

const ARCHITECTURE: u32 = 3;

fn sphere(position: Vec3, radius: f32) -> ColliderDef {
    ColliderDef {
        shape: Shape::Sphere { radius },
        position,
        ..ColliderDef::default()
    }
}

fn cuboid(position: Vec3, size: Vec3) -> ColliderDef {
    ColliderDef {
        shape: Shape::Box { size },
        position,
        ..ColliderDef::default()
    }
}

fn add_bush(world: &mut World, def: ColliderDef) -> ColliderId {
    let bush = OwnerDef {
        tag: Tag::named("Gather"),
        capabilities: Capabilities::INTERACTABLE,
        carrier: None,
    };
    let owner = world.colliders_mut().add_owner(bush).unwrap();
    world
        .colliders_mut()
        .add(&ColliderDef {
            owner: Some(owner),
            ..def
        })
        .unwrap()
}

/// Loads a mesh, and adds one collider of it at the origin.
fn add_mesh_collider(world: &mut World, mesh: &ColliderMeshDef) -> foewise::Result<ColliderId> {
    let shape = Shape::Geometry(world.colliders_mut().add_mesh(mesh)?);
    world.colliders_mut().add(&ColliderDef {
        shape,
        ..ColliderDef::default()
    })
}

fn near(world: &World, center: Vec3, radius: f32) -> Vec<Hit> {
    let mut hits = Hits::default();
    world
        .colliders()
        .overlap(
            &Region::Sphere { center, radius },
            &QueryFilter::default(),
            &mut hits,
        )
        .unwrap();
    hits.to_vec()
}

fn add_interactor(world: &mut World, def: &InteractorDef) -> InteractorId {
    let standard = StandardRules {
        architecture_layers: Layers::only(ARCHITECTURE),
        ..StandardRules::default()
    };
    world.interactors_mut().add(def, &standard.rules()).unwrap()
}
