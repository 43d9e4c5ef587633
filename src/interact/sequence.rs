//! The interact sequence: one search, then each rule in turn.

use super::aimed_sequence::Offer;
use super::evaluator::{Candidate, Evaluator};
use super::{Choice, InteractPurpose, InteractRequest, InteractorInfo, Rule};
use crate::spatial::{Colliders, Nearby, OwnerSet, Scope};

/// Buffers that are kept between runs.
#[derive(Default)]
pub(super) struct SequenceScratch {
    pub nearby: Nearby,
    /// The candidates that pass one rule's cheap tests, each with the distance that it ranks by.
    ranked: Vec<(f32, Candidate)>,
    offered: OwnerSet,
    /// What an interactor that aims could choose.
    pub offers: Vec<Offer>,
}

pub(super) struct Sequence<'a> {
    pub evaluator: Evaluator<'a>,
    pub interactor: &'a InteractorInfo,
    purpose: InteractPurpose,
    /// One bit for each rule that is asked for and that applies to what is held.
    tried: u64,
    scope: Scope,
}

impl<'a> Sequence<'a> {
    #[inline(always)]
    pub fn new(
        colliders: &'a Colliders,
        interactor: &'a InteractorInfo,
        request: &'a InteractRequest,
    ) -> Self {
        let evaluator = Evaluator::new(colliders, &interactor.def, request.tool.as_ref());
        Self {
            interactor,
            purpose: request.purpose,
            tried: interactor.masks.applying_with(evaluator.held) & request.rules,
            scope: if interactor.masks.taking_scenery != 0 {
                Scope::Enabled
            } else {
                Scope::Capable
            },
            evaluator,
        }
    }

    #[inline]
    pub fn tries(&self, place: u32) -> bool {
        self.tried >> place & 1 != 0
    }

    /// The rules of a mask that are tried, in order, with their indices.
    #[inline]
    pub fn rules_among(&self, mask: u64) -> impl Iterator<Item = (u32, &'a Rule)> + use<'a> {
        let (rules, mut left) = (&self.interactor.rules, self.tried & mask);
        std::iter::from_fn(move || {
            let place = left.trailing_zeros();
            left &= left.wrapping_sub(1);
            Some((place, rules.get(place as usize)?))
        })
    }

    /// Offers each choice to `accept`, best first, until one is accepted. Each owner is offered once for each
    /// rule.
    #[inline(always)]
    pub fn run(
        &self,
        scratch: &mut SequenceScratch,
        mut accept: impl FnMut(&Choice) -> bool,
    ) -> Option<Choice> {
        let evaluator = &self.evaluator;
        if evaluator.def.blocked {
            return None;
        }
        let (position, radius) = (evaluator.def.position, evaluator.search_radius());
        evaluator
            .colliders
            .find_near(position, radius, self.scope, &mut scratch.nearby);

        if let Some(aim) = &evaluator.def.aim {
            return self.run_aimed(aim, scratch, accept);
        }
        let worth_trying = if scratch.nearby.found.is_empty() {
            self.interactor.masks.without_target
        } else {
            u64::MAX
        };
        for (place, rule) in self.rules_among(worth_trying) {
            if !rule.needs_target {
                let choice = evaluator.choice_without_target((place, rule));
                if accept(&choice) {
                    return Some(choice);
                }
                continue;
            }
            self.rank((place, rule), scratch);
            if let Some(choice) = self.offer((place, rule), scratch, &mut accept) {
                return Some(choice);
            }
        }
        None
    }

    #[inline(always)]
    fn rank(
        &self,
        (place, rule): (u32, &Rule),
        SequenceScratch { nearby, ranked, .. }: &mut SequenceScratch,
    ) {
        let evaluator = &self.evaluator;
        ranked.clear();
        let colliders = evaluator.colliders;
        colliders.visit_likely_capable(nearby, rule.capabilities, |collider, distance| {
            let candidate = evaluator.candidate(collider, distance);
            if evaluator.passes_cheap_tests(rule, evaluator.tool_of(rule), &candidate) {
                ranked.push((
                    candidate.distance - self.focus_bonus(place, &candidate),
                    candidate,
                ));
            }
        });
        ranked.sort_unstable_by(|(a_rank, a), (b_rank, b)| {
            a_rank.total_cmp(b_rank).then_with(|| evaluator.nearer(a, b))
        });
    }

    /// How much nearer the current focus counts than it is. Only a request for the focus may replace it, so
    /// that a press acts on what the player has been shown. Nothing replaces the target of a held step.
    #[inline(always)]
    fn focus_bonus(&self, rule: u32, candidate: &Candidate) -> f32 {
        let is_focus = |focus: &Choice| {
            focus.rule == rule && focus.is_on(Some(candidate.collider), candidate.traits.owner)
        };
        if let Some(held) = &self.interactor.held_step {
            return if is_focus(&held.choice) {
                f32::INFINITY
            } else {
                0.0
            };
        }
        match (self.interactor.focus.as_ref().is_some_and(is_focus), self.purpose) {
            (false, _) => 0.0,
            (true, InteractPurpose::Focus) => self.interactor.def.stickiness,
            (true, _) => f32::INFINITY,
        }
    }

    #[inline(always)]
    fn offer(
        &self,
        (place, rule): (u32, &Rule),
        SequenceScratch { ranked, offered, .. }: &mut SequenceScratch,
        accept: &mut impl FnMut(&Choice) -> bool,
    ) -> Option<Choice> {
        let evaluator = &self.evaluator;
        let tool = evaluator.tool_of(rule);
        // Most runs accept their first choice, and never need the set of owners.
        let (mut has_vetoed, mut accepted) = (false, None);
        let in_order = || ranked.iter().map(|(_, candidate)| candidate);
        for candidate in in_order() {
            let Ok(surface) = evaluator.reach(tool, candidate) else {
                continue;
            };
            if has_vetoed && !offered.insert(candidate.traits.owner) {
                continue;
            }
            let choice = evaluator.choice((place, rule), candidate, surface);
            if accept(&choice) {
                accepted = Some(choice);
                break;
            }
            has_vetoed = true;
            offered.insert(candidate.traits.owner);
        }
        if has_vetoed {
            offered.clear(in_order().map(|candidate| candidate.traits.owner));
        }
        accepted
    }
}
