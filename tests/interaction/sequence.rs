//! The interact sequence against the six steps written out by hand, and what is built on it.

use foewise::World;
use foewise::glam::{Quat, Vec3};
use foewise::interact::{
    DistanceMode, InteractAction, InteractEvent, InteractRequest, InteractorDef, InteractorId,
    InteractorMove, Rule, Tool, VerdictReason,
};
use foewise::spatial::{Capabilities, ColliderDef, ColliderId, ColliderState, Layers, OwnerDef, Tag};

use crate::model::{Item, Scene, TOLERANCE};
use crate::{ARCHITECTURE, add_bush, add_interactor, add_mesh_collider, sphere};

/// The step that fires, the distance of its target, and the tag that it carries if that is not the target's.
type Outcome = Option<(u32, Option<f32>, Option<Tag>)>;

fn model_distance(item: &Item, def: &InteractorDef) -> f32 {
    match def.distance_mode {
        DistanceMode::Surface => item.distance(def.position),
        DistanceMode::Pivot => item.def.position.distance(def.position),
    }
}

/// The sequence by brute force, with every range lengthened by `margin`.
fn model_sequence(scene: &Scene, def: &InteractorDef, margin: f32) -> Outcome {
    let (hand, held) = (def.hand, def.held);
    let search = held.map_or(hand.range, |tool| tool.range.max(hand.range));
    let nearest = |range: f32, layers: Layers, tag: Option<Tag>, needed: Capabilities| {
        let qualifies = |item: &&Item| {
            let traits = scene.traits(item);
            item.def.state.enabled
                && (def.owner.is_none() || item.def.owner != def.owner)
                && layers.contains(item.def.state.layer)
                && tag.is_none_or(|tag| tag != Tag::NONE && tag == traits.tag)
                && traits.capabilities.contains(needed)
                && item.distance(def.position) <= search + margin
        };
        let distances = scene
            .items
            .iter()
            .filter(qualifies)
            .map(|item| model_distance(item, def));
        distances
            .filter(|distance| *distance <= range + margin)
            .min_by(f32::total_cmp)
    };
    let weapon = held.filter(|tool| tool.weapon);
    let usable = Capabilities::INTERACTABLE;
    let steps = [
        (
            weapon.and_then(|it| {
                nearest(
                    it.range,
                    it.layers,
                    Some(Tag::named("Monster")),
                    Capabilities::HITTABLE,
                )
            }),
            None,
        ),
        (
            held.and_then(|it| nearest(it.range, it.layers, None, Capabilities::DESTRUCTIBLE)),
            held.map(|it| it.tag),
        ),
        (
            held.and_then(|it| nearest(it.range, it.layers, Some(it.tag), usable)),
            None,
        ),
        (
            nearest(hand.range, Layers::only(ARCHITECTURE), None, usable),
            Some(Tag::named("Make")),
        ),
        (nearest(hand.range, hand.layers, Some(hand.tag), usable), None),
    ];
    let fired = (0..).zip(steps).find(|(_, (distance, _))| distance.is_some());
    fired
        .map(|(step, (distance, tag))| (step, distance, tag))
        .or(weapon.map(|_| (5, None, None)))
}

fn random_tool(scene: &mut Scene) -> Tool {
    let (tag, draws) = (scene.tag(), &mut scene.draws);
    Tool {
        range: draws.between(0.3, 2.0),
        layers: Layers(draws.below(16) as u32),
        tag,
        weapon: draws.chance(0.5),
    }
}

/// The rule and collider of each verdict that says that nothing outranked it.
fn explained_winners(world: &mut World, player: InteractorId) -> Vec<(u32, Option<ColliderId>)> {
    let mut verdicts = Vec::new();
    world
        .explain_interaction(player, |_| true, &mut verdicts)
        .unwrap();
    verdicts.retain(|verdict| matches!(verdict.reason, VerdictReason::Accepted | VerdictReason::Vetoed));
    verdicts
        .iter()
        .map(|verdict| (verdict.rule, verdict.collider))
        .collect()
}

