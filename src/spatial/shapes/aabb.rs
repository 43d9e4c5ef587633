//! Axis-aligned bounding boxes, alone and in SIMD batches of four.

use glam::Vec3;
use wide::f32x4;

use super::simd::{LANES, Vec3x4, difference, dot, gather, lane_of, product};

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self {
            min: Vec3::INFINITY,
            max: Vec3::NEG_INFINITY,
        };
        points.into_iter().fold(empty, |bounds, point| {
            bounds.join(Self {
                min: point,
                max: point,
            })
        })
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        point.max(self.min).min(self.max).distance(point)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct AabbBatch {
    min: Vec3x4,
    max: Vec3x4,
}

impl AabbBatch {
    pub fn new(boxes: [Aabb; LANES]) -> Self {
        Self {
            min: gather(boxes.map(|bounds| bounds.min)),
            max: gather(boxes.map(|bounds| bounds.max)),
        }
    }

    #[inline(always)]
    pub fn round(centers: Vec3x4, half_extents: Vec3x4) -> Self {
        Self {
            min: difference(centers, half_extents),
            max: [0, 1, 2].map(|axis| centers[axis] + half_extents[axis]),
        }
    }

    /// In each lane, the box round that lane's points.
    #[inline(always)]
    pub fn of<const N: usize>(points: [Vec3x4; N]) -> Self {
        let extreme = |pick: fn(f32x4, f32x4) -> f32x4| {
            [0, 1, 2].map(|axis| {
                points[1..]
                    .iter()
                    .fold(points[0][axis], |most, point| pick(most, point[axis]))
            })
        };
        Self {
            min: extreme(f32x4::fast_min),
            max: extreme(f32x4::fast_max),
        }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Aabb {
        Aabb {
            min: lane_of(&self.min, lane),
            max: lane_of(&self.max, lane),
        }
    }

    #[inline(always)]
    pub fn scaled(&self, scale: Vec3x4) -> Self {
        Self::of([product(self.min, scale), product(self.max, scale)])
    }

    #[inline(always)]
    pub fn distances_squared(&self, point: Vec3x4) -> f32x4 {
        let offsets =
            [0, 1, 2].map(|axis| point[axis].fast_max(self.min[axis]).fast_min(self.max[axis]) - point[axis]);
        dot(offsets, offsets)
    }

    /// The slab test: how far a ray goes before it enters each box, grown by `margin`. Infinite for a miss.
    #[inline(always)]
    pub fn entries(&self, origin: Vec3x4, inverse_direction: Vec3x4, margin: f32x4) -> f32x4 {
        let (mut enter, mut leave) = (f32x4::ZERO, f32x4::splat(f32::MAX));
        for axis in 0..3 {
            let to_min = (self.min[axis] - margin - origin[axis]) * inverse_direction[axis];
            let to_max = (self.max[axis] + margin - origin[axis]) * inverse_direction[axis];
            enter = enter.fast_max(to_min.fast_min(to_max));
            leave = leave.fast_min(to_min.fast_max(to_max));
        }
        // `abs` fixes the sign of a zero, on which platforms differ.
        enter
            .simd_le(leave)
            .select(enter.abs(), f32x4::splat(f32::INFINITY))
    }
}
