use foewise::glam::{Quat, Vec3, Vec3Swizzles, vec3};
use foewise::navmesh::{MeshDef, MeshTriangle, ObstacleDef, ObstacleShape, PathStatus};
use foewise_testkit::Draws;
use foewise_testkit::obj::{Soup, known_paths};

use crate::scene::{ALL, Scene, assert_near, ground, random_obstacle, triangles};

fn wall(x: f32, z: f32, width: f32, depth: f32) -> ObstacleDef {
    ObstacleDef::cuboid(vec3(x, 1.0, z), vec3(width, 2.0, depth))
}

/// From an upright obstacle, in XZ.
fn clearance(obstacle: &ObstacleDef, point: Vec3) -> f32 {
    let local = (obstacle.rotation.inverse() * (point - obstacle.center)).xz();
    match obstacle.shape {
        ObstacleShape::Box => (local.abs() - obstacle.size.xz() / 2.0)
            .max(Default::default())
            .length(),
        ObstacleShape::Cylinder => local.length() - obstacle.size.x / 2.0,
    }
}

fn drawing(scene: &Scene) -> Vec<MeshTriangle> {
    scene.mesh().triangles().collect()
}

#[test]
fn a_wall_closes_a_room_and_a_gap_wide_enough_for_an_agent_opens_it() {
    let mut scene = Scene::new(&Soup::room(20.0, 20.0));
    let (start, goal) = (ground(-5.0, 0.0), ground(5.0, 0.0));
    let fixed = scene.world.add_obstacle(&wall(0.0, -5.0, 0.2, 20.0)).unwrap();
    let moving = scene.world.add_obstacle(&wall(0.0, 10.0, 0.2, 10.0)).unwrap();
    for (gap, status) in [
        (0.0, PathStatus::Partial),
        (0.95, PathStatus::Partial),
        (1.05, PathStatus::Complete),
    ] {
        scene
            .world
            .set_obstacle_defs(&[(moving, wall(0.0, 10.0 + gap, 0.2, 10.0))])
            .unwrap();
        assert_eq!(scene.path(start, goal).status, status, "a gap of {gap}");
        scene.assert_walkable();
    }
    scene.world.remove_obstacle(fixed).unwrap();
    assert_eq!(scene.path(start, goal).length, 10.0);
}

#[test]
fn each_mesh_widens_an_obstacle_by_its_own_radius() {
    let room = Soup::room(20.0, 20.0);
    let mut scene = Scene::new(&room);
    scene.world.add_obstacle(&wall(0.0, 0.0, 1.0, 9.0)).unwrap();
    let giants = MeshDef {
        agent_radius: 2.0,
        agent_height: 4.0,
        ..Default::default()
    };
    let second = scene.world.add_mesh(&giants, triangles(&room)).unwrap();
    for (id, edge) in [(scene.id, 1.0), (second, 2.5)] {
        let nearest = scene
            .world
            .navmeshes()
            .get(id)
            .unwrap()
            .nearest(ground(0.1, 0.0), 5.0, ALL);
        assert_near(nearest.unwrap().point.x, edge, 1e-5);
    }
}

