//! Runs the tests under AddressSanitizer and ThreadSanitizer, on Linux x64.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::cross::toolchain::conda_rust;
use crate::{c_tests, root, tools};

const TARGET: &str = "x86_64-unknown-linux-gnu";
/// Every Rust test program but `limits`, whose memory cap leaves no room for a sanitizer's shadow memory.
const ALL_TESTS: [&str; 8] = [
    "--lib",
    "--test=abi",
    "--test=determinism",
    "--test=interaction",
    "--test=nav",
    "--test=navmesh",
    "--test=steady",
    "--test=tiles",
];
/// The programs whose tests start threads, and the words in those tests' names.
const THREADED_TESTS: [&str; 5] = [
    "--lib",
    "--test=abi",
    "--test=determinism",
    "--test=interaction",
    "--test=nav",
];
const THREADED_WORDS: [&str; 3] = ["thread", "workers", "batch"];

pub fn test(shell: &Shell) -> Result<()> {
    cargo(shell, "test", "address")?.args(ALL_TESTS).run()?;
    cargo(shell, "build", "address")?.arg("--lib").run()?;
    test_c(
        shell,
        &build_folder("address").join(TARGET).join("debug/libfoewise.a"),
    )?;

    // Unless the standard library is instrumented too, its own synchronisation looks like races.
    let threaded = cargo(shell, "test", "thread")?.arg("-Zbuild-std");
    Ok(threaded
        .args(THREADED_TESTS)
        .arg("--")
        .args(THREADED_WORDS)
        .run()?)
}

fn test_c(shell: &Shell, library: &Path) -> Result<()> {
    let program = build_folder("address").join("c-test");
    for source in c_tests::sources(shell)? {
        cmd!(
            shell,
            "cc -g -fsanitize=address -Iinclude {source} {library} -lm -o {program}"
        )
        .quiet()
        .run()?;
        cmd!(shell, "{program}").quiet().run()?;
    }
    Ok(())
}

/// conda-forge's compiler comes with the sanitizers' runtimes and the standard library's source.
fn cargo<'a>(shell: &'a Shell, subcommand: &str, sanitizer: &str) -> Result<Cmd<'a>> {
    let programs = conda_rust(shell)?.join("bin");
    let folder = build_folder(sanitizer);
    let options = ["--quiet", "--package", "foewise", "--target", TARGET];
    Ok(cmd!(
        shell,
        "{programs}/cargo {subcommand} {options...} --target-dir {folder}"
    )
    .env("PATH", tools::path_with(&[programs])?)
    .env("RUSTC_BOOTSTRAP", "1")
    .env("RUSTFLAGS", format!("-Zsanitizer={sanitizer}"))
    .env("CARGO_INCREMENTAL", "0")
    .env_remove("CARGO")
    .env_remove("LD_LIBRARY_PATH"))
}

fn build_folder(sanitizer: &str) -> PathBuf {
    root().join("target/sanitize").join(sanitizer)
}