#[test]
fn the_sequence_agrees_with_the_model_on_thousands_of_scenes() {
    let mut fired = [0; 6];
    for seed in 0..4000 {
        let mut scene = Scene::new(seed, 24, Vec3::ZERO, Vec3::new(2.5, 1.0, 2.5));
        let def = InteractorDef {
            position: scene.point(),
            hand: random_tool(&mut scene),
            held: Some(random_tool(&mut scene)).filter(|_| scene.draws.chance(0.7)),
            owner: Some(scene.owners[0]).filter(|_| scene.draws.chance(0.5)),
            distance_mode: scene.draws.pick(&[DistanceMode::Surface, DistanceMode::Pivot]),
            ..InteractorDef::default()
        };
        let expected = model_sequence(&scene, &def, -TOLERANCE);
        if expected != model_sequence(&scene, &def, TOLERANCE) {
            continue;
        }
        let player = add_interactor(&mut scene.world, &def);
        let choice = scene
            .world
            .run_interactor(player, &InteractRequest::PRESS)
            .unwrap();
        assert_eq!(
            choice.map(|choice| choice.rule),
            expected.map(|(step, ..)| step),
            "seed {seed}"
        );
        let (Some(choice), Some((step, distance, tag))) = (choice, expected) else {
            continue;
        };
        fired[step as usize] += 1;
        assert_eq!(
            scene.world.commit_interaction(player, None).unwrap().reason,
            VerdictReason::Accepted
        );
        let Some(distance) = distance else { continue };

        let target = scene
            .items
            .iter()
            .find(|item| Some(item.id) == choice.collider)
            .unwrap();
        assert!(
            (model_distance(target, &def) - distance).abs() < TOLERANCE,
            "seed {seed}"
        );
        assert_eq!(
            (choice.owner, choice.position),
            (target.def.owner, target.def.position)
        );
        assert_eq!(choice.tag, tag.unwrap_or(scene.traits(target).tag));
        assert_eq!(
            explained_winners(&mut scene.world, player),
            [(step, choice.collider)]
        );
    }
    assert!(fired.iter().all(|&count| count > 50), "{fired:?}");
}

fn chosen(world: &mut World, def: &InteractorDef) -> Option<ColliderId> {
    let player = add_interactor(world, def);
    world
        .run_interactor(player, &InteractRequest::PREVIEW)
        .unwrap()
        .and_then(|choice| choice.collider)
}

#[test]
fn a_range_is_inclusive_in_spite_of_rounding() {
    for (x, is_reached) in [(1.7, true), (1.7001, false)] {
        let mut world = World::default();
        add_bush(&mut world, sphere(Vec3::X * x, 1.0));
        assert_eq!(
            chosen(&mut world, &InteractorDef::default()).is_some(),
            is_reached
        );
    }
}

#[test]
fn ties_go_to_the_nearer_pivot_then_the_smaller_shape_then_the_earlier() {
    let mut world = World::default();
    let far = add_bush(&mut world, sphere(Vec3::X * 0.1, 0.2));
    let large = add_bush(&mut world, sphere(Vec3::ZERO, 1.0));
    let doomed = add_bush(&mut world, sphere(Vec3::ZERO, 0.5));
    let earlier = add_bush(&mut world, sphere(Vec3::ZERO, 0.5));
    world.colliders_mut().remove(doomed).unwrap();
    let later_in_a_lower_slot = add_bush(&mut world, sphere(Vec3::ZERO, 0.5));
    let expected = [earlier, later_in_a_lower_slot, large, far];

    let (player, mut choices) = (add_interactor(&mut world, &InteractorDef::default()), Vec::new());
    world
        .interactor_choices(player, &InteractRequest::PREVIEW, &mut choices)
        .unwrap();
    assert!(choices.iter().map(|choice| choice.collider.unwrap()).eq(expected));
    assert!(
        crate::near(&world, Vec3::ZERO, 1.0)
            .iter()
            .map(|hit| hit.collider)
            .eq(expected)
    );
}

