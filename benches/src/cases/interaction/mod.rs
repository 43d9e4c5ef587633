//! The cases of interaction, against PhysX.

mod meshes;
#[cfg(feature = "physx")]
mod physx;
#[cfg(feature = "physx")]
mod races;
#[cfg_attr(not(feature = "physx"), allow(dead_code, reason = "the races use the rest"))]
pub mod scenes;

#[cfg(not(feature = "physx"))]
mod races {
    pub use {skipped as interact, skipped as moves, skipped as overlap, skipped as ray};

    pub fn skipped(_seed: u64, report: &mut crate::report::Report) -> anyhow::Result<()> {
        report.note("skipped, because PhysX was left out of this build");
        Ok(())
    }
}

use super::Case;

const PEER: &str = "physx";

pub const CASES: &[Case] = &[
    Case {
        name: "overlap",
        peer: PEER,
        goal: 6.0,
        needs_data: false,
        run: races::overlap,
    },
    Case {
        name: "interact",
        peer: PEER,
        goal: 6.0,
        needs_data: false,
        run: races::interact,
    },
    Case {
        name: "ray",
        peer: PEER,
        goal: 3.0,
        needs_data: false,
        run: races::ray,
    },
    Case {
        name: "move",
        peer: PEER,
        goal: 7.0,
        needs_data: false,
        run: races::moves,
    },
];
