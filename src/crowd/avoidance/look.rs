//! One look round: the agent picks its course, or finds that its journey is over.

use std::f32::consts::PI;

use glam::Vec2;

use super::body::BodyFlag;
use super::detour::Obstacles;
use super::headings::{self, FORWARD};
use super::lanes;
use super::neighbours::Neighbours;
use super::survey::{Survey, Surveyor};
use crate::crowd::agent::{Agent, BlockedReason, Course, Ending, Journey, Leg, Side};
use crate::crowd::plane::{flat, flat_distance, lesser, level, split};
use crate::crowd::scales::{
    HELD_UP_SECONDS, MAX_RETRIES, NEAR, PRESSING_SECONDS, TRYING_SECONDS, pressed_distance,
};
use crate::navmesh::{LinkId, Mesh};

/// What a look has found that the agent must do, besides following its course.
pub(in crate::crowd) enum Outcome {
    GoOn,
    /// The agent is at the end of its route.
    Arrive,
    /// The agent is as near as those who got there first allow. They may know that no path reaches the goal.
    StopBehind {
        has_no_path: bool,
    },
    /// The agent is as near to the start of a link as it can come.
    EnterLink(LinkId),
    /// Nobody holds the agent up, so the mesh must.
    Snagged,
    GiveUp(BlockedReason),
}

pub(in crate::crowd) struct Look<'a> {
    pub agent: &'a mut Agent,
    pub slot: usize,
    pub leg: Leg,
    pub mesh: &'a Mesh,
    pub neighbours: &'a Neighbours,
}

