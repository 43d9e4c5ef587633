//! What the game learns of its agents.

use glam::Vec3;

use super::{Agent, AgentDef, Goal, Journey, Movement, Place};
use crate::crowd::NavTargetId;
use crate::crowd::plane::{level, yaw_of};
use crate::navmesh::LinkId;

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum AgentStatus {
    /// The agent has no destination.
    Idle = 0,
    /// The agent is waiting for its path.
    Pending = 1,
    /// The agent is following its path, unless it has been stopped.
    Moving = 2,
    /// The agent is waiting behind others that follow the same target.
    Queued = 3,
    /// The agent is at its destination, or as near as those that got there first allow.
    Arrived = 4,
    /// The agent cannot reach its destination, and has come as near as it can. It goes on if a way opens.
    Blocked = 5,
    /// The agent is crossing an off-mesh link.
    OnLink = 6,
    /// There is no mesh where the agent is. It recovers after a warp, or when a mesh appears there.
    OffMesh = 7,
}

/// Why an agent cannot reach its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum BlockedReason {
    /// The agent is not blocked.
    None = 0,
    /// No path on the navmesh reaches the destination.
    NoPath = 1,
    /// Other agents bar the way, and the agent can neither move them nor go round them.
    OtherAgents = 2,
    /// The agent has a path and nobody is in its way, but it gets no nearer.
    Stuck = 3,
}

/// Something that happened to an agent's body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AgentEvent {
    /// The agent reached its destination.
    Arrived,
    /// The agent came as near as it can to a destination that it cannot reach. Its info says why.
    Blocked,
    /// The agent found no mesh where it is.
    OffMesh,
    /// The agent began to cross a link, in a straight line.
    LinkEntered {
        /// The link that the agent entered.
        link: LinkId,
        /// The point at which the agent will leave the link, in metres.
        exit: Vec3,
        /// How long the crossing takes at the agent's present speed, in seconds.
        seconds: f32,
    },
    /// The agent reached the far end of a link.
    LinkLeft {
        /// The link that the agent left.
        link: LinkId,
    },
}

/// The state of one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentInfo {
    /// The agent's settings.
    pub def: AgentDef,
    /// Whether Foewise or the host moves the agent.
    pub movement: Movement,
    /// The position of the agent's feet, in metres.
    pub position: Vec3,
    /// The agent's facing, in degrees clockwise from +Z.
    pub yaw: f32,
    /// The agent's horizontal velocity, in metres a second.
    pub velocity: Vec3,
    /// The velocity that the agent would take at once if it could, in metres a second. It includes avoidance, and
    /// is zero unless the agent is on its way.
    pub desired_velocity: Vec3,
    /// What the agent is doing.
    pub status: AgentStatus,
    /// Whether the agent has been told to stop.
    pub stopped: bool,
    /// The point that the agent was sent to, in metres.
    pub destination: Option<Vec3>,
    /// The target that the agent follows.
    pub target: Option<NavTargetId>,
    /// The length of the agent's path that is left, in metres in XZ, while it has a path.
    pub remaining_distance: Option<f32>,
    /// How much of a link the agent has crossed, from 0 to 1.
    pub link_progress: Option<f32>,
    /// The link that the agent is on.
    pub link: Option<LinkId>,
    /// The point at which the agent will leave that link, in metres.
    pub link_exit: Option<Vec3>,
    /// Why the agent is blocked, while it is.
    pub blocked_reason: BlockedReason,
}

/// Counts of the path work that a world has done. Snapshots leave them out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrowdStats {
    /// The number of searches for a single agent's path.
    pub searches: u64,
    /// The number of searches that agents with one goal shared.
    pub shared_searches: u64,
    /// The work of all searches, roughly in polygons visited.
    pub work: u64,
}

impl Agent {
    pub fn info(&self) -> AgentInfo {
        let (destination, target) = match self.goal {
            Goal::None => (None, None),
            Goal::Point(point) => (Some(point), None),
            Goal::Target(target) => (None, Some(target)),
        };
        let link_progress = match self.place {
            Place::OnLink(_, crossing) if crossing.length > 0.0 => {
                Some((1.0 - self.location.point.distance(crossing.exit) / crossing.length).clamp(0.0, 1.0))
            }
            Place::OnLink(..) => Some(1.0),
            _ => None,
        };
        let (crossing, desired_velocity) = match self.place {
            Place::OnLink(_, crossing) => (Some(crossing), level(self.velocity)),
            Place::OnMesh(_) if self.is_travelling() => (None, level(self.desired_velocity)),
            _ => (None, Vec3::ZERO),
        };
        AgentInfo {
            def: self.def,
            movement: self.mesh().map_or(Movement::Host, Movement::Native),
            position: self.feet(),
            yaw: yaw_of(self.facing),
            velocity: level(self.velocity),
            desired_velocity,
            status: self.status(),
            stopped: self.stopped,
            destination,
            target,
            remaining_distance: self.remaining_distance(),
            link_progress,
            link: crossing.map(|crossing| crossing.link),
            link_exit: crossing.map(|crossing| crossing.exit),
            blocked_reason: match self.status() {
                AgentStatus::Blocked => self.blocked_reason,
                _ => BlockedReason::None,
            },
        }
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec3> + '_ {
        let is_following = matches!(self.journey, Journey::Moving | Journey::Queued);
        self.route
            .corners()
            .take(if is_following { usize::MAX } else { 0 })
    }
}
