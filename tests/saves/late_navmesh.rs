//! Enemies that are loaded before the streamed navmesh has caught up with the player.

use foewise::crowd::{AgentDef, AgentId, AgentPlacement, NavTargetDef};
use foewise::nav_enemy::{NavEnemyDef, NavState};
use foewise::navmesh::{MeshDef, MeshId};
use foewise::{LevelMatches, Result, World};

use crate::levels::{Floors, at, snapshot_of};

/// How far the navmesh reaches at the load: to the enemy but not the player, near the enemy, and far from both.
const WINDOW_WIDTHS: [f32; 3] = [81.0, 60.0, 20.0];

struct Game {
    world: World,
    mesh: MeshId,
    enemy: AgentId,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::default();
        let mesh = Floors::room(100.0, 20.0).add_to(&mut world)?;
        let placement = AgentPlacement::on(mesh, at(80.0, 5.0));
        let enemy = world.add_nav_enemy(&AgentDef::default(), &NavEnemyDef::default(), placement)?;
        Ok(Self { world, mesh, enemy })
    }

    fn chasing() -> Result<Self> {
        let mut game = Self::new()?;
        let player = game.world.add_nav_target(&NavTargetDef::at(at(83.0, 5.0)))?;
        game.run(2)?;
        game.world.move_nav_targets(&[(player, at(84.5, 5.0))])?;
        assert_eq!(game.state(), NavState::Attacking);
        Ok(game)
    }

    fn load_on_window(&mut self, width: f32) -> Result<()> {
        let bytes = snapshot_of(&self.world);
        self.stream_in(width)?;
        self.world.load(&bytes, LevelMatches::default()).map(drop)
    }

    fn stream_in(&mut self, width: f32) -> Result<()> {
        let floors = Floors::room(width, 20.0);
        self.world
            .replace_mesh(self.mesh, &MeshDef::default(), floors.triangles())
    }

    fn run(&mut self, ticks: u32) -> Result<()> {
        (0..ticks).try_for_each(|_| self.world.tick(0.05))
    }

    fn state(&self) -> NavState {
        self.world.nav_enemy_info(self.enemy).unwrap().state
    }

    #[track_caller]
    fn assert_stays(&mut self, state: NavState, ticks: u32) {
        for _ in 0..ticks {
            self.run(1).unwrap();
            assert_eq!(self.state(), state);
        }
    }
}

#[test]
fn a_chase_goes_on_when_the_navmesh_comes_late() -> Result<()> {
    for width in WINDOW_WIDTHS {
        for late_ticks in [1, 60] {
            let mut game = Game::chasing()?;
            game.load_on_window(width)?;
            game.assert_stays(NavState::Attacking, late_ticks);
            game.stream_in(101.0)?;
            game.assert_stays(NavState::Attacking, 120);

            let player = game.world.nav_enemy_info(game.enemy)?.perception;
            assert!(
                player.is_some_and(|player| player.in_reach),
                "{width} m, {late_ticks} ticks: {player:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_chase_ends_when_the_navmesh_never_comes() -> Result<()> {
    for width in WINDOW_WIDTHS {
        let mut game = Game::chasing()?;
        game.load_on_window(width)?;
        game.run(120)?;
        assert_ne!(game.state(), NavState::Attacking, "{width} m");
    }
    Ok(())
}

#[test]
fn a_patrol_goes_on_to_the_same_point() -> Result<()> {
    let mut game = Game::new()?;
    let route = [at(95.0, 5.0), at(70.0, 5.0)];
    game.world.set_patrol(game.enemy, &route)?;
    while game.state() != NavState::Patrolling {
        game.run(1)?;
    }

    game.load_on_window(20.0)?;
    game.assert_stays(NavState::Patrolling, 10);
    game.stream_in(101.0)?;
    game.assert_stays(NavState::Patrolling, 40);

    assert!(game.world.agent_info(game.enemy)?.position.x > 81.0);
    Ok(())
}
