//! Why each nearby collider won or lost.

use super::evaluator::Candidate;
use super::sequence::Sequence;
use super::{Choice, InteractRequest, InteractorId, Interactors, Verdict, VerdictReason};
use crate::limits::MAX_BATCH_RESULTS;
use crate::spatial::{Capabilities, ColliderId, Colliders, OwnerId, Scope};
use crate::{Id, Result, check};

/// An explanation also covers colliders this many metres out of reach, since those are what designers ask
/// about.
const NEAR_MISS: f32 = 1.0;

/// Buffers that are kept between explanations.
#[derive(Default)]
pub(super) struct ExplainScratch {
    explained: Vec<Candidate>,
    /// The choices that the filter refused, sorted.
    vetoed: Vec<ChoiceKey>,
}

/// A rule and its target, which is an owner or else a collider that has none.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChoiceKey {
    rule: u32,
    owner: Option<usize>,
    collider: Option<usize>,
}

impl ChoiceKey {
    fn new(rule: u32, collider: Option<ColliderId>, owner: Option<OwnerId>) -> Self {
        Self {
            rule,
            owner: owner.map(Id::index),
            collider: collider.filter(|_| owner.is_none()).map(Id::index),
        }
    }
}

impl Interactors {
    pub(crate) fn explain(
        &mut self,
        colliders: &Colliders,
        id: InteractorId,
        mut accept: impl FnMut(&Choice) -> bool,
        verdicts: &mut Vec<Verdict>,
    ) -> Result<()> {
        let interactor = self.all.get(id)?;
        let sequence = Sequence::new(colliders, interactor, &InteractRequest::PREVIEW);
        let ExplainScratch { explained, vetoed } = &mut self.explain_scratch;
        vetoed.clear();
        let winner = sequence.run(&mut self.scratch, |choice| {
            let is_accepted = accept(choice);
            if !is_accepted {
                vetoed.push(ChoiceKey::new(choice.rule, choice.collider, choice.owner));
            }
            is_accepted
        });
        vetoed.sort_unstable();

        let evaluator = &sequence.evaluator;
        let nearby = &mut self.scratch.nearby;
        let radius = evaluator.search_radius() + NEAR_MISS;
        colliders.find_near(interactor.def.position, radius, Scope::Everything, nearby);
        explained.clear();
        colliders.visit_likely_capable(nearby, Capabilities::NONE, |collider, distance| {
            explained.push(evaluator.candidate(collider, distance));
        });
        let verdict_count = explained.len() * interactor.rules.len();
        check::count("verdicts", verdict_count, MAX_BATCH_RESULTS)?;
        explained.sort_unstable_by(|a, b| evaluator.nearer(a, b));

        verdicts.clear();
        for (place, rule) in (0..).zip(&interactor.rules).filter(|(_, rule)| rule.needs_target) {
            for candidate in explained.iter() {
                let mut verdict = evaluator.verdict((place, rule), evaluator.tool_of(rule), candidate);
                if interactor.def.blocked {
                    (verdict.reason, verdict.other) = (VerdictReason::InteractorBlocked, None);
                } else if !sequence.tries(place) {
                    (verdict.reason, verdict.other) = (VerdictReason::RuleDoesNotApply, None);
                } else if verdict.reason == VerdictReason::Accepted {
                    note_rank(&mut verdict, winner.as_ref(), vetoed);
                }
                verdicts.push(verdict);
            }
        }
        Ok(())
    }
}

/// Records how a qualifying collider ranked.
fn note_rank(verdict: &mut Verdict, winner: Option<&Choice>, vetoed: &[ChoiceKey]) {
    let key = ChoiceKey::new(verdict.rule, verdict.collider, verdict.owner);
    let unless_vetoed = winner.filter(|_| vetoed.binary_search(&key).is_err());
    (verdict.reason, verdict.other) = match unless_vetoed {
        None => (VerdictReason::Vetoed, None),
        Some(winner) if winner.rule < verdict.rule => (VerdictReason::EarlierRuleFired, winner.collider),
        Some(winner) if winner.rule == verdict.rule && winner.collider == verdict.collider => {
            (VerdictReason::Accepted, None)
        }
        Some(winner) => (VerdictReason::Outranked, winner.collider),
    };
}
