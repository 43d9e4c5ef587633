//! Whole turns, in which packs of ten chase moving targets while nine enemies in ten stand idle.
//!
//! libtcod has no turns, so it is given the positions of ours, and does only the sight and the searches.

use anyhow::{Result, ensure};
use foewise::World;
use foewise::grid::{Cell, CellArea, FieldOfView, Range};
use foewise::tile_enemy::{
    BoardDef, BoardId, EnemyState, ONE_TURN, TileActorId, TileEnemyDef, TileTargetDef,
};
use foewise_testkit::Draws;

use super::Level;
use super::tcod::Tcod;
use crate::report::{Report, duration};
use crate::timing::{Times, median, once};

const TURNS: usize = 6;
const PACK: usize = 10;
const SIGHT: i32 = 10;
/// Chasers start at least this far from their target, so that they spend the turns chasing.
const HEAD_START: i32 = 6;
/// Small games are repeated more, and drawn anew more often, for about this many enemies in all.
const ENEMIES_PER_INPUT: usize = 30_000;
const REPEATS: usize = 5;

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    let mut draws = Draws::new(seed);
    for (name, count) in [("den312d", 100), ("den520d", 1_000), ("16room_000", 10_000)] {
        let level = Level::read(name)?;
        let mut peer = Tcod::new(&level.file, SIGHT);
        let games = (ENEMIES_PER_INPUT / count).min(30);
        let (mut total, mut chasers) = (Times { ours: 0.0, peer: 0.0 }, 0);
        for _ in 0..games {
            let mut game = Game::new(&level, count, &mut draws)?;
            let work = game.record(&mut peer)?;
            chasers += work.iter().filter(|(_, goal)| goal.is_some()).count();
            let times = game.race(&mut peer, &work)?;
            total.ours += times.ours / games as f64;
            total.peer += times.peer / games as f64;
        }
        report.row(&format!("{count} enemies on {name}"), total);
        let share = 100.0 * chasers as f64 / (games * TURNS * count) as f64;
        report.note(format_args!("{share:.1}% were chasing"));
    }
    note_one_goal(report, &mut draws)
}

/// A crowd that crosses a map to one noise, which libtcod takes too long over for the table.
fn note_one_goal(report: &Report, draws: &mut Draws) -> Result<()> {
    let level = Level::read("den520d")?;
    let mut game = Game::new(&level, 0, draws)?;
    let open = level.file.open_cells();
    game.add_enemies(&open, 1_000, draws)?;
    game.world
        .make_tile_noise(game.board, draws.pick(&open), i32::MAX, None)?;
    let time = once(|| (0..TURNS).try_for_each(|turn| game.play(turn))) / TURNS as f64;
    report.note(format_args!(
        "1000 enemies that all cross den520d to one noise: {} a turn",
        duration(time)
    ));
    Ok(())
}

/// Where an enemy stood, and where it was going if it was chasing.
type Job = (Cell, Option<Cell>);

struct Game {
    world: World,
    board: BoardId,
    enemies: Vec<TileActorId>,
    /// Each target, and the cells that it tries to step to.
    walks: Vec<(TileActorId, [Cell; TURNS])>,
    start: Vec<u8>,
}

