//! Whether an interactor has a part of its target in view.

use glam::{Vec3, Vec3Swizzles};

use super::evaluator::{Candidate, Evaluator, RANGE_TOLERANCE};
use super::{Tool, VerdictReason};
use crate::spatial::{ColliderId, FULL_TURN, Layers, PartSearch, SurfacePoint, Wedge};

/// The line to a target starts this many metres higher, so that from a pivot at the feet it does not graze
/// the floor.
const FLOOR_CLEARANCE: f32 = 0.005;

/// A pivot at the feet may hover this many metres above the floor, as a character controller's does.
const MAX_HOVER: f32 = 0.1;

/// Why a collider fails a test of geometry.
#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    NotAimedAt,
    OutOfView,
    Obstructed(ColliderId),
}

impl Refusal {
    /// The verdict's reason, and its other collider.
    pub fn reason(self) -> (VerdictReason, Option<ColliderId>) {
        match self {
            Self::NotAimedAt => (VerdictReason::NotAimedAt, None),
            Self::OutOfView => (VerdictReason::OutOfView, None),
            Self::Obstructed(blocker) => (VerdictReason::Obstructed, Some(blocker)),
        }
    }
}

impl Evaluator<'_> {
    /// Tests the view angle and the line of sight, and gives the point at which the interactor reaches the target.
    #[inline(always)]
    pub fn reach(&self, tool: &Tool, target: &Candidate) -> Result<SurfacePoint, Refusal> {
        let nearest = self.colliders.surface_near(target.collider, self.def.position);
        let is_in_view = self.def.view_angle >= FULL_TURN
            || self
                .colliders
                .reaches_into(target.collider, nearest.point, &self.view(), tool.range);
        if !is_in_view {
            return Err(Refusal::OutOfView);
        }
        if self.def.blocking_layers == Layers::NONE {
            return Ok(nearest);
        }
        Ok(self.other_clear_part(tool, target)?.unwrap_or(nearest))
    }

    /// None if the line to the target's nearest point is clear. Otherwise, another point in range to which it is.
    #[inline(never)]
    fn other_clear_part(&self, tool: &Tool, target: &Candidate) -> Result<Option<SurfacePoint>, Refusal> {
        let position = self.def.position;
        let eye = position.with_y(position.y + FLOOR_CLEARANCE);
        let blocker_of = |point| self.blocker(target, eye, point, self.def.blocking_layers);
        let Some(blocker) = blocker_of(self.colliders.nearest_point(target.collider, eye)) else {
            return Ok(None);
        };
        let search = PartSearch {
            target: target.collider,
            eye,
            center: position,
            radius: tool.range + RANGE_TOLERANCE,
            blocker,
        };
        let (floor, view) = (self.floor_under(blocker), self.view());
        let counts = |point: Vec3| point.y >= floor && view.angle_to(point) <= 0.5 * view.angle;
        let part = self.colliders.visible_part(&search, counts, blocker_of);
        part.map(Some).ok_or(Refusal::Obstructed(blocker))
    }

    /// A wall whose base is level with the interactor stands on the same floor. That floor may be in no
    /// blocking layer, but the roots of a tree still cannot be reached under the wall.
    fn floor_under(&self, blocker: ColliderId) -> f32 {
        let base = self.colliders.bottom(blocker);
        if (-FLOOR_CLEARANCE..=MAX_HOVER).contains(&(self.def.position.y - base)) {
            base
        } else {
            f32::NEG_INFINITY
        }
    }

    /// What hides a point of the target. The target's own colliders and the interactor's never do.
    pub fn blocker(&self, target: &Candidate, eye: Vec3, point: Vec3, layers: Layers) -> Option<ColliderId> {
        let colliders = self.colliders;
        let exempt = [colliders.carrier_or_self(target.traits.owner), self.def.owner];
        colliders.blocker_among(eye, point, layers, |collider, owner| {
            collider != target.collider && !exempt.iter().any(|&whole| colliders.is_part_of(owner, whole))
        })
    }

    pub fn view(&self) -> Wedge {
        Wedge {
            apex: self.def.position,
            forward: self.def.forward.xz(),
            angle: self.def.view_angle,
        }
    }
}
