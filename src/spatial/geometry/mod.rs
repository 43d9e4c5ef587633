//! Meshes and heightfields. One copy serves every collider that uses it, at any scale.

mod bvh;
mod heightfield;
mod hull;
mod scaled;

use glam::Vec3;
use xxhash_rust::xxh3::Xxh3;

pub use heightfield::HeightfieldDef;
pub(super) use scaled::ScaledGeometry;

use super::shapes::aabb::Aabb;
use super::shapes::simd::LANES;
use super::shapes::triangle_batch::TriangleBatch;
use crate::limits::MAX_COLLIDER_MESH_SIZE;
use crate::{Error, ErrorKind, Result, check};
use bvh::Bvh;
use heightfield::Heightfield;
use hull::HalfSpace;

/// A mesh for colliders.
#[derive(Clone, Copy, Debug)]
pub struct ColliderMeshDef<'a> {
    /// The mesh's vertices, in metres, before the collider's scale.
    pub vertices: &'a [Vec3],
    /// Three indices for each triangle, in either winding. A convex mesh needs none.
    pub indices: &'a [u32],
    /// Whether the mesh is the solid convex hull of its vertices. Otherwise it is a surface, with no inside.
    pub convex: bool,
}

enum GeometryData {
    /// The triangles of each leaf of the BVH.
    Mesh(Vec<TriangleBatch>),
    Heightfield {
        field: Heightfield,
        /// The patch of each leaf of the BVH.
        patches: Vec<u32>,
    },
}

pub(crate) struct Geometry {
    data: GeometryData,
    bvh: Bvh,
    /// The half-spaces that bound a convex mesh. Empty for any other geometry.
    inside: Vec<HalfSpace>,
    /// A hash of the geometry, which a snapshot holds in its place.
    pub fingerprint: u64,
    /// How many colliders have this shape.
    pub users: u32,
}

impl Geometry {
    pub fn mesh(def: &ColliderMeshDef) -> Result<Self> {
        check::count("mesh vertices", def.vertices.len(), MAX_COLLIDER_MESH_SIZE)?;
        check::count("mesh triangles", def.indices.len() / 3, MAX_COLLIDER_MESH_SIZE)?;
        check::each("vertices", def.vertices, |vertex| {
            check::position("the vertex", *vertex)
        })?;
        let (triangles, inside) = if def.convex {
            let no_hull = || {
                Error::new(
                    ErrorKind::InvalidArgument,
                    "a convex mesh's vertices are all on one line",
                )
            };
            let hull = hull::convex_hull(def.vertices).ok_or_else(no_hull)?;
            (hull.triangles, hull.inside)
        } else {
            (checked_triangles(def)?, Vec::new())
        };

        let mut hasher = Xxh3::with_seed(def.convex.into());
        let corners = |triangle: &[u32; 3]| triangle.map(|index| def.vertices[index as usize]);
        for triangle in &triangles {
            hasher.update(bytemuck::bytes_of(
                &corners(triangle).map(|corner| corner.to_array()),
            ));
        }
        let (bvh, order) = Bvh::new(
            triangles.iter().map(|triangle| Aabb::of(corners(triangle))),
            LANES,
        );
        let batch = |leaf: &[u32]| {
            let in_lane = |lane: usize| corners(&triangles[leaf[lane % leaf.len()] as usize]);
            TriangleBatch::new(std::array::from_fn(in_lane))
        };
        Ok(Self {
            bvh,
            data: GeometryData::Mesh(order.chunks(LANES).map(batch).collect()),
            inside,
            fingerprint: hasher.digest(),
            users: 0,
        })
    }

    pub fn heightfield(def: &HeightfieldDef) -> Result<Self> {
        let field = Heightfield::new(def)?;
        let mut hasher = Xxh3::with_seed(def.columns.into());
        hasher.update(bytemuck::bytes_of(&def.size.to_array()));
        hasher.update(bytemuck::cast_slice(def.heights));
        hasher.update(def.solid_cells);
        let (bvh, patches) = Bvh::new(field.patch_bounds(), 1);
        Ok(Self {
            bvh,
            data: GeometryData::Heightfield { field, patches },
            inside: Vec::new(),
            fingerprint: hasher.digest(),
            users: 0,
        })
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bvh.bounds()
    }
}

fn checked_triangles(def: &ColliderMeshDef) -> Result<Vec<[u32; 3]>> {
    let (triangles, rest) = def.indices.as_chunks::<3>();
    if triangles.is_empty() || !rest.is_empty() {
        return Err(Error::invalid(
            "the length of indices",
            def.indices.len(),
            "a positive multiple of 3",
        ));
    }
    let vertex_count = def.vertices.len();
    check::each("indices", def.indices, |&index| {
        if (index as usize) < vertex_count {
            return Ok(());
        }
        Err(Error::invalid(
            "the index",
            index,
            format_args!("below the {vertex_count} vertices"),
        ))
    })?;
    Ok(triangles.to_vec())
}
