//! The enemy whose action is being run: what it perceives, and how the check-then-act driver runs it.

use crate::fsm::{Check, Machine};
use crate::grid::{Cell, PathStart, RangeShape, TileMap};
use crate::tile_enemy::board::actor::{Brain, Memory};
use crate::tile_enemy::board::context::BoardContext;
use crate::tile_enemy::clock::Moment;
use crate::tile_enemy::pathing::goal::{AttackReach, Goal};
use crate::tile_enemy::{
    AttackStrategy, EnemyState, ONE_TURN, TileActorId, TileCondition, TileEnemyDef, TileReason,
};

/// An enemy first scans this many tiles round it, so that one with long sight need not test every distant foe.
const FIRST_SCAN_RADIUS: i32 = 16;
/// Each later scan goes this many times as far.
const SCAN_RADIUS_GROWTH: i32 = 4;

/// A target that is seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub id: TileActorId,
    pub cell: Cell,
}

/// An enemy that is due, with what it has worked out during this action.
pub(crate) struct ActiveEnemy<'a, 'b> {
    pub context: &'a mut BoardContext<'b>,
    pub world_seed: u64,
    pub id: TileActorId,
    pub def: TileEnemyDef,
    pub cell: Cell,
    pub now: Moment,
    pub sighting: Option<Sighting>,
    /// Whether any foe is in range, seen or not.
    pub foe_near: bool,
    /// The path to the remembered tile, cached once a check has planned it.
    pub path_to_memory: Option<Option<PathStart>>,
    /// The bits of the states that have been checked.
    pub visited: u32,
    /// The cost of the enemy's action, where 100 is one turn.
    pub cost: i32,
    /// Whether the enemy plays a turn of its own, with move points, rather than one action on the clock.
    pub is_unit: bool,
    /// Whether the action was a step, after which a unit acts again.
    pub has_stepped: bool,
}

impl<'a, 'b> ActiveEnemy<'a, 'b> {
    #[inline]
    pub fn new(context: &'a mut BoardContext<'b>, world_seed: u64, id: TileActorId) -> Self {
        let (actor, is_unit) = (&context.actors[id], context.board.is_in_unit_turn());
        let mut now = actor.due();
        if is_unit {
            now.tick = context.board.now.tick;
        }
        Self {
            world_seed,
            id,
            def: actor.brain().def,
            cell: actor.cell,
            now,
            sighting: None,
            foe_near: true,
            path_to_memory: None,
            visited: 0,
            cost: ONE_TURN,
            is_unit,
            has_stepped: false,
            context,
        }
    }

    #[inline]
    pub fn map(&self) -> &TileMap {
        self.context.map()
    }

    #[inline]
    pub fn brain(&self) -> &Brain {
        self.context.actors[self.id].brain()
    }

    #[inline]
    pub fn brain_mut(&mut self) -> &mut Brain {
        self.context.actors[self.id].brain_mut()
    }

    #[inline]
    pub fn has_condition(&self, condition: TileCondition) -> bool {
        self.context.actors[self.id].has_condition(condition, self.now)
    }

    /// Whether the enemy has the move points for a step to a neighbour. On the clock it needs none.
    #[inline]
    pub fn can_afford(&self, cell: Cell) -> bool {
        !self.is_unit || {
            let price = self.map().step_price(self.cell, cell);
            self.context.actors[self.id].can_afford(self.def.move_points, price, self.now)
        }
    }

    #[inline]
    pub fn reach(&self) -> AttackReach {
        let melee = self.def.attack == AttackStrategy::Melee;
        let mut range = self.def.attack_range;
        // Where a diagonal neighbour is two steps away, it is two tiles away for a blow too.
        if melee && !self.map().rules().diagonals {
            range.shape = RangeShape::Diamond;
        }
        AttackReach { range, melee }
    }

    /// Why a cell cannot be attacked from here, if it cannot.
    #[inline]
    pub fn why_out_of_reach(&self, cell: Cell) -> Option<TileReason> {
        let reach = self.reach();
        if !reach.range.contains(cell - self.cell) {
            return Some(TileReason::OutOfRange);
        }
        let clear = reach.has_line(self.map(), self.cell, cell, self.def.movement);
        (!clear).then_some(TileReason::NoClearLine)
    }

    /// The path to a free tile from which the enemy can attack a cell, or else to that cell itself.
    #[inline]
    pub fn plan_attack(&mut self, cell: Cell) -> Option<PathStart> {
        self.plan(cell, Goal::Attack(self.reach()))
            .or_else(|| self.plan(cell, Goal::On))
    }

