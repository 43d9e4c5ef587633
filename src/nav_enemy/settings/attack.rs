//! The settings of one attack.

use crate::limits::{MAX_AGENT_SPEED, MAX_ATTACK_WEIGHT, MAX_DURATION, MAX_LENGTH};
use crate::nav_enemy::NavEnemyDef;
use crate::settings::{Word, settings};
use crate::{Result, check};

/// What must lie clear between an enemy and its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum AttackKind {
    /// The attack needs open ground, with no wall, gap or floor in the way.
    Melee = 0,
    /// The attack needs a line of sight.
    Ranged = 1,
}

/// What an attack hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum AttackShape {
    /// The attack hits the one that it is aimed at.
    #[default]
    Single = 0,
    /// The attack hits every foe in a circle: round the enemy if it is melee, and else where the target stood.
    Circle = 1,
    /// The attack hits every foe in a cone that opens from the enemy towards where the target stood.
    Cone = 2,
    /// The attack hits every foe in a strip that leads from the enemy towards where the target stood.
    Line = 3,
}

/// How an enemy moves while it winds an attack up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum AttackMotion {
    /// The enemy keeps turning to its target. In melee, it also keeps up with one that was already moving away.
    Track = 0,
    /// The enemy stands, and keeps turning to its target.
    Turn = 1,
    /// The enemy neither moves nor turns.
    Stand = 2,
    /// The enemy dashes at its target, or along the area that it has announced.
    Lunge = 3,
}

/// One attack of a nav enemy. The default is the attack of an enemy with default settings.
#[settings(component = NavAttack, public_fields, also_check = Self::check_ranges)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackDef {
    /// Whether the enemy may use the attack. Switch attacks on and off for the phases of a boss.
    #[setting(default = true)]
    pub enabled: bool,

    /// What the attack needs. `Melee` needs open ground between the enemy and its target, and `Ranged` needs a
    /// line of sight.
    #[setting(default = AttackKind::Melee)]
    pub kind: AttackKind,

    /// The damage that each hit of the attack carries, in the game's own units.
    #[setting(default = 5.0, range = f32::MIN..=f32::MAX, unitless)]
    #[inspector(min = 0)]
    pub damage: f32,

    /// The least distance at which the enemy starts the attack.
    #[setting(default = 0.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "When")]
    pub min_range: f32,

    /// The distance within which the enemy starts the attack. It grows with bodies that are larger than the default.
    #[setting(default = 2.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "When")]
    pub max_range: f32,

    /// The whole width of the cone in which the enemy can make the attack. It is also the width of a `Cone` area.
    #[setting(default = 120.0, range = 0.0..=360.0, unit = "degrees")]
    #[inspector(group = "When", slider)]
    pub angle: f32,

    /// How often the enemy picks the attack, against the weights of the others that it could use. At zero, only a
    /// strategy uses it.
    #[setting(default = 1.0, range = 0.0..=MAX_ATTACK_WEIGHT, unitless)]
    #[inspector(group = "When")]
    pub weight: f32,

    /// The time from the start of the attack until it lands. Range, line and angle are then checked again.
    #[setting(default = 0.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Timing")]
    pub wind_up: f32,

    /// How long the enemy stands still after the attack has hit or missed.
    #[setting(default = 0.0, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Timing")]
    pub recovery: f32,

    /// The time from the start of the attack until the enemy may use this attack again.
    #[setting(default = 1.5, range = 0.0..=MAX_DURATION, unit = "seconds")]
    #[inspector(group = "Timing")]
    pub cooldown: f32,

    /// How the enemy moves during the wind-up. `Track` keeps up with a target that is running away, `Turn` only
    /// turns, `Stand` does neither, and `Lunge` dashes.
    #[setting(default = AttackMotion::Track)]
    #[inspector(group = "Movement")]
    pub motion: AttackMotion,

    /// The enemy's speed during a `Lunge`.
    #[setting(default = 8.0, range = 0.0..=MAX_AGENT_SPEED, unit = "metres a second")]
    #[inspector(group = "Movement")]
    pub lunge_speed: f32,

    /// The distance within which a `Single` attack hits when it lands, as after a lunge. At zero, the greatest
    /// range counts.
    #[setting(default = 0.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Movement")]
    pub hit_range: f32,

    /// What the attack hits: a `Single` target, or every foe in a `Circle`, a `Cone` or a `Line`.
    #[setting(default = AttackShape::Single)]
    #[inspector(group = "Area")]
    pub shape: AttackShape,

    /// The radius of a `Circle`, or the length of a `Cone` or a `Line`.
    #[setting(default = 3.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Area")]
    pub area_size: f32,

    /// The width of a `Line`.
    #[setting(default = 1.0, range = 0.0..=MAX_LENGTH, unit = "metres")]
    #[inspector(group = "Area")]
    pub area_width: f32,
}

impl AttackDef {
    /// Whether the built-in behaviour may pick the attack.
    #[inline]
    pub(crate) fn is_in_use(&self) -> bool {
        self.enabled && self.weight > 0.0
    }

    /// Whether the enemy keeps up with a running target in order to land the attack.
    #[inline]
    pub(crate) fn tracks(&self) -> bool {
        self.motion == AttackMotion::Track
            && self.kind == AttackKind::Melee
            && self.shape == AttackShape::Single
            && self.wind_up > 0.0
    }

    pub(crate) fn landing_range(&self) -> f32 {
        if self.hit_range > 0.0 {
            self.hit_range
        } else {
            self.max_range
        }
    }

    fn check_ranges(&self) -> Result<()> {
        check::within("min_range", self.min_range, 0.0..=self.max_range)
    }
}

impl NavEnemyDef {
    /// The one attack of an enemy that has been given no list of attacks.
    #[inline]
    pub fn basic_attack(&self) -> AttackDef {
        AttackDef {
            max_range: self.attack_distance,
            angle: self.field_of_view,
            cooldown: self.attack_rate,
            damage: self.damage,
            wind_up: self.wind_up,
            ..AttackDef::default()
        }
    }
}
