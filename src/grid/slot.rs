//! A tile as a map stores it.

use super::{Direction, MovementClasses, TileDef};

/// A tile, whether an actor stands on it, and what it takes from its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    movement: u8,
    pub cost: u8,
    /// The directions in which a plain walker may leave.
    pub exits: u8,
    flags: u8,
}

impl Slot {
    const OPAQUE: u8 = 1;
    const OCCUPIED: u8 = 2;
    const CHANGED_HANDS: u8 = 4;
    const ROUGH: u8 = 8;
    /// The flags from here on are a mask of straight directions.
    const TURNS_SHIFT: u8 = 4;

    /// A free tile that has yet to [take from its neighbours](Self::derive).
    #[inline]
    pub fn new(tile: TileDef) -> Self {
        let mut slot = Self::default();
        slot.set_tile(tile);
        slot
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

    /// Whether it was occupied before the changes that [`Self::toggle_changed_hands`] has marked.
    #[inline]
    pub fn was_occupied(self) -> bool {
        self.is_occupied() != (self.flags & Self::CHANGED_HANDS != 0)
    }

    #[inline]
    pub fn toggle_changed_hands(&mut self) {
        self.flags ^= Self::CHANGED_HANDS;
    }

    /// Whether it is something other than a wall or a walkable tile that costs 1.
    #[inline]
    pub fn is_special(self) -> bool {
        (self.movement != 0) & (!self.admits(MovementClasses::WALK) | (self.cost != 1))
    }

    /// Whether this tile or a neighbour is [special](Self::is_special).
    #[inline]
    pub fn is_rough(self) -> bool {
        self.flags & Self::ROUGH != 0
    }

    /// Whether a cheapest path that enters in a straight direction might turn here.
    #[inline]
    pub fn is_turn(self, heading: Direction) -> bool {
        self.flags >> Self::TURNS_SHIFT & heading.bit() != 0
    }

    /// Sets all that depends on its neighbours.
    #[inline]
    pub fn derive(&mut self, exits: u8, rough: bool, turns: u8) {
        self.exits = exits;
        self.flags = self.flags & ((1 << Self::TURNS_SHIFT) - 1) | turns << Self::TURNS_SHIFT;
        self.set_flag(Self::ROUGH, rough);
    }

    #[inline]
    fn set_flag(&mut self, flag: u8, value: bool) {
        self.flags = self.flags & !flag | if value { flag } else { 0 };
    }
}
