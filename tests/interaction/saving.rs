//! Snapshots of colliders and interactors.

use foewise::glam::Vec3;
use foewise::interact::{InteractRequest, InteractorDef, InteractorId, InteractorMove, Tool};
use foewise::spatial::ColliderMeshDef;
use foewise::{ErrorKind, Id, World};
use foewise_testkit::Draws;

use crate::model::Scene;
use crate::{add_interactor, add_mesh_collider, near, sphere};

const EXTENT: Vec3 = Vec3::new(12.0, 1.0, 12.0);

/// Plays on, and returns every answer and the hash at the end.
fn play(world: &mut World, interactor: InteractorId) -> Vec<u64> {
    let (mut draws, mut trace) = (Draws::new(9), Vec::new());
    for _ in 0..200 {
        let position = draws.point(-EXTENT, EXTENT);
        world
            .interactors_mut()
            .move_all(&[InteractorMove {
                interactor,
                position,
                forward: Vec3::Z,
            }])
            .unwrap();
        world
            .run_interactor(
                interactor,
                &draws.pick(&[InteractRequest::FOCUS, InteractRequest::PRESS]),
            )
            .unwrap();
        let hits = near(world, position, 3.0);
        trace.extend(
            hits.iter()
                .flat_map(|hit| [hit.collider.index() as u64, hit.distance.to_bits().into()]),
        );
        if let Some(owner) = hits
            .first()
            .and_then(|hit| hit.owner)
            .filter(|_| draws.chance(0.2))
        {
            world.colliders_mut().remove_owner(owner).unwrap();
        }
        world.colliders_mut().add(&sphere(position, 0.3)).unwrap();
    }
    trace.push(world.state_hash());
    trace
}

#[test]
fn a_restored_world_goes_on_as_an_unbroken_one_does() {
    let mut scene = Scene::new(1, 300, Vec3::ZERO, EXTENT);
    (0..500).for_each(|_| scene.edit());
    let sword = Tool {
        weapon: true,
        ..Tool::default()
    };
    let player = add_interactor(
        &mut scene.world,
        &InteractorDef {
            held: Some(sword),
            ..Default::default()
        },
    );
    scene
        .world
        .run_interactor(player, &InteractRequest::PRESS)
        .unwrap();
    let mut bytes = Vec::new();
    scene.world.save(&mut bytes);
    let unbroken = play(&mut scene.world, player);

    let with_only_the_geometry_in_common = Scene::new(1, 40, Vec3::ONE, EXTENT).world;
    for mut world in [scene.world, with_only_the_geometry_in_common] {
        world.restore(&bytes).unwrap();
        assert_eq!(play(&mut world, player), unbroken);
    }
}

#[test]
fn geometry_is_matched_by_its_content_and_not_stored() {
    let mut draws = Draws::new(2);
    let vertices: Vec<_> = (0..3000).map(|_| draws.point(-Vec3::ONE, Vec3::ONE)).collect();
    let indices: Vec<_> = (0..3000).collect();
    let rock = ColliderMeshDef {
        vertices: &vertices,
        indices: &indices,
        convex: false,
    };
    let mut world = World::default();
    add_mesh_collider(&mut world, &rock).unwrap();
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    assert!(bytes.len() < 1000);

    let mut other = World::default();
    other
        .colliders_mut()
        .add_mesh(&ColliderMeshDef { convex: true, ..rock })
        .unwrap();
    let refusal = other.restore(&bytes).unwrap_err();
    assert!(refusal.kind() == ErrorKind::BadSnapshot && refusal.to_string().contains("not loaded"));
    other.colliders_mut().add_mesh(&rock).unwrap();
    other.restore(&bytes).unwrap();
    assert_eq!(near(&other, Vec3::X * 2.0, 3.0), near(&world, Vec3::X * 2.0, 3.0));
    assert_eq!(other.state_hash(), world.state_hash());
}

#[test]
fn questions_leave_the_state_hash_alone() {
    let mut world = Scene::new(3, 100, Vec3::ZERO, Vec3::ONE).world;
    let player = add_interactor(&mut world, &InteractorDef::default());
    let before = world.state_hash();
    assert!(
        world
            .run_interactor(player, &InteractRequest::PREVIEW)
            .unwrap()
            .is_some()
    );
    world
        .interactor_choices(player, &InteractRequest::PRESS, &mut Vec::new())
        .unwrap();
    world
        .explain_interaction(player, |_| true, &mut Vec::new())
        .unwrap();
    assert_eq!(world.state_hash(), before);
}
