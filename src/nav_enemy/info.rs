//! What the game learns of its enemies, and the decisions that it can give them.

use glam::{Quat, Vec3};

use super::{AttackArea, NavReason, NavState, NavTactic};
use crate::crowd::{AgentEvent, AgentId, AgentStatus, NavTargetId};
use crate::navmesh::ObstacleId;

/// Something that happened to an agent or an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavEvent {
    /// The agent or enemy that the event is about.
    pub agent: AgentId,
    /// What happened to the agent or enemy.
    pub what: Happening,
    /// The attack, if one has started, hit or missed.
    pub attack: Option<AttackReport>,
}

impl NavEvent {
    /// An event that is about no attack.
    pub(crate) fn new(agent: AgentId, what: Happening) -> Self {
        Self {
            agent,
            what,
            attack: None,
        }
    }
}

/// The details of an attack that has started, hit or missed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackReport {
    /// The attack's index in the enemy's list. The basic attack is 0.
    pub index: u32,
    /// The obstacle that the attack is on, if any. The event's target is then the one behind it.
    pub obstacle: Option<ObstacleId>,
    /// The point of the victim's body that the attack is aimed at, or has hit, in metres.
    pub point: Vec3,
    /// The time from the attack's start until it lands, in seconds.
    pub wind_up: f32,
    /// The ground that the attack covers.
    pub area: AttackArea,
}

/// What a [`NavEvent`] reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// An event of the agent's movement.
    Agent(AgentEvent),
    /// The enemy changed its state.
    StateChanged {
        /// The state that the enemy left.
        from: NavState,
        /// The state that the enemy entered.
        to: NavState,
        /// Why the enemy changed its state.
        reason: NavReason,
        /// The target that the enemy was pursuing or had noticed, if any.
        target: Option<NavTargetId>,
    },
    /// The enemy began an attack, which is the time to start the animation. Every attack ends in a hit or a
    /// miss.
    AttackStarted {
        /// The target of the attack.
        target: NavTargetId,
    },
    /// The enemy's attack landed. An area attack reports this for each of its victims.
    AttackHit {
        /// The target that was hit.
        target: NavTargetId,
        /// The damage that the attack had when it started.
        damage: f32,
    },
    /// The enemy's target got away during the wind-up, or the attack was interrupted.
    AttackMissed {
        /// The target that was missed.
        target: NavTargetId,
    },
    /// The enemy found nowhere to wander to, and stays Idle. It reports this again only after it has wandered.
    NoWanderPoint {
        /// Why the enemy found nowhere to wander to.
        reason: NavReason,
    },
    /// The enemy turned from one target to another.
    TargetChanged {
        /// The new target.
        target: NavTargetId,
        /// Why the enemy picked it.
        reason: NavReason,
    },
    /// The enemy's attack landed on a breakable obstacle. The game removes the obstacle when it has had enough.
    ObstacleHit {
        /// The obstacle that was hit.
        obstacle: ObstacleId,
        /// The damage that the attack had when it started.
        damage: f32,
    },
}

/// Where to draw an agent or an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentPose {
    /// The agent or enemy that has this pose.
    pub agent: AgentId,
    /// The position of the agent's feet, in metres.
    pub position: Vec3,
    /// The agent's facing, as a rotation about Y.
    pub rotation: Quat,
    /// The agent's speed, in metres a second.
    pub speed: f32,
    /// An enemy's speed divided by its walking speed while it moves, and otherwise 1.
    pub animator_speed: f32,
    /// Whether the agent is moving under its own power.
    pub is_moving: bool,
    /// An enemy's state. A plain agent is Idle.
    pub state: NavState,
}

/// What an enemy perceives of a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perception {
    /// The target that the enemy is pursuing, or else the nearest that it notices.
    pub target: NavTargetId,
    /// The target's position, in metres.
    pub position: Vec3,
    /// The distance from the enemy's feet to the target, in metres, less what the target is wider than the default.
    pub distance: f32,
    /// Whether a path leads to a place from which the enemy can attack the target.
    pub reachable: bool,
    /// Whether the target is within the range of one of the enemy's attacks, with nothing in the way.
    pub in_reach: bool,
}

/// The state of one enemy, which is also what a host's strategy decides from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavEnemyInfo {
    /// The enemy's id.
    pub agent: AgentId,
    /// The position of the enemy's feet, in metres.
    pub position: Vec3,
    /// What the enemy's agent is doing.
    pub status: AgentStatus,
    /// The enemy's state.
    pub state: NavState,
    /// Why the enemy entered its state.
    pub reason: NavReason,
    /// How long the enemy has been in its state, in seconds.
    pub seconds_in_state: f32,
    /// What the enemy perceived of a target in the last tick.
    pub perception: Option<Perception>,
    /// Where the enemy last knew a target, a noise or a threat to be, in metres.
    pub last_known_position: Vec3,
    /// The point that the enemy's leash is tied to, in metres.
    pub home: Vec3,
    /// The seconds until the enemy may attack again.
    pub cooldown: f32,
    /// Whether an attack has started and not yet landed.
    pub is_winding_up: bool,
    /// The state that the built-in behaviour would change to now, and why.
    pub proposal: Option<(NavState, NavReason)>,
    /// What the enemy is doing about its target.
    pub tactic: NavTactic,
    /// Why the enemy picked the target that it is pursuing, if it is pursuing one.
    pub target_reason: Option<NavReason>,
    /// The target that the game has sent the enemy after.
    pub assigned_target: Option<NavTargetId>,
    /// The obstacle that the enemy means to break, on the way to the target that it is pursuing.
    pub obstacle: Option<ObstacleId>,
}

/// What a host's strategy has an enemy do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NavDecision {
    /// Carry on with the last decision.
    Continue,
    /// Run the state's built-in behaviour once.
    BuiltIn,
    /// Change to a state.
    ChangeState(NavState),
    /// Stop, and forget the destination.
    Stand,
    /// Go to a point.
    MoveTo {
        /// The point to go to, in metres.
        point: Vec3,
        /// The speed at which to go, in metres a second.
        speed: f32,
    },
    /// Follow the perceived target, or stand if there is none.
    Chase {
        /// The speed at which to follow, in metres a second.
        speed: f32,
    },
    /// Stop and turn to the perceived target.
    Face,
    /// Stop, turn to the perceived target, and attack it at any distance once the cooldown is over. No
    /// attack goes through a wall. Of several attacks, the enemy picks one that is in range if it can.
    Attack,
    /// As `Attack`, with the attack at this index of the enemy's list, unless that is switched off.
    UseAttack(u32),
}
