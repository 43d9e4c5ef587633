//! Locations on a mesh, and the areas that an agent may use.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{LinkId, NONE};

/// A point on a [`Mesh`](super::Mesh), with the part of the mesh that holds it.
///
/// After an obstacle has changed, pass the location through [`relocate`](super::Mesh::relocate). A query
/// accepts a stale location, but its answer is then unreliable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// The position in the world, in metres, at the height of the mesh.
    pub point: Vec3,
    // These two depend only on the mesh and its obstacles, so they stay valid after a restore.
    pub(super) polygon: u32,
    pub(super) piece: u32,
}

impl Location {
    /// A placeholder location for a point that is on no mesh.
    pub const fn unplaced(point: Vec3) -> Self {
        Self {
            point,
            polygon: NONE,
            piece: NONE,
        }
    }

    /// A number that is the same throughout one convex part of the mesh.
    #[inline]
    pub fn key(&self) -> u64 {
        u64::from(self.piece) << u32::BITS | u64::from(self.polygon)
    }
}

/// A point at which a path turns or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathCorner {
    /// The corner's location on the mesh.
    pub location: Location,
    /// The off-mesh link to take from this corner, whose far end is the next corner.
    pub link: Option<LinkId>,
}

/// The areas that an agent may enter, one bit each. An agent that stands in another area may still walk out
/// of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaMask(pub u32);

impl AreaMask {
    /// Every area.
    pub const ALL: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn has(self, area: u8) -> bool {
        self.0 >> area & 1 != 0
    }

    #[inline]
    pub(super) fn has_all(self, areas: u32) -> bool {
        areas & !self.0 == 0
    }

    #[inline]
    pub(super) fn areas(self) -> impl Iterator<Item = u8> {
        let rests = std::iter::successors(Some(self.0), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(|rest| rest.trailing_zeros() as u8)
    }

    #[inline]
    pub(super) fn allows_step(self, from_area: u8, to_area: u8) -> bool {
        from_area == to_area || self.has(to_area)
    }
}

impl Default for AreaMask {
    fn default() -> Self {
        Self::ALL
    }
}
