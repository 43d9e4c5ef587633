//! Nearest points and paths beside Detour, which gets the same levels as merged polygons.

pub mod detour;
mod edits;
mod large;
mod rebake;

use std::hint::black_box;

use anyhow::{Result, ensure};
use foewise::World;
use foewise::glam::{Quat, Vec3, Vec3Swizzles, vec3};
use foewise::navmesh::{
    AreaMask, Mesh, MeshDef, MeshId, ObstacleDef, PathCorner, PathStatus, Scratch, Triangles,
};
use foewise_testkit::Draws;
use foewise_testkit::obj::{self, Soup};

use self::detour::DetourMesh;
use super::Case;
use crate::report::{Report, duration};
use crate::timing::{compare, median, once};

pub const CASES: &[Case] = &[
    Case {
        name: "locate",
        peer: "detour",
        goal: 8.0,
        needs_data: true,
        run: locate,
    },
    Case {
        name: "mesh_path",
        peer: "detour",
        goal: 5.0,
        needs_data: true,
        run: mesh_path,
    },
    Case {
        name: "mesh_path_edits",
        peer: "detour",
        goal: 4.0,
        needs_data: true,
        run: edits::mesh_path_edits,
    },
    Case {
        name: "mesh_import",
        peer: "",
        goal: 0.0,
        needs_data: true,
        run: large::mesh_import,
    },
];

const LEVELS: [&str; 3] = ["dungeon", "iron_harvest", "aurora"];
const EXTENT: f32 = 2.0;
const POINTS: usize = 10_000;
const PAIRS: usize = 500;
/// The obstacles that are added to each level in turn, and their size.
const OBSTACLES: [(&str, Vec3); 2] = [
    ("crates of 1.5 m", vec3(1.5, 2.0, 1.5)),
    ("walls of 10 m", vec3(10.0, 2.0, 0.3)),
];

struct Level {
    soup: Soup,
    world: World,
    id: MeshId,
    detour: DetourMesh,
    mask: AreaMask,
}

impl Level {
    fn load(name: &str) -> Result<Self> {
        let soup = obj::public(&format!("navmesh/{name}.obj"))?;
        let mut world = World::default();
        Ok(Self {
            id: import(&mut world, &soup)?,
            soup,
            world,
            detour: DetourMesh::public(name)?,
            mask: AreaMask::ALL,
        })
    }

    fn import_time(&self) -> f64 {
        median(
            (0..3)
                .map(|_| once(|| import(&mut World::default(), &self.soup)))
                .collect(),
        )
    }

    fn mesh(&self) -> Result<&Mesh> {
        Ok(self.world.navmeshes().get(self.id)?)
    }

    /// The cost of walking along corners, from the areas under points a step apart.
    fn cost_along(&self, corners: &[Vec3]) -> Result<f32> {
        const STEP: f32 = 0.5;
        let (mesh, mut cost) = (self.mesh()?, 0.0);
        for (&from, &to) in corners.iter().zip(&corners[1..]) {
            let length = from.xz().distance(to.xz());
            let steps = (length / STEP).ceil();
            for step in 0..steps as u32 {
                let ground = mesh.snap(from.lerp(to, (step as f32 + 0.5) / steps), EXTENT, AreaMask::ALL);
                cost += length / steps * mesh.area_cost(ground.map_or(0, |ground| mesh.area(ground)))?;
            }
        }
        Ok(cost)
    }

    fn paths(&self) -> Result<Paths<'_>> {
        Ok(Paths {
            mesh: self.mesh()?,
            mask: self.mask,
            scratch: Scratch::default(),
            corners: Vec::new(),
        })
    }
}

fn import(world: &mut World, soup: &Soup) -> foewise::Result<MeshId> {
    let triangles = Triangles {
        vertices: &soup.vertices,
        indices: &soup.indices,
        areas: &[],
    };
    world.add_mesh(&MeshDef::default(), triangles)
}

struct Paths<'a> {
    mesh: &'a Mesh,
    mask: AreaMask,
    scratch: Scratch,
    corners: Vec<PathCorner>,
}

impl Paths<'_> {
    /// Does what the Detour driver does: locates both ends, and finds the corners and their length.
    fn length(&mut self, start: Vec3, goal: Vec3) -> Option<f32> {
        let path = self.mesh.find_path(
            [start, goal],
            EXTENT,
            self.mask,
            &mut self.scratch,
            &mut self.corners,
        );
        (path.status == PathStatus::Complete).then_some(path.length)
    }
}

/// Points of the mesh, moved by up to half a metre along each axis, so that some lie off it.
fn locate(seed: u64, report: &mut Report) -> Result<()> {
    for name in LEVELS {
        let (level, mut draws) = (Level::load(name)?, Draws::new(seed));
        let mut points = level.soup.random_points(&mut draws, POINTS);
        points
            .iter_mut()
            .for_each(|point| *point += draws.point(Vec3::splat(-0.5), Vec3::splat(0.5)));
        let mesh = level.world.navmeshes().get(level.id)?;
        let ours = |point| {
            mesh.nearest_within(point, EXTENT, EXTENT, AreaMask::ALL)
                .map(|found| found.point)
        };
        let agrees = |point: &&Vec3| {
            let both = ours(**point).zip(level.detour.nearest(**point));
            both.is_some_and(|(ours, theirs)| ours.xz().distance(theirs.xz()) < 0.02)
        };
        // On slopes and stairs, the two weigh height differently.
        let agreeing = points.iter().filter(agrees).count() as f32 / POINTS as f32;
        ensure!(
            agreeing > 0.98,
            "{name}: only {agreeing} of the nearest points agree"
        );

        let times = compare(
            POINTS,
            || points.iter().for_each(|&point| _ = black_box(ours(point))),
            || {
                points
                    .iter()
                    .for_each(|&point| _ = black_box(level.detour.nearest(point)))
            },
        );
        report.row(name, times);
        report.note(format_args!(
            "{:.2}% of the answers agree within 2 cm",
            agreeing * 100.0
        ));
    }
    Ok(())
}

