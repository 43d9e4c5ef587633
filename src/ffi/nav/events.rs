//! The events of agents and nav enemies.

use crate::crowd::{AgentEvent, AgentId, NavTargetId};
use crate::ffi::handle::WorldTag;
use crate::ffi::{Code, FoewiseAttackArea, FoewiseVec3, Handle};
use crate::nav_enemy::{AttackArea, Happening, NavEvent, NavReason, NavState};
use crate::navmesh::{LinkId, ObstacleId};

/// What happened to an agent or a nav enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum NavEventKind {
    /// The agent reached its destination.
    Arrived = 0,
    /// The agent came as near as it can to a destination that it cannot reach. Its info says why.
    Blocked = 1,
    /// The agent found no mesh where it is.
    OffMesh = 2,
    /// The agent began to cross `link`, and will reach `position` in `amount` seconds.
    LinkEntered = 3,
    /// The agent reached the far end of `link`.
    LinkLeft = 4,
    /// The enemy changed from `previous` to `state` for `reason`, with `target` in mind if that is not null.
    StateChanged = 5,
    /// The enemy began `attack` on `target`, or on `obstacle` on the way there. The attack is aimed at
    /// `position`, covers `area`, and ends in hits or a miss after `wind_up`.
    AttackStarted = 6,
    /// The enemy's `attack` landed on `target` at `position`, with `amount` of damage.
    AttackHit = 7,
    /// `target` got away during the wind-up, or the attack was interrupted.
    AttackMissed = 8,
    /// The enemy found nowhere to wander to, for `reason`.
    NoWanderPoint = 9,
    /// The enemy turned from another target to `target`, for `reason`.
    TargetChanged = 10,
    /// The enemy's `attack` landed on `obstacle` at `position`, with `amount` of damage.
    ObstacleHit = 11,
}

/// An event of an agent or a nav enemy. Fields that its kind does not name are zero.
/// cbindgen:csharp-internal
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseNavEvent {
    /// The agent or enemy.
    pub agent: Handle<AgentId>,
    /// The enemy's target.
    pub target: Handle<NavTargetId>,
    /// The link that the agent crosses.
    pub link: Handle<LinkId>,
    /// The breakable obstacle that an attack is on.
    pub obstacle: Handle<ObstacleId>,
    /// What happened.
    pub kind: Code<NavEventKind>,
    /// The state that the enemy left.
    pub previous: Code<NavState>,
    /// The state that the enemy entered.
    pub state: Code<NavState>,
    /// Why.
    pub reason: Code<NavReason>,
    /// Where the agent leaves the link, or where an attack meets its victim.
    pub position: FoewiseVec3,
    /// Damage, or seconds.
    pub amount: f32,
    /// The attack's index in the enemy's list.
    pub attack: u32,
    /// The time from the attack's start until it lands, in seconds.
    pub wind_up: f32,
    /// The ground that the attack covers.
    pub area: FoewiseAttackArea,
}

impl FoewiseNavEvent {
    /// An event with its attack, if it has one, and without the fields that only some kinds have.
    fn plain(event: &NavEvent, kind: NavEventKind, target: Option<NavTargetId>, tag: WorldTag) -> Self {
        let NavEvent { agent, attack, .. } = *event;
        Self {
            agent: tag.handle(agent),
            target: tag.optional_handle(target),
            link: Handle::NULL,
            obstacle: tag.optional_handle(attack.and_then(|attack| attack.obstacle)),
            kind: Code::new(kind as u32),
            previous: Code::new(0),
            state: Code::new(0),
            reason: Code::new(0),
            position: attack.map(|attack| attack.point).unwrap_or_default().into(),
            amount: 0.0,
            attack: attack.map_or(0, |attack| attack.index),
            wind_up: attack.map_or(0.0, |attack| attack.wind_up),
            area: FoewiseAttackArea::encode(
                &attack.map_or_else(AttackArea::default, |attack| attack.area),
                tag,
            ),
        }
    }

    pub(in crate::ffi) fn encode(event: &NavEvent, tag: WorldTag) -> Self {
        let plain = |kind, target| Self::plain(event, kind, target, tag);
        match event.what {
            Happening::Agent(AgentEvent::Arrived) => plain(NavEventKind::Arrived, None),
            Happening::Agent(AgentEvent::Blocked) => plain(NavEventKind::Blocked, None),
            Happening::Agent(AgentEvent::OffMesh) => plain(NavEventKind::OffMesh, None),
            Happening::Agent(AgentEvent::LinkEntered { link, exit, seconds }) => Self {
                link: tag.handle(link),
                position: exit.into(),
                amount: seconds,
                ..plain(NavEventKind::LinkEntered, None)
            },
            Happening::Agent(AgentEvent::LinkLeft { link }) => Self {
                link: tag.handle(link),
                ..plain(NavEventKind::LinkLeft, None)
            },
            Happening::StateChanged {
                from,
                to,
                reason,
                target,
            } => Self {
                previous: Code::new(from as u32),
                state: Code::new(to as u32),
                reason: Code::new(reason as u32),
                ..plain(NavEventKind::StateChanged, target)
            },
            Happening::AttackStarted { target } => plain(NavEventKind::AttackStarted, Some(target)),
            Happening::AttackHit { target, damage } => Self {
                amount: damage,
                ..plain(NavEventKind::AttackHit, Some(target))
            },
            Happening::AttackMissed { target } => plain(NavEventKind::AttackMissed, Some(target)),
            Happening::NoWanderPoint { reason } => Self {
                reason: Code::new(reason as u32),
                ..plain(NavEventKind::NoWanderPoint, None)
            },
            Happening::TargetChanged { target, reason } => Self {
                reason: Code::new(reason as u32),
                ..plain(NavEventKind::TargetChanged, Some(target))
            },
            Happening::ObstacleHit { damage, .. } => Self {
                amount: damage,
                ..plain(NavEventKind::ObstacleHit, None)
            },
        }
    }
}
