//! Queries about the ground round a location: its walls, and random points.

use glam::{Vec2, Vec3Swizzles};

use super::carve::Piece;
use super::layout::Border;
use super::plane::fan;
use super::search::Marks;
use super::{AreaMask, Location, Mesh, NONE, Scratch};
use crate::random::Random;

/// How many points are drawn from the square round a circle before giving up on hitting the circle.
const MAX_DRAWS: usize = 32;

/// The cells that can be walked to without leaving a circle.
#[derive(Default)]
pub(super) struct Flood {
    cells: Vec<u32>,
    reached: Marks<()>,
    /// Their triangles, each with the total area up to it.
    triangles: Vec<(f32, u32, [Vec2; 3])>,
}

impl Mesh {
    /// Visits the walls within `radius` on the location's own floor, borders of masked areas included.
    ///
    /// Each is a segment in X and Z, with the walkable side where `(b - a).perp_dot(point - a)` is positive.
    pub fn walls_near(
        &self,
        from: Location,
        radius: f32,
        mask: AreaMask,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Vec2, Vec2),
    ) {
        let origin = self.origin.xz();
        self.flood(from, radius, mask, &mut scratch.flood, |wall| {
            visit(wall.segment.start + origin, wall.segment.end + origin);
        });
    }

    /// An even draw among the points that can be walked to from `from` without going further than `radius`
    /// from it. The same seed gives the same point.
    pub fn random_point(
        &self,
        from: Location,
        radius: f32,
        mask: AreaMask,
        seed: u64,
        scratch: &mut Scratch,
    ) -> Location {
        self.draw_point(from, radius, mask, &mut Random::new(seed, 0), scratch)
    }

    pub(crate) fn draw_point(
        &self,
        from: Location,
        radius: f32,
        mask: AreaMask,
        random: &mut Random,
        scratch: &mut Scratch,
    ) -> Location {
        let centre = self.flat(from.point);
        self.flood(from, radius, mask, &mut scratch.flood, |_| {});
        let total = self.triangulate_flood(centre, radius, &mut scratch.flood);
        let triangles = &scratch.flood.triangles;
        for _ in 0..MAX_DRAWS {
            let share = random.between(0.0, total);
            let chosen = triangles.partition_point(|&(sum, ..)| sum < share);
            let Some(&(_, cell, [a, b, c])) = triangles.get(chosen) else {
                break;
            };
            let (outward, across) = (random.between(0.0, 1.0).sqrt(), random.between(0.0, 1.0));
            let point = a.lerp(b.lerp(c, across), outward);
            if point.distance(centre) <= radius {
                return self.location(cell, point);
            }
        }
        from
    }

    /// Lists the flooded ground within the square round a circle, and gives its doubled area.
    fn triangulate_flood(&self, centre: Vec2, radius: f32, flood: &mut Flood) -> f32 {
        flood.triangles.clear();
        let mut total = 0.0;
        for &cell in &flood.cells {
            let Some(piece) = Piece::new(self.layout.outline(cell)).within_square(centre, radius) else {
                continue;
            };
            for [a, b, c] in fan(&piece.edges) {
                total += (b - a).perp_dot(c - a).abs();
                flood.triangles.push((total, cell, [a, b, c]));
            }
        }
        total
    }

    #[inline]
    fn flood(
        &self,
        from: Location,
        radius: f32,
        mask: AreaMask,
        flood: &mut Flood,
        mut visit_wall: impl FnMut(&Border),
    ) {
        let (first, centre) = (self.cell_of(from), self.flat(from.point));
        flood.reached.reset(self.layout.cells.len());
        flood.reached.set(first, ());
        flood.cells.clear();
        flood.cells.push(first);
        let mut done = 0;
        while let Some(&cell) = flood.cells.get(done) {
            done += 1;
            let cell = &self.layout.cells[cell];
            let borders = self.layout.borders[cell.borders.all].iter();
            for border in borders.filter(|border| border.segment.distance_squared(centre) <= radius * radius)
            {
                if border.to == NONE || !mask.allows_step(cell.area, self.layout.cells[border.to].area) {
                    visit_wall(border);
                } else if flood.reached.get(border.to).is_none() {
                    flood.reached.set(border.to, ());
                    flood.cells.push(border.to);
                }
            }
        }
    }
}
