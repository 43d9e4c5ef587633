//! A town of square houses, with enemies in its streets and players who run up and down them.

use anyhow::Result;
use foewise::crowd::{AgentId, AgentPlacement, NavTargetDef, NavTargetId};
use foewise::glam::{Vec3, vec3};
use foewise::nav_enemy::{NavDecision, NavEnemyDef};
use foewise::navmesh::{MeshDef, MeshId, ObstacleDef, Triangles};
use foewise::senses::Team;
use foewise::spatial::{Axis, ColliderDef, ColliderId, Shape};
use foewise::{World, WorldDef};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use super::nav_enemies::NavEnemies;

const TICK_SECONDS: f32 = 1.0 / 30.0;
/// The town is a grid of squares of this side. Those at odd columns and rows are houses.
const SQUARE: f32 = 6.0;
const HOUSE_HEIGHT: f32 = 4.0;

/// What the game does to one enemy in a hundred, in each tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disturbance {
    None,
    Damage,
    KnockBack,
    Noise,
}

/// The features that are not settings.
pub struct Extras {
    pub enemies_per_player: usize,
    pub disturbance: Disturbance,
    pub patrols: bool,
    pub two_teams: bool,
    pub hosted: bool,
    pub carried_colliders: bool,
    pub players_on_roofs: bool,
    pub walls: bool,
}

impl Default for Extras {
    fn default() -> Self {
        Self {
            enemies_per_player: 50,
            disturbance: Disturbance::None,
            patrols: false,
            two_teams: false,
            hosted: false,
            carried_colliders: false,
            players_on_roofs: false,
            walls: false,
        }
    }
}

pub struct Town {
    setup: NavEnemies,
    world: World,
    mesh: MeshId,
    /// The number of squares along a side, which is odd.
    side: usize,
    enemies: Vec<AgentId>,
    /// Each player, and the middle of its run.
    players: Vec<(NavTargetId, Vec3)>,
    decisions: Vec<(AgentId, NavDecision)>,
    draws: Draws,
}

impl Town {
    pub fn new(setup: NavEnemies, enemies: usize, seed: u64) -> Result<Self> {
        let side = enemies.isqrt() | 1;
        let mut world = World::new(WorldDef {
            seed,
            thread_count: 1,
        })?;
        let mut town = Self {
            mesh: build_streets(&mut world, side)?,
            setup,
            world,
            side,
            enemies: Vec::new(),
            players: Vec::new(),
            decisions: Vec::new(),
            draws: Draws::new(seed),
        };
        for _ in 0..enemies / town.setup.extras.enemies_per_player {
            town.add_player()?;
        }
        (0..enemies).try_for_each(|_| town.add_enemy())?;
        Ok(town)
    }

    pub fn tick(&mut self, frame: usize) -> Result<()> {
        let extras = &self.setup.extras;
        let reach = if extras.players_on_roofs || extras.walls {
            0.5
        } else {
            SQUARE
        };
        let offset = Vec3::X * reach * libm::sinf(0.5 * TICK_SECONDS * frame as f32);
        for &(player, middle) in &self.players {
            self.world.move_nav_targets(&[(player, middle + offset)])?;
        }
        (0..self.enemies.len() / 100).try_for_each(|_| self.disturb())?;
        self.world.tick(TICK_SECONDS)?;
        let hosted = self.world.hosted_nav_enemies();
        self.decisions.clear();
        self.decisions
            .extend(hosted.map(|enemy| (enemy.agent, NavDecision::BuiltIn)));
        self.world.decide(&self.decisions)?;
        self.world.drain_nav_events().for_each(drop);
        Ok(())
    }

    fn disturb(&mut self) -> Result<()> {
        let (enemy, (player, _)) = (self.draws.pick(&self.enemies), self.draws.pick(&self.players));
        let place = self.crossing();
        match self.setup.extras.disturbance {
            Disturbance::None => {}
            Disturbance::Damage => self.world.damage_nav_enemy(enemy, player, 10.0)?,
            Disturbance::Noise => self.world.make_nav_noise(place, 5.0)?,
            Disturbance::KnockBack => {
                self.world.knock_back(enemy, Vec3::X * 2.0, 0.25)?;
                self.world.stun_nav_enemy(enemy, 0.5)?;
            }
        }
        Ok(())
    }

