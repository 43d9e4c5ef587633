//! An unbounded loose grid, stored as a spatial hash, for colliders of one size.
//!
//! Each collider is listed only in the cell that holds its centre. A query therefore widens its search by the
//! largest reach in the grid.
//!
//! Cells start tall, which suits a flat level. Where colliders turn out to stand above each other, as in a building,
//! the grid lowers them.

use std::collections::hash_map::Entry;

use glam::{BVec3, IVec3, Vec3};
use rustc_hash::FxHashMap;
use wide::f32x4;

use super::ROUNDING;
use super::batch::Proxy;
use super::pool::{ProxyList, ProxyPool};
use crate::spatial::shapes::rounded_box::{Ray, slab_test};

const KEY_BITS: u32 = 21;
/// Looking a cell up takes about as long as testing this many proxies, so smaller cells gain nothing.
const TESTS_PER_LOOKUP: f32 = 16.0;
/// A storey, in metres. The number of a lower cell might not fit its key.
const LOWEST_CELL: u32 = 4;
/// The height of the cells is reviewed when the grid has this many colliders, and again at each doubling.
const FIRST_REVIEW: usize = 128;

pub(super) struct LooseGrid {
    cell_size: Vec3,
    cells_per_metre: Vec3,
    cells: FxHashMap<u64, ProxyList>,
    /// The centres of the lowest and highest cells in use. This field and the next two never shrink until the
    /// grid is empty.
    used: (Vec3, Vec3),
    largest_reach: Vec3,
    layer_bits: u64,
    len: usize,
    next_review: usize,
}

/// Floats of this magnitude are 1 apart, so adding it rounds to an integer. `round` may be a library call.
const ROUNDER: f32 = (3 << 22) as f32;

#[inline(always)]
fn rounded(center: Vec3, cells_per_metre: Vec3) -> [u32; 3] {
    (center * cells_per_metre + ROUNDER).to_array().map(f32::to_bits)
}

#[inline]
fn cell_key(cell: IVec3) -> u64 {
    let [x, y, z] = cell.to_array().map(i64::from);
    (x + (z << KEY_BITS) + (y << (2 * KEY_BITS))) as u64
}

/// The number of cells from one corner to the other. It is zero if the corners have crossed.
#[inline]
fn cell_count((first, last): (IVec3, IVec3)) -> f32 {
    (last - first + 1).max(IVec3::ZERO).as_vec3().element_product()
}

impl LooseGrid {
    pub fn new(cell_size: Vec3) -> Self {
        Self {
            cell_size,
            cells_per_metre: 1.0 / cell_size,
            cells: FxHashMap::default(),
            used: (Vec3::MAX, Vec3::MIN),
            largest_reach: Vec3::ZERO,
            layer_bits: 0,
            len: 0,
            next_review: FIRST_REVIEW,
        }
    }

    #[inline]
    pub fn may_hold(&self, layer_bits: u64) -> bool {
        self.layer_bits & layer_bits != 0
    }

    #[inline(always)]
    pub fn share_a_cell(&self, a: Vec3, b: Vec3) -> bool {
        let (a, b) = (rounded(a, self.cells_per_metre), rounded(b, self.cells_per_metre));
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
    }

    #[inline(always)]
    fn cell_of(&self, center: Vec3) -> IVec3 {
        IVec3::from_array(rounded(center, self.cells_per_metre).map(|part| part as i32))
            - ROUNDER.to_bits() as i32
    }

    pub fn insert<const N: usize>(&mut self, pool: &mut ProxyPool<N>, proxy: Proxy<N>) {
        self.put_in_cell(pool, proxy);
        self.len += 1;
        if self.len == self.next_review {
            self.next_review *= 2;
            self.review_cell_height(pool);
        }
    }

    /// Widens searches for a collider that reaches this far from its centre.
    pub fn make_room_for(&mut self, reach: Vec3) {
        self.largest_reach = self.largest_reach.max(reach);
    }

