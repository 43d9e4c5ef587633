//! What agents know of each other during a step, singly and in SIMD batches.

use glam::{Vec2, Vec3};
use wide::{i32x4, u32x4};

use crate::crowd::agent::{Agent, BlockedReason, Journey, Place};
use crate::crowd::plane::flat;
use crate::crowd::scales::pressed_distance;
use crate::crowd::simd::{
    LANES, Lanes, Vec2x4, at_least_zero, each_lane, gather, gather_four, has_bit, lesser,
};

/// Two bodies are on the same floor if the upper one's feet are below this share of the lower one's height.
const SAME_FLOOR: f32 = 0.75;
/// A contact fades out over this last share of that height.
const FADING: f32 = 1.0 / 3.0;
/// An agent cannot move one that has more than this many times its radius.
const HEAVIER: f32 = 2.0;

/// One bit of a body's flags.
#[derive(Clone, Copy)]
pub(super) enum BodyFlag {
    /// Steps skip the agent until it is woken.
    AtRest = 1,
    /// The agent is on its way to its goal. One that returns to its place is not: it yields like one that stands.
    Walking = 2,
    /// The agent has come as near to its goal as it is going to.
    Settled = 4,
    /// Pushes do not move the agent: it holds its ground, crosses a link, or has no speed.
    Firm = 8,
    /// The agent has a `bottleneck`.
    Slipping = 16,
    /// No path reaches the agent's goal.
    NoPath = 32,
    OnLink = 64,
    /// The agent travels, or is really being carried along and not just wedged.
    OnTheMove = 128,
}

/// The upper half of a float that is not negative. It is right to 1%, and keeps the floats' order.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Coarse(u16);

impl Coarse {
    #[inline(always)]
    fn of(value: f32) -> Self {
        Self((value.to_bits() >> u16::BITS) as u16)
    }

    fn value(self) -> f32 {
        f32::from_bits(u32::from(self.0) << u16::BITS)
    }
}

/// An agent as it was when the step began, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(in crate::crowd) struct AgentBody {
    pub position: Vec3,
    /// Zero for an empty slot, and for an agent that takes no part in avoidance.
    pub radius: f32,
    pub(super) velocity: Vec2,
    /// The unit direction along the agent's route, or zero if it stands.
    pub(super) direction: Vec2,
    pub(super) goal: Vec2,
    /// Where the agent means to stand in the end.
    pub(super) place: Vec2,
    /// The agent's top speed.
    pub(super) speed: Coarse,
    /// The agent's `Course::bottleneck`, if it is slipping.
    bottleneck: Coarse,
    headroom: f32,
    flags: u8,
    pub(super) priority: u8,
    /// The agent's `keep_right`, in 255ths.
    keep_right: u8,
    /// The agent's `jammed_seconds`, rounded up so that passing it on never turns the clock back.
    pub(super) jammed_seconds: u8,
    pub(super) goal_height: f32,
}

impl AgentBody {
    #[inline(always)]
    pub fn of(agent: &Agent) -> Self {
        let position = agent.location.point;
        let is_travelling = agent.is_travelling();
        let goal = agent.goal_position();
        let place = if is_travelling {
            agent.route.end().unwrap_or(goal)
        } else if agent.keeps_place {
            agent.settled_at
        } else {
            position
        };
        Self {
            position,
            radius: if agent.def.avoidance {
                agent.def.radius
            } else {
                0.0
            },
            velocity: agent.velocity,
            direction: if is_travelling {
                agent.course.direction
            } else {
                Vec2::ZERO
            },
            goal: flat(goal),
            place: flat(place),
            speed: Coarse::of(agent.speed),
            bottleneck: Coarse::of(agent.course.bottleneck.unwrap_or(0.0)),
            headroom: agent.def.height * SAME_FLOOR,
            priority: agent.def.priority as u8,
            flags: flags_of(agent),
            keep_right: (agent.course.keep_right * 255.0) as u8,
            jammed_seconds: (agent.progress.jammed_seconds + 1.0) as u8,
            goal_height: goal.y,
        }
    }

    #[inline]
    pub(super) fn is(&self, flag: BodyFlag) -> bool {
        self.flags & flag as u8 != 0
    }

    #[inline]
    pub(super) fn keep_right(&self) -> f32 {
        f32::from(self.keep_right) * (1.0 / 255.0)
    }

    /// [`BodyBatch::share_floor_with`] for one pair.
    #[inline]
    pub(super) fn shares_floor_with(&self, other: &Self) -> bool {
        let rise = other.position.y - self.position.y;
        (rise < self.headroom) & (-rise < other.headroom)
    }

    /// Whether two heights are on one floor, for this agent.
    #[inline]
    pub(super) fn are_level(&self, one: f32, other: f32) -> bool {
        (one - other).abs() < self.headroom
    }

    /// Whether two agents pass through each other, because one is in a passage too narrow for both. Those who go
    /// the same way queue instead.
    pub(super) fn slips_through(&self, other: &Self) -> bool {
        let needed = pressed_distance(self.radius, other.radius);
        let lacks_room = |body: &Self| body.is(BodyFlag::Slipping) && body.bottleneck.value() < needed;
        (lacks_room(self) || lacks_room(other))
            && !(self.is(BodyFlag::Firm) || other.is(BodyFlag::Firm))
            && self.direction.dot(other.direction) <= 0.0
            && self.priority == other.priority
    }

