//! Targets and enemies.

use smallvec::SmallVec;

use super::status::Status;
use crate::arena::Arena;
use crate::grid::{Cell, Cost, MovementClasses};
use crate::random::Random;
use crate::senses::Team;
use crate::tile_enemy::clock::Moment;
use crate::tile_enemy::{BoardId, EnemyState, TileActorId, TileEnemyDef, TileReason, TileTargetDef};

pub(crate) type Actors = Arena<TileActorId, Actor>;

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub board: BoardId,
    pub cell: Cell,
    /// A target's settings, or the same ones of an enemy.
    pub body: TileTargetDef,
    /// The actor's place in the order in which actors were added to the board, from 1. This breaks every tie.
    pub order: u64,
    /// Allocated when the actor first has a condition or spends move points.
    pub status: Option<Box<Status>>,
    /// The state that only an enemy has, or `None` for a target.
    pub brain: Option<Brain>,
}

impl Actor {
    /// The brain of an actor that is known to be an enemy.
    #[inline]
    pub fn brain(&self) -> &Brain {
        self.brain.as_ref().expect("the actor is an enemy")
    }

    #[inline]
    pub fn brain_mut(&mut self) -> &mut Brain {
        self.brain.as_mut().expect("the actor is an enemy")
    }

    /// When this enemy acts next, unless it is resting.
    #[inline]
    pub fn due(&self) -> Moment {
        Moment {
            tick: self.brain().due,
            order: self.order,
        }
    }

    pub fn is_due_at(&self, moment: Moment) -> bool {
        self.brain.as_ref().is_some_and(|brain| !brain.resting) && self.due() == moment
    }

    pub fn info(&self, now: Moment) -> TileActorInfo {
        let ends = self.status.as_deref().copied().unwrap_or_default().condition_ends;
        let [stunned_turns, rooted_turns, blind_turns, hidden_turns] = ends.map(|end| now.turns_until(end));
        TileActorInfo {
            board: self.board,
            cell: self.cell,
            team: self.body.team,
            movement: self.body.movement,
            stunned_turns,
            rooted_turns,
            blind_turns,
            hidden_turns,
            enemy: self.brain.as_ref().map(|brain| TileEnemyInfo {
                state: brain.state,
                reason: brain.reason,
                wait_reason: brain.wait_reason,
                target: brain.target,
                remembered: brain.memory.map(|memory| memory.cell),
            }),
        }
    }
}

/// The state that an enemy has and a target does not.
#[derive(Clone, Debug)]
pub(crate) struct Brain {
    pub def: TileEnemyDef,
    pub state: EnemyState,
    pub reason: TileReason,
    pub wait_reason: TileReason,
    /// The target that the enemy saw when it last looked.
    pub target: Option<TileActorId>,
    pub memory: Option<Memory>,
    /// The tick of the enemy's next action. While the enemy rests, the tick of the first action that it
    /// skipped.
    pub due: u64,
    /// Whether the enemy has nothing to do, and is left out of turns until something wakes it.
    pub resting: bool,
    /// The tick from which the enemy may attack again.
    pub ready: u64,
    pub home: Cell,
    /// Allocated when first needed, which keeps a plain enemy small and quick to save.
    pub extras: Option<Box<Extras>>,
}

/// What only some strategies need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub telegraph: Option<Telegraph>,
    /// The memory of the last telegraph's cells, for the next.
    pub spare_cells: SmallVec<[Cell; 9]>,
    pub route: Vec<Cell>,
    /// The index in the route of the waypoint that the enemy is heading for.
    pub waypoint: u32,
    pub detour: Option<Detour>,
    pub random: Option<Random>,
}

/// A way round actors, on the way to a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detour {
    pub goal: Cell,
    /// Where the enemy rejoins its route.
    pub end: Cell,
}

