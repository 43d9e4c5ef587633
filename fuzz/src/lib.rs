//! Geometry for the fuzzer to draw, weighted towards what breaks geometry code.

use foewise::glam::Vec3;
use libfuzzer_sys::arbitrary::{self, Arbitrary};

const LATTICE_STEP: f32 = 0.5;
/// So many values of a byte share each line of the lattice, which makes points coincide more often.
const VALUES_PER_STEP: i8 = 8;
/// Nudges reach a few centimetres, which spans the distances at which vertices are welded.
const NUDGE_STEP: f32 = 0.0003;

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Point {
    /// Such points are often coincident, collinear or coplanar.
    OnLattice([i8; 3]),
    NearLattice([i8; 3], [i8; 3]),
    OnFloor([i8; 2]),
    Anywhere([f32; 3]),
}

impl Point {
    pub fn position(self) -> Vec3 {
        let lattice = |steps: [i8; 3]| {
            Vec3::from_array(steps.map(|step| f32::from(step / VALUES_PER_STEP))) * LATTICE_STEP
        };
        match self {
            Self::OnLattice(steps) => lattice(steps),
            Self::NearLattice(steps, nudge) => {
                lattice(steps) + Vec3::from_array(nudge.map(f32::from)) * NUDGE_STEP
            }
            Self::OnFloor([x, z]) => lattice([x, 0, z]),
            Self::Anywhere(coordinates) => Vec3::from_array(coordinates),
        }
    }
}

#[derive(Arbitrary, Debug)]
pub struct Soup {
    points: Vec<Point>,
    triangles: Vec<[u8; 3]>,
}

impl Soup {
    pub fn vertices(&self) -> Vec<Vec3> {
        self.points.iter().map(|point| point.position()).collect()
    }

    /// Indices are in range, but for the highest byte.
    pub fn indices(&self) -> Vec<u32> {
        let vertex_count = self.points.len().max(1) as u32;
        let index = |&byte: &u8| {
            if byte == u8::MAX {
                u32::MAX
            } else {
                u32::from(byte) % vertex_count
            }
        };
        self.triangles.as_flattened().iter().map(index).collect()
    }
}
