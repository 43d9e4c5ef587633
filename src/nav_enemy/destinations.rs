//! Choosing a point to wander or flee to.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::NavReason;
use super::enemy::Draws;
use super::mind::Mind;
use crate::crowd::Place;
use crate::crowd::plane::{flat, flat_distance, greater, level, shortened, split};

const WANDER_DRAWS: u8 = 31;
const FLEE_DRAWS: u8 = 10;
/// A point must gain this many metres to be worth going to.
const MIN_GAIN: f32 = 0.1;
/// A point to flee to is good enough if it gains this share of the flee distance.
const GOOD_FLIGHT: f32 = 0.7;
/// A leashed enemy wanders within this share of its leash, so that wandering never sends it home.
const LEASH_SLACK: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawPurpose {
    Wander,
    Flee,
}

pub(crate) enum Drawn {
    Point(Vec3),
    /// The host has yet to answer a probe.
    Waiting,
    Nothing(NavReason),
}

impl Mind<'_> {
    /// Draws points until one is good enough, and otherwise settles for the best.
    pub(crate) fn draw_point(&mut self, purpose: DrawPurpose) -> Drawn {
        if self.agent.is_off_mesh() {
            return Drawn::Nothing(NavReason::OffMesh);
        }
        let def = &self.enemy.def;
        let (max_draws, good_gain, reach) = match purpose {
            DrawPurpose::Wander => (WANDER_DRAWS, def.detect_distance, def.max_wander_distance),
            DrawPurpose::Flee => (FLEE_DRAWS, GOOD_FLIGHT * def.flee_distance, def.flee_distance),
        };
        if let Some(host) = self.agent.host_mut() {
            if self.enemy.draws.count == 0 {
                // Any question so far was about a place to shoot from.
                host.probes.drop_point_question();
            }
            if host.probes.is_asking_about_point() {
                return Drawn::Waiting;
            }
            let found = host.probes.take_point_reply().and_then(|reply| reply.found);
            self.consider(
                purpose,
                found.filter(|found| found.reachable).map(|found| found.position),
            );
        }
        while self.enemy.draws.count < max_draws && self.best_gain(purpose) < greater(good_gain, MIN_GAIN) {
            let point = self.candidate(purpose);
            self.enemy.draws.count += 1;
            if let Some(host) = self.agent.host_mut() {
                host.probes
                    .ask_about_point(point, reach, self.context.world.clock.now);
                return Drawn::Waiting;
            }
            let snapped = self.snap(point, reach);
            self.consider(purpose, snapped);
        }
        let is_worthwhile = self.best_gain(purpose) >= MIN_GAIN;
        let Draws { best, .. } = std::mem::take(&mut self.enemy.draws);
        best.filter(|_| is_worthwhile)
            .map_or(Drawn::Nothing(NavReason::NoRoom), Drawn::Point)
    }

    fn candidate(&mut self, purpose: DrawPurpose) -> Vec3 {
        let position = self.agent.location.point;
        let enemy = &mut *self.enemy;
        let unit = |angle: f32| Vec2::from(libm::sincosf(angle));
        if purpose == DrawPurpose::Flee {
            // Each draw may turn further from straight away, so that a cornered enemy runs along the wall.
            let spread = PI * f32::from(enemy.draws.count + 1) / f32::from(FLEE_DRAWS);
            let (away, distance) = split(flat(position - enemy.last_known));
            let away = if distance > 0.0 { away } else { self.agent.facing };
            let turn = unit(enemy.random.between(-spread, spread));
            return position + level(Vec2::new(turn.y, turn.x).rotate(away) * enemy.def.flee_distance);
        }
        let direction = unit(enemy.random.between(0.0, TAU));
        let (least, greatest) = enemy.def.wander_distances();
        let distance = enemy.random.between(least, greatest);
        let point = position + level(direction * distance);
        if enemy.def.leash_distance > 0.0 {
            let from_home = flat(point - enemy.home);
            return point + level(shortened(from_home, LEASH_SLACK * enemy.def.leash_distance) - from_home);
        }
        point
    }

    /// The nearest mesh point if it can be reached, and otherwise where a walk straight towards it ends.
    fn snap(&mut self, point: Vec3, reach: f32) -> Option<Vec3> {
        let Place::OnMesh(mesh) = self.agent.place else {
            return None;
        };
        let mesh = self.context.world.meshes.find(mesh)?;
        let (from, mask) = (self.agent.location, self.agent.def.mask());
        let nearest = mesh.nearest(point, reach, mask);
        let reachable = nearest.filter(|&to| mesh.is_reachable(from, to, mask, self.scratch));
        Some(
            reachable
                .unwrap_or_else(|| mesh.raycast(from, point, mask).end)
                .point,
        )
    }

    fn consider(&mut self, purpose: DrawPurpose, point: Option<Vec3>) {
        let is_allowed = |&point: &Vec3| purpose == DrawPurpose::Flee || !self.enemy.is_beyond_leash(point);
        if let Some(point) = point.filter(is_allowed)
            && self.gain(purpose, point) > self.best_gain(purpose)
        {
            self.enemy.draws.best = Some(point);
        }
    }

    fn best_gain(&self, purpose: DrawPurpose) -> f32 {
        self.enemy.draws.best.map_or(0.0, |best| self.gain(purpose, best))
    }

    /// A point's *gain*: how much further it is from the threat than the enemy is, or for a wanderer, its
    /// distance from the enemy.
    fn gain(&self, purpose: DrawPurpose, point: Vec3) -> f32 {
        let position = self.agent.location.point;
        let origin = match purpose {
            DrawPurpose::Wander => position,
            DrawPurpose::Flee => self.enemy.last_known,
        };
        flat_distance(origin, point) - flat_distance(origin, position)
    }
}
