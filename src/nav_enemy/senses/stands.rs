//! Finding a *stand*: a place from which an enemy can attack a target that it cannot, or need not, walk up to.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::reach::Sighting;
use crate::crowd::plane::{flat, level};
use crate::nav_enemy::geometry::{Body, LineTests};
use crate::navmesh::{Location, Mesh, Scratch};

/// A stand is at least this many metres inside the range, since agents stop only near a point.
pub(crate) const STAND_MARGIN: f32 = 0.05;
/// Stands are sought in this many directions from the target, at these shares of the range.
const STAND_BEARINGS: i8 = 12;
pub(crate) const STAND_RANGE_SHARES: [f32; 3] = [0.85, 0.55, 0.25];

impl Sighting<'_> {
    /// The point that is `distance` metres from the target's side, some radians round from the side of `from`.
    pub fn point_round(&self, from: Vec3, radians: f32, distance: f32) -> Vec3 {
        let (body, centre) = (self.aim.body, self.target.position);
        let away = flat(from - centre).normalize_or(Vec2::X);
        let (sine, cosine) = libm::sincosf(radians);
        let direction = level(Vec2::new(cosine, sine).rotate(away));
        body.nearest(centre + direction * body.extent_from(centre)) + direction * distance
    }
}

/// The search for a place to attack from.
pub(crate) struct StandFinder<'a> {
    pub lines: LineTests<'a>,
    pub mesh: &'a Mesh,
    pub sighting: &'a Sighting<'a>,
    pub scratch: &'a mut Scratch,
}

impl StandFinder<'_> {
    /// Tries the place that the enemy is going to, the end of a straight walk, the nearest point to the target,
    /// and then places all round it. With `can_walk_up`, only a straight walk is better than a chase.
    pub fn find(&mut self, present: Option<Vec3>, can_walk_up: bool) -> Option<Vec3> {
        let (agent, aim) = (self.lines.agent, &self.sighting.aim);
        let side = aim.body.nearest(agent.location.point);
        let straight = self.mesh.raycast(agent.location, side, agent.def.mask());
        let is_chase = !straight.blocked && aim.body.as_character().is_some();
        let ahead = Some(straight.end).filter(|&end| !is_chase && self.serves(end));
        if can_walk_up {
            return ahead.map(|end| end.point);
        }
        let kept = present.filter(|&point| self.try_near(point, STAND_MARGIN).is_some());
        kept.or(ahead.map(|end| end.point))
            .or_else(|| self.try_near(side, self.sighting.ranges.longest()))
            .or_else(|| self.try_all_round())
    }

    /// Goes round the target, starting from the enemy's side.
    fn try_all_round(&mut self) -> Option<Vec3> {
        let Sighting { aim, ranges, .. } = *self.sighting;
        let shares: &[f32] = match aim.body {
            _ if ranges.ranged > 0.0 => &STAND_RANGE_SHARES,
            Body::Collider(..) => &STAND_RANGE_SHARES[1..2],
            // The nearest point to a capsule has been tried, and no other is nearer.
            _ => return None,
        };
        let (from, range) = (self.lines.agent.location.point, ranges.longest());
        let turns = (0..STAND_BEARINGS).map(|count| if count % 2 == 0 { count / 2 } else { -1 - count / 2 });
        for turn in turns {
            let radians = TAU * f32::from(turn) / f32::from(STAND_BEARINGS);
            for share in shares {
                if let Some(stand) =
                    self.try_near(self.sighting.point_round(from, radians, share * range), range)
                {
                    return Some(stand);
                }
            }
        }
        None
    }

    fn try_near(&mut self, point: Vec3, max_distance: f32) -> Option<Vec3> {
        let agent = self.lines.agent;
        let nearest = self.mesh.nearest_reachable(
            agent.location,
            point,
            max_distance,
            agent.def.mask(),
            self.scratch,
        );
        nearest
            .filter(|&stand| self.serves(stand))
            .map(|stand| stand.point)
    }

    fn serves(&self, stand: Location) -> bool {
        let Sighting { aim, ranges, .. } = self.sighting;
        let distance = aim.body.distance_from(stand.point) + STAND_MARGIN;
        distance < ranges.melee && self.lines.can_strike_from(self.mesh, stand, aim)
            || distance < ranges.ranged && self.lines.can_shoot_from(stand, aim)
    }
}
