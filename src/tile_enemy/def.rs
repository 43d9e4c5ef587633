//! The settings of boards, targets and enemies.

use super::{EnemyState, ONE_TURN};
use crate::grid::{CellArea, MovementClasses, Range, RangeShape, StepRules};
use crate::limits::{
    MAX_ACTION_COST, MAX_AREA_RADIUS, MAX_MAP_SIDE, MAX_MOVE_POINTS, MAX_TILE_SPEED, MAX_TURNS,
    MIN_ACTION_COST,
};
use crate::senses::Team;
use crate::settings::{Word, settings};

/// The settings of a board. The default has an empty area.
#[settings(component = TileBoard)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardDef {
    /// The cells of the board's map.
    #[data]
    pub area: CellArea,

    /// How actors step.
    #[nested]
    pub rules: StepRules,

    /// How far from its goal an enemy's path may stray on each axis. This grows for an enemy that is over
    /// half as far away. The limit spares a search of the whole map for a goal that cannot be reached.
    #[setting(default = 128, range = 1..=MAX_MAP_SIDE, unit = "tiles")]
    #[inspector(group = "Steps", slider)]
    pub search_range: i32,
}

impl BoardDef {
    /// The default settings for an area.
    pub fn new(area: CellArea) -> Self {
        Self {
            area,
            ..Self::default()
        }
    }
}

/// The settings of an actor that the game moves, such as the player.
#[settings(component = TileTarget)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTargetDef {
    /// The target's team, from 0 to 31. By default, the enemies of all other teams hunt it.
    #[setting(default = Team::PLAYERS)]
    #[inspector(group = "Target")]
    pub team: Team,

    /// The target's movement classes, which say what tiles it may enter.
    #[setting(default = MovementClasses::WALK | MovementClasses::OPEN_DOORS)]
    #[inspector(hidden, property = Movement)]
    pub movement: MovementClasses,

    /// How far the target may walk in one turn. Each step uses up its tile's cost. At zero there is no limit.
    #[setting(default = 0, range = 0..=MAX_MOVE_POINTS, unit = "plain tiles")]
    #[inspector(group = "Target")]
    pub move_points: i32,
}

/// What an enemy does while it knows of no target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum IdleStrategy {
    /// The enemy stands and watches.
    Wait = 0,
    /// The enemy takes random steps near the tile on which it was placed.
    Wander = 1,
    /// The enemy walks its route from waypoint to waypoint, and round again.
    Patrol = 2,
    /// The enemy sees nothing until a noise, damage or a shout wakes it.
    Sleep = 3,
}

/// What an enemy does about a target that it cannot attack yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum ChaseStrategy {
    /// The enemy takes a cheapest path.
    Direct = 0,
    /// The enemy never moves.
    Hold = 1,
    /// The enemy comes no nearer than its preferred distance, and backs away when it can.
    KeepDistance = 2,
    /// The enemy runs away, and attacks only when it is cornered.
    Flee = 3,
}

impl ChaseStrategy {
    /// Whether an enemy with this strategy goes to a tile that it remembers.
    #[inline]
    pub(super) fn investigates(self) -> bool {
        matches!(self, Self::Direct | Self::KeepDistance)
    }
}

/// How an enemy attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum AttackStrategy {
    /// Along a clear line whose corners could be stepped round. On a board without diagonals, its range is
    /// always a `Diamond`.
    Melee = 0,
    /// Along a clear line.
    Ranged = 1,
    /// The enemy announces some tiles, and strikes whoever is on them a turn later.
    Area = 2,
}

/// Which tiles an area attack strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum AreaPattern {
    /// The tiles round the target.
    RoundTarget = 0,
    /// The tiles round the attacker.
    RoundAttacker = 1,
    /// A line from the attacker through the target.
    Line = 2,
    /// A cone of 90 degrees from the attacker towards the target.
    Cone = 3,
}

impl AreaPattern {
    pub(super) fn starts_at_attacker(self) -> bool {
        self != Self::RoundTarget
    }
}

