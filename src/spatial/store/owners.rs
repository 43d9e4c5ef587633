//! Owners: the game objects that colliders belong to.

use crate::spatial::{Capabilities, ColliderId, Colliders, OwnerId, Tag};
use crate::{Id, Result, check};

/// An object of the game, such as a tree or a monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OwnerDef {
    /// The tag that the owner's untagged colliders take.
    pub tag: Tag,
    /// What can be done to the owner, one bit for each. The bits from 3 up are the game's own.
    pub capabilities: Capabilities,
    /// The owner that this one is part of or is carried by, such as the player who holds a torch. A query
    /// that skips the carrier's colliders skips this owner's too. The carrier need not exist any more.
    pub carrier: Option<OwnerId>,
}

/// The slot of a collider in its owner's list, or the end of the list.
#[derive(Clone, Copy, Default)]
pub(super) struct SiblingLink(Option<std::num::NonZeroU32>);

impl SiblingLink {
    fn to(slot: usize) -> Self {
        Self(std::num::NonZeroU32::new(slot as u32 + 1))
    }

    fn slot(self) -> Option<usize> {
        self.0.map(|above| above.get() as usize - 1)
    }
}

/// A collider's neighbours in its owner's list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Siblings {
    previous: SiblingLink,
    next: SiblingLink,
}

pub(crate) struct Owner {
    pub def: OwnerDef,
    first_collider: SiblingLink,
    /// How many of its colliders are not triggers. Disabled ones count, so that a monster which switches off
    /// its body as it dies cannot then be hit through its aggro zone.
    pub(super) solid_count: u32,
}

impl Owner {
    /// An owner that has no colliders yet.
    pub fn new(def: OwnerDef) -> Self {
        let first_collider = Default::default();
        Self {
            def,
            first_collider,
            solid_count: 0,
        }
    }
}

impl Colliders {
    /// Adds an owner, which has no colliders yet.
    pub fn add_owner(&mut self, def: OwnerDef) -> Result<OwnerId> {
        self.ensure_owner_room(1)?;
        Ok(self.owners.insert(Owner::new(def)))
    }

    pub(crate) fn ensure_owner_room(&self, additional: usize) -> Result<()> {
        self.owners.ensure_room(additional)
    }

    /// Changes an owner's tag, capabilities and carrier.
    pub fn set_owner_def(&mut self, id: OwnerId, def: OwnerDef) -> Result<()> {
        let owner = self.owners.get_mut(id)?;
        let old = std::mem::replace(&mut owner.def, def);
        if (old.capabilities, old.tag) != (def.capabilities, def.tag) {
            let mut link = owner.first_collider;
            while let Some(slot) = link.slot() {
                let body = &mut self.bodies[slot];
                body.capability_summary = def.capabilities.summary();
                let collider = body.id;
                self.update_broad_phase(collider);
                link = self.records[collider].siblings.next;
            }
        }
        Ok(())
    }

    /// An owner's tag, capabilities and carrier.
    pub fn owner_def(&self, id: OwnerId) -> Result<OwnerDef> {
        Ok(self.owners.get(id)?.def)
    }

    /// An owner's carrier, or else the owner itself.
    #[inline]
    pub(crate) fn carrier_or_self(&self, owner: Option<OwnerId>) -> Option<OwnerId> {
        self.owners.find(owner?)?.def.carrier.or(owner)
    }

    /// Whether `owner` is `whole`, or is carried by it.
    #[inline]
    pub(crate) fn is_part_of(&self, owner: Option<OwnerId>, whole: Option<OwnerId>) -> bool {
        whole.is_some() && (owner == whole || self.carrier_or_self(owner) == whole)
    }

    /// Whether the owner still exists.
    pub fn owner_exists(&self, id: OwnerId) -> bool {
        self.owners.contains(id)
    }

    /// Removes an owner and its colliders.
    pub fn remove_owner(&mut self, id: OwnerId) -> Result<()> {
        // The list's order does not survive a restore, but the order in which slots are freed must.
        let mut colliders = std::mem::take(&mut self.removal_scratch);
        colliders.extend(self.colliders_of(id));
        colliders.sort_unstable_by_key(|collider| collider.index());
        colliders
            .drain(..)
            .try_for_each(|collider| self.remove(collider))?;
        self.removal_scratch = colliders;
        self.owners.remove(id).map(drop)
    }

    /// Removes owners and their colliders. An owner that is listed twice is removed once.
    pub fn remove_owners(&mut self, ids: &[OwnerId]) -> Result<()> {
        check::each("owners", ids, |&id| self.owners.get(id).map(drop))?;
        for &id in ids {
            if self.owner_exists(id) {
                self.remove_owner(id)?;
            }
        }
        Ok(())
    }

    /// An owner's colliders, in no set order. There are none if the owner has been removed.
    pub(crate) fn colliders_of(&self, id: OwnerId) -> impl Iterator<Item = ColliderId> {
        let at = |link: SiblingLink| link.slot().map(|slot| self.bodies[slot].id);
        let first = self.owners.find(id).and_then(|owner| at(owner.first_collider));
        std::iter::successors(first, move |&collider| at(self.records[collider].siblings.next))
    }

    /// Puts a collider on its owner's list.
    pub(super) fn link(&mut self, id: ColliderId) {
        let Some(owner) = self.bodies[id.index()].owner else {
            return;
        };
        self.owners[owner].solid_count += u32::from(!self.bodies[id.index()].is_trigger());
        let next = std::mem::replace(
            &mut self.owners[owner].first_collider,
            SiblingLink::to(id.index()),
        );
        self.records[id].siblings = Siblings {
            previous: SiblingLink::default(),
            next,
        };
        if let Some(next) = self.siblings_at(next) {
            next.previous = SiblingLink::to(id.index());
        }
    }

    pub(super) fn unlink(&mut self, id: ColliderId) {
        let Some(owner) = self.bodies[id.index()].owner else {
            return;
        };
        self.owners[owner].solid_count -= u32::from(!self.bodies[id.index()].is_trigger());
        let Siblings { previous, next } = self.records[id].siblings;
        match self.siblings_at(previous) {
            Some(previous) => previous.next = next,
            None => self.owners[owner].first_collider = next,
        }
        if let Some(next) = self.siblings_at(next) {
            next.previous = previous;
        }
    }

    fn siblings_at(&mut self, link: SiblingLink) -> Option<&mut Siblings> {
        Some(&mut self.records[self.bodies[link.slot()?].id].siblings)
    }
}
