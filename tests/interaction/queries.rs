//! Every query on every shape, against the model.

use foewise::glam::{Quat, Vec3};
use foewise::spatial::{
    BatchHits, Capabilities, Cast, ColliderDef, Hit, Hits, Layers, QueryFilter, Region, Shape, Tag,
};
use foewise::{World, WorldDef};
use parry3d::math::Pose;
use parry3d::query::{self, Ray};
use parry3d::shape::SharedShape;

use crate::model::{Item, Scene, TOLERANCE};
use crate::{near, sphere};

fn random_filter(scene: &mut Scene) -> QueryFilter {
    let tag = scene.tag();
    let draws = &mut scene.draws;
    QueryFilter {
        layers: if draws.chance(0.6) {
            Layers::ALL
        } else {
            Layers(draws.below(16) as u32)
        },
        tag: if draws.chance(0.1) { tag } else { Tag::NONE },
        capabilities: Capabilities(if draws.chance(0.1) {
            draws.below(8) as u32
        } else {
            0
        }),
        ignore: draws.chance(0.3).then(|| draws.pick(&scene.owners)),
        one_per_owner: false,
        include_disabled: draws.chance(0.2),
        include_all_triggers: false,
    }
}

fn is_considered(scene: &Scene, item: &Item, filter: &QueryFilter) -> bool {
    let traits = scene.traits(item);
    filter.layers.contains(item.def.state.layer)
        && (item.def.state.enabled || filter.include_disabled)
        && (filter.tag == Tag::NONE || filter.tag == traits.tag)
        && traits.capabilities.contains(filter.capabilities)
        && (filter.ignore.is_none() || filter.ignore != item.def.owner)
}

fn first_of_each_owner(hits: &[Hit]) -> Vec<Hit> {
    let mut seen = std::collections::HashSet::new();
    hits.iter()
        .copied()
        .filter(|hit| hit.owner.is_none_or(|owner| seen.insert(owner)))
        .collect()
}

/// The model's region, grown by `margin`, relative to the scene's origin.
fn model_region(region: &Region, origin: Vec3, margin: f32) -> (SharedShape, Pose) {
    let at = |center: Vec3, rotation| Pose::from_parts(center - origin, rotation);
    match *region {
        Region::Sphere { center, radius } | Region::Arc { center, radius, .. } => {
            (SharedShape::ball(radius + margin), at(center, Quat::IDENTITY))
        }
        Region::Box {
            center,
            half_extents,
            rotation,
        } => {
            let half = half_extents + margin;
            (SharedShape::cuboid(half.x, half.y, half.z), at(center, rotation))
        }
        Region::Capsule { start, end, radius } => {
            let tip = (end - start) / 2.0;
            (
                SharedShape::capsule(-tip, tip, radius + margin),
                at(start.midpoint(end), Quat::IDENTITY),
            )
        }
    }
}

fn random_region(scene: &mut Scene, center: Vec3) -> Region {
    let draws = &mut scene.draws;
    let radius = draws.between(0.1, 3.0) * draws.pick(&[1.0, 1.0, 1.0, 8.0]);
    let reach = draws.point(-Vec3::ONE, Vec3::ONE) * 4.0;
    let boxed = Region::Box {
        center,
        half_extents: reach.abs() + 0.1,
        rotation: draws.rotation(),
    };
    let capsule = Region::Capsule {
        start: center,
        end: center + reach,
        radius,
    };
    draws.pick(&[Region::Sphere { center, radius }, boxed, capsule])
}

