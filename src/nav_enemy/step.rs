//! One step of every enemy's state machine, skipping the enemies that have nothing to decide.

use glam::Vec3;

use super::enemy::{Enemy, trip_outcome};
use super::mind::{Mind, ThinkContext};
use super::{NavEnemies, NavEvent, NavState, Temperament};
use crate::crowd::{Agent, Chunk, Crowd, EVENT_RARITY, PreparePass, StepContext, Time, are_all_dormant};
use crate::navmesh::{NavMeshes, Scratch};
use crate::senses::{Team, Teams};
use crate::workers::Workers;

/// What is kept for one chunk of enemies. The alignment avoids false sharing between threads.
#[repr(align(128))]
pub(crate) struct ChunkState {
    events: Vec<NavEvent>,
    /// The shortest of the enemies' lulls. It is meaningful only while all their agents are dormant.
    lull: Lull,
}

/// How long an idle enemy certainly has nothing to decide.
#[derive(Clone, Copy)]
struct Lull {
    until: Time,
    /// The [odometer](super::geometry::TargetIndex::odometer) reading before which no foe is in range.
    odometer: f64,
}

impl Lull {
    const OVER: Self = Self {
        until: Time::NEG_INFINITY,
        odometer: f64::NEG_INFINITY,
    };
    const ENDLESS: Self = Self {
        until: Time::INFINITY,
        odometer: f64::INFINITY,
    };

    #[inline]
    fn lasts(self, context: &ThinkContext) -> bool {
        context.world.clock.now < self.until && context.target_index.odometer() < self.odometer
    }

    #[inline]
    fn shorter(self, other: Self) -> Self {
        let earlier = |one: f64, other: f64| if one < other { one } else { other };
        Self {
            until: earlier(self.until, other.until),
            odometer: earlier(self.odometer, other.odometer),
        }
    }
}

/// A small copy of what decides whether an idle enemy stays idle, so that a step need not load the enemy
/// itself from memory.
#[derive(Clone, Copy)]
pub(crate) struct IdleCache {
    lull: Lull,
    position: Vec3,
    range: f32,
    team: Team,
}

impl IdleCache {
    const EXPIRED: Self = Self {
        lull: Lull::OVER,
        position: Vec3::ZERO,
        range: 0.0,
        team: Team::MONSTERS,
    };

    #[inline]
    fn of(enemy: &Enemy, agent: &Agent) -> Self {
        if enemy.state != NavState::Idle || !enemy.is_calm() || enemy.is_hosted() {
            return Self::EXPIRED;
        }
        let is_watchful = matches!(
            enemy.def.temperament,
            Temperament::Aggressive | Temperament::Timid
        );
        let until = enemy.until.filter(|_| enemy.has_somewhere_to_go(agent));
        Self {
            lull: Lull {
                until: until.unwrap_or(Time::INFINITY),
                ..Lull::OVER
            },
            position: agent.feet(),
            range: if is_watchful {
                enemy.def.detect_distance
            } else {
                0.0
            },
            team: enemy.def.team,
        }
    }

    /// Whether the enemy stays idle in this step. If it has to look, it also notes how far off its foes are.
    #[inline]
    fn stays_idle(&mut self, slot: usize, context: &ThinkContext) -> bool {
        let (index, clock) = (context.target_index, context.world.clock);
        if clock.now >= self.lull.until {
            return false;
        }
        if index.odometer() < self.lull.odometer || !index.is_short() && !clock.is_look_due(slot) {
            return true;
        }
        let foes = context.teams.foes_of(self.team);
        let margin = index.margin(self.position, self.range, foes);
        self.lull.odometer = index.odometer() + f64::from(margin);
        margin > 0.0
            || index
                .best(self.position, self.range, foes, |_| Some(((), 0.0)))
                .is_none()
    }
}

/// The enemies of one chunk of agents.
struct Minds<'a> {
    enemies: &'a mut [Option<Enemy>],
    idle_caches: &'a mut [IdleCache],
    state: &'a mut ChunkState,
}

