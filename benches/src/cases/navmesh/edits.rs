//! Paths with area costs, a mask, links and obstacles. Detour gets the same ground.

use anyhow::Result;
use foewise::World;
use foewise::glam::{Vec3, Vec3Swizzles};
use foewise::navmesh::{AreaMask, LinkDef, MeshDef, Triangles};
use foewise_testkit::Draws;
use foewise_testkit::obj::{self, Soup};

use super::detour::{DetourMesh, Polygons};
use super::{Level, OBSTACLES, race_paths, rebake, scattered_boxes, time_of_a_path};
use crate::report::{Report, duration};

const LEVELS: [&str; 2] = ["iron_harvest", "aurora"];
const PAIRS: usize = 200;
/// How many links or obstacles a level gets.
const EDITS: usize = 200;
const SETTLING_TICKS: u32 = 20;
const LINK_LENGTH: f32 = 3.0;
/// One patch in ten is of this area, which stands for roads or for water.
const PATCH_AREA: u8 = 3;
const PATCHES_ACROSS: f32 = 30.0;

pub fn mesh_path_edits(seed: u64, report: &mut Report) -> Result<()> {
    for name in LEVELS {
        let (plain, draws) = (Polygons::public(name)?, &mut Draws::new(seed));
        let (patched, soup) = (
            with_patches(&plain, draws),
            obj::public(&format!("navmesh/{name}.obj"))?,
        );
        let race = |edit: &str, level: &Level, draws: &mut Draws, report: &mut Report| {
            race_paths(&format!("{name}, {edit}"), level, PAIRS, draws, report)
        };

        let mut roads = level_of(&patched, &soup)?;
        roads.world.set_area_cost(roads.id, 0, 2.0)?;
        roads.detour.set_area_cost(0, 2.0);
        race("roads at half the cost", &roads, draws, report)?;

        let mut wetland = level_of(&patched, &soup)?;
        wetland.mask = AreaMask(!(1 << PATCH_AREA));
        wetland.detour.set_mask(wetland.mask);
        race("water masked out", &wetland, draws, report)?;

        let mut linked = level_of(&plain, &soup)?;
        let links = add_links(&mut linked, draws)?;
        linked.detour = DetourMesh::with_links(&plain, &links)?;
        race(&format!("{EDITS} links"), &linked, draws, report)?;

        for (kind, size) in OBSTACLES {
            let (mut cluttered, boxes) = (
                level_of(&plain, &soup)?,
                scattered_boxes(&soup, EDITS, size, draws),
            );
            cluttered.world.add_obstacles(&boxes, drop)?;
            let at_once = time_of_a_path(&cluttered, draws)?;
            // Landmarks learn of obstacles once those have stood still for a moment.
            (0..SETTLING_TICKS).try_for_each(|_| cluttered.world.tick(0.1))?;
            let baked = rebake::with_boxes(&plain, &boxes, cluttered.mesh()?)?;
            cluttered.detour = DetourMesh::with_links(&baked, &[])?;
            race(&format!("{EDITS} {kind}"), &cluttered, draws, report)?;
            report.note(format_args!(
                "before the mesh has settled, between any two points: {}",
                duration(at_once)
            ));
        }
    }
    Ok(())
}

fn level_of(polygons: &Polygons, soup: &Soup) -> Result<Level> {
    let (mut indices, mut areas) = (Vec::new(), Vec::new());
    for (polygon, corners) in polygons.corners.iter().enumerate() {
        for pair in corners[1..].windows(2) {
            indices.extend([corners[0], pair[0], pair[1]]);
            areas.push(polygons.areas.get(polygon).map_or(0, |&area| area.into()));
        }
    }
    let mut world = World::default();
    let triangles = Triangles {
        vertices: &polygons.vertices,
        indices: &indices,
        areas: &areas,
    };
    Ok(Level {
        id: world.add_mesh(&MeshDef::default(), triangles)?,
        world,
        soup: soup.clone(),
        detour: DetourMesh::with_links(polygons, &[])?,
        mask: AreaMask::ALL,
    })
}

/// Lays a grid over the level, and gives each polygon the area of the square that holds its middle.
fn with_patches(plain: &Polygons, draws: &mut Draws) -> Polygons {
    let points = || plain.vertices.iter().copied();
    let (min, max) = (
        points().fold(Vec3::MAX, Vec3::min),
        points().fold(Vec3::MIN, Vec3::max),
    );
    let (side, columns) = (
        (max - min).max_element() / PATCHES_ACROSS,
        PATCHES_ACROSS as usize + 1,
    );
    let patches =
        Vec::from_iter((0..columns * columns).map(|_| if draws.below(10) == 0 { PATCH_AREA } else { 0 }));
    let area = |corners: &Vec<u32>| {
        let sum: Vec3 = corners
            .iter()
            .map(|&corner| plain.vertices[corner as usize])
            .sum();
        let square = ((sum / corners.len() as f32 - min) / side).xz().as_uvec2();
        patches[square.y as usize * columns + square.x as usize]
    };
    Polygons {
        areas: plain.corners.iter().map(area).collect(),
        ..plain.clone()
    }
}

/// Links between random points of the ground. Some cross walls, and some join islands.
fn add_links(level: &mut Level, draws: &mut Draws) -> Result<Vec<[Vec3; 2]>> {
    let mesh = level.mesh()?;
    let starts = level.soup.random_points(draws, 10 * EDITS).into_iter();
    let links = starts.map(|start| [start, start + LINK_LENGTH * Vec3::X]);
    let lands = |[_, end]: &[Vec3; 2]| mesh.nearest(*end, 0.001, AreaMask::ALL).is_some();
    let links: Vec<_> = links.filter(lands).take(EDITS).collect();
    for &[start, end] in &links {
        level.world.add_link(&LinkDef::new(level.id, start, end))?;
    }
    Ok(links)
}
