//! Adding, steering and reading agents. Except where it says so, each method works on a nav enemy too.

use glam::{Vec2, Vec3};

use crate::crowd::plane::{facing_of, flat};
use crate::crowd::{Agent, AgentDef, AgentEvent, AgentId, AgentInfo, Goal, Journey, Knockback, Movement};
use crate::crowd::{AgentPlacement, NavTargetId, Place, check_yaw};
use crate::limits::{MAX_AGENT_SPEED, MAX_AGENTS};
use crate::nav_enemy::{AgentPose, check_duration};
use crate::spatial::ColliderId;
use crate::{Error, ErrorKind, Result, World, check};

impl World {
    /// Adds an agent. An agent that is not near its mesh is still added, and an event reports that it is off
    /// the mesh.
    pub fn add_agent(&mut self, def: &AgentDef, placement: AgentPlacement) -> Result<AgentId> {
        self.check_new_agents(def, &[placement])?;
        Ok(self.add_checked_agent(def, &placement))
    }

    /// Adds agents with the same settings, and appends their ids to `ids`.
    pub fn add_agents(
        &mut self,
        def: &AgentDef,
        placements: &[AgentPlacement],
        ids: &mut Vec<AgentId>,
    ) -> Result<()> {
        self.check_new_agents(def, placements)?;
        ids.extend(
            placements
                .iter()
                .map(|placement| self.add_checked_agent(def, placement)),
        );
        Ok(())
    }

    pub(super) fn check_new_agents(&self, def: &AgentDef, placements: &[AgentPlacement]) -> Result<()> {
        def.check()?;
        check::count("agents", self.crowd.len() + placements.len(), MAX_AGENTS)?;
        check::each("placements", placements, |placement| {
            self.check_placement(placement)
        })?;
        self.nav_enemies.events.ensure_room()
    }

    fn check_placement(&self, placement: &AgentPlacement) -> Result<()> {
        if let Movement::Native(mesh) = placement.movement {
            self.navmeshes.get(mesh)?;
        }
        check::position("position", placement.position)?;
        check_yaw(placement.yaw)
    }

    pub(super) fn add_checked_agent(&mut self, def: &AgentDef, placement: &AgentPlacement) -> AgentId {
        let id = self.crowd.add(*def, placement);
        self.settle(id, placement.position, false);
        id
    }

    /// Snaps a live agent to its mesh. If there is no mesh there, an event reports it, unless the agent was
    /// already off the mesh.
    fn settle(&mut self, id: AgentId, position: Vec3, was_off_mesh: bool) {
        let now = self.crowd.clock.now;
        let Ok(agent) = self.crowd.get_mut(id) else { return };
        match agent.mesh() {
            Some(mesh) => agent.settle(mesh, self.navmeshes.find(mesh), position, now),
            None => (agent.location.point, agent.ground_offset) = (position, 0.0),
        }
        if let Place::OnMesh(_) = agent.place {
            agent.stand_on_ground(&self.colliders);
        }
        agent.carry_collider(&mut self.colliders);
        if agent.is_off_mesh() && !was_off_mesh {
            self.crowd.events.push((id, AgentEvent::OffMesh));
        }
        self.queue_agent_events();
    }

    /// Removes an agent. A collider that it carries stays where it is.
    pub fn remove_agent(&mut self, id: AgentId) -> Result<()> {
        self.crowd.remove(id)?;
        self.nav_enemies.remove(id);
        Ok(())
    }

    /// Removes agents. An id may be named twice.
    pub fn remove_agents(&mut self, ids: &[AgentId]) -> Result<()> {
        check::each("agents", ids, |&id| self.crowd.get(id).map(drop))?;
        for &id in ids {
            if self.agent_exists(id) {
                self.remove_agent(id)?;
            }
        }
        Ok(())
    }

    /// Whether an agent still exists.
    pub fn agent_exists(&self, id: AgentId) -> bool {
        self.crowd.contains(id)
    }

    /// The state of an agent.
    pub fn agent_info(&self, id: AgentId) -> Result<AgentInfo> {
        self.crowd.get(id).map(Agent::info)
    }

