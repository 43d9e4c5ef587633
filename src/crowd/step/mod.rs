//! One step of the whole crowd: prepare, serve the path queue, advance.
//!
//! The prepare and advance passes run on any number of threads. An agent reads only its neighbours' bodies
//! from the start of the step, and writes only to itself and to its chunk's output, so the order of work does
//! not matter.

mod advance;
mod prepare;
mod steering;

pub(crate) use prepare::PreparePass;

use super::Crowd;
use super::agent::Agent;
use super::context::{Events, StepContext};
use super::dormancy::{are_all_dormant, count_awake};
use super::plane::greater;
use super::routing::PathRequest;
use crate::limits::MAX_THREADS;
use crate::navmesh::NavMeshes;
use crate::spatial::Colliders;
use crate::workers::Workers;

/// A smaller crowd runs on one thread, since it finishes sooner than another could be woken.
const MIN_THREADED: usize = 1024;
/// The number of agents in one task of a larger crowd.
const CHUNK: usize = 128;
/// Threads are woken only for this many agents that are not dormant.
const MIN_AWAKE_FOR_THREADS: usize = 2 * CHUNK;
/// Room is kept for one in this many agents to have an event in one step.
pub(crate) const EVENT_RARITY: usize = 4;

/// The results of one chunk of agents. The alignment avoids false sharing between threads.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct ChunkOutput {
    pub events: Events,
    pub woken: Vec<u32>,
    /// The agents that have moved, and have a collider to move with them.
    pub carriers: Vec<u32>,
    pub requests: Vec<PathRequest>,
    /// A bit for each shared search that an agent has consulted.
    pub consulted: u32,
    pub needs_neighbours: bool,
    /// The highest top speed of those that are awake.
    pub top_speed: f32,
    /// Whether the footprint of a dormant agent has come, gone or changed.
    pub has_dormancy_changed: bool,
    /// Whether an agent that stands on ground colliders has become dormant.
    pub watches_ground: bool,
}

impl ChunkOutput {
    fn with_room(agents: usize) -> Self {
        Self {
            events: Vec::with_capacity(agents / EVENT_RARITY),
            woken: Vec::with_capacity(2 * agents),
            carriers: Vec::with_capacity(agents),
            requests: Vec::with_capacity(agents),
            ..Self::default()
        }
    }
}

/// The agents of one task.
pub(crate) struct Chunk<'a> {
    pub first_slot: usize,
    pub agents: &'a mut [Option<Agent>],
    pub dormant: &'a mut [bool],
    pub(super) output: &'a mut ChunkOutput,
}

impl Crowd {
    /// How many agents make one task.
    pub(crate) fn chunk_length(&self) -> usize {
        if self.agents.len() < MIN_THREADED {
            MIN_THREADED
        } else {
            CHUNK
        }
    }

    /// How many of the world's threads a pass is worth.
    pub(crate) fn thread_count(&self, workers: &Workers) -> usize {
        let is_busy =
            || self.agents.len() >= MIN_THREADED && count_awake(&self.dormant) >= MIN_AWAKE_FOR_THREADS;
        if workers.thread_count() > 1 && is_busy() {
            workers.thread_count()
        } else {
            1
        }
    }

