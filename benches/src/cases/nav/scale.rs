//! Figures that have no peer: steadiness, threads, large hordes, idleness and snapshots.

use std::time::Instant;

use anyhow::Result;
use foewise::glam::Vec3;
use foewise::nav_enemy::NavEnemyDef;
use foewise::navmesh::ObstacleDef;

use super::scene::{Horde, Scene};
use crate::report::{Report, duration};
use crate::timing;

const TICKS: usize = 300;
/// Runs are identical, so the least time of each tick over a few of them leaves out other processes.
const RUNS: usize = 3;

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    for count in [100, 1000, 5000] {
        let scene = Scene::spread("iron_harvest", count, TICKS, seed)?;
        let mut ticks = tick_times(|| Horde::new(&scene, 1, seed))?;
        ticks.sort_by(f64::total_cmp);
        let (mean, percentile) = (mean(&ticks), ticks[TICKS * 99 / 100]);
        report.note(format_args!(
            "{count} notice at once: mean {}, 99th percentile {:.2}x that, worst {:.2}x",
            duration(mean),
            percentile / mean,
            ticks[TICKS - 1] / mean,
        ));
    }
    let scene = Scene::spread("iron_harvest", 5000, TICKS, seed)?;
    let [one, two] = [1, 2].map(|threads| tick_times(|| Horde::new(&scene, threads, seed)));
    let (one, two) = (mean(&one?), mean(&two?));
    report.note(format_args!(
        "5000 on two threads: {}, {:.2}x one thread",
        duration(two),
        one / two
    ));
    snapshots(&scene, seed, report)?;
    new_walls(&scene, seed, report)?;
    sizes(seed, report)
}

fn sizes(seed: u64, report: &mut Report) -> Result<()> {
    let sentry = NavEnemyDef {
        min_wander_distance: 0.0,
        max_wander_distance: 0.0,
        ..NavEnemyDef::default()
    };
    for count in [500, 5000, 50_000] {
        let mut scene = Scene::spread("aurora", count, TICKS, seed)?;
        let chasing = mean(&tick_times(|| Horde::new(&scene, 1, seed))?);
        scene.players.clear();
        let wandering = mean(&tick_times(|| Horde::new(&scene, 1, seed))?);
        let idle = timing::median(tick_times(|| Horde::with(&scene, sentry, 1, seed))?);
        let [chasing, wandering, idle] = [chasing, wandering, idle].map(duration);
        report.note(format_args!(
            "{count} on Aurora: chasing {chasing}, wandering {wandering}, idle {idle}"
        ));
    }
    Ok(())
}

/// What a frame costs when the player builds a wall beside one of the horde in each.
fn new_walls(scene: &Scene, seed: u64, report: &mut Report) -> Result<()> {
    let mut horde = Horde::new(scene, 1, seed)?;
    let mut frames = Vec::new();
    for &start in &scene.starts[..TICKS] {
        let wall = ObstacleDef::cuboid(start + Vec3::Y, Vec3::new(3.0, 2.0, 0.3));
        let began = Instant::now();
        horde.world.add_obstacle(&wall)?;
        horde.tick()?;
        frames.push(began.elapsed().as_nanos() as f64);
    }
    let (mean, worst) = (mean(&frames), frames.into_iter().fold(0.0, f64::max));
    report.note(format_args!(
        "5000 chasers, and a new wall in each tick: mean {}, worst {}",
        duration(mean),
        duration(worst)
    ));
    Ok(())
}

fn snapshots(scene: &Scene, seed: u64, report: &mut Report) -> Result<()> {
    const REPEATS: usize = 31;
    let mut horde = Horde::new(scene, 1, seed)?;
    for _ in 0..TICKS {
        horde.tick()?;
    }
    let (world, mut bytes) = (&mut horde.world, Vec::new());
    let time = |work: &mut dyn FnMut()| {
        duration(timing::median(
            (0..REPEATS).map(|_| timing::once(&mut *work)).collect(),
        ))
    };
    let save = time(&mut || world.save(&mut bytes));
    world.restore(&bytes)?;
    let restore = time(&mut || drop(world.restore(&bytes)));
    let poses = time(&mut || {
        world
            .agent_poses()
            .for_each(|pose| _ = std::hint::black_box(pose))
    });
    let kilobytes = bytes.len() / 1000;
    report.note(format_args!(
        "5000 chasers: save {save}, restore {restore}, {kilobytes} KB; poses {poses}"
    ));
    Ok(())
}

/// The wall-clock nanoseconds of each tick.
fn tick_times<'a>(start: impl Fn() -> Result<Horde<'a>>) -> Result<Vec<f64>> {
    let mut times = vec![f64::INFINITY; TICKS];
    for _ in 0..RUNS {
        let mut horde = start()?;
        for least in &mut times {
            let began = Instant::now();
            horde.tick()?;
            *least = least.min(began.elapsed().as_nanos() as f64);
        }
    }
    Ok(times)
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}