    /// Picks the nearest foe that the enemy sees, and remembers its tile. A sleeping or blind enemy sees
    /// nothing.
    #[inline]
    pub fn perceive(&mut self) {
        self.sighting = None;
        if !self.brain().is_asleep() && !self.has_condition(TileCondition::Blind) {
            self.look();
        }
        let sighting = self.sighting;
        let brain = self.brain_mut();
        brain.target = sighting.map(|seen| seen.id);
        if let Some(seen) = sighting {
            brain.memory = Some(Memory::new(seen.cell, TileReason::SawTarget));
        } else if let Some(memory) = brain.memory
            && memory.cause == TileReason::SawTarget
            && self.finds_empty(memory.cell)
        {
            self.brain_mut().memory = Some(Memory::new(memory.cell, TileReason::LostSight));
        }
    }

    /// Whether an enemy that sees no target has come where it could see or attack one on `cell`, and so knows
    /// that the cell is empty.
    fn finds_empty(&self, cell: Cell) -> bool {
        let is_in_view =
            || self.def.detection.contains(cell - self.cell) && self.map().has_line_of_sight(self.cell, cell);
        self.def.chase.investigates() && (is_in_view() || self.why_out_of_reach(cell).is_none())
    }

    #[inline]
    fn look(&mut self) {
        let farthest = self
            .def
            .detection
            .radius
            .min(self.map().area().size.max_element());
        let mut radius = farthest.min(FIRST_SCAN_RADIUS);
        loop {
            self.look_within(radius);
            let is_nearest = |seen: Sighting| seen.cell.distance_squared(self.cell) <= radius * radius;
            if radius == farthest || self.sighting.is_some_and(is_nearest) {
                return;
            }
            radius = farthest.min(SCAN_RADIUS_GROWTH * radius);
        }
    }

    #[inline]
    fn look_within(&mut self, radius: i32) {
        let (board, actors) = (&*self.context.board, &*self.context.actors);
        let (map, current) = (&board.runtime.map, self.brain().target);
        // Of two equally near foes, the enemy keeps its current target.
        let tie_break = |id| (Some(id) != current, actors[id].order);
        let is_better = |new: Sighting, old: Sighting| {
            let nearness = new
                .cell
                .distance_squared(self.cell)
                .cmp(&old.cell.distance_squared(self.cell));
            nearness
                .then_with(|| tie_break(new.id).cmp(&tie_break(old.id)))
                .is_lt()
        };
        let (mut best, mut foe_near) = (self.sighting, false);
        let foes = board.teams.foes_of(self.def.team);
        board
            .runtime
            .occupancy
            .for_each_in(foes, map.area().near(self.cell, radius), |cell, id| {
                if cell != self.cell && self.def.detection.contains(cell - self.cell) {
                    foe_near = true;
                    let foe = Sighting { id, cell };
                    if best.is_none_or(|best| is_better(foe, best))
                        && !actors[id].has_condition(TileCondition::Hidden, self.now)
                        && map.has_line_of_sight(self.cell, cell)
                    {
                        best = Some(foe);
                    }
                }
            });
        (self.sighting, self.foe_near) = (best, foe_near);
    }

    /// Changes state, after which the new state's behaviour runs at once.
    pub fn hand_over(&mut self, state: EnemyState, reason: TileReason) -> Check {
        let was_asleep = self.brain().is_asleep();
        let noticed = self.brain().state == EnemyState::IDLE && reason == TileReason::SawTarget;
        self.context.change_state(self.id, state, reason);
        if noticed {
            self.shout();
        }
        // Perceive again: an enemy that was asleep has not looked yet, and going idle has cleared its memory.
        if was_asleep || state == EnemyState::IDLE {
            self.perceive();
        }
        Check::HandOver
    }
}

impl Machine for ActiveEnemy<'_, '_> {
    #[inline]
    fn check(&mut self) -> Check {
        let state = self.brain().state;
        self.visited |= state.bit();
        if self.def.is_hosted(state) {
            return Check::AskHost;
        }
        match self.built_in_check(state) {
            Some((next, reason)) => self.hand_over(next, reason),
            None => Check::Stay,
        }
    }

    #[inline]
    fn act(&mut self) {
        let action = self.built_in_action();
        self.perform(action);
    }
}
