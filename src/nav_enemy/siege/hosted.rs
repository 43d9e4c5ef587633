//! Sieges for an enemy that the host moves. It has no mesh to plan on, so it weighs the host's path against a
//! straight walk through whatever stands in the way.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Claim;
use super::breaches::MAX_OBSTACLES;
use crate::crowd::plane::{flat, flat_distance, level, split};
use crate::crowd::{Agent, Goal, StepContext};
use crate::nav_enemy::enemy::{Enemy, Verdict};
use crate::navmesh::ObstacleId;

pub(super) fn plan_without_mesh<'a>(
    enemy: &Enemy,
    agent: &Agent,
    goal: Vec3,
    claims: impl Iterator<Item = &'a Claim>,
    world: &StepContext,
) -> Option<Verdict> {
    let feet = agent.feet();
    let is_cut_off = !enemy.approach.can_walk_up || enemy.perception.is_none();
    let present = enemy.extras.siege.map(|siege| siege.verdict);
    let way_round = match present {
        _ if is_cut_off => f32::INFINITY,
        // The host's path leads to the breach now, and says nothing of the way round.
        Some(Verdict::Breach { .. }) if !enemy.perception?.in_reach => return present,
        _ => agent
            .remaining_distance()
            .filter(|_| matches!(agent.goal, Goal::Target(_)))?,
    };
    let cost_by = |entry: Vec3, price: f32| flat_distance(feet, entry) + price + flat_distance(entry, goal);
    let own = straight_through(agent, goal, world);
    let own = own.map(|(obstacle, entry, price)| (obstacle, entry, cost_by(entry, price)));
    let joined = claims.map(|claim| (claim.obstacle, claim.entry, cost_by(claim.entry, 0.0)));
    let is_worthwhile = own.map_or(is_cut_off, |(.., cost)| cost < way_round);
    let (obstacle, entry, _) = joined.chain(own).min_by(|a, b| a.2.total_cmp(&b.2))?;
    is_worthwhile.then_some(Verdict::Breach { obstacle, entry })
}

/// The first obstacle in a corridor as wide as the agent, where to attack it from, and the price of them all.
fn straight_through(agent: &Agent, goal: Vec3, world: &StepContext) -> Option<(ObstacleId, Vec3, f32)> {
    let (feet, knee) = (agent.feet(), Vec3::Y * 0.25 * agent.def.height);
    let side = level(split(flat(goal - feet)).0.perp() * agent.def.radius);
    // The middle line comes first, and so decides the first obstacle if it meets any.
    let mut met = ArrayVec::<(ObstacleId, f32), MAX_OBSTACLES>::new();
    for offset in [knee, knee + side, knee - side] {
        let is_only_beside = !met.is_empty();
        for (id, inside) in world.meshes.obstacles_along(feet + offset, goal + offset) {
            if met.iter().all(|&(known, _)| known != id) {
                met.try_push((
                    id,
                    if is_only_beside {
                        f32::INFINITY
                    } else {
                        inside.start
                    },
                ))
                .ok()?;
            }
        }
    }
    let cost_of = |id| Some(world.meshes.find_obstacle(id)?.break_cost).filter(|&cost| cost > 0.0);
    let price = met.iter().map(|&(id, _)| cost_of(id)).sum::<Option<f32>>()?;
    let (first, _) = *met.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let nearest = world.meshes.find_obstacle(first)?.nearest_point(feet);
    Some((first, nearest.move_towards(feet, agent.def.radius), price))
}