#[test]
fn an_obstacle_cuts_only_the_floors_whose_walkers_it_would_hit() {
    let mut soup = Soup::room(20.0, 20.0);
    soup.add_floor([-10., -10., 10., 10.], 4.0);
    for (height, cut) in [
        (0.5, [true, false]),
        (2.3, [true, false]),
        (3.0, [false, false]),
        (4.5, [false, true]),
    ] {
        let mut scene = Scene::new(&soup);
        scene
            .world
            .add_obstacle(&ObstacleDef::cuboid(Vec3::Y * height, Vec3::ONE))
            .unwrap();
        let covered = [0.0, 4.0].map(|floor| scene.mesh().nearest(Vec3::Y * floor, 0.1, ALL).is_none());
        assert_eq!(covered, cut, "at a height of {height}");
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn an_obstacle_on_a_hill_cuts_the_mesh_however_far_the_export_is_from_the_ground() {
    let mut scene = Scene::public_with_ground("navmesh/undulating");
    // Detour's starts lie on its detailed surface.
    for base in known_paths("navmesh/undulating.detour")
        .unwrap()
        .iter()
        .map(|path| path.start)
    {
        let post = scene
            .world
            .add_obstacle(&ObstacleDef::cylinder(base + Vec3::Y, 0.2, 2.0))
            .unwrap();
        assert_eq!(
            scene.mesh().nearest_within(base, 0.01, 50.0, ALL),
            None,
            "at {base}"
        );
        scene.world.remove_obstacle(post).unwrap();
    }
}

#[test]
fn a_fallen_log_cuts_its_whole_length() {
    let mut scene = Scene::new(&Soup::room(20.0, 20.0));
    let rotation = Quat::from_rotation_z(90_f32.to_radians());
    scene
        .world
        .add_obstacle(&ObstacleDef {
            rotation,
            ..ObstacleDef::cylinder(Vec3::Y * 0.5, 0.5, 8.0)
        })
        .unwrap();
    assert_near(scene.at(ground(4.4, 0.0)).point.x, 4.5, 1e-4);
    assert_near(scene.at(ground(3.0, 0.2)).point.z, 1.0, 1e-4);
}

/// Checks against plain distances that the ground is covered where it should be, and only there.
fn check_cover(scene: &mut Scene, obstacles: &[ObstacleDef], points: &[Vec3]) {
    let least_clearance = |point| {
        obstacles
            .iter()
            .map(|one| clearance(one, point))
            .fold(f32::INFINITY, f32::min)
    };
    for &point in points {
        let is_free = scene.mesh().nearest(point, 0.001, ALL).is_some();
        let clearance = least_clearance(point);
        assert!(
            if is_free {
                clearance > 0.49
            } else {
                clearance < 0.6
            },
            "{point} is {clearance} clear"
        );
    }
    for ends in points.windows(2).take(100) {
        scene.path(ends[0], ends[1]);
        scene.assert_walkable();
        for leg in scene.corners.windows(2) {
            let along = |step| {
                leg[0]
                    .location
                    .point
                    .lerp(leg[1].location.point, step as f32 / 10.0)
            };
            assert!(
                (0..=10).all(|step| least_clearance(along(step)) > 0.48),
                "{leg:?}"
            );
        }
    }
}

#[test]
fn random_obstacles_cover_just_their_widened_shapes_and_leave_no_false_walls() {
    for seed in 0..20 {
        let soup = Soup::rooms_with_door(30.0, 8.0);
        let (mut scene, mut draws) = (Scene::new(&soup), Draws::new(seed));
        let bases = soup.random_points(&mut draws, 60);
        let obstacles: Vec<_> = bases
            .into_iter()
            .map(|base| random_obstacle(&mut draws, base))
            .collect();
        for obstacle in &obstacles {
            scene.world.add_obstacle(obstacle).unwrap();
        }
        let points = soup.random_points(&mut draws, 500);
        check_cover(&mut scene, &obstacles, &points);

        let whole = Scene::new(&soup);
        let is_clear = |point| obstacles.iter().all(|obstacle| clearance(obstacle, point) > 1.7);
        for &point in points.iter().filter(|&&point| is_clear(point)) {
            let to = point + draws.point(Vec3::NEG_ONE, Vec3::ONE).with_y(0.0).normalize();
            let [carved, plain] =
                [&scene, &whole].map(|scene| scene.mesh().raycast(scene.at(point), to, ALL).blocked);
            assert_eq!(carved, plain, "from {point} to {to}");
        }
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn a_thousand_obstacles_come_and_go_without_a_trace() {
    let (mut scene, soup) = Scene::public("navmesh/iron_harvest");
    let mut draws = Draws::new(8);
    let points = soup.random_points(&mut draws, 1000);
    let obstacles: Vec<_> = points
        .iter()
        .map(|&base| random_obstacle(&mut draws, base))
        .collect();
    let probes = soup.random_points(&mut draws, 500);
    let paths = |scene: &mut Scene| -> Vec<_> {
        probes
            .windows(2)
            .map(|ends| scene.path(ends[0], ends[1]))
            .collect()
    };
    let before = (paths(&mut scene), drawing(&scene));

    let memory = allocation_counter::measure(|| {
        let ids: Vec<_> = obstacles
            .iter()
            .map(|obstacle| scene.world.add_obstacle(obstacle).unwrap())
            .collect();
        allocation_counter::opt_out(|| check_cover(&mut scene, &obstacles, &probes));
        ids.into_iter()
            .for_each(|id| scene.world.remove_obstacle(id).unwrap());
    });
    assert!(before == (paths(&mut scene), drawing(&scene)));
    assert!(
        memory.bytes_current < 1024,
        "{} bytes stayed",
        memory.bytes_current
    );
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn the_cuts_do_not_depend_on_how_the_obstacles_came_to_be_there() {
    for name in [
        "unity-navmesh/field_c",
        "navmesh/iron_harvest",
        "navmesh/nav_test",
    ] {
        let ((mut edited, soup), (mut direct, _)) = (Scene::public(name), Scene::public(name));
        let mut draws = Draws::new(9);
        let bases = soup.random_points(&mut draws, 400);
        let defs: Vec<_> = bases
            .iter()
            .map(|&base| random_obstacle(&mut draws, base))
            .collect();
        let (first, last) = defs.split_at(200);
        let ids: Vec<_> = first
            .iter()
            .map(|def| edited.world.add_obstacle(def).unwrap())
            .collect();
        for (&id, &def) in ids.iter().zip(last).rev() {
            edited.world.set_obstacle_defs(&[(id, def)]).unwrap();
        }
        direct.world.add_obstacles(last, |_| {}).unwrap();

        assert!(drawing(&edited) == drawing(&direct), "{name}");
        for ends in bases[..200].windows(2) {
            assert_eq!(edited.path(ends[0], ends[1]), direct.path(ends[0], ends[1]));
            assert_eq!(edited.corners, direct.corners);
            edited.assert_walkable();
        }
    }
}

#[test]
fn relocating_keeps_a_free_point_and_pushes_a_covered_one_out_on_its_own_side() {
    let mut scene = Scene::new(&Soup::room(20.0, 20.0));
    let (free, covered) = (scene.at(ground(3.3, 1.7)), scene.at(ground(-0.2, 0.0)));
    scene.world.add_obstacle(&wall(0.0, 0.0, 1.0, 30.0)).unwrap();
    let [free_now, covered_now] = [free, covered].map(|old| scene.mesh().relocate(old, 5.0, ALL).unwrap());
    assert_eq!(
        (free_now, covered_now.point),
        (scene.at(free.point), ground(-1.0, 0.0))
    );
}

#[test]
fn an_obstacle_larger_than_the_world_leaves_nothing_and_breaks_nothing() {
    let mut scene = Scene::new(&Soup::rooms_with_door(10.0, 2.0));
    let stale = scene.at(Vec3::ZERO);
    let id = scene
        .world
        .add_obstacle(&ObstacleDef::cylinder(Vec3::ZERO, 5e6, 1e7))
        .unwrap();
    assert_eq!(
        (
            scene.mesh().polygon_count(),
            scene.mesh().nearest(Vec3::ZERO, 1e7, ALL)
        ),
        (0, None)
    );
    let path = scene
        .mesh()
        .path(stale, stale, ALL, &mut Default::default(), &mut Vec::new());
    assert_eq!(path.status, PathStatus::None);
    scene.world.remove_obstacle(id).unwrap();
    assert_eq!(scene.mesh().island_count(), 1);
}

#[test]
fn the_last_update_of_an_obstacle_in_a_batch_counts() {
    let [mut edited, mut direct] = [(); 2].map(|()| Scene::new(&Soup::room(20.0, 20.0)));
    let [first, second, third] = [-5.0, 0.0, 5.0].map(|x| wall(x, 0.0, 1.0, 4.0));
    let id = edited.world.add_obstacle(&first).unwrap();
    edited
        .world
        .set_obstacle_defs(&[(id, second), (id, third)])
        .unwrap();
    direct.world.add_obstacle(&third).unwrap();
    assert!(drawing(&edited) == drawing(&direct));
    assert_eq!(edited.world.state_hash(), direct.world.state_hash());
}

#[test]
fn a_batch_with_one_bad_element_changes_nothing() {
    let mut scene = Scene::new(&Soup::room(20.0, 20.0));
    let (good, bad) = (wall(0.0, 0.0, 1.0, 1.0), wall(0.0, 0.0, -1.0, 1.0));
    let id = scene.world.add_obstacle(&good).unwrap();
    let before = (scene.world.state_hash(), drawing(&scene));
    let errors = [
        (
            scene.world.add_obstacles(&[good, bad], |_| {}),
            "obstacles[1]: size is -1",
        ),
        (
            scene
                .world
                .set_obstacle_defs(&[(id, wall(5.0, 0.0, 1.0, 1.0)), (id, bad)]),
            "obstacles[1]",
        ),
        (scene.world.remove_obstacles(&[id, id]), "twice"),
    ];
    for (result, cause) in errors {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(before == (scene.world.state_hash(), drawing(&scene)));
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn a_short_path_among_obstacles_is_about_as_long_both_ways() {
    let ((mut scene, soup), mut draws) = (Scene::public("navmesh/iron_harvest"), Draws::new(15));
    scene.scatter_obstacles(&soup, &mut draws, 200);
    let mut detours = 0;
    for start in soup.random_points(&mut draws, 10_000) {
        let goal = start + draws.point(ground(-25.0, -25.0), ground(25.0, 25.0));
        let [there, back] = [scene.path(start, goal), scene.path(goal, start)];
        let differ = (there.length - back.length).abs() > 0.1 * back.length + 0.01;
        detours += usize::from(there.status == PathStatus::Complete && differ);
    }
    assert!(detours <= 5, "{detours}");
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn a_path_does_not_turn_at_the_far_end_of_a_portal_that_it_sees_edge_on() {
    let (mut scene, _) = Scene::public("navmesh/iron_harvest");
    for (x, z, sine, cosine) in [
        (88.33794, -20.562054, 0.73584133, 0.677154),
        (91.78407, -1.9956422, 0.20025447, 0.9797439),
        (86.22149, -9.188732, 0.5561103, 0.8311085),
    ] {
        let rotation = Quat::from_xyzw(0.0, sine, 0.0, cosine);
        scene
            .world
            .add_obstacle(&ObstacleDef {
                rotation,
                ..wall(x, z, 1.5, 1.5)
            })
            .unwrap();
    }
    let path = scene.path(ground(89.0, -11.0), ground(89.687744, -19.019306));
    assert!(path.length < 10.0, "{:?}", scene.corners);
}

#[test]
fn a_hole_in_a_slope_does_not_depend_on_the_obstacles_beside_it() {
    let mut ramp = Soup::default();
    ramp.add_quad([(0.0, -9.0), (0.0, 9.0), (20.0, 9.0), (20.0, -9.0)].map(|(x, z)| vec3(x, 0.5 * x, z)));
    // The ramp rises above the far end of this slab, and the post covers its near end.
    let slab = ObstacleDef::cuboid(vec3(10.0, 3.0, 0.0), vec3(8.0, 1.0, 2.0));
    let post = ObstacleDef::cuboid(vec3(7.0, 4.0, 0.0), vec3(5.0, 8.0, 30.0));
    let is_far_end_open = |obstacles: &[ObstacleDef]| {
        let mut scene = Scene::new(&ramp);
        scene.world.add_obstacles(obstacles, drop).unwrap();
        scene.mesh().nearest(vec3(12.0, 6.0, 0.0), 0.1, ALL).is_some()
    };
    assert!(is_far_end_open(&[post]) && !is_far_end_open(&[slab]));
    assert!(!is_far_end_open(&[slab, post]) && !is_far_end_open(&[post, slab]));
}
