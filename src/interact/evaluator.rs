//! Evaluates one rule against one collider.

use std::cmp::Ordering;

use super::sight::Refusal;
use super::{Choice, DistanceMode, InteractorDef, Rule, RuleReach, Tool, Verdict, VerdictReason};
use crate::spatial::{ColliderId, ColliderTraits, Colliders, SurfacePoint, Tag};

/// Ranges are inclusive, and rounding must not undo that: in floats, 1.7 minus 1 is more than 0.7.
pub(super) const RANGE_TOLERANCE: f32 = 1.0e-5;

/// A collider near an interactor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub collider: ColliderId,
    pub traits: ColliderTraits,
    /// Whether the collider is part of the interactor, or of something that the interactor carries.
    pub is_own: bool,
    /// The distance in metres, measured by the interactor's distance mode.
    pub distance: f32,
}

/// Evaluates rules for one interactor, with the tool that it is to use.
pub(super) struct Evaluator<'a> {
    pub colliders: &'a Colliders,
    pub def: &'a InteractorDef,
    /// The given tool, or else the one that the interactor holds.
    pub held: Option<&'a Tool>,
    /// The given tool, or else the interactor's hand.
    hand: &'a Tool,
    tool_was_given: bool,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(colliders: &'a Colliders, def: &'a InteractorDef, given_tool: Option<&'a Tool>) -> Self {
        Self {
            colliders,
            def,
            held: given_tool.or(def.held.as_ref()),
            hand: given_tool.unwrap_or(&def.hand),
            tool_was_given: given_tool.is_some(),
        }
    }

    #[inline]
    pub fn tool_of(&self, rule: &Rule) -> &Tool {
        match rule.reach {
            RuleReach::Tool => self.held.unwrap_or(self.hand),
            RuleReach::Hand => self.hand,
        }
    }

    #[inline]
    pub fn search_radius(&self) -> f32 {
        let hand = self.def.hand.range;
        self.held.map_or(hand, |tool| tool.range.max(hand)) + RANGE_TOLERANCE
    }

    #[inline(always)]
    pub fn candidate(&self, collider: ColliderId, surface_distance: f32) -> Candidate {
        let traits = self.colliders.traits(collider);
        let distance = match self.def.distance_mode {
            DistanceMode::Pivot if surface_distance <= self.search_radius() => {
                traits.pivot.distance(self.def.position)
            }
            // A shape that the search does not touch stays out of range, however near its pivot is.
            DistanceMode::Pivot => traits.pivot.distance(self.def.position).max(surface_distance),
            DistanceMode::Surface => surface_distance,
        };
        Candidate {
            collider,
            traits,
            is_own: self.colliders.is_part_of(traits.owner, self.def.owner),
            distance,
        }
    }

    /// Orders candidates by distance, and ties as every query does.
    #[inline]
    pub fn nearer(&self, a: &Candidate, b: &Candidate) -> Ordering {
        let break_tie = || {
            self.colliders
                .break_tie(a.collider, b.collider, self.def.position)
        };
        a.distance.total_cmp(&b.distance).then_with(break_tie)
    }

    /// The tests that need no geometry, each as the reason for failing it and whether it passed.
    #[inline(always)]
    fn cheap_tests(
        &self,
        rule: &Rule,
        tool: &Tool,
        Candidate {
            traits,
            distance,
            is_own,
            ..
        }: &Candidate,
    ) -> [(VerdictReason, bool); 7] {
        [
            (VerdictReason::Itself, !is_own),
            (VerdictReason::Disabled, traits.enabled),
            (VerdictReason::OnlyAZone, traits.stands_for_owner),
            (
                VerdictReason::WrongLayer,
                rule.layers.unwrap_or(tool.layers).contains(traits.layer),
            ),
            (VerdictReason::WrongTag, rule.tag.accepts(tool, traits.tag)),
            (
                VerdictReason::MissingCapability,
                traits.capabilities.contains(rule.capabilities),
            ),
            (
                VerdictReason::OutOfRange,
                *distance <= tool.range + RANGE_TOLERANCE,
            ),
        ]
    }

    /// Whether a candidate passes every cheap test. Making them all is quicker than an unpredictable branch
    /// after each.
    #[inline(always)]
    pub fn passes_cheap_tests(&self, rule: &Rule, tool: &Tool, candidate: &Candidate) -> bool {
        self.cheap_tests(rule, tool, candidate)
            .iter()
            .fold(true, |all, (_, passed)| all & passed)
    }

    /// Makes every test, and returns the measurements too. `Accepted` means only that the collider qualifies.
    pub fn verdict(&self, (place, rule): (u32, &Rule), tool: &Tool, target: &Candidate) -> Verdict {
        let nearest = self.colliders.surface_near(target.collider, self.def.position);
        let mut verdict = Verdict {
            reason: self.first_failure(rule, tool, target),
            rule: place,
            collider: Some(target.collider),
            owner: target.traits.owner,
            layer: target.traits.layer,
            tag: target.traits.tag,
            distance: target.distance,
            range: tool.range,
            angle: self.view().angle_to(nearest.point),
            point: nearest.point,
            normal: nearest.normal,
            other: None,
        };
        if verdict.reason == VerdictReason::Accepted
            && let Err(refusal) = self.test_geometry(rule, tool, target, &mut verdict)
        {
            (verdict.reason, verdict.other) = refusal.reason();
        }
        if let (VerdictReason::NotAimedAt, Some(aim)) = (verdict.reason, &self.def.aim) {
            verdict.angle = self.angle_off_aim(aim, target);
        }
        verdict
    }

    /// The first cheap test that a candidate fails, or else `Accepted`.
    fn first_failure(&self, rule: &Rule, tool: &Tool, target: &Candidate) -> VerdictReason {
        let tests = self.cheap_tests(rule, tool, target);
        let failed = tests.into_iter().find(|(_, passed)| !passed);
        failed.map_or(VerdictReason::Accepted, |(reason, _)| reason)
    }

    /// Tests the aim and the reach, and notes in the verdict what they measure.
    fn test_geometry(
        &self,
        rule: &Rule,
        tool: &Tool,
        target: &Candidate,
        verdict: &mut Verdict,
    ) -> Result<(), Refusal> {
        let aimed = self.def.aim.map(|aim| self.aim_at(&aim, target)).transpose()?;
        if let Some(aimed) = &aimed {
            verdict.distance = aimed.candidate.distance;
            verdict.reason = self.first_failure(rule, tool, &aimed.candidate);
        }
        if verdict.reason == VerdictReason::Accepted {
            let reached = self.reach(tool, target)?;
            let surface = aimed.map_or(reached, |aimed| aimed.surface);
            (verdict.point, verdict.normal) = (surface.point, surface.normal);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn choice(&self, (place, rule): (u32, &Rule), target: &Candidate, surface: SurfacePoint) -> Choice {
        Choice {
            collider: Some(target.collider),
            owner: target.traits.owner,
            position: target.traits.pivot,
            distance: target.distance,
            ..self.choice_at((place, rule), target.traits.tag, surface)
        }
    }

    #[inline(always)]
    pub fn choice_without_target(&self, (place, rule): (u32, &Rule)) -> Choice {
        let forward = self.def.forward.normalize();
        let ahead = SurfacePoint {
            point: self.def.position + forward * self.tool_of(rule).range,
            normal: -forward,
        };
        self.choice_at((place, rule), Tag::NONE, ahead)
    }

    /// The choice of a rule that acts on a point, at its full range.
    #[inline(always)]
    fn choice_at(&self, (place, rule): (u32, &Rule), target_tag: Tag, surface: SurfacePoint) -> Choice {
        let tool = self.tool_of(rule);
        Choice {
            rule: place,
            name: rule.name,
            action: rule.action,
            tag: rule.carries.resolve(tool, target_tag),
            prompt: if rule.prompt == Tag::NONE {
                rule.name
            } else {
                rule.prompt
            },
            hold_seconds: rule.hold_seconds,
            collider: None,
            owner: None,
            position: surface.point,
            point: surface.point,
            normal: surface.normal,
            distance: tool.range,
            tool: *tool,
            tool_was_given: self.tool_was_given,
        }
    }
}
