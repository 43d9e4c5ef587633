//! A grid of heights, whose triangles are made as they are needed.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use wide::f32x4;

use super::Aabb;
use crate::limits::{MAX_COORDINATE, MAX_HEIGHTFIELD_SIDE};
use crate::spatial::shapes::simd::{LANES, Vec3x4};
use crate::{Error, Result, check};

/// Each leaf of the BVH is a square patch of this many cells a side, which keeps the BVH as small as the
/// heights. A row of a patch is one SIMD batch.
pub(super) const PATCH_SIDE: usize = LANES;

/// The least width and length, in metres.
const LEAST_SIDE: f32 = 1.0e-3;

/// Terrain, as Unity's `TerrainData` gives it. The terrain extends from its origin to `size`.
#[derive(Clone, Copy, Debug)]
pub struct HeightfieldDef<'a> {
    /// The number of samples along X, at least 2.
    pub columns: u32,
    /// The number of samples along Z, at least 2.
    pub rows: u32,
    /// The height of each sample, row after row, as a fraction of `size.y`.
    pub heights: &'a [f32],
    /// One byte for each cell between the samples, row after row, where zero makes a hole. Empty if there are
    /// no holes.
    pub solid_cells: &'a [u8],
    /// The terrain's width, the height of a sample of 1, and the terrain's length, in metres.
    pub size: Vec3,
}

pub(super) struct Heightfield {
    /// The number of cells along X and along Z.
    cells: (usize, usize),
    spacing: Vec2,
    heights: Vec<f32>,
    solid_cells: Vec<u8>,
}

impl Heightfield {
    pub fn new(def: &HeightfieldDef) -> Result<Self> {
        check::within("columns", def.columns, 2..=MAX_HEIGHTFIELD_SIDE)?;
        check::within("rows", def.rows, 2..=MAX_HEIGHTFIELD_SIDE)?;
        check::within("size.x", def.size.x, LEAST_SIDE..=MAX_COORDINATE)?;
        check::within("size.y", def.size.y, 0.0..=MAX_COORDINATE)?;
        check::within("size.z", def.size.z, LEAST_SIDE..=MAX_COORDINATE)?;
        let cells = (def.columns as usize - 1, def.rows as usize - 1);
        check_length(
            "the length of heights",
            def.heights.len(),
            (cells.0 + 1) * (cells.1 + 1),
        )?;
        if !def.solid_cells.is_empty() {
            check_length(
                "the length of solid_cells",
                def.solid_cells.len(),
                cells.0 * cells.1,
            )?;
        }
        check::each("heights", def.heights, |height| {
            check::within(
                "the height in metres",
                height * def.size.y,
                -MAX_COORDINATE..=MAX_COORDINATE,
            )
        })?;
        Ok(Self {
            cells,
            spacing: def.size.xz() / Vec2::new(cells.0 as f32, cells.1 as f32),
            heights: def.heights.iter().map(|height| height * def.size.y).collect(),
            solid_cells: def.solid_cells.to_vec(),
        })
    }

    /// The bounding box of each patch, in the order of the patches' numbers.
    pub fn patch_bounds(&self) -> impl Iterator<Item = Aabb> {
        let count = self.cells.0.div_ceil(PATCH_SIDE) * self.cells.1.div_ceil(PATCH_SIDE);
        (0..count).map(|patch| self.bounds_of(patch))
    }

    fn bounds_of(&self, patch: usize) -> Aabb {
        let (columns, rows) = self.span_of(patch);
        let (mut lowest, mut highest) = (f32::INFINITY, f32::NEG_INFINITY);
        for z in rows.start..=rows.end {
            for &height in &self.heights[z * (self.cells.0 + 1)..][columns.start..=columns.end] {
                // Unlike `f32::min` and `max`, these choose between zeros alike on every platform.
                lowest = if lowest < height { lowest } else { height };
                highest = if highest > height { highest } else { height };
            }
        }
        Aabb {
            min: self.sample((columns.start, rows.start)).with_y(lowest),
            max: self.sample((columns.end, rows.end)).with_y(highest),
        }
    }

