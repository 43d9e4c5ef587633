//! The real-time half of the scripted game: a horde on two islands with a link, walls that come and go,
//! uneven ground, a host strategy, and a player who fells trees.

use foewise::crowd::{AgentDef, AgentId, AgentPlacement, NavTargetDef, NavTargetId};
use foewise::glam::{Vec3, vec3};
use foewise::interact::{InteractRequest, InteractorDef, InteractorId, InteractorMove, StandardRules, Tool};
use foewise::nav_enemy::{NavDecision, NavEnemyDef, NavEnemyInfo, NavState, Temperament};
use foewise::navmesh::{LinkDef, MeshDef, MeshId, ObstacleDef, ObstacleId, Triangles};
use foewise::spatial::{Capabilities, ColliderDef, ColliderState, HeightfieldDef, OwnerDef, Shape, Tag};
use foewise::{Result, World};

use crate::game::roll;

const GROUND_LAYER: u32 = 3;
const ENEMIES_PER_TREE: u32 = 4;
const WALL_COUNT: usize = 6;
const SHIFT_FRAME: u32 = 500;
const SHIFT: Vec3 = vec3(-1000.0, 0.0, 250.0);

#[derive(Clone)]
pub struct Field {
    mesh: MeshId,
    player: NavTargetId,
    hand: InteractorId,
    enemies: Vec<AgentId>,
    walls: Vec<ObstacleId>,
    origin: Vec3,
}

/// A point of the larger island, in quarters of a metre.
fn any_point(number: u32, salt: u32) -> Vec3 {
    let [x, z] = [salt, salt + 1].map(|salt| roll(number, salt, 312) as f32 * 0.25 + 1.0);
    vec3(x, 0.0, z)
}

/// The player runs east, over the gap between the islands.
fn player_point(frame: u32) -> Vec3 {
    vec3(35.0 + frame as f32 * 0.0625, 0.0, 40.0)
}

fn enemy_def(number: u32) -> NavEnemyDef {
    let plain = NavEnemyDef {
        detect_distance: 14.0,
        ..NavEnemyDef::default()
    };
    match number % 8 {
        0 => NavEnemyDef {
            temperament: Temperament::Timid,
            ..plain
        },
        1 => NavEnemyDef {
            sight_angle: 100.0,
            sight_blockers: 1,
            ..plain
        },
        2 => NavEnemyDef {
            wind_up: 0.25,
            leash_distance: 12.0,
            ..plain
        },
        _ => plain,
    }
}

/// An attacker that only walks while its target is far away.
fn stalk(enemy: &NavEnemyInfo) -> NavDecision {
    match enemy.perception {
        Some(target) if target.distance > 6.0 && enemy.proposal.is_none() => {
            NavDecision::Chase { speed: 2.0 }
        }
        _ => NavDecision::BuiltIn,
    }
}

