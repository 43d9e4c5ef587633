//! The last part of a step: each agent decides where it wants to go, and goes.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::agent::{Agent, Journey, Place};
use super::neighbours::Neighbours;
use super::squad::{self, Mover};
use super::steering::Walker;
use super::step::{Chunk, Output, Surroundings};
use crate::navmesh::Mesh;

/// This many agents go through each stage of a move before the next, so that their work can overlap.
const BLOCK: usize = 32;
/// A resting or queued agent uses only one look in this many.
const RESTING_LOOKS: u64 = 4;

/// What becomes of an agent in this step.
enum Plan<'a> {
    Stay,
    /// Its pose has changed, and it needs nothing more.
    Moved,
    /// It walks on a mesh, and wishes for this velocity.
    Walk(&'a Mesh, Vec2),
}

impl Chunk<'_> {
    pub(super) fn advance(self, world: &Surroundings, neighbours: &Neighbours) {
        let Self {
            first_slot,
            agents,
            dormant,
            output,
        } = self;
        let mut movers = ArrayVec::<Mover, BLOCK>::new();
        for (index, (agent, dormant)) in agents.iter_mut().zip(dormant).enumerate() {
            let slot = first_slot + index;
            if *dormant && !world.clock.is_rare_look_due(slot, RESTING_LOOKS) {
                continue;
            }
            let Some(agent) = agent else { continue };
            let plan = plan(agent, slot, world, neighbours, output);
            if matches!(plan, Plan::Stay) {
                continue;
            }
            let slot = slot as u32;
            *dormant = false;
            agent.changed_in = agent.changed_in.max(world.clock.tick);
            if agent.collider.is_some() {
                output.carriers.push(slot);
            }
            if let Plan::Walk(mesh, wish) = plan {
                movers.push(Mover {
                    agent,
                    slot,
                    mesh,
                    wish,
                });
            }
            if movers.is_full() {
                squad::move_all(&mut movers, world, neighbours, &mut output.woken);
                movers.clear();
            }
        }
        squad::move_all(&mut movers, world, neighbours, &mut output.woken);
    }
}

#[inline(always)]
fn plan<'a>(
    agent: &mut Agent,
    slot: usize,
    world: &'a Surroundings,
    neighbours: &Neighbours,
    output: &mut Output,
) -> Plan<'a> {
    let has_moved = match agent.place {
        Place::OnMesh(mesh_id) => {
            let Some(mesh) = world.meshes.find(mesh_id) else {
                return Plan::Stay;
            };
            let mut walker = Walker {
                agent,
                slot,
                mesh_id,
                mesh,
                world,
                neighbours,
                output,
            };
            if !walker.agent.is_travelling() {
                return plan_standing(walker);
            }
            match walker.steer() {
                Some(wish) => return Plan::Walk(mesh, wish),
                None => true,
            }
        }
        Place::OnLink(mesh_id, crossing) => {
            agent.cross_link(mesh_id, crossing, world, output);
            true
        }
        Place::Host(_) if agent.wanted_facing == Vec2::ZERO => return Plan::Stay,
        Place::OffMesh(_) | Place::Host(_) => false,
    };
    turn(agent, has_moved, world)
}

#[inline(always)]
fn plan_standing<'a>(mut walker: Walker<'a, '_>) -> Plan<'a> {
    let (world, is_at_rest) = (walker.world, walker.agent.is_at_rest());
    let is_looking = world.clock.is_rare_look_due(walker.slot, RESTING_LOOKS);
    if is_looking && walker.agent.journey == Journey::Queued {
        walker.review_queue();
    }
    if !is_at_rest {
        return Plan::Walk(walker.mesh, Vec2::ZERO);
    }
    // The ground may have been registered, or dug away, since it came to rest.
    let has_moved = is_looking && walker.agent.stand_on_ground(walker.mesh, world.colliders);
    turn(walker.agent, has_moved, world)
}

#[inline(always)]
fn turn<'a>(agent: &mut Agent, has_moved: bool, world: &Surroundings) -> Plan<'a> {
    if agent.turn_alone(world.clock.seconds) | has_moved {
        Plan::Moved
    } else {
        Plan::Stay
    }
}
