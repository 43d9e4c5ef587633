//! The first pass of a step: each agent updates its route, and publishes its body for its neighbours.

use super::{Chunk, ChunkOutput};
use crate::crowd::agent::{Agent, Goal, Journey, Place};
use crate::crowd::avoidance::{AgentBody, Footprint};
use crate::crowd::context::StepContext;
use crate::crowd::dormancy::are_all_dormant;
use crate::crowd::plane::greater;
use crate::crowd::routing::{Replanner, SharedSearches};
use crate::navmesh::MeshId;

/// The first pass over one chunk of agents.
pub(crate) struct PreparePass<'a> {
    pub chunk: Chunk<'a>,
    pub(super) bodies: &'a mut [AgentBody],
    pub(super) dormant_footprints: &'a mut [Footprint],
    pub(super) searches: &'a SharedSearches,
}

impl PreparePass<'_> {
    pub fn run(self, world: &StepContext) {
        let Chunk {
            first_slot,
            agents,
            dormant,
            output,
        } = self.chunk;
        if are_all_dormant(dormant) {
            return;
        }
        // Other cores hold copies of the bodies. Writing them in a loop of their own takes ownership of many
        // cache lines at once.
        for (body, _) in self
            .bodies
            .iter_mut()
            .zip(&*dormant)
            .filter(|(_, dormant)| !**dormant)
        {
            body.radius = 0.0;
        }
        let mut needs_neighbours = false;
        for (index, ((agent, body), dormant)) in agents.iter_mut().zip(self.bodies).zip(dormant).enumerate() {
            if *dormant {
                continue;
            }
            let footprint = &mut self.dormant_footprints[index];
            let Some(agent) = agent else {
                *dormant = true;
                output.note_footprint(footprint, Footprint::default());
                continue;
            };
            match agent.place {
                Place::OnMesh(mesh) => {
                    let slot = first_slot + index;
                    let is_looking = world.clock.is_look_due(slot) && agent.has_route_to_review();
                    if is_looking || agent.replan_since.is_some() {
                        update_route(agent, mesh, is_looking, world, self.searches, output);
                    }
                    *body = AgentBody::of(agent);
                    *dormant = agent.is_at_rest() && agent.has_nothing_to_do();
                    needs_neighbours |= !*dormant;
                }
                Place::Host(_) => agent.review_host_order(world),
                Place::OnLink(..) => {
                    *body = AgentBody::of(agent);
                    needs_neighbours = true;
                }
                Place::OffMesh(_) => {}
            }
            if *dormant {
                output.note_footprint(footprint, Footprint::of(body));
                output.watches_ground |= agent.def.ground_layers != 0;
            } else {
                output.note_footprint(footprint, Footprint::default());
                output.top_speed = greater(output.top_speed, agent.speed);
            }
        }
        output.needs_neighbours = needs_neighbours;
    }
}

impl ChunkOutput {
    #[inline]
    fn note_footprint(&mut self, listed: &mut Footprint, footprint: Footprint) {
        if *listed != footprint {
            (*listed, self.has_dormancy_changed) = (footprint, true);
        }
    }
}

#[inline(never)]
fn update_route(
    agent: &mut Agent,
    mesh_id: MeshId,
    is_looking: bool,
    world: &StepContext,
    searches: &SharedSearches,
    output: &mut ChunkOutput,
) {
    let Some(mesh) = world.meshes.find(mesh_id) else {
        return;
    };
    let replanner = Replanner {
        world,
        searches,
        mesh_id,
        mesh,
    };
    if is_looking {
        replanner.review(agent);
    }
    if agent.replan_since.is_some() {
        let request = replanner.serve(agent, is_looking, &mut output.consulted);
        output.requests.extend(request);
    }
}

impl Agent {
    #[inline]
    fn has_route_to_review(&self) -> bool {
        match self.journey {
            Journey::None | Journey::Holding => false,
            Journey::Arrived | Journey::Blocked => matches!(self.goal, Goal::Target(_)),
            Journey::Pending | Journey::Moving | Journey::Returning | Journey::Queued => true,
        }
    }

    /// Whether an agent at rest would be left as it is by every step, until something else changes it.
    #[inline]
    fn has_nothing_to_do(&self) -> bool {
        let may_set_out = self.waits_for_others() || self.is_off_its_place();
        self.has_turned() && self.replan_since.is_none() && !self.has_route_to_review() && !may_set_out
    }
}
