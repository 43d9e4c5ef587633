//! Sight, grid paths and turns, beside libtcod.

mod grid_path;
mod level;
mod sight;
mod stress;
mod tcod;
mod turn;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        name: "sight",
        peer: "libtcod",
        goal: 4.0,
        needs_data: true,
        run: sight::run,
    },
    Case {
        name: "grid_path",
        peer: "libtcod",
        goal: 150.0,
        needs_data: true,
        run: grid_path::run,
    },
    Case {
        name: "grid_path_rules",
        peer: "libtcod",
        goal: 80.0,
        needs_data: true,
        run: grid_path::run_rules,
    },
    Case {
        name: "grid_path_costs",
        peer: "libtcod",
        goal: 18.0,
        needs_data: true,
        run: grid_path::run_costs,
    },
    Case {
        name: "turn",
        peer: "libtcod",
        goal: 25.0,
        needs_data: true,
        run: turn::run,
    },
    Case {
        name: "tile_stress",
        peer: "",
        goal: 1.0,
        needs_data: true,
        run: stress::run,
    },
];