/// The settings of a tile enemy.
#[settings(component = TileEnemy)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileEnemyDef {
    /// The enemy's team, from 0 to 31. By default it hunts all others, so an ally is on the players' team, 0.
    #[setting(default = Team::MONSTERS)]
    #[inspector(group = "Senses")]
    pub team: Team,

    /// The enemy's movement classes, which say what tiles it may enter.
    #[setting(default = MovementClasses::WALK)]
    #[inspector(hidden, property = Movement)]
    pub movement: MovementClasses,

    /// How far the enemy sees.
    #[setting(part = radius: i32, name = detection_range, default = 10, range = 0..=i32::MAX, unit = "tiles")]
    #[inspector(group = "Senses")]
    /// How the detection range is measured: as a `Square`, a `Diamond` or `Round`.
    #[setting(part = shape: RangeShape, name = detection_shape, default = RangeShape::Square)]
    #[inspector(group = "Senses")]
    pub detection: Range,

    /// How far the enemy attacks.
    #[setting(part = radius: i32, name = attack_range, default = 1, range = 0..=i32::MAX, unit = "tiles")]
    #[inspector(group = "Attack")]
    /// How the attack range, the preferred distance and the area radius are measured. A `Square` of 1 is the
    /// eight neighbours.
    #[setting(part = shape: RangeShape, name = attack_shape, default = RangeShape::Square)]
    #[inspector(group = "Attack")]
    pub attack_range: Range,

    /// How often the enemy acts: at 100 once a turn, at 200 twice, and at 50 every other turn.
    #[setting(default = 100, range = 1..=MAX_TILE_SPEED, unitless)]
    #[inspector(group = "Turns", slider)]
    pub speed: i32,

    /// How much of an action a step costs the enemy. The step takes cost / speed turns.
    #[setting(default = ONE_TURN, range = MIN_ACTION_COST..=MAX_ACTION_COST, unit = "percent")]
    #[inspector(group = "Turns", slider)]
    pub move_cost: i32,

    /// How much of an action an attack costs the enemy. The attack takes cost / speed turns.
    #[setting(default = ONE_TURN, range = MIN_ACTION_COST..=MAX_ACTION_COST, unit = "percent")]
    #[inspector(group = "Turns", slider)]
    pub attack_cost: i32,

    /// For how long the path to an unseen target's tile may get no cheaper before the enemy forgets it.
    #[setting(default = 5, range = 1..=MAX_TURNS, unit = "the enemy's own turns")]
    #[inspector(group = "Chase")]
    pub patience: i32,

    /// What the enemy does while it knows of no target.
    #[setting(default = IdleStrategy::Wait)]
    #[inspector(group = "Idle")]
    pub idle: IdleStrategy,

    /// What the enemy does about a target that it cannot attack yet.
    #[setting(default = ChaseStrategy::Direct)]
    #[inspector(group = "Chase")]
    pub chase: ChaseStrategy,

    /// How the enemy attacks. `Area` announces its tiles a turn ahead.
    #[setting(default = AttackStrategy::Melee)]
    #[inspector(group = "Attack")]
    pub attack: AttackStrategy,

    /// How far an enemy with `Wander` goes on each axis from where it was placed.
    #[setting(default = 4, range = 0..=i32::MAX, unit = "tiles")]
    #[inspector(group = "Idle")]
    pub wander_radius: i32,

    /// How far an enemy with `KeepDistance` stays from its target.
    #[setting(default = 3, range = 0..=i32::MAX, unit = "tiles")]
    #[inspector(group = "Chase")]
    pub preferred_distance: i32,

    /// How far an `Area` attack reaches from its centre.
    #[setting(default = 1, range = 0..=MAX_AREA_RADIUS, unit = "tiles")]
    #[inspector(group = "Attack", slider)]
    pub area_radius: i32,

    /// How long the enemy waits between attacks.
    #[setting(default = 0, range = 0..=MAX_TURNS, unit = "turns")]
    #[inspector(group = "Attack")]
    pub cooldown: i32,

    /// How far the enemy's team hears it call on noticing a target. Those who hear go to the target's tile.
    /// At zero it is silent.
    #[setting(default = 0, range = 0..=i32::MAX, unit = "tiles")]
    #[inspector(group = "Senses")]
    pub shout_range: i32,

    /// The [bits](EnemyState::bit) of the states whose behaviour is the host's.
    #[setting(default = 0, state_mask, rust_only)]
    pub host_states: u32,

    /// Which tiles an `Area` attack strikes: `RoundTarget`, `RoundAttacker`, a `Line` or a `Cone`. The last
    /// three reach as far as the area radius or the attack range, whichever is more.
    #[setting(default = AreaPattern::RoundTarget)]
    #[inspector(group = "Attack")]
    pub area_pattern: AreaPattern,

    /// How far the enemy may walk before it attacks, in a turn of its team or its own. Each step uses up its
    /// tile's cost, and plain floor costs 1. The board's ordinary turns go by speed instead.
    #[setting(default = 4, range = 1..=MAX_MOVE_POINTS, unitless)]
    #[inspector(group = "Turns")]
    pub move_points: i32,
}

impl TileEnemyDef {
    /// The settings that an enemy has in common with a target.
    pub(super) fn body(&self) -> TileTargetDef {
        let mut body = TileTargetDef::default();
        (body.team, body.movement) = (self.team, self.movement);
        body
    }

    /// Whether the enemy is asleep while it is in a state.
    #[inline]
    pub(super) fn sleeps_in(&self, state: EnemyState) -> bool {
        state == EnemyState::IDLE && self.idle == IdleStrategy::Sleep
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
