//! Queries on colliders. Each takes a batch; a single query is a batch of one.

use std::mem::MaybeUninit;

use crate::check;
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, convert_all, out, read, slice, slice_out, write_all, write_default};
use crate::ffi::registry::read_world;
use crate::ffi::status::Outcome;
use crate::ffi::{
    Code, FoewiseCast, FoewiseCastHit, FoewiseHit, FoewiseQuat, FoewiseQueryFilter, FoewiseVec3,
    FoewiseWorldId, Handle, Status,
};
use crate::spatial::{BatchHits, CastHit, ColliderId, Region};

/// The shape of the space that an overlap query searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum RegionKind {
    /// A ball.
    Sphere = 0,
    /// A box.
    Box = 1,
    /// The points within a radius of a segment.
    Capsule = 2,
    /// The slice of a ball that a melee swing covers.
    Arc = 3,
}

/// The space that an overlap query searches. Touching counts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseRegion {
    /// The region's shape, which says which of the other fields count.
    pub kind: Code<RegionKind>,
    /// The region's middle, or the middle of one cap of a capsule.
    pub center: FoewiseVec3,
    /// The radius of a sphere, a capsule or an arc.
    pub radius: f32,
    /// Half of each side of a box, the middle of a capsule's other cap, or the direction of an arc.
    pub vector: FoewiseVec3,
    /// The rotation of a box.
    pub rotation: FoewiseQuat,
    /// The whole angle of an arc in XZ, in degrees.
    pub angle: f32,
}

impl FoewiseRegion {
    #[inline]
    fn decode(&self) -> Outcome<Region> {
        let (center, vector, radius) = (self.center.into(), self.vector.into(), self.radius);
        Ok(match self.kind.decode("kind", RegionKind::from_repr)? {
            RegionKind::Sphere => Region::Sphere { center, radius },
            RegionKind::Box => Region::Box {
                center,
                half_extents: vector,
                rotation: self.rotation.into(),
            },
            RegionKind::Capsule => Region::Capsule {
                start: center,
                end: vector,
                radius,
            },
            RegionKind::Arc => Region::Arc {
                center,
                radius,
                forward: vector,
                angle: self.angle,
            },
        })
    }
}

#[inline]
fn write_batch(
    results: &BatchHits,
    world: WorldTag,
    out_counts: &mut [MaybeUninit<i32>],
    hits: ListOut<FoewiseHit>,
) -> Outcome {
    write_all(out_counts, results.iter().map(|hits| hits.len() as i32));
    hits.fill(results.all().iter().map(|hit| FoewiseHit::encode(hit, world)))
}

/// Gives the default filter: every enabled collider, and each owner once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_query_filter_default(out_filter: *mut FoewiseQueryFilter) -> Status {
    unsafe { write_default("out_filter", out_filter, FoewiseQueryFilter::encode) }
}

/// Finds the colliders that touch each region, nearest to its middle first.
///
/// `hits` gets one region's results after another's, and `out_counts` how many each region has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_colliders_overlap(
    world: FoewiseWorldId,
    regions: *const FoewiseRegion,
    count: i32,
    out_counts: *mut i32,
    filter: *const FoewiseQueryFilter,
    hits: *mut FoewiseHit,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    read_world(world, |reader| {
        let regions = unsafe { slice("regions", regions, count) }?;
        let out_counts = unsafe { slice_out("out_counts", out_counts, count) }?;
        let filter = unsafe { read("filter", filter) }?.decode(reader.tag)?;
        let hits = unsafe { ListOut::new("hits", hits, capacity, out_count) }?;
        let buffers = &mut reader.buffers.interaction;
        convert_all("regions", regions, &mut buffers.regions, FoewiseRegion::decode)?;
        reader
            .world
            .overlap_batch(&buffers.regions, &filter, &mut buffers.batch_hits)?;
        write_batch(&buffers.batch_hits, reader.tag, out_counts, hits)
    })
}

/// Finds the `most` colliders nearest to each point and within `max_distance`, which may be infinite.
///
/// `hits` gets one point's results after another's, and `out_counts` how many each point has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_colliders_nearest(
    world: FoewiseWorldId,
    points: *const FoewiseVec3,
    count: i32,
    out_counts: *mut i32,
    most: i32,
    max_distance: f32,
    filter: *const FoewiseQueryFilter,
    hits: *mut FoewiseHit,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    read_world(world, |reader| {
        let points = unsafe { slice("points", points, count) }?;
        let out_counts = unsafe { slice_out("out_counts", out_counts, count) }?;
        let filter = unsafe { read("filter", filter) }?.decode(reader.tag)?;
        let hits = unsafe { ListOut::new("hits", hits, capacity, out_count) }?;
        check::within("most", most, 0..=i32::MAX)?;
        let buffers = &mut reader.buffers.interaction;
        convert_all("points", points, &mut buffers.points, |&point| Ok(point.into()))?;
        let results = &mut buffers.batch_hits;
        reader
            .world
            .nearest_batch(&buffers.points, most as usize, max_distance, &filter, results)?;
        write_batch(results, reader.tag, out_counts, hits)
    })
}

/// Finds the first thing that each ray or moving sphere touches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_colliders_cast(
    world: FoewiseWorldId,
    casts: *const FoewiseCast,
    count: i32,
    out_hits: *mut FoewiseCastHit,
    filter: *const FoewiseQueryFilter,
) -> Status {
    read_world(world, |reader| {
        let casts = unsafe { slice("casts", casts, count) }?;
        let out_hits = unsafe { slice_out("out_hits", out_hits, count) }?;
        let filter = unsafe { read("filter", filter) }?.decode(reader.tag)?;
        let buffers = &mut reader.buffers.interaction;
        convert_all("casts", casts, &mut buffers.casts, |cast| cast.decode(reader.tag))?;
        reader
            .world
            .cast_batch(&buffers.casts, &filter, &mut buffers.cast_hits)?;
        let encode = |hit: &CastHit| FoewiseCastHit::encode(hit, reader.tag);
        let hits = buffers.cast_hits.iter().map(Option::as_ref);
        write_all(out_hits, hits.map(|hit| hit.map(encode).unwrap_or_default()));
        Ok(())
    })
}

/// Finds everything that a ray or a moving sphere touches, in the order in which it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_colliders_cast_all(
    world: FoewiseWorldId,
    cast: *const FoewiseCast,
    filter: *const FoewiseQueryFilter,
    hits: *mut FoewiseHit,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    read_world(world, |reader| {
        let cast = unsafe { read("cast", cast) }?.decode(reader.tag)?;
        let filter = unsafe { read("filter", filter) }?.decode(reader.tag)?;
        let hits = unsafe { ListOut::new("hits", hits, capacity, out_count) }?;
        let found = &mut reader.buffers.interaction.hits;
        reader.world.colliders().cast_all(&cast, &filter, found)?;
        hits.fill(found.iter().map(|hit| FoewiseHit::encode(hit, reader.tag)))
    })
}

/// Gives the point of a collider that is nearest to `point`, which is `point` itself inside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_collider_closest_point(
    world: FoewiseWorldId,
    collider: Handle<ColliderId>,
    point: *const FoewiseVec3,
    out_point: *mut FoewiseVec3,
) -> Status {
    read_world(world, |reader| {
        let point = *unsafe { read("point", point) }?;
        let closest = reader
            .world
            .colliders()
            .closest_point(reader.tag.id("collider", collider)?, point.into())?;
        unsafe { out("out_point", out_point) }?.write(closest.into());
        Ok(())
    })
}
