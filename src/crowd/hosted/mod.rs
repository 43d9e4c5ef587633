//! Agents that the host moves, as with Unity's `NavMeshAgent`.
//!
//! Each frame the host reports where they are, answers some probes, ticks, and carries out the orders.

mod probe_queue;

use glam::{Quat, Vec2, Vec3};

use super::AgentId;
use super::agent::{Agent, AgentEvent, BlockedReason, Goal, Journey, Knockback, Place, Progress};
use super::context::StepContext;
use super::plane::{facing_of, flat, level, rotation_of};
use super::routing::tolerated_drift;
use crate::limits::MAX_LENGTH;

/// A chaser's destination follows its target at most this often, in seconds.
const ORDER_INTERVAL: f32 = 0.25;
/// The host's agents slow down as they near their destination, so they count as arrived within this many
/// metres.
const ARRIVAL_TOLERANCE: f32 = 0.1;

/// The state of the path of an agent that the host moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum HostPath {
    /// There is no path, or none could be found.
    None = 0,
    /// The path is still being worked out.
    Pending = 1,
    /// The path reaches the destination.
    Complete = 2,
    /// The path ends short of the destination.
    Partial = 3,
}

/// The host's report on an agent that it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostReport {
    /// The agent that the report is about.
    pub agent: AgentId,
    /// The position of the agent's feet, in metres.
    pub position: Vec3,
    /// The agent's facing, in degrees clockwise from +Z.
    pub yaw: f32,
    /// The agent's velocity, in metres a second.
    pub velocity: Vec3,
    /// The number of the last order whose destination the host has set. The path is ignored unless this is
    /// the latest order.
    pub order: u32,
    /// The state of the agent's path.
    pub path: HostPath,
    /// The length of the agent's path that is left, in metres. The length may be infinite while it is not
    /// known.
    pub remaining_distance: f32,
}

/// What the host should make an agent do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostOrder {
    /// The agent that the order is for.
    pub agent: AgentId,
    /// The order's number, which changes whenever the host must set the destination again.
    pub number: u32,
    /// The point that the agent is to go to, in metres. If there is none, the host clears the path.
    pub destination: Option<Vec3>,
    /// The speed at which the agent is to go, in metres a second.
    pub speed: f32,
    /// Whether the agent is to stand still, keeping its path.
    pub stopped: bool,
    /// The rotation that the agent is to take, while it turns to a target.
    pub rotation: Option<Quat>,
    /// How far a knockback has thrown the agent since the last report, in metres. The host moves it by this much.
    pub knockback: Vec3,
}

impl Agent {
    /// Turns the agent's goal into an order for the host.
    pub(super) fn review_host_order(&mut self, world: &StepContext) {
        let destination = match (self.goal, self.journey) {
            (Goal::None, _) | (_, Journey::Holding) => None,
            (Goal::Point(point), _) => Some(point),
            (Goal::Target(target), _) => world.targets.all.find(target).map(|target| target.position),
        };
        let position = self.location.point;
        let is_new = self.replan_since.take().is_some();
        if self.is_travelling() {
            self.progress.stalled_seconds += world.clock.seconds;
        }
        let knockback = Knockback::advance(&mut self.knockback, world.clock.seconds);
        let Some(host) = self.host_mut() else { return };
        host.knockback += knockback.unwrap_or_default();
        let has_changed = match (host.destination, destination) {
            (Some(old), Some(new)) => {
                world.clock.since(host.ordered) >= ORDER_INTERVAL
                    && old.distance(new) > tolerated_drift(position, new)
            }
            (old, new) => old.is_some() != new.is_some(),
        };
        if !is_new && !has_changed {
            return;
        }
        (host.destination, host.ordered) = (destination, world.clock.now);
        host.order = host.order.wrapping_add(1);
        match (destination, self.journey) {
            (None, Journey::Holding) | (Some(_), Journey::Moving) => {}
            (None, _) => self.halt(),
            (Some(_), _) => self.journey = Journey::Pending,
        }
    }

    pub fn host_order(&self) -> Option<HostOrder> {
        let Place::Host(host) = &self.place else {
            return None;
        };
        Some(HostOrder {
            agent: self.id,
            number: host.order,
            destination: host.destination,
            speed: self.speed,
            stopped: self.stopped
                || host.knockback != Vec2::ZERO
                || matches!(self.journey, Journey::Arrived | Journey::Blocked),
            rotation: (self.wanted_facing != Vec2::ZERO).then(|| rotation_of(self.facing)),
            knockback: level(host.knockback),
        })
    }

    pub fn take_report(&mut self, report: &HostReport) -> Option<AgentEvent> {
        self.location.point = report.position;
        self.facing = facing_of(report.yaw);
        self.velocity = flat(report.velocity);
        let is_waiting =
            self.replan_since.is_none() && matches!(self.journey, Journey::Pending | Journey::Moving);
        let host = self.host_mut()?;
        host.knockback = Vec2::ZERO;
        if !is_waiting || report.order != host.order {
            return None;
        }
        if report.path == HostPath::Pending {
            self.progress.stalled_seconds = 0.0;
            return None;
        }
        // Unity gives no length while the path has corners that it has not worked out yet.
        let straight = host
            .destination
            .map_or(0.0, |destination| destination.distance(report.position));
        let is_known = report.remaining_distance <= MAX_LENGTH;
        let remaining = if is_known {
            report.remaining_distance
        } else {
            straight
        };
        host.remaining = remaining;
        if self.journey == Journey::Pending || !is_known && self.velocity.length() > 0.5 * self.speed {
            self.progress = Progress::starting_at(remaining);
        }
        self.journey = Journey::Moving;
        self.forgive_setback(remaining);
        self.note_progress(remaining, 0.0);

        let is_at_end = is_known && remaining <= self.stopping_distance + ARRIVAL_TOLERANCE;
        match report.path {
            HostPath::Complete if is_at_end => self.arrive(false),
            HostPath::Partial if is_at_end => self.give_up(BlockedReason::NoPath),
            HostPath::None => self.give_up(BlockedReason::NoPath),
            // A follower may run for ever without gaining on its target.
            _ if matches!(self.goal, Goal::Target(_)) => None,
            _ if self.is_out_of_patience() => self.give_up(BlockedReason::Stuck),
            _ => None,
        }
    }
}
