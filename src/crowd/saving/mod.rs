//! Agents and targets to and from their stored types.

use glam::{Vec2, Vec3};

mod loading;
mod solver_state;
pub(crate) mod stored;

pub use loading::AgentAdjustment;

pub(super) use loading::Displaced;
pub(crate) use solver_state::SolverState;

use super::Crowd;
use super::agent::{Agent, AgentDef, BlockedReason, CrowdDef, Goal, HostAgent, Journey, Knockback};
use super::agent::{LinkCrossing, Place, check_speed};
use super::clock::Clock;
use super::plane::{MAX_MAGNITUDE, is_sane};
use super::targets::NavTargetDef;
use crate::Result;
use crate::id::Id;
use crate::snapshot::{self, SettingsRow};

impl Crowd {
    pub(crate) fn capture(&self, section: &mut stored::Section, solver: &mut SolverState) {
        section.now = self.clock.now;
        section.crowd_settings.clear();
        section.crowd_settings.add(&self.def);
        section.target_settings.clear();
        section.targets.copy_from(&self.targets.all, |_, target, _| {
            // Without its data, it can share a row with others.
            let settings = NavTargetDef {
                position: Vec3::ZERO,
                agent: None,
                collider: None,
                ..*target
            };
            stored::Target {
                position: target.position,
                settings: section.target_settings.add(&settings),
                agent: target.agent,
                collider: target.collider,
            }
        });
        section.agent_settings.clear();
        section.area_costs.clear();
        section.agents.copy_from(&self.ids, |id, (), _| {
            let agent = self.agents[id.index()].as_ref().expect("a live id has an agent");
            if let Some(own) = &agent.area_costs {
                section.area_costs.push((id, own.costs));
            }
            stored::Agent::of(agent, section.agent_settings.add(&agent.def))
        });
        solver.capture(self);
    }

    /// Without `solver`, [`rebuild_solver_state`](Self::rebuild_solver_state) must follow.
    pub(crate) fn restore(&mut self, section: &stored::Section, solver: Option<&SolverState>) {
        self.clock = Clock::at(section.now);
        let settings = section.crowd_settings.find(SettingsRow(0));
        self.def = settings.copied().unwrap_or_else(CrowdDef::default);
        self.targets
            .all
            .restore_from(&section.targets, |_, target, _| NavTargetDef {
                position: target.position,
                agent: target.agent,
                collider: target.collider,
                ..section.target_settings.get(target.settings)
            });
        self.ids.restore_from(&section.agents, |_, _, _| ());
        self.agents.resize_with(section.agents.slot_count(), || None);
        let mut agent_states = solver.map(SolverState::agent_states);
        for (index, slot) in self.agents.iter_mut().enumerate() {
            let Some((id, saved)) = section.agents.at(index) else {
                *slot = None;
                continue;
            };
            // The agent in the slot is overwritten, which is quicker than making another. Without solver state
            // to go over its own, it must be a new one.
            slot.take_if(|_| solver.is_none());
            let agent = slot.get_or_insert_with(|| {
                Agent::new(
                    id,
                    AgentDef::default(),
                    saved.place.live(),
                    saved.position,
                    saved.facing,
                )
            });
            (agent.id, agent.def) = (id, section.agent_settings.get(saved.settings));
            saved.restore(agent);
            match section
                .area_costs
                .binary_search_by_key(&index, |(owner, _)| owner.index())
            {
                Ok(place) if section.area_costs[place].0 == id => {
                    agent.set_area_costs(&section.area_costs[place].1)
                }
                _ => agent.area_costs = None,
            }
            // In the same pass, while the agent is in the cache.
            if let Some(states) = &mut agent_states {
                states.restore_next(agent);
            }
        }
        self.dormant.clear();
        self.dormant.resize(self.agents.len(), false);
        if let Some(solver) = solver {
            solver.restore_shared(self);
        }
    }
}

