//! The places at which breaking obstacles would open a way through a mesh.
//!
//! A breach is a straight corridor, one agent wide, across a breakable obstacle and whatever touches it there. Its
//! price is that of every obstacle in the corridor, so it allows for thick walls, and for segments so narrow that an
//! agent needs two of them gone.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Mat3, Vec2, Vec3};

use crate::crowd::plane::{flat, greater, lesser, level};
use crate::id::Id;
use crate::navmesh::{AreaMask, Location, Mesh, NavMeshes, ObstacleDef, ObstacleId, ObstacleShape};
use crate::navmesh::{clip_to_circle, clip_to_slab, overlap};

/// A corridor is this many metres wider than an agent on each side, so that the gap leaves some mesh.
const CLEARANCE: f32 = 0.05;
/// The hole round a cylinder is a polygon, whose corners are up to this many times as far out as its sides.
const POLYGON_BULGE: f32 = 1.09;
/// The most obstacles in one breach, and how many metres beyond the first one's side they may lie.
pub(super) const MAX_OBSTACLES: usize = 8;
const MAX_DEPTH: f32 = 16.0;
/// A long obstacle is crossed about every so many metres, and at most so often on each side of its middle.
const SPACING: f32 = 4.0;
const MAX_SIDE_CROSSINGS: f32 = 8.0;
/// How far an end of a breach may be from the mesh, sideways, in metres.
const END_REACH: f32 = 0.25;

/// A way through obstacles, in one direction.
#[derive(Clone, Copy)]
pub(super) struct Breach {
    pub entry: Location,
    pub exit: Location,
    /// The obstacle to break first.
    pub obstacle: ObstacleId,
    /// The sum of the obstacles' costs, in metres.
    pub price: f32,
}

/// An obstacle as seen from above.
#[derive(Clone, Copy)]
struct Outline {
    id: ObstacleId,
    break_cost: f32,
    centre: Vec2,
    /// The unit vector along the longest side, and half the size along and across that.
    axis: Vec2,
    half: Vec2,
    is_round: bool,
    bottom: f32,
    top: f32,
}

impl Outline {
    fn of(id: ObstacleId, def: &ObstacleDef) -> Self {
        let is_cylinder = def.shape == ObstacleShape::Cylinder;
        let radius = def.cylinder_radius();
        let half = match is_cylinder {
            true => Vec3::new(radius, 0.5 * def.size.y, radius),
            false => 0.5 * def.size,
        };
        let axes = Mat3::from_quat(def.rotation.normalize());
        let extent = |direction: Vec3| (axes.transpose() * direction).abs().dot(half);
        let shadows = [0, 1, 2].map(|index| flat(axes.col(index)) * half[index]);
        let longest = shadows
            .into_iter()
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let axis = longest.unwrap_or_default().normalize_or(Vec2::X);
        Self {
            id,
            break_cost: def.break_cost,
            centre: flat(def.center),
            axis,
            half: Vec2::new(extent(level(axis)), extent(level(axis.perp()))),
            is_round: is_cylinder && axes.y_axis.y.abs() > FRAC_1_SQRT_2,
            bottom: def.center.y - extent(Vec3::Y),
            top: def.center.y + extent(Vec3::Y),
        }
    }

    /// The stretch of a line that is within `margin` of the outline, in metres from `start`.
    fn clip(&self, start: Vec2, direction: Vec2, margin: f32) -> Option<Range<f32>> {
        let offset = start - self.centre;
        if self.is_round {
            return clip_to_circle(offset, direction, POLYGON_BULGE * (self.half.x + margin));
        }
        let slab = |axis: Vec2, half: f32| clip_to_slab(offset.dot(axis), direction.dot(axis), half + margin);
        overlap(
            slab(self.axis, self.half.x)?,
            slab(self.axis.perp(), self.half.y)?,
        )
    }

    /// The directions in which to cross the outline, each with half its width as seen that way.
    fn crossings(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let diagonal = Vec2::splat(FRAC_1_SQRT_2).rotate(self.axis);
        let straight = [(self.axis.perp(), self.half.x), (self.axis, self.half.y)];
        let slanting = [(diagonal, self.half.x), (diagonal.perp(), self.half.x)];
        straight
            .into_iter()
            .chain(slanting.into_iter().filter(|_| self.is_round))
    }
}

/// The breaches of one mesh. This is only a cache.
#[derive(Default)]
pub(super) struct BreachMap {
    revision: Option<u64>,
    pub breaches: Vec<Breach>,
    /// Working memory: every obstacle sorted along X, and those near the one that is being crossed.
    outlines: Vec<Outline>,
    neighbours: Vec<Outline>,
}

impl BreachMap {
    pub fn invalidate(&mut self) {
        self.revision = None;
    }

