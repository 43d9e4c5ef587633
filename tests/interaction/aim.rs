//! Interactors that choose what a ray points at.

use foewise::World;
use foewise::glam::{Vec3, vec3};
use foewise::interact::{
    AimRay, Choice, InteractRequest, InteractorDef, InteractorId, Rule, Tool, Verdict, VerdictReason,
};
use foewise::spatial::{Capabilities, ColliderDef, ColliderId, Layers, OwnerDef};

use crate::model::{Item, Scene, TOLERANCE};
use crate::{add_bush, add_interactor, cuboid, sphere};

/// An interactor on a camera at the origin, whose hand reaches 3 m.
fn aiming_at(point: Vec3) -> InteractorDef {
    InteractorDef {
        hand: Tool {
            range: 3.0,
            ..Tool::default()
        },
        aim: Some(AimRay {
            origin: Vec3::ZERO,
            direction: point,
        }),
        ..InteractorDef::default()
    }
}

fn preview(world: &mut World, def: &InteractorDef) -> Option<Choice> {
    let player = add_interactor(world, def);
    world.run_interactor(player, &InteractRequest::PREVIEW).unwrap()
}

fn chosen(world: &mut World, def: &InteractorDef) -> Option<ColliderId> {
    preview(world, def).and_then(|choice| choice.collider)
}

/// How a collider fares under the standard step for gathering.
fn gathering_verdict(world: &mut World, def: &InteractorDef, collider: ColliderId) -> Verdict {
    let (player, mut verdicts) = (add_interactor(world, def), Vec::new());
    world
        .explain_interaction(player, |_| true, &mut verdicts)
        .unwrap();
    let is_sought = |verdict: &&Verdict| (verdict.rule, verdict.collider) == (4, Some(collider));
    *verdicts.iter().find(is_sought).unwrap()
}

/// The first two colliders that a ray enters, by brute force.
fn first_hits<'a>(scene: &'a Scene, ray: &AimRay) -> Vec<(f32, &'a Item)> {
    let enabled = scene.items.iter().filter(|item| item.def.state.enabled);
    let mut hits: Vec<_> = enabled
        .filter_map(|item| Some((item.entry(ray.origin, ray.direction)?, item)))
        .collect();
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    hits.truncate(2);
    hits
}

fn add_user(scene: &mut Scene, ray: AimRay, aim_assist: f32) -> InteractorId {
    let def = InteractorDef {
        position: ray.origin,
        aim: Some(ray),
        aim_assist,
        ..aiming_at(Vec3::Z)
    };
    scene
        .world
        .interactors_mut()
        .add(&def, &[Rule::default()])
        .unwrap()
}

#[test]
fn the_choice_is_the_first_thing_on_the_ray_or_a_visible_thing_beside_it() {
    let (mut direct, mut assisted) = (0, 0);
    for seed in 0..1500 {
        let mut scene = Scene::new(seed, 16, Vec3::ZERO, Vec3::new(2.5, 1.0, 2.5));
        let (origin, towards) = (scene.point(), scene.point());
        let direction = (towards - origin).normalize();
        let ray = AimRay { origin, direction };
        if scene.items.iter().any(|item| item.distance(origin) < TOLERANCE) {
            continue;
        }
        let player = add_user(&mut scene, ray, 10.0);
        let choice = scene
            .world
            .run_interactor(player, &InteractRequest::PRESS)
            .unwrap();

        let hits = first_hits(&scene, &ray);
        let is_a_tie = hits.len() == 2 && hits[1].0 - hits[0].0 < TOLERANCE;
        let is_usable = |item| {
            scene
                .traits(item)
                .capabilities
                .contains(Capabilities::INTERACTABLE)
        };
        if let Some(&(depth, first)) = hits.first()
            && !is_a_tie
            && depth < 3.0 - TOLERANCE
            && is_usable(first)
        {
            let choice = choice.unwrap();
            assert_eq!(choice.collider, Some(first.id), "seed {seed}");
            assert!(
                choice.point.distance(origin + direction * depth) < TOLERANCE,
                "seed {seed}"
            );
            assert!(choice.normal.is_normalized() && choice.normal.dot(direction) <= 0.0);
            direct += 1;
        } else if let Some(choice) = choice.filter(|_| !is_a_tie) {
            assert_is_visible_beside(&scene, &ray, &choice, seed);
            assisted += 1;
        }
        if choice.is_some() {
            let verdict = scene.world.commit_interaction(player, None).unwrap();
            assert_eq!(verdict.reason, VerdictReason::Accepted, "seed {seed}");
        }
    }
    assert!(direct > 150 && assisted > 30, "{direct} and {assisted}");
}

fn assert_is_visible_beside(scene: &Scene, ray: &AimRay, choice: &Choice, seed: u64) {
    let target = scene
        .items
        .iter()
        .find(|item| Some(item.id) == choice.collider)
        .unwrap();
    let (direction, depth) = (choice.point - ray.origin).normalize_and_length();
    assert!(target.distance(choice.point) < TOLERANCE, "seed {seed}");
    assert!(
        direction.angle_between(ray.direction).to_degrees() < 10.0,
        "seed {seed}"
    );
    let others = scene
        .items
        .iter()
        .filter(|item| item.def.owner != target.def.owner);
    for other in others.filter(|item| item.def.state.enabled) {
        let entry = other.entry(ray.origin, direction);
        assert!(
            entry.is_none_or(|entry| entry > depth - 2.0 * TOLERANCE),
            "seed {seed}"
        );
    }
}

