//! The targets that can be noticed, sorted by team and along X, so that an enemy finds its near foes without
//! scanning the rest.

use std::ops::Range;

use glam::Vec3;

use super::body::Body;
use crate::crowd::plane::{greater, lesser};
use crate::crowd::{NavTargetId, StepContext};
use crate::id::Id;
use crate::limits::MAX_TEAMS;
use crate::senses::Teams;

/// An enemy considers at most this many members of a team on each side of it along X, which bounds the work
/// in a dense army.
const MAX_CONSIDERED: usize = 256;

const FEW_TARGETS: usize = 8;

/// A margin is at most this many metres, which bounds the search for it.
const MAX_MARGIN: f32 = 64.0;
/// A margin comes from the distances of this many members of a team on each side, and a bound for the rest.
const MAX_MEASURED: usize = 16;
/// Distances count as this much shorter, which is far more than their rounding.
const SAFE_SHARE: f32 = 0.999;

#[derive(Clone, Copy)]
struct IndexedTarget {
    position: Vec3,
    /// How much nearer than its position the target's body may be.
    extent: f32,
    priority: f32,
    team: u32,
    id: NavTargetId,
}

impl IndexedTarget {
    /// Whether the target's body may be nearer than `range`.
    #[inline(always)]
    fn is_within(&self, range: f32, from: Vec3) -> bool {
        let reach = range + self.extent;
        self.position.distance_squared(from) < reach * reach
    }
}

#[derive(Default)]
pub(crate) struct TargetIndex {
    /// The targets, sorted by team and then along X.
    entries: Vec<IndexedTarget>,
    teams: [Range<usize>; MAX_TEAMS as usize],
    present_teams: u32,
    /// The greatest extent and the highest priority of any entry.
    widest: f32,
    top_priority: f32,
    has_attacker_limits: bool,
    odometer: f64,
    /// The targets in the order of their ids, and who was hostile to whom, at the last rebuild.
    previous: Vec<IndexedTarget>,
    hostility: Teams,
}

impl TargetIndex {
    pub fn rebuild(&mut self, world: &StepContext, hostility: &Teams) {
        let targets = || world.targets.all.iter();
        self.has_attacker_limits = targets().any(|(_, target)| target.max_attackers > 0);
        self.entries.clear();
        let noticeable = targets().filter(|(_, target)| target.enabled && !target.hidden);
        self.entries.extend(noticeable.map(|(id, target)| IndexedTarget {
            position: target.position,
            extent: Body::of(target, world.colliders).extent_from(target.position),
            priority: target.priority,
            team: target.team.number(),
            id,
        }));
        self.widest = self.entries.iter().map(|entry| entry.extent).fold(0.0, greater);
        let priorities = self.entries.iter().map(|entry| entry.priority);
        self.top_priority = priorities.fold(f32::NEG_INFINITY, greater);
        self.advance_odometer(hostility);
        self.entries.sort_unstable_by(|a, b| {
            let along_x = a.position.x.total_cmp(&b.position.x);
            a.team
                .cmp(&b.team)
                .then(along_x)
                .then(a.id.index().cmp(&b.id.index()))
        });
        self.present_teams = 0;
        let mut start = 0;
        for members in self.entries.chunk_by(|a, b| a.team == b.team) {
            let team = members[0].team;
            self.present_teams |= 1 << team;
            self.teams[team as usize] = start..start + members.len();
            start += members.len();
        }
    }

    /// The entries must still be in the order of their ids.
    fn advance_odometer(&mut self, hostility: &Teams) {
        let pairs = || self.entries.iter().zip(&self.previous);
        let are_same_foes = *hostility == self.hostility
            && self.entries.len() == self.previous.len()
            && pairs().all(|(now, before)| now.team == before.team);
        let moves = pairs().map(|(now, before)| {
            now.position.distance(before.position) + greater(now.extent - before.extent, 0.0)
        });
        let longest_move = moves.fold(0.0, greater);
        let change = if are_same_foes {
            lesser(longest_move, MAX_MARGIN)
        } else {
            MAX_MARGIN
        };
        self.odometer += f64::from(change);
        self.previous.clone_from(&self.entries);
        self.hostility.clone_from(hostility);
    }

