//! The settings of agents and nav enemies, and where they start.

use crate::crowd::{AgentDef, AgentPlacement, Movement};
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::out;
use crate::ffi::status::{Outcome, guard};
use crate::ffi::{Code, Flag, FoewiseVec3, Handle, Status};
use crate::nav_enemy::{NavEnemyDef, Temperament};
use crate::navmesh::MeshId;
use crate::senses::Team;

/// The body of an agent or a nav enemy, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseAgentDef {
    /// How far it keeps other agents from its centre. The mesh's own radius keeps it from walls.
    pub radius: f32,
    /// Agents that are further apart in height ignore each other.
    pub height: f32,
    /// Its top speed. An enemy uses its walk and run speeds instead.
    pub speed: f32,
    /// How fast its velocity changes, in metres a second squared.
    pub acceleration: f32,
    /// How fast its facing turns, in degrees a second. This does not limit the direction of travel.
    pub turn_speed: f32,
    /// It has arrived when this much of the path is left. Enemies do not use it.
    pub stopping_distance: f32,
    /// From 0 to 99. As in Unity, an agent pushes through those with a higher number.
    pub priority: u32,
    /// Whether it avoids other agents, and they it.
    pub avoidance: Flag,
    /// The areas that it may enter, one bit each.
    pub area_mask: u32,
    /// The layers of the terrain, mesh and box colliders that it stands on, where one is near the navmesh.
    pub ground_layers: u32,
}

impl From<AgentDef> for FoewiseAgentDef {
    fn from(def: AgentDef) -> Self {
        Self {
            radius: def.radius,
            height: def.height,
            speed: def.speed,
            acceleration: def.acceleration,
            turn_speed: def.turn_speed,
            stopping_distance: def.stopping_distance,
            priority: def.priority,
            avoidance: def.avoidance.into(),
            area_mask: def.area_mask,
            ground_layers: def.ground_layers,
        }
    }
}

impl FoewiseAgentDef {
    pub(super) fn decode(&self) -> AgentDef {
        AgentDef {
            radius: self.radius,
            height: self.height,
            speed: self.speed,
            acceleration: self.acceleration,
            turn_speed: self.turn_speed,
            stopping_distance: self.stopping_distance,
            priority: self.priority,
            avoidance: self.avoidance.into(),
            area_mask: self.area_mask,
            ground_layers: self.ground_layers,
        }
    }
}

/// How a nav enemy behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseNavEnemyDef {
    /// Its speed while it wanders or patrols.
    pub walk_speed: f32,
    /// Its speed while it chases, flees, searches or returns.
    pub run_speed: f32,
    /// The least distance that it draws for a wander point.
    pub min_wander_distance: f32,
    /// The greatest distance that it draws for a wander point. At zero it does not wander.
    pub max_wander_distance: f32,
    /// The shortest wait while Idle.
    pub min_wander_wait_time: f32,
    /// The longest wait while Idle.
    pub max_wander_wait_time: f32,
    /// It notices a target that is nearer than this.
    pub detect_distance: f32,
    /// It attacks a target that is nearer than this.
    pub attack_distance: f32,
    /// It attacks only a target within half of this angle of its facing.
    pub field_of_view: f32,
    /// The seconds between attacks.
    pub attack_rate: f32,
    /// What its attack events carry.
    pub damage: f32,
    /// The seconds from the start of an attack until it lands, when range, line and angle are checked again.
    pub wind_up: f32,
    /// Its side.
    pub team: u32,
    /// How it takes to being approached or hurt.
    pub temperament: Code<Temperament>,
    /// How far it runs at a time when it flees.
    pub flee_distance: f32,
    /// It gives up a chase this far from its home, and returns. At zero there is no leash.
    pub leash_distance: f32,
    /// It notices only a target within half of this angle of its facing.
    pub sight_angle: f32,
    /// The layers of the colliders that block its sight.
    pub sight_blockers: u32,
    /// How far above its feet it sees from.
    pub eye_height: f32,
    /// It loses a target that has been hidden for this many seconds.
    pub sight_memory: f32,
    /// It hears a noise this many times as far as the noise's radius. At zero it is deaf.
    pub hearing: f32,
    /// How long it waits at the end of a search. At zero it does not search for a target that it has lost.
    pub search_time: f32,
}

