//! Navmeshes: import, nearest points, rays, paths, areas, links and obstacles.
//!
//! Edit meshes through a [`World`](crate::World), and query them through a [`Mesh`].
//!
//! ```
//! use foewise::World;
//! use foewise::glam::{Vec3, vec3};
//! use foewise::navmesh::{AreaMask, MeshDef, ObstacleDef, PathStatus, Scratch, Triangles};
//!
//! let mut world = World::default();
//! let floor = Triangles {
//!     vertices: &[vec3(-9., 0., -9.), vec3(9., 0., -9.), vec3(9., 0., 9.), vec3(-9., 0., 9.)],
//!     indices: &[0, 1, 2, 0, 2, 3],
//!     areas: &[],
//! };
//! let id = world.add_mesh(&MeshDef::default(), floor)?;
//! world.add_obstacle(&ObstacleDef::cuboid(Vec3::ZERO, vec3(1., 2., 6.)))?;
//!
//! let mesh = world.navmeshes().get(id)?;
//! let from = mesh.nearest(vec3(-5., 0., 0.), 2.0, AreaMask::ALL).unwrap();
//! let to = mesh.nearest(vec3(5., 0., 0.), 2.0, AreaMask::ALL).unwrap();
//! let mut corners = Vec::new();
//! let path = mesh.path(from, to, AreaMask::ALL, &mut Scratch::default(), &mut corners);
//! assert_eq!(path.status, PathStatus::Complete);
//! assert!(path.length > 12.0);
//! # Ok::<(), foewise::Error>(())
//! ```

// Import merges triangles into convex *polygons*, which never change, and finds the *seams* along which they
// meet. Obstacles cut a polygon into convex *pieces*, which are grouped in *sectors*.
// A *cell* is a whole polygon or one such piece, and a
// *portal* is the segment that leads from one cell into another. Inside a mesh, points are relative to its
// centre, and a `Vec2` holds X and Z.

mod active_links;
mod builder;
mod carve;
mod cell_graph;
mod costs;
mod detail;
mod fingerprint;
mod import;
mod job;
mod late_landmarks;
mod link_edits;
mod linked_lists;
mod links;
mod loading;
mod locate;
mod location;
mod mesh;
mod meshes;
mod obstacle;
mod obstacle_edits;
mod obstacle_queries;
mod plane;
mod polygon_grid;
mod pool;
mod random_point;
mod raycast;
mod saving;
mod search;
mod settled_landmarks;
pub(crate) mod stored;
mod surface;
mod tuned_landmarks;
mod zones;

pub(crate) use builder::Built;
pub use builder::MeshBuilder;
pub use costs::{OwnAreaCosts, PathFilter, clamp_area_cost};
pub use detail::DetailTriangle;
pub use import::Triangles;
pub use links::{LinkDef, LinkId};
pub use loading::MeshAdjustment;
pub use location::{AreaMask, Location, PathCorner};
pub use mesh::{Mesh, MeshDef, MeshId, MeshTriangle, Scratch};
pub(crate) use meshes::MeshChange;
pub use meshes::NavMeshes;
pub use obstacle::{ObstacleDef, ObstacleId, ObstacleShape};
pub(crate) use obstacle_queries::{clip_to_circle, clip_to_slab, overlap};
pub(crate) use plane::MAX_STEP;
pub use raycast::MeshRay;
pub(crate) use saving::RestorePlan;
pub use search::{Field, PathStatus, PathSummary};

/// Stands for no cell, node, seam or zone.
const NONE: u32 = u32::MAX;
