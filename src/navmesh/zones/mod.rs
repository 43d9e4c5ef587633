//! Reachability, by connected components.
//!
//! A *zone* is connected ground of one area, and an *island* is a set of zones that touch. Most queries only
//! compare those two labels. Area masks and links need a search of the small graph of zones.

mod patches;
mod reachability;
mod union_find;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use self::patches::Patches;
pub(super) use self::reachability::ReachabilityCache;
pub(super) use self::union_find::UnionFind;
use super::active_links::{ActiveLink, ActiveLinks};
use super::cell_graph::CellGraph;
use super::linked_lists::LinkedLists;
use super::plane::Aabb;
use super::surface::Surface;
use crate::limits::MAX_AREAS;

/// The source of revision numbers. They are unique across all meshes, so that one scratch may serve many. No
/// result depends on their values.
static NEXT_REVISION: AtomicU64 = AtomicU64::new(1);

#[derive(Default)]
pub(super) struct Zones {
    patches: Patches,
    /// The area of each patch.
    patch_areas: Vec<u8>,
    /// Groups of patches.
    zones: UnionFind,
    /// Groups of zones.
    islands: UnionFind,
    /// A box round each zone.
    bounds: Vec<Aabb>,
    /// The area of each zone.
    zone_areas: Vec<u8>,
    /// The areas that each island has.
    island_areas: Vec<u32>,
    /// The edges between zones that touch, sorted.
    edges: Vec<ZoneEdge>,
    /// The edge that each active link makes, by its number, and the active links that lead out of each zone
    /// and into it.
    link_edges: Vec<ZoneEdge>,
    active_links_out: LinkedLists,
    active_links_in: LinkedLists,
    /// How many active links each area has.
    active_link_counts: [u32; MAX_AREAS as usize],
    /// The areas that the ground has, and those that links have.
    ground_areas: u32,
    link_areas: u32,
    revision: u64,
}

/// A directed edge of the graph of zones, for agents that may use all of `areas`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ZoneEdge {
    from: u32,
    to: u32,
    areas: u32,
    /// Whether another edge leads back.
    is_two_way: bool,
}

impl Zones {
    pub fn new(surface: &Surface, graph: &CellGraph) -> Self {
        let mut zones = Self {
            patches: Patches::new(surface, graph),
            ..Self::default()
        };
        zones.group_patches();
        zones.settle(graph);
        zones
    }

    /// Notes that a polygon's cells have changed, outside any sector of a divided polygon.
    pub fn outdate_polygon(&mut self, polygon: u32) {
        self.patches.outdate_polygon(polygon);
    }

    /// Notes that these slots of the graph's sectors have been changed, freed or taken by a divided polygon.
    pub fn outdate_sectors(&mut self, sectors: Range<u32>) {
        self.patches.outdate_sectors(sectors);
    }

    /// Updates the outdated zones, after the polygons in `recut` have been cut again.
    pub fn update(
        &mut self,
        surface: &Surface,
        graph: &CellGraph,
        active_links: &ActiveLinks,
        recut: &[u32],
    ) {
        if self.patches.update(surface, graph, recut) {
            self.group_patches();
        }
        // Any zone may have a new number.
        self.clear_active_links();
        active_links
            .iter()
            .for_each(|(number, active_link)| self.add_active_link(number, active_link, graph));
    }

    /// Frees the memory that carving used.
    pub fn settle(&mut self, graph: &CellGraph) {
        self.patches.settle(graph);
        self.patch_areas = Vec::new();
        self.zones.shrink_to_fit();
        self.islands.shrink_to_fit();
        self.bounds.shrink_to_fit();
        self.zone_areas.shrink_to_fit();
        self.island_areas.shrink_to_fit();
        self.edges.shrink_to_fit();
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

        self.edges.clear();
        for [one, other] in self
            .patches
            .joins()
            .filter(|&[one, other]| area(one) != area(other))
        {
            self.edges
                .extend([(one, other), (other, one)].map(|(from, to)| ZoneEdge {
                    from: self.zones.of(from),
                    to: self.zones.of(to),
                    areas: 1 << area(to),
                    is_two_way: true,
                }));
        }
        self.edges.sort_unstable();
        self.edges.dedup();
        let island_count = self
            .islands
            .rebuild(zone_count, self.edges.iter().map(|edge| [edge.from, edge.to]));

        self.bounds.clear();
        self.bounds.resize(zone_count, Aabb::EMPTY);
        self.zone_areas.resize(zone_count, 0);
        self.island_areas.clear();
        self.island_areas.resize(island_count, 0);
        for (number, patch) in (0..).zip(self.patches.iter()) {
            let zone = self.zones.of(number);
            self.bounds[zone as usize] = self.bounds[zone as usize].union(patch.bounds);
            self.zone_areas[zone as usize] = patch.area;
            self.island_areas[self.islands.of(zone) as usize] |= 1 << patch.area;
        }
        self.ground_areas = self.island_areas.iter().fold(0, |all, areas| all | areas);
        self.bump_revision();
    }

    pub fn bump_revision(&mut self) {
        self.revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
    }

    pub fn clear_active_links(&mut self) {
        self.active_links_out.clear();
        self.active_links_in.clear();
        (self.active_link_counts, self.link_areas) = Default::default();
        self.bump_revision();
    }

    pub fn add_active_link(&mut self, number: u32, active_link: &ActiveLink, graph: &CellGraph) {
        let [from, to] = [active_link.entry_cell, active_link.exit_cell].map(|cell| self.zone(cell));
        let areas = 1 << active_link.area | 1 << graph.cells[active_link.exit_cell].area;
        let count = self.link_edges.len().max(number as usize + 1);
        self.link_edges.resize(count, ZoneEdge::default());
        self.link_edges[number as usize] = ZoneEdge {
            from,
            to,
            areas,
            is_two_way: active_link.is_two_way,
        };
        self.active_links_out.make_room(self.bounds.len(), count);
        self.active_links_in.make_room(self.bounds.len(), count);
        if from != to {
            self.active_links_out.insert(from, number);
            self.active_links_in.insert(to, number);
        }
        self.active_link_counts[usize::from(active_link.area)] += 1;
        self.link_areas |= 1 << active_link.area;
    }

    pub fn remove_active_link(&mut self, number: u32, active_link: &ActiveLink) {
        let ZoneEdge { from, to, .. } = self.link_edges[number as usize];
        if from != to {
            self.active_links_out.remove(from, number);
            self.active_links_in.remove(to, number);
        }
        let count = &mut self.active_link_counts[usize::from(active_link.area)];
        *count -= 1;
        if *count == 0 {
            self.link_areas &= !(1 << active_link.area);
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

    /// A number that changes whenever cells or links do.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The areas that the mesh and its links have.
    #[inline]
    pub fn areas(&self) -> u32 {
        self.ground_areas | self.link_areas
    }
}
