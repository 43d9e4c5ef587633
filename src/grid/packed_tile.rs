//! A tile as a map stores it.

use super::{Direction, MovementClasses, TileDef};

/// A tile, whether an actor stands on it, and what is derived from its neighbours, in four bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PackedTile {
    movement: u8,
    pub cost: u8,
    /// The mask of the directions in which the neighbour admits some movement class.
    pub neighbours: u8,
    flags: u8,
}

impl PackedTile {
    const OPAQUE: u8 = 1;
    const OCCUPIED: u8 = 2;
    const OCCUPANCY_CHANGED: u8 = 4;
    const MIXED_CLASSES: u8 = 8;
    const MIXED_COSTS: u8 = 16;

    /// An unoccupied tile whose [surroundings](Self::set_surroundings) have yet to be set.
    #[inline]
    pub fn new(tile: TileDef) -> Self {
        let mut packed_tile = Self::default();
        packed_tile.set_tile(tile);
        packed_tile
    }

    #[inline]
    pub fn tile(self) -> TileDef {
        TileDef::new(MovementClasses(self.movement), self.is_opaque()).with_cost(self.cost)
    }

    #[inline]
    pub fn set_tile(&mut self, tile: TileDef) {
        (self.movement, self.cost) = (tile.movement.0, tile.cost);
        self.set_flag(Self::OPAQUE, tile.opaque);
    }

    #[inline]
    pub fn admits(self, movement: MovementClasses) -> bool {
        self.movement & movement.0 != 0
    }

    #[inline]
    pub fn is_opaque(self) -> bool {
        self.flags & Self::OPAQUE != 0
    }

    #[inline]
    pub fn is_occupied(self) -> bool {
        self.flags & Self::OCCUPIED != 0
    }

    #[inline]
    pub fn set_occupied(&mut self, occupied: bool) {
        self.set_flag(Self::OCCUPIED, occupied);
    }

    /// Whether the tile was occupied before the changes that [`Self::toggle_occupancy_change`] has recorded.
    #[inline]
    pub fn was_occupied(self) -> bool {
        self.is_occupied() != (self.flags & Self::OCCUPANCY_CHANGED != 0)
    }

    #[inline]
    pub fn toggle_occupancy_change(&mut self) {
        self.flags ^= Self::OCCUPANCY_CHANGED;
    }

    /// Whether the tile's exits depend on who walks: a neighbour admits other classes, or doors are involved.
    #[inline]
    pub fn has_mixed_classes(self) -> bool {
        self.flags & Self::MIXED_CLASSES != 0
    }

    /// Whether each neighbour is a wall, or has this tile's classes and cost. Such a tile is the same to every
    /// traveller who can enter it.
    #[inline]
    pub fn is_on_uniform_ground(self) -> bool {
        self.flags & (Self::MIXED_CLASSES | Self::MIXED_COSTS) == 0
    }

    #[inline]
    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        self.neighbours = surroundings.neighbours;
        let may_be_door = self.admits(MovementClasses::OPEN_DOORS);
        self.set_flag(
            Self::MIXED_CLASSES,
            may_be_door | (surroundings.other_classes != 0),
        );
        self.set_flag(Self::MIXED_COSTS, surroundings.other_costs != 0);
    }

    #[inline]
    fn set_flag(&mut self, flag: u8, value: bool) {
        self.flags = self.flags & !flag | if value { flag } else { 0 };
    }
}

/// How a tile's neighbours compare with it. Walls are left out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    neighbours: u8,
    /// The bits in which any neighbour's classes differ, and those in which any neighbour's cost does.
    other_classes: u8,
    other_costs: u8,
}

impl Surroundings {
    #[inline(always)]
    pub fn add(&mut self, tile: PackedTile, direction: Direction, neighbour: PackedTile) {
        let counts = if neighbour.movement == 0 { 0 } else { u8::MAX };
        self.neighbours |= counts & direction.bit();
        self.other_classes |= counts & (neighbour.movement ^ tile.movement);
        self.other_costs |= counts & (neighbour.cost ^ tile.cost);
    }
}