impl Minds<'_> {
    fn think(self, chunk: &mut Chunk, context: &ThinkContext, scratch: &mut Scratch) {
        if self.state.lull.lasts(context) && are_all_dormant(chunk.dormant) {
            return;
        }
        let mut lull = Lull::ENDLESS;
        let minds = self.enemies.iter_mut().zip(self.idle_caches);
        let bodies = chunk.agents.iter_mut().zip(&mut *chunk.dormant);
        for (index, ((enemy, idle_cache), (agent, dormant))) in minds.zip(bodies).enumerate() {
            let slot = chunk.first_slot + index;
            if *dormant && idle_cache.stays_idle(slot, context) {
                lull = lull.shorter(idle_cache.lull);
                continue;
            }
            let (Some(enemy), Some(agent)) = (enemy, agent) else {
                continue;
            };
            lull = Lull::OVER;
            let is_between_looks = || !context.world.clock.is_look_due(slot);
            if enemy.walks_undisturbed(agent, context)
                || is_between_looks() && enemy.chases_undisturbed(agent, context)
            {
                (idle_cache.lull, *dormant) = (Lull::OVER, false);
                continue;
            }
            Mind {
                enemy,
                agent,
                context,
                scratch,
                events: &mut self.state.events,
            }
            .think(slot);
            (*idle_cache, *dormant) = (IdleCache::of(enemy, agent), false);
        }
        self.state.lull = lull;
    }
}

impl Enemy {
    #[inline]
    fn is_calm(&self) -> bool {
        self.perception.is_none()
            && self.pursuit.is_none()
            && self.extras.pending_attack.is_none()
            && !self.has_grudge()
    }

    /// Whether the enemy is wandering or patrolling, and has nothing to react to.
    #[inline]
    fn walks_undisturbed(&self, agent: &Agent, context: &ThinkContext) -> bool {
        matches!(self.state, NavState::Wandering | NavState::Patrolling)
            && self.is_calm()
            && self.alert.is_none()
            && trip_outcome(agent).is_none()
            && !context
                .target_index
                .may_have_anyone_within(self.def.detect_distance, agent.feet())
    }
}

impl NavEnemies {
    /// Has every enemy perceive, decide and give its agent orders. Each chunk's prepare pass runs straight
    /// afterwards.
    pub fn think<'a>(
        &mut self,
        prepare_passes: impl ExactSizeIterator<Item = PreparePass<'a>>,
        chunk_length: usize,
        thread_count: usize,
        world: StepContext,
        teams: &Teams,
        workers: &mut Workers,
    ) {
        self.make_room(chunk_length, workers.thread_count(), world.meshes);
        self.target_index.rebuild(&world, teams);
        let context = &ThinkContext {
            world,
            teams,
            target_index: &self.target_index,
        };

        let parts = self
            .slots
            .chunks_mut(chunk_length)
            .zip(self.idle_caches.chunks_mut(chunk_length));
        let mut minds = parts
            .zip(&mut self.chunk_states)
            .map(|((enemies, idle_caches), state)| Minds {
                enemies,
                idle_caches,
                state,
            });
        // The last chunks of agents may have no enemy among them.
        let tasks = prepare_passes.map(|prepare| (prepare, minds.next()));
        workers.for_each_with(
            &mut self.scratch[..thread_count],
            tasks,
            |scratch, (mut prepare, minds)| {
                if let Some(minds) = minds {
                    minds.think(&mut prepare.chunk, context, scratch);
                }
                prepare.run(&context.world);
            },
        );
        for ChunkState { events, .. } in &mut self.chunk_states {
            events.drain(..).for_each(|event| self.events.push(event));
        }
    }

    /// Settles what enemies cannot decide each for itself: whose turn it is to attack, and where to break through.
    pub fn coordinate(&mut self, crowd: &Crowd, world: &StepContext) {
        if self.target_index.has_attacker_limits() {
            self.grant_turns(crowd);
        }
        if self.siege_planner.is_needed {
            self.plan_sieges(&crowd.agents, world);
        }
    }

    fn make_room(&mut self, chunk_length: usize, thread_count: usize, meshes: &NavMeshes) {
        let slots = self.slots.len();
        let chunk_count = slots.div_ceil(chunk_length);
        if chunk_count != self.chunk_states.len() {
            self.chunk_states.resize_with(chunk_count, || ChunkState {
                events: Vec::with_capacity(chunk_length / EVENT_RARITY),
                lull: Lull::OVER,
            });
            // The chunks may have a new length, and so other enemies.
            self.chunk_states
                .iter_mut()
                .for_each(|state| state.lull = Lull::OVER);
        }
        self.idle_caches.resize(slots, IdleCache::EXPIRED);
        self.scratch.resize_with(thread_count, Scratch::default);
        for (_, mesh) in meshes.iter() {
            self.scratch
                .iter_mut()
                .for_each(|scratch| mesh.prepare_reachability(scratch));
        }
    }
}
