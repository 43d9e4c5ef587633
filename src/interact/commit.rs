//! Whether a choice still holds when its effect lands.

use super::evaluator::Evaluator;
use super::interactors::check_tool;
use super::{Choice, InteractorId, InteractorInfo, Interactors, Rule, RuleTag, Verdict, VerdictReason};
use crate::Result;
use crate::spatial::Colliders;

impl Interactors {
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
        Ok(interactor.judge(colliders, choice))
    }
}

impl InteractorInfo {
    fn judge(&self, colliders: &Colliders, choice: &Choice) -> Verdict {
        let bare = |reason| Verdict {
            collider: choice.collider,
            owner: choice.owner,
            ..Verdict::bare(reason, choice.rule)
        };
        let given_tool = choice.tool_was_given.then_some(&choice.tool);
        let evaluator = Evaluator::new(colliders, &self.def, given_tool);
        let rule = self.rules.get(choice.rule as usize).filter(|rule| {
            let applies = self.masks.applying_with(evaluator.held) >> choice.rule & 1 != 0;
            (rule.name, rule.action) == (choice.name, choice.action)
                && *evaluator.tool_of(rule) == choice.tool
                && (choice.tool_was_given || applies)
        });
        match rule {
            _ if self.def.blocked => bare(VerdictReason::InteractorBlocked),
            None => bare(VerdictReason::ToolOrRuleChanged),
            Some(rule) if !rule.needs_target => {
                let Choice { point, normal, .. } = evaluator.choice_without_target((choice.rule, rule));
                Verdict {
                    point,
                    normal,
                    ..Verdict::bare(VerdictReason::Accepted, choice.rule)
                }
            }
            Some(rule) => best_verdict(&evaluator, rule, choice).unwrap_or(bare(VerdictReason::Gone)),
        }
    }

    /// The same choice as things are now, or the reason why it no longer holds.
    pub(super) fn renew(&self, colliders: &Colliders, choice: &Choice) -> Result<Choice, VerdictReason> {
        let verdict = self.judge(colliders, choice);
        if verdict.reason != VerdictReason::Accepted {
            return Err(verdict.reason);
        }
        let Verdict {
            collider,
            point,
            normal,
            ..
        } = verdict;
        Ok(Choice {
            collider,
            position: collider.map_or(point, |collider| colliders.traits(collider).pivot),
            point,
            normal,
            distance: collider.map_or(choice.distance, |_| verdict.distance),
            ..*choice
        })
    }
}

/// The best verdict among the target's colliders. Any of them will do, since a monster that turns presents
/// another hitbox.
fn best_verdict(evaluator: &Evaluator, rule: &Rule, choice: &Choice) -> Option<Verdict> {
    let (colliders, position) = (evaluator.colliders, evaluator.def.position);
    let alone = choice
        .collider
        .filter(|&collider| choice.owner.is_none() && colliders.exists(collider));
    let parts = choice
        .owner
        .into_iter()
        .flat_map(|owner| colliders.colliders_of(owner))
        .chain(alone);
    let verdicts = parts.map(|collider| {
        let candidate = evaluator.candidate(collider, colliders.distance_to(collider, position));
        let mut verdict = evaluator.verdict((choice.rule, rule), &choice.tool, &candidate);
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
    best.map(|(_, verdict)| verdict)
}
