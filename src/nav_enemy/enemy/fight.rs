//! The state of an enemy's fight: its approach, the attack that it is winding up, its turn and its siege plan.

use std::ops::Deref;

use glam::Vec3;

use super::attacks::Attack;
use crate::crowd::{NavTargetId, Time};
use crate::nav_enemy::{AttackArea, AttackDef, AttackKind};
use crate::navmesh::ObstacleId;

/// What an enemy knows about attacking the target that it perceives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Approach {
    /// Whether a melee attack has a clear line and is in range, and the same for a ranged one.
    pub can_strike: bool,
    pub can_shoot: bool,
    /// Whether a path leads to where the target stands.
    pub can_walk_up: bool,
    pub facing_point: Vec3,
    pub contact_distance: f32,
    /// Where to go in order to attack, if that is not the target itself.
    pub stand: Option<Vec3>,
}

impl Approach {
    #[inline]
    pub fn is_clear_for(&self, kind: AttackKind) -> bool {
        match kind {
            AttackKind::Melee => self.can_strike,
            AttackKind::Ranged => self.can_shoot,
        }
    }
}

/// An attack that is being wound up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingAttack {
    pub target: NavTargetId,
    /// The obstacle on the way to the target, if the attack is on that.
    pub obstacle: Option<ObstacleId>,
    pub index: u32,
    /// The attack as it was at the start. Later changes of the settings apply to later attacks.
    pub def: AttackDef,
    pub area: AttackArea,
    pub lands: Time,
    /// Whether a strategy ordered the attack. A strategy may attack from any distance and angle, so its attacks
    /// miss only a target that has gone or is behind a wall.
    pub is_commanded: bool,
    /// Whether the enemy keeps up with its target meanwhile.
    pub follows: bool,
}

/// An enemy's place in the queue for a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub target: NavTargetId,
    /// When the enemy began to wait, or was granted its turn.
    pub since: Time,
    pub is_granted: bool,
    /// Whether the enemy has started the attack of this turn.
    pub is_used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Pending,
    /// Breaking things would not help.
    NoBreach,
    /// The enemy goes to `entry`, and breaks the obstacle.
    Breach {
        obstacle: ObstacleId,
        entry: Vec3,
    },
}

/// An enemy's plan for getting at one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Siege {
    pub target: NavTargetId,
    pub verdict: Verdict,
    /// When the plan was made, or asked for if it is pending, and when the enemy last consulted it.
    pub planned: Time,
    pub consulted: Time,
}

impl Siege {
    pub fn breach_to(&self, target: NavTargetId) -> Option<(ObstacleId, Vec3)> {
        match self.verdict {
            Verdict::Breach { obstacle, entry } if target == self.target => Some((obstacle, entry)),
            _ => None,
        }
    }
}

/// The state that an enemy with default settings never has.
#[derive(Clone, Debug)]
pub(crate) struct Extras {
    /// Empty while the enemy has only the basic attack of its settings.
    pub attacks: Vec<Attack>,
    pub pending_attack: Option<PendingAttack>,
    pub siege: Option<Siege>,
}

static NO_EXTRAS: Extras = Extras {
    attacks: Vec::new(),
    pending_attack: None,
    siege: None,
};

impl Extras {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.attacks.is_empty() && self.pending_attack.is_none() && self.siege.is_none()
    }

    pub fn points_mut(&mut self) -> impl Iterator<Item = &mut Vec3> {
        let origin = self
            .pending_attack
            .as_mut()
            .and_then(|pending| pending.area.origin_mut());
        let entry = self.siege.as_mut().and_then(|siege| match &mut siege.verdict {
            Verdict::Breach { entry, .. } => Some(entry),
            Verdict::Pending | Verdict::NoBreach => None,
        });
        origin.into_iter().chain(entry)
    }
}

/// [`Extras`] that take no memory until they are needed, and read as empty until then. That keeps a horde small.
#[derive(Clone, Debug, Default)]
pub(crate) struct OptionalExtras(Option<Box<Extras>>);

impl Deref for OptionalExtras {
    type Target = Extras;

    #[inline]
    fn deref(&self) -> &Extras {
        self.0.as_deref().unwrap_or(&NO_EXTRAS)
    }
}

impl OptionalExtras {
    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut Extras> {
        self.0.as_deref_mut()
    }

    pub fn allocate(&mut self) -> &mut Extras {
        self.0.get_or_insert_with(|| Box::new(NO_EXTRAS.clone()))
    }

    /// Keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        if let Some(extras) = self.get_mut() {
            extras.attacks.clear();
            (extras.pending_attack, extras.siege) = (None, None);
        }
    }

    pub fn take_pending_attack(&mut self) -> Option<PendingAttack> {
        self.get_mut()?.pending_attack.take()
    }

    pub fn drop_siege_if(&mut self, is_over: impl FnOnce(&mut Siege) -> bool) {
        if let Some(extras) = self.get_mut() {
            extras.siege.take_if(is_over);
        }
    }
}