impl Game {
    fn new(level: &Level, count: usize, draws: &mut Draws) -> Result<Self> {
        let mut world = World::default();
        let board = world
            .tiles_mut()
            .add_board(&BoardDef::new(level.area), &level.tiles)?;
        let mut game = Self {
            world,
            board,
            enemies: Vec::new(),
            walks: Vec::new(),
            start: Vec::new(),
        };
        let (open, mut seen) = (level.file.open_cells(), vec![false; level.area.cell_count()]);
        let mut packs = Vec::new();
        while packs.len() < count / 10 / PACK {
            let (cell, mut view) = (draws.pick(&open), FieldOfView::default());
            view.look(game.world.tiles().map(board)?, cell, Range::square(SIGHT));
            let is_start = |start: &Cell| {
                level.file.is_open(*start) && !Range::square(HEAD_START - 1).contains(start - cell)
            };
            let starts: Vec<_> = view.cells().filter(is_start).collect();
            if starts.len() >= 3 * PACK && !seen[level.area.index_of(cell)] {
                view.cells()
                    .for_each(|cell| seen[level.area.index_of(cell)] = true);
                game.add_target(level, cell, draws)?;
                packs.push(starts);
            }
        }
        let unseen: Vec<_> = open
            .into_iter()
            .filter(|&cell| !seen[level.area.index_of(cell)])
            .collect();
        game.add_enemies(&unseen, count - packs.len() * PACK, draws)?;
        // The idle enemies have been there for a while.
        game.world.take_turn(board, ONE_TURN)?;
        packs
            .iter()
            .try_for_each(|starts| game.add_enemies(starts, PACK, draws))?;
        game.world.save(&mut game.start);
        Ok(game)
    }

    fn add_target(&mut self, level: &Level, mut cell: Cell, draws: &mut Draws) -> Result<()> {
        let target = self
            .world
            .tiles_mut()
            .add_target(self.board, cell, &TileTargetDef::default())?;
        let steps: Vec<_> = CellArea::new(Cell::NEG_ONE, Cell::splat(3)).cells().collect();
        let walk = [(); TURNS].map(|()| {
            let next = cell + draws.pick(&steps);
            cell = if level.file.is_open(next) { next } else { cell };
            cell
        });
        self.walks.push((target, walk));
        Ok(())
    }

    fn add_enemies(&mut self, cells: &[Cell], count: usize, draws: &mut Draws) -> Result<()> {
        let goal = self.enemies.len() + count;
        while self.enemies.len() < goal {
            let cell = draws.pick(cells);
            if self.world.tiles().occupant(self.board, cell)?.is_none() {
                self.enemies.push(self.world.tiles_mut().add_enemy(
                    self.board,
                    cell,
                    &TileEnemyDef::default(),
                )?);
            }
        }
        Ok(())
    }

    fn play(&mut self, turn: usize) -> foewise::Result<()> {
        for (target, walk) in &self.walks {
            self.world.tiles_mut().try_move(*target, walk[turn])?;
        }
        self.world.take_turn(self.board, ONE_TURN)?;
        self.world
            .tiles_mut()
            .drain_events()
            .for_each(|event| _ = std::hint::black_box(event));
        Ok(())
    }

    /// Plays once, and checks that libtcod finds a way for each chaser.
    fn record(&mut self, peer: &mut Tcod) -> Result<Vec<Job>> {
        let mut work = Vec::new();
        for turn in 0..TURNS {
            let before: Vec<_> = self
                .enemies
                .iter()
                .map(|&enemy| self.world.tiles().actor_info(enemy))
                .collect();
            self.play(turn)?;
            for (&enemy, before) in self.enemies.iter().zip(before) {
                let (from, after) = (before?.cell, self.world.tiles().actor_info(enemy)?);
                let goal = after
                    .enemy
                    .filter(|mind| mind.state == EnemyState::CHASE)
                    .and_then(|mind| mind.remembered);
                if let Some(goal) = goal.filter(|_| after.cell != from) {
                    peer.look(from);
                    ensure!(
                        peer.path_length_after_look(from, goal) > 0.0,
                        "libtcod finds no way from {from} to {goal}"
                    );
                }
                work.push((from, goal));
            }
        }
        Ok(work)
    }

    /// The time of one turn. Going back to the start is not timed.
    fn race(&mut self, peer: &mut Tcod, work: &[Job]) -> Result<Times> {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..REPEATS {
            self.world.restore(&self.start)?;
            ours.push(once(|| (0..TURNS).try_for_each(|turn| self.play(turn))));
            theirs.push(once(|| {
                for &(cell, goal) in work {
                    peer.look(cell);
                    goal.map(|goal| peer.path_length_after_look(cell, goal));
                }
            }));
        }
        Ok(Times {
            ours: median(ours) / TURNS as f64,
            peer: median(theirs) / TURNS as f64,
        })
    }
}
