//! Finds and measures the colliders near a point.
//!
//! Each stage is a short loop of its own with few branches, so that the cache misses of many colliders overlap.

use glam::Vec3;
use wide::f32x4;

use crate::spatial::broad_phase::{KeyFilter, MAX_CANDIDATES};
use crate::spatial::shapes::simd::{LANES, RoundedBoxBatch, set_bits};
use crate::spatial::store::body::Body;
use crate::spatial::{Capabilities, ColliderId, Colliders, QueryFilter};

/// A collider's slot, and how far away it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measured {
    pub slot: u32,
    /// The distance in metres, which is never negative.
    pub distance: f32,
}

/// The colliders near a point, with their distances. The buffers are kept between queries, to avoid allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    pub(crate) found: Vec<Measured>,
    pub(super) spare: Vec<Measured>,
}

/// Which colliders an interactor's search takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The enabled colliders whose owners have a capability. This saves measuring the ground and the walls.
    Capable,
    Enabled,
    /// Every collider, enabled or not.
    Everything,
}

impl Colliders {
    /// Fills `nearby` with the colliders within `radius`, in no set order.
    #[inline]
    pub(crate) fn find_near(&self, center: Vec3, radius: f32, scope: Scope, nearby: &mut Nearby) {
        let mut filter = KeyFilter::new(&QueryFilter {
            include_disabled: scope == Scope::Everything,
            ..QueryFilter::default()
        });
        filter.skips_scenery = scope == Scope::Capable;
        self.measure_near(center, radius, filter, nearby, |_| true);
    }

    /// Visits the colliders of `nearby` that may have the `required` capabilities, with their distances. The test
    /// uses only the summary in each body, so it can pass too many.
    #[inline(always)]
    pub(crate) fn visit_likely_capable(
        &self,
        nearby: &Nearby,
        required: Capabilities,
        mut visit: impl FnMut(ColliderId, f32),
    ) {
        let required = required.summary();
        for chunk in nearby.found.chunks(u64::BITS as usize) {
            // Gathering the answers as bits spares an unpredictable branch for each collider.
            let mut passing = 0_u64;
            for found in chunk.iter().rev() {
                let summary = self.bodies[found.slot as usize].capability_summary;
                passing = passing << 1 | u64::from(summary & required == required);
            }
            while passing != 0 {
                let found = chunk[passing.trailing_zeros() as usize];
                passing &= passing - 1;
                visit(self.bodies[found.slot as usize].id, found.distance);
            }
        }
    }

    /// Fills `nearby`. A mesh or a heightfield is costly to measure, so one that fails `wants_geometry` is left out.
    pub(super) fn measure_near(
        &self,
        center: Vec3,
        radius: f32,
        filter: KeyFilter,
        nearby: &mut Nearby,
        wants_geometry: impl Fn(&Body) -> bool,
    ) {
        let found = &mut nearby.found;
        found.clear();
        self.broad_phase.near(center, radius, &filter, |slots| {
            let mut distances = [0.0; MAX_CANDIDATES];
            let of_geometry = |body: &Body, to_box| {
                if to_box - body.rounded_box.rounding() <= radius && wants_geometry(body) {
                    self.distance_to_geometry(body, center, to_box, radius)
                } else {
                    f32::INFINITY
                }
            };
            self.measure_each(
                slots,
                &mut distances,
                |boxes| boxes.distances(center),
                of_geometry,
            );
            append_within(found, slots, &distances, radius);
        });
    }

    /// Computes a number for each collider: in SIMD batches for primitive shapes and bounding boxes, and then
    /// one by one for meshes and heightfields, from the number of their boxes.
    #[inline(always)]
    pub(super) fn measure_each(
        &self,
        slots: &[u32],
        numbers: &mut [f32; MAX_CANDIDATES],
        of_boxes: impl Fn(&RoundedBoxBatch) -> [f32; LANES],
        of_geometry: impl Fn(&Body, f32) -> f32,
    ) {
        let mut have_geometry = 0;
        for (first, four) in (0..slots.len()).step_by(LANES).zip(numbers.as_chunks_mut().0) {
            // The last collider fills the lanes that are left over.
            let body = |lane: usize| &self.bodies[slots[(first + lane).min(slots.len() - 1)] as usize];
            let bodies = [body(0), body(1), body(2), body(3)];
            let lanes = bodies
                .iter()
                .rev()
                .fold(0, |lanes, body| lanes << 1 | u64::from(body.has_geometry()));
            have_geometry |= lanes << first;
            *four = of_boxes(&RoundedBoxBatch::new(bodies.map(|body| &body.rounded_box)));
        }
        for index in set_bits(have_geometry).take_while(|&index| index < slots.len()) {
            numbers[index] = of_geometry(&self.bodies[slots[index] as usize], numbers[index]);
        }
    }
}

/// Appends the colliders within `radius`. They are first marked in a mask, which takes no branch.
#[inline(always)]
fn append_within(found: &mut Vec<Measured>, slots: &[u32], distances: &[f32; MAX_CANDIDATES], radius: f32) {
    let mut within = 0;
    for (four, first) in distances
        .as_chunks()
        .0
        .iter()
        .zip((0..slots.len()).step_by(LANES))
    {
        within |= u64::from(
            f32x4::from_array(*four)
                .simd_le(f32x4::splat(radius))
                .to_bitmask(),
        ) << first;
    }
    let unused_lanes = (MAX_CANDIDATES - slots.len()) as u32;
    within &= u64::MAX.unbounded_shr(unused_lanes);
    for index in set_bits(within) {
        let (slot, distance) = (slots[index], distances[index % MAX_CANDIDATES]);
        found.push(Measured { slot, distance });
    }
}
