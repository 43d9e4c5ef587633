//! A million ticks in which objects of every kind come and go.

use std::collections::VecDeque;

use foewise::crowd::{AgentDef, AgentId, AgentPlacement, NavTargetDef, NavTargetId};
use foewise::glam::{Vec3, vec3};
use foewise::grid::{Cell, CellArea, TileDef};
use foewise::nav_enemy::NavEnemyDef;
use foewise::navmesh::{MeshId, ObstacleDef, ObstacleId};
use foewise::spatial::{ColliderDef, ColliderId};
use foewise::tile_enemy::{BoardDef, BoardId, ONE_TURN, TileActorId, TileEnemyDef, TileTargetDef};
use foewise::{Result, World};
use foewise_testkit::Draws;

use crate::{add_room, capped_world};

const POPULATION: usize = 4;
const TICKS_PER_SPAWN: u32 = 100;
const BOARD_SIDE: usize = 16;

/// What is spawned together, and removed together.
struct Litter {
    enemy: AgentId,
    collider: ColliderId,
    obstacle: ObstacleId,
    target: NavTargetId,
    tile_enemy: Option<TileActorId>,
}

struct Soak {
    world: World,
    mesh: MeshId,
    board: BoardId,
    draws: Draws,
    litters: VecDeque<Litter>,
}

impl Soak {
    fn start() -> Result<Self> {
        let mut world = capped_world();
        let mesh = add_room(&mut world, 30.0)?;
        let def = BoardDef::new(CellArea::new(Cell::ZERO, Cell::splat(BOARD_SIDE as i32)));
        let board = world
            .tiles_mut()
            .add_board(&def, &[TileDef::FLOOR; BOARD_SIDE * BOARD_SIDE])?;
        world
            .tiles_mut()
            .add_target(board, Cell::splat(8), &TileTargetDef::default())?;
        let (draws, litters) = (Draws::new(1), VecDeque::new());
        Ok(Self {
            world,
            mesh,
            board,
            draws,
            litters,
        })
    }

    fn run(&mut self, ticks: u32) -> Result<()> {
        for tick in 0..ticks {
            if tick % TICKS_PER_SPAWN == 0 {
                self.remove_oldest()?;
                self.spawn()?;
            }
            if tick % 20 == 0 {
                self.world.take_turn(self.board, ONE_TURN)?;
                self.world.tiles_mut().drain_events().for_each(drop);
            }
            self.world.tick(1.0 / 60.0)?;
            self.world.drain_nav_events().for_each(drop);
        }
        Ok(())
    }

    fn spawn(&mut self) -> Result<()> {
        let Self { world, draws, .. } = self;
        let [den, rock, prey] = [(); 3].map(|()| draws.point(Vec3::ZERO, vec3(30.0, 0.0, 30.0)));
        let cell = Cell::from_array([(); 2].map(|()| draws.below(BOARD_SIDE) as i32));
        // Each collider is in a new part of the index.
        let position = draws.point(Vec3::splat(-1e5), Vec3::splat(1e5));
        let (body, mind) = (AgentDef::default(), NavEnemyDef::default());
        self.litters.push_back(Litter {
            enemy: world.add_nav_enemy(&body, &mind, AgentPlacement::on(self.mesh, den))?,
            collider: world.colliders_mut().add(&ColliderDef {
                position,
                ..ColliderDef::default()
            })?,
            obstacle: world.add_obstacle(&ObstacleDef::cuboid(rock, Vec3::splat(2.0)))?,
            target: world.add_nav_target(&NavTargetDef::at(prey))?,
            tile_enemy: world
                .tiles_mut()
                .add_enemy(self.board, cell, &TileEnemyDef::default())
                .ok(),
        });
        Ok(())
    }

    fn remove_oldest(&mut self) -> Result<()> {
        let full = self.litters.len() == POPULATION;
        let Some(litter) = self.litters.pop_front_if(|_| full) else {
            return Ok(());
        };
        self.world.remove_agent(litter.enemy)?;
        self.world.colliders_mut().remove(litter.collider)?;
        self.world.remove_obstacle(litter.obstacle)?;
        self.world.remove_nav_target(litter.target)?;
        litter
            .tile_enemy
            .map_or(Ok(()), |enemy| self.world.tiles_mut().remove_actor(enemy))
    }
}

#[test]
fn memory_stays_flat_over_a_million_ticks() -> Result<()> {
    // Reused buffers still grow now and then to a new high. A leak of two bytes a spawn would be more.
    const ALLOWED_GROWTH: i64 = 16 * 1024;
    let mut soak = Soak::start()?;
    soak.run(100_000)?;

    let growth = allocation_counter::measure(|| soak.run(900_000).unwrap()).bytes_current;

    assert!(growth < ALLOWED_GROWTH, "memory grew by {growth} bytes");
    Ok(())
}
