//! The table of directions on which every search runs. The searches know nothing else about the step rules.

use std::cmp::Ordering;

use once_cell::sync::OnceCell;

use super::pruning::{Patch, Pruning};
use super::steps::{StepCosts, UNIT};
use super::{Cell, Cost, Direction, StepRules};

/// One direction in which a search can step.
///
/// Between equally cheap paths, a search takes its *primary* steps first: diagonals, or with four directions,
/// verticals. Each primary direction lies between two secondary ones, its *sides*.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub direction: Direction,
    pub offset: Cell,
    /// How far the step moves in an array that has an element for each tile.
    pub stride: isize,
    /// What the step costs for each unit of a tile's cost.
    pub length: Cost,
    /// The least possible extra cost, where steps of different lengths would otherwise tie. It makes the
    /// shorter of two equally cheap paths win, and is left out of the costs that callers see.
    pub bias: Cost,
    /// Of two equally cheap ways into a tile, the one of lower rank wins. Secondary directions rank lowest.
    pub rank: u8,
    /// The sides of a primary direction, on its left and its right.
    pub sides: Option<[Direction; 2]>,
    /// The mask of the directions in which a path may go on over open ground: this one and its sides.
    pub onward: u8,
    /// The two neighbours of the entered tile through which a path from the previous tile can go round it.
    pub flanks: [Direction; 2],
    pub flank_strides: [isize; 2],
}

impl Move {
    fn new(direction: Direction, rules: &StepRules, row_length: i32) -> Self {
        let (offset, diagonal) = (direction.offset(), StepCosts::new(rules).diagonal);
        let (sides, flanks) = match (rules.diagonals, direction.is_diagonal()) {
            (true, true) => (Some(direction.to_either_side(1)), direction.to_either_side(3)),
            (true, false) => (None, direction.to_either_side(2)),
            (false, _) => (
                (offset.x == 0).then(|| direction.to_either_side(2)),
                direction.to_either_side(3),
            ),
        };
        let stride = |direction: Direction| direction.offset().dot(Cell::new(1, row_length)) as isize;
        let is_biased = diagonal == 2 * UNIT || diagonal == UNIT && direction.is_diagonal();
        Self {
            direction,
            offset,
            stride: stride(direction),
            length: if direction.is_diagonal() { diagonal } else { UNIT },
            bias: Cost::from(rules.diagonals && is_biased),
            rank: u8::from(sides.is_some()) << 3 | direction.0,
            sides,
            onward: direction.bit() | sides.map_or(0, |[left, right]| left.bit() | right.bit()),
            flanks,
            flank_strides: flanks.map(stride),
        }
    }

    /// What a search pays for this step, given the cost of the tile that the traveller enters.
    #[inline]
    pub fn weight(&self, tile_cost: u8) -> Cost {
        Cost::from(tile_cost) * self.length + self.bias
    }

    /// The index of the tile one step after `index`.
    #[inline]
    pub fn after(&self, index: usize) -> usize {
        index.wrapping_add_signed(self.stride)
    }

    /// The index of the tile one step before `index`.
    #[inline]
    pub fn before(&self, index: usize) -> usize {
        index.wrapping_add_signed(-self.stride)
    }
}

/// The shortest walk over an offset: some steps in one direction, and then some to one of its sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beeline {
    pub first: Direction,
    pub side: Direction,
    /// The vectors whose dot products with the offset are the numbers of those steps.
    counters: [Cell; 2],
}

impl Beeline {
    /// The signs of an offset, and which of its parts is longer, decide the directions.
    const KINDS: usize = 3 * 3 * 2;

    #[inline]
    fn kind_of(offset: Cell) -> usize {
        let signs = offset.signum() + 1;
        (6 * signs.y + 2 * signs.x) as usize + usize::from(offset.x.abs() > offset.y.abs())
    }

