//! Geometry seen from above. Outlines run anticlockwise, so their inside is on the left of each edge.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub(super) use crate::order::{greater, lesser};

/// The distance within which two points count as one, in metres. Unity's copies of one vertex or edge differ
/// by up to a centimetre.
pub(super) const NEAR_MISS: f32 = 0.011;

/// Two heights at one spot are on the same floor if they differ by less than this, Unity's default step.
pub(crate) const MAX_STEP: f32 = 0.75;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Segment {
    pub start: Vec2,
    pub end: Vec2,
}

impl Segment {
    #[inline]
    pub fn new(start: Vec2, end: Vec2) -> Self {
        Self { start, end }
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self::new(self.end, self.start)
    }

    #[inline]
    pub fn vector(self) -> Vec2 {
        self.end - self.start
    }

    #[inline]
    pub fn length(self) -> f32 {
        self.vector().length()
    }

    #[inline]
    pub fn middle(self) -> Vec2 {
        (self.start + self.end) * 0.5
    }

    /// The point at a fraction of the way along the segment. The result is exact at both ends.
    #[inline]
    pub fn at(self, fraction: f32) -> Vec2 {
        select_unpredictable(fraction >= 1.0, self.end, self.start + self.vector() * fraction)
    }

    /// How far along the nearest point to `point` is, from 0 to 1.
    #[inline]
    pub fn fraction(self, point: Vec2) -> f32 {
        let vector = self.vector();
        unit_ratio((point - self.start).dot(vector), vector.length_squared())
    }

    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        self.at(self.fraction(point))
    }

    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        self.nearest(point).distance_squared(point)
    }

    /// The projection of `other` onto this segment, as two fractions, the lower first.
    pub fn shadow(self, other: Self) -> (f32, f32) {
        let (start, end) = (self.fraction(other.start), self.fraction(other.end));
        (lesser(start, end), greater(start, end))
    }

    /// The point at which the shortest path from `from` to `to` by way of this segment touches it.
    #[inline]
    pub fn crossing(self, from: Vec2, to: Vec2) -> Vec2 {
        let vector = self.vector();
        let (from, to) = (from - self.start, to - self.start);
        let (before, after) = (vector.perp_dot(from).abs(), vector.perp_dot(to).abs());
        let along = from.dot(vector) * after + to.dot(vector) * before;
        self.at(unit_ratio(along, (before + after) * vector.length_squared()))
    }
}

/// A quotient clamped between 0 and 1, which is never NaN.
#[inline]
pub(super) fn unit_ratio(numerator: f32, denominator: f32) -> f32 {
    lesser(greater(numerator / denominator, 0.0), 1.0)
}

/// One side of a convex outline, which ends where the next begins.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub start: Vec2,
    /// The outward normal. A cut edge keeps the normal of its line, so a short edge is as exact as a long one.
    pub normal: Vec2,
    /// Which edge of the polygon this is part of. Numbers past the polygon's own edges identify cuts.
    pub line: u32,
}

impl Edge {
    pub fn along(segment: Segment, line: u32) -> Self {
        Self {
            start: segment.start,
            normal: -segment.vector().perp().normalize_or_zero(),
            line,
        }
    }

    /// How far `point` lies beyond the edge's line.
    #[inline]
    pub fn beyond(&self, point: Vec2) -> f32 {
        self.normal.dot(point - self.start)
    }
}

/// Each edge of an outline, with its two ends.
#[inline]
pub(super) fn sides(outline: &[Edge]) -> impl Iterator<Item = (&Edge, Segment)> {
    outline.iter().enumerate().map(|(index, edge)| {
        let next = outline.get(index + 1).unwrap_or(&outline[0]);
        (edge, Segment::new(edge.start, next.start))
    })
}

#[inline]
pub(super) fn contains(outline: &[Edge], point: Vec2) -> bool {
    outline.iter().all(|edge| edge.beyond(point) <= 0.0)
}

/// The point of a convex outline, or of its inside, that is nearest to `point`.
#[inline]
pub(super) fn nearest_in(outline: &[Edge], point: Vec2) -> Vec2 {
    let (mut nearest, mut least) = (point, f32::INFINITY);
    let mut is_outside = false;
    // Of two sides in one line, rounding may put a point beyond the far one only.
    for (edge, side) in sides(outline).filter(|(edge, _)| edge.beyond(point) > -NEAR_MISS) {
        is_outside |= edge.beyond(point) > 0.0;
        let candidate = side.nearest(point);
        let distance = candidate.distance_squared(point);
        if distance < least {
            (nearest, least) = (candidate, distance);
        }
    }
    if is_outside { nearest } else { point }
}

pub(super) fn centre(outline: &[Edge]) -> Vec2 {
    outline.iter().map(|edge| edge.start).sum::<Vec2>() / outline.len() as f32
}

/// A convex outline as a fan of triangles.
pub(super) fn fan(outline: &[Edge]) -> impl Iterator<Item = [Vec2; 3]> {
    let pairs = outline[1..].windows(2);
    pairs.map(|pair| [outline[0].start, pair[0].start, pair[1].start])
}

/// An axis-aligned bounding rectangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Rectangle {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rectangle {
    pub const EMPTY: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    pub fn at(point: Vec2) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub fn around(outline: &[Edge]) -> Self {
        let corners = outline.iter().map(|edge| Self::at(edge.start));
        corners.fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub fn under(bounds: &Aabb) -> Self {
        Self {
            min: bounds.min.xz(),
            max: bounds.max.xz(),
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn is_within(&self, reach: f32, point: Vec2) -> bool {
        (self.min - point).max(point - self.max).max_element() <= reach
    }

    /// Whether no side of a convex outline has the whole rectangle beyond it.
    #[inline]
    pub fn touches_sides(&self, outline: &[Edge]) -> bool {
        let innermost = |edge: &Edge| Vec2::select(edge.normal.cmpgt(Vec2::ZERO), self.min, self.max);
        outline
            .iter()
            .fold(true, |all, edge| all & (edge.beyond(innermost(edge)) <= 0.0))
    }
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
    };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self {
            min: point,
            max: point,
        });
        boxes.fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn moved(self, offset: Vec3) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// The box with these heights over a rectangle, or an empty box if that is empty.
    pub fn over(self, Rectangle { min, max }: Rectangle) -> Self {
        if min.x > max.x {
            return Self::EMPTY;
        }
        Self {
            min: Vec3::new(min.x, self.min.y, min.y),
            max: Vec3::new(max.x, self.max.y, max.y),
        }
    }

    pub fn grown(self, margin: Vec3) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// How far `point` is outside, along each axis.
    #[inline]
    pub fn gap(&self, point: Vec3) -> Vec3 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO)
    }
}
