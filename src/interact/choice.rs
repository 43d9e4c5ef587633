//! Requests to an interactor, and the choices that it makes.

use glam::Vec3;

use super::{InteractAction, InteractorId, Tool, VerdictReason};
use crate::spatial::{ColliderId, OwnerId, Tag};

/// Why the interact sequence is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum InteractPurpose {
    /// Finds what a press would do, and changes nothing.
    Preview = 0,
    /// Brings the focus up to date, with an event if it changes. Within its own rule, the focus holds until a
    /// rival is nearer by the interactor's stickiness. A preview or a press keeps to the focus for as long as
    /// it qualifies.
    Focus = 1,
    /// Acts, with an event if any rule fires. A rule that must be held starts its hold instead.
    Press = 2,
}

/// One run of the interact sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InteractRequest {
    /// Whether the request previews, updates the focus, or presses the button.
    pub purpose: InteractPurpose,
    /// The rules to try, with one bit for each by its index in the interactor's list.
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// The index of the rule in the interactor's list.
    pub rule: u32,
    /// The rule's name.
    pub name: Tag,
    /// The kind of event that the rule raises.
    pub action: InteractAction,
    /// The tag that the event carries.
    pub tag: Tag,
    /// The text to show the player: the rule's prompt, or else its name.
    pub prompt: Tag,
    /// How long the button must be held before the rule fires, in seconds.
    pub hold_seconds: f32,
    /// The target's best collider that qualifies. None for a rule that needs no target.
    pub collider: Option<ColliderId>,
    /// The object that the rule acts on.
    pub owner: Option<OwnerId>,
    /// The position of the target collider's transform, in metres. For a rule that needs no target, the point
    /// one range ahead of the interactor.
    pub position: Vec3,
    /// The point of the target that is aimed at, or else the one that is reached, in metres. For a rule that
    /// needs no target, the same as `position`.
    pub point: Vec3,
    /// The unit normal of the target's surface at `point`. For a rule that needs no target, it points back at
    /// the interactor.
    pub normal: Vec3,
    /// The distance from the interactor to the target, in metres.
    pub distance: f32,
    /// The tool or hand whose reach was used.
    pub tool: Tool,
    /// Whether the request named the tool, so that it need not be held.
    pub tool_was_given: bool,
}

impl Choice {
    /// Whether two choices are the same rule on the same target, even if the target has moved.
    pub fn is_same(&self, other: &Self) -> bool {
        self.rule == other.rule && self.is_on(other.collider, other.owner)
    }

    #[inline]
    pub(super) fn is_on(&self, collider: Option<ColliderId>, owner: Option<OwnerId>) -> bool {
        self.owner == owner && (owner.is_some() || self.collider == collider)
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.position += offset;
        self.point += offset;
    }
}

/// Something that an interactor did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InteractEvent {
    /// A rule fired, on a press or at the end of its hold.
    Acted {
        /// The interactor that pressed the button.
        interactor: InteractorId,
        /// The rule that fired, and its target.
        choice: Choice,
    },
    /// What a press would do has changed.
    FocusChanged {
        /// The interactor whose focus changed.
        interactor: InteractorId,
        /// The focus before the change.
        previous: Option<Choice>,
        /// The focus after the change.
        current: Option<Choice>,
    },
    /// A press chose a rule for which the button must be held.
    HoldStarted {
        /// The interactor that pressed the button.
        interactor: InteractorId,
        /// The rule that will fire, and its target.
        choice: Choice,
    },
    /// A hold ended before its time was up.
    HoldCancelled {
        /// The interactor that was holding the button.
        interactor: InteractorId,
        /// The rule that would have fired, and its target.
        choice: Choice,
        /// Why the hold ended.
        reason: VerdictReason,
    },
}
