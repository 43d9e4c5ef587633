//! Building a navmesh from tiles, with height detail and away from the caller's thread.

use super::meshes::convert_vertices;
use crate::check;
use crate::ffi::pointers::{convert_all, out, read, slice};
use crate::ffi::registry::{Session, with_world};
use crate::ffi::{FoewiseDetailTriangle, FoewiseMeshDef, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::id::define_id;
use crate::limits::{MAX_DETAIL_TRIANGLES, MAX_MESH_BUILDERS};
use crate::navmesh::{MeshBuilder, MeshId, Triangles};

define_id!(
    /// Names a navmesh builder.
    MeshBuilderId,
    "navmesh builder"
);

/// Makes a builder, which collects the tiles of a navmesh. Snapshots neither hold builders nor affect them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_builder_add(
    world: FoewiseWorldId,
    def: *const FoewiseMeshDef,
    out_builder: *mut Handle<MeshBuilderId>,
) -> Status {
    with_world(world, |Session { tag, buffers, .. }| {
        let out_builder = unsafe { out("out_builder", out_builder) }?;
        let builder = MeshBuilder::new(&unsafe { read("def", def) }?.decode(*tag)?)?;
        let builders = &mut buffers.navmesh.builders;
        check::count("navmesh builders", builders.len() + 1, MAX_MESH_BUILDERS)?;
        out_builder.write(tag.handle(builders.insert(builder)));
        Ok(())
    })
}

/// Removes a builder and its tiles. The navmeshes that it has built stay.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_mesh_builder_remove(
    world: FoewiseWorldId,
    builder: Handle<MeshBuilderId>,
) -> Status {
    with_world(world, |Session { tag, buffers, .. }| {
        buffers.navmesh.builders.remove(tag.id("builder", builder)?)?;
        Ok(())
    })
}

/// Adds or replaces the builder's tile with this key, or removes it if there are no indices.
///
/// The triangles are as `foewise_mesh_add` takes them. Where `detail` covers them, it gives the ground's height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_builder_set_tile(
    world: FoewiseWorldId,
    builder: Handle<MeshBuilderId>,
    key: u64,
    vertices: *const FoewiseVec3,
    vertex_count: i32,
    indices: *const u32,
    index_count: i32,
    areas: *const u32,
    area_count: i32,
    detail: *const FoewiseDetailTriangle,
    detail_count: i32,
) -> Status {
    with_world(world, |Session { tag, buffers, .. }| {
        let builder = buffers.navmesh.builders.get_mut(tag.id("builder", builder)?)?;
        let triangles = Triangles {
            vertices: &convert_vertices(unsafe { slice("vertices", vertices, vertex_count) }?)?,
            indices: unsafe { slice("indices", indices, index_count) }?,
            areas: unsafe { slice("areas", areas, area_count) }?,
        };
        let (given, mut detail) = (unsafe { slice("detail", detail, detail_count) }?, Vec::new());
        check::count("detail triangles", given.len(), MAX_DETAIL_TRIANGLES)?;
        convert_all("detail", given, &mut detail, |triangle| triangle.decode(*tag))?;
        Ok(builder.set_tile(key, triangles, &detail)?)
    })
}

/// Starts to build the present tiles on another thread, so that `foewise_mesh_builder_finish` has less to do.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_mesh_builder_start(
    world: FoewiseWorldId,
    builder: Handle<MeshBuilderId>,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        world.start_build(buffers.navmesh.builders.get_mut(tag.id("builder", builder)?)?);
        Ok(())
    })
}

/// Makes a navmesh of the builder's present tiles, moved by `offset`, and writes its id. Waits for a build that
/// has been started.
///
/// If `replaced` is not null, that navmesh takes the tiles, and keeps its id, links, area costs and agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_builder_finish(
    world: FoewiseWorldId,
    builder: Handle<MeshBuilderId>,
    offset: *const FoewiseVec3,
    replaced: Handle<MeshId>,
    out_mesh: *mut Handle<MeshId>,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let out_mesh = unsafe { out("out_mesh", out_mesh) }?;
        let builder = buffers.navmesh.builders.get_mut(tag.id("builder", builder)?)?;
        let offset = (*unsafe { read("offset", offset) }?).into();
        let mesh = match tag.optional_id("replaced", replaced)? {
            Some(mesh) => world.replace_built_mesh(mesh, builder, offset).map(|()| mesh)?,
            None => world.add_built_mesh(builder, offset)?,
        };
        out_mesh.write(tag.handle(mesh));
        Ok(())
    })
}
