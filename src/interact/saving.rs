//! Interactors to and from their stored types.

use glam::Vec3;

use super::rules::RuleMasks;
use super::{
    AimRay, Choice, HeldStep, InteractEvent, InteractorDef, InteractorInfo, Interactors, Rule, RuleTag, Tool,
    stored,
};
use crate::Result;
use crate::limits::{MAX_HOLD_SECONDS, MAX_RULES};
use crate::snapshot::{self, SettingsTable};
use crate::spatial::{Capabilities, Layers, Tag};

type ToolTable = SettingsTable<Tool>;

impl Interactors {
    pub(crate) fn capture(&self, section: &mut stored::Section) {
        let tools = &mut section.tool_settings;
        tools.clear();
        section.settings.clear();
        section.rules.clear();
        section.interactors.copy_from(&self.all, |_, info, _| {
            let def = &info.def;
            // Without its data, it can share a row with others.
            let settings = InteractorDef {
                position: Vec3::ZERO,
                forward: Vec3::Z,
                hand: Tool::default(),
                held: None,
                owner: None,
                aim: None,
                ..*def
            };
            stored::Interactor {
                position: def.position,
                forward: def.forward,
                hand: stored::Tool::of(def.hand, tools),
                held: def.held.map(|tool| stored::Tool::of(tool, tools)),
                owner: def.owner,
                settings: section.settings.add(&settings),
                rules: section.rules.add(info.rules.iter().map(stored::Rule::of)),
                focus: info.focus.map(|choice| stored::Choice::of(choice, tools)),
                last_choice: info.last_choice.map(|choice| stored::Choice::of(choice, tools)),
                aim: def
                    .aim
                    .map(|AimRay { origin, direction }| stored::AimRay { origin, direction }),
                held_step: info.held_step.map(|held| stored::HeldStep {
                    choice: stored::Choice::of(held.choice, tools),
                    seconds: held.seconds,
                }),
            }
        });
        section.events.clear();
        let events = self.events.iter().map(|&event| stored::Event::of(event, tools));
        section.events.extend(events);
    }

    pub(crate) fn restore(&mut self, section: &stored::Section) {
        let tools = &section.tool_settings;
        self.all
            .restore_from(&section.interactors, |_, interactor, previous| {
                let mut rules = previous.map(|previous| previous.rules).unwrap_or_default();
                rules.clear();
                rules.extend(section.rules.get(interactor.rules).iter().map(stored::Rule::live));
                InteractorInfo {
                    def: interactor.def(section),
                    masks: RuleMasks::of(&rules),
                    rules,
                    focus: interactor.focus.as_ref().map(|choice| choice.live(tools)),
                    last_choice: interactor.last_choice.as_ref().map(|choice| choice.live(tools)),
                    held_step: interactor.held_step.as_ref().map(|held| HeldStep {
                        choice: held.choice.live(tools),
                        seconds: held.seconds,
                    }),
                }
            });
        let holding = self.all.iter().filter(|(_, each)| each.held_step.is_some());
        self.holding.clear();
        self.holding.extend(holding.map(|(id, _)| id));
        self.events
            .restore(section.events.iter().map(|event| event.live(tools)));
    }
}

/// Of a choice, only the tool's row is checked. Whatever uses a choice checks it then, as it does the game's.
pub(crate) fn check_stored(section: &stored::Section) -> Result<()> {
    let has_row = |tool: &stored::Tool| section.tool_settings.contains(tool.settings);
    let has_tool = |choice: &stored::Choice| has_row(&choice.tool);
    let is_hold_sound = |held: &stored::HeldStep| {
        let needed = held.choice.hold_seconds;
        has_tool(&held.choice) && needed <= MAX_HOLD_SECONDS && (0.0..needed).contains(&held.seconds)
    };
    let are_rules_sound = |rules: &[stored::Rule]| {
        rules.len() <= MAX_RULES && rules.iter().all(|rule| rule.live().check().is_ok())
    };
    let is_sound = |interactor: &stored::Interactor| {
        section.settings.contains(interactor.settings)
            && has_row(&interactor.hand)
            && interactor.held.iter().all(has_row)
            && interactor
                .focus
                .iter()
                .chain(&interactor.last_choice)
                .all(has_tool)
            && interactor.def(section).check().is_ok()
            && interactor.held_step.iter().all(is_hold_sound)
            && are_rules_sound(section.rules.get(interactor.rules))
    };
    let is_event_sound = |event: &stored::Event| match &event.what {
        stored::Happening::Acted(choice)
        | stored::Happening::HoldStarted(choice)
        | stored::Happening::HoldCancelled(choice, _) => has_tool(choice),
        stored::Happening::FocusChanged { previous, current } => previous.iter().chain(current).all(has_tool),
    };
    let are_all_sound = section.interactors.iter().all(|(_, each)| is_sound(each));
    snapshot::ensure(
        are_all_sound && section.events.iter().all(is_event_sound),
        "interactor",
    )
}

impl stored::Interactor {
    fn def(&self, section: &stored::Section) -> InteractorDef {
        let tools = &section.tool_settings;
        InteractorDef {
            position: self.position,
            forward: self.forward,
            hand: self.hand.live(tools),
            held: self.held.as_ref().map(|tool| tool.live(tools)),
            owner: self.owner,
            aim: self
                .aim
                .as_ref()
                .map(|&stored::AimRay { origin, direction }| AimRay { origin, direction }),
            ..section.settings.get(self.settings)
        }
    }
}

