//! Patrolling from waypoint to waypoint.

use super::active_enemy::ActiveEnemy;
use crate::grid::Cell;
use crate::tile_enemy::pathing::goal::Goal;
use crate::tile_enemy::{TileReason, TurnAction};

impl ActiveEnemy<'_, '_> {
    pub(super) fn patrol(&mut self) -> TurnAction {
        if self.leg().is_some_and(|(_, waypoint)| waypoint == self.cell) {
            self.pass_waypoint();
        }
        let Some((previous, waypoint)) = self.leg() else {
            return TurnAction::Wait(TileReason::NoRoute);
        };
        if waypoint == self.cell {
            self.pass_waypoint();
            return TurnAction::Wait(TileReason::NoRoute);
        }
        let next = self
            .continue_detour(waypoint)
            .or_else(|| self.follow_leg(previous, waypoint));
        // Skip a waypoint that is unreachable or occupied, or whose path stays blocked, so that the patrol
        // goes on.
        let has_waited = self.brain().wait_reason == TileReason::TileTaken;
        let is_barred = |next| self.map().is_occupied(next) && (next == waypoint || has_waited);
        if next.is_none_or(is_barred) {
            self.pass_waypoint();
        }
        self.step_along(next)
    }

    /// The waypoint before the one that the enemy is heading for, and that one.
    #[inline]
    fn leg(&self) -> Option<(Cell, Cell)> {
        let extras = self.brain().extras.as_ref()?;
        let (passed, ahead) = extras.route.split_at_checked(extras.waypoint as usize)?;
        Some((*passed.last().or(ahead.last())?, *ahead.first()?))
    }

    fn pass_waypoint(&mut self) {
        let extras = self.brain_mut().extras_mut();
        extras.waypoint = (extras.waypoint + 1) % extras.route.len() as u32;
        extras.detour = None;
    }

    #[inline]
    fn follow_leg(&mut self, previous: Cell, waypoint: Cell) -> Option<Cell> {
        if !self.map().tile(self.cell).movement.meets(self.def.movement) {
            return self.plan(waypoint, Goal::On).map(|path| path.next);
        }
        // The search gets the room that the whole leg needs, so that the query stays the same along it.
        let distance = |&cell: &Cell| (cell - waypoint).abs().max_element();
        let farther = std::cmp::max_by_key(previous, self.cell, distance);
        self.follow_route(self.query(farther, waypoint, Goal::On))
    }
}
