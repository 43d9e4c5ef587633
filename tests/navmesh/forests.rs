//! Crowded polygons, whose sectors are cut one by one.

use foewise::navmesh::{MeshTriangle, ObstacleDef, PathStatus};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::scene::{Scene, ground, random_obstacle};

fn drawing(scene: &Scene) -> Vec<MeshTriangle> {
    scene.mesh().triangles().collect()
}

#[test]
fn a_forest_that_is_edited_tree_by_tree_equals_one_planted_at_once() {
    let soup = Soup::floors(&[[0.0, 0.0, 70.0, 40.0], [70.0, 15.0, 90.0, 25.0]]);
    let mut draws = Draws::new(21);
    let tree = |draws: &mut Draws| {
        let base = draws.point(ground(-1.0, -1.0), ground(91.0, 41.0));
        match draws.below(5) {
            0 => random_obstacle(draws, base),
            _ => ObstacleDef::cylinder(base, 0.3, 2.0),
        }
    };
    let (mut edited, mut standing) = (Scene::new(&soup), Vec::new());
    for edit in 0..900 {
        let (def, chosen) = (tree(&mut draws), draws.below(standing.len().max(1)));
        if edit < 300 {
            standing.push((edited.world.add_obstacle(&def).unwrap(), def));
        } else if edit % 2 == 0 {
            standing[chosen].1 = def;
            edited.world.set_obstacle_defs(&[standing[chosen]]).unwrap();
        } else {
            edited
                .world
                .remove_obstacle(standing.swap_remove(chosen).0)
                .unwrap();
        }
        if edit % 60 != 50 {
            continue;
        }
        let (mut planted, mut snapshot) = (Scene::new(&soup), Vec::new());
        edited.world.save(&mut snapshot);
        planted.world.restore(&snapshot).unwrap();
        assert!(drawing(&edited) == drawing(&planted), "edit {edit}");
        assert_eq!(edited.mesh().polygon_count(), planted.mesh().polygon_count());
        for &[start, goal] in soup.random_points(&mut draws, 30).as_chunks().0 {
            let path = edited.path(start, goal);
            assert_eq!(path, planted.path(start, goal), "edit {edit}");
            assert_eq!(edited.corners, planted.corners, "edit {edit}");
            if path.status == PathStatus::Complete {
                edited.assert_walkable();
            }
        }
    }
    assert_eq!(drawing(&edited), drawing(&Scene::new(&soup)));
}
