//! The active off-mesh links of one mesh, stored so that an edit of one link touches no other.

use glam::Vec3;

use super::LinkId;
use super::costs::Pricing;
use super::linked_lists::LinkedLists;
use crate::id::Id;

/// One direction of one lane of an off-mesh link that is in use, in the mesh's coordinates.
#[derive(Clone, Copy)]
pub(super) struct ActiveLink {
    pub link: LinkId,
    /// This entry's place among the link's lanes and directions.
    pub rank: u8,
    pub entry: Vec3,
    pub exit: Vec3,
    pub entry_cell: u32,
    pub exit_cell: u32,
    pub length: f32,
    pub area: u8,
    pub is_two_way: bool,
    /// What the whole link costs, if that does not depend on its area.
    pub own_cost: Option<f32>,
}

impl ActiveLink {
    #[inline]
    pub fn cost(&self, pricing: &Pricing) -> f32 {
        self.own_cost.unwrap_or(self.length * pricing.cost(self.area))
    }
}

/// The active links of a mesh. An active link's *number* is its slot. Numbers depend on the history of edits,
/// so no result may depend on them.
#[derive(Default)]
pub(super) struct ActiveLinks {
    slots: Vec<Option<ActiveLink>>,
    vacant: Vec<u32>,
    /// The numbers of each link's active links, by the link's slot.
    by_link: LinkedLists,
    /// The numbers of the active links that end in each cell.
    by_exit: LinkedLists,
    /// One list, of the numbers of the active links that have a cost of their own.
    with_own_costs: LinkedLists,
}

impl ActiveLinks {
    /// An upper bound on the numbers of the active links.
    #[inline]
    pub fn number_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &ActiveLink {
        self.slots[number as usize].as_ref().expect("the hop is in use")
    }

    /// Every active link and its number.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u32, &ActiveLink)> {
        (0..)
            .zip(&self.slots)
            .filter_map(|(number, active_link)| Some((number, active_link.as_ref()?)))
    }

    /// A link's active links, in no particular order.
    pub fn of_link(&self, link: LinkId) -> impl Iterator<Item = &ActiveLink> {
        let in_slot = self
            .by_link
            .items(link.index() as u32)
            .map(|number| self.get(number));
        in_slot.filter(move |active_link| active_link.link == link)
    }

    /// The active links that have a cost of their own, in no particular order.
    #[inline]
    pub fn with_own_costs(&self) -> impl Iterator<Item = &ActiveLink> {
        self.with_own_costs.items(0).map(|number| self.get(number))
    }

    pub fn any_ends_in(&self, cell: u32) -> bool {
        self.by_exit.items(cell).next().is_some()
    }

    /// Lists the numbers of the active links that end in `cell`, in the order of their links.
    pub fn list_ending_in(&self, cell: u32, numbers: &mut Vec<u32>) {
        numbers.clear();
        numbers.extend(self.by_exit.items(cell));
        numbers.sort_unstable_by_key(|&number| (self.get(number).link.index(), self.get(number).rank));
    }

    /// Adds an active link to a mesh of `cell_count` cells, and returns its number.
    pub fn insert(&mut self, active_link: ActiveLink, cell_count: usize) -> u32 {
        let number = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[number as usize] = Some(active_link);
        let link_slot = active_link.link.index();
        self.by_link.make_room(link_slot + 1, self.slots.len());
        self.by_link.insert(link_slot as u32, number);
        self.by_exit.make_room(cell_count, self.slots.len());
        self.by_exit.insert(active_link.exit_cell, number);
        if active_link.own_cost.is_some() {
            self.with_own_costs.make_room(1, self.slots.len());
            self.with_own_costs.insert(0, number);
        }
        number
    }

    /// Removes one of a link's active links, if it has any, and returns it with its number.
    pub fn remove_one(&mut self, link: LinkId) -> Option<(u32, ActiveLink)> {
        let number = self.by_link.items(link.index() as u32).next()?;
        let active_link = self.slots[number as usize].take()?;
        self.by_link.remove(link.index() as u32, number);
        self.by_exit.remove(active_link.exit_cell, number);
        if active_link.own_cost.is_some() {
            self.with_own_costs.remove(0, number);
        }
        self.vacant.push(number);
        if self.vacant.len() == self.slots.len() {
            // Otherwise every search would still iterate over the vacant slots.
            self.slots.clear();
            self.vacant.clear();
        }
        Some((number, active_link))
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.vacant.clear();
        self.by_link.clear();
        self.by_exit.clear();
        self.with_own_costs.clear();
    }
}
