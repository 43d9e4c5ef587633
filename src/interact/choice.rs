//! What is asked of an interactor, and what it answers.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{InteractAction, InteractorId, Tool};
use crate::spatial::{ColliderId, OwnerId, Tag};

/// What the sequence is run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum InteractPurpose {
    /// To learn what a press would do. It changes nothing.
    Preview = 0,
    /// To bring the focus up to date, with an event if it changes. Under its own rule, the focus holds until
    /// a rival is nearer by the stickiness. A preview or a press keeps to it for as long as it qualifies.
    Focus = 1,
    /// To act, with an event if any rule fires.
    Press = 2,
}

/// One run of the interact sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InteractRequest {
    /// What it is for.
    pub purpose: InteractPurpose,
    /// One bit for each rule to try, by its place in the list.
    pub rules: u64,
    /// A tool for every rule to use, in place of the held one and of the hand.
    pub tool: Option<Tool>,
}

impl InteractRequest {
    /// Asks what a press would do.
    pub const PREVIEW: Self = Self {
        purpose: InteractPurpose::Preview,
        rules: u64::MAX,
        tool: None,
    };
    /// Brings the focus up to date.
    pub const FOCUS: Self = Self {
        purpose: InteractPurpose::Focus,
        ..Self::PREVIEW
    };
    /// Presses the button.
    pub const PRESS: Self = Self {
        purpose: InteractPurpose::Press,
        ..Self::PREVIEW
    };
}

/// A rule that fires, and its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// The rule's place in the list.
    pub rule: u32,
    /// The rule's name.
    pub name: Tag,
    /// The rule's event.
    pub action: InteractAction,
    /// The tag that the event carries.
    pub tag: Tag,
    /// The target's nearest collider that qualifies. None for a rule that needs no target.
    pub collider: Option<ColliderId>,
    /// The target.
    pub owner: Option<OwnerId>,
    /// The position of the collider's transform, or else the point one range ahead.
    pub position: Vec3,
    /// The distance that the target was ranked by.
    pub distance: f32,
    /// The tool or hand whose reach was used.
    pub tool: Tool,
    /// Whether the request named the tool, so that it need not be held.
    pub tool_was_given: bool,
}

impl Choice {
    /// Whether both are the same rule on the same target, wherever it has moved.
    pub fn is_same(&self, other: &Self) -> bool {
        self.rule == other.rule && self.is_on(other.collider, other.owner)
    }

    #[inline]
    pub(super) fn is_on(&self, collider: Option<ColliderId>, owner: Option<OwnerId>) -> bool {
        self.owner == owner && (owner.is_some() || self.collider == collider)
    }
}

/// Something that an interactor did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum InteractEvent {
    /// A press fired a rule.
    Acted {
        /// Who pressed.
        interactor: InteractorId,
        /// What fired.
        choice: Choice,
    },
    /// What a press would do has changed.
    FocusChanged {
        /// Whose focus it is.
        interactor: InteractorId,
        /// The focus before.
        previous: Option<Choice>,
        /// The focus now.
        current: Option<Choice>,
    },
}
