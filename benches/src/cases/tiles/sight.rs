//! A round field of view from random open tiles, with a list of the cells that it sees.

use std::hint::black_box;

use anyhow::{Result, ensure};
use foewise::grid::{Cell, CellArea, FieldOfView, Range, RangeShape, TileMap};
use foewise_testkit::Draws;

use super::level::Level;
use super::tcod::Tcod;
use crate::report::Report;
use crate::timing::compare;

const ORIGINS: usize = 2000;
/// libtcod keeps its slopes in floats, so some difference is expected. The tests hold ours to exact answers.
const MOST_DISAGREEMENT: f64 = 0.02;

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    let (mut draws, mut view, mut worst) = (Draws::new(seed), FieldOfView::default(), 0.0_f64);
    for name in ["den520d", "16room_000", "random512-20-0"] {
        let level = Level::read(name)?;
        let (map, open) = (level.map()?, level.file.open_cells());
        let origins: Vec<_> = (0..ORIGINS).map(|_| draws.pick(&open)).collect();
        for radius in [8, 16] {
            let (range, mut peer) = (Range::new(radius, RangeShape::Round), Tcod::new(&level, radius));
            worst = worst.max(disagreement(&map, &mut peer, &origins, range));
            let ours = || {
                for &origin in &origins {
                    view.look(&map, origin, range);
                    black_box(view.list_cells());
                }
            };
            let theirs = || {
                origins
                    .iter()
                    .for_each(|&origin| _ = black_box(peer.seen_from(origin)))
            };
            let times = compare(ORIGINS, ours, theirs);
            report.row(&format!("{name}, radius {radius}"), times);
        }
    }
    ensure!(
        worst <= MOST_DISAGREEMENT,
        "sight differs from libtcod's on {:.2}% of tiles",
        100.0 * worst
    );
    report.note(format_args!(
        "differs from libtcod's symmetric shadowcasting on at most {:.3}% of tiles",
        100.0 * worst
    ));
    Ok(())
}

/// The share of the tiles inside the rim, which libtcod leaves out, on which the two differ.
fn disagreement(map: &TileMap, peer: &mut Tcod, origins: &[Cell], range: Range) -> f64 {
    let window = CellArea::new(Cell::splat(-range.radius), Cell::splat(2 * range.radius + 1));
    let offsets: Vec<_> = window
        .cells()
        .filter(|offset| offset.length_squared() < range.radius.pow(2))
        .collect();
    let (mut view, mut differing) = (FieldOfView::default(), 0);
    for &origin in origins {
        view.look(map, origin, range);
        peer.look_symmetrically(origin);
        let differs = |&&offset: &&Cell| {
            map.area().contains(origin + offset) && view.contains(origin + offset) != peer.saw(offset)
        };
        differing += offsets.iter().filter(differs).count();
    }
    differing as f64 / (origins.len() * offsets.len()) as f64
}
