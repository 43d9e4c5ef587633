//! Meshes that arrive and change a tile at a time.

use std::collections::BTreeMap;

use foewise::World;
use foewise::crowd::{AgentDef, AgentPlacement};
use foewise::glam::{Vec3, vec3};
use foewise::navmesh::{MeshBuilder, MeshDef, MeshId, ObstacleDef, PathStatus, Scratch};
use foewise_testkit::Draws;
use foewise_testkit::obj::{self, Soup};

use crate::scene::{ALL, Scene, assert_near, ground, triangles};

fn builder_of<'a>(tiles: impl IntoIterator<Item = (u64, &'a Soup)>) -> MeshBuilder {
    let mut builder = MeshBuilder::new(&MeshDef::default()).unwrap();
    for (key, tile) in tiles {
        builder.set_tile(key, triangles(tile), &[]).unwrap();
    }
    builder
}

fn world_of(builder: &mut MeshBuilder) -> (World, MeshId) {
    let mut world = World::default();
    let mesh = world.add_built_mesh(builder, Vec3::ZERO).unwrap();
    (world, mesh)
}

/// Shares triangles out among tiles.
fn split(soup: &Soup, mut key_of: impl FnMut([Vec3; 3]) -> u64) -> BTreeMap<u64, Soup> {
    let mut tiles = BTreeMap::<u64, Soup>::new();
    for corners in soup.triangles() {
        let tile = tiles.entry(key_of(corners)).or_default();
        tile.indices
            .extend((0..3).map(|corner| tile.vertices.len() as u32 + corner));
        tile.vertices.extend(corners);
    }
    tiles
}

/// A tile of a town: 16 m square, with two thirds of its 2 m plots open at random.
fn block(key: u64, draws: &mut Draws) -> Soup {
    let (left, near) = (16.0 * (key % 8) as f32, 16.0 * (key / 8) as f32);
    let plots = (0..64).filter(|plot| plot % 8 == 0 || plot / 8 == 0 || draws.chance(0.6));
    let corners = plots.map(|plot| (left + 2.0 * (plot % 8) as f32, near + 2.0 * (plot / 8) as f32));
    Soup::floors(&corners.map(|(x, z)| [x, z, x + 2.0, z + 2.0]).collect::<Vec<_>>())
}

fn path_length(world: &World, mesh: MeshId, ends: [Vec3; 2]) -> Option<f32> {
    let mesh = world.navmeshes().get(mesh).unwrap();
    let [from, to] = ends.map(|end| mesh.nearest(end, 0.05, ALL));
    let path = mesh.path(from?, to?, ALL, &mut Scratch::default(), &mut Vec::new());
    (path.status == PathStatus::Complete).then_some(path.length)
}

fn outlines(world: &World, mesh: MeshId) -> Vec<[Vec3; 3]> {
    let triangles = world.navmeshes().get(mesh).unwrap().triangles();
    triangles.map(|triangle| triangle.corners).collect()
}

