//! The published scenarios, with every cell of each path: as they are, under other rules, and over costly ground.

use anyhow::{Result, ensure};
use foewise::grid::{CornerCutting, MovementClasses, Pathfinder, TileDef, Traveller};
use foewise_testkit::moving_ai::{Scenario, read_scenarios};
use foewise_testkit::{Draws, data_path};

use super::level::Level;
use super::tcod::Tcod;
use crate::report::{Report, duration};
use crate::timing::{compare, once};

const MAPS: [&str; 3] = ["den312d", "den520d", "brc202d"];
/// libtcod takes seconds over a whole file, so the seed picks an even sample of about this many.
const SAMPLE: usize = 300;
/// The sample of the cases that have many inputs.
const SMALL_SAMPLE: usize = 100;
/// Searches build a map's tables as they go. After this many, they are long done.
const WARM_UP: usize = 5000;
const TOLERANCE: f64 = 0.01;

/// A name for an input, and what makes it from a public map.
type Variant = (&'static str, fn(&mut Level, &mut Draws));

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    let mut draws = Draws::new(seed);
    for name in MAPS {
        let scenarios = sample(name, SAMPLE, &mut draws)?;
        let costs = race(name, &Level::read(name)?, &scenarios, report)?;
        for (cost, scenario) in costs.into_iter().zip(&scenarios) {
            let is_optimal = (cost - scenario.optimal_length).abs() < TOLERANCE;
            ensure!(is_optimal, "{name}: {cost} is not optimal for {scenario:?}");
        }
    }
    report.note("every path has its published optimal length");
    Ok(())
}

pub fn run_rules(seed: u64, report: &mut Report) -> Result<()> {
    let variants: [Variant; 4] = [
        ("four directions", |level, _| level.rules.diagonals = false),
        ("diagonal cost 1", |level, _| level.rules.diagonal_cost = 1.0),
        ("corner cutting", |level, _| {
            level.rules.corner_cutting = CornerCutting::Always
        }),
        ("doors", Level::add_doors),
    ];
    race_variants(&variants, seed, report)
}

pub fn run_costs(seed: u64, report: &mut Report) -> Result<()> {
    let variants: [Variant; 3] = [
        ("mud", Level::add_mud),
        ("roads", |level, _| level.add_roads()),
        ("random costs", |level, draws| {
            level.pave(|_| TileDef::FLOOR.with_cost(1 + draws.below(4) as u8));
        }),
    ];
    race_variants(&variants, seed, report)
}

fn race_variants(variants: &[Variant], seed: u64, report: &mut Report) -> Result<()> {
    let mut draws = Draws::new(seed);
    for (variant, apply) in variants {
        for name in MAPS {
            let mut level = Level::read(name)?;
            apply(&mut level, &mut draws);
            let scenarios = sample(name, SMALL_SAMPLE, &mut draws)?;
            race(&format!("{name}, {variant}"), &level, &scenarios, report)?;
        }
    }
    report.note("libtcod never finds a cheaper path");
    Ok(())
}

fn sample(name: &str, count: usize, draws: &mut Draws) -> Result<Vec<Scenario>> {
    let all = read_scenarios(&data_path(&format!("grid/{name}.map.scen"))?)?;
    let stride = (all.len() / count).max(1);
    Ok(all
        .into_iter()
        .skip(draws.below(stride))
        .step_by(stride)
        .collect())
}

/// Times both sides, and returns the cost of each of our paths.
fn race(input: &str, level: &Level, scenarios: &[Scenario], report: &mut Report) -> Result<Vec<f64>> {
    let (map, mut peer) = (level.map()?, Tcod::new(level, 0));
    let (mut pathfinder, mut cells) = (Pathfinder::default(), Vec::new());
    let traveller = Traveller {
        movement: MovementClasses::WALK | MovementClasses::OPEN_DOORS,
        ..Traveller::default()
    };
    let mut ours = |scenario: &Scenario| {
        let cost = pathfinder.find_path(&map, scenario.start, scenario.goal, traveller, &mut cells);
        cost.unwrap_or(-1.0)
    };
    let mut theirs = |scenario: &Scenario| f64::from(peer.path_cost(scenario.start, scenario.goal));

    let first_times: Vec<_> = scenarios.iter().map(|scenario| once(|| ours(scenario))).collect();
    scenarios
        .iter()
        .cycle()
        .take(WARM_UP)
        .for_each(|scenario| _ = ours(scenario));
    let costs: Vec<_> = scenarios.iter().map(&mut ours).collect();
    for (&ours, scenario) in costs.iter().zip(scenarios) {
        let theirs = theirs(scenario);
        let is_as_cheap = (ours < 0.0) == (theirs < 0.0) && theirs > ours - TOLERANCE;
        ensure!(
            is_as_cheap,
            "{input}: libtcod finds {theirs} against our {ours} for {scenario:?}"
        );
    }
    let times = compare(
        scenarios.len(),
        || scenarios.iter().map(&mut ours).sum::<f64>(),
        || scenarios.iter().map(&mut theirs).sum::<f64>(),
    );
    report.row(input, times);
    report.note(format_args!(
        "on a new map, while its tables are built: {} a path, and {} at worst",
        duration(first_times.iter().sum::<f64>() / first_times.len() as f64),
        duration(first_times.into_iter().fold(0.0, f64::max)),
    ));
    Ok(costs)
}
