//! Planning an enemy's way: afresh in each turn for a chase, and along a kept route for a long errand.
//!
//! Distant actors will have moved by the time that an enemy gets to them. So a patrol, or an enemy that is sent
//! to a far tile, follows the cheapest path that ignores actors, which it can keep from turn to turn. When an
//! actor is in its way, it makes a *detour*: it plans round actors, as a chaser does, to a tile a little farther
//! along that path. It keeps to that tile, since the path might otherwise lead it straight back.
//!
//! A unit with move points keeps no route, since a route may have a step that it could never afford.

use std::ops::ControlFlow;

use super::active_enemy::ActiveEnemy;
use crate::grid::{Cell, PathStart, Range, cost_within};
use crate::tile_enemy::board::actor::Detour;
use crate::tile_enemy::pathing::goal::{Goal, PathQuery};

/// Within this range of the tile that it is sent to, an enemy minds every actor on its way.
const NEAR: Range = Range::square(32);
/// A detour outlasts a move of its goal within this range, so that an enemy can follow someone who walks.
const SAME_GOAL: Range = Range::square(16);

impl ActiveEnemy<'_, '_> {
    /// The first step and the cost of a cheapest path, with every occupied tile at its extra cost.
    pub fn plan(&mut self, cell: Cell, goal: Goal) -> Option<PathStart> {
        let query = self.query(self.cell, cell, goal);
        if self.is_unit && self.map().tile(self.cell).movement.meets(query.movement) {
            let (runtime, step_limit) = (
                &mut *self.context.board.runtime,
                cost_within(self.def.move_points as f32),
            );
            return runtime
                .planner
                .search_for_unit(&runtime.map, self.cell, query, step_limit);
        }
        if let ControlFlow::Break(path) = self.plan_without_search(query) {
            return path;
        }
        let board = &mut *self.context.board;
        let (map, planner) = (&board.runtime.map, &mut board.runtime.planner);
        let path = planner.search(map, self.cell, query)?;
        if let Some(turn) = board.turn.as_mut().filter(|_| !NEAR.contains(cell - self.cell)) {
            planner.share_if_jammed(map, &mut turn.search_counts, query);
        }
        Some(path)
    }

    /// The next cell on the way to a tile of the map, at any distance.
    pub(super) fn travel_to(&mut self, goal: Cell) -> Option<Cell> {
        if !NEAR.contains(goal - self.cell) && !self.is_unit {
            return self.continue_detour(goal).or_else(|| self.travel_far(goal));
        }
        self.brain_mut().end_detour();
        let next = self.plan(goal, Goal::On)?.next;
        if !NEAR.contains(goal - next) && !self.is_unit {
            self.keep_to(Detour { goal, end: goal }, next);
        }
        Some(next)
    }

    /// The next cell of the enemy's detour, if it is making one for this goal and that cell is free.
    #[inline]
    pub(super) fn continue_detour(&mut self, goal: Cell) -> Option<Cell> {
        let detour = self.brain_mut().extras.as_mut()?.detour.take()?;
        if !SAME_GOAL.contains(goal - detour.goal) || detour.end == self.cell {
            return None;
        }
        self.take_detour(detour)
            .filter(|&next| !self.map().is_occupied(next))
    }

    /// The next cell of the enemy's route for a query, or of a detour if an actor stands there.
    #[inline]
    pub(super) fn follow_route(&mut self, query: PathQuery) -> Option<Cell> {
        if self.is_unit {
            return self.plan(query.cell(), Goal::On).map(|path| path.next);
        }
        let runtime = &mut *self.context.board.runtime;
        let map = &runtime.map;
        let ahead = runtime.planner.route(map, self.id, self.cell, query)?.ahead();
        let next = *ahead.first()?;
        if !map.is_occupied(next) {
            return Some(next);
        }
        // The detour ends far enough on to leave a choice among all the ways that are worth taking.
        let mut beyond = ahead.iter().skip(map.rules().occupied_cost as usize);
        let end = *beyond.find(|&&cell| !map.is_occupied(cell)).or(ahead.last())?;
        let goal = query.cell();
        self.take_detour(Detour { goal, end }).or(Some(next))
    }

    /// The query for a path between two cells.
    #[inline]
    pub(super) fn query(&self, from: Cell, cell: Cell, goal: Goal) -> PathQuery {
        let search_range = self.context.board.settings.search_range;
        PathQuery::new(self.map(), search_range, from, cell, goal, self.def.movement)
    }

    fn travel_far(&mut self, goal: Cell) -> Option<Cell> {
        let query = self.query(self.cell, goal, Goal::On);
        match self.plan_without_search(query) {
            ControlFlow::Break(path) => path.map(|path| path.next),
            ControlFlow::Continue(()) => self.follow_route(query),
        }
    }

    #[inline]
    fn plan_without_search(&mut self, query: PathQuery) -> ControlFlow<Option<PathStart>> {
        let board = &mut *self.context.board;
        let (runtime, turn) = (&mut *board.runtime, board.turn.as_mut());
        let counts = &mut turn.expect("enemies act only in a turn").search_counts;
        runtime
            .planner
            .plan_without_search(&runtime.map, counts, self.cell, query)
    }

    fn take_detour(&mut self, detour: Detour) -> Option<Cell> {
        let next = self.plan(detour.end, Goal::On)?.next;
        self.keep_to(detour, next);
        Some(next)
    }

    /// Remembers a detour, unless its next step ends it or has to wait.
    fn keep_to(&mut self, detour: Detour, next: Cell) {
        if next != detour.end && !self.map().is_occupied(next) {
            self.brain_mut().extras_mut().detour = Some(detour);
        }
    }
}