    /// A count of metres that grows at least as fast as any foe comes nearer to anything. A new foe uses up
    /// every margin.
    #[inline]
    pub fn odometer(&self) -> f64 {
        self.odometer
    }

    /// How far the odometer can advance before a member of `teams` may be within `range`. It is not positive if
    /// one may be already.
    pub fn margin(&self, from: Vec3, range: f32, teams: u32) -> f32 {
        let range = range + self.widest;
        let mut least = range + MAX_MARGIN;
        for [west, east] in self.sides(from, teams) {
            least = least_distance(east.iter(), from, least);
            least = least_distance(west.iter().rev(), from, least);
        }
        least * SAFE_SHARE - range
    }

    /// The members of each of `teams` that are west and east of a point.
    #[inline]
    fn sides(&self, from: Vec3, teams: u32) -> impl Iterator<Item = [&[IndexedTarget]; 2]> {
        let mut left = teams & self.present_teams;
        std::iter::from_fn(move || {
            let members = &self.entries[self.teams.get(left.trailing_zeros() as usize)?.clone()];
            left &= left - 1;
            Some(
                members
                    .split_at(members.partition_point(|entry| entry.position.x < from.x))
                    .into(),
            )
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn top_priority(&self) -> f32 {
        self.top_priority
    }

    #[inline]
    pub fn has_attacker_limits(&self) -> bool {
        self.has_attacker_limits
    }

    /// Whether enemies can afford to look for a target in every step, rather than a few times a second.
    #[inline]
    pub fn is_short(&self) -> bool {
        self.entries.len() <= FEW_TARGETS
    }

    /// Whether [`best`](Self::best) might find anyone. This test is far quicker, and most enemies have
    /// nobody near for most of the time.
    #[inline(always)]
    pub fn may_have_anyone_within(&self, range: f32, from: Vec3) -> bool {
        let is_near = |entry: &IndexedTarget| entry.is_within(range, from);
        !self.is_short() || self.entries.iter().any(is_near)
    }

    /// Of the members of `teams` that are nearer than `range` and that `evaluate` accepts, its result for the nearest
    /// with the highest priority. `evaluate` also gives the distance to the target's body.
    #[inline]
    pub fn best<T>(
        &self,
        from: Vec3,
        range: f32,
        teams: u32,
        mut evaluate: impl FnMut(NavTargetId) -> Option<(T, f32)>,
    ) -> Option<T> {
        let (mut best, mut best_priority, mut best_distance) = (None, f32::NEG_INFINITY, range);
        // Returns false once the entries are too far along X for any later one to be better.
        let mut consider = |entry: &IndexedTarget| {
            let to_beat = if entry.priority > best_priority {
                range
            } else {
                best_distance
            };
            if entry.priority >= best_priority
                && entry.is_within(to_beat, from)
                && let Some((accepted, to_body)) = evaluate(entry.id)
                && to_body < to_beat
            {
                let distance = greater(to_body, entry.position.distance(from) - entry.extent);
                (best, best_priority, best_distance) = (Some(accepted), entry.priority, distance);
            }
            let reach = if best_priority < self.top_priority {
                range
            } else {
                best_distance
            };
            (entry.position.x - from.x).abs() < reach + self.widest
        };
        for [west, east] in self.sides(from, teams) {
            east.iter().take(MAX_CONSIDERED).all(&mut consider);
            west.iter().rev().take(MAX_CONSIDERED).all(&mut consider);
        }
        best
    }
}

/// A lower bound, of at most `least`, on the distance to entries that lie ever further along X.
fn least_distance<'a>(entries: impl Iterator<Item = &'a IndexedTarget>, from: Vec3, mut least: f32) -> f32 {
    for (count, entry) in entries.enumerate() {
        let along_x = (entry.position.x - from.x).abs();
        if along_x >= least || count == MAX_MEASURED {
            return lesser(least, along_x);
        }
        least = lesser(least, entry.position.distance(from));
    }
    least
}
