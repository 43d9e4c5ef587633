//! The names by which the crowd and the nav enemies still call three queries.

use glam::Vec3;

use super::{AreaMask, Location, Mesh, MeshRay, Scratch};
use crate::spatial::{ColliderId, Colliders};

impl Mesh {
    #[inline]
    pub(crate) fn ray(&self, from: Location, to: Vec3, mask: AreaMask) -> MeshRay {
        self.raycast(from, to, mask)
    }

    #[inline]
    pub(crate) fn reachable(
        &self,
        from: Location,
        to: Location,
        mask: AreaMask,
        scratch: &mut Scratch,
    ) -> bool {
        self.is_reachable(from, to, mask, scratch)
    }
}

impl Colliders {
    #[inline]
    pub(crate) fn contains(&self, id: ColliderId) -> bool {
        self.exists(id)
    }
}
