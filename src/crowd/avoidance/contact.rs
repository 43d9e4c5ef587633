//! Contacts: how neighbours limit and push each agent of a SIMD batch.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::body::BodyBatch;
use super::contact_pair::{ContactPair, VelocityLimit, reach};
use super::grid_matches::GridMatches;
use super::neighbours::Neighbours;
use crate::crowd::plane::{TINY, flat};
use crate::crowd::simd::{LANES, Lanes, Vec2x4, at_least_zero, each_lane, gather, lanes_where, lesser};

/// The most neighbours that limit an agent, not counting far smaller ones.
const MAX_LIMITS: usize = 96;
/// A giant is limited by the nearest small neighbour in each of this many directions.
const SECTORS: usize = 32;

#[derive(Default)]
pub(in crate::crowd) struct Contacts {
    /// The neighbours that have yet to be processed. There are none outside `collect`.
    found: [GridMatches; LANES],
    limits: ArrayVec<VelocityLimit, { MAX_LIMITS + LANES * SECTORS }>,
    /// Whether the agent presses on those in front.
    presses: Lanes,
    /// The sum of the neighbours' pushes, and of the stiffness of each.
    push: Vec2x4,
    stiffness: Lanes,
    /// Whether the agent is in a heap.
    is_in_heap: Lanes,
}

impl Contacts {
    /// Collects the contacts of a batch: each agent's first neighbour, then each one's second, and so on.
    /// Resting neighbours that must make room are added to `woken`.
    #[inline(always)]
    pub fn collect(
        &mut self,
        slots: [u32; LANES],
        top_speed: Lanes,
        presses: Lanes,
        seconds: f32,
        neighbours: &Neighbours,
        woken: &mut Vec<u32>,
    ) {
        let bodies = each_lane(|lane| &neighbours.bodies[slots[lane] as usize]);
        self.limits.clear();
        self.presses = presses;
        (self.push, self.stiffness, self.is_in_heap) = Default::default();
        let radius = gather(bodies, |body| body.radius);
        let reach = reach(radius, top_speed).to_array();
        let mut is_giant = Lanes::ZERO;
        for grid in neighbours.grids() {
            is_giant |= radius.simd_gt(Lanes::splat(grid.giant_radius()));
            for (lane, found) in self.found.iter_mut().enumerate() {
                if bodies[lane].radius > 0.0 && bodies[lane].radius <= grid.giant_radius() {
                    grid.search(slots[lane], flat(bodies[lane].position), reach[lane], found);
                }
            }
            if !self.has_unmet() {
                continue;
            }
            let own = BodyBatch::gather(&neighbours.bodies, slots);
            while self.has_unmet() || self.next_words() {
                let others = each_lane(|lane| self.found[lane].pop(grid.slots(), slots[lane]));
                let pair = ContactPair::new(&own, slots, others, &neighbours.bodies);
                self.add(&pair, others, woken);
                if self.limits.len() < MAX_LIMITS {
                    self.limits.push(pair.limit(self.presses, 1.0 / seconds));
                }
            }
        }
        // Overlapping giants separate first, or all of them would process the same small neighbours.
        for lane in lanes_where(is_giant & !self.is_in_heap) {
            self.collect_small_neighbours(slots, lane, reach[lane], seconds, neighbours, woken);
        }
    }

    /// Collects the far smaller neighbours of the giant in one lane. Hundreds may touch it, so only the
    /// nearest in each direction limits it.
    #[cold]
    fn collect_small_neighbours(
        &mut self,
        slots: [u32; LANES],
        lane: usize,
        reach: f32,
        seconds: f32,
        neighbours: &Neighbours,
        woken: &mut Vec<u32>,
    ) {
        let own = BodyBatch::gather(&neighbours.bodies, slots);
        let giant = &neighbours.bodies[slots[lane] as usize];
        let grids = neighbours
            .grids()
            .filter(|grid| giant.radius > grid.giant_radius());
        let mut nearest: [Option<(f32, VelocityLimit)>; SECTORS] = [None; SECTORS];
        for small in grids.flat_map(|grid| grid.all_near(flat(giant.position), reach)) {
            let mut others = slots;
            others[lane] = small;
            let pair = ContactPair::new(&own, slots, others, &neighbours.bodies);
            self.add(&pair, others, woken);
            let (gap, limit) = (pair.gap.as_array()[lane], pair.limit(self.presses, 1.0 / seconds));
            if let Some(sector) = sector_of(limit.normal.to_array()[lane])
                && nearest[sector].is_none_or(|(least, _)| gap < least)
            {
                nearest[sector] = Some((gap, limit));
            }
        }
        self.limits
            .extend(nearest.into_iter().flatten().map(|(_, limit)| limit));
    }

