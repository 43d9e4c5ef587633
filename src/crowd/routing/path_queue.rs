//! Path searches, taken in turn within a budget of work that is counted in polygons.
//!
//! Agents that have no usable route come first, and may use the whole budget. Those that only want a better
//! route get a small share, which grows with the crowd, so that searches stay a steady part of its cost.

use super::search::{Searcher, locate_goal};
use super::shared_searches::{MAX_SEARCHES, SearchKey, SharedSearches};
use crate::crowd::agent::{Agent, CrowdStats};
use crate::crowd::context::{Events, StepContext};

/// The work for routes that are not urgent is `BASE_WORK`, and one polygon for every so many agents.
const BASE_WORK: u32 = 64;
const AGENTS_PER_POLYGON: u32 = 2;
/// One part in this many of a budget is kept from shared searches, so that they hold up no one else.
const OWN_SEARCH_SHARE: u32 = 4;
/// What a route costs besides the polygons that its search visits.
const OVERHEAD: u32 = 6;
/// This many agents that need a route to one goal at once share a search.
const AGENTS_TO_SHARE: usize = 4;
/// How many polygons a shared search spreads in a step, for each agent that waits outside it.
const POLYGONS_PER_AGENT: u32 = 12;
/// The same for an urgent request. This is about what a search of its own would cost.
const POLYGONS_PER_URGENT_AGENT: u32 = 64;

/// How an agent stands to the shared searches. The numbers are indices of those.
#[derive(Clone, Copy)]
pub(super) enum SearchNeed {
    /// The agent cannot share a search.
    OwnSearch,
    /// The agent's goal has no shared search.
    Unshared,
    /// The shared search has not spread as far as the agent.
    Outside(u8),
    Covered(u8),
    /// The target has moved too far from where the shared search started.
    OutOfDate(u8),
}

#[derive(Clone, Copy)]
pub(in crate::crowd) struct PathRequest {
    pub(super) slot: u32,
    pub(super) need: SearchNeed,
    pub(super) is_urgent: bool,
}

#[derive(Default)]
pub(in crate::crowd) struct PathQueue {
    /// The slot whose turn is next, among other requests and among urgent ones. Going round means that
    /// nobody starves.
    pub cursors: [u32; 2],
    pub searches: SharedSearches,
    /// This step's requests, in the order of their slots.
    pub requests: Vec<PathRequest>,
    /// A bit for each shared search that an agent has consulted in this step.
    pub consulted: u32,
    pub stats: CrowdStats,
    /// The indices of the requests whose goals have no shared search.
    unshared: Vec<u32>,
    searcher: Searcher,
}

impl PathQueue {
    pub fn make_room(&mut self, slots: usize) {
        self.requests.reserve(slots);
        self.unshared.reserve(slots);
    }

    pub fn run(
        &mut self,
        budget: u32,
        agents: &mut [Option<Agent>],
        world: &StepContext,
        events: &mut Events,
    ) {
        self.open_shared_searches(agents, world);
        let steady_budget = budget.min(BASE_WORK + agents.len() as u32 / AGENTS_PER_POLYGON);
        let urgent_work = self.serve_in_turn(true, budget, agents, world, events);
        let left = steady_budget.min(budget.saturating_sub(urgent_work));
        let work = urgent_work + self.serve_in_turn(false, left, agents, world, events);

        self.searches.sweep(std::mem::take(&mut self.consulted), world);
        self.stats.work += u64::from(work);
        self.requests.clear();
    }

    /// Opens a search for each goal that enough agents have in common.
    fn open_shared_searches(&mut self, agents: &[Option<Agent>], world: &StepContext) {
        let requests = &mut self.requests;
        self.unshared.clear();
        let is_unshared = |&index: &u32| matches!(requests[index as usize].need, SearchNeed::Unshared);
        self.unshared
            .extend((0..requests.len() as u32).filter(is_unshared));
        let agent_of =
            |requests: &[PathRequest], index: u32| agents[requests[index as usize].slot as usize].as_ref();
        let key_of = |requests: &[PathRequest], index| agent_of(requests, index).and_then(SearchKey::of);
        self.unshared
            .sort_unstable_by_key(|&index| key_of(requests, index).map(SearchKey::order));

        let mut rest = &self.unshared[..];
        while let Some(&first) = rest.first() {
            let key = key_of(requests, first);
            let count = rest
                .iter()
                .take_while(|&&index| key_of(requests, index) == key)
                .count();
            let (group, later) = rest.split_at(count);
            rest = later;
            // Radii differ, so the lowest slot decides where a destination lies on the mesh.
            let leader = group.iter().min().and_then(|&index| agent_of(requests, index));
            if count >= AGENTS_TO_SHARE
                && let Some((key, leader)) = key.zip(leader)
                && let Some(goal) = locate_goal(leader, world)
                && let Some(search) = self.searches.open(key, leader.path_filter(), goal, world)
            {
                self.stats.shared_searches += 1;
                for &index in group {
                    requests[index as usize].need = SearchNeed::Outside(search as u8);
                }
            }
        }
    }

    /// Serves the urgent requests, or the others, until the budget is spent. Returns the work done.
    fn serve_in_turn(
        &mut self,
        is_urgent: bool,
        budget: u32,
        agents: &mut [Option<Agent>],
        world: &StepContext,
        events: &mut Events,
    ) -> u32 {
        let mut work = self.spread_shared_searches(is_urgent, budget, world);
        let cursor = self.cursors[usize::from(is_urgent)];
        let first = self.requests.partition_point(|request| request.slot < cursor);
        for at in (first..self.requests.len()).chain(0..first) {
            if work >= budget {
                break;
            }
            let request = self.requests[at];
            if request.is_urgent == is_urgent
                && let Some(agent) = &mut agents[request.slot as usize]
            {
                work += self.serve(request.need, agent, world, events);
                self.cursors[usize::from(is_urgent)] = request.slot + 1;
            }
        }
        work
    }

    fn spread_shared_searches(&mut self, is_urgent: bool, budget: u32, world: &StepContext) -> u32 {
        let polygons = if is_urgent {
            POLYGONS_PER_URGENT_AGENT
        } else {
            POLYGONS_PER_AGENT
        };
        let mut wanted = [0; MAX_SEARCHES];
        for request in self
            .requests
            .iter()
            .filter(|request| request.is_urgent == is_urgent)
        {
            if let SearchNeed::Outside(search) = request.need {
                wanted[usize::from(search)] += polygons;
            }
        }
        let budget = budget - budget.div_ceil(OWN_SEARCH_SHARE);
        self.searches.spread(&wanted, budget, world.meshes)
    }

    /// Gives an agent a route, and returns the work done.
    fn serve(
        &mut self,
        need: SearchNeed,
        agent: &mut Agent,
        world: &StepContext,
        events: &mut Events,
    ) -> u32 {
        if let SearchNeed::Outside(search) | SearchNeed::Covered(search) = need
            && let Some(work) = self
                .searcher
                .read(agent, self.searches.field(usize::from(search)), world)
        {
            return OVERHEAD + work;
        }
        let work = OVERHEAD + self.search(agent, world, events);
        if let SearchNeed::OutOfDate(search) = need {
            self.stats.shared_searches += u64::from(self.searches.charge(usize::from(search), work, world));
        }
        work
    }

    /// Gives an agent a route by a search of its own, and returns the number of polygons visited.
    pub fn search(&mut self, agent: &mut Agent, world: &StepContext, events: &mut Events) -> u32 {
        self.stats.searches += 1;
        self.searcher.search(agent, world, events)
    }
}
