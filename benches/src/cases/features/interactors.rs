//! Interactors who walk through a level with meshes, and update their focus and press in every frame.

use std::fmt::Debug;

use anyhow::Result;
use foewise::glam::Vec3;
use foewise::interact::{
    AimRay, DistanceMode, InteractRequest, InteractorDef, Rule, RuleTag, StandardRules, Tool,
};
use foewise::limits::MAX_RULES;
use foewise::spatial::{Capabilities, Layers, Tag};

use super::{Feature, Game, Setup};
use crate::cases::interaction::scenes::{Layout, Scene};

const INTERACTORS: usize = 100;
const STRIDE: f32 = 0.05;

pub struct Interactors {
    def: InteractorDef,
    rules: Vec<Rule>,
    /// How far behind the interactor its camera is, if it aims.
    camera_distance: Option<f32>,
    explains: bool,
}

impl Default for Interactors {
    fn default() -> Self {
        let sword = Tool {
            range: 1.5,
            weapon: true,
            ..Tool::default()
        };
        Self {
            def: InteractorDef {
                held: Some(sword),
                ..InteractorDef::default()
            },
            rules: StandardRules::default().rules().to_vec(),
            camera_distance: None,
            explains: false,
        }
    }
}

impl Interactors {
    fn aim(&mut self, camera_distance: f32) -> &mut InteractorDef {
        self.camera_distance = Some(camera_distance);
        self.def.aim = Some(AimRay {
            origin: Vec3::ZERO,
            direction: Vec3::Z,
        });
        &mut self.def
    }
}

impl Setup for Interactors {
    const TITLE: &str = "100 interactors, among so many colliders";
    const USUAL_SIZE: usize = 10_000;
    const FRAMES: usize = 30;
    const FEATURES: &[Feature<Self>] = &[
        ("a sword of 1.5 m", |_| {}),
        ("an empty hand", |s| s.def.held = None),
        ("a reach of 5 m", |s| s.def.hand.range = 5.0),
        ("blocked", |s| s.def.blocked = true),
        ("distances to pivots", |s| {
            s.def.distance_mode = DistanceMode::Pivot
        }),
        ("a view of 90 degrees", |s| s.def.view_angle = 90.0),
        ("every layer blocks", |s| s.def.blocking_layers = Layers::ALL),
        ("that, with a reach of 5 m", |s| {
            (s.def.blocking_layers, s.def.hand.range) = (Layers::ALL, 5.0)
        }),
        ("a sticky focus", |s| s.def.stickiness = 1.0),
        ("aiming from the eyes", |s| _ = s.aim(0.0)),
        ("aiming from 5 m behind", |s| _ = s.aim(5.0)),
        ("aiming without assist", |s| s.aim(0.0).aim_assist = 0.0),
        ("aiming with a wide assist", |s| {
            (s.aim(0.0).aim_assist, s.def.aim_assist_limit) = (15.0, 1.0)
        }),
        ("aiming through everything", |s| {
            s.aim(0.0).aim_blocking_layers = Layers::NONE
        }),
        ("held steps", |s| {
            s.rules.iter_mut().for_each(|rule| rule.hold_seconds = 0.25)
        }),
        ("a rule that takes scenery", |s| {
            s.rules[1].capabilities = Capabilities::NONE
        }),
        ("64 rules", |s| {
            let never_fires = Rule {
                tag: RuleTag::Fixed(Tag(1)),
                ..Rule::default()
            };
            s.rules.splice(..0, vec![never_fires; MAX_RULES - s.rules.len()]);
        }),
        ("explanations", |s| s.explains = true),
    ];

    fn settings(&self) -> Vec<&dyn Debug> {
        vec![&self.def]
    }

    fn start(self, size: usize, seed: u64) -> Result<Game> {
        let mut scene = Scene::new(seed, size, Layout::Meshes);
        let (mut world, mut walkers, mut verdicts) = (scene.world()?.0, Vec::new(), Vec::new());
        for _ in 0..INTERACTORS {
            let id = world.interactors_mut().add(&self.def, &self.rules)?;
            walkers.push((id, scene.point(), scene.level_direction()));
        }
        Ok(Box::new(move |frame| {
            for &(id, start, forward) in &walkers {
                let position = start + forward * STRIDE * frame as f32;
                let aim = self.camera_distance.map(|distance| AimRay {
                    origin: position - forward * distance,
                    direction: forward,
                });
                let def = InteractorDef {
                    position,
                    forward,
                    aim,
                    ..self.def
                };
                world.interactors_mut().set_def(id, &def)?;
                world.run_interactor(id, &InteractRequest::FOCUS)?;
                world.run_interactor(id, &InteractRequest::PRESS)?;
                if self.explains {
                    world.explain_interaction(id, |_| true, &mut verdicts)?;
                }
            }
            world.tick(1.0 / 60.0)?;
            world.interactors_mut().drain_events().for_each(drop);
            Ok(())
        }))
    }
}