    #[inline(always)]
    fn has_unmet(&self) -> bool {
        !self
            .found
            .iter()
            .fold(true, |all, found| all & found.is_word_read())
    }

    #[inline(always)]
    fn next_words(&mut self) -> bool {
        self.found
            .iter_mut()
            .fold(false, |any, found| any | found.next_word())
    }

    #[inline(always)]
    fn add(&mut self, pair: &ContactPair, others: [u32; LANES], woken: &mut Vec<u32>) {
        if pair.has_sleeper() {
            woken.extend(lanes_where(pair.wakes()).map(|lane| others[lane]));
        }
        let (push, stiffness) = pair.push();
        self.push = self.push + push;
        self.stiffness += stiffness;
        self.is_in_heap |= pair.is_heap();
    }

    /// Limits the velocity that an agent wishes for.
    #[inline(always)]
    pub fn soften(&self, velocity: Vec2x4) -> Vec2x4 {
        self.slide(velocity, |limit| limit.soft)
    }

    /// Makes a velocity keep to every hard limit.
    #[inline(always)]
    pub fn enforce(&self, velocity: Vec2x4) -> Vec2x4 {
        let slid = self.slide(velocity, |limit| limit.hard);
        if slid.differs_from(velocity).any() {
            slid * self.allowed_share(slid)
        } else {
            velocity
        }
    }

    /// Slides a velocity along each limit in turn.
    #[inline(always)]
    fn slide(&self, velocity: Vec2x4, speed: impl Fn(&VelocityLimit) -> Lanes) -> Vec2x4 {
        self.limits.iter().fold(velocity, |velocity, limit| {
            velocity - limit.normal * at_least_zero(velocity.dot(limit.normal) - speed(limit))
        })
    }

    /// The share of a velocity that breaks no hard limit. Sliding along one neighbour, or along a wall, may
    /// have turned the agent towards another.
    #[inline(always)]
    pub fn allowed_share(&self, velocity: Vec2x4) -> Lanes {
        self.limits.iter().fold(Lanes::ONE, |share, limit| {
            let closing = velocity.dot(limit.normal);
            // Rounding alone must not stop an agent.
            let breaks = closing.simd_gt(limit.hard + TINY);
            breaks.select(lesser(limit.hard / closing, share), share)
        })
    }

    /// The velocity at which the agent is pushed. It is that of the end of the step, as in implicit Euler
    /// integration, or an agent with many neighbours would overshoot in a long step and shake.
    #[inline(always)]
    pub fn push(&self, seconds: f32) -> Vec2x4 {
        self.push * (1.0 / (1.0 + self.stiffness * seconds))
    }

    #[inline(always)]
    pub fn is_pushed(&self) -> Lanes {
        self.push.is_nonzero()
    }
}

/// Which of `SECTORS` nearly equal sectors a normal lies in, or `None` if it is zero.
fn sector_of(normal: Vec2) -> Option<usize> {
    const PER_SIDE: usize = SECTORS / 2;
    if normal == Vec2::ZERO {
        return None;
    }
    let share_of_side = 0.5 + 0.5 * normal.x / normal.abs().element_sum();
    let sector = ((share_of_side * PER_SIDE as f32) as usize).min(PER_SIDE - 1);
    Some(if normal.y < 0.0 { PER_SIDE + sector } else { sector })
}
