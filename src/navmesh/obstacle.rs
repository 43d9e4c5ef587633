//! Obstacles, which cut every navmesh that they stand on.

use glam::{DVec3, Quat, Vec3};
use serde_repr::{Deserialize_repr, Serialize_repr};

use crate::id::define_id;
use crate::{Error, Result, check};

define_id!(
    /// Names an obstacle.
    ObstacleId,
    "obstacle"
);

/// The shape of an obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize_repr, Deserialize_repr, strum::FromRepr)]
#[repr(u32)]
pub enum ObstacleShape {
    /// A box.
    #[default]
    Box = 0,
    /// A cylinder along its own Y axis, whose diameter is the larger of its size's X and Z.
    Cylinder = 1,
}

/// The settings of an obstacle. Each mesh widens it by its own agent radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObstacleDef {
    /// The obstacle's shape.
    pub shape: ObstacleShape,
    /// The obstacle's centre, in metres.
    pub center: Vec3,
    /// The obstacle's rotation.
    pub rotation: Quat,
    /// The obstacle's full size along each of its own axes, in metres.
    pub size: Vec3,
    /// What breaking the obstacle costs an enemy that may break things, in metres of walking. At zero it cannot be
    /// broken.
    pub break_cost: f32,
}

impl Default for ObstacleDef {
    fn default() -> Self {
        Self::cuboid(Vec3::ZERO, Vec3::ONE)
    }
}

impl ObstacleDef {
    /// A box along the world's axes.
    pub fn cuboid(center: Vec3, size: Vec3) -> Self {
        Self {
            shape: ObstacleShape::Box,
            center,
            rotation: Quat::IDENTITY,
            size,
            break_cost: 0.0,
        }
    }

    /// An upright cylinder.
    pub fn cylinder(center: Vec3, radius: f32, height: f32) -> Self {
        Self {
            shape: ObstacleShape::Cylinder,
            ..Self::cuboid(center, Vec3::new(2.0 * radius, height, 2.0 * radius))
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::position("center", self.center)?;
        check::length("break_cost", self.break_cost)?;
        check_extent(self.rotation, self.size)
    }
}

pub(super) fn check_extent(rotation: Quat, size: Vec3) -> Result<()> {
    if !rotation.length_squared().is_normal() {
        return Err(Error::invalid("rotation", rotation, "finite and not zero"));
    }
    size.to_array()
        .into_iter()
        .try_for_each(|side| check::length("size", side))
}

/// An obstacle as the world stores it. The centre is where it would be had the origin never been shifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Obstacle {
    pub shape: ObstacleShape,
    pub center: DVec3,
    pub rotation: Quat,
    pub size: Vec3,
    pub break_cost: f32,
}

impl Obstacle {
    pub fn new(def: &ObstacleDef, shift: DVec3) -> Self {
        let ObstacleDef {
            shape,
            center,
            rotation,
            size,
            break_cost,
        } = *def;
        Self {
            shape,
            center: center.as_dvec3() - shift,
            rotation,
            size,
            break_cost,
        }
    }

    pub fn def(&self, shift: DVec3) -> ObstacleDef {
        let Self {
            shape,
            center,
            rotation,
            size,
            break_cost,
        } = *self;
        ObstacleDef {
            shape,
            center: (center + shift).as_vec3(),
            rotation,
            size,
            break_cost,
        }
    }
}
