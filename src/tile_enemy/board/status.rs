//! What wears off with time: an actor's conditions, and the move points that it has spent.

use super::actor::Actor;
use crate::grid::{Cost, budget_left, cost_within};
use crate::tile_enemy::TileCondition;
use crate::tile_enemy::clock::{Moment, TICKS_PER_TURN};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status {
    /// When each [`TileCondition`] ends.
    pub condition_ends: [Moment; 4],
    pub points_spent: Cost,
    /// The tick at which the points were spent. They come back when the board's clock moves on.
    pub spent_at: u64,
}

impl Actor {
    #[inline]
    pub fn has_condition(&self, condition: TileCondition, now: Moment) -> bool {
        self.status
            .as_ref()
            .is_some_and(|status| now < status.condition_ends[condition as usize])
    }

    #[inline]
    pub fn is_immobile(&self, now: Moment) -> bool {
        self.has_condition(TileCondition::Stunned, now) || self.has_condition(TileCondition::Rooted, now)
    }

    /// Whether a step fits into what is left of some move points. Zero points are no limit.
    pub fn can_afford(&self, points: i32, price: Cost, now: Moment) -> bool {
        points == 0 || self.points_spent(now).saturating_add(price) <= cost_within(points as f32)
    }

    pub fn spend(&mut self, points: i32, price: Cost, now: Moment) {
        if points > 0 {
            let spent = self.points_spent(now).saturating_add(price);
            let status = self.status.get_or_insert_default();
            (status.points_spent, status.spent_at) = (spent, now.tick);
        }
    }

    pub fn move_points_left(&self, now: Moment) -> f32 {
        let enemy_points = self.brain.as_ref().map(|brain| brain.def.move_points);
        match enemy_points.unwrap_or(self.body.move_points) {
            0 => f32::INFINITY,
            points => budget_left(points as f32, self.points_spent(now)),
        }
    }

    /// Lets one turn pass for this actor alone, while the board's clock stands still.
    pub fn end_own_turn(&mut self) {
        if let Some(status) = &mut self.status {
            status.points_spent = 0;
            for end in &mut status.condition_ends {
                end.tick = end.tick.saturating_sub(TICKS_PER_TURN);
            }
        }
        if let Some(brain) = &mut self.brain {
            brain.ready = brain.ready.saturating_sub(TICKS_PER_TURN);
        }
    }

    /// Keeps what is left of each condition and of the move points, on a board whose clock reads otherwise.
    pub fn change_clock(&mut self, old: Moment, new: Moment) {
        let spent = self.points_spent(old);
        if let Some(status) = &mut self.status {
            (status.points_spent, status.spent_at) = (spent, new.tick);
            for end in &mut status.condition_ends {
                *end = match old.turns_until(*end) {
                    0 => Moment::default(),
                    turns => new.after_turns(turns),
                };
            }
        }
    }

    fn points_spent(&self, now: Moment) -> Cost {
        let current = self.status.as_ref().filter(|status| status.spent_at == now.tick);
        current.map_or(0, |status| status.points_spent)
    }
}
