//! What can be reached from where. A zone is a connected patch of one area, and zones that touch are an
//! island. Few questions need more than those two labels; the rest search the small graph of zones.

use std::sync::atomic::{AtomicU64, Ordering};

use super::layout::Layout;
use super::links::Hops;
use super::plane::Bounds;
use super::surface::Surface;
use super::{AreaMask, Location, Mesh, NONE, Scratch};

/// How many searches a [`Reach`] remembers.
const REMEMBERED: usize = 16;

/// Tells every state of every mesh from all others, so that one scratch may serve many. No result depends
/// on its value.
static EDITIONS: AtomicU64 = AtomicU64::new(1);

#[derive(Default)]
pub(super) struct Zones {
    /// The zone of each cell that is in use.
    of_cell: Vec<u32>,
    /// The island of each zone.
    islands: Vec<u32>,
    /// A box round each zone.
    bounds: Vec<Bounds>,
    /// The areas that each island has.
    island_areas: Vec<u32>,
    /// Sorted.
    steps: Vec<Step>,
    /// The areas that the mesh and its links have.
    areas: u32,
    edition: u64,
    pending: Vec<u32>,
    later: Vec<u32>,
}

/// A way from one zone into another, for those who may use `areas`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: u32,
    to: u32,
    areas: u32,
    is_link: bool,
}

impl Zones {
    pub fn rebuild(&mut self, surface: &Surface, layout: &Layout) {
        self.of_cell.clear();
        self.of_cell.resize(layout.cells.len(), NONE);
        self.islands.clear();
        self.bounds.clear();
        self.island_areas.clear();
        self.steps.clear();
        for first in layout.live_cells() {
            if self.of_cell[first as usize] != NONE {
                continue;
            }
            let mut areas = 0;
            self.later.push(first);
            while let Some(cell) = self.later.pop() {
                if self.of_cell[cell as usize] == NONE {
                    let bounds = self.fill_zone(surface, layout, cell);
                    self.bounds.push(bounds);
                    areas |= 1 << layout.cells[cell].area;
                }
            }
            self.island_areas.push(areas);
        }
        self.set_links(layout, &Hops::default());
    }

    fn fill_zone(&mut self, surface: &Surface, layout: &Layout, first: u32) -> Bounds {
        let (zone, area) = (self.islands.len() as u32, layout.cells[first].area);
        self.islands.push(self.island_areas.len() as u32);
        self.of_cell[first as usize] = zone;
        self.pending.push(first);
        let mut bounds = Bounds::EMPTY;
        while let Some(cell) = self.pending.pop() {
            bounds = bounds.union(surface.polygon(layout.cells[cell].polygon).bounds);
            for gate in layout.gates(cell) {
                let other = self.of_cell[gate.to as usize];
                if other == zone {
                    continue;
                }
                let other_area = layout.cells[gate.to].area;
                if other != NONE {
                    for (from, to, area) in [(zone, other, other_area), (other, zone, area)] {
                        self.steps.push(Step {
                            from,
                            to,
                            areas: 1 << area,
                            is_link: false,
                        });
                    }
                } else if other_area == area {
                    self.of_cell[gate.to as usize] = zone;
                    self.pending.push(gate.to);
                } else {
                    self.later.push(gate.to);
                }
            }
        }
        bounds
    }

    pub fn set_links(&mut self, layout: &Layout, hops: &Hops) {
        self.steps.retain(|step| !step.is_link);
        self.areas = self.island_areas.iter().fold(0, |all, areas| all | areas);
        for hop in hops.all() {
            let [from, to] = [hop.entry_cell, hop.exit_cell].map(|cell| self.of_cell[cell as usize]);
            let areas = 1 << hop.area | 1 << layout.cells[hop.exit_cell].area;
            self.steps.push(Step {
                from,
                to,
                areas,
                is_link: true,
            });
            self.areas |= areas;
        }
        self.steps.sort_unstable();
        self.steps.dedup();
        self.edition = EDITIONS.fetch_add(1, Ordering::Relaxed);
    }

    pub fn island_count(&self) -> usize {
        self.island_areas.len()
    }

    /// The island of a cell that is in use.
    pub fn island(&self, cell: u32) -> u32 {
        self.islands[self.of_cell[cell as usize] as usize]
    }

    /// Changes whenever cells or links do.
    #[inline]
    pub fn edition(&self) -> u64 {
        self.edition
    }

    #[inline]
    pub fn areas(&self) -> u32 {
        self.areas
    }

    #[inline]
    pub fn connects(&self, from_cell: u32, to_cell: u32, mask: AreaMask, reach: &mut Reach) -> bool {
        let [from, to] = [from_cell, to_cell].map(|cell| self.of_cell[cell as usize]);
        if from == NONE || to == NONE {
            return false;
        }
        let island = self.islands[from as usize];
        from == to
            || (island == self.islands[to as usize] && mask.has_all(self.island_areas[island as usize]))
            || self.reached_from(from, mask, reach)[to as usize]
    }

    /// A box round the cells that can be reached from `from_cell`, and a test for them.
    pub fn reach<'a>(
        &'a self,
        from_cell: u32,
        mask: AreaMask,
        reach: &'a mut Reach,
    ) -> Option<(Bounds, impl Fn(u32) -> bool)> {
        let from = self.of_cell[from_cell as usize];
        let reached = (from != NONE).then(|| self.reached_from(from, mask, reach))?;
        let boxes = self
            .bounds
            .iter()
            .zip(reached)
            .filter_map(|(&bounds, &reached)| reached.then_some(bounds));
        Some((boxes.reduce(Bounds::union)?, move |cell: u32| {
            reached[self.of_cell[cell as usize] as usize]
        }))
    }

    fn reached_from<'a>(&self, zone: u32, mask: AreaMask, reach: &'a mut Reach) -> &'a [bool] {
        let question = (self.edition, zone, mask.0);
        if let Some(slot) = reach.questions.iter().position(|&asked| asked == question) {
            return &reach.answers[slot];
        }
        reach.oldest = (reach.oldest + 1) % REMEMBERED;
        reach.questions[reach.oldest] = question;
        for answer in &mut reach.answers {
            answer.reserve(self.islands.len().saturating_sub(answer.len()));
        }
        let reached = &mut reach.answers[reach.oldest];
        reached.clear();
        reached.resize(self.islands.len(), false);
        reached[zone as usize] = true;
        reach.pending.push(zone);
        while let Some(zone) = reach.pending.pop() {
            let first = self.steps.partition_point(|step| step.from < zone);
            for step in self.steps[first..].iter().take_while(|step| step.from == zone) {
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

impl Mesh {
    /// Whether a complete path leads from one location to the other. It searches no path.
    #[inline]
    pub fn is_reachable(&self, from: Location, to: Location, mask: AreaMask, scratch: &mut Scratch) -> bool {
        self.zones
            .connects(self.cell_of(from), self.cell_of(to), mask, &mut scratch.reach)
    }
}
