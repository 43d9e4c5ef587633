//! Reachability under an area mask, and over links.
//!
//! For each mask, zones that lead to each other both ways are joined into *components*. Only a question about two
//! different components needs a search of the graph of zones, and one search serves a whole component.

use super::{UnionFind, ZoneEdge, Zones};
use crate::navmesh::plane::Aabb;
use crate::navmesh::pool::equal_range;
use crate::navmesh::{AreaMask, Location, Mesh, Scratch};

const CACHED_MASKS: usize = 32;
const CACHED_SEARCHES: usize = 16;

/// The answers to the latest questions, with their memory.
struct Recent<K, V, const LEN: usize> {
    questions: [Option<K>; LEN],
    answers: [V; LEN],
    draw: u32,
}

impl<K: Copy, V: Default, const LEN: usize> Default for Recent<K, V, LEN> {
    fn default() -> Self {
        Self {
            questions: [None; LEN],
            answers: std::array::from_fn(|_| V::default()),
            draw: 0,
        }
    }
}

impl<K: Copy + PartialEq, V, const LEN: usize> Recent<K, V, LEN> {
    #[inline]
    fn answer(&mut self, question: K, work_out: impl FnOnce(&mut V)) -> &V {
        let known = self.questions.iter().position(|&asked| asked == Some(question));
        let slot = known.unwrap_or_else(|| {
            let slot = self.slot_to_replace();
            work_out(&mut self.answers[slot]);
            self.questions[slot] = Some(question);
            slot
        });
        &self.answers[slot]
    }

    /// Agents ask in the same order in every step. Replacing the oldest answer would then lose each one just
    /// before it is needed, so a linear congruential generator picks one.
    fn slot_to_replace(&mut self) -> usize {
        self.draw = self.draw.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let unused = self.questions.iter().position(Option::is_none);
        unused.unwrap_or((self.draw >> 16) as usize % LEN)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    /// Finds the zones that a zone leads to.
    Onwards,
    /// Finds the zones that lead to a zone.
    Backwards,
}

/// The zones that a search has found.
#[derive(Default)]
struct Reached {
    zones: Vec<bool>,
    bounds: Option<Aabb>,
}

#[derive(Default)]
pub(in crate::navmesh) struct ReachabilityCache {
    /// By revision and mask.
    components: Recent<(u64, AreaMask), UnionFind, CACHED_MASKS>,
    /// By those, component and direction.
    searches: Recent<(u64, AreaMask, u32, Direction), Reached, CACHED_SEARCHES>,
    pending: Vec<u32>,
}

impl ReachabilityCache {
    #[inline]
    fn make_room(&mut self, zone_count: usize) {
        if self.pending.capacity() >= zone_count {
            return;
        }
        // A search puts each zone on the stack at most once, and leaves the stack empty.
        self.pending.reserve(zone_count);
        let room = self.pending.capacity();
        for answer in &mut self.searches.answers {
            answer.zones.reserve(room - answer.zones.len());
        }
        for answer in &mut self.components.answers {
            answer.make_room(room);
        }
    }
}

impl Zones {
    /// Whether islands alone tell what leads where.
    #[inline]
    fn are_plain(&self) -> bool {
        self.link_areas == 0 && self.edges.is_empty()
    }

    #[inline]
    fn connects(&self, from: u32, to: u32, mask: AreaMask, cache: &mut ReachabilityCache) -> bool {
        let island = self.islands.of(from);
        let is_same_island = island == self.islands.of(to);
        if from == to || is_same_island && mask.has_all(self.island_areas[island as usize]) {
            return true;
        }
        if !is_same_island && self.link_areas == 0 {
            return false;
        }
        let components = self.components(mask, cache);
        // Many chasers have one target, so the search starts there.
        components.of(from) == components.of(to)
            || self.search(to, Direction::Backwards, mask, cache).zones[from as usize]
    }

    /// A box round the cells that can be reached from `from_cell`, and a test for them.
    pub fn reachable_region<'a>(
        &'a self,
        from_cell: u32,
        mask: AreaMask,
        cache: &'a mut ReachabilityCache,
    ) -> Option<(Aabb, impl Fn(u32) -> bool)> {
        let from = self.find_zone(from_cell)?;
        let reached = (!self.are_plain()).then(|| self.search(from, Direction::Onwards, mask, cache));
        let bounds = reached.map_or(Some(self.bounds[from as usize]), |reached| reached.bounds)?;
        Some((bounds, move |cell: u32| {
            let zone = self.zone(cell);
            reached.map_or(zone == from, |reached| reached.zones[zone as usize])
        }))
    }

