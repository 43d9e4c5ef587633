//! An enemy's threat table: how much it has against each of those who have hurt or taunted it.

use arrayvec::ArrayVec;

use crate::crowd::NavTargetId;
use crate::crowd::plane::lesser;
use crate::limits::MAX_THREATS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub target: NavTargetId,
    pub amount: f32,
    /// The amount falls evenly to zero in this time.
    pub seconds_left: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ThreatTable(pub(crate) ArrayVec<Threat, MAX_THREATS>);

impl ThreatTable {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn of(&self, target: NavTargetId) -> f32 {
        let threat = self.0.iter().find(|threat| threat.target == target);
        threat.map_or(0.0, |threat| threat.amount)
    }

    /// Adds to a target's threat, all of which then fades over `seconds`. A full table drops its least threat.
    pub fn add(&mut self, target: NavTargetId, amount: f32, seconds: f32) {
        let threat = Threat {
            target,
            amount: lesser(self.of(target) + amount, f32::MAX),
            seconds_left: seconds,
        };
        self.forget(target);
        if threat.amount > 0.0
            && self.0.try_push(threat).is_err()
            && let Some(least) = self.0.iter_mut().min_by(|a, b| a.amount.total_cmp(&b.amount))
            && least.amount <= threat.amount
        {
            *least = threat;
        }
    }

    pub fn forget(&mut self, target: NavTargetId) {
        self.0.retain(|threat| threat.target != target);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn fade(&mut self, seconds: f32) {
        self.0.retain(|threat| threat.seconds_left > seconds);
        for threat in &mut self.0 {
            threat.amount *= 1.0 - seconds / threat.seconds_left;
            threat.seconds_left -= seconds;
        }
    }
}
