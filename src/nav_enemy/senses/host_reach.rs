//! Reachability for an enemy that the host moves. It has no mesh, and learns of one point at a time by probes.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::reach::{Access, Sighting};
use super::stands::{STAND_MARGIN, STAND_RANGE_SHARES};
use crate::crowd::plane::greater;
use crate::crowd::{HostSample, NavTargetDef};
use crate::nav_enemy::enemy::Approach;
use crate::nav_enemy::mind::Mind;
use crate::navmesh::Location;

impl Mind<'_> {
    pub(crate) fn access_by_host(&mut self, sighting: &Sighting, approach: &mut Approach) -> Access {
        let Sighting { target, ranges, .. } = *sighting;
        let sideways = self.agent.target_snap_reach() + target.radius;
        let snap = Vec2::new(sideways, greater(self.agent.def.height, target.height)).length();
        let body = sighting.aim.body;
        let reach = greater(snap, ranges.melee + body.extent_from(target.position));
        // The pivot of a wall may be far from the side that faces the enemy.
        let point = approach.facing_point;
        let clock = self.context.world.clock;
        let Some(host) = self.agent.host_mut() else {
            return Access::None;
        };
        let reply = host.probes.probe_target(sighting.id, point, reach, clock);
        if let Some((asked, found)) = reply.and_then(|reply| Some((reply.point, reply.found?)))
            && (found.reachable || found.in_line)
        {
            // The answer is about where the target was when the host was asked.
            let sample = found.position + (point - asked);
            let lines = self.line_tests();
            approach.can_walk_up = lines.is_beside(body, sample);
            let is_stand = !approach.can_walk_up
                && body.distance_from(sample) < ranges.melee - STAND_MARGIN
                && (body.nearest(sample).y - sample.y).abs() < self.agent.def.height
                && lines.can_shoot_from(Location::unplaced(sample), &sighting.aim);
            approach.stand = is_stand.then_some(found.position);
            approach.can_strike =
                (approach.can_walk_up || is_stand) && found.in_line && sighting.distance < ranges.melee;
        }
        let is_cut_off = !approach.can_walk_up && approach.stand.is_none();
        if is_cut_off && !approach.can_shoot && ranges.ranged > 0.0 {
            approach.stand = self.shooting_stand_by_host(sighting);
        }
        if approach.can_shoot || approach.can_walk_up || approach.stand.is_some() {
            Access::Some
        } else if reply.is_some() {
            Access::None
        } else {
            Access::Unknown
        }
    }

    /// Keeps the stand that the enemy has while that serves. Otherwise each look asks about one random place, most
    /// often on the enemy's own side of the target.
    fn shooting_stand_by_host(&mut self, sighting: &Sighting) -> Option<Vec3> {
        let present = self.present_stand(sighting);
        // An enemy that is choosing a point to wander to needs the host's answers for that.
        if !sighting.is_thorough || self.enemy.draws.count > 0 {
            return present;
        }
        let range = sighting.ranges.ranged;
        let serves = |mind: &Self, stand: Vec3| {
            sighting.aim.body.distance_from(stand) + STAND_MARGIN < range
                && mind
                    .line_tests()
                    .can_shoot_from(Location::unplaced(stand), &sighting.aim)
        };
        if present.is_some_and(|stand| serves(self, stand)) {
            return present;
        }
        let (feet, random) = (self.agent.feet(), &mut self.enemy.random);
        let turn = random.between(-1.0, 1.0);
        let share = random.between(STAND_RANGE_SHARES[1], STAND_RANGE_SHARES[0]);
        let next = sighting.point_round(feet, PI * turn * turn * turn, share * range);
        let (_, found) = self.ask_host_about(next.with_y(feet.y), range)?;
        Some(found.position).filter(|&stand| found.reachable && serves(self, stand))
    }

    /// Whether a path leads to a target other than the one that the enemy is after, as far as the host has said.
    pub(crate) fn is_reachable_by_host(&mut self, target: &NavTargetDef) -> bool {
        let reach = self.enemy.ranges().melee + self.agent.target_snap_reach() + target.radius;
        self.ask_host_about(target.position, reach)
            .is_some_and(|(asked, found)| found.reachable && asked.distance(target.position) < reach)
    }

    /// Asks about a point, and gives the answer to the question before, with the point that that one was about.
    fn ask_host_about(&mut self, point: Vec3, reach: f32) -> Option<(Vec3, HostSample)> {
        let probes = &mut self.agent.host_mut()?.probes;
        let reply = probes.take_point_reply();
        probes.ask_about_point(point, reach, self.context.world.clock.now);
        reply.and_then(|reply| Some((reply.point, reply.found?)))
    }
}
