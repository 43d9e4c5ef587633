//! Steps for which the button must be held down.

use foewise::World;
use foewise::glam::{Quat, Vec3};
use foewise::interact::{
    AimRay, InteractEvent, InteractRequest, InteractorDef, InteractorId, Rule, Tool, VerdictReason,
};
use foewise::spatial::{ColliderId, Tag};

use crate::{add_bush, sphere};

struct Picker {
    world: World,
    player: InteractorId,
    bush: ColliderId,
}

impl Picker {
    /// A player who has just pressed the button at a bush that takes a second to pick. A second rule shouts.
    fn new() -> Self {
        let mut world = World::default();
        let bush = add_bush(&mut world, sphere(Vec3::Z * 0.5, 0.1));
        let pick = Rule {
            hold_seconds: 1.0,
            prompt: Tag::named("Hold to pick"),
            with_tool: false,
            ..Rule::default()
        };
        let shout = Rule {
            needs_target: false,
            ..Rule::default()
        };
        let player = world
            .interactors_mut()
            .add(&InteractorDef::default(), &[pick, shout])
            .unwrap();
        let mut picker = Self { world, player, bush };
        picker.press();
        assert!(matches!(picker.events()[..], [InteractEvent::HoldStarted { .. }]));
        picker
    }

    fn press(&mut self) {
        self.world
            .run_interactor(self.player, &InteractRequest::PRESS)
            .unwrap();
    }

    fn change(&mut self, change: impl FnOnce(&mut InteractorDef)) {
        let mut def = self.world.interactors().info(self.player).unwrap().def;
        change(&mut def);
        self.world.interactors_mut().set_def(self.player, &def).unwrap();
    }

    fn progress(&self) -> Option<f32> {
        let info = self.world.interactors().info(self.player).unwrap();
        info.held_step.map(|held| held.progress())
    }

    fn events(&mut self) -> Vec<InteractEvent> {
        self.world.interactors_mut().drain_events().collect()
    }
}

#[test]
fn a_hold_fires_once_when_its_time_is_up_at_any_tick_rate() {
    for rate in [1, 10, 50, 60, 144] {
        let mut picker = Picker::new();
        let moved = Vec3::X * 0.6;
        picker
            .world
            .colliders_mut()
            .move_to(picker.bush, moved, Quat::IDENTITY)
            .unwrap();
        add_bush(&mut picker.world, sphere(Vec3::Z * 0.2, 0.1));
        for tick in 0..rate {
            assert!((picker.progress().unwrap() - tick as f32 / rate as f32).abs() < 1e-4);
            // Neither pressing again nor the nearer bush disturbs it.
            picker.press();
            picker.world.tick(1.0 / rate as f32).unwrap();
        }
        picker.world.tick(1.0).unwrap();
        let [InteractEvent::Acted { choice, .. }] = picker.events()[..] else {
            panic!("the step did not fire once at {rate} Hz");
        };
        assert_eq!((choice.collider, choice.position), (Some(picker.bush), moved));
        assert!(choice.point.distance(Vec3::X * 0.5) < 1e-5 && choice.normal.x < -0.999);
        assert_eq!(
            (choice.prompt, picker.progress()),
            (Tag::named("Hold to pick"), None)
        );
    }
}

#[test]
fn a_cancelled_hold_names_its_cause_and_never_fires() {
    type Cause = fn(&mut Picker);
    let causes: [(VerdictReason, Cause); 7] = [
        (VerdictReason::Released, |it| {
            it.world.interactors_mut().release(it.player).unwrap()
        }),
        (VerdictReason::Gone, |it| {
            it.world.colliders_mut().remove(it.bush).unwrap()
        }),
        (VerdictReason::OutOfRange, |it| {
            it.change(|def| def.position.z = -1.0)
        }),
        (VerdictReason::InteractorBlocked, |it| {
            it.change(|def| def.blocked = true)
        }),
        (VerdictReason::ToolOrRuleChanged, |it| {
            it.change(|def| def.held = Some(Tool::default()))
        }),
        (VerdictReason::NotAimedAt, |it| {
            let (origin, direction) = (Vec3::ZERO, Vec3::Y);
            it.change(|def| def.aim = Some(AimRay { origin, direction }));
        }),
        (VerdictReason::Interrupted, |it| {
            let shout = InteractRequest {
                rules: 0b10,
                ..InteractRequest::PRESS
            };
            it.world.run_interactor(it.player, &shout).unwrap();
        }),
    ];
    for (expected, cause) in causes {
        let mut picker = Picker::new();
        picker.world.tick(0.9).unwrap();
        cause(&mut picker);
        picker.world.tick(0.9).unwrap();
        let mut events = picker.events();
        events.retain(|event| !matches!(event, InteractEvent::Acted { choice, .. } if choice.rule == 1));
        let is_expected =
            matches!(events[..], [InteractEvent::HoldCancelled { reason, .. }] if reason == expected);
        assert!(is_expected, "{expected:?}: {events:?}");
        assert_eq!(picker.progress(), None);
    }
}

#[test]
fn an_aimed_hold_and_its_events_survive_a_shift_and_a_restore() {
    let mut picker = Picker::new();
    let (origin, direction) = (Vec3::NEG_Z, Vec3::Z);
    picker.change(|def| def.aim = Some(AimRay { origin, direction }));
    picker.world.interactors_mut().release(picker.player).unwrap();
    picker.press();
    picker.world.tick(0.25).unwrap();
    picker.world.shift_origin(Vec3::X * 64.0).unwrap();

    let (mut bytes, mut twin) = (Vec::new(), World::default());
    picker.world.save(&mut bytes);
    twin.restore(&bytes).unwrap();
    assert_eq!(
        twin.interactors().info(picker.player).unwrap(),
        picker.world.interactors().info(picker.player).unwrap()
    );
    for world in [&mut twin, &mut picker.world] {
        world.tick(0.75).unwrap();
    }
    let events = picker.events();
    assert!(matches!(events[..], [_, _, InteractEvent::Acted { choice, .. }] if choice.point.x == 64.0));
    assert!(twin.interactors_mut().drain_events().eq(events));
}

#[test]
fn removing_an_interactor_ends_its_hold_without_an_event() {
    let mut picker = Picker::new();
    picker.world.interactors_mut().remove(picker.player).unwrap();
    picker.world.tick(2.0).unwrap();
    assert_eq!(picker.events(), []);
}

#[test]
fn a_bad_time_is_refused_by_name() {
    let rule = Rule {
        hold_seconds: f32::NAN,
        ..Rule::default()
    };
    let refusal = World::default()
        .interactors_mut()
        .add(&InteractorDef::default(), &[rule]);
    assert!(refusal.unwrap_err().to_string().contains("hold_seconds is NaN"));
}
