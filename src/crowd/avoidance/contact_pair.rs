//! The contact rules between two nearby bodies, with one pair in each SIMD lane.
//!
//! Bodies are soft. An agent closes on a neighbour no faster than the gap allows, and an overlap pushes both
//! apart. Both act through the agent's acceleration, so nothing jerks. Under them lies a hard limit, which no
//! pressure can pass. Gaps are in shares of the smaller body's width, and a negative gap is an overlap.

use std::f32::consts::TAU;

use glam::Vec2;
use wide::u32x4;

use super::body::{AgentBody, BodyBatch, BodyFlag};
use super::neighbours::Neighbours;
use crate::crowd::plane::{self, TINY, flat};
use crate::crowd::scales::{SLACK, SOFTNESS};
use crate::crowd::simd::{LANES, Lanes, Vec2x4, at_least_zero, condition, each_lane, greater, lesser};
use crate::random::Random;

/// The share of a gap that an agent may close per second, and of an overlap that it is pushed out of.
const STIFFNESS: f32 = 10.0;
/// The velocity of an agent that is pushed follows the pushes with this delay. With a longer one, it would bounce.
pub(in crate::crowd) const SMOOTHING_SECONDS: f32 = 0.5 / STIFFNESS;
/// The hard limit on an overlap.
const MAX_OVERLAP: f32 = 0.24;
/// An agent that has the right of way gets this much more than an equal would, and the other this much less.
const YIELDING: f32 = 0.75;

/// How far from its centre an agent must look for other bodies, if it may reach `speed` in this step.
#[inline(always)]
pub(super) fn reach(radius: Lanes, speed: Lanes) -> Lanes {
    let width = 2.0 * radius;
    radius + greater(speed * (1.0 / STIFFNESS) - width * SOFTNESS, width * MAX_OVERLAP)
}

/// The fastest that an agent may move towards one neighbour.
#[derive(Clone, Copy)]
pub(super) struct VelocityLimit {
    /// The direction to the neighbour, or zero where there is no limit.
    pub normal: Vec2x4,
    /// The limit on the velocity that the agent wishes for.
    pub soft: Lanes,
    /// The limit that holds even when the agent is pushed or deflected.
    pub hard: Lanes,
}

pub(super) struct ContactPair<'a> {
    own: &'a BodyBatch,
    other: BodyBatch,
    /// The direction to the neighbour, or zero where the lane has none that the agent heeds.
    normal: Vec2x4,
    /// Whether the lane has a neighbour that the agent touches, heeded or not.
    meets: Lanes,
    /// The width of the smaller body, in metres.
    width: Lanes,
    /// The gap between the two bodies, in metres.
    pub gap: Lanes,
    /// From 1 if the agent is right behind the neighbour, to -1 if it is right in front. It is 0 for two that
    /// are side by side or opposed.
    lag: Lanes,
}

impl<'a> ContactPair<'a> {
    /// Pairs each agent with one neighbour. A lane without a neighbour has its own slot in `others`.
    #[inline(always)]
    pub fn new(own: &'a BodyBatch, slots: [u32; LANES], others: [u32; LANES], all: &[AgentBody]) -> Self {
        let other = BodyBatch::gather(all, others);
        let is_alone: Lanes = bytemuck::cast(u32x4::from_array(others).simd_eq(u32x4::from_array(slots)));
        let mut meets = !is_alone & own.share_floor_with(&other);
        if (own.are(BodyFlag::Slipping) | other.are(BodyFlag::Slipping)).any() {
            meets &= !slip_through(slots, others, all);
        }
        let (mut normal, distance) = (other.position - own.position).split();
        let coincides = meets & distance.simd_le(Lanes::splat(TINY));
        if coincides.any() {
            let parting = each_lane(|lane| parting_direction(slots[lane], others[lane]));
            normal = Vec2x4::select(coincides, Vec2x4::from_array(parting), normal);
        }
        let (smaller, larger) = (
            lesser(own.radius, other.radius),
            greater(own.radius, other.radius),
        );
        let width = 2.0 * smaller;
        // Bodies of unlike sizes give way sooner, or a giant would half cover a small neighbour.
        let margin = width * MAX_OVERLAP * (1.0 - smaller / larger);
        let radii = smaller + larger + margin;
        let radii = own
            .parting_from(&other)
            .map_or(radii, |parting| radii * (1.0 - parting));
        let lag = normal.dot(own.direction + other.direction);
        Self {
            own,
            // An agent walks through those of a lower priority.
            normal: normal & (meets & other.priority.simd_le(own.priority)),
            meets,
            width,
            gap: (distance - radii) & meets,
            lag: greater(lesser(lag, Lanes::ONE), -Lanes::ONE),
            other,
        }
    }

    /// The share of the overlap that the agent must take, from 0 to 2. Equals take 1 each.
    #[inline(always)]
    fn share(&self) -> Lanes {
        let Self { own, other, .. } = self;
        let (walks, other_walks) = (own.are(BodyFlag::Walking), other.are(BodyFlag::Walking));
        let yielding = Lanes::splat(YIELDING);
        // Whoever is in front goes first. Otherwise two who merge would lock each other in.
        let extra = (walks & other_walks).select(self.lag, (yielding & other_walks) - (yielding & walks));
        // Of two bodies, the lighter gives way.
        let weight = (own.radius * own.radius) * (1.0 - extra) + TINY * TINY;
        let other_weight = (other.radius * other.radius) * (1.0 + extra);
        let is_firm = own.are(BodyFlag::Firm);
        let is_outranked = other.priority.simd_lt(own.priority) | other.are(BodyFlag::Firm) & !is_firm;
        let outranks = is_firm & !other.are(BodyFlag::Firm);
        is_outranked.select(
            Lanes::splat(2.0),
            (2.0 * other_weight / (weight + other_weight)) & !outranks,
        )
    }

