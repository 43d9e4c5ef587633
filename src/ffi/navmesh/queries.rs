//! Questions that game code asks of a navmesh.

use glam::Vec3;

use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, out, read, slice, slice_out, write_all};
use crate::ffi::registry::read_world;
use crate::ffi::status::Outcome;
use crate::ffi::{Code, Flag, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::navmesh::{AreaMask, LinkId, Location, Mesh, MeshId, PathStatus};
use crate::{World, check};

/// Which navmesh to ask, and how the points of a question are put on it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseMeshQuery {
    /// The navmesh.
    pub mesh: Handle<MeshId>,
    /// The areas that may be entered, one bit each.
    pub areas: u32,
    /// How far from the mesh a point may be.
    pub reach: f32,
}

/// A point of a navmesh, or none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct FoewiseMeshPoint {
    /// Whether there is one.
    pub found: Flag,
    /// Where the point is.
    pub position: FoewiseVec3,
    /// The area that the point is in.
    pub area: u32,
}

/// Where a straight line along a navmesh ended.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseMeshRay {
    /// Whether a wall stopped the line, or its start is not near the mesh.
    pub blocked: Flag,
    /// The end of the line or the point at which it stopped; none if its start is not near the mesh.
    pub end: FoewiseMeshPoint,
    /// The level normal of the wall, towards the walkable side.
    pub normal: FoewiseVec3,
}

/// A point at which a path starts, turns or ends.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewisePathCorner {
    /// The link to take from here to the next corner, or null.
    pub link: Handle<LinkId>,
    /// Where the corner is.
    pub position: FoewiseVec3,
    /// The area that the corner is in.
    pub area: u32,
}

/// What a search for a path found.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewisePathSummary {
    /// How much of the way the path covers.
    pub status: Code<PathStatus>,
    /// The path's length in XZ, in metres.
    pub length: f32,
}

struct Query<'a> {
    mesh: &'a Mesh,
    mask: AreaMask,
    reach: f32,
}

impl<'a> Query<'a> {
    #[inline]
    unsafe fn read(query: *const FoewiseMeshQuery, world: &'a World, tag: WorldTag) -> Outcome<Self> {
        let FoewiseMeshQuery { mesh, areas, reach } = *unsafe { read("query", query) }?;
        check::length("reach", reach)?;
        let mesh = world.navmeshes().get(tag.id("mesh", mesh)?)?;
        Ok(Self {
            mesh,
            mask: AreaMask(areas),
            reach,
        })
    }

    /// A walker may stand in an area that it may not enter.
    fn place(&self, point: Vec3) -> Option<Location> {
        self.mesh.snap(point, self.reach, AreaMask::ALL)
    }

    #[inline]
    fn describe(&self, location: Option<Location>) -> FoewiseMeshPoint {
        location.map_or_else(FoewiseMeshPoint::default, |location| FoewiseMeshPoint {
            found: true.into(),
            position: location.point.into(),
            area: self.mesh.area(location),
        })
    }
}

unsafe fn read_point(name: &str, point: *const FoewiseVec3) -> Outcome<Vec3> {
    let point = Vec3::from(*unsafe { read(name, point) }?);
    check::position(name, point)?;
    Ok(point)
}

/// Writes the nearest point of the mesh, within the query's reach, for each of `points`.
///
/// With `over_hills`, the reach counts sideways and up or down separately, as it does in the other queries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_nearest(
    world: FoewiseWorldId,
    query: *const FoewiseMeshQuery,
    over_hills: Flag,
    points: *const FoewiseVec3,
    count: i32,
    out_points: *mut FoewiseMeshPoint,
) -> Status {
    read_world(world, |reader| {
        let query = unsafe { Query::read(query, reader.world, reader.tag) }?;
        let outputs = unsafe { slice_out("out_points", out_points, count) }?;
        let points = unsafe { slice("points", points, count) }?;
        check::each("points", points, |&point| {
            check::position("the point", point.into())
        })?;
        let find = if over_hills.into() {
            Mesh::snap
        } else {
            Mesh::nearest
        };
        let found = points
            .iter()
            .map(|&point| find(query.mesh, point.into(), query.reach, query.mask));
        write_all(outputs, found.map(|location| query.describe(location)));
        Ok(())
    })
}

