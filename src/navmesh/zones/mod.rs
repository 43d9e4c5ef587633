//! What can be reached from where. A zone is connected ground of one area, and zones that touch are an
//! island. Few questions need more than those two labels; the rest search the small graph of zones.

mod groups;
mod patches;

use std::sync::atomic::{AtomicU64, Ordering};

use self::groups::Groups;
use self::patches::Patches;
use super::hops::{Hop, Hops};
use super::layout::Layout;
use super::lists::Lists;
use super::plane::Bounds;
use super::pool::equal_range;
use super::surface::Surface;
use super::{AreaMask, Location, Mesh, Scratch};
use crate::limits::MAX_AREAS;

/// How many searches a [`Reach`] remembers.
const REMEMBERED: usize = 16;

/// Tells every state of every mesh from all others, so that one scratch may serve many. No result depends
/// on its value.
static EDITIONS: AtomicU64 = AtomicU64::new(1);

#[derive(Default)]
pub(super) struct Zones {
    patches: Patches,
    /// The area of each patch.
    patch_areas: Vec<u8>,
    /// Groups of patches.
    zones: Groups,
    /// Groups of zones.
    islands: Groups,
    /// A box round each zone.
    bounds: Vec<Bounds>,
    /// The areas that each island has.
    island_areas: Vec<u32>,
    /// The steps on foot, sorted.
    steps: Vec<Step>,
    /// The step that each hop makes, by its number, and the hops that lead out of each zone.
    hop_steps: Vec<Step>,
    hops_out: Lists,
    /// How many hops each area has.
    hop_counts: [u32; MAX_AREAS as usize],
    /// The areas that the ground has, and those that links have.
    ground_areas: u32,
    link_areas: u32,
    edition: u64,
}

/// A way from one zone into another, for those who may use `areas`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: u32,
    to: u32,
    areas: u32,
}

impl Zones {
    pub fn new(surface: &Surface, layout: &Layout) -> Self {
        let mut zones = Self {
            patches: Patches::new(surface, layout),
            ..Self::default()
        };
        zones.group_patches();
        zones.settle(layout);
        zones
    }

    /// Catches up with the new pieces of the polygons in `recut`.
    pub fn update(&mut self, surface: &Surface, layout: &Layout, hops: &Hops, recut: &[u32]) {
        self.patches.update(surface, layout, recut);
        self.group_patches();
        // Any zone may have a new number.
        self.clear_hops();
        hops.iter()
            .for_each(|(number, hop)| self.add_hop(number, hop, layout));
    }

    /// Gives back the memory that carving took.
    pub fn settle(&mut self, layout: &Layout) {
        self.patches.settle(layout);
        self.patch_areas = Vec::new();
        self.zones.shrink_to_fit();
        self.islands.shrink_to_fit();
        self.bounds.shrink_to_fit();
        self.island_areas.shrink_to_fit();
        self.steps.shrink_to_fit();
    }

    fn group_patches(&mut self) {
        self.patch_areas.clear();
        self.patch_areas
            .extend(self.patches.iter().map(|patch| patch.area));
        let area = |patch: u32| self.patch_areas[patch as usize];
        let within_an_area = self
            .patches
            .joins()
            .filter(|&[one, other]| area(one) == area(other));
        let zone_count = self.zones.rebuild(self.patch_areas.len(), within_an_area);

        self.steps.clear();
        for [one, other] in self
            .patches
            .joins()
            .filter(|&[one, other]| area(one) != area(other))
        {
            self.steps
                .extend([(one, other), (other, one)].map(|(from, to)| Step {
                    from: self.zones.of(from),
                    to: self.zones.of(to),
                    areas: 1 << area(to),
                }));
        }
        self.steps.sort_unstable();
        self.steps.dedup();
        let island_count = self
            .islands
            .rebuild(zone_count, self.steps.iter().map(|step| [step.from, step.to]));

        self.bounds.clear();
        self.bounds.resize(zone_count, Bounds::EMPTY);
        self.island_areas.clear();
        self.island_areas.resize(island_count, 0);
        for (number, patch) in (0..).zip(self.patches.iter()) {
            let zone = self.zones.of(number);
            self.bounds[zone as usize] = self.bounds[zone as usize].union(patch.bounds);
            self.island_areas[self.islands.of(zone) as usize] |= 1 << patch.area;
        }
        self.ground_areas = self.island_areas.iter().fold(0, |all, areas| all | areas);
        self.begin_edition();
    }

    pub fn begin_edition(&mut self) {
        self.edition = EDITIONS.fetch_add(1, Ordering::Relaxed);
    }

    pub fn clear_hops(&mut self) {
        self.hops_out.clear();
        (self.hop_counts, self.link_areas) = Default::default();
        self.begin_edition();
    }

