//! Real-time enemies on a navmesh.
//!
//! An enemy is an [agent](crate::crowd) with a state machine. It has an [`AgentId`], and the methods that
//! read or move an agent work on an enemy too.
//!
//! ```
//! use foewise::crowd::{AgentDef, NavTargetDef, AgentPlacement};
//! use foewise::glam::Vec3;
//! use foewise::nav_enemy::{Happening, NavEnemyDef};
//! use foewise::navmesh::{MeshDef, Triangles};
//!
//! let mut world = foewise::World::default();
//! let vertices = [(0.0, 0.0), (0.0, 9.0), (9.0, 9.0), (9.0, 0.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
//! let floor = Triangles { vertices: &vertices, indices: &[0, 1, 2, 0, 2, 3], areas: &[] };
//! let mesh = world.add_mesh(&MeshDef::default(), floor)?;
//!
//! let den = AgentPlacement::on(mesh, Vec3::new(4.0, 0.0, 1.0));
//! world.add_nav_enemy(&AgentDef::default(), &NavEnemyDef::default(), den)?;
//! let player = world.add_nav_target(&NavTargetDef::at(Vec3::new(4.0, 0.0, 5.0)))?;
//! for _ in 0..60 {
//!     world.tick(1.0 / 60.0)?;
//! }
//! let hit = Happening::AttackHit { target: player, damage: 5.0 };
//! assert!(world.drain_nav_events().any(|event| event.what == hit));
//! # Ok::<(), foewise::Error>(())
//! ```

// The parts, each of which imports only those above it:
//
// | `settings`, `state`         | What the game sets, and the names of states and reasons                 |
// | `geometry`, `info`          | Bodies, lines of attack and areas, and what the game is told            |
// | `enemy`, `mind`             | One enemy's state, and the same with everything that its rules read     |
// | `senses`                    | The choice of a target, whether it can be reached, and when it is lost  |
// | `combat`, `siege`           | Tactics, attacks and turns, and plans for breaking through obstacles    |
// | `destinations`, `behaviour` | Points to wander or flee to, and the state machine                      |
// | `step`, `saving`            | One step of every enemy, and snapshots                                  |

mod behaviour;
mod combat;
mod destinations;
mod enemy;
mod geometry;
mod info;
mod mind;
mod saving;
mod senses;
mod settings;
mod siege;
mod state;
mod step;

pub use geometry::AttackArea;
pub use info::{AgentPose, AttackReport, Happening, NavDecision, NavEnemyInfo, NavEvent, Perception};
pub use settings::{AttackDef, AttackKind, AttackMotion, AttackShape, NavEnemyDef, Temperament};
pub use state::{NavReason, NavState, NavTactic};

pub(crate) use enemy::{Alert, Enemy};
pub(crate) use mind::Mind;
pub(crate) use saving::{check_stored, stored};
pub(crate) use settings::check_duration;

use glam::Vec3;

use crate::crowd::plane::rotation_of;
use crate::crowd::{Agent, AgentId, Clock, Journey, StepContext, put_in_slot};
use crate::events::EventQueue;
use crate::id::Id;
use crate::navmesh::Scratch;
use crate::random::Random;
use crate::senses::Teams;
use combat::Ticket;
use geometry::TargetIndex;
use mind::ThinkContext;
use siege::SiegePlanner;
use step::{ChunkState, IdleCache};

/// The first random stream of nav enemies, which keeps their draws apart from those of the other systems.
const FIRST_STREAM: u64 = 1 << 62;
/// Below this speed an agent is shown standing, in metres a second.
const MIN_MOVING_SPEED: f32 = 0.1;

/// A world's nav enemies, and the events of all its agents.
#[derive(Default)]
pub(crate) struct NavEnemies {
    /// The enemies, by the slots of their agents.
    slots: Vec<Option<Enemy>>,
    /// One for each slot. An entry is meaningful only while its agent is dormant.
    idle_caches: Vec<IdleCache>,
    spawned: u64,
    pub events: EventQueue<NavEvent>,
    target_index: TargetIndex,
    chunk_states: Vec<ChunkState>,
    /// Working memory for each thread.
    scratch: Vec<Scratch>,
    commanded_events: Vec<NavEvent>,
    /// Working memory for the queues of attackers.
    tickets: Vec<Ticket>,
    siege_planner: SiegePlanner,
}

impl NavEnemies {
    pub fn add(&mut self, agent: &mut Agent, def: NavEnemyDef, seed: u64, clock: &Clock) {
        let random = Random::new(seed, FIRST_STREAM.wrapping_add(self.spawned));
        self.spawned = self.spawned.wrapping_add(1);
        agent.stopping_distance = 0.0;
        self.allow_for(&def);
        put_in_slot(
            &mut self.slots,
            agent.id.index(),
            Enemy::new(def, agent.feet(), random, clock),
        );
    }

    /// Call it with the settings that an enemy is given.
    #[inline]
    pub fn allow_for(&mut self, def: &NavEnemyDef) {
        self.siege_planner.is_needed |= def.breaks_obstacles;
    }

    pub fn remove(&mut self, id: AgentId) {
        if let Some(slot) = self.slots.get_mut(id.index()) {
            *slot = None;
        }
    }

    /// The enemy of a live agent, if the agent is one.
    #[inline]
    pub fn find(&self, id: AgentId) -> Option<&Enemy> {
        self.slots.get(id.index())?.as_ref()
    }

    #[inline]
    pub fn find_mut(&mut self, id: AgentId) -> Option<&mut Enemy> {
        self.slots.get_mut(id.index())?.as_mut()
    }

    pub fn hosted_slots(&self) -> impl Iterator<Item = (usize, &Enemy)> {
        let enemies = self.slots.iter().enumerate();
        enemies.filter_map(|(slot, enemy)| Some((slot, enemy.as_ref().filter(|enemy| enemy.is_hosted())?)))
    }

    /// Runs `command` on an agent's state machine, if the agent is an enemy.
    pub fn command(
        &mut self,
        agent: &mut Agent,
        world: StepContext,
        teams: &Teams,
        command: impl FnOnce(&mut Mind),
    ) {
        let Some(Some(enemy)) = self.slots.get_mut(agent.id.index()) else {
            return;
        };
        if self.scratch.is_empty() {
            self.scratch.push(Scratch::default());
        }
        command(&mut Mind {
            enemy,
            agent,
            context: &ThinkContext {
                world,
                teams,
                target_index: &self.target_index,
            },
            scratch: &mut self.scratch[0],
            events: &mut self.commanded_events,
        });
        self.commanded_events
            .drain(..)
            .for_each(|event| self.events.push(event));
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.siege_planner.forget_breaches();
        self.slots
            .iter_mut()
            .flatten()
            .for_each(|enemy| enemy.shift(offset));
    }

    #[inline]
    pub fn pose(&self, agent: &Agent) -> AgentPose {
        let enemy = self.find(agent.id);
        let speed = agent.velocity.length();
        let is_moving = speed > MIN_MOVING_SPEED && agent.journey != Journey::Holding;
        let walk_speed = enemy
            .map(|enemy| enemy.def.walk_speed)
            .filter(|&walk| is_moving && walk > 0.0);
        AgentPose {
            agent: agent.id,
            position: agent.feet(),
            rotation: rotation_of(agent.facing),
            speed,
            animator_speed: walk_speed.map_or(1.0, |walk_speed| speed / walk_speed),
            is_moving,
            state: enemy.map_or(NavState::Idle, |enemy| enemy.state),
        }
    }
}
