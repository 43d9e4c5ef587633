//! Triangle meshes: read from OBJ files, or made from rectangles.

use std::path::Path;

use anyhow::{Context, Result};
use glam::Vec3;

use crate::obj_faces::{self, Face};
use crate::{Draws, data_path, read_text};

/// Triangles, as Unity exports a navmesh.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    /// The corners, which may repeat.
    pub vertices: Vec<Vec3>,
    /// Three indices of vertices for each triangle.
    pub indices: Vec<u32>,
}

/// Reads every face of an OBJ file, as triangles.
pub fn read(path: &Path) -> Result<Soup> {
    let (vertices, faces) = read_faces(path)?;
    let mut indices = Vec::new();
    for face in faces {
        face.triangulate(&vertices, &mut indices)
            .with_context(|| refusal(path))?;
    }
    Ok(Soup { vertices, indices })
}

/// Reads an OBJ file of the public data, such as `navmesh/dungeon.obj`.
pub fn public(relative: &str) -> Result<Soup> {
    read(&data_path(relative)?)
}

/// Reads the vertices and the faces of an OBJ file, keeping each face whole.
pub fn read_polygons(path: &Path) -> Result<(Vec<Vec3>, Vec<Vec<u32>>)> {
    let (vertices, faces) = read_faces(path)?;
    Ok((vertices, faces.into_iter().map(|face| face.corners).collect()))
}

fn read_faces(path: &Path) -> Result<(Vec<Vec3>, Vec<Face>)> {
    obj_faces::parse(&read_text(path)?).with_context(|| refusal(path))
}

fn refusal(path: &Path) -> String {
    format!("cannot read {} as OBJ", path.display())
}

/// A start, a goal, and the length of a path between them.
#[derive(Clone, Copy, Debug)]
pub struct KnownPath {
    /// Where the path starts.
    pub start: Vec3,
    /// Where it ends.
    pub goal: Vec3,
    /// Its length in XZ.
    pub length: f32,
}

/// Reads a file of the public data whose rows are `sx sy sz gx gy gz length`.
pub fn known_paths(relative: &str) -> Result<Vec<KnownPath>> {
    let text = read_text(&data_path(relative)?)?;
    let numbers: Vec<f32> = text
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let paths = numbers.chunks_exact(7).map(|row| KnownPath {
        start: Vec3::from_slice(row),
        goal: Vec3::from_slice(&row[3..]),
        length: row[6],
    });
    Ok(paths.collect())
}

impl Soup {
    /// Rectangles `[min_x, min_z, max_x, max_z]` at height zero. Those that share part of a side are joined.
    pub fn floors(rectangles: &[[f32; 4]]) -> Self {
        let mut soup = Self::default();
        for &rectangle in rectangles {
            soup.add_floor(rectangle, 0.0);
        }
        soup
    }

    /// One rectangle, centred on the origin.
    pub fn room(width: f32, depth: f32) -> Self {
        Self::floors(&[[-width / 2.0, -depth / 2.0, width / 2.0, depth / 2.0]])
    }

    /// Two square rooms either side of a wall from x = -0.5 to 0.5, with a door at the origin.
    ///
    /// A navmesh holds agents' centres, so `door_width` is the real door's less an agent's diameter.
    pub fn rooms_with_door(size: f32, door_width: f32) -> Self {
        Self::floors(&[
            [-0.5 - size, -size / 2.0, -0.5, size / 2.0],
            [-0.5, -door_width / 2.0, 0.5, door_width / 2.0],
            [0.5, -size / 2.0, 0.5 + size, size / 2.0],
        ])
    }

    /// Adds a level rectangle.
    pub fn add_floor(&mut self, [min_x, min_z, max_x, max_z]: [f32; 4], height: f32) {
        let corners = [(min_x, min_z), (min_x, max_z), (max_x, max_z), (max_x, min_z)];
        self.add_quad(corners.map(|(x, z)| Vec3::new(x, height, z)));
    }

    /// Adds two triangles, given the corners in order round their outline.
    pub fn add_quad(&mut self, corners: [Vec3; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles
            .iter()
            .map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }

    /// Points spread evenly over the surface.
    pub fn random_points(&self, draws: &mut Draws, count: usize) -> Vec<Vec3> {
        let mut total = 0.0;
        let mut running = Vec::new();
        for [a, b, c] in self.triangles() {
            total += (b - a).cross(c - a).length();
            running.push((total, [a, b, c]));
        }
        let mut draw = || {
            let share = draws.between(0.0, total);
            let (_, [a, b, c]) = running[running.partition_point(|&(sum, _)| sum < share)];
            let (outward, across) = (draws.between(0.0, 1.0).sqrt(), draws.between(0.0, 1.0));
            a.lerp(b.lerp(c, across), outward)
        };
        (0..count).map(|_| draw()).collect()
    }
}
