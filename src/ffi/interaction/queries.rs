//! Queries on colliders. Each takes a batch; a single query is a batch of one.

use std::mem::MaybeUninit;

use super::FoewiseTag;
use crate::check;
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, convert_all, out, read, slice, slice_out, write_all};
use crate::ffi::registry::with_world;
use crate::ffi::status::{Outcome, guard};
use crate::ffi::{Code, Flag, FoewiseQuat, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::spatial::{
    BatchHits, Capabilities, Cast, CastHit, ColliderId, Hit, Layers, OwnerId, QueryFilter, Region,
};

/// Which colliders a query considers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseQueryFilter {
    /// An owner to pass over, such as the one who asks, with what it carries. It may be null.
    pub ignore: Handle<OwnerId>,
    /// The tag that a collider must have, or none for any.
    pub tag: FoewiseTag,
    /// The layers to search, one bit for each.
    pub layers: u32,
    /// What a collider's owner must be capable of.
    pub capabilities: u32,
    /// Whether an owner with several colliders counts once, by its nearest.
    pub one_per_owner: Flag,
    /// Whether disabled colliders count too.
    pub include_disabled: Flag,
}

#[inline]
unsafe fn read_filter(filter: *const FoewiseQueryFilter, world: WorldTag) -> Outcome<QueryFilter> {
    let filter = unsafe { read("filter", filter) }?;
    Ok(QueryFilter {
        layers: Layers(filter.layers),
        tag: filter.tag.into(),
        capabilities: Capabilities(filter.capabilities),
        ignore: world.optional_id("ignore", filter.ignore)?,
        one_per_owner: filter.one_per_owner.into(),
        include_disabled: filter.include_disabled.into(),
    })
}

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
    /// Its shape, which says which of the other fields count.
    pub kind: Code<RegionKind>,
    /// Its middle, or the middle of one cap of a capsule.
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

/// A collider that a query found.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseHit {
    /// The collider.
    pub collider: Handle<ColliderId>,
    /// The object that it stands for, or null.
    pub owner: Handle<OwnerId>,
    /// From the middle of the query to the collider's surface, which is zero inside it. For a cast, how far
    /// it went.
    pub distance: f32,
}

impl FoewiseHit {
    #[inline]
    fn encode(hit: &Hit, world: WorldTag) -> Self {
        Self {
            collider: world.handle(hit.collider),
            owner: world.optional_handle(hit.owner),
            distance: hit.distance,
        }
    }
}

/// A ray, or a sphere that moves in a straight line. It passes out of a collider that it starts inside.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseCast {
    /// Where it starts.
    pub origin: FoewiseVec3,
    /// Of any length but zero.
    pub direction: FoewiseVec3,
    /// How far it goes. It may be infinite.
    pub max_distance: f32,
    /// Zero for a ray.
    pub radius: f32,
}

impl From<&FoewiseCast> for Cast {
    #[inline]
    fn from(
        &FoewiseCast {
            origin,
            direction,
            max_distance,
            radius,
        }: &FoewiseCast,
    ) -> Self {
        Self {
            origin: origin.into(),
            direction: direction.into(),
            max_distance,
            radius,
        }
    }
}

/// What a cast touched first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseCastHit {
    /// The collider, or null if the cast touched nothing.
    pub collider: Handle<ColliderId>,
    /// The object that it stands for, or null.
    pub owner: Handle<OwnerId>,
    /// How far the cast went. Zero for a sphere that touched it from the start.
    pub distance: f32,
    /// Where it touched.
    pub point: FoewiseVec3,
    /// The surface's direction there, on the cast's side.
    pub normal: FoewiseVec3,
}

impl FoewiseCastHit {
    #[inline]
    fn encode(hit: Option<CastHit>, world: WorldTag) -> Self {
        Self {
            collider: world.optional_handle(hit.map(|hit| hit.collider)),
            owner: world.optional_handle(hit.and_then(|hit| hit.owner)),
            distance: hit.map_or(0.0, |hit| hit.distance),
            point: hit.map(|hit| hit.point).unwrap_or_default().into(),
            normal: hit.map(|hit| hit.normal).unwrap_or_default().into(),
        }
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
    guard(|| {
        let filter = QueryFilter::default();
        unsafe { out("out_filter", out_filter) }?.write(FoewiseQueryFilter {
            ignore: Handle::NULL,
            tag: filter.tag.into(),
            layers: filter.layers.0,
            capabilities: filter.capabilities.0,
            one_per_owner: filter.one_per_owner.into(),
            include_disabled: filter.include_disabled.into(),
        });
        Ok(())
    })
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
    with_world(world, |session| {
        let regions = unsafe { slice("regions", regions, count) }?;
        let out_counts = unsafe { slice_out("out_counts", out_counts, count) }?;
        let filter = unsafe { read_filter(filter, session.tag) }?;
        let hits = unsafe { ListOut::new("hits", hits, capacity, out_count) }?;
        let buffers = &mut session.buffers.interaction;
        convert_all("regions", regions, &mut buffers.regions, FoewiseRegion::decode)?;
        session
            .world
            .overlap_batch(&buffers.regions, &filter, &mut buffers.batch_hits)?;
        write_batch(&buffers.batch_hits, session.tag, out_counts, hits)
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
    with_world(world, |session| {
        let points = unsafe { slice("points", points, count) }?;
        let out_counts = unsafe { slice_out("out_counts", out_counts, count) }?;
        let filter = unsafe { read_filter(filter, session.tag) }?;
        let hits = unsafe { ListOut::new("hits", hits, capacity, out_count) }?;
        check::within("most", most, 0..=i32::MAX)?;
        let buffers = &mut session.buffers.interaction;
        convert_all("points", points, &mut buffers.points, |&point| Ok(point.into()))?;
        let results = &mut buffers.batch_hits;
        session
            .world
            .nearest_batch(&buffers.points, most as usize, max_distance, &filter, results)?;
        write_batch(results, session.tag, out_counts, hits)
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
    with_world(world, |session| {
        let casts = unsafe { slice("casts", casts, count) }?;
        let out_hits = unsafe { slice_out("out_hits", out_hits, count) }?;
        let filter = unsafe { read_filter(filter, session.tag) }?;
        let buffers = &mut session.buffers.interaction;
        convert_all("casts", casts, &mut buffers.casts, |cast| Ok(cast.into()))?;
        session
            .world
            .cast_batch(&buffers.casts, &filter, &mut buffers.cast_hits)?;
        write_all(
            out_hits,
            buffers
                .cast_hits
                .iter()
                .map(|&hit| FoewiseCastHit::encode(hit, session.tag)),
        );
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
    with_world(world, |session| {
        let cast = unsafe { read("cast", cast) }?.into();
        let filter = unsafe { read_filter(filter, session.tag) }?;
        let hits = unsafe { ListOut::new("hits", hits, capacity, out_count) }?;
        let found = &mut session.buffers.interaction.hits;
        session.world.colliders().cast_all(&cast, &filter, found)?;
        hits.fill(found.iter().map(|hit| FoewiseHit::encode(hit, session.tag)))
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
    with_world(world, |session| {
        let point = *unsafe { read("point", point) }?;
        let closest = session
            .world
            .colliders()
            .closest_point(session.tag.id("collider", collider)?, point.into())?;
        unsafe { out("out_point", out_point) }?.write(closest.into());
        Ok(())
    })
}
