//! A borrow of one board and its actors, with the changes that both turns and the game's commands make.
//!
//! An idle enemy with no foe in range *rests*: it leaves the schedule, and costs nothing until a foe comes
//! into range or something else wakes it. It then resumes on the same ticks as if it had waited all along.

use super::Board;
use super::actor::{Actor, Actors, Memory};
use crate::events::EventQueue;
use crate::grid::{Cell, Range, RangeShape, TileMap, set_bits};
use crate::senses::{Stimulus, Team, Teams};
use crate::tile_enemy::clock::{self, Moment};
use crate::tile_enemy::{
    BoardId, EnemyState, MoveResult, ONE_TURN, TileActorId, TileEvent, TileEventKind, TileReason,
};

pub(crate) struct BoardContext<'a> {
    pub id: BoardId,
    pub board: &'a mut Board,
    pub actors: &'a mut Actors,
    pub events: &'a mut EventQueue<TileEvent>,
}

impl BoardContext<'_> {
    #[inline]
    pub fn map(&self) -> &TileMap {
        &self.board.runtime.map
    }

    /// An actor, if it exists and is on this board.
    #[inline]
    pub fn find(&self, id: TileActorId) -> Option<&Actor> {
        self.actors.find(id).filter(|actor| actor.board == self.id)
    }

    /// An event about an actor as it is now, for the caller to fill in.
    #[inline]
    pub fn event(&self, kind: TileEventKind, id: TileActorId) -> TileEvent {
        let actor = &self.actors[id];
        let (state, target) = actor
            .brain
            .as_ref()
            .map_or((EnemyState::IDLE, None), |brain| (brain.state, brain.target));
        TileEvent {
            kind,
            board: self.id,
            actor: id,
            target,
            from: actor.cell,
            to: actor.cell,
            previous_state: state,
            state,
            reason: TileReason::None,
            looping_states: 0,
        }
    }

    /// Reports something that an actor did to a cell.
    #[inline]
    pub fn report(&mut self, kind: TileEventKind, id: TileActorId, to: Cell) {
        self.events.push(TileEvent {
            to,
            ..self.event(kind, id)
        });
    }

    /// Puts an actor on its cell, which is free.
    pub fn place(&mut self, id: TileActorId) {
        let (cell, team) = (self.actors[id].cell, self.actors[id].body.team);
        self.board.runtime.occupancy.add(cell, team, id);
        self.board.set_occupied(cell, true);
        self.wake_watchers(cell, team);
    }

    /// Takes an actor off its cell.
    pub fn unplace(&mut self, id: TileActorId) {
        self.wake(id);
        let cell = self.actors[id].cell;
        self.board.runtime.occupancy.remove(cell);
        self.board.set_occupied(cell, false);
    }

    /// Moves an actor to any free cell.
    #[inline]
    pub fn relocate(&mut self, id: TileActorId, to: Cell) {
        self.wake(id);
        let actor = &mut self.actors[id];
        let (from, team) = (std::mem::replace(&mut actor.cell, to), actor.body.team);
        self.board.runtime.occupancy.relocate(from, to);
        self.board.set_occupied(from, false);
        self.board.set_occupied(to, true);
        self.wake_watchers(to, team);
    }

    /// Takes one step under the rules that every actor follows, within some move points unless they are zero.
    pub fn try_step(&mut self, id: TileActorId, to: Cell, now: Moment, points: i32) -> MoveResult {
        let actor = &self.actors[id];
        let from = actor.cell;
        if actor.is_immobile(now) {
            return MoveResult::Immobile;
        }
        if !self.map().can_step(from, to, actor.body.movement) {
            return MoveResult::Blocked;
        }
        if self.map().is_occupied(to) {
            return MoveResult::Occupied;
        }
        let price = if points == 0 {
            0
        } else {
            self.map().step_price(from, to)
        };
        if !actor.can_afford(points, price, now) {
            return MoveResult::OutOfMovePoints;
        }
        if self.open_door(id, to) {
            return MoveResult::OpenedDoor;
        }
        self.actors[id].spend(points, price, now);
        self.report(TileEventKind::Moved, id, to);
        self.relocate(id, to);
        self.note_move(id, from, to);
        MoveResult::Moved
    }

    /// Opens a tile if it is a closed door to an actor, and says whether it was.
    #[inline]
    pub fn open_door(&mut self, id: TileActorId, cell: Cell) -> bool {
        let tile = self.map().tile(cell);
        let is_door = tile.is_door_for(self.actors[id].body.movement);
        if is_door {
            self.board.runtime.map.edit(cell, tile.opened());
            self.report(TileEventKind::DoorOpened, id, cell);
        }
        is_door
    }

    /// Cancels the attack that an actor has announced, if there is one.
    pub fn cancel_telegraph(&mut self, id: TileActorId, reason: TileReason) {
        let brain = self.actors[id].brain.as_mut();
        if let Some(telegraph) = brain.and_then(|brain| brain.extras.as_mut()?.telegraph.take()) {
            self.events.push(TileEvent {
                to: telegraph.centre,
                reason,
                ..self.event(TileEventKind::TelegraphCancelled, id)
            });
        }
    }

    /// Changes the state of an enemy that is awake.
    pub fn change_state(&mut self, id: TileActorId, state: EnemyState, reason: TileReason) {
        let event = TileEvent {
            state,
            reason,
            ..self.event(TileEventKind::StateChanged, id)
        };
        let brain = self.actors[id].brain_mut();
        (brain.state, brain.reason) = (state, reason);
        brain.end_detour();
        if state == EnemyState::IDLE {
            (brain.memory, brain.target) = (None, None);
        }
        self.events.push(event);
    }

    /// Gives an enemy a cell to investigate.
    pub fn alert(&mut self, id: TileActorId, cell: Cell, stimulus: Stimulus) {
        self.wake(id);
        self.actors[id].brain_mut().memory = Some(Memory::new(cell, stimulus.into()));
    }

    /// Sends the enemies of some teams within `radius` of `origin` to investigate `cell`. An enemy does not
    /// hear its own shout.
    pub fn alert_within(&mut self, teams: u32, origin: Cell, radius: i32, cell: Cell, stimulus: Stimulus) {
        let (earshot, runtime) = (Range::new(radius, RangeShape::Round), &mut *self.board.runtime);
        runtime
            .occupancy
            .for_each_in(teams, runtime.map.area().near(origin, radius), |place, id| {
                if earshot.contains(place - origin) && (stimulus != Stimulus::Shout || place != origin) {
                    runtime.actor_scratch.push(id);
                }
            });
        while let Some(id) = self.board.runtime.actor_scratch.pop() {
            if self.actors[id].brain.is_some() {
                self.alert(id, cell, stimulus);
            }
        }
    }

    #[inline]
    pub fn schedule_enemy(&mut self, id: TileActorId) {
        self.board.runtime.schedule_enemy(id, &self.actors[id]);
    }

    /// Returns a resting enemy to the schedule. Any other actor is left as it is.
    #[inline]
    pub fn wake(&mut self, id: TileActorId) {
        let actor = &mut self.actors[id];
        let Some(brain) = actor.brain.as_ref().filter(|brain| brain.resting) else {
            return;
        };
        if brain.is_watching() {
            self.board
                .runtime
                .occupancy
                .remove_watcher(actor.cell, actor.body.team);
        }
        let due = actor
            .due()
            .caught_up(self.board.now, clock::ticks(ONE_TURN, brain.def.speed));
        let brain = actor.brain_mut();
        (brain.resting, brain.due) = (false, due.tick);
        self.schedule_enemy(id);
    }

    /// Takes on the world's teams. If they have changed, every resting enemy wakes, since it may have new
    /// foes in range.
    pub fn sync_teams(&mut self, teams: &Teams) {
        if self.board.teams != *teams {
            self.board.teams.clone_from(teams);
            self.wake_all();
        }
    }

    pub fn wake_all(&mut self) {
        let runtime = &mut *self.board.runtime;
        runtime
            .occupancy
            .for_each_in(u32::MAX, runtime.map.area(), |_, id| {
                runtime.actor_scratch.push(id)
            });
        while let Some(id) = self.board.runtime.actor_scratch.pop() {
            self.wake(id);
        }
    }

    /// Wakes the resting enemies that are hostile to `team` and have `cell` in range.
    #[inline]
    fn wake_watchers(&mut self, cell: Cell, team: Team) {
        let (runtime, teams) = (&mut *self.board.runtime, &self.board.teams);
        let is_hostile =
            |number: usize| Team::new(number as u32).is_ok_and(|watching| teams.is_hostile(watching, team));
        if !set_bits(runtime.occupancy.watching_teams().into()).any(is_hostile) {
            return;
        }
        runtime.occupancy.watchers_near(cell, &mut runtime.actor_scratch);
        while let Some(id) = self.board.runtime.actor_scratch.pop() {
            let watcher = &self.actors[id];
            if self.board.teams.is_hostile(watcher.body.team, team)
                && watcher.brain().def.detection.contains(cell - watcher.cell)
            {
                self.wake(id);
            }
        }
    }
}
