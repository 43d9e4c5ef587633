use foewise::glam::{Vec3, vec3};
use foewise::navmesh::{LinkDef, MeshDef, ObstacleId, PathCorner};
use foewise::{ErrorKind, World};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::scene::{Scene, ground, random_obstacle, triangles};

fn level() -> Soup {
    Soup::rooms_with_door(30.0, 4.0)
}

/// Edits at random, and gives the corners of a path after each edit.
fn play(scene: &mut Scene, seed: u64, obstacles: &mut Vec<ObstacleId>) -> Vec<Vec<(Vec3, u64, bool)>> {
    let mut draws = Draws::new(seed);
    let points = level().random_points(&mut draws, 200);
    let step = |points: &[Vec3]| {
        let world = &mut scene.world;
        match draws.below(8) {
            0 if !obstacles.is_empty() => world.remove_obstacle(obstacles.swap_remove(0)).unwrap(),
            1 => {
                _ = world
                    .add_link(&LinkDef::new(scene.id, points[0], points[1]))
                    .unwrap()
            }
            2 => world
                .shift_navmeshes(draws.point(Vec3::splat(-0.3), Vec3::splat(0.3)))
                .unwrap(),
            3 => world.set_area_cost(scene.id, 0, draws.between(1.0, 3.0)).unwrap(),
            _ => obstacles.push(
                world
                    .add_obstacle(&random_obstacle(&mut draws, points[0]))
                    .unwrap(),
            ),
        }
        scene.path(points[2], points[3]);
        let describe = |corner: &PathCorner| {
            (
                corner.location.point,
                corner.location.key(),
                corner.link.is_some(),
            )
        };
        scene.corners.iter().map(describe).collect()
    };
    points.chunks_exact(4).map(step).collect()
}

#[test]
fn what_follows_a_restore_is_what_followed_the_save() {
    for seed in 0..10 {
        let (mut scene, mut obstacles, mut snapshot) = (Scene::new(&level()), Vec::new(), Vec::new());
        play(&mut scene, seed, &mut obstacles);
        scene.world.save(&mut snapshot);
        let unbroken = (
            play(&mut scene, seed + 100, &mut obstacles.clone()),
            scene.world.state_hash(),
        );

        // The fresh world has the level under another id, beside a mesh that the snapshot lacks.
        let mut fresh = Scene::new(&Soup::room(5.0, 5.0));
        fresh.world.shift_navmeshes(vec3(3.0, 0.0, 1.0)).unwrap();
        fresh
            .world
            .add_mesh(&MeshDef::default(), triangles(&level()))
            .unwrap();
        for restored in [&mut scene, &mut fresh] {
            restored.world.restore(&snapshot).unwrap();
            let replayed = (
                play(restored, seed + 100, &mut obstacles.clone()),
                restored.world.state_hash(),
            );
            assert!(replayed == unbroken, "seed {seed}");
        }
    }
}

/// Crooked tiles with gaps among them. Their corners are sixteenths of a metre, so they move without rounding.
fn ruins(offset: Vec3) -> Soup {
    let mut draws = Draws::new(0);
    let corners = (0..900).map(|tile| [tile % 30, tile / 30].map(|place| 2.0 * place as f32));
    let tiles: Vec<_> = corners
        .filter(|_| draws.between(0.0, 1.0) < 0.75)
        .map(|[x, z]| [x, z, x + 2.0, z + 2.0])
        .collect();
    let mut soup = Soup::floors(&tiles);
    for vertex in &mut soup.vertices {
        let mut nudges = Draws::new((vertex.x * 100.0 + vertex.z) as u64);
        *vertex += ground(nudges.below(12) as f32, nudges.below(12) as f32) / 16.0 + offset;
    }
    soup
}

#[test]
fn paths_after_a_restore_do_not_depend_on_where_the_level_was_loaded() {
    let far = ground(100_000.0, 100_000.0);
    let [mut shifted, mut fresh] = [far, Vec3::ZERO].map(|offset| Scene::new(&ruins(offset)));
    let mut snapshot = Vec::new();
    shifted.world.shift_navmeshes(-far).unwrap();
    shifted.world.save(&mut snapshot);
    fresh.world.restore(&snapshot).unwrap();

    let points = ruins(Vec3::ZERO).random_points(&mut Draws::new(1), 2000);
    for ends in points.chunks(2) {
        assert_eq!(fresh.path(ends[0], ends[1]), shifted.path(ends[0], ends[1]));
    }
}

#[test]
fn a_snapshot_holds_no_triangles_and_is_refused_by_another_level() {
    let mut snapshot = Vec::new();
    let tiles: Vec<_> = (0..1000)
        .map(|tile| [tile as f32, 0.0, tile as f32 + 1.0, 1.0])
        .collect();
    Scene::new(&Soup::floors(&tiles)).world.save(&mut snapshot);
    assert!(snapshot.len() < 1000);

    for mut other in [Scene::new(&level()).world, World::default()] {
        let hash = other.state_hash();
        let error = other.restore(&snapshot).unwrap_err();
        assert!(error.kind() == ErrorKind::BadSnapshot && error.to_string().contains("another level"));
        assert_eq!(other.state_hash(), hash);
    }
}

#[test]
fn the_order_and_winding_of_triangles_do_not_make_another_level() {
    let mut reversed = level();
    reversed.indices.reverse();
    let [mut one, mut other] = [level(), reversed].map(|soup| Scene::new(&soup));
    assert!(play(&mut one, 1, &mut Vec::new()) == play(&mut other, 1, &mut Vec::new()));
    assert_eq!(one.world.state_hash(), other.world.state_hash());
}