    fn put_in_cell<const N: usize>(&mut self, pool: &mut ProxyPool<N>, proxy: Proxy<N>) {
        let cell = self.cell_of(proxy.center);
        let middle = cell.as_vec3() * self.cell_size;
        self.used = (self.used.0.min(middle), self.used.1.max(middle));
        self.make_room_for(proxy.reach());
        self.layer_bits |= proxy.key.layer_bit();
        pool.push(self.cells.entry(cell_key(cell)).or_default(), proxy);
    }

    /// Lowers the cells if that would part crowded ones into several.
    #[cold]
    fn review_cell_height<const N: usize>(&mut self, pool: &mut ProxyPool<N>) {
        let spread = |&list: &ProxyList| {
            let heights = || pool.proxies_of(list).map(|proxy| proxy.center.y);
            heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min)
        };
        let all_spreads: f32 = self.cells.values().map(spread).sum();
        let best = all_spreads * TESTS_PER_LOOKUP / self.len as f32;
        let height = (best as u32).clamp(LOWEST_CELL, u32::MAX / 2).next_power_of_two() as f32;
        if height >= all_spreads / self.cells.len() as f32 {
            return;
        }
        let mut proxies = Vec::with_capacity(self.len);
        for (_, list) in self.cells.drain() {
            proxies.extend(pool.proxies_of(list));
            pool.discard(list);
        }
        self.cell_size.y = height;
        (self.cells_per_metre, self.used) = (1.0 / self.cell_size, (Vec3::MAX, Vec3::MIN));
        for proxy in proxies {
            self.put_in_cell(pool, proxy);
        }
    }

    pub fn remove<const N: usize>(&mut self, pool: &mut ProxyPool<N>, proxy: Proxy<N>) {
        let Entry::Occupied(mut cell) = self.cells.entry(cell_key(self.cell_of(proxy.center))) else {
            unreachable!("a collider is listed in the cell of its centre");
        };
        pool.remove(cell.get_mut(), proxy.key.slot());
        if cell.get().len() == 0 {
            cell.remove();
        }
        self.len -= 1;
        if self.len == 0 {
            *self = Self {
                cells: std::mem::take(&mut self.cells),
                ..Self::new(self.cell_size.with_y(2.0 * self.cell_size.x))
            };
        }
    }

    /// The lowest and highest used cells that can hold a centre within `reach` of a point on each axis.
    #[inline(always)]
    fn cells_round(&self, point: Vec3, reach: Vec3) -> (IVec3, IVec3) {
        let lanes = |vector: Vec3| f32x4::from_array(vector.extend(0.0).to_array());
        let cell = |corner: f32x4| {
            let rounded = (corner * lanes(self.cells_per_metre) + ROUNDER).to_array();
            IVec3::from_slice(&rounded.map(|part| part.to_bits() as i32)) - ROUNDER.to_bits() as i32
        };
        (
            cell((lanes(point) - lanes(reach)).fast_max(lanes(self.used.0))),
            cell((lanes(point) + lanes(reach)).fast_min(lanes(self.used.1))),
        )
    }

    /// Whether looking up this many cells would cost more than iterating over every cell that exists.
    #[inline]
    fn is_too_many(&self, cell_count: f32) -> bool {
        const ALWAYS_WORTH_IT: usize = 8;
        cell_count > (self.cells.len() + ALWAYS_WORTH_IT) as f32
    }

    #[inline]
    fn visit_block(&self, (first, last): (IVec3, IVec3), visit: &mut impl FnMut(ProxyList)) {
        for y in first.y..last.y + 1 {
            for z in first.z..last.z + 1 {
                for x in first.x..last.x + 1 {
                    if let Some(&list) = self.cells.get(&cell_key(IVec3::new(x, y, z))) {
                        visit(list);
                    }
                }
            }
        }
    }

    /// Visits, in no set order, every cell whose colliders may touch a sphere.
    #[inline]
    pub fn near(&self, center: Vec3, radius: f32, mut visit: impl FnMut(ProxyList)) {
        let reach = radius + self.largest_reach;
        let (first, last) = self.cells_round(center, reach);
        // A short reach covers few cells, so they need no counting.
        if reach.cmpgt(self.cell_size).any() && self.is_too_many(cell_count((first, last))) {
            self.cells.values().copied().for_each(visit);
        } else {
            self.visit_block((first, last), &mut visit);
        }
    }

    /// About how much work [`near`](Self::near) leads to, in tests of one proxy.
    pub fn tests_near(&self, center: Vec3, radius: f32) -> f32 {
        self.tests_in(cell_count(self.cells_round(center, radius + self.largest_reach)))
    }

    /// The same for a cast that goes this far and hits nothing.
    pub fn tests_along(&self, travel: Vec3) -> f32 {
        let inside = travel.abs().min(self.used.1 - self.used.0);
        self.tests_in(inside.dot(self.cells_per_metre))
    }

    fn tests_in(&self, cell_count: f32) -> f32 {
        let in_use = self.cells.len().max(1) as f32;
        cell_count.min(in_use) * (TESTS_PER_LOOKUP + self.len as f32 / in_use)
    }

    /// Visits every cell whose colliders a cast may touch within `limit`, which `visit` may lower. `inverse` is
    /// the ray's inverse direction.
    ///
    /// The walk follows the bounding box of the cast's sphere. Whenever the front of the box enters a new
    /// layer of cells, the cells that the box covers in that layer are visited. Near cells thus come first,
    /// and the walk can stop early.
    #[inline]
    pub fn along(
        &self,
        ray: &Ray,
        inverse: Vec3,
        radius: f32,
        limit: &mut f32,
        mut visit: impl FnMut(ProxyList, &mut f32),
    ) {
        let reach = radius + self.largest_reach;
        if *limit <= self.cell_size.x && reach.cmple(self.cell_size).all() {
            // A cast that is no longer than a cell needs no walk.
            let (half, middle) = (0.5 * *limit * ray.direction.abs(), ray.at(0.5 * *limit));
            let block = self.cells_round(middle, reach + half + 2.0 * ray.rounding());
            return self.visit_block(block, &mut |list| visit(list, limit));
        }
        let margin = self.cell_size + reach;
        let (enter, leave) = slab_test(ray.origin, inverse, self.used.0 - margin, self.used.1 + margin);
        let leave = leave.min(*limit);
        if enter > leave {
            return;
        }
        let reach = reach + 2.0 * ROUNDING * (ray.origin.abs().max_element() + leave + reach);
        let width = (1.0 + 2.0 * reach * self.cells_per_metre).max_element();
        let crossings = ray.direction.abs().dot(self.cells_per_metre) * (leave - enter);
        if self.is_too_many((width + crossings) * width * width) {
            return self.cells.values().for_each(|&list| visit(list, limit));
        }

        let heading = IVec3::select(inverse.cmplt(Vec3::ZERO), IVec3::NEG_ONE, IVec3::ONE);
        let to_front = heading.as_vec3() * reach;
        let mut travelled = enter;
        let mut front = self.cell_of(ray.at(travelled) + to_front);
        let mut back = self.cell_of(ray.at(travelled) - to_front);
        loop {
            self.visit_block((front.min(back), front.max(back)), &mut |list| visit(list, limit));
            let borders = (front.as_vec3() + 0.5 * heading.as_vec3()) * self.cell_size;
            let (arrival, axis) = least((borders - to_front - ray.origin) * inverse);
            // When the ray runs along a cell border, rounding can put that border behind it.
            travelled = travelled.max(arrival);
            if travelled > leave.min(*limit) {
                return;
            }
            front += heading * IVec3::from(axis);
            back = IVec3::select(axis, front, self.cell_of(ray.at(travelled) - to_front));
        }
    }
}

/// The smallest component, and a mask of its axis. Selecting by a mask needs no branch, unlike an index.
#[inline(always)]
fn least(values: Vec3) -> (f32, BVec3) {
    let least = values.min_element();
    let on_x = values.x == least;
    let on_z = !on_x & (values.z == least);
    (least, BVec3::new(on_x, !on_x & !on_z, on_z))
}
