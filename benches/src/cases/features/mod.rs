//! What each setting and feature costs over a baseline, at a usual size and at ten times that. There is no peer.
//!
//! A feature is a change to a setup. The case ends by listing the settings that no feature changes, so that a new
//! one is not overlooked.

mod interactors;
mod nav_enemies;
mod queries;
mod town;

use std::collections::BTreeMap;
use std::fmt::Debug;

use anyhow::Result;

use super::Case;
use crate::report::{Report, duration};
use crate::timing::once;

pub const CASES: &[Case] = &[Case {
    name: "features",
    peer: "",
    goal: 1.0,
    needs_data: false,
    run,
}];

/// A feature's name, and how it changes the setup. The first of a list is the baseline, and changes nothing.
type Feature<S> = (&'static str, fn(&mut S));

/// Runs the frame of this number.
type Game = Box<dyn FnMut(usize) -> Result<()>>;

trait Setup: Default + 'static {
    /// What a frame does, and what the sizes count.
    const TITLE: &str;
    const USUAL_SIZE: usize;
    const FRAMES: usize;
    const FEATURES: &[Feature<Self>];

    fn start(self, size: usize, seed: u64) -> Result<Game>;

    /// The structs of settings that the features are to cover.
    fn settings(&self) -> Vec<&dyn Debug>;
}

fn run(seed: u64, report: &mut Report) -> Result<()> {
    sweep::<queries::Queries>(seed, report)?;
    sweep::<interactors::Interactors>(seed, report)?;
    sweep::<nav_enemies::NavEnemies>(seed, report)
}

fn sweep<S: Setup>(seed: u64, report: &Report) -> Result<()> {
    let sizes = [S::USUAL_SIZE, 10 * S::USUAL_SIZE];
    let heads = sizes.map(|size| format!("{:>17}{:>7}{:>11}", format!("{size}: mean"), "cost", "worst"));
    report.note(format_args!("{:<40}{}", S::TITLE, heads.concat()));
    let mut baseline = [None; 2];
    for &(name, change) in S::FEATURES {
        let mut row = format!("  {name:<38}");
        for (size, baseline) in sizes.into_iter().zip(&mut baseline) {
            let (mean, worst) = time(changed(change).start(size, seed)?, S::FRAMES)?;
            let cost = mean / *baseline.get_or_insert(mean);
            row += &format!("{:>17}{cost:>6.1}x{:>11}", duration(mean), duration(worst));
        }
        report.note(row);
    }
    let untimed = untimed_settings::<S>();
    if !untimed.is_empty() {
        report.note(format_args!("  No feature changes: {}", untimed.join(", ")));
    }
    Ok(())
}

fn changed<S: Setup>(change: fn(&mut S)) -> S {
    let mut setup = S::default();
    change(&mut setup);
    setup
}

/// The mean and the worst frame, in nanoseconds. The first frame, in which buffers grow, is left out.
fn time(mut game: Game, frames: usize) -> Result<(f64, f64)> {
    game(0)?;
    let (mut total, mut worst) = (0.0, 0.0_f64);
    for frame in 1..=frames {
        let mut outcome = Ok(());
        let time = once(|| outcome = game(frame));
        outcome?;
        (total, worst) = (total + time, worst.max(time));
    }
    Ok((total / frames as f64, worst))
}

fn untimed_settings<S: Setup>() -> Vec<String> {
    let mut untimed = fields_of(&S::default());
    for &(_, change) in S::FEATURES {
        let fields = fields_of(&changed(change));
        untimed.retain(|name, value| fields.get(name) == Some(value));
    }
    untimed.into_keys().collect()
}

/// Each field of a setup's settings and its value, read from their `Debug` form.
fn fields_of(setup: &impl Setup) -> BTreeMap<String, String> {
    let mut fields = BTreeMap::<String, String>::new();
    for text in setup.settings().iter().map(|def| format!("{def:#?}")) {
        let owner = text.split(' ').next().unwrap_or_default();
        let mut name = String::new();
        for line in text.lines().filter_map(|line| line.strip_prefix("    ")) {
            if let Some((field, _)) = line.split_once(':').filter(|_| !line.starts_with(' ')) {
                name = format!("{owner}.{field}");
            }
            fields.entry(name.clone()).or_default().push_str(line);
        }
    }
    fields
}
