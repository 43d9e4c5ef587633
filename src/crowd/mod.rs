//! Agents that follow paths and avoid each other.
//!
//! ```
//! use foewise::crowd::{AgentDef, AgentStatus, AgentPlacement};
//! use foewise::glam::Vec3;
//! use foewise::navmesh::{MeshDef, Triangles};
//!
//! let mut world = foewise::World::default();
//! let vertices = [(0.0, 0.0), (0.0, 9.0), (9.0, 9.0), (9.0, 0.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
//! let floor = Triangles { vertices: &vertices, indices: &[0, 1, 2, 0, 2, 3], areas: &[] };
//! let mesh = world.add_mesh(&MeshDef::default(), floor)?;
//!
//! let agent = world.add_agent(&AgentDef::default(), AgentPlacement::on(mesh, Vec3::new(1.0, 0.0, 1.0)))?;
//! world.set_destination(agent, Vec3::new(8.0, 0.0, 5.0))?;
//! for _ in 0..240 {
//!     world.tick(1.0 / 60.0)?;
//! }
//! assert_eq!(world.agent_info(agent)?.status, AgentStatus::Arrived);
//! # Ok::<(), foewise::Error>(())
//! ```

// The parts of a step, each of which imports only those above it:
//
// | `agent`     | One agent's state, and how its journey starts and ends                      |
// | `routing`   | Path searches and their budget, replanning, and following a route           |
// | `avoidance` | The neighbour search, the course that an agent picks, and its contacts      |
// | `movement`  | Acceleration, sliding along the mesh, links and facing                      |
// | `hosted`    | Orders and reports, for agents that the host moves                          |
// | `step`      | The passes that run those, on any number of threads                         |
// | `saving`    | Snapshots, and loading one into a changed level                             |

mod agent;
mod avoidance;
mod changes;
mod clock;
mod context;
mod dormancy;
mod ground_snap;
mod hosted;
mod movement;
pub(crate) mod plane;
mod routing;
mod saving;
mod scales;
mod simd;
mod step;
mod targets;

pub use agent::{AgentDef, AgentEvent, AgentInfo, AgentPlacement, AgentStatus, BlockedReason, CrowdDef};
pub use agent::{CrowdStats, HostAnswer, HostProbe, HostSample, Movement};
pub use hosted::{HostOrder, HostPath, HostReport};
pub use saving::AgentAdjustment;
pub use targets::NavTargetDef;

pub(crate) use agent::{Agent, Goal, Journey, Knockback, Place, check_speed, check_yaw};
pub(crate) use clock::{Clock, Time};
pub(crate) use context::StepContext;
pub(crate) use dormancy::are_all_dormant;
pub(crate) use plane::is_sane;
pub(crate) use saving::{SolverState, check_stored, stored};
pub(crate) use step::{Chunk, EVENT_RARITY, PreparePass};
pub(crate) use targets::Targets;

use crate::Result;
use crate::arena::Arena;
use crate::id::{Id, define_id};
use avoidance::Neighbours;
use routing::PathQueue;

define_id!(
    /// Names an agent. A nav enemy is an agent with a state machine, and has the same kind of id.
    AgentId,
    "agent"
);

define_id!(
    /// Names something that agents can follow and enemies can attack, such as a player.
    NavTargetId,
    "nav target"
);

/// Every agent and target of a world.
#[derive(Default)]
pub(crate) struct Crowd {
    pub def: CrowdDef,
    ids: Arena<AgentId, ()>,
    /// The agents by slot, in an array of their own so that it can be split among threads.
    pub agents: Vec<Option<Agent>>,
    /// For each slot, whether steps may skip it. This is only a cache, and whatever changes an agent clears
    /// its flag.
    pub dormant: Vec<bool>,
    pub targets: Targets,
    pub clock: Clock,
    /// What has happened in the step under way.
    pub events: Vec<(AgentId, AgentEvent)>,
    path_queue: PathQueue,
    /// The agents that a load has just moved.
    displaced: Vec<saving::Displaced>,
    neighbours: Neighbours,
    /// Whether any dormant agent has stood on ground colliders, which may change under it.
    watches_ground: bool,
    outputs: Vec<step::ChunkOutput>,
    /// Working memory for the waiting probes: when each was asked, its agent's slot, and its channel.
    waiting_probes: Vec<(Time, u32, usize)>,
}

impl Crowd {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// The id of every agent, in the order of their indices.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.ids.iter().map(|(id, ())| id)
    }

    pub fn contains(&self, id: AgentId) -> bool {
        self.ids.contains(id)
    }

    pub fn stats(&self) -> CrowdStats {
        self.path_queue.stats
    }

    /// Adds an agent that is on no mesh yet. The caller has checked the arguments.
    pub fn add(&mut self, def: AgentDef, placement: &AgentPlacement) -> AgentId {
        let id = self.ids.insert(());
        let mut agent = Agent::new(
            id,
            def,
            Place::of(placement.movement),
            placement.position,
            plane::facing_of(placement.yaw),
        );
        agent.mark_changed(&self.clock);
        self.targets.allow_for(&def);
        put_in_slot(&mut self.agents, id.index(), agent);
        self.dormant.resize(self.agents.len(), false);
        self.dormant[id.index()] = false;
        id
    }

    pub fn remove(&mut self, id: AgentId) -> Result<()> {
        self.ids.remove(id)?;
        self.agents[id.index()] = None;
        self.dormant[id.index()] = false;
        Ok(())
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Result<&Agent> {
        self.ids.get(id)?;
        Ok(self.agents[id.index()].as_ref().expect("a live id has an agent"))
    }

    /// Borrows an agent and marks it as changed, so that the next poses include it.
    #[inline]
    pub fn get_mut(&mut self, id: AgentId) -> Result<&mut Agent> {
        self.ids.get(id)?;
        let agent = self.agents[id.index()].as_mut().expect("a live id has an agent");
        agent.mark_changed(&self.clock);
        self.dormant[id.index()] = false;
        Ok(agent)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Agent> + Clone {
        self.agents.iter().flatten()
    }
}

/// Stores a value, growing the array by an eighth: doubling would waste too much on elements this large.
pub(crate) fn put_in_slot<T>(slots: &mut Vec<Option<T>>, index: usize, value: T) {
    if index >= slots.capacity() {
        slots.reserve_exact(index + index / 8 + 1 - slots.len());
    }
    if index >= slots.len() {
        slots.resize_with(index + 1, || None);
    }
    slots[index] = Some(value);
}
