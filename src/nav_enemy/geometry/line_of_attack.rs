//! Whether anything lies between an enemy and what it would strike or shoot.

use glam::Vec3;

use super::body::Body;
use crate::crowd::plane::flat_distance;
use crate::crowd::{Agent, NavTargetDef, Place, StepContext};
use crate::nav_enemy::NavEnemyDef;
use crate::navmesh::{AreaMask, Location, MAX_STEP, Mesh, MeshRay};
use crate::spatial::{ColliderId, Layers, OwnerId};

/// A mesh ends up to this many metres further from a wall than its agent radius, by rounding to voxels.
const BAKE_MARGIN: f32 = 0.25;
/// Ground that is at least this many metres higher or lower is a ledge, and not the other side of a wall.
const MIN_LEDGE: f32 = 0.3;
/// A shot ends this many metres short of its aim, which may lie on a surface.
const SHOT_SKIN: f32 = 0.02;

/// One enemy's view of the world, from wherever it stands or might stand.
#[derive(Clone, Copy)]
pub(crate) struct LineTests<'a> {
    pub world: &'a StepContext<'a>,
    pub agent: &'a Agent,
    pub def: &'a NavEnemyDef,
}

/// What an enemy would attack.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    pub body: Body<'a>,
    /// A collider whose owner never blocks the attack.
    pub collider: Option<ColliderId>,
    /// The nearest point of the enemy's mesh to a character.
    pub footing: Option<Location>,
    /// Whether a path leads to the footing.
    pub is_footing_reachable: bool,
}

impl<'a> Aim<'a> {
    pub fn at(body: Body<'a>) -> Self {
        Self {
            body,
            collider: None,
            footing: None,
            is_footing_reachable: false,
        }
    }

    #[inline]
    pub fn at_target(target: &'a NavTargetDef, world: &StepContext<'a>) -> Self {
        Self {
            collider: target.collider,
            ..Self::at(Body::of(target, world.colliders))
        }
    }
}