fn add_islands(world: &mut World) -> Result<MeshId> {
    let corners = [
        (0, 0),
        (0, 80),
        (80, 80),
        (80, 0),
        (82, 0),
        (82, 80),
        (100, 80),
        (100, 0),
    ];
    let islands = Triangles {
        vertices: &corners.map(|(x, z)| vec3(x as f32, 0.0, z as f32)),
        indices: &[0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
        areas: &[],
    };
    let mesh = world.add_mesh(&MeshDef::default(), islands)?;
    world.add_link(&LinkDef::new(mesh, vec3(79.5, 0.0, 42.0), vec3(82.5, 0.0, 42.0)))?;
    Ok(mesh)
}

fn add_scenery(world: &mut World, tree_count: u32) -> Result<()> {
    let colliders = world.colliders_mut();
    let heights: Vec<_> = (0..81).map(|index| roll(index, 1, 8) as f32 * 0.125).collect();
    let ground = colliders.add_heightfield(&HeightfieldDef {
        columns: 9,
        rows: 9,
        size: vec3(100.0, 0.25, 80.0),
        heights: &heights,
        solid_cells: &[],
    })?;
    let state = ColliderState {
        layer: GROUND_LAYER,
        ..ColliderState::default()
    };
    colliders.add(&ColliderDef {
        shape: Shape::Geometry(ground),
        state,
        ..ColliderDef::default()
    })?;

    for number in 0..tree_count {
        let tree = OwnerDef {
            tag: Tag::named("Fell"),
            capabilities: Capabilities::INTERACTABLE,
            carrier: None,
        };
        let (position, owner) = (any_point(number, 2), Some(colliders.add_owner(tree)?));
        colliders.add(&ColliderDef {
            position,
            owner,
            ..ColliderDef::default()
        })?;
    }
    Ok(())
}

impl Field {
    pub fn build(world: &mut World, horde: u32) -> Result<Self> {
        add_scenery(world, horde / ENEMIES_PER_TREE)?;
        let axe = Tool {
            range: 2.0,
            tag: Tag::named("Fell"),
            ..Tool::default()
        };
        let hand = InteractorDef {
            held: Some(axe),
            ..InteractorDef::default()
        };
        let mut field = Self {
            mesh: add_islands(world)?,
            player: world.add_nav_target(&NavTargetDef::at(player_point(0)))?,
            hand: world
                .interactors_mut()
                .add(&hand, &StandardRules::default().rules())?,
            enemies: Vec::new(),
            walls: Vec::new(),
            origin: Vec3::ZERO,
        };
        (0..horde).try_for_each(|number| field.spawn(world, number))?;
        Ok(field)
    }

    pub fn play(&mut self, world: &mut World, frame: u32) -> Result<()> {
        if frame == SHIFT_FRAME {
            world.shift_origin(SHIFT)?;
            self.origin = SHIFT;
        }
        let position = self.origin + player_point(frame);
        world.move_nav_targets(&[(self.player, position)])?;
        let (interactor, forward) = (self.hand, Vec3::X);
        world.interactors_mut().move_all(&[InteractorMove {
            interactor,
            position,
            forward,
        }])?;
        world.run_interactor(self.hand, &InteractRequest::PRESS)?;
        self.disturb(world, frame)?;

        world.tick(if frame % 100 == 99 { 0.25 } else { 1.0 / 32.0 })?;
        let decisions: Vec<_> = world
            .hosted_nav_enemies()
            .map(|enemy| (enemy.agent, stalk(&enemy)))
            .collect();
        world.decide(&decisions)
    }

    fn disturb(&mut self, world: &mut World, frame: u32) -> Result<()> {
        let point = self.origin + any_point(frame, 6);
        let victim = roll(frame, 8, self.enemies.len() as u32) as usize;
        match frame % 20 {
            0 => self.build_wall(world, point),
            3 => world.hurt_nav_enemy(self.enemies[victim], point, None),
            6 => world.knock_back(self.enemies[victim], vec3(2.0, 0.0, 1.0), 0.25),
            9 => world.stun_nav_enemy(self.enemies[victim], 1.0),
            12 => world.make_nav_noise(point, 10.0),
            15 => world.remove_agent(self.enemies.remove(victim)),
            18 => self.spawn(world, 10_000 + frame),
            _ => Ok(()),
        }
    }

    fn build_wall(&mut self, world: &mut World, point: Vec3) -> Result<()> {
        if self.walls.len() == WALL_COUNT {
            world.remove_obstacle(self.walls.remove(0))?;
        }
        self.walls
            .push(world.add_obstacle(&ObstacleDef::cuboid(point, vec3(0.5, 3.0, 12.0)))?);
        Ok(())
    }

    fn spawn(&mut self, world: &mut World, number: u32) -> Result<()> {
        let body = AgentDef {
            ground_layers: 1 << GROUND_LAYER,
            ..AgentDef::default()
        };
        let placement = AgentPlacement::on(self.mesh, self.origin + any_point(number, 4));
        let enemy = world.add_nav_enemy(&body, &enemy_def(number), placement)?;
        self.enemies.push(enemy);
        if number % 16 == 3 {
            world.set_hosted_states(enemy, 1 << NavState::Attacking as u32)?;
        }
        Ok(())
    }
}