    /// Masks that differ only in areas which the mesh lacks share their answers.
    #[inline]
    fn relevant_part(&self, mask: AreaMask) -> AreaMask {
        AreaMask(mask.0 & self.areas())
    }

    #[inline]
    fn components<'a>(&self, mask: AreaMask, cache: &'a mut ReachabilityCache) -> &'a UnionFind {
        cache.make_room(self.bounds.len());
        let mask = self.relevant_part(mask);
        cache.components.answer((self.revision, mask), |components| {
            let zones = 0..self.bounds.len() as u32;
            let by_link = zones.flat_map(|zone| self.link_edges_at(zone, Direction::Onwards));
            let is_open_both_ways = |edge: &ZoneEdge| {
                edge.is_two_way && mask.has_all(edge.areas) && mask.has(self.zone_areas[edge.from as usize])
            };
            let edges = self
                .edges
                .iter()
                .copied()
                .chain(by_link)
                .filter(is_open_both_ways);
            components.rebuild(self.bounds.len(), edges.map(|edge| [edge.from, edge.to]));
        })
    }

    #[inline]
    fn search<'a>(
        &self,
        zone: u32,
        direction: Direction,
        mask: AreaMask,
        cache: &'a mut ReachabilityCache,
    ) -> &'a Reached {
        let component = self.components(mask, cache).of(zone);
        let question = (self.revision, self.relevant_part(mask), component, direction);
        let pending = &mut cache.pending;
        cache.searches.answer(question, |reached| {
            reached.zones.clear();
            reached.zones.resize(self.bounds.len(), false);
            reached.zones[zone as usize] = true;
            pending.push(zone);
            let mut bounds = Aabb::EMPTY;
            while let Some(zone) = pending.pop() {
                bounds = bounds.union(self.bounds[zone as usize]);
                for next in self.neighbours(zone, direction, mask) {
                    if !std::mem::replace(&mut reached.zones[next as usize], true) {
                        pending.push(next);
                    }
                }
            }
            reached.bounds = Some(bounds);
        })
    }

    /// The zones that are one step from a zone, on foot or by a link.
    fn neighbours(&self, zone: u32, direction: Direction, mask: AreaMask) -> impl Iterator<Item = u32> {
        let on_foot = self.edges[equal_range(&self.edges, zone, |edge| edge.from)].iter();
        let on_foot = on_foot.map(move |edge| match direction {
            Direction::Onwards => (edge.to, edge.areas),
            Direction::Backwards => (edge.to, 1 << self.zone_areas[zone as usize]),
        });
        let by_link = self
            .link_edges_at(zone, direction)
            .map(move |edge| match direction {
                Direction::Onwards => (edge.to, edge.areas),
                Direction::Backwards => (edge.from, edge.areas),
            });
        on_foot
            .chain(by_link)
            .filter_map(move |(next, areas)| mask.has_all(areas).then_some(next))
    }

    fn link_edges_at(&self, zone: u32, direction: Direction) -> impl Iterator<Item = ZoneEdge> {
        let lists = match direction {
            Direction::Onwards => &self.active_links_out,
            Direction::Backwards => &self.active_links_in,
        };
        lists.items(zone).map(|number| self.link_edges[number as usize])
    }
}

impl Mesh {
    /// Grows `scratch` now, so that [`is_reachable`](Self::is_reachable) will not have to.
    #[inline]
    pub(crate) fn prepare_reachability(&self, scratch: &mut Scratch) {
        if !self.zones.are_plain() {
            scratch.reachability.make_room(self.zones.bounds.len());
        }
    }

    /// Whether a complete path leads from one location to the other. This needs no path search.
    #[inline]
    pub fn is_reachable(&self, from: Location, to: Location, mask: AreaMask, scratch: &mut Scratch) -> bool {
        let [from, to] = [from, to].map(|location| self.zones.find_zone(self.cell_of(location)));
        from.zip(to)
            .is_some_and(|(from, to)| self.zones.connects(from, to, mask, &mut scratch.reachability))
    }
}
