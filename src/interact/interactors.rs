//! The players, or whoever else has an interact button.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::explain::ExplainScratch;
use super::rules::{RuleMasks, check_rules};
use super::sequence::SequenceScratch;
use super::{AimRay, Choice, HeldStep, InteractEvent, Rule, Tool};
use crate::arena::Arena;
use crate::events::EventQueue;
use crate::id::define_id;
use crate::limits::MAX_LENGTH;
use crate::settings::{Word, settings};
use crate::spatial::{FULL_TURN, Layers, OwnerId};
use crate::{Error, Result, check};

define_id!(
    /// Names an interactor.
    InteractorId,
    "interactor"
);

const MAX_AIM_ASSIST: f32 = 30.0;

/// How the distance to a collider is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum DistanceMode {
    /// The distance to the nearest point of the collider's shape, which is zero inside it.
    Surface = 0,
    /// The distance to the position of the collider's transform, among the colliders that the search sphere
    /// overlaps.
    Pivot = 1,
}

/// An interactor's place, tools and settings. The default is at the origin, facing +Z, and holds nothing.
#[settings(component = Interactor, properties, also_check = Self::check_pose_and_tools)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InteractorDef {
    /// The empty hand.
    #[data]
    pub hand: Tool,

    /// The tool that the interactor holds.
    #[data(flag = is_holding)]
    pub held: Option<Tool>,

    /// Where ranges are measured from.
    #[data]
    pub position: Vec3,

    /// The direction that the interactor faces, of any length but zero.
    #[data(default = Vec3::Z)]
    pub forward: Vec3,

    /// The ray along which the interactor aims. Without one, it takes the nearest target.
    #[data(flag = is_aiming)]
    pub aim: Option<AimRay>,

    /// Whether the interactor is blocked, so that nothing happens.
    #[setting(default = false)]
    #[inspector(hidden)]
    pub blocked: bool,

    /// The owner of the interactor's own colliders, which it never picks and which never block it.
    #[data]
    pub owner: Option<OwnerId>,

    /// How the distance to a collider is measured: `Surface` to its nearest point, `Pivot` to its transform.
    #[setting(default = DistanceMode::Surface)]
    #[inspector(group = "Reach")]
    pub distance_mode: DistanceMode,

    /// The whole width of the interactor's view in XZ. At 360, facing does not matter.
    #[setting(default = FULL_TURN, range = 0.0..=FULL_TURN, unit = "degrees")]
    #[inspector(group = "Reach", slider)]
    pub view_angle: f32,

    /// The mask of the layers that the interactor cannot reach through.
    #[setting(default = Layers::NONE)]
    #[inspector(group = "Reach")]
    pub blocking_layers: Layers,

    /// How much nearer than the focus a rival must be to take its place.
    #[setting(default = 0.1, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Focus")]
    pub stickiness: f32,

    /// How far the aim may miss a small thing. The larger a thing looks, the less of this it gets.
    #[setting(default = 3.0, range = 0.0..=MAX_AIM_ASSIST, unit = "degrees")]
    #[inspector(group = "Aim", slider)]
    pub aim_assist: f32,

    /// The most that the aim may miss by, however far away the camera is.
    #[setting(default = 0.25, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Aim")]
    pub aim_assist_limit: f32,

    /// The mask of the layers that the interactor cannot aim through.
    #[setting(default = Layers::ALL)]
    #[inspector(
        group = "Aim",
        default = 0xFFFF_FFFB,
        note = "At first, only Ignore Raycast is left out."
    )]
    pub aim_blocking_layers: Layers,
}

impl InteractorDef {
    fn check_pose_and_tools(&self) -> Result<()> {
        check_pose(self.position, self.forward)?;
        if let Some(aim) = &self.aim {
            check::position("the aim's origin", aim.origin)?;
            check_direction("the aim's direction", aim.direction)?;
        }
        self.hand.check().map_err(|error| error.of("the hand"))?;
        check_tool(self.held.as_ref())
    }
}

#[inline]
pub(super) fn check_tool(tool: Option<&Tool>) -> Result<()> {
    tool.map_or(Ok(()), Tool::check)
        .map_err(|error| error.of("the tool"))
}

#[inline]
fn check_pose(position: Vec3, forward: Vec3) -> Result<()> {
    check::position("position", position)?;
    check_direction("forward", forward)
}

#[inline]
fn check_direction(name: &str, direction: Vec3) -> Result<()> {
    const SAFE_TO_NORMALISE: RangeInclusive<f32> = 1.0e-12..=1.0e15;
    if SAFE_TO_NORMALISE.contains(&direction.length_squared()) {
        return Ok(());
    }
    Err(Error::invalid(
        name,
        direction,
        "a direction: finite and not zero",
    ))
}

/// An interactor's new position and facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InteractorMove {
    /// The interactor to move.
    pub interactor: InteractorId,
    /// The point that ranges are measured from, in metres.
    pub position: Vec3,
    /// The direction that the interactor faces, of any length but zero.
    pub forward: Vec3,
}