#[test]
fn a_builder_gives_the_mesh_of_its_present_tiles_and_obstacles_whatever_their_history() {
    let mut draws = Draws::new(2);
    let mut tiles = BTreeMap::from([(9, block(9, &mut draws))]);
    let mut builder = builder_of([(9, &tiles[&9])]);
    let (mut world, mesh) = world_of(&mut builder);
    let a_crate =
        |draws: &mut Draws| ObstacleDef::cuboid(draws.point(Vec3::ZERO, ground(48., 32.)), Vec3::ONE);
    let mut crates: Vec<_> = (0..12)
        .map(|_| a_crate(&mut draws))
        .map(|def| (world.add_obstacle(&def).unwrap(), def))
        .collect();
    for _ in 0..40 {
        if draws.chance(0.3) {
            world.start_build(&mut builder);
        }
        let key = [0, 1, 2, 8, 10][draws.below(5)];
        tiles.insert(
            key,
            if draws.chance(0.7) {
                block(key, &mut draws)
            } else {
                Soup::default()
            },
        );
        builder.set_tile(key, triangles(&tiles[&key]), &[]).unwrap();
        if draws.chance(0.7) {
            world.start_build(&mut builder);
        }
        let moved = draws.below(crates.len());
        crates[moved].1 = a_crate(&mut draws);
        world.set_obstacle_defs(&crates).unwrap();
        let offset = if draws.chance(0.2) {
            ground(1.0, 3.0)
        } else {
            Vec3::ZERO
        };
        world.replace_built_mesh(mesh, &mut builder, offset).unwrap();

        let (mut fresh, mut all_at_once) = (
            World::default(),
            builder_of(tiles.iter().map(|(&key, tile)| (key, tile))),
        );
        let fresh_mesh = fresh.add_built_mesh(&mut all_at_once, offset).unwrap();
        for (_, def) in &crates {
            fresh.add_obstacle(def).unwrap();
        }
        assert_eq!(outlines(&world, mesh), outlines(&fresh, fresh_mesh));
        assert_eq!(world.state_hash(), fresh.state_hash());
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn real_meshes_have_the_same_islands_and_paths_in_any_tiles() {
    let mut draws = Draws::new(3);
    for name in [
        "unity-bakes/yard.obj",
        "unity-bakes/garden.obj",
        "unity-bakes/chickens.obj",
    ] {
        let soup = obj::public(name).unwrap();
        let whole = Scene::new(&soup);
        let by_square = split(&soup, |[a, ..]| {
            ((a.x / 8.0 + 500.0) as u64) << 16 | (a.z / 8.0 + 500.0) as u64
        });
        let at_random = split(&soup, |_| draws.below(5) as u64);
        let centres: Vec<_> = soup.triangles().map(|[a, b, c]| (a + b + c) / 3.0).collect();
        for tiles in [by_square, at_random] {
            let (world, mesh) = world_of(&mut builder_of(tiles.iter().map(|(&key, tile)| (key, tile))));
            let islands = |world: &World, mesh| world.navmeshes().get(mesh).unwrap().island_count();
            assert_eq!(islands(&world, mesh), islands(&whole.world, whole.id), "{name}");
            for _ in 0..100 {
                let ends = [(); 2].map(|()| centres[draws.below(centres.len())]);
                let (tiled, expected) = (
                    path_length(&world, mesh, ends),
                    path_length(&whole.world, whole.id, ends),
                );
                assert_eq!(tiled.is_some(), expected.is_some(), "{name}: {ends:?}");
                let expected = expected.unwrap_or_default();
                assert_near(tiled.unwrap_or_default(), expected, 0.1 * expected);
            }
        }
    }
}

/// A town of some 1,500 polygons in which one tile has just changed, with agents that cross it.
fn changed_town() -> (World, BTreeMap<u64, Soup>) {
    let mut draws = Draws::new(4);
    let mut tiles: BTreeMap<_, _> = (0..64).map(|key| (key, block(key, &mut draws))).collect();
    let mut builder = builder_of(tiles.iter().map(|(&key, tile)| (key, tile)));
    let (mut world, mesh) = world_of(&mut builder);
    tiles.insert(27, block(27, &mut draws));
    builder.set_tile(27, triangles(&tiles[&27]), &[]).unwrap();
    world.replace_built_mesh(mesh, &mut builder, Vec3::ZERO).unwrap();
    assert!(world.navmeshes().get(mesh).unwrap().polygon_count() > 1000);
    for street in 0..4 {
        let start = vec3(1.0, 0.0, 1.0 + 32.0 * street as f32);
        let agent = world
            .add_agent(&AgentDef::default(), AgentPlacement::on(mesh, start))
            .unwrap();
        world
            .set_destination(agent, vec3(113.0, 0.0, 114.0 - start.z))
            .unwrap();
    }
    (world, tiles)
}

#[test]
fn a_replay_is_exact_across_the_arrival_of_a_changed_meshs_landmarks() {
    let run = |world: &mut World| -> Vec<u64> {
        let hash_after_tick = |_| world.tick(0.05).map(|()| world.state_hash()).unwrap();
        (0..30).map(hash_after_tick).collect()
    };
    let ((mut world, tiles), mut bytes) = (changed_town(), Vec::new());
    world.save(&mut bytes);
    let expected = run(&mut world);

    world.restore(&bytes).unwrap();
    assert_eq!(run(&mut world), expected);
    let (mut other, _) = world_of(&mut builder_of(tiles.iter().map(|(&key, tile)| (key, tile))));
    other.restore(&bytes).unwrap();
    assert_eq!(run(&mut other), expected);
}

#[test]
fn a_snapshot_opens_on_the_same_triangles_in_other_tiles_and_its_agents_go_on() {
    let ((mut world, tiles), mut bytes) = (changed_town(), Vec::new());
    (0..20).for_each(|_| world.tick(0.05).unwrap());
    world.save(&mut bytes);
    let mut whole = Soup::default();
    for corners in tiles.values().flat_map(Soup::triangles) {
        whole
            .indices
            .extend((0..3).map(|corner| whole.vertices.len() as u32 + corner));
        whole.vertices.extend(corners);
    }
    let mut other = Scene::new(&whole).world;
    other.restore(&bytes).unwrap();
    for world in [&mut world, &mut other] {
        (0..1400).for_each(|_| world.tick(0.05).unwrap());
        assert_eq!(
            world.agent_poses().filter(|pose| pose.position.x > 112.0).count(),
            4
        );
    }
}
