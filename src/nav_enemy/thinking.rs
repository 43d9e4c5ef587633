//! One step of every enemy's mind, passing over those that have nothing to think about.

use glam::Vec3;

use super::mind::{Mind, Scene};
use super::rules::errand_outcome;
use super::{Enemy, NavEnemies, NavEvent, NavState, Temperament};
use crate::crowd::{Agent, Chunk, EVENT_RARITY, Surroundings, Survey, Time};
use crate::navmesh::{NavMeshes, Scratch};
use crate::senses::{Team, Teams};
use crate::workers::Workers;

/// What one chunk of enemies has to tell. The alignment keeps threads off each other's cache lines.
#[repr(align(128))]
pub(super) struct Output(Vec<NavEvent>);

/// All that it takes to tell that an enemy who stands idle would go on doing so. It is small, so that a step
/// need not fetch the enemy itself from memory.
#[derive(Clone, Copy)]
pub(super) struct Nap {
    until: Time,
    position: Vec3,
    range: f32,
    team: Team,
}

impl Nap {
    const AWAKE: Self = Self {
        until: Time::NEG_INFINITY,
        position: Vec3::ZERO,
        range: 0.0,
        team: Team::MONSTERS,
    };

    #[inline]
    fn of(enemy: &Enemy, agent: &Agent) -> Self {
        if enemy.state != NavState::Idle || !enemy.is_calm() || enemy.is_hosted() {
            return Self::AWAKE;
        }
        let is_watchful = matches!(
            enemy.def.temperament,
            Temperament::Aggressive | Temperament::Timid
        );
        Self {
            until: enemy
                .until
                .filter(|_| enemy.has_errands(agent))
                .unwrap_or(Time::INFINITY),
            position: agent.feet(),
            range: if is_watchful {
                enemy.def.detect_distance
            } else {
                0.0
            },
            team: enemy.def.team,
        }
    }

    #[inline]
    fn lasts(&self, slot: usize, scene: &Scene) -> bool {
        let is_anyone_near = || {
            let foes = scene.teams.foes_of(self.team);
            scene
                .roster
                .nearest(self.position, self.range, foes, |_| Some(()))
                .is_some()
        };
        let would_look = if scene.roster.is_short() {
            scene.roster.may_have_anyone_within(self.range, self.position)
        } else {
            scene.world.clock.is_look_due(slot)
        };
        scene.world.clock.now < self.until && !(would_look && is_anyone_near())
    }
}

/// The minds of one chunk of agents.
struct Minds<'a> {
    enemies: &'a mut [Option<Enemy>],
    naps: &'a mut [Nap],
    events: &'a mut Vec<NavEvent>,
}

impl Minds<'_> {
    fn think(self, chunk: &mut Chunk, scene: &Scene, scratch: &mut Scratch) {
        let minds = self.enemies.iter_mut().zip(self.naps);
        let bodies = chunk.agents.iter_mut().zip(&mut *chunk.dormant);
        for (index, ((enemy, nap), (agent, dormant))) in minds.zip(bodies).enumerate() {
            let slot = chunk.first_slot + index;
            if *dormant && nap.lasts(slot, scene) {
                continue;
            }
            let (Some(enemy), Some(agent)) = (enemy, agent) else {
                continue;
            };
            if enemy.strolls_undisturbed(agent, scene) {
                (nap.until, *dormant) = (Nap::AWAKE.until, false);
                continue;
            }
            Mind {
                enemy,
                agent,
                scene,
                scratch,
                events: self.events,
            }
            .think(slot);
            (*nap, *dormant) = (Nap::of(enemy, agent), false);
        }
    }
}

impl Enemy {
    #[inline]
    fn is_calm(&self) -> bool {
        self.perception.is_none() && self.pursuit.is_none() && self.swing.is_none()
    }

    /// Whether it is on an errand about which there is nothing to think.
    #[inline]
    fn strolls_undisturbed(&self, agent: &Agent, scene: &Scene) -> bool {
        matches!(self.state, NavState::Wandering | NavState::Patrolling)
            && self.is_calm()
            && self.alert.is_none()
            && errand_outcome(agent).is_none()
            && !scene
                .roster
                .may_have_anyone_within(self.def.detect_distance, agent.feet())
    }
}

impl NavEnemies {
    /// Has every enemy perceive, decide and give its body orders, and runs each survey after that.
    pub fn think<'a>(
        &mut self,
        surveys: impl ExactSizeIterator<Item = Survey<'a>>,
        chunk_length: usize,
        world: Surroundings,
        teams: &Teams,
        workers: &mut Workers,
    ) {
        self.make_room(chunk_length, workers.thread_count(), world.meshes);
        self.roster.rebuild(world.targets);
        let scene = &Scene {
            world,
            teams,
            roster: &self.roster,
        };

        let parts = self
            .slots
            .chunks_mut(chunk_length)
            .zip(self.naps.chunks_mut(chunk_length));
        let mut minds = parts
            .zip(&mut self.outputs)
            .map(|((enemies, naps), Output(events))| Minds {
                enemies,
                naps,
                events,
            });
        // The last chunks of agents may have no enemy among them.
        let tasks = surveys.map(|survey| (survey, minds.next()));
        workers.for_each_with(&mut self.scratch, tasks, |scratch, (mut survey, minds)| {
            if let Some(minds) = minds {
                minds.think(&mut survey.chunk, scene, scratch);
            }
            survey.run(&scene.world);
        });
        for Output(events) in &mut self.outputs {
            events.drain(..).for_each(|event| self.events.push(event));
        }
    }

    fn make_room(&mut self, chunk_length: usize, thread_count: usize, meshes: &NavMeshes) {
        let slots = self.slots.len();
        self.outputs.resize_with(slots.div_ceil(chunk_length), || {
            Output(Vec::with_capacity(chunk_length / EVENT_RARITY))
        });
        self.naps.resize(slots, Nap::AWAKE);
        self.scratch.resize_with(thread_count, Scratch::default);
        for (_, mesh) in meshes.iter() {
            self.scratch
                .iter_mut()
                .for_each(|scratch| mesh.prepare_reach(scratch));
        }
    }
}
