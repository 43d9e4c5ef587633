//! What the crowd needs, besides its durable state, to go on bit for bit after a restore.
//!
//! Only the engine revision that wrote this reads it, so these types, and the live ones that they hold, may
//! change freely. Without it, `loading.rs` locates the agents and plans again.

use std::slice;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::loading::Displaced;
use super::stored;
use crate::crowd::Crowd;
use crate::crowd::agent::{Agent, Course, Gait, HostProbes, Journey, Place, Progress, Rest, Route, Straying};
use crate::crowd::clock::Clock;
use crate::crowd::plane::is_sane;
use crate::crowd::routing::SavedSearches;
use crate::limits::MAX_AGENT_SIZE;
use crate::navmesh::Location;
use crate::snapshot::record;

record! {
    #[derive(Default)]
    pub(crate) struct SolverState {
        shared: SharedState,
        /// One for each agent, in the order of their indices.
        agents: Vec<AgentState>,
        /// One for each agent that the host moves, likewise.
        host_probes: Vec<HostProbes>,
        displaced: Vec<Displaced>,
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SharedState {
    clock: Clock,
    path_cursors: [u32; 2],
    searches: SavedSearches,
    largest_agent: Vec2,
}

record! {
    pub(crate) struct AgentState {
        location: Location,
        progress: Progress,
        course: Course,
        gait: Gait,
        coasting_seconds: f32,
        rounding_error: Vec2,
        desired_velocity: Vec2,
        is_returning: bool,
        straying: Straying,
        is_rerouted: bool,
        rest: Rest,
        hit_wall: bool,
        route: Route,
    }
}

impl SolverState {
    pub(super) fn capture(&mut self, crowd: &Crowd) {
        self.shared = SharedState {
            clock: crowd.clock,
            path_cursors: crowd.path_queue.cursors,
            searches: crowd.path_queue.searches.live.clone(),
            largest_agent: crowd.targets.largest_agent,
        };
        self.displaced.clone_from(&crowd.displaced);
        self.agents.clear();
        self.host_probes.clear();
        for agent in crowd.iter() {
            self.agents.push(AgentState {
                location: agent.location,
                progress: agent.progress,
                course: agent.course,
                gait: agent.gait,
                coasting_seconds: agent.coasting_seconds,
                rounding_error: agent.rounding_error,
                desired_velocity: agent.desired_velocity,
                is_returning: agent.journey == Journey::Returning,
                straying: agent.straying,
                is_rerouted: agent.is_rerouted,
                rest: agent.rest,
                hit_wall: agent.hit_wall,
                route: agent.route.clone(),
            });
            if let Place::Host(host) = &agent.place {
                self.host_probes.push(host.probes.clone());
            }
        }
    }

    /// Restores what belongs to no one agent.
    pub(super) fn restore_shared(&self, crowd: &mut Crowd) {
        crowd.clock = self.shared.clock;
        crowd.path_queue.cursors = self.shared.path_cursors;
        crowd.path_queue.searches.restore(self.shared.searches.clone());
        crowd.targets.largest_agent = self.shared.largest_agent;
        crowd.displaced.clone_from(&self.displaced);
    }

    pub(super) fn agent_states(&self) -> AgentStates<'_> {
        AgentStates {
            agents: self.agents.iter(),
            host_probes: self.host_probes.iter(),
        }
    }

    pub(super) fn is_sound(&self, section: &stored::Section) -> bool {
        let SharedState {
            clock,
            searches,
            largest_agent,
            ..
        } = &self.shared;
        clock.is_sound()
            && *largest_agent == largest_agent.clamp(Vec2::ZERO, Vec2::splat(MAX_AGENT_SIZE))
            && searches.iter().all(|search| search.is_sound())
            && self.agents.len() == section.agents.len()
            && self.agents.iter().all(AgentState::is_sound)
            && self.host_probes.iter().all(HostProbes::is_sound)
            && self.displaced.iter().all(|each| is_sane(each.saved_position))
    }
}

/// The solver state of the agents that have yet to be restored.
pub(super) struct AgentStates<'a> {
    agents: slice::Iter<'a, AgentState>,
    host_probes: slice::Iter<'a, HostProbes>,
}

impl AgentStates<'_> {
    /// Completes an agent whose durable state has just been restored.
    #[inline]
    pub fn restore_next(&mut self, agent: &mut Agent) {
        let state = self.agents.next().expect("the count has been checked");
        state.restore(agent);
        if let Some(host) = agent.host_mut() {
            host.probes = self.host_probes.next().cloned().unwrap_or_default();
        }
    }
}

impl AgentState {
    #[inline]
    fn restore(&self, agent: &mut Agent) {
        agent.location = self.location;
        agent.progress = self.progress;
        agent.course = self.course;
        (agent.gait, agent.coasting_seconds) = (self.gait, self.coasting_seconds);
        agent.rounding_error = self.rounding_error;
        agent.desired_velocity = self.desired_velocity;
        if self.is_returning {
            agent.journey = Journey::Returning;
        }
        (agent.straying, agent.is_rerouted) = (self.straying, self.is_rerouted);
        agent.rest = self.rest;
        agent.hit_wall = self.hit_wall;
        agent.route.clone_from(&self.route);
    }

    #[inline]
    fn is_sound(&self) -> bool {
        is_sane(self.location.point)
            && is_sane(self.rounding_error.extend(0.0))
            && is_sane(self.desired_velocity.extend(0.0))
            && self.progress.is_sound()
            && self.course.is_sound()
            && self.route.is_sound()
    }
}
