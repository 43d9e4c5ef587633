//! How a collider fared under a rule.

use crate::spatial::{ColliderId, OwnerId, Tag};

/// Why a collider was chosen or passed over, or why a commit was accepted or refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum VerdictReason {
    /// There is no choice to commit.
    NothingChosen = 0,
    /// It is the choice, or the choice still holds.
    Accepted = 1,
    /// The interactor is blocked.
    InteractorBlocked = 2,
    /// The rule does not apply to what is held.
    RuleDoesNotApply = 3,
    /// The rules or the held tool have changed since the choice.
    ToolOrRuleChanged = 4,
    /// The target has been removed.
    Gone = 5,
    /// It is one of the interactor's own colliders, or of what it carries.
    Itself = 6,
    /// The collider is disabled.
    Disabled = 7,
    /// It is in another layer.
    WrongLayer = 8,
    /// It has another tag.
    WrongTag = 9,
    /// Its owner lacks a capability.
    MissingCapability = 10,
    /// It is too far.
    OutOfRange = 11,
    /// It is outside the view angle.
    OutOfView = 12,
    /// The other collider is in the way.
    Obstructed = 13,
    /// The game's filter refused it.
    Vetoed = 14,
    /// The other collider won under the same rule.
    Outranked = 15,
    /// An earlier rule fired, on the other collider.
    EarlierRuleFired = 16,
}

/// How one collider fared under one rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The first test that it failed, or else how it ranked.
    pub reason: VerdictReason,
    /// The rule's place in the list.
    pub rule: u32,
    /// The collider.
    pub collider: Option<ColliderId>,
    /// The object that it stands for.
    pub owner: Option<OwnerId>,
    /// Its layer.
    pub layer: u32,
    /// Its tag, or else its owner's.
    pub tag: Tag,
    /// How far away it is.
    pub distance: f32,
    /// How far the rule reaches.
    pub range: f32,
    /// The degrees in XZ between the interactor's forward direction and the collider's nearest point.
    pub angle: f32,
    /// The collider that is in the way, or that won.
    pub other: Option<ColliderId>,
}

impl Verdict {
    /// A verdict that is about no collider.
    pub(super) fn bare(reason: VerdictReason, rule: u32) -> Self {
        Self {
            reason,
            rule,
            collider: None,
            owner: None,
            layer: 0,
            tag: Tag::NONE,
            distance: 0.0,
            range: 0.0,
            angle: 0.0,
            other: None,
        }
    }
}