impl Brain {
    pub fn new(def: TileEnemyDef, home: Cell, due: u64) -> Self {
        Self {
            def,
            state: EnemyState::IDLE,
            reason: TileReason::Spawned,
            wait_reason: TileReason::None,
            target: None,
            memory: None,
            due,
            resting: false,
            ready: 0,
            home,
            extras: None,
        }
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Makes the enemy choose its way afresh, because it has been called away or moved.
    #[inline]
    pub fn end_detour(&mut self) {
        if let Some(extras) = &mut self.extras {
            extras.detour = None;
        }
    }

    #[inline]
    pub fn telegraph(&self) -> Option<&Telegraph> {
        self.extras.as_ref()?.telegraph.as_ref()
    }

    /// Forgets the cells of the board that the enemy has left, and keeps its waits. The ticks are those at which
    /// the next turns of the two boards start.
    pub fn change_board(&mut self, home: Cell, old_start: u64, new_start: u64) {
        (self.home, self.memory, self.target) = (home, None, None);
        self.due = new_start + self.due.saturating_sub(old_start);
        self.ready = new_start.saturating_add(self.ready.saturating_sub(old_start));
        if let Some(extras) = &mut self.extras {
            **extras = Extras {
                random: extras.random.take(),
                ..Extras::default()
            };
        }
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.def.sleeps_in(self.state)
    }

    /// Whether the enemy is a *watcher*: it rests, and must be woken when a foe comes into range.
    pub fn is_watching(&self) -> bool {
        self.resting && !self.is_asleep()
    }
}

/// A tile that an enemy is to investigate, and its progress towards it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub cell: Cell,
    /// `SawTarget`, then `LostSight` once the tile has been found empty; or else the stimulus.
    pub cause: TileReason,
    /// The lowest and the latest cost of the path there, once there has been a path.
    pub costs: Option<(Cost, Cost)>,
    pub stalled_turns: i32,
}

impl Memory {
    pub fn new(cell: Cell, cause: TileReason) -> Self {
        Self {
            cell,
            cause,
            costs: None,
            stalled_turns: 0,
        }
    }

    /// Whether the memory came from a noise, a shout or damage, rather than from seeing a target.
    #[inline]
    pub fn is_from_stimulus(&self) -> bool {
        !matches!(self.cause, TileReason::SawTarget | TileReason::LostSight)
    }

    /// Records this turn's path cost, and counts the turn as stalled if the path got no cheaper. Only a new
    /// lowest cost resets the count, so that an enemy walks a long detour to its end but does not pace to and
    /// fro for ever.
    pub fn note_path(&mut self, cost: Option<Cost>) {
        let (lowest, latest) = self.costs.unwrap_or((Cost::MAX, Cost::MAX));
        match cost {
            Some(cost) if cost < lowest => self.stalled_turns = 0,
            Some(cost) if cost < latest => {}
            _ => self.stalled_turns = self.stalled_turns.saturating_add(1),
        }
        if let Some(cost) = cost {
            self.costs = Some((lowest.min(cost), cost));
        }
    }
}

/// An area attack that has been announced.
#[derive(Clone, Debug)]
pub(crate) struct Telegraph {
    /// The cell that the attack was aimed at.
    pub centre: Cell,
    /// The cells that will be hit. They need no allocation up to a radius of 1, which is the default.
    pub cells: SmallVec<[Cell; 9]>,
    /// The tick at which the attack lands: the end of the turn in which it was announced, so that the player
    /// gets to move first.
    pub lands: u64,
}

/// An actor as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileActorInfo {
    /// The board that the actor is on.
    pub board: BoardId,
    /// The cell on which the actor stands.
    pub cell: Cell,
    /// The actor's team.
    pub team: Team,
    /// The actor's movement classes.
    pub movement: MovementClasses,
    /// The number of turns for which the actor stays stunned.
    pub stunned_turns: i32,
    /// The number of turns for which the actor stays rooted.
    pub rooted_turns: i32,
    /// The number of turns for which the actor stays blind.
    pub blind_turns: i32,
    /// The number of turns for which the actor stays hidden.
    pub hidden_turns: i32,
    /// What the actor is doing if it is an enemy, or `None` for a target.
    pub enemy: Option<TileEnemyInfo>,
}

/// What an enemy is doing, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileEnemyInfo {
    /// The enemy's state.
    pub state: EnemyState,
    /// Why the enemy entered its state.
    pub reason: TileReason,
    /// Why the enemy did nothing when it was last due, or `None` if it acted.
    pub wait_reason: TileReason,
    /// The target that the enemy saw when it last looked.
    pub target: Option<TileActorId>,
    /// The cell where the enemy last saw its target, or the one that it is to investigate.
    pub remembered: Option<Cell>,
}
