//! The ground that an area attack covers.

use glam::Vec3;

use super::body::{Body, excess};
use super::cone::is_in_cone;
use crate::crowd::Agent;
use crate::crowd::plane::{flat, flat_distance, level};
use crate::nav_enemy::{AttackDef, AttackKind, AttackShape};

/// The ground that an attack will hit. It is fixed at the start of the wind-up, so that the game can draw it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AttackArea {
    /// The area's shape. If it is `Single`, the attack has no area, and the other fields are zero.
    pub shape: AttackShape,
    /// The centre of a circle, or the start of a cone or a line, in metres.
    pub origin: Vec3,
    /// The horizontal unit vector from the enemy towards its target.
    pub direction: Vec3,
    /// The radius of a circle, or the length of a cone or a line, in metres.
    pub size: f32,
    /// The whole width of a cone, in degrees.
    pub angle: f32,
    /// The width of a line, in metres.
    pub width: f32,
}

impl AttackArea {
    pub(crate) fn of(attack: &AttackDef, agent: &Agent, aim: Vec3) -> Self {
        if attack.shape == AttackShape::Single {
            return Self::default();
        }
        let is_thrown = attack.shape == AttackShape::Circle && attack.kind == AttackKind::Ranged;
        let (origin, own_bulk) = match is_thrown {
            true => (aim, 0.0),
            false => (agent.feet(), excess(agent.def.radius)),
        };
        Self {
            shape: attack.shape,
            origin,
            direction: level(flat(aim - agent.feet()).normalize_or(agent.facing)),
            size: attack.area_size + own_bulk,
            angle: attack.angle,
            width: attack.area_width,
        }
    }

    pub(crate) fn origin_mut(&mut self) -> Option<&mut Vec3> {
        (self.shape != AttackShape::Single).then_some(&mut self.origin)
    }

    /// The centre of a circle, or the far end of a cone or a line.
    pub(crate) fn end(&self) -> Vec3 {
        match self.shape {
            AttackShape::Circle => self.origin,
            _ => self.origin + self.direction * self.size,
        }
    }

    /// Whether the area covers a part of a body, as seen from above.
    pub(crate) fn covers(&self, body: Body) -> bool {
        let nearest = body.nearest(self.origin);
        let along = (nearest - self.origin).dot(self.direction).clamp(0.0, self.size);
        let nearest_to_axis = body.nearest(self.origin + self.direction * along);
        [nearest, nearest_to_axis]
            .into_iter()
            .any(|point| self.contains(point))
    }

    fn contains(&self, point: Vec3) -> bool {
        let (offset, axis) = (point - self.origin, flat(self.direction));
        let is_near = flat_distance(self.origin, point) <= self.size;
        match self.shape {
            AttackShape::Single => false,
            AttackShape::Circle => is_near,
            AttackShape::Cone => is_near && is_in_cone(axis, offset, self.angle),
            AttackShape::Line => {
                (0.0..=self.size).contains(&axis.dot(flat(offset)))
                    && axis.perp_dot(flat(offset)).abs() <= 0.5 * self.width
            }
        }
    }
}