impl From<NavEnemyDef> for FoewiseNavEnemyDef {
    fn from(def: NavEnemyDef) -> Self {
        Self {
            walk_speed: def.walk_speed,
            run_speed: def.run_speed,
            min_wander_distance: def.min_wander_distance,
            max_wander_distance: def.max_wander_distance,
            min_wander_wait_time: def.min_wander_wait_time,
            max_wander_wait_time: def.max_wander_wait_time,
            detect_distance: def.detect_distance,
            attack_distance: def.attack_distance,
            field_of_view: def.field_of_view,
            attack_rate: def.attack_rate,
            damage: def.damage,
            wind_up: def.wind_up,
            team: def.team.number(),
            temperament: Code::new(def.temperament as u32),
            flee_distance: def.flee_distance,
            leash_distance: def.leash_distance,
            sight_angle: def.sight_angle,
            sight_blockers: def.sight_blockers,
            eye_height: def.eye_height,
            sight_memory: def.sight_memory,
            hearing: def.hearing,
            search_time: def.search_time,
        }
    }
}

impl FoewiseNavEnemyDef {
    pub(super) fn decode(&self) -> Outcome<NavEnemyDef> {
        Ok(NavEnemyDef {
            walk_speed: self.walk_speed,
            run_speed: self.run_speed,
            min_wander_distance: self.min_wander_distance,
            max_wander_distance: self.max_wander_distance,
            min_wander_wait_time: self.min_wander_wait_time,
            max_wander_wait_time: self.max_wander_wait_time,
            detect_distance: self.detect_distance,
            attack_distance: self.attack_distance,
            field_of_view: self.field_of_view,
            attack_rate: self.attack_rate,
            damage: self.damage,
            wind_up: self.wind_up,
            team: Team::new(self.team)?,
            temperament: self.temperament.decode("temperament", Temperament::from_repr)?,
            flee_distance: self.flee_distance,
            leash_distance: self.leash_distance,
            sight_angle: self.sight_angle,
            sight_blockers: self.sight_blockers,
            eye_height: self.eye_height,
            sight_memory: self.sight_memory,
            hearing: self.hearing,
            search_time: self.search_time,
        })
    }
}

/// Where an agent starts or is warped to, and what moves it from there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseAgentPlacement {
    /// The mesh that it walks on. An agent that the host moves needs none.
    pub mesh: Handle<MeshId>,
    /// Its feet. It snaps to a mesh that is within its height of this point.
    pub position: FoewiseVec3,
    /// Its facing, in degrees clockwise from +Z.
    pub yaw: f32,
    /// Whether the host moves it, as with Unity's `NavMeshAgent`.
    pub moved_by_host: Flag,
}

impl FoewiseAgentPlacement {
    pub(super) fn decode(&self, tag: WorldTag) -> Outcome<AgentPlacement> {
        let movement = if self.moved_by_host.into() {
            Movement::Host
        } else {
            Movement::Native(tag.id("mesh", self.mesh)?)
        };
        Ok(AgentPlacement {
            movement,
            position: self.position.into(),
            yaw: self.yaw,
        })
    }
}

/// Gives the default settings of an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_agent_def_default(out_def: *mut FoewiseAgentDef) -> Status {
    guard(|| {
        unsafe { out("out_def", out_def) }?.write(AgentDef::default().into());
        Ok(())
    })
}

/// Gives the default settings of a nav enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemy_def_default(out_def: *mut FoewiseNavEnemyDef) -> Status {
    guard(|| {
        unsafe { out("out_def", out_def) }?.write(NavEnemyDef::default().into());
        Ok(())
    })
}
