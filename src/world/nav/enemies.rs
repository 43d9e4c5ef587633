//! Adding nav enemies, and the game's commands to them.

use glam::Vec3;

use crate::crowd::{AgentDef, AgentId, AgentPlacement, StepContext, check_speed};
use crate::id::Id;
use crate::limits::MAX_PATROL_POINTS;
use crate::nav_enemy::{Alert, Enemy, Mind, NavDecision, NavEnemyDef, NavEnemyInfo, check_duration};
use crate::senses::{Stimulus, Team};
use crate::{Error, ErrorKind, Result, World, check};

impl World {
    /// Adds an enemy, which starts Idle with its home where it stands. [`remove_agent`](Self::remove_agent)
    /// removes it.
    pub fn add_nav_enemy(
        &mut self,
        body: &AgentDef,
        def: &NavEnemyDef,
        placement: AgentPlacement,
    ) -> Result<AgentId> {
        def.check()?;
        let id = self.add_agent(body, placement)?;
        self.attach_enemy(id, def);
        Ok(id)
    }

    /// Adds enemies with the same settings, and appends their ids to `ids`.
    pub fn add_nav_enemies(
        &mut self,
        body: &AgentDef,
        def: &NavEnemyDef,
        placements: &[AgentPlacement],
        ids: &mut Vec<AgentId>,
    ) -> Result<()> {
        def.check()?;
        let first = ids.len();
        self.add_agents(body, placements, ids)?;
        ids[first..].iter().for_each(|&id| self.attach_enemy(id, def));
        Ok(())
    }

    fn attach_enemy(&mut self, id: AgentId, def: &NavEnemyDef) {
        if let Some(agent) = &mut self.crowd.agents[id.index()] {
            self.nav_enemies.add(agent, *def, self.seed, &self.crowd.clock);
        }
    }

    pub(super) fn enemy(&self, id: AgentId) -> Result<&Enemy> {
        self.crowd.get(id)?;
        self.nav_enemies.find(id).ok_or_else(no_enemy)
    }

    pub(super) fn enemy_mut(&mut self, id: AgentId) -> Result<&mut Enemy> {
        self.crowd.get_mut(id)?;
        self.nav_enemies.find_mut(id).ok_or_else(no_enemy)
    }

    /// An enemy's state, the reason for it, and what the enemy perceives.
    pub fn nav_enemy_info(&self, id: AgentId) -> Result<NavEnemyInfo> {
        Ok(self.enemy(id)?.info(self.crowd.get(id)?, &self.crowd.clock))
    }

    /// An enemy's settings.
    pub fn nav_enemy_def(&self, id: AgentId) -> Result<NavEnemyDef> {
        self.enemy(id).map(|enemy| enemy.def)
    }

    /// Changes an enemy's settings.
    pub fn set_nav_enemy_def(&mut self, id: AgentId, def: &NavEnemyDef) -> Result<()> {
        def.check()?;
        self.enemy_mut(id)?.set_def(*def);
        self.nav_enemies.allow_for(def);
        self.command(id, |mind| mind.refresh_speed());
        Ok(())
    }

    /// Moves the point that an enemy's leash is tied to.
    pub fn set_home(&mut self, id: AgentId, home: Vec3) -> Result<()> {
        check::position("home", home)?;
        self.enemy_mut(id).map(|enemy| enemy.home = home)
    }

    /// Makes an enemy patrol these points instead of wandering, with its usual wait at each.
    pub fn set_patrol(&mut self, id: AgentId, points: &[Vec3]) -> Result<()> {
        check::count("patrol points", points.len(), MAX_PATROL_POINTS)?;
        check::each("points", points, |&point| check::position("point", point))?;
        self.enemy_mut(id).map(|enemy| enemy.set_patrol(points))
    }

    /// Makes a noise that enemies within `radius` hear in the next tick.
    pub fn make_nav_noise(&mut self, position: Vec3, radius: f32) -> Result<()> {
        self.alert_listeners(position, radius, None)
    }

