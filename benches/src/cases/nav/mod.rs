//! Hordes of nav enemies and traffic of agents, beside DetourCrowd and alone.

mod horde;
mod peer;
mod scale;
mod scene;
mod traffic;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        name: "horde",
        peer: "detourcrowd",
        goal: 10.0,
        needs_data: true,
        run: horde::run,
    },
    Case {
        name: "traffic",
        peer: "detourcrowd",
        goal: 8.0,
        needs_data: false,
        run: traffic::run,
    },
    Case {
        name: "horde_scale",
        peer: "",
        goal: 1.0,
        needs_data: true,
        run: scale::run,
    },
];