impl stored::Tool {
    fn of(tool: Tool, tools: &mut ToolTable) -> Self {
        Self {
            settings: tools.add(&tool),
            tag: tool.tag.0,
        }
    }

    fn live(&self, tools: &ToolTable) -> Tool {
        Tool {
            tag: Tag(self.tag),
            ..tools.get(self.settings)
        }
    }
}

impl stored::Rule {
    fn of(rule: &Rule) -> Self {
        let stored_tag = |tag| match tag {
            RuleTag::OfTarget => stored::RuleTag::OfTarget,
            RuleTag::OfTool => stored::RuleTag::OfTool,
            RuleTag::Fixed(Tag(tag)) => stored::RuleTag::Fixed(tag),
        };
        Self {
            name: rule.name.0,
            with_hand: rule.with_hand,
            with_tool: rule.with_tool,
            with_weapon: rule.with_weapon,
            reach: rule.reach,
            needs_target: rule.needs_target,
            layers: rule.layers.map(|layers| layers.0),
            tag: stored_tag(rule.tag),
            capabilities: rule.capabilities.0,
            action: rule.action,
            carries: stored_tag(rule.carries),
            prompt: rule.prompt.0,
            hold_seconds: rule.hold_seconds,
        }
    }

    fn live(&self) -> Rule {
        let live_tag = |tag| match tag {
            stored::RuleTag::OfTarget => RuleTag::OfTarget,
            stored::RuleTag::OfTool => RuleTag::OfTool,
            stored::RuleTag::Fixed(tag) => RuleTag::Fixed(Tag(tag)),
        };
        Rule {
            name: Tag(self.name),
            with_hand: self.with_hand,
            with_tool: self.with_tool,
            with_weapon: self.with_weapon,
            reach: self.reach,
            needs_target: self.needs_target,
            layers: self.layers.map(Layers),
            tag: live_tag(self.tag),
            capabilities: Capabilities(self.capabilities),
            action: self.action,
            carries: live_tag(self.carries),
            prompt: Tag(self.prompt),
            hold_seconds: self.hold_seconds,
        }
    }
}

impl stored::Choice {
    fn of(choice: Choice, tools: &mut ToolTable) -> Self {
        Self {
            rule: choice.rule,
            name: choice.name.0,
            action: choice.action,
            tag: choice.tag.0,
            collider: choice.collider,
            owner: choice.owner,
            position: choice.position,
            distance: choice.distance,
            tool: stored::Tool::of(choice.tool, tools),
            tool_was_given: choice.tool_was_given,
            point: Some(choice.point),
            normal: choice.normal,
            prompt: Some(choice.prompt.0),
            hold_seconds: choice.hold_seconds,
        }
    }

    fn live(&self, tools: &ToolTable) -> Choice {
        Choice {
            rule: self.rule,
            name: Tag(self.name),
            action: self.action,
            tag: Tag(self.tag),
            collider: self.collider,
            owner: self.owner,
            position: self.position,
            distance: self.distance,
            tool: self.tool.live(tools),
            tool_was_given: self.tool_was_given,
            point: self.point.unwrap_or(self.position),
            normal: self.normal,
            prompt: Tag(self.prompt.unwrap_or(self.name)),
            hold_seconds: self.hold_seconds,
        }
    }
}

impl stored::Event {
    fn of(event: InteractEvent, tools: &mut ToolTable) -> Self {
        let mut store = |choice| stored::Choice::of(choice, tools);
        match event {
            InteractEvent::Acted { interactor, choice } => Self {
                interactor,
                what: stored::Happening::Acted(store(choice)),
            },
            InteractEvent::FocusChanged {
                interactor,
                previous,
                current,
            } => Self {
                interactor,
                what: stored::Happening::FocusChanged {
                    previous: previous.map(&mut store),
                    current: current.map(&mut store),
                },
            },
            InteractEvent::HoldStarted { interactor, choice } => Self {
                interactor,
                what: stored::Happening::HoldStarted(store(choice)),
            },
            InteractEvent::HoldCancelled {
                interactor,
                choice,
                reason,
            } => Self {
                interactor,
                what: stored::Happening::HoldCancelled(store(choice), reason),
            },
        }
    }

    fn live(&self, tools: &ToolTable) -> InteractEvent {
        let interactor = self.interactor;
        match &self.what {
            stored::Happening::Acted(choice) => InteractEvent::Acted {
                interactor,
                choice: choice.live(tools),
            },
            stored::Happening::FocusChanged { previous, current } => InteractEvent::FocusChanged {
                interactor,
                previous: previous.as_ref().map(|choice| choice.live(tools)),
                current: current.as_ref().map(|choice| choice.live(tools)),
            },
            stored::Happening::HoldStarted(choice) => InteractEvent::HoldStarted {
                interactor,
                choice: choice.live(tools),
            },
            stored::Happening::HoldCancelled(choice, reason) => InteractEvent::HoldCancelled {
                interactor,
                choice: choice.live(tools),
                reason: *reason,
            },
        }
    }
}
