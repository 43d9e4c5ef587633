//! Turns with each feature that makes enemies search, at a usual size and at ten times that. There is no peer.

use anyhow::Result;
use foewise::World;
use foewise::grid::{Cell, MovementClasses, TileDef};
use foewise::senses::Stimulus;
use foewise::tile_enemy::{
    BoardId, ChaseStrategy, IdleStrategy, ONE_TURN, TileActorId, TileEnemyDef, TileTargetDef,
};
use foewise_testkit::Draws;

use super::level::Level;
use crate::report::{Report, duration};
use crate::timing::once;

/// The larger map has about ten times the floor of the smaller.
const SIZES: [(&str, usize); 2] = [("den520d", 200), ("16room_000", 2_000)];
const TURNS: usize = 40;
const EDITS_PER_TURN: usize = 4;
const ROLLBACK_TURNS: usize = 20;
/// How many enemies hunt each target.
const PACK: usize = 20;

struct Scene {
    name: &'static str,
    ground: fn(&mut Level, &mut Draws),
    cast: fn(&mut Game, usize) -> Result<()>,
    /// What the game does before each turn. It is timed with the turn.
    before_turn: fn(&mut Game) -> Result<()>,
}

const PATROLS: Scene = Scene {
    name: "patrols",
    ground: |_, _| {},
    cast: |game, count| game.add_patrols(count, |_| MovementClasses::WALK),
    before_turn: |_| Ok(()),
};

const SCENES: &[Scene] = &[
    PATROLS,
    Scene {
        name: "patrols in scattered mud",
        ground: Level::scatter_mud,
        ..PATROLS
    },
    Scene {
        name: "patrols of 16 movement classes",
        ground: add_restricted_tiles,
        cast: |game, count| game.add_patrols(count, |number| MovementClasses((number as u8) << 4 | 1)),
        ..PATROLS
    },
    Scene {
        name: "patrols, edits every turn",
        before_turn: Game::toggle_walls,
        ..PATROLS
    },
    Scene {
        name: "patrols, a wall across the map",
        ground: cut_in_two,
        ..PATROLS
    },
    Scene {
        name: "patrols, that wall and edits",
        ground: cut_in_two,
        before_turn: Game::toggle_walls,
        ..PATROLS
    },
    Scene {
        name: "five times as many, to one noise",
        cast: |game, count| game.add_seekers(5 * count, 1),
        ..PATROLS
    },
    Scene {
        name: "a tenth, each to its own noise",
        cast: |game, count| game.add_seekers(count / 10, count / 10),
        ..PATROLS
    },
    Scene {
        name: "chasers in scattered mud",
        ground: Level::scatter_mud,
        cast: |game, count| game.add_packs(count, ChaseStrategy::Direct),
        before_turn: Game::move_targets,
    },
    Scene {
        name: "fleeing",
        cast: |game, count| game.add_packs(count, ChaseStrategy::Flee),
        before_turn: Game::move_targets,
        ..PATROLS
    },
];

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    report.note(format_args!(
        "{:<52}{:>11}{:>11}{:>11}{:>11}",
        "", "first turn", "mean", "worst", "restored"
    ));
    for scene in SCENES {
        for (map, count) in SIZES {
            let (mut level, mut draws) = (Level::read(map)?, Draws::new(seed));
            (scene.ground)(&mut level, &mut draws);
            let mut game = Game::new(&level, draws)?;
            (scene.cast)(&mut game, count)?;
            let [first, mean, worst, restored] = game.time(scene)?.map(duration);
            let input = format!("{count} on {map}: {}", scene.name);
            report.note(format_args!(
                "{input:<52}{first:>11}{mean:>11}{worst:>11}{restored:>11}"
            ));
        }
    }
    Ok(())
}

/// Gives one tile in fifty to one of four classes that are not walking.
fn add_restricted_tiles(level: &mut Level, draws: &mut Draws) {
    level.pave(|_| match draws.chance(0.02) {
        true => TileDef::new(MovementClasses(16 << draws.below(4)), false),
        false => TileDef::FLOOR,
    });
}

/// Leaves half of all waypoints out of reach.
fn cut_in_two(level: &mut Level, _: &mut Draws) {
    let middle = level.area.size.x / 2;
    level.pave(|cell| {
        if cell.x == middle {
            TileDef::WALL
        } else {
            TileDef::FLOOR
        }
    });
}

struct Game {
    world: World,
    board: BoardId,
    floor: Vec<Cell>,
    targets: Vec<TileActorId>,
    /// The walls that the last turn's edits made.
    walls: Vec<Cell>,
    draws: Draws,
}

