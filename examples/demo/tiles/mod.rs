//! A dungeon in which the player walks past a patrol, wakes a sleeper and is cornered.

mod drawing;

use anyhow::Result;
use foewise::World;
use foewise::grid::{Cell, CellArea, MovementClasses, Pathfinder, Range, TileDef, Traveller};
use foewise::tile_enemy::*;

use crate::Scene;
use crate::picture::Picture;

pub const SCENES: &[Scene] = &[("tiles", "Tile enemies", play)];

const LEVEL: [&str; 13] = [
    "############################",
    "#........#.........~~......#",
    "#..z.....#...#.....~~...b..#",
    "#........+...#.....~~......#",
    "#........#.........~~...a..#",
    "##########.........~~......#",
    "#........#...#.....~~......#",
    "#.@......#...#.............#",
    "#........#.........#########",
    "#....#.............#.......#",
    "#....#...#####.#####.....g.#",
    "#........#.................#",
    "############################",
];
const TURNS: usize = 29;
const PLAYER_GOAL: Cell = Cell::new(16, 8);
const PATROL: [Cell; 2] = [Cell::new(11, 1), Cell::new(25, 2)];
const NOISE_TURN: usize = 15;
const NOISE_RADIUS: i32 = 14;

struct Game {
    world: World,
    board: BoardId,
    player: TileActorId,
    enemies: Vec<(TileActorId, &'static str)>,
}

fn play() -> Result<Picture> {
    let mut game = Game::new()?;
    let mut picture = drawing::backdrop(&game)?;
    for turn in 1..=TURNS {
        let mut news = game.move_player(turn)?;
        game.world.take_turn(game.board, ONE_TURN)?;
        let events: Vec<_> = game.world.tiles_mut().drain_events().collect();
        news.extend(events.iter().filter_map(|event| game.tell(event)));
        if !news.is_empty() {
            println!("Turn {turn}: {}.", news.join("; "));
        }
        let headline = news.first().map_or(String::new(), |first| format!(": {first}"));
        drawing::frame(picture.frame(&format!("Turn {turn}{headline}")), &game, &events)?;
    }
    Ok(picture)
}

/// Each cell of the level, with its symbol. The first row of the text is at the top.
fn symbols() -> impl Iterator<Item = (Cell, char)> {
    area().cells().zip(LEVEL.iter().rev().flat_map(|row| row.chars()))
}

fn area() -> CellArea {
    CellArea::new(Cell::ZERO, Cell::new(LEVEL[0].len() as i32, LEVEL.len() as i32))
}

fn enemy_of(symbol: char) -> Option<(&'static str, TileEnemyDef)> {
    let plain = TileEnemyDef {
        detection: Range::square(7),
        ..TileEnemyDef::default()
    };
    Some(match symbol {
        'g' => (
            "guard",
            TileEnemyDef {
                idle: IdleStrategy::Patrol,
                ..plain
            },
        ),
        'z' => (
            "sleeper",
            TileEnemyDef {
                idle: IdleStrategy::Sleep,
                movement: MovementClasses::WALK | MovementClasses::OPEN_DOORS,
                ..plain
            },
        ),
        'b' => (
            "bat",
            TileEnemyDef {
                speed: 200,
                attack_cost: 2 * ONE_TURN,
                movement: MovementClasses::WALK | MovementClasses::FLY,
                ..plain
            },
        ),
        'a' => (
            "mage",
            TileEnemyDef {
                attack: AttackStrategy::Area,
                attack_range: Range::square(5),
                cooldown: 2,
                ..plain
            },
        ),
        _ => return None,
    })
}

impl Game {
    fn new() -> Result<Self> {
        let tile = |(_, symbol)| match symbol {
            '#' => TileDef::WALL,
            '~' => TileDef::WATER,
            '+' => TileDef::DOOR,
            _ => TileDef::FLOOR,
        };
        let mut world = World::default();
        let tiles = world.tiles_mut();
        let board = tiles.add_board(&BoardDef::new(area()), &symbols().map(tile).collect::<Vec<_>>())?;
        let (start, _) = symbols()
            .find(|&(_, symbol)| symbol == '@')
            .expect("the level has a player");
        let player = tiles.add_target(board, start, &TileTargetDef::default())?;
        let mut enemies = Vec::new();
        for (cell, (name, def)) in symbols().filter_map(|(cell, symbol)| Some((cell, enemy_of(symbol)?))) {
            let enemy = tiles.add_enemy(board, cell, &def)?;
            if def.idle == IdleStrategy::Patrol {
                tiles.set_route(enemy, &PATROL)?;
            }
            enemies.push((enemy, name));
        }
        Ok(Self {
            world,
            board,
            player,
            enemies,
        })
    }

    fn move_player(&mut self, turn: usize) -> Result<Vec<String>> {
        let cell = self.world.tiles().actor_info(self.player)?.cell;
        if turn == NOISE_TURN {
            self.world
                .make_tile_noise(self.board, cell, NOISE_RADIUS, Some(self.player))?;
            return Ok(vec!["the player drops a pot".into()]);
        }
        if let Some(&next) = self.path(cell, PLAYER_GOAL, Traveller::default())?.get(1) {
            self.world.tiles_mut().try_move(self.player, next)?;
        }
        Ok(Vec::new())
    }

    fn path(&self, start: Cell, goal: Cell, traveller: Traveller) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        Pathfinder::default().find_path(
            self.world.tiles().map(self.board)?,
            start,
            goal,
            traveller,
            &mut cells,
        );
        Ok(cells)
    }

    fn tell(&self, event: &TileEvent) -> Option<String> {
        let (_, name) = self.enemies.iter().find(|&&(enemy, _)| enemy == event.actor)?;
        let deed = match (event.kind, event.reason) {
            (TileEventKind::StateChanged, TileReason::SawTarget) => "sees the player and gives chase",
            (TileEventKind::StateChanged, TileReason::HeardNoise) => "hears a noise and goes to look",
            (TileEventKind::StateChanged, TileReason::InRange) => "is in range and attacks",
            (TileEventKind::StateChanged, _) if event.state == EnemyState::IDLE => "gives up",
            (TileEventKind::DoorOpened, _) => "opens the door",
            (TileEventKind::Telegraphed, _) => "marks the ground round the player",
            (TileEventKind::AreaStruck, _) => "blasts the marked tiles",
            _ => return None,
        };
        Some(format!("the {name} {deed}"))
    }
}