fn mesh_path(seed: u64, report: &mut Report) -> Result<()> {
    for name in LEVELS {
        let (mut level, mut draws) = (Level::load(name)?, Draws::new(seed));
        race_paths(name, &level, PAIRS, &mut draws, report)?;
        // The dungeon has no known optima, and is too small for many obstacles.
        let is_large = name != "dungeon";
        if is_large {
            note_quality(name, &level, report)?;
        }
        report.note(format_args!("import: {}", duration(level.import_time())));
        note_obstacles(&mut level, if is_large { 200 } else { 20 }, &mut draws, report)?;
    }
    Ok(())
}

/// Uses connected pairs only: Detour searches a whole island to learn that a goal is not on it.
fn race_paths(name: &str, level: &Level, count: usize, draws: &mut Draws, report: &mut Report) -> Result<()> {
    let (mut paths, mut pairs, mut ratios) = (level.paths()?, Vec::new(), 0.0);
    // The two sides treat an end in a masked area or under an obstacle differently.
    let is_open = |end| {
        paths
            .mesh
            .nearest_within(end, 0.001, EXTENT, level.mask)
            .is_some()
    };
    let mut points = level.soup.random_points(draws, 20 * count);
    points.retain(|&point| is_open(point));
    for &[start, goal] in points.as_chunks().0 {
        let Some(theirs) = level.detour.corners(start, goal) else {
            continue;
        };
        ensure!(
            paths.length(start, goal).is_some(),
            "{name}: only Detour found a path from {start} to {goal}"
        );
        let ours: Vec<_> = paths.corners.iter().map(|corner| corner.location.point).collect();
        ratios += level.cost_along(&ours)? / level.cost_along(&theirs)?;
        pairs.push((start, goal));
        if pairs.len() == count {
            break;
        }
    }
    let ratio = ratios / pairs.len() as f32;
    ensure!(
        (0.9..=1.001).contains(&ratio),
        "{name}: our paths cost {ratio} times as much as Detour's"
    );
    let times = compare(
        pairs.len(),
        || {
            pairs
                .iter()
                .filter_map(|&(start, goal)| paths.length(start, goal))
                .sum::<f32>()
        },
        || {
            pairs
                .iter()
                .filter_map(|&(start, goal)| level.detour.path(start, goal))
                .sum::<f32>()
        },
    );
    report.row(name, times);
    report.note(format_args!(
        "paths cost {:.2}% less than Detour's",
        (1.0 - ratio) * 100.0
    ));
    Ok(())
}

fn note_quality(name: &str, level: &Level, report: &Report) -> Result<()> {
    let (optima, mut paths) = (
        obj::known_paths(&format!("navmesh/{name}.optimal"))?,
        level.paths()?,
    );
    let excess = |known: &obj::KnownPath| {
        paths
            .length(known.start, known.goal)
            .map_or(f32::INFINITY, |length| (length / known.length - 1.0) * 100.0)
    };
    let excesses: Vec<_> = optima.iter().map(excess).collect();
    let mean = excesses.iter().sum::<f32>() / excesses.len() as f32;
    let worst = excesses.into_iter().fold(0.0, f32::max);
    report.note(format_args!(
        "over the optimum: {mean:.2}% on average, {worst:.1}% at worst"
    ));
    Ok(())
}

fn scattered_boxes(soup: &Soup, count: usize, size: Vec3, draws: &mut Draws) -> Vec<ObstacleDef> {
    let bases = soup.random_points(draws, count);
    let turned = |base| ObstacleDef {
        rotation: Quat::from_rotation_y(draws.between(0.0, std::f32::consts::PI)),
        ..ObstacleDef::cuboid(base + Vec3::Y, size)
    };
    bases.into_iter().map(turned).collect()
}

/// These are not races, as Detour cuts obstacles only by baking tiles again.
fn note_obstacles(level: &mut Level, count: usize, draws: &mut Draws, report: &Report) -> Result<()> {
    for (kind, size) in OBSTACLES {
        let (mut times, mut ids) = (Vec::new(), Vec::new());
        for obstacle in scattered_boxes(&level.soup, count, size, draws) {
            let mut added = None;
            times.push(once(|| added = Some(level.world.add_obstacle(&obstacle))));
            ids.extend(added.transpose()?);
        }
        let worst = duration(times.iter().copied().fold(0.0, f64::max));
        report.note(format_args!(
            "{count} {kind}: adding one takes {}, at worst {worst}; a path among them {}",
            duration(median(times)),
            duration(time_of_a_path(level, draws)?)
        ));
        level.world.remove_obstacles(&ids)?;
    }
    Ok(())
}

/// Between any two points, whether or not a complete path joins them.
fn time_of_a_path(level: &Level, draws: &mut Draws) -> Result<f64> {
    let (mut paths, points) = (level.paths()?, level.soup.random_points(draws, 2 * PAIRS));
    let mut find_all = || {
        points
            .chunks(2)
            .filter_map(|ends| paths.length(ends[0], ends[1]))
            .sum::<f32>()
    };
    Ok(median((0..3).map(|_| once(&mut find_all)).collect()) / PAIRS as f64)
}
