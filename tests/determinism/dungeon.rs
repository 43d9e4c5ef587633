//! The turn-based half of the scripted game: edits, noises, stuns, spawns and a host strategy.

use foewise::grid::{Cell, CellArea, Range, TileDef};
use foewise::tile_enemy::{
    AttackStrategy, BoardDef, BoardId, ChaseStrategy, EnemyState, IdleStrategy, ONE_TURN, TileActorId,
    TileCondition, TileEnemyDef, TileTargetDef, TurnChoice, TurnRequest, TurnStatus,
};
use foewise::{Result, World};

use crate::game::roll;

const SIDE: u32 = 40;
const CORNER: Cell = Cell::splat(-20);
const ENEMY_COUNT: u32 = 40;

#[derive(Clone)]
pub struct Dungeon {
    board: BoardId,
    hero: TileActorId,
    enemies: Vec<TileActorId>,
}

fn any_cell(number: u32, salt: u32) -> Cell {
    CORNER
        + Cell::new(
            roll(number, salt, SIDE) as i32,
            roll(number, salt + 1, SIDE) as i32,
        )
}

fn any_tile(number: u32, salt: u32) -> TileDef {
    match roll(number, salt, 20) {
        0..=2 => TileDef::WALL,
        3 => TileDef::DOOR,
        4 => TileDef::WATER,
        _ => TileDef::FLOOR,
    }
}

fn enemy_def(number: u32) -> TileEnemyDef {
    let plain = TileEnemyDef {
        speed: 50 + 50 * roll(number, 30, 3) as i32,
        idle: IdleStrategy::Wander,
        ..TileEnemyDef::default()
    };
    let attack_range = Range {
        radius: 4,
        ..plain.attack_range
    };
    match number % 5 {
        0 => TileEnemyDef {
            attack: AttackStrategy::Ranged,
            chase: ChaseStrategy::KeepDistance,
            attack_range,
            ..plain
        },
        1 => TileEnemyDef {
            attack: AttackStrategy::Area,
            cooldown: 2,
            ..plain
        },
        2 => TileEnemyDef {
            idle: IdleStrategy::Sleep,
            shout_range: 6,
            ..plain
        },
        _ => plain,
    }
}

/// A chaser that loses its nerve on every third column.
fn hesitate(request: &TurnRequest) -> TurnChoice {
    match request.built_in_change {
        Some((state, _)) => TurnChoice::ChangeState(state),
        None if request.cell.x % 3 == 0 => TurnChoice::MoveTowards(Cell::ZERO),
        None => TurnChoice::BuiltInAction,
    }
}

impl Dungeon {
    pub fn build(world: &mut World) -> Result<Self> {
        let map: Vec<_> = (0..SIDE * SIDE).map(|index| any_tile(index, 20)).collect();
        let tiles = world.tiles_mut();
        let board = tiles.add_board(
            &BoardDef::new(CellArea::new(CORNER, Cell::splat(SIDE as i32))),
            &map,
        )?;
        tiles.set_tiles(board, &[(Cell::ZERO, TileDef::FLOOR)])?;
        let hero = tiles.add_target(board, Cell::ZERO, &TileTargetDef::default())?;
        let enemies = Vec::new();
        let mut dungeon = Self { board, hero, enemies };
        (0..ENEMY_COUNT).try_for_each(|number| dungeon.spawn(world, number))?;
        Ok(dungeon)
    }

    pub fn play(&mut self, world: &mut World, turn: u32) -> Result<()> {
        let step = Cell::new(roll(turn / 4, 40, 3) as i32 - 1, roll(turn / 4, 41, 3) as i32 - 1);
        let cell = world.tiles().actor_info(self.hero)?.cell;
        world.tiles_mut().try_move(self.hero, cell + step)?;
        self.disturb(world, turn)?;

        let mut progress = world.take_turn(self.board, ONE_TURN)?;
        while let TurnStatus::AwaitingHost(request) = progress {
            progress = world.answer_turn(self.board, request.enemy, hesitate(&request))?;
        }
        Ok(())
    }

    fn disturb(&mut self, world: &mut World, turn: u32) -> Result<()> {
        let cell = any_cell(turn, 42);
        let victim = roll(turn, 44, self.enemies.len() as u32) as usize;
        match turn % 8 {
            0 => world.make_tile_noise(self.board, cell, 8, None),
            1 => world
                .tiles_mut()
                .set_condition(self.enemies[victim], TileCondition::Stunned, 3),
            2 => world.tiles_mut().remove_actor(self.enemies.remove(victim)),
            3 => self.spawn(world, ENEMY_COUNT + turn),
            _ if world.tiles().occupant(self.board, cell)?.is_some() => Ok(()),
            _ => world
                .tiles_mut()
                .set_tiles(self.board, &[(cell, any_tile(turn, 45))]),
        }
    }

    fn spawn(&mut self, world: &mut World, number: u32) -> Result<()> {
        let (tiles, cell) = (world.tiles_mut(), any_cell(number, 22));
        if tiles.occupant(self.board, cell)?.is_some() {
            return Ok(());
        }
        tiles.set_tiles(self.board, &[(cell, TileDef::FLOOR)])?;
        let enemy = tiles.add_enemy(self.board, cell, &enemy_def(number))?;
        self.enemies.push(enemy);
        if number % 5 == 3 {
            tiles.set_hosted(enemy, EnemyState::CHASE, true)?;
        }
        Ok(())
    }
}
