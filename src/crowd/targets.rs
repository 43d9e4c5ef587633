//! What agents follow and enemies attack.

use glam::{Vec2, Vec3};

use super::agent::{Agent, Place};
use super::ground_snap::TARGET_SNAP_MARGIN;
use super::plane::{flat, greater, lesser};
use super::{AgentDef, AgentId, NavTargetId};
use crate::arena::Arena;
use crate::id::Id;
use crate::limits::{MAX_AGENT_SIZE, MAX_ATTACKER_LIMIT, MAX_THREAT};
use crate::navmesh::{AreaMask, Location, MeshId, NavMeshes};
use crate::senses::Team;
use crate::settings::settings;
use crate::spatial::ColliderId;
use crate::{Result, check};

/// Something that agents can follow and nav enemies can attack. The default is a player at the origin.
#[settings(component = NavTarget, public_fields, also_check = Self::check_position)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavTargetDef {
    /// Where the target's feet are.
    #[data]
    pub position: Vec3,

    /// How far above the target's feet the point is that enemies must see. On a lower target, they must see
    /// its top.
    #[setting(default = 1.0, range = -MAX_AGENT_SIZE..=MAX_AGENT_SIZE, unit = "metres")]
    #[inspector(min = 0)]
    pub sight_height: f32,

    /// The target's team, from 0 to 31. By default, the enemies of all other teams attack it.
    #[setting(default = Team::PLAYERS)]
    #[inspector(property = EffectiveTeam, note = "Beside a Nav Enemy, that one's team counts instead.")]
    pub team: Team,

    /// Whether enemies notice the target, and go on chasing it.
    #[setting(default = true)]
    #[inspector(hidden)]
    pub enabled: bool,

    /// The agent or enemy whose position and radius the target takes. The target is disabled when that has gone.
    #[data]
    pub agent: Option<AgentId>,

    /// One of the target's colliders. That collider's owner never hides the target from sight.
    #[data]
    pub collider: Option<ColliderId>,

    /// How far the target's body reaches to each side. What it has beyond 0.5 m is added to enemies' ranges.
    #[setting(default = 0.0, range = 0.0..=MAX_AGENT_SIZE, unit = "metres")]
    #[inspector(hidden)]
    pub radius: f32,

    /// How far the target's body reaches above its feet. Enemies strike it at any height up to this. Zero means
    /// that the height is not known.
    #[setting(default = 0.0, range = 0.0..=MAX_AGENT_SIZE, unit = "metres")]
    #[inspector(hidden)]
    pub height: f32,

    /// Whether the target's body is its collider, as for a wall or a building. If not, the body is an upright
    /// capsule with the target's radius and height.
    #[setting(default = false)]
    #[inspector(hidden)]
    pub collider_is_body: bool,

    /// How much enemies prefer the target to others, however near those are. It counts as a threat that never
    /// fades, in the units of damage.
    #[setting(default = 0.0, range = -MAX_THREAT..=MAX_THREAT, unitless)]
    pub priority: f32,

    /// Whether the target is hidden. Enemies do not notice it, and those that are after it lose it as if it were out
    /// of sight. Area attacks still hit it.
    #[setting(default = false)]
    pub hidden: bool,

    /// How many enemies may attack the target at once. The others wait their turn round it. Zero means no limit.
    #[setting(default = 0, range = 0..=MAX_ATTACKER_LIMIT, unitless)]
    pub max_attackers: u32,
}

impl NavTargetDef {
    /// A player at a position.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    /// The point that enemies must see.
    pub(crate) fn sight_point(&self) -> Vec3 {
        let top = if self.height > 0.0 { self.height } else { f32::MAX };
        self.position + Vec3::Y * lesser(self.sight_height, top)
    }

    /// The point between the target's feet and its top that is nearest to another.
    #[inline]
    pub(crate) fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let feet = self.position;
        feet.with_y(lesser(greater(point.y, feet.y), feet.y + self.height))
    }

    /// The point of the target's body, an upright cylinder, that is nearest to another.
    #[inline]
    pub(crate) fn nearest_in_body(&self, point: Vec3) -> Vec3 {
        let sideways = flat(point - self.position).clamp_length_max(self.radius);
        self.nearest_on_axis(point) + Vec3::new(sideways.x, 0.0, sideways.y)
    }

    fn check_position(&self) -> Result<()> {
        check::position("position", self.position)
    }
}

#[derive(Default)]
pub(crate) struct Targets {
    pub all: Arena<NavTargetId, NavTargetDef>,
    /// The largest radius and height that any agent has had, which bound the search that snaps a target to a
    /// mesh.
    pub(super) largest_agent: Vec2,
    /// For each mesh, its nearest point to each target. Every step finds them again.
    nearest: Vec<Vec<Option<Location>>>,
}

impl Targets {
    pub fn allow_for(&mut self, def: &AgentDef) {
        self.largest_agent.x = greater(self.largest_agent.x, def.radius);
        self.largest_agent.y = greater(self.largest_agent.y, def.height);
    }

    pub fn refresh(&mut self, agents: &[Option<Agent>], meshes: &NavMeshes) {
        let agent_of = |target: &NavTargetDef| {
            let id = target.agent?;
            agents.get(id.index())?.as_ref().filter(|agent| agent.id == id)
        };
        for (_, target) in self.all.iter_mut().filter(|(_, target)| target.agent.is_some()) {
            match agent_of(target) {
                Some(agent) => (target.position, target.radius) = (agent.feet(), agent.def.radius),
                None => (target.enabled, target.agent) = (false, None),
            }
        }
        let (sideways, vertical) = (self.largest_agent.x + TARGET_SNAP_MARGIN, self.largest_agent.y);
        for (mesh_id, mesh) in meshes.iter() {
            if self.nearest.len() <= mesh_id.index() {
                self.nearest.resize_with(mesh_id.index() + 1, Vec::new);
            }
            let nearest = &mut self.nearest[mesh_id.index()];
            nearest.resize(self.all.slot_count(), None);
            for (id, target) in self.all.iter() {
                let (sideways, vertical) = (sideways + target.radius, greater(vertical, target.height));
                nearest[id.index()] = match agent_of(target).map(|agent| (&agent.place, agent.location)) {
                    Some((&Place::OnMesh(own), location)) if own == mesh_id => Some(location),
                    _ => mesh.snap_within(target.position, sideways, vertical, AreaMask::ALL),
                };
            }
        }
    }

    /// The point of a mesh that is nearest to a live target, if there is one close by.
    #[inline]
    pub fn nearest_point(&self, target: NavTargetId, mesh: MeshId) -> Option<Location> {
        *self.nearest.get(mesh.index())?.get(target.index())?
    }
}
