//! Whether an enemy can attack a target from where it is, and else whether a path leads to a place to attack from.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::arsenal::Ranges;
use super::body::{Body, grown_range};
use super::lines::{Aim, Lines};
use super::mind::Mind;
use super::{AttackKind, Perception};
use crate::crowd::plane::{flat, greater, level, split};
use crate::crowd::{NavTargetDef, NavTargetId, Place};
use crate::navmesh::{AreaMask, Location, Mesh, MeshId, Scratch};

/// A place to attack from is at least this many metres inside the range, since agents stop only near a point.
const STAND_MARGIN: f32 = 0.05;
/// Places to attack from are sought in this many directions from the target, at these shares of the range.
const STAND_BEARINGS: i8 = 12;
const STAND_RANGE_SHARES: [f32; 3] = [0.85, 0.55, 0.25];

/// How an enemy can get at a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    /// The answer waits for a look, the host or the siege planner.
    Unknown,
    None,
    Some,
}

/// What an enemy knows about attacking the target that it perceives.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Approach {
    /// Whether a melee attack has a clear line and is in range, and the same for a ranged one.
    pub can_strike: bool,
    pub can_shoot: bool,
    /// Whether a path leads to where the target stands.
    pub can_walk_up: bool,
    pub facing_point: Vec3,
    pub contact_distance: f32,
    /// Where to go in order to attack, if that is not the target itself.
    pub stand: Option<Vec3>,
}

impl Approach {
    #[inline]
    pub fn is_clear_for(&self, kind: AttackKind) -> bool {
        match kind {
            AttackKind::Melee => self.can_strike,
            AttackKind::Ranged => self.can_shoot,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Assessment {
    pub perception: Perception,
    pub approach: Approach,
    pub access: Access,
}

/// A target as one enemy measures it.
struct Sighting<'a> {
    id: NavTargetId,
    target: &'a NavTargetDef,
    aim: Aim<'a>,
    distance: f32,
    /// The enemy's ranges, grown by both bodies.
    ranges: Ranges,
    /// Whether to do the costly tests. If not, the last tick's answers serve.
    is_thorough: bool,
}

impl Mind<'_> {
    #[inline]
    pub(super) fn lines(&self) -> Lines<'_> {
        Lines {
            world: &self.context.world,
            agent: self.agent,
            def: &self.enemy.def,
        }
    }

    #[inline]
    pub(super) fn grown_ranges(&self, contact_distance: f32) -> Ranges {
        let Ranges { melee, ranged } = self.enemy.ranges();
        Ranges {
            melee: grown_range(melee, self.agent, contact_distance),
            ranged: grown_range(ranged, self.agent, contact_distance),
        }
    }

    #[inline]
    pub(super) fn assess(&mut self, id: NavTargetId, target: &NavTargetDef, is_thorough: bool) -> Assessment {
        let (feet, aim) = (self.agent.feet(), Aim::at_target(target, &self.context.world));
        let mut approach = Approach {
            facing_point: aim.body.facing_point(feet),
            contact_distance: aim.body.contact_distance(self.agent),
            ..Approach::default()
        };
        let mut sighting = Sighting {
            id,
            target,
            aim,
            distance: aim.body.distance_from(feet),
            ranges: self.grown_ranges(approach.contact_distance),
            is_thorough,
        };
        if sighting.distance < sighting.ranges.ranged {
            approach.can_shoot = match self.earlier_approach(&sighting) {
                Some(earlier) => earlier.can_shoot,
                None => self.lines().can_shoot(&aim),
            };
        }
        let mut access = match self.agent.place {
            Place::OnMesh(mesh) => self.access_on_mesh(mesh, &mut sighting, &mut approach),
            _ => self.access_by_host(&sighting, &mut approach),
        };
        if access == Access::None && self.enemy.def.breaks_obstacles {
            access = self.access_by_breaking(id);
        }
        approach.can_strike &= !target.hidden;
        approach.can_shoot &= !target.hidden;
        let perception = Perception {
            target: id,
            position: target.position,
            distance: sighting.distance,
            reachable: access == Access::Some,
            in_reach: approach.can_strike || approach.can_shoot,
        };
        Assessment {
            perception,
            approach,
            access,
        }
    }

    /// What the enemy knew of the same target in the last tick, if that serves.
    fn earlier_approach(&self, sighting: &Sighting) -> Option<Approach> {
        let is_same = self.enemy.perception?.target == sighting.id;
        (is_same && !sighting.is_thorough).then_some(self.enemy.approach)
    }