    /// Whether this agent must go round another, because pushing would not move it.
    #[inline]
    pub(super) fn cannot_move(&self, other: &Self) -> bool {
        other.is(BodyFlag::Firm) | (other.priority < self.priority) | (other.radius > HEAVIER * self.radius)
    }
}

#[inline(always)]
fn flags_of(agent: &Agent) -> u8 {
    let flag = |flag: BodyFlag, holds: bool| flag as u8 * u8::from(holds);
    let (journey, is_travelling) = (agent.journey, agent.is_travelling());
    let is_on_link = matches!(agent.place, Place::OnLink(..));
    let cannot_walk = (agent.speed == 0.0) | (agent.def.acceleration == 0.0);
    let is_stopped_short = (journey == Journey::Blocked) & (agent.blocked_reason != BlockedReason::NoPath);
    let is_settled =
        !matches!(journey, Journey::None | Journey::Pending | Journey::Moving) & !is_stopped_short;
    flag(BodyFlag::AtRest, agent.is_at_rest())
        | flag(BodyFlag::Walking, is_travelling & (journey == Journey::Moving))
        | flag(BodyFlag::Settled, is_settled)
        | flag(
            BodyFlag::Firm,
            (journey == Journey::Holding) | is_on_link | cannot_walk,
        )
        | flag(BodyFlag::Slipping, is_travelling & agent.course.slips())
        | flag(
            BodyFlag::NoPath,
            (journey == Journey::Blocked) & !is_stopped_short,
        )
        | flag(
            BodyFlag::OnTheMove,
            is_travelling | agent.course.memory.drift.is_real,
        )
        | flag(BodyFlag::OnLink, is_on_link)
}

/// A SIMD batch with an [`AgentBody`] in each lane.
pub(super) struct BodyBatch {
    pub position: Vec2x4,
    pub radius: Lanes,
    pub velocity: Vec2x4,
    pub direction: Vec2x4,
    pub priority: Lanes,
    elevation: Lanes,
    headroom: Lanes,
    flags: u32x4,
}

impl BodyBatch {
    #[inline(always)]
    pub fn gather(all: &[AgentBody], slots: [u32; LANES]) -> Self {
        let bodies = each_lane(|lane| &all[slots[lane] as usize]);
        let [x, elevation, z, radius] =
            gather_four(bodies, |body| body.position.extend(body.radius).to_array());
        let [velocity_x, velocity_z, direction_x, direction_z] = gather_four(bodies, |body| {
            [
                body.velocity.x,
                body.velocity.y,
                body.direction.x,
                body.direction.y,
            ]
        });
        let word_of = |body: &AgentBody| u32::from(u16::from_le_bytes([body.flags, body.priority]));
        let words = u32x4::from_array(each_lane(|lane| word_of(bodies[lane])));
        let priority: i32x4 = bytemuck::cast(words >> u8::BITS);
        Self {
            position: Vec2x4 { x, y: z },
            radius,
            velocity: Vec2x4 {
                x: velocity_x,
                y: velocity_z,
            },
            direction: Vec2x4 {
                x: direction_x,
                y: direction_z,
            },
            priority: priority.round_float(),
            elevation,
            headroom: gather(bodies, |body| body.headroom),
            flags: words,
        }
    }

    #[inline(always)]
    pub fn are(&self, flag: BodyFlag) -> Lanes {
        has_bit(self.flags, flag as u32)
    }

    #[inline(always)]
    pub fn share_floor_with(&self, others: &Self) -> Lanes {
        let rise = others.elevation - self.elevation;
        rise.simd_lt(self.headroom) & (-rise).simd_lt(others.headroom)
    }

    /// How nearly the others are on another floor, from 0 to 1. On stairs, a contact must fade out with
    /// height, or it would switch on and off and shake the upper agent.
    #[inline(always)]
    pub fn parting_from(&self, others: &Self) -> Option<Lanes> {
        let rise = others.elevation - self.elevation;
        let shared_height = lesser(self.headroom - rise, others.headroom + rise);
        let fade = lesser(self.headroom, others.headroom) * FADING;
        shared_height
            .simd_lt(fade)
            .any()
            .then(|| at_least_zero(1.0 - shared_height / fade))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_rule_of_floors_for_one_pair_agrees_with_that_in_lanes() {
        let mut random = Random::new(3, 1);
        let mut draw = |most: f32| random.between(0.0, most).round();
        let bodies = [(); 60].map(|()| AgentBody {
            position: Vec3::Y * draw(3.0),
            headroom: draw(3.0),
            ..AgentBody::default()
        });
        let in_lanes = |body: &AgentBody| BodyBatch::gather(&[*body], [0; LANES]);
        for own in &bodies {
            for other in &bodies {
                let (owns, others) = (in_lanes(own), in_lanes(other));
                assert_eq!(own.shares_floor_with(other), owns.share_floor_with(&others).all());
            }
        }
    }
}
