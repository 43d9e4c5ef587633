//! Moves agents along their meshes in SIMD batches, with one agent in each lane.
//!
//! A move is a long chain of square roots, divisions and unpredictable choices. In a batch, four agents share
//! each of those instructions.

use glam::Vec2;

use super::facing;
use crate::crowd::agent::{Agent, Drift, Journey, Rest};
use crate::crowd::avoidance::{Contacts, Neighbours, SMOOTHING_SECONDS};
use crate::crowd::clock::Clock;
use crate::crowd::context::StepContext;
use crate::crowd::plane::{flat, shortened};
use crate::crowd::simd::{LANES, Lanes, Vec2x4, condition, each_lane, gather, greater, lesser};
use crate::navmesh::Mesh;

/// An agent veers, yields and stops to attack this many times faster than it speeds up. Otherwise agents that
/// turn into a doorway would swing across it, and block it.
const AGILITY: f32 = 3.0;

/// An agent that moves in this step.
pub(in crate::crowd) struct Mover<'a> {
    pub agent: &'a mut Agent,
    pub slot: u32,
    pub mesh: &'a Mesh,
    /// The velocity that the agent wants.
    pub desired_velocity: Vec2,
}

/// Moves agents, and adds to `woken` the resting neighbours that must make room.
pub(in crate::crowd) fn move_all(
    movers: &mut [Mover],
    world: &StepContext,
    neighbours: &Neighbours,
    woken: &mut Vec<u32>,
) {
    let seconds = world.clock.seconds;
    let mut contacts = Contacts::default();
    for batch in movers.chunks_mut(LANES) {
        let (wanted, velocity) = accelerate(padded(batch), seconds, neighbours, &mut contacts, woken);
        for (mover, wanted) in batch.iter_mut().zip(wanted.to_array()) {
            mover.agent.desired_velocity = wanted;
        }
        apply_velocity(batch, velocity, &contacts, world.clock);
    }
    for Mover { agent, mesh, .. } in movers.iter_mut() {
        agent.apply_knockback(mesh, seconds);
        agent.stand_on_ground(world.colliders);
    }
    for batch in movers.chunks_mut(LANES) {
        let facings = facing::turn(agents_of(padded(batch)), seconds);
        for (mover, facing) in batch.iter_mut().zip(facings.to_array()) {
            mover.agent.facing = facing;
            if world.clock.is_look_due(mover.slot as usize) {
                mover.agent.plan_coasting(mover.slot as usize, neighbours);
            }
        }
    }
}

/// Pads a short batch with its last agent. The results in the spare lanes are ignored.
#[inline(always)]
fn padded<T>(batch: &[T]) -> [&T; LANES] {
    each_lane(|lane| &batch[lane.min(batch.len() - 1)])
}

#[inline(always)]
fn agents_of<'a>(movers: [&'a Mover; LANES]) -> [&'a Agent; LANES] {
    each_lane(|lane| &*movers[lane].agent)
}

/// Fills `contacts`, and returns the velocity that each agent wants among them, and its new velocity, which is
/// changed towards that as far as the contacts allow.
#[inline(always)]
fn accelerate(
    movers: [&Mover; LANES],
    seconds: f32,
    neighbours: &Neighbours,
    contacts: &mut Contacts,
    woken: &mut Vec<u32>,
) -> (Vec2x4, Vec2x4) {
    let agents = agents_of(movers);
    let desired = Vec2x4::gather(movers, |mover| mover.desired_velocity);
    let velocity = Vec2x4::gather(agents, |agent| agent.velocity);
    let (speed, top_speed) = (velocity.length(), gather(agents, |agent| agent.speed));
    let gain = gather(agents, |agent| agent.def.acceleration) * seconds;
    let slots = each_lane(|lane| movers[lane].slot);
    let reachable = greater(speed, lesser(speed + gain * AGILITY, top_speed));
    let presses = condition(each_lane(|lane| agents[lane].course.presses));
    contacts.collect(slots, reachable, presses, seconds, neighbours, woken);

    let push = contacts.push(seconds);
    let softened = contacts.soften(desired);
    let wanted = (softened + push).shortened(top_speed);
    let stops_short = |agent: &Agent| agent.journey == Journey::Holding || agent.rest == Rest::Pushed;
    let brakes_hard = condition(each_lane(|lane| stops_short(agents[lane])));
    let is_agile = desired.is_nonzero() | push.is_nonzero() | brakes_hard;
    let ease = contacts
        .is_pushed()
        .select(Lanes::splat(seconds / (seconds + SMOOTHING_SECONDS)), Lanes::ONE);
    let change = ((wanted - velocity) * ease).shortened(is_agile.select(gain * AGILITY, gain));
    // Agents in a queue close up briskly, or each would leave a gap and a door would stand half empty.
    let is_crowded = softened.differs_from(desired) | contacts.is_pushed();
    let changed = (velocity + change).shortened(speed + is_crowded.select(gain * AGILITY, gain));
    (wanted, contacts.enforce(changed))
}

/// Slides each agent along its mesh.
#[inline(always)]
fn apply_velocity(batch: &mut [Mover], velocity: Vec2x4, contacts: &Contacts, clock: &Clock) {
    let (velocities, seconds) = (velocity.to_array(), clock.seconds);
    let is_pushed = contacts.is_pushed().to_bitmask();
    for (lane, mover) in batch.iter_mut().enumerate() {
        let Mover { agent, mesh, .. } = mover;
        let start = (agent.location, agent.rounding_error);
        agent.velocity = velocities[lane];
        if agent.slide(mesh, velocities[lane] * seconds) {
            // The wall may have turned the agent towards a neighbour.
            let moved = flat(agent.location.point - start.0.point) + agent.rounding_error - start.1;
            let deflected = Vec2x4::from_array([moved / seconds; LANES]);
            let share = contacts.allowed_share(deflected).as_array()[lane];
            if share < 1.0 {
                (agent.location, agent.rounding_error) = start;
                slide_again(agent, mesh, moved * share);
            }
            // In a nook, a second wall may have stopped what the first let by.
            agent.velocity = shortened(agent.velocity, moved.length() * share / seconds);
        }
        // This comes last, so that no other rule can undo it. Standing still keeps to every limit.
        let is_admitted = agent
            .gait
            .admits(flat(agent.location.point - start.0.point), clock);
        if !is_admitted {
            (agent.location, agent.rounding_error) = start;
        }
        if agent.is_travelling() {
            agent.rest = Rest::Settled;
        } else {
            come_to_rest(mover, is_pushed >> lane & 1 != 0, seconds);
        }
        if !is_admitted {
            mover.agent.velocity = Vec2::ZERO;
        }
    }
}

#[inline(never)]
fn slide_again(agent: &mut Agent, mesh: &Mesh, displacement: Vec2) {
    agent.slide(mesh, displacement);
}

/// Decides whether an agent with nowhere to go must take part in the next step.
fn come_to_rest(mover: &mut Mover, is_pushed: bool, seconds: f32) {
    let agent = &mut *mover.agent;
    let has_just_arrived = mover.desired_velocity != Vec2::ZERO;
    let position = flat(agent.location.point);
    let is_wedged = agent
        .course
        .memory
        .drift
        .is_wedged(position, agent.def.radius, seconds);
    if has_just_arrived || is_wedged || agent.velocity == Vec2::ZERO {
        (agent.velocity, agent.course.memory.drift) = (Vec2::ZERO, Drift::NONE);
        agent.rest = if has_just_arrived {
            Rest::Woken
        } else {
            Rest::Settled
        };
    } else if is_pushed {
        agent.rest = Rest::Pushed;
    }
}
