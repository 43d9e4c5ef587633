//! Any triangle soup is refused, or gives a collider that every query can handle, at any scale.

#![no_main]

use foewise::World;
use foewise::glam::Quat;
use foewise::spatial::{Cast, ColliderDef, ColliderMeshDef, Colliders, Hits, QueryFilter, Region, Shape};
use foewise_fuzz::{Point, Soup};

libfuzzer_sys::fuzz_target!(|input: (Soup, bool, Option<Point>, [Point; 2], u8)| {
    let (soup, convex, scale, ends, radius) = input;
    let (vertices, indices) = (soup.vertices(), soup.indices());
    let mut world = World::default();
    let colliders = world.colliders_mut();
    let Ok(mesh) = colliders.add_mesh(&ColliderMeshDef {
        vertices: &vertices,
        indices: &indices,
        convex,
    }) else {
        return;
    };

    let mut def = ColliderDef {
        shape: Shape::Geometry(mesh),
        ..ColliderDef::default()
    };
    if let Some(scale) = scale {
        (def.scale, def.rotation) = (scale.position(), Quat::from_rotation_y(0.5));
    }
    if colliders.add(&def).is_ok() {
        query(colliders, ends, f32::from(radius) / 32.0);
    }
});

fn query(colliders: &Colliders, ends: [Point; 2], radius: f32) {
    let [start, end] = ends.map(Point::position);
    let (filter, mut hits) = (QueryFilter::default(), Hits::default());
    let regions = [
        Region::Sphere {
            center: start,
            radius,
        },
        Region::Capsule { start, end, radius },
        Region::Box {
            center: start,
            half_extents: end.abs(),
            rotation: Quat::IDENTITY,
        },
    ];
    for region in regions {
        if colliders.overlap(&region, &filter, &mut hits).is_ok() {
            assert!(hits.iter().all(|hit| hit.distance.is_finite()));
        }
    }
    for radius in [0.0, radius] {
        let cast = Cast {
            origin: start,
            direction: end - start,
            max_distance: 100.0,
            radius,
        };
        if let Ok(Some(hit)) = colliders.cast(&cast, &filter) {
            assert!(hit.point.is_finite() && hit.normal.is_finite() && hit.distance <= 100.0);
        }
    }
}