    /// Starts a step: advances the clock, and snaps targets to the meshes. The caller runs every prepare
    /// pass, and may give a chunk's agents orders just before its pass, while they are in the processor's
    /// cache.
    pub(crate) fn begin_step<'a>(
        &'a mut self,
        seconds: f32,
        meshes: &'a NavMeshes,
        colliders: &'a Colliders,
    ) -> (StepContext<'a>, impl ExactSizeIterator<Item = PreparePass<'a>>) {
        self.clock.advance(seconds);
        self.expire_displaced();
        self.targets.refresh(&self.agents, meshes);
        self.path_queue.searches.catch_up(meshes);
        let length = self.chunk_length();
        self.make_room(length);
        let world = StepContext {
            clock: &self.clock,
            targets: &self.targets,
            meshes,
            colliders,
        };
        let searches = &self.path_queue.searches;
        let chunks = chunks(&mut self.agents, &mut self.dormant, &mut self.outputs, length);
        let bodies = self.neighbours.bodies.chunks_mut(length);
        let footprints = self.neighbours.dormant_footprints.chunks_mut(length);
        let passes = chunks
            .zip(bodies.zip(footprints))
            .map(|(chunk, (bodies, dormant_footprints))| PreparePass {
                chunk,
                bodies,
                dormant_footprints,
                searches,
            });
        (world, passes)
    }

    pub(crate) fn finish_step(
        &mut self,
        meshes: &NavMeshes,
        colliders: &mut Colliders,
        workers: &mut Workers,
    ) {
        let (length, thread_count) = (self.chunk_length(), self.thread_count(workers));
        let world = &StepContext {
            clock: &self.clock,
            targets: &self.targets,
            meshes,
            colliders,
        };
        let mut needs_neighbours = false;
        self.neighbours.top_speed = 0.0;
        for output in &mut self.outputs {
            self.neighbours.top_speed =
                greater(self.neighbours.top_speed, std::mem::take(&mut output.top_speed));
            self.path_queue.requests.append(&mut output.requests);
            self.path_queue.consulted |= std::mem::take(&mut output.consulted);
            needs_neighbours |= std::mem::take(&mut output.needs_neighbours);
            self.neighbours.has_dormant_grids &= !std::mem::take(&mut output.has_dormancy_changed);
            self.watches_ground |= output.watches_ground;
        }
        let is_worth_threads = needs_neighbours && thread_count > 1;
        let mut plan = || {
            self.path_queue
                .run(self.def.path_budget, &mut self.agents, world, &mut self.events)
        };
        if is_worth_threads {
            workers.join(plan, || self.neighbours.rebuild(&self.dormant));
        } else {
            plan();
            if needs_neighbours {
                self.neighbours.rebuild(&self.dormant);
            }
        }

        let tasks = chunks(&mut self.agents, &mut self.dormant, &mut self.outputs, length);
        let mut must_prefetch = [is_worth_threads; MAX_THREADS as usize];
        workers.for_each_with(
            &mut must_prefetch[..thread_count],
            tasks,
            |must_prefetch, chunk| {
                if !self.watches_ground && are_all_dormant(chunk.dormant) {
                    return;
                }
                if std::mem::take(must_prefetch) {
                    self.neighbours.prefetch();
                }
                chunk.advance(world, &self.neighbours);
            },
        );
        self.gather_outputs(colliders);
    }

    fn make_room(&mut self, chunk_length: usize) {
        let slots = self.agents.len();
        self.outputs.resize_with(slots.div_ceil(chunk_length), || {
            ChunkOutput::with_room(chunk_length)
        });
        self.neighbours.make_room(slots);
        self.path_queue.make_room(slots);
        self.events.reserve(slots / EVENT_RARITY);
    }

    fn gather_outputs(&mut self, colliders: &mut Colliders) {
        for output in &mut self.outputs {
            self.events.append(&mut output.events);
            for slot in output.carriers.drain(..) {
                if let Some(agent) = &self.agents[slot as usize] {
                    agent.carry_collider(colliders);
                }
            }
            for slot in output.woken.drain(..) {
                if let Some(agent) = &mut self.agents[slot as usize] {
                    agent.wake();
                    self.dormant[slot as usize] = false;
                }
            }
        }
    }
}

fn chunks<'a>(
    agents: &'a mut [Option<Agent>],
    dormant: &'a mut [bool],
    outputs: &'a mut [ChunkOutput],
    length: usize,
) -> impl ExactSizeIterator<Item = Chunk<'a>> {
    let parts = agents
        .chunks_mut(length)
        .zip(dormant.chunks_mut(length))
        .zip(outputs);
    parts
        .enumerate()
        .map(move |(index, ((agents, dormant), output))| Chunk {
            first_slot: index * length,
            agents,
            dormant,
            output,
        })
}
