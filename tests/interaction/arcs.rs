//! Arcs, against sampled points and against the model.

use foewise::World;
use foewise::glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use foewise::spatial::{ColliderDef, Hits, QueryFilter, Region, Shape};
use foewise_testkit::Draws;

use crate::model::{Item, Scene};

const RADIUS: f32 = 2.0;

/// An arc round zero.
struct Swing {
    forward: Vec3,
    angle: f32,
}

impl Swing {
    fn random(draws: &mut Draws) -> Self {
        Self {
            forward: (draws.rotation() * Vec3::Z).with_y(0.2),
            angle: draws.between(20.0, 300.0),
        }
    }

    fn hits_in(&self, world: &World) -> Hits {
        let arc = Region::Arc {
            center: Vec3::ZERO,
            radius: RADIUS,
            forward: self.forward,
            angle: self.angle,
        };
        let filter = QueryFilter {
            one_per_owner: false,
            include_disabled: true,
            ..QueryFilter::default()
        };
        let mut hits = Hits::default();
        world.colliders().overlap(&arc, &filter, &mut hits).unwrap();
        hits
    }

    /// About how far inside a point is. It is negative outside.
    fn depth(&self, point: Vec3) -> f32 {
        let spare_angle = self.angle.to_radians() / 2.0 - self.forward.xz().angle_to(point.xz()).abs();
        (RADIUS - point.length()).min(spare_angle.clamp(-1.0, 1.0) * point.xz().length())
    }

    fn nearest(&self, point: Vec3) -> Vec3 {
        let (forward, half_angle) = (self.forward.xz().normalize(), self.angle.to_radians() / 2.0);
        let turn = forward.angle_to(point.xz()).clamp(-half_angle, half_angle);
        let outward = Vec2::from_angle(turn).rotate(forward);
        let level = outward * outward.dot(point.xz()).max(0.0);
        Vec3::new(level.x, point.y, level.y).clamp_length_max(RADIUS)
    }

    /// The least gap to a shape that going back and forth between their nearest points finds.
    fn gap(&self, item: &Item, starts: &[Vec3]) -> f32 {
        let step = |point: Vec3, _| self.nearest(item.shape.project_point(&item.pose, point, true).point);
        let gaps = starts
            .iter()
            .map(|&start| item.distance((0..20).fold(start, step)));
        gaps.fold(f32::MAX, f32::min)
    }
}

#[test]
fn an_arc_finds_the_upright_boxes_that_reach_into_it() {
    let mut draws = Draws::new(3);
    let mut found_count = 0;
    for _ in 0..1500 {
        let position = draws.point(Vec3::new(-3.0, 0.0, -3.0), Vec3::new(3.0, 0.0, 3.0));
        let size = draws.point(Vec3::splat(0.1), Vec3::new(4.0, 1.0, 1.0));
        let rotation = Quat::from_rotation_y(draws.between(0.0, std::f32::consts::TAU));
        let wall = ColliderDef {
            shape: Shape::Box { size },
            position,
            rotation,
            ..ColliderDef::default()
        };
        let mut world = World::default();
        world.colliders_mut().add(&wall).unwrap();
        let swing = Swing::random(&mut draws);

        let deepest = (0..61 * 21)
            .map(|at| Vec3::new((at % 61) as f32 / 60.0 - 0.5, 0.0, (at / 61) as f32 / 20.0 - 0.5))
            .map(|sample| swing.depth(position + rotation * (sample * size)))
            .fold(f32::MIN, f32::max);
        if swing.hits_in(&world).is_empty() {
            assert!(deepest < 0.01, "missed {wall:?}");
        } else {
            assert!(deepest > -0.1, "found {wall:?}");
            found_count += 1;
        }
    }
    assert!(found_count > 300);
}

#[test]
fn an_arc_finds_any_shape_that_enters_it_at_any_height() {
    let mut only_clipped = 0;
    for seed in 0..150 {
        let mut scene = Scene::new(seed, 12, Vec3::ZERO, Vec3::splat(RADIUS));
        let swing = Swing::random(&mut scene.draws);
        let starts: Vec<_> = (0..40).map(|_| scene.point()).collect();
        let hits = swing.hits_in(&scene.world);
        for item in &scene.items {
            let gap = swing.gap(item, &starts);
            if hits.iter().any(|hit| hit.collider == item.id) {
                assert!(gap < 0.03, "seed {seed} found {:?}", item.def);
                let nearest = item.shape.project_point(&item.pose, Vec3::ZERO, true).point;
                only_clipped += usize::from(swing.depth(nearest) < 0.0);
            } else {
                assert!(gap > 1.0e-5, "seed {seed} missed {:?}", item.def);
            }
        }
    }
    assert!(only_clipped > 100, "{only_clipped}");
}

#[test]
fn an_arc_finds_a_very_long_wall_that_it_only_clips() {
    let (mut world, mut draws) = (World::default(), Draws::new(3));
    let wall = ColliderDef {
        shape: Shape::Box {
            size: Vec3::new(1000.0, 4.0, 1.0),
        },
        ..ColliderDef::default()
    };
    world.colliders_mut().add(&wall).unwrap();
    let mut hits = Hits::default();
    for _ in 0..200 {
        let swing = Region::Arc {
            center: draws.point(Vec3::new(-9.0, 4.0, 2.0), Vec3::new(9.0, 4.5, 2.5)),
            radius: 4.0,
            forward: Vec3::X,
            angle: 90.0,
        };
        let filter = QueryFilter::default();
        world.colliders().overlap(&swing, &filter, &mut hits).unwrap();
        assert_eq!(hits.len(), 1, "{swing:?}");
    }
}