#[test]
fn small_and_thin_things_get_assistance_and_large_ones_next_to_none() {
    let center = Vec3::Z * 2.0;
    let things = [
        (sphere(center, 0.02), 0.02, true),
        (cuboid(center, vec3(0.04, 1.5, 0.04)), 0.02, true),
        (cuboid(center, vec3(2.0, 2.0, 0.04)), 1.0, false),
    ];
    for (def, half_width, is_assisted) in things {
        let mut world = World::default();
        let thing = add_bush(&mut world, def);
        let missing_by = |miss: f32| aiming_at(center + Vec3::X * (half_width + miss));
        assert_eq!(
            chosen(&mut world, &missing_by(0.05)),
            is_assisted.then_some(thing)
        );
        assert_eq!(chosen(&mut world, &missing_by(0.15)), None);
        let unassisted = InteractorDef {
            aim_assist: 0.0,
            ..missing_by(0.05)
        };
        assert_eq!(chosen(&mut world, &unassisted), None);
        assert_eq!(chosen(&mut world, &missing_by(-0.01)), Some(thing));
    }
}

#[test]
fn a_distant_camera_gets_no_more_than_the_limit_of_assistance() {
    let mut world = World::default();
    let coin = add_bush(&mut world, sphere(Vec3::X, 0.02));
    for (x, expected) in [(1.2, Some(coin)), (1.4, None)] {
        let from_above = InteractorDef {
            aim: Some(AimRay {
                origin: vec3(x, 100.0, 0.0),
                direction: Vec3::NEG_Y,
            }),
            ..aiming_at(Vec3::Z)
        };
        assert_eq!(chosen(&mut world, &from_above), expected);
    }
}

#[test]
fn what_is_hit_beats_a_near_miss_under_an_earlier_rule() {
    let mut world = World::default();
    let berry = add_bush(&mut world, sphere(Vec3::Z * 2.0, 0.03));
    let breakable = OwnerDef {
        capabilities: Capabilities::DESTRUCTIBLE,
        ..OwnerDef::default()
    };
    let vase = ColliderDef {
        owner: world.colliders_mut().add_owner(breakable).ok(),
        ..sphere(vec3(0.06, 0.0, 1.9), 0.03)
    };
    let vase = world.colliders_mut().add(&vase).unwrap();
    let with_tool = |point| InteractorDef {
        held: Some(Tool {
            tag: foewise::spatial::Tag::NONE,
            ..aiming_at(point).hand
        }),
        ..aiming_at(point)
    };
    assert_eq!(chosen(&mut world, &with_tool(Vec3::Z)), Some(berry));
    let between = with_tool(vec3(0.05, 0.0, 1.9));
    assert_eq!(chosen(&mut world, &between), Some(vase));
    let verdict = gathering_verdict(&mut world, &between, berry);
    assert_eq!(
        (verdict.reason, verdict.other),
        (VerdictReason::EarlierRuleFired, Some(vase))
    );

    let (player, mut choices) = (add_interactor(&mut world, &with_tool(Vec3::Z)), Vec::new());
    world
        .interactor_choices(player, &InteractRequest::PREVIEW, &mut choices)
        .unwrap();
    assert!(
        choices
            .iter()
            .map(|choice| choice.collider)
            .eq([Some(berry), Some(vase)])
    );
}

#[test]
fn a_thing_that_peeps_from_behind_another_is_assisted() {
    let mut world = World::default();
    let key = add_bush(&mut world, sphere(Vec3::Z * 2.0, 0.03));
    let mug = cuboid(vec3(-0.19, 0.0, 1.8), vec3(0.4, 0.4, 0.1));
    world.colliders_mut().add(&mug).unwrap();
    let choice = preview(&mut world, &aiming_at(Vec3::Z)).unwrap();
    assert!(choice.collider == Some(key) && choice.point.x > 0.01);
}

#[test]
fn explanations_say_what_is_wrong_with_the_aim() {
    let mut world = World::default();
    let fence = add_bush(&mut world, cuboid(vec3(1.0, 0.0, 0.0), vec3(0.2, 2.0, 40.0)));
    let chest = add_bush(&mut world, sphere(Vec3::X * -2.0, 0.3));
    let wall = cuboid(Vec3::NEG_X, vec3(0.1, 3.0, 3.0));
    let wall = world.colliders_mut().add(&wall).unwrap();

    let far_end = gathering_verdict(&mut world, &aiming_at(vec3(0.9, 0.0, 12.0)), fence);
    assert_eq!(far_end.reason, VerdictReason::OutOfRange);
    assert!((far_end.distance - 12.03).abs() < 0.01);

    let behind = gathering_verdict(&mut world, &aiming_at(Vec3::X), chest);
    assert_eq!(
        (behind.reason, behind.angle.round()),
        (VerdictReason::NotAimedAt, 180.0)
    );

    let mut at_the_wall = aiming_at(Vec3::NEG_X);
    let hidden = gathering_verdict(&mut world, &at_the_wall, chest);
    assert_eq!(
        (hidden.reason, hidden.other),
        (VerdictReason::Obstructed, Some(wall))
    );
    at_the_wall.aim_blocking_layers = Layers::NONE;
    assert_eq!(chosen(&mut world, &at_the_wall), Some(chest));
}

#[test]
fn a_weapon_that_is_aimed_at_nothing_swings_at_air() {
    let mut world = World::default();
    add_bush(&mut world, sphere(Vec3::Z, 0.3));
    let mut def = aiming_at(Vec3::Y);
    def.held = Some(Tool {
        weapon: true,
        ..Tool::default()
    });
    let choice = preview(&mut world, &def).unwrap();
    assert_eq!((choice.rule, choice.collider), (5, None));
}

#[test]
fn a_bad_ray_is_refused_by_name() {
    let refusal = World::default()
        .interactors_mut()
        .add(&aiming_at(Vec3::ZERO), &[]);
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .starts_with("the aim's direction")
    );
}
