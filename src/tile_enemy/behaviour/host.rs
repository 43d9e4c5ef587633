//! Behaviours that the host decides: the turn stops with a request, and continues with the host's choice.

use super::active_enemy::{ActiveEnemy, Sighting};
use crate::fsm::Check;
use crate::tile_enemy::{TileCondition, TileReason, TurnAction, TurnChoice, TurnRequest};

impl ActiveEnemy<'_, '_> {
    pub fn request(&mut self) -> TurnRequest {
        let state = self.brain().state;
        let built_in_change = self.built_in_check(state);
        TurnRequest {
            enemy: self.id,
            state,
            cell: self.cell,
            target: self.sighting.map(|seen| (seen.id, seen.cell)),
            target_in_reach: self
                .sighting
                .is_some_and(|seen| self.why_out_of_reach(seen.cell).is_none()),
            remembered: self.brain().memory.map(|memory| memory.cell),
            attack_ready: self.brain().ready <= self.now.tick,
            can_move: !self.has_condition(TileCondition::Rooted),
            built_in_change,
            built_in_action: built_in_change.is_none().then(|| self.built_in_action()),
        }
    }

    pub fn apply_choice(&mut self, request: &TurnRequest, choice: TurnChoice) -> Check {
        // The host may have moved or removed the target meanwhile.
        self.sighting = request.target.and_then(|(id, _)| {
            let actor = self.context.find(id)?;
            Some(Sighting { id, cell: actor.cell })
        });
        let action = match (choice, request.built_in_change) {
            _ if self.has_condition(TileCondition::Stunned) => TurnAction::Wait(TileReason::Stunned),
            (TurnChoice::BuiltIn, Some((state, reason))) => return self.hand_over(state, reason),
            (TurnChoice::ChangeState(chosen), Some((state, reason))) if chosen == state => {
                return self.hand_over(state, reason);
            }
            (TurnChoice::ChangeState(state), _) if self.def.has_behaviour(state) => {
                return self.hand_over(state, TileReason::Chosen);
            }
            (TurnChoice::ChangeState(_), _) => return self.refuse_here(TileReason::NoBehaviour),
            (TurnChoice::BuiltIn | TurnChoice::BuiltInAction, _) => request
                .built_in_action
                .filter(|&action| self.is_still_legal(action))
                .unwrap_or_else(|| self.built_in_action()),
            (TurnChoice::MoveTo(cell), _) => TurnAction::Move(cell),
            (TurnChoice::MoveTowards(cell), _) if cell != self.cell => self.approach(cell),
            (TurnChoice::Attack(target), _) => match target.or(self.sighting.map(|seen| seen.id)) {
                Some(target) => TurnAction::Attack(target),
                None => return self.refuse_here(TileReason::NoTarget),
            },
            (TurnChoice::Wait | TurnChoice::MoveTowards(_), _) => TurnAction::Wait(TileReason::Chosen),
            (TurnChoice::Fail, _) => TurnAction::Wait(TileReason::StrategyFailed),
        };
        self.perform(action);
        Check::Finish
    }

    /// Whether the built-in action of the request is still legal. A strategy may have spawned, moved or dug
    /// before it chose that action.
    fn is_still_legal(&self, action: TurnAction) -> bool {
        match action {
            TurnAction::Wait(_) => true,
            TurnAction::Move(cell) => {
                self.map().can_step(self.cell, cell, self.def.movement) && !self.map().is_occupied(cell)
            }
            TurnAction::Attack(_) => self
                .sighting
                .is_some_and(|seen| self.why_out_of_reach(seen.cell).is_none()),
        }
    }

    fn refuse_here(&mut self, reason: TileReason) -> Check {
        self.refuse(reason, self.cell);
        Check::Finish
    }
}
