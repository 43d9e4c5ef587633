//! Paths over costly ground and priced links, beside answers that no landmark guides.

use foewise::glam::{Vec3, Vec3Swizzles};
use foewise::navmesh::{
    Field, LinkDef, MeshDef, OwnAreaCosts, PathCorner, PathFilter, PathStatus, Triangles,
};
use foewise_testkit::Draws;
use foewise_testkit::obj::{self, Soup};

use crate::scene::{ALL, Scene, assert_near, ground, triangles};

const MUD: u32 = 3;

fn teleporter(scene: &Scene, start: Vec3, end: Vec3, fixed_cost: f32) -> LinkDef {
    LinkDef {
        fixed_cost,
        ..LinkDef::new(scene.id, start, end)
    }
}

fn takes_a_link(scene: &Scene) -> bool {
    scene.corners.iter().any(|corner| corner.link.is_some())
}

#[test]
fn a_teleporter_is_taken_exactly_when_it_is_cheaper_even_behind_the_walker() {
    for has_ticked in [false, true] {
        let mut scene = Scene::new(&Soup::floors(&[[0.0, 0.0, 400.0, 10.0]]));
        if has_ticked {
            scene.world.tick(0.01).unwrap();
        }
        let def = teleporter(&scene, ground(5.0, 5.0), ground(395.0, 5.0), 10.0);
        scene.world.add_link(&def).unwrap();
        for (start, goal, is_cheaper) in [(50.0, 350.0, true), (90.0, 310.0, true), (115.0, 285.0, false)] {
            scene.path(ground(start, 5.0), ground(goal, 5.0));
            assert_eq!(takes_a_link(&scene), is_cheaper, "from {start}");
        }
    }
}

#[test]
fn a_teleporter_is_taken_within_one_polygon() {
    let mut scene = Scene::new(&Soup::floors(&[[0.0, 0.0, 100.0, 10.0]]));
    let def = teleporter(&scene, ground(2.0, 5.0), ground(98.0, 5.0), 1.0);
    scene.world.add_link(&def).unwrap();
    assert_eq!(scene.mesh().polygon_count(), 1);
    for (goal, is_cheaper) in [(94.0, true), (30.0, false)] {
        scene.path(ground(6.0, 5.0), ground(goal, 5.0));
        assert_eq!(takes_a_link(&scene), is_cheaper, "to {goal}");
    }
}

#[test]
fn a_link_with_a_bad_cost_or_time_is_refused() {
    let mut scene = Scene::new(&Soup::room(10.0, 10.0));
    let def = LinkDef::new(scene.id, ground(1.0, 1.0), ground(3.0, 1.0));
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let timed = LinkDef {
            crossing_time: bad,
            ..def
        };
        for (def, name) in [
            (
                LinkDef {
                    fixed_cost: bad,
                    ..def
                },
                "fixed_cost",
            ),
            (timed, "crossing_time"),
        ] {
            assert!(scene.world.add_link(&def).unwrap_err().to_string().contains(name));
        }
    }
}

#[test]
fn a_walkers_own_costs_take_the_place_of_the_meshs() {
    let soup = Soup::floors(&[
        [0., 0., 10., 20.],
        [10., 0., 20., 15.],
        [10., 15., 20., 20.],
        [20., 0., 30., 20.],
    ]);
    let areas = [0, 0, MUD, MUD, 0, 0, 0, 0];
    let mut scene = Scene::with(
        &MeshDef::default(),
        Triangles {
            areas: &areas,
            ..triangles(&soup)
        },
    );
    scene.world.set_area_cost(scene.id, MUD, 10.0).unwrap();
    let (ends, mut own) = ([ground(5.0, 3.0), ground(25.0, 3.0)], OwnAreaCosts::default());
    for (cost, length) in [(1.0, 20.0), (0.0, 36.0), (2.0, 20.0), (3.0, 36.0)] {
        own.set(MUD, cost).unwrap();
        let filter = PathFilter {
            mask: ALL,
            costs: Some(&own),
        };
        let mesh = scene.world.navmeshes().get(scene.id).unwrap();
        let path = mesh.find_path(ends, 1.0, filter, &mut scene.scratch, &mut scene.corners);
        assert_near(path.length, length, 0.01);
    }
}

/// Iron Harvest with patches of mud, short links and a few teleporters.
fn wetland(draws: &mut Draws) -> (Scene, Soup) {
    let soup = obj::public("navmesh/iron_harvest.obj").unwrap();
    let area = |[corner, ..]: [Vec3; 3]| match (corner.xz() / 15.0).floor().element_sum() as i32 % 3 {
        0 => MUD,
        _ => 0,
    };
    let areas: Vec<_> = soup.triangles().map(area).collect();
    let mut scene = Scene::with(
        &MeshDef::default(),
        Triangles {
            areas: &areas,
            ..triangles(&soup)
        },
    );
    scene.world.set_area_cost(scene.id, MUD, 3.0).unwrap();
    for (number, &[start, far]) in soup.random_points(draws, 200).as_chunks().0.iter().enumerate() {
        let def = match number % 25 {
            0 => teleporter(&scene, start, far, 5.0),
            _ => LinkDef::new(scene.id, start, start + ground(4.0, 1.0)),
        };
        scene.world.add_link(&def).unwrap();
    }
    (scene, soup)
}