pub(crate) fn check_stored(section: &stored::Section, solver: Option<&SolverState>) -> Result<()> {
    let is_target_sound = |target: &stored::Target| {
        is_sane(target.position) && section.target_settings.contains(target.settings)
    };
    let is_agent_sound =
        |agent: &stored::Agent| agent.is_sound() && section.agent_settings.contains(agent.settings);
    let is_sound = Clock::at(section.now).is_sound()
        && section.targets.iter().all(|(_, target)| is_target_sound(target))
        && section.agents.iter().all(|(_, agent)| is_agent_sound(agent))
        && section.area_costs.iter().all(|(_, costs)| costs.is_sound())
        && solver.is_none_or(|solver| solver.is_sound(section));
    snapshot::ensure(is_sound, "crowd")
}

impl stored::Agent {
    #[inline]
    fn of(agent: &Agent, settings: SettingsRow) -> Self {
        Self {
            settings,
            place: stored::Place::of(&agent.place),
            position: agent.location.point,
            ground_offset: agent.ground_offset,
            facing: agent.facing,
            wanted_facing: agent.wanted_facing,
            velocity: agent.velocity,
            speed: agent.speed,
            stopping_distance: agent.stopping_distance,
            goal: match agent.goal {
                Goal::None => stored::Goal::None,
                Goal::Point(point) => stored::Goal::Point(point),
                Goal::Target(target) => stored::Goal::Target(target),
            },
            goal_position: agent.route.planned_for,
            journey: stored::Journey::of(agent.journey),
            wants_route_since: agent.replan_since,
            settled_at: agent.settled_at,
            knockback: agent.knockback.map(|knockback| stored::Knockback {
                velocity: knockback.velocity,
                seconds_left: knockback.seconds_left,
            }),
            stopped: agent.stopped,
            collider: agent.collider,
            keeps_place: agent.keeps_place,
            blocked_reason: match agent.blocked_reason {
                BlockedReason::None | BlockedReason::NoPath => stored::BlockedReason::NoPath,
                BlockedReason::OtherAgents => stored::BlockedReason::OtherAgents,
                BlockedReason::Stuck => stored::BlockedReason::Stuck,
            },
        }
    }

    /// Overwrites the durable state of an agent, but for its id and settings.
    #[inline]
    fn restore(&self, agent: &mut Agent) {
        self.place.restore(&mut agent.place);
        agent.location.point = self.position;
        agent.facing = self.facing;
        agent.route.planned_for = self.goal_position;
        agent.ground_offset = self.ground_offset;
        agent.wanted_facing = self.wanted_facing;
        agent.velocity = self.velocity;
        agent.speed = self.speed;
        agent.stopping_distance = self.stopping_distance;
        agent.goal = match self.goal {
            stored::Goal::None => Goal::None,
            stored::Goal::Point(point) => Goal::Point(point),
            stored::Goal::Target(target) => Goal::Target(target),
        };
        agent.journey = self.journey.live();
        agent.replan_since = self.wants_route_since;
        agent.settled_at = self.settled_at;
        agent.knockback = self.knockback.as_ref().map(|knockback| Knockback {
            velocity: knockback.velocity,
            seconds_left: knockback.seconds_left,
        });
        agent.stopped = self.stopped;
        agent.collider = self.collider;
        agent.keeps_place = self.keeps_place;
        agent.blocked_reason = match self.blocked_reason {
            stored::BlockedReason::NoPath => BlockedReason::NoPath,
            stored::BlockedReason::OtherAgents => BlockedReason::OtherAgents,
            stored::BlockedReason::Stuck => BlockedReason::Stuck,
        };
        // A restore starts the count of ticks again, and every pose has changed.
        agent.changed_in = 1;
    }

