//! Tools, and the rules that say what they act on.

use super::FoewiseTag;
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, out, read, write_default};
use crate::ffi::status::{Outcome, guard};
use crate::ffi::{Code, Flag, FoewiseStandardRules, Status};
use crate::interact::{InteractAction, Rule, RuleReach, RuleTag};
use crate::spatial::{Capabilities, Layers, Tag};

/// Where a rule gets a tag from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum TagSource {
    /// From the target, so as a test it passes any.
    Target = 0,
    /// From the tool whose reach the rule uses.
    Tool = 1,
    /// From the rule itself.
    Fixed = 2,
}

fn decode_tag(name: &str, source: Code<TagSource>, tag: FoewiseTag) -> Outcome<RuleTag> {
    Ok(match source.decode(name, TagSource::from_repr)? {
        TagSource::Target => RuleTag::OfTarget,
        TagSource::Tool => RuleTag::OfTool,
        TagSource::Fixed => RuleTag::Fixed(tag.into()),
    })
}

fn encode_tag(tag: RuleTag) -> (Code<TagSource>, FoewiseTag) {
    let (source, tag) = match tag {
        RuleTag::OfTarget => (TagSource::Target, Tag::NONE),
        RuleTag::OfTool => (TagSource::Tool, Tag::NONE),
        RuleTag::Fixed(tag) => (TagSource::Fixed, tag),
    };
    (Code::new(source as u32), tag.into())
}

/// One step of the interact sequence.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseRule {
    /// The game's name for the rule, which its choices carry.
    pub name: FoewiseTag,
    /// The tag that a target must have, if its source is fixed.
    pub tag: FoewiseTag,
    /// The tag that the event carries, if its source is fixed.
    pub event_tag: FoewiseTag,
    /// The text to show the player while the rule is the focus. With none, choices carry the rule's name.
    pub prompt: FoewiseTag,
    /// Whether the rule applies when nothing is held.
    pub with_hand: Flag,
    /// Whether the rule applies when a tool that is no weapon is held.
    pub with_tool: Flag,
    /// Whether the rule applies when a weapon is held.
    pub with_weapon: Flag,
    /// Whose range, layers and tag the rule uses.
    pub reach: Code<RuleReach>,
    /// Without a target, the rule always fires, one range ahead.
    pub needs_target: Flag,
    /// Whether a target must be in the rule's own layers, rather than the tool's.
    pub has_own_layers: Flag,
    /// The rule's own layers, one bit for each.
    pub layers: u32,
    /// Which tag a target must have.
    pub tag_source: Code<TagSource>,
    /// What a target's owner must be capable of.
    pub capabilities: u32,
    /// The event that the rule raises.
    pub action: Code<InteractAction>,
    /// Which tag the event carries.
    pub event_tag_source: Code<TagSource>,
    /// How long the button must be held before the rule fires, in seconds. At zero, a press fires it.
    pub hold_seconds: f32,
}

impl FoewiseRule {
    pub(super) fn decode(&self) -> Outcome<Rule> {
        Ok(Rule {
            name: self.name.into(),
            with_hand: self.with_hand.into(),
            with_tool: self.with_tool.into(),
            with_weapon: self.with_weapon.into(),
            reach: self.reach.decode("reach", RuleReach::from_repr)?,
            needs_target: self.needs_target.into(),
            layers: bool::from(self.has_own_layers).then_some(Layers(self.layers)),
            tag: decode_tag("tag_source", self.tag_source, self.tag)?,
            capabilities: Capabilities(self.capabilities),
            action: self.action.decode("action", InteractAction::from_repr)?,
            carries: decode_tag("event_tag_source", self.event_tag_source, self.event_tag)?,
            prompt: self.prompt.into(),
            hold_seconds: self.hold_seconds,
        })
    }
}

impl From<&Rule> for FoewiseRule {
    fn from(rule: &Rule) -> Self {
        let (tag_source, tag) = encode_tag(rule.tag);
        let (event_tag_source, event_tag) = encode_tag(rule.carries);
        Self {
            name: rule.name.into(),
            tag,
            event_tag,
            with_hand: rule.with_hand.into(),
            with_tool: rule.with_tool.into(),
            with_weapon: rule.with_weapon.into(),
            reach: Code::new(rule.reach as u32),
            needs_target: rule.needs_target.into(),
            has_own_layers: rule.layers.is_some().into(),
            layers: rule.layers.unwrap_or(Layers::NONE).0,
            tag_source,
            capabilities: rule.capabilities.0,
            action: Code::new(rule.action as u32),
            event_tag_source,
            prompt: rule.prompt.into(),
            hold_seconds: rule.hold_seconds,
        }
    }
}

/// Gives a rule that always applies, and raises a custom event for anything interactable in the hand's reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_rule_default(out_rule: *mut FoewiseRule) -> Status {
    guard(|| {
        unsafe { out("out_rule", out_rule) }?.write((&Rule::default()).into());
        Ok(())
    })
}

/// Gives the default settings of the standard steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_standard_rules_default(out_settings: *mut FoewiseStandardRules) -> Status {
    unsafe { write_default("out_settings", out_settings, FoewiseStandardRules::encode) }
}

/// Gives the six standard steps: attack, destruct, use the tool, use a structure, gather, swing at air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_standard_rules_list(
    settings: *const FoewiseStandardRules,
    rules: *mut FoewiseRule,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    guard(|| {
        let settings = unsafe { read("settings", settings) }?.decode(WorldTag::NONE)?;
        let rules = unsafe { ListOut::new("rules", rules, capacity, out_count) }?;
        rules.fill(settings.rules().iter().map(FoewiseRule::from))
    })
}
