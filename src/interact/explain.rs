//! Why each nearby collider won or lost, and whether a choice still holds.

use super::interactors::check_tool;
use super::judge::Judge;
use super::sequence::Sequence;
use super::{Choice, InteractRequest, InteractorId, Interactors, RuleTag, Verdict, VerdictReason};
use crate::limits::MAX_BATCH_RESULTS;
use crate::spatial::Colliders;
use crate::{Result, check};

/// An explanation also covers what is this far out of reach, since that is what designers ask about.
const NEAR_MISS: f32 = 1.0;

impl Interactors {
    pub(crate) fn explain(
        &mut self,
        colliders: &Colliders,
        id: InteractorId,
        accept: impl FnMut(&Choice) -> bool,
        verdicts: &mut Vec<Verdict>,
    ) -> Result<()> {
        let interactor = self.all.get(id)?;
        let sequence = Sequence::new(colliders, interactor, &InteractRequest::PREVIEW);
        let winner = sequence.run(&mut self.scratch, accept);

        let (judge, position) = (&sequence.judge, interactor.def.position);
        self.scratch
            .search(judge, judge.search_radius() + NEAR_MISS, true);
        let nearby = &mut self.scratch.candidates;
        check::count(
            "verdicts",
            nearby.len() * interactor.rules.len(),
            MAX_BATCH_RESULTS,
        )?;
        nearby.sort_unstable_by(|a, b| {
            a.distance
                .total_cmp(&b.distance)
                .then_with(|| colliders.break_tie(a.collider, b.collider, position))
        });

        let focus_won = winner
            .zip(interactor.focus)
            .is_some_and(|(winner, focus)| winner.is_same(&focus));
        verdicts.clear();
        for rule in (0..).zip(&interactor.rules).filter(|(_, rule)| rule.needs_target) {
            let mut winner_is_ahead = focus_won;
            for candidate in nearby.iter() {
                let mut verdict = judge.verdict(rule, judge.tool_of(rule.1), candidate);
                if interactor.def.blocked {
                    (verdict.reason, verdict.other) = (VerdictReason::InteractorBlocked, None);
                } else if !sequence.tries(rule) {
                    (verdict.reason, verdict.other) = (VerdictReason::RuleDoesNotApply, None);
                } else if verdict.reason == VerdictReason::Accepted {
                    place(&mut verdict, winner.as_ref(), winner_is_ahead);
                    winner_is_ahead |= verdict.reason == VerdictReason::Accepted;
                }
                verdicts.push(verdict);
            }
        }
        Ok(())
    }

    pub(crate) fn commit(
        &self,
        colliders: &Colliders,
        id: InteractorId,
        choice: Option<&Choice>,
    ) -> Result<Verdict> {
        let interactor = self.all.get(id)?;
        let Some(choice) = choice.or(interactor.last_choice.as_ref()) else {
            return Ok(Verdict::bare(VerdictReason::NothingChosen, 0));
        };
        check_tool(Some(&choice.tool))?;
        let bare = |reason| Verdict {
            collider: choice.collider,
            owner: choice.owner,
            ..Verdict::bare(reason, choice.rule)
        };
        let given_tool = choice.tool_was_given.then_some(&choice.tool);
        let judge = Judge {
            colliders,
            def: &interactor.def,
            given_tool,
        };
        let rule = interactor.rules.get(choice.rule as usize).filter(|rule| {
            (rule.name, rule.action) == (choice.name, choice.action)
                && *judge.tool_of(rule) == choice.tool
                && (choice.tool_was_given || rule.applies_with(judge.held()))
        });
        let rule = match rule {
            _ if interactor.def.blocked => return Ok(bare(VerdictReason::InteractorBlocked)),
            None => return Ok(bare(VerdictReason::ToolOrRuleChanged)),
            Some(rule) if !rule.needs_target => return Ok(bare(VerdictReason::Accepted)),
            Some(rule) => rule,
        };

        // Any collider of the target will do: a monster that turns shows another hitbox.
        let position = interactor.def.position;
        let alone = choice
            .collider
            .filter(|&collider| choice.owner.is_none() && colliders.exists(collider));
        let parts = choice
            .owner
            .into_iter()
            .flat_map(|owner| colliders.colliders_of(owner))
            .chain(alone);
        let verdicts = parts.map(|collider| {
            let candidate = judge.candidate(collider, colliders.distance_to(collider, position));
            let mut verdict = judge.verdict((choice.rule, rule), &choice.tool, &candidate);
            if verdict.reason == VerdictReason::Accepted
                && rule.carries == RuleTag::OfTarget
                && verdict.tag != choice.tag
            {
                verdict.reason = VerdictReason::WrongTag;
            }
            (collider, verdict)
        });
        let standing = |verdict: &Verdict| {
            (
                verdict.reason != VerdictReason::Accepted,
                verdict.collider != choice.collider,
            )
        };
        let best = verdicts.min_by(|(a_id, a), (b_id, b)| {
            let by_standing = standing(a)
                .cmp(&standing(b))
                .then(a.distance.total_cmp(&b.distance));
            by_standing.then_with(|| colliders.break_tie(*a_id, *b_id, position))
        });
        Ok(best.map_or(bare(VerdictReason::Gone), |(_, verdict)| verdict))
    }
}

/// Says how a collider that qualifies ranked. One that was offered before the winner was vetoed.
fn place(verdict: &mut Verdict, winner: Option<&Choice>, winner_is_ahead: bool) {
    (verdict.reason, verdict.other) = match winner {
        Some(winner) if winner.rule < verdict.rule => (VerdictReason::EarlierRuleFired, winner.collider),
        Some(winner) if winner.rule == verdict.rule && winner.collider == verdict.collider => {
            (VerdictReason::Accepted, None)
        }
        Some(winner) if winner.rule == verdict.rule && winner_is_ahead => {
            (VerdictReason::Outranked, winner.collider)
        }
        _ => (VerdictReason::Vetoed, None),
    };
}