/// Returns how many colliders were found.
fn check_overlap(scene: &mut Scene) -> usize {
    let (center, filter) = (scene.point(), random_filter(scene));
    let region = random_region(scene, center);
    let mut hits = Hits::default();
    scene
        .world
        .colliders()
        .overlap(&region, &filter, &mut hits)
        .unwrap();
    assert!(hits.is_sorted_by(|a, b| a.distance <= b.distance));

    let [inner, outer] = [-TOLERANCE, TOLERANCE].map(|margin| model_region(&region, scene.origin, margin));
    let found: std::collections::HashMap<_, _> =
        hits.iter().map(|hit| (hit.collider, hit.distance)).collect();
    assert_eq!(found.len(), hits.len(), "a collider was found twice");
    for item in &scene.items {
        let touches = |(shape, pose): &(SharedShape, Pose)| {
            is_considered(scene, item, &filter)
                && query::distance(pose, &**shape, &item.pose, &*item.shape)
                    .unwrap()
                    .distance
                    < TOLERANCE / 10.0
        };
        match found.get(&item.id) {
            None => assert!(!touches(&inner), "{region:?} missed {:?}", item.def),
            Some(distance) => {
                assert!(touches(&outer), "{region:?} found {:?}", item.def);
                let expected = item.distance(inner.1.translation);
                assert!(
                    (distance - expected).abs() < TOLERANCE * (1.0 + expected),
                    "{region:?} {:?}",
                    item.def
                );
            }
        }
    }

    let all = hits.to_vec();
    scene
        .world
        .colliders()
        .overlap(
            &region,
            &QueryFilter {
                one_per_owner: true,
                ..filter
            },
            &mut hits,
        )
        .unwrap();
    assert_eq!(*hits, first_of_each_owner(&all));
    all.len()
}

/// Steps along a ray by the gap, until the gap to a sphere of `radius` closes.
fn march(item: &Item, ray: &Ray, radius: f32, limit: f32) -> Option<f32> {
    let mut travelled = 0.0;
    while travelled <= limit {
        let gap = item.distance(ray.point_at(travelled)) - radius;
        if gap <= 0.0 {
            return Some(travelled);
        }
        travelled += gap.max(TOLERANCE / 4.0);
    }
    None
}

fn check_first_hit(scene: &Scene, cast: &Cast, filter: &QueryFilter, hits: &[Hit]) {
    let first = scene.world.colliders().cast(cast, filter).unwrap();
    assert_eq!(
        first.map(|hit| (hit.collider, hit.distance)),
        hits.first().map(|hit| (hit.collider, hit.distance))
    );
    if let Some(hit) = first {
        let item = scene.items.iter().find(|item| item.id == hit.collider).unwrap();
        let point = hit.point - scene.origin;
        assert!(item.distance(point) < TOLERANCE, "{cast:?} {hit:?}");
        assert!(hit.normal.is_normalized() && (hit.distance == 0.0 || hit.normal.dot(cast.direction) < 0.01));
    }
}

fn check_cast(scene: &mut Scene) -> usize {
    let (origin, filter) = (scene.point(), random_filter(scene));
    let draws = &mut scene.draws;
    let slanted = draws.rotation() * Vec3::Z;
    let direction = draws.pick(&[
        slanted,
        slanted,
        slanted.with_y(0.0).normalize(),
        Vec3::NEG_Y,
        Vec3::X,
    ]);
    let cast = Cast {
        origin,
        direction,
        max_distance: draws.between(1.0, 40.0),
        radius: draws.pick(&[0.0, 0.0, 0.4]),
    };
    let mut hits = Hits::default();
    scene
        .world
        .colliders()
        .cast_all(&cast, &filter, &mut hits)
        .unwrap();

    let ray = Ray::new(origin - scene.origin, direction);
    let limit = cast.max_distance;
    for item in &scene.items {
        let found = hits
            .iter()
            .find(|hit| hit.collider == item.id)
            .map(|hit| hit.distance);
        let gap = item.distance(ray.origin);
        if !is_considered(scene, item, &filter) {
            assert_eq!(found, None);
        } else if gap > TOLERANCE {
            let earliest = march(item, &ray, cast.radius + TOLERANCE, limit).unwrap_or(f32::INFINITY);
            assert!(
                found.is_none_or(|found| found >= earliest - TOLERANCE),
                "{cast:?} hit {:?} early",
                item.def
            );
            let latest = if cast.radius > 0.0 {
                march(item, &ray, cast.radius - TOLERANCE, limit)
            } else {
                item.shape.cast_ray(&item.pose, &ray, limit - TOLERANCE, true)
            };
            // Far from the origin, rounding the centre moves a glancing hit a long way along the ray.
            let slack = TOLERANCE + latest.map_or(0.0, |latest| (latest - earliest) / 2.0);
            let in_time = |latest| found.is_some_and(|found| found <= latest + slack);
            assert!(
                latest.is_none_or(in_time),
                "{cast:?} hit {:?} at {found:?}, not {latest:?}",
                item.def
            );
        }
    }

    check_first_hit(scene, &cast, &filter, &hits);
    hits.len()
}