impl Game {
    fn new(level: &Level, draws: Draws) -> Result<Self> {
        let mut world = World::default();
        let is_floor = |&cell: &Cell| level.tiles[level.area.index_of(cell)].is_walkable();
        Ok(Self {
            board: level.add_to(&mut world)?,
            world,
            floor: level.area.cells().filter(is_floor).collect(),
            targets: Vec::new(),
            walls: Vec::new(),
            draws,
        })
    }

    /// The times of the first turn, of the mean and the worst of the rest, and of the turn after a rollback.
    fn time(&mut self, scene: &Scene) -> Result<[f64; 4]> {
        let (first, mut snapshot, mut times) = (self.play(scene)?, Vec::new(), Vec::new());
        for turn in 0..TURNS {
            if turn == TURNS - ROLLBACK_TURNS {
                self.world.save(&mut snapshot);
            }
            times.push(self.play(scene)?);
        }
        self.world.restore(&snapshot)?;
        let mean = times.iter().sum::<f64>() / TURNS as f64;
        Ok([
            first,
            mean,
            times.into_iter().fold(0.0, f64::max),
            self.play(scene)?,
        ])
    }

    fn play(&mut self, scene: &Scene) -> Result<f64> {
        let mut outcome = Ok(());
        let time = once(|| outcome = (scene.before_turn)(self).and_then(|()| self.take_turn()));
        outcome.map(|()| time)
    }

    fn take_turn(&mut self) -> Result<()> {
        self.world.take_turn(self.board, ONE_TURN)?;
        self.world.tiles_mut().drain_events().for_each(drop);
        Ok(())
    }

    /// A random free tile of the floor, within `radius` of `centre` on both axes.
    fn free_cell_near(&mut self, centre: Cell, radius: i32) -> Result<Cell> {
        let map = self.world.tiles().map(self.board)?;
        loop {
            let cell = self.draws.pick(&self.floor);
            if (cell - centre).abs().max_element() <= radius && !map.is_occupied(cell) {
                return Ok(cell);
            }
        }
    }

    fn free_cell(&mut self) -> Result<Cell> {
        self.free_cell_near(Cell::ZERO, i32::MAX)
    }

    fn add_patrols(&mut self, count: usize, movement: fn(usize) -> MovementClasses) -> Result<()> {
        for number in 0..count {
            let def = TileEnemyDef {
                idle: IdleStrategy::Patrol,
                movement: movement(number),
                ..TileEnemyDef::default()
            };
            let (cell, route) = (self.free_cell()?, [(); 4].map(|()| self.draws.pick(&self.floor)));
            let enemy = self.world.tiles_mut().add_enemy(self.board, cell, &def)?;
            self.world.tiles_mut().set_route(enemy, &route)?;
        }
        Ok(())
    }

    fn add_seekers(&mut self, count: usize, goal_count: usize) -> Result<()> {
        let def = TileEnemyDef {
            patience: 10 * TURNS as i32,
            ..TileEnemyDef::default()
        };
        let goals: Vec<_> = (0..goal_count).map(|_| self.draws.pick(&self.floor)).collect();
        for &goal in goals.iter().cycle().take(count) {
            let cell = self.free_cell()?;
            let enemy = self.world.tiles_mut().add_enemy(self.board, cell, &def)?;
            self.world.tiles_mut().alert(enemy, goal, Stimulus::Noise)?;
        }
        Ok(())
    }

    fn add_packs(&mut self, count: usize, chase: ChaseStrategy) -> Result<()> {
        let def = TileEnemyDef {
            chase,
            ..TileEnemyDef::default()
        };
        for _ in 0..count / PACK {
            let centre = self.free_cell()?;
            self.targets.push(self.world.tiles_mut().add_target(
                self.board,
                centre,
                &TileTargetDef::default(),
            )?);
            for _ in 0..PACK {
                let cell = self.free_cell_near(centre, def.detection.radius)?;
                self.world.tiles_mut().add_enemy(self.board, cell, &def)?;
            }
        }
        Ok(())
    }

    fn move_targets(&mut self) -> Result<()> {
        for &target in &self.targets {
            let step = Cell::from_array([(); 2].map(|()| self.draws.below(3) as i32 - 1));
            let to = self.world.tiles().actor_info(target)?.cell + step;
            self.world.tiles_mut().try_move(target, to)?;
        }
        Ok(())
    }

    /// Takes away the last turn's walls, and builds as many elsewhere.
    fn toggle_walls(&mut self) -> Result<()> {
        let mut edits: Vec<_> = self.walls.drain(..).map(|cell| (cell, TileDef::FLOOR)).collect();
        for _ in 0..EDITS_PER_TURN / 2 {
            let cell = self.free_cell()?;
            self.walls.push(cell);
            edits.push((cell, TileDef::WALL));
        }
        Ok(self.world.tiles_mut().set_tiles(self.board, &edits)?)
    }
}