impl<'a> LineTests<'a> {
    /// The mesh that the enemy stands on. An enemy that the host moves has none.
    #[inline]
    pub fn mesh(&self) -> Option<&'a Mesh> {
        match self.agent.place {
            Place::OnMesh(mesh) => self.world.meshes.find(mesh),
            _ => None,
        }
    }

    pub fn eye_above(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self.def.eye_height
    }

    /// Whether a collider in the enemy's `sight_blockers` hides the aim from an eye.
    pub fn is_hidden(&self, eye: Vec3, aim: &Aim) -> bool {
        let layers = Layers(self.def.sight_blockers);
        layers != Layers::NONE
            && self
                .world
                .colliders
                .blocker(eye, aim.body.sight_point(eye), layers, &self.ignored_owners(aim))
                .is_some()
    }

    fn ignored_owners(&self, aim: &Aim) -> [Option<OwnerId>; 2] {
        let colliders = self.world.colliders;
        [self.agent.collider, aim.collider].map(|collider| {
            let collider = collider.filter(|&collider| colliders.exists(collider))?;
            colliders.info(collider).ok()?.owner
        })
    }

    /// Whether a shot from where the enemy stands would reach the aim.
    pub fn can_shoot(&self, aim: &Aim) -> bool {
        self.can_shoot_from(self.agent.location, aim)
    }

    /// Whether a shot would reach the aim, if the enemy stood at `from`.
    pub fn can_shoot_from(&self, from: Location, aim: &Aim) -> bool {
        let eye = self.eye_above(from.point + Vec3::Y * self.agent.ground_offset);
        let point = aim.body.sight_point(eye);
        // Obstacles cut the mesh, so there is none above an unbroken line along it.
        let is_over_open_ground = self.mesh().is_some_and(|mesh| {
            let ray = mesh.raycast(from, point, AreaMask::ALL);
            !ray.blocked && (point.y - ray.end.point.y).abs() < mesh.agent_height()
        });
        (is_over_open_ground || !self.meets_obstacle(eye, point)) && !self.meets_collider(eye, point, aim)
    }

    /// Whether a blast at `origin` would reach the aim.
    pub fn can_blast(&self, origin: Vec3, aim: &Aim) -> bool {
        let eye = self.eye_above(origin);
        let point = aim.body.sight_point(eye);
        !self.meets_obstacle(eye, point) && !self.meets_collider(eye, point, aim)
    }

    /// An obstacle that the line ends in is the victim's own.
    fn meets_obstacle(&self, eye: Vec3, point: Vec3) -> bool {
        let mut met = self
            .world
            .meshes
            .obstacles_along(eye, point.move_towards(eye, SHOT_SKIN));
        met.any(|(_, inside)| inside.end < 1.0)
    }

    fn meets_collider(&self, eye: Vec3, point: Vec3, aim: &Aim) -> bool {
        let colliders = self.world.colliders;
        let ignored = self
            .ignored_owners(aim)
            .map(|owner| colliders.carrier_or_self(owner));
        let is_wall = |collider, owner| {
            !ignored
                .iter()
                .any(|&ignored| colliders.is_part_of(owner, ignored))
                && colliders.distance_to(collider, point) > 0.0
                && !self.is_character(collider)
        };
        let layers = Layers(self.def.shot_blockers);
        self.is_hidden(eye, aim) || colliders.blocker_among(eye, point, layers, is_wall).is_some()
    }

    /// A capsule or a sphere is a character, unless it stands in a hole of the mesh, as a tree does.
    fn is_character(&self, collider: ColliderId) -> bool {
        self.world.colliders.info(collider).is_ok_and(|info| {
            let depth = info.half_extents.length() + info.radius + MAX_STEP;
            let has_ground = |mesh: &Mesh| {
                mesh.nearest_within(info.center, BAKE_MARGIN, depth, AreaMask::ALL)
                    .is_some()
            };
            info.radius > 0.0 && self.mesh().is_none_or(has_ground)
        })
    }

    /// Whether a point of the mesh counts as where a body stands.
    #[inline]
    pub fn is_beside(&self, body: Body, point: Vec3) -> bool {
        self.agent.accepts_target_snap(body.nearest(point), point)
    }

    /// Whether no wall, gap or floor would stop a blow, if the enemy stood at `from`.
    #[inline]
    pub fn can_strike_from(&self, mesh: &Mesh, from: Location, aim: &Aim) -> bool {
        let Some(target) = aim.body.as_character() else {
            return self.can_strike_large_body(mesh, from, aim.body);
        };
        aim.footing.is_some_and(|footing| {
            self.is_beside(aim.body, footing.point) && mesh.in_line(from, footing, self.agent.def.mask())
                || self.can_strike_perch(mesh, from, target.position, footing, aim)
        })
    }

    /// A large body may stand in a hole of the mesh, so open ground need only lead up to its side.
    fn can_strike_large_body(&self, mesh: &Mesh, from: Location, body: Body) -> bool {
        let side = body.nearest(from.point);
        let end = mesh.raycast(from, side, self.agent.def.mask()).end.point;
        flat_distance(end, side) <= mesh.agent_radius() + BAKE_MARGIN
            && (end.y - side.y).abs() < self.agent.def.height
    }

    /// Whether only what a character stands on, such as a crate or a ledge, keeps open ground from leading to it.
    fn can_strike_perch(
        &self,
        mesh: &Mesh,
        from: Location,
        feet: Vec3,
        footing: Location,
        aim: &Aim,
    ) -> bool {
        let MeshRay { end, blocked, .. } = mesh.raycast(from, feet, self.agent.def.mask());
        let rise = (footing.point.y - end.point.y).abs();
        // From behind a wall, the line would end further from the character than its own side of the mesh is.
        let is_in_hole = || {
            let hole_radius = flat_distance(footing.point, feet);
            rise < MAX_STEP && flat_distance(end.point, feet) <= hole_radius + BAKE_MARGIN
        };
        // The edge of a ledge has no thickness, so the two meshes are only their margins apart.
        let is_on_ledge = || {
            let edge = mesh.raycast(footing, end.point, AreaMask::ALL).end.point;
            !aim.is_footing_reachable
                && rise >= MIN_LEDGE
                && flat_distance(edge, end.point) <= 2.0 * (mesh.agent_radius() + BAKE_MARGIN)
        };
        blocked
            && (feet.y - end.point.y).abs() < self.agent.def.height
            && (is_in_hole() || is_on_ledge())
            && self.can_shoot_from(from, aim)
    }
}
