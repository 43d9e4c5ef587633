//! Height detail: the triangles that give the true ground inside a polygon, whose own corners say nothing of
//! the hills and hollows between them.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::plane::{Aabb, NEAR_MISS, Segment, greater};
use super::pool::Span;

/// A point this near to a detail triangle takes its height. Welding moves a polygon's edges by about as much.
const EDGE_REACH: f32 = 3.0 * NEAR_MISS;
/// A grid is made coarser until each triangle is listed in about this many squares, on average.
const MAX_LISTINGS: u64 = 16;

/// A triangle of the ground that agents really stand on, such as one of Recast's detail mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DetailTriangle {
    /// The first corner, in metres.
    pub a: Vec3,
    /// The second corner, in metres.
    pub b: Vec3,
    /// The third corner, in metres.
    pub c: Vec3,
    /// The number of a navmesh triangle of the polygon that this is the ground of, which tells floors apart.
    /// With `u32::MAX`, it is the ground of the floor that is nearest above or below it.
    pub owner: u32,
}

impl DetailTriangle {
    /// The owner that stands for the nearest floor.
    pub const NEAREST_FLOOR: u32 = u32::MAX;

    /// The three corners.
    pub fn corners(&self) -> [Vec3; 3] {
        [self.a, self.b, self.c]
    }
}

/// The detail of all of a tile's polygons.
#[derive(Default)]
pub(super) struct Detail {
    /// The triangles, anticlockwise.
    pub triangles: Vec<[Vec3; 3]>,
    grids: Vec<Grid>,
    /// Each square's span of `entries`.
    squares: Vec<Span>,
    /// The triangles that may touch each square.
    entries: Vec<u32>,
}

/// A uniform grid over one polygon.
struct Grid {
    corner: Vec2,
    squares_per_metre: f32,
    last: UVec2,
    first_square: usize,
}

impl Grid {
    fn new(bounds: Aabb, square_size: f32, first_square: usize) -> Self {
        Self {
            corner: bounds.min.xz(),
            squares_per_metre: 1.0 / square_size,
            last: ((bounds.max - bounds.min).xz() / square_size).as_uvec2(),
            first_square,
        }
    }

    #[inline]
    fn square(&self, point: Vec2) -> UVec2 {
        let square = (point - self.corner) * self.squares_per_metre;
        square.as_uvec2().min(self.last)
    }

    #[inline]
    fn index(&self, square: UVec2) -> usize {
        self.first_square + (square.y * (self.last.x + 1) + square.x) as usize
    }

    /// The first and last squares that a triangle's box touches.
    fn range(&self, triangle: [Vec3; 3]) -> [UVec2; 2] {
        let Aabb { min, max } = Aabb::around(triangle);
        [min.xz() - EDGE_REACH, max.xz() + EDGE_REACH].map(|corner| self.square(corner))
    }

    fn for_each_square(&self, triangle: [Vec3; 3], mut visit: impl FnMut(usize)) {
        let [first, last] = self.range(triangle);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                visit(self.index(UVec2::new(x, y)));
            }
        }
    }
}

impl Detail {
    /// Lists some of the triangles as the ground of a polygon with these bounds, and returns their grid's
    /// number.
    pub fn add_grid(&mut self, bounds: Aabb, members: &[u32]) -> u32 {
        let grid = self.fit_grid(bounds, members);
        self.squares.resize(grid.index(grid.last) + 1, Span::default());
        for &member in members {
            grid.for_each_square(self.triangles[member as usize], |square| {
                self.squares[square].len += 1;
            });
        }
        let mut end = self.entries.len() as u32;
        for square in &mut self.squares[grid.first_square..] {
            square.start = end;
            end += std::mem::take(&mut square.len);
        }
        self.entries.resize(end as usize, 0);
        for &member in members {
            grid.for_each_square(self.triangles[member as usize], |square| {
                let square = &mut self.squares[square];
                self.entries[square.indices().end as usize] = member;
                square.len += 1;
            });
        }
        self.grids.push(grid);
        self.grids.len() as u32 - 1
    }

    /// A grid with about one square for each triangle, or fewer where long triangles would fill them all.
    fn fit_grid(&self, bounds: Aabb, members: &[u32]) -> Grid {
        let (extent, count) = ((bounds.max - bounds.min).xz(), members.len() as f32);
        let mut square_size = greater((extent.x * extent.y / count).sqrt(), extent.max_element() / count);
        loop {
            let grid = Grid::new(bounds, square_size, self.squares.len());
            let listings = members.iter().map(|&member| {
                let [first, last] = grid.range(self.triangles[member as usize]);
                (last - first + 1).as_u64vec2().element_product()
            });
            if listings.sum::<u64>() <= MAX_LISTINGS * members.len() as u64 {
                return grid;
            }
            square_size *= 2.0;
        }
    }

    /// The height of the ground at a point of a grid's polygon, if any detail covers it.
    pub fn height(&self, grid: u32, point: Vec2) -> Option<f32> {
        let grid = &self.grids[grid as usize];
        let listed = self.squares[grid.index(grid.square(point))].of(&self.entries);
        let triangles = listed.iter().map(|&entry| &self.triangles[entry as usize]);
        let inside = triangles
            .clone()
            .find_map(|triangle| height_inside(triangle, point));
        inside.or_else(|| height_at_nearest_edge(triangles, point))
    }
}

#[inline]
fn height_inside(&[a, b, c]: &[Vec3; 3], point: Vec2) -> Option<f32> {
    let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.xz() - point);
    let weights = Vec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b));
    let total = weights.element_sum();
    (weights.min_element() >= 0.0 && total > 0.0)
        .then(|| a.y + (weights.y * (b.y - a.y) + weights.z * (c.y - a.y)) / total)
}

fn height_at_nearest_edge<'a>(triangles: impl Iterator<Item = &'a [Vec3; 3]>, point: Vec2) -> Option<f32> {
    let (mut height, mut least) = (None, EDGE_REACH * EDGE_REACH);
    for (start, end) in triangles.flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        let nearest = start.lerp(end, Segment::new(start.xz(), end.xz()).fraction(point));
        let distance = nearest.xz().distance_squared(point);
        if distance < least {
            (height, least) = (Some(nearest.y), distance);
        }
    }
    height
}
