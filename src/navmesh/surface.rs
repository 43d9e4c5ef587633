//! The imported polygons, which obstacles never change.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::NONE;
use super::detail::Detail;
use super::plane::{Aabb, Edge, Segment, greater, lesser};
use super::pool::Span;

#[derive(Default)]
pub(super) struct Surface {
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
    pub facets: Vec<Facet>,
    pub seams: Vec<Seam>,
    /// The height detail of each tile, and where the tile's own coordinates start.
    pub details: Vec<(Arc<Detail>, Vec3)>,
}

pub(super) struct Polygon {
    pub bounds: Aabb,
    pub edges: Span,
    /// One facet if the polygon is flat, and otherwise each triangle that it was merged from.
    pub facets: Span,
    pub seams: Span,
    pub tile: u32,
    /// The number of the polygon's grid in its tile's height detail, or `NONE`.
    pub detail: u32,
    pub area: u8,
}

/// A segment along which one imported polygon meets another. The other holds the same seam, reversed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Seam {
    pub segment: Segment,
    pub edge: u32,
    pub to: u32,
    pub to_edge: u32,
    /// The seam's number. A seam and its reverse differ only in the lowest bit.
    pub number: u32,
}

/// A triangle, in the form that gives heights quickly.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    corner: Vec3,
    slope: Vec2,
    /// The vectors whose dot products with an offset from `corner` give the barycentric weights of the other
    /// two corners.
    weights: [Vec2; 2],
}

impl Facet {
    pub fn new([a, b, c]: [Vec3; 3]) -> Self {
        let (to_b, to_c) = ((b - a).as_dvec3(), (c - a).as_dvec3());
        let doubled_area = to_b.xz().perp_dot(to_c.xz());
        let weights = [-to_c.xz().perp() / doubled_area, to_b.xz().perp() / doubled_area];
        Self {
            corner: a,
            slope: (weights[0] * to_b.y + weights[1] * to_c.y).as_vec2(),
            weights: weights.map(|weight| weight.as_vec2()),
        }
    }

    #[inline]
    pub fn height(&self, point: Vec2) -> f32 {
        self.corner.y + self.slope.dot(point - self.corner.xz())
    }

    /// The least barycentric weight of `point`, which is negative outside.
    #[inline]
    fn depth(&self, point: Vec2) -> f32 {
        let [b, c] = self.weights.map(|weight| weight.dot(point - self.corner.xz()));
        lesser(lesser(b, c), 1.0 - b - c)
    }
}

impl Surface {
    pub fn with_room_for<'a>(tiles: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let total = |count: fn(&Self) -> usize| tiles.clone().map(count).sum();
        Self {
            polygons: Vec::with_capacity(total(|tile| tile.polygons.len())),
            edges: Vec::with_capacity(total(|tile| tile.edges.len())),
            facets: Vec::with_capacity(total(|tile| tile.facets.len())),
            ..Self::default()
        }
    }

    /// Adds the polygons of a tile whose coordinates start at `offset`, without their seams.
    pub fn append(&mut self, tile: &Self, offset: Vec3) {
        let after = |span: Span, earlier: usize| Span {
            start: span.start + earlier as u32,
            ..span
        };
        self.polygons.extend(tile.polygons.iter().map(|polygon| Polygon {
            bounds: polygon.bounds.moved(offset),
            edges: after(polygon.edges, self.edges.len()),
            facets: after(polygon.facets, self.facets.len()),
            seams: Span::default(),
            tile: polygon.tile + self.details.len() as u32,
            ..*polygon
        }));
        self.edges.extend(tile.edges.iter().map(|edge| Edge {
            start: edge.start + offset.xz(),
            ..*edge
        }));
        self.facets.extend(tile.facets.iter().map(|facet| Facet {
            corner: facet.corner + offset,
            ..*facet
        }));
        let details = tile
            .details
            .iter()
            .map(|(detail, start)| (detail.clone(), start + offset));
        self.details.extend(details);
    }

    pub fn bounds(&self) -> Aabb {
        let boxes = self.polygons.iter().map(|polygon| polygon.bounds);
        boxes.fold(Aabb::EMPTY, Aabb::union)
    }

    #[inline]
    pub fn polygon(&self, index: u32) -> &Polygon {
        &self.polygons[index as usize]
    }

    #[inline]
    pub fn outline(&self, polygon: u32) -> &[Edge] {
        self.polygon(polygon).edges.of(&self.edges)
    }

    #[inline]
    pub fn seams(&self, polygon: u32) -> &[Seam] {
        self.polygon(polygon).seams.of(&self.seams)
    }

    #[inline]
    pub fn height(&self, polygon: u32, point: Vec2) -> f32 {
        let Polygon {
            bounds,
            facets,
            tile,
            detail,
            ..
        } = self.polygon(polygon);
        if bounds.min.y == bounds.max.y {
            return bounds.min.y;
        }
        if *detail != NONE {
            let (details, start) = &self.details[*tile as usize];
            if let Some(height) = details.height(*detail, point - start.xz()) {
                return height + start.y;
            }
        }
        let facets = facets.of(&self.facets);
        let (mut under, mut deepest) = (&facets[0], f32::NEG_INFINITY);
        if facets.len() > 1 {
            for facet in facets {
                let depth = facet.depth(point);
                if depth > deepest {
                    (under, deepest) = (facet, depth);
                }
            }
        }
        // Clamp the height, since the plane of a steep sliver is far from the mesh just outside the sliver.
        lesser(greater(under.height(point), bounds.min.y), bounds.max.y)
    }
}
