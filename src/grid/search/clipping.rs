//! Cuts a table's jumps short at actors, of which tables know nothing.

use crate::grid::moves::Move;
use crate::grid::tables::{Jump, JumpTable};
use crate::grid::{Bits, Cell, TileMap};

/// The jump from a cell, ending in a turn at the first tile where an actor might make a path turn.
#[inline(always)]
pub(super) fn clipped_jump(map: &TileMap, table: &JumpTable, from: Cell, step: &Move, longest: u32) -> Jump {
    let (mut cell, mut index) = (from, map.index(from));
    let jump = table.jump(index, step.direction);
    let last = jump.steps().min(longest);
    let unclipped = Jump::new(last, last == longest || jump.ends_in_turn());
    let Some(sides) = step.sides else {
        let steps = steps_to_actor(map, from, step);
        return if steps <= last {
            Jump::new(steps, true)
        } else {
            unclipped
        };
    };
    // The sides of the tiles that a primary jump passes are dead ends, unless an actor stands by one.
    for steps in 1..last + 1 {
        (cell, index) = (cell + step.offset, step.after(index));
        let is_occupied = |stride| map.packed_tiles[index.wrapping_add_signed(stride)].is_occupied();
        let meets_actor =
            |side| steps_to_actor(map, cell, map.moves.get(side)) <= table.jump(index, side).steps();
        let [left, right] = step.flank_strides;
        if is_occupied(0)
            | is_occupied(left)
            | is_occupied(right)
            | meets_actor(sides[0])
            | meets_actor(sides[1])
        {
            return Jump::new(steps, true);
        }
    }
    unclipped
}

/// The number of straight steps to the first tile that has an actor on it or on a flank. Past one window of bits,
/// every tile counts as one.
#[inline(always)]
fn steps_to_actor(map: &TileMap, from: Cell, step: &Move) -> u32 {
    let size = map.padded().size;
    let (bits, origin, strides) = match step.offset.y {
        0 => (&map.occupied.rows, map.index(from), Cell::new(1, size.x)),
        _ => (
            &map.occupied.columns,
            map.column_index(from),
            Cell::new(size.y, 1),
        ),
    };
    let [left, right] = step.flanks.map(|flank| flank.offset().dot(strides) as isize);
    let actors_from = |first: isize| {
        let line = |side: isize| bits.window(origin.wrapping_add_signed(first + side));
        line(0) | line(left) | line(right)
    };
    let free = if step.stride > 0 {
        actors_from(1).trailing_zeros()
    } else {
        (actors_from(-(Bits::WINDOW as isize)) << (u64::BITS as usize - Bits::WINDOW)).leading_zeros()
    };
    free.min(Bits::WINDOW as u32) + 1
}
