//! Tools, and the rules that say what they act on.

use serde_repr::{Deserialize_repr, Serialize_repr};

use crate::limits::{MAX_HOLD_SECONDS, MAX_LENGTH, MAX_RULES};
use crate::settings::settings;
use crate::spatial::{Capabilities, Layers, Tag};
use crate::{Result, check};

/// Something held, or the empty hand. The default is a hand: range 0.7, every layer, the tag `Gather`.
#[settings(component = ToolItemData, properties)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool {
    /// How far the tool reaches. A target at exactly this distance is in reach.
    #[setting(default = 0.7, range = 0.0..=MAX_LENGTH, unit = "metres")]
    pub range: f32,

    /// The mask of the layers that the tool acts on.
    #[setting(default = Layers::ALL)]
    #[inspector(name = targetLayers)]
    pub layers: Layers,

    /// The tag that the tool acts on. With none, rules that ask for the tool's tag find nothing.
    #[data(default = Tag::named("Gather"))]
    pub tag: Tag,

    /// Whether the tool is a weapon.
    #[setting(default = false)]
    #[inspector(hidden)]
    pub weapon: bool,
}

/// Which event a rule raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum InteractAction {
    /// The event for an attack, or for a swing at air.
    Weapon = 0,
    /// The event for taking something apart.
    Destruct = 1,
    /// The event for felling, mining or gathering.
    Tool = 2,
    /// The event for using a structure.
    Architecture = 3,
    /// An event of the game's own, identified by the rule's name.
    Custom = 4,
}

/// Whose range, layers and tag a rule uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum RuleReach {
    /// The rule uses the held tool, or the hand if no tool is held.
    Tool = 0,
    /// The rule uses the hand.
    Hand = 1,
}

/// Where a rule gets a tag from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleTag {
    /// The target's own tag. As a test, this passes any tag.
    OfTarget,
    /// The tag of the tool whose reach the rule uses.
    OfTool,
    /// The given tag.
    Fixed(Tag),
}

/// One step of the interact sequence.
///
/// The default rule always applies, and raises a custom event for anything interactable that the hand reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    /// The game's name for the rule, which the rule's choices carry.
    pub name: Tag,
    /// Whether the rule applies when nothing is held.
    pub with_hand: bool,
    /// Whether the rule applies when a tool that is not a weapon is held.
    pub with_tool: bool,
    /// Whether the rule applies when a weapon is held.
    pub with_weapon: bool,
    /// Whether the rule uses the held tool's range or the hand's.
    pub reach: RuleReach,
    /// Whether the rule needs a target. A rule that needs none always fires, at the point one range ahead.
    pub needs_target: bool,
    /// The layers that a target must be in, or `None` to use the tool's layers.
    pub layers: Option<Layers>,
    /// The tag that a target must have.
    pub tag: RuleTag,
    /// The capabilities that a target's owner must have.
    pub capabilities: Capabilities,
    /// The kind of event that the rule raises.
    pub action: InteractAction,
    /// The tag that the event carries.
    pub carries: RuleTag,
    /// The text to show the player while the rule is the focus. With none, choices carry the rule's name.
    pub prompt: Tag,
    /// How long the button must be held before the rule fires, in seconds. At zero, a press fires it.
    pub hold_seconds: f32,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            name: Tag::NONE,
            with_hand: true,
            with_tool: true,
            with_weapon: true,
            reach: RuleReach::Hand,
            needs_target: true,
            layers: None,
            tag: RuleTag::OfTarget,
            capabilities: Capabilities::INTERACTABLE,
            action: InteractAction::Custom,
            carries: RuleTag::OfTarget,
            prompt: Tag::NONE,
            hold_seconds: 0.0,
        }
    }
}

impl Rule {
    pub(super) fn check(&self) -> Result<()> {
        check::within("hold_seconds", self.hold_seconds, 0.0..=MAX_HOLD_SECONDS)
    }
}

