//! Whether an enemy can attack a target from where it is, and else whether a path leads to a place to attack from.

use glam::Vec3;

use super::stands::StandFinder;
use crate::crowd::{NavTargetDef, NavTargetId, Place};
use crate::nav_enemy::enemy::{Approach, Enemy, Ranges};
use crate::nav_enemy::geometry::{Aim, Body, LineTests, grown_range};
use crate::nav_enemy::mind::Mind;
use crate::nav_enemy::{NavTactic, Perception};
use crate::navmesh::{AreaMask, Mesh, MeshId};

/// How an enemy can get at a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// The answer waits for a look, the host or the siege planner.
    Unknown,
    None,
    Some,
}

#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub perception: Perception,
    pub approach: Approach,
    pub access: Access,
}

/// A target as one enemy measures it.
pub(crate) struct Sighting<'a> {
    pub id: NavTargetId,
    pub target: &'a NavTargetDef,
    pub aim: Aim<'a>,
    pub distance: f32,
    /// The enemy's ranges, grown by both bodies.
    pub ranges: Ranges,
    /// Whether to do the costly tests. If not, the last tick's answers serve.
    pub is_thorough: bool,
}

impl Mind<'_> {
    #[inline]
    pub(crate) fn grown_ranges(&self, contact_distance: f32) -> Ranges {
        let Ranges { melee, ranged } = self.enemy.ranges();
        Ranges {
            melee: grown_range(melee, self.agent, contact_distance),
            ranged: grown_range(ranged, self.agent, contact_distance),
        }
    }

    #[inline]
    pub(crate) fn assess(&mut self, id: NavTargetId, target: &NavTargetDef, is_thorough: bool) -> Assessment {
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
                None => self.line_tests().can_shoot(&aim),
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

    /// The place that the enemy is going to, in order to attack the same target.
    pub(crate) fn present_stand(&self, sighting: &Sighting) -> Option<Vec3> {
        let is_same = self.enemy.perception?.target == sighting.id;
        self.enemy.approach.stand.filter(|_| is_same)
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
                aim.is_footing_reachable && self.line_tests().is_beside(aim.body, footing.point);
        }
        approach.can_strike =
            sighting.distance < sighting.ranges.melee && self.line_tests().can_strike_from(mesh, from, aim);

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
            let present = self.present_stand(sighting);
            let mut finder = StandFinder {
                lines: LineTests {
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
}

impl Enemy {
    #[inline]
    pub(crate) fn perceive(&mut self, assessment: Option<Assessment>) {
        self.perception = assessment.map(|assessment| assessment.perception);
        match assessment {
            Some(assessment) => self.approach = assessment.approach,
            None => self.tactic = NavTactic::None,
        }
    }
}
