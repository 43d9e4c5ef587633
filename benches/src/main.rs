//! Times Foewise and each peer in turn, on the same inputs, and checks that their answers agree.

mod cases;
mod report;
mod timing;

use anyhow::{Result, ensure};
use clap::Parser;

use report::Report;

/// Times Foewise beside PhysX, Detour and libtcod. `cargo xtask bench` builds and runs this.
#[derive(Parser)]
struct Options {
    /// The cases to run; all of them by default
    cases: Vec<String>,
    /// Changes every generated scene and query
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a line instead of a table
    #[arg(long)]
    json: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let names: Vec<_> = cases::all().map(|case| case.name).collect();
    for name in &options.cases {
        ensure!(
            names.contains(&name.as_str()),
            "there is no case {name}; there are {}",
            names.join(", ")
        );
    }
    let chosen = |name: &str| options.cases.is_empty() || options.cases.iter().any(|case| case == name);
    for case in cases::all().filter(|case| chosen(case.name)) {
        if case.needs_data && std::env::var_os("FOEWISE_DATA").is_none() {
            eprintln!("{}: skipped, because FOEWISE_DATA is not set", case.name);
            continue;
        }
        let mut report = Report::start(case, options.json);
        (case.run)(options.seed, &mut report)?;
        report.finish();
    }
    Ok(())
}