    /// The next corners of an agent's path, nearest first. A long path is fetched a few at a time.
    pub fn agent_corners(&self, id: AgentId) -> Result<impl ExactSizeIterator<Item = Vec3> + '_> {
        self.crowd.get(id).map(Agent::corners)
    }

    /// The number of agents, enemies included.
    pub fn agent_count(&self) -> usize {
        self.crowd.len()
    }

    /// The pose of every agent, in the order of their ids' indices.
    pub fn agent_poses(&self) -> impl Iterator<Item = AgentPose> + '_ {
        self.crowd.iter().map(|agent| self.nav_enemies.pose(agent))
    }

    /// The poses that may have changed in the last tick, or since the tick before it.
    pub fn changed_agent_poses(&self) -> impl Iterator<Item = AgentPose> + '_ {
        let changed = self
            .crowd
            .iter()
            .filter(|agent| agent.changed_in >= self.crowd.clock.tick);
        changed.map(|agent| self.nav_enemies.pose(agent))
    }

    /// Changes an agent's settings.
    pub fn set_agent_def(&mut self, id: AgentId, def: &AgentDef) -> Result<()> {
        def.check()?;
        let (now, is_enemy) = (self.crowd.clock.now, self.nav_enemies.find(id).is_some());
        let agent = self.crowd.get_mut(id)?;
        if def.area_mask != agent.def.area_mask {
            agent.replan_unless_done(now);
        }
        if !is_enemy {
            (agent.speed, agent.stopping_distance) = (def.speed, def.stopping_distance);
        }
        agent.def = *def;
        agent.wake();
        self.crowd.targets.allow_for(def);
        Ok(())
    }

    /// Sends an agent to the mesh point nearest to `destination`. The agent must not be an enemy.
    pub fn set_destination(&mut self, id: AgentId, destination: Vec3) -> Result<()> {
        self.set_destinations(&[(id, destination)])
    }

    /// Sends each of several agents to a point.
    pub fn set_destinations(&mut self, orders: &[(AgentId, Vec3)]) -> Result<()> {
        check::each("destinations", orders, |&(id, destination)| {
            self.check_is_steerable(id)?;
            check::position("destination", destination)
        })?;
        orders
            .iter()
            .try_for_each(|&(id, destination)| self.steer(id, Goal::Point(destination)))
    }

    /// Makes an agent follow a target. The agent must not be an enemy. The followers of one target share a
    /// search.
    pub fn follow_target(&mut self, id: AgentId, target: NavTargetId) -> Result<()> {
        self.check_is_steerable(id)?;
        self.crowd.targets.all.get(target)?;
        self.steer(id, Goal::Target(target))
    }

    /// Clears an agent's destination or target. The agent must not be an enemy.
    pub fn clear_destination(&mut self, id: AgentId) -> Result<()> {
        self.check_is_steerable(id)?;
        self.crowd.get_mut(id).map(Agent::halt)
    }

    fn check_is_steerable(&self, id: AgentId) -> Result<()> {
        self.crowd.get(id)?;
        if self.nav_enemies.find(id).is_some() {
            let message =
                "the agent is a nav enemy, which picks its own destinations; give it a decision instead";
            return Err(Error::new(ErrorKind::WrongState, message));
        }
        Ok(())
    }

    fn steer(&mut self, id: AgentId, goal: Goal) -> Result<()> {
        let now = self.crowd.clock.now;
        let agent = self.crowd.get_mut(id)?;
        // Games set the same destination every frame, and arrival must still be reported only once.
        if agent.goal != goal || !agent.is_where_it_settled() {
            agent.head_for(goal, agent.def.speed, now);
        }
        Ok(())
    }

    /// Sets what a metre of an area costs one agent, from 1 up, in place of its navmesh's cost. At 0, the
    /// navmesh's cost counts again.
    pub fn set_agent_area_cost(&mut self, id: AgentId, area: u32, cost: f32) -> Result<()> {
        let before = self.crowd.get(id)?.own_area_costs();
        let mut costs = before;
        costs.set(area, cost)?;
        if costs != before {
            let now = self.crowd.clock.now;
            let agent = self.crowd.get_mut(id)?;
            agent.set_area_costs(&costs);
            agent.replan_unless_done(now);
        }
        Ok(())
    }

    /// What a metre of an area costs one agent, or 0 if its navmesh's cost counts.
    pub fn agent_area_cost(&self, id: AgentId, area: u32) -> Result<f32> {
        self.crowd.get(id)?.own_area_costs().get(area)
    }

    /// Stops an agent, keeping its path, or lets it go on.
    pub fn set_agent_stopped(&mut self, id: AgentId, stopped: bool) -> Result<()> {
        self.crowd.get_mut(id).map(|agent| agent.stopped = stopped)
    }

    /// Moves an agent at once to another point, to another mesh, or into the host's control. The agent keeps
    /// its destination.
    pub fn warp_agent(&mut self, id: AgentId, placement: AgentPlacement) -> Result<()> {
        self.check_placement(&placement)?;
        self.nav_enemies.events.ensure_room()?;
        let now = self.crowd.clock.now;
        let agent = self.crowd.get_mut(id)?;
        let was_off_mesh = agent.is_off_mesh();
        let left_link = match agent.place {
            Place::OnLink(_, crossing) => Some((id, AgentEvent::LinkLeft { link: crossing.link })),
            _ => None,
        };
        match (agent.host_mut(), placement.movement) {
            (Some(host), Movement::Host) => {
                host.probes.forget_all();
                host.knockback = Vec2::ZERO;
            }
            _ => agent.place = Place::of(placement.movement),
        }
        agent.forget_place();
        (agent.facing, agent.velocity, agent.knockback) = (facing_of(placement.yaw), Vec2::ZERO, None);
        if matches!(
            agent.journey,
            Journey::Pending | Journey::Moving | Journey::Queued | Journey::Blocked
        ) {
            agent.journey = Journey::Pending;
            agent.want_route(now);
        }
        self.crowd.cancel_return(id);
        self.crowd.events.extend(left_link);
        self.settle(id, placement.position, was_off_mesh);
        self.crowd.get_mut(id)?.follow_again_if_displaced(now);
        Ok(())
    }

    /// Slides an agent along its mesh at once and sets its facing, as a push does. The agent keeps its
    /// velocity and its path. An agent that is not on a mesh only turns.
    pub fn nudge_agent(&mut self, id: AgentId, displacement: Vec3, yaw: f32) -> Result<()> {
        check::position("displacement", displacement)?;
        check_yaw(yaw)?;
        let agent = self.crowd.get_mut(id)?;
        agent.facing = facing_of(yaw);
        if let Place::OnMesh(mesh) = agent.place
            && let Some(mesh) = self.navmeshes.find(mesh)
        {
            agent.nudge(mesh, flat(displacement), &self.colliders);
        }
        agent.carry_collider(&mut self.colliders);
        Ok(())
    }

    /// Throws an agent by a level `displacement` over `seconds`, sliding along walls. It cannot steer
    /// meanwhile.
    pub fn knock_back(&mut self, id: AgentId, displacement: Vec3, seconds: f32) -> Result<()> {
        check::position("displacement", displacement)?;
        check_duration("seconds", seconds)?;
        let agent = self.crowd.get_mut(id)?;
        let seconds = seconds.max(flat(displacement).length() / MAX_AGENT_SPEED);
        if seconds > 0.0 && matches!(agent.place, Place::OnMesh(_) | Place::Host(_)) {
            agent.forget_place();
            agent.velocity = Vec2::ZERO;
            agent.knockback = Some(Knockback {
                velocity: flat(displacement) / seconds,
                seconds_left: seconds,
            });
        }
        Ok(())
    }

    /// Makes a collider follow an agent's position and facing from now on. `None` detaches the collider.
    pub fn attach_collider(&mut self, id: AgentId, collider: Option<ColliderId>) -> Result<()> {
        collider
            .map(|collider| self.colliders.info(collider))
            .transpose()?;
        let agent = self.crowd.get_mut(id)?;
        agent.collider = collider;
        agent.carry_collider(&mut self.colliders);
        Ok(())
    }
}
