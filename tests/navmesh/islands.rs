//! Islands and reachability, which each edit of obstacles updates only in part.

use foewise::navmesh::{AreaMask, Field, MeshDef, Triangles};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::scene::{ALL, Scene, random_obstacle, triangles};

/// Squares of three areas, with gaps.
fn patchwork(draws: &mut Draws) -> (Scene, Soup) {
    let squares = (0..400).map(|index| [index % 20, index / 20, index % 20 + 1, index / 20 + 1]);
    let floors: Vec<_> = squares
        .filter(|_| draws.chance(0.8))
        .map(|square| square.map(|n| n as f32 * 3.0))
        .collect();
    let areas: Vec<_> = floors
        .iter()
        .flat_map(|_| [draws.pick(&[0, 0, 0, 3, 4]); 2])
        .collect();
    let soup = Soup::floors(&floors);
    let triangles = Triangles {
        areas: &areas,
        ..triangles(&soup)
    };
    (Scene::with(&MeshDef::default(), triangles), soup)
}

#[test]
fn after_each_edit_the_labels_agree_with_a_search() {
    let mut draws = Draws::new(14);
    let (mut scene, soup) = patchwork(&mut draws);
    let (mut ids, mut field, mut answers) = (Vec::new(), Field::default(), [0; 2]);
    for base in soup.random_points(&mut draws, 200) {
        if draws.chance(0.3) && !ids.is_empty() {
            let id = ids.swap_remove(draws.below(ids.len()));
            scene.world.remove_obstacle(id).unwrap();
        } else {
            ids.push(
                scene
                    .world
                    .add_obstacle(&random_obstacle(&mut draws, base))
                    .unwrap(),
            );
        }
        let mesh = scene.world.navmeshes().get(scene.id).unwrap();
        let mask = draws.pick(&[ALL, AreaMask(!(1 << 3))]);
        let points = soup.random_points(&mut draws, 30).into_iter();
        let places: Vec<_> = points.filter_map(|point| mesh.nearest(point, 1.0, ALL)).collect();
        field.start(mesh, places[0], mask);
        field.advance(mesh, u32::MAX);
        for &from in &places {
            let is_reachable = mesh.is_reachable(from, places[0], mask, &mut scene.scratch);
            assert_eq!(is_reachable, field.covers(mesh, from), "from {from:?}");
            answers[usize::from(is_reachable)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}
