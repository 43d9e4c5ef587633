//! A steady frame allocates nothing on any thread, however the threads happen to share its work.
//!
//! Allocations are counted over the whole process, so the tests run one at a time, on the main thread.

mod batches;
mod hordes;
mod rollback;
#[path = "../nav/yards.rs"]
mod yards;

use std::alloc::System;
use std::process::ExitCode;

use foewise::{World, WorldDef};
use libtest_mimic::{Arguments, Trial};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// With more threads than cores, some get their first task or their first sleep long after the start.
const THREAD_COUNTS: [u32; 3] = [1, 2, 8];

fn main() -> ExitCode {
    let tests = [
        ("a_busy_horde", hordes::busy as fn(World)),
        ("a_horde_in_the_background", hordes::in_the_background),
        ("a_target_that_first_shows_on_an_island", hordes::first_island),
        ("a_siege_with_archers_and_threats", hordes::siege),
        ("batches_of_queries_and_interactors", batches::of_every_kind),
        ("saves_hashes_and_restores", rollback::of_every_system),
    ];
    let trials = tests
        .into_iter()
        .flat_map(|(name, test)| THREAD_COUNTS.map(|thread_count| trial(name, test, thread_count)));
    let arguments = Arguments {
        test_threads: Some(1),
        ..Arguments::from_args()
    };
    libtest_mimic::run(&arguments, trials.collect()).exit_code()
}

fn trial(name: &str, test: fn(World), thread_count: u32) -> Trial {
    Trial::test(format!("{name}::threads_{thread_count}"), move || {
        test(World::new(WorldDef {
            seed: 7,
            thread_count,
        })?);
        Ok(())
    })
}

#[track_caller]
fn assert_allocates_nothing(frames: impl FnOnce()) {
    let region = Region::new(ALLOCATOR);
    frames();
    let change = region.change();
    assert_eq!((change.allocations, change.reallocations), (0, 0));
}
