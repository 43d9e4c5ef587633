//! First imports of about 900,000 triangles, and changes to one tile of a large level.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;
use foewise::World;
use foewise::glam::{Vec3, vec3};
use foewise::navmesh::{MeshBuilder, MeshDef, Triangles};
use foewise_testkit::obj;

use crate::report::{Report, duration};
use crate::timing::once;

const TRIANGLES: usize = 900_000;

pub fn mesh_import(_seed: u64, report: &mut Report) -> Result<()> {
    note_imports(report)?;
    note_changes(report)
}

fn note_imports(report: &mut Report) -> Result<()> {
    let layouts = [
        ("a plain", field(|_, _| Some(0.0))),
        ("hills", field(|x, z| Some((x % 7 + z % 11) as f32 * 0.3))),
        (
            "a field with holes",
            field(|x, z| ((x * 7 + z * z) % 5 != 0).then_some(0.0)),
        ),
        ("copies of Aurora", copies("navmesh/aurora.obj")?),
    ];
    for (name, vertices) in layouts {
        let indices: Vec<u32> = (0..vertices.len() as u32).collect();
        let triangles = Triangles {
            vertices: &vertices,
            indices: &indices,
            areas: &[],
        };
        let mut world = World::default();
        let time = once(|| world.add_mesh(&MeshDef::default(), triangles));
        anyhow::ensure!(world.navmeshes().iter().count() == 1, "{name} was refused");
        report.note(format_args!(
            "import of {} triangles, {name}: {}",
            indices.len() / 3,
            duration(time)
        ));
    }
    Ok(())
}

/// One tile of a field with holes changes.
fn note_changes(report: &mut Report) -> Result<()> {
    const TILE_SIDE: f32 = 32.0;
    let whole = field(|x, z| ((x * 7 + z * z) % 5 != 0).then_some(0.0));
    for side in [160.0, 500.0, 1400.0] {
        let mut tiles = BTreeMap::<u64, Vec<Vec3>>::new();
        for triangle in whole.chunks(3).filter(|corners| corners[0].max_element() < side) {
            let tile = (triangle[0] / TILE_SIDE).as_u64vec3();
            tiles.entry(tile.x << 32 | tile.z).or_default().extend(triangle);
        }
        let (mut world, mut builder) = (World::default(), MeshBuilder::new(&MeshDef::default())?);
        let started = Instant::now();
        for (&key, vertices) in &tiles {
            set_tile(&mut builder, key, vertices)?;
        }
        let mesh = world.add_built_mesh(&mut builder, Vec3::ZERO)?;
        let first = started.elapsed();

        let mut changes = Vec::new();
        for (&key, vertices) in tiles.iter().take(5) {
            let started = Instant::now();
            set_tile(&mut builder, key, &vertices[6..])?;
            world.replace_built_mesh(mesh, &mut builder, Vec3::ZERO)?;
            changes.push(started.elapsed());
        }
        changes.sort();
        report.note(format_args!(
            "{} polygons in {} tiles: the first build takes {first:.1?}, and one after a change of a tile {:.1?}",
            world.navmeshes().get(mesh)?.polygon_count(),
            tiles.len(),
            changes[changes.len() / 2]
        ));
    }
    Ok(())
}

fn set_tile(builder: &mut MeshBuilder, key: u64, vertices: &[Vec3]) -> Result<()> {
    let indices: Vec<u32> = (0..vertices.len() as u32).collect();
    let triangles = Triangles {
        vertices,
        indices: &indices,
        areas: &[],
    };
    Ok(builder.set_tile(key, triangles, &[])?)
}

/// Squares of 2 m, wherever `height` gives their first corner one.
fn field(height: impl Fn(u32, u32) -> Option<f32>) -> Vec<Vec3> {
    const SIDE: u32 = 700;
    let corner = |x: u32, z: u32| vec3(2.0 * x as f32, height(x, z).unwrap_or(0.0), 2.0 * z as f32);
    (0..)
        .map(|square| (square % SIDE, square / SIDE))
        .filter(|&(x, z)| height(x, z).is_some())
        .flat_map(|(x, z)| {
            [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(dx, dz)| corner(x + dx, z + dz))
        })
        .take(3 * TRIANGLES)
        .collect()
}

fn copies(file: &str) -> Result<Vec<Vec3>> {
    const ACROSS: usize = 5;
    let level: Vec<Vec3> = obj::public(file)?.triangles().flatten().collect();
    let reach = level
        .iter()
        .fold(Vec3::ZERO, |reach, corner| reach.max(corner.abs()));
    let place = |copy: usize| 2.0 * reach.ceil() * vec3((copy % ACROSS) as f32, 0.0, (copy / ACROSS) as f32);
    let all = (0..).flat_map(|copy| level.iter().map(move |&corner| corner + place(copy)));
    Ok(all.take(3 * TRIANGLES).collect())
}
