//! A turn: every enemy that is due before it ends acts, in order. In a turn of a team or a unit, the clock
//! stands still instead, and each enemy acts until it has attacked or waited.

use std::cmp::Reverse;

use super::behaviour::active_enemy::ActiveEnemy;
use super::board::context::BoardContext;
use super::board::turn_state::{PendingRequest, Turn};
use super::clock::{self, END_OF_TIME, Moment};
use super::{
    BoardId, EnemyState, IdleStrategy, ONE_TURN, TileActorId, TileCondition, TileEvent, TileEventKind,
    TileReason, Tiles, TurnChoice, TurnRequest, TurnStatus,
};
use crate::fsm::{Outcome, Step};
use crate::limits::{MAX_ACTION_COST, MAX_PENDING_EVENTS};
use crate::senses::{Team, Teams};
use crate::{Error, ErrorKind, Result, check};

/// An enemy that sees farther than this many tiles never rests, so that a foe's step has only a small area to
/// check for enemies to wake.
pub(super) const MAX_WATCH_RADIUS: i32 = 32;

/// What a turn needs from the rest of the world.
#[derive(Clone, Copy)]
pub(crate) struct TurnInputs<'a> {
    pub seed: u64,
    pub teams: &'a Teams,
}

impl Tiles {
    pub(crate) fn take_turn(
        &mut self,
        board: BoardId,
        duration: i32,
        world: TurnInputs,
    ) -> Result<TurnStatus> {
        check::within("duration", duration, 1..=MAX_ACTION_COST)?;
        let mut context = self.context_between_turns(board)?;
        let end = context.board.now.tick + clock::ticks(duration, ONE_TURN);
        if end > END_OF_TIME {
            return Err(Error::new(
                ErrorKind::LimitExceeded,
                "the board's clock has run out",
            ));
        }
        context.board.turn = Some(Turn {
            end,
            ..std::mem::take(&mut context.board.runtime.spare_turn)
        });
        Ok(context.play(world))
    }

    pub(crate) fn take_team_turn(
        &mut self,
        board: BoardId,
        team: Team,
        world: TurnInputs,
    ) -> Result<TurnStatus> {
        let mut context = self.context_between_turns(board)?;
        let runtime = &mut *context.board.runtime;
        let units = &mut runtime.spare_turn.units;
        runtime
            .occupancy
            .for_each_in(team.bit(), runtime.map.area(), |_, id| units.push(id));
        units.sort_unstable_by_key(|&id| Reverse(context.actors[id].order));
        Ok(context.play_units(world))
    }

    pub(crate) fn take_unit_turn(&mut self, actor: TileActorId, world: TurnInputs) -> Result<TurnStatus> {
        let mut context = self.context_between_turns(self.actors.get(actor)?.board)?;
        context.board.runtime.spare_turn.units.push(actor);
        Ok(context.play_units(world))
    }

    pub(crate) fn continue_turn(&mut self, board: BoardId, world: TurnInputs) -> Result<TurnStatus> {
        let mut context = self.context(board)?;
        context.board.runtime.agenda.ensure_no_open_reaction()?;
        if context.board.runtime.agenda.has_task() {
            return Ok(TurnStatus::Reacting);
        }
        Ok(match &context.board.turn {
            None => TurnStatus::Finished,
            Some(Turn {
                pending: Some(pending),
                ..
            }) => TurnStatus::AwaitingHost(pending.request),
            Some(_) => context.play(world),
        })
    }

    pub(crate) fn answer_turn(
        &mut self,
        board: BoardId,
        enemy: TileActorId,
        choice: TurnChoice,
        world: TurnInputs,
    ) -> Result<TurnStatus> {
        let mut context = self.context(board)?;
        context.board.runtime.agenda.ensure_no_open_reaction()?;
        // A strategy may remove its own enemy, or send it to another board.
        let is_acting = context.find(enemy).is_some_and(|actor| {
            actor.brain.is_some()
                && (context.board.is_in_unit_turn() || context.board.is_playing(enemy, actor))
        });
        let pending = context
            .board
            .turn
            .as_mut()
            .and_then(|turn| turn.pending.take_if(|pending| pending.request.enemy == enemy));
        let Some(PendingRequest {
            request,
            mut step,
            visited,
        }) = pending
        else {
            return Err(Error::new(
                ErrorKind::WrongState,
                format_args!("the board is not waiting for an answer about {enemy:?}"),
            ));
        };
        context.sync_teams(world.teams);
        if is_acting {
            let mut active = ActiveEnemy {
                visited,
                ..ActiveEnemy::new(&mut context, world.seed, enemy)
            };
            let check = active.apply_choice(&request, choice);
            let outcome = step.resume(&mut active, check);
            if let Some(request) = active.finish_action(step, outcome) {
                return Ok(TurnStatus::AwaitingHost(request));
            }
        }
        Ok(context.play(world))
    }