impl Look<'_> {
    /// Sets the course of a travelling agent.
    #[inline(never)]
    pub fn steer(&mut self) -> Outcome {
        let (radius, remaining) = (self.agent.def.radius, self.leg.remaining);
        if !self.agent.course.is_detour {
            self.agent.forgive_setback(remaining);
        }
        if self.neighbours.bodies[self.slot].radius == 0.0 {
            self.agent.course = Course {
                direction: self.leg.direction,
                ..Course::STRAIGHT
            };
            return self.unless_hopeless(false);
        }
        let veer = lanes::veer(self.agent.course.keep_right, remaining, radius);
        let survey = self.survey(veer);
        self.take_in(&survey);

        let is_barred = survey.blockers.immovable && self.agent.progress.is_getting_nowhere();
        let needs_detour = self.agent.course.is_detour || is_barred;
        if needs_detour && let Some(link) = self.link_behind_obstacle() {
            return Outcome::EnterLink(link);
        }
        self.agent.course.is_detour = needs_detour && self.steer_round_obstacles(survey.horizon);
        let free = if self.agent.course.is_detour {
            radius
        } else if self.must_ease_off(&survey) {
            self.agent.course.turn = Vec2::NEG_Y;
            0.0
        } else {
            self.steer_by_fan(&survey, veer)
        };
        if self.agent.progress.is_held_up()
            && self.agent.speed > 0.0
            && let Some(ending) = self.ending(&survey, free)
        {
            return ending;
        }
        self.unless_hopeless(survey.blockers.any || needs_detour)
    }

    /// Updates all of the agent's course but its heading.
    #[inline(always)]
    fn take_in(&mut self, survey: &Survey) {
        let bottleneck = self.bottleneck(survey);
        let Agent {
            course,
            progress,
            journey,
            ..
        } = &mut *self.agent;
        progress.jammed_seconds = survey.jammed_seconds;
        course.bottleneck = bottleneck;
        course.is_hemmed_in = survey.blockers.any;
        course.keep_right = survey.traffic.keep_right(course.keep_right);
        // A jam drains fastest when it is packed, so one who has long been held up presses on until it is out.
        let has_waited = progress.stalled_seconds > TRYING_SECONDS;
        course.presses = survey.blockers.any && (course.presses || has_waited);
        let has_set_record = progress.fruitless_seconds < HELD_UP_SECONDS;
        course.is_hindered = survey.blockers.any || course.is_hindered && !has_set_record;
        course.shoulders = survey.sees_bystander && (course.shoulders || progress.is_held_up());
        course.memory.was_among_walkers = survey.blockers.walker;
        // One that is pushed aside by passers-by goes back however often that happens. Nor does a retry count
        // while anyone in the jam gets further.
        let is_retry_worthwhile = match journey {
            Journey::Returning => survey.sees_walker,
            _ => survey.jammed_seconds < TRYING_SECONDS,
        };
        if is_retry_worthwhile {
            course.memory.retries = 0;
        }
    }

    /// How the journey of an agent that is held up ends, if it does. `free` is the room along its heading.
    fn ending(&mut self, survey: &Survey, free: f32) -> Option<Outcome> {
        if self.agent.route.end().is_some() && self.leg.remaining < NEAR * self.agent.def.radius {
            return Some(Outcome::Arrive);
        }
        self.agent.course.memory.last_opening = headings::opening(&survey.free);
        let has_no_path = survey.blockers.found_no_path;
        (survey.blockers.got_there_first && self.has_tried_going_round(free))
            .then_some(Outcome::StopBehind { has_no_path })
    }

    /// Whether the agent should stop pressing on, and only step to the right. Between near walls, two-way
    /// traffic can lock into an arch, which holds for as long as those behind keep it under pressure.
    #[inline(always)]
    fn must_ease_off(&self, survey: &Survey) -> bool {
        let (course, radius) = (&self.agent.course, self.agent.def.radius);
        let is_in_traffic = course.keep_right > 0.0 && survey.blockers.walker && !course.slips();
        is_in_traffic
            && survey.jammed_seconds % (PRESSING_SECONDS + TRYING_SECONDS) > PRESSING_SECONDS
            && self
                .width_below(4.0 * radius)
                .is_some_and(|width| width >= pressed_distance(radius, radius))
    }

    /// Whether an agent that stopped behind others should go on.
    pub fn finds_way_open(&mut self) -> bool {
        if self.neighbours.bodies[self.slot].radius == 0.0 {
            return true;
        }
        let survey = self.survey(Vec2::X);
        let gap = self.agent.def.radius;
        if self.agent.journey == Journey::Queued {
            let has_opened =
                headings::opening(&survey.free) >= self.agent.course.memory.last_opening + 0.5 * gap;
            return has_opened || !survey.blockers.got_there_first;
        }
        let (memory, free) = (&self.agent.course.memory, survey.free[0]);
        let has_jam_gone = memory.was_among_walkers && !survey.blockers.walker;
        let leads_nearer = self.leg.remaining - free < self.agent.progress.record - gap;
        let is_clear = free >= survey.horizon;
        // Half of the retries are kept for when those in the way have really gone.
        is_clear && !survey.blockers.any
            || memory.retries < MAX_RETRIES / 2 && (has_jam_gone || leads_nearer || is_clear)
    }

    /// Whether a link's far end is taken by one who has found that no path reaches this agent's goal.
    pub fn is_dead_end_full(&self, link: LinkId) -> bool {
        let own = &self.neighbours.bodies[self.slot];
        let exit = self
            .agent
            .route
            .next_corner()
            .and_then(|entry| self.mesh.link_exit(link, entry));
        let Some(exit) = exit.filter(|_| own.radius > 0.0).map(|exit| exit.point) else {
            return false;
        };
        let mut is_full = false;
        self.neighbours
            .for_each_near(self.slot, flat(exit), own.radius, |_, other| {
                is_full |= other.is(BodyFlag::NoPath)
                    && other.goal == own.goal
                    && own.are_level(exit.y, other.position.y);
            });
        is_full
    }

    #[inline(always)]
    fn survey(&self, veer: Vec2) -> Survey {
        let axis = veer.rotate(self.leg.direction);
        Surveyor::survey(self.agent, self.slot, self.leg, axis, self.neighbours)
    }

    fn unless_hopeless(&self, is_among_others: bool) -> Outcome {
        let agent = &*self.agent;
        if agent.is_hopeless() {
            return Outcome::GiveUp(if agent.course.is_hindered {
                BlockedReason::OtherAgents
            } else {
                BlockedReason::Stuck
            });
        }
        // In a crowd, only one that stays at its very corner can be sure.
        let is_on_corner =
            self.leg.length < NEAR * agent.def.radius && agent.progress.stalled_seconds > TRYING_SECONDS;
        let is_snagged =
            agent.progress.is_held_up() && (!is_among_others || is_on_corner) && agent.speed > 0.0;
        if is_snagged && !agent.route.is_through_portals {
            return Outcome::Snagged;
        }
        Outcome::GoOn
    }

    /// Takes the best heading of the fan, and returns its free distance.
    #[inline(always)]
    fn steer_by_fan(&mut self, survey: &Survey, veer: Vec2) -> f32 {
        let axis = veer.rotate(self.leg.direction);
        let is_open = |index: usize| {
            let stride = lesser(survey.free[index], 2.0 * self.agent.def.radius);
            self.room_towards(FORWARD.turn(index).rotate(axis), stride)
                .is_none()
        };
        let best = if survey.free[0] < survey.horizon {
            headings::choose(&survey.free, self.agent.course.side, is_open)
        } else {
            0
        };
        self.agent.course.turn = FORWARD.turn(best).rotate(veer);
        self.agent.course.side = Side::of(FORWARD.sines[best]);
        survey.free[best]
    }

    /// Follows the outline of the immovable agents in the way, and returns whether there is still need to.
    fn steer_round_obstacles(&mut self, horizon: f32) -> bool {
        let (agent, leg) = (&*self.agent, self.leg);
        let radius = agent.def.radius;
        let obstacles = Obstacles::around(self.slot, horizon, self.neighbours);
        let limit = lesser(horizon, leg.length);
        let free = obstacles.free_distance(leg.direction, limit);
        let leads_nearer = free >= leg.length || leg.remaining - free < agent.progress.mark - radius;
        let Some(nearest) = obstacles.nearest().filter(|_| !leads_nearer) else {
            return false;
        };
        let first_choice = match agent.course.side {
            side if agent.course.is_detour => side,
            _ if nearest.perp_dot(leg.direction) > 0.0 => Side::Left,
            _ => Side::Right,
        };
        // A wall turns the agent back, to try the other way round.
        for side in [first_choice, first_choice.opposite()] {
            let heading = obstacles.heading_round(side, radius);
            if let Some(heading) = heading.filter(|&way| self.room_towards(way, NEAR * radius).is_none()) {
                (self.agent.course.turn, self.agent.course.side) = (heading, side);
                return true;
            }
        }
        false
    }

    /// The link that the route takes next, if an immovable agent stands on its start, and this agent is as well
    /// placed to cross as it is going to be.
    fn link_behind_obstacle(&self) -> Option<LinkId> {
        let (agent, position) = (&*self.agent, self.agent.location.point);
        let (Ending::Link(link), true) = (agent.route.ending, agent.route.is_on_last_leg()) else {
            return None;
        };
        let entry = agent.route.next_corner()?;
        let obstacles = Obstacles::around(self.slot, agent.def.radius, self.neighbours);
        let (direction, length) = split(flat(self.mesh.link_exit(link, entry)?.point - position));
        let is_clear = obstacles.free_distance(direction, length) >= length;
        let has_tried = agent.progress.stalled_seconds > TRYING_SECONDS;
        (obstacles.cover(flat(entry - position)) && (is_clear || has_tried)).then_some(link)
    }

    /// Half a lap round the goal is enough to find any gap.
    fn has_tried_going_round(&self, free: f32) -> bool {
        let agent = &*self.agent;
        let half_lap = PI * self.leg.remaining / agent.speed;
        free < agent.def.radius || agent.progress.stalled_seconds > lesser(half_lap, TRYING_SECONDS)
    }

    /// The width of the mesh, if the agent is held up by one that it cannot pass, because that is too narrow for two.
    #[inline(always)]
    fn bottleneck(&self, survey: &Survey) -> Option<f32> {
        let (agent, other_radius) = (&*self.agent, survey.blockers.opposing_radius);
        let is_stuck = agent.course.slips() || agent.progress.stalled_seconds > PRESSING_SECONDS;
        if !is_stuck || other_radius == 0.0 {
            return None;
        }
        self.width_below(pressed_distance(agent.def.radius, other_radius))
    }

    /// The width of the mesh across the agent's way, if that is less than `limit`.
    fn width_below(&self, limit: f32) -> Option<f32> {
        let across = self.leg.direction.perp();
        let width = self.room_towards(across, limit)? + self.room_towards(-across, limit)?;
        (width < limit).then_some(width)
    }

    /// The distance to a wall in a direction, if there is one within `limit`.
    fn room_towards(&self, direction: Vec2, limit: f32) -> Option<f32> {
        let (from, mask) = (self.agent.location, self.agent.def.mask());
        let ray = self
            .mesh
            .raycast(from, from.point + level(direction * limit), mask);
        ray.blocked.then(|| flat_distance(from.point, ray.end.point))
    }
}
