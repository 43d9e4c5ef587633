//! Whole turns, in which packs of ten chase moving targets while nine enemies in ten stand idle or patrol.
//!
//! libtcod has no turns, so it is given the positions of ours, and does only the sight and the searches. Its
//! enemies look only when a target is in range, and its patrols search once for each leg.

use anyhow::{Result, ensure};
use foewise::World;
use foewise::grid::{Cell, CellArea, FieldOfView, Range, Traveller};
use foewise::tile_enemy::{
    BoardId, EnemyState, IdleStrategy, ONE_TURN, TileActorId, TileActorInfo, TileEnemyDef, TileReason,
    TileTargetDef,
};
use foewise_testkit::Draws;

use super::level::Level;
use super::tcod::Tcod;
use crate::report::Report;
use crate::timing::{Times, median, once};

const TURNS: usize = 6;
const PACK: usize = 10;
const SIGHT: i32 = 10;
/// Chasers start at least this far from their target, so that they spend the turns chasing.
const HEAD_START: i32 = 6;
/// Small games are repeated more, and drawn anew more often, for about this many enemies in all.
const ENEMIES_PER_INPUT: usize = 30_000;
const REPEATS: usize = 5;
/// Foewise keeps a patrol's last two legs. With more, it searches for each, as libtcod does.
const WAYPOINTS: usize = 4;
/// Before patrols are timed, so many searches build the board's tables, and they walk for so many turns.
/// `tile_stress` times the first turns.
const TABLE_WARM_UP: usize = 500;
const PATROL_WARM_UP: usize = 200;

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    let mut draws = Draws::new(seed);
    for has_patrols in [false, true] {
        for (name, count) in [("den312d", 100), ("den520d", 1_000), ("16room_000", 10_000)] {
            let mut level = Level::read(name)?;
            let mut input = format!("{count} on {name}");
            if has_patrols {
                level.add_mud(&mut draws);
                input += ", patrols and mud";
            }
            let patrols = if has_patrols { count / 10 } else { 0 };
            race_games(&level, &input, count, patrols, &mut draws, report)?;
        }
    }
    Ok(())
}

fn race_games(
    level: &Level,
    input: &str,
    count: usize,
    patrols: usize,
    draws: &mut Draws,
    report: &mut Report,
) -> Result<()> {
    let mut peer = Tcod::new(level, SIGHT);
    let games = (ENEMIES_PER_INPUT / count).min(30);
    // A repeat would find our patrols' paths in their caches.
    let repeats = if patrols == 0 { REPEATS } else { 1 };
    let (mut total, mut chasers) = (Times { ours: 0.0, peer: 0.0 }, 0);
    for _ in 0..games {
        let mut game = Game::new(level, count, patrols, draws)?;
        total.ours += game.time(repeats)? / games as f64;
        let work = game.record(&mut peer)?;
        let times = (0..repeats).map(|_| once(|| work.iter().for_each(|turn| turn.give_to(&mut peer))));
        total.peer += median(times.collect()) / (TURNS * games) as f64;
        let jobs = work.iter().flat_map(|turn| &turn.jobs);
        chasers += jobs.filter(|(_, job)| matches!(job, Job::Chase(_))).count();
    }
    report.row(input, total);
    let share = 100.0 * chasers as f64 / (games * TURNS * count) as f64;
    report.note(format_args!("{share:.1}% were chasing"));
    Ok(())
}

/// What an enemy needs, other than to look out for targets.
#[derive(Clone, Copy)]
enum Job {
    Nothing,
    Chase(Cell),
    StartLeg(Cell),
}

impl Job {
    /// What an enemy did in a turn, given its waypoints if it has any.
    fn of(before: &TileActorInfo, after: &TileActorInfo, route: &[Cell]) -> Self {
        let chaser = after.enemy.filter(|mind| mind.state == EnemyState::CHASE);
        if let Some(goal) = chaser.and_then(|mind| mind.remembered) {
            return Self::Chase(goal);
        }
        let reached = route.iter().position(|&waypoint| waypoint == before.cell);
        let is_barred = |info: &TileActorInfo| {
            info.enemy
                .is_some_and(|mind| mind.wait_reason == TileReason::TileTaken)
        };
        match reached.filter(|_| after.cell != before.cell) {
            Some(reached) => Self::StartLeg(route[(reached + 1) % route.len()]),
            // A patrol that is barred twice heads for another waypoint. They are all random, so any will do.
            None if is_barred(before) && is_barred(after) => {
                route.first().copied().map_or(Self::Nothing, Self::StartLeg)
            }
            None => Self::Nothing,
        }
    }
}

/// One turn, as libtcod gets it.
struct PeerTurn {
    targets: Vec<Cell>,
    jobs: Vec<(Cell, Job)>,
}

impl PeerTurn {
    fn give_to(&self, peer: &mut Tcod) {
        for &(cell, job) in &self.jobs {
            let is_in_range = |target: &Cell| (target - cell).abs().max_element() <= SIGHT;
            if self.targets.iter().any(is_in_range) {
                peer.look(cell);
            }
            match job {
                Job::Nothing => {}
                Job::Chase(goal) => _ = peer.nearby_path_cost(cell, goal),
                Job::StartLeg(waypoint) => _ = peer.path_cost(cell, waypoint),
            }
        }
    }
}

