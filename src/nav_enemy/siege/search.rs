//! The cheapest way to a goal, on foot and through breaches.
//!
//! This is A* over the breaches. The walk from one to the next counts as a straight line until the search is about
//! to rely on it, and only then is its path found on the mesh. So a plan takes few path searches.

use super::breaches::Breach;
use crate::crowd::plane::{flat_distance, lesser};
use crate::navmesh::{AreaMask, Location, Mesh, PathCorner, PathStatus, Scratch};

/// The cost of a way from the start, in metres, and the first breach on it.
#[derive(Clone, Copy)]
struct Way {
    cost: f32,
    first_breach: Option<usize>,
}

impl Way {
    const NONE: Self = Self {
        cost: f32::INFINITY,
        first_breach: None,
    };
}

/// What the search knows of the ways to the exit of one breach.
#[derive(Clone, Copy)]
struct Label {
    /// What it costs to go through the breach, and a lower bound for the way from its exit to the goal.
    toll: f32,
    estimate: f32,
    /// The cheapest way that has been measured.
    known: Way,
    /// A lower bound for a cheaper way, with the place that its last walk starts from and the way there.
    hope: f32,
    hope_from: (Location, Way),
    is_settled: bool,
}

impl Label {
    fn priority(&self) -> f32 {
        lesser(self.known.cost, self.hope) + self.estimate
    }
}

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub mesh: &'a Mesh,
    pub breaches: &'a [Breach],
    pub start: Location,
    pub goal: Location,
    pub mask: AreaMask,
}

#[derive(Default)]
pub(super) struct BreachSearch {
    labels: Vec<Label>,
    scratch: Scratch,
    corners: Vec<PathCorner>,
    /// The polygons and breaches that have been visited.
    pub work: usize,
}

impl BreachSearch {
    /// The length of the path between two locations, which is infinite if there is none.
    pub fn walk(&mut self, question: &Question, from: Location, to: Location) -> f32 {
        if !self.connects(question, from, to) {
            return f32::INFINITY;
        }
        let path = question
            .mesh
            .path(from, to, question.mask, &mut self.scratch, &mut self.corners);
        self.work += path.work as usize;
        match path.status {
            PathStatus::Complete => path.length,
            PathStatus::Partial | PathStatus::None => f32::INFINITY,
        }
    }

    fn connects(&mut self, question: &Question, from: Location, to: Location) -> bool {
        question
            .mesh
            .is_reachable(from, to, question.mask, &mut self.scratch)
    }

    /// The first breach of the cheapest way through any, if that way costs less than `limit`.
    pub fn run(
        &mut self,
        question: &Question,
        limit: f32,
        price_of: impl Fn(&Breach) -> f32,
    ) -> Option<usize> {
        self.begin(question, price_of);
        let mut best = Way {
            cost: limit,
            ..Way::NONE
        };
        self.expand(
            question,
            question.start,
            Way {
                cost: 0.0,
                ..Way::NONE
            },
        );
        while let Some(index) = self.most_promising(best.cost) {
            let (label, breach) = (self.labels[index], &question.breaches[index]);
            if label.hope < label.known.cost {
                self.measure_hope(question, index);
                continue;
            }
            self.labels[index].is_settled = true;
            let cost = label.known.cost + self.walk(question, breach.exit, question.goal);
            if cost < best.cost {
                best = Way { cost, ..label.known };
            }
            self.expand(question, breach.exit, label.known);
        }
        best.first_breach
    }

    fn begin(&mut self, question: &Question, price_of: impl Fn(&Breach) -> f32) {
        self.labels.clear();
        let mut least_last_toll = f32::INFINITY;
        for breach in question.breaches {
            let toll = price_of(breach) + flat_distance(breach.entry.point, breach.exit.point);
            let is_last = self.connects(question, breach.exit, question.goal);
            if is_last {
                least_last_toll = lesser(least_last_toll, price_of(breach));
            }
            self.labels.push(Label {
                toll,
                estimate: if is_last { 0.0 } else { f32::INFINITY },
                known: Way::NONE,
                hope: f32::INFINITY,
                hope_from: (question.start, Way::NONE),
                is_settled: false,
            });
        }
        // From behind an outer wall, the way must also pay for some breach of the last wall.
        for (label, breach) in self.labels.iter_mut().zip(question.breaches) {
            label.estimate = lesser(label.estimate, least_last_toll)
                + flat_distance(breach.exit.point, question.goal.point);
        }
    }

    fn most_promising(&mut self, limit: f32) -> Option<usize> {
        self.work += self.labels.len();
        let open = self
            .labels
            .iter()
            .enumerate()
            .filter(|(_, label)| !label.is_settled);
        let least = open.min_by(|(_, a), (_, b)| a.priority().total_cmp(&b.priority()));
        least
            .filter(|(_, label)| label.priority() < limit)
            .map(|(index, _)| index)
    }

    /// Notes the hopes of a straight walk from a place to each breach that a path leads to.
    fn expand(&mut self, question: &Question, from: Location, way: Way) {
        for (index, breach) in question.breaches.iter().enumerate() {
            let label = self.labels[index];
            let hope = way.cost + flat_distance(from.point, breach.entry.point) + label.toll;
            let is_better = !label.is_settled && hope < lesser(label.hope, label.known.cost);
            if is_better && self.connects(question, from, breach.entry) {
                (self.labels[index].hope, self.labels[index].hope_from) = (hope, (from, way));
            }
        }
    }

    fn measure_hope(&mut self, question: &Question, index: usize) {
        let (from, way) = self.labels[index].hope_from;
        let walk = self.walk(question, from, question.breaches[index].entry);
        let label = &mut self.labels[index];
        let cost = way.cost + walk + label.toll;
        if cost < label.known.cost {
            let first_breach = way.first_breach.or(Some(index));
            label.known = Way { cost, first_breach };
        }
        label.hope = f32::INFINITY;
    }
}
