//! Vectors in SIMD lanes, and tests against a SIMD batch of four rounded boxes.

use glam::Vec3;
use wide::f32x4;

use super::rounded_box::{Ray, RoundedBox, TINY_COMPONENT};

pub(crate) const LANES: usize = 4;

/// Four vectors, as their X components, their Y components and their Z components.
pub(crate) type Vec3x4 = [f32x4; 3];

#[inline(always)]
pub(crate) fn splat(vector: Vec3) -> Vec3x4 {
    vector.to_array().map(f32x4::splat)
}

#[inline(always)]
pub(crate) fn difference(a: Vec3x4, b: Vec3x4) -> Vec3x4 {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(crate) fn dot(a: Vec3x4, b: Vec3x4) -> f32x4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(crate) fn product(a: Vec3x4, b: Vec3x4) -> Vec3x4 {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

#[inline(always)]
pub(crate) fn cross([ax, ay, az]: Vec3x4, [bx, by, bz]: Vec3x4) -> Vec3x4 {
    [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
}

pub(crate) fn gather(vectors: [Vec3; LANES]) -> Vec3x4 {
    [0, 1, 2].map(|axis| f32x4::from_array(vectors.map(|vector| vector[axis])))
}

#[inline(always)]
pub(crate) fn lane_of([x, y, z]: &Vec3x4, lane: usize) -> Vec3 {
    Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
}

/// The least of four numbers, none of which is NaN.
#[inline(always)]
pub(crate) fn least(numbers: f32x4) -> f32 {
    let lesser = |a: f32, b: f32| if a < b { a } else { b };
    let [a, b, c, d] = numbers.to_array();
    lesser(lesser(a, c), lesser(b, d))
}

/// The first lane that holds the [`least`] number.
#[inline(always)]
pub(crate) fn lane_of_least(numbers: f32x4) -> usize {
    let lanes = numbers.simd_eq(f32x4::splat(least(numbers))).to_bitmask();
    lanes.trailing_zeros() as usize % LANES
}

/// The indices of a mask's set bits, from the lowest up.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

pub(crate) struct RoundedBoxBatch {
    center: Vec3x4,
    radius: f32x4,
    rotation: [f32x4; 4],
    half: Vec3x4,
}

impl RoundedBoxBatch {
    #[inline(always)]
    pub fn new(boxes: [&RoundedBox; LANES]) -> Self {
        let transpose = |part: fn(&RoundedBox) -> [f32; 4]| {
            f32x4::transpose(boxes.map(|rounded_box| f32x4::from_array(part(rounded_box))))
        };
        // Each group of four floats is contiguous in a `RoundedBox`, so it takes one load.
        let [center @ .., radius] =
            transpose(|rounded_box| rounded_box.center.extend(rounded_box.radius).to_array());
        let [_, half @ ..] = transpose(|rounded_box| {
            [
                rounded_box.rotation.w,
                rounded_box.half.x,
                rounded_box.half.y,
                rounded_box.half.z,
            ]
        });
        Self {
            center,
            radius,
            rotation: transpose(|rounded_box| rounded_box.rotation.to_array()),
            half,
        }
    }

    /// [`RoundedBox::distance`], step for step, so that it gives the same bits.
    #[inline(always)]
    pub fn distances(&self, point: Vec3) -> [f32; LANES] {
        let local = self.unrotate(difference(splat(point), self.center));
        let outside = [0, 1, 2].map(|axis| (local[axis].abs() - self.half[axis]).fast_max(f32x4::ZERO));
        let distances = (dot(outside, outside).sqrt() - self.radius).fast_max(f32x4::ZERO);
        // `abs` fixes the sign of a zero, on which platforms differ.
        distances.abs().to_array()
    }

    /// A lower bound on the distance at which a cast touches each shape. The bound is infinite for a certain
    /// miss.
    ///
    /// Each bound is where the ray enters the shape's box, grown by both radii and a margin for rounding.
    #[inline(always)]
    pub fn earliest_touches(&self, ray: &Ray, radius: f32) -> [f32; LANES] {
        const LEAST_MARGIN: f32 = 1.0e-3;
        const MARGIN_PER_METRE: f32 = 1.0e-5;
        let origin = self.unrotate(difference(splat(ray.origin), self.center));
        let direction = self.unrotate(splat(ray.direction));
        let remoteness = origin[0].abs() + origin[1].abs() + origin[2].abs();
        let growth = self.radius + (radius + LEAST_MARGIN) + remoteness * MARGIN_PER_METRE;

        let (mut enter, mut leave) = (f32x4::ZERO, f32x4::splat(f32::MAX));
        for axis in 0..3 {
            let behind = origin[axis].flipsign(direction[axis]);
            let slowness = 1.0 / direction[axis].abs().fast_max(f32x4::splat(TINY_COMPONENT));
            let half = self.half[axis] + growth;
            enter = enter.fast_max((-half - behind) * slowness);
            leave = leave.fast_min((half - behind) * slowness);
        }
        let misses = enter.simd_gt(leave);
        misses.select(f32x4::splat(f32::INFINITY), enter).to_array()
    }

    /// Rotates vectors from the world's axes to each shape's own.
    #[inline(always)]
    fn unrotate(&self, vector: Vec3x4) -> Vec3x4 {
        let [qx, qy, qz, qw] = self.rotation;
        let cross_axis = |vector: Vec3x4| cross(vector, [qx, qy, qz]);
        let twice_cross = cross_axis(vector).map(|part| part + part);
        let second_cross = cross_axis(twice_cross);
        [0, 1, 2].map(|axis| vector[axis] + twice_cross[axis] * qw + second_cross[axis])
    }
}
