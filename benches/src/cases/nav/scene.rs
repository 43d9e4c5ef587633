//! The inputs of the horde cases, and our side of them.

use anyhow::{Context, Result};
use foewise::crowd::{AgentDef, AgentPlacement, AgentStatus, NavTargetDef, NavTargetId};
use foewise::glam::Vec3;
use foewise::nav_enemy::NavEnemyDef;
use foewise::navmesh::{AreaMask, MeshDef, MeshId, ObstacleDef, Scratch, Triangles};
use foewise::{World, WorldDef};
use foewise_testkit::obj::{self, Soup};
use foewise_testkit::{Draws, data_path};

pub const TICK_SECONDS: f32 = 1.0 / 30.0;
/// Two crowds take turns of this many ticks, so that a change in the machine's speed falls on both.
pub const TURN: usize = 30;
const PLAYER_SPEED: f32 = 3.0;
const FAR: f32 = 10_000.0;

/// The area that agents may not enter, and one polygon in how many has it.
const WATER: u32 = 3;
const WATER_RARITY: usize = 20;
const OFF_WATER: AreaMask = AreaMask(!(1 << WATER));

/// The ground that a horde walks on.
#[derive(Default)]
pub struct Level {
    pub soup: Soup,
    /// The area of each triangle, or nothing.
    areas: Vec<u32>,
    /// The polygons that agents may not enter, as Detour numbers them.
    pub masked_polygons: Vec<u32>,
    obstacles: Vec<ObstacleDef>,
}

impl Level {
    pub fn plain(soup: Soup) -> Self {
        Self {
            soup,
            ..Self::default()
        }
    }

    pub fn public(name: &str) -> Result<Self> {
        Ok(Self::plain(obj::public(&format!("navmesh/{name}.obj"))?))
    }

    /// A public level, some of whose polygons are masked.
    pub fn with_water(name: &str, seed: u64) -> Result<Self> {
        let (vertices, polygons) = obj::read_polygons(&data_path(&format!("navmesh/{name}.polygons.obj"))?)?;
        let (mut level, mut draws) = (Self::default(), Draws::new(seed));
        level.soup.vertices = vertices;
        for (index, polygon) in (0..).zip(&polygons) {
            let is_water = draws.below(WATER_RARITY) == 0;
            level.masked_polygons.extend(is_water.then_some(index));
            for pair in polygon[1..].windows(2) {
                level.soup.indices.extend([polygon[0], pair[0], pair[1]]);
                level.areas.push(if is_water { WATER } else { 0 });
            }
        }
        Ok(level)
    }

    /// A public level with crates on it.
    pub fn with_crates(name: &str, count: usize, seed: u64) -> Result<Self> {
        let mut level = Self::public(name)?;
        // The same seed would put the crates on the enemies' starts.
        let places = level.soup.random_points(&mut Draws::new(!seed), count);
        let crate_at = |place| ObstacleDef::cuboid(place, Vec3::ONE);
        level.obstacles = places.into_iter().map(crate_at).collect();
        Ok(level)
    }

    fn agent_def(&self) -> AgentDef {
        let mask = if self.areas.is_empty() {
            AreaMask::ALL
        } else {
            OFF_WATER
        };
        AgentDef {
            area_mask: mask.0,
            ..AgentDef::default()
        }
    }

    fn world(&self, thread_count: u32, seed: u64) -> Result<(World, MeshId)> {
        let mut world = World::new(WorldDef { seed, thread_count })?;
        let triangles = Triangles {
            vertices: &self.soup.vertices,
            indices: &self.soup.indices,
            areas: &self.areas,
        };
        let mesh = world.add_mesh(&MeshDef::default(), triangles)?;
        world.add_obstacles(&self.obstacles, drop)?;
        Ok((world, mesh))
    }
}

/// A level, where the enemies start, and where the players are in each tick. With no players they wander.
pub struct Scene {
    pub level: Level,
    pub starts: Vec<Vec3>,
    pub players: Vec<Vec<Vec3>>,
}

impl Scene {
    /// Enemies spread over a public level, and one player who walks for `player_ticks`.
    pub fn spread(level: &str, count: usize, player_ticks: usize, seed: u64) -> Result<Self> {
        Self::on(Level::public(level)?, count, 1, player_ticks, seed)
    }

