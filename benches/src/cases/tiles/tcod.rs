//! The driver in `peers/tcod.cpp`. Every cell that it is given must lie in its map.

use std::ffi::c_void;

use foewise::grid::{Cell, CornerCutting, TileDef};

use super::level::Level;

#[repr(C)]
struct Tile {
    cost: u8,
    is_door: bool,
}

#[repr(C)]
struct Rules {
    diagonal_cost: f32,
    cuts_corners: bool,
}

unsafe extern "C" {
    fn tcod_level_new(tiles: *const Tile, width: i32, height: i32, rules: Rules, radius: i32) -> *mut c_void;
    fn tcod_level_delete(level: *mut c_void);
    fn tcod_look(level: *mut c_void, x: i32, y: i32, symmetric: bool);
    fn tcod_saw(level: *const c_void, dx: i32, dy: i32) -> bool;
    fn tcod_list_seen(level: *const c_void, x: i32, y: i32, coordinates: *mut i32) -> i32;
    fn tcod_path(level: *mut c_void, x: i32, y: i32, goal_x: i32, goal_y: i32) -> f32;
    fn tcod_nearby_path(level: *mut c_void, x: i32, y: i32, goal_x: i32, goal_y: i32) -> f32;
}

pub struct Tcod {
    level: *mut c_void,
    /// Room for every cell of the window of sight.
    seen: Vec<Cell>,
}

impl Tcod {
    pub fn new(level: &Level, sight_radius: i32) -> Self {
        let tile = |&tile: &TileDef| Tile {
            cost: if tile == TileDef::WALL { 0 } else { tile.cost },
            is_door: tile == TileDef::DOOR,
        };
        let (tiles, size): (Vec<_>, _) = (level.tiles.iter().map(tile).collect(), level.area.size);
        let rules = Rules {
            diagonal_cost: if level.rules.diagonals {
                level.rules.diagonal_cost
            } else {
                0.0
            },
            cuts_corners: level.rules.corner_cutting == CornerCutting::Always,
        };
        Self {
            level: unsafe { tcod_level_new(tiles.as_ptr(), size.x, size.y, rules, sight_radius) },
            seen: vec![Cell::ZERO; (2 * sight_radius + 1).pow(2) as usize],
        }
    }

    /// Looks, and lists the cells that are seen.
    pub fn seen_from(&mut self, origin: Cell) -> &[Cell] {
        self.look(origin);
        let count = unsafe { tcod_list_seen(self.level, origin.x, origin.y, self.seen.as_mut_ptr().cast()) };
        &self.seen[..count as usize]
    }

    /// Recursive shadowcasting, which is the faster of libtcod's two kinds.
    pub fn look(&mut self, origin: Cell) {
        unsafe { tcod_look(self.level, origin.x, origin.y, false) }
    }

    /// Symmetric shadowcasting, whose answers can be compared with ours.
    pub fn look_symmetrically(&mut self, origin: Cell) {
        unsafe { tcod_look(self.level, origin.x, origin.y, true) }
    }

    pub fn saw(&self, offset: Cell) -> bool {
        unsafe { tcod_saw(self.level, offset.x, offset.y) }
    }

    /// Negative where there is no path.
    pub fn path_cost(&mut self, start: Cell, goal: Cell) -> f32 {
        unsafe { tcod_path(self.level, start.x, start.y, goal.x, goal.y) }
    }

    pub fn nearby_path_cost(&mut self, start: Cell, goal: Cell) -> f32 {
        unsafe { tcod_nearby_path(self.level, start.x, start.y, goal.x, goal.y) }
    }
}

impl Drop for Tcod {
    fn drop(&mut self) {
        unsafe { tcod_level_delete(self.level) }
    }
}
