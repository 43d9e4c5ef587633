//! The broad phase, which lists the colliders whose bounding volumes a query touches.
//!
//! The structure is a hierarchy of loose grids. Small colliders are spheres in the finest grid, and large ones are
//! boxes in coarser grids. The order of candidates depends on the history of edits, so callers must not let it
//! affect a result.

mod batch;
mod filter;
mod groups;
mod key;
mod large;
mod loose_grid;
mod pool;

use arrayvec::ArrayVec;
use glam::Vec3;
use wide::f32x4;

pub(super) use filter::MAX_CANDIDATES;
pub(super) use key::{Class, KeyFilter};

use super::shapes::rounded_box::{Ray, RoundedBox};
use super::shapes::simd::splat;
use super::slot_in;
use batch::{BOX, Proxy, ProxyBatch, SPHERE};
use filter::BroadPhaseFilter;
use groups::Groups;
use key::ProxyKey;
use large::LargeColliders;
use loose_grid::LooseGrid;
use pool::{ProxyList, ProxyPool};

/// The size that the finest grid's cells start with, in metres. They are tall because most scenes are flat.
const FINEST_CELL: Vec3 = Vec3::new(8.0, 16.0, 8.0);
const LARGEST_SMALL_RADIUS: f32 = 2.0;
/// A shorter cast crosses so few cells that it does not ask whether what it seeks is rare.
const LONG_CAST: f32 = 4.0 * FINEST_CELL.x;
/// A bound on the relative error of a few floating-point operations.
const ROUNDING: f32 = 1.0e-6;
/// About how many proxies a grid can test in the time that it takes to measure one collider.
const TESTS_PER_MEASUREMENT: f32 = 6.0;

pub(crate) struct BroadPhase {
    small_pool: ProxyPool<SPHERE>,
    small: LooseGrid,
    large: LargeColliders,
    /// For each slot, whether its collider is among the large ones.
    is_large: Vec<bool>,
    groups: Groups,
}

impl Default for BroadPhase {
    fn default() -> Self {
        Self {
            small_pool: ProxyPool::default(),
            small: LooseGrid::new(FINEST_CELL),
            large: LargeColliders::default(),
            is_large: Vec::new(),
            groups: Groups::default(),
        }
    }
}

/// A shape's bounding sphere, unless that is too large for the finest grid.
#[inline]
fn small_proxy(shape: &RoundedBox, key: ProxyKey) -> Option<Proxy<SPHERE>> {
    let (center, radius) = (shape.center, shape.bounding_radius());
    let size = [radius];
    (radius <= LARGEST_SMALL_RADIUS).then_some(Proxy { center, size, key })
}

fn large_proxy(shape: &RoundedBox, key: ProxyKey) -> Proxy<BOX> {
    let (center, size) = (shape.center, shape.bounding_half_extents().to_array());
    Proxy { center, size, key }
}

impl BroadPhase {
    pub fn insert(&mut self, slot: usize, shape: &RoundedBox, class: Class) {
        self.groups.insert(slot, class);
        self.insert_proxy(shape, ProxyKey::new(slot, class));
    }

    pub fn remove(&mut self, slot: usize) {
        self.groups.remove(slot);
        self.remove_proxy(slot);
    }

    /// Follows any change of a collider that is already in the broad phase.
    pub fn replace(&mut self, slot: usize, shape: &RoundedBox, class: Class) {
        self.groups.replace(slot, class);
        let key = ProxyKey::new(slot, class);
        match (small_proxy(shape, key), self.is_large[slot]) {
            (None, true) => return self.large.replace(large_proxy(shape, key)),
            (Some(new), false) => {
                let old = self.small_pool.get(slot);
                if (old.size, old.key) == (new.size, new.key) {
                    return self.move_to(slot, old.center, shape);
                }
            }
            _ => {}
        }
        self.remove_proxy(slot);
        self.insert_proxy(shape, key);
    }

    /// Follows a collider that has moved or turned. Its centre was at `from`.
    #[inline(always)]
    pub fn move_to(&mut self, slot: usize, from: Vec3, shape: &RoundedBox) {
        if !self.is_large[slot] && self.small.share_a_cell(from, shape.center) {
            self.small_pool.set_center(slot, shape.center);
        } else {
            self.move_slowly(slot, shape);
        }
    }

    #[cold]
    fn move_slowly(&mut self, slot: usize, shape: &RoundedBox) {
        if self.is_large[slot] {
            return self
                .large
                .replace(large_proxy(shape, self.large.pool.get(slot).key));
        }
        let (old, center) = (self.small_pool.get(slot), shape.center);
        self.small.remove(&mut self.small_pool, old);
        self.small.insert(&mut self.small_pool, Proxy { center, ..old });
    }

    fn insert_proxy(&mut self, shape: &RoundedBox, key: ProxyKey) {
        let small = small_proxy(shape, key);
        *slot_in(&mut self.is_large, key.slot(), false) = small.is_none();
        match small {
            Some(proxy) => self.small.insert(&mut self.small_pool, proxy),
            None => self.large.insert(large_proxy(shape, key)),
        }
    }

    fn remove_proxy(&mut self, slot: usize) {
        if self.is_large[slot] {
            return self.large.remove(slot);
        }
        let proxy = self.small_pool.get(slot);
        self.small.remove(&mut self.small_pool, proxy);
    }

