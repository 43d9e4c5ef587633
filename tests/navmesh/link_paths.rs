//! Paths over many links, beside brute force.

use foewise::glam::Vec3;
use foewise::navmesh::{Field, LinkDef, PathStatus};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;
use pathfinding::prelude::bfs_reach;

use crate::scene::{ALL, Scene, assert_near, ground};

/// Four terraces in a row, each one polygon. `count` links cross each of the first two gaps, and one the last.
fn terraces(count: u16) -> (Scene, [Vec<LinkDef>; 3]) {
    let floors = [0.0, 12.0, 24.0, 36.0].map(|z| [0.0, z, 40.0, z + 10.0]);
    let mut scene = Scene::new(&Soup::floors(&floors));
    let gaps = [(11.0, count), (23.0, count), (35.0, 1)].map(|(z, count)| {
        let across = |number| {
            let x = 0.5 + 39.0 * f32::from(number) / f32::from(count);
            LinkDef::new(scene.id, ground(x, z - 1.5), ground(x, z + 1.5))
        };
        (0..count).map(across).collect::<Vec<_>>()
    });
    scene.world.add_links(&gaps.concat(), drop).unwrap();
    (scene, gaps)
}

/// Tries every link of each gap in turn.
fn shortest_over(gaps: &[Vec<LinkDef>], start: Vec3, goal: Vec3) -> f32 {
    let cheapest = |reached: &[(Vec3, f32)], to: Vec3| {
        let ways = reached.iter().map(|(point, cost)| cost + point.distance(to));
        ways.min_by(f32::total_cmp).unwrap()
    };
    let mut reached = vec![(start, 0.0)];
    for links in gaps {
        let cost_over = |link: &LinkDef| cheapest(&reached, link.start) + link.start.distance(link.end);
        reached = links.iter().map(|link| (link.end, cost_over(link))).collect();
    }
    cheapest(&reached, goal)
}

#[test]
fn a_path_over_a_hundred_links_side_by_side_is_nearly_the_shortest() {
    let ((mut scene, gaps), mut draws) = (terraces(100), Draws::new(18));
    for _ in 0..20 {
        let near = draws.point(ground(1.0, 1.0), ground(39.0, 9.0));
        let far = draws.point(ground(1.0, 37.0), ground(39.0, 45.0));
        let shortest = shortest_over(&gaps, near, far);
        for path in [scene.path(near, far), scene.path(far, near)] {
            assert_near(path.length / shortest, 1.0, 0.05);
        }
    }
}

#[test]
fn the_work_of_a_path_grows_no_faster_than_the_links_side_by_side() {
    let [work, with_twice_the_links] = [2000, 4000].map(|count| {
        // The lone link is far to one side, so the search tries all the others first.
        let path = terraces(count).0.path(ground(39.0, 45.0), ground(39.0, 1.0));
        assert_eq!(path.status, PathStatus::Complete);
        path.work
    });
    assert!(
        with_twice_the_links < work / 2 * 5,
        "{work} and {with_twice_the_links}"
    );
}

const ROOF_COUNT: usize = 6;

/// Each roof is a ring round a courtyard, or such a ring with one side missing.
fn roof(number: usize, draws: &mut Draws) -> Vec<[f32; 4]> {
    let x = 12.0 * number as f32;
    let mut sides = vec![
        [x, 0.0, x + 10.0, 3.0],
        [x, 7.0, x + 10.0, 10.0],
        [x, 3.0, x + 3.0, 7.0],
        [x + 7.0, 3.0, x + 10.0, 7.0],
    ];
    sides.truncate(draws.pick(&[3, 4]));
    sides
}

/// A roof's number, and a point on it.
fn somewhere_on(roofs: &[Vec<[f32; 4]>], draws: &mut Draws) -> (usize, Vec3) {
    let number = draws.below(roofs.len());
    let [left, near, right, far] = draws.pick(&roofs[number]);
    (number, draws.point(ground(left, near), ground(right, far)))
}

#[test]
fn paths_and_fields_get_wherever_one_way_links_lead() {
    let (mut field, mut counts) = (Field::default(), [0; 2]);
    for seed in 0..100 {
        let mut draws = Draws::new(seed);
        let roofs: Vec<_> = (0..ROOF_COUNT).map(|number| roof(number, &mut draws)).collect();
        let mut scene = Scene::new(&Soup::floors(&roofs.concat()));
        let mut leads_to = vec![Vec::new(); ROOF_COUNT];
        for _ in 0..ROOF_COUNT {
            let [(from, start), (to, end)] = [(); 2].map(|()| somewhere_on(&roofs, &mut draws));
            let link = LinkDef {
                two_way: false,
                ..LinkDef::new(scene.id, start, end)
            };
            scene.world.add_link(&link).unwrap();
            leads_to[from].push(to);
        }
        for _ in 0..20 {
            let [(from, start), (to, goal)] = [(); 2].map(|()| somewhere_on(&roofs, &mut draws));
            let has_way = bfs_reach(from, |&roof| leads_to[roof].clone()).any(|roof| roof == to);
            let is_complete = scene.path(start, goal).status == PathStatus::Complete;
            scene.assert_walkable();
            field.start(scene.mesh(), scene.at(goal), ALL);
            field.advance(scene.mesh(), u32::MAX);
            let is_covered = field.covers(scene.mesh(), scene.at(start));
            assert_eq!([is_complete, is_covered], [has_way; 2], "seed {seed}");
            counts[usize::from(has_way)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}
