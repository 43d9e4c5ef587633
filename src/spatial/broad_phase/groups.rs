//! Colliders listed by what filters test, so that a wide search for something rare need not pass the rest.

use rustc_hash::FxHashMap;

use super::key::{Class, KeyFilter};
use crate::spatial::slot_in;

struct Group {
    class: Class,
    slots: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Membership {
    group: u32,
    /// The collider's index in its group's `slots`.
    place: u32,
}

/// One group for each class that some collider has.
#[derive(Default)]
pub(super) struct Groups {
    groups: Vec<Group>,
    by_class: FxHashMap<Class, u32>,
    /// The groups that have become empty, and wait for another class.
    unused: Vec<u32>,
    memberships: Vec<Membership>,
}

impl Groups {
    pub fn insert(&mut self, slot: usize, class: Class) {
        let group = *self.by_class.entry(class).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                let slots = Vec::new();
                self.groups.push(Group { class, slots });
                self.groups.len() as u32 - 1
            })
        });
        let members = &mut self.groups[group as usize];
        let place = members.slots.len() as u32;
        members.class = class;
        members.slots.push(slot as u32);
        *slot_in(&mut self.memberships, slot, Membership::default()) = Membership { group, place };
    }

    pub fn remove(&mut self, slot: usize) {
        let Membership { group, place } = self.memberships[slot];
        let Group { class, slots } = &mut self.groups[group as usize];
        slots.swap_remove(place as usize);
        if let Some(&moved) = slots.get(place as usize) {
            self.memberships[moved as usize].place = place;
        }
        if slots.is_empty() {
            self.by_class.remove(class);
            self.unused.push(group);
        }
    }

    #[inline]
    pub fn replace(&mut self, slot: usize, class: Class) {
        if self.groups[self.memberships[slot].group as usize].class != class {
            self.remove(slot);
            self.insert(slot, class);
        }
    }

    /// The slots of every collider that `filter` takes, group by group, unless reading them would take more than
    /// `budget` steps.
    pub fn members_within(&self, filter: KeyFilter, budget: usize) -> Option<impl Iterator<Item = &[u32]>> {
        let left = budget.checked_sub(self.groups.len())?;
        let taken = self.groups.iter().filter(move |group| filter.takes(group.class));
        let lists = taken.map(|group| group.slots.as_slice());
        let fits = lists
            .clone()
            .try_fold(left, |left, slots| left.checked_sub(slots.len()));
        fits.map(|_| lists)
    }
}
