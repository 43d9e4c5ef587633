//! Single steps: their directions, when they are allowed, and what they cost.

use super::{Cell, MovementClasses, set_bits};
use crate::settings::{Word, settings};

/// A cost in fixed point, so that sums are exact and do not depend on their order.
pub(crate) type Cost = u64;

/// The cost of a straight step into a tile that costs 1.
pub(super) const UNIT: Cost = 1 << 16;

/// Converts a fixed-point cost to tiles, as callers see it.
pub(super) fn in_tiles(cost: Cost) -> f64 {
    cost as f64 / UNIT as f64
}

/// One of eight directions: east, north, west and south, then the diagonal that follows each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(pub(super) u8);

impl Direction {
    pub(super) const EAST: Self = Self(0);
    pub(super) const NORTH: Self = Self(1);
    pub(super) const WEST: Self = Self(2);
    pub(super) const SOUTH: Self = Self(3);

    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];
    /// The mask of the four straight directions.
    pub(super) const STRAIGHT: u8 = 0b1111;

    const OFFSETS: [[i32; 2]; 8] = [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
        [1, 1],
        [-1, 1],
        [-1, -1],
        [1, -1],
    ];

    /// The directions in a mask.
    #[inline]
    pub fn each(mask: u8) -> impl Iterator<Item = Self> {
        set_bits(mask.into()).map(|place| Self(place as u8))
    }

    /// The direction of a step to a neighbour.
    #[inline]
    pub fn of(offset: Cell) -> Option<Self> {
        const BY_OFFSET: [[u8; 3]; 3] = [[6, 3, 7], [2, u8::MAX, 0], [5, 1, 4]];
        let place = offset.wrapping_add(Cell::ONE);
        let number = *BY_OFFSET.get(place.y as usize)?.get(place.x as usize)?;
        (number != u8::MAX).then_some(Self(number))
    }

    #[inline]
    pub const fn offset(self) -> Cell {
        Cell::from_array(Self::OFFSETS[self.index()])
    }

    /// The direction's index in a table of eight.
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.0
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    /// This direction after some quarter turns to the left.
    #[inline]
    pub(super) const fn turned(self, quarters: u8) -> Self {
        Self(self.0 & 4 | (self.0 + quarters) & 3)
    }

    /// The directions that lie some eighths of a turn to the left and to the right of this one.
    pub(super) fn to_either_side(self, eighths: u8) -> [Self; 2] {
        let angle = 2 * (self.0 & 3) + u8::from(self.is_diagonal());
        [angle + eighths, angle + 8 - eighths].map(|angle| Self((angle & 1) << 2 | angle >> 1 & 3))
    }
}

/// When a diagonal step may pass the two tiles beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, Word)]
#[repr(u32)]
pub enum CornerCutting {
    /// Both tiles beside a diagonal step must be open.
    Never = 0,
    /// One of the two tiles beside a diagonal step may be blocked.
    PastOneWall = 1,
    /// Both tiles beside a diagonal step may be blocked.
    Always = 2,
}

/// How actors step from tile to tile on one map.
#[settings]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepRules {
    /// Whether actors step in eight directions, or only four. With four, melee range is counted in steps
    /// too.
    #[setting(default = true)]
    #[inspector(group = "Steps")]
    pub diagonals: bool,

    /// What a diagonal step costs.
    #[setting(default = std::f32::consts::SQRT_2, range = 1.0..=2.0, unit = "straight steps")]
    #[inspector(group = "Steps", slider)]
    pub diagonal_cost: f32,

    /// When a diagonal step may pass a corner: `Never`, `PastOneWall`, or `Always`, even between two walls.
    #[setting(default = CornerCutting::Never)]
    #[inspector(group = "Steps")]
    pub corner_cutting: CornerCutting,

    /// The longest detour that an enemy takes round one occupied tile, rather than queue.
    #[setting(default = 8, range = 0..=255, unit = "steps")]
    #[inspector(group = "Steps", slider)]
    pub occupied_cost: i32,
}

impl StepRules {
    /// The directions that may be taken, given the neighbours that are `open` to enter and `clear` to pass.
    #[inline]
    pub(super) fn exits(&self, open: u8, clear: u8) -> u8 {
        const STRAIGHT: u8 = Direction::STRAIGHT;
        let before = clear & STRAIGHT;
        let after = (before >> 1 | before << 3) & STRAIGHT;
        let diagonals = match self.corner_cutting {
            _ if !self.diagonals => 0,
            CornerCutting::Never => before & after,
            CornerCutting::PastOneWall => before | after,
            CornerCutting::Always => STRAIGHT,
        };
        open & (diagonals << 4 | STRAIGHT)
    }
}

/// The costs of [`StepRules`] in fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepCosts {
    /// The cost of a diagonal step, which is that of two straight steps where there are only four directions.
    pub diagonal: Cost,
    pub occupied: Cost,
}

impl StepCosts {
    pub fn new(rules: &StepRules) -> Self {
        let diagonal = if rules.diagonals { rules.diagonal_cost } else { 2.0 };
        Self {
            diagonal: libm::roundf(diagonal * UNIT as f32) as Cost,
            occupied: rules.occupied_cost as Cost * UNIT,
        }
    }

    /// The cost of a step into a free tile that costs 1.
    #[inline]
    pub fn step(self, direction: Direction) -> Cost {
        if direction.is_diagonal() {
            self.diagonal
        } else {
            UNIT
        }
    }

    /// The octile distance: a lower bound on the cost of any path over this offset.
    #[inline]
    pub fn least(self, offset: Cell) -> Cost {
        let (x, y) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        Cost::from(x.max(y)) * UNIT + Cost::from(x.min(y)) * (self.diagonal - UNIT)
    }
}

/// How a search treats the tiles on which actors stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum Occupants {
    /// Occupied tiles count as free.
    #[default]
    Ignore = 0,
    /// An occupied tile costs the map's occupied cost extra, as it does for enemies.
    Avoid = 1,
    /// No path passes through an occupied tile, though it may start or end on one.
    Block = 2,
}

/// The kind of actor that a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traveller {
    /// The traveller's movement classes.
    pub movement: MovementClasses,
    /// How the traveller treats occupied tiles.
    pub occupants: Occupants,
}

impl Default for Traveller {
    fn default() -> Self {
        Self {
            movement: MovementClasses::WALK,
            occupants: Occupants::Ignore,
        }
    }
}
