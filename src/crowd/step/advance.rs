//! The last pass of a step: each agent decides where it wants to go, and moves.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::steering::Steering;
use super::{Chunk, ChunkOutput};
use crate::crowd::agent::{Agent, Place};
use crate::crowd::avoidance::Neighbours;
use crate::crowd::context::StepContext;
use crate::crowd::movement::{self, Mover};
use crate::navmesh::Mesh;

/// This many agents go through each stage of a move before the next stage starts, so that the processor can
/// overlap their work.
const BLOCK: usize = 32;
/// A resting or queued agent looks only once in this many looks.
const RESTING_LOOKS: u64 = 4;

/// What an agent does in this step.
enum Intent<'a> {
    Stay,
    /// The agent's pose has changed, and it needs nothing more.
    Moved,
    /// The agent walks on this mesh, with this desired velocity.
    Walk(&'a Mesh, Vec2),
}

impl Chunk<'_> {
    pub(super) fn advance(self, world: &StepContext, neighbours: &Neighbours) {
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
            let intent = choose_intent(agent, slot, world, neighbours, output);
            if matches!(intent, Intent::Stay) {
                continue;
            }
            let slot = slot as u32;
            *dormant = false;
            agent.changed_in = agent.changed_in.max(world.clock.tick);
            if agent.collider.is_some() {
                output.carriers.push(slot);
            }
            if let Intent::Walk(mesh, desired_velocity) = intent {
                movers.push(Mover {
                    agent,
                    slot,
                    mesh,
                    desired_velocity,
                });
            }
            if movers.is_full() {
                movement::move_all(&mut movers, world, neighbours, &mut output.woken);
                movers.clear();
            }
        }
        movement::move_all(&mut movers, world, neighbours, &mut output.woken);
    }
}

#[inline(always)]
fn choose_intent<'a>(
    agent: &mut Agent,
    slot: usize,
    world: &'a StepContext,
    neighbours: &Neighbours,
    output: &mut ChunkOutput,
) -> Intent<'a> {
    let has_moved = match agent.place {
        Place::OnMesh(mesh_id) => {
            let Some(mesh) = world.meshes.find(mesh_id) else {
                return Intent::Stay;
            };
            if agent.coast(slot, mesh, world) {
                return Intent::Moved;
            }
            let mut steering = Steering {
                agent,
                slot,
                mesh_id,
                mesh,
                world,
                neighbours,
                events: &mut output.events,
            };
            if !steering.agent.is_travelling() {
                return standing_intent(steering);
            }
            match steering.steer() {
                Some(desired_velocity) => return Intent::Walk(mesh, desired_velocity),
                None => true,
            }
        }
        Place::OnLink(mesh_id, crossing) => {
            agent.cross_link(slot, (mesh_id, crossing), world, neighbours, &mut output.events);
            true
        }
        Place::Host(_) if agent.wanted_facing == Vec2::ZERO => return Intent::Stay,
        Place::OffMesh(_) | Place::Host(_) => false,
    };
    turn(agent, has_moved, world)
}

#[inline(always)]
fn standing_intent<'a>(mut steering: Steering<'a, '_>) -> Intent<'a> {
    let (world, is_at_rest) = (steering.world, steering.agent.is_at_rest());
    let is_looking = world.clock.is_rare_look_due(steering.slot, RESTING_LOOKS);
    if is_looking {
        steering.review_stand();
    }
    if !is_at_rest {
        return Intent::Walk(steering.mesh, Vec2::ZERO);
    }
    // The ground may have been added or dug away since the agent came to rest.
    let has_moved = is_looking && steering.agent.stand_on_ground(world.colliders);
    turn(steering.agent, has_moved, world)
}

#[inline(always)]
fn turn<'a>(agent: &mut Agent, has_moved: bool, world: &StepContext) -> Intent<'a> {
    if agent.turn_alone(world.clock.seconds) | has_moved {
        Intent::Moved
    } else {
        Intent::Stay
    }
}
