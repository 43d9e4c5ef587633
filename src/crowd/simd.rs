//! SIMD arithmetic on four agents at once, one in each lane.
//!
//! A condition is a [`Lanes`] too, with all of a lane's bits set or clear. Only operations that IEEE 754
//! defines exactly are used, so every platform gives the same bits.

use std::ops::{Add, BitAnd, Mul, Sub};

use glam::Vec2;
use wide::u32x4;

use super::plane::TINY;

pub(super) type Lanes = wide::f32x4;
pub(super) const LANES: usize = 4;

/// Unlike `array::map`, this is always inlined.
#[inline(always)]
pub(super) fn each_lane<T>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
pub(super) fn gather<T>(items: [&T; LANES], value: impl Fn(&T) -> f32) -> Lanes {
    Lanes::from_array(each_lane(|lane| value(items[lane])))
}

/// Gathers four fields at once. This is quicker than one at a time, if they lie side by side.
#[inline(always)]
pub(super) fn gather_four<T>(items: [&T; LANES], values: impl Fn(&T) -> [f32; LANES]) -> [Lanes; LANES] {
    Lanes::transpose(each_lane(|lane| Lanes::from_array(values(items[lane]))))
}

#[inline(always)]
pub(super) fn condition(holds: [bool; LANES]) -> Lanes {
    bytemuck::cast(each_lane(|lane| -i32::from(holds[lane])))
}

/// The condition that a lane of `words` has `bit` set.
#[inline(always)]
pub(super) fn has_bit(words: u32x4, bit: u32) -> Lanes {
    let bit = u32x4::splat(bit);
    bytemuck::cast((words & bit).simd_eq(bit))
}

/// The lanes in which a condition holds.
#[inline(always)]
pub(super) fn lanes_where(condition: Lanes) -> impl Iterator<Item = usize> {
    let bits = condition.to_bitmask();
    (0..if bits == 0 { 0 } else { LANES }).filter(move |lane| bits >> lane & 1 != 0)
}

#[inline(always)]
pub(super) fn at_least_zero(value: Lanes) -> Lanes {
    greater(value, Lanes::ZERO)
}

/// Unlike `max`, this treats signed zeros and NaN alike on every platform. A NaN in `a` gives `b`.
#[inline(always)]
pub(super) fn greater(a: Lanes, b: Lanes) -> Lanes {
    // Only SSE's instruction follows this rule.
    if cfg!(target_feature = "sse") {
        a.fast_max(b)
    } else {
        a.simd_gt(b).select(a, b)
    }
}

/// See [`greater`].
#[inline(always)]
pub(super) fn lesser(a: Lanes, b: Lanes) -> Lanes {
    if cfg!(target_feature = "sse") {
        a.fast_min(b)
    } else {
        a.simd_lt(b).select(a, b)
    }
}

/// A vector of the XZ plane in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Vec2x4 {
    pub x: Lanes,
    pub y: Lanes,
}

impl Vec2x4 {
    #[inline(always)]
    pub fn gather<T>(items: [&T; LANES], vector: impl Fn(&T) -> Vec2) -> Self {
        Self::from_array(each_lane(|lane| vector(items[lane])))
    }

    #[inline(always)]
    pub fn from_array(vectors: [Vec2; LANES]) -> Self {
        Self {
            x: Lanes::from_array(each_lane(|lane| vectors[lane].x)),
            y: Lanes::from_array(each_lane(|lane| vectors[lane].y)),
        }
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec2; LANES] {
        each_lane(|lane| Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane]))
    }

    #[inline(always)]
    pub fn select(condition: Lanes, if_true: Self, if_false: Self) -> Self {
        Self {
            x: condition.select(if_true.x, if_false.x),
            y: condition.select(if_true.y, if_false.y),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Lanes {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Lanes {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn differs_from(self, other: Self) -> Lanes {
        self.x.simd_ne(other.x) | self.y.simd_ne(other.y)
    }

    #[inline(always)]
    pub fn is_nonzero(self) -> Lanes {
        self.differs_from(Self::default())
    }

    /// The unit vectors and lengths. A tiny vector's direction is zero.
    #[inline(always)]
    pub fn split(self) -> (Self, Lanes) {
        let length = self.length();
        let scale = (Lanes::ONE / length) & length.simd_gt(Lanes::splat(TINY));
        (self * scale, length)
    }

    /// Each vector, cut to `length` if it is longer.
    #[inline(always)]
    pub fn shortened(self, length: Lanes) -> Self {
        self * lesser(length / self.length(), Lanes::ONE)
    }

    /// Turns each vector by the angle of a unit vector.
    #[inline(always)]
    pub fn rotated(self, by: Self) -> Self {
        Self {
            x: self.x * by.x - self.y * by.y,
            y: self.x * by.y + self.y * by.x,
        }
    }
}

impl Add for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl Mul<Lanes> for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Lanes) -> Self {
        Self {
            x: self.x * scale,
            y: self.y * scale,
        }
    }
}

/// Keeps the vectors where a condition holds, and makes the others zero.
impl BitAnd<Lanes> for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, condition: Lanes) -> Self {
        Self {
            x: self.x & condition,
            y: self.y & condition,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::order;

    #[test]
    fn lanes_are_ordered_as_single_floats_are() {
        let values = [0.0, -0.0, 1.0, -1.0, f32::INFINITY, f32::NAN];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let in_lanes = [greater, lesser].map(|pick| pick(Lanes::splat(a), Lanes::splat(b)).as_array()[0]);
            let singly = [order::greater(a, b), order::lesser(a, b)];
            assert_eq!(
                in_lanes.map(f32::to_bits),
                singly.map(f32::to_bits),
                "{a} and {b}"
            );
        }
    }
}
