//! Formatters and linters for both languages.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{root, tools};

const WORKSPACE: &str = "Cargo.toml";
const BENCHES: &str = "benches/Cargo.toml";
const FUZZ: &str = "fuzz/Cargo.toml";
const SOLUTION: &str = "tests/csharp/Foewise.sln";

pub fn run(shell: &Shell, fix: bool) -> Result<()> {
    let check = (!fix).then_some("--check");
    for manifest in [WORKSPACE, BENCHES, FUZZ] {
        cmd!(shell, "cargo fmt --all --manifest-path {manifest} {check...}").run()?;
    }
    lint_workspace(shell)?;
    lint_benches_and_fuzzers(shell)?;
    lint_csharp(shell, fix)
}

fn lint_workspace(shell: &Shell) -> Result<()> {
    clippy(shell, WORKSPACE, &["--workspace"])?;
    let docs = cmd!(shell, "cargo doc --no-deps --lib");
    Ok(docs.env("RUSTDOCFLAGS", "--deny warnings").run()?)
}

/// Their build scripts compile PhysX, the peers' drivers and libFuzzer. Clippy links none of that, so the
/// scripts get a compiler and an archiver that do nothing, and a folder that no real build uses.
fn lint_benches_and_fuzzers(shell: &Shell) -> Result<()> {
    if !cfg!(unix) {
        println!("SKIPPED clippy on benches/ and fuzz/: it is set up only for Linux and macOS");
        return Ok(());
    }
    let _tools = ["CXX", "AR"].map(|tool| shell.push_env(tool, "true"));
    let _folder = shell.push_env("CARGO_TARGET_DIR", root().join("target/lint"));
    clippy(shell, BENCHES, &["--features=physx"])?;
    clippy(shell, BENCHES, &[])?;
    clippy(shell, FUZZ, &[])
}

fn clippy(shell: &Shell, manifest: &str, options: &[&str]) -> Result<()> {
    let command = cmd!(
        shell,
        "cargo clippy --manifest-path {manifest} --all-targets {options...}"
    );
    Ok(command.args(["--", "--deny", "warnings"]).run()?)
}

fn lint_csharp(shell: &Shell, fix: bool) -> Result<()> {
    let dotnet = tools::dotnet(shell)?;
    let check = (!fix).then_some("--verify-no-changes");
    // Given the checkout, the formatter would search target/, where Wine's prefix links to the whole disk.
    for folder in ["unity", "tests/csharp"] {
        cmd!(shell, "{dotnet} format whitespace {folder} --folder {check...}").run()?;
    }
    // Ordinary builds leave the analyzers out, which makes them several times quicker.
    cmd!(
        shell,
        "{dotnet} build {SOLUTION} --verbosity quiet -property:RunAnalyzers=true"
    )
    .run()?;
    Ok(())
}
