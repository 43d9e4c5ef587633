//! Colliders, the objects that they stand for, and queries on them.
//!
//! Shapes are scaled by Unity's rules. The order of results depends only on the colliders as they are now,
//! never on the edits that led there.
//!
//! ```
//! use foewise::World;
//! use foewise::glam::Vec3;
//! use foewise::spatial::{ColliderDef, QueryFilter, Hits, Region, Shape};
//!
//! let mut world = World::default();
//! let boulder = world.colliders_mut().add(&ColliderDef {
//!     shape: Shape::Sphere { radius: 1.0 },
//!     position: Vec3::new(1.5, 0.0, 0.0),
//!     ..ColliderDef::default()
//! })?;
//!
//! let mut hits = Hits::default();
//! let reach = Region::Sphere { center: Vec3::ZERO, radius: 0.7 };
//! world.colliders().overlap(&reach, &QueryFilter::default(), &mut hits)?;
//! assert_eq!((hits[0].collider, hits[0].distance), (boulder, 0.5));
//! # Ok::<(), foewise::Error>(())
//! ```

mod broad_phase;
mod def;
mod filter;
mod geometry;
mod ids;
mod loading;
mod queries;
mod saving;
mod shapes;
mod store;
pub(crate) mod stored;

pub use def::{Axis, Capabilities, ColliderDef, ColliderState, Layers, Shape, ShapeKind, Tag};
pub use filter::QueryFilter;
pub use geometry::{ColliderMeshDef, HeightfieldDef};
pub use ids::{ColliderId, GeometryId, OwnerId};
pub use loading::ColliderAdjustment;
pub use queries::batch::BatchHits;
pub use queries::cast::{Cast, CastHit};
pub use queries::hits::{Hit, Hits};
pub use queries::overlap::Region;
pub use store::colliders::{ColliderInfo, ColliderMove, Colliders};
pub use store::owners::OwnerDef;

pub(crate) use queries::batch::task_size;
pub(crate) use queries::hits::OwnerSet;
pub(crate) use queries::nearby::{Nearby, Scope};
pub(crate) use queries::surface::SurfacePoint;
pub(crate) use queries::visible_part::PartSearch;
pub(crate) use queries::wedge::{FULL_TURN, Wedge};
pub(crate) use saving::RestorePlan;
pub(crate) use shapes::rounded_box::Ray;
pub(crate) use store::traits::ColliderTraits;

use crate::arena::reserve_gently;

/// The element for `slot` in a per-collider array, which is first lengthened with `filler` if it is too short.
fn slot_in<T: Copy>(items: &mut Vec<T>, slot: usize, filler: T) -> &mut T {
    if slot >= items.len() {
        reserve_gently(items, slot + 1 - items.len());
        items.resize(slot + 1, filler);
    }
    &mut items[slot]
}
