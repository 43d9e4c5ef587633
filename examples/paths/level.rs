//! A tile map or a navmesh that answers queries for paths.

use std::fmt::{self, Display};
use std::io::{BufRead, Write};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use foewise::World;
use foewise::glam::{IVec2, Vec3};
use foewise::grid::{CellArea, Pathfinder, StepRules, TileDef, TileMap, Traveller};
use foewise::navmesh::{AreaMask, Mesh, MeshDef, PathStatus, Scratch, Triangles};
use foewise_testkit::moving_ai::Map;
use foewise_testkit::obj;

/// How far from a navmesh the end of a path may be.
const SNAP_DISTANCE: f32 = 2.0;

pub enum Level {
    Tiles(Box<(TileMap, Pathfinder)>),
    Navmesh(Box<(World, Scratch)>),
}

impl Level {
    pub fn read(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("map") => Self::from_map(&Map::read(file)?),
            Some("obj") => Self::from_soup(&obj::read(file)?),
            _ => bail!(
                "{} is neither a Moving AI .map nor a navmesh .obj",
                file.display()
            ),
        }
    }

    fn from_map(map: &Map) -> Result<Self> {
        let tiles = map
            .open
            .iter()
            .map(|&open| if open { TileDef::FLOOR } else { TileDef::WALL });
        let area = CellArea::new(
            IVec2::ZERO,
            IVec2::new(map.width.try_into()?, map.height.try_into()?),
        );
        let map = TileMap::new(area, StepRules::default(), &tiles.collect::<Vec<_>>())?;
        Ok(Self::Tiles(Box::new((map, Pathfinder::default()))))
    }

    fn from_soup(soup: &obj::Soup) -> Result<Self> {
        let mut world = World::default();
        let triangles = Triangles {
            vertices: &soup.vertices,
            indices: &soup.indices,
            areas: &[],
        };
        world.add_mesh(&MeshDef::default(), triangles)?;
        Ok(Self::Navmesh(Box::new((world, Scratch::default()))))
    }

    /// Writes one line for each line of `queries` that is not blank.
    pub fn answer_all(&mut self, queries: impl BufRead, mut output: impl Write) -> Result<()> {
        let mut number = 0;
        for text in queries.lines() {
            let text = text.with_context(|| format!("cannot read line {} of the input", number + 1))?;
            // `lines` does not end a line at a lone carriage return.
            for line in text.split('\r') {
                number += 1;
                self.answer_line(line, &mut output)
                    .with_context(|| format!("line {number} of the input"))?;
            }
        }
        Ok(())
    }

    fn answer_line(&mut self, line: &str, output: &mut impl Write) -> Result<()> {
        let query = line.trim_start_matches('\u{feff}').trim();
        if query.is_empty() {
            return Ok(());
        }
        match self.answer(query)? {
            (PathStatus::Complete, length) => writeln!(output, "complete {length:.5}")?,
            (PathStatus::Partial, length) => writeln!(output, "partial {length:.5}")?,
            (PathStatus::None, _) => writeln!(output, "none 0")?,
        }
        Ok(())
    }

    fn answer(&mut self, query: &str) -> Result<(PathStatus, f64)> {
        match self {
            Self::Tiles(tiles) => {
                let (map, pathfinder) = &mut **tiles;
                let [sx, sy, gx, gy] = numbers(query, "four whole numbers, sx sy gx gy")?;
                let (start, goal) = (IVec2::new(sx, sy), IVec2::new(gx, gy));
                let length = pathfinder.find_path(map, start, goal, Traveller::default(), &mut Vec::new());
                Ok(length.map_or((PathStatus::None, 0.0), |length| (PathStatus::Complete, length)))
            }
            Self::Navmesh(navmesh) => {
                let (world, scratch) = &mut **navmesh;
                let [sx, sy, sz, gx, gy, gz] = numbers(query, "six numbers, sx sy sz gx gy gz")?;
                let ends = [Vec3::new(sx, sy, sz), Vec3::new(gx, gy, gz)];
                ensure!(
                    ends.iter().all(|end| end.is_finite()),
                    "\"{query}\" has a number that is not finite"
                );
                let path =
                    only_mesh(world).find_path(ends, SNAP_DISTANCE, AreaMask::ALL, scratch, &mut Vec::new());
                Ok((path.status, path.length.into()))
            }
        }
    }
}

impl Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tiles(tiles) => {
                let size = tiles.0.area().size;
                write!(formatter, "{} by {} tiles", size.x, size.y)
            }
            Self::Navmesh(navmesh) => {
                let mesh = only_mesh(&navmesh.0);
                write!(
                    formatter,
                    "polygons: {}, islands: {}",
                    mesh.polygon_count(),
                    mesh.island_count()
                )
            }
        }
    }
}

fn only_mesh(world: &World) -> &Mesh {
    let (_, mesh) = world.navmeshes().iter().next().expect("the level was imported");
    mesh
}

fn numbers<T: FromStr, const N: usize>(query: &str, expected: &str) -> Result<[T; N]> {
    let parsed: Option<Vec<T>> = query.split_whitespace().map(|word| word.parse().ok()).collect();
    let numbers = parsed.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| anyhow!("\"{query}\" is not {expected}"))
}
