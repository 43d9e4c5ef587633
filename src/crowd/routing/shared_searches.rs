//! Searches that all the agents with one goal share.
//!
//! A search expands from the goal by a slice in each step, at a rate that follows the number of agents it
//! has yet to reach. When a target moves, the search still serves the distant chasers, and the near ones
//! run their own. Once those have cost as much as the shared search did, it restarts from where the target is
//! now.
//!
//! A snapshot holds where each search started and how far it has spread, which is enough to repeat it.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::crowd::NavTargetId;
use crate::crowd::agent::{Agent, Goal, Journey, Straying};
use crate::crowd::clock::Time;
use crate::crowd::context::StepContext;
use crate::crowd::plane::is_sane;
use crate::id::Id;
use crate::navmesh::{AreaMask, Field, Location, MeshId, NavMeshes, OwnAreaCosts, PathFilter};

/// The most shared searches. The agents with any further goal each run their own.
pub(super) const MAX_SEARCHES: usize = 32;
/// A search that nobody has consulted for this long is dropped, in seconds.
const KEPT_SECONDS: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum SearchGoal {
    Target(NavTargetId),
    /// The bits of a destination's coordinates.
    Point([u32; 3]),
}

impl SearchGoal {
    fn target(self) -> Option<NavTargetId> {
        match self {
            Self::Target(target) => Some(target),
            Self::Point(_) => None,
        }
    }
}

/// What agents must have in common to share a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SearchKey {
    pub goal: SearchGoal,
    pub mesh: MeshId,
    pub area_mask: u32,
    /// The digest of the agents' own area costs, or zero.
    pub costs: u64,
}

impl SearchKey {
    /// The key of the search that could serve an agent, if one could.
    #[inline]
    pub fn of(agent: &Agent) -> Option<Self> {
        let goal = match agent.goal {
            _ if agent.journey == Journey::Returning || agent.straying == Straying::Snagged => return None,
            Goal::Point(point) => SearchGoal::Point(point.to_array().map(f32::to_bits)),
            Goal::Target(target) => SearchGoal::Target(target),
            Goal::None => return None,
        };
        Some(Self {
            goal,
            mesh: agent.mesh()?,
            area_mask: agent.def.area_mask,
            costs: agent.area_costs.as_ref().map_or(0, |own| own.digest),
        })
    }

    /// Sorts equal keys together.
    pub fn order(self) -> impl Ord {
        let goal = match self.goal {
            SearchGoal::Target(target) => Ok(target.index()),
            SearchGoal::Point(bits) => Err(bits),
        };
        (goal, self.mesh.index(), self.area_mask, self.costs)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::crowd) struct SharedSearch {
    key: SearchKey,
    costs: Option<OwnAreaCosts>,
    goal: Location,
    polygons: u32,
    /// The work that chasers have spent on their own searches because this one was out of date.
    wasted: u32,
    consulted: Time,
}

pub(in crate::crowd) type SavedSearches = ArrayVec<SharedSearch, MAX_SEARCHES>;

#[derive(Default)]
struct Fields {
    current: Field,
    /// The field from before the latest restart, which a rollback is likely to need again.
    previous: Field,
}

#[derive(Default)]
pub(in crate::crowd) struct SharedSearches {
    pub live: SavedSearches,
    /// The fields of each live search, and then spare ones whose memory is kept.
    fields: Vec<Fields>,
    /// Whether `fields` has yet to catch up with a restore.
    restored: bool,
}

impl SharedSearches {
    /// The index and the field of the search with a key.
    #[inline]
    pub(super) fn find(&self, key: SearchKey) -> Option<(usize, &Field)> {
        let index = self.live.iter().position(|search| search.key == key)?;
        Some((index, self.field(index)))
    }

    pub(super) fn field(&self, index: usize) -> &Field {
        &self.fields[index].current
    }

    /// Starts a search with a new key, and returns its index, if there is room for one.
    pub(super) fn open(
        &mut self,
        key: SearchKey,
        filter: PathFilter,
        goal: Location,
        world: &StepContext,
    ) -> Option<usize> {
        if self.live.is_full() {
            return None;
        }
        self.live.push(SharedSearch {
            key,
            costs: filter.costs.copied(),
            goal,
            polygons: 0,
            wasted: 0,
            consulted: world.clock.now,
        });
        self.replay(self.live.len() - 1, world.meshes);
        Some(self.live.len() - 1)
    }

