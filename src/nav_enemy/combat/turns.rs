//! Attack tokens: enemies take turns at a target that limits how many attack it at once.

use super::tactics::WAITING_MARGIN;
use crate::crowd::{Clock, Crowd, NavTargetDef, NavTargetId};
use crate::id::Id;
use crate::nav_enemy::enemy::{Enemy, Turn};
use crate::nav_enemy::mind::Mind;
use crate::nav_enemy::{NavEnemies, NavState};

/// An enemy joins the queue within this many metres of where it would wait.
const QUEUE_MARGIN: f32 = 1.5;
/// An enemy that has started no attack this many seconds into its turn goes to the back of the queue.
const TURN_PATIENCE: f32 = 4.0;

/// One enemy in a queue. The order is by target, then those whose turn it is, then those who have waited longest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket {
    target_index: usize,
    is_waiting: bool,
    /// The bits of a time, which is never negative, so that they sort as it does.
    since: u64,
    slot: usize,
}

impl Mind<'_> {
    /// Joins or leaves the queue for the target that the enemy is pursuing.
    pub(crate) fn review_turn(&mut self, id: NavTargetId, target: &NavTargetDef) {
        let range = self.grown_ranges(self.enemy.approach.contact_distance).longest();
        let queue_distance = range.max(self.enemy.least_distance()) + WAITING_MARGIN + QUEUE_MARGIN;
        let is_near = self
            .enemy
            .perception
            .is_some_and(|seen| seen.distance < queue_distance);
        let keeps_place = |turn: Turn| turn.target == id && (turn.is_granted || self.enemy.is_hosted());
        if target.max_attackers == 0 || !is_near && !self.enemy.turn.is_some_and(keeps_place) {
            self.enemy.turn = None;
        } else if !self.enemy.is_hosted() || self.enemy.state == NavState::Attacking {
            self.take_turn(id);
        }
    }

    /// Whether the enemy may attack a target now. If not, it is in the queue.
    pub(crate) fn take_turn(&mut self, id: NavTargetId) -> bool {
        if self.find_foe(id).is_none_or(|target| target.max_attackers == 0) {
            return true;
        }
        self.enemy.turn.take_if(|turn| turn.target != id);
        let turn = self.enemy.turn.get_or_insert(Turn {
            target: id,
            since: self.context.world.clock.now,
            is_granted: false,
            is_used: false,
        });
        turn.is_granted && !turn.is_used
    }
}

impl Enemy {
    /// A turn lasts until the enemy could attack again, so that the limit also limits the rate of blows.
    fn has_had_turn(&self, turn: &Turn, clock: &Clock) -> bool {
        let is_ready = || {
            self.attacks()
                .any(|attack| attack.def.enabled && attack.has_cooled(clock))
        };
        let is_over = match turn.is_used {
            true => is_ready() || !self.perception.is_some_and(|seen| seen.in_reach),
            false => clock.since(turn.since) > TURN_PATIENCE,
        };
        turn.is_granted && is_over && !self.is_mid_attack(clock)
    }

    /// Brings the enemy's place in its queue up to date, and gives it.
    fn renew_turn(&mut self, clock: &Clock) -> Option<Turn> {
        let is_fighting = |turn: &Turn| {
            self.state != NavState::Stunned && self.perception.is_some_and(|seen| seen.target == turn.target)
        };
        let mut turn = self.turn.filter(is_fighting);
        if let Some(turn) = turn.as_mut().filter(|turn| self.has_had_turn(turn, clock)) {
            (turn.since, turn.is_granted, turn.is_used) = (clock.now, false, false);
        }
        self.turn = turn;
        turn
    }
}

impl NavEnemies {
    /// Ends the turns that are over, and gives the free ones to those who have waited longest.
    pub(crate) fn grant_turns(&mut self, crowd: &Crowd) {
        self.tickets.clear();
        self.tickets.reserve(self.slots.len());
        for (slot, enemy) in self.slots.iter_mut().enumerate() {
            if let Some(turn) = enemy.as_mut().and_then(|enemy| enemy.renew_turn(&crowd.clock)) {
                self.tickets.push(Ticket {
                    target_index: turn.target.index(),
                    is_waiting: !turn.is_granted,
                    since: turn.since.to_bits(),
                    slot,
                });
            }
        }
        self.tickets.sort_unstable();
        for queue in self.tickets.chunk_by(|a, b| a.target_index == b.target_index) {
            let target = crowd.targets.all.at(queue[0].target_index);
            let limit = target.map_or(0, |(_, target)| target.max_attackers as usize);
            for ticket in queue.iter().take(limit).filter(|ticket| ticket.is_waiting) {
                if let Some(Enemy { turn: Some(turn), .. }) = &mut self.slots[ticket.slot] {
                    (turn.since, turn.is_granted) = (crowd.clock.now, true);
                }
            }
        }
    }
}