/// Follows the mesh from `start` towards the X and Z of `end`, until a wall or an area that is masked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_raycast(
    world: FoewiseWorldId,
    query: *const FoewiseMeshQuery,
    start: *const FoewiseVec3,
    end: *const FoewiseVec3,
    out_ray: *mut FoewiseMeshRay,
) -> Status {
    read_world(world, |reader| {
        let query = unsafe { Query::read(query, reader.world, reader.tag) }?;
        let (start, end) = unsafe { (read_point("start", start)?, read_point("end", end)?) };
        let ray = query
            .place(start)
            .map(|from| query.mesh.raycast(from, end, query.mask));
        unsafe { out("out_ray", out_ray) }?.write(FoewiseMeshRay {
            blocked: ray.is_none_or(|ray| ray.blocked).into(),
            end: query.describe(ray.map(|ray| ray.end)),
            normal: ray.map_or(Vec3::ZERO, |ray| ray.normal).into(),
        });
        Ok(())
    })
}

/// Finds a path, and lists its corners from the start on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_find_path(
    world: FoewiseWorldId,
    query: *const FoewiseMeshQuery,
    start: *const FoewiseVec3,
    goal: *const FoewiseVec3,
    corners: *mut FoewisePathCorner,
    capacity: i32,
    out_count: *mut i32,
    out_summary: *mut FoewisePathSummary,
) -> Status {
    read_world(world, |reader| {
        let Query { mesh, mask, reach } = unsafe { Query::read(query, reader.world, reader.tag) }?;
        let ends = unsafe { [read_point("start", start)?, read_point("goal", goal)?] };
        let output = unsafe { ListOut::new("corners", corners, capacity, out_count) }?;
        let out_summary = unsafe { out("out_summary", out_summary) }?;

        let buffers = &mut reader.buffers.navmesh;
        let path = mesh.find_path(ends, reach, mask, &mut buffers.scratch, &mut buffers.corners);
        out_summary.write(FoewisePathSummary {
            status: Code::new(path.status as u32),
            length: path.length,
        });
        output.fill(buffers.corners.iter().map(|corner| FoewisePathCorner {
            link: reader.tag.optional_handle(corner.link),
            position: corner.location.point.into(),
            area: mesh.area(corner.location),
        }))
    })
}

/// Tells whether a complete path leads from `start` to `goal`, without searching for one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_is_reachable(
    world: FoewiseWorldId,
    query: *const FoewiseMeshQuery,
    start: *const FoewiseVec3,
    goal: *const FoewiseVec3,
    out_reachable: *mut Flag,
) -> Status {
    read_world(world, |reader| {
        let query = unsafe { Query::read(query, reader.world, reader.tag) }?;
        let (start, goal) = unsafe { (read_point("start", start)?, read_point("goal", goal)?) };
        let (ends, scratch) = (
            query.place(start).zip(query.place(goal)),
            &mut reader.buffers.navmesh.scratch,
        );
        let reachable = ends.is_some_and(|(from, to)| query.mesh.is_reachable(from, to, query.mask, scratch));
        unsafe { out("out_reachable", out_reachable) }?.write(reachable.into());
        Ok(())
    })
}

/// Draws a point that can be walked to from `center` without going further than `radius` from it.
///
/// The same seed gives the same point. There is none if `center` is not near the mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_mesh_random_point(
    world: FoewiseWorldId,
    query: *const FoewiseMeshQuery,
    center: *const FoewiseVec3,
    radius: f32,
    seed: u64,
    out_point: *mut FoewiseMeshPoint,
) -> Status {
    read_world(world, |reader| {
        let query = unsafe { Query::read(query, reader.world, reader.tag) }?;
        check::length("radius", radius)?;
        let from = query.place(unsafe { read_point("center", center) }?);
        let scratch = &mut reader.buffers.navmesh.scratch;
        let point = from.map(|from| query.mesh.random_point(from, radius, query.mask, seed, scratch));
        unsafe { out("out_point", out_point) }?.write(query.describe(point));
        Ok(())
    })
}
