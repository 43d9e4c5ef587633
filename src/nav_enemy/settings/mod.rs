//! The settings of enemies and of their attacks.

mod attack;
mod enemy;

pub use attack::{AttackDef, AttackKind, AttackMotion, AttackShape};
pub use enemy::{NavEnemyDef, Temperament};

pub(crate) use enemy::{ALL_ROUND, check_duration};