    /// Makes a noise that only the enemies of one team react to.
    pub fn shout(&mut self, position: Vec3, radius: f32, team: Team) -> Result<()> {
        self.alert_listeners(position, radius, Some(team))
    }

    fn alert_listeners(&mut self, position: Vec3, radius: f32, team: Option<Team>) -> Result<()> {
        check::position("position", position)?;
        check::length("radius", radius)?;
        let alert = Alert {
            stimulus: if team.is_some() {
                Stimulus::Shout
            } else {
                Stimulus::Noise
            },
            position,
            attacker: None,
        };
        for agent in self.crowd.agents.iter().flatten() {
            if let Some(enemy) = self.nav_enemies.find_mut(agent.id)
                && agent.feet().distance(position) < radius * enemy.def.hearing
                && team.is_none_or(|team| team == enemy.def.team)
            {
                enemy.raise_alert(alert);
                self.crowd.dormant[agent.id.index()] = false;
            }
        }
        Ok(())
    }

    /// Stuns an enemy, interrupting its attack. A second stun never shortens the first.
    pub fn stun_nav_enemy(&mut self, id: AgentId, seconds: f32) -> Result<()> {
        check_duration("seconds", seconds)?;
        self.enemy(id)?;
        self.nav_enemies.events.ensure_room()?;
        self.command(id, |mind| mind.stun(seconds));
        Ok(())
    }

    /// Ends an enemy's wind-up in the next tick, as an animation event would. Nothing happens if the enemy is
    /// not winding up.
    pub fn land_attack(&mut self, id: AgentId) -> Result<()> {
        self.enemy(id)?;
        self.command(id, |mind| mind.land_soon());
        Ok(())
    }

    /// Hands the host the states in a mask of [`NavState::bit`](crate::nav_enemy::NavState::bit)s, and takes
    /// back the others. Custom states are always the host's.
    ///
    /// An enemy whose present custom state leaves the mask goes Idle in the next tick.
    pub fn set_hosted_states(&mut self, id: AgentId, states: u32) -> Result<()> {
        self.enemy_mut(id).map(|enemy| enemy.set_hosted_states(states))
    }

    /// The enemies whose present state is the host's. After each tick, [`decide`](Self::decide) for them.
    pub fn hosted_nav_enemies(&self) -> impl Iterator<Item = NavEnemyInfo> + '_ {
        self.nav_enemies.hosted_slots().filter_map(|(slot, enemy)| {
            Some(enemy.info(self.crowd.agents[slot].as_ref()?, &self.crowd.clock))
        })
    }

    /// Applies decisions to enemies at once. In a state that the host does not decide, the next tick may
    /// overrule a decision.
    pub fn decide(&mut self, decisions: &[(AgentId, NavDecision)]) -> Result<()> {
        check::each("decisions", decisions, |&(id, decision)| {
            self.enemy(id)?;
            match decision {
                NavDecision::MoveTo { point, speed } => {
                    check::position("point", point).and(check_speed("speed", speed))
                }
                NavDecision::Chase { speed } => check_speed("speed", speed),
                NavDecision::UseAttack(index) => self.check_attack_index(id, index),
                _ => Ok(()),
            }
        })?;
        self.nav_enemies.events.ensure_room()?;
        for &(id, decision) in decisions {
            self.command(id, |mind| mind.apply_decision(decision));
        }
        Ok(())
    }

    pub(super) fn command(&mut self, id: AgentId, command: impl FnOnce(&mut Mind)) {
        let crowd = &mut self.crowd;
        let context = StepContext {
            clock: &crowd.clock,
            targets: &crowd.targets,
            meshes: &self.navmeshes,
            colliders: &self.colliders,
        };
        crowd.dormant[id.index()] = false;
        if let Some(agent) = &mut crowd.agents[id.index()] {
            self.nav_enemies.command(agent, context, &self.teams, command);
        }
    }
}

#[cold]
fn no_enemy() -> Error {
    Error::new(ErrorKind::WrongState, "the agent is not a nav enemy")
}
