//! A map as one kind of traveller sees it. Searches and their tables read the map only through this.

use super::edit_log::EditLog;
use super::moves::{Move, Moves};
use super::packed_tile::PackedTile;
use super::pruning::{Patch, PatchTile, Pruning};
use super::{Direction, MovementClasses, StepRules};

/// The tiles of a map and of its border, by index.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub tiles: &'a [PackedTile],
    pub rules: &'a StepRules,
    pub moves: &'a Moves,
    pub edit_log: &'a EditLog,
    pub movement: MovementClasses,
}

impl Terrain<'_> {
    #[inline]
    pub fn is_open(&self, index: usize) -> bool {
        self.tiles[index].admits(self.movement)
    }

    #[inline]
    pub fn cost(&self, index: usize) -> u8 {
        self.tiles[index].cost
    }

    /// The directions in which the traveller may leave a tile, which must not be on the border. Between two
    /// open tiles, a step is allowed in both directions or in neither.
    #[inline]
    pub fn exits(&self, index: usize) -> u8 {
        let tile = self.tiles[index];
        if tile.has_mixed_classes() || !tile.admits(self.movement) {
            return self.compute_exits(index);
        }
        self.moves.uniform.exits[usize::from(tile.neighbours)]
    }

    /// The pruning of an open tile.
    #[inline]
    pub fn pruning(&self, index: usize) -> Pruning {
        let tile = self.tiles[index];
        if tile.is_on_uniform_ground() {
            return self.moves.uniform.pruning[usize::from(tile.neighbours)];
        }
        let patch = Patch {
            centre: self.patch_tile(index),
            neighbours: Direction::ALL.map(|direction| self.patch_tile(self.beside(index, direction))),
        };
        patch.prune(self.moves.table())
    }

    /// The directions to try from a tile after `arrival`: those that `pruned` gives, or else every way on.
    ///
    /// Pruning counts on the ways round a tile, so it does not hold where an actor `hinders` one of those.
    #[inline(always)]
    pub fn successors(
        &self,
        index: usize,
        arrival: &Move,
        hinders: impl Fn(usize) -> bool,
        pruned: impl FnOnce(PackedTile) -> Option<u8>,
    ) -> u8 {
        let [left, right] = arrival
            .flank_strides
            .map(|stride| index.wrapping_add_signed(stride));
        let is_hindered = hinders(left) | hinders(right);
        let pruned = if is_hindered {
            None
        } else {
            pruned(self.tiles[index])
        };
        pruned.unwrap_or_else(|| self.exits(index) & !arrival.direction.turned(2).bit())
    }

    #[inline]
    pub fn beside(&self, index: usize, direction: Direction) -> usize {
        self.moves.get(direction).after(index)
    }

    /// A tile and its neighbours, which are the tiles whose steps an edit of it can change.
    pub fn patch(&self, index: usize) -> impl Iterator<Item = usize> {
        let neighbours = Direction::ALL.map(|direction| self.beside(index, direction));
        neighbours.into_iter().chain([index])
    }

    #[inline]
    fn patch_tile(&self, index: usize) -> PatchTile {
        PatchTile {
            cost: self.cost(index),
            exits: if self.is_open(index) { self.exits(index) } else { 0 },
        }
    }

    fn compute_exits(&self, index: usize) -> u8 {
        let (mut open, mut clear) = (0, 0);
        for direction in Direction::ALL {
            let neighbour = self.tiles[self.beside(index, direction)];
            open |= u8::from(neighbour.admits(self.movement)) * direction.bit();
            clear |= u8::from(neighbour.admits(self.movement.without_doors())) * direction.bit();
        }
        self.rules.exits(open, clear)
    }
}
