//! Carrying out an enemy's action, whoever chose it.

use super::active_enemy::ActiveEnemy;
use crate::grid::{Aim, Cell, Range};
use crate::senses::Stimulus;
use crate::tile_enemy::board::actor::Telegraph;
use crate::tile_enemy::clock::{self, TICKS_PER_TURN};
use crate::tile_enemy::{
    AreaPattern, AttackStrategy, EnemyState, MoveResult, TileActorId, TileEvent, TileEventKind, TileReason,
    TurnAction,
};

impl ActiveEnemy<'_, '_> {
    /// Performs an action, first checking it against the board as it is now, since the host may have chosen
    /// or changed anything.
    #[inline]
    pub fn perform(&mut self, action: TurnAction) {
        self.brain_mut().wait_reason = TileReason::None;
        match action {
            TurnAction::Wait(reason) => self.wait(reason),
            TurnAction::Move(cell) => self.step(cell),
            TurnAction::Attack(target) => self.attack(target),
        }
    }

    #[inline]
    pub fn wait(&mut self, reason: TileReason) {
        let brain = self.brain_mut();
        brain.wait_reason = reason;
        // A resting enemy could not report this, so an idle one that is awake does not either.
        if brain.state != EnemyState::IDLE || !matches!(reason, TileReason::NoTarget | TileReason::Asleep) {
            self.context.events.push(TileEvent {
                reason,
                ..self.context.event(TileEventKind::Waited, self.id)
            });
        }
    }

    /// Reports a choice that is not allowed. The enemy does nothing.
    pub fn refuse(&mut self, reason: TileReason, to: Cell) {
        self.brain_mut().wait_reason = reason;
        self.context.events.push(TileEvent {
            reason,
            to,
            ..self.context.event(TileEventKind::IllegalChoice, self.id)
        });
    }

    pub fn shout(&mut self) {
        if let Some(seen) = self.sighting.filter(|_| self.def.shout_range > 0) {
            self.context.report(TileEventKind::Shouted, self.id, seen.cell);
            self.context.alert_within(
                self.def.team.bit(),
                self.cell,
                self.def.shout_range,
                seen.cell,
                Stimulus::Shout,
            );
        }
    }

    /// Continues an announced attack. Returns false if there is none.
    #[inline]
    pub fn continue_telegraph(&mut self) -> bool {
        if self.brain().telegraph().is_none() {
            return false;
        }
        let now = self.now.tick;
        match self
            .brain_mut()
            .extras_mut()
            .telegraph
            .take_if(|telegraph| telegraph.lands <= now)
        {
            Some(telegraph) => {
                self.strike(&telegraph);
                self.brain_mut().extras_mut().spare_cells = telegraph.cells;
            }
            None => self.wait(TileReason::WindingUp),
        }
        true
    }

    #[inline]
    fn step(&mut self, cell: Cell) {
        let points = if self.is_unit { self.def.move_points } else { 0 };
        match self.context.try_step(self.id, cell, self.now, points) {
            MoveResult::OutOfMovePoints => return self.wait(TileReason::OutOfMovePoints),
            MoveResult::Immobile => return self.wait(TileReason::Rooted),
            MoveResult::Blocked => return self.refuse(TileReason::IllegalStep, cell),
            MoveResult::Occupied => return self.refuse(TileReason::TileTaken, cell),
            MoveResult::Moved => self.cell = cell,
            // A unit goes straight through. It could otherwise cut the corner that it has opened, and so get
            // farther than a search had said.
            MoveResult::OpenedDoor if self.is_unit => return self.step(cell),
            MoveResult::OpenedDoor | MoveResult::Interrupted | MoveResult::Underway => {}
        }
        (self.cost, self.has_stepped) = (self.def.move_cost, true);
        if self
            .brain()
            .memory
            .is_some_and(|memory| self.has_arrived(&memory))
        {
            self.brain_mut().memory = None;
        }
    }

    #[inline]
    fn attack(&mut self, target: TileActorId) {
        let victim = self.context.find(target).filter(|_| target != self.id);
        let Some(cell) = victim.map(|victim| victim.cell) else {
            return self.refuse(TileReason::NoTarget, self.cell);
        };
        match self.why_attack_fails(cell) {
            Some(TileReason::CoolingDown) => self.wait(TileReason::CoolingDown),
            Some(reason) => self.refuse(reason, cell),
            None if self.def.attack == AttackStrategy::Area => self.announce(cell),
            None => {
                self.report_hit(target, cell);
                self.start_cooldown();
            }
        }
    }

    /// Announces an area attack. The blast covers what can be seen from where it starts, except walls.
    fn announce(&mut self, target: Cell) {
        let (pattern, lands) = (self.def.area_pattern, self.context.board.next_turn_start());
        let (origin, radius) = if pattern.starts_at_attacker() {
            (self.cell, self.def.area_radius.max(self.def.attack_range.radius))
        } else {
            (target, self.def.area_radius)
        };
        let runtime = &mut *self.context.board.runtime;
        let (map, view) = (&runtime.map, &mut runtime.blast_view);
        view.look(map, origin, Range::new(radius, self.def.attack_range.shape));
        let aim = Aim {
            origin,
            through: target,
        };
        let is_in_pattern = |&cell: &Cell| match pattern {
            AreaPattern::RoundTarget => true,
            AreaPattern::RoundAttacker => cell != origin,
            AreaPattern::Line => aim.is_on_line(cell),
            AreaPattern::Cone => aim.is_in_cone(cell),
        };
        let is_hit = |&cell: &Cell| cell == target || !map.tile(cell).opaque || map.tile(cell).is_walkable();
        let extras = self.context.actors[self.id].brain_mut().extras_mut();
        let mut cells = std::mem::take(&mut extras.spare_cells);
        cells.clear();
        cells.extend(view.cells().filter(is_in_pattern).filter(is_hit));
        extras.telegraph = Some(Telegraph {
            centre: target,
            cells,
            lands,
        });
        self.context.report(TileEventKind::Telegraphed, self.id, target);
    }

    fn strike(&mut self, telegraph: &Telegraph) {
        self.brain_mut().wait_reason = TileReason::None;
        self.context
            .report(TileEventKind::AreaStruck, self.id, telegraph.centre);
        for &cell in &telegraph.cells {
            let is_foe = |&id: &TileActorId| {
                id != self.id
                    && self
                        .context
                        .board
                        .teams
                        .is_hostile(self.def.team, self.context.actors[id].body.team)
            };
            if let Some(victim) = self.context.board.runtime.occupancy.occupant(cell).filter(is_foe) {
                self.report_hit(victim, cell);
            }
        }
        self.start_cooldown();
    }

    #[inline]
    fn report_hit(&mut self, victim: TileActorId, to: Cell) {
        let event = self.context.event(TileEventKind::Attacked, self.id);
        self.context.events.push(TileEvent {
            target: Some(victim),
            to,
            ..event
        });
        self.context.note_hit(self.id, victim, to);
    }

    #[inline]
    fn start_cooldown(&mut self) {
        self.cost = self.def.attack_cost;
        let recovery = if self.is_unit {
            TICKS_PER_TURN
        } else {
            clock::ticks(self.cost, self.def.speed)
        };
        let recovered = self.now.tick + recovery;
        self.brain_mut().ready = recovered + self.def.cooldown as u64 * TICKS_PER_TURN;
    }
}
