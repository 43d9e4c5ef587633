//! Sieges: an enemy that may break obstacles takes the cheaper of going round them and going through.
//!
//! An enemy asks for a plan while it thinks, and the planner answers after the step, on one thread and within a
//! budget. So each plan knows of the earlier ones, and a band breaks through in one place.

mod breaches;
mod hosted;
mod search;

use glam::Vec3;

use crate::crowd::{Agent, NavTargetId, Place, StepContext};
use crate::id::Id;
use crate::nav_enemy::NavEnemies;
use crate::nav_enemy::enemy::{Enemy, Siege, Verdict};
use crate::nav_enemy::geometry::Body;
use crate::nav_enemy::mind::Mind;
use crate::nav_enemy::senses::Access;
use crate::navmesh::{AreaMask, MeshId, ObstacleId};
use breaches::{Breach, BreachMap};
use hosted::plan_without_mesh;
use search::{BreachSearch, Question};

/// A plan is made again after this many seconds, and is dropped when nobody has asked about it for as long.
const PLAN_LIFETIME: f32 = 1.0;
/// An enemy that is only looking round asks about another target no sooner than this, in seconds.
const ASKING_INTERVAL: f32 = 0.25;
/// The polygons and breaches that the plans of one step may visit. The last plan may go over it.
const WORK_PER_STEP: usize = 20_000;

impl Mind<'_> {
    /// Keeps a plan for a target up to date, in place of any other plan, and gives its verdict.
    pub(crate) fn ask_for_siege_plan(&mut self, target: NavTargetId) -> Verdict {
        let now = self.context.world.clock.now;
        self.enemy.extras.drop_siege_if(|siege| siege.target != target);
        let siege = self.enemy.extras.allocate().siege.get_or_insert(Siege {
            target,
            verdict: Verdict::Pending,
            planned: now,
            consulted: now,
        });
        siege.consulted = now;
        siege.verdict
    }

    /// Whether breaking things would bring the enemy to a target that no path leads to.
    pub(crate) fn access_by_breaking(&mut self, target: NavTargetId) -> Access {
        let clock = self.context.world.clock;
        let pursued = self.enemy.pursuit.map(|pursuit| pursuit.target);
        // Targets take turns, and a turn lasts until its verdict has been read.
        let is_busy = |siege: Siege| {
            let is_read = siege.verdict != Verdict::Pending && siege.consulted > siege.planned;
            Some(siege.target) == pursued || !is_read || clock.since(siege.planned) < ASKING_INTERVAL
        };
        let other = self.enemy.extras.siege.filter(|siege| siege.target != target);
        if pursued != Some(target) && other.is_some_and(is_busy) {
            return Access::Unknown;
        }
        match self.ask_for_siege_plan(target) {
            Verdict::Pending => Access::Unknown,
            Verdict::NoBreach => Access::None,
            Verdict::Breach { .. } => Access::Some,
        }
    }
}

/// A breach that some enemy is making on its way to a target.
#[derive(Clone, Copy, PartialEq)]
struct Claim {
    target: NavTargetId,
    obstacle: ObstacleId,
    entry: Vec3,
}

#[derive(Default)]
pub(crate) struct SiegePlanner {
    /// Whether any enemy has ever been allowed to break things. Other worlds skip the planner.
    pub is_needed: bool,
    /// One map for each mesh, by slot.
    maps: Vec<BreachMap>,
    search: BreachSearch,
    claims: Vec<Claim>,
    /// The enemies whose plans are due: the bits of each plan's time, which is never negative, and the slot.
    due: Vec<(u64, usize)>,
}

impl SiegePlanner {
    /// For when the meshes have moved, which changes no revision.
    pub fn forget_breaches(&mut self) {
        self.maps.iter_mut().for_each(BreachMap::invalidate);
    }

    fn note_claim(&mut self, siege: &Siege) {
        let target = siege.target;
        let claim = siege.breach_to(target).map(|(obstacle, entry)| Claim {
            target,
            obstacle,
            entry,
        });
        self.claims
            .extend(claim.filter(|claim| !self.claims.contains(claim)));
    }

