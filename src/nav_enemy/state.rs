//! The states of a nav enemy, and the reasons for which it changes them.

use serde_repr::{Deserialize_repr, Serialize_repr};

/// What a nav enemy is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum NavState {
    /// The enemy stands and waits.
    Idle = 0,
    /// The enemy walks to a random point.
    Wandering = 1,
    /// The enemy chases and attacks a target.
    Attacking = 2,
    /// The enemy runs from a threat.
    Fleeing = 3,
    /// The enemy runs home, and ignores everything on the way.
    Returning = 4,
    /// The enemy walks to the next point of its patrol.
    Patrolling = 5,
    /// The enemy runs to where it last knew of a target or a noise, and waits there.
    Searching = 6,
    /// The enemy is stunned, and can do nothing.
    Stunned = 7,
    /// A state of the game's own.
    Custom1 = 8,
    /// A state of the game's own.
    Custom2 = 9,
    /// A state of the game's own.
    Custom3 = 10,
    /// A state of the game's own.
    Custom4 = 11,
    /// A state of the game's own.
    Custom5 = 12,
    /// A state of the game's own.
    Custom6 = 13,
    /// A state of the game's own.
    Custom7 = 14,
    /// A state of the game's own.
    Custom8 = 15,
}

impl NavState {
    /// This state's bit in a mask of states.
    #[inline]
    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether an enemy that enters this state goes on pursuing its target.
    #[inline]
    pub(crate) fn keeps_target(self) -> bool {
        matches!(self, Self::Attacking | Self::Stunned) || self.is_custom()
    }

    /// Whether this is one of the game's own states, which have no built-in behaviour.
    #[inline]
    pub fn is_custom(self) -> bool {
        self as u32 >= Self::Custom1 as u32
    }
}

/// Why a nav enemy changed its state, picked its target, or found nowhere to wander to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum NavReason {
    /// The enemy has been in this state since it was added.
    Spawned = 0,
    /// The enemy had waited long enough.
    WaitOver = 1,
    /// The enemy reached its destination.
    Arrived = 2,
    /// The enemy had no destination.
    NoDestination = 3,
    /// The enemy was getting no nearer to its destination.
    NoProgress = 4,
    /// The enemy noticed a target.
    TargetNoticed = 5,
    /// The enemy's target got too far away.
    TargetLost = 6,
    /// The enemy's target stayed out of sight.
    TargetHidden = 7,
    /// No path led to a place from which the enemy could attack its target.
    TargetUnreachable = 8,
    /// The enemy's target was removed or disabled, or is no longer a foe.
    TargetGone = 9,
    /// The enemy was hurt.
    Hurt = 10,
    /// The enemy heard a noise, or a friend's shout.
    Heard = 11,
    /// The enemy was further from home than its leash allows.
    Leash = 12,
    /// The enemy had fled, and no threat was near.
    Escaped = 13,
    /// The enemy had searched and found nothing.
    SearchOver = 14,
    /// The enemy was stunned.
    Stunned = 15,
    /// The stun wore off.
    StunOver = 16,
    /// The game or a strategy ordered the change.
    Commanded = 17,
    /// There is no mesh where the enemy stands.
    OffMesh = 18,
    /// No other point of the mesh could be reached.
    NoRoom = 19,
    /// The game sent the enemy after the target.
    Assigned = 20,
    /// The target had the most threat, from damage and taunts.
    Threat = 21,
    /// The target had a higher priority than the one before.
    Priority = 22,
    /// The target was far nearer than the one before.
    Nearer = 23,
}

/// What a nav enemy is doing about its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum NavTactic {
    /// The enemy is not fighting, or a strategy decides for it.
    None = 0,
    /// The enemy runs to its target.
    Chasing = 1,
    /// The enemy runs to a place from which it can strike or shoot.
    Positioning = 2,
    /// The enemy is in range. It turns to its target, or waits for a cooldown.
    Engaging = 3,
    /// The enemy has started an attack, which has yet to land.
    WindingUp = 4,
    /// The enemy stands still after an attack.
    Recovering = 5,
    /// The enemy moves away from a target that is too near.
    BackingOff = 6,
    /// The enemy waits, because as many others are attacking its target as that allows.
    WaitingForTurn = 7,
    /// The enemy runs to an obstacle that it means to break.
    GoingToBreach = 8,
    /// The enemy attacks an obstacle that is in its way.
    Breaking = 9,
}
