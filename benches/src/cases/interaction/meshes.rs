//! Generated meshes for the levels' colliders.

use std::f32::consts::TAU;

use foewise::glam::{Quat, Vec3, vec3};
use foewise_testkit::Draws;

pub struct Mesh {
    pub vertices: Vec<Vec3>,
    /// Empty for a convex mesh.
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn is_convex(&self) -> bool {
        self.indices.is_empty()
    }

    /// A convex hull of 24 corners, about 1 m across.
    pub fn rock(draws: &mut Draws) -> Self {
        let radii = draws.point(Vec3::splat(0.3), Vec3::splat(0.7));
        Self {
            vertices: (0..24).map(|_| draws.rotation() * Vec3::X * radii).collect(),
            indices: Vec::new(),
        }
    }

    /// A lumpy ring of 256 triangles, about 1.3 m across.
    pub fn ring(draws: &mut Draws) -> Self {
        const ROUND_THE_RING: u32 = 16;
        const ROUND_THE_TUBE: u32 = 8;
        let radius = draws.between(0.35, 0.55);
        let points: Vec<_> = (0..ROUND_THE_RING * ROUND_THE_TUBE)
            .map(|index| {
                let [along, round] = [index / ROUND_THE_TUBE, index % ROUND_THE_TUBE];
                let outwards = Quat::from_rotation_z(TAU * round as f32 / ROUND_THE_TUBE as f32) * Vec3::X;
                let turn = Quat::from_rotation_y(TAU * along as f32 / ROUND_THE_RING as f32);
                turn * (Vec3::X * radius + outwards * draws.between(0.15, 0.22))
            })
            .collect();
        Self::sheet(ROUND_THE_RING, ROUND_THE_TUBE, |along, round| {
            points[(along % ROUND_THE_RING * ROUND_THE_TUBE + round % ROUND_THE_TUBE) as usize]
        })
    }

    /// Bumpy ground round the origin, in squares of 2 m.
    pub fn ground(draws: &mut Draws, half_side: f32) -> Self {
        let cells = half_side.ceil() as u32;
        Self::sheet(cells, cells, |x, z| {
            let height = draws.between(-0.2, 0.1);
            vec3(2.0 * x as f32 - half_side, height, 2.0 * z as f32 - half_side)
        })
    }

    fn sheet(rows: u32, columns: u32, mut corner: impl FnMut(u32, u32) -> Vec3) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for row in 0..=rows {
            for column in 0..=columns {
                let here = vertices.len() as u32;
                vertices.push(corner(row, column));
                if row < rows && column < columns {
                    let next_row = here + columns + 1;
                    indices.extend([here, here + 1, next_row + 1, here, next_row + 1, next_row]);
                }
            }
        }
        Self { vertices, indices }
    }
}