    /// The velocity at which the neighbour pushes the agent, and how fast that grows with the overlap.
    #[inline(always)]
    pub fn push(&self) -> (Vec2x4, Lanes) {
        let overlap = self.overlap();
        let stiffness = (self.share() * STIFFNESS) & overlap.simd_gt(Lanes::ZERO);
        (self.normal * -(overlap * stiffness), stiffness)
    }

    #[inline(always)]
    fn overlap(&self) -> Lanes {
        -self.gap - self.width * SLACK
    }

    /// Whether one has its centre inside the other. They were placed there or have slipped through, and may part
    /// in any direction.
    #[inline(always)]
    pub fn is_heap(&self) -> Lanes {
        self.gap.simd_lt(self.width * -0.5)
    }

    #[inline(always)]
    pub fn has_sleeper(&self) -> bool {
        self.other.are(BodyFlag::AtRest).any()
    }

    /// Whether the neighbour is at rest, and must wake to make room.
    #[inline(always)]
    pub fn wakes(&self) -> Lanes {
        let Self { own, other, .. } = self;
        // Two equals that stand wedged must not keep waking each other.
        let is_active = own.are(BodyFlag::OnTheMove)
            | own.priority.simd_lt(other.priority)
            | own.are(BodyFlag::Firm) & !other.are(BodyFlag::Firm);
        self.meets & other.are(BodyFlag::AtRest) & self.overlap().simd_gt(Lanes::ZERO) & is_active
    }

    #[inline(always)]
    pub fn limit(&self, presses: Lanes, steps_per_second: f32) -> VelocityLimit {
        let receding = at_least_zero(self.other.velocity.dot(self.normal));
        // Right behind a walker who goes the same way, an agent keeps as far off as it would otherwise press.
        let alignment = at_least_zero(self.own.direction.dot(self.other.direction));
        let following = (alignment * at_least_zero(self.lag)) & self.other.are(BodyFlag::Walking) & !presses;
        let room = self.gap + self.width * SOFTNESS * (1.0 - 2.0 * following);
        // The two share what is left before the hard limit. The one behind needs most of it to keep up.
        let share = 0.5 * (1.0 + self.lag * YIELDING);
        let hard = at_least_zero(self.gap + self.width * MAX_OVERLAP) * share * steps_per_second;
        VelocityLimit {
            normal: self.normal & !self.is_heap(),
            soft: at_least_zero(receding + room * STIFFNESS),
            hard,
        }
    }
}

#[cold]
#[inline(never)]
fn slip_through(slots: [u32; LANES], others: [u32; LANES], all: &[AgentBody]) -> Lanes {
    condition(each_lane(|lane| {
        all[slots[lane] as usize].slips_through(&all[others[lane] as usize])
    }))
}

/// For how many seconds of `limit` nobody can touch an agent, even if the fastest of all came straight at it.
pub(in crate::crowd) fn seconds_alone(neighbours: &Neighbours, slot: usize, speed: f32, limit: f32) -> f32 {
    let own = &neighbours.bodies[slot];
    if own.radius == 0.0 {
        return limit;
    }
    let (closing, braking) = (speed + neighbours.top_speed, speed * (1.0 / STIFFNESS));
    let mut room = closing * limit;
    neighbours.for_each_near(
        slot,
        flat(own.position),
        own.radius + braking + room,
        |_, other| {
            let gap = plane::flat_distance(own.position, other.position) - own.radius - other.radius;
            room = plane::lesser(room, gap - braking);
        },
    );
    room / closing
}

/// How much of a stride along a link keeps to the hard limit. Oncoming agents on a link pass through each other.
pub(in crate::crowd) fn free_stride(
    neighbours: &Neighbours,
    slot: usize,
    direction: Vec2,
    stride: f32,
) -> f32 {
    let own = &neighbours.bodies[slot];
    let mut free = stride;
    if own.radius == 0.0 {
        return free;
    }
    neighbours.for_each_near(slot, flat(own.position), own.radius + 2.0 * stride, |_, other| {
        let (normal, distance) = plane::split(flat(other.position - own.position));
        let is_oncoming = other.is(BodyFlag::OnLink) && other.direction.dot(direction) < 0.0;
        let closing = normal.dot(direction);
        if closing > 0.0 && own.shares_floor_with(other) && other.priority <= own.priority && !is_oncoming {
            let width = 2.0 * plane::lesser(own.radius, other.radius);
            let room = distance - own.radius - other.radius + MAX_OVERLAP * width;
            let lag = normal.dot(own.direction + other.direction).clamp(-1.0, 1.0);
            let share = 0.5 * (1.0 + lag * YIELDING);
            free = plane::lesser(free, share * plane::greater(room, 0.0) / closing);
        }
    });
    free
}

/// The direction in which to separate two agents on the same point. The two get opposite directions, and each
/// pair in a heap gets a different one.
#[cold]
fn parting_direction(own: u32, other: u32) -> Vec2 {
    let angle = Random::new(own.min(other).into(), own.max(other).into()).between(0.0, TAU);
    let direction = Vec2::from(libm::sincosf(angle));
    if own < other { direction } else { -direction }
}