    fn plan(
        &mut self,
        enemy: &Enemy,
        agent: &Agent,
        id: NavTargetId,
        world: &StepContext,
    ) -> Option<Verdict> {
        let target = world.targets.all.find(id)?;
        let body = Body::of(target, world.colliders);
        let side = body
            .as_character()
            .map_or(body.nearest(agent.feet()), |target| target.position);
        let claims = self.claims.iter().filter(|claim| claim.target == id);
        let Place::OnMesh(mesh_id) = agent.place else {
            return plan_without_mesh(enemy, agent, side, claims, world);
        };
        let mesh = world.meshes.find(mesh_id)?;
        let reach = enemy.ranges().longest() + agent.def.height;
        let goal = mesh.nearest(side, reach, AreaMask::ALL)?;
        let map = map_of(&mut self.maps, mesh_id);
        map.update(mesh, world.meshes);
        let question = Question {
            mesh,
            breaches: &map.breaches,
            start: agent.location,
            goal,
            mask: agent.def.mask(),
        };
        let Breach { obstacle, entry, .. } = question.breaches[choose(&mut self.search, &question, claims)?];
        let entry = entry.point;
        Some(Verdict::Breach { obstacle, entry })
    }
}

fn map_of(maps: &mut Vec<BreachMap>, mesh: MeshId) -> &mut BreachMap {
    if maps.len() <= mesh.index() {
        maps.resize_with(mesh.index() + 1, BreachMap::default);
    }
    &mut maps[mesh.index()]
}

/// The breach to make, unless walking round is cheaper or none helps.
///
/// Whether to break anything is decided at full prices. Among breaches, one that is being made already is free, and
/// each of those makes a new one dearer, since it would split the band further.
fn choose<'a>(
    search: &mut BreachSearch,
    question: &Question,
    claims: impl Iterator<Item = &'a Claim> + Clone,
) -> Option<usize> {
    question.breaches.first()?;
    let way_round = search.walk(question, question.start, question.goal);
    let alone = search.run(question, way_round, |breach| breach.price)?;
    let markup = 1.0 + claims.clone().count() as f32;
    if markup == 1.0 {
        return Some(alone);
    }
    let shared_price = |breach: &Breach| {
        let is_claimed = claims.clone().any(|claim| claim.entry == breach.entry.point);
        if is_claimed { 0.0 } else { markup * breach.price }
    };
    search.run(question, way_round, shared_price).or(Some(alone))
}

impl NavEnemies {
    /// Makes the plans that are new, old or overtaken by the fall of their obstacle, the oldest first.
    pub(crate) fn plan_sieges(&mut self, agents: &[Option<Agent>], world: &StepContext) {
        self.list_sieges(agents, world);
        let planner = &mut self.siege_planner;
        planner.search.work = 0;
        for index in 0..planner.due.len() {
            let (_, slot) = planner.due[index];
            if let (Some(enemy), Some(agent)) = (&mut self.slots[slot], &agents[slot])
                && let Some(mut siege) = enemy.extras.siege
                && planner.search.work < WORK_PER_STEP
            {
                let verdict = planner.plan(enemy, agent, siege.target, world);
                (siege.verdict, siege.planned) = (verdict.unwrap_or(Verdict::NoBreach), world.clock.now);
                planner.note_claim(&siege);
                enemy.extras.allocate().siege = Some(siege);
            }
        }
    }

    fn list_sieges(&mut self, agents: &[Option<Agent>], world: &StepContext) {
        let (planner, clock) = (&mut self.siege_planner, world.clock);
        planner.claims.clear();
        planner.due.clear();
        planner.due.reserve(self.slots.len());
        for (slot, (enemy, agent)) in self.slots.iter_mut().zip(agents).enumerate() {
            let (Some(enemy), Some(agent)) = (enemy, agent) else {
                continue;
            };
            let may_break = enemy.def.breaks_obstacles;
            enemy
                .extras
                .drop_siege_if(|siege| !may_break || clock.since(siege.consulted) > PLAN_LIFETIME);
            let Some(siege) = enemy.extras.get_mut().and_then(|extras| extras.siege.as_mut()) else {
                continue;
            };
            let stands = |obstacle| {
                world
                    .meshes
                    .find_obstacle(obstacle)
                    .is_some_and(|def| def.break_cost > 0.0)
            };
            if siege
                .breach_to(siege.target)
                .is_some_and(|(obstacle, _)| !stands(obstacle))
            {
                siege.verdict = Verdict::Pending;
            }
            planner.note_claim(siege);
            let is_due = siege.verdict == Verdict::Pending || clock.since(siege.planned) > PLAN_LIFETIME;
            if is_due && !matches!(agent.place, Place::OnLink(..)) {
                planner.due.push((siege.planned.to_bits(), slot));
            }
        }
        planner.due.sort_unstable();
    }
}
