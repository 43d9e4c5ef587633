//! Interactors as snapshots store them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{InteractAction, InteractorDef, InteractorId, RuleReach, VerdictReason};
use crate::arena::Arena;
use crate::snapshot::{ListRange, Lists, SettingsRow, SettingsTable, record};
use crate::spatial::{ColliderId, OwnerId};

record! {
    #[derive(Default)]
    pub(crate) struct Section {
        settings: SettingsTable<InteractorDef>,
        tool_settings: SettingsTable<super::Tool>,
        interactors: Arena<InteractorId, Interactor>,
        rules: Lists<Rule>,
        events: Vec<Event>,
    }
}

record! {
    pub(crate) struct Interactor {
        position: Vec3,
        forward: Vec3,
        hand: Tool,
        held: Option<Tool>,
        owner: Option<OwnerId>,
        settings: SettingsRow,
        rules: ListRange,
        focus: Option<Choice>,
        last_choice: Option<Choice>,
    }
    added {
        aim: Option<AimRay> = None,
        held_step: Option<HeldStep> = None,
    }
}

record! {
    pub(crate) struct AimRay {
        origin: Vec3,
        direction: Vec3,
    }
}

record! {
    pub(crate) struct HeldStep {
        choice: Choice,
        seconds: f32,
    }
}

record! {
    pub(crate) struct Tool {
        settings: SettingsRow,
        tag: u64,
    }
}

record! {
    pub(crate) struct Rule {
        name: u64,
        with_hand: bool,
        with_tool: bool,
        with_weapon: bool,
        reach: RuleReach,
        needs_target: bool,
        layers: Option<u32>,
        tag: RuleTag,
        capabilities: u32,
        action: InteractAction,
        carries: RuleTag,
    }
    added {
        prompt: u64 = 0,
        hold_seconds: f32 = 0.0,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum RuleTag {
    OfTarget,
    OfTool,
    Fixed(u64),
}

record! {
    pub(crate) struct Choice {
        rule: u32,
        name: u64,
        action: InteractAction,
        tag: u64,
        collider: Option<ColliderId>,
        owner: Option<OwnerId>,
        position: Vec3,
        distance: f32,
        tool: Tool,
        tool_was_given: bool,
    }
    added {
        /// None means the position.
        point: Option<Vec3> = None,
        normal: Vec3 = Vec3::Y,
        /// None means the name.
        prompt: Option<u64> = None,
        hold_seconds: f32 = 0.0,
    }
}

record! {
    pub(crate) struct Event {
        interactor: InteractorId,
        what: Happening,
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Happening {
    Acted(Choice),
    FocusChanged {
        previous: Option<Choice>,
        current: Option<Choice>,
    },
    HoldStarted(Choice),
    HoldCancelled(Choice, VerdictReason),
}