fn check_nearest(scene: &mut Scene) {
    let (point, filter, count) = (scene.point(), random_filter(scene), scene.draws.below(6));
    let mut hits = Hits::default();
    scene
        .world
        .colliders()
        .nearest(point, count, f32::INFINITY, &filter, &mut hits)
        .unwrap();
    let considered = scene
        .items
        .iter()
        .filter(|item| is_considered(scene, item, &filter));
    let mut expected: Vec<_> = considered
        .map(|item| item.distance(point - scene.origin))
        .collect();
    expected.sort_by(f32::total_cmp);
    assert_eq!(hits.len(), count.min(expected.len()));
    for (hit, expected) in hits.iter().zip(expected) {
        let closest = scene
            .world
            .colliders()
            .closest_point(hit.collider, point)
            .unwrap();
        for distance in [hit.distance, closest.distance(point)] {
            assert!(
                (distance - expected).abs() < TOLERANCE * (1.0 + expected),
                "{distance} is not {expected}"
            );
        }
    }
}

/// Edits and queries a scene by turns, and returns how many overlaps and casts found something.
pub fn exercise(scene: &mut Scene, rounds: usize) -> (usize, usize) {
    let mut busy = (0, 0);
    for _ in 0..rounds {
        (0..5).for_each(|_| scene.edit());
        busy.0 += usize::from(check_overlap(scene) > 0);
        busy.1 += usize::from(check_cast(scene) > 0);
        check_nearest(scene);
    }
    assert_eq!(scene.world.colliders().len(), scene.items.len());
    busy
}

fn exercise_many(seeds: std::ops::Range<u64>, count: usize, origin: Vec3, extent: Vec3, rounds: usize) {
    let total = seeds.clone().count() * rounds;
    let (mut overlaps, mut casts) = (0, 0);
    for seed in seeds {
        let busy = exercise(&mut Scene::new(seed, count, origin, extent), rounds);
        (overlaps, casts) = (overlaps + busy.0, casts + busy.1);
    }
    assert!(
        overlaps > total / 4 && casts > total / 8,
        "only {overlaps} and {casts} of {total} found anything"
    );
}

#[test]
fn queries_agree_with_the_model_on_thousands_of_scenes() {
    exercise_many(0..2000, 14, Vec3::ZERO, Vec3::splat(3.0), 2);
}

#[test]
fn queries_agree_with_the_model_across_many_cells() {
    exercise_many(0..3, 1200, Vec3::ZERO, Vec3::new(50.0, 12.0, 50.0), 60);
}

#[test]
fn queries_agree_with_the_model_10_km_out() {
    exercise_many(
        0..100,
        40,
        Vec3::new(10_000.0, 300.0, -10_000.0),
        Vec3::new(8.0, 2.0, 8.0),
        4,
    );
}

#[test]
fn queries_agree_with_the_model_with_5000_colliders_in_one_spot() {
    let mut scene = Scene::new(1, 200, Vec3::ZERO, Vec3::new(6.0, 1.0, 6.0));
    (0..5000).for_each(|_| scene.add(sphere(Vec3::ONE, 0.5)));
    assert!(near(&scene.world, Vec3::ONE, 0.0).len() >= 5000);
    exercise(&mut scene, 15);
}

#[test]
fn queries_agree_with_the_model_with_a_2_km_terrain_among_pebbles() {
    let mut scene = Scene::new(2, 100, Vec3::ZERO, Vec3::new(60.0, 4.0, 60.0));
    let shape = Shape::Geometry(scene.load_terrain(129, Vec3::new(2000.0, 6.0, 2000.0)));
    scene.add(ColliderDef {
        shape,
        position: Vec3::new(-1000.0, -5.0, -1000.0),
        ..ColliderDef::default()
    });
    for _ in 0..1500 {
        let position = scene.point();
        scene.add(sphere(position, 0.03));
    }
    let (overlaps, casts) = exercise(&mut scene, 60);
    assert!(overlaps > 20 && casts > 10);
}

