//! The interact sequence: one search, then each rule in turn.

use super::judge::{Candidate, Judge};
use super::{Choice, InteractPurpose, InteractRequest, InteractorInfo, Rule, VerdictReason};
use crate::spatial::{Capabilities, Colliders, Nearby, OwnerSet, Scope};

/// Buffers that are kept between runs.
#[derive(Default)]
pub(super) struct Scratch {
    nearby: Nearby,
    pub candidates: Vec<Candidate>,
    /// The candidates that pass one rule's screen, each after the distance that it ranks by.
    ranked: Vec<(f32, usize)>,
    offered: OwnerSet,
}

impl Scratch {
    /// Makes the colliders within `radius`, in every layer, the candidates.
    #[inline]
    pub fn search(&mut self, judge: &Judge, radius: f32, scope: Scope) {
        let near = judge
            .colliders
            .near(judge.def.position, radius, scope, &mut self.nearby);
        self.candidates.clear();
        self.candidates
            .extend(near.map(|(collider, distance)| judge.candidate(collider, distance)));
    }
}

pub(super) struct Sequence<'a> {
    pub judge: Judge<'a>,
    interactor: &'a InteractorInfo,
    request: &'a InteractRequest,
}

impl<'a> Sequence<'a> {
    #[inline]
    pub fn new(
        colliders: &'a Colliders,
        interactor: &'a InteractorInfo,
        request: &'a InteractRequest,
    ) -> Self {
        let judge = Judge {
            colliders,
            def: &interactor.def,
            given_tool: request.tool.as_ref(),
        };
        Self {
            judge,
            interactor,
            request,
        }
    }

    #[inline]
    pub fn tries(&self, (place, rule): (u32, &Rule)) -> bool {
        self.request.rules >> place & 1 != 0 && rule.applies_with(self.judge.held())
    }

    /// Offers every choice to `accept`, best first and each owner once a rule, until it takes one.
    #[inline]
    pub fn run(&self, scratch: &mut Scratch, mut accept: impl FnMut(&Choice) -> bool) -> Option<Choice> {
        let judge = &self.judge;
        if judge.def.blocked {
            return None;
        }
        let takes_scenery = |rule: &Rule| rule.needs_target && rule.capabilities == Capabilities::NONE;
        let scope = if self.interactor.rules.iter().any(takes_scenery) {
            Scope::Enabled
        } else {
            Scope::Capable
        };
        scratch.search(judge, judge.search_radius(), scope);
        let capabilities = scratch
            .candidates
            .iter()
            .map(|candidate| candidate.traits.capabilities);
        let on_offer = capabilities.fold(Capabilities::NONE, |all, more| all | more);

        let mut rules = (0..).zip(&self.interactor.rules).filter(|&rule| self.tries(rule));
        rules.find_map(|(place, rule)| {
            if !rule.needs_target {
                return Some(judge.choice((place, rule), None)).filter(&mut accept);
            }
            if !on_offer.contains(rule.capabilities) {
                return None;
            }
            self.rank((place, rule), scratch);
            if scratch.ranked.is_empty() {
                return None;
            }
            self.offer((place, rule), scratch, &mut accept)
        })
    }

    #[inline]
    fn rank(
        &self,
        (place, rule): (u32, &Rule),
        Scratch {
            candidates, ranked, ..
        }: &mut Scratch,
    ) {
        let judge = &self.judge;
        let tool = judge.tool_of(rule);
        // Every candidate is written and only some are counted, which needs no branch.
        ranked.resize(candidates.len(), (0.0, 0));
        let mut passed = 0;
        for (index, candidate) in candidates.iter().enumerate() {
            ranked[passed] = (candidate.distance, index);
            passed += usize::from(judge.passes_screens(rule, tool, candidate));
        }
        ranked.truncate(passed);
        if self.interactor.focus.is_some() {
            for (rank, index) in ranked.iter_mut() {
                *rank -= self.head_start(place, &candidates[*index]);
            }
        }
        ranked.sort_unstable_by(|&(a_rank, a), &(b_rank, b)| {
            let (a, b) = (&candidates[a], &candidates[b]);
            let by_distance = a_rank.total_cmp(&b_rank).then(a.distance.total_cmp(&b.distance));
            by_distance.then_with(|| {
                judge
                    .colliders
                    .break_tie(a.collider, b.collider, judge.def.position)
            })
        });
    }

    /// Only a request for the focus may move it, so that a press acts on what the player has been shown.
    #[inline]
    fn head_start(&self, rule: u32, candidate: &Candidate) -> f32 {
        let is_focus = |focus: &Choice| {
            focus.rule == rule && focus.is_on(Some(candidate.collider), candidate.traits.owner)
        };
        match (
            self.interactor.focus.as_ref().is_some_and(is_focus),
            self.request.purpose,
        ) {
            (false, _) => 0.0,
            (true, InteractPurpose::Focus) => self.interactor.def.stickiness,
            (true, _) => f32::INFINITY,
        }
    }

    #[inline]
    fn offer(
        &self,
        (place, rule): (u32, &Rule),
        Scratch {
            candidates,
            ranked,
            offered,
            ..
        }: &mut Scratch,
        accept: &mut impl FnMut(&Choice) -> bool,
    ) -> Option<Choice> {
        let judge = &self.judge;
        let tool = judge.tool_of(rule);
        let in_order = ranked.iter().map(|&(_, index)| &candidates[index]);
        let accepted = in_order
            .clone()
            .filter(|candidate| judge.look_at(tool, candidate).0 == VerdictReason::Accepted)
            .filter(|candidate| offered.insert(candidate.traits.owner))
            .map(|candidate| judge.choice((place, rule), Some(candidate)))
            .find(accept);
        offered.clear(in_order.map(|candidate| candidate.traits.owner));
        accepted
    }
}
