//! What an agent sees of its neighbours when it looks round, gathered in one pass over them.

use glam::{Vec2, Vec3};

use super::body::{AgentBody, BodyFlag};
use super::headings::{FORWARD, Fan, HEADING_COUNT, in_frame};
use super::lanes::Traffic;
use super::neighbours::Neighbours;
use crate::crowd::agent::{Agent, Goal, Leg};
use crate::crowd::plane::{TINY, flat, greater, lesser};
use crate::crowd::routing::tolerated_drift;
use crate::crowd::scales::{SIGHT, pressed_distance};

/// An agent looks ahead as far as it walks in this time, and at least `MIN_HORIZON` radii.
const HORIZON_SECONDS: f32 = 0.8;
const MIN_HORIZON: f32 = 4.0;

/// The neighbours that hold an agent up. Only those *at hand* count: the gap to them is less than its radius.
#[derive(Default)]
pub(super) struct Blockers {
    /// Whether there is any neighbour at hand.
    pub any: bool,
    /// Whether one is walking.
    pub walker: bool,
    /// Whether one has got to the agent's goal first, or as near as it can.
    pub got_there_first: bool,
    /// Whether that one has found that no path reaches the goal.
    pub found_no_path: bool,
    /// Whether one in the way cannot be moved.
    pub immovable: bool,
    /// The largest radius among the others in the way that stand or come towards the agent, or zero.
    pub opposing_radius: f32,
}

pub(super) struct Survey {
    /// The free distance along each heading, in metres.
    pub free: [f32; HEADING_COUNT],
    pub horizon: f32,
    pub traffic: Traffic,
    pub blockers: Blockers,
    /// Whether anyone stands ahead that the agent could shoulder aside.
    pub sees_bystander: bool,
    pub sees_walker: bool,
    /// The least `jammed_seconds` of the agent and of the walkers at hand.
    pub jammed_seconds: f32,
}

/// Whether so little changes round an agent between two looks that it may skip every other one. That is so if it
/// moves with a throng, or sees further than it needs to.
#[inline]
pub(in crate::crowd) fn may_skip_looks(agent: &Agent) -> bool {
    let is_slow = agent.speed * HORIZON_SECONDS < MIN_HORIZON * agent.def.radius;
    (is_slow | agent.course.is_hemmed_in) & !agent.course.slips()
}

pub(super) struct Surveyor<'a> {
    own: &'a AgentBody,
    slot: usize,
    leg: Leg,
    /// The axis of the fan of headings.
    axis: Vec2,
    /// Where the agent's route ends, if that is known. At a dead end, this is far from its goal.
    end: Option<Vec3>,
    shoulders: bool,
    slips: bool,
    per_speed: f32,
    /// How far apart the goals of two chasers of one target may be. Each planned for a different place on its track.
    near_goal: f32,
    is_held_up: bool,
    is_chasing: bool,
    /// Whether the agent chases, and is in no jam.
    runs_freely: bool,
    survey: Survey,
    fan: Fan,
}

impl<'a> Surveyor<'a> {
    #[inline(always)]
    pub fn survey(agent: &Agent, slot: usize, leg: Leg, axis: Vec2, neighbours: &'a Neighbours) -> Survey {
        let own = &neighbours.bodies[slot];
        let sight = SIGHT * own.radius;
        let horizon = (agent.speed * HORIZON_SECONDS).clamp(MIN_HORIZON * own.radius, sight);
        let is_chasing = matches!(agent.goal, Goal::Target(_));
        // Oncoming agents close twice as fast. One who is hemmed in learns of them from those in front.
        let range = if agent.course.is_hemmed_in && agent.course.keep_right == 0.0 {
            horizon
        } else {
            lesser(greater(2.0 * agent.speed * HORIZON_SECONDS, horizon), sight)
        };
        let mut surveyor = Self {
            own,
            slot,
            leg,
            axis,
            end: agent.route.end(),
            shoulders: agent.course.shoulders,
            slips: agent.course.slips(),
            per_speed: 1.0 / greater(agent.speed, TINY),
            near_goal: if is_chasing {
                2.0 * tolerated_drift(own.position, agent.goal_position())
            } else {
                0.0
            },
            is_held_up: agent.progress.is_held_up(),
            is_chasing,
            runs_freely: is_chasing && !agent.course.presses,
            fan: Fan::new(&FORWARD),
            survey: Survey {
                free: [0.0; HEADING_COUNT],
                horizon: lesser(horizon, greater(leg.remaining, own.radius)),
                traffic: Traffic::new(own, range),
                blockers: Blockers::default(),
                sees_bystander: false,
                sees_walker: false,
                jammed_seconds: agent.progress.jammed_seconds,
            },
        };
        surveyor.scan(lesser(range, greater(leg.remaining, own.radius)), neighbours);
        surveyor.survey.free = surveyor.fan.free_distances(surveyor.survey.horizon);
        surveyor.survey
    }

