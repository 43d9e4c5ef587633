//! Proxies, which stand for colliders in the broad phase, and the tests of a SIMD batch of four.

use glam::Vec3;
use wide::f32x4;

use super::{ProxyKey, ROUNDING};
use crate::spatial::shapes::aabb::AabbBatch;
use crate::spatial::shapes::simd::{LANES, Vec3x4, difference, dot};

/// The size of a proxy that is a sphere, which turning does not change: its radius.
pub(super) const SPHERE: usize = 1;
/// The size of a proxy that is an axis-aligned box: half of each side. It fits a floor or a wall far better.
pub(super) const BOX: usize = 3;

/// A collider's bounding volume and its key. `N` is [`SPHERE`] or [`BOX`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Proxy<const N: usize> {
    pub center: Vec3,
    pub size: [f32; N],
    pub key: ProxyKey,
}

impl<const N: usize> Proxy<N> {
    /// How far the volume reaches from its centre along each axis.
    #[inline]
    pub fn reach(&self) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|axis| self.size[axis % N]))
    }
}

/// Four proxies, as a structure of arrays.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct ProxyBatch<const N: usize> {
    center: [[f32; LANES]; 3],
    /// An empty lane holds NaN, which fails every test.
    size: [[f32; LANES]; N],
    pub keys: [ProxyKey; LANES],
}

impl<const N: usize> ProxyBatch<N> {
    pub const EMPTY: Self = Self {
        center: [[0.0; LANES]; 3],
        size: [[f32::NAN; LANES]; N],
        keys: [ProxyKey(0); LANES],
    };

    #[inline]
    pub fn get(&self, lane: usize) -> Proxy<N> {
        Proxy {
            center: Vec3::from_array(self.center.map(|axis| axis[lane])),
            size: self.size.map(|axis| axis[lane]),
            key: self.keys[lane],
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, proxy: Proxy<N>) {
        self.set_center(lane, proxy.center);
        for (axis, size) in self.size.iter_mut().zip(proxy.size) {
            axis[lane] = size;
        }
        self.keys[lane] = proxy.key;
    }

    #[inline]
    pub fn set_center(&mut self, lane: usize, center: Vec3) {
        let [x, y, z] = &mut self.center;
        [x[lane], y[lane], z[lane]] = center.to_array();
    }

    pub fn clear(&mut self, lane: usize) {
        self.size[0][lane] = f32::NAN;
    }

    /// The lanes whose keys have a bit of `refused`, which is the scenery bit or nothing.
    #[inline(always)]
    fn refusals(&self, refused: u32) -> f32x4 {
        f32x4::from_array(self.keys.map(|key| f32::from_bits(key.0 & refused)))
    }

    #[inline(always)]
    fn offsets_from(&self, point: Vec3x4) -> Vec3x4 {
        difference(self.center.map(f32x4::from_array), point)
    }
}

impl ProxyBatch<SPHERE> {
    /// One bit for each lane that touches a sphere, and is not `refused`.
    #[inline(always)]
    pub fn near(&self, center: Vec3x4, radius: f32x4, refused: u32) -> u32 {
        let offsets = self.offsets_from(center);
        let reach = f32x4::from_array(self.size[0]) + radius;
        (dot(offsets, offsets).simd_le(reach * reach) & !self.refusals(refused)).to_bitmask()
    }

    /// One bit for each lane that a moving sphere may touch within `limit`.
    #[inline(always)]
    pub fn along(&self, origin: Vec3x4, direction: Vec3x4, radius: f32x4, limit: f32x4) -> u32 {
        let offsets = self.offsets_from(origin);
        let reach = f32x4::from_array(self.size[0]) + radius;
        let ahead = dot(offsets, direction);
        // Pythagoras, with room for the rounding of both squares.
        let distance_squared = dot(offsets, offsets) * (1.0 - 2.0 * ROUNDING);
        let is_near_line = distance_squared.simd_le(ahead * ahead + reach * reach);
        (is_near_line & ahead.simd_ge(-reach) & ahead.simd_le(limit + reach)).to_bitmask()
    }
}

impl ProxyBatch<BOX> {
    /// One bit for each lane that touches a sphere, and is not `refused`.
    #[inline(always)]
    pub fn near(&self, center: Vec3x4, radius: f32x4, refused: u32) -> u32 {
        let distances_squared = self.seen_from(center).distances_squared([f32x4::ZERO; 3]);
        (distances_squared.simd_le(radius * radius) & self.filled_lanes() & !self.refusals(refused))
            .to_bitmask()
    }

    /// One bit for each lane that a moving sphere may touch within `limit`.
    #[inline(always)]
    pub fn along(&self, origin: Vec3x4, inverse_direction: Vec3x4, radius: f32x4, limit: f32x4) -> u32 {
        let entries = self
            .seen_from(origin)
            .entries([f32x4::ZERO; 3], inverse_direction, radius);
        (entries.simd_le(limit) & self.filled_lanes()).to_bitmask()
    }

    /// The boxes as offsets from a point, which stay accurate far from the world's origin.
    #[inline(always)]
    fn seen_from(&self, point: Vec3x4) -> AabbBatch {
        AabbBatch::round(self.offsets_from(point), self.size.map(f32x4::from_array))
    }

    /// A minimum or a maximum may drop the NaN of an empty lane.
    #[inline(always)]
    fn filled_lanes(&self) -> f32x4 {
        f32x4::from_array(self.size[0]).simd_ge(f32x4::ZERO)
    }
}
