//! Bodies, lines and areas: the geometry of noticing and attacking.

mod area;
mod body;
mod cone;
mod line_of_attack;
mod target_index;

pub use area::AttackArea;

pub(crate) use body::{Body, excess, grown_range};
pub(crate) use cone::is_within_angle;
pub(crate) use line_of_attack::{Aim, LineTests};
pub(crate) use target_index::TargetIndex;