struct Game {
    world: World,
    board: BoardId,
    /// Each enemy, and its waypoints if it patrols.
    enemies: Vec<(TileActorId, Vec<Cell>)>,
    /// Each target, and the cells that it tries to step to.
    walks: Vec<(TileActorId, [Cell; TURNS])>,
    start: Vec<u8>,
}

impl Game {
    fn new(level: &Level, count: usize, patrols: usize, draws: &mut Draws) -> Result<Self> {
        let mut world = World::default();
        let board = level.add_to(&mut world)?;
        let mut game = Self {
            world,
            board,
            enemies: Vec::new(),
            walks: Vec::new(),
            start: Vec::new(),
        };
        let (open, mut seen) = (level.file.open_cells(), vec![false; level.area.cell_count()]);
        game.add_patrols(level, patrols, draws)?;
        let mut packs = Vec::new();
        while packs.len() < count / 10 / PACK {
            let (cell, mut view) = (draws.pick(&open), FieldOfView::default());
            view.look(game.world.tiles().map(board)?, cell, Range::square(SIGHT));
            let is_start = |start: &Cell| {
                level.file.is_open(*start) && !Range::square(HEAD_START - 1).contains(start - cell)
            };
            let starts: Vec<_> = view.cells().filter(is_start).collect();
            let is_free = game.world.tiles().occupant(board, cell)?.is_none();
            if is_free && starts.len() >= 3 * PACK && !seen[level.area.index_of(cell)] {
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
        game.add_enemies(&unseen, count - patrols - packs.len() * PACK, draws)?;
        // The idle enemies have been there for a while.
        game.world.take_turn(board, ONE_TURN)?;
        packs
            .iter()
            .try_for_each(|starts| game.add_enemies(starts, PACK, draws))?;
        game.world.save(&mut game.start);
        Ok(game)
    }

    /// Adds patrols, and lets them walk until they are at all stages of their legs.
    fn add_patrols(&mut self, level: &Level, count: usize, draws: &mut Draws) -> Result<()> {
        let open = level.file.open_cells();
        self.add_enemies(&open, count, draws)?;
        let def = TileEnemyDef {
            idle: IdleStrategy::Patrol,
            ..TileEnemyDef::default()
        };
        for (enemy, route) in &mut self.enemies {
            route.extend([(); WAYPOINTS].map(|()| draws.pick(&open)));
            self.world.tiles_mut().set_enemy_def(*enemy, &def)?;
            self.world.tiles_mut().set_route(*enemy, route)?;
        }
        let (map, pathfinder) = self.world.tiles_mut().pathfinder(self.board)?;
        for _ in 0..TABLE_WARM_UP * usize::from(count > 0) {
            pathfinder.find_path(
                map,
                draws.pick(&open),
                draws.pick(&open),
                Traveller::default(),
                &mut Vec::new(),
            );
        }
        for _ in 0..PATROL_WARM_UP {
            self.play(0)?;
        }
        Ok(())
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
                let enemy = self
                    .world
                    .tiles_mut()
                    .add_enemy(self.board, cell, &TileEnemyDef::default())?;
                self.enemies.push((enemy, Vec::new()));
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

    /// The time of one turn. Going back to the start is not timed.
    fn time(&mut self, repeats: usize) -> Result<f64> {
        let mut times = Vec::new();
        for _ in 0..repeats {
            times.push(once(|| (0..TURNS).try_for_each(|turn| self.play(turn))));
            self.world.restore(&self.start)?;
        }
        Ok(median(times) / TURNS as f64)
    }

    /// Plays once, and checks that libtcod finds a way for each chaser.
    fn record(&mut self, peer: &mut Tcod) -> Result<Vec<PeerTurn>> {
        let mut work = Vec::new();
        for turn in 0..TURNS {
            let before = self.infos_of(self.enemies.iter().map(|(enemy, _)| *enemy))?;
            self.play(turn)?;
            let mut jobs = Vec::new();
            for ((enemy, route), before) in self.enemies.iter().zip(before) {
                let (from, after) = (before.cell, self.world.tiles().actor_info(*enemy)?);
                let job = Job::of(&before, &after, route);
                if let (Job::Chase(goal), true) = (job, after.cell != from) {
                    let cost = peer.nearby_path_cost(from, goal);
                    ensure!(cost > 0.0, "libtcod finds no way from {from} to {goal}");
                }
                jobs.push((from, job));
            }
            let targets = self.infos_of(self.walks.iter().map(|(target, _)| *target))?;
            let targets = targets.iter().map(|target| target.cell).collect();
            work.push(PeerTurn { targets, jobs });
        }
        Ok(work)
    }

    fn infos_of(&self, actors: impl Iterator<Item = TileActorId>) -> foewise::Result<Vec<TileActorInfo>> {
        actors.map(|actor| self.world.tiles().actor_info(actor)).collect()
    }
}
