//! Moves that the game makes for an agent: root motion, and crossing a link by its own animation.

use glam::Vec3;

use crate::crowd::{AgentId, AgentPlacement, Movement, Place};
use crate::{Result, World, check};

impl World {
    /// Moves an agent's feet towards a point at once, along its mesh, as root motion does. Setting the place
    /// that an animation has reached after each tick replaces the agent's own step.
    ///
    /// The agent keeps its velocity and its path, and arrives if the move passes its destination. On a link that
    /// the game crosses, it goes to the point exactly. On any other link, and under the host, it stays.
    pub fn move_agent(&mut self, id: AgentId, position: Vec3) -> Result<()> {
        check::position("position", position)?;
        self.nav_enemies.events.ensure_room()?;
        // Games set the position in every frame, and an agent that stands must still come to rest.
        if self.crowd.get(id)?.feet() == position {
            return Ok(());
        }
        let agent = self.crowd.get_mut(id)?;
        let event = match agent.place {
            Place::OnMesh(mesh) => {
                let mesh = self.navmeshes.find(mesh);
                mesh.and_then(|mesh| agent.walk_to(mesh, position, &self.colliders))
            }
            Place::OnLink(..) => {
                agent.carry_along_link(position);
                None
            }
            Place::OffMesh(mesh) => {
                let (movement, yaw) = (Movement::Native(mesh), agent.info().yaw);
                return self.warp_agent(
                    id,
                    AgentPlacement {
                        movement,
                        position,
                        yaw,
                    },
                );
            }
            Place::Host(_) => None,
        };
        agent.carry_collider(&mut self.colliders);
        self.crowd.events.extend(event.map(|event| (id, event)));
        self.queue_agent_events();
        Ok(())
    }

    /// Puts an agent that is on a link at its far end, from where it goes on. Any other agent is left alone.
    pub fn complete_link(&mut self, id: AgentId) -> Result<()> {
        self.nav_enemies.events.ensure_room()?;
        let now = self.crowd.clock.now;
        let agent = self.crowd.get_mut(id)?;
        let Place::OnLink(mesh, crossing) = agent.place else {
            return Ok(());
        };
        let events = agent.leave_link((mesh, crossing), &self.navmeshes, now);
        if !agent.is_off_mesh() {
            agent.stand_on_ground(&self.colliders);
        }
        agent.carry_collider(&mut self.colliders);
        self.crowd.events.extend(events);
        self.queue_agent_events();
        Ok(())
    }
}
