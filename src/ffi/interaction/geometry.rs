//! Meshes and heightfields for colliders.

use glam::Vec3;

use crate::check;
use crate::ffi::pointers::{out, read, slice};
use crate::ffi::registry::with_world;
use crate::ffi::{Flag, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::limits::MAX_COLLIDER_MESH_SIZE;
use crate::spatial::{ColliderMeshDef, GeometryId, HeightfieldDef};

/// The extent of terrain, as Unity's `TerrainData` gives it. It reaches from its origin to its size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseHeightfieldDef {
    /// The samples along X, at least 2.
    pub columns: u32,
    /// The samples along Z, at least 2.
    pub rows: u32,
    /// The width, the height of a sample of 1, and the length.
    pub size: FoewiseVec3,
}

/// Loads a mesh that any number of colliders can use, at any scale.
///
/// A convex mesh is the solid hull of its vertices, and needs no indices. Any other is a surface, with
/// three indices for each triangle, in either winding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_geometry_add_mesh(
    world: FoewiseWorldId,
    vertices: *const FoewiseVec3,
    vertex_count: i32,
    indices: *const u32,
    index_count: i32,
    convex: Flag,
    out_geometry: *mut Handle<GeometryId>,
) -> Status {
    with_world(world, |session| {
        let vertices = unsafe { slice("vertices", vertices, vertex_count) }?;
        let indices = unsafe { slice("indices", indices, index_count) }?;
        let out_geometry = unsafe { out("out_geometry", out_geometry) }?;
        check::count("mesh vertices", vertices.len(), MAX_COLLIDER_MESH_SIZE)?;
        let vertices: Vec<Vec3> = vertices.iter().map(|&vertex| vertex.into()).collect();
        let def = ColliderMeshDef {
            vertices: &vertices,
            indices,
            convex: convex.into(),
        };
        out_geometry.write(session.tag.handle(session.world.colliders_mut().add_mesh(&def)?));
        Ok(())
    })
}

/// Loads terrain that any number of colliders can use.
///
/// `heights` are fractions of the size's Y, row after row. `solid_cells` is empty, or has one byte for each
/// cell between the samples, where zero makes a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_geometry_add_heightfield(
    world: FoewiseWorldId,
    def: *const FoewiseHeightfieldDef,
    heights: *const f32,
    height_count: i32,
    solid_cells: *const u8,
    cell_count: i32,
    out_geometry: *mut Handle<GeometryId>,
) -> Status {
    with_world(world, |session| {
        let def = unsafe { read("def", def) }?;
        let out_geometry = unsafe { out("out_geometry", out_geometry) }?;
        let def = HeightfieldDef {
            columns: def.columns,
            rows: def.rows,
            heights: unsafe { slice("heights", heights, height_count) }?,
            solid_cells: unsafe { slice("solid_cells", solid_cells, cell_count) }?,
            size: def.size.into(),
        };
        out_geometry.write(
            session
                .tag
                .handle(session.world.colliders_mut().add_heightfield(&def)?),
        );
        Ok(())
    })
}

/// Frees a mesh or a heightfield that no collider uses.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_geometry_remove(world: FoewiseWorldId, geometry: Handle<GeometryId>) -> Status {
    with_world(world, |session| {
        Ok(session
            .world
            .colliders_mut()
            .remove_geometry(session.tag.id("geometry", geometry)?)?)
    })
}