    /// Calls `visit` with groups of slots that together cover every collider that may touch a sphere.
    #[inline]
    pub fn near(&self, center: Vec3, radius: f32, filter: &KeyFilter, mut visit: impl FnMut(&[u32])) {
        const MAX_WAITING: usize = 16;
        if radius > FINEST_CELL.x
            && self.visit_if_rare(self.tests_near(center, radius, filter), filter, &mut visit)
        {
            return;
        }
        let radius = radius * (1.0 + ROUNDING);
        let (centers, radii, refused) = (splat(center), f32x4::splat(radius), filter.refused_bits());
        let mut candidates = BroadPhaseFilter::new(filter.layer_bits);

        // Several cells are looked up before any is tested, so that their cache misses overlap.
        let mut waiting = ArrayVec::<ProxyList, MAX_WAITING>::new();
        let mut test_waiting = |waiting: &mut ArrayVec<ProxyList, MAX_WAITING>| {
            let test = |batch: &ProxyBatch<SPHERE>| batch.near(centers, radii, refused);
            for &list in waiting.iter() {
                candidates.test_list(&self.small_pool, list, test, &mut visit);
            }
            waiting.clear();
        };
        if self.small.may_hold(filter.layer_bits) {
            self.small.near(center, radius, |list| {
                if waiting.is_full() {
                    test_waiting(&mut waiting);
                }
                waiting.push(list);
            });
        }
        test_waiting(&mut waiting);
        candidates.resolve(&self.small_pool, &mut visit);

        if self.large.may_hold(filter) {
            let test = |batch: &ProxyBatch<BOX>| batch.near(centers, radii, refused);
            let mut test_list = |list| candidates.test_list(&self.large.pool, list, test, &mut visit);
            test_list(self.large.list);
            for grid in self.large.grids_for(filter) {
                grid.near(center, radius, &mut test_list);
            }
            candidates.resolve(&self.large.pool, &mut visit);
        }
        visit(candidates.take());
    }

    /// About how much work a search of the grids near a point is, in tests of one proxy.
    fn tests_near(&self, center: Vec3, radius: f32, filter: &KeyFilter) -> f32 {
        let small = Some(&self.small).filter(|grid| grid.may_hold(filter.layer_bits));
        let grids = self.large.grids_for(filter).chain(small);
        grids.map(|grid| grid.tests_near(center, radius)).sum()
    }

    /// Visits every collider that the filter takes, wherever it is, if that is less work than so many `tests`.
    #[inline(never)]
    fn visit_if_rare(&self, tests: f32, filter: &KeyFilter, visit: &mut dyn FnMut(&[u32])) -> bool {
        let budget = (tests / TESTS_PER_MEASUREMENT) as usize;
        let Some(members) = self.groups.members_within(*filter, budget) else {
            return false;
        };
        members
            .flat_map(|slots| slots.chunks(MAX_CANDIDATES))
            .for_each(visit);
        true
    }

    /// Calls `visit` with groups of slots that together cover every collider that a cast may touch within
    /// `limit`. `visit` may lower the limit.
    #[inline]
    pub fn along(
        &self,
        ray: &Ray,
        radius: f32,
        mut limit: f32,
        filter: &KeyFilter,
        mut visit: impl FnMut(&[u32], &mut f32),
    ) {
        if limit > LONG_CAST && self.small.may_hold(filter.layer_bits) {
            let tests = self.small.tests_along(ray.direction * limit);
            if self.visit_if_rare(tests, filter, &mut |slots| visit(slots, &mut limit)) {
                return;
            }
        }
        let (origin, direction, radii) = (splat(ray.origin), splat(ray.direction), f32x4::splat(radius));
        let with_rounding = |limit: f32| f32x4::splat(limit * (1.0 + ROUNDING));
        let mut candidates = BroadPhaseFilter::new(filter.layer_bits);

        let inverse_direction = ray.inverse_direction();
        let (inverse, margins) = (splat(inverse_direction), f32x4::splat(radius + ray.rounding()));
        let test_large = |limit: f32| {
            let limits = with_rounding(limit);
            move |batch: &ProxyBatch<BOX>| batch.along(origin, inverse, margins, limits)
        };

        // The listed colliders are held back until the first cell of small ones has been tested. A nearer hit there
        // often makes their exact tests unnecessary.
        let test = test_large(limit);
        let overflow = &mut |slots: &[u32]| visit(slots, &mut limit);
        candidates.test_list(&self.large.pool, self.large.list, test, overflow);
        candidates.resolve(&self.large.pool, overflow);

        if self.small.may_hold(filter.layer_bits) {
            self.small
                .along(ray, inverse_direction, radius, &mut limit, |list, limit| {
                    let limits = with_rounding(*limit);
                    let test = |batch: &ProxyBatch<SPHERE>| batch.along(origin, direction, radii, limits);
                    candidates.test_list(&self.small_pool, list, test, &mut |slots| visit(slots, limit));
                    candidates.resolve(&self.small_pool, &mut |slots| visit(slots, limit));
                    if !candidates.is_empty() {
                        visit(candidates.take(), limit);
                    }
                });
        }
        for grid in self.large.grids_for(filter) {
            grid.along(ray, inverse_direction, radius, &mut limit, |list, limit| {
                let test = test_large(*limit);
                candidates.test_list(&self.large.pool, list, test, &mut |slots| visit(slots, limit));
            });
        }
        candidates.resolve(&self.large.pool, &mut |slots| visit(slots, &mut limit));
        if !candidates.is_empty() {
            visit(candidates.take(), &mut limit);
        }
    }
}
