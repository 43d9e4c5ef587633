//! The built-in checks, which say when an enemy leaves its state.

use super::active_enemy::{ActiveEnemy, Sighting};
use crate::grid::PathStart;
use crate::tile_enemy::board::actor::Memory;
use crate::tile_enemy::pathing::goal::{AttackReach, Goal, is_distant};
use crate::tile_enemy::{EnemyState, TileCondition, TileReason};

/// A state to change to, and why.
pub(super) type Transition = Option<(EnemyState, TileReason)>;

impl ActiveEnemy<'_, '_> {
    #[inline]
    pub fn built_in_check(&mut self, state: EnemyState) -> Transition {
        match (state, self.sighting) {
            (EnemyState::IDLE, _) => self
                .brain()
                .memory
                .map(|memory| (EnemyState::CHASE, memory.cause)),
            (EnemyState::CHASE, Some(seen)) => self
                .why_not_attack_here(seen)
                .is_none()
                .then_some((EnemyState::ATTACK, TileReason::InRange)),
            (EnemyState::CHASE, None) => self
                .reason_to_stop_searching()
                .map(|reason| (EnemyState::IDLE, reason)),
            (EnemyState::ATTACK, Some(seen)) => self
                .why_not_attack_here(seen)
                .map(|reason| (EnemyState::CHASE, reason)),
            (EnemyState::ATTACK, None) => Some((EnemyState::CHASE, TileReason::LostSight)),
            _ => Some((EnemyState::IDLE, TileReason::NoBehaviour)),
        }
    }

    /// Why the enemy will not attack from its cell, if it will not. Chase and Attack both ask this, so they
    /// never disagree.
    #[inline]
    fn why_not_attack_here(&mut self, seen: Sighting) -> Option<TileReason> {
        self.why_out_of_reach(seen.cell).or_else(|| {
            let backs_off = !self.has_condition(TileCondition::Rooted)
                && self.retreat(seen.cell).is_some_and(|cell| self.can_afford(cell));
            backs_off.then_some(TileReason::TooClose)
        })
    }

    fn reason_to_stop_searching(&mut self) -> Option<TileReason> {
        let Some(memory) = self.brain().memory.filter(|memory| !self.has_arrived(memory)) else {
            return Some(TileReason::NothingRemembered);
        };
        let is_new_plan = self.path_to_memory.is_none();
        let cost = self.plan_to_memory(&memory).map(|path| path.cost);
        if cost.is_none() && self.is_too_far_to_retry(&memory) {
            return Some(TileReason::NoPath);
        }
        let patience = self.def.patience;
        let memory = self.brain_mut().memory.as_mut()?;
        if is_new_plan {
            memory.note_path(cost);
        }
        (memory.stalled_turns >= patience).then_some(TileReason::GaveUp)
    }

    /// Whether to give up after one failed search. A search for a distant tile may cover the whole map, which
    /// costs too much to repeat for a mere noise.
    fn is_too_far_to_retry(&self, memory: &Memory) -> bool {
        memory.is_from_stimulus()
            && self.def.chase.investigates()
            && is_distant(self.context.board.settings.search_range, self.cell, memory.cell)
    }

    /// The path to a remembered tile, if the enemy's strategy investigates at all.
    pub fn plan_to_memory(&mut self, memory: &Memory) -> Option<PathStart> {
        if let Some(path_to_memory) = self.path_to_memory {
            return path_to_memory;
        }
        let path_to_memory = match memory.cause {
            _ if !self.def.chase.investigates() => None,
            // The enemy's own step has hidden the target. Keep the same goal, since another could lead back
            // and make it pace for ever.
            TileReason::SawTarget => self.plan_attack(memory.cell),
            _ if self.stops_beside(memory) => self.plan(memory.cell, Goal::Attack(AttackReach::TOUCH)),
            _ => self.plan(memory.cell, Goal::On),
        };
        *self.path_to_memory.insert(path_to_memory)
    }

    #[inline]
    pub fn has_arrived(&self, memory: &Memory) -> bool {
        let touches = || AttackReach::TOUCH.covers(self.map(), self.cell, memory.cell, self.def.movement);
        memory.cell == self.cell || self.stops_beside(memory) && touches()
    }

    /// Whether the enemy stops next to the remembered tile, because the noise came from one that it cannot
    /// enter, such as a wall or water.
    #[inline]
    fn stops_beside(&self, memory: &Memory) -> bool {
        memory.is_from_stimulus() && !self.map().tile(memory.cell).movement.meets(self.def.movement)
    }
}
