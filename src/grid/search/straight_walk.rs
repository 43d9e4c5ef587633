//! A straight walk to the goal, which makes a search unnecessary on open ground.

use crate::grid::{Cell, Direction, Occupants, PathStart, TileMap, Traveller};

/// Tries to reach `goal` at exactly the heuristic's cost, which no path can beat.
///
/// Calls `visit` with each cell after `start`. The walk is greedy, so it may fail even where such a path
/// exists.
#[inline]
pub(crate) fn walk_straight(
    map: &TileMap,
    start: Cell,
    goal: Cell,
    traveller: Traveller,
    mut visit: impl FnMut(Cell),
) -> Option<PathStart> {
    let avoids_actors = traveller.occupants != Occupants::Ignore;
    let terrain = map.terrain(traveller.movement);
    let [mut first, mut second] = legs(map, goal - start);
    let (mut cell, mut index, mut next) = (start, map.index(start), None);
    while cell != goal {
        // With four directions, take the longer leg first, to keep near the straight line.
        if !map.rules().diagonals && second.steps > first.steps {
            std::mem::swap(&mut first, &mut second);
        }
        let exits = terrain.exits(index);
        let mut take = |leg: &mut Leg| {
            if leg.steps == 0 || exits & leg.bit == 0 {
                return false;
            }
            let ahead = index.wrapping_add_signed(leg.stride);
            let packed_tile = map.packed_tiles[ahead];
            let is_open = packed_tile.cost == 1 && !(avoids_actors && packed_tile.is_occupied());
            if is_open {
                (cell, index) = (cell + leg.offset, ahead);
                leg.steps -= 1;
            }
            is_open
        };
        if !take(&mut first) && !take(&mut second) {
            return None;
        }
        next.get_or_insert(cell);
        visit(cell);
    }
    Some(PathStart {
        next: next.unwrap_or(start),
        cost: map.least_cost(start, goal),
    })
}

/// Some steps in one direction.
#[derive(Clone, Copy)]
struct Leg {
    offset: Cell,
    /// The direction's bit, and how far one step moves among the packed tiles.
    bit: u8,
    stride: isize,
    steps: i32,
}

/// The two kinds of step that a shortest walk over an offset is made of, the preferred one first.
#[inline]
fn legs(map: &TileMap, offset: Cell) -> [Leg; 2] {
    let leg = |offset: Cell, steps| Leg {
        offset,
        bit: Direction::of(offset).map_or(0, Direction::bit),
        stride: (offset.x + offset.y * map.padded().size.x) as isize,
        steps,
    };
    let (signs, distance) = (offset.signum(), offset.abs());
    let (across, up) = (signs.with_y(0), signs.with_x(0));
    if !map.rules().diagonals {
        return [leg(up, distance.y), leg(across, distance.x)];
    }
    let excess = distance.x - distance.y;
    let longer = if excess > 0 { across } else { up };
    [leg(signs, distance.min_element()), leg(longer, excess.abs())]
}