    pub fn add_hop(&mut self, number: u32, hop: &Hop, layout: &Layout) {
        let [from, to] = [hop.entry_cell, hop.exit_cell].map(|cell| self.zone(cell));
        let areas = 1 << hop.area | 1 << layout.cells[hop.exit_cell].area;
        let count = self.hop_steps.len().max(number as usize + 1);
        self.hop_steps.resize(count, Step::default());
        self.hop_steps[number as usize] = Step { from, to, areas };
        self.hops_out.make_room(self.bounds.len(), count);
        if from != to {
            self.hops_out.insert(from, number);
        }
        self.hop_counts[usize::from(hop.area)] += 1;
        self.link_areas |= 1 << hop.area;
    }

    pub fn remove_hop(&mut self, number: u32, hop: &Hop) {
        let Step { from, to, .. } = self.hop_steps[number as usize];
        if from != to {
            self.hops_out.remove(from, number);
        }
        let count = &mut self.hop_counts[usize::from(hop.area)];
        *count -= 1;
        if *count == 0 {
            self.link_areas &= !(1 << hop.area);
        }
    }

    pub fn island_count(&self) -> usize {
        self.island_areas.len()
    }

    /// The island of a cell that is in use.
    pub fn island(&self, cell: u32) -> u32 {
        self.islands.of(self.zone(cell))
    }

    fn zone(&self, cell: u32) -> u32 {
        self.find_zone(cell).expect("the cell is in use")
    }

    #[inline]
    fn find_zone(&self, cell: u32) -> Option<u32> {
        self.patches.of_cell(cell).map(|patch| self.zones.of(patch))
    }

    /// Changes whenever cells or links do.
    #[inline]
    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// The areas that the mesh and its links have.
    #[inline]
    pub fn areas(&self) -> u32 {
        self.ground_areas | self.link_areas
    }

    #[inline]
    pub fn connects(&self, from_cell: u32, to_cell: u32, mask: AreaMask, reach: &mut Reach) -> bool {
        let (Some(from), Some(to)) = (self.find_zone(from_cell), self.find_zone(to_cell)) else {
            return false;
        };
        let island = self.islands.of(from);
        from == to
            || (island == self.islands.of(to) && mask.has_all(self.island_areas[island as usize]))
            || self.reached_from(from, mask, reach)[to as usize]
    }

    /// A box round the cells that can be reached from `from_cell`, and a test for them.
    pub fn reach<'a>(
        &'a self,
        from_cell: u32,
        mask: AreaMask,
        reach: &'a mut Reach,
    ) -> Option<(Bounds, impl Fn(u32) -> bool)> {
        let reached = self.reached_from(self.find_zone(from_cell)?, mask, reach);
        let boxes = self
            .bounds
            .iter()
            .zip(reached)
            .filter_map(|(&bounds, &reached)| reached.then_some(bounds));
        Some((boxes.reduce(Bounds::union)?, move |cell: u32| {
            reached[self.zone(cell) as usize]
        }))
    }

    fn reached_from<'a>(&self, zone: u32, mask: AreaMask, reach: &'a mut Reach) -> &'a [bool] {
        let question = (self.edition, zone, mask.0);
        if let Some(slot) = reach.questions.iter().position(|&asked| asked == question) {
            return &reach.answers[slot];
        }
        reach.oldest = (reach.oldest + 1) % REMEMBERED;
        reach.questions[reach.oldest] = question;
        reach.make_room(self.bounds.len());
        let reached = &mut reach.answers[reach.oldest];
        reached.clear();
        reached.resize(self.bounds.len(), false);
        reached[zone as usize] = true;
        reach.pending.push(zone);
        while let Some(zone) = reach.pending.pop() {
            let on_foot = &self.steps[equal_range(&self.steps, zone, |step| step.from)];
            let by_link = self.hops_out.items(zone).map(|hop| &self.hop_steps[hop as usize]);
            for step in on_foot.iter().chain(by_link) {
                if mask.has_all(step.areas) && !std::mem::replace(&mut reached[step.to as usize], true) {
                    reach.pending.push(step.to);
                }
            }
        }
        reached
    }
}

/// The latest searches of the graph of zones.
#[derive(Default)]
pub(super) struct Reach {
    questions: [(u64, u32, u32); REMEMBERED],
    answers: [Vec<bool>; REMEMBERED],
    oldest: usize,
    pending: Vec<u32>,
}

impl Reach {
    #[inline]
    fn make_room(&mut self, zone_count: usize) {
        if self.pending.capacity() >= zone_count {
            return;
        }
        // A search puts each zone on the stack at most once, and leaves the stack empty.
        self.pending.reserve(zone_count);
        for answer in &mut self.answers {
            answer.reserve(self.pending.capacity() - answer.len());
        }
    }
}

impl Mesh {
    /// Grows `scratch` now, so that [`is_reachable`](Self::is_reachable) will not have to.
    #[inline]
    pub(crate) fn prepare_reach(&self, scratch: &mut Scratch) {
        scratch.reach.make_room(self.zones.bounds.len());
    }

    /// Whether a complete path leads from one location to the other. It searches no path.
    #[inline]
    pub fn is_reachable(&self, from: Location, to: Location, mask: AreaMask, scratch: &mut Scratch) -> bool {
        self.zones
            .connects(self.cell_of(from), self.cell_of(to), mask, &mut scratch.reach)
    }
}
