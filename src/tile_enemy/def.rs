//! The settings of boards, targets and enemies.

use serde::{Deserialize, Serialize};

use super::{EnemyState, ONE_TURN};
use crate::grid::{CellArea, MovementClasses, Range, StepRules};
use crate::limits::{
    MAX_ACTION_COST, MAX_AREA_RADIUS, MAX_MAP_SIDE, MAX_TILE_SPEED, MAX_TURNS, MIN_ACTION_COST,
};
use crate::senses::Team;
use crate::{Result, check};

/// The settings of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardDef {
    /// The cells of its map.
    pub area: CellArea,
    /// How actors step.
    pub rules: StepRules,
    /// An enemy's path stays this near its goal on both axes, or farther if the enemy is over half as far.
    /// It keeps a goal that cannot be reached from costing a search of the whole map.
    pub search_range: i32,
}

impl BoardDef {
    /// The default settings for an area.
    pub fn new(area: CellArea) -> Self {
        Self {
            area,
            rules: StepRules::default(),
            search_range: 128,
        }
    }
}

pub(super) fn check_search_range(search_range: i32) -> Result<()> {
    check::within("search_range", search_range, 1..=MAX_MAP_SIDE)
}

/// The settings of an actor that the game moves, such as the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTargetDef {
    /// Its side.
    pub team: Team,
    /// Its movement classes.
    pub movement: MovementClasses,
}

impl Default for TileTargetDef {
    fn default() -> Self {
        Self {
            team: Team::PLAYERS,
            movement: MovementClasses::WALK,
        }
    }
}

/// What an enemy does while it knows of no target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u32)]
pub enum IdleStrategy {
    /// It stands and watches.
    Wait = 0,
    /// It takes random steps near the tile on which it was placed.
    Wander = 1,
    /// It walks its route from waypoint to waypoint, and round again.
    Patrol = 2,
    /// It sees nothing until a noise, damage or a shout wakes it.
    Sleep = 3,
}

/// What an enemy does about a target that it cannot attack yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u32)]
pub enum ChaseStrategy {
    /// It takes a cheapest path.
    Direct = 0,
    /// It never moves.
    Hold = 1,
    /// It comes no nearer than its preferred distance, and backs away when it can.
    KeepDistance = 2,
    /// It runs away, and attacks only when it is cornered.
    Flee = 3,
}

impl ChaseStrategy {
    /// Whether it goes to a tile that it remembers.
    #[inline]
    pub(super) fn investigates(self) -> bool {
        matches!(self, Self::Direct | Self::KeepDistance)
    }
}

/// How an enemy attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u32)]
pub enum AttackStrategy {
    /// Along a clear line whose corners could be stepped round.
    Melee = 0,
    /// Along a clear line.
    Ranged = 1,
    /// It announces the tiles round its target, and strikes whoever is on them a turn later.
    Area = 2,
}

/// The settings of an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileEnemyDef {
    /// Its side.
    pub team: Team,
    /// Its movement classes.
    pub movement: MovementClasses,
    /// How far it sees.
    pub detection: Range,
    /// How far it attacks.
    pub attack_range: Range,
    /// At 100 it acts once a turn, at 200 twice, and at 50 every other turn.
    pub speed: i32,
    /// What a step costs it, where 100 is one action.
    pub move_cost: i32,
    /// What an attack costs it, where 100 is one action.
    pub attack_cost: i32,
    /// For how many of its turns a path to an unseen target may get no cheaper before it gives up.
    pub patience: i32,
    /// Its behaviour when idle.
    pub idle: IdleStrategy,
    /// Its behaviour when chasing.
    pub chase: ChaseStrategy,
    /// Its behaviour when attacking.
    pub attack: AttackStrategy,
    /// How far it wanders from where it was placed, on each axis.
    pub wander_radius: i32,
    /// The distance that it keeps, measured as its attack range is.
    pub preferred_distance: i32,
    /// How far its area attack reaches from the centre, measured as its attack range is.
    pub area_radius: i32,
    /// The turns that it waits between attacks.
    pub cooldown: i32,
    /// How far its team hears it call when it notices a target. At zero it is silent.
    pub shout_range: i32,
    /// The [bits](EnemyState::bit) of the states whose behaviour is the host's.
    pub host_states: u32,
}

impl Default for TileEnemyDef {
    fn default() -> Self {
        Self {
            team: Team::MONSTERS,
            movement: MovementClasses::WALK,
            detection: Range::square(10),
            attack_range: Range::square(1),
            speed: 100,
            move_cost: ONE_TURN,
            attack_cost: ONE_TURN,
            patience: 5,
            idle: IdleStrategy::Wait,
            chase: ChaseStrategy::Direct,
            attack: AttackStrategy::Melee,
            wander_radius: 4,
            preferred_distance: 3,
            area_radius: 1,
            cooldown: 0,
            shout_range: 0,
            host_states: 0,
        }
    }
}

impl TileEnemyDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.detection.check("detection_range")?;
        self.attack_range.check("attack_range")?;
        check::within("speed", self.speed, 1..=MAX_TILE_SPEED)?;
        check::within("move_cost", self.move_cost, MIN_ACTION_COST..=MAX_ACTION_COST)?;
        check::within("attack_cost", self.attack_cost, MIN_ACTION_COST..=MAX_ACTION_COST)?;
        check::within("patience", self.patience, 1..=MAX_TURNS)?;
        check::within("wander_radius", self.wander_radius, 0..=i32::MAX)?;
        check::within("preferred_distance", self.preferred_distance, 0..=i32::MAX)?;
        check::within("area_radius", self.area_radius, 0..=MAX_AREA_RADIUS)?;
        check::within("cooldown", self.cooldown, 0..=MAX_TURNS)?;
        check::within("shout_range", self.shout_range, 0..=i32::MAX)
    }

    #[inline]
    pub(super) fn is_hosted(&self, state: EnemyState) -> bool {
        self.host_states & state.bit() != 0
    }

    /// Whether anything says what this enemy does in a state.
    pub(super) fn has_behaviour(&self, state: EnemyState) -> bool {
        state.is_built_in() || self.is_hosted(state)
    }
}