    #[inline]
    fn access_on_mesh(
        &mut self,
        mesh_id: MeshId,
        sighting: &mut Sighting,
        approach: &mut Approach,
    ) -> Access {
        let world = &self.context.world;
        let Some(mesh) = world.meshes.find(mesh_id) else {
            return Access::None;
        };
        let (from, mask) = (self.agent.location, self.agent.def.mask());
        let Sighting { aim, target, .. } = sighting;
        aim.footing = world.targets.nearest_point(sighting.id, mesh_id).or_else(|| {
            let sideways = sighting.ranges.melee;
            mesh.nearest_within(target.position, sideways, self.agent.def.height, AreaMask::ALL)
        });
        if let Some(footing) = aim.footing {
            aim.is_footing_reachable = mesh.is_reachable(from, footing, mask, self.scratch);
            approach.can_walk_up =
                aim.is_footing_reachable && self.lines().is_beside(aim.body, footing.point);
        }
        approach.can_strike =
            sighting.distance < sighting.ranges.melee && self.lines().can_strike_from(mesh, from, aim);

        // An archer does not walk all the way round by a bridge, if a few steps to the bank will do. Nor does
        // anyone walk to the pivot of a wall, past its nearest side.
        let prefers_stand =
            matches!(aim.body, Body::Collider(..)) || sighting.ranges.ranged > 0.0 && !self.closes_to_melee();
        if approach.can_strike || approach.can_shoot || approach.can_walk_up && !prefers_stand {
            return Access::Some;
        }
        self.access_by_stand(mesh, sighting, approach)
    }

    #[inline(never)]
    fn access_by_stand(&mut self, mesh: &Mesh, sighting: &Sighting, approach: &mut Approach) -> Access {
        let earlier = self.earlier_approach(sighting);
        if sighting.is_thorough {
            let is_same = self
                .enemy
                .perception
                .is_some_and(|seen| seen.target == sighting.id);
            let present = self.enemy.approach.stand.filter(|_| is_same);
            let mut finder = StandFinder {
                lines: Lines {
                    world: &self.context.world,
                    agent: self.agent,
                    def: &self.enemy.def,
                },
                mesh,
                sighting,
                scratch: self.scratch,
            };
            approach.stand = finder.find(present, approach.can_walk_up);
        } else {
            approach.stand = earlier.and_then(|earlier| earlier.stand);
        }
        if approach.can_walk_up || approach.stand.is_some() {
            Access::Some
        } else if sighting.is_thorough || earlier.is_some() {
            Access::None
        } else {
            Access::Unknown
        }
    }

    fn access_by_host(&mut self, sighting: &Sighting, approach: &mut Approach) -> Access {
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
            let lines = self.lines();
            approach.can_walk_up = lines.is_beside(body, sample);
            let is_stand = !approach.can_walk_up
                && body.distance_from(sample) < ranges.melee - STAND_MARGIN
                && (body.nearest(sample).y - sample.y).abs() < self.agent.def.height
                && lines.can_shoot_from(Location::unplaced(sample), &sighting.aim);
            approach.stand = is_stand.then_some(found.position);
            approach.can_strike =
                (approach.can_walk_up || is_stand) && found.in_line && sighting.distance < ranges.melee;
        }
        if approach.can_shoot || approach.can_walk_up || approach.stand.is_some() {
            Access::Some
        } else if reply.is_some() {
            Access::None
        } else {
            Access::Unknown
        }
    }
}

/// The search for a place to attack from.
struct StandFinder<'a> {
    lines: Lines<'a>,
    mesh: &'a Mesh,
    sighting: &'a Sighting<'a>,
    scratch: &'a mut Scratch,
}

impl StandFinder<'_> {
    /// Tries the place that the enemy is going to, the end of a straight walk, the nearest point to the target,
    /// and then places all round it. With `can_walk_up`, only a straight walk is better than a chase.
    fn find(&mut self, present: Option<Vec3>, can_walk_up: bool) -> Option<Vec3> {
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
        let Sighting {
            aim, target, ranges, ..
        } = *self.sighting;
        let shares: &[f32] = match aim.body {
            _ if ranges.ranged > 0.0 => &STAND_RANGE_SHARES,
            Body::Collider(..) => &STAND_RANGE_SHARES[1..2],
            // The nearest point to a capsule has been tried, and no other is nearer.
            _ => return None,
        };
        let (away, _) = split(flat(self.lines.agent.location.point - target.position));
        let away = away.normalize_or(Vec2::X);
        let (range, extent) = (ranges.longest(), aim.body.extent_from(target.position));
        let turns = (0..STAND_BEARINGS).map(|count| if count % 2 == 0 { count / 2 } else { -1 - count / 2 });
        for turn in turns {
            let (sine, cosine) = libm::sincosf(TAU * f32::from(turn) / f32::from(STAND_BEARINGS));
            let direction = level(Vec2::new(cosine, sine).rotate(away));
            let side = aim.body.nearest(target.position + direction * extent);
            for share in shares {
                if let Some(stand) = self.try_near(side + direction * (share * range), range) {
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
