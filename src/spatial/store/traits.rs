//! What filters and rules test about a collider.

use glam::Vec3;

use super::body::Body;
use crate::Id;
use crate::spatial::broad_phase::Class;
use crate::spatial::{Capabilities, ColliderId, Colliders, OwnerId, QueryFilter, Tag};

/// What rules test about a collider, including what it inherits from its owner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ColliderTraits {
    pub owner: Option<OwnerId>,
    pub layer: u32,
    pub enabled: bool,
    pub tag: Tag,
    pub capabilities: Capabilities,
    pub pivot: Vec3,
    /// False for a trigger that is only a zone round its owner, such as a monster's aggro zone.
    pub stands_for_owner: bool,
}

impl Colliders {
    /// The traits of a collider, which must exist.
    #[inline(always)]
    pub(crate) fn traits(&self, id: ColliderId) -> ColliderTraits {
        let (record, body) = (&self.records[id], &self.bodies[id.index()]);
        let owner = body.owner.map(|owner| &self.owners[owner].def);
        let mut capabilities = owner.map_or(Capabilities::NONE, |owner| owner.capabilities);
        let mut stands_for_owner = true;
        if body.is_trigger() {
            let own = Capabilities(self.triggers[&id.index()].0 & capabilities.0);
            if own == Capabilities::NONE {
                stands_for_owner = body.owner.is_none_or(|owner| self.owners[owner].solid_count == 0);
            } else {
                capabilities = own;
            }
        }
        ColliderTraits {
            owner: body.owner,
            layer: body.layer.into(),
            enabled: body.enabled,
            tag: owner
                .filter(|_| record.tag == Tag::NONE)
                .map_or(record.tag, |owner| owner.tag),
            capabilities,
            pivot: record.pivot,
            stands_for_owner,
        }
    }

    /// Puts a collider, which exists, into the broad phase.
    pub(crate) fn add_to_broad_phase(&mut self, id: ColliderId) {
        let class = self.class_of(id);
        self.broad_phase
            .insert(id.index(), &self.bodies[id.index()].rounded_box, class);
    }

    /// Tells the broad phase of any change to a collider, or to what it inherits from its owner.
    pub(crate) fn update_broad_phase(&mut self, id: ColliderId) {
        let class = self.class_of(id);
        self.broad_phase
            .replace(id.index(), &self.bodies[id.index()].rounded_box, class);
    }

    #[inline]
    fn class_of(&self, id: ColliderId) -> Class {
        let traits = self.traits(id);
        Class::new(traits.layer, traits.enabled, traits.tag, traits.capabilities)
    }

    /// Whether a collider passes the parts of a filter that the broad phase does not test.
    #[inline]
    pub(crate) fn passes(&self, body: &Body, filter: &QueryFilter) -> bool {
        !(filter.needs_traits() || body.is_trigger()) || self.passes_traits(body, filter)
    }

    /// As [`passes`](Self::passes), for a cast. A trigger can be its target, but is never merely in its way.
    #[inline]
    pub(crate) fn passes_for_cast(&self, body: &Body, filter: &QueryFilter) -> bool {
        let is_passed_through = body.is_trigger()
            && !filter.include_all_triggers
            && self.traits(body.id).capabilities == Capabilities::NONE;
        !is_passed_through && self.passes(body, filter)
    }

    fn passes_traits(&self, body: &Body, filter: &QueryFilter) -> bool {
        let traits = self.traits(body.id);
        !self.is_part_of(body.owner, filter.ignore)
            && (traits.stands_for_owner || filter.include_all_triggers)
            && (filter.tag == Tag::NONE || filter.tag == traits.tag)
            && traits.capabilities.contains(filter.capabilities)
    }
}