    /// The corners of the cells in each row of a patch. Another cell of the row takes the lane of a hole.
    #[inline]
    pub fn solid_rows(&self, patch: usize) -> impl Iterator<Item = [Vec3x4; 4]> {
        let (columns, rows) = self.span_of(patch);
        rows.filter_map(move |z| {
            let is_solid = |x: &usize| *x < columns.end && self.is_solid((*x, z));
            let stand_in = columns.clone().find(is_solid)?;
            let xs =
                std::array::from_fn(|lane| Some(columns.start + lane).filter(is_solid).unwrap_or(stand_in));
            let next_xs = xs.map(|x| x + 1);
            let corners = [(xs, z), (next_xs, z), (next_xs, z + 1), (xs, z + 1)];
            Some(corners.map(|(xs, z)| self.samples(xs, z)))
        })
    }

    /// Four of [`sample`](Self::sample), from one row.
    #[inline(always)]
    fn samples(&self, xs: [usize; LANES], z: usize) -> Vec3x4 {
        let row = &self.heights[z * (self.cells.0 + 1)..];
        [
            f32x4::from_array(xs.map(|x| x as i32 as f32)) * self.spacing.x,
            f32x4::from_array(xs.map(|x| row[x])),
            f32x4::splat(z as f32 * self.spacing.y),
        ]
    }

    /// The columns and the rows of a patch's cells.
    fn span_of(&self, patch: usize) -> (Range<usize>, Range<usize>) {
        let patches_across = self.cells.0.div_ceil(PATCH_SIDE);
        let side = |patch: usize, cells: usize| patch * PATCH_SIDE..cells.min((patch + 1) * PATCH_SIDE);
        (
            side(patch % patches_across, self.cells.0),
            side(patch / patches_across, self.cells.1),
        )
    }

    fn is_solid(&self, (x, z): (usize, usize)) -> bool {
        self.solid_cells.get(z * self.cells.0 + x) != Some(&0)
    }

    #[inline]
    fn corners(&self, (x, z): (usize, usize)) -> [Vec3; 4] {
        [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)].map(|corner| self.sample(corner))
    }

    #[inline]
    fn sample(&self, (x, z): (usize, usize)) -> Vec3 {
        let height = self.heights[z * (self.cells.0 + 1) + x];
        Vec3::new(x as f32 * self.spacing.x, height, z as f32 * self.spacing.y)
    }

    /// Cuts a cell along the diagonal that Unity's terrain uses.
    pub fn split<T: Copy>([near, right, far, left]: [T; 4]) -> [[T; 3]; 2] {
        [[near, far, right], [near, left, far]]
    }

    /// The height at a point of the XZ plane, and the triangle there.
    pub fn surface_at(&self, point: Vec2) -> Option<(f32, [Vec3; 3])> {
        let place = point / self.spacing;
        let end = Vec2::new(self.cells.0 as f32, self.cells.1 as f32);
        let cell = (
            (place.x as usize).min(self.cells.0 - 1),
            (place.y as usize).min(self.cells.1 - 1),
        );
        if !(place.cmpge(Vec2::ZERO).all() && place.cmple(end).all() && self.is_solid(cell)) {
            return None;
        }
        let within = place - Vec2::new(cell.0 as f32, cell.1 as f32);
        let corners = self.corners(cell);
        let [near, right, far, left] = corners.map(|corner| corner.y);
        let [right_half, left_half] = Self::split(corners);
        Some(if within.x > within.y {
            (
                near + (right - near) * within.x + (far - right) * within.y,
                right_half,
            )
        } else {
            (
                near + (left - near) * within.y + (far - left) * within.x,
                left_half,
            )
        })
    }
}

fn check_length(name: &str, length: usize, expected: usize) -> Result<()> {
    if length == expected {
        return Ok(());
    }
    Err(Error::invalid(name, length, expected))
}
