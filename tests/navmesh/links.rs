use foewise::glam::{Vec3, vec3};
use foewise::navmesh::{AreaMask, LinkDef, LinkId, MeshDef, ObstacleDef, PathStatus};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::scene::{ALL, Scene, assert_near, ground, random_obstacle, triangles};

const HOME: Vec3 = vec3(5.0, 0.0, 1.0);
const AWAY: Vec3 = vec3(17.0, 0.0, 1.0);

fn islands() -> (Scene, LinkDef) {
    let scene = Scene::new(&Soup::floors(&[[0., 0., 10., 10.], [12., 0., 22., 10.]]));
    let link = LinkDef::new(scene.id, ground(9.0, 4.0), ground(13.0, 4.0));
    (scene, link)
}

fn crosses(scene: &mut Scene) -> [bool; 2] {
    [(HOME, AWAY), (AWAY, HOME)].map(|(start, goal)| scene.path(start, goal).status == PathStatus::Complete)
}

#[test]
fn a_path_marks_the_corner_at_which_it_takes_a_link() {
    let (mut scene, def) = islands();
    let link = scene.world.add_link(&def).unwrap();
    assert_eq!(scene.path(HOME, AWAY).length, 14.0);
    let corners: Vec<_> = scene
        .corners
        .iter()
        .map(|corner| (corner.location.point, corner.link))
        .collect();
    assert_eq!(
        corners,
        [
            (HOME, None),
            (def.start, Some(link)),
            (def.end, None),
            (AWAY, None)
        ]
    );
    assert_eq!(scene.mesh().link_exit(link, def.end).unwrap().point, def.start);
}

#[test]
fn a_link_may_be_one_way_switched_off_masked_or_removed() {
    let (mut scene, def) = islands();
    let link = scene.world.add_link(&LinkDef { area: 2, ..def }).unwrap();
    assert_eq!(crosses(&mut scene), [true, true]);
    assert_eq!(
        scene.masked_path(HOME, AWAY, AreaMask(1)).status,
        PathStatus::Partial
    );
    scene
        .world
        .set_link_defs(&[(
            link,
            LinkDef {
                enabled: false,
                ..def
            },
        )])
        .unwrap();
    assert_eq!(crosses(&mut scene), [false, false]);
    scene
        .world
        .set_link_defs(&[(
            link,
            LinkDef {
                two_way: false,
                ..def
            },
        )])
        .unwrap();
    assert_eq!(crosses(&mut scene), [true, false]);
    scene.world.remove_links(&[link]).unwrap();
    assert_eq!(
        (crosses(&mut scene), scene.mesh().link_exit(link, def.start)),
        ([false, false], None)
    );
}

#[test]
fn an_obstacle_over_an_end_closes_a_link_until_it_goes() {
    let (mut scene, def) = islands();
    scene.world.add_link(&def).unwrap();
    let crate_on_it = scene
        .world
        .add_obstacle(&ObstacleDef::cuboid(def.end, Vec3::ONE))
        .unwrap();
    assert_eq!(crosses(&mut scene), [false, false]);
    scene
        .world
        .set_obstacle_defs(&[(crate_on_it, ObstacleDef::cuboid(ground(17.0, 7.0), Vec3::ONE))])
        .unwrap();
    assert_eq!(crosses(&mut scene), [true, true]);
}