/// Each starts on the border between two cells of the broad phase, and runs along borders or through corners.
#[test]
fn casts_along_the_borders_of_cells_meet_each_collider_once() {
    let mut world = World::default();
    let lattice = (0..41 * 41).map(|at| Vec3::new((at % 41 - 20) as f32, 2.0, (at / 41 - 20) as f32) * 4.0);
    let centers: Vec<_> = lattice.collect();
    for &center in &centers {
        world.colliders_mut().add(&sphere(center, 0.5)).unwrap();
    }
    let (origin, mut hits) = (Vec3::new(4.0, 8.0, -4.0), Hits::default());
    for (x, z) in [
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
        (1, 1),
        (1, -1),
        (-1, 1),
        (-1, -1),
    ] {
        for radius in [0.0, 3.49985, 3.6] {
            let direction = Vec3::new(x as f32, 0.0, z as f32).normalize();
            let cast = Cast {
                radius,
                ..Cast::ray(origin, direction, 30.0)
            };
            world
                .colliders()
                .cast_all(&cast, &QueryFilter::default(), &mut hits)
                .unwrap();
            let is_touched = |center: &&Vec3| {
                let nearest = origin + direction * (**center - origin).dot(direction).clamp(0.0, 30.0);
                **center != origin && center.distance(nearest) <= radius + 0.5
            };
            assert_eq!(hits.len(), centers.iter().filter(is_touched).count(), "{cast:?}");
        }
    }
}

#[test]
fn a_ray_passes_out_of_a_collider_that_it_starts_inside() {
    let mut world = World::default();
    world.colliders_mut().add(&sphere(Vec3::ZERO, 1.0)).unwrap();
    let ahead = world.colliders_mut().add(&sphere(Vec3::X * 5.0, 1.0)).unwrap();
    let hit = world.colliders().cast(
        &Cast::ray(Vec3::ZERO, Vec3::X * 3.0, f32::INFINITY),
        &QueryFilter::default(),
    );
    let hit = hit.unwrap().unwrap();
    assert_eq!(
        (hit.collider, hit.distance, hit.normal),
        (ahead, 4.0, Vec3::NEG_X)
    );
}

#[test]
fn batches_give_the_single_answers_at_any_thread_count() {
    let mut scene = Scene::new(4, 500, Vec3::ZERO, Vec3::new(30.0, 2.0, 30.0));
    let points: Vec<_> = (0..2000).map(|_| scene.point()).collect();
    let regions: Vec<_> = points
        .iter()
        .map(|&center| Region::Sphere { center, radius: 2.0 })
        .collect();
    let casts: Vec<_> = points
        .iter()
        .map(|&origin| Cast::ray(origin, -origin, 20.0))
        .collect();
    let mut bytes = Vec::new();
    scene.world.save(&mut bytes);
    let filter = QueryFilter::default();
    for thread_count in [1, 4] {
        let mut world = World::new(WorldDef {
            thread_count,
            ..WorldDef::default()
        })
        .unwrap();
        *world.colliders_mut() =
            std::mem::take(Scene::new(4, 1, Vec3::ZERO, Vec3::ONE).world.colliders_mut());
        world.restore(&bytes).unwrap();
        let (mut batch, mut first_hits, mut single) = (BatchHits::default(), Vec::new(), Hits::default());

        world.overlap_batch(&regions, &filter, &mut batch).unwrap();
        assert!(
            batch
                .iter()
                .map(<[Hit]>::to_vec)
                .eq(points.iter().map(|&point| near(&scene.world, point, 2.0)))
        );
        world
            .nearest_batch(&points, 3, 50.0, &filter, &mut batch)
            .unwrap();
        for (hits, &point) in batch.iter().zip(&points) {
            scene
                .world
                .colliders()
                .nearest(point, 3, 50.0, &filter, &mut single)
                .unwrap();
            assert_eq!(hits, &*single);
        }
        world.cast_batch(&casts, &filter, &mut first_hits).unwrap();
        assert!(
            first_hits.into_iter().eq(casts.iter().map(|cast| scene
                .world
                .colliders()
                .cast(cast, &filter)
                .unwrap()))
        );
    }
}
