//! Where a location goes when an obstacle lands on it.

use foewise::glam::{Vec3, vec3};
use foewise::navmesh::ObstacleDef;
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::scene::{ALL, Scene, assert_near, ground};

/// Drops a square block on `point`, and gives where one who stood there goes.
fn escape(scene: &mut Scene, point: Vec3, side: f32) -> Vec3 {
    let covered = scene.at(point);
    let block = ObstacleDef::cuboid(point + Vec3::Y, vec3(side, 2.0, side));
    scene.world.add_obstacle(&block).unwrap();
    scene.mesh().relocate(covered, 30.0, ALL).unwrap().point
}

#[test]
fn it_does_not_go_through_a_baked_wall() {
    let mut scene = Scene::new(&Soup::rooms_with_door(20.0, 1.0));
    let covered = scene.at(ground(-0.5, 6.0));
    let bench = ObstacleDef::cuboid(vec3(-1.5, 1.0, 6.0), vec3(3.0, 2.0, 4.0));
    scene.world.add_obstacle(&bench).unwrap();

    let point = scene.mesh().relocate(covered, 30.0, ALL).unwrap().point;
    assert!(point.x <= -0.5 && point.distance(covered.point) < 2.51, "{point}");
}

#[test]
fn it_does_not_go_through_a_fence() {
    let mut scene = Scene::new(&Soup::room(20.0, 20.0));
    let fence = ObstacleDef::cuboid(Vec3::Y, vec3(0.1, 2.0, 30.0));
    scene.world.add_obstacle(&fence).unwrap();
    let covered = scene.at(ground(-0.5, 0.0));
    let bench = ObstacleDef::cuboid(vec3(-1.6, 1.0, 0.0), vec3(3.0, 2.0, 4.0));
    scene.world.add_obstacle(&bench).unwrap();

    let point = scene.mesh().relocate(covered, 30.0, ALL).unwrap().point;
    assert!(point.x < -0.54 && point.distance(covered.point) < 2.51, "{point}");
}

#[test]
fn it_does_not_go_up_a_floor() {
    let mut soup = Soup::room(20.0, 20.0);
    soup.add_floor([-10.0, -10.0, 10.0, 10.0], 3.0);
    let point = escape(&mut Scene::new(&soup), Vec3::ZERO, 8.0);
    assert_eq!(point.y, 0.0);
    assert_near(point.length(), 4.5, 1e-3);
}

#[test]
fn from_a_nook_it_goes_round_the_corner_and_not_through_the_wall() {
    let (nook, passage, next_door) = ([0., 0., 1., 6.], [1., 5., 12., 6.], [-9., 0., -0.5, 6.]);
    let mut scene = Scene::new(&Soup::floors(&[nook, passage, next_door]));
    let covered = scene.at(ground(0.5, 1.0));
    let block = ObstacleDef::cuboid(vec3(2.0, 1.0, 3.0), vec3(5.0, 2.0, 8.0));
    scene.world.add_obstacle(&block).unwrap();

    let point = scene.mesh().relocate(covered, 30.0, ALL).unwrap().point;
    assert!(point.abs_diff_eq(ground(5.0, 5.0), 1e-3), "{point}");
}

#[test]
fn with_its_whole_island_covered_it_takes_the_nearest_ground() {
    let mut scene = Scene::new(&Soup::floors(&[[-1.0, -1.0, 1.0, 1.0], [4.0, -1.0, 6.0, 1.0]]));
    assert_eq!(escape(&mut scene, Vec3::ZERO, 3.0), ground(4.0, 0.0));
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn on_a_real_map_it_goes_only_where_it_could_have_walked_straight() {
    let ((mut scene, soup), mut draws) = (Scene::public("navmesh/iron_harvest"), Draws::new(4));
    scene.scatter_obstacles(&soup, &mut draws, 300);
    let mut strays = 0;
    for point in soup.random_points(&mut draws, 500) {
        let Some(covered) = scene.mesh().nearest(point, 2.0, ALL) else {
            continue;
        };
        let block = ObstacleDef::cylinder(covered.point + Vec3::Y, 2.0, 2.0);
        let id = scene.world.add_obstacle(&block).unwrap();
        let out = scene.mesh().relocate(covered, 30.0, ALL).unwrap().point;
        scene.world.remove_obstacle(id).unwrap();
        let could_walk = scene.mesh().raycast(covered, out, ALL).end.point.distance(out) < 0.05;
        strays += usize::from(!could_walk);
    }
    // A few stand in nooks that the block fills.
    assert!(strays <= 3, "{strays}");
}