    fn context_between_turns(&mut self, board: BoardId) -> Result<BoardContext<'_>> {
        self.events.ensure_room()?;
        let context = self.context(board)?;
        context.board.runtime.agenda.ensure_no_open_reaction()?;
        if context.board.turn.is_some() {
            return Err(Error::new(
                ErrorKind::WrongState,
                "the board's last turn has not ended; answer or continue it first",
            ));
        }
        Ok(context)
    }
}

impl BoardContext<'_> {
    /// Begins a turn of the units that have been listed in the spare turn.
    fn play_units(&mut self, world: TurnInputs) -> TurnStatus {
        self.board.turn = Some(Turn {
            end: self.board.now.tick,
            is_by_unit: true,
            ..std::mem::take(&mut self.board.runtime.spare_turn)
        });
        self.play(world)
    }

    fn play(&mut self, world: TurnInputs) -> TurnStatus {
        self.sync_teams(world.teams);
        let (end, is_by_unit) = (self.board.next_turn_start(), self.board.is_in_unit_turn());
        for _ in 0..MAX_PENDING_EVENTS {
            if self.events.ensure_room().is_err() {
                break;
            }
            if self.waiting_reaction().is_some() {
                return TurnStatus::Reacting;
            }
            let next = if is_by_unit {
                self.next_unit()
            } else {
                self.next_due(end)
            };
            let Some(id) = next else {
                self.end_turn();
                return TurnStatus::Finished;
            };
            if let Some(request) = ActiveEnemy::new(self, world.seed, id).begin() {
                return TurnStatus::AwaitingHost(request);
            }
        }
        TurnStatus::Paused
    }

    /// The enemy whose own turn it is. The turns of targets end at once, since the game has played them.
    fn next_unit(&mut self) -> Option<TileActorId> {
        loop {
            let id = *self.board.turn.as_ref()?.units.last()?;
            if self.find(id).is_some_and(|actor| actor.brain.is_some()) {
                self.wake(id);
                return Some(id);
            }
            self.end_unit_turn();
        }
    }

    fn end_unit_turn(&mut self) {
        let unit = self.board.turn.as_mut().and_then(|turn| turn.units.pop());
        if let Some(id) = unit.filter(|&id| self.find(id).is_some()) {
            self.actors[id].end_own_turn();
        }
    }

    #[inline]
    fn next_due(&mut self, end: u64) -> Option<TileActorId> {
        loop {
            let (moment, index) = self.board.runtime.schedule.pop_before(end)?;
            if let Some((id, actor)) = self.actors.at(index as usize)
                && actor.board == self.id
                && actor.is_due_at(moment)
            {
                self.board.now = Moment {
                    order: moment.order + 1,
                    ..moment
                };
                return Some(id);
            }
        }
    }

    fn end_turn(&mut self) {
        self.board.now = Moment::start_of(self.board.next_turn_start());
        self.board.discard_turn();
    }
}

impl ActiveEnemy<'_, '_> {
    /// Runs the enemy's action, unless the host must be asked.
    #[inline]
    fn begin(&mut self) -> Option<TurnRequest> {
        let mut step = Step::default();
        let outcome = if self.has_condition(TileCondition::Stunned) {
            self.wait(TileReason::Stunned);
            Outcome::Done
        } else if self.continue_telegraph() {
            Outcome::Done
        } else {
            self.perceive();
            step.run(self)
        };
        self.finish_action(step, outcome)
    }

    #[inline]
    fn finish_action(&mut self, step: Step, outcome: Outcome) -> Option<TurnRequest> {
        match outcome {
            Outcome::Done => {}
            Outcome::CutOff => self.cut_off(),
            Outcome::AwaitingHost => {
                let pending = PendingRequest {
                    request: self.request(),
                    step,
                    visited: self.visited,
                };
                self.context.board.turn.as_mut()?.pending = Some(pending);
                return Some(pending.request);
            }
        }
        if self.is_unit {
            if !self.has_stepped {
                self.context.end_unit_turn();
            }
            return None;
        }
        let (delay, resting) = (clock::ticks(self.cost, self.def.speed), self.has_nothing_to_do());
        let brain = self.brain_mut();
        brain.due += delay;
        brain.resting = resting;
        self.context.schedule_enemy(self.id);
        None
    }

    fn cut_off(&mut self) {
        let (reason, looping_states) = (TileReason::EndlessHandOver, self.visited);
        self.brain_mut().wait_reason = reason;
        self.context.events.push(TileEvent {
            reason,
            looping_states,
            ..self.context.event(TileEventKind::CutOff, self.id)
        });
    }

    #[inline]
    fn has_nothing_to_do(&self) -> bool {
        let brain = self.brain();
        let stays_so = match self.def.idle {
            IdleStrategy::Wait => {
                brain.wait_reason == TileReason::NoTarget
                    && !self.foe_near
                    && self.def.detection.radius <= MAX_WATCH_RADIUS
            }
            IdleStrategy::Sleep => brain.wait_reason == TileReason::Asleep,
            IdleStrategy::Wander | IdleStrategy::Patrol => false,
        };
        stays_so
            && brain.state == EnemyState::IDLE
            && brain.memory.is_none()
            && !self.def.is_hosted(EnemyState::IDLE)
    }
}