/// All that is known of an interactor.
#[derive(Clone, Debug, PartialEq)]
pub struct InteractorInfo {
    /// The interactor's position, tools and settings.
    pub def: InteractorDef,
    /// The interactor's rules, in the order in which they are tried.
    pub rules: Vec<Rule>,
    /// What a press would do, as of the last request for the focus.
    pub focus: Option<Choice>,
    /// The choice of the last press that fired a rule, to be committed when its effect lands.
    pub last_choice: Option<Choice>,
    /// The step for which the button is being held down.
    pub held_step: Option<HeldStep>,
    pub(super) masks: RuleMasks,
}

/// A world's interactors. [`World::run_interactor`](crate::World::run_interactor) runs their sequences.
#[derive(Default)]
pub struct Interactors {
    pub(super) all: Arena<InteractorId, InteractorInfo>,
    /// The interactors that have a held step, in the order of their ids' indices.
    pub(super) holding: Vec<InteractorId>,
    pub(crate) events: EventQueue<InteractEvent>,
    pub(super) scratch: SequenceScratch,
    pub(super) explain_scratch: ExplainScratch,
    pub(super) batch_scratch: Vec<SequenceScratch>,
}

impl Interactors {
    /// Adds an interactor. [`StandardRules`](super::StandardRules) gives the usual rules.
    pub fn add(&mut self, def: &InteractorDef, rules: &[Rule]) -> Result<InteractorId> {
        self.all.ensure_room(1)?;
        def.check()?;
        check_rules(rules)?;
        Ok(self.all.insert(InteractorInfo {
            def: *def,
            rules: rules.to_vec(),
            focus: None,
            last_choice: None,
            held_step: None,
            masks: RuleMasks::of(rules),
        }))
    }

    /// Removes an interactor.
    pub fn remove(&mut self, id: InteractorId) -> Result<()> {
        self.all.get(id)?;
        self.end_hold(id);
        self.all.remove(id).map(drop)
    }

    /// Whether the interactor still exists.
    pub fn exists(&self, id: InteractorId) -> bool {
        self.all.contains(id)
    }

    /// An interactor's settings, rules, focus, held step and last choice.
    pub fn info(&self, id: InteractorId) -> Result<&InteractorInfo> {
        self.all.get(id)
    }

    /// Changes an interactor's place, tools and settings.
    pub fn set_def(&mut self, id: InteractorId, def: &InteractorDef) -> Result<()> {
        def.check()?;
        self.all.get_mut(id)?.def = *def;
        Ok(())
    }

    /// Replaces an interactor's rules.
    pub fn set_rules(&mut self, id: InteractorId, rules: &[Rule]) -> Result<()> {
        check_rules(rules)?;
        let interactor = self.all.get_mut(id)?;
        rules.clone_into(&mut interactor.rules);
        interactor.masks = RuleMasks::of(rules);
        Ok(())
    }

    /// Moves and turns interactors. Their aim rays stay as they are.
    #[inline]
    pub fn move_all(&mut self, moves: &[InteractorMove]) -> Result<()> {
        check::each("moves", moves, |step| {
            self.all.get(step.interactor)?;
            check_pose(step.position, step.forward)
        })?;
        for step in moves {
            let def = &mut self.all[step.interactor].def;
            (def.position, def.forward) = (step.position, step.forward);
        }
        Ok(())
    }

    /// Takes the waiting events, oldest first.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = InteractEvent> + '_ {
        self.events.drain()
    }

    pub(crate) fn check_shift(&self, offset: Vec3) -> Result<()> {
        let mut all = self.all.iter();
        all.try_for_each(|(_, interactor)| {
            let InteractorDef { position, aim, .. } = interactor.def;
            check::position("a shifted interactor", position + offset)?;
            aim.map_or(Ok(()), |aim| {
                check::position("a shifted aim", aim.origin + offset)
            })
        })
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        let shift = |choice: &mut Choice| choice.shift(offset);
        for (_, interactor) in self.all.iter_mut() {
            interactor.def.position += offset;
            if let Some(aim) = &mut interactor.def.aim {
                aim.origin += offset;
            }
            interactor
                .focus
                .iter_mut()
                .chain(&mut interactor.last_choice)
                .chain(interactor.held_step.as_mut().map(|held| &mut held.choice))
                .for_each(shift);
        }
        let waiting: Vec<_> = self.events.drain().collect();
        for mut event in waiting {
            match &mut event {
                InteractEvent::Acted { choice, .. }
                | InteractEvent::HoldStarted { choice, .. }
                | InteractEvent::HoldCancelled { choice, .. } => shift(choice),
                InteractEvent::FocusChanged {
                    previous, current, ..
                } => {
                    previous.iter_mut().chain(current).for_each(shift);
                }
            }
            self.events.push(event);
        }
    }
}
