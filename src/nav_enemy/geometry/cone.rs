//! Fields of view.

use glam::{Vec2, Vec3};

use crate::crowd::Agent;
use crate::crowd::plane::{flat, split};
use crate::nav_enemy::settings::ALL_ROUND;

/// Whether a point is less than half of `degrees` from an agent's facing. The agent's own position counts as
/// within.
pub(crate) fn is_within_angle(agent: &Agent, point: Vec3, degrees: f32) -> bool {
    is_in_cone(agent.facing, point - agent.location.point, degrees)
}

pub(crate) fn is_in_cone(axis: Vec2, offset: Vec3, degrees: f32) -> bool {
    let (direction, distance) = split(flat(offset));
    distance == 0.0 || degrees >= ALL_ROUND || axis.dot(direction) > libm::cosf((0.5 * degrees).to_radians())
}
