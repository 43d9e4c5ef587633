//! The built-in strategies, which choose an action for an enemy that stays in its state.

use arrayvec::ArrayVec;

use super::active_enemy::ActiveEnemy;
use crate::grid::{Cell, Range};
use crate::random::Random;
use crate::tile_enemy::pathing::planner::{free_neighbours, steps_away};
use crate::tile_enemy::{ChaseStrategy, EnemyState, IdleStrategy, TileCondition, TileReason, TurnAction};

impl ActiveEnemy<'_, '_> {
    #[inline]
    pub fn built_in_action(&mut self) -> TurnAction {
        match (self.brain().state, self.sighting) {
            (EnemyState::IDLE, _) => self.idle(),
            (EnemyState::CHASE, Some(seen)) => self.chase(seen.cell),
            (EnemyState::CHASE, None) => self.search(),
            (EnemyState::ATTACK, Some(seen)) => self
                .why_attack_fails(seen.cell)
                .map_or(TurnAction::Attack(seen.id), TurnAction::Wait),
            (EnemyState::ATTACK, None) => TurnAction::Wait(TileReason::NoTarget),
            _ => TurnAction::Wait(TileReason::NoBehaviour),
        }
    }

    #[inline]
    pub fn why_attack_fails(&self, cell: Cell) -> Option<TileReason> {
        let cooling = || (self.now.tick < self.brain().ready).then_some(TileReason::CoolingDown);
        self.why_out_of_reach(cell).or_else(cooling)
    }

    /// One step of a cheapest path to a cell.
    pub fn approach(&mut self, cell: Cell) -> TurnAction {
        let next = self.map().area().contains(cell).then(|| self.travel_to(cell));
        self.step_along(next.flatten())
    }

    /// The step that takes the enemy away from a threat, if its strategy wants one and one exists.
    #[inline]
    pub fn retreat(&mut self, threat: Cell) -> Option<Cell> {
        match self.def.chase {
            ChaseStrategy::Direct | ChaseStrategy::Hold => None,
            ChaseStrategy::KeepDistance => self.back_off(threat),
            ChaseStrategy::Flee => {
                let runtime = &mut *self.context.board.runtime;
                runtime
                    .planner
                    .flee(&runtime.map, self.cell, threat, self.def.movement)
            }
        }
    }

    fn idle(&mut self) -> TurnAction {
        match self.def.idle {
            IdleStrategy::Wait => TurnAction::Wait(TileReason::NoTarget),
            IdleStrategy::Sleep => TurnAction::Wait(TileReason::Asleep),
            IdleStrategy::Wander => self.wander(),
            IdleStrategy::Patrol => self.patrol(),
        }
    }

    fn wander(&mut self) -> TurnAction {
        let (home, range) = (self.brain().home, Range::square(self.def.wander_radius));
        let strayed = !range.contains(self.cell - home);
        if let Some(next) = strayed.then(|| self.travel_to(home)).flatten() {
            return self.step_to(next);
        }
        let neighbours = free_neighbours(self.map(), self.cell, self.def.movement);
        let steps: ArrayVec<Cell, 8> = neighbours
            .filter(|&cell| strayed || range.contains(cell - home))
            .collect();
        if steps.is_empty() {
            return TurnAction::Wait(TileReason::NoPath);
        }
        let (seed, stream) = (self.world_seed, self.now.order);
        let random = self
            .brain_mut()
            .extras_mut()
            .random
            .get_or_insert_with(|| Random::new(seed, stream));
        TurnAction::Move(steps[random.below(steps.len() as u32) as usize])
    }

    #[inline]
    fn chase(&mut self, target: Cell) -> TurnAction {
        if let Some(cell) = self.retreat(target) {
            return self.step_to(cell);
        }
        match self.def.chase {
            ChaseStrategy::Hold => TurnAction::Wait(TileReason::Holding),
            ChaseStrategy::Flee => TurnAction::Wait(TileReason::Cornered),
            ChaseStrategy::Direct => self.close_in(target),
            ChaseStrategy::KeepDistance => match self.close_in(target) {
                TurnAction::Move(cell) if self.is_too_close(cell, target) => {
                    TurnAction::Wait(TileReason::KeepingDistance)
                }
                action => action,
            },
        }
    }

    #[inline]
    fn close_in(&mut self, target: Cell) -> TurnAction {
        let path = self.plan_attack(target);
        self.step_along(path.map(|path| path.next))
    }

    fn search(&mut self) -> TurnAction {
        let Some(memory) = self.brain().memory else {
            return TurnAction::Wait(TileReason::NothingRemembered);
        };
        if !self.def.chase.investigates() {
            return self.chase(memory.cell);
        }
        let path = self.plan_to_memory(&memory);
        self.step_along(path.map(|path| path.next))
    }

    /// A step away from a threat that is too close, preferably to a tile from which the enemy can still
    /// attack. The threat must stay in sight, or the enemy would only come back.
    fn back_off(&self, threat: Cell) -> Option<Cell> {
        if !self.is_too_close(self.cell, threat) {
            return None;
        }
        let (map, movement) = (self.map(), self.def.movement);
        let can_attack = |cell| self.reach().covers(map, cell, threat, movement);
        steps_away(map, self.cell, threat, movement)
            .filter(|&cell| map.has_line_of_sight(cell, threat))
            .max_by_key(|&cell| (can_attack(cell), cell.distance_squared(threat)))
    }

    fn is_too_close(&self, cell: Cell, threat: Cell) -> bool {
        Range::new(self.def.preferred_distance - 1, self.def.attack_range.shape).contains(cell - threat)
    }

    #[inline]
    pub(super) fn step_along(&self, next: Option<Cell>) -> TurnAction {
        next.map_or(TurnAction::Wait(TileReason::NoPath), |next| self.step_to(next))
    }

    #[inline]
    fn step_to(&self, cell: Cell) -> TurnAction {
        if self.has_condition(TileCondition::Rooted) {
            TurnAction::Wait(TileReason::Rooted)
        } else if self.map().is_occupied(cell) {
            TurnAction::Wait(TileReason::TileTaken)
        } else if !self.can_afford(cell) {
            TurnAction::Wait(TileReason::OutOfMovePoints)
        } else {
            TurnAction::Move(cell)
        }
    }
}