    /// The beeline for one kind of offset, among some moves.
    fn new<'a>(kind: usize, moves: impl Iterator<Item = &'a Move>) -> Self {
        let signs = Cell::new(kind as i32 / 2 % 3, kind as i32 / 6) - 1;
        let example = signs
            * if kind % 2 == 1 {
                Cell::new(2, 1)
            } else {
                Cell::new(1, 2)
            };
        let candidates = moves.flat_map(|step| {
            let sides = step.sides.unwrap_or([step.direction.turned(1); 2]);
            sides.map(|side| (step, Self::spanned_by(step.direction, side)))
        });
        let mut fitting = candidates.filter(|(step, beeline)| {
            let [first, side] = beeline.steps(example);
            first > 0 && (side == 0 || side > 0 && step.sides.is_some())
        });
        let anywhere = Self::spanned_by(Direction::EAST, Direction::NORTH);
        fitting.next().map_or(anywhere, |(_, beeline)| beeline)
    }

    /// The two steps must span a parallelogram of area 1, so that cross products count them.
    fn spanned_by(first: Direction, side: Direction) -> Self {
        let sign = first.offset().perp_dot(side.offset());
        Self {
            first,
            side,
            counters: [-sign * side.offset().perp(), sign * first.offset().perp()],
        }
    }

    /// The numbers of steps in the first direction and to the side.
    #[inline]
    pub fn steps(&self, offset: Cell) -> [i32; 2] {
        self.counters.map(|counter| counter.dot(offset))
    }
}

/// The moves of one map.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    table: [Move; 8],
    beelines: [Beeline; Beeline::KINDS],
    /// The masks of the primary and of the secondary directions. Together they are the ones in use.
    pub primary: u8,
    pub secondary: u8,
    /// Whether any move has a [bias](Move::bias).
    pub is_biased: bool,
    /// What follows for a tile on uniform ground.
    pub uniform: &'static UniformGround,
}

impl Default for Moves {
    fn default() -> Self {
        Self::new(&StepRules::default(), 0)
    }
}

impl Moves {
    pub fn new(rules: &StepRules, row_length: i32) -> Self {
        let table = Direction::ALL.map(|direction| Move::new(direction, rules, row_length));
        let in_use = rules.exits(u8::MAX, u8::MAX);
        let primary = table.iter().filter(|step| step.sides.is_some());
        let primary = in_use & primary.fold(0, |mask, step| mask | step.direction.bit());
        let moves_in_use = || Direction::each(in_use).map(|direction| &table[direction.index()]);
        Self {
            table,
            beelines: std::array::from_fn(|kind| Beeline::new(kind, moves_in_use())),
            primary,
            secondary: in_use & !primary,
            is_biased: table.iter().any(|step| step.bias != 0),
            uniform: UniformGround::of(rules, &table),
        }
    }

    #[inline]
    pub fn table(&self) -> &[Move; 8] {
        &self.table
    }

    #[inline]
    pub fn get(&self, direction: Direction) -> &Move {
        &self.table[direction.index()]
    }

    /// The directions of the shortest walk over an offset that is not zero.
    #[inline]
    pub fn beeline(&self, offset: Cell) -> &Beeline {
        &self.beelines[Beeline::kind_of(offset)]
    }

    /// The moves in a mask of directions.
    #[inline]
    pub fn each(&self, mask: u8) -> impl Iterator<Item = &Move> {
        Direction::each(mask).map(|direction| self.get(direction))
    }
}

/// The exits and successors of a tile whose neighbours are all walls or like itself. Each table is indexed by
/// the mask of the neighbours that are not walls.
#[derive(Debug)]
pub(super) struct UniformGround {
    pub exits: [u8; 256],
    pub pruning: [Pruning; 256],
    /// For Dijkstra maps, which report every tile's cost and so use no bias.
    pub unbiased_pruning: [Pruning; 256],
}

impl UniformGround {
    /// The tables depend only on which steps are allowed, and on how a diagonal compares with one and with
    /// two straight steps. So all maps share a few of them.
    fn of(rules: &StepRules, moves: &[Move; 8]) -> &'static Self {
        static TABLES: [[OnceCell<UniformGround>; 3]; 4] = [const { [const { OnceCell::new() }; 3] }; 4];
        let steps = if rules.diagonals {
            1 + rules.corner_cutting as usize
        } else {
            0
        };
        let diagonal = StepCosts::new(rules).diagonal;
        let lengths = match diagonal.cmp(&(2 * UNIT)) {
            Ordering::Less => usize::from(diagonal > UNIT),
            _ => 2,
        };
        TABLES[steps][lengths].get_or_init(|| Self::new(rules, moves))
    }

    fn new(rules: &StepRules, moves: &[Move; 8]) -> Self {
        let unbiased = moves.map(|step| Move { bias: 0, ..step });
        let pruning = |moves| std::array::from_fn(|open| Patch::uniform(rules, open as u8).prune(moves));
        Self {
            exits: std::array::from_fn(|open| rules.exits(open as u8, open as u8)),
            pruning: pruning(moves),
            unbiased_pruning: pruning(&unbiased),
        }
    }
}
