//! Neighbour pruning: which directions a search must try from a tile, given the step by which it arrived.
//!
//! These are the natural and forced neighbours of jump point search, but computed from the nine tiles round
//! the one in question, so that they hold for any rules and costs. A step is pruned if the previous tile
//! reaches its end more cheaply without passing through this one, or as cheaply by a step of lower
//! [rank](Move::rank). So each tile is still reached by its cheapest way in of lowest rank.
//!
//! Searches run from the goal, so each step pays for the tile that it leaves.

use super::moves::Move;
use super::{Cell, Cost, Direction, StepRules};

/// For each direction of arrival, the mask of the directions to try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pruning(pub [u8; 8]);

impl Pruning {
    #[inline]
    pub fn successors(&self, arrival: Direction) -> u8 {
        self.0[arrival.index()]
    }
}

/// What pruning needs to know of a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PatchTile {
    pub cost: u8,
    /// The mask of the directions in which the tile can be left. It is zero for a closed tile.
    pub exits: u8,
}

/// A tile and its neighbours.
pub(super) struct Patch {
    pub centre: PatchTile,
    pub neighbours: [PatchTile; 8],
}

/// The cost of a way into a neighbour and the rank of its last step, packed so that the better way is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(u64);

impl Way {
    const NONE: Self = Self(u64::MAX);

    fn new(cost: Cost, last: &Move) -> Self {
        Self(cost << u8::BITS | u64::from(last.rank))
    }
}

/// For each neighbour, the mask of the directions that lead from it to another neighbour.
const ROUND_THE_CENTRE: [u8; 8] = {
    let (mut masks, mut pair) = ([0; 8], 0);
    while pair < 64 {
        let (from, step) = (Direction::ALL[pair / 8], Direction::ALL[pair % 8]);
        let (x, y) = (
            from.offset().x + step.offset().x,
            from.offset().y + step.offset().y,
        );
        if x.abs() <= 1 && y.abs() <= 1 && (x != 0 || y != 0) {
            masks[from.index()] |= step.bit();
        }
        pair += 1;
    }
    masks
};

impl Patch {
    /// A tile that costs 1, with the same in the directions of `open`, and walls in the others.
    pub fn uniform(rules: &StepRules, open: u8) -> Self {
        let is_open = |offset: Cell| {
            offset == Cell::ZERO || Direction::of(offset).is_some_and(|found| open & found.bit() != 0)
        };
        let tile = |offset: Cell| {
            let beside = Direction::ALL
                .into_iter()
                .filter(|step| is_open(offset + step.offset()));
            let beside = beside.map(Direction::bit).sum();
            PatchTile {
                cost: 1,
                exits: rules.exits(beside, beside) * u8::from(is_open(offset)),
            }
        };
        Self {
            centre: tile(Cell::ZERO),
            neighbours: Direction::ALL.map(|direction| tile(direction.offset())),
        }
    }

    pub fn prune(&self, moves: &[Move; 8]) -> Pruning {
        Pruning(std::array::from_fn(|arrival| {
            self.successors(moves, &moves[arrival])
        }))
    }

    fn successors(&self, moves: &[Move; 8], arrival: &Move) -> u8 {
        let back = arrival.direction.turned(2);
        // A search may start on a closed tile, from which no way leads round.
        if self.centre.exits & back.bit() == 0 {
            return self.centre.exits;
        }
        let mut ways_round = [Way::NONE; 8];
        for (first, beside, so_far) in self.steps_round(moves, back, 0) {
            ways_round[beside.index()] = ways_round[beside.index()].min(Way::new(so_far, first));
            if arrival.flanks.contains(&beside) {
                for (second, beyond, cost) in self.steps_round(moves, beside, so_far) {
                    ways_round[beyond.index()] = ways_round[beyond.index()].min(Way::new(cost, second));
                }
            }
        }
        // Only the way round a step straight on can leave the rectangle that holds both steps, and so the
        // window of a search.
        ways_round[arrival.direction.index()] = Way::NONE;

        let to_centre = arrival.weight(self.neighbours[back.index()].cost);
        let is_needed = |exit: &Direction| {
            let step = &moves[exit.index()];
            Way::new(to_centre + step.weight(self.centre.cost), step) < ways_round[exit.index()]
        };
        let exits = Direction::each(self.centre.exits & !back.bit());
        exits.filter(is_needed).map(Direction::bit).sum()
    }

    /// Each step from one neighbour to another, with that other, and with its cost added to `so_far`.
    #[inline]
    fn steps_round<'a>(
        &self,
        moves: &'a [Move; 8],
        from: Direction,
        so_far: Cost,
    ) -> impl Iterator<Item = (&'a Move, Direction, Cost)> {
        let tile = self.neighbours[from.index()];
        Direction::each(tile.exits & ROUND_THE_CENTRE[from.index()]).filter_map(move |direction| {
            let step = &moves[direction.index()];
            let to = Direction::of(from.offset() + step.offset)?;
            Some((step, to, so_far + step.weight(tile.cost)))
        })
    }
}
