//! Batches that are large enough to be spread over threads.

use foewise::World;
use foewise::glam::{Vec3, vec3};
use foewise::interact::{InteractRequest, InteractorDef, InteractorId, StandardRules};
use foewise::spatial::{BatchHits, Cast, ColliderDef, QueryFilter, Region};
use foewise_testkit::Draws;

use crate::assert_allocates_nothing;

const BATCH: usize = 2000;

pub fn of_every_kind(mut world: World) {
    let mut draws = Draws::new(13);
    let mut point = || draws.point(Vec3::ZERO, vec3(80.0, 0.0, 80.0));
    for _ in 0..BATCH {
        let def = ColliderDef {
            position: point(),
            ..ColliderDef::default()
        };
        world.colliders_mut().add(&def).unwrap();
    }
    let points = [(); BATCH].map(|()| point());
    let regions = points.map(|center| Region::Sphere { center, radius: 3.0 });
    let rays = points.map(|origin| Cast::ray(origin, Vec3::X, 20.0));
    let interactors = points.map(|position| add_interactor(&mut world, position));

    let filter = &QueryFilter::default();
    let (mut hits, mut cast_hits, mut choices) = (BatchHits::default(), Vec::new(), Vec::new());
    let mut frame = || {
        world.overlap_batch(&regions, filter, &mut hits).unwrap();
        world.nearest_batch(&points, 3, 9.0, filter, &mut hits).unwrap();
        world.cast_batch(&rays, filter, &mut cast_hits).unwrap();
        world
            .run_interactors(&interactors, &InteractRequest::FOCUS, &mut choices)
            .unwrap();
        world.interactors_mut().drain_events().for_each(drop);
        assert!(hits.all().len() > BATCH);
    };
    frame();
    assert_allocates_nothing(|| (0..20).for_each(|_| frame()));
}

fn add_interactor(world: &mut World, position: Vec3) -> InteractorId {
    let def = InteractorDef {
        position,
        ..InteractorDef::default()
    };
    let rules = StandardRules::default().rules();
    world.interactors_mut().add(&def, &rules).unwrap()
}