#[test]
fn a_replaced_mesh_keeps_its_links_and_obstacles_and_a_removed_one_takes_its_links() {
    let (mut scene, def) = islands();
    let link = scene.world.add_link(&def).unwrap();
    scene
        .world
        .add_obstacle(&ObstacleDef::cuboid(ground(25.0, 5.0), vec3(1.0, 2.0, 20.0)))
        .unwrap();
    let longer = Soup::floors(&[[0., 0., 10., 10.], [12., 0., 42., 10.]]);
    scene
        .world
        .replace_mesh(scene.id, &MeshDef::default(), triangles(&longer))
        .unwrap();
    assert_eq!(
        (crosses(&mut scene), scene.mesh().island_count()),
        ([true, true], 3)
    );

    scene.world.remove_mesh(scene.id).unwrap();
    assert!(!scene.world.navmeshes().link_exists(link) && scene.world.add_link(&def).is_err());
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn a_link_is_taken_wherever_it_saves_a_long_way_round() {
    let (mut scene, soup) = Scene::public("navmesh/dungeon");
    let points = soup.random_points(&mut Draws::new(10), 200);
    let mut taken = 0;
    for pair in points.chunks_exact(2) {
        let near = |point| {
            scene
                .mesh()
                .random_point(scene.at(point), 15.0, ALL, 1, &mut Default::default())
                .point
        };
        let ends = [pair[0], near(pair[0]), near(pair[1]), pair[1]];
        let mut length = |from: usize, to: usize| {
            let path = scene.path(ends[from], ends[to]);
            if path.status == PathStatus::Complete {
                path.length
            } else {
                f32::INFINITY
            }
        };
        let (walked, linked) = (
            length(0, 3),
            length(0, 1) + ends[1].distance(ends[2]) + length(2, 3),
        );
        let def = LinkDef {
            two_way: false,
            ..LinkDef::new(scene.id, ends[1], ends[2])
        };
        let link = scene.world.add_link(&def).unwrap();
        assert!(scene.path(ends[0], ends[3]).length <= walked.min(linked) * 1.1);
        scene.assert_walkable();
        taken += scene
            .corners
            .iter()
            .filter(|corner| corner.link.is_some())
            .count();
        scene.world.remove_links(&[link]).unwrap();
    }
    assert!(taken > 20);
}

#[test]
fn a_shift_moves_meshes_links_and_obstacles_together() {
    let (mut scene, def) = islands();
    let link = scene.world.add_link(&def).unwrap();
    let pillar = |offset| ObstacleDef::cylinder(ground(7.0, 2.5) + offset, 0.3, 2.0);
    let first = scene.world.add_obstacle(&pillar(Vec3::ZERO)).unwrap();
    let before = scene.path(HOME, AWAY).length;

    let offset = vec3(1000.0, -30.0, 250.5);
    scene.world.shift_navmeshes(offset).unwrap();
    assert_near(scene.path(HOME + offset, AWAY + offset).length, before, 1e-3);
    assert_eq!(
        scene.world.navmeshes().link_def(link).unwrap().start,
        def.start + offset
    );
    scene.world.remove_obstacle(first).unwrap();
    scene.world.add_obstacle(&pillar(offset)).unwrap();
    assert_near(scene.path(HOME + offset, AWAY + offset).length, before, 1e-3);
    assert!(before > 14.1 && scene.world.shift_navmeshes(Vec3::X * 1e6).is_err());
}

#[test]
fn a_drop_from_a_roof_round_a_courtyard_does_not_trap_a_search_below() {
    let mut soup = Soup::floors(&[
        [12.0, 0.0, 30.0, 3.0],
        [27.0, 3.0, 30.0, 30.0],
        [12.0, 27.0, 27.0, 30.0],
    ]);
    for side in [
        [0.0, 0.0, 10.0, 3.0],
        [0.0, 7.0, 10.0, 10.0],
        [0.0, 3.0, 3.0, 7.0],
        [7.0, 3.0, 10.0, 7.0],
    ] {
        soup.add_floor(side, 3.0);
    }
    let mut scene = Scene::new(&soup);
    let (start, goal) = (ground(13.0, 28.0), ground(14.0, 1.0));
    let without_the_drop = scene.path(start, goal).length;
    let drop = LinkDef {
        two_way: false,
        ..LinkDef::new(scene.id, vec3(9.5, 3.0, 1.0), ground(12.5, 1.0))
    };
    scene.world.add_link(&drop).unwrap();

    assert_eq!(scene.path(start, goal).length, without_the_drop);
    assert_eq!(scene.path(vec3(1.0, 3.0, 9.0), goal).status, PathStatus::Complete);
}

/// Sixteen islands of 10 m, with gaps of 2 m.
fn archipelago() -> Soup {
    let island = |number: u8| {
        let [x, z] = [number % 4, number / 4].map(|place| f32::from(place) * 12.0);
        [x, z, x + 10.0, z + 10.0]
    };
    Soup::floors(&(0..16).map(island).collect::<Vec<_>>())
}

/// Its ends are among a few spots, some just off the mesh, so that links share cells and tie in cost.
fn random_link(scene: &Scene, draws: &mut Draws) -> LinkDef {
    let mut end = || {
        ground(
            draws.pick(&[9.0, 10.8, 13.0, 25.0]),
            draws.pick(&[9.0, 13.0, 21.0]),
        )
    };
    let plain = LinkDef::new(scene.id, end(), end());
    LinkDef {
        two_way: draws.chance(0.5),
        enabled: draws.chance(0.9),
        area: u32::from(draws.chance(0.1)),
        ..plain
    }
}

#[test]
fn links_do_not_depend_on_the_edits_that_led_to_them() {
    let (soup, mut draws) = (archipelago(), Draws::new(16));
    let [mut edited, mut restored] = [(); 2].map(|()| Scene::new(&soup));
    edited.world.set_area_cost(edited.id, 1, 3.0).unwrap();
    let crate_at = |base| ObstacleDef::cuboid(base, Vec3::ONE);
    let obstacle = edited.world.add_obstacle(&crate_at(HOME)).unwrap();
    let (mut links, mut taken) = (Vec::<LinkId>::new(), 0);
    for _ in 0..600 {
        let def = random_link(&edited, &mut draws);
        let world = &mut edited.world;
        match draws.below(5) {
            0 => world
                .set_obstacle_defs(&[(obstacle, random_obstacle(&mut draws, def.end + Vec3::X))])
                .unwrap(),
            1 if !links.is_empty() => world.set_link_defs(&[(draws.pick(&links), def)]).unwrap(),
            _ if draws.below(30) < links.len() => world
                .remove_links(&[links.swap_remove(draws.below(links.len()))])
                .unwrap(),
            _ => links.push(world.add_link(&def).unwrap()),
        }
        let mut snapshot = Vec::new();
        world.save(&mut snapshot);
        restored.world.restore(&snapshot).unwrap();

        for &link in &links {
            assert_eq!(
                edited.mesh().link_exit(link, HOME),
                restored.mesh().link_exit(link, HOME)
            );
        }
        assert_eq!(
            edited.mesh().has_uniform_costs(),
            restored.mesh().has_uniform_costs()
        );
        for mask in [ALL, AreaMask(1)] {
            let LinkDef { start, end, .. } = random_link(&edited, &mut draws);
            assert_eq!(
                edited.masked_path(start, end, mask),
                restored.masked_path(start, end, mask)
            );
            assert_eq!(edited.corners, restored.corners);
            taken += edited
                .corners
                .iter()
                .filter(|corner| corner.link.is_some())
                .count();
        }
    }
    assert!(taken > 500, "{taken}");
}

#[test]
fn moving_a_link_among_others_allocates_nothing() {
    let (soup, mut draws) = (archipelago(), Draws::new(17));
    let mut scene = Scene::new(&soup);
    let points = soup.random_points(&mut draws, 400);
    let defs: Vec<_> = points
        .chunks(2)
        .map(|ends| LinkDef::new(scene.id, ends[0], ends[1]))
        .collect();
    scene.world.add_links(&defs[..100], drop).unwrap();
    let moving = scene.world.add_link(&defs[100]).unwrap();
    let mut move_to = |def: &LinkDef| scene.world.set_link_defs(&[(moving, *def)]).unwrap();
    move_to(&defs[101]);
    assert_eq!(
        allocation_counter::measure(|| defs.iter().for_each(move_to)).count_total,
        0
    );
}
