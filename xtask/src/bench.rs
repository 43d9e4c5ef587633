//! Builds and runs the benchmarks.

use anyhow::{Context, Result};
use clap::Args;
use xshell::{Shell, cmd};

use crate::csharp::{self, Runtime};
use crate::library::Library;

/// The first name that asks for the C# timings in place of the race with the peers.
const CSHARP: &str = "csharp";

#[derive(Args)]
pub struct Options {
    /// The cases to run; all of them by default. `csharp [GROUP]` times the C# API on Mono and .NET instead
    cases: Vec<String>,
    /// Changes every generated scene and query
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a line instead of a table
    #[arg(long)]
    json: bool,
    /// Skip the cases that need PhysX, and its five-minute build
    #[arg(long)]
    without_physx: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    match &options.cases[..] {
        [first, filter @ ..] if first == CSHARP => time_csharp(shell, filter),
        _ => race_peers(shell, options),
    }
}

fn race_peers(shell: &Shell, options: &Options) -> Result<()> {
    let features = (!options.without_physx).then_some("--features=physx");
    // PhysX's build script asks for clang unless it is told of another compiler.
    let compiler = std::env::var_os("CXX").unwrap_or("g++".into());
    let _folder = shell.push_dir("benches");
    cmd!(shell, "cargo build --release --target-dir target {features...}")
        .env("CXX", compiler)
        .quiet()
        .run()
        .context("the peers need a C++ compiler and libtcod: apt install g++ libtcod-dev")?;
    let (seed, json) = (options.seed.to_string(), options.json.then_some("--json"));
    let race = cmd!(shell, "target/release/foewise-bench --seed {seed} {json...}");
    Ok(race.args(&options.cases).quiet().run()?)
}

fn time_csharp(shell: &Shell, filter: &[String]) -> Result<()> {
    Library::build_release(shell)?.copy_to(shell, &csharp::output_folder("Bench"))?;
    let program = csharp::build(shell, "Bench")?;
    for runtime in Runtime::ALL {
        println!("== {} ==", runtime.name());
        // Without tiers, .NET runs optimised code from the first round, as it would later in a game.
        let command = runtime
            .command(shell, &program)?
            .env("DOTNET_TieredCompilation", "0");
        command.args(filter).run()?;
    }
    Ok(())
}