    /// Expands each search by the polygons that are wanted of it, within `budget`. Returns the work done.
    pub fn spread(&mut self, wanted: &[u32; MAX_SEARCHES], budget: u32, meshes: &NavMeshes) -> u32 {
        let sharers = wanted.iter().filter(|&&polygons| polygons > 0).count() as u32;
        let mut work = 0;
        let fields = self.fields.iter_mut().map(|fields| &mut fields.current);
        for ((search, field), &polygons) in self.live.iter_mut().zip(fields).zip(wanted) {
            if let Some(mesh) = meshes.find(search.key.mesh).filter(|_| polygons > 0) {
                let share = budget.div_ceil(sharers);
                work += field.advance(mesh, share.min(polygons));
                // Finding that nothing is left takes one more try, which a replay must make too.
                search.polygons = field.work() + u32::from(field.is_finished());
            }
        }
        work
    }

    /// Records work that an up-to-date search would have saved, and returns whether that made the search
    /// restart.
    pub fn charge(&mut self, index: usize, work: u32, world: &StepContext) -> bool {
        let search = &mut self.live[index];
        search.wasted = search.wasted.saturating_add(work);
        let target = search.key.goal.target();
        let goal = target.and_then(|target| world.targets.nearest_point(target, search.key.mesh));
        let Some(goal) = goal.filter(|_| search.wasted > search.polygons) else {
            return false;
        };
        (search.goal, search.polygons, search.wasted) = (goal, 0, 0);
        self.replay(index, world.meshes);
        true
    }

    /// Drops the searches that are no longer of use. `consulted` has a bit for each that was used in this step.
    pub fn sweep(&mut self, consulted: u32, world: &StepContext) {
        for (index, search) in self.live.iter_mut().enumerate() {
            if consulted >> index & 1 != 0 {
                search.consulted = world.clock.now;
            }
        }
        self.retain(|search| {
            world.clock.since(search.consulted) < KEPT_SECONDS
                && search
                    .key
                    .goal
                    .target()
                    .is_none_or(|target| world.targets.all.contains(target))
        });
    }

    pub fn close_all_on(&mut self, mesh: MeshId) {
        self.retain(|search| search.key.mesh != mesh);
    }

    fn retain(&mut self, keep: impl Fn(&SharedSearch) -> bool) {
        for index in (0..self.live.len()).rev() {
            if !keep(&self.live[index]) {
                self.live.swap_remove(index);
                self.fields.swap(index, self.live.len());
            }
        }
    }

    fn replay(&mut self, index: usize, meshes: &NavMeshes) {
        if self.fields.len() <= index {
            self.fields.resize_with(index + 1, Fields::default);
        }
        let search = &self.live[index];
        let Some(mesh) = meshes.find(search.key.mesh) else {
            return;
        };
        let is_same = |field: &Field| field.leads_to(mesh, search.goal, search.filter());
        let Fields { current, previous } = &mut self.fields[index];
        if !is_same(current) && (is_same(previous) || current.is_up_to_date(mesh)) {
            std::mem::swap(current, previous);
        }
        current.start(mesh, search.goal, search.filter());
        current.advance(mesh, search.polygons);
    }

    /// Repeats restored searches. A rollback may restore many times before it ticks, so this is put off.
    pub fn catch_up(&mut self, meshes: &NavMeshes) {
        if std::mem::take(&mut self.restored) {
            for index in 0..self.live.len() {
                self.reclaim_fields(index, meshes);
                self.replay(index, meshes);
            }
        }
    }

    /// Gives a restored search the fields that it had, if a later place holds them now.
    fn reclaim_fields(&mut self, index: usize, meshes: &NavMeshes) {
        let search = &self.live[index];
        let is_same = |field: &Field| {
            let mesh = meshes.find(search.key.mesh);
            mesh.is_some_and(|mesh| field.leads_to(mesh, search.goal, search.filter()))
        };
        let mut later = self.fields[index..].iter();
        if let Some(place) = later.position(|fields| is_same(&fields.current) || is_same(&fields.previous)) {
            self.fields.swap(index, index + place);
        }
    }

    pub fn restore(&mut self, saved: SavedSearches) {
        self.fields
            .resize_with(self.fields.len().max(saved.len()), Fields::default);
        self.live = saved;
        self.restored = true;
    }
}

impl SharedSearch {
    pub fn is_sound(&self) -> bool {
        is_sane(self.goal.point) && self.costs.as_ref().is_none_or(OwnAreaCosts::is_sound)
    }

    fn filter(&self) -> PathFilter<'_> {
        PathFilter {
            mask: AreaMask(self.key.area_mask),
            costs: self.costs.as_ref(),
        }
    }
}