    /// Enemies and players, spread over the part of a level that can be walked from end to end.
    pub fn on(level: Level, count: usize, player_count: usize, ticks: usize, seed: u64) -> Result<Self> {
        const WAYPOINTS: usize = 20;
        let mut draws = Draws::new(seed);
        let (mut world, mesh_id) = level.world(1, seed)?;
        let probes = level.soup.random_points(&mut draws, 50);
        let (mesh, mask) = (
            world.navmeshes().get(mesh_id)?,
            AreaMask(level.agent_def().area_mask),
        );
        let locate = |point| mesh.nearest(point, 0.01, mask);
        let reach = |from, to| {
            let ends = locate(from).zip(locate(to));
            ends.is_some_and(|(from, to)| mesh.is_reachable(from, to, mask, &mut Scratch::default()))
        };
        let score = |&from: &Vec3| probes.iter().filter(|&&to| reach(from, to)).count();
        let hub = probes
            .iter()
            .copied()
            .max_by_key(score)
            .context("there are probes")?;
        let mut starts = level
            .soup
            .random_points(&mut draws, 3 * (count + player_count * WAYPOINTS));
        starts.retain(|&point| reach(hub, point));
        let waypoints = starts.split_off(count);
        let walker = AgentDef {
            speed: PLAYER_SPEED,
            avoidance: false,
            ..level.agent_def()
        };
        let tours = waypoints.chunks(WAYPOINTS).take(player_count);
        let players = walk(&mut world, mesh_id, &walker, tours, ticks)?;
        Ok(Self {
            level,
            starts,
            players,
        })
    }

    pub fn players_at(&self, tick: usize) -> &[Vec3] {
        self.players
            .get(tick)
            .or(self.players.last())
            .map_or(&[], Vec::as_slice)
    }
}

/// Where those who each walk from one waypoint of a tour to the next are in each tick.
fn walk<'a>(
    world: &mut World,
    mesh: MeshId,
    def: &AgentDef,
    tours: impl Iterator<Item = &'a [Vec3]>,
    ticks: usize,
) -> Result<Vec<Vec<Vec3>>> {
    let mut walkers = Vec::new();
    for tour in tours {
        walkers.push((
            world.add_agent(def, AgentPlacement::on(mesh, tour[0]))?,
            tour[1..].iter(),
        ));
    }
    let step = |_| {
        for (walker, waypoints) in &mut walkers {
            if matches!(
                world.agent_info(*walker)?.status,
                AgentStatus::Idle | AgentStatus::Arrived
            ) {
                world.set_destination(*walker, *waypoints.next().context("too few waypoints")?)?;
            }
        }
        world.tick(TICK_SECONDS)?;
        Ok(world.agent_poses().map(|pose| pose.position).collect())
    };
    (0..ticks).map(step).collect()
}

pub fn world_with(soup: &Soup, thread_count: u32, seed: u64) -> Result<(World, MeshId)> {
    Level::plain(soup.clone()).world(thread_count, seed)
}

/// Our enemies, with their state machines and avoidance on. All of them notice a player in the first tick.
pub struct Horde<'a> {
    pub world: World,
    scene: &'a Scene,
    /// The players, and where each is.
    players: Vec<(NavTargetId, Vec3)>,
    tick: usize,
}

impl<'a> Horde<'a> {
    pub fn new(scene: &'a Scene, thread_count: u32, seed: u64) -> Result<Self> {
        Self::with(scene, NavEnemyDef::default(), thread_count, seed)
    }

    pub fn with(scene: &'a Scene, mut def: NavEnemyDef, thread_count: u32, seed: u64) -> Result<Self> {
        let (mut world, mesh) = scene.level.world(thread_count, seed)?;
        if !scene.players.is_empty() {
            def.detect_distance = FAR;
        }
        let placements: Vec<_> = scene
            .starts
            .iter()
            .map(|&start| AgentPlacement::on(mesh, start))
            .collect();
        world.add_nav_enemies(&scene.level.agent_def(), &def, &placements, &mut Vec::new())?;
        // Wanderers keep a lookout too, for a player who is too far away to be noticed.
        let far_away = NavTargetDef::at(Vec3::splat(FAR));
        let add_player = |_| Ok((world.add_nav_target(&far_away)?, far_away.position));
        let players = (0..scene.players_at(0).len().max(1))
            .map(add_player)
            .collect::<Result<_>>()?;
        Ok(Self {
            world,
            scene,
            players,
            tick: 0,
        })
    }

    pub fn tick(&mut self) -> Result<usize> {
        for (player, &position) in self.players.iter_mut().zip(self.scene.players_at(self.tick)) {
            player.1 = position;
        }
        self.world.move_nav_targets(&self.players)?;
        self.tick += 1;
        self.world.tick(TICK_SECONDS)?;
        Ok(self.world.drain_nav_events().count())
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.world.agent_poses().map(|pose| pose.position).collect()
    }
}
