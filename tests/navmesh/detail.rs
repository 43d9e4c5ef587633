//! Height detail and step heights.

use foewise::World;
use foewise::glam::{Vec3, vec3};
use foewise::navmesh::{DetailTriangle, Mesh, MeshBuilder, MeshDef, MeshId, ObstacleDef, Scratch, Triangles};
use foewise_testkit::obj::{self, Soup};
use foewise_testkit::{Draws, data_path, read_text};

use crate::scene::{ALL, assert_near, detail_of, triangles};

fn build(def: &MeshDef, soup: &Soup, detail: &[DetailTriangle]) -> (World, MeshId) {
    let (mut world, mut builder) = (World::default(), MeshBuilder::new(def).unwrap());
    builder.set_tile(0, triangles(soup), detail).unwrap();
    let mesh = world.add_built_mesh(&mut builder, Vec3::ZERO).unwrap();
    (world, mesh)
}

/// Four triangles that rise from the edges of a 20 m square to 4 m over its middle.
fn pyramid(owner: u32) -> Vec<DetailTriangle> {
    let corners = [(-10., -10.), (10., -10.), (10., 10.), (-10., 10.)].map(|(x, z)| vec3(x, 0., z));
    let side = |side: usize| DetailTriangle {
        a: corners[side],
        b: corners[(side + 1) % 4],
        c: vec3(0., 4., 0.),
        owner,
    };
    (0..4).map(side).collect()
}

fn height(mesh: &Mesh, point: Vec3) -> Option<f32> {
    mesh.nearest(point, 0.3, ALL).map(|found| found.point.y)
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn unity_bakes_have_their_true_heights_and_islands() {
    for name in ["chickens", "garden", "hills", "yard", "yard_climber"] {
        let truth = read_text(&data_path(&format!("unity-bakes/{name}.truth")).unwrap()).unwrap();
        let numbers = |line: &str| {
            line.split(' ')
                .skip(1)
                .map(|word| word.parse().unwrap())
                .collect()
        };
        let rows: Vec<Vec<f32>> = truth.lines().map(numbers).collect();
        let def = MeshDef {
            agent_radius: rows[0][0],
            agent_height: rows[0][1],
            step_height: rows[0][2],
        };
        let [soup, ground] =
            ["obj", "ground.obj"].map(|kind| obj::public(&format!("unity-bakes/{name}.{kind}")).unwrap());
        let (world, id) = build(&def, &soup, &detail_of(&ground));
        let (mesh, mut scratch) = (world.navmeshes().get(id).unwrap(), Scratch::default());

        let mut islands = Vec::new();
        for row in &rows[1..] {
            let point = Vec3::from_slice(row);
            let found = mesh
                .nearest(point, 0.02, ALL)
                .unwrap_or_else(|| panic!("{name}: {point}"));
            if islands.iter().all(|&(island, _)| island != row[3]) {
                islands.push((row[3], found));
            }
            for &(island, other) in &islands {
                let is_joined = mesh.is_reachable(found, other, ALL, &mut scratch);
                assert_eq!(is_joined, island == row[3], "{name}: {point} and {}", other.point);
            }
        }
    }
}

#[test]
fn a_hill_inside_a_level_polygon_is_where_its_detail_says() {
    let (mut world, id) = build(
        &MeshDef::default(),
        &Soup::floors(&[[-10., -10., 10., 10.]]),
        &pyramid(0),
    );
    let mesh = world.navmeshes().get(id).unwrap();
    let mut draws = Draws::new(1);
    for _ in 0..500 {
        let point = draws.point(vec3(-10., 0., -10.), vec3(10., 0., 10.));
        let expected = 4.0 - 0.4 * point.abs().max_element();
        assert_near(
            height(mesh, point.with_y(expected + 0.1)).unwrap(),
            expected,
            1e-4,
        );
    }
    assert_eq!(height(mesh, Vec3::ZERO), None);

    for (y, is_cut) in [(0.5, false), (7.0, false), (4.5, true)] {
        world
            .add_obstacle(&ObstacleDef::cuboid(vec3(0., y, 0.), Vec3::ONE))
            .unwrap();
        let top = height(world.navmeshes().get(id).unwrap(), vec3(0., 4., 0.));
        assert_eq!(top.is_none(), is_cut, "an obstacle at {y}");
    }
}

#[test]
fn detail_belongs_to_its_owners_floor_though_a_bridge_is_nearer() {
    let mut soup = Soup::floors(&[[-10., -10., 10., 10.]]);
    soup.add_floor([-10., -10., 10., 10.], 7.0);
    let mut hill = pyramid(0);
    hill.iter_mut().for_each(|side| (side.a.y, side.b.y) = (4.0, 4.0));
    let (world, id) = build(&MeshDef::default(), &soup, &hill);
    let mesh = world.navmeshes().get(id).unwrap();
    let heights = [0., 4., 7.].map(|y| height(mesh, vec3(1., y, 2.)));
    assert_eq!(heights, [None, Some(4.), Some(7.)]);
}

#[test]
fn tile_borders_join_within_the_step_height() {
    for (step_height, rise, islands) in [
        (0.1, 0.2, 2),
        (0.4, 0.4, 1),
        (2.25, 2.0, 1),
        (0.0, 0.7, 1),
        (0.0, 0.8, 2),
    ] {
        let mut soup = Soup::floors(&[[0., 0., 4., 4.]]);
        soup.add_floor([4., 1., 8., 3.], rise);
        let def = MeshDef {
            step_height,
            ..MeshDef::default()
        };
        let (world, id) = build(&def, &soup, &[]);
        assert_eq!(
            world.navmeshes().get(id).unwrap().island_count(),
            islands,
            "{step_height}, {rise}"
        );
    }
}

#[test]
fn bad_detail_is_refused_and_leaves_the_tile_as_it_was() {
    let (soup, mut builder) = (
        Soup::room(20., 20.),
        MeshBuilder::new(&MeshDef::default()).unwrap(),
    );
    builder.set_tile(0, triangles(&soup), &[]).unwrap();
    let refusal = builder
        .set_tile(0, Triangles::default(), &pyramid(0))
        .unwrap_err();
    assert!(refusal.to_string().contains("owner"), "{refusal}");
    let not_finite = DetailTriangle {
        a: Vec3::NAN,
        ..pyramid(0)[0]
    };
    let refusal = builder.set_tile(0, triangles(&soup), &[not_finite]).unwrap_err();
    assert!(refusal.to_string().contains("corner"), "{refusal}");
    World::default().add_built_mesh(&mut builder, Vec3::ZERO).unwrap();
}
