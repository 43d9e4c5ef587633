//! The neighbour search: which agents are near which in a step.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::body::AgentBody;
use super::proximity_grid::ProximityGrid;
use crate::crowd::dormancy::{awake_slots, count_awake};
use crate::crowd::plane::flat;
use crate::workers::prefetch;

/// The number of size classes. Each takes radii up to twice those of the one before, and together they cover
/// every radius.
const SIZES: usize = 18;

/// Dormant agents get grids of their own while at most one slot in this many is awake. Each search then scans
/// two sets of grids, but only the smaller is rebuilt in every step.
const AWAKE_RARITY: usize = 8;

/// The circle that a body covers, seen from above. Its radius is zero if there is no body.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::crowd) struct Footprint {
    position: Vec2,
    radius: f32,
}

impl Footprint {
    #[inline]
    pub fn of(body: &AgentBody) -> Self {
        Self {
            position: flat(body.position),
            radius: body.radius,
        }
    }
}

/// One grid for each size class. A search must allow for the largest body in a grid, so this keeps a giant
/// from slowing the rest.
#[derive(Default)]
struct GridsBySize {
    grids: [ProximityGrid; SIZES],
    sizes_in_use: ArrayVec<usize, SIZES>,
}

impl GridsBySize {
    fn rebuild<I>(&mut self, slot_count: usize, footprints: impl Fn() -> I)
    where
        I: Iterator<Item = (usize, Footprint)>,
    {
        let present = || footprints().filter(|(_, footprint)| footprint.radius > 0.0);
        // The bits of positive floats are in the order of their values, and gain one exponent with each doubling.
        let radii = present().map(|(_, footprint)| footprint.radius.to_bits());
        let smallest = radii.min().unwrap_or(0);
        let size_of = |radius: f32| ((radius.to_bits() - smallest) >> (f32::MANTISSA_DIGITS - 1)) as usize;

        for size in self.sizes_in_use.drain(..) {
            self.grids[size].clear();
        }
        present().for_each(|(slot, Footprint { position, radius })| {
            self.grids[size_of(radius)].add(slot, position, radius);
        });
        for (size, grid) in self.grids.iter_mut().enumerate() {
            if !grid.is_empty() {
                grid.sort(slot_count);
                self.sizes_in_use.push(size);
            }
        }
    }
}

/// The indices of the two sets of grids.
const EVERY_STEP: usize = 0;
const DORMANT: usize = 1;

#[derive(Default)]
pub(in crate::crowd) struct Neighbours {
    /// The body of each slot.
    pub bodies: Vec<AgentBody>,
    /// The footprint of each slot that is dormant.
    pub dormant_footprints: Vec<Footprint>,
    /// Whether the grids of dormant agents match `dormant_footprints`.
    pub has_dormant_grids: bool,
    /// No agent that is awake has a higher top speed.
    pub top_speed: f32,
    sets: [GridsBySize; 2],
    /// The set and the size class of each grid that searches scan.
    grids_in_use: ArrayVec<(usize, usize), { 2 * SIZES }>,
}

impl Neighbours {
    pub fn make_room(&mut self, slots: usize) {
        self.has_dormant_grids &= slots == self.bodies.len();
        self.bodies.resize(slots, AgentBody::default());
        self.dormant_footprints.resize(slots, Footprint::default());
    }

    /// Sorts the bodies into grids. After the prepare pass, `dormant` follows from the agents' state alone, so
    /// a restored world sorts them in the same way.
    pub fn rebuild(&mut self, dormant: &[bool]) {
        let (bodies, slots) = (&self.bodies, self.bodies.len());
        let is_mostly_dormant = count_awake(dormant) * AWAKE_RARITY <= slots;
        if is_mostly_dormant {
            let awake = || awake_slots(dormant).map(|slot| (slot, Footprint::of(&bodies[slot])));
            self.sets[EVERY_STEP].rebuild(slots, awake);
            if !std::mem::replace(&mut self.has_dormant_grids, true) {
                self.sets[DORMANT].rebuild(slots, || self.dormant_footprints.iter().copied().enumerate());
            }
        } else {
            self.sets[EVERY_STEP].rebuild(slots, || bodies.iter().map(Footprint::of).enumerate());
        }
        self.grids_in_use.clear();
        for set in [EVERY_STEP]
            .into_iter()
            .chain(is_mostly_dormant.then_some(DORMANT))
        {
            let sizes = &self.sets[set].sizes_in_use;
            self.grids_in_use.extend(sizes.iter().map(|&size| (set, size)));
        }
    }

    /// Brings everything that searches read into this core's cache. Data that another core has just written
    /// is many times quicker to fetch in order than at random.
    pub fn prefetch(&self) {
        prefetch(&self.bodies, |body| body.radius.to_bits());
        self.grids().for_each(ProximityGrid::prefetch);
    }

    #[inline]
    pub(super) fn grids(&self) -> impl Iterator<Item = &ProximityGrid> {
        self.grids_in_use
            .iter()
            .map(|&(set, size)| &self.sets[set].grids[size])
    }

    /// Visits the slots and bodies, other than `own`, that may come within `reach` of `centre` on any floor.
    #[inline(always)]
    pub fn for_each_near(
        &self,
        own: usize,
        centre: Vec2,
        reach: f32,
        mut visit: impl FnMut(u32, &AgentBody),
    ) {
        for grid in self.grids() {
            grid.for_each_near(own as u32, centre, reach, |slot| {
                visit(slot, &self.bodies[slot as usize])
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_search_finds_each_body_that_a_scan_finds_once() {
        let mut random = Random::new(1, 1);
        let mut neighbours = Neighbours::default();
        for slot in 0..2000 {
            let mut body = AgentBody::default();
            body.position = glam::Vec3::new(random.between(-90.0, 90.0), 0.0, random.between(-90.0, 90.0));
            body.radius = match slot % 100 {
                0 => 4.0,
                1..10 => 1.0,
                _ => 0.5,
            };
            neighbours.bodies.push(body);
        }
        for awake_rarity in [1, 3, 2 * AWAKE_RARITY] {
            let dormant = Vec::from_iter((0..2000).map(|slot| slot % awake_rarity != 0));
            let footprint = |(body, &is_dormant)| {
                if is_dormant {
                    Footprint::of(body)
                } else {
                    Footprint::default()
                }
            };
            neighbours.dormant_footprints = neighbours.bodies.iter().zip(&dormant).map(footprint).collect();
            neighbours.rebuild(&dormant);
            compare_with_a_scan(&neighbours);
        }
    }

    fn compare_with_a_scan(neighbours: &Neighbours) {
        for (own, body) in neighbours.bodies.iter().enumerate() {
            let mut slots = Vec::new();
            neighbours.for_each_near(own, flat(body.position), 3.0, |slot, _| slots.push(slot));
            for (slot, other) in neighbours.bodies.iter().enumerate() {
                let times = slots.iter().filter(|&&near| near as usize == slot).count();
                let is_near = slot != own && body.position.distance(other.position) < 2.99 + other.radius;
                assert!(times <= 1 && (times == 1 || !is_near), "{own} and {slot}");
            }
        }
    }
}