    /// The middle of a random crossing that is not at the edge of the town.
    fn crossing(&mut self) -> Vec3 {
        let [x, z] = [(); 2].map(|()| 2 * (1 + self.draws.below(self.side / 2 - 1)));
        middle_of(x, z)
    }

    fn add_player(&mut self) -> Result<()> {
        let mut position = self.crossing();
        if self.setup.extras.players_on_roofs {
            position += vec3(SQUARE, HOUSE_HEIGHT, SQUARE);
        }
        if self.setup.extras.walls {
            for outwards in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                let size = Vec3::splat(SQUARE + 1.0) - outwards.abs() * SQUARE;
                let wall = ObstacleDef::cuboid(position + outwards * 0.5 * SQUARE, size);
                self.world.add_obstacle(&ObstacleDef {
                    break_cost: 5.0,
                    ..wall
                })?;
            }
        }
        let has_collider = self.setup.target.collider_is_body;
        let collider = has_collider.then(|| self.add_capsule(position)).transpose()?;
        let player = self.world.add_nav_target(&NavTargetDef {
            position,
            collider,
            ..self.setup.target
        })?;
        self.players.push((player, position));
        Ok(())
    }

    fn add_enemy(&mut self) -> Result<()> {
        let along = self.draws.pick(&[Vec3::X, Vec3::Z]) * self.draws.between(-SQUARE, SQUARE);
        let position = self.crossing() + along + self.draws.point(vec3(-2.0, 0.0, -2.0), vec3(2.0, 0.0, 2.0));
        let is_ally = self.setup.extras.two_teams && self.enemies.len().is_multiple_of(2);
        let team = if is_ally { Team::PLAYERS } else { Team::MONSTERS };
        let mind = NavEnemyDef {
            team,
            ..self.setup.mind
        };
        let placement = AgentPlacement::on(self.mesh, position);
        let enemy = self.world.add_nav_enemy(&self.setup.body, &mind, placement)?;
        self.enemies.push(enemy);

        let attacks = vec![self.setup.attack; self.setup.attack_count];
        self.world.set_nav_enemy_attacks(enemy, &attacks)?;
        if self.setup.extras.two_teams {
            let agent = Some(enemy);
            self.world.add_nav_target(&NavTargetDef {
                agent,
                team,
                ..NavTargetDef::at(position)
            })?;
        }
        if self.setup.extras.patrols {
            let route = [self.crossing(), position];
            self.world.set_patrol(enemy, &route)?;
        }
        if self.setup.extras.hosted {
            self.world.set_hosted_states(enemy, 0b111)?;
        }
        if self.setup.extras.carried_colliders {
            let capsule = self.add_capsule(position)?;
            self.world.attach_collider(enemy, Some(capsule))?;
        }
        Ok(())
    }

    fn add_capsule(&mut self, position: Vec3) -> Result<ColliderId> {
        let shape = Shape::Capsule {
            radius: 0.5,
            height: 2.0,
            axis: Axis::Y,
        };
        Ok(self.world.colliders_mut().add(&ColliderDef {
            shape,
            position,
            center: Vec3::Y,
            ..ColliderDef::default()
        })?)
    }
}

fn middle_of(column: usize, row: usize) -> Vec3 {
    vec3(column as f32 + 0.5, 0.0, row as f32 + 0.5) * SQUARE
}

/// Makes the navmesh, and a box for each square. One stretch of street in ten is of another area.
fn build_streets(world: &mut World, side: usize) -> Result<MeshId> {
    let (mut soup, mut areas) = (Soup::default(), Vec::new());
    for square in 0..side * side {
        let (column, row) = (square % side, square / side);
        let top = if column % 2 == 1 && row % 2 == 1 {
            HOUSE_HEIGHT
        } else {
            0.0
        };
        let middle = middle_of(column, row);
        let (min, max) = (middle - 0.5 * SQUARE, middle + 0.5 * SQUARE);
        soup.add_floor([min.x, min.z, max.x, max.z], top);
        areas.extend([u32::from(column % 2 == 1 && (column + 2 * row) % 10 == 1); 2]);
        let size = vec3(SQUARE, top + 1.0, SQUARE);
        world.colliders_mut().add(&ColliderDef {
            shape: Shape::Box { size },
            position: middle.with_y(top - 0.5 * size.y),
            ..ColliderDef::default()
        })?;
    }
    let triangles = Triangles {
        vertices: &soup.vertices,
        indices: &soup.indices,
        areas: &areas,
    };
    Ok(world.add_mesh(&MeshDef::default(), triangles)?)
}