fn cost_along(scene: &Scene, corners: &[PathCorner]) -> f32 {
    const SAMPLES: u8 = 100;
    let mesh = scene.mesh();
    let cost_of = |leg: &[PathCorner]| {
        let (from, to) = (leg[0].location.point, leg[1].location.point);
        if let Some(link) = leg[0].link {
            let fixed = scene.world.navmeshes().link_def(link).unwrap().fixed_cost;
            return if fixed > 0.0 { fixed } else { from.distance(to) };
        }
        let points = (0..SAMPLES).map(|sample| from.lerp(to, (f32::from(sample) + 0.5) / f32::from(SAMPLES)));
        let rates = points.map(|point| mesh.area_cost(mesh.area(scene.at(point))).unwrap());
        rates.sum::<f32>() / f32::from(SAMPLES) * from.distance(to)
    };
    corners.windows(2).map(cost_of).sum()
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn guided_paths_over_mud_and_links_cost_about_what_those_of_an_unguided_field_do() {
    let mut draws = Draws::new(31);
    let ((mut scene, soup), mut field, mut ratios) = (wetland(&mut draws), Field::default(), Vec::new());
    scene.scatter_obstacles(&soup, &mut draws, 30);
    for &[start, goal] in soup.random_points(&mut draws, 120).as_chunks().0 {
        if scene.path(start, goal).status != PathStatus::Complete {
            continue;
        }
        scene.assert_walkable();
        field.start(scene.mesh(), scene.corners.last().unwrap().location, ALL);
        field.advance(scene.mesh(), u32::MAX);
        let mut corners = [scene.corners[0]; 200];
        let (count, _) = field
            .route(scene.mesh(), corners[0].location, &mut corners[1..])
            .unwrap();
        ratios.push(cost_along(&scene, &scene.corners) / cost_along(&scene, &corners[..=count]));
    }
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    assert!(ratios.len() > 40 && mean < 1.01, "{mean}");
    assert!(ratios.iter().all(|&ratio| ratio < 1.2), "{ratios:?}");
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn paths_after_a_change_of_cost_are_the_same_in_a_world_that_has_measured_nothing() {
    let (mut played, soup) = wetland(&mut Draws::new(32));
    let ends = soup.random_points(&mut Draws::new(33), 20);
    let paths = |scene: &mut Scene| Vec::from_iter(ends.windows(2).map(|ends| scene.path(ends[0], ends[1])));
    played.world.tick(0.1).unwrap();
    played.world.set_area_cost(played.id, MUD, 5.0).unwrap();
    let mut works = Vec::new();
    for _ in 0..2 {
        let ((mut restored, _), mut snapshot) = (wetland(&mut Draws::new(34)), Vec::new());
        played.world.save(&mut snapshot);
        restored.world.restore(&snapshot).unwrap();
        assert_eq!(paths(&mut played), paths(&mut restored));
        works.push(paths(&mut played).iter().map(|path| path.work).sum::<u32>());
        (0..10).for_each(|_| played.world.tick(0.1).unwrap());
    }
    assert!(
        2 * works[1] < works[0],
        "the landmarks have not come back: {works:?}"
    );
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn under_any_of_many_masks_a_point_is_reachable_exactly_if_a_field_covers_it() {
    let (soup, mut draws) = (obj::public("navmesh/iron_harvest.obj").unwrap(), Draws::new(35));
    let area = |[corner, ..]: [Vec3; 3]| {
        (corner.xz() / 12.0)
            .floor()
            .dot((3.0, 7.0).into())
            .rem_euclid(8.0) as u32
    };
    let areas: Vec<_> = soup.triangles().map(area).collect();
    let mut scene = Scene::with(
        &MeshDef::default(),
        Triangles {
            areas: &areas,
            ..triangles(&soup)
        },
    );
    for &[start, end] in soup.random_points(&mut draws, 80).as_chunks().0 {
        let def = LinkDef {
            two_way: draws.below(2) == 0,
            area: draws.below(8) as u32,
            ..LinkDef::new(scene.id, start, end)
        };
        scene.world.add_link(&def).unwrap();
    }
    let places: Vec<_> = soup
        .random_points(&mut draws, 50)
        .into_iter()
        .map(|point| scene.at(point))
        .collect();
    let (mesh, mut field, mut counts) = (
        scene.world.navmeshes().get(scene.id).unwrap(),
        Field::default(),
        [0; 2],
    );
    for &goal in &places {
        let mask = foewise::navmesh::AreaMask((draws.below(256) | draws.below(256)) as u32);
        field.start(mesh, goal, mask);
        field.advance(mesh, u32::MAX);
        for &from in &places {
            let is_reachable = mesh.is_reachable(from, goal, mask, &mut scene.scratch);
            assert_eq!(
                is_reachable,
                field.covers(mesh, from),
                "{mask:?} from {from:?} to {goal:?}"
            );
            counts[usize::from(is_reachable)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn a_settled_mesh_gives_the_same_paths_after_a_rollback_and_in_a_new_world() {
    let (mut played, soup) = wetland(&mut Draws::new(36));
    let ends = soup.random_points(&mut Draws::new(37), 60);
    let paths = |scene: &mut Scene| Vec::from_iter(ends.windows(2).map(|ends| scene.path(ends[0], ends[1])));
    played.scatter_obstacles(&soup, &mut Draws::new(38), 150);
    let unsettled = paths(&mut played);
    (0..10).for_each(|_| played.world.tick(0.1).unwrap());
    let (settled, mut snapshot) = (paths(&mut played), Vec::new());
    let [before, after] = [&unsettled, &settled].map(|paths| paths.iter().map(|path| path.work).sum::<u32>());
    assert!(after < before, "{after} against {before}");
    assert!(
        unsettled
            .iter()
            .zip(&settled)
            .all(|(one, other)| one.status == other.status)
    );

    played.world.save(&mut snapshot);
    played.scatter_obstacles(&soup, &mut Draws::new(39), 5);
    for mut scene in [played, wetland(&mut Draws::new(40)).0] {
        scene.world.restore(&snapshot).unwrap();
        assert_eq!(paths(&mut scene), settled);
    }
}
