//! How a collider fared under a rule.

use glam::Vec3;
use serde_repr::{Deserialize_repr, Serialize_repr};

use crate::spatial::{ColliderId, OwnerId, Tag};

/// Why a collider was chosen or passed over, why a commit was accepted or refused, or why a hold ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum VerdictReason {
    /// There is no choice to commit.
    NothingChosen = 0,
    /// The collider is the choice, or the choice still holds.
    Accepted = 1,
    /// The interactor is blocked.
    InteractorBlocked = 2,
    /// The rule does not apply to what is held.
    RuleDoesNotApply = 3,
    /// The rules or the held tool have changed since the choice.
    ToolOrRuleChanged = 4,
    /// The target has been removed.
    Gone = 5,
    /// The collider belongs to the interactor, or to something that the interactor carries.
    Itself = 6,
    /// The collider is disabled.
    Disabled = 7,
    /// The collider is in a layer that the rule does not act on.
    WrongLayer = 8,
    /// The collider's tag is not the one that the rule needs.
    WrongTag = 9,
    /// The collider's owner lacks a capability that the rule needs.
    MissingCapability = 10,
    /// The collider is out of range.
    OutOfRange = 11,
    /// The collider is outside the interactor's view angle.
    OutOfView = 12,
    /// The verdict's other collider is in the way.
    Obstructed = 13,
    /// The game's filter refused the collider.
    Vetoed = 14,
    /// The verdict's other collider won under the same rule, or is aimed at more closely.
    Outranked = 15,
    /// An earlier rule fired, on the verdict's other collider.
    EarlierRuleFired = 16,
    /// The collider is a trigger with no capability of its own, and its owner has a solid collider.
    OnlyAZone = 17,
    /// The aim ray misses the collider by more than the assistance allows.
    NotAimedAt = 18,
    /// The button was let go before the hold's time was up.
    Released = 19,
    /// A press chose something else during the hold.
    Interrupted = 20,
}

/// How one collider fared under one rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The first test that the collider failed, or else how it ranked.
    pub reason: VerdictReason,
    /// The index of the rule in the interactor's list.
    pub rule: u32,
    /// The collider that the verdict is about.
    pub collider: Option<ColliderId>,
    /// The object that the collider belongs to.
    pub owner: Option<OwnerId>,
    /// The collider's layer, from 0 to 31.
    pub layer: u32,
    /// The collider's tag, or else its owner's.
    pub tag: Tag,
    /// The distance from the interactor to the collider, in metres.
    pub distance: f32,
    /// How far the rule reaches, in metres.
    pub range: f32,
    /// The degrees in XZ between the interactor's forward direction and the collider's nearest point. For a
    /// collider that is not aimed at, the degrees between it and the aim ray.
    pub angle: f32,
    /// The point of the collider that is aimed at or reached, or else its nearest point, in metres.
    pub point: Vec3,
    /// The unit normal of the collider's surface at `point`.
    pub normal: Vec3,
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
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            other: None,
        }
    }
}
