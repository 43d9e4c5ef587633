//! Obstacles as solids: their nearest points, and the lines that they block.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMeshes, ObstacleDef, ObstacleId, ObstacleShape};
use crate::order::{greater, lesser};

impl NavMeshes {
    /// Every obstacle, in the order of their ids' indices.
    pub(crate) fn obstacle_defs(&self) -> impl Iterator<Item = (ObstacleId, ObstacleDef)> {
        let obstacles = self.obstacles.iter();
        obstacles.map(|(id, obstacle)| (id, obstacle.def(self.shift)))
    }

    /// The settings of an obstacle, unless it has been removed.
    pub(crate) fn find_obstacle(&self, id: ObstacleId) -> Option<ObstacleDef> {
        Some(self.obstacles.find(id)?.def(self.shift))
    }

    /// The obstacles that a segment meets, each with the part of the segment that is inside it, as fractions of
    /// its length.
    pub(crate) fn obstacles_along(
        &self,
        from: Vec3,
        to: Vec3,
    ) -> impl Iterator<Item = (ObstacleId, Range<f32>)> {
        let (middle, half_length) = (from.midpoint(to), 0.5 * from.distance(to));
        let is_near = move |obstacle: &ObstacleDef| {
            let reach = half_length + obstacle.size.max_element();
            obstacle.center.distance_squared(middle) <= reach * reach
        };
        self.obstacle_defs()
            .filter(move |(_, obstacle)| is_near(obstacle))
            .filter_map(move |(id, obstacle)| Some((id, obstacle.clip(from, to)?)))
    }
}

impl ObstacleDef {
    /// The point of the obstacle that is nearest to another, which is that point itself inside the obstacle.
    pub(crate) fn nearest_point(&self, point: Vec3) -> Vec3 {
        let (local, half) = (self.local(point), 0.5 * self.size);
        let mut nearest = local.clamp(-half, half);
        if self.shape == ObstacleShape::Cylinder {
            let sideways = local.xz().clamp_length_max(self.cylinder_radius());
            nearest = Vec3::new(sideways.x, nearest.y, sideways.y);
        }
        self.center + self.rotation.normalize() * nearest
    }

    /// The part of a segment that is inside the obstacle, as fractions of its length.
    fn clip(&self, from: Vec3, to: Vec3) -> Option<Range<f32>> {
        let (start, half) = (self.local(from), 0.5 * self.size);
        let way = self.local(to) - start;
        let slab = |axis: usize| clip_to_slab(start[axis], way[axis], half[axis]);
        let sideways = match self.shape {
            ObstacleShape::Box => overlap(slab(0)?, slab(2)?)?,
            ObstacleShape::Cylinder => clip_to_circle(start.xz(), way.xz(), self.cylinder_radius())?,
        };
        overlap(overlap(sideways, slab(1)?)?, 0.0..1.0)
    }

    pub(crate) fn cylinder_radius(&self) -> f32 {
        0.5 * greater(self.size.x, self.size.z)
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.normalize().conjugate() * (point - self.center)
    }
}

const WHOLE_LINE: Range<f32> = f32::NEG_INFINITY..f32::INFINITY;

/// The values of `t` for which `start + t * way` is within `half` of zero.
pub(crate) fn clip_to_slab(start: f32, way: f32, half: f32) -> Option<Range<f32>> {
    if way == 0.0 {
        return (start.abs() <= half).then_some(WHOLE_LINE);
    }
    let (one, other) = ((-half - start) / way, (half - start) / way);
    Some(lesser(one, other)..greater(one, other))
}

/// The values of `t` for which `start + t * way` is within `radius` of the origin.
pub(crate) fn clip_to_circle(start: Vec2, way: Vec2, radius: f32) -> Option<Range<f32>> {
    let way_squared = way.length_squared();
    if way_squared == 0.0 {
        return (start.length() <= radius).then_some(WHOLE_LINE);
    }
    let nearest = -start.dot(way) / way_squared;
    let depth_squared = radius * radius - (start + nearest * way).length_squared();
    let half = (depth_squared / way_squared).sqrt();
    (depth_squared >= 0.0).then_some(nearest - half..nearest + half)
}

pub(crate) fn overlap(one: Range<f32>, other: Range<f32>) -> Option<Range<f32>> {
    let (start, end) = (greater(one.start, other.start), lesser(one.end, other.end));
    (start <= end).then_some(start..end)
}