    #[inline(always)]
    fn scan(&mut self, range: f32, neighbours: &Neighbours) {
        let own = self.own;
        let centre = flat(own.position) + self.leg.direction * (0.5 * range);
        let reach = 0.5 * range + own.radius;
        neighbours.for_each_near(self.slot, centre, reach, |_, other| {
            // An agent walks through those of a lower priority.
            if own.shares_floor_with(other) && other.priority <= own.priority {
                self.add(other);
            }
        });
    }

    #[inline(always)]
    fn add(&mut self, other: &AgentBody) {
        let own = self.own;
        let (offset, radii) = (flat(other.position - own.position), own.radius + other.radius);
        let at_hand = radii + own.radius;
        let is_at_hand = offset.length_squared() < at_hand * at_hand;
        self.survey.blockers.any |= is_at_hand;
        let is_obstacle = if other.is(BodyFlag::Walking) {
            self.add_walker(other, offset, is_at_hand)
        } else {
            self.add_stander(other, offset, is_at_hand)
        };
        if is_obstacle {
            let velocity = other.velocity * self.per_speed;
            self.fan
                .block(in_frame(self.axis, offset), in_frame(self.axis, velocity), radii);
        }
    }

    /// Returns whether the agent should steer round the walker.
    #[inline(always)]
    fn add_walker(&mut self, other: &AgentBody, offset: Vec2, is_at_hand: bool) -> bool {
        let (own, direction) = (self.own, self.leg.direction);
        let alignment = direction.dot(other.direction);
        let (ahead, shares_goal) = (in_frame(direction, offset), self.is_bound_near(other));
        self.survey.traffic.add(other, ahead, alignment, shares_goal);
        self.survey.sees_walker = true;
        if is_at_hand {
            self.survey.blockers.walker = true;
            self.survey.jammed_seconds = lesser(self.survey.jammed_seconds, other.jammed_seconds.into());
            // Of two who reach one place together, neither can stand on it.
            let is_beside_end = self.leg.remaining < own.radius + other.radius;
            self.survey.blockers.got_there_first |= is_beside_end && self.is_end_taken_by(other);
            if alignment <= 0.0 && ahead.x > 0.0 && !shares_goal {
                self.note_opposing(other);
            }
        }
        if alignment <= 0.0 {
            // At close quarters in traffic, keeping right works better than dodging.
            return !(self.slips || is_at_hand && (self.is_held_up || own.keep_right() > 0.0));
        }
        // Overtaking those who are no slower gains nothing, except to fan out round one goal, or to keep a
        // running horde from closing up into a file.
        let is_near_goal = (self.is_chasing || shares_goal) && self.leg.remaining < SIGHT * own.radius;
        other.speed < own.speed || is_near_goal || self.runs_freely
    }

    /// Returns whether the agent should steer round the one that stands.
    #[inline(always)]
    fn add_stander(&mut self, other: &AgentBody, offset: Vec2, is_at_hand: bool) -> bool {
        let own = self.own;
        let is_on_end = self.is_end_taken_by(other);
        if is_on_end || other.is(BodyFlag::Settled) && self.shares_goal_with(other) {
            let to_end = self.end.map_or(own.goal, flat) - flat(own.position);
            let is_nearer = to_end.distance_squared(offset) < to_end.length_squared();
            let is_first = is_at_hand && (is_on_end || is_nearer);
            self.survey.blockers.got_there_first |= is_first;
            self.survey.blockers.found_no_path |= is_first && other.is(BodyFlag::NoPath);
            return true;
        }
        let is_ahead = offset.dot(self.leg.direction) > 0.0;
        if own.cannot_move(other) {
            self.survey.blockers.immovable |= is_at_hand && is_ahead && !other.is(BodyFlag::OnLink);
            return true;
        }
        self.survey.sees_bystander |= is_ahead;
        if is_at_hand && is_ahead {
            self.note_opposing(other);
        }
        !(self.shoulders || self.slips)
    }

    #[inline]
    fn note_opposing(&mut self, other: &AgentBody) {
        let largest = &mut self.survey.blockers.opposing_radius;
        *largest = greater(*largest, other.radius);
    }

    #[inline(always)]
    fn shares_goal_with(&self, other: &AgentBody) -> bool {
        let own = self.own;
        self.are_too_near(own.goal, other.goal, other) && own.are_level(own.goal_height, other.goal_height)
    }

    #[inline(always)]
    fn is_bound_near(&self, other: &AgentBody) -> bool {
        self.own.goal.distance_squared(other.goal) < self.near_goal * self.near_goal
            || self.shares_goal_with(other)
    }

    /// Whether another agent means to stand where this one's route ends.
    #[inline(always)]
    fn is_end_taken_by(&self, other: &AgentBody) -> bool {
        self.end.is_some_and(|end| {
            self.are_too_near(flat(end), other.place, other) && self.own.are_level(end.y, other.position.y)
        })
    }

    /// Whether the agent and `other` would be pressed together if they stood on two points.
    #[inline(always)]
    fn are_too_near(&self, one: Vec2, another: Vec2, other: &AgentBody) -> bool {
        let least = pressed_distance(self.own.radius, other.radius);
        one.distance_squared(another) < least * least
    }
}