    #[inline]
    fn is_sound(&self) -> bool {
        let is_direction = |vector: Vec2| (vector.length_squared() - 1.0).abs() < 0.01;
        let is_knockback_sound =
            |thrown: &stored::Knockback| is_sane(thrown.velocity.extend(thrown.seconds_left));
        self.place.is_sound()
            && is_sane(self.position)
            && is_sane(self.goal_position)
            && is_sane(self.settled_at)
            && is_sane(self.velocity.extend(self.ground_offset))
            && self.stopping_distance.abs() <= MAX_MAGNITUDE
            && is_direction(self.facing)
            && (self.wanted_facing == Vec2::ZERO || is_direction(self.wanted_facing))
            && check_speed("speed", self.speed).is_ok()
            && !matches!(self.goal, stored::Goal::Point(point) if !is_sane(point))
            && self.knockback.as_ref().is_none_or(is_knockback_sound)
    }
}

impl stored::Place {
    #[inline]
    fn of(place: &Place) -> Self {
        match *place {
            Place::OnMesh(mesh) => Self::OnMesh(mesh),
            Place::OffMesh(mesh) => Self::OffMesh(mesh),
            Place::OnLink(
                mesh,
                LinkCrossing {
                    link,
                    exit,
                    length,
                    seconds,
                },
            ) => Self::OnLink(
                mesh,
                stored::Crossing {
                    link,
                    exit,
                    length,
                    seconds,
                },
            ),
            Place::Host(ref host) => Self::Host(stored::HostOrder {
                remaining_distance: host.remaining,
                number: host.order,
                destination: host.destination,
                given_at: host.ordered,
                knockback: host.knockback,
            }),
        }
    }

    /// Keeps the memory of a host's agent that stays one.
    #[inline]
    fn restore(&self, place: &mut Place) {
        match (self, place) {
            (Self::Host(order), Place::Host(host)) => **host = order.live(),
            (_, place) => *place = self.live(),
        }
    }

    #[inline]
    fn live(&self) -> Place {
        match *self {
            Self::OnMesh(mesh) => Place::OnMesh(mesh),
            Self::OffMesh(mesh) => Place::OffMesh(mesh),
            Self::OnLink(
                mesh,
                stored::Crossing {
                    link,
                    exit,
                    length,
                    seconds,
                },
            ) => Place::OnLink(
                mesh,
                LinkCrossing {
                    link,
                    exit,
                    length,
                    seconds,
                },
            ),
            Self::Host(ref order) => Place::Host(Box::new(order.live())),
        }
    }

    #[inline]
    fn is_sound(&self) -> bool {
        match self {
            Self::OnMesh(_) | Self::OffMesh(_) => true,
            Self::OnLink(_, crossing) => {
                is_sane(crossing.exit)
                    && crossing.length.abs() <= MAX_MAGNITUDE
                    && (0.0..=MAX_MAGNITUDE).contains(&crossing.seconds)
            }
            Self::Host(order) => {
                is_sane(order.knockback.extend(order.remaining_distance))
                    && order.destination.is_none_or(is_sane)
            }
        }
    }
}

impl stored::HostOrder {
    fn live(&self) -> HostAgent {
        HostAgent {
            remaining: self.remaining_distance,
            order: self.number,
            destination: self.destination,
            ordered: self.given_at,
            knockback: self.knockback,
            ..HostAgent::default()
        }
    }
}

impl stored::Journey {
    #[inline]
    fn of(journey: Journey) -> Self {
        match journey {
            Journey::None => Self::None,
            Journey::Pending => Self::Pending,
            Journey::Moving => Self::Moving,
            Journey::Queued => Self::Queued,
            Journey::Holding => Self::Holding,
            Journey::Arrived | Journey::Returning => Self::Arrived,
            Journey::Blocked => Self::Blocked,
        }
    }

    #[inline]
    fn live(self) -> Journey {
        match self {
            Self::None => Journey::None,
            Self::Pending => Journey::Pending,
            Self::Moving => Journey::Moving,
            Self::Queued => Journey::Queued,
            Self::Holding => Journey::Holding,
            Self::Arrived => Journey::Arrived,
            Self::Blocked => Journey::Blocked,
        }
    }
}