    pub fn update(&mut self, mesh: &Mesh, meshes: &NavMeshes) {
        if self.revision.replace(mesh.revision()) == Some(mesh.revision()) {
            return;
        }
        self.breaches.clear();
        if meshes.obstacle_defs().all(|(_, def)| def.break_cost == 0.0) {
            return;
        }
        self.outlines.clear();
        self.outlines
            .extend(meshes.obstacle_defs().map(|(id, def)| Outline::of(id, &def)));
        self.outlines.sort_unstable_by(|a, b| {
            let by_slot = a.id.index().cmp(&b.id.index());
            a.centre.x.total_cmp(&b.centre.x).then(by_slot)
        });
        let widest = self
            .outlines
            .iter()
            .map(|outline| outline.half.length())
            .fold(0.0, greater);
        for index in 0..self.outlines.len() {
            let outline = self.outlines[index];
            if outline.break_cost > 0.0 {
                self.gather_neighbours(&outline, widest, mesh);
                self.add_breaches_of(&outline, mesh);
            }
        }
    }

    fn gather_neighbours(&mut self, outline: &Outline, widest: f32, mesh: &Mesh) {
        let reach = outline.half.length() + MAX_DEPTH;
        let first_from = |x: f32| self.outlines.partition_point(|other| other.centre.x < x);
        let strip =
            first_from(outline.centre.x - reach - widest)..first_from(outline.centre.x + reach + widest);
        let head = greater(outline.top, outline.bottom + mesh.agent_height());
        let is_near = |other: &&Outline| {
            other.centre.distance(outline.centre) < reach + other.half.length()
                && other.bottom < head
                && other.top > outline.bottom
        };
        self.neighbours.clear();
        self.neighbours
            .extend(self.outlines[strip].iter().filter(is_near));
    }

    fn add_breaches_of(&mut self, outline: &Outline, mesh: &Mesh) {
        for (direction, half_width) in outline.crossings() {
            let mut cross_at = |offset: f32| {
                let start = outline.centre + direction.perp() * offset;
                self.add_breach(outline, start, direction, mesh)
            };
            // Through the middle of a narrow segment, a corridor also takes both its neighbours.
            if cross_at(0.0) != Some(1) {
                cross_at(half_width);
                cross_at(-half_width);
            }
            let side_count = lesser((half_width / SPACING).floor(), MAX_SIDE_CROSSINGS);
            for count in 1..=side_count as u8 {
                let offset = half_width * f32::from(count) / (side_count + 0.5);
                cross_at(offset);
                cross_at(-offset);
            }
        }
    }

    /// Adds the breach along a line through an outline, if there is one, and gives the number of its obstacles.
    fn add_breach(&mut self, outline: &Outline, start: Vec2, direction: Vec2, mesh: &Mesh) -> Option<usize> {
        let margin = mesh.agent_radius() + CLEARANCE;
        let mut span = 0.0..0.0_f32;
        let mut crossed = ArrayVec::<(&Outline, Range<f32>), MAX_OBSTACLES>::new();
        while let Some((next, inside)) = self.neighbours.iter().find_map(|other| {
            let inside = other.clip(start, direction, margin)?;
            overlap(inside.clone(), span.clone())?;
            crossed
                .iter()
                .all(|(known, _)| known.id != other.id)
                .then_some((other, inside))
        }) {
            span = lesser(span.start, inside.start)..greater(span.end, inside.end);
            if next.break_cost == 0.0 || crossed.try_push((next, inside)).is_err() {
                return None;
            }
        }
        let locate = |along: f32| {
            let point = level(start + direction * along).with_y(outline.bottom.midpoint(outline.top));
            let vertical = 0.5 * (outline.top - outline.bottom) + mesh.agent_height();
            let foot = point.with_y(outline.bottom);
            let near_foot = mesh.nearest_within(foot, END_REACH, mesh.step_height(), AreaMask::ALL);
            near_foot.or_else(|| mesh.nearest_within(point, END_REACH, vertical, AreaMask::ALL))
        };
        let (near, far) = (locate(span.start)?, locate(span.end)?);
        let price = crossed.iter().map(|(outline, _)| outline.break_cost).sum();
        let first = crossed
            .iter()
            .min_by(|a, b| a.1.start.total_cmp(&b.1.start))?
            .0
            .id;
        let last = crossed.iter().max_by(|a, b| a.1.end.total_cmp(&b.1.end))?.0.id;
        let both_ways = [(near, far, first), (far, near, last)];
        self.breaches
            .extend(both_ways.map(|(entry, exit, obstacle)| Breach {
                entry,
                exit,
                obstacle,
                price,
            }));
        Some(crossed.len())
    }
}