#[test]
fn scenery_is_a_target_once_it_gains_a_capability_or_a_rule_asks_for_none() {
    let mut world = World::default();
    let bush = add_bush(&mut world, sphere(Vec3::X * 0.5, 0.1));
    let owner = world.colliders().info(bush).unwrap().owner.unwrap();
    let ripe = world.colliders().owner_def(owner).unwrap();
    let bare = OwnerDef {
        capabilities: Capabilities::NONE,
        ..ripe
    };
    for (def, expected) in [(bare, None), (ripe, Some(bush)), (bare, None)] {
        world.colliders_mut().set_owner_def(owner, def).unwrap();
        assert_eq!(chosen(&mut world, &InteractorDef::default()), expected);
    }

    let examine = Rule {
        capabilities: Capabilities::NONE,
        ..Rule::default()
    };
    let player = world
        .interactors_mut()
        .add(&InteractorDef::default(), &[examine])
        .unwrap();
    let choice = world.run_interactor(player, &InteractRequest::PREVIEW).unwrap();
    assert_eq!(choice.unwrap().collider, Some(bush));
}

#[test]
fn a_games_own_capability_is_not_taken_for_another() {
    let mut world = World::default();
    let bush = add_bush(&mut world, sphere(Vec3::X * 0.5, 0.1));
    let owner = world.colliders().info(bush).unwrap().owner.unwrap();
    for bit in 0..u32::BITS {
        let capabilities = Capabilities(1 << bit);
        let def = OwnerDef {
            capabilities,
            ..OwnerDef::default()
        };
        world.colliders_mut().set_owner_def(owner, def).unwrap();
        let rules: Vec<_> = (0..u32::BITS)
            .map(|bit| Rule {
                capabilities: Capabilities(1 << bit),
                ..Rule::default()
            })
            .collect();
        let player = world
            .interactors_mut()
            .add(&InteractorDef::default(), &rules)
            .unwrap();
        let choice = world.run_interactor(player, &InteractRequest::PREVIEW).unwrap();
        assert_eq!(choice.unwrap().rule, bit);
    }
}

#[test]
fn the_floor_under_both_of_them_does_not_block() {
    let mut world = World::default();
    let vertices = [
        Vec3::new(-9.0, 0.0, -9.0),
        Vec3::new(9.0, 0.0, -9.0),
        Vec3::Z * 9.0,
    ];
    let floor = foewise::spatial::ColliderMeshDef {
        vertices: &vertices,
        indices: &[0, 1, 2],
        convex: false,
    };
    add_mesh_collider(&mut world, &floor).unwrap();
    let bush = add_bush(&mut world, sphere(Vec3::new(0.5, 0.2, 0.0), 0.2));
    assert_eq!(
        chosen(
            &mut world,
            &InteractorDef {
                blocking_layers: Layers::ALL,
                ..Default::default()
            }
        ),
        Some(bush)
    );
}

#[test]
fn what_is_carried_counts_as_its_carriers_own() {
    let mut world = World::default();
    let colliders = world.colliders_mut();
    let carrier = colliders.add_owner(OwnerDef::default()).ok();
    let torso = ColliderDef {
        owner: carrier,
        ..sphere(Vec3::X * 0.5, 0.3)
    };
    colliders.add(&torso).unwrap();
    let pack = add_bush(&mut world, sphere(Vec3::X * 0.5, 0.1));
    let bush = add_bush(&mut world, sphere(Vec3::X * 0.85, 0.01));
    let owner = world.colliders().info(pack).unwrap().owner.unwrap();
    let def = OwnerDef {
        carrier,
        ..world.colliders().owner_def(owner).unwrap()
    };
    world.colliders_mut().set_owner_def(owner, def).unwrap();
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    let mut world = World::default();
    world.restore(&bytes).unwrap();

    let stranger = InteractorDef {
        blocking_layers: Layers::ALL,
        ..InteractorDef::default()
    };
    assert_eq!(chosen(&mut world, &stranger), Some(pack));
    let bearer = InteractorDef {
        owner: carrier,
        position: Vec3::X * 0.3,
        ..stranger
    };
    assert_eq!(chosen(&mut world, &bearer), Some(bush));
}

