//! Which colliders a query considers.

use glam::Vec3;

use super::body::Body;
use super::{Capabilities, ColliderId, Colliders, Layers, OwnerId, Tag};
use crate::Id;

/// Which colliders a query considers. The default takes every enabled one, and each owner once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    /// The layers to search.
    pub layers: Layers,
    /// The tag that a collider must have, or [`Tag::NONE`] for any.
    pub tag: Tag,
    /// What its owner must be capable of.
    pub capabilities: Capabilities,
    /// An owner to pass over, such as the one who asks, with what it carries. It need not exist any more.
    pub ignore: Option<OwnerId>,
    /// Whether an owner with several colliders counts once, by its nearest.
    pub one_per_owner: bool,
    /// Whether disabled colliders count too.
    pub include_disabled: bool,
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::layers(Layers::ALL)
    }
}

impl QueryFilter {
    /// The default filter, on some layers only.
    pub const fn layers(layers: Layers) -> Self {
        Self {
            layers,
            tag: Tag::NONE,
            capabilities: Capabilities::NONE,
            ignore: None,
            one_per_owner: true,
            include_disabled: false,
        }
    }

    /// Whether it tests more than the index does.
    #[inline]
    pub(super) fn is_picky(&self) -> bool {
        self.ignore.is_some() || self.tag != Tag::NONE || self.capabilities != Capabilities::NONE
    }
}

/// What rules test about a collider, with its owner's part filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub owner: Option<OwnerId>,
    pub layer: u32,
    pub enabled: bool,
    pub tag: Tag,
    pub capabilities: Capabilities,
    pub pivot: Vec3,
}

impl Colliders {
    /// The collider must exist.
    #[inline]
    pub(crate) fn traits(&self, id: ColliderId) -> Traits {
        let (record, body) = (&self.records[id], &self.bodies[id.index()]);
        let owner = body.owner.map(|owner| &self.owners[owner].def);
        Traits {
            owner: body.owner,
            layer: body.layer.into(),
            enabled: body.enabled,
            tag: owner
                .filter(|_| record.tag == Tag::NONE)
                .map_or(record.tag, |owner| owner.tag),
            capabilities: owner.map_or(Capabilities::NONE, |owner| owner.capabilities),
            pivot: record.pivot,
        }
    }

    /// The tests that the index leaves.
    #[inline]
    pub(super) fn passes(&self, body: &Body, filter: &QueryFilter) -> bool {
        !filter.is_picky() || self.passes_picky(body, filter)
    }

    fn passes_picky(&self, body: &Body, filter: &QueryFilter) -> bool {
        let traits = self.traits(body.id);
        !self.is_part_of(body.owner, filter.ignore)
            && (filter.tag == Tag::NONE || filter.tag == traits.tag)
            && traits.capabilities.contains(filter.capabilities)
    }
}
