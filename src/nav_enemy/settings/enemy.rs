//! The settings of a nav enemy.

use crate::limits::{MAX_AGENT_SIZE, MAX_AGENT_SPEED, MAX_COORDINATE, MAX_DURATION, MAX_LENGTH};
use crate::senses::Team;
use crate::settings::{Word, settings};
use crate::{Result, check};

pub(crate) const ALL_ROUND: f32 = 360.0;

/// How an enemy takes to being approached or hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum Temperament {
    /// The enemy attacks what it notices.
    Aggressive = 0,
    /// The enemy minds its own business, and flees when hurt.
    Passive = 1,
    /// The enemy flees from what it notices or hears, and when hurt.
    Timid = 2,
    /// The enemy minds its own business, and fights back when hurt.
    Defensive = 3,
}

/// How a nav enemy behaves. Its body is an `AgentDef`.
#[settings(component = NavEnemy, public_fields)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavEnemyDef {
    /// The enemy's speed while it wanders or patrols.
    #[setting(default = 1.0, range = 0.0..=MAX_AGENT_SPEED, unit = "metres a second")]
    #[inspector(group = "Behaviour")]
    pub walk_speed: f32,

    /// The enemy's speed while it chases, flees, searches or returns.
    #[setting(default = 4.0, range = 0.0..=MAX_AGENT_SPEED, unit = "metres a second")]
    #[inspector(group = "Behaviour")]
    pub run_speed: f32,

    /// The least distance to the enemy's next wander point. A lower maximum prevails.
    #[setting(default = 5.0, range = 0.0..=MAX_COORDINATE, unit = "metres")]
    #[inspector(group = "Wandering")]
    pub min_wander_distance: f32,

    /// The greatest distance to the enemy's next wander point. At zero it stands guard.
    #[setting(default = 10.0, range = 0.0..=MAX_COORDINATE, unit = "metres")]
    #[inspector(group = "Wandering")]
    pub max_wander_distance: f32,

    /// The enemy's shortest wait while Idle, as at a patrol point. A lower maximum prevails.
    #[setting(default = 1.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Wandering")]
    pub min_wander_wait_time: f32,

    /// The enemy's longest wait while Idle, as at a patrol point.
    #[setting(default = 5.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Wandering")]
    pub max_wander_wait_time: f32,

    /// The distance from its feet within which the enemy notices a target.
    #[setting(default = 5.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Senses")]
    pub detect_distance: f32,

    /// The distance from its feet within which the enemy attacks a target. It grows with bodies that are larger
    /// than the default.
    #[setting(default = 2.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Attack")]
    pub attack_distance: f32,

    /// The whole width of the cone in which the enemy can strike.
    #[setting(default = 120.0, range = 0.0..=ALL_ROUND, unit = "degrees")]
    #[inspector(group = "Attack", slider)]
    pub field_of_view: f32,

    /// The time from the start of one of the enemy's attacks to the next.
    #[setting(default = 1.5, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Attack")]
    pub attack_rate: f32,

    /// The damage that each of the enemy's hits carries, in the game's own units.
    #[setting(default = 5.0, range = f32::MIN..=f32::MAX, unitless)]
    #[inspector(
        group = "Attack",
        whole,
        min = 0,
        note = "The target's `IDamagable` receives it."
    )]
    pub damage: f32,

    /// The time from the start of an attack until it lands. Range, line and angle are then checked again.
    #[setting(default = 0.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(
        group = "Attack",
        note = "An animation event that calls `LandAttack` ends it sooner."
    )]
    pub wind_up: f32,

    /// The enemy's team, from 0 to 31. By default it attacks the targets of all others, and players are 0.
    #[setting(default = Team::MONSTERS)]
    #[inspector(group = "Behaviour")]
    pub team: Team,

    /// How the enemy takes to being approached or hurt. `Aggressive` attacks what it notices, `Passive` flees
    /// when hurt, `Timid` flees when approached, and `Defensive` fights back.
    #[setting(default = Temperament::Aggressive)]
    #[inspector(group = "Behaviour")]
    pub temperament: Temperament,

    /// How far the enemy runs at a time when it flees.
    #[setting(default = 10.0, range = 0.0..=MAX_COORDINATE, unit = "metres")]
    #[inspector(group = "Behaviour")]
    pub flee_distance: f32,

    /// How far from its home the enemy wanders, and chases before it gives up and returns. At zero there is
    /// no leash.
    #[setting(default = 0.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Wandering")]
    pub leash_distance: f32,

    /// The whole width of the cone in which the enemy notices targets.
    #[setting(default = ALL_ROUND, range = 0.0..=ALL_ROUND, unit = "degrees")]
    #[inspector(group = "Senses", slider)]
    pub sight_angle: f32,

    /// The mask of the layers whose colliders block the enemy's sight. With none, it notices through walls.
    #[setting(default = 0, layer_mask)]
    #[inspector(group = "Senses")]
    pub sight_blockers: u32,

    /// How far above its feet the enemy sees from.
    #[setting(default = 1.6, range = 0.0..=MAX_AGENT_SIZE, unit = "metres")]
    #[inspector(group = "Senses")]
    pub eye_height: f32,

    /// How long a target may stay hidden before the enemy loses it.
    #[setting(default = 1.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Senses")]
    pub sight_memory: f32,

    /// How far the enemy hears a noise. At zero it is deaf.
    #[setting(default = 1.0, range = 0.0..=MAX_LENGTH, unit = "multiples of the noise's radius")]
    #[inspector(group = "Senses")]
    pub hearing: f32,

    /// How long the enemy waits where it last knew a lost target to be. At zero it does not go there.
    #[setting(default = 0.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Senses")]
    pub search_time: f32,

    /// How long the enemy goes on chasing a target that it can no longer reach, as during a jump.
    #[setting(default = 2.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Senses")]
    pub reach_memory: f32,

    /// How long the threat of damage or a taunt takes to fade away.
    #[setting(default = 10.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Senses")]
    pub threat_memory: f32,

    /// The distance to which the enemy backs off from its target between attacks, as an archer does.
    #[setting(default = 0.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Attack")]
    pub keep_distance: f32,

    /// The mask of the layers whose colliders stop the enemy's shots. Obstacles and whatever blocks its sight stop
    /// them too, and characters never do.
    #[setting(default = u32::MAX, layer_mask)]
    #[inspector(group = "Attack")]
    pub shot_blockers: u32,

    /// Whether the enemy breaks through obstacles that have a break cost, where that is cheaper than going round.
    #[setting(default = false)]
    #[inspector(group = "Attack")]
    pub breaks_obstacles: bool,
}

impl Temperament {
    /// Whether the enemy fights those who hurt it.
    #[inline]
    pub(crate) fn fights(self) -> bool {
        matches!(self, Self::Aggressive | Self::Defensive)
    }
}

impl NavEnemyDef {
    /// The least and the greatest distance to a wander point.
    pub(crate) fn wander_distances(&self) -> (f32, f32) {
        span(self.min_wander_distance, self.max_wander_distance)
    }

    /// The shortest and the longest wait while Idle.
    pub(crate) fn wait_times(&self) -> (f32, f32) {
        span(self.min_wander_wait_time, self.max_wander_wait_time)
    }
}

/// A maximum prevails over its minimum, so that lowering the maximum alone is enough.
fn span(min: f32, max: f32) -> (f32, f32) {
    (if min > max { max } else { min }, max)
}

pub(crate) fn check_duration(name: &str, seconds: f32) -> Result<()> {
    check::within(name, seconds, 0.0..=MAX_DURATION)
}