#[test]
fn the_focus_holds_through_jitter_and_a_press_keeps_to_it() {
    let mut world = World::default();
    let left = add_bush(&mut world, sphere(Vec3::X * -0.5, 0.1));
    let right = add_bush(&mut world, sphere(Vec3::X * 0.5, 0.1));
    let interactor = add_interactor(&mut world, &InteractorDef::default());
    let mut run_at = |x: f32, request: &InteractRequest| {
        let step = InteractorMove {
            interactor,
            position: Vec3::X * x,
            forward: Vec3::Z,
        };
        world.interactors_mut().move_all(&[step]).unwrap();
        world
            .run_interactor(interactor, request)
            .unwrap()
            .and_then(|choice| choice.collider)
    };
    for x in [-0.01, 0.03, -0.03, 0.04] {
        assert_eq!(run_at(x, &InteractRequest::FOCUS), Some(left));
    }
    assert_eq!(run_at(0.2, &InteractRequest::PRESS), Some(left));
    assert_eq!(run_at(0.2, &InteractRequest::FOCUS), Some(right));
    assert_eq!(run_at(5.0, &InteractRequest::FOCUS), None);

    let events = world.interactors_mut().drain_events();
    let changes = events.filter(|event| matches!(event, InteractEvent::FocusChanged { .. }));
    assert_eq!(changes.count(), 3);
}

#[test]
fn a_commit_names_what_has_changed() {
    type Change = fn(&mut World, ColliderId, &mut InteractorDef);
    fn set_state(world: &mut World, id: ColliderId, tag: Tag, enabled: bool) {
        let state = ColliderState {
            layer: 0,
            tag,
            enabled,
        };
        world.colliders_mut().set_states(&[(id, state)]).unwrap();
    }
    let changes: [(VerdictReason, Change); 8] = [
        (VerdictReason::Accepted, |world, id, _| {
            world
                .colliders_mut()
                .move_to(id, Vec3::Z * 0.6, Quat::IDENTITY)
                .unwrap()
        }),
        (VerdictReason::Gone, |world, id, _| {
            world.colliders_mut().remove(id).unwrap()
        }),
        (VerdictReason::Disabled, |world, id, _| {
            set_state(world, id, Tag::NONE, false)
        }),
        (VerdictReason::WrongTag, |world, id, _| {
            set_state(world, id, Tag(7), true)
        }),
        (VerdictReason::OutOfRange, |_, _, def| def.position.z = -5.0),
        (VerdictReason::OutOfView, |_, _, def| def.forward = Vec3::NEG_Z),
        (VerdictReason::InteractorBlocked, |_, _, def| def.blocked = true),
        (VerdictReason::ToolOrRuleChanged, |_, _, def| def.held = None),
    ];
    for (reason, change) in changes {
        let mut world = World::default();
        let bush = add_bush(&mut world, sphere(Vec3::Z * 0.5, 0.1));
        let mut def = InteractorDef {
            held: Some(Tool::default()),
            view_angle: 90.0,
            ..InteractorDef::default()
        };
        let player = add_interactor(&mut world, &def);
        assert_eq!(
            world.commit_interaction(player, None).unwrap().reason,
            VerdictReason::NothingChosen
        );
        assert_eq!(
            world
                .run_interactor(player, &InteractRequest::PRESS)
                .unwrap()
                .unwrap()
                .action,
            InteractAction::Tool
        );

        change(&mut world, bush, &mut def);
        world.interactors_mut().set_def(player, &def).unwrap();
        assert_eq!(world.commit_interaction(player, None).unwrap().reason, reason);
    }
}

#[test]
fn a_batch_gives_the_single_answers_and_events_in_order() {
    let mut scene = Scene::new(5, 600, Vec3::ZERO, Vec3::new(15.0, 1.0, 15.0));
    let mut ids = Vec::new();
    for _ in 0..1500 {
        let def = InteractorDef {
            position: scene.point(),
            held: Some(random_tool(&mut scene)),
            ..Default::default()
        };
        ids.push(add_interactor(&mut scene.world, &def));
    }
    let singly: Vec<_> = ids
        .iter()
        .map(|&id| scene.world.run_interactor(id, &InteractRequest::PRESS).unwrap())
        .collect();
    let events: Vec<_> = scene.world.interactors_mut().drain_events().collect();
    let mut batch = Vec::new();
    scene
        .world
        .run_interactors(&ids, &InteractRequest::PRESS, &mut batch)
        .unwrap();
    assert!(batch == singly && events.len() > 500);
    assert!(scene.world.interactors_mut().drain_events().eq(events));
}
