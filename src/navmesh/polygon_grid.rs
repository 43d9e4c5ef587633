//! A uniform grid for point location, which lists the polygons over each of its squares.

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::plane::{Aabb, Edge, NEAR_MISS, greater};
use super::surface::Surface;

const SQUARES_PER_POLYGON: usize = 8;
const MIN_SQUARES: usize = 4096;
const MAX_SQUARES: usize = 1 << 20;
/// The grid is made coarser until, on average, at most about this many polygons' boxes cover each square.
const MAX_DEPTH: usize = 8;

#[derive(Default)]
pub(super) struct PolygonGrid {
    corner: Vec2,
    square_size: f32,
    squares_per_metre: f32,
    last: UVec2,
    /// Where each square's polygons start in `entries`, row by row.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl PolygonGrid {
    pub fn new(surface: &Surface) -> Self {
        Self::with_at_least(MIN_SQUARES, surface)
    }

    /// A grid that only the import uses, of which a mesh may have thousands.
    pub fn of_tile(surface: &Surface) -> Self {
        Self::with_at_least(1, surface)
    }

    fn with_at_least(squares: usize, surface: &Surface) -> Self {
        if surface.polygons.is_empty() {
            return Self {
                starts: vec![0; 2],
                ..Self::default()
            };
        }
        let bounds = surface.bounds();
        let squares = (surface.polygons.len() * SQUARES_PER_POLYGON).clamp(squares, MAX_SQUARES);
        let extent = (bounds.max - bounds.min).xz();
        let even = (extent.x * extent.y / squares as f32).sqrt();
        let mut grid = Self::empty(bounds, greater(even, extent.max_element() / squares as f32));
        let budget = (squares * MAX_DEPTH + surface.polygons.len() * 4) as u64;
        while grid.squares_under_boxes(surface) > budget {
            grid = Self::empty(bounds, grid.square_size * 2.0);
        }
        grid.fill(surface);
        grid
    }

    fn empty(bounds: Aabb, square_size: f32) -> Self {
        Self {
            corner: bounds.min.xz(),
            square_size,
            squares_per_metre: 1.0 / square_size,
            last: ((bounds.max - bounds.min).xz() / square_size).as_uvec2(),
            ..Self::default()
        }
    }

    fn squares_under_boxes(&self, surface: &Surface) -> u64 {
        let boxes = surface.polygons.iter().map(|polygon| polygon.bounds);
        let sizes = boxes.map(|bounds| self.square(bounds.max.xz()) - self.square(bounds.min.xz()) + 1);
        sizes.map(|size| u64::from(size.x) * u64::from(size.y)).sum()
    }

    fn fill(&mut self, surface: &Surface) {
        let mut listed = Vec::new();
        for (index, polygon) in (0..).zip(&surface.polygons) {
            let outline = surface.outline(index);
            let (first, last) = (
                self.square(polygon.bounds.min.xz()),
                self.square(polygon.bounds.max.xz()),
            );
            for square in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| UVec2::new(x, y))) {
                let middle = self.corner + (square.as_vec2() + 0.5) * self.square_size;
                if let Some(is_aside) = self.touch(outline, middle) {
                    // The polygon under the middle of a square is the likeliest, so it comes first.
                    listed.push((self.index(square) as u32, is_aside, index));
                }
            }
        }
        self.starts = vec![0; self.index(self.last) + 2];
        for &(square, ..) in &listed {
            self.starts[square as usize + 1] += 1;
        }
        for square in 1..self.starts.len() {
            self.starts[square] += self.starts[square - 1];
        }
        self.entries = vec![0; listed.len()];
        let mut ends = self.starts.clone();
        for is_aside in [false, true] {
            for &(square, _, polygon) in listed.iter().filter(|entry| entry.1 == is_aside) {
                self.entries[ends[square as usize] as usize] = polygon;
                ends[square as usize] += 1;
            }
        }
    }

    /// If an outline may touch the square with this middle, whether the middle is outside it.
    #[inline]
    fn touch(&self, outline: &[Edge], middle: Vec2) -> Option<bool> {
        let half = self.square_size * 0.51 + NEAR_MISS;
        let (mut misses, mut is_aside) = (false, false);
        for edge in outline {
            let beyond = edge.beyond(middle);
            misses |= beyond > half * edge.normal.abs().element_sum();
            is_aside |= beyond > 0.0;
        }
        (!misses).then_some(is_aside)
    }

    /// The square that holds `point`, or the nearest one.
    #[inline]
    fn square(&self, point: Vec2) -> UVec2 {
        ((point - self.corner) * self.squares_per_metre)
            .as_uvec2()
            .min(self.last)
    }

    #[inline]
    fn index(&self, square: UVec2) -> usize {
        (square.y * (self.last.x + 1) + square.x) as usize
    }

    #[inline]
    fn between(&self, first: usize, last: usize) -> &[u32] {
        &self.entries[self.starts[first] as usize..self.starts[last + 1] as usize]
    }

    #[inline]
    pub fn square_size(&self) -> f32 {
        self.square_size
    }

    /// The polygons that may be over or under `point`.
    #[inline]
    pub fn at(&self, point: Vec2) -> &[u32] {
        let index = self.index(self.square(point));
        self.between(index, index)
    }

    /// The polygons that may touch a rectangle, once for each square that they are in.
    #[inline]
    pub fn within(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = u32> {
        let (first, last) = (self.square(min), self.square(max.max(min)));
        let row = move |y| self.between(self.index(first.with_y(y)), self.index(last.with_y(y)));
        (first.y..last.y + 1).flat_map(row).copied()
    }
}