/// What every run of the sequence asks about a list of rules. Each mask has a bit for each rule, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RuleMasks {
    with_hand: u64,
    with_tool: u64,
    with_weapon: u64,
    pub without_target: u64,
    /// The rules whose targets need no capability.
    pub taking_scenery: u64,
}

impl RuleMasks {
    pub fn of(rules: &[Rule]) -> Self {
        let mask = |test: fn(&Rule) -> bool| {
            let last_first = rules.iter().rev();
            last_first.fold(0, |bits, rule| bits << 1 | u64::from(test(rule)))
        };
        Self {
            with_hand: mask(|rule| rule.with_hand),
            with_tool: mask(|rule| rule.with_tool),
            with_weapon: mask(|rule| rule.with_weapon),
            without_target: mask(|rule| !rule.needs_target),
            taking_scenery: mask(|rule| rule.needs_target && rule.capabilities == Capabilities::NONE),
        }
    }

    /// The rules that apply to what is held.
    #[inline]
    pub fn applying_with(&self, held: Option<&Tool>) -> u64 {
        match held {
            None => self.with_hand,
            Some(tool) if tool.weapon => self.with_weapon,
            Some(_) => self.with_tool,
        }
    }
}

impl RuleTag {
    #[inline]
    pub(super) fn resolve(self, tool: &Tool, target: Tag) -> Tag {
        match self {
            Self::OfTarget => target,
            Self::OfTool => tool.tag,
            Self::Fixed(tag) => tag,
        }
    }

    #[inline]
    pub(super) fn accepts(self, tool: &Tool, target: Tag) -> bool {
        (self.resolve(tool, target) == target) & (self != Self::OfTool || tool.tag != Tag::NONE)
    }
}

pub(super) fn check_rules(rules: &[Rule]) -> Result<()> {
    check::count("rules", rules.len(), MAX_RULES)?;
    check::each("rules", rules, Rule::check)
}

/// The settings of the six standard steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StandardRules {
    /// The tag of what weapons attack, which is `Monster` by default.
    pub monster_tag: Tag,
    /// The layers of structures. There is none by default, since each game numbers its own.
    pub architecture_layers: Layers,
    /// The tag that the event for using a structure carries, which is `Make` by default.
    pub make_tag: Tag,
}

impl Default for StandardRules {
    fn default() -> Self {
        Self {
            monster_tag: Tag::named("Monster"),
            architecture_layers: Layers::NONE,
            make_tag: Tag::named("Make"),
        }
    }
}

impl StandardRules {
    /// The six standard rules, in order: attack, destruct, use the tool, use a structure, gather, and swing
    /// at air.
    pub fn rules(&self) -> [Rule; 6] {
        let by_hand = Rule::default();
        let by_tool = Rule {
            with_hand: false,
            reach: RuleReach::Tool,
            ..by_hand
        };
        let by_weapon = Rule {
            with_tool: false,
            action: InteractAction::Weapon,
            ..by_tool
        };
        [
            Rule {
                name: Tag::named("Attack"),
                tag: RuleTag::Fixed(self.monster_tag),
                capabilities: Capabilities::HITTABLE,
                ..by_weapon
            },
            Rule {
                name: Tag::named("Destruct"),
                capabilities: Capabilities::DESTRUCTIBLE,
                action: InteractAction::Destruct,
                carries: RuleTag::OfTool,
                ..by_tool
            },
            Rule {
                name: Tag::named("Use tool"),
                tag: RuleTag::OfTool,
                action: InteractAction::Tool,
                ..by_tool
            },
            Rule {
                name: Tag::named("Use structure"),
                layers: Some(self.architecture_layers),
                action: InteractAction::Architecture,
                carries: RuleTag::Fixed(self.make_tag),
                ..by_hand
            },
            Rule {
                name: Tag::named("Gather"),
                tag: RuleTag::OfTool,
                action: InteractAction::Tool,
                ..by_hand
            },
            Rule {
                name: Tag::named("Swing at air"),
                needs_target: false,
                capabilities: Capabilities::NONE,
                ..by_weapon
            },
        ]
    }
}
