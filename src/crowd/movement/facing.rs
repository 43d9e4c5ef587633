//! Turning agents to face the way that they go, or whatever they have stopped for.

use glam::Vec2;

use crate::crowd::agent::{Agent, Place};
use crate::crowd::plane;
use crate::crowd::simd::{LANES, Lanes, Vec2x4, condition, each_lane, gather};

/// An agent turns to face its velocity only above this share of its speed, so that shuffling does not spin it.
const FACING_PACE: f32 = 0.15;
/// Up to this angle, three terms of each series are right to a few millionths.
const SMALL_RADIANS: f32 = 0.35;

impl Agent {
    #[inline]
    fn faces_its_way(&self) -> bool {
        self.is_travelling() | matches!(self.place, Place::OnLink(..))
    }

    #[inline]
    pub(in crate::crowd) fn has_turned(&self) -> bool {
        self.wanted_facing == Vec2::ZERO || self.wanted_facing == self.facing
    }

    /// Turns an agent that is in no SIMD batch, and returns whether its facing changed.
    #[inline]
    pub(in crate::crowd) fn turn_alone(&mut self, seconds: f32) -> bool {
        if self.has_turned() && !self.faces_its_way() {
            return false;
        }
        let [facing, ..] = turn([&*self; LANES], seconds).to_array();
        std::mem::replace(&mut self.facing, facing) != facing
    }
}

/// Where each agent faces after turning for `seconds`.
#[inline]
pub(super) fn turn(agents: [&Agent; LANES], seconds: f32) -> Vec2x4 {
    let facing = Vec2x4::gather(agents, |agent| agent.facing);
    let wanted = wanted_facings(agents);
    let radians = gather(agents, |agent| agent.def.turn_speed) * seconds.to_radians();
    let mut step = unit_vectors(radians);
    step.y = facing
        .perp_dot(wanted)
        .simd_lt(Lanes::ZERO)
        .select(-step.y, step.y);
    let turned = facing.rotated(step);
    // One step of Newton's method keeps the facing a unit vector.
    let turned = turned * (1.5 - 0.5 * turned.length_squared());
    // Chords, unlike cosines, tell small angles apart.
    let gets_there = (wanted - facing)
        .length_squared()
        .simd_le((turned - facing).length_squared());
    Vec2x4::select(
        wanted.is_nonzero(),
        Vec2x4::select(gets_there, wanted, turned),
        facing,
    )
}

/// The direction that each agent wants to face, or zero to keep its facing.
#[inline(always)]
fn wanted_facings(agents: [&Agent; LANES]) -> Vec2x4 {
    let (direction, speed) = Vec2x4::gather(agents, |agent| agent.velocity).split();
    let has_pace = speed.simd_gt(gather(agents, |agent| agent.speed) * FACING_PACE);
    let faces_its_way = condition(each_lane(|lane| agents[lane].faces_its_way()));
    let standing = Vec2x4::gather(agents, |agent| agent.wanted_facing);
    Vec2x4::select(faces_its_way, direction & has_pace, standing)
}

/// The cosine and sine of each angle, up to half a turn.
#[inline(always)]
fn unit_vectors(radians: Lanes) -> Vec2x4 {
    let squared = radians * radians;
    let series = Vec2x4 {
        x: 1.0 - squared * (0.5 - squared * (1.0 / 24.0)),
        y: radians * (1.0 - squared * (1.0 / 6.0 - squared * (1.0 / 120.0))),
    };
    let is_small = radians.simd_lt(Lanes::splat(SMALL_RADIANS));
    if is_small.all() {
        return series;
    }
    let exact = each_lane(|lane| {
        let (sine, cosine) = libm::sincosf(plane::lesser(radians.as_array()[lane], std::f32::consts::PI));
        Vec2::new(cosine, sine)
    });
    Vec2x4::select(is_small, series, Vec2x4::from_array(exact))
}
