//! Import, which turns a triangle soup into convex polygons that know their neighbours.

mod detail;
mod merge;
mod mosaic;
mod prepare;
mod seams;
mod weld;

use glam::Vec3;
use xxhash_rust::xxh3::Xxh3;

use self::detail::PlacedDetail;
pub(super) use self::mosaic::{Mosaic, Tile};
use self::prepare::InputTriangle;
use self::seams::{Budget, Join, OpenEdges};
use super::costs::check_area;
use super::fingerprint::Fingerprint;
use super::plane::Aabb;
use super::polygon_grid::PolygonGrid;
use super::surface::Surface;
use super::{DetailTriangle, MeshDef};
use crate::limits::{MAX_DETAIL_TRIANGLES, MAX_NAVMESH_TRIANGLES, MAX_NAVMESH_VERTICES};
use crate::{Error, ErrorKind, Result, check};

/// A navmesh as `NavMesh.CalculateTriangulation()` gives it.
///
/// Triangles may have either winding. Copies of a vertex are welded within a centimetre, and edges that
/// lie along each other, less than a step apart in height, are joined.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangles<'a> {
    /// The mesh's vertices in the world, in metres.
    pub vertices: &'a [Vec3],
    /// Three indices of vertices for each triangle.
    pub indices: &'a [u32],
    /// The navmesh area of each triangle, from 0 to 31. If the slice is empty, every area is 0.
    pub areas: &'a [u32],
}

pub(super) struct Imported {
    /// The point that the surface's coordinates are relative to.
    pub origin: Vec3,
    pub fingerprint: Fingerprint,
    /// A hash of how the triangles were shared out among tiles, on which the polygons depend.
    pub tiling: u64,
    pub surface: Surface,
    pub grid: PolygonGrid,
}

impl Triangles<'_> {
    fn check(&self) -> Result<()> {
        let count = self.indices.len() / 3;
        check::count("triangles", count, MAX_NAVMESH_TRIANGLES)?;
        check::count("vertices", self.vertices.len(), MAX_NAVMESH_VERTICES)?;
        if count * 3 != self.indices.len() {
            return Err(Error::invalid(
                "the number of indices",
                self.indices.len(),
                "a multiple of 3",
            ));
        }
        if !self.areas.is_empty() && self.areas.len() != count {
            let requirement = format_args!("0, or {count}: one for each triangle");
            return Err(Error::invalid(
                "the number of areas",
                self.areas.len(),
                requirement,
            ));
        }
        check::each("vertices", self.vertices, |&vertex| {
            check::position("the vertex", vertex)
        })?;
        check::each("areas", self.areas, |&area| check_area(area))?;
        check::each("indices", self.indices, |&index| {
            if (index as usize) < self.vertices.len() {
                return Ok(());
            }
            let requirement = format_args!("less than the number of vertices, {}", self.vertices.len());
            Err(Error::invalid("the index", index, requirement))
        })
    }

    fn corners(&self, triangle: usize) -> [Vec3; 3] {
        [0, 1, 2].map(|corner| self.vertices[self.indices[3 * triangle + corner] as usize])
    }

    fn check_detail(&self, detail: &[DetailTriangle]) -> Result<()> {
        check::count("detail triangles", detail.len(), MAX_DETAIL_TRIANGLES)?;
        let count = self.indices.len() / 3;
        check::each("detail", detail, |triangle| {
            for corner in triangle.corners() {
                check::position("the corner", corner)?;
            }
            if triangle.owner == DetailTriangle::NEAREST_FLOOR || (triangle.owner as usize) < count {
                return Ok(());
            }
            let requirement = format_args!("less than the number of triangles, {count}");
            Err(Error::invalid("the owner", triangle.owner, requirement))
        })
    }
}

/// Triangles and their height detail, checked and copied.
pub(super) struct Soup {
    triangles: Vec<InputTriangle>,
    detail: Vec<PlacedDetail>,
}

impl Soup {
    pub fn new(triangles: &Triangles, detail: &[DetailTriangle]) -> Result<Self> {
        triangles.check()?;
        triangles.check_detail(detail)?;
        let copy = |number| InputTriangle {
            points: triangles.corners(number),
            area: triangles.areas.get(number).map_or(0, |&area| area as u8),
        };
        let place = |triangle: &DetailTriangle| {
            let has_owner = triangle.owner != DetailTriangle::NEAREST_FLOOR;
            let owner = has_owner.then(|| triangles.corners(triangle.owner as usize));
            PlacedDetail::new(triangle.corners(), owner)
        };
        Ok(Self {
            triangles: (0..triangles.indices.len() / 3).map(copy).collect(),
            detail: detail.iter().filter_map(place).collect(),
        })
    }

    /// Imports the triangles as a whole mesh.
    pub fn import(self, def: &MeshDef) -> Result<Imported> {
        let ground = Ground::new(self, def, PolygonGrid::new)?;
        if ground.surface.polygons.is_empty() {
            return Err(no_ground());
        }
        Ok(Imported {
            origin: ground.origin,
            fingerprint: Fingerprint::new(move || ground.fingerprint),
            tiling: 0,
            surface: ground.surface,
            grid: ground.grid,
        })
    }
}

/// The polygons of a mesh, or of one of its tiles, in coordinates of their own.
struct Ground {
    origin: Vec3,
    fingerprint: u64,
    /// A box round the polygons' corners.
    bounds: Aabb,
    surface: Surface,
    grid: PolygonGrid,
    joins: Vec<Join>,
    open: OpenEdges,
}

impl Ground {
    fn new(soup: Soup, def: &MeshDef, make_grid: fn(&Surface) -> PolygonGrid) -> Result<Self> {
        let mut triangles = soup.triangles;
        let origin = prepare::origin(prepare::extent(&triangles));
        prepare::make_canonical(&mut triangles, origin);
        let tile_area = prepare::tile_area(&triangles);
        let (welded, fingerprint) = (weld::weld(&triangles, tile_area), fingerprint(&triangles, def));
        // Freeing each stage's input lets the next one use the same memory.
        drop(triangles);
        let (surface, borders) = merge::merge(&welded, tile_area);
        drop(welded);
        let (mut joins, open) = seams::pair_twins(&surface, &borders);
        drop(borders);

        let mut ground = Self {
            origin,
            fingerprint,
            bounds: surface.bounds(),
            grid: make_grid(&surface),
            surface,
            joins: Vec::new(),
            open,
        };
        let mut budget = Budget::for_edges(ground.surface.edges.len());
        seams::between(&ground, &ground, def.step(), &mut budget, &mut joins)?;
        seams::install(&mut ground.surface, joins.iter().copied());
        detail::attach(&mut ground.surface, &ground.grid, &soup.detail, origin);
        Ok(Self { joins, ..ground })
    }
}

fn no_ground() -> Error {
    let message = "the navmesh has no triangle that covers any ground; it must be baked, with Y up";
    Error::new(ErrorKind::InvalidArgument, message)
}

fn fingerprint(triangles: &[InputTriangle], def: &MeshDef) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(
        [def.agent_radius, def.agent_height]
            .map(f32::to_le_bytes)
            .as_flattened(),
    );
    for (points, area) in triangles.iter().map(InputTriangle::bits) {
        let mut bytes = [area; 37];
        for (place, word) in bytes.as_chunks_mut().0.iter_mut().zip(points.as_flattened()) {
            *place = word.to_le_bytes();
        }
        hasher.update(&bytes);
    }
    hasher.digest()
}
