//! The interact sequence of an interactor that aims.
//!
//! What the ray points at most closely is offered first, under whichever rule takes it. So the order of the
//! rules never lets assistance take the choice from what is under the crosshair.

use std::cmp::Ordering;

use super::aim::Aimed;
use super::evaluator::Candidate;
use super::sequence::{Sequence, SequenceScratch};
use super::{AimRay, Choice, Rule};
use crate::spatial::Capabilities;

/// A rule, and a target that qualifies under it.
pub(super) struct Offer {
    /// The number of earlier rules that need no target. Such a rule always fires, so nothing overtakes it.
    stage: u32,
    rule: u32,
    /// None for a rule that needs no target.
    target: Option<Aimed>,
}

impl Sequence<'_> {
    /// As [`run`](Self::run), once the search has filled the scratch's `nearby`.
    #[inline(never)]
    pub fn run_aimed(
        &self,
        aim: &AimRay,
        SequenceScratch { nearby, offers, .. }: &mut SequenceScratch,
        accept: impl FnMut(&Choice) -> bool,
    ) -> Option<Choice> {
        let evaluator = &self.evaluator;
        offers.clear();
        let colliders = evaluator.colliders;
        colliders.visit_likely_capable(nearby, Capabilities::NONE, |collider, distance| {
            self.add_offers(aim, &evaluator.candidate(collider, distance), offers);
        });
        let without_target = self.rules_among(self.interactor.masks.without_target);
        offers.extend(without_target.map(|(rule, _)| self.offer_of(rule, None)));
        offers.sort_unstable_by(|a, b| self.order(a, b));

        let is_first_of_owner =
            |&(index, offer): &(usize, &Offer)| !offers[..index].iter().any(|earlier| earlier.repeats(offer));
        let firsts = offers.iter().enumerate().filter(is_first_of_owner);
        firsts.map(|(_, offer)| self.choice_of(offer)).find(accept)
    }

    /// Adds an offer for each rule under which a candidate qualifies.
    fn add_offers(&self, aim: &AimRay, candidate: &Candidate, offers: &mut Vec<Offer>) {
        let evaluator = &self.evaluator;
        let rules = || self.rules_among(!self.interactor.masks.without_target);
        let suits = |rule: &Rule, target| evaluator.passes_cheap_tests(rule, evaluator.tool_of(rule), target);
        if !rules().any(|(_, rule)| suits(rule, candidate)) {
            return;
        }
        let Ok(aimed) = evaluator.aim_at(aim, candidate) else {
            return;
        };
        for (place, rule) in rules() {
            let tool = evaluator.tool_of(rule);
            if evaluator.passes_cheap_tests(rule, tool, &aimed.candidate)
                && evaluator.reach(tool, candidate).is_ok()
            {
                offers.push(self.offer_of(place, Some(aimed)));
            }
        }
    }

    fn offer_of(&self, rule: u32, target: Option<Aimed>) -> Offer {
        let earlier = self.rules_among(self.interactor.masks.without_target & ((1 << rule) - 1));
        Offer {
            stage: earlier.count() as u32,
            rule,
            target,
        }
    }

    fn order(&self, a: &Offer, b: &Offer) -> Ordering {
        let miss = |offer: &Offer| offer.target.map_or(f32::INFINITY, |target| target.miss);
        let by_depth = || match (&a.target, &b.target) {
            (Some(a), Some(b)) => {
                let nearer = || self.evaluator.nearer(&a.candidate, &b.candidate);
                a.depth.total_cmp(&b.depth).then_with(nearer)
            }
            _ => Ordering::Equal,
        };
        a.stage
            .cmp(&b.stage)
            .then(miss(a).total_cmp(&miss(b)))
            .then(a.rule.cmp(&b.rule))
            .then_with(by_depth)
    }

    fn choice_of(&self, offer: &Offer) -> Choice {
        let rule = (offer.rule, &self.interactor.rules[offer.rule as usize]);
        match &offer.target {
            Some(aimed) => self.evaluator.choice(rule, &aimed.candidate, aimed.surface),
            None => self.evaluator.choice_without_target(rule),
        }
    }
}

impl Offer {
    /// Whether both are the same rule on the same owner.
    fn repeats(&self, other: &Self) -> bool {
        let owner = |offer: &Self| offer.target.and_then(|target| target.candidate.traits.owner);
        self.rule == other.rule && owner(self).is_some() && owner(self) == owner(other)
    }
}
